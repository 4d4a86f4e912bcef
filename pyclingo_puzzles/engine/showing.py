"""The atoms of a user's own `#show` that go with a solution."""

from collections.abc import Iterator, Sequence

from ..puzzle import Grid, entries
from ..rulebook.showing import showing
from ..rulebook.vocabulary import SHOWN
from .clock import OutOfTime
from .grounder import facts_of
from .job import Job
from .native import Native
from .solver import Solver


def shown_atoms(job: Job, solutions: Sequence[Grid]) -> Iterator[tuple[str, ...]]:
    """From one answer set of each, under the plain rules: a shortcut may drop helper atoms."""
    if not (rules := showing(job.program)):
        job.warn(f"{job.program.sources[0].path}: the rules #show nothing but the solution")
        yield from [()] * len(solutions)
    elif solutions:
        solver = Solver(job, [*(s.node for s in job.program.rules), *rules], shown=SHOWN)
        solver.grounder.add_facts(facts_of(job, givens=True))
        solver.ground(job)
        job.warn(*solver.warnings)
        for grid in solutions:
            models = solver.search(list(map(solver.literal, entries(grid))), 1, job.clock).models
            if not models:
                raise OutOfTime
            yield tuple(str(atom.arguments[0]) for atom in sorted(map(Native.symbol, models[0])))
