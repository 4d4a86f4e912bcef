"""What the description in a game ID means, for each of Simon Tatham's games that we have."""

import re
from collections.abc import Callable, Mapping
from dataclasses import replace
from itertools import chain
from string import ascii_letters, ascii_lowercase, digits
from typing import NamedTuple

from ..kinds import KINDS, kind_named
from ..puzzle import (
    Cell,
    Clue,
    Entry,
    Grid,
    Puzzle,
    PuzzleError,
    Sign,
    blank,
    cells,
    entries,
    pieces_joined_by,
    rays,
    rows_of,
    with_numbers,
)
from .common import Size, number
from .packing import as_regions, edges, points

SYMBOLS = digits + ascii_letters
_FROM_A = {letter: k for k, letter in enumerate(ascii_lowercase[:25])}
_OPERATIONS = {"a": "add", "s": "subtract", "m": "multiply", "d": "divide"}
_TOWARDS = {"U": (-1, 0), "R": (0, 1), "D": (1, 0), "L": (0, -1)}
_LOOPY_GRIDS = (
    "Squares, Triangular, Honeycomb, Snub-Square, Cairo, Great-Hexagonal, Octagonal, Kites, "
    "Floret, Dodecagonal, Great-Dodecagonal, Penrose (kite/dart), Penrose (rhombs), "
    "Great-Great-Dodecagonal, Kagome, Compass-Dodecagonal, Hats, Spectres"
)
"""In the order of their numbers in an ID, from t0."""


class GameId(NamedTuple):
    first: int
    second: int | None
    flags: str
    """Without those for symmetry and difficulty."""
    description: str
    options: str = ""
    """All that follows the size."""

    def size(self, kind: str) -> Size:
        kind_named(kind).check_size(height := self.other, self.first)
        return height, self.first

    @property
    def other(self) -> int:
        return self.first if self.second is None else self.second


def _require(found: int, needed: int, what: str = "cells") -> None:
    if found != needed:
        raise PuzzleError(f"it has {found} {what} where {needed} are needed")


def _numbers(text: str, size: Size) -> Grid:
    values: list[int] = []
    total = size[0] * size[1]
    for item in re.findall(r"[0-9]+|.", text):
        if item[0] in digits:
            values.append(number(item))
        elif item in ascii_lowercase:
            values += [0] * (ascii_lowercase.index(item) + 1)
        elif item != "_":
            raise PuzzleError(f"{item!r} cannot stand among its numbers")
        if len(values) > total:
            raise PuzzleError(f"it has more than {total} cells")
    _require(len(values), total)
    return rows_of(values, size[1])


def _groups(text: str, size: Size) -> list[tuple[Cell, ...]]:
    """The pieces that these walls cut a square into."""
    across = edges(size, 0, 1)
    between = across + [((c, r), (d, s)) for (r, c), (s, d) in across]
    if re.fullmatch(r"[a-z_]+", text) and len(text) <= len(between) + 1:
        for z in (26, 25):  # Solo reads z as 26 open edges, but writes it for 25
            walls = "".join("." * z if c == "z" else "." * max(0, ord(c) - 96) + "|" for c in text)
            if len(walls) == len(between) + 1:
                open_ = (edge for edge, wall in zip(between, walls) if wall == ".")
                return list(map(tuple, pieces_joined_by(cells(size), open_)))
    raise PuzzleError(f"its walls do not fit a grid of side {size[0]}")


def _singles(game: GameId) -> Puzzle:
    height, width = game.size("hitori")
    _require(len(game.description), width * height)
    values = [SYMBOLS.find(symbol) for symbol in game.description]
    for symbol, value in zip(game.description, values):
        if not 1 <= value <= max(width, height):
            raise PuzzleError(f"{symbol!r} is not a number from 1 to {max(width, height)}")
    return Puzzle("hitori", rows_of(values, width))


def _solo(game: GameId) -> Puzzle:
    jigsaw, parts = "j" in game.flags or game.other == 1, game.description.split(",")
    side = game.first if "j" in game.flags and game.second is None else game.first * game.other
    KINDS["sudoku"].check_size(*(size := (side, side)))
    _require(len(parts), (2 if jigsaw else 1) + (2 if "k" in game.flags else 0), "parts")
    puzzle = Puzzle("sudoku", _numbers(parts[0], size), ("diagonals",) if "x" in game.flags else ())
    if jigsaw:
        puzzle = replace(puzzle, regions=as_regions(size, _groups(parts[1], size)))
    else:
        puzzle = replace(puzzle, box=(game.first, game.other))
    if "k" in game.flags:
        sums = dict(entries(_numbers(parts[-1], size)))
        cages = [
            Clue("cage", group, tuple(sums[cell] for cell in group if sums[cell]))
            for group in _groups(parts[-2], size)
        ]
        puzzle = replace(puzzle, clues=tuple(cages))
    return puzzle


def _range(game: GameId) -> Puzzle:
    size = game.size("kuromasu")
    grid = _numbers(game.description, size)
    if max(chain(*grid)) >= sum(size) or re.search(r"(?<![0-9])0", game.description):
        raise PuzzleError(f"its numbers must be from 1 to {sum(size) - 1}")
    return Puzzle("kuromasu", grid)


def _unequal(game: GameId) -> Puzzle:
    if "a" in game.flags:
        raise PuzzleError("this is Unequal's Adjacent mode, whose bars are not Futoshiki's signs")
    size, items = game.size("futoshiki"), game.description.removesuffix(",").split(",")
    _require(len(items), size[0] * size[1])
    values, clues = [], []
    for (r, c), item in zip(cells(size), items):
        values.append(number(digit := item.rstrip("URDL")))
        smaller = (_TOWARDS[letter] for letter in item[len(digit) :])
        clues += [Clue("less", ((r + down, c + across), (r, c))) for down, across in smaller]
    return Puzzle("futoshiki", rows_of(values, size[1]), clues=tuple(clues))


def _keen(game: GameId) -> Puzzle:
    size, (walls, _, targets) = game.size("calcudoku"), game.description.partition(",")
    if len(walls) > 4 * size[0] ** 2 or not re.fullmatch(r"(?:[asmd][0-9]++)++", targets):
        raise PuzzleError("a Keen ID has walls, a comma, and targets such as a7m12")
    # A number repeats the letter before it, and y is what z is in Solo.
    walls = re.sub(r"(\D)([0-9]{1,3})", lambda m: m[1] * int(m[2]), walls).replace("y", "z")
    groups, found = _groups(walls, size), re.findall(r"(\D)([0-9]+)", targets)
    _require(len(found), len(groups), "targets")
    cages = (Clue(_OPERATIONS[x], cage, (number(n),)) for cage, (x, n) in zip(groups, found))
    return Puzzle("calcudoku", blank(size), clues=tuple(cages))


def _towers(game: GameId) -> Puzzle:
    size, (outside, comma, inside) = game.size("skyscrapers"), game.description.partition(",")
    rows = [tuple(cells(size)[k : k + size[1]]) for k in range(0, size[0] * size[1], size[1])]
    views = [
        line[::step] for lines in (list(zip(*rows)), rows) for step in (1, -1) for line in lines
    ]
    _require(len(counts := outside.split("/")), len(views), "places for clues")
    clues = (Clue("skyscrapers", view, (number(n),)) for view, n in zip(views, counts) if n)
    grid = _numbers(inside, size) if comma else blank(size)
    return Puzzle("skyscrapers", grid, clues=tuple(clues))


def _loopy(game: GameId) -> Puzzle:
    if (match := re.search(r"t([0-9]+)", game.flags)) and (tiling := number(match[1])):
        name = dict(enumerate(_LOOPY_GRIDS.split(", "))).get(tiling, match[0])
        raise PuzzleError(f"this is Loopy's {name} grid, and we read only Squares")
    return _with_cells("slitherlink", game, "0-4", {})


def _rect(game: GameId) -> Puzzle:
    size = game.size("shikaku")
    if re.search(r"(?<![0-9])0", game.description):
        raise PuzzleError("its numbers must be 1 or more")
    return Puzzle("shikaku", _numbers(game.description, size))


def _pattern(game: GameId) -> Puzzle:
    if "," in game.description:
        raise PuzzleError("this Pattern has pre-filled cells, which a Nonogram cannot hold")
    size, lists = game.size("nonogram"), game.description.split("/")
    lines = [*rays(size, [(1, 0)]), *rays(size, [(0, 1)])]
    _require(len(lists), len(lines), "lists of blocks")
    lengths = (tuple(map(number, (text or "0").split("."))) for text in lists)
    clues = (Clue("blocks", line, blocks) for line, blocks in zip(lines, lengths))
    return Puzzle("nonogram", blank(size), clues=tuple(clues))


def _spelt(game: GameId, size: Size, shown: str) -> dict[Cell, str]:
    """Each character is one of `shown`, or a letter for a run of empty cells."""
    if stray := re.search(f"[^a-z{shown}]", game.description):
        raise PuzzleError(f"{stray[0]!r} cannot stand among its cells")
    text = re.sub(
        "[a-z]", lambda m: "." * (ord(m[0]) - 96), game.description[: 2 * size[0] * size[1]]
    )
    _require(len(text), size[0] * size[1])
    return {cell: char for cell, char in zip(cells(size), text) if char != "."}


def _with_cells(kind: str, game: GameId, shown: str, signs: Mapping[str, str]) -> Puzzle:
    found = _spelt(game, size := game.size(kind), shown)
    puzzle = Puzzle(
        kind, blank(size), signs=tuple(Sign(x, signs[y]) for x, y in found.items() if y in signs)
    )
    return with_numbers(puzzle, (Entry(x, int(y, 36)) for x, y in found.items() if y not in signs))


def _pearl(game: GameId) -> Puzzle:
    return _with_cells("masyu", game, "BW", {"B": "black", "W": "white"})


def _lightup(game: GameId) -> Puzzle:
    return _with_cells("akari", game, "0-4B", {"B": "block"})


def _bridges(game: GameId) -> Puzzle:
    if odd := re.search("L|m(?!2(?![0-9]))[0-9]+", game.options):
        what = "forbids loops" if odd[0] == "L" else f"allows {odd[0][1:]} bridges in one place"
        raise PuzzleError(f"this Bridges {what}, which Hashi does not")
    return _with_cells("hashi", game, "1-8", {})


def _skipping(text: str, total: int, skips: Mapping[str, int]) -> dict[int, str]:
    """A letter passes over so many places, and takes the next. A z only passes over 25."""
    found, at = {}, 0
    for letter in text:
        if letter.lower() not in (*skips, "z"):
            raise PuzzleError(f"{letter!r} cannot stand among its cells")
        if letter.lower() != "z":
            found[at + skips[letter.lower()]] = letter
        at += skips.get(letter.lower(), 24) + 1
        if at > total:
            raise PuzzleError(f"it has more than {total} places")
    return found


def _with_end(text: str, size: Size, skips: Mapping[str, int]) -> dict[Cell, str]:
    """The last letter takes the place after the last cell."""
    every = cells(size)
    found = _skipping(text, len(every) + 1, skips)
    _require(max(found, default=0), len(every))
    return {every[at]: letter for at, letter in found.items() if at < len(every)}


def _galaxies(game: GameId) -> Puzzle:
    places = points(size := game.size("galaxies"))
    centres = _skipping(game.description, len(places), _FROM_A)
    return Puzzle("galaxies", blank(size), clues=tuple(Clue("galaxy", places[x]) for x in centres))


def _tents(game: GameId) -> Puzzle:
    size, (trees, *counts) = game.size("tents"), game.description.split(",")
    found = _with_end(trees, size, {"_": 0} | {x: n + 1 for x, n in _FROM_A.items()})
    lines = [*rays(size, [(1, 0)]), *rays(size, [(0, 1)])]
    _require(len(counts), len(lines), "counts of tents")
    clues = tuple(Clue("tents", line, (number(n),)) for line, n in zip(lines, counts))
    return Puzzle("tents", blank(size), clues=clues, signs=tuple(Sign(x, "tree") for x in found))


def _unruly(game: GameId) -> Puzzle:
    found = _with_end(game.description, size := game.size("binairo"), _FROM_A)
    const = (("distinct", "1"),) if "u" in game.flags else ()
    shown = (Entry(cell, 2 if letter.isupper() else 1) for cell, letter in found.items())
    return with_numbers(Puzzle("binairo", blank(size), const=const), shown)


class _Game(NamedTuple):
    kind: str
    read: Callable[[GameId], Puzzle]
    shape: str = ""
    """What only this game's IDs start like, after the first number of the size."""


GAMES = {
    "singles": _Game("hitori", _singles),
    "solo": _Game("sudoku", _solo),
    "range": _Game("kuromasu", _range),
    "unequal": _Game("futoshiki", _unequal, r"a*:(?:[0-9]++[URDL]*+,){3}"),
    "keen": _Game("calcudoku", _keen, r"a*:[a-z_][a-z0-9_]*+,[asmd][0-9]"),
    "towers": _Game("skyscrapers", _towers, r"a*:[0-9]*+/"),
    "loopy": _Game("slitherlink", _loopy, r"(?:x[0-9]+)?t"),
    "rect": _Game("shikaku", _rect, r"(?:x[0-9]+)?e"),
    "pattern": _Game("nonogram", _pattern, r"x[0-9]+:[0-9.]*+/"),
    "pearl": _Game("masyu", _pearl),
    "bridges": _Game("hashi", _bridges, r"x[0-9]+(?:i[0-9]+e[0-9]+)?m[0-9]+L?(?:d[0-9])?:[^_,]*$"),
    "galaxies": _Game("galaxies", _galaxies),
    "lightup": _Game("akari", _lightup),
    "tents": _Game("tents", _tents),
    "unruly": _Game("binairo", _unruly),
}
"""By the name of the game's program and web page."""
TITLES = {name: name.title() for name in GAMES} | {"rect": "Rectangles", "lightup": "Light Up"}
