"""Write a TU Delft `.singles`, or with a shading a `.singlessol`. They are read as typed grids."""

from zlib import crc32

from ..puzzle import Puzzle
from .common import CannotHold, require_plain


def write(puzzle: Puzzle) -> str:
    require_plain(puzzle, "hitori")
    side, width = puzzle.size
    if side != width or not all(map(all, puzzle.grid)):
        raise CannotHold("a grid that is not square, or an empty cell")
    shaded = {cell for cell, value in puzzle.marks if value}
    rows = "\n".join(
        " ".join(f"{value}{'B' * ((r, c) in shaded)}" for c, value in enumerate(row, 1))
        for r, row in enumerate(puzzle.grid, 1)
    )
    # Their reader goes by line position and wants a number after the @, so it gets a checksum.
    return f"{side}\n\n{rows}\n\n@{crc32(repr(puzzle.grid).encode())}\n"
