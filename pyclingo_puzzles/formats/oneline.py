"""A Sudoku on one line, perhaps beside an id, a rating or its solution."""

import re
from contextlib import suppress
from dataclasses import replace
from itertools import chain
from math import isqrt

from ..kinds.sudoku import has_boxes
from ..puzzle import Clue, Grid, Puzzle, PuzzleError, cells, entries, filled, rows_of, symbol
from . import alphabets, rows
from .common import CannotHold, Hints, extends, finished, require_plain

_SIDES = {side * side: side for side in range(4, 26) if has_boxes(side)}
_TWO_EACH = {2 * side * side: side for side in (12, 16, 25, 36)}
_PENCIL = {side**3: side for side in (4, 6, 8, 9, 16)}
_EMPTY = ".*_-?"
_SEPARATOR = re.compile(r"""[\s,;:|"'#/=&]+""")
_ENTERED = re.compile(r"\+(?=[1-9])")  # HoDoKu's mark for a player's entry
_STRUCK = re.compile(r":[\w-]*+:\w*+:[^:]++:\s*+[1-9]{3}")  # in HoDoKu's library format
_PUZZLE = re.compile(r"puzzle|quiz|question|problem|givens|grid|board|sudoku|start|input")
_SOLUTION = re.compile(r"solution|solved|answer")
_DIGITS = bytes.maketrans(b"0123456789xX" + _EMPTY.encode(), bytes(range(10)) + bytes(7))
_SYMBOLS = bytes.maketrans(bytes(range(10)), b".123456789")
_HASH = re.compile(r"(?=.*[a-fA-F])(?:[0-9a-fA-F]{8}){7,16}")
DIGITS_ONLY = re.compile(r"[0-9xX.*_?-]+")
SHORT = re.compile(r"[0-4xX.*_-]{16}|[0-6xX.*_-]{36}")
"""A 4x4 or 6x6 on a line; it could also be a row of a 16x16 or 36x36."""


def _looks_long(field: str) -> bool:
    if len(field) < 50:
        return False
    if len(field) in _SIDES and re.fullmatch(r"[\w.*?-]+", field):
        return True
    return len(re.findall(r"[0-9A-Y.*_x+-]", field)) > 0.9 * len(field)


def fields(line: str) -> list[str]:
    """The line's fields from the puzzle on, if it surely holds a one-line puzzle."""
    if len(line) < 17:
        return []
    parts = [part for part in _SEPARATOR.split(line) if part]
    if "/" in line and [len(part) for part in parts] == [9] * 9:
        return ["".join(parts)]
    halves = len(parts) == 2 and max(map(len, parts)) < 80 <= len(line) <= 82
    if halves and DIGITS_ONLY.fullmatch("".join(parts)):
        return [line]  # broken in two by a slip, which reading it will name
    if long := [index for index, part in enumerate(parts) if _looks_long(part)]:
        # A hash may stand before the puzzle.
        return parts[next((i for i in long if not _HASH.fullmatch(parts[i])), long[0]) :]
    short = [i for i, part in enumerate(parts) if SHORT.fullmatch(part) and part.strip("-*_")]
    return parts[short[0] :] if short and len(parts) > 1 else []


def columns_of(line: str) -> list[str]:
    """For each column "puzzle", "solution" or nothing, if this is a header that names either."""
    names = rows.fields(line.replace("|", ",").lower())
    found = [
        "solution" if _SOLUTION.search(x) else ("puzzle" if _PUZZLE.search(x) else "")
        for x in names
    ]
    return found if any(found) else []


def by_header(line: str, columns: list[str]) -> list[str]:
    """The field in the puzzle's column, then the solution's; none if the header does not tell."""
    found: dict[str, list[str]] = {"puzzle": [], "solution": [], "": []}
    for role, field in zip(columns, rows.fields(line.replace("|", ","))):
        found[role].append(field)
    # "puzzle" may also head a column of serial numbers. A spoilt puzzle is read, and refused.
    puzzles = [x for x in found["puzzle"] + found[""] if _looks_long(x) or SHORT.fullmatch(x)]
    puzzles += [
        x for x in found["puzzle"] if found["solution"] and not (x.isdigit() and len(x) < 10)
    ]
    return puzzles and puzzles[:1] + (found["solution"] or found[""])


def read(parts: list[str], line: str, hints: Hints) -> Puzzle:
    text = parts[0]
    if "+" in text and _ENTERED.search(text):
        puzzle = read([_ENTERED.sub("", text), *parts[1:]], line, replace(hints, kind=None))
        symbols = zip(entries(puzzle.grid), re.findall(r"\+?.", text))
        marks = tuple(entry for entry, symbol in symbols if len(symbol) > 1)
        given = filled(puzzle.grid, ((cell, 0) for cell, _ in marks))
        return finished(replace(puzzle, grid=given, marks=marks), hints)
    if _is_pencil_marks(text):
        side = _PENCIL[len(text)]
        left = rows_of((0 if c in ".0" else k % side + 1 for k, c in enumerate(text)), side)
        return finished(from_pencil_marks([tuple(filter(None, cell)) for cell in left]), hints)
    grid, alphabet, warnings = _grid(text, hints.alphabet and alphabets.named(hints.alphabet))
    if line[:1] == ":" and _STRUCK.match(line):
        warnings += ("the candidates that this line strikes out are ignored",)
    solution = None
    for later in parts[1:]:
        full = None
        with suppress(PuzzleError):
            full = _grid(later, alphabet)[0] if len(later) == len(text) else None
        if full and extends(full, grid):
            solution = solution or full
        elif full != grid and (full or len(re.findall("[0-9]", later)) > 60):
            warnings += ("a second grid on the line does not complete it, and is ignored",)
    puzzle = Puzzle(
        "sudoku", grid, solution=solution, alphabet=alphabet, line=line, warnings=warnings
    )
    # Nine rows of nine digits need no checking, and collections of them run to millions.
    return puzzle if len(text) == 81 and hints.kind in (None, "sudoku") else finished(puzzle, hints)


def _grid(text: str, alphabet: str | None) -> tuple[Grid, str, tuple[str, ...]]:
    if len(text) in _TWO_EACH and re.fullmatch(r"(?:[0-9]{2}|\.\.)+", text):
        values = (int(text[k : k + 2].replace(".", "0")) for k in range(0, len(text), 2))
        return rows_of(values, _TWO_EACH[len(text)]), "", ()
    if len(text) not in _SIDES:
        near = min((16, 36, 81, 256, 625), key=lambda length: abs(length - len(text)))
        raise PuzzleError(
            f"this puzzle has {len(text)} characters, but a {isqrt(near)}x{isqrt(near)} Sudoku "
            f"on one line has {near}"
        )
    side = _SIDES[len(text)]
    if side <= 9 and alphabet != alphabets.ALPHABETS["0-F"] and DIGITS_ONLY.fullmatch(text):
        return rows_of(text.encode().translate(_DIGITS), side), "", ()
    allowed = r"0-9xX.*_?-" if side <= 9 and not alphabet else r"0-9A-Za-z.*_?-"
    if odd := re.search(f"[^{allowed}]", text):
        r, c = divmod(odd.start(), side)
        raise PuzzleError(
            f"character {odd.start() + 1} (r{r + 1}c{c + 1}) is {odd.group()!r}, "
            "which is neither a digit nor a mark for an empty cell"
        )
    symbols = [text[k : k + side].upper() for k in range(0, len(text), side)]
    alphabet, warnings = (alphabet, ()) if alphabet else alphabets.guess(symbols)
    if not text.strip(_EMPTY + "0"):
        alphabet = alphabets.USUAL
    return alphabets.decode(symbols, alphabet), alphabet, warnings


def _is_pencil_marks(text: str) -> bool:
    side = _PENCIL.get(len(text))
    if not side or any(c not in (".", "0", alphabets.USUAL[k % side]) for k, c in enumerate(text)):
        return False
    # A nearly empty 8x8 is 64 characters too, but no cell of a real puzzle is without marks.
    return len(text) != 64 or all(text[k : k + side].strip(".0") for k in range(0, 64, side))


def from_pencil_marks(marks: list[tuple[int, ...]]) -> Puzzle:
    """One digit left is a given; any other restriction is an `allowed` clue."""
    side = isqrt(len(marks))
    grid = rows_of((left[0] if len(left) == 1 else 0 for left in marks), side)
    clues = tuple(
        Clue("allowed", (cell,), left)
        for cell, left in zip(cells((side, side)), marks)
        if len(left) not in (1, side)
    )
    return Puzzle("sudoku", grid, clues=clues)


def write(puzzle: Puzzle) -> str:
    require_plain(puzzle)
    side = len(puzzle.grid)
    if side <= 9 and side * side in _SIDES:
        return bytes(chain.from_iterable(puzzle.grid)).translate(_SYMBOLS).decode() + "\n"
    if side * side in _SIDES:
        choices = (puzzle.alphabet or alphabets.USUAL, alphabets.USUAL, alphabets.ALPHABETS["A-P"])
        readable = (one for one in choices if alphabets.shows_itself(puzzle.grid, one))
        alphabet = next(readable, choices[-1])
        return "".join(symbol(v, alphabet) for row in puzzle.grid for v in row) + "\n"
    if 2 * side * side in _TWO_EACH:
        return "".join(f"{v:02}" if v else ".." for row in puzzle.grid for v in row) + "\n"
    raise CannotHold(f"a side of {side}")
