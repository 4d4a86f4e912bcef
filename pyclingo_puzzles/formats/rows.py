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
_PLAIN = re.compile(r"[0-9.](?: +[0-9.])+|[0-9](?: +[0-9]+)+")
_REMARK = re.compile(r"\s(?:(?:#|//|%)\s*+[0-9]*+[^\W\d]{2}|#\s++[^\W\d]|//|%|<-).*")
_LIST = re.compile(r"\s*+[\[{(]++([^\[\]{}(), ]*+[, ][^\[\]{}()]*+)[\]})]++[,;]?\s*")
_SCIENTIFIC = re.compile(r"\b[0-9](?:\.[0-9]++)?[eE]\+0[0-9]\b")
_TITLE = re.compile(
    r"[0-9]{1,2}[.)]|[1-9][x×][1-9]|([0-9]{2})[x×]\1|[0-9]{4}-[0-9]{2}-[0-9]{2}"
    r"|(?:[A-Z][a-z]{2,} )+[A-Za-z][a-z]{2,}"
)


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
    """A title or a comment, unless it looks like the rows around it."""
    valid: int = 0
    """How many of its cells can be read."""
    after: str = ""
    """What stands between it and the row above: "comment", "border" or nothing."""


def is_border(text: str) -> bool:
    if any(char.isalnum() for char in text):
        return False
    ruled = r"--|==|^[+| ]+$|^[_*~]{10,}$|^[\[\]{}()]+[,;]?$"
    return bool(_BOX_DRAWING.search(text) or re.search(ruled, text))


def _fields(text: str) -> list[str] | None:
    delimiter = next((mark for mark in "\t;," if mark in text), None)
    if not delimiter or (delimiter == "\t" and re.search(r"\S +\S", text)):
        return None
    try:
        fields = next(csv.reader([text], delimiter=delimiter, skipinitialspace=True))
    except csv.Error:
        return None
    return [field.strip().strip("'") for field in fields]


def _is_cell(token: str, letters: bool) -> bool:
    match = CELL.fullmatch(token)
    return bool(match and (letters or not match["letter"]))


def garbled_cells(text: str) -> int:
    """About how many cells a line was meant to have, if it has no word to make it a title."""
    if text.startswith("#") or _TITLE.fullmatch(text) or re.search(r"[^\W\d_xX]{2}", text):
        return 0
    return len(re.findall(r"[0-9.]", text))


def _whole(match: re.Match[str]) -> str:
    return f"{float(match[0]):.10g}"


def parse(line: int, text: str, letters: bool = False) -> Row:
    """The line as a row, doubtful if it may be words. `text` keeps its outer tabs."""
    if _PLAIN.fullmatch(text):
        cells = text.split()
        return Row(line, text, cells, valid=len(cells))
    text = _SCIENTIFIC.sub(_whole, _REMARK.sub("", text))
    if listed := _LIST.fullmatch(text):  # a row of a program's nested list
        text = listed[1]
    row = Row(line, text.strip(), [])
    fields = _fields(text)
    used = list(filter(None, fields or ()))
    if len(used) == 1 and len(used[0]) > 3:  # a whole row in one cell of a spreadsheet
        return parse(line, used[0], letters)
    if fields:
        row.cells, row.delimited = fields, True
    else:
        spaced = _TOUCHING.sub(" ", text.strip().strip('"'))
        groups = [group.split() for group in _BARS.split(spaced)]
        groups = groups[not groups[0] : len(groups) - (not groups[-1])]
        if len(groups) > 3 and all(len(group) <= 1 for group in groups) and not all(groups):
            groups = [group or [""] for group in groups]  # a table with blank cells
        row.cells = [token for group in groups for token in group] or [row.text]
        if _TITLE.fullmatch(row.text):
            row.doubtful = True
            return row
        _unpack(row)
        row.boxed = len(groups) > 1 and len(row.chars or row.cells) >= 2 * len(groups)
    cells = row.cells[: 4 * LARGEST_SIDE]
    words = row.packed and re.search(r"[A-Z][a-z]{3}|[q-wyz]", row.text)
    letters = letters or (len(cells) > 9 and (len(cells) == 25 or not words))
    readable = [token for token in cells if _is_cell(token, letters)]
    row.doubtful = len(readable) < len(cells) or row.text.startswith("#")
    if row.packed and not row.text.strip("-"):
        row.doubtful = True  # a border, unless other rows use dashes too
    elif any(readable) or not row.doubtful:
        row.valid = len(readable)
    return row


def _unpack(row: Row) -> None:
    tokens = row.cells
    if not all(map(_PACKED.fullmatch, tokens)) or len(set(map(len, tokens))) != 1:
        return
    joined = "".join(tokens)
    if len(tokens[0]) == 1 or (joined.isalpha() and joined.istitle()):
        return
    if all(re.fullmatch(r"[0-9]{1,4}B", token) for token in tokens):  # shaded, in a .singlessol
        return
    if len(tokens) == 1 or not all(_is_cell(token, False) for token in tokens):
        row.cells, row.packed = list(joined), True
    elif len(joined) <= 81:
        row.chars = list(joined)
