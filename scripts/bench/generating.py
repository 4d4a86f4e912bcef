"""The generator's speed, and the peers' confirmation of what it claims."""

from collections.abc import Iterator
from statistics import fmean, median
from typing import Any

import peers

import pyclingo_puzzles as pz

from . import inventing, supply
from .settings import Settings, present
from .supply import CONSECUTIVE, DUTCH
from .tables import judged, milliseconds, ratios, table
from .timing import WrongAnswer, cold, flat, task_of, timed, verify
from .worker import Worker, apart, memory

_TO_CONFIRM = [
    ("hitori", "2x3", (), 10),
    ("hitori", "4x4", (), 100),
    ("hitori", "5x9", (), 100),
    ("hitori", "8x8", (), 150),
    ("hitori", "12x12", (), 100),
    ("hitori", "25x25", (), 30),
    ("hitori", "50x50", (), 5),
    ("sudoku", "4x4", (), 50),
    ("sudoku", "6x6", (), 100),
    ("sudoku", "9x9", (), 244),
    ("sudoku", "12x12", (), 10),
    ("sudoku", "16x16", (), 1),
    ("sudoku", "6x6", (CONSECUTIVE,), 60),
    ("sudoku", "9x9", (CONSECUTIVE,), 20),
    ("sudoku", "9x9", (DUTCH,), 20),
]


def _generate(kind: str, count: int, request: dict[str, Any]) -> tuple[float, float, float]:
    """Mean seconds to make one, peak megabytes, and mean seconds for a cold solve of one."""
    pz.generate(kind, size=4, seed=0)
    seconds, made = cold(lambda: list(pz.generate(kind, count=count, **request)))
    peak = memory()
    solves = [cold(pz.solve, result.source) for result in made[:10]]
    for _, solved in solves:
        verify("ours", solved.source, list(map(flat, solved.solutions)), 1)
    return seconds / count, peak, fmean(taken for taken, _ in solves)


def _outside(program: str, *arguments: object) -> float:
    return timed(supply.output_of, program, *arguments)[0]


def generate(settings: Settings) -> Iterator[str]:
    """Generating: mean time for each, with a new seed for each repeat"""
    seeds, rows = range(settings.repeats), []

    def ours(kind: str, count: int, seed: int, **request: Any) -> tuple[float, float, float]:
        return apart(_generate, kind, count, {**request, "seed": seed})

    def add(name: str, runs: list, beside: str, theirs: list[float], target: float | None) -> None:
        seconds, peaks, _ = zip(*runs)
        times = milliseconds(seconds), beside, milliseconds(theirs)
        rows.append([name, *times, *judged(ratios(seconds, theirs), target), max(peaks)])

    side = settings.scaled(50, 8)
    if reason := supply.missing("sgt-singles"):
        yield reason
    else:
        # Half a minute each, so it runs a third as often as we do.
        arguments = [("--generate", 1, f"{side}x{side}dk#{seed}") for seed in seeds[::3]]
        theirs = [median(apart(_outside, "sgt-singles", *x) for x in arguments)] * len(seeds)
        beside = f"sgt-singles {side}x{side}dk, which also grades ({len(arguments)} timed)"
        runs = [ours("hitori", 1, seed, size=side) for seed in seeds]
        add(f"Hitori {side}x{side}", runs, beside, theirs, 1 / 20)
        limit = settings.scaled(60, 10)
        with Worker() as worker:
            try:
                run = worker.call(_generate_and_grade, side, limit=limit)
                add(f"The same, then graded ({run[2]})", [run], beside, theirs[:1], None)
            except TimeoutError:
                yield f"Generating and grading a {side}x{side} Hitori took over {limit} s."

    side = settings.scaled(100, 12)
    runs = [ours("hitori", 1, seed, size=side) for seed in seeds]
    add(f"Hitori {side}x{side}", runs, "a cold solve", [run[2] for run in runs], 15)
    peak = "{} MB, target {} MB: {}".format(*judged([max(run[1] for run in runs)], 1024))

    if reason := supply.missing("qqwing"):
        yield reason
    else:
        count, runs, theirs = settings.scaled(100), [], []
        for seed in seeds:
            runs.append(ours("sudoku", count, seed))
            theirs.append(apart(_outside, "qqwing", "--generate", count, "--one-line") / count)
        add("Minimal Sudoku 9x9", runs, "qqwing --generate", theirs, 3)

    runs = [ours("sudoku", settings.scaled(10, 1), seed, rules=[CONSECUTIVE]) for seed in seeds]
    add("Minimal Consecutive Neighbors", runs, "a cold solve", [run[2] for run in runs], 5)
    yield table(("Puzzle", "Our ms", "Beside", "Its ms", "Ratio", "Target", "", "Our MB"), rows)
    yield f"Peak memory for the {side}x{side} Hitori: {peak}."
    yield from inventing.targets(settings)


def _generate_and_grade(side: int) -> tuple[float, float, str]:
    pz.grade(pz.generate("hitori", size=4, seed=0))
    seconds, graded = cold(lambda: pz.grade(pz.generate("hitori", size=side, seed=0)))
    return seconds, memory(), graded.grade


def confirm(settings: Settings) -> Iterator[str]:
    """Generated puzzles, confirmed by CaDiCaL on the peers' own models"""
    if not present("cadical"):
        yield "CaDiCaL is absent."
        return
    rows = []
    for kind, size, rules, count in _TO_CONFIRM[:: settings.scaled(1, 4)]:
        solve, count, minimal = peers.load("cadical", kind), settings.scaled(count), 0
        for made in pz.generate(kind, size=size, rules=rules, count=count, seed=1):
            task = task_of(made.source)
            if solve(task, 2) != [flat(made.solutions[0])]:
                raise WrongAnswer(f"{made.name} of {size} is not unique with the solution claimed")
            for cell, given in enumerate(task.numbers if made.minimal else ()):
                fewer = (*task.numbers[:cell], 0, *task.numbers[cell + 1 :])
                if given and len(solve(task._replace(numbers=fewer), 2)) < 2:
                    raise WrongAnswer(f"{made.name} of {size} is not minimal")
            minimal += bool(made.minimal)
        rows.append([" ".join([kind.title(), size, *rules]), count, minimal])
    rows.append(["All", *(sum(row[column] for row in rows) for column in (1, 2))])
    yield table(("Puzzles", "Made, and all unique", "Called minimal, and all minimal"), rows)
