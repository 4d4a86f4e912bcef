"""A puzzle as the peers see it: flat lists, with cells counted from 0 in reading order."""

from functools import lru_cache
from math import isqrt
from typing import NamedTuple

Flat = list[int]
NEIGHBOR_RULES = {
    "consecutive-neighbors": lambda a, b: abs(a - b) == 1,
    "dutch-neighbors": lambda a, b: abs(a - b) >= 4,
}


class Task(NamedTuple):
    kind: str
    rows: int
    columns: int
    numbers: tuple[int, ...]
    """0 for an empty cell."""
    rules: tuple[str, ...] = ()


@lru_cache(maxsize=8)
def neighbors(rows: int, columns: int) -> list[list[int]]:
    found: list[list[int]] = [[] for _ in range(rows * columns)]
    for cell, beside in enumerate(found):
        if cell % columns:
            beside.append(cell - 1)
            found[cell - 1].append(cell)
        if cell >= columns:
            beside.append(cell - columns)
            found[cell - columns].append(cell)
    return found


@lru_cache(maxsize=8)
def houses(side: int) -> list[list[int]]:
    """A Sudoku's rows, columns and boxes. Boxes are as near square as can be, and lie flat."""
    height = max(h for h in range(1, isqrt(side) + 1) if side % h == 0)
    width, span = side // height, range(side)
    boxes = [
        [(top + r) * side + left + c for r in range(height) for c in range(width)]
        for top in span[::height]
        for left in span[::width]
    ]
    rows = [[r * side + c for c in span] for r in span]
    return [*rows, *map(list, zip(*rows)), *boxes]


def twins(task: Task) -> list[list[int]]:
    """The groups of Hitori cells that show one number in one line."""
    groups: dict[tuple[int, int], list[int]] = {}
    for cell, number in enumerate(task.numbers):
        if number:
            row, column = divmod(cell, task.columns)
            groups.setdefault((row, number), []).append(cell)
            groups.setdefault((~column, number), []).append(cell)
    return [group for group in groups.values() if len(group) > 1]


def pieces(beside: list[list[int]], shaded: Flat) -> list[list[int]]:
    """The connected pieces of the unshaded cells."""
    seen, found = list(shaded), []
    for start in range(len(seen)):
        if not seen[start]:
            seen[start], piece = 1, [start]
            for cell in piece:
                for other in beside[cell]:
                    if not seen[other]:
                        seen[other] = 1
                        piece.append(other)
            found.append(piece)
    return found
