"""Clues whose value stands outside the grid: sandwich sums and little killers."""

from collections.abc import Iterable
from itertools import pairwise

from ...puzzle import Cell
from .clues import Mark
from .fonts import vera
from .geometry import chevron, heading, moved
from .pen import Pen, Point

SAMPLES = (
    Mark("sandwich", ((2, 1), (2, 2), (2, 3)), (7,)),
    Mark("little-killer", ((1, 2), (2, 3)), (9,)),
)


def _step(mark: Mark, size: tuple[int, int]) -> Point | None:
    """The way that the clue points, if it starts at the edge and runs straight."""
    steps = {moved(b, a, -1) for a, b in pairwise(mark.cells)}
    (r, c), (rows, columns) = mark.cells[0], size
    if not steps and r in (1, rows) and c in (1, columns):  # a diagonal of one corner cell
        steps = {(1 if r == 1 else -1, -1 if c == 1 else 1)}
    if len(steps) != 1 or not mark.values:
        return None
    step = steps.pop()
    wanted = {"sandwich": [0, 1], "little-killer": [1, 1]}.get(mark.style)
    inside = 1 <= r - step[0] <= rows and 1 <= c - step[1] <= columns
    return step if sorted(map(abs, step)) == wanted and not inside else None


def places(marks: Iterable[Mark], size: tuple[int, int]) -> dict[Mark, Cell]:
    """The cell beyond the edge for each such clue."""
    return {
        mark: (mark.cells[0][0] - int(step[0]), mark.cells[0][1] - int(step[1]))
        for mark in marks
        if (step := _step(mark, size))
    }


def draw(pen: Pen, mark: Mark, place: Cell, shared: bool) -> None:
    """Up to three clues can share a place. Then each shrinks, and keeps to its own part."""
    way = heading(place, mark.cells[0])
    if mark.style == "sandwich":
        ahead, size = (-0.3, 0.36) if shared else (0.08, 0.48)
        pen.text(moved(place, way, ahead), mark.numbers, vera(), size, room=size * 1.5)
        return
    ahead, size, tail = (0.26, 0.25, 0.48) if shared else (-0.06, 0.42, 0.3)
    across = (0, 0.09 * way[1] * shared)
    pen.text(moved(moved(place, way, ahead), across), mark.numbers, vera(), size, room=size * 1.4)
    tip = moved(place, way, 0.63)
    pen.line([moved(place, way, tail), tip], 0.025)
    pen.line(chevron(tip, way, size / 4, size / 5), 0.025)
