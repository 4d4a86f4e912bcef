"""Numbers round the edge of a printed grid, with or without corners."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import product

from ..puzzle import PuzzleError, cells
from ..rulebook.clue_forms import ClueForm
from .common import LineError, Size, brief, number
from .dialect import Wording
from .packing import clues_outside
from .printed_text import BARS, Paragraph, Printed, Word, lined_up, without_rules, words
from .rows import fields

_NOTHING = "", ".", "-", "_", "·", "*"
Matrix = list[list[str]]
Inside = tuple[range, range]
"""The rows and the columns of a matrix that are the grid."""


def _between_bars(texts: list[str], rows: list[list[Word]], matrix: Matrix) -> Inside | None:
    barred = [r for r, text in enumerate(texts) if set(text) & set(BARS)]
    if not barred:
        return None
    bars = [x for x, char in enumerate(texts[barred[0]].expandtabs()) if char in BARS]
    columns = [c for c, text in enumerate(matrix[barred[0]]) if text]
    end = bars[-1] if bars[1:] else len(texts[barred[0]].expandtabs())
    inner = [c for c, word in zip(columns, rows[barred[0]]) if bars[0] < word.start < end]
    return (range(barred[0], barred[-1] + 1), range(inner[0], inner[-1] + 1)) if inner else None


def _margins(matrix: Matrix, form: ClueForm) -> Iterator[Inside]:
    height, width = len(matrix), len(matrix[0])
    if form.several:  # the last column and the last row have a clue each, and no cell a number
        top = max((r + 1 for r in range(height) if matrix[r][-1].isdigit()), default=0)
        left = max((c + 1 for c in range(width) if matrix[-1][c].isdigit()), default=0)
        yield range(top, height), range(left, width)
        return
    for top, bottom, left, right in product((0, 1), repeat=4):
        yield range(top, height - bottom), range(left, width - right)


def _fits(matrix: Matrix, inside: Inside, wording: Wording, has_gaps: bool) -> bool:
    """`has_gaps` says that every cell is typed, and that nothing is typed in a corner."""
    rows, columns = inside
    if not (rows and columns) or (wording.kind.is_square and len(rows) != len(columns)):
        return False
    inner, edge, corners = (list[str]() for _ in range(3))
    for r, c in product(range(len(matrix)), range(len(matrix[0]))):
        is_in = r in rows, c in columns
        (inner if all(is_in) else edge if any(is_in) else corners).append(matrix[r][c])
    return (
        any(map(str.isdigit, edge))
        and all(text.isdigit() or text in _NOTHING for text in edge)
        and all(not text if has_gaps else text in (*_NOTHING, "0") for text in corners)
        and not (has_gaps and "" in inner)
        and (wording.has_numbers or not any(text.strip("0").isdigit() for text in inner))
    )


def _inside(
    matrix: Matrix, form: ClueForm, wording: Wording, size: Size | None, has_gaps: bool
) -> Inside | None:
    fitting = [x for x in _margins(matrix, form) if _fits(matrix, x, wording, has_gaps)]
    if size:
        fitting = [x for x in fitting if tuple(map(len, x)) == size]
    if has_gaps:
        return max(fitting, key=lambda x: len(x[0]) * len(x[1]), default=None)
    # With corners, a view has all four sides, and any other clue one of each two.
    cut = {x: (len(matrix) - len(x[0]), len(matrix[0]) - len(x[1])) for x in fitting}
    framed = [x for x in fitting if cut[x] == (2, 2) and wording.kind.is_square]
    if form.shape != "view":
        halves = [x for x in fitting if cut[x] == (1, 1) or form.several]
        framed += [x for x in halves if x[0].start and x[1].start] or halves
    usual = [x for x in framed if len(x[0]) == wording.kind.usual_side]
    if len(framed := usual or framed) > 1:
        raise PuzzleError("which numbers stand outside the grid? Put a 'size:' line above")
    return next(iter(framed), None)


def _with_corners(rows: Matrix) -> Matrix:
    """Rows that are not lined up, where only the corners can be missing."""
    width = max(map(len, rows))
    is_left = all(row[0].isdigit() for row in rows if len(row) == width)
    ends = {0: ([], []), 1: ([""], []) if is_left else ([], [""]), 2: ([""], [""])}
    if any(len(row) != width for row in rows[1:-1]) or min(map(len, rows)) < width - 2:
        return []
    return [ends[width - len(row)][0] + row + ends[width - len(row)][1] for row in rows]


def frame(paragraph: Paragraph, wording: Wording) -> Printed | None:
    forms = [x for x in wording.forms if x.shape in ("line", "view") and x.value]
    lines = without_rules(paragraph.lines)
    if not forms or len(lines) < 2:
        return None
    texts = [text for _, text in lines]
    rows = [words(text) for text in texts]
    plain = [[word.text for word in row] for row in rows]
    is_even = len(set(map(len, plain))) == 1
    if not all(plain) or (is_even and paragraph.size == (len(plain), len(plain[0]))):
        return None
    is_sheet = all(map(fields, texts))
    for matrix in [plain] if is_even else filter(None, [lined_up(rows), _with_corners(plain)]):
        has_gaps = not (is_even or is_sheet)
        inside = _between_bars(texts, rows, matrix) if has_gaps else None
        if not (inside and _fits(matrix, inside, wording, has_gaps)):
            inside = _inside(matrix, forms[0], wording, paragraph.size, has_gaps)
        if inside:
            if forms[1:]:
                raise PuzzleError(
                    f"the numbers outside could be {forms[0].name} or {forms[1].name}"
                )
            return _read(matrix, inside, [line for line, _ in lines], forms[0], is_even)
    return None


def _read(matrix: Matrix, inside: Inside, lines: list[int], form: ClueForm, even: bool) -> Printed:
    (rows, columns), shown = inside, {}
    for r, c in cells((len(matrix), len(matrix[0]))):
        text, is_in = matrix[r - 1][c - 1], (r - 1 in rows, c - 1 in columns)
        if text.isdigit() and any(is_in) and not all(is_in):
            shown[r - rows.start, c - columns.start] = number(text)
    # Nobody sees nothing, so 0 is how programs write "no clue". In a stack it may be padding.
    if form.shape == "view":
        shown = {place: value for place, value in shown.items() if value}
    clues = clues_outside(shown, (len(rows), len(columns)), form.name, form.shape)
    if form.several:
        clues = [replace(x, values=tuple(filter(None, x.values)) or (0,)) for x in clues]
    elif twice := next((clue for clue in clues if clue.values[1:]), None):
        raise LineError(lines[0], f"{brief(twice.typed)} has a number at both its ends")
    grid = [(lines[r], [matrix[r][c] or "." for c in columns]) for r in rows]
    return Printed(grid, clues, yields_to_clues=even)
