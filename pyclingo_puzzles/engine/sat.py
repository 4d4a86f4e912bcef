"""Solving the compiled clauses with python-sat."""

import time
from collections.abc import Iterable, Sequence
from threading import Event

from ..extras import needing
from ..puzzle import Grid, PuzzleError, blank, filled
from .clauses import Clauses
from .clock import OutOfTime
from .job import Job

SOLVERS = {"minisat": "minisat22", "cadical": "cadical153"}
_SLICE = 5000  # conflicts between looks at the clock, since CaDiCaL cannot be interrupted


def compiled(job: Job) -> Clauses:
    """The puzzle as clauses whose models are exactly its solutions."""
    cnf = Clauses(job, [s.node for s in job.program.statements])
    hint = "; --connectivity distance needs none" * ("connectivity" in job.program.constants)
    if cnf.atoms("lazy_connectivity", 0):
        raise PuzzleError("cannot compile lazy connectivity to CNF; --connectivity distance can be")
    cnf.require_exact(hint)
    job.heard.update(dict.fromkeys(cnf.warnings))
    return cnf


def grid_of(job: Job, cnf: Clauses, model: Iterable[int]) -> Grid:
    chosen = (cnf.entries[x - 1] for x in model if 0 < x <= len(cnf.entries))
    return filled(blank(job.puzzle.size), chosen)


def solutions(
    job: Job, cnf: Clauses, engine: str, limit: int, stats: dict[str, float]
) -> tuple[list[Grid], bool]:
    with needing("sat", f"--engine {engine}"):
        from pysat.solvers import Solver
    found: list[Grid] = []
    stopped = Event()

    def search() -> bool:
        started, verdict = time.perf_counter(), None
        with Solver(name=SOLVERS[engine], bootstrap_with=cnf.clauses) as solver:
            while verdict is not False and not stopped.is_set() and not 0 < limit <= len(found):
                solver.conf_budget(_SLICE)
                if verdict := solver.solve_limited():
                    model: Sequence[int] = solver.get_model()[: len(cnf.entries)]
                    found.append(grid_of(job, cnf, model))
                    solver.add_clause([-x for x in model if x > 0 or not job.kind.fills_in])
            counts = solver.accum_stats()
        stats.update(choices=counts["decisions"], conflicts=counts["conflicts"])
        stats["solving_seconds"] = time.perf_counter() - started
        return verdict is False

    # In the main thread python-sat would install a Ctrl-C handler of its own, which can crash.
    try:
        exhausted = job.clock.watch(search, stopped.set)
    except OutOfTime:
        exhausted = False
    return found[:], exhausted
