"""Text that runs down the page, and on to a new one when that is full."""

from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from .design import Design
from .fonts import Font
from .pen import Pen

Word = list[tuple[str, Font]]
"""Its parts may differ in font. An empty one breaks the line."""
SPACING = 1.5  # of lines, by the size of their type


class Place(NamedTuple):
    """Something that the contents point at."""

    name: str
    chapter: int = -1


class Flow:
    def __init__(self, design: Design) -> None:
        self.design, self.down, self._heading = design, 0.0, ""
        self._pen = Pen()
        self.pages: list[Callable[[], Pen]] = []
        """Each draws its page, which waits until the numbers of all are settled."""
        self.places: dict[Place | int, int] = {}
        """The page of each place, and of each puzzle by its number."""

    def mark(self, place: Place | int) -> None:
        self.places[place] = len(self.pages)

    def begin(self, heading: str) -> None:
        """A page with no heading has no number either."""
        number, design = len(self.pages) + 1, self.design
        self._heading, self.down = heading, 0
        pen = self._pen = design.page(number, heading) if heading else design.bare_page(number)
        self.pages.append(lambda: pen)

    def keep(self, height: float) -> None:
        """Turn the page unless this much still fits."""
        if self.down and self.down + height > self.design.height - self.design.type_size:
            self.begin(self._heading)

    def take(self, height: float) -> Pen:
        """A pen at the middle of the left edge of the next strip."""
        self.keep(height)
        self.down += height
        return self._pen.at((self.down - height / 2, 0))

    def skip(self, height: float) -> None:
        self.down += height if self.down else 0

    def write(self, lines: Sequence[str], font: Font, size: float, indent: float = 0) -> None:
        for line in lines:
            self.take(size * SPACING).text((0, indent), line, font, size, anchor="start")

    def paragraph(
        self, words: Sequence[Word], size: float, indent: float = 0, label: Word | None = None
    ) -> None:
        """`label` hangs before the first line. No first or last line is left alone on a page."""
        lines = list(_broken(words, size, self.design.width - indent))
        for index, line in enumerate(lines):
            left = len(lines) - index
            if not index or left == 2:
                self.keep(size * SPACING * (left if left <= 3 else 2))
            pen, across = self.take(size * SPACING), indent
            for text, font in label if label and not index else ():
                pen.text((0, indent - size * 0.6), text, font, size, anchor="end")
            for text, font in line:
                pen.text((0, across), text, font, size, anchor="start")
                across += font.width(text, size)

    def say(self, text: str, size: float, indent: float = 0, label: Word | None = None) -> None:
        self.paragraph([[(word, self.design.plain)] for word in text.split()], size, indent, label)

    def subhead(self, text: str, scale: float = 1.15) -> None:
        """It stays on one page with a few lines."""
        size = self.design.type_size * scale
        lines = self.design.bold.wrap(text, size, self.design.width)
        self.skip(size)
        self.keep(size * SPACING * len(lines) + size * 5)
        self.write(lines, self.design.bold, size)
        self.skip(size * 0.3)


def _broken(words: Sequence[Word], size: float, width: float) -> Iterator[Word]:
    """Lines, each in as few parts as its fonts allow."""

    def length(parts: Word) -> float:
        return sum(font.width(text, size) for text, font in parts)

    line: Word = []
    for word in words:
        if line and (not word or length([*line, (" ", line[-1][1]), *word]) > width):
            yield line
            line = []
        if length(word) > width:  # such as a long address
            *full, word = ([(x, font)] for text, font in word for x in font.wrap(text, size, width))
            yield from full
        for text, font in [(" ", line[-1][1]), *word] if line else word:
            if line and line[-1][1] == font:
                text = line.pop()[0] + text
            line.append((text, font))
    if line:
        yield line
