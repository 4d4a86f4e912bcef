"""What was proved of earlier positions, carried over to the next where it must still hold."""

from collections import deque
from typing import NamedTuple

from ..engine import Job, are_assumptions
from ..puzzle import Entry, givens
from ..tools.candidates import Survey

_POSITIONS, _SOLUTIONS = 20, 500


class _Position(NamedTuple):
    layout: object
    givens: frozenset[Entry]
    survey: Survey


class Memory:
    def __init__(self) -> None:
        self._past = deque[_Position](maxlen=_POSITIONS)

    def survey(self, job: Job) -> Survey:
        """One that starts from all that is known. What it goes on to find is remembered too."""
        puzzle = job.puzzle
        layout = (
            job.program,
            puzzle.size,
            puzzle.box,
            puzzle.regions,
            puzzle.clues,
            puzzle.zeros,
            puzzle.signs,
        )
        now = _Position(layout, frozenset(givens(puzzle.grid)), Survey(job))
        alike = [then for then in reversed(self._past) if then.layout == layout]
        if same := next((then for then in alike if then.givens == now.givens), None):
            return same.survey
        if are_assumptions(job):
            for then in alike:
                _carry(then, now)
        self._past.append(now)
        return now.survey


def _carry(then: _Position, now: _Position) -> None:
    """Here a given does nothing but rule out the solutions that lack it."""
    old, new, added = then.survey, now.survey, now.givens - then.givens
    narrower = now.givens >= then.givens
    if narrower:
        new.impossible |= old.impossible
    if (narrower and old.exhausted) or len(new.solutions) < _SOLUTIONS:
        new.note(x for x in old.solutions if all(x[cell] == value for cell, value in added))
        new.exhausted |= narrower and old.exhausted
