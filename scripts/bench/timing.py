"""What runs inside a worker to time one side, and the check of what it answered."""

import json
import time
from collections.abc import Callable
from itertools import chain
from statistics import fmean
from typing import Any, NamedTuple

import peers
from peers.checker import solves
from peers.records import Record
from peers.task import Flat, Task

import pyclingo_puzzles as pz
from pyclingo_puzzles.options import WORKBENCH

OURS = "ours"
TINY = {
    "hitori": pz.Puzzle("hitori", ((1, 1, 1), (1, 2, 3))),
    "sudoku": pz.Puzzle("sudoku", ((1, 2, 3, 4), (3, 4, 1, 2), (0,) * 4, (0,) * 4)),
}


class WrongAnswer(Exception):
    pass


class Run(NamedTuple):
    seconds: float
    """The mean for a puzzle."""
    answers: list[list[Flat]]


def flat(grid: pz.Grid) -> Flat:
    return list(chain.from_iterable(grid))


def task_of(puzzle: pz.Puzzle) -> Task:
    rows, columns = puzzle.size
    return Task(puzzle.kind, rows, columns, tuple(flat(puzzle.grid)), puzzle.rules)


def record_of(puzzle: pz.Puzzle) -> Record:
    return json.loads(pz.convert(puzzle, "json"))


def solved_record(made: pz.GenerateResult) -> Record:
    """With the answer that the generator states."""
    stated = {"solutions": made.solutions, "lines": made.lines, "borders": made.borders}
    return record_of(made.source) | stated


def timed(function: Callable[..., Any], *args: Any, **options: Any) -> tuple[float, Any]:
    started = time.perf_counter()
    value = function(*args, **options)
    return time.perf_counter() - started, value


def forget() -> None:
    """Make our next call start from nothing, grounding included."""
    WORKBENCH.forget()


def prepare(side: str, kind: str) -> None:
    """Solve a tiny puzzle of another shape, so that late imports are not timed."""
    if side == OURS:
        pz.solve(TINY[kind])
        forget()
    elif side != "qqwing":
        peers.load(side, kind)(task_of(TINY[kind]), 2)


def solve_all(side: str, puzzles: list[pz.Puzzle]) -> Run:
    """Solve and prove unique. Solvers stay warm from one puzzle to the next, on both sides."""
    prepare(side, puzzles[0].kind)
    if side == "qqwing":
        from peers import qqwing

        seconds, answers = timed(qqwing.solve_all, list(map(task_of, puzzles)), 2)
        return Run(seconds / len(puzzles), answers)
    if side == OURS:
        runs = [timed(pz.solve, puzzle) for puzzle in puzzles]
        answers = [list(map(flat, result.solutions)) for _, result in runs]
    else:
        solve = peers.load(side, puzzles[0].kind)
        runs = [timed(solve, task, 2) for task in list(map(task_of, puzzles))]
        answers = [found for _, found in runs]
    return Run(fmean(seconds for seconds, _ in runs), answers)


def verify(side: str, puzzle: pz.Puzzle, found: list[Flat], count: int) -> None:
    """As many solutions as the other side found, all different, and each passing the checker."""
    task = task_of(puzzle)
    shown = found[:1] if side == "qqwing" else found
    if len(set(map(tuple, found))) != count or not all(solves(task, grid) for grid in shown):
        raise WrongAnswer(f"{side} on {puzzle.name or puzzle.grid}: expected {count}, got {found}")
