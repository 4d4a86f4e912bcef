"""Where one typed grid ends and the next begins, and which of its lines are rows."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import groupby, pairwise

from ..kinds.sudoku import has_boxes
from . import oneline
from .common import LARGEST_SIDE, LineError
from .rows import Row, garbled_cells

Size = tuple[int, int]
_HOW = "a line such as 'size: 4x5' above the grid settles it"


@dataclass
class Piece:
    """The rows of one puzzle."""

    rows: list[Row]
    size: Size | None = None
    one_line: bool = False


def _width(rows: list[Row]) -> int:
    return Counter(len(row.cells) for row in rows).most_common(1)[0][0]


def _widest(rows: list[Row]) -> int:
    return max(len(row.chars or row.cells) for row in rows)


def _stated_size(row: Row) -> Size | None:
    """The size that this row gives if it is a size line."""
    tokens = [row.text] if row.packed else [cell for cell in row.cells if cell]
    if 1 <= len(tokens) <= 2 and all(re.fullmatch(r"0?[1-9][0-9]{0,8}", t) for t in tokens):
        return int(tokens[0]), int(tokens[-1])
    return None


def _body(rows: list[Row], size: Size | None) -> tuple[list[Row], Size | None]:
    """The rows below a line that can only be a size line, and that size."""
    stated = _stated_size(rows[0]) if len(rows) > 1 else None
    if size or not stated or len(rows[0].cells) == len(rows[1].cells):
        return rows, size
    side = stated[0] * stated[1]
    boxes = side == len(rows[1].cells) != stated[1] > 1 and _has_empty_cells(rows[1:])
    return rows[1:], (side, side) if boxes else stated  # some sets give the size of a box


def _is_whole(rows: list[Row], size: Size | None) -> bool:
    rows, size = _body(rows, size)
    if size:
        return len(rows) == size[0]
    return len(rows) > 1 and len(rows) in (len(rows[-1].cells), len(rows[-1].chars or ()))


def _is_row(row: Row, near: list[Row], size: Size | None) -> bool:
    """Whether a doubtful line is a row of the grid beside it. If in doubt, keep it and fail."""
    if not near:
        return False
    width, comment = _width(near), row.text.startswith("#")
    if row.valid >= width > 2 and not comment and not row.packed:
        return True
    if near[-1].packed and not comment:
        alike = len(row.text) == width and (row.packed or not row.text[:3].isalpha())
    else:
        alike = len(row.cells) == width and row.valid >= (1 if width > 3 else width - 1)
        alike = alike or (row.valid == width - 1 > 2 and not comment)
    alike = alike or garbled_cells(row.text) >= max(3, width - 1)
    return alike and not _is_whole(near, size)


def runs(block: list[Row], size: Size | None, above: list[Row]) -> list[list[Row]]:
    """Cut lines with no empty one among them at titles, and between whole grids."""
    dashed = {len(row.cells) for row in block if row.packed and "-" in row.cells and row.valid}
    lines, after = [], ""
    for row in block:
        if not row.text.strip("-") and row.packed:
            if len(row.cells) not in dashed:
                after = "border"
                continue
            row.doubtful = False  # a row of empty cells, as other rows show
        row.after, after = row.after or after, ""
        lines.append(row)
    groups = [list(group) for _, group in groupby(lines, lambda row: row.doubtful)]
    found: list[list[Row]] = [[]]
    for index, group in enumerate(groups):
        if not group[0].doubtful or _all_mistyped(group):
            found[-1] += group
            continue
        below = groups[index + 1] if index + 1 < len(groups) else []
        for row in group:
            beside = (found[-1], below) if found[-1] or below else (above,)
            if any(_is_row(row, near, size) for near in beside):
                found[-1].append(row)
            elif not row.text.startswith("#"):
                found.append([])
            elif below:
                below[0].after = "comment"
    return [part for run in found if run for part in _parted(run, size)]


def _all_mistyped(group: list[Row]) -> bool:
    width = len(group[0].cells)
    return min(len(group), width) > 2 and all(
        len(row.cells) == width < 2 * row.valid and not row.text.startswith("# ") for row in group
    )


def _parted(run: list[Row], size: Size | None) -> list[list[Row]]:
    """A comment, a border or a size line parts grids, but may also stand within one."""
    parts = [[run[0]]]
    for above, row in pairwise(run):
        sized = len(row.cells) != len(above.cells) and _stated_size(row)
        if row.after or (sized and _is_whole(parts[-1], size)):
            parts.append([])
        parts[-1].append(row)
    if len(parts) == 1 or (size and len(run) <= size[0]):
        return [run]
    alike = len(set(map(len, parts))) == 1 < len(parts[0])
    titled = all(part[0].after == "comment" for part in parts)
    whole = sum(_is_whole(part, size) for part in parts)
    return parts if 2 * whole > len(parts) or (alike and titled) else [run]


def unfinished(found: list[list[Row]]) -> list[Row]:
    """Take from the end of these runs the rows whose grid may go on."""
    if not found:
        return []
    last = found.pop()
    if len(last) <= 2 * LARGEST_SIDE:
        return last
    _choose_reading(last, None)
    cut = len(last) - len(last) % min(_width(last), LARGEST_SIDE)
    found.append(last[:cut])
    return last[cut:]


class Gatherer:
    """Collects blocks of rows, since an empty line may end a grid or only a band of it."""

    def __init__(self) -> None:
        self.blocks: list[list[Row]] = []

    def rows(self) -> list[Row]:
        return [row for block in self.blocks for row in block]

    def wants(self, block: list[Row], size: Size | None) -> bool:
        """Whether this block may continue the grid gathered so far."""
        rows = self.rows()
        if not rows or (len(rows) == 1 and not size and _stated_size(rows[0])):
            return True
        rows, size = _body(rows, size)
        if size:
            return len(rows) < min(size[0], LARGEST_SIDE + 1)
        width = _widest(rows)
        if _widest(block) != width and _width(block) != _width(rows):
            return False
        if len(block) > 1 or (_stated_size(block[0]) and len(self.blocks) < len(rows)):
            return len(rows) + len(block) <= width
        if len(rows) >= width > 2 and len(self.blocks) < len(rows) and _has_empty_cells(rows):
            return False  # a stray row must not spoil the whole Sudoku above it
        # Double spacing: only a Sudoku, or a grid too high to be one, is known to have ended.
        return len(rows) % width != 0 or not (len(rows) > LARGEST_SIDE or _has_empty_cells(rows))

    def pieces(self, size: Size | None, kind: str | None) -> Iterator[Piece]:
        rows, blocks, self.blocks = self.rows(), self.blocks, []
        blank = all(row.delimited and not "".join(row.cells).strip("-") for row in rows)
        if blank and not size and (len(rows) < 4 or len(rows) != _width(rows)):
            return  # a spreadsheet's spare rows
        if not size and _are_one_liners(rows, kind):
            yield from (Piece([row], one_line=True) for row in rows)
            return
        if not size:
            rows, size = _size_line(_without_labels(rows), len(blocks[0]) == 1)
        _choose_reading(rows, size)
        if all(row.delimited for row in rows):
            yield from _tables(rows, size, kind)
        elif size or len(blocks) == 1 or len(rows) == _width(rows) or max(map(len, blocks)) == 1:
            yield from _stacked(rows, size, kind)
        else:
            yield from _apart(blocks, size, kind)


def _apart(blocks: list[list[Row]], size: Size | None, kind: str | None) -> Iterator[Piece]:
    rows = [row for block in blocks for row in block]
    if _has_empty_cells(rows) and kind != "hitori":
        yield from _stacked(rows, size, kind)
    elif len(set(map(len, blocks))) == 1:
        yield from map(Piece, blocks)
    else:
        raise LineError(
            blocks[1][0].line,
            f"these rows may continue the grid above the empty line, or start another; {_HOW}",
        )


def _are_one_liners(rows: list[Row], kind: str | None) -> bool:
    if all(len(row.cells) == 81 and max(map(len, row.cells)) == 1 for row in rows):
        return kind != "hitori" and (len(rows) == 1 or _has_empty_cells(rows))
    if not all(row.packed or row.chars for row in rows):
        return False
    texts = ["".join(row.cells) for row in rows]
    if len(rows) == 1:
        return rows[0].packed and len(texts[0]) >= 15 and " " not in rows[0].text
    short = sum(bool(oneline.SHORT.fullmatch(text)) for text in texts)
    # The top of a 16x16 may look like lines of 4x4, but no digit repeats within its rows.
    repeats = any(text.count(digit) > 1 for text in texts for digit in "123456")
    grid = len(rows) % len(texts[0]) == 0 and short < len(rows) and not repeats
    return 2 * short >= len(rows) and not grid


def _without_labels(rows: list[Row]) -> list[Row]:
    """Drop the numbers that count a square grid's columns, and its rows."""
    side, top = len(rows) - 1, [cell for cell in rows[0].cells if cell]
    counts = [[str(k + start) for k in range(side)] for start in (0, 1)]
    if side < 4 or top not in counts:
        return rows
    body = rows[1:]
    if all(len(row.cells) == side + 1 for row in body) and [r.cells[0] for r in body] in counts:
        for row in body:
            row.cells, row.chars = row.cells[1:], None
    elif any(len(row.cells) != side for row in body):
        return rows
    elif top == counts[1] and not _has_empty_cells(body):
        raise LineError(
            rows[0].line,
            "this line may number the columns or be the first row; delete it, "
            f"or put 'size: {side + 1}x{side}' above it",
        )
    return body


def _size_line(rows: list[Row], alone: bool) -> tuple[list[Row], Size | None]:
    """The rows without their size line, if they have one, and the size."""
    first, rest = rows[0], rows[1:]
    stated = _stated_size(first)
    if not stated or not rest:
        return rows, None
    width = _width(rest)
    if len(first.cells) != width:
        return rest, _body(rows, None)[1] or stated
    fits = stated == (len(rest), width) and len(rows) != width
    if (alone and stated == (len(rest), width)) or (fits and width > 2):  # or padded with commas
        return rest, stated
    if fits:
        raise LineError(
            first.line,
            f"{first.text!r} may be the size or the first row; replace it with "
            f"'size: {stated[0]}x{stated[1]}', or put 'size: {len(rows)}x{stated[1]}' above it",
        )
    return rows, None


def _choose_reading(rows: list[Row], size: Size | None) -> None:
    """Read "534 678 912" as nine cells if that, and not three, makes the grid square."""
    sure = [row for row in rows if not row.doubtful]
    if len(rows) == 1 and not size and rows[0].text.count(" ") >= 3:
        words = rows[0].text.split()
        if {len(word) for word in words} == {len(words)}:  # all rows on one line
            rows[:] = [Row(rows[0].line, word, list(word), packed=True) for word in words]
            return
    if size and size[1] == 1:
        for row in sure:
            row.cells = ["".join(row.cells)] if row.packed else row.cells
    if not sure or not all(row.packed or row.chars for row in sure):
        return
    width = _widest(sure)
    grouped = any(row.packed or row.boxed for row in sure)
    if width == size[1] if size else grouped or (width >= 6 and len(sure) == width):
        for row in sure:
            row.cells = row.chars or row.cells


def _has_empty_cells(rows: list[Row]) -> bool:
    return any(not cell.strip(".0-_*xX") for row in rows for cell in row.cells)


def _stacked(rows: list[Row], size: Size | None, kind: str | None) -> Iterator[Piece]:
    """Sudokus may follow one another with no line between them."""
    if not rows:
        return
    side = _width(rows)
    endless = len(rows) > LARGEST_SIDE  # too high for a Hitori: a list of solved grids
    sudoku = kind == "sudoku" or (kind is None and (endless or _has_empty_cells(rows)))
    fits = size in (None, (side, side)) and side > 1 and has_boxes(side)
    if sudoku and fits and len(rows) % side == 0:
        yield from (Piece(rows[k : k + side], size) for k in range(0, len(rows), side))
    else:
        yield Piece(rows, size)


def _tables(rows: list[Row], size: Size | None, kind: str | None) -> Iterator[Piece]:
    """A spreadsheet's blank rows and columns may be empty cells, or only its margins."""
    width = max(len(row.cells) for row in rows)
    if not any(any(row.cells[width - 1 :]) for row in rows):
        for row in rows:  # only some rows end with a separator
            row.cells += [""] * (len(row.cells) == width - 1)
    if len({len(row.cells) for row in rows}) > 1:
        rows = [row for row in rows if any(row.cells) or len(row.cells) == width]
    if not rows:
        return
    if len({len(row.cells) for row in rows}) > 1 or (len(rows), width) == size:
        yield Piece(rows, size)
        return
    used = [row for row in rows if any(row.cells)]
    columns = [c for c in range(width) if any(row.cells[c] for row in used)]

    def cut(kept: list[Row], start: int, stop: int) -> list[Row]:
        for row in kept:
            row.cells = row.cells[start:stop]
        return kept

    typed = used and all(all(row.cells[columns[0] : columns[-1] + 1]) for row in used)
    # If every cell is typed, whatever is blank is margin; but a lone row is a sparse Sudoku.
    if typed and (len(rows) != width or min(len(used), len(columns)) > width // 2):
        gaps = [list(g) for filled, g in groupby(rows, lambda row: any(row.cells)) if filled]
        used = cut(used, columns[0], columns[-1] + 1)
        for part in gaps if all(_is_whole(gap, size) for gap in gaps) else [used]:
            yield from _stacked(part, size, kind)
        return
    right = columns[-1] + 1 if columns else 0
    sides = [size[1]] if size else [n for n in (width, width - 1, width - 2) if n >= max(right, 1)]
    for side in sorted(sides, key=lambda n: (n not in (4, 6, 9, 16, 25), not has_boxes(n))):
        height = size[0] if size else side
        filled = [any(row.cells) for row in rows]
        if len(rows) >= height and not any(filled[height:]) and (len(rows) == height or filled[0]):
            yield Piece(cut(rows[:height], 0, side), size)
            return
        if len(used) == height:
            yield Piece(cut(used, 0, side), size)
            return
    if kind != "hitori" and len(rows) != width and len(used) < len(rows):
        raise LineError(
            next(row.line for row in rows if not any(row.cells)),
            "this blank row may be empty cells or a gap; type 0 in empty cells, or delete the gaps",
        )
    yield from _stacked(cut(rows, 0, width if kind == "hitori" else right or width), size, kind)
