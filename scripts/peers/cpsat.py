"""OR-Tools CP-SAT on one worker: Hitori by lazy cuts, Sudoku by the natural integer model."""

from ortools.sat.python import cp_model

from .lazy_cuts import Clauses, solutions
from .task import Flat, Task, houses


def _solver() -> cp_model.CpSolver:
    solver = cp_model.CpSolver()
    solver.parameters.num_workers = 1
    # With no objective, the linear relaxation and the search for symmetry only cost time.
    solver.parameters.linearization_level = 0
    solver.parameters.symmetry_level = 0
    return solver


def hitori(task: Task, limit: int) -> list[Flat]:
    model, solver = cp_model.CpModel(), _solver()
    # It cannot keep its state between rounds, and would presolve again in each.
    solver.parameters.cp_model_presolve = False
    solver.parameters.cp_model_probing_level = 0
    shaded = [model.new_bool_var("") for _ in task.numbers]
    literal = [None, *shaded, *(~x for x in reversed(shaded))]  # indexed from both ends

    def extend(clauses: Clauses) -> Flat | None:
        for clause in clauses:
            model.add_bool_or([literal[x] for x in clause])
        if solver.solve(model) == cp_model.INFEASIBLE:
            return None
        return list(solver.response_proto.solution)

    return solutions(task, limit, extend)


class _Collector(cp_model.CpSolverSolutionCallback):
    def __init__(self, digits: list[cp_model.IntVar], limit: int) -> None:
        super().__init__()
        self.digits, self.limit, self.found = digits, limit, list[Flat]()

    def on_solution_callback(self) -> None:
        if (grid := list(map(self.value, self.digits))) not in self.found:
            self.found.append(grid)
        if len(self.found) >= self.limit:
            self.stop_search()


def enumerated(model: cp_model.CpModel, digits: list[cp_model.IntVar], limit: int) -> list[Flat]:
    """One search that goes on past a solution: a second would have to learn it all again."""
    solver, collector = _solver(), _Collector(digits, limit)
    solver.parameters.enumerate_all_solutions = limit > 1
    status = solver.solve(model, collector)
    if len(collector.found) < limit and status not in (cp_model.OPTIMAL, cp_model.INFEASIBLE):
        raise RuntimeError(f"CP-SAT ended with {solver.status_name(status)}")
    return collector.found


def sudoku(task: Task, limit: int) -> list[Flat]:
    if task.rules:
        raise ValueError("the CP-SAT model has no neighbor rules")
    model = cp_model.CpModel()
    digits = [model.new_int_var(given or 1, given or task.rows, "") for given in task.numbers]
    for house in houses(task.rows):
        model.add_all_different([digits[cell] for cell in house])
    return enumerated(model, digits, limit)
