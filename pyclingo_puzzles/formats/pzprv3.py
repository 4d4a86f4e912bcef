"""The sections of a pzprv3 file, which is how puzz.link saves a puzzle with a player's marks."""

import re
from collections.abc import Callable
from dataclasses import replace

from ..puzzle import Cell, Entry, Puzzle, PuzzleError, SideEntry, cells
from . import regions, runs
from .common import LineError, Size, number
from .packing import edges
from .puzzlink_codes import EMPTY, Words
from .puzzlink_parts import WALLS, Outside, Part


class File:
    """What is left to read. A line ends at a line break or a slash."""

    def __init__(self, text: str) -> None:
        parts = ((at, x) for at, line in enumerate(text.split("\n"), 1) for x in line.split("/"))
        self.lines = [(at, part.split()) for at, part in parts if part.strip()][::-1]
        self.version = self.word("its version")
        self.is_variant = self.version.startswith("v:")
        if self.is_variant:
            self.version = self.word("its version")

    def word(self, what: str) -> str:
        if not self.lines:
            raise PuzzleError(f"the file ends before {what}")
        return self.lines.pop()[1][0]

    def rows(self, size: Size) -> Words:
        words = []
        for r in range(1, size[0] + 1 if size[1] else 1):
            if not self.lines:
                raise PuzzleError(f"the file ends before row {r}")
            at, row = self.lines.pop()
            if len(row) != size[1]:
                raise LineError(at, f"row {r} has {len(row)} cells, not {size[1]}")
            words += row
        return words

    def rows_if_any(self, size: Size) -> Words:
        """A file may end before a player's marks."""
        widths = [len(row) for _, row in self.lines[: -size[0] - 1 : -1]]
        return self.rows(size) if widths == [size[1]] * size[0] else []

    def between_cells(self, size: Size) -> Words:
        return self.rows((size[0], size[1] - 1)) + self.rows((size[0] - 1, size[1]))


Section = Callable[[File, Puzzle], Puzzle]
_SHADING = {"#": 1, "+": 0}


def _marked(puzzle: Puzzle, marks: dict[Cell, int | None]) -> Puzzle:
    kept = (Entry(cell, value) for cell, value in marks.items() if value is not None)
    return replace(puzzle, marks=tuple(kept))


def with_shading(words: Words, puzzle: Puzzle) -> Puzzle:
    return _marked(puzzle, {x: _SHADING.get(word[0]) for x, word in zip(cells(puzzle.size), words)})


def _with_entries(words: Words, puzzle: Puzzle) -> Puzzle:
    found = zip(cells(puzzle.size), (word.split("[")[0] for word in words))
    return _marked(puzzle, {cell: number(word) for cell, word in found if word.isdigit()})


def in_cells(part: Part) -> Section:
    return lambda file, puzzle: part.meaning(file.rows(puzzle.size), puzzle)


def between_cells(part: Part) -> Section:
    return lambda file, puzzle: part.meaning(file.between_cells(puzzle.size), puzzle)


def alone(part: Part) -> Section:
    return lambda file, puzzle: part.meaning([file.word("the number of stars")], puzzle)


def among_shading(part: Part) -> Section:
    def read(file: File, puzzle: Puzzle) -> Puzzle:
        words = file.rows(puzzle.size)
        clues = [EMPTY if word in _SHADING else word for word in words]
        return part.meaning(clues, with_shading(words, puzzle))

    return read


def at_points(part: Part) -> Section:
    def read(file: File, puzzle: Puzzle) -> Puzzle:
        words = list("".join(file.rows((2 * puzzle.size[0] - 1, 1))))
        if len(words) != part.count(puzzle) or "X" in words:
            raise PuzzleError("its dots do not fit its size, or cells are cut out of its grid")
        return part.meaning(words, puzzle)

    return read


def framed(outside: Outside, inside: Callable[[Words, Puzzle], Puzzle]) -> Section:
    """One grid holds the cells and the places round them."""

    def read(file: File, puzzle: Puzzle) -> Puzzle:
        places = outside.places(puzzle.size)
        every = [*places, *cells(puzzle.size)]
        (top, bottom), (left, right) = ((min(x), max(x)) for x in zip(*every))
        size = bottom - top + 1, right - left + 1
        words = (word.removeprefix("c") or EMPTY for word in file.rows(size))
        found = {(r + top - 1, c + left - 1): word for (r, c), word in zip(cells(size), words)}
        puzzle = inside([found[cell] for cell in cells(puzzle.size)], puzzle)
        return outside.meaning([found[place] for place in places], puzzle)

    return read


def trees_inside(part: Part) -> Callable[[Words, Puzzle], Puzzle]:
    def read(words: Words, puzzle: Puzzle) -> Puzzle:
        marked = with_shading([{"A": "#", "-": "+"}.get(x, EMPTY) for x in words], puzzle)
        return part.meaning([EMPTY if word in ("A", "-") else word for word in words], marked)

    return read


def givens_inside(part: Part) -> Callable[[Words, Puzzle], Puzzle]:
    def read(words: Words, puzzle: Puzzle) -> Puzzle:
        givens = [re.sub(r"^q([0-9]+|-).*|.+", lambda m: m[1] or EMPTY, word) for word in words]
        return part.meaning(givens, _with_entries(words, puzzle))

    return read


def shading(file: File, puzzle: Puzzle) -> Puzzle:
    return with_shading(file.rows_if_any(puzzle.size), puzzle)


def entries(file: File, puzzle: Puzzle) -> Puzzle:
    return _with_entries(file.rows_if_any(puzzle.size), puzzle)


def sums_and_entries(file: File, puzzle: Puzzle) -> Puzzle:
    height, width = puzzle.size
    words = file.rows((height + 1, width + 1))
    marks = entries(file, puzzle).marks
    moved = tuple(Entry((r + 1, c + 1), value) for (r, c), value in marks if value)
    return replace(runs.from_file(words, puzzle), marks=moved)


def region_map(file: File, puzzle: Puzzle) -> Puzzle:
    file.word("the number of regions")
    names = [file.rows((1, puzzle.size[1])) for _ in range(puzzle.size[0])]
    return replace(puzzle, regions=regions.numbered(names))


def rooms(file: File, puzzle: Puzzle) -> Puzzle:
    """Version 3 has a count and a map of them, and version 3.1 their walls."""
    is_map = not file.version.startswith("pzprv3.")
    return (region_map if is_map else between_cells(WALLS))(file, puzzle)


def drawn(layer: str, rim: int = 0) -> Section:
    """With a `rim` of 1, the sides round the grid are listed too."""

    def read(file: File, puzzle: Puzzle) -> Puzzle:
        height, width = puzzle.size
        if rim and file.version.startswith("pzprv3."):
            file.rows_if_any(puzzle.size)  # the colours of the cells
        marks = []
        for down, across in (0, 1), (1, 0):
            size = height + 2 * rim * down, width + 2 * rim * across
            words = file.rows_if_any((size[0] - down, size[1] - across))
            for side, word in zip(edges(size, down, across), words):
                a, b = ((r - rim * down, c - rim * across) for r, c in side)
                if word in ("-1", "1", "2"):
                    strands = int(word) if layer == "line" else min(int(word), 1)
                    marks.append(SideEntry((a, b), layer, max(strands, 0)))
        return replace(puzzle, side_marks=tuple(sorted(marks)))

    return read
