"""Game IDs and saved games from Simon Tatham's puzzle collection."""

import re
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import replace
from string import ascii_lowercase
from urllib.parse import unquote

from ..kinds import KINDS
from ..kinds.sudoku import box_of
from ..puzzle import (
    Puzzle,
    PuzzleError,
    joined,
)
from .common import CannotHold, Hints, brief, finished, number, require_plain
from .packing import packed
from .tatham_games import GAMES, SYMBOLS, TITLES, GameId

_PARAMS = re.compile(
    r"([0-9]+)(?:x([0-9]+))?((?:[jxkauLn]|r\d|md?\d|d[a-z\d]|m|[tibs]\d+|e[\d.+-]+)*)"
)
_NO_MATTER = r"r\d|md?\d|d[a-z\d]|m|[ibs]\d+|n"
"""The options that say only how a puzzle was made."""
_TOLD_APART = "pearl", "lightup", "tents", "unruly"
"""The games that a bare ID is taken for, if it fits one of them and no other game."""


def _likely(game: GameId, kind: str | None) -> list[str]:
    """The games that a bare ID may be of. Range's look just like those of Rectangles."""
    height = "" if game.second is None else f"x{game.second}"
    asked = [name for name, other in GAMES.items() if other.kind == kind and kind not in KINDS]
    for name, other in GAMES.items():
        options = game.options if name == "bridges" else game.flags
        if other.shape and re.match(other.shape, f"{height}{options}:{game.description}"):
            return [name] if name != "bridges" or kind == "hashi" else [name, "solo"]
    if game.flags.strip("a"):
        return ["unruly"] if game.flags == "u" else ["solo"]
    return asked + (["solo"] if re.search("[_,]", game.description) else ["singles", "solo"])


def _fitting(game: GameId, names: Iterable[str]) -> dict[str, Puzzle]:
    found = {}
    for name in names:
        with suppress(PuzzleError):
            found[name] = GAMES[name].read(game)
    return found


def read(link: str, hints: Hints, name: str | None = None) -> Puzzle:
    if page := re.search(r"\b(\w++)\.html#?(.*)", link):
        name, link = re.sub(r".*(singles|solo)$", r"\1", page[1]), unquote(page[2])
    if name is not None and name not in GAMES:
        raise PuzzleError(f"this is a game of {brief(name)}; we read {joined(TITLES.values())}")
    params, sign, description = re.findall(r"([^:#]*)([:#]?)(.*)", link)[0]
    if sign == "#":
        raise PuzzleError(
            "this holds only a random seed, not a puzzle: use the link 'by game ID', or the output "
            f"of sgt-{name or 'solo (or whichever game it is)'} --generate 1 {brief(link)}"
        )
    if not sign or not (match := _PARAMS.fullmatch(params)):
        raise PuzzleError(f"{brief(link)} holds no puzzle: a game ID looks like 5x4:4445113425...")
    flags, second = re.sub(_NO_MATTER, "", match[3]), number(match[2]) if match[2] else None
    game = GameId(number(match[1]), second, flags, description, match[3])
    kind = hints.kind and hints.named(hints.kind).name
    names, faults = [name] if name else _likely(game, kind), {}
    for each in names:
        try:
            puzzle = GAMES[each].read(game)
        except PuzzleError as error:
            faults[each] = str(error)
        else:
            return finished(puzzle, hints)
    if not name and not flags.strip("a") and kind in (None, *KINDS):
        fitting = _fitting(game, ("range", "rect", *_TOLD_APART))
        if len(fitting) == 1 and not kind and fitting.keys() <= set(_TOLD_APART):
            return finished(fitting.popitem()[1], hints)
        for each, puzzle in (fitting or _fitting(game, ["galaxies"])).items():
            faults[each] = f"it would do, but other games' look the same: say --kind {puzzle.kind}"
    if len(faults) == 1:
        raise PuzzleError(*faults.values())
    raise PuzzleError("; ".join(f"as a {TITLES[x]} ID, {fault}" for x, fault in faults.items()))


def read_file(text: str, hints: Hints) -> Puzzle:
    fields = dict(re.findall(r"^(\w+) *:\d+:(\S*)", text, re.MULTILINE))
    link = f"{fields.get('CPARAMS', '')}:{fields.get('DESC', '')}"
    title = fields.get("GAME", "").lower()
    return read(link, hints, {"rectangles": "rect", "light": "lightup"}.get(title, title))


def write(puzzle: Puzzle) -> str:
    height, width = puzzle.size
    values = [value for row in puzzle.grid for value in row]
    if puzzle.kind == "hitori":
        require_plain(puzzle)
        if min(height, width) < 2 or max(height, width) > 61:
            raise CannotHold("a side below 2 or above 61")
        if not 1 <= min(values) <= max(values) <= max(height, width):
            raise CannotHold("an empty cell, or a number above the longer side")
        return f"{width}x{height}:{''.join(SYMBOLS[value] for value in values)}\n"
    others = tuple(rule for rule in puzzle.rules if rule != "diagonals")
    require_plain(replace(puzzle, rules=others, box=None))
    box = box_of(puzzle)
    if min(box) < 2 or height > 31:
        raise CannotHold("a side above 31, or a grid without boxes")
    text = packed((str(value or "") for value in values), ascii_lowercase, "_".join)
    return f"{box[0]}x{box[1]}{'x' if 'diagonals' in puzzle.rules else ''}:{text}\n"
