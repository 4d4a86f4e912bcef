"""What the page is told: the puzzle with its drawing and its tools, and the findings about it."""

from contextlib import suppress
from dataclasses import asdict, replace
from functools import lru_cache
from typing import Any

from ...board import Layer
from ...formats.writing import FORMATS
from ...kinds import Kind, kind_named, kind_names
from ...kinds.base import title_of
from ...options import program_for
from ...puzzle import Puzzle, PuzzleError
from ...render.printing import svg
from ...render.printing.figure import Figure, sample
from ...render.printing.pen import HALF_DIGIT, Pen, Point
from ...render.scene import Mark
from ...rulebook.clue_forms import ClueForm
from ...rulebook.library import Library, is_file_name
from ...rulebook.program import active_rules
from ...tools.rules import describe
from ..document import can_be_set
from ..findings import Findings
from ..toolbox import fitting, tools

Json = dict[str, Any]
LINKS = {
    "sudokupad": "SudokuPad link",
    "fpuzzles": "f-puzzles link",
    "puzzlink": "puzz.link link",
}
_CELL = 40  # as in page/geometry.js


def _svg(figure: Figure, corner: Point, height: float, width: float) -> str:
    """The part that starts at this corner. In cells, with r1c1 reaching from (1, 1) to (2, 2)."""
    pen, (top, left) = Pen(), figure.bounds[0]
    figure.draw(pen, ((top - corner[0]) * _CELL, (left - corner[1]) * _CELL), _CELL)
    return svg.document(pen, height * _CELL, width * _CELL, "")


@lru_cache(maxsize=64)
def _icon(style: str) -> str:
    """The book's sample of the style, cut down to the clue."""
    if not (figure := sample(style)) or not figure.marks or figure.marks[0].sign:
        return ""  # a sign would be too small to see, so the page shows that instead
    mark = figure.marks[0]
    shown = (figure.outside[mark], mark.cells[0]) if figure.outside else mark.cells
    spans = [(min(axis), max(axis) + 1) for axis in zip(*shown)]
    side = max(end - start for start, end in spans) - (len(shown) in (2, 4)) * (
        0.5 if figure.outside else 1
    )
    top, left = ((start + end - side) / 2 for start, end in spans)
    return _svg(figure, (top, left), side, side)


def _digit(figure: Figure) -> Json:
    """How the book sets a digit in this grid: its size, and its baseline from the cell's top."""
    size, lower = figure.lettering
    return {"size": size, "baseline": 0.5 + lower + size * HALF_DIGIT}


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
        self._menus: Json = {"kinds": [], "offered": [], "words": [], "painting": ""}

    def _read_menus(self, puzzle: Puzzle, files: Library) -> None:
        self.kind = kind_named(puzzle.kind, files)
        self.tools = tools(puzzle, files)
        whole = [name for name in fitting(puzzle, files) if not files.rule(name).clues]
        own = files.kind(puzzle.kind)
        words = describe(files, puzzle.kind, own, dict(puzzle.const)).summary
        in_force = _rules(puzzle, files, list(active_rules(puzzle, files)))
        kinds = (kind_named(name, files) for name in kind_names(files))
        self._menus |= {
            "kinds": [{"name": x.name, "title": x.title} for x in kinds if can_be_set(x)],
            "offered": _rules(puzzle, files, whole),
            "words": list(filter(None, [words, *(rule["summary"] for rule in in_force)])),
        }

    def _figure(self, puzzle: Puzzle, files: Library) -> tuple[Figure, Json]:
        with suppress(PuzzleError):
            program = program_for(puzzle, self.kind, files)
            reads = ("region", 2) in program.reads
            self._menus["painting"] = reads * program.sources[0].tags.get("regions", "irregular")
            return Figure.of(puzzle, program), program.stated | dict(puzzle.const)
        marks = []
        for clue in puzzle.clues:
            style, _, sign = self.tools.get(clue.rule, ClueForm("")).style.partition(" ")
            marks.append(Mark(style, clue.cells, clue.values, clue.rule, sign=sign))
        return Figure(puzzle, self.kind, tuple(marks)), dict(puzzle.const)

    def of(self, puzzle: Puzzle, files: Library) -> Json:
        with suppress(PuzzleError):  # the verdict tells of it
            self._read_menus(puzzle, files)
        figure, constants = self._figure(replace(puzzle, marks=()), files)
        kind, values = self.kind, self.kind.digits(puzzle.size)
        most = max(9, *puzzle.size) if kind.has_givens else puzzle.size[0] * puzzle.size[1]
        ours = not is_file_name(puzzle.kind)
        return {
            **self._menus,
            "title": puzzle.title,
            "author": puzzle.author,
            "kind": {"name": puzzle.kind, "title": title_of(puzzle.kind)},
            "fills": kind.has_givens,
            "states": kind.states,
            "stars": "stars" in figure.styles,
            "size": puzzle.size,
            "grid": puzzle.grid,
            "alphabet": puzzle.alphabet,
            "largest": values[-1] if values else most,
            "rules": puzzle.rules,
            "constants": constants,
            "regions": kind.regions(puzzle),
            "clues": list(map(asdict, puzzle.clues)),
            "digit": _digit(figure),
            "beside": [figure.outside.get(mark) for mark in figure.marks],
            "tools": [{**x._asdict(), "icon": _icon(x.style)} for x in self.tools.values()],
            "links": {k: v for k, v in LINKS.items() if ours and puzzle.kind in FORMATS[k].kinds},
            # With a margin all round, so that the grid stays put when an outside clue comes.
            "svg": _svg(figure, (0, 0), puzzle.size[0] + 2, puzzle.size[1] + 2),
        }


def told(findings: Findings) -> Json:
    grade, path, spare = findings.grade, findings.path, findings.spare
    return {
        "status": findings.verdict,
        "error": findings.error,
        "warnings": findings.warnings,
        "done": findings.done,
        "upTo": findings.up_to,
        "candidates": findings.candidates,
        "undecided": findings.undecided,
        "conflict": findings.conflict,
        "conflictClues": list(map(asdict, findings.conflict_clues)),
        "minimal": findings.conflict_is_minimal,
        "repairs": list(map(asdict, findings.repairs)),
        "repairClues": list(map(asdict, findings.repair_clues)),
        "reason": findings.reason,
        "spare": spare and {"cells": spare[0], "clues": list(map(asdict, spare[1]))},
        "grade": grade and {"name": grade.grade, "score": grade.score, "hardest": grade.technique},
        "path": path and {"steps": list(map(asdict, path.steps)), "stopped": path.stopped},
        "selected": findings.selected and asdict(findings.selected),
        "choices": findings.choices and findings.choices._asdict(),
    }
