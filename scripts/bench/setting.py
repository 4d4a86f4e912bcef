"""The setter's tools on Consecutive Neighbors, each relative to one cold solve."""

import random
import time
from collections.abc import Iterator
from dataclasses import replace
from statistics import median

import pyclingo_puzzles as pz
from pyclingo_puzzles.editor.analyst import Analyst
from pyclingo_puzzles.options import make_job
from pyclingo_puzzles.puzzle import blank, cells, entries, filled

from . import supply
from .settings import Settings
from .tables import judged, milliseconds, ratios, table
from .timing import WrongAnswer, cold, flat, forget, task_of, timed, verify
from .worker import apart

_TARGETS = {"True candidates, cold": 6, "Minimal conflict, cold": 6, "Verdict after a key": 1}
_KEY_TARGETS = {"Verdict": 1, "All true candidates": 3, "The same, at the slowest key": None}
_FIRST_KEY, _LAST_KEY = 9, 16


def _openings(rounds: int, most: int) -> Iterator[pz.Puzzle]:
    """A setter's grid after each key, from empty up to `most` givens."""
    for seed in range(rounds):
        made = pz.generate("sudoku", seed=seed, rules=[supply.CONSECUTIVE])
        keys = random.Random(seed).sample(list(entries(made.solutions[0])), most)
        for count in range(most + 1):
            yield replace(made.source, grid=filled(blank((9, 9)), keys[:count]), solution=None)


def _dead_ends(openings: list[pz.Puzzle], most: int) -> Iterator[pz.Puzzle]:
    """One more key that breaks the puzzle: if there is one, a digit that clashes with no given."""
    rng = random.Random(0)
    for puzzle in openings:
        given = [(r, c, digit) for (r, c), digit in entries(puzzle.grid) if digit]
        if 0 < len(given) < most:
            marks = pz.candidates(puzzle).candidates
            wrong = [
                ((r, c), digit)
                for r, c in cells((9, 9))
                for digit in range(1, 10)
                if not puzzle.grid[r - 1][c - 1] and digit not in marks[r - 1][c - 1]
            ]
            subtle = [
                ((r, c), digit)
                for (r, c), digit in wrong
                if not any(v == digit and _see(r, c, s, d) for s, d, v in given)
            ]
            yield replace(puzzle, grid=filled(puzzle.grid, [rng.choice(subtle or wrong)]))


def _see(r: int, c: int, s: int, d: int) -> bool:
    return r == s or c == d or ((r - 1) // 3, (c - 1) // 3) == ((s - 1) // 3, (d - 1) // 3)


def _conflict(puzzle: pz.Puzzle) -> list[object]:
    job = make_job(puzzle, {})
    with job.workbench.switchboard(job) as board:
        return list(board.conflict())


def _measure(openings: list[pz.Puzzle], dead_ends: list[pz.Puzzle]) -> list[float]:
    pz.candidates(openings[-1])
    solves, surveys = [], []
    for puzzle in openings:
        seconds, solved = cold(pz.solve, puzzle)
        solves.append(seconds)
        seconds, surveyed = cold(pz.candidates, puzzle)
        surveys.append(seconds)
        verify("ours", puzzle, list(map(flat, solved.solutions)), len(solved.solutions) or 1)
        if any(
            v not in surveyed.candidates[r - 1][c - 1] for (r, c), v in entries(solved.solutions[0])
        ):
            raise WrongAnswer(f"a candidate is missing in {task_of(puzzle).numbers}")
    conflicts = [cold(_conflict, puzzle) for puzzle in dead_ends]
    if not all(conflict for _, conflict in conflicts):
        raise WrongAnswer("a dead end has no conflict")
    verdicts = [timed(pz.solve, puzzle)[0] for puzzle in openings]
    return list(map(median, (solves, surveys, [seconds for seconds, _ in conflicts], verdicts)))


def tools(settings: Settings) -> Iterator[str]:
    """The setter's tools on 9x9 Consecutive Neighbors: medians"""
    rounds, most = settings.scaled(3, 1), settings.scaled(12)
    openings = supply.cached(f"openings-{rounds}-{most}", lambda: _openings(rounds, most))
    dead_ends = supply.cached(f"dead-ends-{rounds}-{most}", lambda: _dead_ends(openings, most))
    solves, *others = zip(*(apart(_measure, openings, dead_ends) for _ in range(settings.repeats)))
    rows = [["Solve with uniqueness, cold", milliseconds(solves), 1, None, None]]
    for (name, target), seconds in zip(_TARGETS.items(), others):
        rows.append([name, milliseconds(seconds), *judged(ratios(seconds, solves), target)])
    yield f"{len(openings)} grids of 0 to {most} givens, and {len(dead_ends)} with no solution."
    yield table(("Work", "ms", "In cold solves", "Target", ""), rows)
    yield from _keys(settings)


def _type(sittings: list[list[pz.Puzzle]]) -> list[float]:
    """Each sitting starts from nothing, a key early. A key comes when the last has its answers."""
    solves, verdicts, surveys = [], [], []
    for before, *keys in sittings:
        forget()
        analyst, shown = Analyst(before), []
        for puzzle in keys:
            analyst.wait()
            started = time.perf_counter()
            analyst.submit(puzzle)
            analyst.wait(lambda found: found.status != "unknown")
            verdicts.append(time.perf_counter() - started)
            shown.append(analyst.wait(lambda found: found.candidates and not found.undecided))
            surveys.append(time.perf_counter() - started)
        analyst.close()
        for puzzle, found in zip(keys, shown):
            seconds, solved = cold(pz.solve, puzzle)
            solves.append(seconds)
            if (found.status, found.candidates) != (
                solved.status,
                pz.candidates(puzzle).candidates,
            ):
                raise WrongAnswer(
                    f"the editor and a new survey differ on {task_of(puzzle).numbers}"
                )
    return [*map(median, (solves, verdicts, surveys)), max(surveys)]


def _keys(settings: Settings) -> Iterator[str]:
    rounds, grids = settings.scaled(5, 1), _LAST_KEY + 1
    every = supply.cached(f"openings-{rounds}-{_LAST_KEY}", lambda: _openings(rounds, _LAST_KEY))
    sittings = [every[k * grids :][_FIRST_KEY - 1 : grids] for k in range(rounds)]
    solves, *others = zip(*(apart(_type, sittings) for _ in range(settings.repeats)))
    rows = [["Solve with uniqueness, cold", milliseconds(solves), 1, None, None]]
    for (name, target), seconds in zip(_KEY_TARGETS.items(), others):
        rows.append([name, milliseconds(seconds), *judged(ratios(seconds, solves), target)])
    yield (
        f"{rounds * (grids - _FIRST_KEY)} keys that each add a given of one solution, "
        f"the {_FIRST_KEY}th to the {_LAST_KEY}th. The editor reuses what it found before the key."
    )
    yield table(("After a key", "ms", "In cold solves", "Target", ""), rows)
