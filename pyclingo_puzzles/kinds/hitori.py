"""What only Hitori needs."""

from ..board import Layer
from ..puzzle import Puzzle, PuzzleError
from .base import Kind


class Hitori(Kind):
    largest_side = 250
    generated_sides = range(2, 251)
    has_own_numbering = True
    example = (1, 1, 5, 3, 3), (3, 5, 2, 1, 4), (3, 4, 3, 4, 2), (2, 3, 5, 4, 1), (2, 2, 2, 5, 4)

    def __init__(self) -> None:
        super().__init__("hitori", (Layer.SHADED,))

    def check_layout(self, puzzle: Puzzle) -> None:
        if puzzle.box or puzzle.regions:
            raise PuzzleError("a Hitori has no boxes or regions")
