"""Sudoku as a direct CNF, with a variable for each cell and digit, for MiniSat and CaDiCaL."""

from collections.abc import Iterator
from itertools import combinations

from pysat.solvers import Solver

from .task import NEIGHBOR_RULES, Flat, Task, houses, neighbors

_INCREMENTAL_SIDE = 12  # a larger grid is quicker with a CNF cut down by its givens
_SELECTORS = 500  # each lengthens every later model, so start afresh now and then

_live: dict[tuple[str, int, tuple[str, ...]], Solver] = {}


def minisat(task: Task, limit: int) -> list[Flat]:
    return _solve("minisat22", task, limit)


def cadical(task: Task, limit: int) -> list[Flat]:
    return _solve("cadical153", task, limit)


def _clauses(task: Task, alive: list[bool]) -> Iterator[list[int] | tuple[int, int]]:
    """Variable cell * side + digit. Those that are not `alive` are left out."""
    side = task.rows
    digits = range(1, side + 1)
    groups = [[cell * side + d for d in digits] for cell in range(side * side)]
    groups += [[cell * side + d for cell in house] for house in houses(side) for d in digits]
    for group in groups:
        yield (left := [x for x in group if alive[x]])
        yield from combinations([-x for x in left], 2)
    for rule in task.rules:
        for digit in digits:
            partners = [other for other in digits if NEIGHBOR_RULES[rule](digit, other)]
            for cell, beside in enumerate(neighbors(side, side)):
                support = [other * side + d for other in beside for d in partners]
                yield [-(cell * side + digit), *(x for x in support if alive[x])]


def _alive(task: Task) -> list[bool]:
    side = task.rows
    alive = [False] + [given in (0, d) for given in task.numbers for d in range(1, side + 1)]
    for house in houses(side):
        taken = [(cell, task.numbers[cell]) for cell in house if task.numbers[cell]]
        for cell in house:
            if not task.numbers[cell]:
                for _, digit in taken:
                    alive[cell * side + digit] = False
    return alive


def _new(name: str, task: Task, alive: list[bool]) -> Solver:
    solver = Solver(name=name)
    add = solver.solver.add_clause
    for clause in _clauses(task, alive):
        add(clause)
    for variable in range(1, len(alive)):
        if not alive[variable]:
            add([-variable])
    return solver


def _solve(name: str, task: Task, limit: int) -> list[Flat]:
    if task.clues:
        raise ValueError("the CNF has no cages or lines")
    side, variables = task.rows, task.rows**3
    if side > _INCREMENTAL_SIDE:
        solver = _new(name, task, _alive(task))
    else:
        key = name, side, task.rules
        if key not in _live or _live[key].nof_vars() > variables + _SELECTORS:
            _live[key] = _new(name, task, [True] * (variables + 1))
        solver = _live[key]
    selector = solver.nof_vars() + 1  # switches on the clauses that forbid solutions found
    assumed = [cell * side + given for cell, given in enumerate(task.numbers) if given]
    found: list[Flat] = []
    while solver.solve(assumed):
        true = [x for x in solver.get_model()[:variables] if x > 0]
        found.append([(x - 1) % side + 1 for x in true])
        if len(found) == limit:
            break
        solver.add_clause([-selector, *(-x for x, given in zip(true, task.numbers) if not given)])
        if len(found) == 1:
            assumed.insert(0, selector)
    solver.add_clause([-selector])
    return found
