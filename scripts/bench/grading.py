"""What a grade costs, and how well it agrees with outside graders."""

from collections.abc import Iterator
from itertools import product
from statistics import fmean, median

import pyclingo_puzzles as pz

from . import supply
from .settings import Settings
from .tables import judged, milliseconds, number, ratios, table
from .timing import WrongAnswer, cold, timed
from .worker import apart

_SOLO = "dt", "db", "di", "da", "de", "du"
_QQWING = "simple", "easy", "intermediate", "expert"


def _costs(puzzles: list[pz.Puzzle]) -> list[float]:
    pz.grade(puzzles[0])
    solves = [cold(pz.solve, puzzle)[0] for puzzle in puzzles]
    first = cold(pz.grade, puzzles[0])[0]
    return [median(solves), first, median(timed(pz.grade, puzzle)[0] for puzzle in puzzles)]


def grade(settings: Settings) -> Iterator[str]:
    """The cost of a grade in a loop, as the generator calls it: medians"""
    rows = []
    for kind, side in ("sudoku", 9), ("hitori", 12):
        puzzles = supply.generated(kind, side, settings.scaled(20))
        solves, first, grades = zip(*(apart(_costs, puzzles) for _ in range(settings.repeats)))
        times = map(milliseconds, (solves, first, grades))
        rows.append([f"{kind.title()} {side}x{side}", *times, *judged(ratios(grades, solves), 20)])
    head = "Puzzles", "Cold solve, ms", "First grade, ms", "Grade, ms", "In cold solves"
    yield table((*head, "Target", ""), rows)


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
        ("sgt-solo", "Spearman, six levels", [f"3x3{level}" for level in _SOLO], 0.85),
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
