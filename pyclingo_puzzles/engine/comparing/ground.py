"""A side of a comparison as ground rules, with parts of its puzzle left open."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping, Sequence
from functools import cached_property
from itertools import count
from math import inf

import networkx as nx
from clingo import Observer, TruthValue

from ...puzzle import PuzzleError
from ...rulebook.shortcuts import Level
from ...rulebook.syntax import Code
from ...rulebook.vocabulary import MALFORMED
from ..answers import is_off_the_grid
from ..codec import symbols_of
from ..grounder import Grounder
from ..job import Job
from ..native import Native
from .circuit import Body

_OURS = 1 << 29  # atoms that we add are numbered from here, far above the grounder's


def _components(edges: Iterable[tuple[int, int]], atoms: Iterable[int]) -> list[set[int]]:
    """The atoms in groups that depend on one another, each after all that it depends on."""
    graph = nx.DiGraph()
    graph.add_nodes_from(atoms)
    graph.add_edges_from(edges)
    return list(nx.strongly_connected_components(graph))


class Undecided(Exception):
    """The effort that was allowed is spent."""


class Ground(Observer):
    def __init__(self, job: Job, inputs: Collection[int], most_rules: float = inf) -> None:
        """`inputs` are the symbols of facts that the puzzle may or may not have."""
        self._room = most_rules
        self.rules: dict[int, list[Body]] = defaultdict(list)
        self.choices: dict[int, list[Body]] = defaultdict(list)
        self.facts: set[int] = set()
        self.constraints: list[Body] = []
        self._disjunctions: list[Sequence[int]] = []
        self._edges: list[tuple[int, int, Sequence[int]]] = []
        self._externals: dict[int, TruthValue] = {}
        self._fresh, self._job, program = count(_OURS), job, job.program
        codes = [Code("#show."), *program.inputs, *program.codes(Level.PRUNED)]
        self._grounder = grounder = Grounder(
            codes, program.arguments, symbols_of(job.facts()), self
        )
        facts = grounder.add_undecided(inputs)
        with grounder.backend() as backend:
            self.true = backend.add_atom()
            backend.add_rule([self.true])
            self.inputs = {symbol: backend.add_atom() for symbol in inputs}
            """Each has an atom of its own, as the rules may derive the fact as well."""
            for fact, atom in zip(facts, self.inputs.values()):
                backend.add_rule([fact], [atom])
        self.warnings = grounder.ground(job.clock)
        self._finish()

    def rule(self, choice: bool, head: Sequence[int], body: Sequence[int]) -> None:
        self._room -= 1
        if self._room < 0:
            raise Undecided
        if not head and not choice:
            self.constraints.append(Body(body))
        elif not (choice or body or head[1:]):
            self.facts.add(head[0])
        elif choice or len(head) == 1:
            for atom in head:
                (self.choices if choice else self.rules)[atom].append(Body(body))
        else:
            self._disjunctions.append(head)
            for atom in head:
                self.rules[atom].append(Body([*body, *(-x for x in head if x != atom)]))

    def weight_rule(
        self, choice: bool, head: Sequence[int], lower_bound: int, body: Sequence[tuple[int, int]]
    ) -> None:
        atom = next(self._fresh) if choice or len(head) != 1 else head[0]
        self.rules[atom].append(Body([x for x, _ in body], [w for _, w in body], lower_bound))
        if atom not in head:
            self.rule(choice, head, [atom])

    def external(self, atom: int, value: TruthValue) -> None:
        self._externals[atom] = value

    def acyc_edge(self, node_u: int, node_v: int, condition: Sequence[int]) -> None:
        self._edges.append((node_u, node_v, condition))

    def _finish(self) -> None:
        """Leave only plain rules, choices and constraints."""
        for atom, value in self._externals.items():
            defined = atom in self.rules or atom in self.choices
            if value in (TruthValue.True_, TruthValue.Free) and not defined:
                self.rule(value == TruthValue.Free, [atom], [])
        for atom in self.facts:
            self.rules.pop(atom, None)
            self.choices.pop(atom, None)
        path: dict[tuple[int, int], int] = defaultdict(self._fresh.__next__)
        for start in {u for u, _, _ in self._edges}:
            self.constraints.append(Body([path[start, start]]))
            for u, v, condition in self._edges:
                reached = [] if u == start else [path[start, u]]
                self.rule(False, [path[start, v]], [*condition, *reached])
        if self._disjunctions:  # each was split in rules, which is exact only without head cycles
            groups = _components(((a, x) for a, x in self.uses if x > 0), ())
            group = {atom: k for k, atoms in enumerate(groups) for atom in atoms}
            if any(len({group.get(x, -x) for x in h}) < len(set(h)) for h in self._disjunctions):
                raise self._beyond("a disjunction whose atoms derive one another")
        if any(s.outline.tree[0] == "TheoryDefinition" for s in self._job.program.rules):
            raise self._beyond("a #theory")

    def _beyond(self, what: str) -> PuzzleError:
        return PuzzleError(f"{self._job.program.sources[0].path}: compare cannot take {what}")

    def bodies(self, atom: int) -> list[Body]:
        return [*self.rules.get(atom, ()), *self.choices.get(atom, ())]

    @cached_property
    def uses(self) -> list[tuple[int, int]]:
        """Each atom, with each literal in its rules."""
        tables = self.rules, self.choices
        return [(a, x) for t in tables for a in t for body in t[a] for x in body.literals]

    def _atoms(self, name: str, arity: int) -> dict[int, int]:
        atoms = Native.atoms(self._grounder.control, name, arity, self.true)
        return {symbol: self.true if a in self.facts else a for symbol, a in atoms.items()}

    @cached_property
    def names(self) -> Mapping[int, int]:
        """The symbol of each atom that has one."""
        kinds = self._grounder.control.symbolic_atoms.signatures
        return {a: s for name, arity, _ in kinds for s, a in self._atoms(name, arity).items()}

    def _is_settled(self, atom: int) -> bool:
        """Whether the puzzle alone decides it, so that the tools would find it a fact or false."""
        seen, waiting = {atom}, [atom]
        while waiting:
            below = {abs(x) for body in self.bodies(waiting.pop()) for x in body.literals}
            waiting += below - seen
            seen |= below
        return seen.isdisjoint(self.choices)

    @cached_property
    def refusals(self) -> list[int]:
        """The atoms that say that a clue is malformed."""
        return [atom for atom in self._atoms(*MALFORMED).values() if self._is_settled(atom)]

    @cached_property
    def answers(self) -> dict[int, int]:
        """Each answer symbol's atom. Facts off the grid, such as a margin, are no part of it."""
        board = self._job.board
        return {
            symbol: atom
            for layer in board.layers
            for symbol, atom in self._atoms(*layer.signature).items()
            if not (is_off_the_grid(board, symbol) and self._is_settled(atom))
        }

    def layers(self) -> tuple[list[set[int]], set[int]]:
        """The atoms in an order to work them out, and the guesses that make that possible.

        Those are the answer, the choices, and whatever is negated on a circle.
        """
        guessed = {*self.answers.values(), *self.choices} - {self.true}
        edges = [(a, abs(x)) for a, x in self.uses if -x not in guessed]
        groups = _components(edges, [*self.rules, *guessed])
        group = {atom: k for k, atoms in enumerate(groups) for atom in atoms}
        return groups, guessed | {-x for a, x in self.uses if x < 0 and group[a] == group[-x]}
