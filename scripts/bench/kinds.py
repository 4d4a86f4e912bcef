"""The further kinds, beside puzzlekit and beside the audit's second solver."""

import json
from collections.abc import Iterator
from random import Random
from statistics import median

from peers import absence, kit, records

import pyclingo_puzzles as pz

from . import supply
from .folders import FURTHER_KINDS
from .settings import Settings
from .tables import judged, milliseconds, ratios, table
from .timing import WrongAnswer, forget, timed
from .worker import apart

_OUR_LIMIT, _ITS_LIMIT, _ITS_SHARE = 20, 2, 12
"""Seconds: ours for a puzzle, puzzlekit's for a puzzle, and puzzlekit's for a kind."""


def _ours(puzzles: list[pz.Puzzle]) -> list[tuple[float, list[records.Rows] | None]]:
    """Seconds and solutions for each; None where time ran out."""
    pz.solve(puzzles[0], timeout=_OUR_LIMIT)  # so that late imports are not timed
    forget()
    runs = [timed(pz.solve, puzzle, timeout=_OUR_LIMIT) for puzzle in puzzles]
    return [
        (seconds, None if result.timed_out else [list(map(list, s)) for s in result.solutions])
        for seconds, result in runs
    ]


def _second(written: list[records.Record]) -> list[tuple[float, list[records.Rows]]]:
    records.solutions(written[0])
    return [timed(records.solutions, record) for record in written]


def _puzzlekit(written: list[records.Record]) -> dict[int, tuple[float, records.Rows | None]]:
    """As many as its share of time allows, in a random order that is always the same."""
    kind, runs = written[0]["kind"], {}
    kit.solve(kind, kit.translate(written[0]), 0.1)
    for k in Random(0).sample(range(len(written)), len(written)):
        if sum(seconds for seconds, _ in runs.values()) < _ITS_SHARE:
            runs[k] = timed(kit.solve, kind, kit.translate(written[k]), _ITS_LIMIT)
    return runs


def _outliers(puzzles: list[pz.Puzzle], seconds: list[float]) -> Iterator[list[object]]:
    for number, (puzzle, taken) in enumerate(zip(puzzles, seconds), 1):
        usual = median(t for other, t in zip(puzzles, seconds) if other.size == puzzle.size)
        if taken > 20 * usual:
            name = "{} no. {}, {}x{}".format(puzzle.kind, number, *puzzle.size)
            yield [name, 1000 * taken, 1000 * usual, taken / usual]


def kinds(settings: Settings) -> Iterator[str]:
    """The further kinds: solve and prove unique, medians over the puzzles"""
    if reason := absence("cpsat") or absence("cadical"):
        yield reason
        return
    sets = {x.name: x.puzzles for x in settings.sets if x.group == "kinds"} or {
        kind: supply.usual(kind, settings.scaled(10)) for kind in FURTHER_KINDS
    }
    own, beside, outliers = [], [], []
    for kind, puzzles in sets.items():
        puzzles = puzzles[: settings.scaled(len(puzzles), 3)]
        written = [json.loads(pz.convert(puzzle, "json")) for puzzle in puzzles]
        seconds, answers = zip(*apart(_ours, puzzles))
        second, known = zip(*apart(_second, written))
        for puzzle, found, right in zip(puzzles, answers, known):
            if found is not None and (
                len(found) != len(right) or (len(found) < 2 and found != right)
            ):
                raise WrongAnswer(f"the second solver disagrees on {puzzle.name}")
        slowest = "{}x{}".format(*puzzles[seconds.index(max(seconds))].size)
        own.append([kind, len(puzzles), answers.count(None), milliseconds(seconds)])
        own[-1] += [milliseconds(second), median(ratios(seconds, second))]
        own[-1] += [1000 * max(seconds), slowest]
        outliers += _outliers(puzzles, seconds)
        if kind not in kit.NAMES or absence("puzzlekit"):
            continue
        runs = apart(_puzzlekit, written)
        for k, (_, grid) in runs.items():
            if grid is not None and len(known[k]) < 2 and [grid] != (known[k] or [[]]):
                raise WrongAnswer(f"puzzlekit disagrees on {puzzles[k].name}")
        ours, (theirs, grids) = [seconds[k] for k in runs], zip(*runs.values())
        beside.append([kind, len(runs), grids.count(None), milliseconds(ours)])
        beside[-1] += [milliseconds(theirs), median(ratios(ours, theirs))]
        beside[-1] += judged([median(ours) / median(theirs)], 0.5)
    yield absence("puzzlekit") or (
        f"puzzlekit finds one solution, on one CP-SAT worker. It gets {_ITS_SHARE} s for a random "
        f"sample of each kind, and a puzzle that it gives up after {_ITS_LIMIT} s counts as solved."
    )
    head = "Kind", "Count", "It gave up", "Our ms", "Its ms", "Median ratio", "Ratio of medians"
    if beside:
        yield table((*head, "Target", ""), beside)
    yield "The audit's second solver, on CaDiCaL or CP-SAT, does the same job as we do on them all."
    head = "Kind", "Count", "We gave up", "Our ms", "Its ms", "Median ratio"
    yield table((*head, "Our slowest, ms", "Its size"), own)
    if outliers:
        yield table(("Over 20 times our median for its size", "ms", "Median", "Ratio"), outliers)
    else:
        yield "No puzzle took over 20 times our median for its size."
