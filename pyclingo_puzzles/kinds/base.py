"""A kind of puzzle, and the facts that a puzzle is to its rules."""

import os
import re
from dataclasses import dataclass
from itertools import chain, compress
from typing import Any, ClassVar

from clorm import Predicate

from ..puzzle import Cell, Clue, Entry, Grid, Puzzle, PuzzleError, cell_name, cells, givens, is_text
from ..rulebook.vocabulary import clue_name
from .atoms import ClueCell, ClueRule, ClueValue, Facts, Given, Number, Region, Shaded, Size, Value

LARGEST_NUMBER = 2**31 - 1  # clingo's integers wrap silently past this


def title_of(name: str) -> str:
    """`rules/anti-knight.lp` is Anti Knight."""
    if is_text(name) or name.startswith("<text "):
        return "Custom"
    stem = os.path.basename(name).removesuffix(".lp").replace("_", " ").replace("-", " ")
    return " ".join("XV" if word == "xv" else word[0].upper() + word[1:] for word in stem.split())


@dataclass(frozen=True)
class Kind:
    name: str
    fills: bool
    """Whether a solution completes the puzzle's grid. If not, it is a shading laid over it."""
    usual_side: int = 8
    is_square: bool = False
    """Whether the grid is square, with digits from 1 to its side."""
    needs_regions: bool = False
    states: tuple[str, ...] = "unshaded", "shaded"
    """What a step calls the cells of a shading."""

    largest_side: ClassVar[int] = 64
    generated_sides: ClassVar[range] = range(1, 26)
    has_own_numbering: ClassVar[bool] = False
    """Whether the generator numbers a shading by colouring, with no help from the rule file."""
    example: ClassVar[Grid] = ()
    """A small puzzle to show the rules with."""

    @property
    def title(self) -> str:
        return title_of(self.name)

    @property
    def given(self) -> type[Predicate]:
        return Given if self.fills else Number

    @property
    def answer(self) -> type[Predicate]:
        return Value if self.fills else Shaded

    def values(self, size: tuple[int, int]) -> range | None:
        """What a cell can be in a solution. None leaves that to the rules, and allows blocks."""
        if self.is_square:
            return range(1, size[0] + 1)
        return None if self.fills else range(2)

    def arguments(self, entry: Entry) -> tuple[Any, ...]:
        """Those of the answer atom that decides this entry."""
        return entry if self.fills else entry[:1]

    def regions(self, puzzle: Puzzle) -> Grid | None:
        """The number of each cell's box or region, for drawing."""
        return puzzle.regions

    def variation(self, puzzle: Puzzle) -> tuple[str, str] | None:
        """A name and a sentence for a layout that players of the kind would not expect."""
        return None

    def shape_facts(self, puzzle: Puzzle) -> Facts:
        facts: Facts = {Size: [puzzle.size]}
        if puzzle.regions:
            facts[Region] = givens(puzzle.regions)
        return facts

    def given_facts(self, puzzle: Puzzle) -> Facts:
        values = list(chain.from_iterable(puzzle.grid))
        return {self.given: list(compress(zip(cells(puzzle.size), values), values))}

    def clue_facts(self, puzzle: Puzzle) -> Facts:
        if not puzzle.clues:
            return {}
        clues = list(enumerate(puzzle.clues, 1))
        return {
            ClueRule: [(i, clue_name(clue.rule)) for i, clue in clues],
            ClueCell: [(i, k, tuple(x)) for i, clue in clues for k, x in enumerate(clue.cells, 1)],
            ClueValue: [(i, k, v) for i, clue in clues for k, v in enumerate(clue.values, 1)],
        }

    def check_size(self, rows: int, columns: int) -> None:
        if rows < 1 or columns < 1:
            raise PuzzleError("the grid has no cells")
        if max(rows, columns) > self.largest_side:
            raise PuzzleError(
                f"{rows}x{columns} is too large: a {self.title} may have a side of "
                f"at most {self.largest_side}"
            )
        if self.is_square and rows != columns:
            raise PuzzleError(f"a {self.title} is square, but this grid is {rows}x{columns}")

    def check_layout(self, puzzle: Puzzle) -> None:
        if puzzle.box:
            raise PuzzleError(f"a {self.title} has no boxes")
        if puzzle.regions and max(map(abs, chain(*puzzle.regions))) > LARGEST_NUMBER:
            raise PuzzleError("a region's number is too large")

    def validate(self, puzzle: Puzzle) -> None:
        """Refuse what is not a puzzle of this kind. Clashing givens are not refused."""
        self.check_contents(puzzle)
        self.check_layout(puzzle)

    def check_contents(self, puzzle: Puzzle) -> None:
        """All but whether its boxes or regions suit the kind."""
        grid = puzzle.grid
        rows, columns = len(grid), len(grid[0]) if grid else 0
        self.check_size(rows, columns)
        for r, row in enumerate(grid, 1):
            if len(row) != columns:
                raise PuzzleError(f"row {r} has {len(row)} cells, but row 1 has {columns}")
        values = self.values((rows, columns)) or range(1, LARGEST_NUMBER + 1)
        largest = values[-1] if self.fills else LARGEST_NUMBER
        shown = set(chain.from_iterable(grid))
        if min(shown) < 0 or max(shown) > largest:
            cell, value = next(entry for entry in givens(grid) if not 0 <= entry.value <= largest)
            raise PuzzleError(
                f"{cell_name(cell)} holds {value}, but a {rows}x{columns} {self.title} "
                f"takes 1 to {largest}"
            )
        for cell, value in puzzle.marks:
            if not _inside(cell, puzzle) or value not in values:
                raise PuzzleError(f"{cell_name(cell)} cannot be marked {value}")
        for clue in puzzle.clues:
            _validate_clue(clue, puzzle)
        if puzzle.regions and [len(row) for row in puzzle.regions] != [columns] * rows:
            raise PuzzleError(f"the regions must cover {rows} rows of {columns} cells")


def _inside(cell: Cell, puzzle: Puzzle) -> bool:
    return 1 <= cell[0] <= len(puzzle.grid) and 1 <= cell[1] <= len(puzzle.grid[0])


def _validate_clue(clue: Clue, puzzle: Puzzle) -> None:
    if not re.fullmatch(r"[a-z][a-z0-9_-]*", clue.rule) or clue.rule == "not":
        raise PuzzleError(f"{clue.rule!r} cannot name a clue: use lower-case letters, digits and -")
    if not clue.cells:
        raise PuzzleError(f"the {clue.rule} clue has no cells")
    for cell in clue.cells:
        if not _inside(cell, puzzle):
            raise PuzzleError(f"'{clue}': {cell_name(cell)} is outside the grid")
    if any(abs(value) > LARGEST_NUMBER for value in clue.values):
        raise PuzzleError(f"'{clue}': a value is too large")
