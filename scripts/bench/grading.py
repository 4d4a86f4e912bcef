"""What a grade costs, and how well it agrees with outside graders."""

import subprocess
from collections import Counter
from collections.abc import Callable, Iterator
from itertools import product
from statistics import fmean, median
from typing import Any

import peers

import pyclingo_puzzles as pz

from . import supply
from .commands import python
from .settings import RESULTS, Settings
from .tables import judged, milliseconds, number, ratios, table
from .timing import TINY, WrongAnswer, forget, timed
from .worker import Worker, apart

_SOLO = "dt", "db", "di", "da", "de", "du"
_QQWING = "simple", "easy", "intermediate", "expert"


def _mean(tool: Callable[..., Any], puzzles: list[pz.Puzzle]) -> float:
    tool(TINY[puzzles[0].kind])  # so that imports and parsing are not timed
    forget()
    return fmean(timed(tool, puzzle)[0] for puzzle in puzzles)


def _qqwing(lines: str) -> float:
    command = [peers.find_program("qqwing") or "qqwing", "--solve", "--stats"]
    return timed(subprocess.run, command, input=lines, text=True, capture_output=True, check=True)[
        0
    ]


def _beside_qqwing(settings: Settings) -> str:
    puzzles = supply.qqwing("intermediate", settings.scaled(300))
    lines = "".join(pz.convert(puzzle, "line") for puzzle in puzzles)
    rounds = [
        (apart(_mean, pz.grade, puzzles), apart(_qqwing, lines) / len(puzzles))
        for _ in range(settings.repeats)
    ]
    ours, theirs = zip(*rounds)
    row = len(puzzles), milliseconds(ours), milliseconds(theirs), *judged(ratios(ours, theirs), 150)
    return table(
        (
            "Intermediate Sudoku",
            "A grade, ms",
            "`qqwing --solve --stats`, ms",
            "Ratio",
            "Target",
            "",
        ),
        [row],
    )


def _paths(settings: Settings) -> str:
    minimal = supply.generated("sudoku", 9, settings.scaled(5, 1), supply.CONSECUTIVE)
    clued = [pz.load(RESULTS.parent / "tests/setting/neighbors-with-clues.txt")]
    rows = []
    with Worker() as worker:
        for name, puzzles in (
            ("minimal Consecutive Neighbors", minimal),
            ("the same with nine clues and no givens", clued * settings.repeats),
        ):
            records = [pz.convert(puzzle, "json") for puzzle in puzzles]
            paths, solves = (
                [worker.call(python, "-m", "pyclingo_puzzles", command, x).seconds for x in records]
                for command in ("steps", "solve")
            )
            rows.append([name, median(paths), median(solves), *judged(ratios(paths, solves), 10)])
    return table(("Whole processes", "`steps`, s", "`solve`, s", "Ratio", "Target", ""), rows)


def grade(settings: Settings) -> Iterator[str]:
    """The cost of a grade and of a whole path"""
    yield supply.missing("qqwing") or _beside_qqwing(settings)
    yield _paths(settings)
    rows = []
    for side in (10,) if settings.quick else (25, 50, 100):
        puzzles = supply.generated("hitori", side, 1)
        seconds = [
            [apart(_mean, tool, puzzles) for _ in range(settings.repeats)]
            for tool in (pz.grade, pz.steps)
        ]
        rows.append([f"{side}x{side}", *(1e6 * median(each) / side**2 for each in seconds)])
    yield table(("Hitori", "`grade`, µs a cell", "`steps`, µs a cell"), rows)


def _scores(puzzles: list[pz.Puzzle]) -> list[float]:
    scores = [getattr(result, "score", None) for result in pz.batch(pz.grade, puzzles)]
    if None in scores:
        raise WrongAnswer(f"{puzzles[scores.index(None)].name} got no grade")
    return scores


def _spearman(levels: list[list[float]]) -> float:
    from scipy.stats import spearmanr

    pairs = [(rank, score) for rank, scores in enumerate(levels) for score in scores]
    return float(spearmanr(*zip(*pairs)).statistic)


def _pairs_won(levels: list[list[float]]) -> float:
    return fmean(tricky > easy for easy, tricky in product(*levels))


def agreement(settings: Settings) -> Iterator[str]:
    """Our score beside outside graders"""
    count, rows = settings.scaled(30), []
    graders = [
        ("sgt-solo", "Spearman, six levels", [f"3x3{level}" for level in _SOLO], 0.95),
        ("qqwing", "Spearman, four levels", _QQWING, 0.75),
        ("sgt-singles", "8x8: share of pairs where tricky outscores easy", ["8de", "8dk"], 0.85),
        ("sgt-singles", "12x12: the same", ["12de", "12dk"], 0.85),
    ]
    for program, measure, names, target in graders:
        if reason := supply.missing(program):
            yield reason
            continue
        levels = [
            _scores(
                supply.qqwing(name, count)
                if program == "qqwing"
                else supply.tatham(program.removeprefix("sgt-"), name, count)
            )
            for name in names
        ]
        value = _pairs_won(levels) if len(levels) == 2 else _spearman(levels)
        middles = ", ".join(number(median(scores)) for scores in levels)
        rows.append([program, measure, count, middles, *judged([value], target, at_least=True)])
    head = "Grader", "Measure", "Puzzles a level", "Median score by level", "Value", "Target", ""
    yield table(head, rows)
    if not supply.missing("sgt-solo"):
        grades = Counter(r.grade for r in pz.batch(pz.grade, supply.tatham("solo", "3x3k", count)))
        spread = ", ".join(f"{n} {grade}" for grade, n in grades.most_common())
        yield f"Solo's killers (3x3k): {spread}."
