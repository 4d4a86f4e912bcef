"""Hitori by CaDiCaL, which keeps what it has learnt from one round of cuts to the next."""

from pysat.solvers import Cadical153

from .lazy_cuts import Clauses, solutions
from .task import Flat, Task


def cadical(task: Task, limit: int) -> list[Flat]:
    with Cadical153() as solver:

        def extend(clauses: Clauses) -> Flat | None:
            add = solver.add_clause
            for clause in clauses:
                add(clause)
            return [1 if x > 0 else 0 for x in solver.get_model()] if solver.solve() else None

        return solutions(task, limit, extend)
