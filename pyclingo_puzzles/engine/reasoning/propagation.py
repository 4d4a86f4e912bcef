"""Unit propagation over the ground rules, with reasons.

clingo propagates far faster, but it keeps its reasons to itself and what it finds depends on
what it has learnt. A solving path needs the reasons, and the same path every time.
"""

from collections import ChainMap, defaultdict
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from functools import cache, cached_property, partial
from itertools import islice
from typing import NamedTuple

from ...board import Choice
from ...results import Violation
from ...rulebook.parsing import Statement
from ...rulebook.relaxing import relax
from ...rulebook.shortcuts import Level
from ..job import Job
from ..naming import Namer
from ..sat.clauses import Clauses
from .ideas import FREE, Idea, Ideas, Label
from .probing import Pairs, Prober, Reduced

Causes = Mapping[int, int | None]
"""True literals, each with the clause that forced it."""


class Link(NamedTuple):
    entry: Choice | None
    """What is concluded. None is the contradiction, unless one cell is left with no value."""
    holds: bool
    idea: Idea | None
    breach: Callable[[], Violation] | None
    """What would be broken otherwise."""


class Argument(NamedTuple):
    supposed: Choice | None
    links: list[Link]
    """The last one is the contradiction."""
    ideas: list[Idea]
    needs: list[Choice]
    """The entries whose being placed or ruled out it rests on."""


class Propagator:
    def __init__(
        self,
        job: Job,
        with_givens: bool,
        basics: Collection[Statement],
        is_unspoken: Callable[[Choice, Choice], bool],
    ) -> None:
        relaxed = relax(job.program, Level.IMPLIED, lean=True)
        self._cnf, self._warnings = Clauses(job, relaxed.codes, with_givens), relaxed.warnings
        self._namer = Namer(relaxed, self._cnf.atoms)
        self._find_ideas = partial(Ideas, job, self._cnf, relaxed, basics, is_unspoken)
        self._prober: Prober | None = None
        self._pairs = Pairs()
        self._variable = {entry: k for k, entry in enumerate(self._cnf.choices, 1)}
        self._clauses: list[Sequence[int]] = list(self._cnf.clauses)
        self._waking: dict[int, list[int]] = defaultdict(list)
        """Literal -> the clauses that lose a literal when it comes true."""
        for index, clause in enumerate(self._clauses):
            for literal in clause:
                self._waking[-literal].append(index)

    @cached_property
    def _ideas(self) -> Ideas:
        return self._find_ideas()

    @cached_property
    def _rest(self) -> list[int]:
        """Most clauses only keep two entries apart, and are quicker kept by literal. The others."""
        least = -len(self._variable)
        return [
            index
            for index, x in enumerate(self._clauses)
            if not (len(x) == 2 and least <= x[0] < 0 and least <= x[1] < 0)
        ]

    def _apart_from(self, literal: int) -> list[tuple[int, int, Label]]:
        """Listed only once an entry is seen to be open, which few in a large grid ever are."""
        if literal not in self._pairs:
            least, labels = -len(self._variable), self._ideas.of_clause
            self._pairs[literal] = [
                (other, index, labels.get(index, FREE))
                for index in self._waking.get(literal, ())
                if len(clause := self._clauses[index]) == 2
                and least <= (other := clause[0] + clause[1] + literal) < 0
            ]
        return self._pairs[literal]

    def _probing(self) -> Prober:
        if not self._prober:
            true, pairs, units = self._true, Pairs(), list[Reduced]()
            for literal in range(1, len(self._variable) + 1):
                if literal not in true and -literal not in true:
                    left = [x for x in self._apart_from(literal) if x[0] not in true]
                    pairs[literal] = [x for x in left if -x[0] not in true]
                    units += ((k, [-literal], label) for x, k, label in left if -x in true)
            self._prober = Prober(pairs, [*units, *self._reduced()], self._charge)
        return self._prober

    def restart(self, job: Job) -> None:
        self._job = job
        job.warn(*self._warnings)
        self._true: dict[int, int | None] = {}
        """What the player knows, and the helper atoms that follow from it."""
        self._behind: dict[int, Label] = {}
        self._open: list[int] | None = None
        self._prober = None
        units = [k for k, clause in enumerate(self._clauses) if len(clause) == 1]
        self._failed = self._spread([], units, hold=True)

    def _literal(self, entry: Choice) -> int:
        return self._variable.get(entry) or -self._variable[Choice(entry.slot, 1)]

    def _meaning(self, literal: int) -> tuple[Choice, bool]:
        """The entry that a literal about the grid affirms or denies."""
        entry = self._cnf.choices[abs(literal) - 1]
        if literal < 0 and self._job.board.is_binary(entry.slot):
            return Choice(entry.slot, 0), True
        return entry, literal > 0

    def learn(self, news: Iterable[tuple[Choice, bool]]) -> None:
        """Take it that each of these entries is in the solution, or is not."""
        literals = {self._literal(entry) * (1 if true else -1): None for entry, true in news}
        if new := [literal for literal in literals if literal not in self._true]:
            self._true.update(dict.fromkeys(new))
            self._prober = None
            if self._failed is None:
                self._failed = self._spread(new, [], hold=True)

    def _spread(self, queue: list[int], first: Iterable[int], hold: bool) -> int | None:
        """Extend `queue` with all that follows, and return the clause that fails, if one does.

        With `hold`, nothing is concluded about the grid: that is for a step to tell the player.
        """
        true, clauses, held = self._true, self._clauses, len(self._variable) * hold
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
                    if not -held <= free <= held:
                        true[free] = index
                        queue.append(free)
            if position == len(queue):
                return None
            woken = self._waking.get(queue[position], ())
            position += 1

    def contradiction(self, thorough: bool) -> Argument | None:
        """A rule that the position breaks. `thorough` looks for islands and the like too."""
        if self._failed is not None:
            return self._argument(None, self._failed, {})
        return self._in_circles(None)[1] if thorough and self._cnf.loops else None

    def _reduced(self) -> Iterator[Reduced]:
        true, labels, helpers = self._true, self._ideas.of_clause, len(self._variable)
        behind, clauses = self._behind, self._clauses
        for literal, cause in true.items():  # in the order in which they were derived
            if cause is not None and literal not in behind:
                sources = (behind.get(-x, FREE) for x in clauses[cause] if abs(x) > helpers)
                behind[literal] = labels.get(cause, FREE).union(*sources)
        self._open = [
            k
            for k in (self._rest if self._open is None else self._open)
            if true.keys().isdisjoint(clauses[k])
        ]
        for index in self._open:
            label, left = labels.get(index, FREE), []
            for literal in clauses[index]:
                if -literal not in true:
                    left.append(literal)
                elif -literal in behind:
                    label |= behind[-literal]
            yield index, left, label

    def _charge(self, literal: int, label: Label) -> Label:
        """A cell's last value counts as an idea, unless one in the argument speaks of that cell."""
        if literal > len(self._variable):
            return label
        slot, ideas = self._cnf.choices[literal - 1].slot, self._ideas
        if not label.isdisjoint(ideas.about[slot]):
            return label
        return label | ideas.label(Idea("", tuple(self._job.board.cells_at(slot)), is_basic=True))

    def cheapest(
        self, suspects: Iterable[Choice], most: int, basic: bool
    ) -> Iterator[tuple[frozenset[Idea], Choice, Callable[[], Argument]]]:
        """Those that the fewest ideas refute, if `most` are enough; some with more may come first.

        Without `basic`, an argument from the kind's own rules alone does not count.
        """
        prober = self._probing()
        ideas = self._ideas.all

        def counts(label: Label) -> bool:
            return basic or not label or not all(ideas[k].is_basic for k in label)

        def argument(entry: Choice, label: Label) -> Argument:
            failed, causes = prober.follow(self._literal(entry), only=label)
            assert failed is not None
            return self._argument(entry, failed, causes)

        for entry in suspects:
            self._job.clock.check()
            if (label := prober.cheapest(self._literal(entry), most, counts)) is not None:
                most = max(1, len(label))
                used = frozenset(ideas[k] for k in label)
                yield used, entry, cache(partial(argument, entry, label))

    def shortest(self, suspects: Sequence[Choice], slack: float) -> list[Argument]:
        """Refutations by propagation of any length: those within `slack` times the shortest."""
        prober, most, harmless = self._probing(), 1 << 30, set[int]()
        found: list[tuple[int, Callable[[], Argument]]] = []
        for entry in suspects:
            if (literal := self._literal(entry)) not in harmless:
                self._job.clock.check()
                failed, causes = prober.follow(literal, most)
                if failed is not None:
                    found.append((len(causes), partial(self._argument, entry, failed, causes)))
                    most = min(most, int(slack * len(causes)))
                elif len(causes) <= most:  # what it leads to fails no more than it does
                    harmless.update(causes)
        if found or not self._cnf.loops:
            return [build() for length, build in found if length <= most]
        tries = ((n, x) for n, x in map(self._in_circles, suspects) if x)
        chosen = sorted(islice(tries, 1 if len(suspects) > 200 else None), key=lambda x: x[0])
        return [argument for _, argument in chosen[:1]]  # each try reads the whole grid

    def _in_circles(self, entry: Choice | None) -> tuple[int, Argument | None]:
        self._job.clock.check()
        queue, count = [self._literal(entry)] if entry else [], len(self._clauses)
        self._true.update(dict.fromkeys(queue))
        try:
            failed = self._spread(queue, [], False)
            if failed is None and (failed := self._unsupported(queue)) is None:
                return 0, None
            causes = {literal: self._true[literal] for literal in queue}
            return len(queue), self._argument(entry, failed, causes)
        finally:
            del self._clauses[count:]
            for literal in queue:
                del self._true[literal]

    def _unsupported(self, queue: list[int]) -> int | None:
        """Make false whatever could now be derived only in a circle, such as an island."""
        loops, true = self._cnf.loops, self._true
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
        first = len(self._clauses)
        self._clauses += ([-atom, *ways_in] for atom in sorted(lost)[:50] if -atom not in true)
        more: list[int] = []
        failed = self._spread(more, range(first, len(self._clauses)), False)
        queue += more
        return failed

    def _argument(self, supposed: Choice | None, failed: int, derived: Causes) -> Argument:
        """Walk back from the clause that fails, through the literals `derived` on the way."""
        causes: Causes = ChainMap(derived, self._true)  # type: ignore[arg-type]
        clauses, about_grid = self._clauses, len(self._variable)
        used, seen, needs, labels = [failed], set[int](), [], self._ideas.of_clause
        for index in used:
            # The position may since have learnt the opposite of what a clause concluded here.
            for literal in (-x for x in clauses[index] if x not in derived):
                if literal not in seen and literal in causes:
                    seen.add(literal)
                    if (cause := causes[literal]) is not None:
                        used.append(cause)
                    elif literal not in derived:
                        needs.append(self._meaning(literal)[0])
        links = [
            self._link(self._meaning(x), cause, derived)
            for x, cause in derived.items()
            if x in seen and abs(x) <= about_grid and cause is not None
        ]
        first = clauses[failed][0]
        one_cell = failed not in self._cnf.origins and abs(first) <= about_grid
        links.append(
            self._link((self._meaning(first)[0] if one_cell else None, False), failed, derived)
        )
        numbers = dict.fromkeys(k for index in reversed(used) for k in labels.get(index, ()))
        return Argument(supposed, links, [self._ideas.all[k] for k in numbers], needs)

    def _link(self, told: tuple[Choice | None, bool], index: int, derived: Causes) -> Link:
        """With the nearest constraints behind a clause, looking back through helper atoms only."""
        queue, seen, origins = [index], {index}, self._cnf.origins
        for at in queue:
            for literal in () if at in origins else self._clauses[at]:
                cause = derived.get(-literal, self._true.get(-literal))
                helper = abs(literal) > len(self._variable) and literal not in derived
                if helper and cause is not None and cause not in seen:
                    seen.add(cause)
                    queue.append(cause)
        if not (found := [at for at in queue if at in origins]):
            return Link(*told, None, None)
        idea = next((self._ideas.all[k] for k in self._ideas.of_clause.get(found[0], ())), None)
        return Link(*told, idea, partial(self._breach, [origins[at] for at in found]))

    def _breach(self, atoms: list[int]) -> Violation:
        """One of these constraints would be broken, but no telling which."""
        named = [self._namer.name(atom, self._job).violation for atom in atoms]
        texts = list(dict.fromkeys(one.message for one in named))
        texts[2:] = ["another rule is broken"] if texts[2:] else []
        return replace(named[0], message=", or ".join(texts))
