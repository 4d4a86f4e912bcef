"""One typed or pasted row of a grid: how it splits into cells."""

import csv
import re
from dataclasses import dataclass

from .common import LARGEST_SIDE

_EMPTY = r"\.\.?|[-_*?xX·•–—]|"
CELL = re.compile(
    rf"(?P<open>[\[(#]?)(?:(?P<number>\+?[0-9]+)(?:[.,]0*)?|{_EMPTY}|(?P<letter>[A-Za-z]))"
    r"(?(number)(?P<b>B)?)(?P<close>[\])#]?)\*?"
)
_BARS = re.compile(r"[|!│┃║╎┆]")
_BOX_DRAWING = re.compile(r"[─━═┼╋╬]")
_PACKED = re.compile(r"[0-9A-Za-z.*_?·•-]+")
_TOUCHING = re.compile(r"(?<=[\])#*])(?=[\[(])")
_PLAIN = re.compile(r"[0-9 ]+")


@dataclass(slots=True)
class Row:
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
    """A comment or a title, unless the rows around it are just as wide."""


def is_border(text: str) -> bool:
    if any(char.isalnum() for char in text):
        return False
    return bool(_BOX_DRAWING.search(text) or re.search(r"--|==|^[+| ]+$|^[_*~]{10,}$", text))


def _fields(text: str) -> list[str] | None:
    delimiter = next((mark for mark in "\t;," if mark in text), None)
    if not delimiter or (delimiter == "\t" and re.search(r"\S +\S", text)):
        return None
    if delimiter != "\t" and re.fullmatch(r"\s*[\[{(].*,.*[\]})],?\s*", text):
        text = text.strip(" \t[]{}(),")  # a row of a program's nested list
    try:
        fields = next(csv.reader([text], delimiter=delimiter, skipinitialspace=True))
    except csv.Error:
        return None
    return [field.strip().strip("'") for field in fields]


def _is_cell(token: str, letters: bool) -> bool:
    match = CELL.fullmatch(token)
    return bool(match and (letters or not match["letter"]))


def parse(line: int, text: str) -> Row | None:
    """The row on this line, or None if the line is prose. `text` keeps its outer tabs."""
    row = Row(line, text.strip(), [])
    fields = _fields(text)
    if fields and len([f for f in fields if f]) == 1 and len(max(fields, key=len)) > 3:
        fields, text = None, max(fields, key=len)  # a whole row in one cell of a spreadsheet
    if fields:
        row.cells, row.delimited = fields, True
    else:
        spaced = _TOUCHING.sub(" ", text.strip().strip('"'))
        groups = [group.split() for group in _BARS.split(spaced)]
        groups = groups[not groups[0] : len(groups) - (not groups[-1])]
        if len(groups) > 3 and all(len(group) <= 1 for group in groups) and not all(groups):
            groups = [group or [""] for group in groups]  # a table with blank cells
        row.cells = [token for group in groups for token in group]
        _unpack(row)
        row.boxed = len(groups) > 1 and len(row.chars or row.cells) >= 2 * len(groups)
    cells = row.cells
    if not cells:
        return None
    if len(cells) > 4 * LARGEST_SIDE or _PLAIN.fullmatch(row.text):
        return row
    good = sum(_is_cell(token, len(cells) > 9) for token in cells)
    if good < len(cells):
        numbers = sum(token[:1].isdigit() or token == "." for token in cells)
        if 2 * good < len(cells) or not numbers or re.match(r"\W*[^\W\d_xX]{3}", row.text):
            return None
        row.doubtful = True
    row.doubtful |= row.text.startswith("#")
    return row


def _unpack(row: Row) -> None:
    tokens = row.cells
    if not all(map(_PACKED.fullmatch, tokens)) or len(set(map(len, tokens))) != 1:
        return
    joined = "".join(tokens)
    if len(tokens[0]) == 1 or (joined.isalpha() and joined.istitle()):
        return
    if len(tokens) == 1 or not all(_is_cell(token, False) for token in tokens):
        row.cells, row.packed = list(joined), True
    elif len(joined) <= 81:
        row.chars = list(joined)
