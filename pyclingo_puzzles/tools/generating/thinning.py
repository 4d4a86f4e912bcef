"""Take hints away for as long as the puzzle stays unique, and steer it towards a grade."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from random import Random

from ...board import Choice
from ...engine import Job, are_assumptions
from ...engine.solving.switches import Switch, Switchboard
from ...puzzle import Cell, Clue, Entry, givens
from ...results import GRADES
from ..grade import Rating, rate, rate_on
from ..walking.path import heaviest_in, path
from .draft import Draft, Orbit, cells_of, is_given
from .shapes import around

_RATINGS = 12  # the most that one attempt spends on making a puzzle harder


class Thinner:
    """Only asks questions whose answer does not depend on what another attempt has asked."""

    def __init__(
        self, job: Job, draft: Draft, board: Switchboard, random: Random, effort: int | None
    ) -> None:
        """The board has a switch for each of the draft's hints, or takes it as an assumption."""
        self.job, self.draft, self.board = job, draft, board
        self.random, self.effort = random, effort
        self.undecided = False
        """Whether some hint was kept only because the effort ran out."""
        self.fewest_givens = 0
        numbers = {clue: k for k, clue in enumerate(board.job.puzzle.clues)}
        self._switches: dict[Orbit, list[Switch]] = {
            orbit: [numbers[x] if isinstance(x, Clue) else x for x in orbit]
            for orbit in draft.hints
        }
        optional = {x for switches in self._switches.values() for x in switches}
        self._fixed = [x for x in board.switches if x not in optional]

    def givens(self, chosen: Sequence[Orbit]) -> int:
        return len(givens(self.draft.base.grid)) + sum(len(x) for x in chosen if is_given(x))

    def is_spare(self, orbit: Orbit, rest: Sequence[Orbit]) -> bool:
        if is_given(orbit):
            if self.fewest_givens and self.givens(rest) < self.fewest_givens:
                return False
        elif not any(_rule(other) == _rule(orbit) for other in rest):
            return False  # each kind of clue that was asked for must show
        switches = self._switches
        live = self.board.only([*self._fixed, *(x for other in rest for x in switches[other])])
        if is_given(orbit) and self.board.is_assumption(switches[orbit][0]):
            for entry in orbit:  # a new solution would have to differ in one of these
                if not (refuted := live.refute((), [entry], self.effort)):  # type: ignore[list-item]
                    self.undecided |= refuted is None
                    return False
            return True
        found, exhausted = live.solutions(2, budget=self.effort)
        self.job.clock.check()
        self.undecided |= not exhausted and len(found) < 2
        return exhausted and [x.grid for x in found] == [self.draft.solution]

    def thin(self, chosen: list[Orbit]) -> list[Orbit]:
        kept = chosen
        for orbit in chosen:
            if self.is_spare(orbit, rest := [other for other in kept if other is not orbit]):
                kept = rest
        # Under a negative rule, a removal can make an earlier hint spare.
        return kept if self.board.is_monotone or kept is chosen else self.thin(kept)

    def shaken(self, chosen: list[Orbit]) -> list[Orbit]:
        """Put a few hints back, and thin in a new order."""
        spare = [orbit for orbit in self.draft.hints if orbit not in chosen]
        extra = self.random.sample(spare, min(2, len(spare)))
        return self.thin(self.random.sample(chosen, len(chosen)) + extra)

    def _on(self, chosen: list[Orbit]) -> Job:
        return replace(self.job, puzzle=self.draft.puzzle(chosen))

    def rate(self, chosen: list[Orbit], grade: str) -> Rating:
        return rate(self._on(chosen), heaviest_in(grade))

    def _eased(self, chosen: list[Orbit], grade: str) -> tuple[list[Orbit], Rating]:
        """Add hints wherever the grade's deductions stick. Digits are the last resort."""
        spare = [orbit for orbit in self.draft.hints if orbit not in chosen]
        assumed = are_assumptions(self.job)
        digits = [orbit for orbit in spare if assumed and is_given(orbit)]
        others = [orbit for orbit in spare if orbit not in digits]
        while others or not digits:
            rating = self.rate(chosen, grade)
            near = _touching(others, rating.open) or _touching(others, around(rating.open))
            if not rating.open or not (helping := near or ([] if digits else others)):
                if rating.open and digits:
                    break
                return chosen, rating
            chosen = chosen + helping[: 1 + len(helping) // 4]
            others = [orbit for orbit in others if orbit not in chosen]
        added: list[Orbit] = []
        with path(self._on(chosen), logged=False) as way:  # a digit needs no new start
            while helping := _touching(digits, (rating := rate_on(way, heaviest_in(grade))).open):
                added.append(helping[0])
                way.enter(Choice(*x) for x in helping[0] if isinstance(x, Entry))
        return chosen + added, self.rate(chosen + added, grade) if added else rating

    def steer(
        self, thinnest: list[Orbit], grade: str, from_below: bool
    ) -> tuple[list[Orbit], Rating]:
        """As near to the grade as adding hints, and then dropping some again, can come.

        `from_below` first makes it easy, as looking for hard arguments in an open grid is slow.
        """
        fixed = self.fewest_givens or heaviest_in(grade) > 4
        chosen, rating = (
            (thinnest, self.rate(thinnest, grade))
            if fixed
            else self._eased(thinnest, GRADES[0] if from_below else grade)
        )
        if rating.open and from_below and not fixed:
            rating = self.rate(chosen, grade)
        elif from_below and chosen != thinnest:
            thinnest = []
        ratings = 0
        for orbit in chosen[::-1] if chosen != thinnest and not rating.open else ():
            if rating.grade == grade or ratings == _RATINGS:
                break
            rest = [other for other in chosen if other is not orbit]
            if rest != thinnest and self.is_spare(orbit, rest):
                ratings += 1
                if not (harder := self.rate(rest, grade)).open:
                    chosen, rating = rest, harder
        return chosen, rating


def _rule(orbit: Orbit) -> str | None:
    return getattr(orbit[0], "rule", None)


def _touching(orbits: list[Orbit], some: Iterable[Cell]) -> list[Orbit]:
    inside = set(some)
    return [orbit for orbit in orbits if not inside.isdisjoint(cells_of(orbit))]
