"""The geometry of printed text: words, where they stand, and the columns that they line up in."""

import re
from collections.abc import Callable, Sequence
from typing import NamedTuple

from ..puzzle import Clue, Grid
from .common import LineError, Size
from .repairs import Line
from .rows import fields, is_border

BARS = "|│┃║"
Table = list[tuple[int, list[str]]]
"""Rows of words, each with its line."""
_WORD = re.compile(rf"[<>]|█{{1,3}}|[^\s<>█{BARS}]+")
_SHADED = re.compile("█+|[▲★☀■]")


class Paragraph(NamedTuple):
    lines: list[Line]
    more: Callable[[], list[Line]]
    """Takes the next paragraph too, if one empty line parts it from this."""
    size: Size | None


class Printed(NamedTuple):
    rows: Table
    clues: Sequence[Clue] = ()
    regions: Grid | None = None
    fault: LineError | None = None
    yields_to_clues: bool = False
    """Whether it is a plain grid after all, if clues are typed below it."""


class Word(NamedTuple):
    text: str
    start: int
    end: int


def words(text: str) -> list[Word]:
    """A spreadsheet's fields are spaced evenly, and the empty ones are kept."""
    if found := fields(text):
        return [Word(field, 4 * k, 4 * k + 1) for k, field in enumerate(found)]
    return [Word(_SHADED.sub("#", m[0]), *m.span()) for m in _WORD.finditer(text.expandtabs())]


def without_rules(lines: list[Line]) -> list[Line]:
    """Without those that only draw a frame."""
    return [x for x in lines if not is_border(x[1]) or re.search(r"[.<>^\\█▲★]", x[1])]


def table(lines: list[Line]) -> Table:
    return [(line, [word.text for word in words(text)]) for line, text in without_rules(lines)]


def lined_up(rows: list[list[Word]]) -> list[list[str]]:
    """With "" where a row has no word in a column. Empty if two of a row's words share one."""
    starts, end = list[int](), -1
    for word in sorted((word for row in rows for word in row), key=lambda word: word.start):
        starts += [word.start] if word.start >= end else []
        end = max(end, word.end)
    placed = [{max(x for x in starts if x <= w.start): w.text for w in row} for row in rows]
    if any(len(own) < len(row) for own, row in zip(placed, rows)):
        return []
    return [[own.get(start, "") for start in starts] for own in placed]


def require_even(rows: Table) -> Size:
    for line, cells in rows:
        if len(cells) != len(rows[0][1]):
            raise LineError(
                line, f"this row has {len(cells)} cells, but the first has {len(rows[0][1])}"
            )
    return len(rows), len(rows[0][1])
