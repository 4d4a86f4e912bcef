"""A solver whose shape is ground once. Each puzzle adds its own rules, behind an external."""

import re
from collections.abc import Callable, Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

from clingo import Function, Number, TruthValue

from ...puzzle import Grid, filled
from ...rulebook.dependencies import following
from ...rulebook.program import Program
from ...rulebook.shortcuts import Level
from ...rulebook.splitting import SHOT, Split, in_part, split
from ...rulebook.trees import Tree
from ...rulebook.vocabulary import CLUES
from ..codec import codec, symbols_of
from ..job import Job
from ..native import Native
from .solver import Solver

Lister = Callable[[Solver, Grid, int], Iterator[Sequence[int]]]
"""Gives the body of each instance of one constraint on a grid, with a guard added."""

try:
    from .twins import lister
except ImportError:  # it only adds speed, and may be deleted

    def lister(rule: Tree, given: str) -> Lister | None:
        return None


# Grounding leaves atoms behind at each shot, so it pays to start afresh now and then.
_MOST_SHOTS, _MOST_GROUND_SHOTS = 1000, 50
_ON_VALUES = re.compile("operation undefined|interval undefined|tuple ignored")


class Plan(NamedTuple):
    split: Split
    of_clues: bool
    """Whether a shot is a puzzle's placed clues. If not, it is its givens."""
    listers: list[Lister]


@lru_cache(maxsize=32)
def plan(program: Program, of_clues: bool) -> Plan | None:
    statements, inputs = program.statements(Level.IMPLIED), CLUES if of_clues else {program.given}
    changing = following(statements, inputs)
    listed = {
        s: found
        for s in statements
        if s.outline.mentions & changing == {program.given}
        and (found := lister(s.outline.tree, program.given[0]))
    }
    parts = split([s for s in statements if s not in listed], inputs, program.answers)
    return parts and Plan(parts, of_clues, list(listed.values()))


class MultiShot(Solver):
    def __init__(self, job: Job, plan: Plan) -> None:
        facts = job.facts(givens=False, clues=not plan.of_clues)
        super().__init__(job, plan.split.codes, symbols_of(facts))
        self._plan, self._shot, self._guard = plan, 0, 0

    def load(self, job: Job) -> None:
        """Take the last puzzle off, and put this one on."""
        grounds = self._plan.split.has_part
        self._shot += 1
        self.worn = self._shot >= (_MOST_GROUND_SHOTS if grounds else _MOST_SHOTS)
        with self.grounder.backend() as backend:
            if self._guard:
                backend.add_external(self._guard, TruthValue.Release)
            self._guard = backend.add_atom(
                Function(SHOT, [Number(self._shot)]) if grounds else None
            )
            backend.add_external(self._guard, TruthValue.True_)
            for bodies in self._plan.listers:
                grid = filled(job.puzzle.grid, ((x, -1) for x in job.puzzle.zeros))  # 0 is empty
                Native.forbid(backend, bodies(self, grid, self._guard))
        if grounds:
            self._ground_part(job)

    def _ground_part(self, job: Job) -> None:
        facts = job.kind.clue_facts if self._plan.of_clues else job.kind.given_facts
        number = Native.handle(Number(self._shot))
        forms = ((codec(predicate), rows) for predicate, rows in facts(job.puzzle).items())
        self.grounder.add_facts(
            x for form, rows in forms for x in form.symbols(rows, in_part(form.name), number)
        )
        heard = self.grounder.ground(job.clock, SHOT, [Number(self._shot)])
        if self._shot == 1:  # clingo remarks on the rules only once, but on each puzzle's values
            self.warnings += [text for text in heard if not _ON_VALUES.search(text)]
        job.warn(*heard)
        self.grounder.refuse_malformed(job.puzzle.clues, in_shot=True)
