"""Where each cell goes on the screen."""

from collections.abc import Iterator
from math import isqrt

from ..puzzle import Cell, symbol
from ..render.diagram import Diagram
from ..render.scene import Scene


class Layout(Diagram):
    """The roomiest cells with which the whole grid fits; failing that, the smallest."""

    def __init__(self, scene: Scene, room: tuple[int, int], largest: int) -> None:
        """`largest` is the highest number that a cell may show."""
        super().__init__(scene)
        self.kind, self.digits = scene.kind, len(symbol(largest, scene.kind.alphabet(scene.puzzle)))
        self.digits += 1 if self.kind.signs and self.kind.has_zeros else 0  # as in 2>
        self.across = self.each = 0
        """Pencil marks to a line (0 if there is no room for any), and the width of one."""
        for shape in self._shapes(largest):
            width, height, self.across, self.each = shape
            width = max(width, self.narrowest)
            wide, tall = self.extent(width, height)
            if wide <= room[0] and tall <= room[1]:
                break
        self.lay_out(width, height)

    def _shapes(self, values: int) -> Iterator[tuple[int, int, int, int]]:
        if self.kind.has_givens:
            for height in range(max(2, isqrt(values)), 0, -1):
                across = -(-values // height)
                for each in (self.digits + 1, 1) if self.digits == 1 else (self.digits + 1,):
                    yield max(across * each + 1, 5), height, across, each
        yield self.digits + 3, 1, 0, 0
        yield self.digits + 2, 1, 0, 0

    def cell_at(self, x: int, y: int) -> Cell | None:
        if not (0 <= x < len(self.xs) and 0 <= y < len(self.ys)):
            return None
        (r, line), (c, column) = self.ys[y], self.xs[x]
        return (r, c) if min(line, column) >= 0 and self.scene.holds((r, c)) else None

    def corner(self, cell: Cell) -> tuple[int, int]:
        return self.xs.index((cell[1], 0)), self.ys.index((cell[0], 0))
