"""Game IDs and saved games of Singles and Solo, from Simon Tatham's puzzle collection."""

import re
from dataclasses import replace
from itertools import groupby
from string import ascii_letters, digits
from urllib.parse import unquote

from ..kinds import KINDS
from ..kinds.sudoku import box_of
from ..puzzle import Cell, Clue, Puzzle, PuzzleError, cells, rows_of
from .common import CannotHold, Hints, brief, finished, number, require_plain

_SYMBOLS = digits + ascii_letters
_PARAMS = re.compile(r"([0-9]+)(?:x([0-9]+))?((?:[jxka]|r\d|md?\d|d[a-z])*)")


def read(link: str, hints: Hints, game: str | None = None) -> Puzzle:
    if page := re.search(r"(singles|solo)\.html#?(.*)", link):
        game, link = page[1], unquote(page[2])
    params, sign, description = re.findall(r"([^:#]*)([:#]?)(.*)", link)[0]
    if sign == "#":
        raise PuzzleError(
            "this holds only a random seed, not a puzzle: use the link 'by game ID', or the output "
            f"of sgt-{game or 'solo (or sgt-singles)'} --generate 1 {brief(link)}"
        )
    if not sign or not (match := _PARAMS.fullmatch(params)):
        raise PuzzleError(f"{brief(link)} holds no puzzle: a game ID looks like 5x4:4445113425...")
    first, second = number(match[1]), number(match[2] or match[1])
    flags = re.sub(r"r\d|md?\d|d[a-z]|a", "", match[3])
    if not game and (flags or re.search("[_,]", description)):
        game = "solo"
    if game == "singles" or (not game and len(description) == first * second):
        try:
            return finished(_singles(first, second, description), hints)
        except PuzzleError:
            if game:
                raise
    try:
        jigsaw = "j" in flags or second == 1
        side = first if "j" in flags and not match[2] else first * second
        return finished(_solo(side, None if jigsaw else (first, second), flags, description), hints)
    except PuzzleError as error:
        if game:
            raise
        try:
            _singles(first, second, description)
        except PuzzleError as other:
            raise PuzzleError(f"as a Singles ID, {other}; as a Solo ID, {error}") from None
        raise


def read_file(text: str, hints: Hints) -> Puzzle:
    fields = dict(re.findall(r"^(\w+) *:\d+:(\S*)", text, re.MULTILINE))
    game = fields.get("GAME", "").lower()
    if game not in ("singles", "solo"):
        raise PuzzleError(f"this is a saved game of {brief(game)}; we read Singles and Solo")
    return read(f"{fields.get('CPARAMS', '')}:{fields.get('DESC', '')}", hints, game)


def _singles(width: int, height: int, description: str) -> Puzzle:
    KINDS["hitori"].check_size(height, width)
    if len(description) != width * height:
        raise PuzzleError(f"it has {len(description)} cells where {width * height} are needed")
    values = [_SYMBOLS.find(symbol) for symbol in description]
    for symbol, value in zip(description, values):
        if not 1 <= value <= max(width, height):
            raise PuzzleError(f"{symbol!r} is not a number from 1 to {max(width, height)}")
    return Puzzle("hitori", rows_of(values, width))


def _numbers(text: str, side: int) -> list[int]:
    values: list[int] = []
    for item in re.findall(r"[0-9]+|.", text):
        if item[0] in digits:
            values.append(number(item))
        elif "a" <= item <= "z":
            values += [0] * (ord(item) - ord("a") + 1)
        elif item != "_":
            raise PuzzleError(f"{item!r} cannot stand in a Solo ID")
        if len(values) > side * side:
            raise PuzzleError(f"it has more than {side * side} cells")
    if len(values) != side * side:
        raise PuzzleError(f"it has {len(values)} cells where {side * side} are needed")
    return values


def _edges(side: int) -> list[tuple[Cell, Cell]]:
    across = [((r, c), (r, c + 1)) for r in range(1, side + 1) for c in range(1, side)]
    return across + [((c, r), (d, s)) for (r, c), (s, d) in across]


def _groups(text: str, side: int) -> list[list[Cell]]:
    """The pieces that these walls cut the grid into."""
    import networkx as nx

    edges = _edges(side)
    if re.fullmatch(r"[a-z_]+", text) and len(text) <= len(edges) + 1:
        for z in (26, 25):  # the game reads z as 26 open edges, but writes it for 25
            walls = "".join("." * z if c == "z" else "." * max(0, ord(c) - 96) + "|" for c in text)
            if len(walls) == len(edges) + 1:
                graph = nx.empty_graph(cells((side, side)))
                graph.add_edges_from(edge for edge, wall in zip(edges, walls) if wall == ".")
                return sorted(map(sorted, nx.connected_components(graph)))
    raise PuzzleError(f"its walls do not fit a grid of side {side}")


def _solo(side: int, box: tuple[int, int] | None, flags: str, description: str) -> Puzzle:
    KINDS["sudoku"].check_size(side, side)
    parts = description.split(",")
    expected = 1 + (box is None) + 2 * ("k" in flags)
    if len(parts) != expected:
        raise PuzzleError(f"it has {len(parts)} parts where {expected} are needed")
    puzzle = Puzzle("sudoku", rows_of(_numbers(parts[0], side), side), box=box)
    if "x" in flags:
        puzzle = replace(puzzle, rules=("diagonals",))
    if box is None:
        region = {cell: k for k, group in enumerate(_groups(parts[1], side), 1) for cell in group}
        puzzle = replace(puzzle, regions=rows_of(map(region.__getitem__, cells(puzzle.size)), side))
    if "k" in flags:
        sums = dict(zip(cells(puzzle.size), _numbers(parts[-1], side)))
        cages = [
            Clue("cage", tuple(group), tuple(sums[cell] for cell in group if sums[cell]))
            for group in _groups(parts[-2], side)
        ]
        puzzle = replace(puzzle, clues=tuple(cages))
    return puzzle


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
    items = []
    for given, run in groupby(values, bool):
        if given:
            items.append("_".join(map(str, run)))
        else:
            full, rest = divmod(len(list(run)), 26)
            items.append("z" * full + (chr(96 + rest) if rest else ""))
    return f"{box[0]}x{box[1]}{'x' * ('diagonals' in puzzle.rules)}:{''.join(items)}\n"
