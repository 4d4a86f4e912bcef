"""Sudoku: grids to facts and back."""

from collections import Counter
from itertools import chain
from math import isqrt
from typing import Any

from clorm import Predicate

from ..puzzle import Entry, Grid, Puzzle, PuzzleError, givens
from .base import Kind


class Box(Predicate, name="box"):
    height: int
    width: int


class Given(Predicate, name="given"):
    cell: tuple[int, int]
    value: int


class Value(Predicate, name="value"):
    cell: tuple[int, int]
    value: int


def usual_box(side: int) -> tuple[int, int]:
    """As near square as can be, and wider than high: 2x3 for 6, 3x4 for 12."""
    height = isqrt(side)
    while side % height:
        height -= 1
    return height, side // height


def has_boxes(side: int) -> bool:
    return side == 1 or (side > 1 and usual_box(side)[0] > 1)


def box_of(puzzle: Puzzle) -> tuple[int, int]:
    return puzzle.box or usual_box(len(puzzle.grid))


def regions_of(puzzle: Puzzle) -> Grid:
    """The box or region number of every cell, for drawing and writing."""
    if puzzle.regions:
        return puzzle.regions
    (height, width), side = box_of(puzzle), range(len(puzzle.grid))
    return tuple(tuple(r // height * height + c // width + 1 for c in side) for r in side)


class Sudoku(Kind):
    name = "sudoku"
    largest_side = 64
    given = Given
    answer = Value
    fills_in = True

    def values(self, puzzle: Puzzle) -> range:
        return range(1, len(puzzle.grid) + 1)

    def arguments(self, entry: Entry) -> tuple[Any, ...]:
        return entry

    def entry(self, *arguments: Any) -> Entry:
        return Entry(*arguments)

    def shape(self, puzzle: Puzzle) -> list[Predicate]:
        if not puzzle.regions:
            return [*super().shape(puzzle), Box(*box_of(puzzle))]
        from .clues import Region

        return [*super().shape(puzzle), *(Region(*entry) for entry in givens(puzzle.regions))]

    def check_size(self, rows: int, columns: int) -> None:
        super().check_size(rows, columns)
        if rows != columns:
            raise PuzzleError(f"a Sudoku is square, but this grid is {rows}x{columns}")

    def validate(self, puzzle: Puzzle) -> None:
        super().validate(puzzle)
        side = len(puzzle.grid)
        if puzzle.regions:
            if [len(row) for row in puzzle.regions] != [side] * side:
                raise PuzzleError(f"the regions must cover {side} rows of {side} cells")
            sizes = Counter(filter(None, chain.from_iterable(puzzle.regions)))
            if not sizes:
                raise PuzzleError(f"no cell is in a region; for no boxes write 'box: 1x{side}'")
            for number, count in sizes.items():
                if count != side or not 0 < number <= side * side:
                    r, c = next(cell for cell, at in givens(puzzle.regions) if at == number)
                    raise PuzzleError(f"the region at r{r}c{c} has {count} cells, not {side}")
        elif puzzle.box:
            height, width = puzzle.box
            if height < 1 or height * width != side:
                raise PuzzleError(f"boxes of {height}x{width} do not fit a side of {side}")
        elif not has_boxes(side):
            raise PuzzleError(
                f"a Sudoku of side {side} has no boxes: give it a 'regions:' line, "
                f"or 'box: 1x{side}' for none"
            )
