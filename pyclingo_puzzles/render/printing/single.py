"""One puzzle as a picture, with its title above and the names of its added rules below."""

from typing import NamedTuple

from ...kinds.base import title_of
from ...puzzle import Cell, Grid, Puzzle
from ...rulebook.program import Program
from . import pdf, svg
from .figure import Figure
from .fonts import LEADING, clean, vera
from .pen import Pen, Point

_CELL, _MARGIN, _NARROWEST = 40, 12, 200  # points; the last is room for text
_LARGEST = 14_000  # PDF readers stop at 14,400 points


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
        return svg.document(self.pen.shapes(), self.height, self.width, self.title)

    def pdf(self) -> bytes:
        return pdf.document([self.pen.shapes()], self.height, self.width, self.title)


def pictured(puzzle: Puzzle, program: Program, solution: Grid | None = None) -> Picture:
    drawn, pen = Figure.of(puzzle, program).knowing(solution), Pen()
    cell = min(_CELL, drawn.cell_within(_LARGEST, _LARGEST))
    tall, wide = (cells * cell for cells in drawn.size)
    settings = [f"{name} = {value}" for name, value in puzzle.const]
    # A kind's own constants are part of what its player must know, unless they only tune it.
    own = {name for name, _ in puzzle.const if f"{{{name}}}" in program.sources[0].summary}
    note = ", ".join([*map(title_of, puzzle.rules), *settings]) if puzzle.rules or own else ""
    room = max(wide, _NARROWEST) if puzzle.title or note else wide
    width, down = room + 2 * _MARGIN, float(_MARGIN)

    def words(text: str, bold: bool, size: float) -> float:
        lines, size = vera(bold).fit(text, size, room, 4 * size)
        height = len(lines) * size * LEADING + _MARGIN * bool(lines)
        pen.lines((down + height / 2 + (-4 if bold else 4), width / 2), lines, vera(bold), size)
        return height

    down += words(puzzle.title, True, 16)
    across, (top, left) = (width - wide) / 2, drawn.bounds[0]
    drawn.draw(pen, (down, across), cell, solution)
    corner = down + (1 - top) * cell, across + (1 - left) * cell
    down += tall
    height = down + words(note, False, 12) + _MARGIN
    return Picture(pen, height, width, clean(puzzle.title) or clean(drawn.kind.title), corner, cell)


def picture(puzzle: Puzzle, program: Program, to: str, solution: Grid | None = None) -> str | bytes:
    drawn = pictured(puzzle, program, solution)
    return drawn.svg() if to == "svg" else drawn.pdf()
