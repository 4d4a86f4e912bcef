"""Pages of shapes to a PDF, with every font embedded."""

import io
from collections.abc import Iterable
from typing import Any

from reportlab.graphics import renderPDF
from reportlab.graphics.shapes import Drawing, String
from reportlab.pdfgen.canvas import Canvas

from .fonts import Font, vera


class _GreyCanvas(Canvas):  # type: ignore[misc]
    """Writes greys as one ink: a press would mix an RGB grey from all four."""

    def setFillColor(self, colour: Any, alpha: float | None = None) -> None:
        self.setFillGray(colour.red)

    def setStrokeColor(self, colour: Any, alpha: float | None = None) -> None:
        self.setStrokeGray(colour.red)


def document(
    pages: Iterable[list[Any]],
    height: float,
    width: float,
    title: str,
    author: str = "",
) -> bytes:
    """With no bookmarks, which print-on-demand services ask to leave out."""
    file = io.BytesIO()
    # Without these initial fonts, reportlab names Helvetica and Times and embeds neither.
    canvas = _GreyCanvas(file, (width, height), initialFontName=vera().name, invariant=True)
    canvas.setTitle(title)
    canvas.setAuthor(author)
    canvas.setSubject("")
    canvas.setCreator("pyclingo-puzzles")
    for shapes in pages:
        drawing = Drawing(width, height, initialFontName=vera().name)
        drawing.contents.extend(shapes)
        for shape in shapes:
            if isinstance(shape, String):
                Font(shape.fontName).require(shape.text)
        renderPDF.draw(drawing, canvas, 0, height)
        canvas.showPage()
    canvas.save()
    return file.getvalue()
