"""One puzzle as a picture, with its title above and the names of its added rules below."""

from ...kinds.base import title_of
from ...puzzle import Grid, Puzzle
from ...rulebook.program import Program
from . import pdf, svg
from .figure import figure
from .fonts import LEADING, clean, vera
from .pen import Pen

_CELL, _MARGIN, _NARROWEST = 40, 12, 200  # points; the last is room for text
_LARGEST = 14_000  # PDF readers stop at 14,400 points


def picture(puzzle: Puzzle, program: Program, to: str, solution: Grid | None = None) -> str | bytes:
    drawn, pen = figure(puzzle, program), Pen()
    cell = min(_CELL, drawn.cell_within(_LARGEST, _LARGEST))
    tall, wide = (cells * cell for cells in drawn.size)
    settings = [f"{name} = {value}" for name, value in puzzle.const]
    note = ", ".join([*map(title_of, puzzle.rules), *settings]) if puzzle.rules else ""
    room = max(wide, _NARROWEST) if puzzle.title or note else wide
    width, down = room + 2 * _MARGIN, float(_MARGIN)

    def words(text: str, bold: bool, size: float) -> float:
        lines, size = vera(bold).fit(text, size, room, 4 * size)
        height = len(lines) * size * LEADING + _MARGIN * bool(lines)
        pen.lines((down + height / 2 + (-4 if bold else 4), width / 2), lines, vera(bold), size)
        return height

    down += words(puzzle.title, True, 16)
    drawn.draw(pen, (down, (width - wide) / 2), cell, solution)
    down += tall
    height = down + words(note, False, 12) + _MARGIN
    title = clean(puzzle.title) or clean(drawn.kind.title)
    if to == "svg":
        return svg.document(pen.shapes(), height, width, title)
    return pdf.document([pen.shapes()], height, width, title)
