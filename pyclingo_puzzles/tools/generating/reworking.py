"""Rework a draft, with all its hints shown: until it is unique, and to make it easier or harder."""

from collections.abc import Sequence
from typing import NamedTuple

from ...board import Choice, Slot
from ...engine import Workbench
from ...puzzle import Cell
from ..grade import Rating, rate_unique
from .designing import Designer
from .draft import Draft
from .recipe import PIECES

_BUDGET = 1500  # conflicts; what takes more is no puzzle for a person, and is reworked too
_PATIENCE = 40  # tries in a row that do not help
_STRIDE = 8  # tries between two ratings, which cost far more


class _Verdict(NamedTuple):
    loose: set[Slot]
    """Those that the puzzle is not shown to settle."""
    conflicts: int
    """The solver's, as a cheap and rough measure of difficulty."""


class Reworker:
    def __init__(self, designer: Designer) -> None:
        self._designer, self._job = designer, designer.job
        self._workbench = Workbench()  # its own, so that no other work can sway the solver

    def _judge(self, draft: Draft | None, thorough: bool = False) -> _Verdict | None:
        """None if its solution is none. Unless `thorough`, it looks at one other solution."""
        if not draft:
            return None
        solution = draft.solution
        with self._workbench.open(self._job.on(draft.puzzle(draft.hints))) as live:
            found, exhausted = live.solutions(2, budget=_BUDGET)
            self._job.clock.check()
            conflicts = live.conflicts
            if solution not in found and live.refute(solution.choices(), (), _BUDGET) is not False:
                return None
            if len(found) < 2 and not exhausted:
                return _Verdict(set(live.domains), conflicts)
            loose = {slot for other in found for slot in solution.differences(other)}
            if loose and thorough:
                every = (Choice(x, value) for x, values in live.domains.items() for value in values)
                wanted = [x for x in every if x.slot not in loose and x.value != solution[x.slot]]
                found, _ = live.covering(wanted, len(wanted), _BUDGET)
                loose.update(slot for other in found for slot in solution.differences(other))
        return _Verdict(loose, conflicts)

    def settled(self, draft: Draft) -> tuple[Draft, bool]:
        """The best draft found, and whether it is unique."""
        # A new cut mends one spot and seldom spoils another, so it needs no close watch.
        watched = not self._designer.recipe.of(PIECES)
        best, idle = self._judge(draft, watched), 0
        while best and best.loose and idle < _PATIENCE:
            idle += 1
            other = self._designer.reworked(draft, self._job.board.cells_at(*sorted(best.loose)))
            if other and other != draft and (found := self._judge(other, watched)):
                if len(found.loose) < len(best.loose) or not watched:
                    idle = 0
                if len(found.loose) <= len(best.loose) or not watched:
                    draft, best = other, found
        return draft, bool(best and not best.loose)

    def rate(self, draft: Draft, grade: str) -> Rating:
        return rate_unique(self._job.on(draft.puzzle(draft.hints)), draft.solution, grade)

    def _nudged(self, draft: Draft, near: Sequence[Cell], harder: bool) -> Draft | None:
        """Several reworkings, each of which moves the solver's conflicts the right way."""
        first, at_first = draft, self._judge(draft)
        start = conflicts = at_first.conflicts if at_first else 0
        for tries in range(_PATIENCE):
            other = self._designer.reworked(draft, near, harder)
            found = self._judge(other) if other != draft else None
            if other and found and not found.loose:
                is_right = found.conflicts >= conflicts if harder else found.conflicts <= conflicts
                if is_right or (draft is first and tries >= _STRIDE):
                    draft, conflicts = other, found.conflicts
            is_far = conflicts > 2 * start + 2 if harder else 2 * conflicts <= start
            if draft is not first and (is_far or tries >= _STRIDE):
                return draft
        return None

    def easier(self, draft: Draft, rating: Rating) -> Draft | None:
        return self._nudged(draft, rating.open, harder=False)

    def harder(self, draft: Draft, rating: Rating) -> Draft | None:
        """What a player finds first is what makes it easy."""
        early = rating.settled[: 1 + len(rating.settled) // 2]
        return self._nudged(draft, early, harder=True) if early else None
