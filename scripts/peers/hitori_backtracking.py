"""Hitori by plain backtracking: forced cells are filled at once, and an island ends a branch.

Shaded cells cut the grid exactly when, joined by their corners and to the border, they close a
loop. A union-find sees that as each cell is shaded.
"""

from .task import Flat, Task, neighbors, twins

_OPEN = -1


def solve(task: Task, limit: int) -> list[Flat]:
    rows, columns, size = task.rows, task.columns, len(task.numbers)
    beside = neighbors(rows, columns)
    equals: list[list[int]] = [[] for _ in range(size)]
    for group in twins(task):
        for cell in group:
            equals[cell] += [other for other in group if other != cell]
    links = [_links(cell, rows, columns) for cell in range(size)]
    state, parent = [_OPEN] * size + [1], list(range(size + 1))  # the last one is the border
    trail: list[tuple[list[int], int, int]] = []

    def assign(cell: int, value: int) -> bool:
        queue = [(cell, value)]
        for cell, value in queue:
            if state[cell] != _OPEN:
                if state[cell] != value:
                    return False
                continue
            state[cell] = value
            trail.append((state, cell, _OPEN))
            queue += [(other, 1 - value) for other in (beside if value else equals)[cell]]
            if value and not join(cell):
                return False
        return True

    def join(root: int) -> bool:
        for other in links[root]:
            if state[other] == 1:
                while parent[other] != other:
                    other = parent[other]
                if other == root:
                    return False
                root, child = max(root, other), min(root, other)
                parent[child] = root
                trail.append((parent, child, child))
        return True

    # A cell with no twin is seldom shaded, and branching on it early would double the work.
    order = sorted(range(size), key=lambda cell: not equals[cell])
    found: list[Flat] = []
    branches = [(0, 0, 0), (0, 1, 0)]  # place in the order, value, length of the trail
    while branches and len(found) < limit:
        at, value, mark = branches.pop()
        while len(trail) > mark:
            array, index, old = trail.pop()
            array[index] = old
        if assign(order[at], value):
            while at < size and state[order[at]] != _OPEN:
                at += 1
            if at == size:
                found.append(state[:size])
            else:
                branches += [(at, 0, len(trail)), (at, 1, len(trail))]
    return found


def _links(cell: int, rows: int, columns: int) -> list[int]:
    r, c = divmod(cell, columns)
    border = rows * columns
    if min(rows, columns) == 1:  # any cell but an end meets the border twice, as does a lone one
        return [border] * (1 if (cell == 0) != (cell == border - 1) else 2)
    corners = [(s, d) for s in (r - 1, r + 1) for d in (c - 1, c + 1)]
    inside = [s * columns + d for s, d in corners if 0 <= s < rows and 0 <= d < columns]
    return inside + [border] * (len(inside) < 4)
