"""Puzzle data in a form that we do not read. It is refused by name, and never passed over."""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from itertools import accumulate, chain, count
from typing import NamedTuple

from ..kinds import KINDS, kind_of
from ..puzzle import Puzzle, PuzzleError
from .common import Found, LineError, brief
from .dialect import Wording
from .rows import BARS, Row, Rows, could_be_data, has_empty_cells, is_border, width_of

_UPRIGHT_SIGN = re.compile(r"(?<![\w^])[\^vV∧∨⋀⋁˄˅↑↓](?![\w^])")
_WORD = re.compile(r"[^\W\d_]{2}")
_SYMBOLS = re.compile(r"\w(?:[ ,;\t][\w.]){5,}")
_LISTED = re.compile(
    r"[^\W\d][\w ]{0,20}?(?:[:=] *+(?:[0-9.]{1,2}[ ,]++){2,}|(?: [0-9.]{1,2}){3,} )[0-9.]{1,2}"
)
SIGNS = (
    "signs drawn in a grid are read only for a kind that has them, such as --kind futoshiki, "
    "and not beside lines such as 'less: r1c1 r2c1'"
)


class Dropped(NamedTuple):
    """A line that is no setting, and may turn out to be no row."""

    text: str
    fault: str = ""
    """Why it cannot be passed over, wherever it stands."""


class Placed(NamedTuple):
    """A puzzle, or its error, with the lines that it was read from."""

    found: Found
    lines: set[int]
    rows: Rows
    is_self_contained: bool
    """A link, a record or a one-line Sudoku, to which the lines around it add nothing."""


def dropped(row: Row, above: Dropped | None, advice: Callable[[], str]) -> Dropped:
    """A doubtful row, in case it is not taken into a grid. `above` is the line before it."""
    rest, signs = _UPRIGHT_SIGN.subn("", row.text)
    if signs and not rest.strip(" \t|+-,;") and row.text.upper() != "V":  # that may be a numeral
        return Dropped(row.text, SIGNS)
    is_table = (
        above
        and len(above.text) == len(row.text)
        and _SYMBOLS.fullmatch(f"{above.text} {row.text}")
    )
    if re.fullmatch(r"(?:[EO0-9.][ ,;\t]?){4,}+", row.text) and {"E", "O"} <= set(row.text):
        return Dropped(row.text, f"a grid with E and O for even and odd is not read{advice()}")
    if could_be_data(row) or is_table or _LISTED.fullmatch(row.text):
        what = "could be puzzle data, but is in no form that we read; a remark starts with #"
        return Dropped(row.text, f"{brief(row.text)} {what}{advice()}")
    return Dropped(row.text)


def _fault_beside(placed: Placed, line: int, text: str) -> str:
    """Why a line within a grid, or touching it, may be a part of that grid."""
    rows, puzzle = placed.rows, placed.found[1]
    if not rows:
        return ""
    if text.startswith("#"):
        cells = list(text) if rows[0].packed else re.split(r"\s*[\s,;]\s*", text)
        is_row = len(cells) == width_of(rows) > 1 and max(map(len, cells)) < 3
        is_complete = isinstance(puzzle, Puzzle) and puzzle.kind in KINDS and _is_square(rows)
        has_letters = any(cell.isalpha() for row in rows for cell in row.cells)
        is_remark = re.search(r"[A-Z][a-z]{2}" if has_letters else r"[^\W\d]{2}", text)
        if is_row and not (is_complete or is_remark or (rows[0].packed and " " in text)):
            return f"{brief(text)} could be a row that starts with #, or a remark: reword it"
    elif rows[0].line < line < rows[-1].line and not text.startswith(("%", "//", "```")):
        if _UPRIGHT_SIGN.search(text) and not _WORD.search(text):
            return SIGNS
        if not _WORD.search(text) and (not is_border(text) or re.search("[<>]", text)):
            return f"{brief(text)} stands between the rows of a grid, and is not read"
    return ""


def _is_square(rows: Rows) -> bool:
    return len(rows) == width_of(rows)


def _touching(placed: Placed | None, lines: dict[int, Dropped]) -> set[int]:
    """The dropped lines within its own, and those that no empty line parts from them."""
    if not placed:
        return set()
    first, last = min(placed.lines), max(placed.lines)
    if not placed.is_self_contained:
        first = next(line for line in count(first, -1) if line - 1 not in lines)
        last = next(line for line in count(last) if line + 1 not in lines)
    return {line for line in lines if first <= line <= last}


def _refused(placed: Placed, faults: dict[int, str]) -> Placed:
    if not faults:
        return placed
    line = min(faults)
    return placed._replace(found=(line, LineError(line, faults[line])))


def _own_faults(placed: Placed, lines: dict[int, Dropped], touching: set[int]) -> dict[int, str]:
    found = {
        line: lines[line].fault or _fault_beside(placed, line, lines[line].text)
        for line in touching
    }
    return {line: fault for line, fault in found.items() if fault}


def _is_only_data(placed: Placed, lines: dict[int, Dropped]) -> bool:
    """Such as "top: 3 2 1", which was taken for a row, but may belong to a grid near it."""
    return all(x in lines and _LISTED.fullmatch(lines[x].text) for x in placed.lines)


def accounted(puzzles: Iterable[Placed], lines: dict[int, Dropped]) -> Iterator[Found]:
    """Each puzzle, or an error if a dropped line may belong to it. `lines` fills as they are read.

    A line that touches no grid could belong to the one above or the one below, so it spoils both.
    """
    held: Placed | None = None
    for placed in puzzles:
        if isinstance(placed.found[1], PuzzleError) and _is_only_data(placed, lines):
            continue
        for line in placed.lines if lines else ():
            lines.pop(line, None)
        if not lines:  # as in most files
            yield from (x.found for x in (held, placed) if x)
            held = None
            continue
        passed = [line for line in lines if line < max(placed.lines)]
        touching = _touching(placed, lines)
        near = _touching(held, lines) | touching
        loose = {x: lines[x].fault for x in passed if lines[x].fault and x not in near}
        faults = _own_faults(placed, lines, touching)
        if placed.is_self_contained:
            yield from _settled(held, loose)
        else:
            yield from [_refused(held, loose).found] if held else ()
            faults |= loose
        for line in passed:
            del lines[line]
        held = _refused(placed, faults)
        # A grid waits for the next only if a line below it may yet prove to be in neither.
        if held.is_self_contained or not any(x.fault for x in lines.values()):
            yield held.found
            held = None
    near = _touching(held, lines)
    yield from _settled(held, {k: x.fault for k, x in lines.items() if x.fault and k not in near})


def _settled(above: Placed | None, faults: dict[int, str]) -> list[Found]:
    """Lines with no grid below them spoil the one above, or else are errors of their own."""
    if above:
        return [_refused(above, faults).found]
    return [(line, PuzzleError(fault)) for line, fault in faults.items() if line - 1 not in faults]


def refuse_frame(rows: Rows, wording: Wording) -> None:
    """For a kind whose clues stand outside, and a grid that comes with no clue and no size."""
    edge = [*rows[0].cells, *rows[-1].cells, *(row.cells[k] for row in rows for k in (0, -1))]
    has_margin = not rows[0].cells[0].isdigit() or rows[0].cells[0] == "0"
    is_ragged = 2 < len(rows[0].cells) != len(rows)
    if any(cell.strip("0").isdigit() for cell in edge) and (has_margin or is_ragged):
        raise LineError(
            rows[0].line,
            f"these numbers do not make a frame round a grid: line them up with its cells, "
            f"or write each as {wording.outside!r}. "
            "If they are all givens, put a 'size:' line above",
        )


def refuse_spaces(rows: Rows, wording: Wording | None) -> None:
    """For a grid that comes with no size. Spaces part cells, so they cannot be cells too."""
    if has_empty_cells(rows) or any(row.delimited or BARS.search(row.text) for row in rows):
        return
    height, width = rows[-1].line - rows[0].line + 1, max(len(row.text) for row in rows)
    has_gaps = any(re.search(r"(?<![0-9])[0-9] {2,}[0-9](?![0-9])", row.text) for row in rows)
    is_aligned = any(len(cell) > 1 for row in rows for cell in row.cells)
    if wording and not wording.kind.has_givens and not wording.only_regions:
        is_spaced = (has_gaps and not is_aligned) or height > len(rows) or height == 1
    else:
        is_spaced = has_gaps and height == width
    if is_spaced:
        raise LineError(
            rows[0].line,
            "spaces are not read as empty cells: type a dot for each. "
            "If every cell has a number, put a 'size:' line above",
        )


def _bars(row: Row) -> set[int]:
    """The columns that have a bar on their right, within the row."""
    groups = [group.split() for group in BARS.split(row.text)]
    for sizes in map(len, groups), (len("".join(group)) for group in groups):
        if (ends := list(accumulate(sizes)))[-1] == len(row.cells):
            return set(ends) - {0, len(row.cells)}
    return set()


def refuse_walls(rows: Rows, puzzle: Puzzle) -> None:
    """Bars may show the puzzle's own boxes, or part all rows alike where it has none."""
    if puzzle.regions or puzzle.box or not BARS.search(rows[0].text + rows[-1].text):
        return
    bars = [_bars(row) for row in rows]
    if any(len(own) == puzzle.size[1] - 1 for own in bars):  # a table, with a bar at every cell
        return
    if boxes := kind_of(puzzle).regions(puzzle):
        usual = {c for c in range(1, len(boxes)) if boxes[0][c - 1] != boxes[0][c]}
    else:
        usual = {c for c, times in Counter(chain(*bars)).items() if times >= len(rows) - 1}
    if len(odd := [row for row, own in zip(rows, bars) if own - usual]) > 1:
        raise LineError(
            odd[0].line,
            "walls that are drawn in a grid are not read, and these are not the usual boxes: "
            "add a line such as 'box: 3x2' or 'regions: AAAB CABB CCDB CDDD'",
        )
