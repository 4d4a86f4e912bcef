"""A puzzle drawn in characters: where each cell, wall, sign and label goes."""

from collections.abc import Iterator

from ..formats.sketch import JOINTS
from ..puzzle import Cell
from .scene import ACROSS, DOWN, Scene

_SIGNS = {(0, 1): "<", (0, -1): ">", (1, 0): "^", (-1, 0): "v"}  # by the step from the smaller
Piece = str | tuple[Cell, int]
"""A bit of the frame; or a cell or a block, with which of its lines it is."""


class Diagram:
    def __init__(self, scene: Scene, span: range | None = None) -> None:
        """`span` has the columns to draw, if not all."""
        self.scene, (rows, columns), (top, left) = scene, scene.puzzle.size, scene.origin
        self._span = span or range(left, columns + 1)
        down, along = zip((top, self._span[0]), (rows, self._span[-1]), *scene.beyond)
        self._rows, self._columns = (range(min(x), max(x) + 1) for x in (down, along))
        self._above, self._left = {top, rows + 1}, {self._span.start, self._span.stop}
        """The rows with a gap above them, and the columns with one on their left."""
        for r in range(1, rows + 1) if scene.regions else ():
            self._above.update(r for c in self._span if self._wall_above(r, c))
            self._left.update(c for c in self._span if self._wall_left(r, c))
        self._signs = {tuple(sorted(m.cells)): _SIGNS[min(m.steps)] for m in scene.signs}
        if self._signs:
            self.part_rows()
            self._left.update(self._span)
        self.drawn = {*scene.signs, *scene.corners, *scene.runs.values()}
        self.drawn.update(mark for mark, place in scene.outside.items() if place in scene.beyond)
        digits = max((len(x) for sums in scene.sums.values() for x in sums.values()), default=-1)
        texts = [*scene.labels.values(), *scene.beyond.values()]
        self.narrowest = max([2 * digits + 2, *map(len, texts)])
        """The width of a cell that has room for every label."""

    def part_rows(self) -> None:
        """Leave a gap between all rows."""
        self._above.update(range(1, self.scene.puzzle.size[0] + 1))

    def extent(self, width: int, height: int) -> tuple[int, int]:
        """In columns and lines, with cells of that size."""
        wide = len(self._columns) * width + len(self._left)
        return wide, len(self._rows) * height + len(self._above)

    def lay_out(self, width: int, height: int, margin: int = 0) -> None:
        """`margin` is the space between a wall and the cell on its right."""
        self.width, self.height, self._margin = width, height, margin
        self.xs = _offsets(self._columns, width, self._left)
        self.ys = _offsets(self._rows, height, self._above)

    def _region(self, r: int, c: int) -> int | None:
        scene = self.scene
        if scene.holds((r, c)) and c in self._span:
            return scene.regions[r - 1][c - 1] if scene.regions else 0
        return 0 if (r, c) in scene.blocks else None

    def _wall_left(self, r: int, c: int) -> bool:
        return self._region(r, c - 1) != self._region(r, c)

    def _wall_above(self, r: int, c: int) -> bool:
        return self._region(r - 1, c) != self._region(r, c)

    def _gap_left(self, r: int, c: int, line: int) -> str:
        margin = self._margin if c in self._columns else 0
        if line < 0:
            level = {1: self._wall_above(r, c - 1), 2: self._wall_above(r, c)}
            arms = level | {4: self._wall_left(r - 1, c), 8: self._wall_left(r, c)}
            return JOINTS[sum(filter(arms.get, arms))] + ("─" if arms[2] else " ") * margin
        sign = self._signs.get(((r, c - 1), (r, c))) if line == (self.height - 1) // 2 else None
        return (sign or ("│" if self._wall_left(r, c) else " ")) + " " * margin

    def _gap_above(self, r: int, c: int) -> str:
        wall = "─" if self._wall_above(r, c) else " "
        label = self.scene.labels.get((r, c), "")
        if sign := self._signs.get(((r - 1, c), (r, c))):
            label = label.ljust((self.width - 1) // 2, wall) + sign
        return label.ljust(self.width, wall)[: self.width]

    def block(self, cell: Cell, line: int) -> str:
        """The sum down, then the sum across, as they lie on either side of a block's diagonal."""
        sums, half = self.scene.sums.get(cell), (self.width - 2) // 2
        text = ""
        if sums and line == (self.height - 1) // 2:
            text = sums.get(DOWN, "").rjust(half, "#") + "\\" + sums.get(ACROSS, "")
        return text.ljust(self.width - 1, "#") + " "

    def pieces(self, y: int) -> Iterator[Piece]:
        r, line = self.ys[y]
        for c in range(self._columns.start, self._columns.stop + 1):
            if c in self._left:
                yield self._gap_left(r, c, line)
            if c not in self._columns:
                continue
            if line < 0:
                yield self._gap_above(r, c)
            elif self._region(r, c) is None:
                is_middle = line == (self.height - 1) // 2
                yield f"{self.scene.beyond.get((r, c), '') if is_middle else '':^{self.width}}"
            else:
                yield (r, c), line


def _offsets(span: range, length: int, walled: set[int]) -> list[tuple[int, int]]:
    """For each place along one axis, the row or column and how far into it; -1 is its gap."""
    return [
        (index, offset)
        for index in range(span.start, span.stop + 1)
        for offset in range(-1 if index in walled else 0, length if index in span else 0)
    ]
