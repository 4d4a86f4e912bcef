"""What puzz.link and Tatham's game IDs pack alike: runs of empty cells, and walls."""

from collections.abc import Callable, Iterable
from itertools import groupby

from ..puzzle import Cell, Grid, cells, rows_of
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
            parts.append(letters[-1] * full + letters[rest - 1] * bool(rest))
    return "".join(parts)


def edges(size: Size, down: int, across: int) -> list[Edge]:
    """Each cell with its neighbour that way, row by row."""
    inner = cells((size[0] - down, size[1] - across))
    return [((r, c), (r + down, c + across)) for r, c in inner]


def as_regions(size: Size, groups: Iterable[Iterable[Cell]]) -> Grid:
    number = {cell: k for k, group in enumerate(groups, 1) for cell in group}
    return rows_of(map(number.__getitem__, cells(size)), size[1])
