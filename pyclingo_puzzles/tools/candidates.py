"""For each cell, exactly the values that occur in some solution."""

from collections import Counter
from collections.abc import Callable, Iterable
from contextlib import suppress
from typing import Unpack

from ..engine.clock import OutOfTime
from ..engine.job import Job
from ..engine.session import Session, session
from ..puzzle import Entry, Grid, cells, entries
from ..results import CandidatesResult, Marks, Status, status_of
from .options import Options, PuzzleLike, make_job

_BUDGETS = 500, 5000, 50_000, None  # conflicts


class Survey:
    """What the solutions seen so far prove about each possible entry."""

    def __init__(self, job: Job) -> None:
        values = job.kind.values(job.puzzle)
        self.entries = [Entry(cell, value) for cell in cells(job.puzzle.size) for value in values]
        self.solutions: dict[Grid, None] = {}
        self.seen: Counter[Entry] = Counter()
        """In how many of the known solutions each entry occurs."""
        self.impossible: set[Entry] = set()
        self.exhausted = False

    @property
    def status(self) -> Status:
        return status_of(len(self.solutions), self.exhausted)

    def note(self, solutions: Iterable[Grid]) -> None:
        for solution in solutions:
            if solution not in self.solutions:
                self.solutions[solution] = None
                self.seen.update(entries(solution))

    def begin(self, live: Session) -> None:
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


def candidates(puzzle: PuzzleLike, **options: Unpack[Options]) -> CandidatesResult:
    """The true candidates. For Hitori, 0 is unshaded and 1 shaded."""
    job = make_job(puzzle, options)
    survey = Survey(job)
    with suppress(OutOfTime), session(job, probing=True) as live:
        survey.begin(live)
        survey.finish(live)
    return survey_result(job, survey)
