"""Where each cell and each wall goes on the screen."""

from collections.abc import Iterator
from math import isqrt

from ..formats.alphabets import symbol
from ..kinds import kind_of
from ..puzzle import Cell, Puzzle

# By the arms that meet: left 1, right 2, up 4, down 8.
_JOINTS = " ───│┘└┴│┐┌┬│┤├┼"


class Layout:
    """The roomiest cells with which the whole grid fits; failing that, the smallest."""

    def __init__(self, puzzle: Puzzle, room: tuple[int, int]) -> None:
        rows, columns = self.size = puzzle.size
        self.kind = kind_of(puzzle)
        self._regions = self.kind.regions(puzzle)
        down, along = range(1, rows + 2), range(1, columns + 2)
        if self._regions:
            self._above = {r for r in down if any(self._wall_above(r, c) for c in along)}
            self._left = {c for c in along if any(self._wall_left(r, c) for r in down)}
        else:
            self._above, self._left = {1, rows + 1}, {1, columns + 1}
        largest = max(rows, columns, *map(max, puzzle.grid))
        self.digits = len(symbol(largest, puzzle.alphabet))
        self.across = self.each = 0
        """Pencil marks to a line (0 if there is no room for any), and the width of one."""
        for shape in self._shapes(rows):
            self.width, self.height, self.across, self.each = shape
            wide = columns * self.width + len(self._left)
            if wide <= room[0] and rows * self.height + len(self._above) <= room[1]:
                break
        self.xs = _slots(columns, self.width, self._left)
        self.ys = _slots(rows, self.height, self._above)

    def _shapes(self, side: int) -> Iterator[tuple[int, int, int, int]]:
        if self.kind.fills:
            for height in range(max(2, isqrt(side)), 0, -1):
                across = -(-side // height)
                for each in (self.digits + 1, 1) if self.digits == 1 else (self.digits + 1,):
                    yield max(across * each + 1, 5), height, across, each
        yield self.digits + 3, 1, 0, 0
        yield self.digits + 2, 1, 0, 0

    def _region(self, r: int, c: int) -> int:
        if not (1 <= r <= self.size[0] and 1 <= c <= self.size[1]):
            return -1
        return self._regions[r - 1][c - 1] if self._regions else 0

    def _wall_left(self, r: int, c: int) -> bool:
        return self._region(r, c - 1) != self._region(r, c)

    def _wall_above(self, r: int, c: int) -> bool:
        return self._region(r - 1, c) != self._region(r, c)

    def cell_at(self, x: int, y: int) -> Cell | None:
        if not (0 <= x < len(self.xs) and 0 <= y < len(self.ys)):
            return None
        (r, line), (c, column) = self.ys[y], self.xs[x]
        return (r, c) if min(line, column) >= 0 else None

    def corner(self, cell: Cell) -> tuple[int, int]:
        return self.xs.index((cell[1], 0)), self.ys.index((cell[0], 0))

    def pieces(self, y: int) -> Iterator[str | tuple[Cell, int]]:
        """One line of the screen: bits of the frame, and cells with which of their lines it is."""
        r, line = self.ys[y]
        for c in range(1, self.size[1] + 2):
            if c in self._left and line >= 0:
                yield "│" if self._wall_left(r, c) else " "
            elif c in self._left:
                arms = self._wall_above(r, c - 1), self._wall_above(r, c)
                arms4 = *arms, self._wall_left(r - 1, c), self._wall_left(r, c)
                yield _JOINTS[sum(arm << bit for bit, arm in enumerate(arms4))]
            if c <= self.size[1]:
                yield ((r, c), line) if line >= 0 else " ─"[self._wall_above(r, c)] * self.width


def _slots(count: int, length: int, walled: set[int]) -> list[tuple[int, int]]:
    """For each place along one axis, the row or column and how far into it; -1 is its wall."""
    return [
        (index, offset)
        for index in range(1, count + 2)
        for offset in range(-(index in walled), length * (index <= count))
    ]
