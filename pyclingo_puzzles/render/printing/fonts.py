"""The fonts that we embed, and fitting text to a space."""

import io
import os
import unicodedata
from dataclasses import dataclass
from functools import cache
from hashlib import sha256

import reportlab
from reportlab.pdfbase import pdfmetrics
from reportlab.pdfbase.ttfonts import TTFont

from ...puzzle import PuzzleError
from ...storage import read_bytes

LEADING = 1.25
SMALLEST = 7  # points, of any type in a book, as print-on-demand services ask
_LONGEST_TITLE = 1000


@dataclass(frozen=True)
class Font:
    name: str
    """What reportlab knows it by."""
    bold: bool = False

    def width(self, text: str, size: float) -> float:
        return float(pdfmetrics.stringWidth(text, self.name, size))

    def require(self, text: str) -> None:
        """A PDF would show an empty box for a character that its font lacks."""
        glyphs = pdfmetrics.getFont(self.name).face.charToGlyph
        for char in text:
            if char != " " and not glyphs.get(ord(char)):
                raise PuzzleError(
                    f"the font has no {char!r} (U+{ord(char):04X}), which {text[:60]!r} needs: "
                    "name a font that has it, with book --font FILE.ttf"
                )

    def wrap(self, text: str, size: float, width: float) -> list[str]:
        lines, line = [], ""
        for char in clean(text):
            line += char
            if len(line) > 1 and char != " " and self.width(line, size) > width:
                head, _, tail = line.rpartition(" ")
                lines.append(head or line[:-1])
                line = tail if head else char
        return [*lines, line] if line else lines

    def fit(self, text: str, size: float, width: float, height: float) -> tuple[list[str], float]:
        """Lines and a size for this box: wrapped, then shrunk, and only then cut short."""
        size, least = max(size, SMALLEST), max(size / 3, SMALLEST)
        while True:
            lines = self.wrap(text[:_LONGEST_TITLE], size, width)
            room = max(1, int(height / (size * LEADING)))
            if len(lines) <= room:
                return lines, size
            if size <= least:
                return [*lines[: room - 1], lines[room - 1][:-3] + "..."], size
            size = max(size * 0.92, least)


def clean(text: str) -> str:
    """One line, with accents composed and nothing that XML forbids or a font cannot show."""
    words = unicodedata.normalize("NFC", text).split()
    return "".join(filter(str.isprintable, " ".join(words)))


@cache
def vera(bold: bool = False, italic: bool = False) -> Font:
    file = "VeraBd.ttf" if bold else "VeraIt.ttf" if italic else "Vera.ttf"
    path = os.path.join(os.path.dirname(reportlab.__file__), "fonts", file)
    return Font(load(path).name, bold)


def load(path: str | os.PathLike[str]) -> Font:
    try:
        # Read it here: given a name, reportlab would search its own folders and fetch URLs.
        data = read_bytes(os.fspath(path), megabytes=128)
    except TypeError:
        raise PuzzleError(f"a font is the name of a file, not {path!r}") from None
    except PuzzleError as error:
        raise PuzzleError(f"cannot read the font {error}") from None
    name = "font-" + sha256(data).hexdigest()[:16]
    if name not in pdfmetrics.getRegisteredFontNames():
        try:
            font = TTFont(name, io.BytesIO(data))
            font.face.makeSubset(list(range(32, 127)))  # a cut-off file fails only at this point
            pdfmetrics.registerFont(font)
        except Exception:  # a damaged file can raise nearly anything in the parser
            raise PuzzleError(f"{path} is not a TrueType font that can be embedded") from None
    return Font(name)
