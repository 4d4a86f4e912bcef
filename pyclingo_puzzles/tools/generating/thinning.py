"""Take hints away for as long as the puzzle stays unique, and steer it towards a grade."""

from collections.abc import Iterable, Sequence
from contextlib import AbstractContextManager
from dataclasses import replace
from functools import cached_property
from random import Random

from ...engine import Job, are_assumptions
from ...engine.reasoning.reasoner import Reasoner
from ...engine.solving.switches import Switch, Switchboard, switched_facts
from ...puzzle import Cell, Clue, Sign, givens
from ...results import GRADES
from ..grade import Rating, rate_on
from ..walking.path import Path, heaviest_in, path
from .draft import Draft, Orbit, cells_of, is_given
from .shapes import around

_SHAKES, _RATINGS = 12, 60  # the most that one attempt spends on making a puzzle harder
_FOR_BEGINNERS = 0.2  # of the hints that an easy puzzle could do without, the share that it keeps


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
        self.fewest_givens = self._ratings = 0
        numbers = {clue: k for k, clue in enumerate(board.job.puzzle.clues)}
        known = set(board.switches)  # a sign goes with the number in its cell
        self._switches: dict[Orbit, list[Switch]] = {}
        for orbit in draft.hints:
            own = (numbers[x] if isinstance(x, Clue) else x for x in orbit)
            self._switches[orbit] = [x for x in own if x in known or not isinstance(x, Sign)]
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
        live = self.board.only(self._on(rest))
        if is_given(orbit) and self.board.is_assumption(self._switches[orbit][0]):
            for entry in orbit:  # a new solution would have to differ in one of these
                if not (refuted := live.refute((), [entry], self.effort)):  # type: ignore[list-item]
                    self.undecided |= refuted is None
                    return False
            return True
        found, exhausted = live.solutions(2, budget=self.effort)
        self.job.clock.check()
        self.undecided |= not exhausted and len(found) < 2
        return exhausted and found == [self.draft.solution]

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

    def _on(self, chosen: Sequence[Orbit]) -> list[Switch]:
        return [*self._fixed, *(x for orbit in chosen for x in self._switches[orbit])]

    @cached_property
    def _shared(self) -> Reasoner | None:
        """Ground once with every hint behind a switch, where the hints change no slot or lemma."""
        job, hints = self.board.job, self.draft.hints
        has_clues, assumed = not all(map(is_given, hints)), are_assumptions(job)
        is_divided = any(
            job.program.clue_forms[x].shape == "pieces" for x in filter(None, map(_rule, hints))
        )
        is_plain = assumed if job.kind.has_givens else not job.program.answer_follows_puzzle
        if not is_plain or is_divided or (assumed and not has_clues):
            return None
        return Reasoner(job, *switched_facts(job, has_clues))

    def _path(self, chosen: list[Orbit]) -> AbstractContextManager[Path]:
        job = replace(self.job, puzzle=self.draft.puzzle(chosen))
        return path(job, False, self._shared, self._on(chosen))

    def rate(self, chosen: list[Orbit], grade: str) -> Rating:
        self._ratings += 1
        with self._path(chosen) as way:
            way.knowing([self.draft.solution])
            return rate_on(way, heaviest_in(grade))

    def _eased(self, chosen: list[Orbit], grade: str) -> tuple[list[Orbit], Rating]:
        """Add hints wherever the grade's deductions stick. Digits are the last resort."""
        spare = [orbit for orbit in self.draft.hints if orbit not in chosen]
        while (rating := self.rate(chosen, grade)).open and spare and not self.fewest_givens:
            clues = [x for x in spare if not (is_given(x) and self.job.kind.has_givens)]
            near = (
                _touching(x, y) for x in (clues, spare) for y in (rating.open, around(rating.open))
            )
            helping = next(filter(None, near), spare)
            chosen = chosen + helping[: 1 + len(helping) // 12]
            spare = [orbit for orbit in spare if orbit not in chosen]
        return chosen, rating

    def _hardened(
        self, chosen: list[Orbit], rating: Rating, grade: str
    ) -> tuple[list[Orbit], Rating]:
        """Drop hints again, the last first, as far as the grade's deductions still finish it."""
        for orbit in chosen[::-1]:
            if rating.grade == grade or self._ratings > _RATINGS:
                break
            rest = [other for other in chosen if other is not orbit]
            if self.is_spare(orbit, rest) and not (harder := self.rate(rest, grade)).open:
                chosen, rating = rest, harder
        return chosen, rating

    def steer(self, thinnest: list[Orbit], grade: str, may_shake: bool) -> list[Orbit]:
        """As near to the grade as adding hints, and then dropping some again, can come."""
        for _ in range(_SHAKES if may_shake and not self.fewest_givens else 1):
            if grade == GRADES[-1]:
                chosen, rating = thinnest, self.rate(thinnest, grade)
            else:
                chosen, rating = self._eased(thinnest, grade)
                if chosen != thinnest and not rating.open:
                    chosen, rating = self._hardened(chosen, rating, grade)
            if rating.grade == grade or self._ratings > _RATINGS:
                break
            thinnest = self.shaken(self.shaken(thinnest))
        if grade == GRADES[0] and may_shake and not self.fewest_givens:
            shown = {_rule(orbit) for orbit in chosen}
            spare = [x for x in self.draft.hints if x not in chosen and _rule(x) in shown]
            return chosen + self.random.sample(spare, int(_FOR_BEGINNERS * len(spare)))
        return chosen


def _rule(orbit: Orbit) -> str | None:
    return getattr(orbit[0], "rule", None)


def _touching(orbits: list[Orbit], some: Iterable[Cell]) -> list[Orbit]:
    inside = set(some)
    return [orbit for orbit in orbits if not inside.isdisjoint(cells_of(orbit))]
