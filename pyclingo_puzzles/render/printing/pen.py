"""Make reportlab shapes in handy units, with y running down the page."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, NamedTuple

from reportlab.graphics.shapes import Circle, Path, PolyLine, String
from reportlab.lib.colors import Color

from ...puzzle import Cell
from .fonts import LEADING, Font

Point = tuple[float, float]
"""(down, across), in the order of a cell's row and column."""

BLACK, WHITE = 0.0, 1.0  # every ink is a grey between them
FILLS, LINES, GRID, MARKS, TEXT = range(5)  # the layers, from the bottom
FINEST = 0.75  # points; print-on-demand services ask for no thinner line
HALF_DIGIT = 0.365  # of the font's size


def _ink(grey: float | None) -> Any:
    return None if grey is None else Color(grey, grey, grey)


class Stroke(NamedTuple):
    layer: int
    shape: Any
    """In points, with the top left corner at 0, 0 and so every y negative."""
    role: str
    place: tuple[Cell, ...]


@dataclass(frozen=True)
class Pen:
    origin: Point = (0, 0)
    unit: float = 1
    layer: int = GRID
    drawn: list[Stroke] = field(default_factory=list)
    """Shared with every pen made from this one."""
    mute: bool = False
    """Whether it leaves out text."""
    role: str = ""
    place: tuple[Cell, ...] = ()
    """The cell or the two cells of a side that its strokes are about, if any."""

    def about(self, role: str, *place: Cell) -> "Pen":
        return replace(self, role=role, place=place)

    def at(self, origin: Point, unit: float = 1) -> "Pen":
        x, y = self._xy(origin)
        return replace(self, origin=(-y, x), unit=self.unit * unit)

    def on(self, layer: int) -> "Pen":
        return replace(self, layer=layer)

    def strokes(self) -> list[Stroke]:
        """From the bottom layer up."""
        return sorted(self.drawn, key=lambda stroke: stroke.layer)

    def shapes(self) -> list[Any]:
        return [stroke.shape for stroke in self.strokes()]

    def _add(self, layer: int, shape: Any) -> None:
        self.drawn.append(Stroke(layer, shape, self.role, self.place))

    def heavy(self, width: float, times: float = 2.5) -> float:
        """In a small grid the finest lines are widened, and a wall must still stand out."""
        return max(width, times * FINEST / self.unit)

    def smallest_type(self, default: float) -> float:
        return min((x.shape.fontSize for x in self.drawn if x.layer == TEXT), default=default)

    def _xy(self, point: Point) -> tuple[float, float]:
        return self.origin[1] + point[1] * self.unit, -self.origin[0] - point[0] * self.unit

    def _stroke(self, ink: float | None, width: float, dash: Sequence[float]) -> dict[str, Any]:
        return {
            "strokeColor": _ink(ink),
            "strokeWidth": max(width * self.unit, FINEST),
            "strokeDashArray": [length * self.unit for length in dash] or None,
        }

    def line(
        self,
        points: Iterable[Point],
        width: float,
        ink: float = BLACK,
        dash: Sequence[float] = (),
        rounded: bool = True,
    ) -> None:
        flat = [number for point in points for number in self._xy(point)]
        style = self._stroke(ink, width, dash)
        shape = PolyLine(flat, strokeLineCap=int(rounded), strokeLineJoin=1, **style)
        self._add(self.layer, shape)

    def area(
        self,
        loops: Iterable[Sequence[Point]],
        fill: float | None = None,
        ink: float | None = None,
        width: float = 0,
        dash: Sequence[float] = (),
    ) -> None:
        """A loop inside another is a hole."""
        path = Path(fillColor=_ink(fill), **self._stroke(ink, width, dash))
        for first, *rest in loops:
            path.moveTo(*self._xy(first))
            for point in rest:
                path.lineTo(*self._xy(point))
            path.closePath()
        if path.points:
            self._add(self.layer, path)

    def disc(
        self,
        centre: Point,
        radius: float,
        fill: float | None = None,
        ink: float | None = None,
        width: float = 0,
    ) -> None:
        style = self._stroke(ink, width, ())
        shape = Circle(*self._xy(centre), radius * self.unit, fillColor=_ink(fill), **style)
        self._add(self.layer, shape)

    def text(
        self,
        at: Point,
        text: str,
        font: Font,
        size: float,
        ink: float = BLACK,
        anchor: str = "middle",
        room: float | None = None,
    ) -> None:
        """Digits and capitals are centred on the height of `at`. Shrinks to the width `room`."""
        if self.mute:
            return
        if room and (width := font.width(text, size)) > room:
            size *= room / width
        x, y = self._xy((at[0] + size * HALF_DIGIT, at[1]))
        style = {"fontName": font.name, "fontSize": size * self.unit, "fillColor": _ink(ink)}
        self._add(TEXT, String(x, y, text, textAnchor=anchor, **style))

    def lines(
        self, at: Point, lines: Sequence[str], font: Font, size: float, anchor: str = "middle"
    ) -> None:
        """Lines of text, as a block centred on the height of `at`."""
        for index, line in enumerate(lines):
            down = at[0] + (index - (len(lines) - 1) / 2) * size * LEADING
            self.text((down, at[1]), line, font, size, anchor=anchor)
