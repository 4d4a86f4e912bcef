"""The ground rules as clauses and counts, each with the idea that it belongs to."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import chain
from typing import NamedTuple

from ...rulebook.relaxing import BROKEN, Constraint
from ..clock import Clock
from ..job import Job
from ..native import Native
from ..recording import GroundRule
from .slots import Slots

ANCHOR = "anchor", 2
CUT = -1
"""The `breach` of a clause which says that some atoms could only derive one another."""


class Clause(NamedTuple):
    """One of its literals is true."""

    literals: Sequence[int]
    breach: int = 0
    """The `_broken` atom of the constraint that it comes from, if any."""


class Limit(NamedTuple):
    """The weights of its true literals add up to the bound at most. The heaviest come first."""

    terms: Sequence[tuple[int, int]]
    bound: int
    breach: int = 0


class Support(NamedTuple):
    """One rule for an atom that may depend on itself."""

    head: int
    body: int
    inner: Sequence[int]
    """Those atoms of its body that may do so too."""


@dataclass(eq=False)
class Idea:
    """What a player takes in as one thing: a whole clue, or a rule at one place."""

    name: str
    constraint: Constraint
    clue: int | None = None
    """Its index among the puzzle's clues."""
    is_unspoken: bool = False
    """Whether it only says that a digit does not repeat, which goes without saying."""
    breaches: dict[int, int] = field(default_factory=dict)
    """The symbol and the atom of each instance."""
    is_of_sets: bool = False
    """Whether its rule is tagged `%! any order`."""


def _circular(rules: dict[int, list[GroundRule]], clock: Clock) -> set[int]:
    """The atoms on or between positive cycles: what is left once both ends are peeled off."""
    edges = [
        (head, x)
        for head, bodies in rules.items()
        for rule in (bodies if head else ())
        for x in (() if rule.weights else rule.body)
        if x > 0
    ]
    for _ in range(2):
        clock.check()
        users, waiting = defaultdict(list), Counter(head for head, _ in edges)
        for head, x in edges:
            users[x].append(head)
        ends = [x for x in users if x not in waiting]
        for x in ends:
            for head in users[x]:
                waiting[head] -= 1
                if not waiting[head]:
                    ends.append(head)
        edges = [(x, head) for head, x in edges if waiting[head] and waiting[x]]
    return {head for head, _ in edges}


class Network:
    """Clark's completion, with counts kept whole. The first variables are those of the slots."""

    def __init__(self, job: Job, slots: Slots) -> None:
        self.slots, self._rules, self._clock = slots, slots.rules, job.clock
        self.in_slots = len(slots.atom) - 1
        self.variables = self.true = self.in_slots + 1
        self.clauses: list[Clause] = [Clause([self.true])]
        self.limits: list[Limit] = []
        self.supports: dict[int, list[Support]] = {}
        self.idea_of: dict[int, Idea] = {}
        """By breach."""
        self.circular = _circular(self._rules, job.clock)
        self._literals = dict(slots.entry_of_atom)
        self._undefined = list(self._literals)
        bodies = (rule.body for rules in self._rules.values() for rule in rules)
        self._readers = Counter(map(abs, chain.from_iterable(bodies)))
        self._state_slots()
        for rule in self._rules[0]:
            self._add(self._forbidding(rule))
        self._state_ideas(job)
        self.switches = {atom: self._literal(atom) for atom in slots.switches}
        self.anchors: dict[int, list[tuple[int, int]]] = defaultdict(list)
        """For each thing that needs one: the literal of each anchor, and of its condition."""
        for symbol, atom in (
            slots.atoms(*ANCHOR).items() if ANCHOR not in job.program.defines else ()
        ):
            found = self._literal(atom), self._body(self._rules[atom][0])
            self.anchors[Native.arguments(symbol)[0]].append(found)
        while self._undefined:
            self._define(self._undefined.pop())

    def _state_slots(self) -> None:
        for entries in self.slots.entries.values():
            if entries[0] > 0:
                self.clauses.append(Clause(entries))
        for variable, atom in enumerate(self.slots.atom[1:], 1):
            choice = self.slots.choice[variable]
            if not choice.value:  # no strand on this side
                others = self.slots.siblings[variable][1:]
                self.clauses += (Clause([-variable, -x]) for x in others)
            elif not atom:
                self.clauses.append(Clause([variable if atom == 0 else -variable]))

    def _state_ideas(self, job: Job) -> None:
        own = {x.path for x in job.library.with_includes(job.program.sources[:1])}
        constraints = self.slots.relaxed.constraints
        own_names = {x.name for x in constraints if x.statement.source.path in own}
        of_sets = {
            s.label[0]
            for s in (*job.program.rules, *self.slots.lemmas)
            if s.label and "any order" in s.flags
        }
        numbers = dict(zip(Native.numbers(len(constraints)), constraints))
        clues = dict(
            zip(Native.numbers(len(job.puzzle.clues) + 1)[1:], enumerate(job.puzzle.clues))
        )
        ideas: dict[object, Idea] = {}
        for breach, atom in self.slots.atoms(*BROKEN).items():
            self._clock.check()
            bodies = self._rules[atom] if atom else [GroundRule(False, [])]
            found = [x for rule in bodies for x in self._forbidding(rule, breach)]
            self._add(found)
            number, places, variables, _ = Native.arguments(breach)
            constraint, values = numbers[number], Native.arguments(variables)
            idea = Idea(constraint.name, constraint)
            key: tuple[str, int] = constraint.name, variables
            if constraint.name in own_names and all(map(self._forbids_repeat, found)):
                idea.is_unspoken, key = True, (constraint.name, 0)
            elif constraint.clue is not None and values[constraint.clue] in clues:
                index, clue = clues[values[constraint.clue]]
                idea.clue, idea.name, key = index, clue.rule, ("", index)
            elif constraint.has_places and constraint.value_slots:
                key = constraint.name, places  # whatever those cells hold
            self.idea_of[breach] = idea = ideas.setdefault(key, idea)
            idea.breaches[breach] = atom
            idea.is_of_sets |= constraint.name in of_sets
        self.ideas = list(ideas.values())

    def _forbids_repeat(self, rule: Clause | Limit) -> bool:
        if isinstance(rule, Clause):
            literals, most = [-x for x in rule.literals], len(rule.literals) - 1
        else:
            literals, most = [term[1] for term in rule.terms], rule.bound
        held = (self.slots.choice.get(x) for x in literals)
        values = {choice and choice.value for choice in held}
        is_digit = len(values) == 1 and None not in values and not self.slots.is_mark(literals[0])
        return most == 1 and is_digit

    def _add(self, found: Iterable[Clause | Limit]) -> None:
        for x in found:
            if isinstance(x, Clause):
                self.clauses.append(x)
            else:
                self.limits.append(x)

    def _literal(self, literal: int) -> int:
        atom = abs(literal)
        while atom not in self._literals:
            match self._rules.get(atom):
                case [GroundRule(False, [other], None)] if other > 0 and atom not in self.circular:
                    atom = other  # it is just another name for that
                case [_, _, *_] as rules if empty := self._empty_side(rules):
                    self._literals[atom] = -empty
                case _:
                    self.variables = self._literals[atom] = self.variables + 1
                    self._undefined.append(atom)
        return self._literals[atom] if literal > 0 else -self._literals[atom]

    def _empty_side(self, rules: list[GroundRule]) -> int:
        """The entry for no strand, if these rules say just that a side has some number of them."""
        if any(rule.choice or rule.weights or len(rule.body) != 1 for rule in rules):
            return 0
        slots = self.slots
        entries = {slots.entry_of_atom.get(rule.body[0], 0) for rule in rules}
        empty, *others = slots.siblings.get(max(entries), (0,))
        return empty if entries == set(others) and not slots.choice[empty].value else 0

    def _private_rules(self, literal: int) -> list[GroundRule] | None:
        """Those of an atom that one rule alone reads, so that they can stand in its place."""
        atom = abs(literal)
        rules = self._rules.get(atom, [])
        is_shared = self._readers[atom] > 1 or atom in self._literals or atom in self.circular
        return None if is_shared or any(rule.choice for rule in rules) else rules

    def _forbidding(self, rule: GroundRule, breach: int = 0) -> Iterator[Clause | Limit]:
        if rule.weights is not None:
            terms = zip(rule.weights, map(self._literal, rule.body))
            yield _at_most(list(terms), rule.bound - 1, breach)
        elif len(rule.body) == 1:
            yield from self._requiring(-rule.body[0], breach)
        else:
            body = list(rule.body)
            for x in rule.body:
                inner = self._private_rules(x) or []
                if len(inner) == 1 and x > 0 and inner[0].weights is None:
                    body.remove(x)
                    body += inner[0].body
                elif len(inner) == 1 and x < 0 and inner[0].is_any:
                    body.remove(x)
                    body += (-y for y in inner[0].body)
            yield Clause([-self._literal(x) for x in dict.fromkeys(body)] or [-self.true], breach)

    def _requiring(self, literal: int, breach: int) -> Iterator[Clause | Limit]:
        rules = self._private_rules(literal)
        if rules is not None and literal < 0:
            for rule in rules:
                yield from self._forbidding(rule, breach)
        elif not rules or rules[1:]:
            yield Clause([self._literal(literal)], breach)
        elif rules[0].weights is None:
            for x in rules[0].body:
                yield from self._requiring(x, breach)
        else:
            terms = [(w, -self._literal(x)) for w, x in zip(rules[0].weights, rules[0].body)]
            yield _at_most(terms, sum(rules[0].weights) - rules[0].bound, breach)

    def _define(self, atom: int) -> None:
        self._clock.check()
        head, rules = self._literals[atom], self._rules.get(atom, ())
        if len(rules) == 1 and not rules[0].choice and atom not in self.circular:
            self._equate(head, rules[0])
            return
        bodies = list(map(self._body, rules))
        self.clauses += (Clause([head, -x]) for x, rule in zip(bodies, rules) if not rule.choice)
        if self.true not in bodies:
            self.clauses.append(Clause([-head, *dict.fromkeys(bodies)]))
        if atom in self.circular:
            inner = ([] if x.weights else filter(self.circular.__contains__, x.body) for x in rules)
            self.supports[head] = [
                Support(head, body, list(map(self._literal, some)))
                for body, some in zip(bodies, inner)
            ]

    def _body(self, rule: GroundRule) -> int:
        if rule.weights is None and len(rule.body) < 2:
            return self._literal(rule.body[0]) if rule.body else self.true
        self.variables = body = self.variables + 1
        self._equate(body, rule)
        return body

    def _equate(self, head: int, rule: GroundRule) -> None:
        literals = list(map(self._literal, rule.body))
        if rule.weights is None:
            self.clauses.append(Clause([head, *dict.fromkeys(-x for x in literals)]))
            self.clauses += (Clause([-head, x]) for x in literals)
            return
        total, terms = sum(rule.weights), list(zip(rule.weights, literals))
        reaching = [(max(0, total - rule.bound + 1), -head), *terms]
        falling_short = [(max(0, rule.bound), head), *((w, -x) for w, x in terms)]
        self._add([_at_most(reaching, total), _at_most(falling_short, total)])


def _at_most(terms: list[tuple[int, int]], bound: int, breach: int = 0) -> Clause | Limit:
    terms.sort(key=lambda term: -term[0])
    total = sum(weight for weight, _ in terms)
    if terms and 0 < total - bound <= terms[-1][0]:  # only all of them together are too many
        return Clause(list(dict.fromkeys(-x for _, x in terms)), breach)
    return Limit(terms, bound, breach)
