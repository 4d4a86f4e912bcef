"""The pages of puzzles and of answers."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from .chapters import Item
from .design import GREY, Design
from .geometry import box
from .pen import BLACK, WHITE, Pen, Point

_LAYOUTS = {12: (4, 3), 6: (3, 2), 4: (2, 2), 2: (2, 1), 1: (1, 1)}  # rows and columns
_GAP, _LARGEST_CELL = 24, 54  # points
_TO_READ, _TO_WRITE_IN, _WITH_CLUES = 8, 14, 20  # the smallest cells that serve


class Sheet(NamedTuple):
    heading: str
    items: Sequence[Item]
    layout: int
    answers: bool


def _caption_height(design: Design, answers: bool) -> float:
    return design.type_size * (1.5 if answers else 2.4)


def _slot(design: Design, layout: int, answers: bool) -> tuple[float, float]:
    """The room for one grid, without its caption."""
    rows, columns = _LAYOUTS[layout]
    gap = _GAP * (0.6 if answers else 1)
    height = design.height / rows - gap - _caption_height(design, answers)
    return height, (design.width - gap * (columns - 1)) / columns


def sheets(
    design: Design, heading: str, items: Sequence[Item], most: int, answers: bool = False
) -> Iterator[Sheet]:
    """`most` to a page, or fewer where their cells would be too small to use."""

    def suits(item: Item, layout: int) -> bool:
        cell = item.figure.cell_within(*_slot(design, layout, answers))
        least = _TO_READ if answers else _WITH_CLUES if item.figure.marks else _TO_WRITE_IN
        return layout == 1 or cell >= least

    start = 0
    while start < len(items):
        layout = next(
            n for n in _LAYOUTS if n <= most and all(suits(i, n) for i in items[start : start + n])
        )
        yield Sheet(heading, items[start : start + layout], layout, answers)
        start += layout


def _caption(pen: Pen, design: Design, item: Item, width: float) -> None:
    """The number, title and grade, along a line that starts at the pen's origin."""
    size, puzzle = design.type_size, item.figure.puzzle
    badge = max(size * 2.1, design.bold.width(str(item.number), size) + size)
    pen.area([box((0, badge / 2), size * 1.55, badge)], BLACK)
    pen.text((0, badge / 2), str(item.number), design.bold, size, WHITE)
    aside, symbols = item.grade.title(), puzzle.alphabet[: len(puzzle.grid)]
    if symbols and not "123456789".startswith(symbols):
        aside = f"{symbols[0]} to {symbols[-1]}, {aside}"
    pen.text((0, width), aside, design.plain, size * 0.85, GREY, "end")
    room = width - badge - design.plain.width(aside, size * 0.85) - size * 1.4
    lines, fitted = design.plain.fit(puzzle.title, size * 0.9, room, size * 2.1)
    pen.lines((0, badge + size * 0.6), lines, design.plain, fitted, "start")


def draw(design: Design, sheet: Sheet, number: int) -> Pen:
    items, answers = sheet.items, sheet.answers
    ends = [str(item.number) if answers else item.grade.title() for item in (items[0], items[-1])]
    pen = design.page(number, sheet.heading, " to ".join(dict.fromkeys(ends)))
    rows, columns = _LAYOUTS[sheet.layout]
    height, width = _slot(design, sheet.layout, answers)
    above, size = _caption_height(design, answers), design.type_size
    cells = [min(item.figure.cell_within(height, width), _LARGEST_CELL) for item in items]
    tallest = max(cell * item.figure.size[0] for cell, item in zip(cells, items))
    spare = design.height / rows - above - tallest
    for index, (item, cell) in enumerate(zip(items, cells)):
        row, column = divmod(index, columns)
        wide = item.figure.size[1] * cell
        left = column * (design.width - width) / max(columns - 1, 1)
        top = row * design.height / rows + spare * 0.35
        corner: Point = top + above, left + (width - wide) / 2
        if answers:
            at = top + size * 0.6, corner[1]
            pen.text(at, str(item.number), design.bold, size * 0.85, anchor="start")
        else:
            span = max(wide, min(width, 150))  # a narrow grid still needs room for its caption
            _caption(pen.at((top + size * 0.9, left + (width - span) / 2)), design, item, span)
        item.figure.draw(pen, corner, cell, item.solution if answers else None)
    return pen
