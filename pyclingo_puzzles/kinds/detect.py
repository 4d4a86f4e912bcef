"""Tell a Hitori from a Sudoku when nothing says which it is."""

from collections.abc import Iterable
from itertools import chain

from ..puzzle import Grid, Puzzle, PuzzleError
from .sudoku import has_boxes, usual_box

FULL = "sudoku"
"""What to take a full grid for, where it is to be checked or completed."""
_ASK = "say which with --kind hitori or --kind sudoku"
_IF_NOT = "if it is a Hitori, say --kind hitori"


def _repeats(groups: Iterable[Iterable[int]]) -> int:
    numbers = [[value for value in group if value] for group in groups]
    return sum(len(group) - len(set(group)) for group in numbers)


def _boxes(grid: Grid) -> Iterable[Iterable[int]]:
    height, width = usual_box(len(grid))
    for top in range(0, len(grid), height):
        for left in range(0, len(grid), width):
            yield chain.from_iterable(row[left : left + width] for row in grid[top : top + height])


def detect(grid: Grid, full: str | None = None) -> str:
    """Empty cells mean Sudoku and repeats mean Hitori, unless a slip of the finger would too.

    `full` is the kind to take for a full grid that could be either.
    """
    rows, columns = len(grid), len(grid[0])
    empty = sum(row.count(0) for row in grid)
    fits = rows == columns and has_boxes(rows)
    if not empty:
        return _of_full(grid, full) if fits else _of_misshapen(grid)
    if not fits:
        raise PuzzleError(
            f"a grid with empty cells is taken for a Sudoku, but {rows}x{columns} is no Sudoku "
            f"size; {_IF_NOT}"
        )
    if empty <= rows * columns // 4 and _repeats(chain(grid, zip(*grid))) > _slips(rows):
        raise PuzzleError(
            f"this grid has {empty} empty {'cell' if empty == 1 else 'cells'} like a Sudoku, "
            f"but many repeats like a Hitori; {_ASK}"
        )
    return "sudoku"


def doubts(puzzle: Puzzle) -> list[str]:
    """A warning if this is a bare, full Sudoku with more repeats than mistyping explains."""
    bare = not (puzzle.box or puzzle.regions or puzzle.clues or puzzle.marks)
    full = puzzle.kind == FULL and bare and all(map(all, puzzle.grid))
    far = full and _is_far_from_sudoku(puzzle.grid)
    return [f"this full grid is far from a Sudoku; {_IF_NOT}"] if far else []


def _is_far_from_sudoku(grid: Grid) -> bool:
    side = len(grid)
    faults = _repeats(chain(grid, zip(*grid))) + sum(1 for value in chain(*grid) if value > side)
    return faults > max(_slips(side), side * side // 5)


def _of_full(grid: Grid, full: str | None) -> str:
    side = len(grid)
    too_large = sum(1 for value in chain.from_iterable(grid) if value > side)
    repeats = _repeats(chain(grid, zip(*grid)))
    if full == "sudoku" and too_large and _is_far_from_sudoku(grid):
        raise PuzzleError(f"this full grid has numbers above {side}, so it is no Sudoku; {_IF_NOT}")
    if full == "sudoku" or (not too_large and (full or not repeats)):
        return full or "sudoku"
    # Small Hitori often have few repeats and numbers above their side.
    small_hitori = too_large and side < 9 and (repeats or too_large > 1)
    if _nearly_sudoku(grid) and not small_hitori:
        raise PuzzleError(
            f"this full grid looks like a mistyped Sudoku, but could be a Hitori; {_ASK}"
        )
    return "hitori"


def _of_misshapen(grid: Grid) -> str:
    rows, side = tuple(dict.fromkeys(grid)), len(grid[0])
    latin = max(map(max, grid)) == side and not _repeats(chain(rows, zip(*rows)))
    if latin and side > 1 and has_boxes(side) and abs(len(grid) - side) == 1:
        raise PuzzleError(
            f"this looks like a full Sudoku with {len(grid)} rows in place of {side}; " + _IF_NOT
        )
    return "hitori"


def _slips(side: int) -> int:
    """How many repeats a few wrong digits cause: each makes one in its row and its column."""
    return 2 * max(1, side // 3)


def _nearly_sudoku(grid: Grid) -> bool:
    limit = _slips(len(grid))
    return _repeats(chain(grid, zip(*grid))) <= limit and _repeats(_boxes(grid)) <= limit
