"""A kind of puzzle, and the facts that a puzzle is to its rules."""

import os
import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache
from itertools import chain, compress
from typing import ClassVar

from clorm import Predicate

from ..board import Board, Choices, Layer, Side, Slot, cell_entries, marks_of, side_entries
from ..puzzle import (
    Cell,
    Clue,
    Entry,
    Grid,
    Puzzle,
    PuzzleError,
    cell_error,
    cell_name,
    cells,
    givens,
    is_text,
    joined,
    numbers,
    symbol,
)
from ..rulebook.trees import Signature
from ..rulebook.vocabulary import clue_name
from .atoms import (
    CellSign,
    ClueCell,
    ClueRule,
    ClueValue,
    Facts,
    Given,
    Number,
    Region,
    Size,
    signature,
)

LARGEST_NUMBER = 2**31 - 1  # clingo's integers wrap silently past this


def title_of(name: str) -> str:
    """`rules/anti-knight.lp` is Anti Knight."""
    if is_text(name) or name.startswith("<text "):
        return "Custom"
    stem = os.path.basename(name).removesuffix(".lp").replace("_", " ").replace("-", " ")
    return " ".join("XV" if word == "xv" else word[0].upper() + word[1:] for word in stem.split())


_board = lru_cache(maxsize=16)(Board)


@dataclass(frozen=True)
class Kind:
    name: str
    layers: tuple[Layer, ...]
    """What an answer is made of."""
    usual_side: int = 8
    is_square: bool = False
    """Whether the grid is square, with digits from 1 to its side."""
    needs_regions: bool = False
    states: tuple[str, ...] = "unshaded", "shaded"
    """What a step calls the cells of a shading."""
    has_zeros: bool = False
    signs: tuple[tuple[str, str], ...] = ()
    """Each as it is typed, with its name."""
    under_numbers: str = ""
    """The name of a sign that every cell with a number has, without saying so."""
    symbols: tuple[str, ...] = ()
    """How the values 1, 2, 3 ... are typed and printed, if not as numbers."""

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
    def has_givens(self) -> bool:
        """Whether a typed number is its cell's value in the answer. If not, it is a clue."""
        return Layer.VALUE in self.layers

    @property
    def has_sides(self) -> bool:
        return any(layer.is_on_sides for layer in self.layers)

    @property
    def given(self) -> type[Predicate]:
        return Given if self.has_givens else Number

    @cached_property
    def signatures(self) -> tuple[tuple[Signature, ...], Signature]:
        """Those of its answer atoms, and that of a typed number."""
        return tuple(layer.signature for layer in self.layers), signature(self.given)

    def board(self, size: tuple[int, int]) -> Board:
        return _board(size, self.layers)

    def digits(self, size: tuple[int, int]) -> range | None:
        """The values that every cell takes, if that is known before the rules are ground."""
        return range(1, size[0] + 1) if self.is_square else None

    def givens(self, puzzle: Puzzle) -> list[Entry]:
        """What the typed grid says of the answer."""
        return givens(puzzle.grid) if self.has_givens else []

    def alphabet(self, puzzle: Puzzle) -> Sequence[str]:
        return self.symbols or puzzle.alphabet

    def state(self, slot: Slot, value: int) -> str:
        """What a step says that a slot is, if it holds this value."""
        if not isinstance(slot, Side):
            return symbol(value, self.symbols) if self.has_givens else self.states[value]
        if slot.layer == "line" and Layer.STRANDS in self.layers and value:
            return {1: "single", 2: "double"}.get(value, f"{value} strands")
        return "drawn" if value else "crossed out"

    def with_marks(self, puzzle: Puzzle, choices: Choices) -> Puzzle:
        """With these in place of a player's marks, less the zeros and what is given."""
        shown = set(self.givens(puzzle))
        marks = [choice for choice in choices if choice[1] and choice not in shown]
        return replace(puzzle, marks=cell_entries(marks), side_marks=side_entries(marks))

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
        if puzzle.signs:
            facts[CellSign] = list(puzzle.signs)
        return facts

    def given_facts(self, puzzle: Puzzle) -> Facts:
        values = list(chain.from_iterable(puzzle.grid))
        shown = compress(zip(cells(puzzle.size), values), values)
        return {self.given: numbers(puzzle) if puzzle.zeros else list(shown)}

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
        largest = len(self.digits((rows, columns)) or self.symbols) or LARGEST_NUMBER
        shown = set(chain.from_iterable(grid))
        if min(shown) < 0 or max(shown) > largest:
            cell, value = next(entry for entry in givens(grid) if not 0 <= entry.value <= largest)
            raise cell_error(
                cell, f"holds {value}, but a {rows}x{columns} {self.title} takes 1 to {largest}"
            )
        if puzzle.marks or puzzle.side_marks:
            self._check_marks(puzzle, largest)
        if puzzle.zeros or puzzle.signs:
            self._check_zeros_and_signs(puzzle)
        for clue in puzzle.clues:
            _validate_clue(clue, puzzle)
        if puzzle.regions and [len(row) for row in puzzle.regions] != [columns] * rows:
            raise PuzzleError(f"the regions must cover {rows} rows of {columns} cells")

    def _check_marks(self, puzzle: Puzzle, largest: int) -> None:
        board = self.board(puzzle.size)
        for cell, value in puzzle.marks if self.has_givens else ():
            if not 0 < value <= largest:
                raise cell_error(cell, f"cannot be marked {value}")
        for slot, value in marks_of(puzzle):
            board.require_possible(slot, value)

    def _check_zeros_and_signs(self, puzzle: Puzzle) -> None:
        signs, names = dict(puzzle.signs), [name for _, name in self.signs]
        for cell in *puzzle.zeros, *signs:
            if not _inside(cell, puzzle):
                raise cell_error(cell, "is outside the grid")
        for r, c in puzzle.zeros:
            if not self.has_zeros:
                raise cell_error((r, c), f"shows a 0, but a {self.title} has no zeros")
            if puzzle.grid[r - 1][c - 1]:
                raise cell_error((r, c), f"shows both 0 and {puzzle.grid[r - 1][c - 1]}")
        for cell, name in puzzle.signs:
            if name not in names:
                known = f"only {joined(names)}" if names else "no signs"
                raise cell_error(cell, f"has the sign {name!r}, but a {self.title} has {known}")
            if signs[cell] != name:
                raise cell_error(cell, "has two signs")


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
