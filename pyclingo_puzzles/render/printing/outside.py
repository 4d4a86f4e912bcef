"""Clues whose value stands outside the grid."""

from ...puzzle import Cell
from ..scene import Mark
from .fonts import vera
from .geometry import chevron, heading, moved
from .pen import Pen

SAMPLES = (
    Mark("sandwich", ((2, 1), (2, 2), (2, 3)), (7,)),
    Mark("outside", ((2, 1), (2, 2), (2, 3)), (2,)),
    Mark("little-killer", ((1, 2), (2, 3)), (9,)),
)


def draw(pen: Pen, mark: Mark, place: Cell, shared: bool) -> None:
    """Up to three clues can share a place. Then each shrinks, and keeps to its own part."""
    way = heading(place, mark.cells[0])
    if mark.style == "stacked":
        for k, value in enumerate(reversed(mark.values or (0,))):
            pen.text(moved(place, way, -k), str(value), vera(), 0.56, room=0.76)
        return
    if mark.style != "little-killer":
        ahead, size = (-0.3, 0.36) if shared else (0.08, 0.48)
        pen.text(moved(place, way, ahead), mark.numbers, vera(), size, room=size * 1.5)
        return
    ahead, size, tail = (0.26, 0.25, 0.48) if shared else (-0.06, 0.42, 0.3)
    across = (0, 0.09 * way[1] if shared else 0)
    pen.text(moved(moved(place, way, ahead), across), mark.numbers, vera(), size, room=size * 1.4)
    tip = moved(place, way, 0.63)
    pen.line([moved(place, way, tail), tip], 0.025)
    pen.line(chevron(tip, way, size / 4, size / 5), 0.025)
