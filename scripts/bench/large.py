"""One solution of a large Sudoku, under a time limit."""

from collections.abc import Iterator
from statistics import fmean

import pyclingo_puzzles as pz

from . import supply
from .settings import Settings, label, present
from .tables import judged, number, table
from .timing import OURS, prepare, solve_all, verify
from .worker import Worker

Score = tuple[float, float | None]
"""Seconds, counting a time-out as twice the limit; and peak megabytes, or None for a time-out."""


def _score(side: str, puzzle: pz.Puzzle, limit: float, threads: int = 1, pin: bool = True) -> Score:
    with Worker(-1 if pin else None) as worker:
        worker.call(prepare, side, "sudoku")
        try:
            run = worker.call(solve_all, side, [puzzle], 1, threads, limit=limit)
        except TimeoutError:
            return 2 * limit, None
    verify(side, puzzle, run.answers[0], 1)
    return run.seconds[0], run.megabytes


def _par2(scores: list[Score]) -> float:
    return fmean(seconds for seconds, _ in scores)


def _summary(scores: list[Score]) -> str:
    peaks = [peak for _, peak in scores if peak is not None]
    memory = f", {max(peaks):.0f} MB" if peaks else ""
    return f"{number(_par2(scores))} s ({len(peaks)}/{len(scores)}{memory})"


def large(settings: Settings) -> Iterator[str]:
    """Large Sudoku, 30 to 90% erased: one solution"""
    sides = [OURS, *present("cadical", "cpsat")]
    levels = (30, 60) if settings.quick else (30, 45, 60, 75, 90)
    rows = []
    for size in (16,) if settings.quick else (16, 25, 36):
        rounds = []
        for seed in range(settings.repeats if size < 36 else max(1, settings.repeats // 2)):
            scores: dict[str, list[Score]] = {side: [] for side in sides}
            for percent in levels:
                puzzle = supply.erased(size, percent, str(seed))
                for side in sides:
                    scores[side].append(_score(side, puzzle, settings.limit))
            rounds.append(scores)
        whole = {side: [x for scores in rounds for x in scores[side]] for side in sides}
        best = min(sides[1:] or sides, key=lambda side: _par2(whole[side]))
        ratio = _par2(whole[OURS]) / _par2(whole[best])
        each = ", ".join(number(_par2(r[OURS]) / _par2(r[best])) for r in rounds)
        rows.append([f"{size}x{size}", *map(_summary, whole.values()), *judged([ratio], 1), each])
    yield (
        f"PAR-2 with a limit of {settings.limit:g} s, then puzzles solved and peak memory. "
        f"Each round has a new puzzle at each of {', '.join(map(str, levels))}% erased."
    )
    yield table(["Size", *map(label, sides), "Over the better", "Target", "", "By round"], rows)
    yield "Above, each puzzle has a new process. Here 15 share one: 30, 75 and 90% erased, 5 each."
    yield table(
        ["Size", *(f"{label(side)}, s each" for side in sides), "Over the better"],
        _sets(settings, sides),
    )


def _sets(settings: Settings, sides: list[str]) -> list[list[str | float]]:
    rows: list[list[str | float]] = []
    for size in (16,) if settings.quick else (16, 25, 36):
        puzzles = [
            supply.erased(size, percent, str(k)) for k in range(5) for percent in (30, 75, 90)
        ]
        means = []
        for side in sides:
            with Worker(-1) as worker:
                worker.call(prepare, side, "sudoku")
                run = worker.call(solve_all, side, puzzles, 1, 1)
            for puzzle, answer in zip(puzzles, run.answers):
                verify(side, puzzle, answer, 1)
            means.append(sum(run.seconds) / len(puzzles))
        rows.append([f"{size}x{size}", *means, means[0] / min(means[1:] or means)])
    return rows


def threads(settings: Settings) -> Iterator[str]:
    """Two threads on one Sudoku near the hardness peak"""
    rows = []
    for size, percent in [(16, 62)] if settings.quick else [(16, 62), (25, 55), (36, 47)]:
        one, two = [], []
        for seed in range(settings.repeats):
            puzzle = supply.erased(size, percent, f"threads {seed}")
            one.append(_score(OURS, puzzle, settings.limit))
            two.append(_score(OURS, puzzle, settings.limit, threads=2, pin=False))
        each = ", ".join(number(a[0] / b[0]) for a, b in zip(one, two))
        rows.append([puzzle.name, _summary(one), _summary(two), _par2(one) / _par2(two), each])
    yield f"PAR-2 with a limit of {settings.limit:g} s, then puzzles solved and peak memory."
    yield table(("Puzzles", "One thread", "Two threads", "Speed-up", "By puzzle"), rows)
