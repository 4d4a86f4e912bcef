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


class Editor:
    """What an editor shows after a key that adds a given, on one CaDiCaL that keeps all it knows.

    Solutions that still fit are kept, and so is each digit that was found to be impossible.
    """

    def __init__(self, task: Task) -> None:
        self._side, self._variables = task.rows, task.rows**3
        self._solver = _new("cadical153", task, [True] * (self._variables + 1))
        self._givens: list[int] = []
        self._found: list[set[int]] = []
        self._possible = set(range(1, self._variables + 1))

    def _find(self, *assumed: int) -> bool:
        if found := self._solver.solve([*self._givens, *assumed]):
            self._found.append({x for x in self._solver.get_model()[: self._variables] if x > 0})
        return found

    def verdict(self, task: Task) -> int:
        """How many solutions there are, up to 2."""
        self._givens = [cell * self._side + v for cell, v in enumerate(task.numbers) if v]
        self._found = [grid for grid in self._found if grid.issuperset(self._givens)]
        if len(self._found) == 1 or (not self._found and self._find()):
            selector = self._solver.nof_vars() + 1
            self._solver.add_clause([-selector, *(-x for x in self._found[0])])
            self._find(selector)
            self._solver.add_clause([-selector])
        return min(2, len(self._found))

    def candidates(self) -> list[list[int]]:
        """For each cell, the digits that it has in some solution. Call `verdict` first."""
        if len(self._found) < 2:
            self._possible = set().union(*self._found)
        unseen = self._possible.difference(*self._found)
        while unseen:
            self._solver.set_phases(unseen)  # so that each solution shows many new digits
            if self._find(wanted := min(unseen)):
                unseen -= self._found[-1]
            else:
                unseen.remove(wanted)
                self._possible.remove(wanted)
        digits = range(1, self._side + 1)
        starts = range(0, self._variables, self._side)
        return [[d for d in digits if start + d in self._possible] for start in starts]


def _solve(name: str, task: Task, limit: int) -> list[Flat]:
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
