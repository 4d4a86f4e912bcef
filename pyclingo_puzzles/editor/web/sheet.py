"""What the page is told: the puzzle with its drawing and its tools, and the findings about it."""

import re
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import asdict, replace
from functools import lru_cache

from ...board import Layer, choices_of
from ...browser.board_data import Json, key, keyed, layout, part_of, told
from ...formats.writing import FORMATS
from ...kinds import Kind, kind_named, kind_names
from ...kinds.base import title_of
from ...options import program_for
from ...puzzle import Puzzle, PuzzleError, SideEntry, numbers
from ...render.printing.figure import Figure, sample
from ...render.scene import Mark
from ...results import Marks, StepsResult
from ...rulebook.clue_forms import ClueForm
from ...rulebook.library import Library, is_file_name
from ...rulebook.program import active_rules
from ...tools.rules import describe
from ...tools.walking.course import Course
from ..findings import Findings
from ..toolbox import fitting, tools

LINKS = {
    "sudokupad": "SudokuPad link",
    "fpuzzles": "f-puzzles link",
    "puzzlink": "puzz.link link",
}
_OPTION = re.compile(r"[;:,] [^;:,]*(?:(?<!\S)--[a-z]|'explain')[^;\n]*")


def for_the_page(message: str) -> str:
    """Without advice for the command line, which the page cannot follow."""
    return _OPTION.sub("", message)


@lru_cache(maxsize=64)
def _icon(style: str) -> str:
    """The book's sample of the style, cut down to the clue."""
    if not (figure := sample(style)) or not figure.marks or figure.marks[0].sign:
        return ""  # a sign would be too small to see, so the page shows that instead
    mark = figure.marks[0]
    shown = (figure.outside[mark], mark.cells[0]) if figure.outside else mark.cells
    spans = [(min(axis), max(axis) + 1) for axis in zip(*shown)]
    side: float = max(end - start for start, end in spans)
    if len(shown) in (2, 4):  # the clue lies between its cells, so their far halves can go
        side -= 0.5 if figure.outside else 1
    top, left = ((start + end - side) / 2 for start, end in spans)
    return part_of(figure, (top, left), (side, side))


def _rules(puzzle: Puzzle, files: Library, names: list[str]) -> list[Json]:
    sources = ((name, files.rule(name)) for name in names)
    return [
        {"name": name, "summary": describe(files, name, source, dict(puzzle.const)).summary}
        for name, source in sources
    ]


class Sheets:
    """While a rule file is broken, what it said last stands in, so that the work stays in view."""

    def __init__(self) -> None:
        self.kind = Kind("", (Layer.VALUE,))
        self.tools: dict[str, ClueForm] = {}
        self._menus: Json = {
            "kinds": [],
            "offered": [],
            "words": [],
            "painting": "",
            "numbered": True,
        }

    def _read_menus(self, puzzle: Puzzle, files: Library) -> None:
        self.kind = kind_named(puzzle.kind, files)
        self.tools = tools(puzzle, files)
        whole = [name for name in fitting(puzzle, files) if not files.rule(name).clues]
        own = files.kind(puzzle.kind)
        words = describe(files, puzzle.kind, own, dict(puzzle.const)).summary
        in_force = _rules(puzzle, files, list(active_rules(puzzle, files)))
        kinds = (kind_named(name, files) for name in kind_names(files))
        self._menus |= {
            "kinds": [{"name": x.name, "title": x.title} for x in kinds],
            "offered": _rules(puzzle, files, whole),
            "words": list(filter(None, [words, *(rule["summary"] for rule in in_force)])),
        }

    def _figure(self, puzzle: Puzzle, files: Library) -> tuple[Figure, Json]:
        with suppress(PuzzleError):
            program = program_for(puzzle, self.kind, files)
            reads = ("region", 2) in program.reads
            shape = program.sources[0].tags.get("regions", "irregular")
            self._menus["painting"] = shape if reads else ""
            self._menus["numbered"] = self.kind.signatures[1] in program.reads
            return Figure.of(puzzle, program), program.stated | dict(puzzle.const)
        marks = []
        for clue in puzzle.clues:
            style, _, sign = self.tools.get(clue.rule, ClueForm("")).style.partition(" ")
            marks.append(Mark(style, clue.cells, clue.values, clue.rule, sign=sign))
        return Figure(puzzle, self.kind, tuple(marks)), dict(puzzle.const)

    def of(self, puzzle: Puzzle, files: Library) -> Json:
        with suppress(PuzzleError):  # the verdict tells of it
            self._read_menus(puzzle, files)
        figure, constants = self._figure(replace(puzzle, marks=(), side_marks=()), files)
        kind, (rows, columns) = self.kind, puzzle.size
        values = kind.digits(puzzle.size) or range(1, len(kind.symbols) + 1)
        largest = max(values, default=max(9, rows, columns) if kind.has_givens else rows * columns)
        ours = not is_file_name(puzzle.kind)
        # With a margin all round, so that the grid stays put when an outside clue comes.
        margin = max(1, *(1 - edge for edge in figure.bounds[0]))
        is_laid_out = any(tool.shape == "runs" for tool in self.tools.values())
        return {
            **self._menus,
            "title": puzzle.title,
            "author": puzzle.author,
            "kind": {"name": puzzle.kind, "title": title_of(puzzle.kind), "laidOut": is_laid_out},
            "layout": layout(figure, range(1, largest + 1) if kind.has_givens else ()),
            "size": puzzle.size,
            "numbers": dict(keyed(numbers(puzzle))),
            "largest": largest,
            "signs": [{"typed": typed, "name": name} for typed, name in kind.signs],
            "rules": puzzle.rules,
            "constants": constants,
            "regions": kind.regions(puzzle),
            "clues": list(map(asdict, puzzle.clues)),
            "beside": [figure.outside.get(mark) for mark in figure.marks],
            "tools": [{**x._asdict(), "icon": _icon(x.style)} for x in self.tools.values()],
            "links": {k: v for k, v in LINKS.items() if ours and puzzle.kind in FORMATS[k].kinds},
            "margin": margin,
            "svg": part_of(figure, (1 - margin,) * 2, (rows + margin + 1, columns + margin + 1)),
        }


def _by_slot(in_cells: Marks, on_sides: Iterable[SideEntry]) -> dict[str, list[int]]:
    found = {
        key((r, c)): list(values)
        for r, row in enumerate(in_cells, 1)
        for c, values in enumerate(row, 1)
        if values
    }
    for slot, value in keyed(choices_of((), on_sides)):
        found.setdefault(slot, []).append(value)
    return found


def _path(path: StepsResult, course: Course) -> Json:
    steps, gone = list(map(told, path.steps)), list(map(keyed, course.gone))
    return {"steps": steps, "stopped": path.stopped, "start": keyed(course.start), "gone": gone}


def news_of(findings: Findings) -> Json:
    grade, path, spare = findings.grade, findings.path, findings.spare
    return {
        "status": findings.verdict,
        "error": for_the_page(findings.error),
        "warnings": list(map(for_the_page, findings.warnings)),
        "done": findings.done,
        "upTo": findings.up_to,
        "candidates": _by_slot(findings.candidates, findings.side_candidates),
        "undecided": _by_slot(findings.undecided, findings.side_undecided),
        "conflict": findings.conflict,
        "conflictClues": list(map(asdict, findings.conflict_clues)),
        "minimal": findings.conflict_is_minimal,
        "repairs": list(map(asdict, findings.repairs)),
        "repairClues": list(map(asdict, findings.repair_clues)),
        "reason": findings.reason,
        "spare": spare and {"cells": spare[0], "clues": list(map(asdict, spare[1]))},
        "grade": grade and {"name": grade.grade, "score": grade.score, "hardest": grade.technique},
        "path": path and _path(path, findings.course),
        "selected": findings.selected and asdict(findings.selected),
        "choices": findings.choices and findings.choices._asdict(),
    }
