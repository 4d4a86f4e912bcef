"""The rules as clingo grounds them, kept in Python."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from clingo import TruthValue

from ..puzzle import PuzzleError
from ..rulebook.syntax import Code
from .answers import Answers
from .clock import Clock
from .grounder import Grounder
from .job import Job
from .native import Native

_MAY_HOLD = TruthValue.True_, TruthValue.Free


class GroundRule(NamedTuple):
    choice: bool
    body: Sequence[int]
    weights: Sequence[int] | None = None
    bound: int = 0

    @property
    def is_any(self) -> bool:
        """Whether any one literal of the body reaches the bound."""
        return 0 < self.bound <= min(self.weights or [0])


class _Recorder:
    def __init__(self, clock: Clock) -> None:
        self._clock = clock
        self.rules: dict[int, list[GroundRule]] = defaultdict(list)
        self.externals: dict[int, int] = {}
        self.unsupported: str | None = None

    def rule(
        self, choice: bool, head: list[int], body: list[int], weights: list[int] | None, bound: int
    ) -> bool:
        if len(head) > 1 and not choice:
            self.unsupported = "a disjunction in a rule's head"
            choice = True  # weaker, so what it proves still holds
        rule = GroundRule(choice, body, weights, bound)
        for atom in head if head or choice else [0]:
            self.rules[atom].append(rule)
        return not self._clock.expired

    def external(self, atom: int, value: int) -> None:
        self.externals[atom] = value

    def edge(self) -> None:
        self.unsupported = "an #edge directive"


class Recording:
    def __init__(
        self,
        job: Job,
        codes: Iterable[Code],
        facts: list[int],
        switches: Sequence[Sequence[int]] = (),
    ) -> None:
        program, recorder = job.program, _Recorder(job.clock)
        self.grounder = Grounder([], program.arguments)
        # The grounder must hold them, as it lives on if it is abandoned.
        self.grounder.callbacks = Native.observe(
            self.grounder.control, recorder.rule, recorder.external, recorder.edge
        )
        try:
            self.grounder.add([Code("#show."), *program.inputs, *codes])
            self.grounder.add_facts(facts)
            self.switches = self.grounder.add_switches(switches) if switches else []
            self.warnings = self.grounder.ground(job.clock)
        except (PuzzleError, RuntimeError):
            job.clock.check()  # if the recorder has stopped it
            raise
        self.grounder.refuse_malformed(job.puzzle.clues)
        self.rules, self.unsupported = recorder.rules, recorder.unsupported
        """By head, with the constraints under 0; and what they could not express."""
        for atom, value in recorder.externals.items():  # one that a rule defines is no external
            if TruthValue(value) in _MAY_HOLD and not self.rules.get(atom):
                self.rules[atom].append(GroundRule(TruthValue(value) == TruthValue.Free, []))
        self.answers = Answers(job.kind, job.puzzle.size, self.grounder, 0)

    def atoms(self, name: str, arity: int) -> dict[int, int]:
        """Symbol -> atom, with 0 for a fact."""
        return Native.atoms(self.grounder.control, name, arity, 0)
