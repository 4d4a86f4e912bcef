"""Arguments by contradiction: suppose an entry, follow the trail, and keep what the clash needs."""

from collections import ChainMap
from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping, Sequence
from functools import cached_property
from math import inf
from typing import NamedTuple

from ..clock import Clock
from .network import CUT, Clause, Idea, Network
from .trail import Causes, Trail

_MOST_CASES = 25
_EFFORT, _TO_SHORTEN = 10_000, 60  # suppositions: in all, and for each case that might be saved


class Link(NamedTuple):
    literal: int
    """What is concluded of a slot; 0 for the contradiction."""
    clause: Clause
    breach: int
    """The nearest constraint behind it, which would be broken otherwise. It may have none."""


def nearest_breach(network: Network, causes: Causes, first: Clause) -> int:
    """It looks back through helper atoms only, and at the latest first. 0 if there is none."""
    clauses, seen = [first], set[int]()
    for level in causes.maps:
        for clause in clauses:
            if clause.breach > 0:
                return clause.breach
            # Of a cut, what matters is why the atom is needed, which comes first.
            for x in clause.literals[:1] if clause.breach == CUT else clause.literals:
                if abs(x) > network.in_slots and abs(x) not in seen and (cause := level.get(-x)):
                    seen.add(abs(x))
                    clauses.append(cause)
    return 0


class Argument:
    """It is worked out on demand, as few arguments are ever told."""

    def __init__(self, trail: Trail, supposed: int, conflict: Clause | None = None) -> None:
        """With a `conflict`, that clause alone rules out what is supposed. 0 supposes nothing."""
        self.supposed, self._network = supposed, trail.network
        self._conflict, self._causes, self.rounds = trail.conflict, trail.causes, trail.rounds
        self.is_supposition = not conflict
        if conflict:
            self._conflict, self._causes = conflict, ChainMap({supposed: None}, *trail.causes.maps)
        self.cases: Mapping[int, Argument] = {}
        """For a literal that itself rests on a supposition, that argument."""

    def _cone(self, causes: Mapping[int, Clause | None]) -> tuple[set[int], list[Clause]]:
        """The literals behind the conflict, and their clauses as far as `causes` has those."""
        assert self._conflict
        seen, clauses = set[int](), [self._conflict]
        for clause in clauses:
            for x in clause.literals:
                if -x not in seen and x not in seen:
                    seen.add(-x)
                    if cause := causes.get(-x):
                        clauses.append(cause)
        return seen, clauses

    @cached_property
    def _supposed_cone(self) -> tuple[set[int], list[Clause]]:
        return self._cone(self._causes.maps[0] if self.supposed else {})

    @cached_property
    def links(self) -> list[Link]:
        """In order. The last one is the contradiction."""
        assert self._conflict
        needed, in_slots = self._supposed_cone[0], self._network.in_slots
        own = self._causes.maps[0].items() if self.supposed else ()
        found = [(x, y) for x, y in own if y and x in needed and abs(x) <= in_slots]
        found.append((0, self._conflict))
        *links, end = (Link(x, y, nearest_breach(self._network, self._causes, y)) for x, y in found)
        return [*(link for link in links if not self._is_obvious(link.breach)), end]

    def _is_obvious(self, breach: int) -> bool:
        idea = self._network.idea_of.get(breach)
        return bool(idea and "obvious" in idea.constraint.statement.flags)

    @cached_property
    def depth(self) -> int:
        """The most placements that follow one from another in it."""
        counted = {x.literal for x in self.links if x.literal in self._network.slots.choice}
        needed, depths = self._supposed_cone[0], dict[int, int]()
        for literal, cause in self._causes.maps[0].items() if counted else ():
            if cause and literal in needed:
                before = max((depths.get(-x, 0) for x in cause.literals), default=0)
                depths[literal] = before + 1 if literal in counted else before
        return max(depths.values(), default=0)

    @cached_property
    def ideas(self) -> dict[Hashable, Idea | None]:
        """The distinct ideas. A slot's last value is one, and has None.

        A rule between two slots counts once for all that it does from one of them, and one that
        settles only helper atoms counts once in all.
        """
        idea_of, found = self._network.idea_of, dict[Hashable, Idea | None]()
        for literal, clause, breach in self.links:
            if idea := idea_of.get(breach):
                is_pair = len(clause.literals) == 2 and clause.breach and not idea.is_unspoken
                origin = max(x for x in clause.literals if x != literal) if is_pair else 0
                found[(idea.name, origin) if is_pair and idea.clue is None else idea] = idea
            elif clause.literals and clause.literals[0] > 0 and literal not in self.cases:
                found[clause.literals[0]] = None
        names = {idea.name for idea in found.values() if idea}
        helpers = (x for x in self._supposed_cone[1] if not self._is_obvious(x.breach))
        hidden = filter(None, (idea_of.get(x.breach) for x in helpers))
        return found | {idea.name: idea for idea in hidden if idea.name not in names}

    @property
    def is_cut(self) -> bool:
        """Whether it rests on something being cut off, or on a loop that closes."""
        return any(clause.breach == CUT for clause in self._supposed_cone[1])

    @cached_property
    def grounds(self) -> tuple[list[int], set[Idea]]:
        """All that it rests on: literals of slots that were known before, and ideas."""
        seen, clauses = self._cone(self._causes)
        ideas = set(filter(None, (self._network.idea_of.get(x.breach) for x in clauses)))
        ideas.update(x for k, case in self.cases.items() if k in seen for x in case.grounds[1])
        known = (x for x in seen if x != self.supposed and not self._causes.get(x))
        return sorted(known), ideas

    def as_clause(self) -> Clause:
        """What it proves, for the trail that it branched from."""
        return Clause([-x for x in self._supposed_cone[0] - self._causes.maps[0].keys()])


def refutations(
    trail: Trail, suspects: Iterable[int], deepest: float, harmless: set[int], clock: Clock
) -> Iterator[Argument]:
    """Those of at most this depth, and not much deeper than one that came before.

    `harmless` gains the entries that are seen to lead to no contradiction at any depth.
    """
    for entry in suspects:
        if entry not in harmless:
            clock.check()
            branch = trail.supposing(entry, deepest)
            if branch.conflict:
                deepest = min(deepest, branch.rounds + 2)
                yield Argument(branch, entry)
            elif not branch.forced:  # what it leads to fails no more than it does
                harmless.update(branch.causes.maps[0])


def _split(
    trail: Trail, entry: int, near: Callable[[Trail], Iterable[int]], spend: Callable[[], bool]
) -> Argument | None:
    """Under this entry, rule out one further entry after another, as long as `spend` allows."""
    branch, cases, tried = trail.supposing(entry, inf), dict[int, Argument](), set[int]()
    while not branch.conflict and (some := [x for x in near(branch) if x not in tried]):
        before = len(cases)
        for x in some:
            if not (x in tried or branch.true[x] or branch.true[-x] or branch.conflict):
                if not spend():
                    return None
                inner = branch.supposing(x, inf)
                tried.update([x] if inner.conflict else inner.causes.maps[0])
                if inner.conflict:
                    cases[-x] = Argument(inner, x)
                    branch.tell([-x], cases[-x].as_clause())
                    branch.follow(inf)
        if len(cases) > before:
            tried.clear()
    if not branch.conflict:
        return None
    argument = Argument(branch, entry)
    argument.cases = {x.literal: cases[x.literal] for x in argument.links if x.literal in cases}
    return argument


def by_cases(
    trail: Trail, suspects: Sequence[int], near: Callable[[Trail], Iterable[int]], clock: Clock
) -> Argument | None:
    """Suppose an entry, and under it some of those `near`. The fewest cases found are kept."""
    effort, in_slots, best = _EFFORT, trail.network.in_slots, None

    def spend() -> bool:
        nonlocal effort
        clock.check()
        effort -= 1
        return effort > 0

    def reach(entry: int) -> int:
        return sum(1 for x in trail.supposing(entry, inf).causes.maps[0] if abs(x) <= in_slots)

    reaches = {entry: reach(entry) for entry in suspects[: _EFFORT // 4] if spend()}
    for entry in sorted(reaches, key=lambda x: -reaches[x]):
        found = _split(trail, entry, near, spend)
        if found and len(found.cases) < (len(best.cases) if best else _MOST_CASES):
            best, effort = found, min(effort, _TO_SHORTEN * (len(found.cases) - 1))
        if effort <= 0:
            break
    return best
