"""For each cell, exactly the values that occur in some solution."""

from collections import Counter
from collections.abc import Callable, Iterable
from contextlib import suppress
from typing import Unpack

from ..engine import Job, OutOfTime, Session
from ..options import Options, PuzzleLike, make_job
from ..puzzle import Cell, Entry, Grid, cells, entries
from ..results import CandidatesResult, Marks, Status, status_of

_BUDGETS = 500, 5000, 50_000, None  # conflicts
_FEW, _LISTING = 100, 1500  # solutions, and the conflicts in which to list them all
_STREAK = 8  # refusals in a row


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
        self._refusals, self._patience = 0, _STREAK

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
        """Settle the status, unless what was noted before does."""
        if live.values != self._values:
            self._list(live.job.puzzle.size, live.values)
        if not self._has_listed(live, 2) and len(self.solutions) < 2:
            raise OutOfTime

    def _has_listed(self, live: Session, limit: int, budget: int | None = None) -> bool:
        if not self.exhausted and len(self.solutions) < limit:
            found, self.exhausted = live.solutions(limit, budget=budget)
            self.note(found)
        if self.exhausted:
            self.impossible.update(entry for entry in self.entries if entry not in self.seen)
        return self.exhausted

    def _is_open(self, entry: Entry) -> bool:
        return entry not in self.seen and entry not in self.impossible

    def finish(self, live: Session, progress: Callable[[], None] = lambda: None) -> None:
        """Ask each cell for a value not seen yet. One refusal settles all that it has left.

        The easy ones go first, since one cell can take longer to settle than all the rest.
        """
        if not any(map(self._is_open, self.entries)) or self._has_listed(live, _FEW, _LISTING):
            return
        for budget in _BUDGETS:
            for cell in cells(live.job.puzzle.size):
                while self._asks_again(live, cell, budget, progress):
                    pass
                while self._refusals >= self._patience:
                    self._ask_for_the_rest(live, progress)

    def _ask_for_the_rest(self, live: Session, progress: Callable[[], None]) -> None:
        """Where cell after cell proves forced, one search can settle them all."""
        progress()
        found, settled = live.covering(filter(self._is_open, self.entries), _FEW, _LISTING)
        self.note(found)
        if settled:
            self.impossible.update(filter(self._is_open, self.entries))
        if settled or len(found) < _FEW:  # if it was too hard, it is likely to be so again
            self._refusals, self._patience = 0, self._patience * 4
        live.job.clock.check()

    def _asks_again(
        self, live: Session, cell: Cell, budget: int | None, progress: Callable[[], None]
    ) -> bool:
        own = [Entry(cell, value) for value in self._values]
        if not (left := list(filter(self._is_open, own))):
            return False
        if live.is_block(cell):
            self.impossible.update(left)
            return False
        progress()
        found, exhausted = live.solutions(1, (), budget, (x for x in own if x not in left))
        self.note(found)
        if exhausted and not found:
            self.impossible.update(left)
        self._refusals = self._refusals + 1 if exhausted and not found else 0
        live.job.clock.check()
        return bool(found)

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
