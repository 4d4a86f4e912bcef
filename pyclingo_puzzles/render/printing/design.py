"""A book's paper, margins and type, and what every page carries."""

from dataclasses import dataclass, replace

from .fonts import Font
from .pen import Pen, Point

GREY = 0.35
_GUTTER, _MORE, _EVERY = 22, 3, 50  # points on the binding side, and more for so many pages
_LEAST_MARGIN = 42  # points, so that a heading or a page number keeps half an inch from the edge
_HEAD, _FOOT = 34, 16  # points kept for the running head and the page number


@dataclass(frozen=True)
class Design:
    title: str
    paper: tuple[float, float]
    """Height and width, in points."""
    plain: Font
    bold: Font
    italic: Font
    gutter: float = _GUTTER

    def bound(self, pages: int) -> "Design":
        """A thick book opens less flat, so more of each page is lost in its spine."""
        return replace(self, gutter=max(self.gutter, _GUTTER + _MORE * (pages // _EVERY)))

    @property
    def _margin(self) -> float:
        return max(min(self.paper) / 12, _LEAST_MARGIN)

    @property
    def width(self) -> float:
        """Of the space between the margins."""
        return self.paper[1] - 2 * self._margin - self.gutter

    @property
    def height(self) -> float:
        return self.paper[0] - 2 * self._margin - _HEAD - _FOOT

    @property
    def type_size(self) -> float:
        return 10.5 if self.width > 400 else 9

    def _corner(self, number: int) -> Point:
        # Odd pages lie on the right, and so are bound on their left.
        return self._margin + _HEAD, self._margin + self.gutter * (number % 2)

    def bare_page(self, number: int) -> Pen:
        return Pen().at(self._corner(number))

    def page(self, number: int, heading: str = "", aside: str = "") -> Pen:
        pen, size, width = self.bare_page(number), self.type_size, self.width
        if heading:
            room = width - self.plain.width(aside, size) - 12
            lines, fitted = self.bold.fit(heading, size * 1.25, room, 20)
            pen.lines((-_HEAD + 5, 0), lines, self.bold, fitted, "start")
            pen.text((-_HEAD + 6, width), aside, self.plain, size, GREY, "end")
            pen.line([(-_HEAD + 17, 0), (-_HEAD + 17, width)], 0.8, rounded=False)
        foot = self.height + _FOOT
        (outer, start), (inner, end) = [(0, "start"), (width, "end")][:: -1 if number % 2 else 1]
        pen.text((foot, outer), str(number), self.bold, size * 0.9, anchor=start)
        lines, fitted = self.plain.fit(self.title, size * 0.75, width - 40, 0)
        pen.text((foot, inner), "".join(lines), self.plain, fitted, GREY, end)
        return pen
