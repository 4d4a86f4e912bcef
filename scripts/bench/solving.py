"""Solving and proving uniqueness, beside the peers on the same puzzles."""

from collections.abc import Iterator
from statistics import fmean, median

import pyclingo_puzzles as pz

from . import layouts, supply
from .folders import PuzzleSet
from .settings import Settings, label, present
from .tables import judged, milliseconds, ratios, table
from .timing import OURS, Run, prepare, solve_all, verify
from .worker import Worker

Targets = dict[tuple[str, ...], float | None]
"""For each peer, or the faster of several, the most that our time over its time should be."""

_HEAD = "Puzzles", "Count", "Peer", "Our ms", "Its ms", "Ratio", "Target", "", "Our MB", "Its MB"
_SAT = "minisat", "cadical"


def race(puzzles: list[pz.Puzzle], rivals: list[str], repeats: int) -> dict[str, list[Run]]:
    """The sides take turns, so that a busy moment does not fall on one alone."""
    runs: dict[str, list[Run]] = {side: [] for side in [OURS, *rivals]}
    for _ in range(repeats):
        for side in runs:
            with Worker() as worker:
                worker.call(prepare, side, puzzles[0].kind)
                run = worker.call(solve_all, side, puzzles)
            runs[side].append(run)
            for puzzle, found, ours in zip(
                puzzles, run.answers, runs[OURS][0].answers, strict=True
            ):
                verify(side, puzzle, found, len(ours))
    return runs


def _rows(chosen: PuzzleSet, targets: Targets, settings: Settings) -> Iterator[list[object]]:
    puzzles = chosen.puzzles[: settings.scaled(len(chosen.puzzles), 3)]
    runs = race(puzzles, present(*(name for names in targets for name in names)), settings.repeats)
    means = {side: [fmean(run.seconds) for run in runs[side]] for side in runs}
    for names, target in targets.items():
        if here := present(*names):
            peer = min(here, key=lambda name: median(means[name]))
            yield [
                chosen.name,
                len(puzzles),
                label(peer) + " (the faster SAT solver)" * (len(here) > 1),
                milliseconds(means[OURS]),
                milliseconds(means[peer]),
                *judged(ratios(means[OURS], means[peer]), target),
                runs[OURS][-1].megabytes,
                runs[peer][-1].megabytes,
            ]


def _given(settings: Settings, group: str) -> list[PuzzleSet]:
    return [chosen for chosen in settings.sets if chosen.group == group]


def hitori(settings: Settings) -> Iterator[str]:
    """Hitori: solve and prove unique, mean time for each"""

    def targets(size: tuple[int, int]) -> Targets:
        if size[0] * size[1] > 2500:
            return {("cadical",): 1.0 if size == (100, 100) else None}
        goals = {("cadical",): 0.7, ("pumpkin",): 0.15, ("cpsat",): 0.2}
        return goals if size in ((10, 10), (25, 25), (50, 50)) else dict.fromkeys(goals)

    counts = {10: 3} if settings.quick else {10: 50, 25: 30, 50: 10, 100: 1}
    sets = _given(settings, "hitori") or [
        PuzzleSet("hitori", f"generated {side}x{side}", supply.generated("hitori", side, count))
        for side, count in counts.items()
    ]
    yield table(_HEAD, [r for s in sets for r in _rows(s, targets(s.puzzles[0].size), settings)])


def sudoku(settings: Settings) -> Iterator[str]:
    """Sudoku: solve and prove unique, mean time for each"""

    def targets(chosen: PuzzleSet) -> Targets:
        if chosen.puzzles[0].size != (9, 9):
            return {_SAT: None}
        for word, against_qqwing in ("top1465", 0.45), ("hardest", 0.2):
            if word in chosen.name:
                return {_SAT: 0.7, ("qqwing",): against_qqwing}
        sparse = all(sum(row.count(0) for row in p.grid) == 81 - 17 for p in chosen.puzzles)
        return {_SAT: None, ("qqwing",): 1.0 if sparse else None}

    sets = _given(settings, "sudoku")
    if not sets:
        own = supply.generated("sudoku", 9, settings.scaled(500))
        sets = [PuzzleSet("sudoku", "generated minimal 9x9", own)]
        yield "The targets are for the public lists top1465, hardest and 17 givens: name a folder."
    yield table(_HEAD, [row for chosen in sets for row in _rows(chosen, targets(chosen), settings)])


def neighbors(settings: Settings) -> Iterator[str]:
    """Neighbor rules: solve and prove unique, mean time for each"""
    sets = _given(settings, "neighbors") or [
        PuzzleSet("neighbors", rule, supply.generated("sudoku", 9, settings.scaled(20), rule))
        for rule in (supply.CONSECUTIVE, supply.DUTCH)
    ]
    yield table(_HEAD, [row for s in sets for row in _rows(s, {("cadical",): 0.7}, settings)])


def variants(settings: Settings) -> Iterator[str]:
    """Killer, thermometer and arrow Sudoku beside CP-SAT: medians over the puzzles"""
    if not present("cpsat"):
        yield "CP-SAT is absent."
        return
    sets, count = _given(settings, "variants"), settings.scaled(10, 1)
    if not sets:
        for rule in "cage", "thermometer", "arrow":
            sets.append(PuzzleSet("variants", f"generated {rule}", layouts.variant(rule, count)))
        if not supply.missing("sgt-solo"):
            sets.append(
                PuzzleSet("variants", "Solo killer", supply.tatham("solo", "3x3kdi", count))
            )
    rows, each = [], []
    for _, name, puzzles in sets:
        puzzles = puzzles[: settings.scaled(len(puzzles))]
        ours, theirs = race(puzzles, ["cpsat"], settings.repeats).values()
        middles = [median(ratios(a.seconds, b.seconds)) for a, b in zip(ours, theirs)]
        times = [
            [milliseconds(repeats) for repeats in zip(*(run.seconds for run in side))]
            for side in (ours, theirs)
        ]
        sizes = ours[-1].megabytes, theirs[-1].megabytes
        rows.append(
            [name, len(puzzles), "CP-SAT", *map(median, times), *judged(middles, 1), *sizes]
        )
        for index, (puzzle, a, b) in enumerate(zip(puzzles, *times), 1):
            each.append((f"{name}, no. {index} {puzzle.title}".strip(), a, b, a / b))
    yield table(_HEAD, rows)
    slowest = sorted(each, key=lambda row: -row[1])[:5]
    yield table(("Our slowest", "Our ms", "CP-SAT ms", "Ratio"), slowest)
