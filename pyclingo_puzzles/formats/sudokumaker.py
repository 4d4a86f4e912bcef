"""Read a SudokuMaker link. Its constraints go by number, and its cells count from 0, row by row."""

import json
import re
from collections.abc import Iterator
from typing import Any
from urllib.parse import unquote

from ..kinds import KINDS
from ..puzzle import Cell, Clue, Entry, Puzzle, PuzzleError, cells, rows_of
from . import fpuzzles, lzstring
from .common import Hints, brief, finished, inflated, number
from .dialect import how_to_type
from .fpuzzles import Json
from .packing import line_from

_GIVENS, _REGIONS, _ROWS_AND_COLUMNS = 0, 1, 2003
_SWITCHES = {
    10: "falling-diagonal",
    11: "rising-diagonal",
    12: "anti-king",
    13: "anti-knight",
    14: "disjoint-groups",
    15: "non-consecutive",
}
_SINGLES = {100: "even", 101: "odd", 102: "maximum", 103: "minimum"}
_PAIRS = {200: "white-dot", 201: "black-dot", 202: "xv"}
_NEGATIVES = {
    (200, (1,)): "non-consecutive",
    (201, (2,)): "negative-black-dots",
    (202, (5, 10)): "negative-xv",
}
_LINES = {400: "renban", 401: "whispers", 402: "palindrome", 403: "between-line"}
_LINES |= {404: "region-sum-line", 300: "thermometer"}
_OUTSIDE = {501: "sandwich", 503: "skyscrapers"}
_DRAWINGS = 2000, 2001, 2002
_NOT_OURS = {
    **{16: "global entropy", 104: "row indexer", 105: "column indexer", 304: "look-and-say cage"},
    **{306: "counting circles", 405: "sequence line", 406: "entropy line", 407: "lockout line"},
    **{409: "double arrow", 502: "X-sum", 504: "numbered room", 1000: "custom", 4000: "fog"},
}
_OTHER_RULES = {"slow": "slow thermometer", "singleRegionTotals": "one total for each region"}


def read(link: str, hints: Hints) -> Puzzle:
    payload = unquote(re.split(r"[&#]", link.partition("puzzle=")[2])[0]).replace(" ", "+")
    if payload.startswith("D"):
        text = inflated(payload[1:])
    else:
        text = lzstring.unpack(payload.replace("-", "/"))
    try:
        return finished(_puzzle(json.loads(text)["puzzle"], hints), hints)
    except PuzzleError:
        raise
    except (KeyError, TypeError, AttributeError, IndexError, ValueError, RecursionError) as error:
        raise PuzzleError(f"this is not a well-formed SudokuMaker link ({error!r})") from None


def _whole(value: Any) -> int:
    return number(str(value), "whole number")


def _cells(indices: list[Any], side: int) -> tuple[Cell, ...]:
    return tuple((_whole(x) // side + 1, _whole(x) % side + 1) for x in indices)


def _outer(clue: Json, side: int) -> Cell:
    return divmod(_whole(clue["outerCell"]), side + 2)


def _clues(item: Json, side: int) -> Iterator[Clue]:
    code = item["type"]
    valued = [clue for clue in item.get("clues", ()) if clue.get("value") is not None]
    if code in _SINGLES:
        yield from (Clue(_SINGLES[code], (cell,)) for cell in _cells(item["cells"], side))
    elif code in _PAIRS:
        for clue in valued:
            r, c = divmod(_whole(clue["edge"]), 2 * side)
            pair = (
                ((r + 1, c), (r + 1, c + 1))
                if c < side
                else tuple((r + k, c - side + 1) for k in (1, 2))
            )
            yield Clue(_PAIRS[code], pair, (_whole(clue["value"]),))
    elif code in _LINES:
        gap = (_whole(item["minDifference"]),) if code == 401 else ()
        lines = item["thermometers" if code == 300 else "lines"]
        yield from (Clue(_LINES[code], _cells(line, side), gap) for line in lines if line[1:])
    elif code == 301:
        for cage in item["cages"]:
            total = (_whole(cage["value"]),) if cage.get("value") else ()
            yield Clue("cage", _cells(cage["cells"], side), total)
    elif code == 302:
        for first, *others in item["groups"]:
            yield from (Clue("clone", _cells([first, other], side)) for other in others)
    elif code == 303:
        for clue in (clue for clue in item["clues"] if clue["digits"]):
            r, c = divmod(_whole(clue["corner"]), side + 1)
            square = (r, c), (r, c + 1), (r + 1, c), (r + 1, c + 1)
            yield Clue("quadruple", square, tuple(map(_whole, clue["digits"])))
    elif code == 305:
        yield Clue("extra-region", _cells(item["cells"], side))
    elif code == 408:
        for each in item["bulbsWithArrows"]:
            bulb = _cells(each["bulbCells"][::-1], side)  # theirs starts with the units
            for arrow in each["arrows"]:
                shaft = _cells(arrow, side)
                start = next((k for k, cell in enumerate(shaft) if cell not in bulb), len(shaft))
                yield Clue("arrow", bulb + shaft[start:], (len(bulb),) if bulb[1:] else ())
    elif code == 500:
        for clue in valued:
            r, c = _outer(clue, side)
            step = (1, -1) if clue["diagonal"] == 1 else (1, 1)
            inward = step if 1 <= r + 1 <= side and 1 <= c + step[1] <= side else (-1, -step[1])
            diagonal = fpuzzles.ray((r, c), inward, side)
            yield Clue("little-killer", diagonal, (_whole(clue["value"]),))
    elif code in _OUTSIDE:
        for clue in valued:
            line = line_from(_outer(clue, side), (side, side))
            yield Clue(_OUTSIDE[code], line, (_whole(clue["value"]),))
    elif code not in (_GIVENS, _REGIONS, _ROWS_AND_COLUMNS, *_SWITCHES, *_DRAWINGS):
        name = _NOT_OURS.get(code) or item.get("name") or f"number {code}"
        raise PuzzleError(f"we do not know SudokuMaker's constraint {brief(str(name))}")


def _rules(item: Json) -> Iterator[str]:
    if other := next((name for key, name in _OTHER_RULES.items() if item.get(key)), None):
        raise PuzzleError(f"we do not know SudokuMaker's option {brief(other)}")
    if item["type"] in _SWITCHES:
        yield _SWITCHES[item["type"]]
    if negative := tuple(sorted(item.get("negative") or ())):
        if (item["type"], negative) not in _NEGATIVES:
            raise PuzzleError(f"we do not know the negative constraint on {list(negative)}")
        yield _NEGATIVES[item["type"], negative]


def _puzzle(document: Json, hints: Hints) -> Puzzle:
    side = _whole(document.get("size") or document.get("width") or 9)
    KINDS["sudoku"].check_size(side, side)
    items = [item for item in document["constraints"] if not item.get("disabled")]
    codes = {item["type"] for item in items}
    shape = (
        document.get("height", side),
        document.get("minDigit", 1),
        document.get("maxDigit", side),
    )
    has_lines = document.get("type", "sudoku") == "sudoku" or _ROWS_AND_COLUMNS in codes
    if shape != (side, 1, side) or not has_lines or len(document["cells"]) != side * side:
        raise PuzzleError(
            f"this is no Sudoku with the digits 1 to {side} in each row{how_to_type(hints)}"
        )
    squares = dict(zip(cells((side, side)), document["cells"]))
    values = {x: _whole(s["value"]) for x, s in squares.items() if s.get("value") is not None}
    given = {x: v for x, v in values.items() if squares[x].get("given") and _GIVENS in codes}
    maps = [item["regions"] for item in items if item["type"] == _REGIONS] or [[-1] * side * side]
    if maps[1:] or len(maps[0]) != side * side:
        raise PuzzleError("its regions do not fit its grid, or it has two sets of them")
    drawn = ["cosmetic lines, cages or symbols"] if codes & set(_DRAWINGS) else []
    puzzle = Puzzle(
        "sudoku",
        rows_of((given.get(cell, 0) for cell in squares), side),
        rules=fpuzzles.with_diagonals_joined(rule for item in items for rule in _rules(item)),
        clues=tuple(clue for item in items for clue in _clues(item, side)),
        title=str(document.get("name") or ""),
        author=str(document.get("author") or ""),
        marks=tuple(Entry(x, value) for x, value in values.items() if x not in given),
        warnings=fpuzzles.doubts(drawn, str(document.get("comment") or "")),
    )
    return fpuzzles.with_regions(puzzle, rows_of((_whole(x + 1) for x in maps[0]), side))
