"""The ground rules as clauses: for other SAT solvers, and for reasoning one step at a time.

This is Clark's completion. Its models are exactly the answer sets unless some atom can support
itself in a circle; `loops` holds the rules for which that may be so.
"""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from itertools import accumulate, combinations
from typing import Any, NamedTuple

from clingo import Observer, TruthValue, ast
from clingo.ast import AST

from ..puzzle import Entry, PuzzleError, cells
from . import capi, syntax
from .constraints import BROKEN
from .control import Grounder
from .facts import add_givens, add_layout, refuse_malformed
from .job import Job
from .solver import answer_symbol

_PAIRWISE = 36  # up to this many, "at most one" needs no variables of its own


class _Rule(NamedTuple):
    choice: bool
    body: Sequence[int]
    weights: Sequence[int] | None = None
    bound: int = 0

    @property
    def is_any(self) -> bool:
        """Whether any one literal of the body reaches the bound."""
        return 0 < self.bound <= min(self.weights or [0])


class _Recorder(Observer):
    def __init__(self) -> None:
        self.rules: dict[int, list[_Rule]] = defaultdict(list)
        """By head; constraints are under 0."""
        self.unsupported: str | None = None

    def _note(self, head: Sequence[int], rule: _Rule) -> None:
        if len(head) > 1 and not rule.choice:
            self.unsupported = "a disjunction in a rule's head"
            rule = rule._replace(choice=True)  # weaker, so what it proves still holds
        for atom in head if head or rule.choice else [0]:
            self.rules[atom].append(rule)

    def rule(self, choice: bool, head: Sequence[int], body: Sequence[int]) -> None:
        self._note(head, _Rule(choice, body))

    def weight_rule(
        self, choice: bool, head: Sequence[int], lower_bound: int, body: Sequence[tuple[int, int]]
    ) -> None:
        self._note(head, _Rule(choice, [x for x, _ in body], [w for _, w in body], lower_bound))

    def external(self, atom: int, value: TruthValue) -> None:
        if value in (TruthValue.True_, TruthValue.Free):
            self.rules[atom].append(_Rule(value == TruthValue.Free, []))

    def acyc_edge(self, node_u: int, node_v: int, condition: Sequence[int]) -> None:
        self.unsupported = "an #edge directive"


def answer_entries(job: Job) -> list[Entry]:
    """The entries that variables 1, 2, 3 ... stand for: by row, then column, then value."""
    values = [value for value in job.kind.values(job.puzzle) if value]
    return [Entry(cell, value) for cell in cells(job.puzzle.size) for value in values]


class Clauses:
    def __init__(self, job: Job, nodes: Iterable[AST], with_givens: bool = True) -> None:
        recorder = _Recorder()
        nothing = ast.ShowSignature(syntax.NOWHERE, "", 0, True)
        self.grounder = Grounder(
            job.program, [nothing, *nodes], job.program.options(job.const), recorder
        )
        add_layout(self.grounder, job)
        if with_givens:
            add_givens(self.grounder, job)
        self.warnings = self.grounder.ground(job.clock)
        refuse_malformed(self.atoms("malformed", 2), 0, job.puzzle.clues)
        self.unsupported, self._rules, self._clock = recorder.unsupported, recorder.rules, job.clock

        self.entries = answer_entries(job)
        self.variables = self.true = len(self.entries) + 1
        self.clauses: list[Sequence[int]] = [[self.true]]
        self.origins: dict[int, int] = {}
        """Clause index -> the `_broken` atom of the constraint that it comes from."""
        self.loops: dict[int, list[tuple[int, list[int]]]] = {}
        """Variable -> for each of its rules, the body's literal and its variables in loops."""
        self._variable: dict[int, int] = {}
        self._pending: list[int] = []
        self._circular = _in_cycles(self._rules, positive=True)
        self._translate(job)

    def atoms(self, name: str, arity: int) -> dict[int, int]:
        """Symbol -> atom, with 0 for a fact."""
        return capi.atoms(self.grounder.control, name, arity, 0)

    def _translate(self, job: Job) -> None:
        answers = self.atoms(job.kind.answer.meta.name, job.kind.answer.meta.arity)
        for variable, entry in enumerate(self.entries, 1):
            if atom := answers.get(answer_symbol(job.kind, entry)):
                self._variable[atom] = variable
                self._pending.append(atom)
            else:
                self.clauses.append([variable if atom == 0 else -variable])
        for rule in self._rules[0]:
            self._forbid(rule)
        for symbol, atom in self.atoms(*BROKEN).items():
            first = len(self.clauses)
            for rule in self._rules[atom] if atom else [_Rule(False, [])]:
                self._forbid(rule)
            self.origins.update(dict.fromkeys(range(first, len(self.clauses)), symbol))
        # An atom that nothing reads can be left out, unless it feeds a loop such as `a :- not a`.
        for atom in sorted(_in_cycles(self._rules, positive=False)):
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

    def _sole_rule(self, literal: int) -> _Rule | None:
        """The one rule of an atom that is only a name for that rule's body."""
        rules = self._rules.get(literal, ())
        plain = literal > 0 and literal not in self._variable and literal not in self._circular
        return rules[0] if plain and len(rules) == 1 and not rules[0].choice else None

    def _forbid(self, rule: _Rule) -> None:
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
                else:
                    body.append(literal)
            self.clauses.append([-self._literal(x) for x in body] or [-self.true])
        elif rule.bound == 2 and set(rule.weights) == {1} and len(rule.body) <= _PAIRWISE:
            self.clauses += combinations([-self._literal(x) for x in rule.body], 2)
        else:
            self.clauses.append([-self._body(rule)])

    def _define(self, atom: int) -> None:
        self._clock.check()
        variable, rules = self._variable[atom], self._rules.get(atom, ())
        bodies = [self._body(rule) for rule in rules]
        self.clauses += ([variable, -body] for body, r in zip(bodies, rules) if not r.choice)
        if self.true not in bodies:
            self.clauses.append([-variable, *bodies])
        if atom in self._circular:
            self.loops[variable] = [
                (body, [self._literal(x) for x in r.body if x in self._circular and not r.weights])
                for body, r in zip(bodies, rules)
            ]

    def _body(self, rule: _Rule) -> int:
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

    def require_exact(self, hint: str = "") -> None:
        """Refuse, by name, rules whose clauses would have models that are not solutions."""
        what = self.unsupported
        if self.loops:
            looping = {atom for atom, variable in self._variable.items() if variable in self.loops}
            symbols = (
                a.symbol for a in self.grounder.control.symbolic_atoms if a.literal in looping
            )
            names = sorted({f"{s.name}/{len(s.arguments)}" for s in symbols})
            what = f"the recursion through {', '.join(names) or 'an aggregate'}"
        if what:
            raise PuzzleError(f"cannot compile {what} to CNF{hint}")


def _in_cycles(rules: dict[int, list[_Rule]], positive: bool) -> set[int]:
    """The atoms on or between cycles: what is left after peeling off both ends of the graph."""
    needs: dict[int, Any] = {
        atom: {abs(x) for rule in bodies for x in rule.body if x > 0 or not positive}
        for atom, bodies in rules.items()
        if atom
    }
    for _ in range(2):
        readers = Counter(x for needed in needs.values() for x in needed)
        unread = [atom for atom in needs if not readers[atom]]
        while unread:
            for x in needs.pop(unread.pop()):
                readers[x] -= 1
                if not readers[x] and x in needs:
                    unread.append(x)
        flipped: dict[int, list[int]] = {atom: [] for atom in needs}
        for atom, needed in needs.items():
            for x in needed:
                if x in flipped:
                    flipped[x].append(atom)
        needs = flipped
    return set(needs)
