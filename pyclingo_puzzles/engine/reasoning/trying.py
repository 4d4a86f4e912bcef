"""Try each way to satisfy one idea, such as a cage, and see which entries no way has.

Its own ground rules go to a tiny solver, which ideas of the same shape share.
"""

import threading
from collections.abc import Collection, Iterator
from functools import cached_property
from itertools import chain

from clingo import Control, Function, Number

from ..grounder import NO_MERGING
from ..native import Native
from ..recording import GroundRule
from .network import Clause, Idea
from .trail import Trail

Rules = tuple[tuple[int, GroundRule], ...]
"""Each with its head. The first atoms are the variables of the idea's slots."""
MOST_SETS = 12
_MOST_SLOTS, _MOST_ATOMS, _MOST_SHAPES = 40, 4000, 600
_OPTIONS = NO_MERGING, "--models=0", "--solve-limit=3000", "--forget-on-step=15"
_local = threading.local()


class _Shape:
    def __init__(self, rules: Rules, values: tuple[int, ...]) -> None:
        """`values` has that of each variable. Each gets an atom which says that it is used."""
        self._control, self._values = Control(_OPTIONS), values
        self._known: dict[tuple[int, ...], frozenset[int]] = {}
        self._sets: dict[tuple[int, ...], list[list[int]]] = {}
        self._number: dict[int, int] = {}
        with self._control.backend() as backend:
            for number in range(1, len(values) + 1):
                backend.add_rule(
                    [backend.add_atom(symbol := Function("x", [Number(number)]))], [], True
                )
                self._number[Native.handle(symbol)] = number
            highest = max(abs(x) for head, rule in rules for x in (head, *rule.body))
            Native.new_atoms(backend, highest - len(values))
            self._used = {value: backend.add_atom() for value in sorted(set(values))}
            Native.derive(backend, ((self._used[v], [x]) for x, v in enumerate(values, 1)))
            Native.forbid(backend, (x.body for head, x in rules if not (head or x.weights)))
            for head, (choice, body, weights, bound) in rules:
                if weights:
                    terms = list(zip(body, weights))
                    backend.add_weight_rule([head] if head else [], bound, terms, choice)
                elif head:
                    backend.add_rule([head], body, choice)

    def refuted(self, known: tuple[int, ...], entries: Collection[int]) -> frozenset[int]:
        """Those of these entries that no way has."""
        left = set(entries)

        def strike(model: list[int]) -> bool | list[int]:
            true = set(map(self._number.__getitem__, model))
            left.difference_update(true, [x for x in left if x < 0 and -x not in true])
            return sorted(left) or False

        if known not in self._known:
            is_proved = Native.solve(self._control, list(known), strike).exhausted
            self._known[known] = frozenset(left if is_proved else ())
        return self._known[known]

    def sets(self, known: tuple[int, ...]) -> list[list[int]]:
        """The values that each way uses, as far as they are different sets."""
        if known in self._sets:
            return self._sets[known]
        found = self._sets[known] = []

        def note(model: list[int]) -> bool | list[int]:
            found.append(sorted(self._values[self._number[x] - 1] for x in model))
            other = [-atom if value in found[-1] else atom for value, atom in self._used.items()]
            return other if len(found) < MOST_SETS else False

        Native.solve(self._control, list(known), note)
        found.sort()
        return found


class Trial:
    def __init__(self, trail: Trail, idea: Idea, variables: list[int], helpers: list[int]) -> None:
        self.idea, self._trail, self._variables, self._helpers = idea, trail, variables, helpers
        slots = self._slots = trail.network.slots
        self.slots = list(dict.fromkeys(map(slots.slot, variables)))
        self.entries = frozenset(x for slot in self.slots for x in slots.entries[slot])
        self.switches = frozenset(slots.switches).intersection(helpers)
        """It holds only while these are all on."""
        self._local = {s * x: s * k for k, x in enumerate(variables, 1) for s in (1, -1)}

    @cached_property
    def clashes(self) -> dict[tuple[int, int], Idea]:
        """The pairs of its entries that a plain rule keeps apart, as in one row."""
        network, found = self._trail.network, {}
        for entry in sorted(self.entries, key=self._local.__getitem__):
            pairs, _, weights, _ = self._trail.watches[entry]
            limits = (self._trail.limits[number] for number, _ in weights)
            others: list[tuple[int, Clause]] = [
                (-x, Clause((), limit.breach))
                for limit in limits
                if limit.breach and limit.bound == limit.terms[0][0] == limit.terms[-1][0]
                for _, x in limit.terms
                if x in self.entries
            ]
            for other, clause in chain(pairs, others):
                idea = network.idea_of.get(clause.breach)
                if idea and idea.clue is None and -other in self.entries and entry < -other:
                    found[self._local[entry], self._local[-other]] = idea
        return dict(sorted(found.items()))

    def _rules(self) -> Iterator[tuple[int, GroundRule]]:
        slots, local = self._slots, self._local
        atoms = (atom for slot in self.slots for atom in slots.answers.by_slot[slot].values())
        number = {x: local[slots.entry_of_atom[x]] for x in atoms if x in slots.entry_of_atom}
        number |= {atom: k for k, atom in enumerate(self._helpers, len(self._variables) + 1)}
        breaches = set(self.idea.breaches.values())
        for atom in self._helpers:
            for choice, body, weights, bound in slots.rules.get(atom, ()):
                literals = tuple(number[x] if x > 0 else -number[-x] for x in body)
                choice = choice and atom not in self.switches
                rule = GroundRule(choice, literals, weights and tuple(weights), bound)
                yield 0 if atom in breaches else number[atom], rule
        for slot in self.slots:
            if (own := tuple(local[x] for x in slots.entries[slot]))[0] > 0:  # exactly one of them
                yield 0, GroundRule(False, tuple(-x for x in own))
                yield 0, GroundRule(False, own, (1,) * len(own), 2)
        yield from ((0, GroundRule(False, pair)) for pair in self.clashes)

    @cached_property
    def _key(self) -> tuple[Rules, tuple[int, ...]]:
        return tuple(self._rules()), tuple(self._slots.choice[x].value for x in self._variables)

    @cached_property
    def _shapes(self) -> dict[int, _Shape]:
        return {}

    def _shape(self) -> _Shape:
        """A solver serves one thread only."""
        if (thread := threading.get_ident()) not in self._shapes:
            shapes = vars(_local).setdefault("shapes", {})
            if len(shapes) > _MOST_SHAPES:
                shapes.clear()
            self._shapes[thread] = shapes.get(self._key) or shapes.setdefault(
                self._key, _Shape(*self._key)
            )
        return self._shapes[thread]

    @cached_property
    def is_about_sets(self) -> bool:
        """Whether it is a matter of which digits are used, as in a sum, and not of their order."""
        return self.idea.is_of_sets and not any(map(self._slots.is_mark, self._variables))

    def _known(self, possible: Collection[int]) -> tuple[int, ...]:
        return tuple(sorted(-self._local[x] for x in self.entries.difference(possible)))

    def refuted(self, open_: Collection[int], placed: Collection[int]) -> list[int]:
        """Of its open entries, those that no way has."""
        found = self._shape().refuted(
            self._known([*open_, *placed]), [self._local[x] for x in open_]
        )
        return sorted(x for x in open_ if self._local[x] in found)

    def sets(self, possible: Collection[int]) -> list[list[int]]:
        return self._shape().sets(self._known(possible))


def trial_of(trail: Trail, idea: Idea) -> Trial | None:
    """None if it reaches too far, or if propagation already finds all that it implies."""
    network, slots = trail.network, trail.network.slots
    if idea.is_unspoken or 0 in idea.breaches.values():
        return None
    atoms, seen, inside = list(idea.breaches.values()), set[int](), dict[int, None]()
    values = set[int]()
    for atom in atoms:
        for x in (abs(x) for rule in slots.rules.get(atom, ()) for x in rule.body):
            if x in slots.entry_of_atom:
                values.add(slots.choice[slots.entry_of_atom[x]].value)
                inside[slots.siblings[slots.entry_of_atom[x]][-1]] = None
            elif x not in seen:
                seen.add(x)
                atoms.append(x)
        if atom in network.circular or len(inside) > _MOST_SLOTS or len(atoms) > _MOST_ATOMS:
            return None
    # With the digits beside it, one digit's need for a place would solve its whole house.
    is_about_one_digit = len(values) == 1 and not all(map(slots.is_mark, inside))
    if not inside or len(atoms) == 1 or is_about_one_digit:
        return None
    return Trial(trail, idea, [x for last in inside for x in slots.siblings[last] if x > 0], atoms)
