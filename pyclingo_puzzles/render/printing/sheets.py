"""The pages of puzzles and of answers."""

from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import NamedTuple

from ...puzzle import PuzzleError
from ...results import GRADES
from .chapters import Chapter, Item
from .design import GREY, Design
from .fonts import LEADING, SMALLEST
from .geometry import box
from .pen import BLACK, WHITE, Pen, Point

_LAYOUTS = {12: (4, 3), 6: (3, 2), 4: (2, 2), 2: (2, 1), 1: (1, 1)}  # rows and columns
_GAP, _LARGEST_CELL = 24, 54  # points
_TO_READ, _TO_WRITE_IN, _WITH_CLUES = 8, 14, 20  # the smallest cells that serve
_SMALL = 0.85  # of the usual type


class Sheet(NamedTuple):
    heading: str
    items: Sequence[Item]
    layout: int
    answers: bool
    rules: Sequence[str] = ()
    """Lines to go above the puzzles."""


class _Slots(NamedTuple):
    """How a sheet divides its page."""

    rows: int
    columns: int
    top: float
    height: float
    """Of the room for one grid, without its caption and its note."""
    width: float
    above: float
    below: float

    def cell(self, item: Item) -> float:
        return min(item.figure.cell_within(self.height, self.width), _LARGEST_CELL)


def _note(design: Design, item: Item, width: float) -> list[str]:
    return design.italic.wrap(item.note, design.type_size * _SMALL, width)


def _slots(design: Design, sheet: Sheet) -> _Slots:
    rows, columns = _LAYOUTS[sheet.layout][:: -1 if design.paper[1] > design.paper[0] else 1]
    size, gap = design.type_size, _GAP * (0.6 if sheet.answers else 1)
    line = size * _SMALL * LEADING
    top = len(sheet.rules) * line + (size if sheet.rules else 0)
    width = (design.width - gap * (columns - 1)) / columns
    noted = 0 if sheet.answers else max(len(_note(design, item, width)) for item in sheet.items)
    above, below = size * (1.5 if sheet.answers else 2.4), noted * line
    height = (design.height - top) / rows - gap - above - below
    return _Slots(rows, columns, top, height, width, above, below)


def smallest_type(design: Design, sheet: Sheet, item: Item) -> float:
    """In points, inside the grid."""
    share = item.figure.smallest_type(item.solution if sheet.answers else None)
    return share * _slots(design, sheet).cell(item)


def _suits(design: Design, sheet: Sheet) -> bool:
    slots = _slots(design, sheet)
    for item in sheet.items:
        least = _TO_READ if sheet.answers else _WITH_CLUES if item.figure.marks else _TO_WRITE_IN
        if slots.cell(item) < least or smallest_type(design, sheet, item) < SMALLEST:
            return False
    return True


def sheets(
    design: Design,
    heading: str,
    items: Sequence[Item],
    most: int,
    answers: bool = False,
    rules: Sequence[str] = (),
) -> Iterator[Sheet]:
    """`most` to a page, or fewer where their cells or their type would be too small to use."""
    start = 0
    while start < len(items):
        tried = (
            Sheet(heading, items[start : start + n], n, answers, rules)
            for n in _LAYOUTS
            if n <= most
        )
        sheet = next(x for x in tried if x.layout == 1 or _suits(design, x))
        if _slots(design, sheet).height < design.height / 4 and sheet.layout == 1:
            raise PuzzleError(
                f"puzzle {items[start].number}: its note and rules leave no room for the grid"
            )
        yield sheet
        start += sheet.layout


def puzzles(design: Design, chapter: Chapter) -> Iterator[Sheet]:
    if chapter.show_rules != "page":
        yield from sheets(design, chapter.title, chapter.items, chapter.per_page)
        return
    for rules, items in groupby(chapter.items, lambda item: item.rules):
        words = " ".join([rules.basics, *(passage.words for passage in rules.passages)])
        lines = design.plain.wrap(words, design.type_size * _SMALL, design.width)
        yield from sheets(design, chapter.title, list(items), chapter.per_page, rules=lines)


def _caption(pen: Pen, design: Design, item: Item, width: float) -> None:
    """The number, title and grade, along a line that starts at the pen's origin."""
    size, puzzle = design.type_size, item.figure.puzzle
    badge = max(size * 2.1, design.bold.width(str(item.number), size) + size)
    pen.area([box((0, badge / 2), size * 1.55, badge)], BLACK)
    pen.text((0, badge / 2), str(item.number), design.bold, size, WHITE)
    aside, symbols = item.grade, puzzle.alphabet[: len(puzzle.grid)]
    if symbols and not "123456789".startswith(symbols):
        aside = f"{symbols[0]} to {symbols[-1]}, {aside}"
    pen.text((0, width), aside, design.plain, size * _SMALL, GREY, "end")
    room = width - badge - design.plain.width(aside, size * _SMALL) - size * 1.4
    lines, fitted = design.plain.fit(puzzle.title, size * 0.9, room, size * 2.1)
    pen.lines((0, badge + size * 0.6), lines, design.plain, fitted, "start")


def _range(sheet: Sheet) -> str:
    """Of its numbers or its grades, if they rise."""
    found = [str(item.number) if sheet.answers else item.grade for item in sheet.items]
    rising = [grade.title() for grade in GRADES for _ in range(found.count(grade.title()))]
    if sheet.answers or found == rising or len(set(found)) == 1:
        return " to ".join(dict.fromkeys([found[0], found[-1]]))
    return ""


def draw(design: Design, sheet: Sheet, number: int) -> Pen:
    items, answers, slots, size = (
        sheet.items,
        sheet.answers,
        _slots(design, sheet),
        design.type_size,
    )
    pen = design.page(number, sheet.heading, _range(sheet))
    pen.lines((slots.top / 2 - size, 0), sheet.rules, design.plain, size * _SMALL, "start")
    pitch, width = (design.height - slots.top) / slots.rows, slots.width
    tallest = max(slots.cell(item) * item.figure.size[0] for item in items)
    spare = pitch - slots.above - tallest - slots.below
    for index, item in enumerate(items):
        row, column = divmod(index, slots.columns)
        tall, wide = (cells * slots.cell(item) for cells in item.figure.size)
        left = column * (design.width - width) / max(slots.columns - 1, 1)
        top = slots.top + row * pitch + spare * 0.35
        corner: Point = top + slots.above, left + (width - wide) / 2
        if answers:
            at = top + size * 0.6, corner[1]
            pen.text(at, str(item.number), design.bold, size * _SMALL, anchor="start")
        else:
            span = max(wide, min(width, 150))  # a narrow grid still needs room for its caption
            _caption(pen.at((top + size * 0.9, left + (width - span) / 2)), design, item, span)
            lines = _note(design, item, width)
            at = (
                corner[0] + tall + size * (0.5 + len(lines) * _SMALL * LEADING / 2),
                left + width / 2,
            )
            pen.lines(at, lines, design.italic, size * _SMALL)
        item.figure.draw(
            pen, corner, slots.cell(item), item.solution if answers else None, SMALLEST
        )
    return pen
