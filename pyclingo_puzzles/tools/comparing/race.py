"""Time the sides of a comparison on real puzzles."""

from collections import Counter
from collections.abc import Iterable
from contextlib import suppress
from typing import NamedTuple

from ...board import Answer
from ...engine import Job, OutOfTime
from ...puzzle import PuzzleError
from ...results import RaceTotals, status_of
from ..solve import Stats, measured

_FIGURES = "grounding_seconds", "solving_seconds", "atoms", "rules", "conflicts"


class Run(NamedTuple):
    figures: Stats
    status: str
    solutions: list[Answer]


def run(job: Job) -> Run:
    """Solve and prove unique on a new solver."""
    figures, found, exhausted = Stats(), list[Answer](), False
    try:
        with suppress(OutOfTime), measured(job, figures) as live:
            found, exhausted = live.solutions(2)
    except PuzzleError as error:  # one side's fault must not end the race
        job.warn(f"{job.program.sources[0].path}: in the race, {error}")
        return Run(figures, "error", [])
    return Run(figures, status_of(len(found), exhausted), found)


def totals(name: str, runs: Iterable[Run]) -> RaceTotals:
    sums, statuses = dict.fromkeys(_FIGURES, 0.0), Counter[str]()
    for figures, status, _ in runs:
        statuses[status] += 1
        for key in _FIGURES:
            sums[key] += figures.get(key, 0)
    ground, solve, *counts = sums.values()
    atoms, rules, conflicts = map(int, counts)
    return RaceTotals(name, dict(statuses), ground, solve, atoms, rules, conflicts)
