"""For each cell, exactly the values that occur in some solution."""

from collections import Counter
from collections.abc import Callable, Iterable
from contextlib import suppress
from typing import Unpack

from ..engine import Job, OutOfTime, Session
from ..options import Options, PuzzleLike, make_job
from ..puzzle import Entry, Grid, cells, entries
from ..results import CandidatesResult, Marks, Status, status_of

_BUDGETS = 500, 5000, 50_000, None  # conflicts


class Survey:
    """What the solutions seen so far prove about each possible entry."""

    def __init__(self, job: Job) -> None:
        size = job.puzzle.size
        self._list(size, job.kind.values(size) or range(1, max(size) + 1))
        self.solutions: dict[Grid, None] = {}
        self.seen: Counter[Entry] = Counter()
        """In how many of the known solutions each entry occurs."""
        self.impossible: set[Entry] = set()
        self.exhausted = False

    def _list(self, size: tuple[int, int], values: range) -> None:
        self._values = values
        self.entries = [Entry(cell, value) for cell in cells(size) for value in values]

    @property
    def status(self) -> Status:
        return status_of(len(self.solutions), self.exhausted)

    def note(self, solutions: Iterable[Grid]) -> None:
        for solution in solutions:
            if solution not in self.solutions:
                self.solutions[solution] = None
                self.seen.update(entries(solution))

    def begin(self, live: Session) -> None:
        if live.values != self._values:
            self._list(live.job.puzzle.size, live.values)
        found, self.exhausted = live.solutions(2)
        self.note(found)
        if self.exhausted:
            self.impossible.update(entry for entry in self.entries if entry not in self.seen)
        elif len(found) < 2:
            raise OutOfTime

    def finish(self, live: Session, progress: Callable[[], None] = lambda: None) -> None:
        """Ask for a solution with each entry not seen yet; each answer shows many others too.

        The easy ones go first, since one entry can take longer to settle than all the rest.
        """
        for budget in _BUDGETS:
            for entry in self.entries:
                if entry not in self.seen and entry not in self.impossible:
                    progress()
                    found, exhausted = live.solutions(1, [entry], budget)
                    self.note(found)
                    if exhausted and not found:
                        self.impossible.add(entry)
                    live.job.clock.check()

    def marks(self, job: Job, chosen: Iterable[Entry]) -> Marks:
        table: list[list[list[int]]] = [[[] for _ in row] for row in job.puzzle.grid]
        for (r, c), value in sorted(chosen):
            table[r - 1][c - 1].append(value)
        return tuple(tuple(map(tuple, row)) for row in table)


def survey_result(job: Job, survey: Survey) -> CandidatesResult:
    left = [e for e in survey.entries if e not in survey.seen and e not in survey.impossible]
    return CandidatesResult(
        job.puzzle,
        survey.status,
        survey.marks(job, survey.seen),
        survey.marks(job, left) if left else (),
        timed_out=bool(left),
        warnings=job.warnings,
    )


def deduced(job: Job, up_to: str) -> CandidatesResult:
    """The pencil marks of a player who knows the deductions up to this grade."""
    from .steps import pursue
    from .walking.path import heaviest_in, path

    heaviest, survey, left, finished = heaviest_in(up_to), Survey(job), [], False
    with suppress(OutOfTime):
        with job.workbench.open(job) as live:
            survey.begin(live)
        with path(job, logged=False) as way:
            try:
                pursue(way, list(survey.solutions), heaviest)
                finished = True
            finally:
                left = [Entry(*item) for item in way.position.known.items()]
                left += (Entry(cell, v) for cell, values in way.candidates.items() for v in values)
    marks = survey.marks(job, left or survey.entries)
    return CandidatesResult(
        job.puzzle, survey.status, marks, (), up_to, timed_out=not finished, warnings=job.warnings
    )


def candidates(
    puzzle: PuzzleLike, *, up_to: str | None = None, **options: Unpack[Options]
) -> CandidatesResult:
    """The true candidates, or with `up_to` a person's. In a shading, 0 is unshaded and 1 shaded."""
    job = make_job(puzzle, options)
    job.ignore_marks()
    if up_to is not None:
        return deduced(job, up_to)
    survey = Survey(job)
    with suppress(OutOfTime), job.workbench.open(job, probing=True) as live:
        survey.begin(live)
        survey.finish(live)
    return survey_result(job, survey)
