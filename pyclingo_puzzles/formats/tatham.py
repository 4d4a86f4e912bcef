"""Game IDs and saved games from Simon Tatham's puzzle collection."""

import re
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from itertools import chain
from string import ascii_letters, ascii_lowercase, digits
from typing import NamedTuple
from urllib.parse import unquote

from ..kinds import KINDS, kind_named
from ..kinds.sudoku import box_of
from ..puzzle import (
    Cell,
    Clue,
    Grid,
    Puzzle,
    PuzzleError,
    blank,
    cells,
    entries,
    joined,
    pieces_joined_by,
    rays,
    rows_of,
)
from .common import CannotHold, Hints, Size, brief, finished, number, require_plain
from .packing import as_regions, edges, packed

_SYMBOLS = digits + ascii_letters
_PARAMS = re.compile(r"([0-9]+)(?:x([0-9]+))?((?:[jxka]|r\d|md?\d|d[a-z]|m|t\d+|e[\d.+-]+)*)")
_OPERATIONS = {"a": "add", "s": "subtract", "m": "multiply", "d": "divide"}
_TOWARDS = {"U": (-1, 0), "R": (0, 1), "D": (1, 0), "L": (0, -1)}
_LOOPY_GRIDS = (
    "Squares, Triangular, Honeycomb, Snub-Square, Cairo, Great-Hexagonal, Octagonal, Kites, "
    "Floret, Dodecagonal, Great-Dodecagonal, Penrose (kite/dart), Penrose (rhombs), "
    "Great-Great-Dodecagonal, Kagome, Compass-Dodecagonal, Hats, Spectres"
)
"""In the order of their numbers in an ID, from t0."""


class _Id(NamedTuple):
    first: int
    second: int | None
    flags: str
    """Without those for symmetry and difficulty."""
    description: str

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


def _singles(game: _Id) -> Puzzle:
    height, width = game.size("hitori")
    _require(len(game.description), width * height)
    values = [_SYMBOLS.find(symbol) for symbol in game.description]
    for symbol, value in zip(game.description, values):
        if not 1 <= value <= max(width, height):
            raise PuzzleError(f"{symbol!r} is not a number from 1 to {max(width, height)}")
    return Puzzle("hitori", rows_of(values, width))


def _solo(game: _Id) -> Puzzle:
    jigsaw, parts = "j" in game.flags or game.other == 1, game.description.split(",")
    side = game.first if "j" in game.flags and game.second is None else game.first * game.other
    KINDS["sudoku"].check_size(*(size := (side, side)))
    _require(len(parts), 1 + jigsaw + 2 * ("k" in game.flags), "parts")
    puzzle = Puzzle("sudoku", _numbers(parts[0], size), ("diagonals",) * ("x" in game.flags))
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


def _range(game: _Id) -> Puzzle:
    size = game.size("kuromasu")
    grid = _numbers(game.description, size)
    if max(chain(*grid)) >= sum(size) or re.search(r"(?<![0-9])0", game.description):
        raise PuzzleError(f"its numbers must be from 1 to {sum(size) - 1}")
    return Puzzle("kuromasu", grid)


def _unequal(game: _Id) -> Puzzle:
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


def _keen(game: _Id) -> Puzzle:
    size, (walls, _, targets) = game.size("calcudoku"), game.description.partition(",")
    if len(walls) > 4 * size[0] ** 2 or not re.fullmatch(r"(?:[asmd][0-9]++)++", targets):
        raise PuzzleError("a Keen ID has walls, a comma, and targets such as a7m12")
    # A number repeats the letter before it, and y is what z is in Solo.
    walls = re.sub(r"(\D)([0-9]{1,3})", lambda m: m[1] * int(m[2]), walls).replace("y", "z")
    groups, found = _groups(walls, size), re.findall(r"(\D)([0-9]+)", targets)
    _require(len(found), len(groups), "targets")
    cages = (Clue(_OPERATIONS[x], cage, (number(n),)) for cage, (x, n) in zip(groups, found))
    return Puzzle("calcudoku", blank(size), clues=tuple(cages))


def _towers(game: _Id) -> Puzzle:
    size, (outside, comma, inside) = game.size("skyscrapers"), game.description.partition(",")
    rows = [tuple(cells(size)[k : k + size[1]]) for k in range(0, size[0] * size[1], size[1])]
    views = [
        line[::step] for lines in (list(zip(*rows)), rows) for step in (1, -1) for line in lines
    ]
    _require(len(counts := outside.split("/")), len(views), "places for clues")
    clues = (Clue("skyscrapers", view, (number(n),)) for view, n in zip(views, counts) if n)
    grid = _numbers(inside, size) if comma else blank(size)
    return Puzzle("skyscrapers", grid, clues=tuple(clues))


def _loopy(game: _Id) -> Puzzle:
    if (match := re.search(r"t([0-9]+)", game.flags)) and (tiling := number(match[1])):
        name = dict(enumerate(_LOOPY_GRIDS.split(", "))).get(tiling, match[0])
        raise PuzzleError(f"this is Loopy's {name} grid, and we read only Squares")
    size = game.size("slitherlink")
    if stray := re.search(r"[^0-4a-z]", game.description):
        raise PuzzleError(f"{stray[0]!r} is not a number from 0 to 4")
    # Each digit is a cell. Raising it by one tells a 0 from an empty cell.
    raised = _numbers(re.sub(r"[0-4]", lambda m: f"{int(m[0]) + 1}_", game.description), size)
    grid = rows_of((max(value - 1, 0) for value in chain(*raised)), size[1])
    return Puzzle("slitherlink", grid, zeros=tuple(x for x, value in entries(raised) if value == 1))


def _rect(game: _Id) -> Puzzle:
    size = game.size("shikaku")
    if re.search(r"(?<![0-9])0", game.description):
        raise PuzzleError("its numbers must be 1 or more")
    return Puzzle("shikaku", _numbers(game.description, size))


def _pattern(game: _Id) -> Puzzle:
    if "," in game.description:
        raise PuzzleError("this Pattern has pre-filled cells, which a Nonogram cannot hold")
    size, lists = game.size("nonogram"), game.description.split("/")
    lines = [*rays(size, [(1, 0)]), *rays(size, [(0, 1)])]
    _require(len(lists), len(lines), "lists of blocks")
    lengths = (tuple(map(number, (text or "0").split("."))) for text in lists)
    clues = (Clue("blocks", line, blocks) for line, blocks in zip(lines, lengths))
    return Puzzle("nonogram", blank(size), clues=tuple(clues))


class _Game(NamedTuple):
    kind: str
    read: Callable[[_Id], Puzzle]
    shape: str = ""
    """What only this game's IDs start like, after the first number of the size."""


_GAMES = {
    "singles": _Game("hitori", _singles),
    "solo": _Game("sudoku", _solo),
    "range": _Game("kuromasu", _range),
    "unequal": _Game("futoshiki", _unequal, r"a*:(?:[0-9]++[URDL]*+,){3}"),
    "keen": _Game("calcudoku", _keen, r"a*:[a-z_][a-z0-9_]*+,[asmd][0-9]"),
    "towers": _Game("skyscrapers", _towers, r"a*:[0-9]*+/"),
    "loopy": _Game("slitherlink", _loopy, r"(?:x[0-9]+)?t"),
    "rect": _Game("shikaku", _rect, r"(?:x[0-9]+)?e"),
    "pattern": _Game("nonogram", _pattern, r"x[0-9]+:[0-9.]*+/"),
}
"""By the name of the game's program and web page."""
_TITLES = {name: name.title() for name in _GAMES} | {"rect": "Rectangles"}


def _likely(game: _Id, kind: str | None) -> list[str]:
    """The games that a bare ID may be of. Range's look just like those of Rectangles."""
    height = "" if game.second is None else f"x{game.second}"
    for name, other in _GAMES.items():
        if other.shape and re.match(other.shape, f"{height}{game.flags}:{game.description}"):
            return [name]
    if game.flags.strip("a"):
        return ["solo"]
    names = ["solo"] if re.search("[_,]", game.description) else ["singles", "solo"]
    asked = [name for name, other in _GAMES.items() if other.kind == kind and kind not in KINDS]
    return asked + names


def read(link: str, hints: Hints, name: str | None = None) -> Puzzle:
    if page := re.search(r"\b(\w++)\.html#?(.*)", link):
        name, link = re.sub(r".*(singles|solo)$", r"\1", page[1]), unquote(page[2])
    if name is not None and name not in _GAMES:
        raise PuzzleError(f"this is a game of {brief(name)}; we read {joined(_TITLES.values())}")
    params, sign, description = re.findall(r"([^:#]*)([:#]?)(.*)", link)[0]
    if sign == "#":
        raise PuzzleError(
            "this holds only a random seed, not a puzzle: use the link 'by game ID', or the output "
            f"of sgt-{name or 'solo (or whichever game it is)'} --generate 1 {brief(link)}"
        )
    if not sign or not (match := _PARAMS.fullmatch(params)):
        raise PuzzleError(f"{brief(link)} holds no puzzle: a game ID looks like 5x4:4445113425...")
    flags = re.sub(r"r\d|md?\d|d[a-z]|m", "", match[3])
    game = _Id(number(match[1]), number(match[2]) if match[2] else None, flags, description)
    names, faults = [name] if name else _likely(game, hints.kind), {}
    for each in names:
        try:
            puzzle = _GAMES[each].read(game)
        except PuzzleError as error:
            faults[each] = str(error)
        else:
            return finished(puzzle, hints)
    if not name and not flags.strip("a") and {"range", "rect"}.isdisjoint(names):
        for each in "range", "rect":
            with suppress(PuzzleError):
                kind = _GAMES[each].read(game).kind
                faults[each] = f"it would do, but other games' look the same: say --kind {kind}"
    if len(faults) == 1:
        raise PuzzleError(*faults.values())
    raise PuzzleError("; ".join(f"as a {_TITLES[x]} ID, {fault}" for x, fault in faults.items()))


def read_file(text: str, hints: Hints) -> Puzzle:
    fields = dict(re.findall(r"^(\w+) *:\d+:(\S*)", text, re.MULTILINE))
    link = f"{fields.get('CPARAMS', '')}:{fields.get('DESC', '')}"
    title = fields.get("GAME", "").lower()
    return read(link, hints, "rect" if title == "rectangles" else title)


def write(puzzle: Puzzle) -> str:
    height, width = puzzle.size
    values = [value for row in puzzle.grid for value in row]
    if puzzle.kind == "hitori":
        require_plain(puzzle)
        if min(height, width) < 2 or max(height, width) > 61:
            raise CannotHold("a side below 2 or above 61")
        if not 1 <= min(values) <= max(values) <= max(height, width):
            raise CannotHold("an empty cell, or a number above the longer side")
        return f"{width}x{height}:{''.join(_SYMBOLS[value] for value in values)}\n"
    others = tuple(rule for rule in puzzle.rules if rule != "diagonals")
    require_plain(replace(puzzle, rules=others, box=None))
    box = box_of(puzzle)
    if min(box) < 2 or height > 31:
        raise CannotHold("a side above 31, or a grid without boxes")
    text = packed((str(value or "") for value in values), ascii_lowercase, "_".join)
    return f"{box[0]}x{box[1]}{'x' * ('diagonals' in puzzle.rules)}:{text}\n"
