"""Shapes to SVG. reportlab would place text by the widths of a font that readers may lack."""

from typing import Any
from xml.sax.saxutils import escape

from reportlab.graphics.shapes import Circle, PolyLine, String

from ...puzzle import cell_name
from .fonts import vera
from .pen import FILLS, Pen, Stroke

_FAMILY = "'Bitstream Vera Sans', 'DejaVu Sans', Verdana, Arial, sans-serif"


def _n(number: float) -> str:
    return str(round(number, 2) + 0.0).removesuffix(".0")


def _paint(colour: Any) -> str:
    return "none" if colour is None else "#" + f"{round(colour.red * 255):02x}" * 3


def _stroke(shape: Any) -> str:
    if shape.strokeColor is None:
        return ""
    text = f' stroke="{_paint(shape.strokeColor)}" stroke-width="{_n(shape.strokeWidth)}"'
    if shape.strokeDashArray:
        text += f' stroke-dasharray="{" ".join(map(_n, shape.strokeDashArray))}"'
    rounded = {"linecap": shape.strokeLineCap, "linejoin": shape.strokeLineJoin}
    return text + "".join(f' stroke-{key}="round"' for key in rounded if rounded[key])


def _data(stroke: Stroke) -> str:
    """So that a page can find its parts."""
    data = {
        "role": stroke.role,
        "place": " ".join(map(cell_name, stroke.place)),
        "layer": "fill" if stroke.layer == FILLS else "",
    }
    return "".join(f' data-{key}="{value}"' for key, value in data.items() if value)


def _element(stroke: Stroke) -> str:
    shape = stroke.shape
    fill = f'fill="{_paint(getattr(shape, "fillColor", None))}"{_data(stroke)}'
    if isinstance(shape, String):
        weight = ' font-weight="bold"' if shape.fontName == vera(True).name else ""
        return (
            f'<text x="{_n(shape.x)}" y="{_n(-shape.y)}" font-size="{_n(shape.fontSize)}" '
            f'text-anchor="{shape.textAnchor}" {fill}{weight}>{escape(shape.text)}</text>'
        )
    if isinstance(shape, Circle):
        place = f'cx="{_n(shape.cx)}" cy="{_n(-shape.cy)}" r="{_n(shape.r)}"'
        return f"<circle {place} {fill}{_stroke(shape)}/>"
    points = (f"{_n(x)},{_n(-y)}" for x, y in zip(shape.points[::2], shape.points[1::2]))
    if isinstance(shape, PolyLine):
        return f'<polyline points="{" ".join(points)}" {fill}{_stroke(shape)}/>'
    # A Path's operators are 0 to move, 1 to draw a line and 3 to close.
    steps = "".join("Z" if op == 3 else "ML"[op] + next(points) for op in shape.operators)
    return f'<path d="{steps}" {fill}{_stroke(shape)}/>'


def document(pen: Pen, height: float, width: float, title: str) -> str:
    size = f'width="{_n(width)}" height="{_n(height)}"'
    lines = [
        f'<svg xmlns="http://www.w3.org/2000/svg" {size} viewBox="0 0 {_n(width)} {_n(height)}" '
        f'role="img" font-family="{_FAMILY}" fill-rule="evenodd">',
        f"<title>{escape(title)}</title>",
        f'<rect {size} fill="#ffffff"/>',
        *map(_element, pen.strokes()),
        "</svg>\n",
    ]
    # ASCII, so that no console's encoding can spoil it on the way to a file.
    return "\n".join(lines).encode("ascii", "xmlcharrefreplace").decode()
