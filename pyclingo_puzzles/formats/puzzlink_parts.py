"""The parts that a puzz.link body is made of. Each reads into a puzzle, and writes out of one."""

import re
from collections.abc import Callable, Iterator
from dataclasses import replace
from itertools import chain, count, repeat, takewhile
from string import ascii_lowercase, ascii_uppercase, digits
from typing import NamedTuple

from ..puzzle import (
    Cell,
    Clue,
    Puzzle,
    PuzzleError,
    blank,
    cell_name,
    cells,
    entries,
    pieces_joined_by,
    rows_of,
)
from .common import CannotHold, brief, number
from .packing import Edge, as_regions, edges, packed

HIDDEN = -1  # a "?" clue
_BASE_36 = digits + ascii_lowercase
_SUMS = _BASE_36[:20] + ascii_uppercase
_NO_SUM = "-"  # older links have 0, which the site now shows, but does not enforce


class Body:
    """What is left to read. If there is none at all, the grid is empty."""

    def __init__(self, text: str, title: str, forgiving: bool = False) -> None:
        """A `forgiving` one may run on past its last cell, as some programs' Sudoku links do."""
        self.text, self.at, self.title, self.forgiving = text, 0, title, forgiving
        self.warnings: list[str] = []

    def items(self, pattern: str, total: int, gaps: str = "", what: str = "cells") -> list[str]:
        """`total` matches of the pattern. The Nth letter of `gaps` stands for N empty ones."""
        found: list[str] = []
        item = re.compile(pattern)
        while len(found) < total and self.at < len(self.text):
            if run := gaps.find(self.text[self.at]) + 1:
                found += [""] * run
                self.at += 1
            elif match := item.match(self.text, self.at):
                found.append(match[0])
                self.at = match.end()
            else:
                raise PuzzleError(
                    f"{self.text[self.at]!r} cannot stand in a puzz.link {self.title}"
                )
        if len(found) != total and self.text:
            doubt = "was it cut short?" if len(found) < total else "is its size right?"
            fault = f"the link holds {len(found)} of {total} {what}: {doubt}"
            if (len(found) > total and not self.forgiving) or not gaps:
                raise PuzzleError(fault)
            # Some programs leave out the last gap, and the site opens their links.
            rest = " The rest are taken to be empty" if len(found) < total else ""
            self.warnings.append(fault + rest)
        return (found + [""] * total)[:total]

    def hexadecimals(self, total: int, what: str = "cells") -> list[int | None]:
        found = self.items(r"[0-9a-f.]|-[0-9a-f]{2}|\+[0-9a-f]{3}", total, _BASE_36[16:], what)
        return [None if not x else HIDDEN if x == "." else abs(int(x, 16)) for x in found]


class Part(NamedTuple):
    read: Callable[[Body, Puzzle], Puzzle]
    write: Callable[[Puzzle], tuple[str, Puzzle]]
    """The text, and the puzzle without what that holds."""


def shown(value: int | None) -> int:
    if value == 0:
        raise PuzzleError("the puzzle has a clue of 0, which we cannot tell from an empty cell")
    return value or 0


def _hexadecimals(values: Iterator[int | None]) -> str:
    def text(value: int) -> str:
        if not 0 <= value < 16**3:
            raise CannotHold("numbers outside 0 to 4095")
        return ("", "-", "+")[len(f"{value:x}") - 1] + f"{value:x}"

    return packed(("" if value is None else text(value) for value in values), _BASE_36[16:])


def _read_numbers(body: Body, puzzle: Puzzle) -> Puzzle:
    rows, columns = puzzle.size
    return replace(puzzle, grid=rows_of(map(shown, body.hexadecimals(rows * columns)), columns))


def _write_numbers(puzzle: Puzzle) -> tuple[str, Puzzle]:
    text = _hexadecimals(value or None for value in chain(*puzzle.grid))
    return text, replace(puzzle, grid=blank(puzzle.size))


def _read_base_36(body: Body, puzzle: Puzzle) -> Puzzle:
    rows, columns = puzzle.size
    signs = {"": 0, ".": 0, "@": HIDDEN, "%": HIDDEN}
    found = body.items(r"-[0-9a-z]{2}|[0-9a-z.@%]", rows * columns)
    values = (signs[x] if x in signs else shown(abs(int(x, 36))) for x in found)
    return replace(puzzle, grid=rows_of(values, columns))


def _write_base_36(puzzle: Puzzle) -> tuple[str, Puzzle]:
    if max(chain(*puzzle.grid)) >= 36 * 36:
        raise CannotHold("numbers above 1295")
    text = "".join(
        f"-{_BASE_36[value // 36]}" * (value >= 36) + (_BASE_36[value % 36] if value else ".")
        for value in chain(*puzzle.grid)
    )
    return text, replace(puzzle, grid=blank(puzzle.size))


def _read_stars(body: Body, puzzle: Puzzle) -> Puzzle:
    [text] = body.items(r"[0-9]+(?:/|$)", 1)
    return replace(puzzle, const=(("stars", str(number(text.rstrip("/") or "1"))),))


def _write_stars(puzzle: Puzzle) -> tuple[str, Puzzle]:
    const = dict(puzzle.const)
    if not re.fullmatch(r"[0-9]+", stars := const.pop("stars", "1")):
        raise CannotHold(f"{brief(stars)} stars")
    return f"{stars}/", replace(puzzle, const=tuple(const.items()))


def _read_walls(body: Body, puzzle: Puzzle) -> Puzzle:
    walls: dict[Edge, str] = {}
    for between in edges(puzzle.size, 0, 1), edges(puzzle.size, 1, 0):
        found = body.items("[0-9a-v]", -(-len(between) // 5), what="characters for its walls")
        walls |= dict(zip(between, "".join(f"{int(x or '0', 32):05b}" for x in found)))
    groups = pieces_joined_by(
        cells(puzzle.size), (edge for edge, wall in walls.items() if wall == "0")
    )
    regions = as_regions(puzzle.size, groups)
    region = dict(entries(regions))
    for (a, b), wall in walls.items():
        if wall == "1" and region[a] == region[b]:
            raise PuzzleError(
                f"the wall between {cell_name(a)} and {cell_name(b)} is within one region, "
                "and we have walls only around regions"
            )
    return replace(puzzle, regions=regions)


def _write_walls(puzzle: Puzzle) -> tuple[str, Puzzle]:
    region, text = dict(entries(puzzle.regions or blank(puzzle.size))), ""
    both = edges(puzzle.size, 0, 1), edges(puzzle.size, 1, 0)
    groups = pieces_joined_by(
        cells(puzzle.size), ((a, b) for a, b in chain(*both) if region[a] == region[b])
    )
    if 0 in region.values() or len(groups) != len(set(region.values())):
        raise CannotHold("a cell in no region, or a region in several pieces")
    for between in both:
        bits = "".join(str(int(region[a] != region[b])) for a, b in between)
        text += "".join(_BASE_36[int(x.ljust(5, "0"), 2)] for x in re.findall(".{1,5}", bits))
    return text, puzzle


def _read_rooms(body: Body, puzzle: Puzzle) -> Puzzle:
    first = {at: cell for cell, at in reversed(list(entries(puzzle.regions or ())))}
    values = zip(sorted(first.values()), body.hexadecimals(len(first), "rooms"))
    # A "?" asks nothing of its room.
    rooms = (Clue("room", (x,), (n,)) for x, n in values if n is not None and n != HIDDEN)
    return replace(puzzle, clues=tuple(rooms))


def _write_rooms(puzzle: Puzzle) -> tuple[str, Puzzle]:
    region, counts = dict(entries(puzzle.regions or ())), dict[int, int]()
    for clue in (clue for clue in puzzle.clues if clue.rule == "room"):
        if (len(clue.cells), len(clue.values)) != (1, 1):
            raise CannotHold(f"'{clue}', which is not one number in one cell")
        if counts.setdefault(region[clue.cells[0]], clue.values[0]) != clue.values[0]:
            raise CannotHold(f"'{clue}', a second number in one room")
    text = _hexadecimals(map(counts.get, dict.fromkeys(region.values())))
    return text, replace(puzzle, clues=tuple(x for x in puzzle.clues if x.rule != "room"))


def _runs(white: set[Cell], block: Cell) -> list[tuple[Cell, ...]]:
    """The cells below a block, and those to its right."""
    r, c = block
    lines = zip(count(r + 1), repeat(c)), zip(repeat(r), count(c + 1))
    return [tuple(takewhile(white.__contains__, line)) for line in lines]


def _frame(white: set[Cell]) -> list[tuple[Cell, int]]:
    """The blocks of the top row and the left column that have a run, and which way it goes."""
    top = sorted(((1, c), 0) for r, c in white if r == 2)
    return top + sorted(((r, 1), 1) for r, c in white if c == 2)


def _read_runs(body: Body, puzzle: Puzzle) -> Puzzle:
    """The link's size leaves out the top row and the left column."""
    inner = [(r + 1, c + 1) for r, c in cells(puzzle.size)]
    found = dict(zip(inner, body.items(r"\.|[-0-9a-jA-Z]{2}", len(inner), _BASE_36[20:])))
    white = {cell for cell, text in found.items() if not text}
    sums = {(cell, way): x for cell, text in found.items() for way, x in enumerate(text.strip("."))}
    frame = _frame(white)
    sums |= dict(zip(frame, body.items("[-0-9a-jA-Z]", len(frame), what="sums on its edges")))
    clues = []
    for block in (cell for cell in cells(inner[-1]) if cell not in white):
        for way, run in enumerate(_runs(white, block)):
            total = _SUMS.index(sums.get((block, way), "").strip(_NO_SUM) or "0")
            if run:
                clues.append(Clue("run", run, (total,) * bool(total)))
    said = [clue for clue in clues if clue.values or len(clue.cells) > 1]
    alone = white.difference(*(clue.cells for clue in said))
    said += (Clue("run", (cell,)) for cell in sorted(alone))
    return replace(puzzle, grid=blank(inner[-1]), clues=tuple(said))


def framed(puzzle: Puzzle) -> Puzzle:
    """With a row and a column of blocks to hold the sums, where it has none."""
    used = [cell for clue in puzzle.clues for cell in clue.cells]
    down, across = (any(cell[k] == 1 for cell in used) or puzzle.size[k] == 1 for k in (0, 1))
    grid = blank((down, puzzle.size[1])) + puzzle.grid
    moved = (
        replace(clue, cells=tuple((r + down, c + across) for r, c in clue.cells))
        for clue in puzzle.clues
    )
    return replace(puzzle, grid=tuple((0,) * across + row for row in grid), clues=tuple(moved))


def _write_runs(puzzle: Puzzle) -> tuple[str, Puzzle]:
    given = [clue for clue in puzzle.clues if clue.rule == "run"]
    white = {cell for clue in given for cell in clue.cells}
    left: dict[tuple[Cell, ...], tuple[int, ...]] = {}
    for clue in sorted(given, key=lambda clue: not clue.values):
        if clue.values[1:] or not all(0 < total < len(_SUMS) for total in clue.values):
            raise CannotHold("a run whose sum is not one number from 1 to 45")
        if clue.values not in (left.setdefault(tuple(sorted(clue.cells)), clue.values), ()):
            raise CannotHold("two sums for one run")

    def total(run: tuple[Cell, ...]) -> str:
        if len(run) > 1 and run not in left:
            raise CannotHold("white cells in a line that are not one run")
        return _SUMS[values[0]] if (values := left.pop(run, ())) else _NO_SUM

    inner = (cell for cell in cells(puzzle.size) if min(cell) > 1)
    pairs = ("" if x in white else "".join(map(total, _runs(white, x))) for x in inner)
    text = packed(("." if pair == 2 * _NO_SUM else pair for pair in pairs), _BASE_36[20:])
    text += "".join(total(_runs(white, block)[way]) for block, way in _frame(white))
    if left:
        raise CannotHold("a run that does not go from one block to the next")
    return text, replace(puzzle, clues=tuple(x for x in puzzle.clues if x.rule != "run"))


NUMBERS, BASE_36 = Part(_read_numbers, _write_numbers), Part(_read_base_36, _write_base_36)
STARS, WALLS = Part(_read_stars, _write_stars), Part(_read_walls, _write_walls)
ROOMS, RUNS = Part(_read_rooms, _write_rooms), Part(_read_runs, _write_runs)
