"""Propose numbers for a Hitori's shading. Only the rules decide whether a proposal is good.

The unshaded cells are the edges of a graph between rows and columns, and numbering them with no
repeat in a line is colouring those edges. By König's theorem the largest degree is enough.
"""

from collections import defaultdict
from collections.abc import Collection
from random import Random

from ...puzzle import Cell, Grid, blank, entries, filled

Line = tuple[int, int]
"""(0, row) or (1, column)."""


def _lines(cell: Cell) -> tuple[Line, Line]:
    return (0, cell[0]), (1, cell[1])


def fewest_numbers(shading: Grid) -> int:
    """The fewest numbers with which this shading is a solution."""
    import networkx as nx

    graph = nx.Graph(_lines(cell) for cell, shaded in entries(shading) if not shaded)
    return int(max(degree for _, degree in graph.degree))


class Numbering:
    def __init__(self, shading: Grid, largest: int, random: Random) -> None:
        self.random, self.range = random, range(1, largest + 1)
        self.size = len(shading), len(shading[0])
        self.shaded = [cell for cell, shaded in entries(shading) if shaded]
        self.number: dict[Cell, int] = {}
        self._holder: dict[Line, dict[int, Cell]] = defaultdict(dict)
        """For each line, which unshaded cell shows each number."""
        unshaded = [cell for cell, shaded in entries(shading) if not shaded]
        for cell in random.sample(unshaded, len(unshaded)):
            self._colour(cell)
        for cell in self.shaded:
            self._give_twin(cell)

    def grid(self) -> Grid:
        return filled(blank(self.size), self.number.items())

    def _set(self, cell: Cell, value: int) -> None:
        self.number[cell] = value
        for line in _lines(cell):
            self._holder[line][value] = cell

    def _clear(self, cell: Cell) -> None:
        for line in _lines(cell):
            del self._holder[line][self.number[cell]]

    def _colour(self, cell: Cell) -> None:
        row, column = (self._holder[line] for line in _lines(cell))
        if free := [value for value in self.range if value not in row and value not in column]:
            self._set(cell, self.random.choice(free))
            return
        a, b = (self.random.choice([v for v in self.range if v not in x]) for x in (row, column))
        # Swap a and b along the path that starts with the column's a. That frees a for this cell.
        path, line, wanted = [], _lines(cell)[1], a
        while step := self._holder[line].get(wanted):
            path.append(step)
            line, wanted = _lines(step)[1 - line[0]], a + b - wanted
        for step in path:
            self._clear(step)
        for step in path:
            self._set(step, a + b - self.number[step])
        self._set(cell, a)

    def _give_twin(self, cell: Cell, avoid: Collection[Cell] = ()) -> None:
        twins = [x for line in _lines(cell) for x in self._holder[line].values()]
        fresh = [x for x in twins if self.number[x] != self.number.get(cell)]
        best = [x for x in fresh if x not in avoid]
        self.number[cell] = self.number[self.random.choice(best or fresh or twins)] if twins else 1

    def renumber(self, cell: Cell, avoid: Collection[Cell] = ()) -> None:
        """Give a cell another number; a shaded one takes that of a twin outside `avoid`."""
        if self._holder[0, cell[0]].get(self.number[cell]) == cell:
            self._clear(cell)
            self._colour(cell)
        else:
            self._give_twin(cell, avoid)
