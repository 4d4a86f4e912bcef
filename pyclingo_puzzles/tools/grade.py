"""How hard a puzzle is, and how much work. The scales are in docs/grades.md."""

from collections.abc import Iterable, Sequence
from contextlib import suppress
from math import inf
from typing import NamedTuple, Unpack

from ..board import Answer
from ..engine import Job, OutOfTime
from ..engine.reasoning.reasoner import Reasoner
from ..engine.solving.switches import Switch
from ..options import Options, PuzzleLike, make_job
from ..puzzle import Cell
from ..results import GRADES, GradeResult, Status, status_of
from .steps import pursue
from .walking.path import Path, heaviest_in, path
from .walking.weights import SUPPOSE


class Rating(NamedTuple):
    score: float
    technique: str | None
    open: list[Cell]
    """The cells that the techniques allowed could not settle."""
    settled: Sequence[Cell] = ()
    """If there are none, all cells in the order in which they were settled."""
    candidates: int = 0
    """How many the open cells have left."""
    workload: float = 0

    @property
    def grade(self) -> str:
        return GRADES[min(max(int(self.score), 1), len(GRADES)) - 1]


def rate(job: Job, heaviest: float = inf, solution: Answer | None = None) -> Rating:
    """With the `solution`, it goes on to the end of an expert puzzle."""
    with path(job, logged=False) as walk:
        return _rate(walk, heaviest, solution)


def rate_unique(
    job: Job,
    solution: Answer,
    grade: str,
    shared: Reasoner | None = None,
    on: Iterable[Switch] = (),
) -> Rating:
    """As far as the deductions of this grade go. Knowing the solution only saves time."""
    with path(job, False, shared, on) as walk:
        walk.knowing([solution])
        return _rate(walk, heaviest_in(grade))


def _rate(walk: Path, heaviest: float = inf, solution: Answer | None = None) -> Rating:
    position, at_first = walk.position, len(walk.position.unsettled)
    if solution:
        walk.knowing([solution])
    while not walk.is_over and walk.advance(heaviest):
        pass
    left, candidates = list(position.unsettled), len(position.open)
    if left and solution:
        pursue(walk, [solution], inf)
    hardest = max(walk.rounds, key=lambda x: x.weight, default=None)
    name = hardest.name if hardest and (solution or not left) else "suppose" if left else None
    if left:
        score, settled = SUPPOSE + len(left) / at_first, list[Cell]()
    else:
        repeats = sum(1 for x in walk.rounds if x.weight == hardest.weight) if hardest else 0
        # Repeats add less than the step between two techniques.
        score = hardest.weight + 0.099 * repeats / (repeats + 4) if hardest else 0
        placed = (walk.slots.slot(x) for x in position.history if x in position.placed)
        settled = walk.job.board.cells_at(*placed)
    open_ = walk.job.board.cells_at(*left)
    workload = round(1 + sum(x.work for x in walk.rounds), 2)
    return Rating(round(score, 3), name, open_, settled, candidates, workload)


def grade(puzzle: PuzzleLike, **options: Unpack[Options]) -> GradeResult:
    """`easy`, `medium`, `hard` or `expert`; a score for difficulty, and a workload for time."""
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
            found = rate(job, solution=solutions[0])
            fields = found.grade, found.score, found.technique, found.workload
            return GradeResult(job.puzzle, status, *fields, warnings=job.warnings)
    return GradeResult(job.puzzle, status, timed_out=True, warnings=job.warnings)
