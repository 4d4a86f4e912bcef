"""The rules as clingo grounds them, kept in Python."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from clingo import Observer, TruthValue

from ..rulebook.syntax import Code
from .answers import Answers
from .codec import symbols_of
from .grounder import Grounder
from .job import Job
from .native import Native


class GroundRule(NamedTuple):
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
        self.rules: dict[int, list[GroundRule]] = defaultdict(list)
        self.externals: dict[int, TruthValue] = {}
        self.unsupported: str | None = None

    def _note(self, head: Sequence[int], rule: GroundRule) -> None:
        if len(head) > 1 and not rule.choice:
            self.unsupported = "a disjunction in a rule's head"
            rule = rule._replace(choice=True)  # weaker, so what it proves still holds
        for atom in head if head or rule.choice else [0]:
            self.rules[atom].append(rule)

    def rule(self, choice: bool, head: Sequence[int], body: Sequence[int]) -> None:
        self._note(head, GroundRule(choice, body))

    def weight_rule(
        self, choice: bool, head: Sequence[int], lower_bound: int, body: Sequence[tuple[int, int]]
    ) -> None:
        literals, weights = [x for x, _ in body], [w for _, w in body]
        self._note(head, GroundRule(choice, literals, weights, lower_bound))

    def external(self, atom: int, value: TruthValue) -> None:
        self.externals[atom] = value

    def acyc_edge(self, node_u: int, node_v: int, condition: Sequence[int]) -> None:
        self.unsupported = "an #edge directive"


class Recording:
    def __init__(self, job: Job, codes: Iterable[Code], with_givens: bool = True) -> None:
        program, recorder = job.program, _Recorder()
        codes, facts = [Code("#show."), *program.inputs, *codes], symbols_of(job.facts(with_givens))
        self.grounder = Grounder(codes, program.arguments, facts, recorder)
        self.warnings = self.grounder.ground(job.clock)
        self.grounder.refuse_malformed(job.puzzle.clues)
        self.rules, self.unsupported = recorder.rules, recorder.unsupported
        """By head, with the constraints under 0; and what they could not express."""
        for atom, value in recorder.externals.items():  # one that a rule defines is no external
            if value in (TruthValue.True_, TruthValue.Free) and not self.rules.get(atom):
                self.rules[atom].append(GroundRule(value == TruthValue.Free, []))
        self.answers = Answers(job.kind, job.puzzle.size, self.grounder, 0)

    def atoms(self, name: str, arity: int) -> dict[int, int]:
        """Symbol -> atom, with 0 for a fact."""
        return Native.atoms(self.grounder.control, name, arity, 0)
