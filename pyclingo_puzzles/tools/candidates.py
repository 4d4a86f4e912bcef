"""For each cell and side, exactly the values that occur in some solution."""

from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from typing import Unpack

from ..board import Answer, Choice, Layer, Slot, cell_entries, side_entries
from ..engine import Job, OutOfTime, Session
from ..options import Options, PuzzleLike, make_job
from ..results import CandidatesResult, Marks, Status, status_of

_BUDGETS = 500, 5000, 50_000, None  # conflicts
_FEW, _LISTING = 100, 1500  # solutions, and the conflicts in which to list them all
_STREAK = 8  # refusals in a row


class Survey:
    """What the solutions seen so far prove about each possible choice."""

    def __init__(self, job: Job) -> None:
        self.board, size = job.board, job.puzzle.size
        guess = job.kind.digits(size) or range(1, max(size) + 1)
        self._domains: Mapping[Slot, Sequence[int]] = {
            slot: guess if self.board.layer_of(slot) is Layer.VALUE else range(2)
            for slot in self.board.slots
        }
        self.solutions: dict[Answer, None] = {}
        self.seen: Counter[Choice] = Counter()
        """In how many of the known solutions each choice occurs."""
        self.impossible: set[Choice] = set()
        self.exhausted = False
        self._refusals, self._patience = 0, _STREAK

    @property
    def choices(self) -> list[Choice]:
        return [Choice(slot, value) for slot, values in self._domains.items() for value in values]

    @property
    def status(self) -> Status:
        return status_of(len(self.solutions), self.exhausted)

    def note(self, solutions: Iterable[Answer]) -> None:
        for solution in solutions:
            if solution not in self.solutions:
                self.solutions[solution] = None
                self.seen.update(solution.choices())

    def begin(self, live: Session) -> None:
        """Settle the status, unless what was noted before does."""
        self._domains = live.domains
        if not self._has_listed(live, 2) and len(self.solutions) < 2:
            raise OutOfTime

    def _has_listed(self, live: Session, limit: int, budget: int | None = None) -> bool:
        if not self.exhausted and len(self.solutions) < limit:
            found, self.exhausted = live.solutions(limit, budget=budget)
            self.note(found)
        if self.exhausted:
            self.impossible.update(entry for entry in self.choices if entry not in self.seen)
        return self.exhausted

    def _is_open(self, entry: Choice) -> bool:
        return entry not in self.seen and entry not in self.impossible

    def finish(self, live: Session, progress: Callable[[], None] = lambda: None) -> None:
        """Ask each slot for a value not seen yet. One refusal settles all that it has left.

        The easy ones go first, since one cell can take longer to settle than all the rest.
        """
        if not any(map(self._is_open, self.choices)) or self._has_listed(live, _FEW, _LISTING):
            return
        for budget in _BUDGETS:
            for slot in self._domains:
                while self._asks_again(live, slot, budget, progress):
                    pass
                while self._refusals >= self._patience:
                    self._ask_for_the_rest(live, progress)

    def _ask_for_the_rest(self, live: Session, progress: Callable[[], None]) -> None:
        """Where cell after cell proves forced, one search can settle them all."""
        progress()
        wanted = list(filter(self._is_open, self.choices))
        found, settled = live.covering(wanted, _FEW, _LISTING)
        self.note(found)
        if settled:
            self.impossible.update(filter(self._is_open, self.choices))
        if settled or len(found) < _FEW:  # if it was too hard, it is likely to be so again
            self._refusals, self._patience = 0, self._patience * 4
        live.job.clock.check()

    def _asks_again(
        self, live: Session, slot: Slot, budget: int | None, progress: Callable[[], None]
    ) -> bool:
        own = [Choice(slot, value) for value in self._domains[slot]]
        if not (left := list(filter(self._is_open, own))):
            return False
        progress()
        found, exhausted = live.solutions(1, (), budget, (x for x in own if x not in left))
        self.note(found)
        if exhausted and not found:
            self.impossible.update(left)
        self._refusals = self._refusals + 1 if exhausted and not found else 0
        live.job.clock.check()
        return bool(found)

    def result(self, job: Job, found: Iterable[Choice], left: Iterable[Choice]) -> CandidatesResult:
        found, left, board = sorted(found), sorted(left), self.board
        if board.side_layers and not any(map(board.is_on_rim, self._domains)):
            found = [choice for choice in found if not board.is_on_rim(choice.slot)]
        return CandidatesResult(
            job.puzzle,
            self.status,
            _by_cell(job, found),
            _by_cell(job, left) if left else (),
            side_candidates=side_entries(found),
            side_undecided=side_entries(left),
            timed_out=bool(left),
            warnings=job.warnings,
        )


def _by_cell(job: Job, choices: list[Choice]) -> Marks:
    table: list[list[list[int]]] = [[[] for _ in row] for row in job.puzzle.grid]
    for (r, c), value in cell_entries(choices):
        table[r - 1][c - 1].append(value)
    return tuple(tuple(map(tuple, row)) for row in table)


def survey_result(job: Job, survey: Survey) -> CandidatesResult:
    left = [x for x in survey.choices if x not in survey.seen and x not in survey.impossible]
    return survey.result(job, survey.seen, left)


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
                left = [way.slots.choice[x] for x in (*way.position.placed, *way.position.open)]
                fixed = job.board.slots.keys() - way.slots.entries.keys()
                left += (Choice(x, 0) for x in fixed if job.board.layer_of(x) is not Layer.VALUE)
    result = survey.result(job, left or survey.choices, ())
    return replace(result, up_to=up_to, timed_out=not finished)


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
