"""How time and memory grow with a Hitori's size, along a batch, and with a second core."""

import time
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from itertools import cycle, islice

import pyclingo_puzzles as pz

from . import supply
from .settings import Settings
from .tables import judged, milliseconds, ratios, spread, table
from .timing import OURS, WrongAnswer, prepare, solve_all, verify
from .worker import Worker, apart, memory


def growth(settings: Settings) -> Iterator[str]:
    """Hitori's growth: one cold solve with uniqueness"""
    rows = []
    for side in (10, 25) if settings.quick else (25, 50, 100, 150, 250):
        puzzles, seconds = supply.generated("hitori", side, 1), []
        for _ in range(settings.repeats):
            with Worker() as worker:
                worker.call(prepare, OURS, "hitori")
                before = worker.call(memory)
                run = worker.call(solve_all, OURS, puzzles)
            verify(OURS, puzzles[0], run.answers[0], 1)
            seconds += run.seconds
        peak, cells = run.megabytes or 0.0, side * side
        each = spread([1e6 * x / cells for x in seconds]), 1024 * (peak - before) / cells
        target = judged([peak], 500 if side == 100 else None)
        rows.append([f"{side}x{side}", milliseconds(seconds), *each, *target])
    yield table(("Size", "ms", "µs a cell", "Added KB a cell", "Peak MB", "Target", ""), rows)


def _batch(puzzles: list[pz.Puzzle], count: int, jobs: int) -> list[tuple[float, float]]:
    """The seconds that each fifth of the batch took, and the megabytes held after it."""
    prepare(OURS, puzzles[0].kind)
    fifths, started = [], time.perf_counter()
    for done, result in enumerate(pz.batch(pz.solve, islice(cycle(puzzles), count), jobs=jobs), 1):
        if result.status != "unique":
            raise WrongAnswer(f"{result.name} came out {result.status}")
        if done % (count // 5) == 0:
            fifths.append((time.perf_counter() - started, memory("VmRSS")))
            started = time.perf_counter()
    return fifths


def _workloads(settings: Settings, *counts: int) -> Iterator[tuple[str, list[pz.Puzzle], int]]:
    for (kind, side, different), count in zip([("sudoku", 9, 500), ("hitori", 25, 30)], counts):
        puzzles = supply.generated(kind, side, settings.scaled(different))
        count = 50 if settings.quick else count
        yield f"{count:,} {kind.title()} {side}x{side}", puzzles, count


def _seconds(puzzles: list[pz.Puzzle], count: int, jobs: int, pinned: bool = False) -> float:
    return sum(taken for taken, _ in apart(_batch, puzzles, count, jobs, pinned=pinned))


def jobs(settings: Settings) -> Iterator[str]:
    """A batch on two cores, the start of the workers included"""
    rows = []
    for name, puzzles, count in _workloads(settings, 30_000, 4000):
        one, two, halves = [], [], []
        for _ in range(settings.repeats):
            one.append(_seconds(puzzles, count, 1, pinned=True))
            two.append(_seconds(puzzles, count, 2))
            with ThreadPoolExecutor(2) as pool:
                halves.append(max(pool.map(_seconds, [puzzles] * 2, [count // 2] * 2, [1, 1])))
        speed_up = judged(ratios(one, two), 1.7, at_least=True)
        rows.append([name, spread(one), spread(two), *speed_up, spread(ratios(one, halves))])
    yield "The last column is what the machine gives: two unrelated processes take half each."
    head = "Puzzles", "One job, s", "Two jobs, s", "Speed-up", "Target", "", "Two processes"
    yield table(head, rows)


def batch(settings: Settings) -> Iterator[str]:
    """Speed and memory along a long batch, by fifths"""
    rows = []
    for name, puzzles, count in _workloads(settings, 1_000_000, 10_000):
        seconds, held = zip(*apart(_batch, puzzles, count, 1))
        rows.append(
            [name, "ms each", *(5000 * x / count for x in seconds), seconds[-1] / seconds[0]]
        )
        rows.append([name, "MB", *held, held[-1] / held[0]])
    yield table(("Puzzles", "", "1st", "2nd", "3rd", "4th", "5th", "Last over first"), rows)
