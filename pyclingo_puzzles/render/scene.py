"""What there is to draw of a puzzle, by the `%! draw:` tags of its rules, for any medium."""

from collections import Counter, defaultdict
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import pairwise
from typing import NamedTuple, Self

from ..board import Answer, Layer, marks_of
from ..glyphs import DisplayList, display_list
from ..kinds import Kind, kind_of
from ..puzzle import Cell, Clue, Grid, Puzzle, blank, cells, entries, filled, givens
from ..rulebook.library import Source, library_for
from ..rulebook.program import Program, active_rules, program_of

DIAGONALS = ("rising-diagonal", "falling-diagonal")
ACROSS, DOWN = (0, 1), (1, 0)
TOKENS = {"stars": "★", "lamps": "○", "tents": "▲"}
"""The styles that put something in a cell in place of shading it, each with its character."""
_OF_THE_GRID = (*DIAGONALS, *TOKENS, "circled-numbers", "islands", "dots", "walls")
_SLOPES = {"sandwich": [0, 1], "outside": [0, 1], "stacked": [0, 1], "little-killer": [1, 1]}


class Passage(NamedTuple):
    """One rule in words, and the style of the sample to draw beside it."""

    name: str
    words: str
    style: str = ""


class Mark(NamedTuple):
    """A clue with what it takes to draw it."""

    style: str
    cells: tuple[Cell, ...]
    values: tuple[int, ...] = ()
    rule: str = ""
    ordinal: int = 0
    """Its place among the puzzle's clues of the same style."""
    alphabet: str = ""
    sign: str = ""
    """The text that follows the style's name in its tag, such as a cage's operator."""

    @property
    def clue(self) -> Clue:
        return Clue(self.rule, self.cells, self.values)

    @property
    def numbers(self) -> str:
        return " ".join(map(str, self.values))

    @property
    def label(self) -> str:
        return self.numbers + self.sign if self.cells[1:] else self.numbers

    @property
    def steps(self) -> set[Cell]:
        return {(s - r, d - c) for (r, c), (s, d) in pairwise(self.cells)}

    def before(self, step: Cell) -> Cell:
        return self.cells[0][0] - step[0], self.cells[0][1] - step[1]

    def after(self, step: Cell) -> Cell:
        return self.cells[-1][0] + step[0], self.cells[-1][1] + step[1]


@dataclass(frozen=True)
class Scene:
    """Each property that places marks leaves out those whose shape does not suit their style."""

    puzzle: Puzzle
    kind: Kind
    marks: tuple[Mark, ...] = ()
    styles: tuple[str, ...] = ()
    """Those of the whole grid."""
    unfilled: frozenset[Cell] = frozenset()
    declared: tuple[Mark, ...] = ()
    """With no cells, each clue that the rules in force tell a reader to expect."""

    @classmethod
    def of(cls, puzzle: Puzzle, program: Program) -> Self:
        marks, seen = [], Counter[str]()
        tags = {rule: _style(program, rule) for rule in {clue.rule for clue in puzzle.clues}}
        for clue in puzzle.clues:
            style, _, sign = tags[clue.rule].partition(" ")
            shape = tuple((r, c) for r, c in clue.cells), tuple(clue.values)
            marks.append(Mark(style, *shape, clue.rule, seen[style], puzzle.alphabet, sign.strip()))
            seen[style] += 1
        tagged = {word for source in program.sources for word in styles_in(source)}
        whole = tuple(name for name in _OF_THE_GRID if name in tagged)
        declared = []
        for rule in (rule for source in program.sources for rule in source.clues):
            style, _, sign = _style(program, rule).partition(" ")
            declared.append(Mark(style, (), rule=rule, sign=sign.strip()))
        return cls(puzzle, kind_of(puzzle), tuple(marks), whole, declared=tuple(declared))

    def knowing(self, solution: Answer | None) -> Self:
        """With a block wherever the solution leaves a cell of the value layer empty."""
        if not (solution and solution.board.cell_layer is Layer.VALUE):
            return self
        signed = dict(self.puzzle.signs)  # a sign says by itself what the cell is
        empty = (x for x, value in entries(solution.grid) if not value and x not in signed)
        return replace(self, unfilled=frozenset(empty))

    def shown(self, solution: Answer | None = None) -> DisplayList:
        """With this solution, or else with the player's marks."""
        marks = solution.drawn() if solution else marks_of(self.puzzle)
        return display_list(self.kind, self.puzzle, marks)

    @property
    def token(self) -> str:
        return next((style for style in self.styles if style in TOKENS), "")

    def holds(self, cell: Cell) -> bool:
        return 1 <= cell[0] <= self.puzzle.size[0] and 1 <= cell[1] <= self.puzzle.size[1]

    def _styled(self, style: str) -> list[Mark]:
        return [mark for mark in self.marks if mark.style == style]

    @cached_property
    def outside(self) -> dict[Mark, Cell]:
        """The place beyond the edge of each clue that starts there and runs to the far edge.

        Of two that would stand on top of each other, only the first gets it.
        """
        (rows, columns), found = self.puzzle.size, dict[tuple[Cell, Cell], Mark]()
        for mark in self.marks:
            steps, (r, c) = mark.steps, mark.cells[0]
            if not steps and r in (1, rows) and c in (1, columns):  # a diagonal of one corner cell
                steps = {(1 if r == 1 else -1, -1 if c == 1 else 1)}
            if len(mark.cells) == 1 and mark.style == "stacked":
                steps = {DOWN if rows == 1 else ACROSS}
            if len(steps) == 1 and (mark.values or mark.style == "stacked"):
                ends = mark.before(step := steps.pop()), mark.after(step)
                is_whole = not any(map(self.holds, ends))
                if is_whole and sorted(map(abs, step)) == _SLOPES.get(mark.style):
                    found.setdefault((ends[0], step), mark)
        return {mark: place for (place, _), mark in found.items()}

    @cached_property
    def beyond(self) -> dict[Cell, str]:
        """The numbers that stand in line with a row or a column. A stack ends next to the grid."""
        found = {}
        for mark, (r, c) in self.outside.items():
            down, across = r - mark.cells[0][0], c - mark.cells[0][1]
            if mark.style == "stacked":
                for k, value in enumerate(reversed(mark.values or (0,))):
                    found[r + k * down, c + k * across] = str(value)
            elif mark.style == "outside":
                found[r, c] = mark.numbers
        return found

    @cached_property
    def signs(self) -> list[Mark]:
        sides = [{ACROSS}, {DOWN}, {(0, -1)}, {(-1, 0)}]
        return [m for m in self._styled("less") if len(m.cells) == 2 and m.steps in sides]

    @cached_property
    def centres(self) -> set[Cell]:
        """Where the dots of that style lie, in half cells: the centre of r1c1 is (2, 2)."""
        ends = ((min(mark.cells), max(mark.cells)) for mark in self._styled("centre"))
        return {(r + s, c + d) for (r, c), (s, d) in ends}

    @cached_property
    def cages(self) -> list[Mark]:
        """Those that get heavy borders, which no others may cross."""
        cages = self._styled("target")
        held = [cell for mark in cages for cell in mark.cells]
        return [] if self.kind.regions(self.puzzle) or len(set(held)) < len(held) else cages

    @cached_property
    def regions(self) -> Grid | None:
        """Heavy borders part cells whose numbers differ."""
        if not self.cages:
            return self.kind.regions(self.puzzle)
        numbered = ((cell, k) for k, mark in enumerate(self.cages, 1) for cell in mark.cells)
        return filled(blank(self.puzzle.size), numbered)

    @cached_property
    def corners(self) -> dict[Mark, Cell]:
        """The cell in whose top left corner the label of a cage or a room goes."""
        found = {mark: min(mark.cells) for mark in self.cages}
        region = dict(givens(self.regions or ()))
        first = {number: cell for cell, number in reversed(region.items())}
        for mark in self._styled("room"):
            if mark.values and len(mark.cells) == 1 and mark.cells[0] in region:
                found[mark] = first[region[mark.cells[0]]]
        return found

    @cached_property
    def labels(self) -> dict[Cell, str]:
        texts = defaultdict(list)
        for mark, cell in self.corners.items():
            texts[cell].append(mark.label)
        return {cell: ",".join(dict.fromkeys(parts)) for cell, parts in texts.items()}

    @cached_property
    def white(self) -> set[Cell]:
        return {cell for mark in self._styled("run") for cell in mark.cells}

    @cached_property
    def runs(self) -> dict[tuple[Cell, Cell], Mark]:
        """By the block in front and the way from there, the runs from block to block."""
        found: dict[tuple[Cell, Cell], Mark] = {}
        for mark in sorted(self._styled("run"), key=lambda mark: -len(mark.cells)):
            ordered = mark._replace(cells=tuple(sorted(mark.cells)))
            for way in ACROSS, DOWN:
                ends = {ordered.before(way), ordered.after(way)}
                key = ordered.before(way), way
                if ordered.steps <= {way} and self.white.isdisjoint(ends) and key not in found:
                    found[key] = mark
                    break
        return found

    @cached_property
    def sums(self) -> dict[Cell, dict[Cell, str]]:
        """For each block that has any, by the way that their runs go."""
        found: dict[Cell, dict[Cell, str]] = {}
        for (block, way), mark in self.runs.items():
            if mark.values:
                found.setdefault(block, {})[way] = mark.numbers
        return found

    @cached_property
    def origin(self) -> Cell:
        """The top left cell in the frame. Sums at the edge add a row or a column 0 of blocks."""
        rows, columns = zip((1, 1), *self.sums)
        return min(rows), min(columns)

    @cached_property
    def blocks(self) -> frozenset[Cell]:
        if not self.white:
            return self.unfilled
        (top, left), (rows, columns) = self.origin, self.puzzle.size
        framed = {(r, c) for r in range(top, rows + 1) for c in range(left, columns + 1)}
        if self.unfilled:
            return self.unfilled | (framed - set(cells(self.puzzle.size)))
        return frozenset(framed - self.white)

    @cached_property
    def bounds(self) -> tuple[Cell, Cell]:
        """The top left and bottom right places, with those outside the frame."""
        places, (bottom, right) = [*self.outside.values(), *self.beyond], self.puzzle.size
        if self._styled("outside"):  # all round, so that such grids match whatever their clues
            places += (0, 0), (bottom + 1, right + 1)
        rows, columns = zip(self.origin, self.puzzle.size, *places)
        return (min(rows), min(columns)), (max(rows), max(columns))


def styles_in(source: Source) -> list[str]:
    return " ".join(source.tagged("draw")).split()


def _style(program: Program, rule: str) -> str:
    readers = sorted(program.readers_of_clue(rule), key=lambda s: s.added or s.role != f"{rule}.lp")
    declaring = [source for source in program.sources if rule in source.clues]
    return next(filter(None, (source.style(rule) for source in readers + declaring)), "")


def scene_of(puzzle: Puzzle) -> Scene:
    """For a caller that has no program at hand."""
    kind, files = kind_of(puzzle), library_for(puzzle.encodings, puzzle.kind, *puzzle.rules)
    sources = files.sources(puzzle.kind, active_rules(puzzle, files))
    const = tuple((name, value) for name, value in puzzle.const)
    program = program_of(sources, *kind.signatures, const, False)
    return Scene.of(puzzle, program)
