"""Hitori by Pumpkin, a lazy clause generation solver, on one live model."""

from pumpkin_solver import Model, SatisfactionResult
from pumpkin_solver.constraints import Clause

from .lazy_cuts import Clauses, solutions
from .task import Flat, Task


def solve(task: Task, limit: int) -> list[Flat]:
    model = Model()
    tag = model.new_constraint_tag()
    shaded = [model.new_boolean_variable() for _ in task.numbers]
    literal = [None, *shaded, *(x.negate() for x in reversed(shaded))]  # indexed from both ends

    def extend(clauses: Clauses) -> Flat | None:
        try:
            for clause in clauses:
                model.add_constraint(Clause([literal[x] for x in clause], tag))
        except RuntimeError:  # its way of saying that the clause contradicts what is known
            return None
        result = model.satisfy()
        if not isinstance(result, SatisfactionResult.Satisfiable):
            return None
        return list(map(int, map(result._0.bool_value, shaded)))

    return solutions(task, limit, extend)
