"""The one drawing of a puzzle, which SVG, PDF and the book all use."""

from collections import Counter, defaultdict
from dataclasses import replace
from functools import cached_property

from ...formats.alphabets import symbol
from ...kinds import Kind
from ...puzzle import Cell, Grid, Puzzle, blank, cells, entries, givens
from ..doubts import region_tags
from ..scene import ACROSS, DIAGONALS, Mark, Scene
from . import clues, outside
from .clues import DARK, LIGHT, MID
from .fonts import vera
from .geometry import box, moved, outline, star
from .pen import BLACK, FILLS, LINES, WHITE, Pen, Point

_THIN, _THICK = 0.018, 0.06
_APART = 0.7  # the side of a cell that stands apart from the others


class Figure(Scene):
    @property
    def size(self) -> tuple[int, int]:
        """Height and width in cells, with the clues outside the grid."""
        (top, left), (bottom, right) = self.bounds
        return bottom - top + 1, right - left + 1

    def cell_within(self, height: float, width: float) -> float:
        return min(height / self.size[0], width / self.size[1])

    def smallest_type(self, solution: Grid | None = None) -> float:
        """In cells: of all that the puzzle shows, or of the numbers in the cells of its answer."""
        if solution not in self._smallest:
            pen = Pen()
            if solution:
                self._contents(pen, solution)
            else:
                self.draw(pen, (0, 0), 1)
            self._smallest[solution] = pen.smallest_type(1)
        return self._smallest[solution]

    @cached_property
    def _smallest(self) -> dict[Grid | None, float]:
        return {}

    def draw(
        self, pen: Pen, corner: Point, cell: float, solution: Grid | None = None, least: float = 0
    ) -> None:
        """An answer goes without the text of its clues if any would be under `least` points."""
        top, left = self.bounds[0]
        pen = pen.at(corner, cell).at((0.5 - top, 0.5 - left))
        mute = bool(solution and least) and self.smallest_type() * cell < least - 1e-6
        self._grid(pen)
        self._blocks(replace(pen, mute=mute))
        self._clues(replace(pen, mute=mute), solution)
        self._contents(pen, solution)

    @property
    def _apart(self) -> bool:
        """Whether there is a gap between the cells, for the signs to stand in."""
        return self.kind.fills and not self.regions and 0 < len(self.signs) == len(self.marks)

    def _grid(self, pen: Pen) -> None:
        (rows, columns), (first_row, first_column) = self.puzzle.size, self.origin
        top, left, bottom, right = first_row - 0.5, first_column - 0.5, rows + 0.5, columns + 0.5
        for style in self.styles:
            if style in DIAGONALS:
                start, end = (bottom, 0.5) if style == "rising-diagonal" else (0.5, bottom)
                pen.on(LINES).line([(start, 0.5), (end, right)], 0.03, MID, rounded=False)
        if self._apart:
            boxes = [box(cell, _APART, _APART) for cell in cells(self.puzzle.size)]
            pen.area(boxes, ink=BLACK, width=0.03)
            return
        for r in range(first_row, rows):
            pen.line([(r + 0.5, left), (r + 0.5, right)], _THIN, DARK, rounded=False)
        for c in range(first_column, columns):
            pen.line([(top, c + 0.5), (bottom, c + 0.5)], _THIN, DARK, rounded=False)
        loops = [[(top, left), (top, right), (bottom, right), (bottom, left)]]
        regions = defaultdict(list)
        for cell, number in givens(self.regions or ()):
            regions[number].append(cell)
        loops += [loop for region in regions.values() for loop in outline(region)]
        pen.area(loops, ink=BLACK, width=_THICK)

    def _blocks(self, pen: Pen) -> None:
        """Light where they carry sums, so that those can be black."""
        blocks = sorted(self.blocks)
        pen.on(FILLS).area([box(cell, 1, 1) for cell in blocks], LIGHT if self.sums else 0.25)
        pen.area(outline(blocks), ink=BLACK, width=0.035)
        for cell, sums in self.sums.items():
            pen.line([moved(cell, (-0.5, -0.5)), moved(cell, (0.5, 0.5))], 0.025, rounded=False)
            for way, text in sums.items():
                at = moved(cell, (-0.25, 0.2) if way == ACROSS else (0.25, -0.2))
                pen.text(at, text, vera(), 0.36, room=0.47)

    def _marked(self, solution: Grid | None) -> dict[Cell, int]:
        return dict(entries(solution) if solution else self.puzzle.marks)

    def _clues(self, pen: Pen, solution: Grid | None) -> None:
        users, placed = Counter(self.outside.values()), {*self.corners, *self.runs.values()}
        for mark in self.marks:
            if place := self.outside.get(mark):
                outside.draw(pen, mark, place, shared=users[place] > 1)
            elif self._apart:
                clues.sign(pen, mark)
            elif mark not in placed and not (solution and mark.style == "allowed"):
                clues.draw(pen, mark)
        dark = {} if self.kind.fills or "stars" in self.styles else self._marked(solution)
        size = 0.28 if self.kind.fills or any(map(any, self.puzzle.grid)) else 0.46
        for cell, text in self.labels.items():
            at, ink = moved(cell, (size * 0.365 - 0.41, -0.42)), WHITE if dark.get(cell) else BLACK
            pen.text(at, text, vera(), size, ink, "start", room=0.87)
        for cell, text in region_tags(self.puzzle).items():
            ink = WHITE if dark.get(cell) else BLACK
            pen.text(moved(cell, (0.3, -0.4)), text, vera(True), 0.26, ink, "start")

    def _contents(self, pen: Pen, solution: Grid | None) -> None:
        if self.kind.fills:
            self._digits(pen, self._marked(solution))
        else:
            self._shading(pen, self._marked(solution), rings=not solution)

    def _digits(self, pen: Pen, found: dict[Cell, int]) -> None:
        labelled = self.labels or any(mark.style in ("cage", "target") for mark in self.marks)
        size, lower = 0.48 if self._apart else 0.6, (0.08 * bool(labelled), 0)
        for cell, given in entries(self.puzzle.grid):
            if value := given or found.get(cell):
                font, ink = vera(bool(given and found)), BLACK if given else 0.3
                text = symbol(value, self.puzzle.alphabet)
                pen.text(moved(cell, lower), text, font, size, ink, room=size * 7 / 6)

    def _shading(self, pen: Pen, marked: dict[Cell, int], rings: bool) -> None:
        shaded, starred = [cell for cell, dark in marked.items() if dark], "stars" in self.styles
        if starred:
            pen.area([star(moved(cell, (0.03, 0)), 0.39) for cell in shaded], BLACK)
        else:  # heavy borders must show against it
            pen.on(FILLS).area([box(x, 1, 1) for x in shaded], 0.45 if self.regions else 0.25)
        circled = "circled-numbers" in self.styles
        for cell, number in entries(self.puzzle.grid):
            mark = marked.get(cell)
            if number and circled:
                pen.disc(cell, 0.41, ink=WHITE if mark else BLACK, width=0.03)
            elif rings and mark == 0 and number:
                pen.disc(cell, 0.42, ink=DARK, width=0.03)
            elif rings and mark == 0:
                pen.disc(cell, 0.07, DARK)
            if number:
                text, ink = symbol(number, self.puzzle.alphabet), WHITE if mark else BLACK
                size, room = (0.5, 0.6) if circled else (0.56, 0.76)
                pen.text(cell, text, vera(), size, ink, room=room)


def sample(style: str) -> Figure | None:
    """A small grid that shows what a style looks like."""
    empty = Puzzle("", blank((3, 3))), Kind("", fills=True)
    name, _, sign = style.partition(" ")
    if name in clues.STYLES:
        clue = clues.STYLES[name].sample
        return Figure(*empty, (Mark(name, clue.cells, clue.values, sign=sign),))
    marks = tuple(mark for mark in outside.SAMPLES if mark.style == style)
    diagonals = tuple(name for name in DIAGONALS if name in style.split())
    return Figure(*empty, marks, diagonals) if marks or diagonals else None
