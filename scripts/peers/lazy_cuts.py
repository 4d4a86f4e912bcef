"""Hitori as clauses, with white-neighbor clauses and a cut for each island that turns up.

Variable i + 1 says that cell i is shaded. Five solvers run this one model.
"""

from collections.abc import Callable
from itertools import combinations

from .task import Flat, Task, neighbors, pieces, twins

Clauses = list[list[int]]
Extend = Callable[[Clauses], Flat | None]
"""Add these clauses to those added before, and give a shading that meets them all."""


def solutions(task: Task, limit: int, extend: Extend) -> list[Flat]:
    beside = neighbors(task.rows, task.columns)
    clauses = [[~a, ~b] for a, others in enumerate(beside) for b in others if a < b]
    clauses += [[a + 1, b + 1] for group in twins(task) for a, b in combinations(group, 2)]
    if len(beside) > 3:
        clauses += [[~other for other in others] for others in beside]
    else:  # one cell may be unshaded alone, but one must be
        clauses.append([~cell for cell in range(len(beside))])
    found: list[Flat] = []
    while len(found) < limit and (shaded := extend(clauses)) is not None:
        *islands, _ = sorted(pieces(beside, shaded), key=len)
        # Cells beside a wall are unshaded, so a whole wall always parts two unshaded cells.
        clauses = [list({~b for a in cells for b in beside[a] if shaded[b]}) for cells in islands]
        if not islands:
            found.append(shaded)
            clauses = [[~cell if on else cell + 1 for cell, on in enumerate(shaded)]]
    return found
