"""Passes that take a stack of typed rows to the grids in it, without labels, size or margins."""

from itertools import chain, groupby
from typing import NamedTuple

from ..kinds.sudoku import has_boxes
from . import oneline
from .boundaries import is_whole
from .common import LARGEST_SIDE, TOO_LARGE, LineError, Size
from .rows import Row, Rows, below_size_line, has_empty_cells, stated_size, widest, width_of


class Piece(NamedTuple):
    """The rows of one puzzle."""

    rows: Rows
    size: Size | None = None
    one_line: bool = False


def pieces(runs: list[Rows], size: Size | None, kind: str | None) -> list[Piece]:
    rows = list(chain(*runs))
    if not size and _are_spare(rows):
        return []
    if not size and _are_one_liners(rows, kind):
        return [Piece([row], one_line=True) for row in rows]
    if not size:
        rows, size = _without_size_line(_without_labels(rows), len(runs[0]) == 1)
    rows = _ungrouped(rows, size) if size else _ungrouped(_unfolded(rows), None)
    heights = set(map(len, runs))
    # Several runs are one grid if its size says so, if each is a row, or if they are Sudokus.
    joined = size or len(runs) == 1 or heights == {1} or len(rows) == width_of(rows)
    if all(row.delimited for row in rows):
        parts = _without_margins(rows, size, kind)
    elif joined or len(rows) > LARGEST_SIDE or (has_empty_cells(rows) and kind != "hitori"):
        parts = [rows]
    elif len(heights) == 1:
        parts = _every(len(runs[0]), rows)
    else:
        raise LineError(
            runs[1][0].line,
            "these rows may continue the grid above the empty line, or start another; "
            "a line such as 'size: 4x5' above the grid settles it",
        )
    grids = [grid for part in parts if part for grid in _unstacked(part, size, kind)]
    if any(max(len(grid), width_of(grid), *(size or ())) > LARGEST_SIDE for grid in grids):
        if rows[0].after == "cut":
            return []  # its top has been refused
        raise LineError(rows[0].line, TOO_LARGE)
    return [Piece(grid, size) for grid in grids]


def _every(height: int, rows: Rows) -> list[Rows]:
    return [rows[k : k + height] for k in range(0, len(rows), height)]


def _columns(rows: Rows, start: int, stop: int | None) -> Rows:
    return [row._replace(cells=row.cells[start:stop], chars=None) for row in rows]


def _are_spare(rows: Rows) -> bool:
    """A spreadsheet's blank rows, which are no empty Sudoku."""
    blank = all(row.delimited and not "".join(row.cells).strip("-") for row in rows)
    return blank and (len(rows) < 4 or len(rows) != width_of(rows))


def _are_one_liners(rows: Rows, kind: str | None) -> bool:
    if all(len(row.cells) == 81 and max(map(len, row.cells)) == 1 for row in rows):
        return kind != "hitori" and (len(rows) == 1 or has_empty_cells(rows))
    if not all(row.packed or row.chars for row in rows):
        return False
    texts = ["".join(row.cells) for row in rows]
    if len(rows) == 1:
        return rows[0].packed and len(texts[0]) >= 15 and " " not in rows[0].text
    if kind == "hitori" and has_empty_cells(rows):
        return False
    short = sum(bool(oneline.SHORT.fullmatch(text)) for text in texts)
    # The top of a 16x16 may look like lines of 4x4, but no digit repeats within its rows.
    repeats = any(text.count(digit) > 1 for text in texts for digit in "123456")
    grid = len(rows) % len(texts[0]) == 0 and short < len(rows) and not repeats
    return 2 * short >= len(rows) and not grid


def _without_labels(rows: Rows) -> Rows:
    """Drop the numbers that count a square grid's columns, and its rows."""
    body, side, top = rows[1:], len(rows) - 1, [cell for cell in rows[0].cells if cell]
    counts = [[str(k + start) for k in range(side)] for start in (0, 1)]
    if side < 4 or top not in counts:
        return rows
    widths = {len(row.cells) for row in body}
    if widths == {side + 1} and [row.cells[0] for row in body] in counts:
        return _columns(body, 1, None)
    if widths == {side} and top == counts[1] and not has_empty_cells(body):
        raise LineError(
            rows[0].line,
            "this line may number the columns or be the first row; delete it, "
            f"or put 'size: {side + 1}x{side}' above it",
        )
    return body if widths == {side} else rows


def _without_size_line(rows: Rows, alone: bool) -> tuple[Rows, Size | None]:
    """`alone` says that an empty line follows the top one."""
    first, rest = rows[0], rows[1:]
    if not rest or not (stated := stated_size(first)):
        return rows, None
    width = width_of(rest)
    if len(first.cells) != width:
        return rest, below_size_line(rows, None)[1] or stated
    if stated != (len(rest), width) or (len(rows) == width and not alone):
        return rows, None
    if alone or width > 2:  # padded with commas
        return rest, stated
    raise LineError(
        first.line,
        f"{first.text!r} may be the size or the first row; replace it with "
        f"'size: {stated[0]}x{stated[1]}', or put 'size: {len(rows)}x{stated[1]}' above it",
    )


def _unfolded(rows: Rows) -> Rows:
    """All of a square grid's rows may stand on one line, a word each."""
    words = rows[0].text.split()
    if len(rows) > 1 or len(words) < 4 or {len(word) for word in words} != {len(words)}:
        return rows
    return [Row(rows[0].line, word, list(word), packed=True) for word in words]


def _ungrouped(rows: Rows, size: Size | None) -> Rows:
    """Read "534 678 912" as nine cells if that, and not three, makes the grid square."""
    if size and size[1] == 1:
        return [row._replace(cells=["".join(row.cells)]) if row.packed else row for row in rows]
    sure = [row for row in rows if not row.doubtful]
    if not sure or not all(row.packed or row.chars for row in sure):
        return rows
    width, grouped = widest(sure), any(row.packed or row.boxed for row in sure)
    if width == size[1] if size else grouped or (width >= 6 and len(sure) == width):
        return [row._replace(cells=row.chars or row.cells) for row in rows]
    return rows


def _unstacked(rows: Rows, size: Size | None, kind: str | None) -> list[Rows]:
    """Sudokus may follow one another with no line between them."""
    side = width_of(rows)
    if size not in (None, (side, side)) or side == 1 or not has_boxes(side) or len(rows) % side:
        return [rows]
    # Too high for a Hitori, and mostly free of repeats: a list of solved grids.
    solved = len(rows) > LARGEST_SIDE and 2 * sum(1 for r in rows if len({*r.cells}) == side) > len(
        rows
    )
    sudoku = kind == "sudoku" or (not kind and (solved or has_empty_cells(rows)))
    return _every(side, rows) if sudoku else [rows]


def _evened(rows: Rows) -> Rows:
    """A sheet's rows, where only some end with a separator, or blank ones are cut short."""
    width = max(len(row.cells) for row in rows)
    if not any(any(row.cells[width - 1 :]) for row in rows):
        rows = [
            r._replace(cells=r.cells + ([""] if len(r.cells) == width - 1 else [])) for r in rows
        ]
    return [row for row in rows if any(row.cells) or len(row.cells) == width]


def _without_margins(rows: Rows, size: Size | None, kind: str | None) -> list[Rows]:
    """A spreadsheet's blank rows and columns may be empty cells, or only its margins."""
    rows = _evened(rows)
    width = len(rows[0].cells)
    if any(len(row.cells) != width for row in rows) or (len(rows), width) == size:
        return [rows]
    used = [row for row in rows if any(row.cells)]
    columns = [c for c in range(width) if any(row.cells[c] for row in used)]
    left, right = (columns[0], columns[-1] + 1) if used else (0, 0)
    # If every cell is typed, whatever is blank is margin; but a lone row is a sparse Sudoku.
    typed = used and all(all(row.cells[left:right]) for row in used)
    if typed and (len(rows) != width or min(len(used), len(columns)) > width // 2):
        rows = _columns(rows, left, right)
        parts = [list(part) for filled, part in groupby(rows, lambda r: any(r.cells)) if filled]
        return parts if all(is_whole(part, size) for part in parts) else [list(chain(*parts))]
    sides = [size[1]] if size else [n for n in (width, width - 1, width - 2) if n >= max(right, 1)]
    for side in sorted(sides, key=lambda n: (n not in (4, 6, 9, 16, 25), not has_boxes(n))):
        height = size[0] if size else side
        filled = [any(row.cells) for row in rows]
        if len(rows) >= height and not any(filled[height:]) and (len(rows) == height or filled[0]):
            return [_columns(rows[:height], 0, side)]
        if len(used) == height:
            return [_columns(used, 0, side)]
    if kind != "hitori" and len(rows) != width and len(used) < len(rows):
        raise LineError(
            next(row.line for row in rows if not any(row.cells)),
            "this blank row may be empty cells or a gap; type 0 in empty cells, or delete the gaps",
        )
    return [_columns(rows, 0, width if kind == "hitori" else right or width)]
