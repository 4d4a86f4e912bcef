"""The one drawing of a puzzle, which SVG, PDF and the book all use."""

from collections import Counter, defaultdict
from dataclasses import dataclass
from functools import cached_property

from ...formats.alphabets import symbol
from ...kinds import Kind, kind_of
from ...puzzle import Cell, Grid, Puzzle, blank, entries, givens
from ...rulebook.program import Program
from . import clues, outside
from .clues import DARK, MID, Mark
from .fonts import vera
from .geometry import box, outline
from .pen import BLACK, FILLS, LINES, WHITE, Pen, Point

_DIAGONALS = ("rising-diagonal", "falling-diagonal")
_THIN, _THICK = 0.018, 0.06


@dataclass(frozen=True)
class Figure:
    puzzle: Puzzle
    kind: Kind
    marks: tuple[Mark, ...] = ()
    diagonals: tuple[str, ...] = ()

    @cached_property
    def _outside(self) -> dict[Mark, Cell]:
        return outside.places(self.marks, self.puzzle.size)

    @cached_property
    def _corners(self) -> tuple[Cell, Cell]:
        rows, columns = zip((1, 1), self.puzzle.size, *self._outside.values())
        return (min(rows), min(columns)), (max(rows), max(columns))

    @property
    def size(self) -> tuple[int, int]:
        """Height and width in cells, with the clues outside the grid."""
        (top, left), (bottom, right) = self._corners
        return bottom - top + 1, right - left + 1

    def cell_within(self, height: float, width: float) -> float:
        return min(height / self.size[0], width / self.size[1])

    def draw(self, pen: Pen, corner: Point, cell: float, solution: Grid | None = None) -> None:
        top, left = self._corners[0]
        pen = pen.at(corner, cell).at((0.5 - top, 0.5 - left))
        self._grid(pen)
        users = Counter(self._outside.values())
        for mark in self.marks:
            if place := self._outside.get(mark):
                outside.draw(pen, mark, place, shared=users[place] > 1)
            elif not (solution and mark.style == "allowed"):  # the answer takes their place
                clues.draw(pen, mark)
        marked = dict(entries(solution) if solution else self.puzzle.marks)
        if self.kind.fills:
            self._digits(pen, marked)
        else:
            self._shading(pen, marked, rings=not solution)

    def _grid(self, pen: Pen) -> None:
        rows, columns = self.puzzle.size
        bottom, right = rows + 0.5, columns + 0.5
        for r in range(1, rows):
            pen.line([(r + 0.5, 0.5), (r + 0.5, right)], _THIN, DARK, rounded=False)
        for c in range(1, columns):
            pen.line([(0.5, c + 0.5), (bottom, c + 0.5)], _THIN, DARK, rounded=False)
        loops = [box(((rows + 1) / 2, (columns + 1) / 2), rows, columns)]
        if numbers := self.kind.regions(self.puzzle):
            regions = defaultdict(list)
            for cell, number in givens(numbers):
                regions[number].append(cell)
            loops += [loop for region in regions.values() for loop in outline(region)]
        pen.area(loops, ink=BLACK, width=_THICK)
        for style in self.diagonals:
            start, end = (bottom, 0.5) if style == "rising-diagonal" else (0.5, bottom)
            pen.on(LINES).line([(start, 0.5), (end, right)], 0.03, MID, rounded=False)

    def _digits(self, pen: Pen, found: dict[Cell, int]) -> None:
        for cell, given in entries(self.puzzle.grid):
            if value := given or found.get(cell):
                font, ink = vera(bool(given and found)), BLACK if given else 0.3
                pen.text(cell, symbol(value, self.puzzle.alphabet), font, 0.6, ink, room=0.7)

    def _shading(self, pen: Pen, marked: dict[Cell, int], rings: bool) -> None:
        pen.on(FILLS).area([box(cell, 1, 1) for cell, dark in marked.items() if dark], 0.25)
        for cell, number in entries(self.puzzle.grid):
            mark = marked.get(cell)
            if rings and mark == 0:
                pen.disc(cell, 0.42, ink=DARK, width=0.03)
            if number:
                text = symbol(number, self.puzzle.alphabet)
                pen.text(cell, text, vera(), 0.56, WHITE if mark else BLACK, room=0.76)


def _style(program: Program, rule: str) -> str:
    readers = sorted(program.readers_of_clue(rule), key=lambda s: s.added or s.role != f"{rule}.lp")
    return next(filter(None, (source.style(rule) for source in readers)), "")


def figure(puzzle: Puzzle, program: Program) -> Figure:
    marks, styles = [], {clue.rule: _style(program, clue.rule) for clue in puzzle.clues}
    seen: Counter[str] = Counter()
    for clue in puzzle.clues:
        style, cells, values = styles[clue.rule], tuple(clue.cells), tuple(clue.values)
        marks.append(Mark(style, cells, values, clue.rule, seen[style], puzzle.alphabet))
        seen[style] += 1
    tagged = {word for s in program.sources for word in s.tags.get("draw", "").split()}
    return Figure(
        puzzle, kind_of(puzzle), tuple(marks), tuple(name for name in _DIAGONALS if name in tagged)
    )


def sample(style: str) -> Figure | None:
    """A small grid that shows what a style looks like."""
    empty = Puzzle("", blank((3, 3))), Kind("", fills=True)
    if style in clues.STYLES:
        clue = clues.STYLES[style].sample
        return Figure(*empty, (Mark(style, clue.cells, clue.values),))
    marks = tuple(mark for mark in outside.SAMPLES if mark.style == style)
    diagonals = tuple(name for name in _DIAGONALS if name in style.split())
    return Figure(*empty, marks, diagonals) if marks or diagonals else None
