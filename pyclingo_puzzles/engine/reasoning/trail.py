"""Unit propagation with reasons, over clauses, counts and unfounded sets.

clingo propagates far faster, but it keeps its reasons to itself, and what it finds depends on what
it has learnt. A solving path needs the reasons, and the same path every time.

A list that is indexed by literals has the negative ones at its end.
"""

from collections import ChainMap, defaultdict
from collections.abc import Collection, Iterable, Sequence
from copy import copy
from typing import Any

from ..clock import Clock
from .network import CUT, Clause, Limit, Network, Support

Causes = ChainMap[int, Clause | None]
"""For each true literal, a clause whose others were false; None if it was told."""


class Trail:
    """What is true, and why. What follows about the slots waits in `forced` until it is told."""

    def __init__(self, network: Network, clock: Clock, without: Collection[int] = ()) -> None:
        """It leaves out the constraints with these breaches."""
        self._clauses = [x for x in network.clauses if x.breach not in without]
        self.limits = [x for x in network.limits if x.breach not in without]
        self.network, size = network, 2 * network.variables + 1
        self.true = bytearray(size)
        self.causes = Causes()
        self.forced: list[tuple[int, Clause]] = []
        self.conflict: Clause | None = None
        self._anchored = frozenset[int]()
        self.rounds = 0
        """Under a supposition, how many rounds of placements have followed it."""
        self._waits = bytearray(size)
        self._waits_in_branch = bytearray(size)
        for entry in network.slots.choice:
            self._waits[entry] = self._waits[-entry] = self._waits_in_branch[entry] = 1
        self._slack = [limit.bound for limit in self.limits]
        self._heaviest = [limit.terms[0][0] if limit.terms else 0 for limit in self.limits]
        self._index(size, clock)
        self._lost = list(network.supports)
        self._source = {x: Support(x, -network.true, ()) for x in network.supports}
        """For each atom that may depend on itself, a rule that derives it without a circle."""
        queue: list[int] = []
        for clause in self._clauses:
            if len(clause.literals) == 1:
                self._force(clause.literals[0], clause, queue)
        for limit in self.limits:
            self._tighten(limit, limit.bound, queue)
        self._spread(queue)

    def _index(self, size: int, clock: Clock) -> None:
        """By each literal, what must be looked at when it comes true."""
        network = self.network
        pairs, longer, weights = (defaultdict[int, list[Any]](list) for _ in range(3))
        for clause in clock.watching(self._clauses):
            if len(clause.literals) == 2:
                one, other = clause.literals
                pairs[-one].append((other, clause))
                pairs[-other].append((one, clause))
            else:
                for literal in clause.literals:
                    longer[-literal].append(clause)
        for number, limit in enumerate(self.limits):
            for weight, literal in limit.terms:
                weights[literal].append((number, weight))
        undercut, self._readers = defaultdict(list), defaultdict[int, list[Support]](list)
        for supports in network.supports.values():
            for support in supports:
                undercut[-support.body].append(support.head)
                for atom in support.inner:
                    self._readers[atom].append(support)
        tables = pairs, longer, weights, undercut
        self.watches: list[Any] = [((), (), (), ())] * size
        for literal in clock.watching(set[int]().union(*tables)):
            self.watches[literal] = [table.get(literal, ()) for table in tables]

    def branch(self) -> "Trail":
        """A copy to go on with, which leaves this one as it is."""
        other = copy(self)
        other.true, other._slack = self.true[:], self._slack[:]
        other.causes, other.forced, other._lost = self.causes.new_child(), self.forced[:], []
        return other

    def tell(self, literals: Iterable[int], cause: Clause | None = None) -> None:
        queue = []
        for literal in literals:
            if not self.true[literal]:
                self.true[literal], self.causes[literal] = 1, cause
                queue.append(literal)
        self._spread(queue)

    def drop_anchors(self) -> None:
        """Where a lemma leaves it to us from where to trace a loop or an area, fix the place."""
        for why, anchors in self.network.anchors.items():
            if why in self._anchored:
                continue
            if ready := [(x, y) for x, y in anchors if self.true[y] and not self.true[-x]]:
                self._anchored |= {why}
                chosen, condition = max(ready, key=lambda pair: self.true[pair[0]])
                others = (-x for x, _ in anchors if x != chosen and not self.true[x])
                self.tell([chosen, *others], Clause([-condition]))

    def supposing(self, entry: int, deepest: float) -> "Trail":
        """A branch that has followed this entry for at most so many rounds."""
        other = self.branch()
        other._waits, other.forced, other.rounds = self._waits_in_branch, [], 0
        other.tell([entry])
        other.follow(deepest)
        return other

    def follow(self, deepest: float) -> None:
        true, causes = self.true, self.causes.maps[0]
        while self.forced and not self.conflict and self.rounds < deepest:
            queue, forced, self.forced = [], self.forced, []
            for literal, clause in forced:
                if true[-literal]:
                    self.conflict = Clause([literal, *clause.literals], clause.breach)
                    break
                if not true[literal]:
                    true[literal], causes[literal] = 1, clause
                    queue.append(literal)
            self.rounds += 1
            self._spread(queue)

    def _force(self, literal: int, clause: Clause, queue: list[int]) -> None:
        if self.true[-literal]:
            self.conflict = self.conflict or clause
        elif self._waits[literal]:
            self.forced.append((literal, clause))
        elif not self.true[literal]:
            self.true[literal], self.causes.maps[0][literal] = 1, clause
            queue.append(literal)

    def _tighten(self, limit: Limit, slack: int, queue: list[int]) -> None:
        true, reason = self.true, None
        for weight, literal in limit.terms if slack >= 0 else ():
            if weight <= slack:
                return
            if not (true[literal] or true[-literal]):
                reason = reason or Clause([-x for _, x in limit.terms if true[x]], limit.breach)
                self._force(-literal, reason, queue)
        if slack < 0:
            self.conflict = Clause([-x for _, x in limit.terms if true[x]], limit.breach)

    def _spread(self, queue: list[int]) -> None:
        while not self.conflict and (queue or self._lost):
            self.conflict = self._propagate(queue) or self.conflict
            queue = [] if self.conflict else self._unfounded()

    def _propagate(self, queue: list[int]) -> Clause | None:
        """The hot loop, which is why it repeats `_force`."""
        true, waits, watches, forced = self.true, self._waits, self.watches, self.forced
        causes, slack, heaviest = self.causes.maps[0], self._slack, self._heaviest
        for literal in queue:
            pairs, longer, weights, undercut = watches[literal]
            for other, clause in pairs:
                if not true[other]:
                    if true[-other]:
                        return clause  # type: ignore[no-any-return]
                    if waits[other]:
                        forced.append((other, clause))
                    else:
                        true[other], causes[other] = 1, clause
                        queue.append(other)
            for clause in longer:
                other = 0
                for x in clause[0]:
                    if not true[-x]:
                        if other or true[x]:
                            break
                        other = x
                else:
                    if not other:
                        return clause  # type: ignore[no-any-return]
                    if waits[other]:
                        forced.append((other, clause))
                    else:
                        true[other], causes[other] = 1, clause
                        queue.append(other)
            for number, weight in weights:
                left = slack[number] = slack[number] - weight
                if left < heaviest[number]:
                    self._tighten(self.limits[number], left, queue)
                    if self.conflict:
                        return self.conflict
            if undercut:
                self._lost += undercut
        return None

    def _unfounded(self) -> list[int]:
        """Make false what could now be derived only in a circle, such as a cut-off island."""
        true, source, readers = self.true, self._source, self._readers
        lost = [x for x in dict.fromkeys(self._lost) if true[-source[x].body] and not true[-x]]
        self._lost, unsure = [], set(lost)
        if not lost:
            return []
        for atom in lost:
            for support in readers.get(atom, ()):
                head = support.head
                if source[head] is support and head not in unsure and not true[-head]:
                    unsure.add(head)
                    lost.append(head)
        self._source = source = dict(source)  # other branches have the old one
        tries = [support for atom in lost for support in self.network.supports[atom]]
        for support in tries:
            head, body, inner = support
            if head in unsure and not true[-body] and unsure.isdisjoint(inner):
                unsure.remove(head)
                source[head] = support
                tries += readers.get(head, ())
        return self._cut_off([atom for atom in lost if atom in unsure])

    def _cut_off(self, atoms: Sequence[int]) -> list[int]:
        inside, queue = set(atoms), list[int]()
        rules = (support for atom in atoms for support in self.network.supports[atom])
        ways_in = [support.body for support in rules if inside.isdisjoint(support.inner)]
        reason = Clause(ways_in, CUT)
        for atom in atoms:
            if self.true[atom]:
                self.conflict = Clause([-atom, *ways_in], CUT)
                break
            self._force(-atom, reason, queue)
        return queue
