"""Solving variants and the further kinds, beside the second solver and puzzlekit."""

import csv
import sys
from collections.abc import Iterator
from contextlib import ExitStack
from random import Random
from statistics import fmean, median
from typing import NamedTuple

from peers import absence, kit, records

import pyclingo_puzzles as pz

from . import published, supply
from .folders import FURTHER_KINDS, PuzzleSet
from .settings import Settings
from .solving import race
from .tables import beside, milliseconds, number, ratios, table
from .timing import OURS, WrongAnswer, forget, record_of, timed
from .worker import Worker, apart

_SECOND = "the second solver"
_KIT_LIMIT, _KIT_SHARE = 2, 4
"""puzzlekit's seconds for a puzzle, and for a kind."""


class _Solved(NamedTuple):
    seconds: float
    found: list[records.Answer] | None
    """None if time ran out."""


def _solve(side: str, puzzle: pz.Puzzle) -> _Solved:
    if side == OURS:
        seconds, result = timed(pz.solve, puzzle)
        return _Solved(seconds, records.stated(vars(result)) if result.solutions else [])
    return _Solved(*timed(records.answers, record_of(puzzle)))


def _batch(side: str, puzzles: list[pz.Puzzle]) -> list[_Solved]:
    _solve(side, puzzles[0])  # so that late imports are not timed
    forget()
    return [_solve(side, puzzle) for puzzle in puzzles]


def _require_same(puzzle: pz.Puzzle, ours: _Solved, theirs: _Solved) -> None:
    a, b = ours.found, theirs.found
    if a is not None and b is not None and (len(a) != len(b) or (len(a) < 2 and a != b)):
        raise WrongAnswer(f"{_SECOND} disagrees on {puzzle.name}")


def _both(puzzles: list[pz.Puzzle]) -> tuple[list[_Solved], list[_Solved]]:
    ours, theirs = (apart(_batch, side, puzzles) for side in (OURS, _SECOND))
    for one in zip(puzzles, ours, theirs, strict=True):
        _require_same(*one)
    return ours, theirs


def _seconds(runs: list[_Solved]) -> list[float]:
    return [run.seconds for run in runs]


def variants(settings: Settings) -> Iterator[str]:
    """Solving variants and large Sudoku"""
    if reason := absence("cpsat") or absence("cadical"):
        yield reason
        return
    count, rows = settings.scaled(10), []
    for clue in "cage", "thermometer", "arrow":
        puzzles = supply.usual("sudoku", count, clue)
        rounds = [[fmean(_seconds(x)) for x in _both(puzzles)] for _ in range(settings.repeats)]
        ours, theirs = zip(*rounds)
        rows.append([f"generated, {clue}", count, milliseconds(ours), "CP-SAT"])
        rows[-1] += beside(ours, theirs)
    sets = settings.given("neighbors") or [
        PuzzleSet("neighbors", rule, supply.generated("sudoku", 9, settings.scaled(20), rule))
        for rule in (supply.CONSECUTIVE, supply.DUTCH)
    ]
    side = settings.scaled(25, 16)
    large = [supply.erased(side, 75, str(seed)) for seed in range(count)]
    sets += (PuzzleSet("", large[0].name, some) for some in (large[:1], large))
    for _, name, puzzles in sets:
        seconds = race(puzzles, ["cadical"], settings.repeats)
        rows.append([name, len(puzzles), milliseconds(seconds[OURS]), "CaDiCaL"])
        rows[-1] += beside(seconds[OURS], seconds["cadical"])
    yield table(("Sudoku", "Count", "Our ms", "Beside", "Its ms", "Ratio"), rows)


def _alone(side: str, puzzle: pz.Puzzle) -> _Solved:
    forget()
    return _solve(side, puzzle)


def _limited(
    puzzles: list[pz.Puzzle], limit: float
) -> Iterator[tuple[pz.Puzzle, _Solved, _Solved]]:
    """Each from nothing, by one side and then the other. One that overruns is killed."""
    workers: dict[str, Worker] = {}
    with ExitStack() as stack:

        def call(side: str, puzzle: pz.Puzzle) -> _Solved:
            if side not in workers:
                workers[side] = stack.enter_context(Worker())
                workers[side].call(_solve, side, pz.parse("size: 4\ncage 3: r1c1 r1c2"))
            try:
                return workers[side].call(_alone, side, puzzle, limit=limit)
            except TimeoutError:
                del workers[side]
                return _Solved(limit, None)

        for puzzle in puzzles:
            try:
                theirs, ours = call(_SECOND, puzzle), call(OURS, puzzle)
            except records.Unsupported as error:
                print(f"{puzzle.name}: skipped, {error}", file=sys.stderr)
                continue
            _require_same(puzzle, ours, theirs)
            for grid, _, _ in (ours.found or []) if theirs.found is None else []:
                if not apart(records.solutions, record_of(puzzle) | {"puzzle": grid}):
                    raise WrongAnswer(f"our solution of {puzzle.name} breaks a rule")
            yield puzzle, ours, theirs


def hard(settings: Settings) -> Iterator[str]:
    """Solving hard variants"""
    sets, limit, rows = settings.given("hard"), settings.limit, []
    if reason := absence("cpsat") or (not sets and "Name a folder with a file for each puzzle."):
        yield reason
        return
    with open(settings.out / "hard.csv", "w", 1, "utf-8", newline="") as file:
        log = csv.writer(file)
        log.writerow(["puzzle", "our seconds", "our solutions", "its seconds", "its solutions"])
        for _, name, puzzles in sets:
            runs = []
            for puzzle, *pair in _limited(puzzles, limit):
                runs.append(pair)
                told = ((f"{t:.4f}", "timeout" if x is None else len(x)) for t, x in pair)
                log.writerow([puzzle.name, *(x for side in told for x in side)])
            if not runs:
                continue
            row: list[object] = [name, len(runs)]
            for side in zip(*runs):
                row += sum(run.found is not None for run in side), milliseconds(_seconds(side))
            over = [a.seconds / b.seconds for a, b in runs if (a.found, b.found) != (None, None)]
            slowest = max(ours.seconds for ours, _ in runs)
            row += median(over) if over else None, max(over, default=None)
            rows.append([*row, "over " * (slowest >= limit) + number(slowest)])
    sides = "We finished", "Our median ms", "CP-SAT finished", "Its median ms"
    yield table(("Folder", "Count", *sides, "Median ratio", "Worst ratio", "Our slowest, s"), rows)


def _puzzlekit(puzzles: list[pz.Puzzle]) -> dict[int, tuple[float, list[list[str]] | None]]:
    """As many as its share of time allows, in a random order that is always the same."""
    kind, runs = puzzles[0].kind, {}
    written = [kit.translate(record_of(puzzle)) for puzzle in puzzles]
    kit.solve(kind, kit.translate(record_of(puzzles[0])), 0.1)
    for k in Random(0).sample(range(len(puzzles)), len(puzzles)):
        if sum(seconds for seconds, _ in runs.values()) < _KIT_SHARE:
            runs[k] = timed(kit.solve, kind, written[k], _KIT_LIMIT)
    return runs


def kinds(settings: Settings) -> Iterator[str]:
    """Solving the further kinds"""
    if reason := absence("cpsat") or absence("cadical"):
        yield reason
        return
    sets = {
        kind: [x.puzzle for x in some] for kind, some in published.by_kind(settings).items()
    } or {kind: supply.usual(kind, settings.scaled(10)) for kind in FURTHER_KINDS}
    rows = []
    for kind, puzzles in sets.items():
        solved, second = _both(puzzles)
        ours, theirs = _seconds(solved), _seconds(second)
        row = [kind, len(puzzles), milliseconds(ours), 1000 * max(ours), milliseconds(theirs)]
        rows.append([*row, median(ratios(ours, theirs)), None, None, None])
        if kind in kit.NAMES and not absence("puzzlekit"):
            runs = apart(_puzzlekit, puzzles)
            for k, (_, grid) in runs.items():
                known = second[k].found or []
                if grid is not None and len(known) == 1 and not kit.agrees(kind, grid, known[0]):
                    raise WrongAnswer(f"puzzlekit disagrees on {puzzles[k].name}")
            seconds, grids = zip(*runs.values())
            rows[-1][-3:] = (
                f"{len(runs) - grids.count(None)} of {len(runs)}",
                milliseconds(seconds),
                median(ratios((ours[k] for k in runs), seconds)),
            )
    own = "Kind", "Count", "Our ms", "Our slowest", "Own model, ms", "Ratio"
    yield table((*own, "puzzlekit solved", "Its ms", "Ratio"), rows)
