"""Solving plain Sudoku and Hitori and proving them unique, beside the peers on the same puzzles."""

from collections import defaultdict
from collections.abc import Iterator
from math import prod
from statistics import median

import peers

import pyclingo_puzzles as pz

from . import supply
from .commands import OUR_COMMAND, run
from .folders import PuzzleSet
from .settings import Settings, present
from .tables import beside, milliseconds, ratios, spread, table
from .timing import OURS, WrongAnswer, solve_all, verify
from .worker import apart

COMMAND = "our command"
_HITORI_PEERS = "cadical", "cpsat", "pumpkin"
_LEAST, _SLOW_PEERS_UP_TO = 25, 2500  # cells


def _as_command(puzzles: list[pz.Puzzle], answers: list[list[list[int]]]) -> float:
    lines = "".join(pz.convert(puzzle, "line") for puzzle in puzzles)
    done = apart(run, [*OUR_COMMAND, "solve", "-", "--to", "line"], lines, all(answers))
    unique = {"".join(map(str, found[0])) for found in answers if len(found) == 1}
    if not unique <= set(done.output.split()):
        raise WrongAnswer(f"the command and the library differ: {done.errors}")
    return done.seconds / len(puzzles)


def race(puzzles: list[pz.Puzzle], rivals: list[str], repeats: int) -> dict[str, list[float]]:
    """Each side's mean seconds in each repeat. They take turns, to share any busy moment."""
    seconds: dict[str, list[float]] = defaultdict(list)
    for _ in range(repeats):
        runs = {x: apart(solve_all, x, puzzles) for x in [OURS, *rivals] if x != COMMAND}
        for side, (mean, answers) in runs.items():
            seconds[side].append(mean)
            for puzzle, found, ours in zip(puzzles, answers, runs[OURS].answers, strict=True):
                verify(side, puzzle, found, len(ours))
        if COMMAND in rivals:
            seconds[COMMAND].append(_as_command(puzzles, runs[OURS].answers))
    return seconds


def sudoku(settings: Settings) -> Iterator[str]:
    """Solving lists of 9x9 Sudoku"""
    sets, rows = settings.given("sudoku"), []
    sets = sets or [
        PuzzleSet("sudoku", "generated", supply.generated("sudoku", 9, settings.scaled(500)))
    ]
    for _, name, puzzles in sets:
        rivals = [COMMAND, *present("qqwing", "minisat", "cadical")]
        seconds = race(puzzles, rivals, settings.repeats)
        row: list[object] = [name, len(puzzles), beside(seconds[OURS], seconds["qqwing"])[0]]
        for side in COMMAND, OURS:
            over = seconds["qqwing"] and spread(ratios(seconds[side], seconds["qqwing"]))
            row += milliseconds(seconds[side]), over or None
        faster = min(filter(None, [seconds["minisat"], seconds["cadical"]]), key=median, default=[])
        rows.append([*row, *beside(seconds[OURS], faster)])
    ours = "Our command, ms", "Over qqwing", "Our library, ms", "Over qqwing"
    yield table(("List", "Count", "qqwing, ms", *ours, "SAT, ms", "Library over SAT"), rows)


def hitori(settings: Settings) -> Iterator[str]:
    """Solving Hitori"""
    counts = {10: 3} if settings.quick else {5: 10, 10: 50, 15: 10, 25: 30, 50: 10, 100: 1}
    sets = settings.given("hitori") or [
        PuzzleSet("hitori", f"{side}x{side}", supply.generated("hitori", side, count))
        for side, count in counts.items()
    ]
    rows = []
    for _, name, puzzles in sets:
        if (area := prod(puzzles[0].size)) < _LEAST:
            continue
        rivals = _HITORI_PEERS[: 1 if area > _SLOW_PEERS_UP_TO else None]
        seconds = race(puzzles, present(*rivals), settings.repeats)
        rows.append([name, len(puzzles), milliseconds(seconds[OURS])])
        rows[-1] += (x for peer in _HITORI_PEERS for x in beside(seconds[OURS], seconds[peer]))
    theirs = (x for peer in _HITORI_PEERS for x in (f"{peers.PEERS[peer].label}, ms", "Ratio"))
    yield table(("Size", "Count", "Our ms", *theirs), rows)
