"""Whether ground rules accept an answer, as a function of the puzzle, the answer and the guesses.

Once the guesses are fixed, all else follows. The rules accept if no constraint is broken then, and
each guessed atom is derived just if it was guessed. That is the definition of an answer set.
"""

from collections import defaultdict
from collections.abc import Hashable, Iterator, Mapping
from itertools import count, repeat

from .circuit import FALSE, TRUE, Body, Circuit
from .ground import Ground

_PASSES = 12
_BODIES = 1 << 30  # above every ground atom
Values = dict[int, int]
"""A ground atom -> its literal in the circuit."""


def _read(values: Values, body: Body) -> Body:
    literals = [values.get(x, FALSE) if x > 0 else -values.get(-x, FALSE) for x in body.literals]
    return Body(literals, body.weights, body.bound)


class Verdicts:
    def __init__(self, ground: Ground, circuit: Circuit, shared: Mapping[int, int]) -> None:
        """`shared` has the literal of each symbol of the puzzle and of either side's answer."""
        self.ground, self._circuit = ground, circuit
        groups, self._guessed = ground.layers()
        values = self._values = {atom: shared[symbol] for symbol, atom in ground.inputs.items()}
        values.update(dict.fromkeys(ground.facts, TRUE))
        self._breaches: list[int] = []
        for symbol, literal in shared.items():
            if (atom := ground.answers.get(symbol)) and atom != ground.true:
                values[atom] = literal
            elif symbol not in ground.inputs:
                self._breaches.append(-literal if atom else literal)
        for atom in sorted(self._guessed & values.keys()):
            match ground.bodies(atom):  # an answer that only renames a guess gives that away
                case [Body([x], None)] if abs(x) in self._guessed and atom not in ground.choices:
                    values.setdefault(abs(x), values[atom] if x > 0 else -values[atom])
        for atom in sorted(self._guessed - values.keys() - ground.choices.keys()):
            bodies = list(ground.bodies(atom))  # so does one that the guess follows from
            if all(abs(x) in values for body in bodies for x in body.literals):
                values[atom] = circuit.any([circuit.holds(_read(values, x)) for x in bodies])
        self.hidden = sorted(self._guessed - values.keys())
        """The guesses that the answer does not show."""
        self._open, self._later = set(self.hidden), list[set[int]]()
        """The atoms that depend on those, and the groups that define or read such atoms."""
        for group in groups:
            if self._open and any(self._is_open(a, b) for a in group for b in ground.bodies(a)):
                self._later.append(group)
                self._open |= group - self._guessed
            elif any(map(ground.bodies, group)) or group & self._guessed:
                self._breaches += self._derive(group, values)
        self._constraints = [body for body in ground.constraints if self._is_open(0, body)]
        closed = (body for body in ground.constraints if not self._is_open(0, body))
        self._breaches += (circuit.holds(_read(values, body)) for body in closed)
        self._forced, self._passes = defaultdict[int, list[int]](list), 0
        self.refusal = circuit.any(values.get(atom, FALSE) for atom in ground.refusals)
        """It holds if a clue is malformed."""

    def _is_open(self, head: int, body: Body) -> bool:
        return head in self._open or not self._open.isdisjoint(map(abs, body.literals))

    def under(self, guesses: Values) -> tuple[set[int], Values]:
        """With these hidden guesses: literals that each reject the answer, and all the atoms."""
        values, breaches = self._values | guesses, set(self._breaches)
        for group in self._later:
            breaches.update(self._derive(group, values))
        breaches.update(self._circuit.holds(_read(values, body)) for body in self._constraints)
        return breaches - {FALSE}, values

    def _derive(self, group: set[int], values: Values) -> list[int]:
        """Work out these atoms, and give the ways in which that belies the guesses."""
        circuit, ground, breaches = self._circuit, self.ground, list[int]()
        atom = min(group)
        if len(group) > 1 or any(atom in body.literals for body in ground.bodies(atom)):
            derived = self._least(group, values)
        else:
            ways = [circuit.holds(_read(values, body)) for body in ground.rules.get(atom, ())]
            for body in ground.choices.get(atom, ()):
                ways.append(circuit.all([values[atom], *_read(values, body).literals]))
            derived = {atom: circuit.any(ways)}
        for atom, literal in derived.items():
            if atom in self._guessed:
                breaches += (
                    circuit.all([literal, -values[atom]]),
                    circuit.all([-literal, values[atom]]),
                )
            else:
                values[atom] = literal
        return breaches

    def _least(self, group: set[int], values: Values) -> Values:
        """Atoms that derive one another. If the other side has just these rules, they are its."""
        circuit, ground = self._circuit, self.ground
        names: dict[int, Hashable] = {
            a: (ground.names.get(a) or (id(ground), a),) for a in sorted(group)
        }
        rules: list[tuple[Hashable, list[Hashable], Body]] = []
        for atom, name in names.items():
            for table in ground.rules, ground.choices:
                for body in table.get(atom, ()):
                    outer = _read(values, body).literals
                    parts: list[Hashable] = [names.get(x, y) for x, y in zip(body.literals, outer)]
                    if table is ground.choices:
                        parts.append(values.get(atom))
                    rules.append((name, parts, body))
        text = frozenset(
            (name, (*parts, *b.weights, b.bound) if b.weights else frozenset(parts) - {TRUE})
            for name, parts, b in rules
        )
        key = circuit.known.setdefault(text, circuit.size + 1)
        if key > circuit.size:
            circuit.known.update({(key, name): circuit.atom() for name in names.values()})
            for name, parts, body in rules:
                literals = [x if isinstance(x, int) else circuit.known[key, x] for x in parts]
                circuit.define(circuit.known[key, name], Body(literals, body.weights, body.bound))
        return {atom: circuit.known[key, name] for atom, name in names.items()}

    def forced(self) -> Values:
        """For each literal of a hidden guess, whether unit propagation from the answer gives it.

        Each call goes once more through the rules. A fixpoint would be one great circle of rules,
        which the solver is slow on.
        """
        circuit, found = self._circuit, self._forced
        for terms, bound in self._inequalities() if self._passes < _PASSES else ():
            weights = [weight for _, weight in terms]
            known = _read(self._values, Body([-x for x, _ in terms])).literals
            lost = [
                self._known(-x) if self._is_unknown(x) else y for (x, _), y in zip(terms, known)
            ]
            for k, (x, weight) in enumerate(terms):
                if self._is_unknown(x):
                    need = sum(weights) - weight - bound + 1
                    others = Body([*lost[:k], FALSE, *lost[k + 1 :]], weights, need)
                    found[x].append(circuit.holds(others))
        self._passes += 1
        return {x: self._known(x) for atom in self.hidden for x in (atom, -atom)}

    def _known(self, literal: int) -> int:
        ways = self._forced[literal]
        ways[:] = [self._circuit.any(ways)]
        return ways[0]

    def _is_unknown(self, literal: int) -> bool:
        return abs(literal) in self._open or abs(literal) >= _BODIES

    def _inequalities(self) -> Iterator[tuple[list[tuple[int, int]], int]]:
        """The completion of the open rules: literals with weights, and the least sum of them."""
        ground, fresh = self.ground, count(_BODIES)
        for body in self._constraints:
            yield [(-x, 1) for x in body.literals], 1
        for atom in (atom for group in self._later for atom in sorted(group)):
            support = [(-atom, 1)]
            for table in ground.rules, ground.choices:
                for literals, weights, bound in table.get(atom, ()):
                    if weights is None and len(literals) == 1:
                        holds = literals[0]
                    else:
                        bound = len(literals) if weights is None else bound
                        holds, terms = next(fresh), list(zip(literals, weights or repeat(1)))
                        short = sum(weight for _, weight in terms) - bound + 1
                        yield [(-holds, bound), *terms], bound
                        yield [(holds, short), *((-x, weight) for x, weight in terms)], short
                    support.append((holds, 1))
                    if table is ground.rules:
                        yield [(atom, 1), (-holds, 1)], 1
            yield support, 1
