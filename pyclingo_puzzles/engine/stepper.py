"""A solver whose shape is ground once. Each puzzle adds its own rules, behind an external."""

import re
from functools import cached_property

from clingo import Function, Number, TruthValue

from ..puzzle import Grid, rows_of
from . import capi
from .facts import add_clues, add_givens, add_layout, cell_terms, refuse_malformed
from .job import Job
from .plan import STEP, Steps
from .solver import Solver

# Grounding leaves atoms behind at each step, so it pays to start afresh now and then.
_MOST_STEPS, _MOST_GROUND_STEPS = 1000, 50
_ON_VALUES = re.compile("operation undefined|interval undefined|tuple ignored")


class Stepper(Solver):
    def __init__(self, job: Job, plan: Steps) -> None:
        super().__init__(job, plan.nodes)
        self._plan, self._step, self._guard = plan, 0, 0
        if plan.of_clues:
            self.grounder.add_facts(job.kind.shape(job.puzzle))
        else:
            add_layout(self.grounder, job)
        self.ground(job.clock)

    @property
    def worn(self) -> bool:
        return self._step >= (_MOST_GROUND_STEPS if self._plan.grounds else _MOST_STEPS)

    def load(self, job: Job) -> None:
        """Take the last puzzle off, and put this one on."""
        self._step += 1
        with self.grounder.backend() as backend:
            if self._guard:
                backend.add_external(self._guard, TruthValue.Release)
            name = Function(STEP, [Number(self._step)]) if self._plan.grounds else None
            self._guard = backend.add_atom(name)
            backend.add_external(self._guard, TruthValue.True_)
            for twins in self._plan.twins:
                bodies = twins.bodies(job.puzzle.grid, self._cell_literals)
                capi.forbid_pairs(backend, bodies, self._guard)
        if self._plan.grounds:
            self._ground_step(job)

    @cached_property
    def _cell_literals(self) -> Grid:
        name = self.kind.answer.meta.name
        symbols = (capi.function(name, [cell]) for cell in cell_terms(self.size))
        return rows_of((self._answers.get(symbol, -self.true) for symbol in symbols), self.size[1])

    def _ground_step(self, job: Job) -> None:
        (add_clues if self._plan.of_clues else add_givens)(self.grounder, job, self._step)
        # Ctrl-C needs a second thread only if grounding may take long.
        brief = self.size[0] * self.size[1] <= 2500 and not job.puzzle.rules
        clock = None if brief and job.clock.deadline is None else job.clock
        heard = self.grounder.ground(clock, STEP, [Number(self._step)])
        if self._step == 1:  # clingo remarks on the rules only once, but on each puzzle's values
            self.warnings += [text for text in heard if not _ON_VALUES.search(text)]
        job.heard.update(dict.fromkeys(heard))
        refuse_malformed(self.atoms("_malformed", 3), self.true, job.puzzle.clues)
