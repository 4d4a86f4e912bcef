"""The ground rules as clauses, for other SAT solvers.

This is Clark's completion. Its models are exactly the answer sets unless some atom can support
itself in a circle; `loops` holds the rules for which that may be so.
"""

from collections.abc import Callable, Iterable, Sequence
from itertools import accumulate, combinations

from ...board import Board, Choice, Layer
from ...puzzle import PuzzleError
from ...rulebook.dependencies import is_recursive
from ...rulebook.shortcuts import Level
from ...rulebook.syntax import Code
from ..answers import answer_symbols
from ..codec import symbols_of
from ..job import Job
from ..recording import GroundRule, Recording

_PAIRWISE = 36  # up to this many, "at most one" needs no variables of its own


def numbered_choices(board: Board, values: Callable[[Layer], range]) -> list[Choice]:
    """What variables 1, 2, 3 ... stand for: slot by slot, each value that has an atom."""
    listed = {layer: values(layer) for layer in board.layers}
    return [Choice(slot, value) for slot in board.slots for value in listed[board.layer_of(slot)]]


class Clauses(Recording):
    def __init__(self, job: Job, codes: Iterable[Code]) -> None:
        super().__init__(job, codes, symbols_of(job.facts()))
        self._clock, board, program = job.clock, job.board, job.program
        self.choices = numbered_choices(board, self.answers.values)
        self.symbols = answer_symbols(board, self.choices)
        self.variables = self.true = len(self.choices) + 1
        self.clauses: list[Sequence[int]] = [[self.true]]
        self.loops: dict[int, list[tuple[int, list[int]]]] = {}
        """Variable -> for each of its rules, the body's literal and its variables in loops."""
        self._variable: dict[int, int] = {}
        self._pending: list[int] = []
        recursive = is_recursive(program.statements(Level.PRUNED))
        self._circular = _in_cycles(self.rules, positive=True) if recursive else set()
        self._translate(_in_cycles(self.rules, positive=False) if recursive else set())

    def _translate(self, looping: set[int]) -> None:
        for variable, symbol in enumerate(self.symbols, 1):
            if atom := self.answers.atoms.get(symbol):
                self._variable[atom] = variable
                self._pending.append(atom)
            else:
                self.clauses.append([variable if atom == 0 else -variable])
        for rule in self.rules[0]:
            self._forbid(rule)
        # An atom that nothing reads can be left out, unless it feeds a loop such as `a :- not a`.
        for atom in sorted(looping):
            self._literal(atom)
        while self._pending:
            self._define(self._pending.pop())

    def _fresh(self) -> int:
        self.variables += 1
        return self.variables

    def _literal(self, literal: int) -> int:
        atom = abs(literal)
        if atom not in self._variable:
            self._variable[atom] = self._fresh()
            self._pending.append(atom)
        return self._variable[atom] if literal > 0 else -self._variable[atom]

    def _sole_rule(self, literal: int) -> GroundRule | None:
        """The one rule of an atom that is only a name for that rule's body."""
        rules = self.rules.get(literal, ())
        plain = literal > 0 and literal not in self._variable and literal not in self._circular
        return rules[0] if plain and len(rules) == 1 and not rules[0].choice else None

    def _forbid(self, rule: GroundRule) -> None:
        self._clock.check()
        if rule.weights is None:
            body: list[int] = []
            for literal in rule.body:
                inner = self._sole_rule(literal)
                if inner and len(rule.body) == 1:
                    return self._forbid(inner)
                if inner and inner.weights is None:
                    body += inner.body
                elif (some := self._sole_rule(-literal)) and some.is_any:
                    body += [-x for x in some.body]
                elif some and some.weights is None and len(rule.body) <= 2:
                    rest = [x for x in rule.body if x != literal]
                    for x in some.body:  # as with { ... } = 1: at least one, and not two
                        self._forbid(GroundRule(False, [*rest, -x]))
                    return None
                else:
                    body.append(literal)
            self.clauses.append([-self._literal(x) for x in body] or [-self.true])
        elif rule.bound == 2 and set(rule.weights) == {1} and len(rule.body) <= _PAIRWISE:
            self.clauses += combinations([-self._literal(x) for x in rule.body], 2)
        else:
            self.clauses.append([-self._body(rule)])

    def _define(self, atom: int) -> None:
        self._clock.check()
        variable, rules = self._variable[atom], self.rules.get(atom, ())
        bodies = [self._body(rule) for rule in rules]
        self.clauses += ([variable, -body] for body, r in zip(bodies, rules) if not r.choice)
        if self.true not in bodies:
            self.clauses.append([-variable, *bodies])
        if atom in self._circular:
            self.loops[variable] = [
                (body, [self._literal(x) for x in r.body if x in self._circular and not r.weights])
                for body, r in zip(bodies, rules)
            ]

    def _body(self, rule: GroundRule) -> int:
        literals = list(map(self._literal, rule.body))
        if rule.weights is not None:
            return self._at_least(rule.bound, literals, rule.weights)
        if len(literals) < 2:
            return literals[0] if literals else self.true
        both = self._fresh()
        self.clauses += [[both, *(-x for x in literals)], *([-both, x] for x in literals)]
        return both

    def _at_least(self, bound: int, literals: list[int], weights: Sequence[int]) -> int:
        """A decision diagram: node (k, need) says that the literals from k on add up to `need`."""
        rest = [*reversed(list(accumulate(reversed(weights)))), 0]
        layers = [{bound}]
        for k, weight in enumerate(weights):
            live = [need for need in layers[k] if 0 < need <= rest[k]]
            layers.append({*live, *(need - weight for need in live)})
            if len(live) > 20_000:
                raise PuzzleError("a #sum in the rules has too many totals to write as clauses")
        below = {need: self.true if need <= 0 else -self.true for need in layers[-1]}
        for k in reversed(range(len(literals))):
            here = {}
            for need in sorted(layers[k]):
                if not 0 < need <= rest[k]:
                    here[need] = self.true if need <= 0 else -self.true
                    continue
                node = here[need] = self._fresh()
                x, without, taking = literals[k], below[need], below[need - weights[k]]
                for clause in (
                    [node, -without],
                    [node, -x, -taking],
                    [-node, without, x],
                    [-node, taking],
                ):
                    if self.true not in clause:
                        self.clauses.append([y for y in clause if y != -self.true])
            below = here
        return below[bound]

    def recursive_predicates(self) -> list[str]:
        looping = {atom for atom, variable in self._variable.items() if variable in self.loops}
        symbols = (a.symbol for a in self.grounder.control.symbolic_atoms if a.literal in looping)
        return sorted({f"{s.name}/{len(s.arguments)}" for s in symbols})

    def forbid_circles(self) -> None:
        """Give each atom of a loop a rank in binary, above those of the atoms that derive it."""
        if any(
            r.weights and not self._circular.isdisjoint(r.body)
            for a in self._circular
            for r in self.rules[a]
        ):
            raise PuzzleError("cannot compile the recursion through an aggregate to CNF")
        bits = len(self.loops).bit_length()
        ranks = {atom: [self._fresh() for _ in range(bits)] for atom in self.loops}
        for atom, rules in self.loops.items():
            self._clock.check()
            supports = [self._fresh() for _ in rules]
            self.clauses.append([-atom, *supports])
            for support, (body, inner) in zip(supports, rules):
                self.clauses.append([-support, body])
                for other in inner:
                    self._require_below(support, ranks[other], ranks[atom])

    def _require_below(self, condition: int, low: list[int], high: list[int]) -> None:
        """From the top bit down: it is not above, and if they are equal the rest must be below."""
        for a, b in zip(low, high):
            rest = self._fresh()
            self.clauses += [[-condition, -a, b], [-condition, -a, rest], [-condition, b, rest]]
            condition = rest
        self.clauses.append([-condition])


def _in_cycles(rules: dict[int, list[GroundRule]], positive: bool) -> set[int]:
    """The atoms that depend on themselves; if `positive`, with no `not` on the way."""
    import networkx as nx  # takes longer to import than most puzzles take to solve

    graph = nx.DiGraph()
    graph.add_edges_from(
        (atom, abs(x))
        for atom, bodies in rules.items()
        for rule in (bodies if atom else ())
        for x in rule.body
        if (x > 0 or not positive) and any(other.body for other in rules.get(abs(x), ()))
    )
    cycles = (part for part in nx.strongly_connected_components(graph) if len(part) > 1)
    return set(nx.nodes_with_selfloops(graph)).union(*cycles)
