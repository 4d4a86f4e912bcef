"""How well our score agrees with outside graders."""

from collections.abc import Iterator
from itertools import product
from statistics import fmean, median

import pyclingo_puzzles as pz

from . import supply
from .settings import Settings
from .tables import number, table
from .timing import WrongAnswer

_SOLO = "dt", "db", "di", "da", "de", "du"
_QQWING = "simple", "easy", "intermediate", "expert"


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
        ("sgt-solo", "Spearman, six levels", [f"3x3{level}" for level in _SOLO]),
        ("qqwing", "Spearman, four levels", _QQWING),
        ("sgt-singles", "share of pairs where tricky outscores easy", ["12de", "12dk"]),
    ]
    for program, measure, names in graders:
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
        rows.append([program, measure, count, middles, value])
    head = "Grader", "Measure", "Puzzles a level", "Median score by level", "Value"
    yield table(head, rows)
