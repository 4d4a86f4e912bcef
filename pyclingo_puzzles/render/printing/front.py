"""The pages before the puzzles: the title, the contents and the rules."""

from collections.abc import Sequence
from itertools import groupby

from ...puzzle import Grid
from .chapters import Chapter, Passage
from .design import GREY, Design
from .figure import Figure, sample
from .fonts import Font
from .geometry import box
from .pen import BLACK, WHITE, Pen

_EMBLEM = ("5.#3.", "#2..8", ".9#1.", "4..7#", ".#6.2")  # an ornament, not a puzzle


def title_page(design: Design, chapters: Sequence[Chapter]) -> Pen:
    pen, height, width = design.bare_page(1), design.height, design.width

    def centred(down: float, text: str, font: Font, size: float, room: float) -> None:
        lines, size = font.fit(text, size, width * 0.9, height * room)
        pen.lines((height * down, width / 2), lines, font, size)

    for down, weight in ((0.02, 3), (0.03, 0.7), (0.96, 0.7), (0.97, 3)):
        pen.line([(height * down, 0), (height * down, width)], weight, rounded=False)
    centred(0.19, design.title, design.bold, width / 11, 0.24)
    count = sum(len(chapter.items) for chapter in chapters)
    kinds = dict.fromkeys(chapter.items[0].figure.puzzle.kind.title() for chapter in chapters)
    told = f"{count:,} {' and '.join(kinds)} puzzle{'s' * (count > 1)}"
    centred(0.35, told, design.plain, width / 27, 0.06)
    cell = width / 11
    emblem = pen.at((height * 0.6 - 2 * cell, width / 2 - 2 * cell), cell)
    for r, row in enumerate(_EMBLEM):
        for c, sign in enumerate(row):
            emblem.area([box((r, c), 0.9, 0.9)], {"#": BLACK, ".": 0.88}.get(sign, WHITE))
            if sign.isdigit():
                emblem.area([box((r, c), 0.88, 0.88)], ink=BLACK, width=0.02)
                emblem.text((r, c), sign, design.bold, 0.5)
    centred(0.87, design.author, design.plain, width / 24, 0.12)
    return pen


def imprint(design: Design) -> Pen:
    """The back of the title page."""
    pen, size = design.bare_page(2), design.type_size * 0.85
    text = "Every puzzle in this book has been proved to have exactly one solution."
    lines = design.plain.wrap(text, size, design.width)
    pen.lines((design.height - size, 0), lines, design.plain, size, "start")
    return pen


class Flow:
    """Text that runs down the page, and on to a new one when that is full."""

    def __init__(self, design: Design, first: int) -> None:
        self.design, self._first, self._down, self._heading = design, first, 0.0, ""
        self.pages: list[Pen] = []

    @property
    def number(self) -> int:
        return self._first + len(self.pages) - 1

    def begin(self, heading: str) -> None:
        self._heading, self._down = heading, 0
        self.pages.append(self.design.page(self.number + 1, heading))

    def keep(self, height: float) -> None:
        """Turn the page unless this much still fits."""
        if self._down and self._down + height > self.design.height - self.design.type_size:
            self.begin(self._heading)

    def take(self, height: float) -> Pen:
        """A pen at the middle of the left edge of the next strip."""
        self.keep(height)
        self._down += height
        return self.pages[-1].at((self._down - height / 2, 0))

    def skip(self, height: float) -> None:
        self._down += height

    def write(self, lines: Sequence[str], font: Font, size: float, indent: float = 0) -> None:
        for line in lines:
            self.take(size * 1.5).text((0, indent), line, font, size, anchor="start")

    def subhead(self, text: str) -> None:
        size = self.design.type_size * 1.15
        lines = self.design.bold.wrap(text, size, self.design.width)
        self.skip(size)
        self.keep(size * (1.5 * len(lines) + 7))
        self.write(lines, self.design.bold, size)
        self.skip(size * 0.3)


def _entry(flow: Flow, name: str, span: str, page: int, font: Font, indent: float = 0) -> None:
    design, size = flow.design, flow.design.type_size
    pen = flow.take(size * 1.8)
    pen.text((0, indent), name, font, size, anchor="start")
    after = indent + font.width(name, size) + size * 0.8
    if span:
        after = size * 7.5
        pen.text((0, after), span, design.plain, size, GREY, "start")
        after += design.plain.width(span, size) + size * 0.8
    leader = [(size * 0.3, design.width - size * 3), (size * 0.3, after)]
    pen.line(leader, 0.8, GREY, dash=(0.01, 4))
    pen.text((0, design.width), str(page), font, size, anchor="end")


def contents(
    flow: Flow, chapters: Sequence[Chapter], page_of: dict[int, int], rules: int, answers: int
) -> None:
    design = flow.design
    flow.begin("Contents")
    flow.skip(design.type_size)
    _entry(flow, "How to play", "", rules, design.bold)
    for chapter in chapters:
        flow.subhead(chapter.title)
        for grade, group in groupby(chapter.items, lambda item: item.grade):
            first, *rest = (item.number for item in group)
            span = f"Puzzles {first} to {rest[-1]}" if rest else f"Puzzle {first}"
            _entry(flow, grade.title(), span, page_of[first], design.plain, design.type_size)
    flow.skip(design.type_size)
    _entry(flow, "Answers", "", answers, design.bold)


def _example(flow: Flow, shown: Figure, solution: Grid) -> None:
    design, size = flow.design, flow.design.type_size
    side = size * 10
    pen = flow.take(side + size * 3.5)
    for way, caption, answer in ((-1, "A small example", None), (1, "Its answer", solution)):
        across = design.width / 2 + way * side * 0.7
        shown.draw(
            pen, (-side / 2 - size, across - side / 2), shown.cell_within(side, side), answer
        )
        pen.text((side / 2 + size * 0.2, across), caption, design.plain, size * 0.85, GREY)


def _passage(flow: Flow, passage: Passage) -> None:
    design, size, shown = flow.design, flow.design.type_size, sample(passage.style)
    side = size * 4.6 if shown else 0
    indent = side + size * 1.2 if shown else 0
    name = design.bold.wrap(passage.name, size * 0.9, design.width - indent)
    lines = design.plain.wrap(passage.words, size, design.width - indent)
    height = size * 1.5 * (len(lines) + 0.9 * len(name))
    flow.keep(max(side, min(height, size * 12)) + size)
    if shown:
        shown.draw(flow.take(0), (size * 0.3, 0), shown.cell_within(side, side))
    flow.write(name, design.bold, size * 0.9, indent)
    flow.write(lines, design.plain, size, indent)
    flow.skip(max(side - height, 0) + size * (1.1 if shown else 0.5))
    if passage.example:
        _example(flow, *passage.example)


def how_to_play(flow: Flow, chapters: Sequence[Chapter]) -> None:
    flow.begin("How to play")
    for chapter in chapters:
        if chapter.passages[0].example:
            flow.keep(flow.design.type_size * 22)  # on one page with its words
        flow.subhead(chapter.title)
        for passage in chapter.passages:
            _passage(flow, passage)
