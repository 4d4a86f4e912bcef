"""List the instances of a constraint on two cells of a line that show the same number.

    :- number((R,C),V), number((R,D),V), C < D, not shaded((R,C)), not shaded((R,D)).

Handing clingo every number as a fact costs more than solving does, and this join needs none. It
is read from the syntax tree, so literals may stand in any order, compare in any way, and say
anything of either cell. All else is left to clingo, and so is this if the module is deleted.
"""

import operator
from collections.abc import Callable, Iterator, Sequence
from typing import Any

from clingo.ast import ComparisonOperator

from ...kinds.atoms import Shaded
from ...puzzle import Grid, cells, rows_of
from ...rulebook.trees import NEGATED, POSITIVE, Tree, plain_atom
from ..codec import codec
from .solver import Solver

_TESTS = {
    ComparisonOperator.LessThan: operator.lt,
    ComparisonOperator.GreaterThan: operator.gt,
    ComparisonOperator.NotEqual: operator.ne,
}


def _names(term: Tree) -> list[str]:
    """The variables of ((R,C),V) or ((R,C),); nothing for any other arguments."""
    match term:
        case [("Function", "", [("Variable", r), ("Variable", c)], _), *rest]:
            names = [r, c, *(x[1] if x[0] == "Variable" else "_" for x in rest)]
            return [] if "_" in names else names
    return []


def _literals(solver: Solver, name: str, sign: int) -> Grid:
    """That of name(Cell) for each cell, from the ground program."""
    if (key := f"{name}/{sign}") not in solver.memo:
        atoms, symbols = solver.atoms(name, 1), codec(Shaded).symbols
        found = symbols([(cell,) for cell in cells(solver.size)], name)
        literals = (atoms.get(x, -solver.true) * (-1 if sign == NEGATED else 1) for x in found)
        solver.memo[key] = rows_of(literals, solver.size[1])
    grid: Grid = solver.memo[key]
    return grid


def lister(rule: Tree, given: str) -> Callable[[Solver, Grid, int], Iterator[Sequence[int]]] | None:
    if rule[:2] != ("Rule", ("Literal", POSITIVE, ("BooleanConstant", 0))) or len(rule[2]) != 5:
        return None
    atoms = [(atom[:2], _names(atom[2])) for atom in filter(None, map(plain_atom, rule[2]))]
    numbers = [names for what, names in atoms if what == (POSITIVE, given) and len(names) == 3]
    said = {tuple(names): what for what, names in atoms if len(names) == 2}
    if len(atoms) != 4 or len(numbers) != 2 or said.keys() != {tuple(x[:2]) for x in numbers}:
        return None
    (r, c, v), (s, d, w) = numbers
    if v != w or (r == s) == (c == d) or len({r, c, s, d, v}) != 4:
        return None
    match next(literal for literal in rule[2] if not plain_atom(literal)):
        case ("Literal", sign, ("Comparison", ("Variable", a), [(_, test, ("Variable", b))])):
            if sign != POSITIVE or test not in _TESTS or {a, b} != {r, c} ^ {s, d}:
                return None
        case _:
            return None
    # What is said of the earlier cell and of the later one, for each order that passes the test.
    left, right = (said[r, c], said[s, d]) if a in (r, c) else (said[s, d], said[r, c])
    both_orders = {(0, 1): (left, right), (1, 0): (right, left)}
    orders = [order for places, order in both_orders.items() if _TESTS[test](*places)]

    def bodies(solver: Solver, grid: Grid, guard: int) -> Iterator[Sequence[int]]:
        for order in dict.fromkeys(orders):
            tables: list[Any] = [grid, *(_literals(solver, name, sign) for sign, name in order)]
            for line, first, second in zip(*(x if r == s else zip(*x) for x in tables)):
                seen: dict[int, tuple[int, ...]] = {}
                for at, number in enumerate(line):
                    if number in seen:
                        for earlier in seen[number]:
                            yield first[earlier], second[at], guard
                        seen[number] += (at,)
                    elif number:
                        seen[number] = (at,)

    return bodies
