"""What the engine needs to know about a kind of puzzle, and the facts that all kinds share."""

import re
from abc import ABC, abstractmethod
from collections.abc import Iterator, Sequence
from itertools import chain
from typing import Any, ClassVar

from clorm import Predicate

from ..puzzle import Cell, Clue, Entry, Puzzle, PuzzleError, cell_name

LARGEST_NUMBER = 2**31 - 1  # clingo's integers wrap silently past this


class Size(Predicate, name="grid"):
    rows: int
    columns: int


def clue_facts(number: int, clue: Clue) -> Iterator[Predicate]:
    """The facts of one clue. The first is its switch: without it the others do nothing."""
    from .clues import ClueCell, ClueRule, ClueValue

    yield ClueRule(number, clue.rule.replace("-", "_"))
    yield from (ClueCell(number, k, cell) for k, cell in enumerate(clue.cells, 1))
    yield from (ClueValue(number, k, value) for k, value in enumerate(clue.values, 1))


class Kind(ABC):
    name: ClassVar[str]
    largest_side: ClassVar[int]
    given: ClassVar[type[Predicate]]
    """(cell, value): what the puzzle's grid shows."""
    answer: ClassVar[type[Predicate]]
    """What a solution is made of."""
    fills_in: ClassVar[bool]
    """Whether a solution completes the puzzle's grid, or is a second layer over it."""

    @abstractmethod
    def values(self, puzzle: Puzzle) -> range:
        """The values that a cell can have in a solution."""

    @abstractmethod
    def arguments(self, entry: Entry) -> tuple[Any, ...]:
        """The arguments of the answer atom that decides this entry."""

    @abstractmethod
    def entry(self, *arguments: Any) -> Entry:
        """The reverse of `arguments`. A cell with no answer atom has the value 0."""

    def shape(self, puzzle: Puzzle) -> list[Predicate]:
        return [Size(*puzzle.size)]

    def islands(self, size: tuple[int, int], marks: Sequence[Entry]) -> list[list[Cell]]:
        """The unshaded pieces, largest first, for kinds that ask for one piece."""
        return []

    def check_size(self, rows: int, columns: int) -> None:
        if rows < 1 or columns < 1:
            raise PuzzleError("the grid has no cells")
        if max(rows, columns) > self.largest_side:
            raise PuzzleError(
                f"{rows}x{columns} is too large: a {self.name.title()} may have a side of "
                f"at most {self.largest_side}"
            )

    def validate(self, puzzle: Puzzle) -> None:
        """Refuse what is not a puzzle of this kind. Clashing givens are not refused."""
        grid = puzzle.grid
        rows, columns = len(grid), len(grid[0]) if grid else 0
        self.check_size(rows, columns)
        for r, row in enumerate(grid, 1):
            if len(row) != columns:
                raise PuzzleError(f"row {r} has {len(row)} cells, but row 1 has {columns}")
        largest = rows if self.fills_in else LARGEST_NUMBER
        shown = set(chain.from_iterable(grid))
        if min(shown) < 0 or max(shown) > largest:
            r, c, value = next(
                (r, c, value)
                for r, row in enumerate(grid, 1)
                for c, value in enumerate(row, 1)
                if not 0 <= value <= largest
            )
            raise PuzzleError(
                f"r{r}c{c} holds {value}, but a {rows}x{columns} {self.name.title()} "
                f"takes 1 to {largest}"
            )
        for cell, value in puzzle.marks:
            if not _inside(cell, puzzle) or value not in self.values(puzzle):
                raise PuzzleError(f"{cell_name(cell)} cannot be marked {value}")
        for clue in puzzle.clues:
            _validate_clue(clue, puzzle)


def _inside(cell: Cell, puzzle: Puzzle) -> bool:
    return 1 <= cell[0] <= len(puzzle.grid) and 1 <= cell[1] <= len(puzzle.grid[0])


def _validate_clue(clue: Clue, puzzle: Puzzle) -> None:
    if not re.fullmatch(r"[a-z][a-z0-9_-]*", clue.rule) or clue.rule == "not":
        raise PuzzleError(f"{clue.rule!r} cannot name a clue: use lower-case letters, digits and -")
    if not clue.cells:
        raise PuzzleError(f"a {clue.rule} clue has no cells")
    for cell in clue.cells:
        if not _inside(cell, puzzle):
            raise PuzzleError(f"'{clue}': {cell_name(cell)} is outside the grid")
    if any(abs(value) > LARGEST_NUMBER for value in clue.values):
        raise PuzzleError(f"'{clue}': a value is too large")
