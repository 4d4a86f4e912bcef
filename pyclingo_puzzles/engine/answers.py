"""A ground program's answer atoms: entries to literals, and answer sets to grids."""

from collections import Counter
from functools import cached_property, lru_cache
from itertools import chain, compress

from ..kinds import Kind
from ..puzzle import Cell, Entry, Grid, PuzzleError, cell_name, cells, givens, rows_of
from .codec import codec
from .grounder import Grounder
from .native import Native

_OUTSIDE = -1, 0


@lru_cache(maxsize=8)
def _places(kind: Kind, size: tuple[int, int]) -> dict[int, tuple[int, int]]:
    """Answer symbol -> cell index and value, as far as they have been read by any solver."""
    return {}


def not_one_value(count: int, cell: Cell) -> PuzzleError:
    return PuzzleError(
        f"the rules allow an answer with {count} values in {cell_name(cell)}; "
        "every cell needs exactly one"
    )


class Answers:
    def __init__(self, kind: Kind, size: tuple[int, int], grounder: Grounder, true: int) -> None:
        """A fact's literal is `true`."""
        self._kind, self._size, self._grounder, self._true = kind, size, grounder, true
        self._codec, self._places = codec(kind.answer), _places(kind, size)
        self._known_values = kind.values(size)
        self._literals: dict[Entry, int] = {}
        self._by_place: dict[tuple[int, int], int] = {}
        self.may_be_empty = False
        """Whether a cell may have no value, as where it is a clue that makes it a cell to fill."""

    @cached_property
    def atoms(self) -> dict[int, int]:
        return Native.atoms(self._grounder.control, *self._codec.signature, self._true)

    @cached_property
    def by_cell(self) -> dict[Cell, dict[int, int]]:
        """The literal of each value that a cell can take. A block has none."""
        self._read(list(self.atoms))
        table: dict[Cell, dict[int, int]] = {cell: {} for cell in cells(self._size)}
        rows = list(table.values())
        for symbol, literal in self.atoms.items():
            index, value = self._places[symbol]
            if index >= 0:
                rows[index][value] = literal
        return table

    @cached_property
    def values(self) -> range:
        if self._known_values:
            return self._known_values
        found = {value for values in self.by_cell.values() for value in values}
        if max(found, default=0) > 999:
            raise PuzzleError(
                f"a cell's value may be at most 999, but the rules allow {max(found)}"
            )
        return range(1, max(found, default=0) + 1)

    def is_block(self, cell: Cell) -> bool:
        return not self._known_values and not self.by_cell[cell]

    def symbol(self, entry: Entry) -> int:
        return self._codec.symbols([self._kind.arguments(entry)])[0]

    def literal(self, entry: Entry) -> int:
        """The literal that is true in just those solutions that have this entry."""
        literal = self._literals.get(entry)
        if literal is None:
            literal = self.atoms.get(self.symbol(entry), -self._true)
            if not entry[1] and (not self._kind.fills or self.is_block(entry[0])):
                literal = -literal
            self._literals[entry] = literal
        return literal

    def literals(self, grid: Grid) -> list[int]:
        """Those of a grid's givens. It runs for every puzzle of a batch, so it loops in C."""
        values = list(chain.from_iterable(grid))
        places = list(compress(enumerate(values), values))
        try:
            return list(map(self._by_place.__getitem__, places))
        except KeyError:
            self._by_place.update(zip(places, map(self.literal, givens(grid))))
            return self.literals(grid)

    def grid(self, model: list[int]) -> Grid:
        rows, columns = self._size
        places, values = self._places, [0] * (rows * columns) + [-1]
        try:
            for symbol in model:
                index, values[index] = places[symbol]
        except KeyError:
            self._read(model)
            return self.grid(model)
        stray = values.pop() != -1
        if stray or (self._kind.fills and (len(model) != len(values) or 0 in values)):
            self._guard(model)
        return rows_of(values, columns)

    def _read(self, symbols: list[int]) -> None:
        (rows, columns), known, new = self._size, self._known_values, {}
        for symbol in set(symbols).difference(self._places):
            (r, c), value, *_ = *(self._codec.read(symbol) or ((0, 0), 0)), 1
            fits = 1 <= r <= rows and 1 <= c <= columns and (value in known if known else value > 0)
            new[symbol] = ((r - 1) * columns + c - 1, value) if fits else _OUTSIDE
        self._places.update(new)  # at once, as another thread may be reading

    def _guard(self, model: list[int]) -> None:
        """Refuse an answer set that is no grid. Facts off the grid, such as a border, are fine."""
        for symbol in model:
            if self._places[symbol] == _OUTSIDE:
                (r, c), *_ = self._codec.read(symbol) or [(0, 0)]
                inside = 1 <= r <= self._size[0] and 1 <= c <= self._size[1]
                if inside or self.atoms[symbol] != self._true:
                    atom = Native.symbol(symbol)
                    raise PuzzleError(
                        f"the rules allow an answer with {atom}, which fits no cell"
                        + " (values start at 1)" * (inside and not self._known_values)
                    )
        counts = Counter(self._places[symbol][0] for symbol in model)
        for index, cell in enumerate(cells(self._size)) if self._kind.fills else ():
            count = counts[index]
            if count > 1 or not (count or self.may_be_empty or self.is_block(cell)):
                raise not_one_value(count, cell)
