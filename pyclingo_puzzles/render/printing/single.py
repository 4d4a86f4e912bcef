"""One puzzle as a picture, with its title above and the names of its added rules below."""

import io
from contextlib import closing
from typing import NamedTuple

from ...board import Answer
from ...extras import needing
from ...kinds.base import title_of
from ...puzzle import Cell, Puzzle
from ...rulebook.editions import first_edited
from ...rulebook.program import Program
from ..doubts import CELL_NAMES, remarks, require_faithful
from ..scene import Scene
from . import pdf, svg
from .figure import Figure
from .fonts import LEADING, clean, vera
from .pen import Pen, Point

_CELL, _MARGIN, _NARROWEST = 40, 12, 200  # points; the last is room for text
_SMALL = 9  # points
_LARGEST = 14_000  # PDF readers stop at 14,400 points
_PIXELS_PER_POINT, _MOST_PIXELS = 2, 6000


class Picture(NamedTuple):
    """A drawing, and where its cells are. All lengths are in points, which are the SVG's units."""

    pen: Pen
    height: float
    width: float
    title: str
    corner: Point
    """The top left corner of r1c1, as (down, across)."""
    side: float
    """Of a cell."""

    def square(self, cell: Cell) -> tuple[float, float, float]:
        """The x, y and side of a cell."""
        y, x = (start + (index - 1) * self.side for start, index in zip(self.corner, cell))
        return x, y, self.side

    def svg(self) -> str:
        return svg.document(self.pen, self.height, self.width, self.title)

    def pdf(self) -> bytes:
        return pdf.document([self.pen.shapes()], self.height, self.width, self.title)

    def png(self) -> bytes:
        with needing("print", "--to png"):
            import pypdfium2
        scale = min(_PIXELS_PER_POINT, _MOST_PIXELS / max(self.height, self.width))
        file = io.BytesIO()
        with closing(pypdfium2.PdfDocument(self.pdf())) as document:
            document[0].render(scale).to_pil().save(file, "PNG")
        return file.getvalue()


def pictured(puzzle: Puzzle, program: Program, solution: Answer | None = None) -> Picture:
    drawn, pen = Figure.of(puzzle, program).knowing(solution), Pen()
    edits = ["Edited Rules"] if first_edited(puzzle) else []
    cell = min(_CELL, drawn.cell_within(_LARGEST, _LARGEST))
    tall, wide = (cells * cell for cells in drawn.size)
    # A constant is part of what the player must know, unless it only tunes the speed.
    settings = [f"{name} = {value}" for name, value in program.stated.items()]
    note = ", ".join([*map(title_of, puzzle.rules), *settings, *edits])
    doubts = " ".join([*found, CELL_NAMES]) if (found := remarks(drawn)) else ""
    room = max(wide, _NARROWEST) if puzzle.title or note or doubts else wide
    width, down = room + 2 * _MARGIN, float(_MARGIN)

    def words(text: str, bold: bool, size: float) -> float:
        lines, size = vera(bold).fit(text, size, room, 4 * size)
        height = len(lines) * size * LEADING + (_MARGIN if lines else 0)
        pen.lines((down + height / 2 + (-4 if bold else 4), width / 2), lines, vera(bold), size)
        return height

    down += words(puzzle.title, True, 16)
    across, (top, left) = (width - wide) / 2, drawn.bounds[0]
    drawn.draw(pen, (down, across), cell, solution)
    corner = down + (1 - top) * cell, across + (1 - left) * cell
    down += tall
    down += words(note, False, 12)
    lines = vera().wrap(doubts, _SMALL, room)  # however many: none may be cut short
    pen.lines(
        (down + _MARGIN + len(lines) * _SMALL * LEADING / 2, width / 2), lines, vera(), _SMALL
    )
    height = down + len(lines) * _SMALL * LEADING + _MARGIN * (2 if lines else 1)
    return Picture(pen, height, width, clean(puzzle.title) or clean(drawn.kind.title), corner, cell)


def picture(
    puzzle: Puzzle, program: Program, to: str, solution: Answer | None = None
) -> str | bytes:
    require_faithful(Scene.of(puzzle, program))
    drawn = pictured(puzzle, program, solution)
    if to == "svg":
        return drawn.svg()
    return drawn.png() if to == "png" else drawn.pdf()
