"""A puzzle drawn in characters: where each cell, wall, sign and label goes."""

from collections.abc import Iterator

from ..puzzle import Cell
from .scene import ACROSS, DOWN, Scene

# By the arms that meet: left 1, right 2, up 4, down 8.
JOINTS = " ───│┘└┴│┐┌┬│┤├┼"
STAR = "★"
_SIGNS = {(0, 1): "<", (0, -1): ">", (1, 0): "^", (-1, 0): "v"}  # by the step from the smaller


class Diagram:
    def __init__(self, scene: Scene) -> None:
        self.scene = scene
        self._outside = {x: m.numbers for m, x in scene.outside.items() if m.style == "outside"}
        (top, left), (rows, columns) = scene.origin, scene.puzzle.size
        down, along = zip(scene.origin, scene.puzzle.size, *self._outside)
        self._rows, self._columns = (range(min(x), max(x) + 1) for x in (down, along))
        self._above, self._left = {top, rows + 1}, {left, columns + 1}
        """The rows with a gap above them, and the columns with one on their left."""
        for r in range(1, rows + 1) if scene.regions else ():
            self._above.update(r for c in range(1, columns + 1) if self._wall_above(r, c))
            self._left.update(c for c in range(1, columns + 1) if self._wall_left(r, c))
        self._signs = {tuple(sorted(m.cells)): _SIGNS[min(m.steps)] for m in scene.signs}
        if self._signs:
            self._above.update(range(1, rows + 1))
            self._left.update(range(1, columns + 1))
        self.drawn = {*scene.signs, *scene.corners, *scene.runs.values()}
        self.drawn.update(mark for mark in scene.outside if mark.style == "outside")
        digits = max((len(x) for sums in scene.sums.values() for x in sums.values()), default=-1)
        texts = [*scene.labels.values(), *self._outside.values()]
        self.narrowest = max([2 * digits + 2, *map(len, texts)])
        """The width of a cell that has room for every label."""

    def extent(self, width: int, height: int) -> tuple[int, int]:
        """In columns and lines, with cells of that size."""
        wide = len(self._columns) * width + len(self._left)
        return wide, len(self._rows) * height + len(self._above)

    def lay_out(self, width: int, height: int) -> None:
        self.width, self.height = width, height
        self.xs = _slots(self._columns, width, self._left)
        self.ys = _slots(self._rows, height, self._above)

    def _region(self, r: int, c: int) -> int | None:
        scene = self.scene
        if scene.holds((r, c)):
            return scene.regions[r - 1][c - 1] if scene.regions else 0
        return 0 if (r, c) in scene.blocks else None

    def _wall_left(self, r: int, c: int) -> bool:
        return self._region(r, c - 1) != self._region(r, c)

    def _wall_above(self, r: int, c: int) -> bool:
        return self._region(r - 1, c) != self._region(r, c)

    def _gap_left(self, r: int, c: int, line: int) -> str:
        if line < 0:
            arms = self._wall_above(r, c - 1), self._wall_above(r, c)
            arms4 = *arms, self._wall_left(r - 1, c), self._wall_left(r, c)
            return JOINTS[sum(arm << bit for bit, arm in enumerate(arms4))]
        sign = self._signs.get(((r, c - 1), (r, c))) if line == (self.height - 1) // 2 else None
        return sign or " │"[self._wall_left(r, c)]

    def _gap_above(self, r: int, c: int) -> str:
        wall = " ─"[self._wall_above(r, c)]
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

    def pieces(self, y: int) -> Iterator[str | tuple[Cell, int]]:
        """One line: bits of the frame, and cells or blocks with which of their lines it is."""
        r, line = self.ys[y]
        for c in range(self._columns.start, self._columns.stop + 1):
            if c in self._left:
                yield self._gap_left(r, c, line)
            if c not in self._columns:
                continue
            if line < 0:
                yield self._gap_above(r, c)
            elif self._region(r, c) is None:
                number = self._outside.get((r, c), "") * (line == (self.height - 1) // 2)
                yield f"{number:^{self.width}}"
            else:
                yield (r, c), line


def _slots(span: range, length: int, walled: set[int]) -> list[tuple[int, int]]:
    """For each place along one axis, the row or column and how far into it; -1 is its gap."""
    return [
        (index, offset)
        for index in range(span.start, span.stop + 1)
        for offset in range(-(index in walled), length * (index in span))
    ]
