"""What a puzzle is."""

import operator
import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import KW_ONLY, dataclass, field, replace
from functools import lru_cache
from itertools import pairwise
from typing import Any, ClassVar, NamedTuple
from zlib import crc32

Cell = tuple[int, int]
"""(row, column), counted from 1."""

CellPair = tuple[Cell, Cell]
"""Two cells that share a side, in reading order. For a border, one may be just off the grid."""
Grid = tuple[tuple[int, ...], ...]
"""Rows of integers. 0 is an empty cell; in a shading 1 is shaded."""

WAYS = (0, 1), (1, 0), (0, -1), (-1, 0)
DIAGONAL_WAYS = (1, 1), (1, -1), (-1, -1), (-1, 1)
_TEXT = re.compile(r"\n|:-|#(show|include|const)\b|[)}][^/\\]*\.\s*(%|$)")
_REGION = re.compile(r"(?<![\w-])([Tt]he )?(?<!extra )(?:box|region) (\d+)\b")


INDENT = "\n    "
"""Starts a line of an example within a message."""


class PuzzleError(ValueError):
    """Bad input: a puzzle, a rule file or an option. The message names the place and the cause."""

    cell: Cell | None = None
    """The cell at fault, from which a reader can tell the line."""


def cell_error(cell: Cell, fault: str) -> PuzzleError:
    error = PuzzleError(f"{cell_name(cell)} {fault}")
    error.cell = cell
    return error


class Entry(NamedTuple):
    """A value in a cell. In a shading, 1 is shaded and 0 unshaded."""

    cell: Cell
    value: int


class SideEntry(NamedTuple):
    """So many strands of a "line" or a "border" on a side. 0 says that there is none."""

    side: CellPair
    layer: str
    value: int


class Sign(NamedTuple):
    """A sign in a cell, by the name that its kind declares, such as "white"."""

    cell: Cell
    sign: str


@dataclass(frozen=True)
class Clue:
    """Something placed on the grid, such as a cage. The rule of the same name gives it meaning."""

    rule: str
    cells: tuple[Cell, ...]
    values: tuple[int, ...] = ()

    def __str__(self) -> str:
        head = " ".join([self.rule, *map(str, self.values)])
        return f"{head}: {' '.join(map(cell_name, self.cells))}"

    @property
    def typed(self) -> str:
        """With a range, if it is a straight line of three cells or more."""
        steps = {(s - r, d - c) for (r, c), (s, d) in pairwise(self.cells)}
        if len(self.cells) < 3 or len(steps) > 1 or max(map(abs, steps.pop())) != 1:
            return str(self)
        return f"{Clue(self.rule, self.cells[:1], self.values)}-{cell_name(self.cells[-1])}"


class Drawn:
    """It draws itself under `rich.print` and in a notebook."""

    draw: ClassVar[Callable[["Drawn", str], Any]]
    """Takes the medium, "text" or "svg". Drawing needs every layer, so the package sets this."""

    def __rich__(self) -> Any:
        return self.draw("text")

    def _repr_svg_(self) -> Any:
        return self.draw("svg")


@dataclass(frozen=True, repr=False)
class Puzzle(Drawn):
    """A grid and the rules it is played by."""

    kind: str
    grid: Grid
    rules: tuple[str, ...] = ()
    _: KW_ONLY
    const: tuple[tuple[str, str], ...] = ()
    box: tuple[int, int] | None = None
    """Height and width of a Sudoku's boxes, where they are not the usual ones."""
    regions: Grid | None = None
    """Irregular regions in place of boxes, numbered from 1; 0 is in none."""
    clues: tuple[Clue, ...] = ()
    title: str = ""
    author: str = field(default="", compare=False)
    zeros: tuple[Cell, ...] = ()
    """The cells that show a 0, which `grid` cannot tell from empty ones."""
    signs: tuple[Sign, ...] = ()
    marks: tuple[Entry, ...] = ()
    """What a player has filled in or shaded so far."""
    side_marks: tuple[SideEntry, ...] = ()
    """The lines and borders that a player has drawn or crossed out."""
    encodings: str = field(default="", compare=False)
    """The folder or file of encodings that it is played by, if not ours."""
    name: str = field(default="", compare=False)
    solution: Grid | None = field(default=None, compare=False, repr=False)
    """The answer that came with the puzzle. Only `check` reads it."""
    solution_sides: tuple[SideEntry, ...] = field(default=(), compare=False, repr=False)
    alphabet: str = field(default="", compare=False, repr=False)
    """The symbols for 1, 2, 3 ... if the puzzle was written with letters."""
    line: str = field(default="", compare=False, repr=False)
    """The line that a one-line puzzle came from."""
    warnings: tuple[str, ...] = field(default=(), compare=False, repr=False)
    assumed: tuple[tuple[str, str], ...] = field(default=(), compare=False, repr=False)
    """In a result: the constants that the puzzle does not set, with the defaults that were used."""

    @property
    def size(self) -> tuple[int, int]:
        """(rows, columns)."""
        return len(self.grid), len(self.grid[0])

    def __repr__(self) -> str:
        return f"<Puzzle {described(self)}>"


def described(puzzle: Puzzle) -> str:
    """A few words, whatever the size of the puzzle and however ill-formed it is."""
    rows, name = list(puzzle.grid), puzzle.title or puzzle.name
    parts = [f"{len(rows)}x{len(rows[0]) if rows else 0} {label(str(puzzle.kind))}"]
    parts += (label(str(rule)) for rule in puzzle.rules)
    shown = sum(1 for row in rows for x in row if x) + len(puzzle.zeros)
    counts = {"given": shown, "sign": len(puzzle.signs), "clue": len(puzzle.clues)}
    parts += (counted(count, thing) for thing, count in counts.items() if count)
    if name:
        parts.append(repr(name if len(name) <= 40 else f"...{name[-37:]}"))
    return ", ".join(parts)


def counted(count: int, noun: str) -> str:
    return f"1 {noun}" if count == 1 else f"{count:,} {noun}s"


@lru_cache(maxsize=64)
def is_text(name: str) -> bool:
    """Whether a kind, a rule or an encoding is given as ASP itself, and not by its name."""
    if name.lower().endswith(".lp"):  # unless that only ends a comment
        return ".\n" in name or ". %" in name
    return bool(_TEXT.search(name))


def label(name: str) -> str:
    """What messages call a kind, a rule or an encoding."""
    return f"<text {crc32(name.encode(errors='replace')):08x}>" if is_text(name) else name


def as_grid(rows: Any) -> Grid:
    """Rows of integers from outside, frozen and checked to be a rectangle."""
    try:
        grid = tuple(tuple(map(operator.index, row)) for row in rows)
    except TypeError:
        raise PuzzleError("a grid is a list of rows of whole numbers, with 0 for empty") from None
    if not grid or not grid[0]:
        raise PuzzleError("the grid has no cells")
    for r, row in enumerate(grid, 1):
        if len(row) != len(grid[0]):
            raise PuzzleError(f"row {r} has {len(row)} cells, but row 1 has {len(grid[0])}")
    return grid


def as_solution(rows: Any, size: tuple[int, int]) -> Grid:
    grid = as_grid(rows)
    if (len(grid), len(grid[0])) != size:
        raise PuzzleError("the solution is not the size of the puzzle")
    return grid


def cell_name(cell: Cell) -> str:
    return f"r{cell[0]}c{cell[1]}"


def symbol(value: int, alphabet: Sequence[str]) -> str:
    """`alphabet` has those of 1, 2, 3 ... as far as they are not numbers."""
    if not value:
        return "."
    return alphabet[value - 1] if value <= len(alphabet) else str(value)


def with_regions_placed(text: str, puzzle: Puzzle) -> str:
    """Name each irregular region by its first cell, since no picture shows its number."""

    def placed(match: re.Match[str]) -> str:
        cell = next((x for x, b in givens(puzzle.regions or ()) if str(b) == match[2]), None)
        return f"{match[1] or 'the '}region at {cell_name(cell)}" if cell else match[0]

    return _REGION.sub(placed, text) if puzzle.regions else text


def joined(words: Iterable[str], last: str = "and") -> str:
    *rest, final = words
    return f"{', '.join(rest)} {last} {final}" if rest else final


def cells(size: tuple[int, int]) -> list[Cell]:
    return [(r, c) for r in range(1, size[0] + 1) for c in range(1, size[1] + 1)]


def touch(one: Cell, other: Cell) -> bool:
    """By a side or a corner."""
    return max(abs(one[0] - other[0]), abs(one[1] - other[1])) == 1


def beside(cell: Cell) -> list[Cell]:
    return [(cell[0] + down, cell[1] + across) for down, across in WAYS]


def pieces(
    area: Iterable[Cell], neighbors: Callable[[Cell], Iterable[Cell]] = beside
) -> list[list[Cell]]:
    """The groups of these cells that are joined, by default at their sides, in reading order."""
    left, found = set(area), []
    for start in sorted(left):
        if start in left:
            left.remove(start)
            piece = [start]
            for cell in piece:
                piece += (near := left.intersection(neighbors(cell)))
                left -= near
            found.append(sorted(piece))
    return found


def pieces_joined_by(area: Iterable[Cell], links: Iterable[CellPair]) -> list[list[Cell]]:
    both_ways = {pair for one, other in links for pair in ((one, other), (other, one))}
    return pieces(area, lambda cell: (x for x in beside(cell) if (cell, x) in both_ways))


def is_one_piece(area: Iterable[Cell]) -> bool:
    return len(pieces(area)) == 1


def is_corner(area: Sequence[Cell]) -> bool:
    """Whether these are the four cells around one corner."""
    r, c = min(area)
    return sorted(area) == [(r, c), (r, c + 1), (r + 1, c), (r + 1, c + 1)]


def rays(size: tuple[int, int], steps: Iterable[Cell]) -> Iterator[tuple[Cell, ...]]:
    """Each straight line from edge to edge that goes by one of these steps."""
    inside = dict.fromkeys(cells(size))
    for down, across in steps:
        for r, c in inside:
            if (r - down, c - across) not in inside:
                line = ((r + k * down, c + k * across) for k in range(max(size)))
                yield tuple(cell for cell in line if cell in inside)


def entries(grid: Grid) -> Iterator[Entry]:
    """Every cell with its value, zeros included."""
    for r, row in enumerate(grid, 1):
        for c, value in enumerate(row, 1):
            yield Entry((r, c), value)


def givens(grid: Grid) -> list[Entry]:
    return [entry for entry in entries(grid) if entry.value]


def numbers(puzzle: Puzzle) -> list[Entry]:
    """The givens, and the zeros that the puzzle shows."""
    return sorted([*givens(puzzle.grid), *(Entry(cell, 0) for cell in puzzle.zeros)])


def with_numbers(puzzle: Puzzle, shown: Iterable[Entry]) -> Puzzle:
    """With just these numbers, where 0 is one that shows. A cell's last one counts."""
    last = dict(shown)
    zeros = tuple(sorted(cell for cell, value in last.items() if not value))
    return replace(puzzle, grid=filled(blank(puzzle.size), last.items()), zeros=zeros)


def blank(size: tuple[int, int]) -> Grid:
    return ((0,) * size[1],) * size[0]


def filled(grid: Grid, changes: Iterable[tuple[Cell, int]]) -> Grid:
    """A copy of the grid with these values written in."""
    rows = [list(row) for row in grid]
    for (r, c), value in changes:
        rows[r - 1][c - 1] = value
    return tuple(map(tuple, rows))


def rows_of(values: Iterable[int], width: int) -> Grid:
    return tuple(zip(*[iter(values)] * width))


def differences(one: Grid, other: Grid) -> tuple[Cell, ...]:
    return tuple(a.cell for a, b in zip(entries(one), entries(other)) if a != b)
