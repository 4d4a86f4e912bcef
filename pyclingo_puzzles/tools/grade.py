"""How hard a puzzle is, by the hardest technique that it needs. The scale is in docs/steps.md."""

from contextlib import suppress
from math import inf
from typing import NamedTuple, Unpack

from ..engine import Job, OutOfTime
from ..options import Options, PuzzleLike, make_job
from ..puzzle import Cell
from ..results import GradeResult, Status, status_of
from .path import SUPPOSE, path

GRADES = ("easy", "medium", "hard", "expert")


class Rating(NamedTuple):
    score: float
    technique: str | None
    open: list[Cell]
    """The cells that the techniques allowed could not settle."""

    @property
    def grade(self) -> str:
        return GRADES[min(max(int(self.score), 1), len(GRADES)) - 1]


def rate(job: Job, heaviest: float = inf) -> Rating:
    hardest, name, rounds = 0.0, None, 0
    with path(job, worded=False) as position:
        at_first = len(position.candidates)
        while position.candidates and (moves := position.advance(True, heaviest)):
            weight, step = moves[0]
            if weight > hardest:
                hardest, name, rounds = weight, step.technique, 0
            rounds += weight == hardest
        if left := list(position.candidates):
            return Rating(round(SUPPOSE + len(left) / at_first, 3), "suppose", left)
    # Repeats add less than the 0.1 between two techniques.
    return Rating(round(hardest + 0.099 * rounds / (rounds + 4), 3), name, [])


def grade(puzzle: PuzzleLike, **options: Unpack[Options]) -> GradeResult:
    """`easy`, `medium`, `hard` or `expert`, and a score that rises with difficulty."""
    job = make_job(puzzle, options)
    job.ignore_marks()
    return graded(job)


def graded(job: Job) -> GradeResult:
    status: Status = "unknown"
    with suppress(OutOfTime):
        with job.workbench.open(job) as live:
            solutions, exhausted = live.solutions(2)
        status = status_of(len(solutions), exhausted)
        if status in ("none", "multiple"):
            return GradeResult(job.puzzle, status, warnings=job.warnings)
        if status == "unique":
            rating = rate(job)
            return GradeResult(
                job.puzzle,
                status,
                rating.grade,
                rating.score,
                rating.technique,
                warnings=job.warnings,
            )
    return GradeResult(job.puzzle, status, timed_out=True, warnings=job.warnings)
