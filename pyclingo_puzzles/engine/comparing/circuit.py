"""Functions of some free atoms, as a ground program that has one answer set for each input.

Equal gates are built once. So what two encodings have in common is the same literal in both, and
the solver need not prove it equal.
"""

from collections.abc import Callable, Collection, Hashable, Iterable, Sequence
from functools import cached_property
from operator import neg
from typing import NamedTuple

from clingo import Control, HeuristicType

from ..clock import Clock, OutOfTime
from ..grounder import NO_MERGING
from ..native import Native

TRUE, FALSE = 1, -1
_OPTIONS = ["--warn=none", "--heuristic=Domain", NO_MERGING]


class Body(NamedTuple):
    """It holds if all its literals do; with weights, if those that do reach the bound."""

    literals: Sequence[int]
    weights: Sequence[int] | None = None
    bound: int = 0


class Circuit:
    def __init__(self) -> None:
        self.size = TRUE
        self.rules: list[tuple[int, Body | None]] = [(TRUE, Body(()))]
        """An atom with no body is free."""
        self.known: dict[Hashable, int] = {}

    def atom(self) -> int:
        self.size += 1
        return self.size

    def free(self) -> int:
        self.rules.append((atom := self.atom(), None))
        return atom

    def define(self, atom: int, body: Body) -> None:
        """One way to derive the atom. Circles are fine, as long as no negation is on them."""
        if body.weights or FALSE not in body.literals:
            self.rules.append((atom, body))

    def _gate(self, key: Hashable, body: Body) -> int:
        if key not in self.known:
            atom = self.known[key] = self.atom()
            self.rules.append((atom, body))
        return self.known[key]

    def all(self, literals: Iterable[int]) -> int:
        parts = frozenset(literals).difference([TRUE])
        if len(parts) < 2:
            return next(iter(parts), TRUE)
        if FALSE in parts or not parts.isdisjoint(map(neg, parts)):
            return FALSE
        return self._gate(parts, Body(sorted(parts)))

    def any(self, literals: Iterable[int]) -> int:
        return -self.all(map(neg, literals))

    def holds(self, body: Body) -> int:
        if body.weights is None:
            return self.all(body.literals)
        pairs = sorted(zip(body.literals, body.weights))
        bound = body.bound - sum(weight for x, weight in pairs if x == TRUE)
        pairs = [(x, weight) for x, weight in pairs if weight and abs(x) != TRUE]
        if bound <= 0 or bound > sum(weight for _, weight in pairs):
            return TRUE if bound <= 0 else FALSE
        literals, weights = zip(*pairs)
        if bound <= min(weights):
            return self.any(literals)
        if bound > sum(weights) - min(weights):
            return self.all(literals)
        return self._gate((literals, weights, bound), Body(literals, weights, bound))

    def at_least(self, count: int, literals: Collection[int]) -> int:
        return self.holds(Body(list(literals), [1] * len(literals), count))


class Asker:
    """A solver on a circuit, which may still grow, with some literals that must always hold."""

    def __init__(self, circuit: Circuit, required: Iterable[int], clock: Clock) -> None:
        self._circuit, self._required, self._clock = circuit, list(required), clock
        self._atoms, self._loaded = [0], 0
        self.cases: Sequence[int] = ()
        """The search takes these up one by one, which is far quicker than all at once."""
        self.hunting = circuit.free()
        """It does so only while this is assumed."""
        self.first: Sequence[int] = ()
        """Atoms that it is to decide even before that."""

    @cached_property
    def _control(self) -> Control:
        return Control(_OPTIONS)

    def _own(self, literals: Iterable[int]) -> list[int]:
        atoms = self._atoms
        return [atoms[x] if x > 0 else -atoms[-x] for x in literals]

    def _load(self) -> None:
        circuit, atoms, plain = self._circuit, self._atoms, []
        with self._control.backend() as backend:
            atoms += Native.new_atoms(backend, circuit.size + 1 - len(atoms))
            for atom, body in circuit.rules[self._loaded :]:
                if body is None:
                    backend.add_rule([atoms[atom]], choice=True)
                elif body.weights is None:
                    plain.append((atoms[atom], self._own(body.literals)))
                else:
                    pairs = list(zip(self._own(body.literals), body.weights))
                    backend.add_weight_rule([atoms[atom]], body.bound, pairs)
            Native.derive(backend, plain)
            Native.forbid(backend, ([-x] for x in self._own(self._required)))
            for atom in self._own(self.first):
                backend.add_heuristic(atom, HeuristicType.Level, 2, 1, [])
            picks = Native.new_atoms(backend, len(self.cases))
            for pick, literal in zip(picks, self._own(self.cases)):
                backend.add_rule([pick], [literal, atoms[self.hunting]], choice=True)
                backend.add_heuristic(pick, HeuristicType.True_, 1, 1, [])
            backend.add_weight_rule([], 2, [(pick, 1) for pick in picks])
        self._loaded, self._required, self.cases, self.first = len(circuit.rules), [], (), ()

    def ask(
        self, assumptions: Sequence[int], wanted: Sequence[int], conflicts: int | None = None
    ) -> set[int] | bool:
        """Those of `wanted` that hold in some answer.

        If none is found, whether there is certainly none: the budget of conflicts may have ended.
        """
        self._clock.check()
        if len(self._atoms) <= self._circuit.size:
            self._load()
        idle = [-self.hunting] if self.hunting not in assumptions else []
        control, own = self._control, self._own([*assumptions, *idle])
        control.configuration.solve.solve_limit = str(conflicts or "umax")  # type: ignore[union-attr]

        def search() -> set[int] | bool:
            with control.solve(own, yield_=True) as handle:
                for model in handle:
                    holds: Callable[[int], bool] = model.is_true
                    return {x for x, mine in zip(wanted, self._own(wanted)) if holds(mine)}
                return bool(handle.get().unsatisfiable)

        found = self._clock.watch(search, control.interrupt)
        if found is False and self._clock.expired:
            raise OutOfTime
        return found
