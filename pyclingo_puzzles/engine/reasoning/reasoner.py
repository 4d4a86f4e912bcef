"""What a solving path asks of the engine. One serves every puzzle that grounds alike."""

import gc
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from functools import cached_property

from ...rulebook.techniques import Repertoire, load, repertoire
from ..codec import symbols_of
from ..job import Job
from ..solving.givens import are_assumptions
from ..solving.switches import Switch
from .deducing import Deducer
from .network import Idea, Network
from .slots import Slots
from .trail import Trail
from .trying import Trial, trial_of


@contextmanager
def _without_collecting() -> Iterator[None]:
    """Python's collector would search each new clause for cycles, again and again."""
    was_enabled = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_enabled:
            gc.enable()


def _repertoire(job: Job) -> Repertoire:
    return repertoire(load(job.library, job.program.sources), job.program, bool(job.puzzle.signs))


class Reasoner:
    worn = False

    @_without_collecting()
    def __init__(self, job: Job, facts: list[int], switches: Mapping[Switch, list[int]]) -> None:
        """Each of the `switches` has some facts, which a path may take as true or as false."""
        known = _repertoire(job)
        self.job, self.repertoire, self.size = job, known, job.puzzle.size
        self.slots = Slots(job, known, facts, list(switches.values()))
        self.switches = dict(zip(switches, self.slots.switches))
        self.warnings = list(self.slots.relaxed.warnings)
        self.deducer = Deducer(job, self.slots, known)

    @cached_property
    @_without_collecting()
    def trail(self) -> Trail:
        """What the rules say before anything is known, less the deep ones. Take a branch."""
        network, deep = Network(self.job, self.slots), self.repertoire.deep
        ideas = (x for x in network.ideas if x.name in deep)
        self._deep = {breach for idea in ideas for breach in idea.breaches}
        return Trail(network, self.job.clock, without=self._deep)

    @cached_property
    @_without_collecting()
    def deep_trail(self) -> Trail:
        """The same with those, which would else creep into arguments that do not need them."""
        plain = self.trail
        return Trail(plain.network, self.job.clock) if self._deep else plain

    @cached_property
    def trials(self) -> dict[Idea, Trial]:
        ideas, basics = self.trail.network.ideas, self.repertoire.basics
        found = (
            trial_of(self.trail, x)
            for x in self.job.clock.watching(ideas)
            if x.constraint.statement not in basics
        )
        return {trial.idea: trial for trial in found if trial}


@contextmanager
def reasoner(job: Job) -> Iterator[Reasoner]:
    if not are_assumptions(job):
        yield Reasoner(job, symbols_of(job.facts()), {})
        return

    def build() -> Reasoner:
        return Reasoner(job, symbols_of(job.facts(givens=False)), {})

    with job.workbench.lent(job, _repertoire(job), build) as found:
        yield found
