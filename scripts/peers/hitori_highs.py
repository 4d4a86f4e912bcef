"""Hitori as a 0-1 integer program for HiGHS. SciPy has no callbacks, so each round starts anew."""

import numpy as np
from scipy.optimize import Bounds, LinearConstraint, milp
from scipy.sparse import csr_matrix

from .lazy_cuts import Clauses, solutions
from .task import Flat, Task

_INFEASIBLE = 2


def solve(task: Task, limit: int) -> list[Flat]:
    size = len(task.numbers)
    literals: list[int] = []
    starts, least = [0], []

    def extend(clauses: Clauses) -> Flat | None:
        for clause in clauses:
            literals.extend(clause)
            starts.append(len(literals))
            least.append(1 - sum(x < 0 for x in clause))
        signed = np.array(literals)
        matrix = csr_matrix((np.sign(signed), abs(signed) - 1, starts), shape=(len(least), size))
        result = milp(
            np.zeros(size),
            constraints=LinearConstraint(matrix, least, np.inf),
            integrality=np.ones(size),
            bounds=Bounds(0, 1),
        )
        if result.status == _INFEASIBLE:
            return None
        if not result.success:
            raise RuntimeError(result.message)
        return [round(x) for x in result.x.tolist()]

    return solutions(task, limit, extend)
