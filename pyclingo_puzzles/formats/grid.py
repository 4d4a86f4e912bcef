"""The cells of a typed grid, with what a player has marked on them."""

import re
from dataclasses import replace
from itertools import chain, filterfalse
from zlib import crc32

from ..board import Choices
from ..glyphs import display_list, in_cells, typed
from ..kinds import KINDS, Kind, kind_of
from ..kinds.detect import detect
from ..kinds.sudoku import has_boxes
from ..puzzle import Cell, Entry, Grid, Puzzle, PuzzleError, Sign, blank, filled, givens
from . import alphabets, oneline, regions
from .common import CannotHold, Hints, LineError, brief, number, require_plain
from .dialect import how_to_type
from .layouts import Piece
from .notation import has_own_notation
from .rows import CELL, Rows, check_shape
from .unread import SIGNS

_SIGNS = ("", "[]", "()", "#", "B")


def _check_cells(rows: Rows, hints: Hints) -> None:
    for row in rows:
        if row.valid < len(row.cells) and (odd := next(filterfalse(CELL.fullmatch, row.cells), "")):
            signs = f": {SIGNS}" if set(odd) & set("<>^") else ""
            advice = signs or how_to_type(hints)
            raise LineError(row.line, f"cannot read {brief(odd)} in this row{advice}")


def _as_marked(piece: Piece, kind: Kind) -> Piece:
    """What a bare grid takes for an empty cell may mean more in a named kind."""
    dotted = any(cell in (".", "0") for row in piece.rows for cell in row.cells)
    meanings = (
        {} if kind.is_square else {"#": "."} if kind.has_givens else {"*": "#"} if dotted else {}
    )
    for row in piece.rows:
        if "?" in row.cells and not (kind.has_givens or kind.signs):
            raise LineError(row.line, f"a {kind.title} has no '?' clues; an empty cell is '.'")
        if dotted and not kind.has_givens and not {"x", "X"}.isdisjoint(row.cells):
            raise LineError(row.line, "an x could mean either: write # if shaded, and (.) if not")
    rows = [row._replace(cells=[meanings.get(x, x) for x in row.cells]) for row in piece.rows]
    return piece._replace(rows=rows)


def read(piece: Piece, solved: bool, as_regions: bool, hints: Hints) -> Puzzle:
    """`solved` says that only the bracketed digits are givens, even if there are none.

    `as_regions` says that a grid with a name in each cell can only be the regions.
    """
    tokens = [row.cells for row in piece.rows]
    if piece.one_line:
        return oneline.read(["".join(c or "." for c in tokens[0])], piece.rows[0].text, hints)
    _check_cells(piece.rows, hints)
    check_shape(piece.rows, piece.size)
    if hints.kind and hints.kind not in KINDS:
        names = set(chain(*tokens)) - {"#"}
        if as_regions and all(map(str.isalnum, names)) and len(names) > 1:
            size = len(tokens), len(tokens[0])
            return Puzzle(hints.kind, blank(size), regions=regions.numbered(tokens))
        piece = _as_marked(piece, hints.named(hints.kind))
    if hints.kind in (None, "sudoku") and (left := _pencil_marks(tokens)):
        return oneline.from_pencil_marks(left)
    lettered = len(tokens[0]) > 9 or hints.alphabet or not re.search("[1-9]", str(tokens))
    symbols: list[list[str]] = []
    signs: dict[Cell, str] = {}
    for r, row in enumerate(piece.rows, 1):
        symbols.append([])
        for c, token in enumerate(row.cells, 1):
            if token != "." and not (token.isascii() and token.isdigit()):
                match = CELL.fullmatch(token)
                sign = match["open"] + (match["b"] or "") + match["close"] if match else "?"
                if not match or sign not in _SIGNS or (match["letter"] and not lettered):
                    raise LineError(row.line, f"cannot read {brief(token)} in column {c}")
                if sign:
                    signs[r, c] = sign
                token = match["number"] or match["letter"] or ("X" if "x" in token.lower() else ".")
            symbols[-1].append(token.upper().lstrip("+"))
    grid, alphabet, warnings = _values(symbols, hints)
    if hints.kind and hints.kind not in KINDS and {"0", "."} <= set(chain(*tokens)):
        warnings += ("a 0 is read as an empty cell, as the kind has no '%! numbers: from 0'",)
    shading = tuple(Entry(cell, int(sign != "()")) for cell, sign in signs.items() if sign != "[]")
    bracketed = {cell for cell, sign in signs.items() if sign == "[]"}
    if not any(map(any, grid)) and {"X", "."} == set(chain(*symbols)):
        raise PuzzleError("this is a shading with no numbers: an answer, not a puzzle")
    kind = hints.kind
    if not kind and signs:
        kind = "hitori" if shading else "sudoku"
    elif not kind:
        if len(grid) == 1 and not piece.size and _is_stray(piece.rows[0].packed, grid[0]):
            raise PuzzleError("this line is no puzzle; for a Hitori of one row say --kind hitori")
        boxed = all(row.boxed for row in piece.rows) and len(grid) == len(grid[0])
        kind = "sudoku" if boxed else detect(grid, hints.full)
    marks = shading
    if not hints.named(kind).has_givens:
        marks += tuple(Entry(cell, 1) for cell in sorted(bracketed))
    elif shading:
        raise LineError(
            piece.rows[shading[0].cell[0] - 1].line,
            f"a {hints.named(kind).title} has no shaded cells",
        )
    elif bracketed or solved:
        marks = tuple(entry for entry in givens(grid) if entry.cell not in bracketed)
        grid = filled(grid, ((cell, 0) for cell, _ in marks))
    hidden = tuple(
        Sign((r, c), name)
        for _, name in hints.named(kind).signs
        for r, row in enumerate(tokens, 1)
        for c, token in enumerate(row, 1)
        if "?" in token
    )
    return Puzzle(kind, grid, signs=hidden, marks=marks, alphabet=alphabet, warnings=warnings)


def _is_stray(packed: bool, row: tuple[int, ...]) -> bool:
    """A year, an id, a size or a piece of a one-line Sudoku, rather than a grid of one row."""
    return packed or max(row) > max(9, len(row)) or (len(row) <= 2 < min(row))


def _values(symbols: list[list[str]], hints: Hints) -> tuple[Grid, str, tuple[str, ...]]:
    flat = list(chain.from_iterable(symbols))
    named = (
        hints.alphabet
        and max(map(len, flat)) == 1
        and hints.named(hints.kind or "sudoku").has_givens
    )
    if named or any(symbol.isalpha() and symbol != "X" for symbol in flat):
        alphabet, warnings = (
            (alphabets.named(hints.alphabet), ()) if hints.alphabet else alphabets.guess(symbols)
        )
        return alphabets.decode(symbols, alphabet), alphabet, warnings
    return tuple(tuple(0 if s in ".X" else number(s) for s in row) for row in symbols), "", ()


def _pencil_marks(tokens: list[list[str]]) -> list[tuple[int, ...]] | None:
    """A forum's candidate grid: each cell lists its remaining digits in rising order."""
    side, flat = len(tokens), list(chain.from_iterable(tokens))
    if not (4 <= side <= 9 and has_boxes(side) and len(flat) == side * side):
        return None
    digits = set("123456789"[:side])
    if any(not t or not digits.issuperset(t) or list(t) != sorted(set(t)) for t in flat):
        return None
    return [tuple(map(int, t)) for t in flat] if sum(1 for t in flat if len(t) > 1) >= 4 else None


def labels(puzzle: Puzzle, marks: Choices = ()) -> list[list[str]]:
    """Each cell as we write it. Givens have brackets only beside a player's entries."""
    kind, marks = kind_of(puzzle), list(marks)
    texts = [typed(glyphs) for _, glyphs in in_cells(display_list(kind, puzzle, marks))]
    if not marks:
        texts = [text.strip("[]") for text in texts]
    # In a narrow grid a lone # could start a comment, and beside signs it could be a block.
    if kind.name not in KINDS and puzzle.size[1] > 2 and not has_own_notation(kind):
        texts = ["#" if text == ".#" else text for text in texts]
    return [texts[k : k + puzzle.size[1]] for k in range(0, len(texts), puzzle.size[1])]


def aligned(rows: list[list[str]]) -> str:
    width = max(len(text) for row in rows for text in row)
    return "".join(" ".join(text.rjust(width) for text in row).rstrip() + "\n" for row in rows)


def write(puzzle: Puzzle) -> str:
    """Plain rows of numbers, with 0 for an empty cell."""
    require_plain(puzzle)
    rows, columns = puzzle.size
    shading = puzzle.marks if puzzle.kind == "hitori" else ()
    try:
        kind = "hitori" if shading else detect(puzzle.grid)
    except PuzzleError:
        kind = None
    if kind != puzzle.kind or _pencil_marks(labels(puzzle, shading)):
        raise CannotHold(f"the kind, and these rows alone would not be read as a {puzzle.kind}")
    if puzzle.alphabet and not (rows > 9 and alphabets.shows_itself(puzzle.grid, puzzle.alphabet)):
        puzzle = replace(puzzle, alphabet="")
    text = labels(puzzle, shading)
    if not puzzle.alphabet:
        text = [[label.replace(".", "0") for label in row] for row in text]
    # Only a square shows where it ends, and a narrow grid's size would pass for a row.
    size = f"{rows} {columns}\n" if rows != columns else ""
    if columns <= 2 or rows == 1:
        size = f"size: {rows}x{columns}\n"
    return size + "".join(" ".join(row) + "\n" for row in text)


def write_singles(puzzle: Puzzle) -> str:
    """A TU Delft `.singles`, or with a shading a `.singlessol`."""
    require_plain(puzzle)
    side, width = puzzle.size
    if side != width or not all(map(all, puzzle.grid)):
        raise CannotHold("a grid that is not square, or an empty cell")
    rows = "\n".join(map(" ".join, labels(puzzle, (mark for mark in puzzle.marks if mark.value))))
    # Their reader goes by line position and wants a number after the @, so it gets a checksum.
    return f"{side}\n\n{rows.replace('#', 'B')}\n\n@{crc32(repr(puzzle.grid).encode())}\n"
