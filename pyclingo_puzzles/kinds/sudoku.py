"""What only Sudoku needs: its boxes."""

from collections import Counter
from functools import lru_cache
from itertools import chain
from math import isqrt

from clorm import Predicate

from ..board import Layer
from ..puzzle import Grid, Puzzle, PuzzleError, givens
from .atoms import Facts
from .base import Kind


class Box(Predicate, name="box"):
    height: int
    width: int


@lru_cache(maxsize=64)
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
    return puzzle.regions or _boxes(*box_of(puzzle), range(len(puzzle.grid)))


@lru_cache(maxsize=8)
def _boxes(height: int, width: int, side: range) -> Grid:
    return tuple(tuple(r // height * height + c // width + 1 for c in side) for r in side)


class Sudoku(Kind):
    example = (0, 2, 0, 0), (4, 3, 0, 1), (3, 0, 0, 0), (0, 0, 0, 4)

    def __init__(self) -> None:
        super().__init__("sudoku", (Layer.VALUE,), usual_side=9, is_square=True)

    def regions(self, puzzle: Puzzle) -> Grid | None:
        return regions_of(puzzle) if puzzle.regions or 1 not in box_of(puzzle) else None

    def variation(self, puzzle: Puzzle) -> tuple[str, str] | None:
        if puzzle.regions:
            return "Jigsaw", "The boxes are the irregular shapes with heavy outlines."
        if len(puzzle.grid) > 1 and 1 in box_of(puzzle):
            return "No Boxes", "These grids have no boxes."
        return None

    def shape_facts(self, puzzle: Puzzle) -> Facts:
        return super().shape_facts(puzzle) | ({} if puzzle.regions else {Box: [box_of(puzzle)]})

    def check_layout(self, puzzle: Puzzle) -> None:
        side = len(puzzle.grid)
        if puzzle.regions:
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
