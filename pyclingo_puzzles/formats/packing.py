"""Geometry and packing that several formats share: gaps, walls, points, and numbers outside."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping
from itertools import groupby, product

from ..puzzle import (
    Cell,
    Clue,
    Grid,
    PuzzleError,
    cell_name,
    cells,
    entries,
    pieces_joined_by,
    rows_of,
)
from .common import Size

Edge = tuple[Cell, Cell]


def packed(
    items: Iterable[str], letters: str, join: Callable[[Iterable[str]], str] = "".join
) -> str:
    """The items in a row. The Nth letter stands for N empty ones."""
    parts = []
    for shown, run in groupby(items, bool):
        if shown:
            parts.append(join(run))
        else:
            full, rest = divmod(len(list(run)), len(letters))
            parts.append(letters[-1] * full + (letters[rest - 1] if rest else ""))
    return "".join(parts)


def edges(size: Size, down: int, across: int) -> list[Edge]:
    """Each cell with its neighbour that way, row by row."""
    inner = cells((size[0] - down, size[1] - across))
    return [((r, c), (r + down, c + across)) for r, c in inner]


def inner_edges(size: Size) -> list[Edge]:
    return edges(size, 0, 1) + edges(size, 1, 0)


def as_regions(size: Size, groups: Iterable[Iterable[Cell]]) -> Grid:
    number = {cell: k for k, group in enumerate(groups, 1) for cell in group}
    return rows_of(map(number.__getitem__, cells(size)), size[1])


def walled(size: Size, walls: Iterable[Edge]) -> Grid:
    """The regions that these walls enclose."""
    walls = sorted(walls)
    regions = as_regions(size, pieces_joined_by(cells(size), set(inner_edges(size)) - set(walls)))
    region = dict(entries(regions))
    for a, b in walls:
        if region[a] == region[b]:
            raise PuzzleError(
                f"the wall between {cell_name(a)} and {cell_name(b)} is within one region, "
                "and we have walls only around regions"
            )
    return regions


def points(size: Size) -> list[tuple[Cell, ...]]:
    """For each centre, inner side and inner corner in reading order, the cells that touch it."""
    halves = cells((2 * size[0] - 1, 2 * size[1] - 1))
    return [
        tuple(product(range((r + 1) // 2, r // 2 + 2), range((c + 1) // 2, c // 2 + 2)))
        for r, c in halves
    ]


def line_from(place: Cell, size: Size) -> tuple[Cell, ...]:
    """The row or column that a place outside the grid looks along, from its nearest cell on."""
    r, c = place
    line = tuple(x for x in cells(size) if x[0] == r or x[1] == c)
    if len(line) not in size or (1 <= r <= size[0]) == (1 <= c <= size[1]):
        raise PuzzleError("a number outside the grid is in line with no row and no column")
    return line[::-1] if r > size[0] or c > size[1] else line


def clues_outside(numbers: Mapping[Cell, int], size: Size, rule: str, shape: str) -> list[Clue]:
    """A `view` is read from where its number stands, and any other clue in reading order."""
    values = defaultdict(list)
    for place in sorted(numbers):
        values[line_from(place, size)].append(numbers[place])
    return [
        Clue(rule, line if shape == "view" else tuple(sorted(line)), tuple(own))
        for line, own in values.items()
    ]
