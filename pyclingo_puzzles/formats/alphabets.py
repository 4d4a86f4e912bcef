"""The ways of writing values above 9 with one character."""

from collections.abc import Sequence
from itertools import chain
from string import ascii_uppercase

from ..kinds.sudoku import has_boxes, regions_of
from ..puzzle import Grid, Puzzle, PuzzleError, blank, symbol

ALPHABETS = {
    "1-9A-G": "123456789" + ascii_uppercase,
    "0-F": "0123456789" + ascii_uppercase,
    "A-P": ascii_uppercase,
}
USUAL = ALPHABETS["1-9A-G"]


def named(name: str) -> str:
    if not isinstance(name, str) or name.upper() not in ALPHABETS:
        raise PuzzleError(f"unknown alphabet {name!r}: choose {', '.join(ALPHABETS)}")
    return ALPHABETS[name.upper()]


def name_of(alphabet: str) -> str:
    return next(name for name, symbols in ALPHABETS.items() if symbols.startswith(alphabet))


def guess(rows: Sequence[Sequence[str]]) -> tuple[str, tuple[str, ...]]:
    """The alphabet of a grid of upper-case symbols, and a warning if it is only a guess."""
    side, seen = len(rows), set(chain.from_iterable(rows))
    if seen.isdisjoint("123456789"):
        return ALPHABETS["A-P"], ()
    if not (side <= len(USUAL) and has_boxes(side) and len(rows[0]) == side):
        return USUAL, ()
    if USUAL[side - 1] in seen:
        return USUAL, ()
    if "0" in seen:
        boxes = regions_of(Puzzle("sudoku", blank((side, side))))
        zeros = [(r, c, boxes[r][c]) for r in range(side) for c in range(side) if rows[r][c] == "0"]
        repeats = any(len(set(house)) < len(zeros) for house in zip(*zeros))
        return (USUAL if repeats else ALPHABETS["0-F"]), ()
    top = USUAL[side - 1]
    return USUAL, (f"no 0 or {top} shows the alphabet, so 1-{top} is assumed; else --alphabet 0-F",)


def decode(rows: Sequence[Sequence[str]], alphabet: str) -> Grid:
    """Whatever is neither a letter nor a digit is an empty cell, and so is a spare 0 or X."""
    values = {symbol: value for value, symbol in enumerate(alphabet, 1)}
    if values["X"] > len(rows):
        values["X"] = 0
    for r, row in enumerate(rows, 1):
        for c, text in enumerate(row, 1):
            unknown = text.isalnum() and text != "0" and text not in values
            if unknown or (values.get(text, 0) > max(len(rows), len(row))):
                raise PuzzleError(
                    f"r{r}c{c} holds {text!r}, which is not among the symbols "
                    f"{alphabet[: max(len(rows), len(row))]}"
                )
    return tuple(tuple(values.get(symbol, 0) for symbol in row) for row in rows)


def shows_itself(grid: Grid, alphabet: str) -> bool:
    """Whether the grid, written in this alphabet, is read back the same with no --alphabet."""
    rows = [[symbol(value, alphabet) for value in row] for row in grid]
    if not any(text.isalpha() and text != "X" for row in rows for text in row):
        return alphabet == USUAL or not any(map(any, grid))
    return guess(rows)[0] == alphabet
