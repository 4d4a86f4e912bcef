"""The usual pictures of signs in cells. Any other sign is drawn as it is typed."""

from ...glyphs import Glyph
from ...puzzle import DIAGONAL_WAYS, WAYS, Cell
from .fonts import vera
from .geometry import box, heading, moved, star
from .pen import BLACK, FILLS, MARKS, WHITE, Pen, Point

_ARROWS = {"up": (-1, 0), "down": (1, 0), "left": (0, -1), "right": (0, 1)}
_TREE = (
    (-0.4, 0),
    (0.0, 0.22),
    (0.0, 0.1),
    (0.27, 0.32),
    (0.27, 0.06),
    (0.4, 0.06),
)  # its right half
_TENT = (-0.34, 0), (0.32, 0.39), (0.32, 0.13), (0, 0), (0.32, -0.13), (0.32, -0.39)


def _arrow(pen: Pen, middle: Point, way: Cell) -> None:
    tip, neck, across = moved(middle, way, 0.32), moved(middle, way, 0.12), way[::-1]
    pen.line([moved(middle, way, -0.3), neck], 0.045, rounded=False)
    pen.area([[tip, moved(neck, across, 0.1), moved(neck, across, -0.1)]], BLACK)


def draw(pen: Pen, cell: Cell, sign: Glyph, number: Glyph | None) -> None:
    """With the number that shares its cell."""
    marks, ink, size = pen.on(MARKS).about("sign", cell), BLACK, 0.5
    at: Point = cell
    if sign.name in ("white", "black"):
        ink = BLACK if sign.name == "white" else WHITE
        marks.disc(cell, 0.35, WHITE - ink, BLACK, 0.04)
    elif sign.name == "block":
        ink = WHITE
        marks.on(FILLS).area([box(cell, 1, 1)], BLACK)
    elif sign.name == "tree":
        halves = [*_TREE, *((down, -across) for down, across in reversed(_TREE))]
        marks.area([[moved(cell, point) for point in halves]], 0.6, BLACK, 0.025)
    elif way := _ARROWS.get(sign.name):
        aside = (0, 1) if way[0] else (-1, 0)  # to the right of the number, or above it
        _arrow(marks, moved(cell, aside, 0.28 if number else 0), way)
        at = moved(cell, aside, -0.12)
    else:
        text = number.text + sign.text if number else sign.text
        marks.text(cell, text, vera(), 0.56, room=0.8)
        return
    if number:
        pen.about(number.role, cell).text(at, number.text, vera(), size, ink, room=0.55)


def token(pen: Pen, cell: Cell, style: str) -> None:
    """What a kind puts in a cell in place of shading it."""
    if style == "stars":
        pen.area([star(moved(cell, (0.03, 0)), 0.39)], BLACK)
    elif style == "tents":
        pen.area([[moved(cell, point) for point in _TENT]], BLACK)
    else:
        pen.disc(cell, 0.19, WHITE, BLACK, 0.05)
        for way in (heading((0, 0), step) for step in (*WAYS, *DIAGONAL_WAYS)):
            pen.line([moved(cell, way, 0.28), moved(cell, way, 0.38)], 0.045)
