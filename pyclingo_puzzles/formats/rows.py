"""One typed or pasted row of a grid: how it splits into cells, and what can be seen in rows."""

import csv
import re
from collections import Counter
from typing import NamedTuple

from ..puzzle import PuzzleError
from .common import LARGEST_SIDE, LineError, Size

_EMPTY = r"\.\.?|[-_*?xX·•–—]|"
CELL = re.compile(
    rf"(?P<open>[\[(#]?)(?:(?P<number>\+?[0-9]+)(?:[.,]0*)?|{_EMPTY}|(?P<letter>[A-Za-z]))"
    r"(?(number)(?P<b>B)?)(?P<close>[\])#]?)\*?"
)
BARS = re.compile(r"[|!│┃║╎┆]")
_RULED = re.compile(r"[─━═┼╋╬]|--|==|^[+| ]+$|^[_*~]{10,}$|^[\[\]{}()]+[,;]?$")
_PACKED = re.compile(r"[0-9A-Za-z.*_?·•-]+")
_SHADE = re.compile(r"[★☆■█]")
_TOUCHING = re.compile(r"(?<=[\])#*])(?=[\[(])")
_PLAIN = re.compile(r"[0-9.](?: +[0-9.])+|[0-9](?: +[0-9]+)+")
REMARK = re.compile(r"\s(?:(?:#|//|%)\s*+[0-9]*+[^\W\d]{2}|#\s++[^\W\d]|//|%|<-).*")
_LIST = re.compile(r"\s*+[\[{(]++([^\[\]{}(), ]*+[, ][^\[\]{}()]*+)[\]})]++[,;]?\s*")
_SCIENTIFIC = re.compile(r"\b[0-9](?:\.[0-9]++)?[eE]\+0[0-9]\b")
_TITLE = re.compile(
    r"[0-9]{1,2}[.)]|[1-9][x×][1-9]|([0-9]{2})[x×]\1|[0-9]{4}-[0-9]{2}-[0-9]{2}"
    r"|(?:[A-Z][a-z]{2,} )+[A-Za-z][a-z]{2,}"
)
_DATE_OR_TIME = re.compile(r"\W*+(?:[0-9]{1,4}(?:[-/.:][0-9]{1,4}){1,3}\W*+){1,2}|\W*[0-9]+\W*")


class Row(NamedTuple):
    line: int
    text: str
    cells: list[str]
    chars: list[str] | None = None
    """The other reading, if groups such as "534 678 912" could be one digit to a cell."""
    packed: bool = False
    delimited: bool = False
    boxed: bool = False
    """Bars split it into groups of several cells, as in a Sudoku."""
    doubtful: bool = False
    """A title or a comment, unless it looks like the rows around it."""
    valid: int = 0
    """How many of its cells can be read."""
    after: str = ""
    """What parts it from the row above: a "comment", a "border", our own "cut", or nothing."""

    @property
    def lettered(self) -> bool:
        """Whether it could be a row with letters for numbers."""
        text = "".join(self.cells).lower()
        return len(text) == len(self.cells) > 2 and bool(
            re.fullmatch(r"(?=.*[a-p])[^q-wyz]*", text)
        )

    @property
    def garbled(self) -> int:
        """About how many cells it was meant to have, if it has no word to make it a title."""
        words = _TITLE.fullmatch(self.text) or re.search(r"^#|[^\W\d_xX]{2}", self.text)
        return 0 if words else len(re.findall(r"[0-9.]", self.text))


Rows = list[Row]


def is_border(text: str) -> bool:
    return not any(map(str.isalnum, text)) and bool(_RULED.search(text))


def could_be_data(row: Row) -> bool:
    """Whether a doubtful line is unlike a title: many digits, a long code, or letters as cells."""
    text, joined = row.text, "".join(row.cells).lower()
    if text.startswith("#"):
        return False
    if row.garbled > 2 and row.cells.count(".") > 1 and not row.packed:
        return True
    if _DATE_OR_TIME.fullmatch(text) or not any(map(str.isalnum, text)):
        return False
    return (
        row.garbled >= 3
        or (row.lettered and not joined.strip("abcdefghi0123456789.") and joined not in "abcdefghi")
        or len(re.findall(r"[0-9]", text)) >= max(16, len(text) // 5)
        or bool(re.search(r"[A-Za-z0-9+%]{40}", text))
    )


def parse(line: int, text: str, letters: bool = False) -> Row:
    """The line as a row, doubtful if it may be words. `text` keeps its outer tabs."""
    if _PLAIN.fullmatch(text):
        cells = text.split()
        return Row(line, text, cells, valid=len(cells))
    text = _SCIENTIFIC.sub(lambda found: f"{float(found[0]):.10g}", REMARK.sub("", text))
    if listed := _LIST.fullmatch(text):  # a row of a program's nested list
        text = listed[1]
    used = list(filter(None, cells := fields(text)))
    if len(used) == 1 and len(used[0]) > 3:  # a whole row in one cell of a spreadsheet
        return parse(line, used[0], letters)
    if not cells and _TITLE.fullmatch(text.strip()):
        return Row(line, text.strip(), text.split(), doubtful=True)
    row = Row(line, text.strip(), cells, delimited=True) if cells else _spaced(line, text.strip())
    cells = row.cells[: 4 * LARGEST_SIDE]
    words = row.packed and re.search(r"[A-Z][a-z]{3}|[q-wyz]|^(?=[A-Z]{10,16}$).*[Q-WYZ]", row.text)
    letters = letters or (len(cells) > 9 and (len(cells) == 25 or not words))
    readable = [token for token in cells if _is_cell(token, letters)]
    if row.packed and not row.text.strip("-"):
        return row._replace(doubtful=True)  # a border, unless other rows use dashes too
    doubtful = len(readable) < len(cells) or row.text.startswith("#")
    return row._replace(
        doubtful=doubtful, valid=len(readable) if any(readable) or not doubtful else 0
    )


def marked(line: int, text: str) -> Row | None:
    """A row with shaded cells that show no number, which a bare grid would take for a comment."""
    text = _SHADE.sub("#", REMARK.sub("", text))
    if "#" not in text or re.fullmatch(r"\s*#+ ?[0-9]+\s*", text):
        return None
    if re.fullmatch(r"[#.0-9]{4,}", packed := text.strip()):
        return Row(line, packed, list(packed), packed=True, valid=len(packed))
    row = parse(line, text)
    return row._replace(doubtful=False) if row.valid == len(row.cells) > 1 else None


def fields(text: str) -> list[str]:
    """Those of a spreadsheet's row; none if it is not one."""
    delimiter = next((mark for mark in "\t;," if mark in text), None)
    if not delimiter or (delimiter == "\t" and re.search(r"\S +\S", text)):
        return []
    try:
        found = next(csv.reader([text], delimiter=delimiter, skipinitialspace=True))
    except csv.Error:
        return []
    return [field.strip().strip("'") for field in found]


def _is_cell(token: str, letters: bool) -> bool:
    match = CELL.fullmatch(token)
    return bool(match and (letters or not match["letter"]))


def _spaced(line: int, text: str) -> Row:
    """Cells parted by spaces and bars, or packed one to a character."""
    groups = [group.split() for group in BARS.split(_TOUCHING.sub(" ", text.strip('"')))]
    groups = groups[0 if groups[0] else 1 : None if groups[-1] else -1]
    if len(groups) > 3 and all(len(group) <= 1 for group in groups):
        groups = [group or [""] for group in groups]  # a table with blank cells
    cells = [token for group in groups for token in group] or [text]
    row, joined = Row(line, text, cells), "".join(cells)
    even = all(map(_PACKED.fullmatch, cells)) and {*map(len, cells)} == {len(cells[0])} != {1}
    shaded = all(re.fullmatch(r"[0-9]{1,4}B", cell) for cell in cells)  # in a .singlessol
    if even and not shaded and not (joined.isalpha() and joined.istitle()):
        if len(cells) == 1 or not all(_is_cell(cell, False) for cell in cells):
            row = row._replace(cells=list(joined), packed=True)
        elif len(joined) <= 81:
            row = row._replace(chars=list(joined))
    return row._replace(boxed=1 < len(groups) <= len(row.chars or row.cells) // 2)


def check_shape(rows: Rows, size: Size | None) -> None:
    widths = [len(row.cells) for row in rows]
    usual = max(widths, key=lambda width: (widths.count(width), width == len(rows)))
    for row, width in zip(rows, widths):
        if width != usual:
            raise LineError(row.line, f"this row has {width} cells, but the others have {usual}")
    if size and size != (len(rows), usual):
        raise PuzzleError(
            f"the size is given as {size[0]}x{size[1]}, "
            f"but the grid has {len(rows)} rows of {usual}"
        )


def width_of(rows: Rows) -> int:
    return Counter(len(row.cells) for row in rows).most_common(1)[0][0]


def widest(rows: Rows) -> int:
    return max(len(row.chars or row.cells) for row in rows)


def has_empty_cells(rows: Rows) -> bool:
    return any(not cell.strip(".0-_*xX") for row in rows for cell in row.cells)


def stated_size(row: Row) -> Size | None:
    """The size that this row gives if it is a size line."""
    tokens = [row.text] if row.packed else [cell for cell in row.cells if cell]
    if 1 <= len(tokens) <= 2 and all(re.fullmatch(r"0?[1-9][0-9]{0,8}", t) for t in tokens):
        return int(tokens[0]), int(tokens[-1])
    return None


def below_size_line(rows: Rows, size: Size | None) -> tuple[Rows, Size | None]:
    """The rows below a line that can only be a size line, and that size."""
    stated = stated_size(rows[0]) if len(rows) > 1 else None
    if size or not stated or len(rows[0].cells) == len(rows[1].cells):
        return rows, size
    side = stated[0] * stated[1]
    is_box = stated[0] > 1 and stated[1] > 1 and side == len(rows[1].cells)  # some sets give that
    return rows[1:], (side, side) if is_box and has_empty_cells(rows[1:]) else stated
