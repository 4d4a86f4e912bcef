"""Unit propagation over the ground rules, with reasons.

clingo propagates far faster, but it keeps its reasons to itself and what it finds depends on
what it has learnt. A solving path needs the reasons, and the same path every time.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from ..puzzle import Entry
from ..results import Violation
from ..rulebook.relaxing import relax
from ..rulebook.shortcuts import Level
from .clauses import Clauses
from .job import Job
from .violations import Namer


class Refutation(NamedTuple):
    supposed: Entry
    following: list[Entry]
    """The values that it forces on the way to the contradiction."""
    broken: Violation | Entry | None
    """The constraint that then fails, or an entry of the cell that has no value left."""


class Propagator:
    def __init__(self, job: Job, with_givens: bool) -> None:
        relaxed = relax(job.program, Level.IMPLIED)
        self.cnf, self._warnings = Clauses(job, relaxed.nodes, with_givens), relaxed.warnings
        self.namer = Namer(relaxed, self.cnf.atoms)
        self.variable = {entry: k for k, entry in enumerate(self.cnf.entries, 1)}
        self.clauses: list[Sequence[int]] = list(self.cnf.clauses)
        self.waking: dict[int, list[int]] = defaultdict(list)
        """Literal -> the clauses that lose a literal when it comes true."""
        for index, clause in enumerate(self.clauses):
            for literal in clause:
                self.waking[-literal].append(index)

    def restart(self, job: Job) -> None:
        self.job = job
        job.warn(*self._warnings)
        self.reason: dict[int, int | None] = {}
        """The true literals in order, each with the clause that forced it."""
        self.waiting: dict[int, int] = {}
        """Forced literals about the grid. They wait for a step to tell the player."""
        units = [k for k, clause in enumerate(self.clauses) if len(clause) == 1]
        self._spread([], units, hold=True)

    def _literal(self, entry: Entry) -> int:
        return self.variable.get(entry) or -self.variable[Entry(entry.cell, 1)]

    def _meaning(self, literal: int) -> tuple[Entry, bool]:
        """The entry that a literal about the grid affirms or denies."""
        entry = self.cnf.entries[abs(literal) - 1]
        if literal < 0 and not self.job.kind.fills:
            return Entry(entry.cell, 0), True
        return entry, literal > 0

    def learn(self, news: Iterable[tuple[Entry, bool]]) -> None:
        """Take it that each of these entries is in the solution, or is not."""
        literals = {self._literal(entry) * (1 if true else -1): None for entry, true in news}
        new = [literal for literal in literals if literal not in self.reason]
        self.reason.update(dict.fromkeys(new))
        self._spread(new, [], hold=True)

    def _spread(
        self, queue: list[int], first: list[int], hold: bool, most: int = 1 << 30
    ) -> int | None:
        """Extend `queue` with all that follows, and return the clause that fails, if one does."""
        true, clauses, about_grid = self.reason, self.clauses, len(self.variable)
        position, woken = 0, first
        while True:
            for index in woken:
                free = 0
                for literal in clauses[index]:
                    if -literal not in true:
                        if free or literal in true:
                            break
                        free = literal
                else:
                    if not free:
                        return index
                    if hold and abs(free) <= about_grid:
                        self.waiting.setdefault(free, index)
                    else:
                        true[free] = index
                        queue.append(free)
            if position == len(queue) or position > most:
                return None
            woken = self.waking.get(queue[position], [])
            position += 1

    def forced(self) -> Iterator[tuple[Entry, bool, Violation | None]]:
        """What follows from the position directly, and the constraint that it follows from."""
        self.waiting = {x: k for x, k in self.waiting.items() if x not in self.reason}
        for literal, index in sorted(self.waiting.items(), key=lambda item: abs(item[0])):
            yield *self._meaning(literal), self._blame(index)

    def _blame(self, index: int) -> Violation | None:
        """The nearest constraint behind a clause, looking back through helper atoms only."""
        queue, seen = [index], {index}
        for at in queue:
            if at in self.cnf.origins:
                return self.namer.name(self.cnf.origins[at], self.job.puzzle)[1]
            for literal in self.clauses[at]:
                cause = self.reason.get(-literal)
                if cause is not None and cause not in seen and abs(literal) > len(self.variable):
                    seen.add(cause)
                    queue.append(cause)
        return None

    def refute(self, suspects: Sequence[Entry]) -> Refutation | None:
        """The suspect that runs into a contradiction soonest."""
        best, most = None, 1 << 30
        for with_loops in (False, True) if self.cnf.loops else (False,):
            for entry in suspects:
                self.job.clock.check()
                queue = [self._literal(entry)]
                self.reason[queue[0]] = None
                count = len(self.clauses)
                try:
                    failed = self._spread(queue, [], False, most)
                    if failed is None and with_loops and len(queue) < most:
                        failed = self._unsupported(queue)
                    if failed is not None and len(queue) < most:
                        best, most = self._retrace(entry, failed, queue), len(queue)
                finally:
                    del self.clauses[count:]
                    for literal in queue:
                        del self.reason[literal]
                if best and with_loops and len(suspects) > 200:
                    break  # each try reads the whole grid
            if best:
                break
        return best

    def _unsupported(self, queue: list[int]) -> int | None:
        """Make false whatever could now be derived only in a circle, such as an island."""
        loops, true = self.cnf.loops, self.reason
        readers: dict[int, list[tuple[int, list[int]]]] = defaultdict(list)
        ready = []
        for atom, rules in loops.items():
            for body, inner in rules:
                if -body not in true:
                    ready += [atom] * (not inner)
                    for x in inner:
                        readers[x].append((atom, inner))
        derived = set(ready)
        for x in ready:
            for atom, inner in readers[x]:
                if atom not in derived and derived.issuperset(inner):
                    derived.add(atom)
                    ready.append(atom)
        lost = loops.keys() - derived
        ways_in = [body for atom in lost for body, inner in loops[atom] if lost.isdisjoint(inner)]
        first = len(self.clauses)
        self.clauses += ([-atom, *ways_in] for atom in sorted(lost)[:50] if -atom not in true)
        more: list[int] = []
        failed = self._spread(more, list(range(first, len(self.clauses))), False)
        queue += more
        return failed

    def _retrace(self, supposed: Entry, failed: int, queue: list[int]) -> Refutation:
        new, needed, causes = set(queue), set[int](), [failed]
        for index in causes:
            for literal in self.clauses[index]:
                if -literal in new and -literal not in needed:
                    needed.add(-literal)
                    if (cause := self.reason[-literal]) is not None:
                        causes.append(cause)
        told = [self._meaning(x) for x in queue[1:] if x in needed and abs(x) <= len(self.variable)]
        broken: Violation | Entry | None = self._blame(failed)
        if broken is None and abs(self.clauses[failed][0]) <= len(self.variable):
            broken = self._meaning(self.clauses[failed][0])[0]
        return Refutation(supposed, [entry for entry, affirmed in told if affirmed], broken)
