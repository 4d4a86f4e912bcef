"""How hard a puzzle is, by the hardest technique that it needs. The scale is in docs/grades.md."""

from collections.abc import Sequence
from contextlib import suppress
from math import inf
from typing import NamedTuple, Unpack

from ..board import Answer, only_cells
from ..engine import Job, OutOfTime
from ..options import Options, PuzzleLike, make_job
from ..puzzle import Cell
from ..results import GRADES, GradeResult, Status, status_of
from .walking.path import SUPPOSE, Path, path


class Rating(NamedTuple):
    score: float
    technique: str | None
    open: list[Cell]
    """The cells that the techniques allowed could not settle."""
    settled: Sequence[Cell] = ()
    """If there are none, all cells in the order in which they were settled."""
    candidates: int = 0
    """How many the open cells have left."""

    @property
    def grade(self) -> str:
        return GRADES[min(max(int(self.score), 1), len(GRADES)) - 1]


def rate(job: Job, heaviest: float = inf, solution: Answer | None = None) -> Rating:
    """With the `solution`, it goes on to find out whether supposing is enough."""
    with path(job, logged=False) as walk:
        return rate_on(walk, heaviest, solution)


def rate_on(walk: Path, heaviest: float = inf, solution: Answer | None = None) -> Rating:
    hardest, name, rounds = 0.0, None, 0
    walk.possible = set(solution.choices()) if solution else ()
    at_first = len(walk.candidates)
    while walk.candidates and (moves := walk.advance(heaviest)):
        if moves[0].weight > hardest:
            hardest, name, rounds = moves[0].weight, moves[0].technique, 0
        if moves[0].weight == hardest:
            rounds += 1
    if left := list(walk.candidates):
        marks = sum(map(len, walk.candidates.values()))
        while (
            solution
            and walk.candidates
            and (walk.advance(1.5) or walk.suppose(hurried=True) or walk.advance(thorough=True))
        ):
            pass
        name = "search" if solution and walk.candidates else "suppose"
        return Rating(
            round(SUPPOSE + len(left) / at_first, 3),
            name,
            walk.job.board.cells_at(*left),
            (),
            marks,
        )
    # Repeats add less than the step between two techniques.
    return Rating(
        round(hardest + 0.099 * rounds / (rounds + 4), 3), name, [], only_cells(walk.position.known)
    )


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
            rating = rate(job, solution=solutions[0])
            return GradeResult(
                job.puzzle,
                status,
                rating.grade,
                rating.score,
                rating.technique,
                warnings=job.warnings,
            )
    return GradeResult(job.puzzle, status, timed_out=True, warnings=job.warnings)
