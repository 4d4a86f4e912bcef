"""The parts that a puzz.link puzzle is made of: what their words mean to us, both ways."""

import re
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, replace
from itertools import chain

from ..kinds import kind_of
from ..puzzle import (
    Cell,
    Clue,
    Entry,
    Puzzle,
    PuzzleError,
    Sign,
    blank,
    cells,
    entries,
    numbers,
    pieces_joined_by,
    with_numbers,
)
from .common import CannotHold, Size, brief, number
from .packing import clues_outside, edges, inner_edges, line_from, points, walled
from .puzzlink_codes import BITS, EMPTY, HEXADECIMALS, HIDDEN, Body, Code, Words, as_typed

_WAYS = "", "up", "down", "left", "right"
_HIDDEN_IS_EMPTY = "hitori", "sudoku", "suguru", "skyscrapers", "slitherlink"


def without(puzzle: Puzzle, rule: str) -> tuple[list[Clue], Puzzle]:
    """Its clues of this rule, and the puzzle with the others."""
    rest = tuple(clue for clue in puzzle.clues if clue.rule != rule)
    return [clue for clue in puzzle.clues if clue.rule == rule], replace(puzzle, clues=rest)


@dataclass(frozen=True)
class Part:
    """A word for each of some places."""

    code: Code
    what = "cells"

    def count(self, puzzle: Puzzle) -> int:
        return len(cells(puzzle.size))

    def meaning(self, words: Words, puzzle: Puzzle) -> Puzzle:
        raise NotImplementedError

    def words(self, puzzle: Puzzle) -> tuple[Words, Puzzle]:
        """With the puzzle less what those hold."""
        raise NotImplementedError

    def read(self, body: Body, puzzle: Puzzle) -> Puzzle:
        return self.meaning(body.take(self.code, self.count(puzzle), self.what), puzzle)

    def write(self, puzzle: Puzzle) -> tuple[str, Puzzle]:
        words, rest = self.words(puzzle)
        return self.code.write(words), rest


@dataclass(frozen=True)
class Cells(Part):
    signs: tuple[tuple[str, str], ...] = ()
    """The words that stand for a sign, each with its name. Any other is a number."""

    def meaning(self, words: Words, puzzle: Puzzle) -> Puzzle:
        shown, signs, names = list[Entry](), list[Sign](), dict(self.signs)
        kind, warnings = kind_of(puzzle), puzzle.warnings
        for cell, word in zip(cells(puzzle.size), words):
            if word in names:
                signs.append(Sign(cell, names[word]))
            elif word == HIDDEN and puzzle.kind not in _HIDDEN_IS_EMPTY:
                raise PuzzleError("the puzzle has a '?' clue, which our rules have no meaning for")
            elif word == HIDDEN:
                warnings = ("a '?' clue is read as an empty cell",)
            elif word == "0" and not kind.has_zeros:
                raise PuzzleError(
                    "the puzzle has a clue of 0, which we cannot tell from an empty cell"
                )
            elif word != EMPTY:
                shown.append(Entry(cell, number(word)))
        return replace(with_numbers(puzzle, shown), signs=tuple(signs), warnings=warnings)

    def words(self, puzzle: Puzzle) -> tuple[Words, Puzzle]:
        typed = {name: word for word, name in self.signs}
        found = {cell: typed[name] for cell, name in puzzle.signs}
        for cell, value in numbers(puzzle):
            has_sign = cell in found and dict(puzzle.signs)[cell] != kind_of(puzzle).under_numbers
            if has_sign or (typed and HIDDEN not in typed.values()):
                raise CannotHold(f"numbers in the cells of this {kind_of(puzzle).title}")
            found[cell] = str(value)
        rest = replace(with_numbers(puzzle, ()), signs=())
        return [found.get(cell, EMPTY) for cell in cells(puzzle.size)], rest


class OptionalCells(Cells):
    """A link leaves them out if all are empty."""

    def read(self, body: Body, puzzle: Puzzle) -> Puzzle:
        return super().read(body, puzzle) if body.text[body.at :] else puzzle

    def write(self, puzzle: Puzzle) -> tuple[str, Puzzle]:
        return super().write(puzzle) if numbers(puzzle) else ("", puzzle)


class Arrows(Part):
    """An arrow with a `?` asks nothing, so it is a block."""

    def meaning(self, words: Words, puzzle: Puzzle) -> Puzzle:
        shown, signs = list[Entry](), list[Sign]()
        for cell, word in zip(cells(puzzle.size), words):
            if arrow := re.fullmatch(r"([1-4]),([0-9]+)", word):
                shown.append(Entry(cell, number(arrow[2])))
                signs.append(Sign(cell, _WAYS[int(arrow[1])]))
            elif word == "#" or word.endswith(HIDDEN):
                signs.append(Sign(cell, "block"))
            elif word != EMPTY:
                raise PuzzleError("the puzzle has a number with no arrow")
        return replace(with_numbers(puzzle, shown), signs=tuple(signs))

    def words(self, puzzle: Puzzle) -> tuple[Words, Puzzle]:
        shown, found = dict(numbers(puzzle)), {}
        for cell, name in puzzle.signs:
            found[cell] = (
                f"0,{HIDDEN}" if name == "block" else f"{_WAYS.index(name)},{shown.pop(cell)}"
            )
        rest = replace(with_numbers(puzzle, map(Entry._make, shown.items())), signs=())
        return [found.get(cell, EMPTY) for cell in cells(puzzle.size)], rest


class Walls(Part):
    """A link packs the upright ones and the level ones apart."""

    def meaning(self, words: Words, puzzle: Puzzle) -> Puzzle:
        walls = (edge for edge, word in zip(inner_edges(puzzle.size), words) if word == "1")
        return replace(puzzle, regions=walled(puzzle.size, walls))

    def read(self, body: Body, puzzle: Puzzle) -> Puzzle:
        counts = (len(edges(puzzle.size, *way)) for way in ((0, 1), (1, 0)))
        words = [x for count in counts for x in body.take(BITS, count, "places for walls")]
        return self.meaning(words, puzzle)

    def write(self, puzzle: Puzzle) -> tuple[str, Puzzle]:
        size, region = puzzle.size, dict(entries(puzzle.regions or blank(puzzle.size)))
        joined = ((a, b) for a, b in inner_edges(size) if region[a] == region[b])
        if 0 in region.values() or len(pieces_joined_by(cells(size), joined)) != len(
            {*region.values()}
        ):
            raise CannotHold("a cell in no region, or a region in several pieces")
        both = edges(size, 0, 1), edges(size, 1, 0)
        bits = (["0" if region[a] == region[b] else "1" for a, b in some] for some in both)
        return "".join(map(BITS.write, bits)), puzzle


class Rooms(Part):
    what = "rooms"

    def count(self, puzzle: Puzzle) -> int:
        return len(set(chain(*puzzle.regions or ())))

    def meaning(self, words: Words, puzzle: Puzzle) -> Puzzle:
        """The words are those of the rooms, or in a file, of all the cells."""
        first = {at: cell for cell, at in reversed(list(entries(puzzle.regions or ())))}
        places = sorted(first.values()) if len(words) == len(first) else cells(puzzle.size)
        # A "?" asks nothing of its room.
        told = ((x, word) for x, word in zip(places, words) if word not in (EMPTY, HIDDEN))
        return replace(puzzle, clues=tuple(Clue("room", (x,), (number(word),)) for x, word in told))

    def words(self, puzzle: Puzzle) -> tuple[Words, Puzzle]:
        region, counts = dict(entries(puzzle.regions or ())), dict[int, str]()
        clues, rest = without(puzzle, "room")
        for clue in clues:
            if (len(clue.cells), len(clue.values)) != (1, 1):
                raise CannotHold(f"'{clue}', which is not one number in one cell")
            if counts.setdefault(region[clue.cells[0]], word := str(clue.values[0])) != word:
                raise CannotHold(f"'{clue}', a second number in one room")
        return [counts.get(room, EMPTY) for room in dict.fromkeys(region.values())], rest


class Stars(Part):
    def count(self, puzzle: Puzzle) -> int:
        return 1

    def meaning(self, words: Words, puzzle: Puzzle) -> Puzzle:
        return replace(puzzle, const=(("stars", str(number(words[0].strip("./") or "1"))),))

    def words(self, puzzle: Puzzle) -> tuple[Words, Puzzle]:
        const = dict(puzzle.const)
        if not re.fullmatch(r"[0-9]+", stars := const.pop("stars", "1")):
            raise CannotHold(f"{brief(stars)} stars")
        return [f"{stars}/"], replace(puzzle, const=tuple(const.items()))


@dataclass(frozen=True)
class Placed(Part):
    """Clues with no value, which a word stands for at its place."""

    rule: str
    places: Callable[[Size], Iterable[Mapping[str, tuple[Cell, ...]]]]
    """For each, the cells of the clue that each word would be."""
    what = "places"

    def count(self, puzzle: Puzzle) -> int:
        return len(list(self.places(puzzle.size)))

    def meaning(self, words: Words, puzzle: Puzzle) -> Puzzle:
        told = [(x, word) for x, word in zip(self.places(puzzle.size), words) if word not in ".0"]
        if any(word not in place for place, word in told):
            raise PuzzleError(f"the puzzle has a clue that is not in a {kind_of(puzzle).title}")
        return replace(puzzle, clues=tuple(Clue(self.rule, place[word]) for place, word in told))

    def words(self, puzzle: Puzzle) -> tuple[Words, Puzzle]:
        (clues, rest), found = without(puzzle, self.rule), []
        left = {clue.cells if self.rule == "less" else tuple(sorted(clue.cells)) for clue in clues}
        for place in self.places(puzzle.size):
            found.append(word := next((x for x in place if place[x] in left), EMPTY))
            left.discard(place.get(word, ()))
        if left:
            raise CannotHold(f"'{Clue(self.rule, min(left))}', which it has no place for")
        return found, rest


def comparisons(size: Size) -> Iterable[Mapping[str, tuple[Cell, ...]]]:
    return ({"a": edge, "b": edge[::-1]} for edge in inner_edges(size))


def dots(size: Size) -> Iterable[Mapping[str, tuple[Cell, ...]]]:
    return ({"1": point, "2": point} for point in points(size))


@dataclass(frozen=True)
class Outside(Part):
    rule: str
    places: Callable[[Size], list[Cell]]
    shape: str = "line"
    what = "places outside the grid"

    @property
    def _is_stacked(self) -> bool:
        """Then a line with no numbers is an empty one."""
        return self.places is stacks

    def count(self, puzzle: Puzzle) -> int:
        return len(self.places(puzzle.size))

    def meaning(self, words: Words, puzzle: Puzzle) -> Puzzle:
        size, told = puzzle.size, dict(zip(self.places(puzzle.size), words))
        if HIDDEN in words and self._is_stacked:
            raise PuzzleError("the puzzle has a '?' clue, which our rules have no meaning for")
        shown = {x: number(word) for x, word in told.items() if word not in (EMPTY, HIDDEN)}
        if self._is_stacked:
            shown = {place: value for place, value in shown.items() if value}
            lines = {line_from(place, size) for place in shown}
            shown |= {x: 0 for x in two_sides(size) if line_from(x, size) not in lines}
        return replace(puzzle, clues=tuple(clues_outside(shown, size, self.rule, self.shape)))

    def words(self, puzzle: Puzzle) -> tuple[Words, Puzzle]:
        (clues, rest), size = without(puzzle, self.rule), puzzle.size
        free: dict[tuple[Cell, ...], list[Cell]] = {}
        for place in self.places(size):  # a stack is filled from the grid outwards
            free.setdefault(line_from(place, size), []).append(place)
        found: dict[Cell, str] = {}
        for clue in dict.fromkeys(clues):
            way = -1 if self.shape == "line" and clue.cells[0] > clue.cells[-1] else 1
            places = free.pop(clue.cells[::way], [])
            values = [x for x in clue.values[::-way] if x or not self._is_stacked]
            if not places or len(values) > len(places):
                raise CannotHold(f"'{clue.typed}', which it has no place for")
            found.update(zip(places, map(str, values)))
        if free and self._is_stacked:
            raise CannotHold("a line with no clue")
        return [found.get(place, EMPTY) for place in self.places(size)], rest


def two_sides(size: Size) -> list[Cell]:
    return [(0, c + 1) for c in range(size[1])] + [(r + 1, 0) for r in range(size[0])]


def four_sides(size: Size) -> list[Cell]:
    level = [(r, c + 1) for r in (0, size[0] + 1) for c in range(size[1])]
    return level + [(r + 1, c) for c in (0, size[1] + 1) for r in range(size[0])]


def stacks(size: Size) -> list[Cell]:
    high, wide = (size[0] + 1) // 2, (size[1] + 1) // 2
    above = [(-k, c + 1) for c in range(size[1]) for k in range(high)]
    return above + [(r + 1, -k) for r in range(size[0]) for k in range(wide)]


NUMBERS, WALLS, ROOMS = Cells(HEXADECIMALS), Walls(BITS), Rooms(HEXADECIMALS)
STARS = Stars(as_typed(r"[0-9]+(?:/|$)"))
