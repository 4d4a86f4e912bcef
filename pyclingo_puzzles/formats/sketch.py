"""Lines and borders drawn in text, as the terminal prints them and a player types them.

    +───+───+   +      ┌───┬───┬───┐
    │ 3   2 │ .        │ ┌───┐  1v │
    +───+ x +   +      ├ │   │     ┤
      . │ 2 │ .        │ └───┘  .# │
    +   +───+   +      └───┴───┴───┘

The top line marks where the columns part. Rows of cells alternate with rows of the sides between.
"""

import re
from collections.abc import Callable, Collection, Iterable, Iterator
from itertools import pairwise
from typing import NamedTuple

from ..board import Board, Side, Slot
from ..glyphs import DisplayList, typed
from ..puzzle import Cell, SideEntry, beside
from .common import LineError, brief
from .repairs import Line

JOINTS = " ───│┘└┴│┐┌┬│┤├┼"
"""By the arms that meet: left 1, right 2, up 4, down 8."""
ARMS = {(0, -1): 1, (0, 1): 2, (-1, 0): 4, (1, 0): 8}
_TOP = re.compile(r"\s*[+┌](?:[-─━ x×]{1,14}[+┬┐])+\s*")
_DOT = "●"
_CORNERS = "+┬┴┼┌┐└┘├┤·."
_LEVEL, _UPRIGHT, _BOTH, _CROSSED = "-─━", "|│┃", "+┼", "x×"
_DOUBLE_LEVEL, _DOUBLE_UPRIGHT = "=═", '"║'
_WITHIN_CELLS = str.maketrans(dict.fromkeys("-─━=═|│┃║+┌┐└┘├┤┬┴┼", " "))

_LACKING = {
    "line": "a line, but this kind has only borders",
    "border": "a border, but this kind has only lines; regions go under 'regions:'",
}

Piece = tuple[str, Slot | None]
"""Some text, and the slot that it shows."""


def _side_piece(shown: DisplayList, one: Cell, other: Cell) -> Piece:
    is_across = one[0] == other[0]
    sides = [Side.between(one, other, layer) for layer in ("line", "border")]
    marked = {side: shown[side][0] for side in sides if side in shown}
    drawn = {side: glyph for side, glyph in marked.items() if glyph.role != "crossed"}
    if not drawn:
        return ("x", min(marked)) if marked else (" ", None)
    side, glyph = drawn.popitem()
    if drawn:
        return "┼", side
    if glyph.role == "border":
        return "│" if is_across else "─", side
    strokes = {"1": "─│", "2": "═║"}.get(glyph.text, 2 * glyph.text[-1])
    return strokes[0 if is_across else 1], side


def _cell_pieces(shown: DisplayList, cell: Cell, width: int) -> list[Piece]:
    arms: dict[int, Piece] = {}
    for other in beside(cell):
        side = Side.between(min(cell, other), max(cell, other), "line")
        if side in shown and shown[side][0].role == "line":
            stroke = "═" if shown[side][0].text == "2" else "─"
            arms[ARMS[other[0] - cell[0], other[1] - cell[1]]] = stroke, side
    (left, before), (right, after) = (arms.get(arm, (" ", None)) for arm in (1, 2))
    middle: Piece = typed(shown[cell]), cell
    if arms and not shown[cell]:
        stroke, slot = arms[min(arms)]
        double = "═" if left == "═" else "║"
        middle = double if stroke == "═" else JOINTS[sum(arms)], slot
    room = width - len(middle[0])
    return [(left * ((room + 1) // 2), before), middle, (right * (room // 2), after)]


def drawn(board: Board, shown: DisplayList, dots: Collection[Cell] = ()) -> Iterator[list[Piece]]:
    """`dots` are in half cells. They only picture clues, so a reader passes over them."""
    rows, columns = board.size
    width = max(3, *(len(typed(x)) | 1 for slot, x in shown.items() if not isinstance(slot, Side)))
    is_framed = "border" not in board.side_layers

    def side(one: Cell, other: Cell) -> Piece:
        text, slot = _side_piece(shown, one, other)
        has_dot = not slot and (one[0] + other[0], one[1] + other[1]) in dots
        return _DOT if has_dot else text, slot

    for r in range(1, rows + 2):
        first, inner, last = list({1: "┌┬┐", rows + 1: "└┴┘"}.get(r, "├ ┤") if is_framed else "+++")
        line: list[Piece] = [(first, None)]
        for c in range(1, columns + 1):
            stroke, slot = side((r - 1, c), (r, c))
            stroke = "─" if is_framed and r in (1, rows + 1) else stroke
            line.append((stroke.center(width, "─" if stroke in "─┼" else " "), slot))
            corner = inner if c < columns else last
            line.append((_DOT if (2 * r - 1, 2 * c + 1) in dots else corner, None))
        yield line
        if r <= rows:
            line = [side((r, 0), (r, 1))]
            for c in range(1, columns + 1):
                has_dot = (2 * r, 2 * c) in dots and not shown[r, c]
                line += (
                    [(_DOT.center(width), (r, c))]
                    if has_dot
                    else _cell_pieces(shown, (r, c), width)
                )
                line.append(side((r, c), (r, c + 1)))
            yield [("│", None), *line[1:-1], ("│", None)] if is_framed else line


class Sketch(NamedTuple):
    """What a drawing holds beside its cells."""

    marks: tuple[SideEntry, ...] = ()
    fault: LineError | None = None


def _marks(text: str, side: tuple[Cell, Cell], layers: list[str]) -> dict[str, int] | None:
    """For each layer, what the text on a side says. None if it is no mark."""
    is_across = side[0][0] == side[1][0]
    line, border = (_LEVEL, _UPRIGHT) if is_across else (_UPRIGHT, _LEVEL)
    found: dict[str, int] = {}
    for char in set(text) - {" "}:
        if char in _CROSSED:
            found = dict.fromkeys(layers, 0) | found
        elif char in (_DOUBLE_LEVEL if is_across else _DOUBLE_UPRIGHT) or char in "3456789":
            found["line"] = int(char) if char.isdigit() else 2
        elif char in line + border + _BOTH:
            found |= {"line": 1} if char not in border else {}
            found |= {"border": 1} if char not in line else {}
        else:
            return None
    return found


def _read(picture: list[Line], layers: list[str]) -> tuple[list[Line], tuple[SideEntry, ...]]:
    """Its rows of cells as plain rows, and the marks on its sides."""
    stops = [x for x, char in enumerate(picture[0][1]) if char in "+┌┬┐"]
    size = len(picture) // 2, len(stops) - 1
    rows, marks, board = list[Line](), list[SideEntry](), Board(size, ())
    for index, (number, text) in enumerate(picture):
        if "\t" in text:
            raise LineError(number, "a drawing is lined up with spaces, not tabs")
        text, r = text.replace(_DOT, " ").ljust(stops[-1] + 1), index // 2 + 1
        spans = [text[start + 1 : end] for start, end in pairwise(stops)]
        if index % 2:
            sides = {((r, c), (r, c + 1)): text[x] for c, x in enumerate(stops)}
            cells = [x.translate(_WITHIN_CELLS) if "line" in layers else x for x in spans]
            odd = [x for x in cells if len(x.split()) > 1 or set(x) & set(_UPRIGHT)]
            rows.append((number, " ".join(cell.strip() or "." for cell in cells)))
        else:
            sides = {((r - 1, c), (r, c)): span for c, span in enumerate(spans, 1)}
            joints = _CORNERS + _LEVEL + (_UPRIGHT if "border" in layers else "")
            odd = [text[x] for x in stops[1:-1] if text[x] not in f"{joints} "]
        odd += filter(str.strip, [text[: stops[0]], text[stops[-1] + 1 :]])
        for side, stroke in sides.items():
            if "border" in layers or all(map(board.holds, side)):  # else it is the frame
                found = _marks(stroke, side, layers)
                odd += [stroke] if found is None else []
                if lacking := (found or {}).keys() - layers:
                    raise LineError(number, f"{brief(stroke.strip())} is {_LACKING[lacking.pop()]}")
                marks += (
                    SideEntry(side, layer, value)
                    for layer, value in (found or {}).items()
                    if layer == "border" or all(map(board.holds, side))
                )
        if odd:
            raise LineError(
                number,
                f"cannot read {brief(odd[0].strip())} in this drawing: "
                "keep its cells and sides in line with the corners at its top",
            )
    return rows, tuple(sorted(marks))


def with_plain_rows(
    lines: Iterable[Line], layers: Callable[[], list[str]], sketches: dict[int, Sketch]
) -> Iterator[Line]:
    """The text with each drawing cut down to its cells. The rest goes to `sketches`, by line.

    `layers()` gives the side layers of the kind that is named so far.
    """
    picture: list[Line] = []
    for line in lines:
        if picture and _continues(picture, line[1]):
            picture.append(line)
            continue
        if picture:
            yield from _resolved(picture, layers(), sketches)
        picture = [line] if layers() and _TOP.fullmatch(line[1]) else []
        if not picture:
            yield line
    yield from _resolved(picture, layers(), sketches) if picture else ()


def _continues(picture: list[Line], text: str) -> bool:
    indent = len(picture[0][1]) - len(picture[0][1].lstrip())
    if len(picture) % 2 == 0:
        return not text.strip() or text[indent : indent + 1] in tuple("+├└|│")
    is_closed = picture[-1][1].lstrip().startswith("└")
    return bool(text.strip()) and not is_closed and not re.match(r"\s*(?:[>#] |\w[\w -]*:)", text)


def _resolved(picture: list[Line], layers: list[str], sketches: dict[int, Sketch]) -> list[Line]:
    """A plain frame round a grid, which has no marks between its columns, passes unchanged."""
    top = picture[0][1].strip()
    has_one_span = len(re.findall("[+┌┬┐]", top)) == 2
    is_wide = any(len(x.translate(_WITHIN_CELLS).split()) > 1 for _, x in picture[1:2])
    is_unparted = top.startswith("┌") and not any("├" in x for _, x in picture)
    is_frame = has_one_span and (is_wide or is_unparted)
    if is_frame or len(picture) < 2:
        return picture
    try:
        if len(picture) % 2 == 0:
            raise LineError(picture[-1][0], "this drawing needs a line of corners below each row")
        rows, marks = _read(picture, layers)
    except LineError as error:
        sketches[error.line] = Sketch(fault=error)
        return [(error.line, ". .")]
    sketches[rows[0][0]] = Sketch(marks)
    return rows
