"""The board: the slots of a grid, and an answer as one value for each.

A slot is a layer at a place. A cell may have a value or a shading, and a side between two cells may
have a line that crosses it or a border that runs along it.
"""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from enum import Enum
from functools import cached_property
from itertools import chain, compress, groupby
from typing import Any, NamedTuple

from .puzzle import (
    Cell,
    CellPair,
    Entry,
    Grid,
    Puzzle,
    PuzzleError,
    SideEntry,
    as_grid,
    as_solution,
    blank,
    cell_name,
    cells,
    rows_of,
)

SIDE_LAYERS = "line", "border"


class Layer(Enum):
    """One of the predicates that an answer is made of."""

    VALUE = "value", 2
    SHADED = "shaded", 1
    LINE = "line", 2
    STRANDS = "line", 3
    BORDER = "border", 2

    def __init__(self, word: str, arity: int) -> None:
        self.word, self.signature = word, (word, arity)
        self.is_on_sides = word in SIDE_LAYERS
        self.is_binary = arity == (2 if self.is_on_sides else 1)
        """Whether its atom carries no value, so that a slot holds 1 with it and 0 without."""


class Side(NamedTuple):
    """The slot of a layer between two cells. It sorts among cells in reading order."""

    row: int
    column: int
    next_row: int
    next_column: int
    layer: str

    @classmethod
    def between(cls, one: Cell, other: Cell, layer: str) -> "Side":
        return cls(*one, *other, layer)

    @property
    def cells(self) -> CellPair:
        return (self.row, self.column), (self.next_row, self.next_column)

    @property
    def ends(self) -> CellPair:
        """Those of a line are its cells. A border's are corners, each the top left of a cell."""
        r, c, s, d, layer = self
        return ((s, d), (r + 1, c + 1)) if layer == "border" else self.cells


Slot = Cell | Side


class Choice(NamedTuple):
    """A value in a slot. It equals the `Entry` of the same cell and value."""

    slot: Slot
    value: int


Choices = Iterable[tuple[Slot, int]]


def cell_entries(choices: Choices) -> tuple[Entry, ...]:
    return tuple(Entry(slot, value) for slot, value in choices if not isinstance(slot, Side))


def side_entries(choices: Choices) -> tuple[SideEntry, ...]:
    return tuple(SideEntry(x.cells, x.layer, value) for x, value in choices if isinstance(x, Side))


def choices_of(in_cells: Iterable[Entry], on_sides: Iterable[SideEntry]) -> list[Choice]:
    sides = (Choice(Side(*one, *other, layer), value) for (one, other), layer, value in on_sides)
    return [*(Choice(*entry) for entry in in_cells), *sides]


def marks_of(puzzle: Puzzle) -> list[Choice]:
    return choices_of(puzzle.marks, puzzle.side_marks)


def only_cells(slots: Iterable[Slot]) -> tuple[Cell, ...]:
    return tuple(slot for slot in slots if not isinstance(slot, Side))


def only_sides(slots: Iterable[Slot]) -> tuple[Side, ...]:
    return tuple(slot for slot in slots if isinstance(slot, Side))


@dataclass(frozen=True)
class Board:
    """Every slot that a kind can have on a grid. The ground rules say which of them it uses."""

    size: tuple[int, int]
    layers: tuple[Layer, ...]

    @cached_property
    def cell_layer(self) -> Layer | None:
        return next((layer for layer in self.layers if not layer.is_on_sides), None)

    @cached_property
    def side_layers(self) -> dict[str, Layer]:
        return {layer.word: layer for layer in self.layers if layer.is_on_sides}

    @cached_property
    def slots(self) -> dict[Slot, int]:
        """Each with its number: the cells, then the sides of each layer, in reading order."""
        found: list[Slot] = [*cells(self.size)] if self.cell_layer else []
        for word in self.side_layers:
            for r, c in cells((self.size[0] + 1, self.size[1] + 1)):
                for other in (r - 1, c), (r, c - 1):
                    side = Side(r - 1, c - 1, *other, word)
                    if len(self.cells_at(side)) >= (1 if word == "border" else 2):
                        found.append(side)
        return {slot: number for number, slot in enumerate(found)}

    def layer_of(self, slot: Slot) -> Layer:
        layer = self.side_layers[slot.layer] if isinstance(slot, Side) else self.cell_layer
        assert layer
        return layer

    def is_binary(self, slot: Slot) -> bool:
        return self.layer_of(slot).is_binary

    def holds(self, cell: Cell) -> bool:
        return 1 <= cell[0] <= self.size[0] and 1 <= cell[1] <= self.size[1]

    def cells_at(self, *slots: Slot) -> list[Cell]:
        """The cells of the grid that are these slots, or lie beside them."""
        near = chain.from_iterable(x.cells if isinstance(x, Side) else [x] for x in slots)
        return list(filter(self.holds, dict.fromkeys(near)))

    def is_on_rim(self, slot: Slot) -> bool:
        return isinstance(slot, Side) and not all(map(self.holds, slot.cells))

    def where(self, one: Cell, other: Cell) -> str:
        """A side as a person would name it: "between r2c3 and r2c4", or "above r1c2"."""
        one, other = sorted([one, other])
        before, after = ("left of", "right of") if one[0] == other[0] else ("above", "below")
        if self.holds(one) == self.holds(other):
            return f"between {cell_name(one)} and {cell_name(other)}"
        return f"{after} {cell_name(one)}" if self.holds(one) else f"{before} {cell_name(other)}"

    def name(self, slot: Slot) -> str:
        if isinstance(slot, Side):
            return f"the {slot.layer} {self.where(*slot.cells)}"
        return cell_name(slot)

    def names(self, slots: Iterable[Slot]) -> list[str]:
        """For a list, which names a layer once: "the lines between ...", "between ..."."""
        found: list[str] = []
        for layer, group in groupby(slots, lambda x: x.layer if isinstance(x, Side) else ""):
            first, *rest = same = list(group)
            if rest and isinstance(first, Side):
                where = [self.where(*side.cells) for side in only_sides(same)]
                found += f"the {layer}s {where[0]}", *where[1:]
            else:
                found += map(self.name, same)
        return found

    def answer(self, choices: Choices) -> "Answer":
        """With 0 in all other slots."""
        values = [0] * len(self.slots)
        for slot, value in choices:
            if value:
                values[self.slots[slot]] = value
        return Answer(self, tuple(values))

    def read(self, grid: Any, lines: Any = None, borders: Any = None) -> list[Choice]:
        """A solution from outside, as records have it, less its zeros. Any part may be None."""
        rows = blank(self.size) if grid is None else as_solution(grid, self.size)
        found: dict[Slot, int] = {x: v for x, v in zip(cells(self.size), chain(*rows)) if v}
        for word, pairs in zip(SIDE_LAYERS, (lines, borders)):
            for side in sides_in(pairs or (), word):
                found[side] = found.get(side, 0) + 1
        for slot, value in found.items():
            self.require_possible(slot, value)
        return [Choice(*item) for item in found.items()]

    def require_possible(self, slot: Slot, value: int) -> None:
        if slot not in self.slots:
            raise PuzzleError(f"{self.name(slot)} is no part of this puzzle's answer")
        if not 0 <= value <= (1 if self.is_binary(slot) else 2**31 - 1):
            raise PuzzleError(f"{self.name(slot)} cannot be marked {value}")


def sides_in(pairs: Any, layer: str) -> Iterator[Side]:
    try:
        for (r, c), (s, d) in (sorted(as_grid(pair)) for pair in pairs):
            yield Side(r, c, s, d, layer)
    except (TypeError, ValueError):
        raise PuzzleError(f"{layer}s are a list of sides such as [[2, 3], [2, 4]]") from None


@dataclass(frozen=True, slots=True)
class Answer:
    """A value for each slot of a board."""

    board: Board = field(compare=False)
    values: tuple[int, ...]

    def __getitem__(self, slot: Slot) -> int:
        return self.values[self.board.slots[slot]]

    def choices(self) -> list[Choice]:
        return list(map(Choice._make, zip(self.board.slots, self.values)))

    def drawn(self) -> list[tuple[Slot, int]]:
        """The choices other than 0."""
        return list(compress(zip(self.board.slots, self.values), self.values))

    def differences(self, other: "Answer") -> list[Slot]:
        return [slot for slot, a, b in zip(self.board.slots, self.values, other.values) if a != b]

    @property
    def grid(self) -> Grid:
        """All 0 if the cells have no layer."""
        rows, columns = size = self.board.size
        return (
            rows_of(self.values[: rows * columns], columns)
            if self.board.cell_layer
            else blank(size)
        )

    def sides(self, layer: str) -> tuple[CellPair, ...]:
        """Each as many times as it has strands."""
        drawn = side_entries(self.drawn())
        return tuple(x.side for x in drawn if x.layer == layer for _ in range(x.value))
