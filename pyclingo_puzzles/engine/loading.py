"""A new solver with one puzzle on it."""

from collections.abc import Sequence
from dataclasses import replace

from ..rulebook.shortcuts import Level
from .grounder import facts_of
from .job import Job
from .solver import Solver


def new_solver(job: Job, with_givens: bool, options: Sequence[str] = ()) -> Solver:
    solver = Solver(job, job.program.nodes(Level.PRUNED if with_givens else Level.IMPLIED), options)
    solver.grounder.add_facts(facts_of(job, with_givens))
    solver.ground(job)
    job.warn(*solver.warnings)
    return solver


def for_long_search(job: Job, options: Sequence[str] = ()) -> Solver:
    """Ground against the givens, with the shortcuts that only a long search repays."""
    if job.program.spares_shortcuts:
        program = job.program.for_long_searches
        job.warn(*(text for text in program.warnings if text not in job.program.warnings))
        job = replace(job, program=program)
    return new_solver(job, True, options)
