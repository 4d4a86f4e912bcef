"""Rework a draft until its clues make it unique, and until it is of the grade."""

from collections.abc import Callable
from typing import NamedTuple

from ...board import Answer, Choice, Slot
from ...engine import Session, Workbench
from ...puzzle import Cell
from ..grade import Rating, rate, rate_on
from ..walking.path import heaviest_in, path
from .designing import Designer
from .draft import Draft
from .recipe import PIECES

_BUDGET = 1500  # conflicts; what takes more is no puzzle for a person, and is reworked too
_PATIENCE = 40  # tries in a row that do not help
_STRIDES, _STRIDE = 10, 5  # ratings, and reworkings between two of them
_SLIP = 0.1  # how much easier a puzzle may get on its way to being harder


class _Loose(NamedTuple):
    amount: int
    cells: list[Cell]


_Judge = Callable[[Draft], _Loose | None]
"""None turns a draft down."""


def _loose_slots(live: Session, solution: Answer, thorough: bool) -> set[Slot] | None:
    """Those that the puzzle is not shown to settle.

    Unless `thorough`, just those where one other solution differs.
    None if this is no solution of it.
    """
    found, exhausted = live.solutions(2, budget=_BUDGET)
    if solution not in found and live.refute(solution.choices(), budget=_BUDGET) is not False:
        return None
    if len(found) < 2 and not exhausted:
        return set(live.domains)
    loose = {slot for other in found for slot in solution.differences(other)}
    if loose and thorough:
        every = (Choice(slot, value) for slot, values in live.domains.items() for value in values)
        wanted = [x for x in every if x.slot not in loose and x.value != solution[x.slot]]
        found, _ = live.covering(wanted, len(wanted), _BUDGET)
        loose.update(slot for other in found for slot in solution.differences(other))
    return loose


def _climb(
    designer: Designer, draft: Draft, judge: _Judge, patience: int, watched: bool = True
) -> tuple[Draft, bool]:
    """The best draft found, and whether it has no loose cell."""
    best, idle = judge(draft), 0
    while best and best.cells and idle < patience:
        idle += 1
        if (other := designer.reworked(draft, best.cells)) and other != draft:
            found = judge(other)
            if found and (found.amount <= best.amount or not watched):
                idle *= found.amount >= best.amount or not watched
                draft, best = other, found
    return draft, bool(best and not best.cells)


def settle(designer: Designer, draft: Draft, patience: int = _PATIENCE) -> tuple[Draft, bool]:
    """Rework it until all its hints together make it unique."""
    workbench = Workbench()  # its own, so that no other work can sway the solver
    # A new cut mends one spot and seldom spoils another, so it needs no close watch.
    watched = not designer.recipe.of(PIECES)

    def judge(draft: Draft) -> _Loose | None:
        with workbench.open(designer.job.on(draft.puzzle(draft.hints))) as live:
            found = _loose_slots(live, draft.solution, watched)
        return (
            None
            if found is None
            else _Loose(len(found), designer.job.board.cells_at(*sorted(found)))
        )

    return _climb(designer, draft, judge, patience, watched)


def ease(designer: Designer, draft: Draft, grade: str) -> tuple[Draft, bool]:
    """Rework it until deductions of this grade solve it."""

    def judge(draft: Draft) -> _Loose:
        rating = rate(designer.job.on(draft.puzzle(draft.hints)), heaviest_in(grade))
        return _Loose(rating.candidates, rating.open)

    return _climb(designer, draft, judge, _PATIENCE)


def harden(designer: Designer, draft: Draft, grade: str) -> tuple[Draft, bool]:
    """For a puzzle with no hints to thin: rework its easiest part while it stays unique.

    A rating costs far more than a proof, so several reworkings go between two ratings.
    """

    def rated(draft: Draft) -> Rating:
        with path(designer.job.on(draft.puzzle(draft.hints)), logged=False) as way:
            way.knowing([draft.solution])
            return rate_on(way, heaviest_in(grade))

    rating = rated(draft)
    for _ in range(_STRIDES):
        if rating.grade == grade or rating.open:
            break
        early, drafts = list(rating.settled[: 1 + len(rating.settled) // 2]), [draft]
        for _ in range(_STRIDE):
            if other := designer.reworked(drafts[-1], early, harder=True):
                other, is_unique = settle(
                    designer, other, patience=0 if designer.recipe.of(PIECES) else 2
                )
                drafts += [other] if is_unique else []
        while drafts[1:]:
            found = rated(drafts[-1])
            if found.grade == grade or not found.open:
                if found.grade == grade or found.score >= rating.score - _SLIP:
                    draft, rating = drafts[-1], found
                break
            del drafts[(len(drafts) + 1) // 2 :]  # too hard, so go half as far
    return draft, rating.grade == grade
