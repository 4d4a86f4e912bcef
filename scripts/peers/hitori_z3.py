"""Hitori by Z3's incremental finite-domain solver. Text is far quicker than its Python terms."""

import re

import z3

from .lazy_cuts import Clauses, solutions
from .task import Flat, Task

_TRUE = re.compile(r"x(\d+) \(\) Bool\s+true")


def solve(task: Task, limit: int) -> list[Flat]:
    solver = z3.SolverFor("QF_FD")
    names = [f"x{cell}" for cell in range(len(task.numbers))]
    literal = ["", *names, *(f"(not {name})" for name in reversed(names))]
    solver.from_string("".join(f"(declare-const {name} Bool)" for name in names))

    def extend(clauses: Clauses) -> Flat | None:
        lines = (" ".join([literal[x] for x in clause]) for clause in clauses)
        solver.from_string("".join(f"(assert (or {line}))" for line in lines))
        if solver.check() != z3.sat:
            return None
        shaded = [0] * len(names)
        for cell in _TRUE.findall(solver.model().sexpr()):
            shaded[int(cell)] = 1
        return shaded

    return solutions(task, limit, extend)
