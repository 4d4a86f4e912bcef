"""Choose which of a draft's hints to show: as few as keep it unique, or some more for a grade."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from functools import cached_property
from random import Random

from ...engine import Job, are_assumptions
from ...engine.reasoning.reasoner import Reasoner
from ...engine.solving.switches import Switch, Switchboard, switched_facts
from ...puzzle import Cell, Clue, Entry, Sign, givens
from ..grade import Rating, rate_unique
from .draft import Draft, Orbit, cells_of, is_given
from .shapes import around

_FOR_BEGINNERS = 0.2  # of the hints that an easy puzzle could do without, the share that it keeps
_OPEN_CELLS_A_HINT = 25
_REPEATS = 2  # shakes in a row that change nothing, after which the draft has no more to give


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
        self.fewest_givens = self._repeats = 0
        numbers = {clue: k for k, clue in enumerate(board.job.puzzle.clues)}
        known = set(board.switches)  # a sign goes with the number in its cell
        self._switches: dict[Orbit, list[Switch]] = {}
        for orbit in draft.hints:
            own = (numbers[x] if isinstance(x, Clue) else x for x in orbit)
            self._switches[orbit] = [x for x in own if x in known or not isinstance(x, Sign)]
        self._cells = [(orbit, set(cells_of(orbit))) for orbit in draft.hints]
        self._rivals: dict[Orbit, list[set[Orbit]]] = defaultdict(list)
        """For each solution that a given was seen to rule out, the hints that might do so too."""
        self._thinnest: list[Orbit] = []
        optional = {x for switches in self._switches.values() for x in switches}
        self._fixed = [x for x in board.switches if x not in optional]

    def _on(self, chosen: Sequence[Orbit]) -> list[Switch]:
        return [*self._fixed, *(x for orbit in chosen for x in self._switches[orbit])]

    def _spare(self, chosen: Sequence[Orbit]) -> list[Orbit]:
        shown = set(chosen)
        return [orbit for orbit in self.draft.hints if orbit not in shown]

    def givens(self, chosen: Sequence[Orbit]) -> int:
        return len(givens(self.draft.base.grid)) + sum(len(x) for x in chosen if is_given(x))

    def _can_drop(self, some: Sequence[Orbit], rest: Sequence[Orbit]) -> bool:
        if self.fewest_givens and self.givens(rest) < self.fewest_givens:
            return False
        rules = {_rule(x) for x in some if not is_given(x)}
        if rules and not rules <= set(map(_rule, rest)):
            return False  # each kind of clue that was asked for must show
        if (
            not some[1:]
            and isinstance(first := some[0][0], Entry)
            and self.board.is_assumption(first)
        ):
            return self._are_implied(some[0], rest)
        live = self.board.only(self._on(rest))
        found, exhausted = live.solutions(2, budget=self.effort)
        self.job.clock.check()
        self.undecided |= not exhausted and len(found) < 2 and not some[1:]
        return exhausted and found == [self.draft.solution]

    def _are_implied(self, orbit: Orbit, rest: Sequence[Orbit]) -> bool:
        """Without these givens, a new solution would have to differ in one of them."""
        if any(rivals.isdisjoint(rest) for rivals in self._rivals[orbit]):
            return False
        live = self.board.only(self._on(rest))
        for entry in (x for x in orbit if isinstance(x, Entry)):
            found, exhausted = live.solutions(1, (), self.effort, denying=[entry])
            self.job.clock.check()
            if found:
                changed = set(self.draft.solution.differences(found[0]))
                self._rivals[orbit].append(
                    {x for x, own in self._cells if own & changed or not is_given(x)}
                )
            elif not exhausted:
                self.undecided = True
            if found or not exhausted:
                return False
        return True

    def thin(self, chosen: list[Orbit]) -> list[Orbit]:
        """Drop each in turn, if it can go."""
        kept = chosen
        for k, orbit in enumerate(chosen, 1):
            passed = len(kept) - (len(chosen) - k) - 1
            if self._can_drop([orbit], rest := kept[:passed] + kept[passed + 1 :]):
                kept = rest
        # Under a negative rule, a removal can make an earlier hint spare.
        self._thinnest = kept if self.board.is_monotone or kept is chosen else self.thin(kept)
        return self._thinnest

    def thinnest(self) -> list[Orbit]:
        """At first many can go at once."""
        chosen = list(self.draft.hints)
        for share in 3, 4, 6:
            many = len(chosen) // share
            if many > 1 and self._can_drop(chosen[:many], chosen[many:]):
                chosen = chosen[many:]
        return self.thin(chosen)

    def shaken(self, chosen: list[Orbit]) -> list[Orbit]:
        """Put a few hints back, and thin in a new order."""
        spare = self._spare(chosen)
        extra = self.random.sample(spare, min(3, len(spare)))
        return self.thin(self.random.sample(chosen, len(chosen)) + extra)

    def for_beginners(self, chosen: list[Orbit]) -> list[Orbit]:
        shown = set(map(_rule, chosen))
        spare = [orbit for orbit in self._spare(chosen) if _rule(orbit) in shown]
        return chosen + self.random.sample(spare, int(_FOR_BEGINNERS * len(spare)))

    @cached_property
    def shared(self) -> Reasoner | None:
        """Ground once with every hint behind a switch, where the hints change no slot or lemma."""
        job, hints = self.board.job, self.draft.hints
        has_clues, assumed = not all(map(is_given, hints)), are_assumptions(job)
        shapes = {job.program.clue_forms[x].shape for x in filter(None, map(_rule, hints))}
        if job.kind.has_givens and not (assumed and has_clues):
            return None
        if "pieces" in shapes or not self.board.keeps_slots:
            return None
        return Reasoner(job, *switched_facts(job, has_clues))

    def rate(self, chosen: list[Orbit], grade: str) -> Rating:
        job = self.job.on(self.draft.puzzle(chosen))
        return rate_unique(job, self.draft.solution, grade, self.shared, self._on(chosen))

    def easier(self, chosen: list[Orbit], rating: Rating) -> list[Orbit] | None:
        """With more hints where deduction sticks. Digits are the last resort."""
        spare = [] if self.fewest_givens else self._spare(chosen)
        clues = [x for x in spare if not (is_given(x) and self.job.kind.has_givens)]
        near = (_touching(x, y) for x in (clues, spare) for y in (rating.open, around(rating.open)))
        helping = next(filter(None, near), spare)
        count = min(len(helping), 1 + len(rating.open) // _OPEN_CELLS_A_HINT)
        return chosen + self.random.sample(helping, count) if helping else None

    def harder(self, chosen: list[Orbit], rating: Rating) -> list[Orbit] | None:
        """With what was added kept in place of other hints, or else with some others."""
        if chosen != self._thinnest and len(fewer := self.thin(chosen)) < len(chosen):
            return fewer
        if self.fewest_givens or not self._spare(chosen):
            return None
        other = self.shaken(chosen)
        self._repeats = self._repeats + 1 if set(other) == set(chosen) else 0
        return other if self._repeats < _REPEATS else None


def _rule(orbit: Orbit) -> str | None:
    return getattr(orbit[0], "rule", None)


def _touching(orbits: list[Orbit], some: Iterable[Cell]) -> list[Orbit]:
    inside = set(some)
    return [orbit for orbit in orbits if not inside.isdisjoint(cells_of(orbit))]
