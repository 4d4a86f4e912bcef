"""Regions as they are typed: a name in each cell, on one line or as a block of rows."""

import re
from itertools import chain
from string import ascii_letters, digits

from ..puzzle import Grid, PuzzleError
from .common import LineError
from .rows import is_border

_NAMES = "." + ascii_letters.swapcase() + digits + "+="
_WORD = re.compile(r"""[^\s,;|│"]+""")
_WIDE_ROW = re.compile(r"[\w.]++(?:,[\w.]++)++")


def block_row(text: str) -> str | None:
    """What this line adds to a block; None if the block has ended."""
    if re.match(r"\s*(?://|%|`{3})", text) or is_border(text.strip()):
        return ""
    if text.lstrip().startswith("#"):  # a remark or a row: `read` will see
        return " ".join(_WORD.findall(text))
    text = re.sub(r"\s#\s*+[^\W\d]{2}.*", "", text)
    is_words = ":" in text and re.search(r"[A-Za-z][a-z]{2}|[0-9]c[0-9]", text)
    return None if is_words else " ".join(_WORD.findall(text)) or None


def _rows(block: list[str], line: int) -> dict[int, list[str]]:
    """By their lines, without the remarks."""
    every = {line + k: row.split() for k, row in enumerate(block, 1) if row}
    rows = {at: row for at, row in every.items() if not row[0].startswith("#")}
    packed = 2 * sum(1 for row in rows.values() if len(row) == 1) > len(rows)
    names = {at: list("".join(row)) if packed else row for at, row in rows.items()}
    width, longest = len(next(iter(names.values()), ())), max(map(len, chain("#", *names.values())))
    for at, row in every.items():
        cells = list(row[0]) if packed and len(row) == 1 else row
        if at not in rows and len(cells) == width > 1 and max(map(len, cells)) <= longest:
            names[at] = cells
        if at in rows and ":" in "".join(row):
            raise LineError(at, "a colon cannot name a region; an empty line ends the regions")
    return dict(sorted(names.items()))


def read(text: str, line: int) -> Grid:
    """`text` follows `regions:`. The rows of a block come after line breaks."""
    first, *below = text.split("\n")
    words, rows = first.split(), _rows(below, line)
    if not words and not rows:
        raise PuzzleError(
            "the regions go right below this line, a row to a line, "
            "or on it: 'regions: AABB AABB CCDD CCDD'"
        )
    if words:
        wide = all(map(_WIDE_ROW.fullmatch, words))
        names = [word.split(",") if wide else list(word) for word in words]
    else:
        names = list(rows.values())
    for at, row in zip(rows, names):
        if len(row) != len(names[0]):
            raise LineError(
                at,
                f"this row of the regions has {len(row)} cells, but their first has "
                f"{len(names[0])}; an empty line ends them",
            )
    return numbered(names)


def numbered(names: list[list[str]]) -> Grid:
    """A dot or a # is in no region."""
    known = {".": 0}
    rows = (["." if name == "#" else name for name in row] for row in names)
    return tuple(tuple(known.setdefault(name, len(known)) for name in row) for row in rows)


def names_of(regions: Grid, most: int = len(_NAMES) - 1) -> list[list[str]]:
    """A character for each cell, or a number if there are more than `most` regions."""
    order = {0: 0}
    rows = [[order.setdefault(at, len(order)) for at in row] for row in regions]
    short = len(order) - 1 <= most
    return [[_NAMES[at] if short or not at else str(at) for at in row] for row in rows]


def on_one_line(regions: Grid) -> str:
    names = names_of(regions)
    comma = "," if any(len(name) > 1 for row in names for name in row) else ""
    return " ".join(map(comma.join, names))
