"""How well our score agrees with outside graders and players, and how published puzzles grade."""

import shutil
from collections.abc import Iterable, Iterator
from itertools import product
from math import prod
from statistics import fmean, median
from tempfile import TemporaryDirectory

import pyclingo_puzzles as pz
from pyclingo_puzzles.results import GRADES
from pyclingo_puzzles.rulebook.library import SHIPPED

from . import published, supply
from .settings import Settings
from .tables import milliseconds, number, table
from .timing import WrongAnswer, timed

_SOLO = "dt", "db", "di", "da", "de", "du"
_QQWING = "simple", "easy", "intermediate", "expert"
_MOST_CELLS = 144
_LIMIT = 60  # seconds to grade one published puzzle


def _graded(puzzles: list[pz.Puzzle]) -> list[pz.GradeResult]:
    results = list(pz.batch(pz.grade, puzzles))
    scores = [getattr(result, "score", None) for result in results]
    if None in scores:
        raise WrongAnswer(f"{puzzles[scores.index(None)].name} got no grade")
    return results


def _scores(puzzles: list[pz.Puzzle]) -> list[float]:
    return [result.score for result in _graded(puzzles)]


def _spearman(pairs: Iterable[tuple[float, float]]) -> float:
    from scipy.stats import spearmanr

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
        ("sgt-keen", "Spearman, five levels", [f"6d{level}" for level in "enhxu"]),
        ("sgt-towers", "Spearman, four levels", [f"6d{level}" for level in "ehxu"]),
        ("sgt-unequal", "Spearman, five levels", [f"5d{level}" for level in "tekxr"]),
        ("sgt-loopy", "Spearman, four levels", [f"7x7t0d{level}" for level in "enth"]),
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
        ranked = [(rank, score) for rank, scores in enumerate(levels) for score in scores]
        value = _pairs_won(levels) if len(levels) == 2 else _spearman(ranked)
        middles = ", ".join(number(median(scores)) for scores in levels)
        rows.append([program, measure, count, middles, value])
    head = "Grader", "Measure", "Puzzles a level", "Median score by level", "Value"
    yield table(head, rows)


def times(settings: Settings) -> Iterator[str]:
    """Our workload and score beside people's solving times"""
    rows = []
    for name, solved in published.human_times(settings):
        for half, chosen in ("even (fitted)", solved[::2]), ("odd (held out)", solved[1::2]):
            puzzles, seconds = zip(*chosen)
            results = _graded(list(puzzles))
            columns = [x.workload for x in results], [x.score for x in results]
            rows.append([name, half, len(chosen), *(_spearman(zip(x, seconds)) for x in columns)])
    if rows:
        yield table(("File", "Rows", "Count", "Spearman, workload", "Spearman, score"), rows)
    else:
        yield "No solving times: name a CSV file with the columns `puzzle` and `mean_seconds`."


def _published_row(puzzles: list[pz.Puzzle], bare: str) -> list[object]:
    seconds, results = zip(*(timed(pz.grade, puzzle, timeout=_LIMIT) for puzzle in puzzles))
    grades = [result.grade for result in results]
    kept = [
        pz.grade(puzzle, encodings=bare, timeout=_LIMIT).grade == grade
        for puzzle, grade in zip(puzzles, grades)
        if grade in GRADES[:2]
    ]
    searched = sum(result.technique == "search" for result in results)
    counts = map(grades.count, (*GRADES, None))
    return [len(puzzles), *counts, searched, milliseconds(seconds), f"{sum(kept)} of {len(kept)}"]


def published_grades(settings: Settings) -> Iterator[str]:
    """Grading published puzzles"""
    rows = []
    with TemporaryDirectory() as bare:
        shutil.copytree(
            SHIPPED, bare, ignore=shutil.ignore_patterns("techniques"), dirs_exist_ok=True
        )
        for kind, found in published.by_kind(settings).items():
            if small := [x.puzzle for x in found if prod(x.puzzle.size) <= _MOST_CELLS]:
                rows.append([kind, *_published_row(small[: settings.scaled(len(small), 1)], bare)])
    if not rows:
        yield published.ABSENT
        return
    yield f"Those of up to {_MOST_CELLS} cells, with {_LIMIT} s for each."
    head = "Kind", "Count", *map(str.title, GRADES), "No grade", "Need search", "Median ms"
    yield table((*head, "Easy and medium that keep their grade without techniques"), rows)
