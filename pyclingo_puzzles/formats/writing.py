"""The formats that we write, and writing a puzzle or a solution in one."""

import os
from contextlib import suppress
from dataclasses import replace
from importlib import import_module
from typing import NamedTuple

from ..engine.library import is_file_name
from ..puzzle import Grid, Puzzle, entries
from .common import CannotHold


class Format(NamedTuple):
    module: str
    ending: str
    between: str | None = ""
    """What goes between two puzzles in one file; None if a file holds only one."""
    holds_marks: bool = False


FORMATS = {
    "instance": Format("instance", ".txt", "\n", holds_marks=True),
    "rows": Format("grid", ".txt", "\n"),
    "line": Format("oneline", ".txt"),
    "json": Format("records", ".jsonl", holds_marks=True),
    "asp": Format("facts", ".lp", None, holds_marks=True),
    "puzzlink": Format("puzzlink", ".txt"),
    "tatham": Format("tatham", ".txt"),
    "singles": Format("singles", ".singles", "\n"),
    "fpuzzles": Format("fpuzzles_out", ".txt"),
    "fpuzzles-json": Format("fpuzzles_out", ".json"),
    "sudokupad": Format("fpuzzles_out", ".txt"),
}
_OTHER_NAMES = {
    **dict.fromkeys(("grid", "plain"), "rows"),
    **dict.fromkeys(("one-line", "oneline"), "line"),
    **dict.fromkeys(("facts", "lp"), "asp"),
    "puzz.link": "puzzlink",
    "f-puzzles": "fpuzzles",
    "singlessol": "singles",
    "dimacs": "cnf",
}


def format_name(name: str) -> str:
    return _OTHER_NAMES.get(name.lower(), name.lower())


def solved(puzzle: Puzzle, solution: Grid) -> Puzzle:
    """The puzzle with its solution marked on it."""
    shown = puzzle.grid if puzzle.kind == "sudoku" else None
    marks = (
        e for e in entries(solution) if e.value and not (shown and shown[e[0][0] - 1][e[0][1] - 1])
    )
    return replace(puzzle, marks=tuple(marks))


def write(puzzle: Puzzle, to: str, solution: Grid | None = None) -> str:
    """The puzzle as text; with a solution, the finished grid."""
    form = FORMATS[to]
    try:
        if solution and puzzle.kind == "sudoku" and not form.holds_marks:
            puzzle = replace(puzzle, grid=solution, marks=())
        elif solution:
            if not form.holds_marks and to not in ("rows", "singles"):
                raise CannotHold("a Hitori's solution")
            puzzle = solved(puzzle, solution)
        text: str = import_module(f".{form.module}", __package__).write(puzzle)
    except CannotHold as error:
        raise error.in_format(to) from None
    return text


def seen_from(puzzle: Puzzle, folder: str) -> Puzzle:
    """A file names its rule files from its own folder, not from the working one."""

    def moved(rule: str) -> str:
        if not is_file_name(rule):
            return rule
        # Links are followed first, as the system does when it meets "..".
        path = os.path.join(os.path.realpath(os.path.dirname(rule)), os.path.basename(rule))
        with suppress(ValueError):  # on another drive
            path = os.path.relpath(path, os.path.realpath(folder))
        return path if is_file_name(path) else f"./{path}"

    return replace(puzzle, rules=tuple(dict.fromkeys(map(moved, puzzle.rules))))
