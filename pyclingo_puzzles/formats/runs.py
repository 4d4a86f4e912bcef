"""A Kakuro's sums stand in blocks, one for the run below and one for the run to the right."""

from collections.abc import Mapping
from dataclasses import replace
from itertools import count, repeat, takewhile

from ..puzzle import Cell, Clue, Puzzle, PuzzleError, blank, cell_error, cells
from .common import CannotHold, Size, number
from .puzzlink_codes import BASE_36, EMPTY, Body, Words, as_typed

_SUMS = BASE_36[:20] + BASE_36[10:].upper()
_NO_SUM = "-"  # older links have 0, which the site now shows, but does not enforce
_BLOCKS, _EDGES = as_typed(r"\.|[-0-9a-jA-Z]{2}", BASE_36[20:]), as_typed("[-0-9a-jA-Z]")
Sums = tuple[int, int]
"""Down and across. 0 is no sum."""


def _runs(white: set[Cell], block: Cell) -> list[tuple[Cell, ...]]:
    r, c = block
    lines = zip(count(r + 1), repeat(c)), zip(repeat(r), count(c + 1))
    return [tuple(takewhile(white.__contains__, line)) for line in lines]


def runs_between(blocks: Mapping[Cell, Sums], size: Size, rule: str = "run") -> tuple[Clue, ...]:
    white, clues = set(cells(size)) - blocks.keys(), []
    rim = [(0, c + 1) for c in range(size[1])] + [(r + 1, 0) for r in range(size[0])]
    for block in *sorted(blocks), *rim:
        for run, total in zip(_runs(white, block), blocks.get(block, (0, 0))):
            if run and (total or run[1:]):
                clues.append(Clue(rule, run, (total,) if total else ()))
    alone = white.difference(*(clue.cells for clue in clues))
    return (*clues, *(Clue(rule, (cell,)) for cell in sorted(alone)))


def require_runs(blocks: Mapping[Cell, Sums], size: Size) -> None:
    """A typed sum with no cells is a slip, most likely of the two sums' order."""
    white = set(cells(size)) - blocks.keys()
    for block, sums in blocks.items():
        for way, run, total in zip(("below it", "to its right"), _runs(white, block), sums):
            if total and not run:
                raise cell_error(block, f"has the sum {total}, but no white cell {way}")


def _frame(white: set[Cell]) -> list[tuple[Cell, int]]:
    """The blocks of the top row and the left column that have a run, and which way it goes."""
    top = sorted(((1, c), 0) for r, c in white if r == 2)
    return top + sorted(((r, 1), 1) for r, c in white if c == 2)


def _with_blocks(puzzle: Puzzle, blocks: Mapping[Cell, Sums]) -> Puzzle:
    """The site's size leaves out the top row and the left column."""
    size = puzzle.size[0] + 1, puzzle.size[1] + 1
    rim = {cell: (0, 0) for cell in cells(size) if 1 in cell}
    return replace(puzzle, grid=blank(size), clues=runs_between({**rim, **blocks}, size))


def read_link(body: Body, puzzle: Puzzle) -> Puzzle:
    inner = [(r + 1, c + 1) for r, c in cells(puzzle.size)]
    # The code's dot is a block with no sums, so it must not be taken for an empty place.
    code = _BLOCKS._replace(words=lambda item: [item.replace(".", 2 * _NO_SUM)])
    found = dict(zip(inner, body.take(code, len(inner))))
    typed = {cell: word for cell, word in found.items() if word != EMPTY}
    frame = _frame(found.keys() - typed.keys())
    for (cell, way), word in zip(frame, body.take(_EDGES, len(frame), "sums on its edges")):
        typed[cell] = _NO_SUM + word if way else word + _NO_SUM
    sums = {x: (max(0, _SUMS.find(w[0])), max(0, _SUMS.find(w[1]))) for x, w in typed.items()}
    return _with_blocks(puzzle, sums)


def from_file(words: Words, puzzle: Puzzle) -> Puzzle:
    """`words` take in the top row and the left column, which have one sum each."""
    blocks: dict[Cell, Sums] = {}
    for (r, c), word in zip(cells((puzzle.size[0] + 1, puzzle.size[1] + 1)), words):
        if word != EMPTY:
            sums = [0 if x == "-1" else number(x, "sum") for x in word.split(",")]
            if len(sums) != (1 if 1 in (r, c) else 2):
                raise PuzzleError(f"{word!r} cannot stand in row {r}, column {c} of a Kakuro")
            blocks[r, c] = (0 if c == 1 else sums[-1], 0 if r == 1 else sums[0])
    return _with_blocks(puzzle, blocks)


def _framed(puzzle: Puzzle) -> Puzzle:
    """With a row and a column of blocks to hold the sums, where it has none."""
    used = [cell for clue in puzzle.clues for cell in clue.cells]
    down, across = (
        1 if any(cell[k] == 1 for cell in used) or puzzle.size[k] == 1 else 0 for k in (0, 1)
    )
    grid = blank((down, puzzle.size[1])) + puzzle.grid
    moved = (
        replace(clue, cells=tuple((r + down, c + across) for r, c in clue.cells))
        for clue in puzzle.clues
    )
    return replace(puzzle, grid=tuple((0,) * across + row for row in grid), clues=tuple(moved))


def write_link(puzzle: Puzzle) -> tuple[str, Puzzle]:
    """What is left has the site's size."""
    puzzle = _framed(puzzle)
    if any(map(any, puzzle.grid)):
        raise CannotHold("numbers in the cells of a Kakuro")
    given = [clue for clue in puzzle.clues if clue.rule == "run"]
    white = {cell for clue in given for cell in clue.cells}
    left: dict[tuple[Cell, ...], tuple[int, ...]] = {}
    for clue in sorted(given, key=lambda clue: not clue.values):
        if clue.values[1:] or not all(0 < total < len(_SUMS) for total in clue.values):
            raise CannotHold("a run whose sum is not one number from 1 to 45")
        if clue.values not in (left.setdefault(tuple(sorted(clue.cells)), clue.values), ()):
            raise CannotHold("two sums for one run")

    def total(run: tuple[Cell, ...]) -> str:
        if len(run) > 1 and run not in left:
            raise CannotHold("white cells in a line that are not one run")
        return _SUMS[values[0]] if (values := left.pop(run, ())) else _NO_SUM

    inner = (cell for cell in cells(puzzle.size) if min(cell) > 1)
    pairs = [EMPTY if x in white else "".join(map(total, _runs(white, x))) for x in inner]
    text = _BLOCKS.write([":" if x == 2 * _NO_SUM else x for x in pairs]).replace(":", ".")
    text += "".join(total(_runs(white, block)[way]) for block, way in _frame(white))
    if left:
        raise CannotHold("a run that does not go from one block to the next")
    others = tuple(clue for clue in puzzle.clues if clue.rule != "run")
    return text, replace(puzzle, grid=blank((puzzle.size[0] - 1, puzzle.size[1] - 1)), clues=others)
