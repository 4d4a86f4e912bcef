"""Where one typed grid ends and the next begins, and which of its lines are rows."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field

from ..kinds.sudoku import has_boxes
from . import oneline
from .common import LARGEST_SIDE, LineError
from .rows import Row

Size = tuple[int, int]
_HOW = "a line such as 'size: 4x5' above the grid settles it"


@dataclass
class Piece:
    """The rows of one puzzle."""

    rows: list[Row]
    size: Size | None = None
    one_line: bool = False
    warnings: list[str] = field(default_factory=list)


def _width(rows: list[Row]) -> int:
    widths = Counter(len(row.cells) for row in rows if not row.doubtful)
    return widths.most_common(1)[0][0] if widths else len(rows[0].cells)


def _widest(rows: list[Row]) -> int:
    sure = [row for row in rows if not row.doubtful] or rows
    return max(len(row.chars or row.cells) for row in sure)


def _stated_size(row: Row) -> Size | None:
    """The size that this row gives if it is a size line."""
    tokens = [row.text] if row.packed else [cell for cell in row.cells if cell]
    if 1 <= len(tokens) <= 2 and all(t.isascii() and t.isdigit() and len(t) < 10 for t in tokens):
        return int(tokens[0]), int(tokens[-1])
    return None


class Gatherer:
    """Collects blocks of rows, since an empty line may end a grid or only a band of it."""

    def __init__(self) -> None:
        self.blocks: list[list[Row]] = []

    def wants(self, block: list[Row], size: Size | None) -> bool:
        """Whether this block may continue the grid gathered so far."""
        rows = [row for earlier in self.blocks for row in earlier]
        if not rows or len(rows) > 2 * LARGEST_SIDE:
            return not rows
        stated = _stated_size(rows[0])
        if stated and (len(rows) == 1 or len(rows[1].cells) != len(rows[0].cells)):
            size, rows = stated, rows[1:]
            if not rows:
                return True
        sure = sum(not row.doubtful for row in rows)
        if size:
            return sure < size[0]
        if _widest(block) != _widest(rows) and _width(block) != _width(rows):
            return False
        if len(block) == 1 and not (_stated_size(block[0]) and sure > 1):
            return True
        return sure + sum(not row.doubtful for row in block) <= _widest(rows)

    def pieces(self, size: Size | None, kind: str | None) -> Iterator[Piece]:
        blocks, self.blocks = self.blocks, []
        rows = [row for block in blocks for row in block]
        if all(row.doubtful for row in rows) and len(rows) != len(rows[0].cells):
            if not size or size != (len(rows), len(rows[0].cells)):
                return
        if _are_one_liners(rows, size):
            yield from (Piece([row], one_line=True) for row in rows if not row.doubtful)
            return
        alone = len(blocks[0]) == 1
        if not size and (stated := _size_line(rows, alone)):
            size, rows, blocks = stated, rows[1:], [rows[1:]]
        _choose_reading(rows, size)
        width = size[1] if size else _width(rows)
        rows = [row for row in rows if not row.doubtful or len(row.cells) == width]
        if rows and all(row.delimited for row in rows):
            yield from _tables(rows, size, kind)
        elif size or len(blocks) == 1 or len(rows) == width or max(map(len, blocks)) == 1:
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


def _are_one_liners(rows: list[Row], size: Size | None) -> bool:
    rows = [row for row in rows if not row.doubtful]
    if size or not rows or not all(row.packed or row.chars for row in rows):
        return False
    texts = ["".join(row.cells) for row in rows]
    if len(rows) == 1:
        return rows[0].packed and len(texts[0]) >= 15 and " " not in rows[0].text
    if 2 * sum(bool(oneline.SHORT.fullmatch(text)) for text in texts) < len(rows):
        return False
    # Sixteen lines of sixteen are one grid unless a digit repeats within a line.
    repeats = any(text.count(digit) > 1 for text in texts for digit in "123456")
    return len(rows) != len(texts[0]) or repeats


def _size_line(rows: list[Row], alone: bool) -> Size | None:
    while len(rows) > 1 and rows[0].doubtful and _stated_size(rows[1]):
        del rows[0]
    first, rest = rows[0], [row for row in rows[1:] if not row.doubtful]
    stated = _stated_size(first)
    if not stated or not rest:
        return None
    if len(first.cells) != _width(rest) or (alone and len(rest) == stated[0]):
        return stated
    if first.delimited and len(first.cells) > 2:  # padded by a spreadsheet, or a sparse row?
        square = len(rows) == len(first.cells)
        return stated if stated == (len(rest), _width(rest)) and not square else None
    if stated == (len(rest), _width(rest)) and len(rows) != _width(rest):
        raise LineError(
            first.line,
            f"{first.text!r} may be the size or the first row; replace it with "
            f"'size: {stated[0]}x{stated[1]}', or put 'size: {len(rows)}x{stated[1]}' above it",
        )
    return None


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
    sudoku = kind == "sudoku" or (kind is None and _has_empty_cells(rows))
    if sudoku and size in (None, (side, side)) and side > 1 and len(rows) % side == 0:
        if has_boxes(side):
            yield from (Piece(rows[k : k + side], size) for k in range(0, len(rows), side))
            return
    yield Piece(rows, size)


def _tables(rows: list[Row], size: Size | None, kind: str | None) -> Iterator[Piece]:
    """A spreadsheet's blank rows and columns may be empty cells, or only its margins."""
    width = max(len(row.cells) for row in rows)
    for row in rows:
        if len(row.cells) == width - 1 and all(
            not r.cells[width - 1 :] or not r.cells[-1] for r in rows
        ):
            row.cells.append("")  # only some rows end with a separator
    if len({len(row.cells) for row in rows}) > 1:
        rows = [row for row in rows if any(row.cells) or len(row.cells) == width]
    if len({len(row.cells) for row in rows}) > 1 or (len(rows), width) == size:
        yield Piece(rows, size)
        return
    used = [row for row in rows if any(row.cells)]
    columns = [c for c in range(width) if any(row.cells[c] for row in used)]

    def cut(kept: list[Row], start: int, stop: int) -> list[Row]:
        for row in kept:
            row.cells = row.cells[start:stop]
        return kept

    if used and all(row.cells[c] for row in used for c in range(columns[0], columns[-1] + 1)):
        # Every cell is typed, so whatever is blank is margin; but a lone row is a sparse Sudoku.
        if len(rows) != width or min(len(used), len(columns)) > width // 2:
            yield from _stacked(cut(used, columns[0], columns[-1] + 1), size, kind)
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
