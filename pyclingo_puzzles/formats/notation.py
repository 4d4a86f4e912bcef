"""The typed cells of a kind with zeros, signs, symbols or sides. Nothing about them is guessed."""

import re
from functools import lru_cache
from itertools import chain

from ..board import Layer
from ..kinds import Kind
from ..puzzle import Cell, Entry, Puzzle, PuzzleError, Sign, blank, joined, with_numbers
from .common import LineError, Size, brief, number
from .rows import REMARK, Row, Rows, check_shape, fields
from .sketch import Sketch

_BARS = re.compile(r"[|│┃║]")


def has_own_notation(kind: Kind) -> bool:
    """A `?` for a hidden number does not count, as plain grids have it too."""
    return bool(kind.has_zeros or dict(kind.signs).keys() - {"?"} or kind.symbols or kind.has_sides)


@lru_cache(maxsize=16)
def _cell_pattern(kind: Kind) -> re.Pattern[str]:
    value = "|".join(map(re.escape, kind.symbols)) or "[0-9]+"
    sign = "|".join(re.escape(typed) for typed, _ in kind.signs) or "(?!)"
    core = rf"(?P<a>{value})(?P<b>{sign})?|(?P<c>{sign})(?P<d>{value})?|(?P<other>[-._·•–?xX*]?)"
    return re.compile(rf"(?P<open>[\[(]?)(?:{core})(?P<close>[\])#B]?)\*?")


def row(line: int, raw: str, kind: Kind) -> Row | None:
    """None for a line that is no row of cells."""
    text, is_cell = REMARK.sub("", raw).rstrip("\n"), _cell_pattern(kind).fullmatch
    if text.lstrip().startswith(">") and re.search("[─│]|--|[|+]", text):
        return None  # a drawing that we printed as a note
    # In our own frame, the star of a marked cell takes the place of the space after it.
    spaced = text.replace("*", "* ") if "│" in text else text
    cells = fields(text) or _BARS.sub(" ", spaced).split()
    is_packed = len(cells) == 1 < len(cells[0]) and all(map(is_cell, cells[0]))
    valid = len(cells[0]) if is_packed else sum(1 for cell in cells if is_cell(cell))
    cells = list(cells[0]) if is_packed else cells
    is_rule = is_packed and len(set(cells)) == 1 and cells[0] in "-#*_"
    # A mistyped row must be refused, not passed over: only words make a line something else.
    has_words = bool(re.search(r"[^\W\d]{3}|[-─=]{3}|:", text)) and valid < len(cells)
    is_mistyped = re.search("[0-9.]", text) and not has_words
    if is_rule or (2 * valid <= len(cells) and not is_mistyped):
        return None
    return Row(line, text.strip(), cells, packed=is_packed, valid=valid, doubtful=has_words)


def grids(runs: list[Rows], size: Size | None) -> list[Rows]:
    """An empty line parts two grids, unless the stated size takes in both."""
    rows = list(chain(*runs))
    if size and size[1] == 1:
        return [[row._replace(cells=["".join(row.cells)]) if row.packed else row for row in rows]]
    return [rows] if size and len(rows) <= size[0] else runs


def _bare_mark(token: str, kind: Kind) -> str:
    """What a lone `#`, `*`, `x` or `?` is short for."""
    blocks = [typed for typed, name in kind.signs if name == "block"]
    if token == "#" and blocks:
        other = "shaded: write .#" if Layer.SHADED in kind.layers else "empty: write ."
        raise PuzzleError(f"a # could mean a block: write {blocks[0]}; or that the cell is {other}")
    if kind.has_givens:
        return "."
    if token in "xX" and Layer.SHADED in kind.layers:
        raise PuzzleError("an x could mean either: write .# if shaded, and (.) if not")
    if token in "xX?":
        raise PuzzleError(f"a {kind.title} has no '{token}' clues; an empty cell is '.'")
    return ".#"


def _parts(token: str, kind: Kind) -> tuple[int | None, str, str]:
    """A cell's number, the name of its sign, and its brackets or shading."""
    signs = dict(kind.signs)
    if token in tuple("#*xX?") and token not in (*signs, *kind.symbols):
        token = _bare_mark(token, kind)
    match = _cell_pattern(kind).fullmatch(token)
    around = match["open"] + match["close"].replace("B", "#") if match else "?"
    if not match or around not in ("", "[]", "()", "#") or match["other"] in tuple("?xX"):
        known = [*kind.symbols, *signs]
        raise PuzzleError(
            f"cannot read {brief(token)}" + (f": it has {joined(known)}" if known else "")
        )
    if around in ("()", "#") and Layer.SHADED not in kind.layers:
        raise PuzzleError(f"a {kind.title} has no shaded cells")
    text, value = match["a"] or match["d"], None
    if text:
        value = kind.symbols.index(text) + 1 if kind.symbols else number(text)
    sign = signs.get(match["b"] or match["c"], "")
    return value if value or kind.has_zeros else None, sign, around


def read(rows: Rows, size: Size | None, solved: bool, sketch: Sketch, kind: Kind) -> Puzzle:
    """`solved` says that only the bracketed values are givens, even if there are none."""
    if sketch.fault:
        raise sketch.fault
    parts: dict[Cell, tuple[int | None, str, str]] = {}
    for r, line in enumerate(rows, 1):
        if kind.has_sides and re.search(r"[\w.]-+\.|\.-+\w", line.text):
            raise LineError(line.line, "a drawing starts with a line of corners, such as +---+---+")
        for c, token in enumerate(line.cells, 1):
            try:
                parts[r, c] = _parts(token, kind)
            except PuzzleError as error:
                raise LineError(line.line, f"column {c}: {error}") from None
    check_shape(rows, size)
    shown = {cell: value for cell, (value, _, _) in parts.items() if value is not None}
    bracketed = {cell for cell, (_, _, around) in parts.items() if around == "[]"}
    if not kind.has_givens:
        marked = {x: 0 if around == "()" else 1 for x, (_, _, around) in parts.items() if around}
    elif solved or bracketed:
        marked = {cell: shown.pop(cell) for cell in list(shown) if cell not in bracketed}
    else:
        marked = {}
    puzzle = Puzzle(
        kind.name,
        blank((len(rows), len(rows[0].cells))),
        signs=tuple(Sign(cell, sign) for cell, (_, sign, _) in parts.items() if sign),
        marks=tuple(Entry(*item) for item in marked.items()),
        side_marks=sketch.marks,
    )
    return with_numbers(puzzle, (Entry(*item) for item in shown.items()))
