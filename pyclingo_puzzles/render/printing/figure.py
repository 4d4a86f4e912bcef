"""The one drawing of a puzzle, which SVG, PDF and the book all use."""

from collections import Counter, defaultdict
from dataclasses import replace
from functools import cached_property

from ...board import Answer, Layer, Side
from ...glyphs import DisplayList, Glyph, Glyphs, Role, has_role, in_cells, on_sides
from ...kinds import Kind
from ...puzzle import Cell, Puzzle, blank, cells, givens
from ..doubts import region_tags
from ..scene import ACROSS, DIAGONALS, Mark, Scene
from . import clues, outside, signs
from .clues import DARK, LIGHT, MID
from .fonts import vera
from .geometry import box, heading, middle, moved, outline
from .pen import BLACK, FILLS, GRID, LINES, MARKS, WHITE, Pen, Point

_THIN, _THICK, _DRAWN = 0.018, 0.06, 0.1
_APART = 0.7  # the side of a cell that stands apart from the others


class Figure(Scene):
    @property
    def size(self) -> tuple[int, int]:
        """Height and width in cells, with the clues outside the grid."""
        (top, left), (bottom, right) = self.bounds
        return bottom - top + 1, right - left + 1

    def cell_within(self, height: float, width: float) -> float:
        return min(height / self.size[0], width / self.size[1])

    def smallest_type(self, solution: Answer | None = None) -> float:
        """In cells: of all that the puzzle shows, or of the numbers in the cells of its answer."""
        if solution not in self._smallest:
            pen = Pen()
            if solution:
                self._contents(pen, self.shown(solution))
            else:
                self.draw(pen, (0, 0), 1)
            self._smallest[solution] = pen.smallest_type(1)
        return self._smallest[solution]

    @cached_property
    def _smallest(self) -> dict[Answer | None, float]:
        return {}

    def draw(
        self, pen: Pen, corner: Point, cell: float, solution: Answer | None = None, least: float = 0
    ) -> None:
        """An answer goes without the text of its clues if any would be under `least` points."""
        top, left = self.bounds[0]
        pen = pen.at(corner, cell).at((0.5 - top, 0.5 - left))
        mute = bool(solution and least) and self.smallest_type() * cell < least - 1e-6
        shown = self.shown(solution)
        self._grid(pen.about("grid"))
        self._blocks(replace(pen, mute=mute).about("block"))
        self._clues(replace(pen, mute=mute).about("clue"), solution)
        self._labels(replace(pen, mute=mute), shown)
        self._contents(pen, shown)

    @property
    def is_apart(self) -> bool:
        """Whether there is a gap between the cells, for the signs to stand in."""
        return self.kind.has_givens and not self.regions and 0 < len(self.signs) == len(self.marks)

    def _grid(self, pen: Pen) -> None:
        (rows, columns), (first_row, first_column) = self.puzzle.size, self.origin
        top, left, bottom, right = first_row - 0.5, first_column - 0.5, rows + 0.5, columns + 0.5
        for style in self.styles:
            if style in DIAGONALS:
                start, end = (bottom, 0.5) if style == "rising-diagonal" else (0.5, bottom)
                pen.on(LINES).line([(start, 0.5), (end, right)], 0.03, MID, rounded=False)
        if self.is_apart:
            boxes = [box(cell, _APART, _APART) for cell in cells(self.puzzle.size)]
            pen.area(boxes, ink=BLACK, width=0.03)
            return
        if "islands" in self.styles:  # a faint guide to what lies in line
            for cell in cells(self.puzzle.size):
                pen.on(FILLS).disc(cell, 0.03, MID)
            return
        if "dots" in self.styles:
            for corner in cells((rows + 1, columns + 1)):
                pen.on(MARKS).disc(moved(corner, (-0.5, -0.5)), 0.065, BLACK)
            return
        for r in range(first_row, rows):
            pen.line([(r + 0.5, left), (r + 0.5, right)], *self._ruling(pen, r), rounded=False)
        for c in range(first_column, columns):
            pen.line([(top, c + 0.5), (bottom, c + 0.5)], *self._ruling(pen, c), rounded=False)
        loops = [[(top, left), (top, right), (bottom, right), (bottom, left)]]
        regions = defaultdict(list)
        for cell, number in givens(self.regions or ()):
            regions[number].append(cell)
        loops += [loop for region in regions.values() for loop in outline(region)]
        pen.area(loops, ink=BLACK, width=pen.heavy(_DRAWN if "walls" in self.styles else _THICK))

    def _ruling(self, pen: Pen, index: int) -> tuple[float, float, tuple[float, ...]]:
        """The width, ink and dashes of the grid line after this row or column."""
        if Layer.BORDER in self.kind.layers:  # the solver's own lines go on top of it
            return _THIN, DARK, (0.1, 0.1)
        if (
            index % 5 == 0
            and not self.token
            and any(mark.style == "stacked" for mark in self.marks)
        ):
            return pen.heavy(0.04, 1.6), BLACK, ()
        return _THIN, DARK, ()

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

    def _clues(self, pen: Pen, solution: Answer | None) -> None:
        users, placed = Counter(self.outside.values()), {*self.corners, *self.runs.values()}
        for mark in self.marks:
            if place := self.outside.get(mark):
                outside.draw(pen, mark, place, shared=users[place] > 1)
            elif self.is_apart:
                clues.sign(pen, mark)
            elif mark not in placed and not (solution and mark.style == "allowed"):
                clues.draw(pen, mark)

    def _ink(self, glyphs: Glyphs) -> float:
        """For what is written in a cell that shows these."""
        return WHITE if has_role(glyphs, "shaded") and not self.token else BLACK

    def _labels(self, pen: Pen, shown: DisplayList) -> None:
        size = 0.28 if self.kind.has_givens or any(map(any, self.puzzle.grid)) else 0.46
        for cell, text in self.labels.items():
            at, ink = moved(cell, (size * 0.365 - 0.41, -0.42)), self._ink(shown[cell])
            pen.about("label", cell).text(at, text, vera(), size, ink, "start", room=0.87)
        for cell, text in region_tags(self.puzzle).items():
            at, ink = moved(cell, (0.3, -0.4)), self._ink(shown[cell])
            pen.about("label", cell).text(at, text, vera(True), 0.26, ink, "start")

    @property
    def _has_circles(self) -> bool:
        return "circled-numbers" in self.styles or "islands" in self.styles

    @cached_property
    def lettering(self) -> tuple[float, float]:
        """The size of a number in a cell, and how far below its middle it stands; in cells."""
        if not self.kind.has_givens:
            return 0.5 if self._has_circles else 0.56, 0
        labelled = self.labels or any(mark.style in ("cage", "target") for mark in self.marks)
        return 0.48 if self.is_apart else 0.6, 0.08 if labelled else 0

    def _contents(self, pen: Pen, shown: DisplayList) -> None:
        shaded = [cell for cell, glyphs in in_cells(shown) if has_role(glyphs, "shaded")]
        if self.token:
            for cell in shaded:
                signs.token(pen.about("shaded", cell), cell, self.token)
        else:  # heavy borders and black blocks must show against it
            grey = 0.45 if self.regions or self.puzzle.signs else 0.25
            pen.on(FILLS).about("shaded").area([box(cell, 1, 1) for cell in shaded], grey)
        crossed = (x.cells for x, (glyph,) in on_sides(shown) if glyph.role == "line")
        for cell in sorted({x for pair in crossed for x in pair}):
            if shown[cell] and not any(x.role in ("sign", "shaded") for x in shown[cell]):
                pen.on(MARKS).about("number", cell).disc(cell, 0.33, WHITE)  # to be read on a line
        has_entries = any(has_role(glyphs, "entry") for glyphs in shown.values())
        for slot, glyphs in shown.items():
            if isinstance(slot, Side):
                _side(pen.on(GRID).about(glyphs[0].role, *slot.cells), slot, glyphs[0])
            elif glyphs:
                self._cell(pen, slot, {glyph.role: glyph for glyph in glyphs}, has_entries)

    def _cell(self, pen: Pen, cell: Cell, by_role: dict[Role, Glyph], has_entries: bool) -> None:
        number = by_role.get("given") or by_role.get("entry") or by_role.get("number")
        (size, lower), ink = self.lettering, self._ink(tuple(by_role.values()))
        room = size * 7 / 6 if self.kind.has_givens else 0.76
        is_circled = self._has_circles and not by_role.keys().isdisjoint(("number", "sign"))
        if is_circled and "islands" in self.styles:
            pen.on(MARKS).about("number", cell).disc(cell, 0.43, WHITE, BLACK, 0.045)
        elif is_circled:
            pen.about("number", cell).disc(cell, 0.41, ink=ink, width=0.03)
        if "sign" in by_role:
            signs.draw(pen, cell, by_role["sign"], number)
            return
        if is_circled:
            room = 0.6
        elif "unshaded" in by_role and number:
            pen.about("unshaded", cell).disc(cell, 0.42, ink=DARK, width=0.03)
        elif "unshaded" in by_role:
            pen.about("unshaded", cell).disc(cell, 0.07, DARK)
        if number:
            font, ink = vera(has_entries and "given" in by_role), 0.3 if "entry" in by_role else ink
            at = moved(cell, (lower, 0))
            pen.about(number.role, cell).text(at, number.text, font, size, ink, room=room)


def _side(pen: Pen, side: Side, glyph: Glyph) -> None:
    if glyph.role == "crossed":
        for slope in (0.08, 0.08), (0.08, -0.08):
            pen.line([moved(middle(side.cells), slope, k) for k in (-1, 1)], 0.025, DARK)
    elif glyph.role == "border":
        pen.line([moved(corner, (-0.5, -0.5)) for corner in side.ends], pen.heavy(_DRAWN))
    else:
        count, across = int(glyph.text), heading(*side.cells)[::-1]
        for strand in range(count):
            apart = (strand - (count - 1) / 2) * 0.4 / count
            pen.line(
                [moved(cell, across, apart) for cell in side.cells], pen.heavy(0.11) / count**0.8
            )


def sample(style: str) -> Figure | None:
    """A small grid that shows what a style looks like."""
    empty = Puzzle("", blank((3, 3))), Kind("", (Layer.VALUE,))
    name, _, sign = style.partition(" ")
    if name in clues.STYLES:
        clue = clues.STYLES[name].sample
        return Figure(*empty, (Mark(name, clue.cells, clue.values, sign=sign),))
    marks = tuple(mark for mark in outside.SAMPLES if mark.style == style)
    diagonals = tuple(name for name in DIAGONALS if name in style.split())
    return Figure(*empty, marks, diagonals) if marks or diagonals else None
