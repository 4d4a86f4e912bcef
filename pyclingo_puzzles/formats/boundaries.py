"""Where one typed grid ends and the next begins, and which of its lines are rows.

Lines with no empty one among them are a block. Titles cut a block into runs, and runs that
continue one another make a stack: one grid, or Sudokus with nothing between them.
"""

from collections.abc import Iterable, Iterator
from itertools import chain, groupby, pairwise
from math import lcm
from string import ascii_lowercase
from typing import NamedTuple

from .common import LARGEST_SIDE, Size
from .rows import Row, Rows, below_size_line, has_empty_cells, stated_size, widest, width_of

_MOST_HELD = 3 * LARGEST_SIDE  # rows; a longer collection is passed on in parts


class Stack(NamedTuple):
    runs: list[Rows]
    last: bool = False
    """No row follows, so the settings that do may be its own."""
    touching: bool = False
    """Nor does an empty line."""


def stacks(lines: Iterable[Row | None], size: Size | None) -> Iterator[Stack]:
    """None is an empty line. `size` is that of the first grid."""
    held: list[Rows] = []
    block: Rows = []
    for row in chain(lines, [None]):
        touching = bool(block)
        if row:
            block.append(row)
            # A doubtful row may be a title that parts two grids, so wait for what follows it.
            if len(block) <= (2 * _MOST_HELD if row.doubtful else _MOST_HELD):
                continue
        runs, block = _runs(block, size, list(chain(*held))), []
        if row and runs:  # the last run may go on
            block = runs.pop()
            if len(block) > 2 * LARGEST_SIDE:
                runs.append(block[:-LARGEST_SIDE])
                block = _resumed(block[-LARGEST_SIDE:])
        for run in runs:
            if held and not _continues(held, run, size):
                yield Stack(held)
                held, size = [], None
            held.append(run)
            if sum(map(len, held)) > _MOST_HELD and (cut := _cut(rows := list(chain(*held)))):
                yield Stack([rows[:cut]])
                held = [_resumed(rows[cut:])]
    if held:
        yield Stack(held, last=True, touching=touching)


def _resumed(rows: Rows) -> Rows:
    return [rows[0]._replace(after="cut"), *rows[1:]]


def _cut(rows: Rows) -> int:
    """After a whole number of squares, leaving too many rows to pass for a grid by themselves."""
    side = min(lcm(width_of(rows), widest(rows[-9:])), LARGEST_SIDE + 1)
    body = below_size_line(rows, None)[0]
    return len(rows) - len(body) + (len(body) - LARGEST_SIDE - 1) // side * side


def is_whole(rows: Rows, size: Size | None) -> bool:
    rows, size = below_size_line(rows, size)
    if size:
        return len(rows) == size[0]
    return len(rows) > 1 and len(rows) in (len(rows[-1].cells), len(rows[-1].chars or ()))


def _runs(block: Rows, size: Size | None, above: Rows) -> list[Rows]:
    lines = _in_chorus(_dashes(block))
    groups = [list(group) for _, group in groupby(lines, lambda row: row.doubtful)]
    found: list[Rows] = [[]]
    for group, below in pairwise([*groups, []]):
        if not group[0].doubtful:
            found[-1] += group
            continue
        for row in group:
            beside = (found[-1], below) if found[-1] or below else (above,)
            if any(near and _is_row(row, near, size) for near in beside):
                found[-1].append(row)
            elif not row.text.startswith("#"):
                found.append([])
            elif below:
                below[0] = below[0]._replace(after="comment")
    return [part for run in found if run for part in _parted(run, size)]


def _dashes(block: Rows) -> Iterator[Row]:
    """A line of dashes is a border, unless other rows show that dashes are empty cells."""
    widths = {len(row.cells) for row in block if row.packed and "-" in row.cells and row.valid}
    border = False
    for row in block:
        dashes = row.packed and not row.text.strip("-")
        if not dashes or len(row.cells) in widths:
            row = row._replace(doubtful=False) if dashes else row
            yield row._replace(after=row.after or "border") if border else row
        border = dashes and len(row.cells) not in widths


def _in_chorus(lines: Iterable[Row]) -> Iterator[Row]:
    """Doubtful lines of one width are rows if they are all of letters, or each has only a slip."""
    for width, alike in groupby(lines, lambda row: len(row.cells) if row.doubtful else 0):
        group = list(alike)
        letters = {*ascii_lowercase[: max(width, len(group))], *".-_0"}
        sure = min(len(group), width) > 2 and all(
            (width < 2 * row.valid or letters.issuperset(map(str.lower, row.cells)))
            and not row.text.startswith("# ")
            for row in group
        )
        yield from (row._replace(doubtful=False) for row in group) if sure else group


def _is_row(row: Row, near: Rows, size: Size | None) -> bool:
    """Whether a doubtful line is a row of the grid beside it. If in doubt, keep it and fail."""
    width, comment = width_of(near), row.text.startswith("#")
    if row.valid >= width > 2 and not comment and not row.packed:
        return True
    if near[-1].packed and not comment:
        alike = len(row.text) == width and (row.packed or not row.text[:3].isalpha())
    else:
        alike = len(row.cells) == width and row.valid >= (1 if width > 3 else width - 1)
        alike = alike or (row.valid == width - 1 > 2 and not comment)
    return (alike or row.garbled >= max(3, width - 1)) and not is_whole(near, size)


def _parted(run: Rows, size: Size | None) -> list[Rows]:
    """A comment, a border or a size line parts grids, but may also stand within one."""
    parts = [[run[0]]]
    for above, row in pairwise(run):
        sized = len(row.cells) != len(above.cells) and stated_size(row)
        if row.after or (sized and is_whole(parts[-1], size)):
            parts.append([])
        parts[-1].append(row)
    if len(parts) == 1 or (size and len(run) <= size[0]):
        return [run]
    alike = len(set(map(len, parts))) == 1 < len(parts[0]) or len(run) > LARGEST_SIDE
    titled = all(part[0].after == "comment" for part in parts)
    whole = sum(is_whole(part, size) for part in parts)
    return parts if 2 * whole > len(parts) or (alike and titled) else [run]


def _continues(held: list[Rows], run: Rows, size: Size | None) -> bool:
    """An empty line or a title may end a grid, or only a band or a row of it."""
    rows = list(chain(*held))
    if run[0].after == "cut" or (len(rows) == 1 and not size and stated_size(rows[0])):
        return True
    rows, size = below_size_line(rows, size)
    width, banded = widest(rows), len(held) < len(rows)
    if size and len(rows) >= size[0]:
        return False
    # A wrong size must not swallow the next puzzle.
    if size and size[1] in (width, width_of(rows)) and len(rows) + len(run) <= size[0]:
        return True
    if widest(run) != width and width_of(run) != width_of(rows):
        return False
    if len(run) > 1 or (stated_size(run[0]) and banded):
        return len(rows) + len(run) <= width
    # Row by row, only a Sudoku is known to have ended; a stray row must not spoil it.
    ended = len(rows) % width == 0 or (banded and len(rows) >= width > 2)
    return len(rows) > LARGEST_SIDE or not (ended and has_empty_cells(rows))
