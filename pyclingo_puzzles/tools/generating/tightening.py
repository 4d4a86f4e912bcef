"""Rework a draft until its clues make it unique, and until it is of the grade."""

from collections.abc import Callable
from math import inf
from typing import NamedTuple

from ...board import only_cells
from ...engine import Session, Workbench
from ...puzzle import Cell, Grid, differences, entries
from ..grade import Rating, rate
from ..walking.path import heaviest_in
from .designing import Designer
from .draft import Draft
from .recipe import PIECES

_BUDGET = 1500  # conflicts; what takes more is no puzzle for a person, and is reworked too
_PATIENCE = 40  # tries in a row that do not help


class _Loose(NamedTuple):
    amount: int
    cells: list[Cell]


_Judge = Callable[[Draft, float], _Loose | None]
"""None turns a draft down, as it may once it is known to be looser than that amount."""


def _loose_cells(live: Session, solution: Grid, most: float, thorough: bool) -> list[Cell] | None:
    """The cells that the puzzle is not shown to settle.

    Unless `thorough`, just those where one other solution differs.
    None if there are more than `most`, or if this is no solution of it.
    """
    answers, exhausted = live.solutions(2, budget=_BUDGET)
    found = [answer.grid for answer in answers]
    if solution not in found and live.refute(entries(solution), budget=_BUDGET) is not False:
        return None
    if len(found) < 2 and not exhausted:
        return list(only_cells(live.domains))
    loose = {cell for other in found for cell in differences(solution, other)}
    for entry in entries(solution) if loose and thorough else ():
        if len(loose) > most:
            return None
        if entry.cell not in loose and entry.cell in live.domains:
            answers, exhausted = live.solutions(1, budget=_BUDGET // 10, denying=[entry])
            if answers:
                loose.update(differences(solution, answers[0].grid))
            elif not exhausted:
                loose.add(entry.cell)
    return sorted(loose)


def _climb(
    designer: Designer, draft: Draft, judge: _Judge, patience: int, watched: bool = True
) -> tuple[Draft, bool]:
    """The best draft found, and whether it has no loose cell."""
    best, idle = judge(draft, inf), 0
    while best and best.cells and idle < patience:
        idle += 1
        if (other := designer.reworked(draft, best.cells)) and other != draft:
            found = judge(other, best.amount)
            if found and (found.amount <= best.amount or not watched):
                idle *= found.amount >= best.amount or not watched
                draft, best = other, found
    return draft, bool(best and not best.cells)


def settle(designer: Designer, draft: Draft, patience: int = _PATIENCE) -> tuple[Draft, bool]:
    """Rework it until all its hints together make it unique."""
    workbench = Workbench()  # its own, so that no other work can sway the solver
    # A new cut mends one spot and seldom spoils another, so it needs no close watch.
    watched = not designer.recipe.of(PIECES)

    def judge(draft: Draft, most: float) -> _Loose | None:
        with workbench.open(designer.job.on(draft.puzzle(draft.hints))) as live:
            found = _loose_cells(live, draft.solution, most, watched)
        return None if found is None else _Loose(len(found), found)

    return _climb(designer, draft, judge, patience, watched)


def ease(designer: Designer, draft: Draft, grade: str) -> tuple[Draft, bool]:
    """Rework it until deductions of this grade solve it."""

    def judge(draft: Draft, most: float) -> _Loose:
        rating = rate(designer.job.on(draft.puzzle(draft.hints)), heaviest_in(grade))
        return _Loose(rating.candidates, rating.open)

    return _climb(designer, draft, judge, _PATIENCE)


def harden(designer: Designer, draft: Draft, grade: str) -> tuple[Draft, bool]:
    """For a puzzle with no hints to thin: rework its easiest part while it stays unique."""

    def rated(draft: Draft) -> Rating:
        return rate(designer.job.on(draft.puzzle(draft.hints)), heaviest_in(grade))

    rating = rated(draft)
    for _ in range(_PATIENCE):
        if rating.grade == grade or rating.open:
            break
        early = list(rating.settled[: 1 + len(rating.settled) // 3])
        if other := designer.reworked(draft, early, harder=True):
            other, unique = settle(designer, other, patience=4)
            if unique:
                found = rated(other)
                if found.grade == grade or (found.score >= rating.score and not found.open):
                    draft, rating = other, found
    return draft, rating.grade == grade
