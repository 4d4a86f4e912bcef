"""Write an f-puzzles document, or an f-puzzles or SudokuPad link to it."""

import json
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace
from itertools import pairwise
from urllib.parse import quote

from ..kinds.sudoku import regions_of
from ..puzzle import Cell, Clue, Grid, Puzzle, entries
from . import lzstring
from .common import CannotHold, require_kind
from .fpuzzles import DIRECTIONS, GROUPS, LAST_ENTRY, LINES, NEGATIVES, SINGLES, SWITCHES, Json

_LARGEST = 16
# SudokuPad draws these only from a twin under "line".
_TWINS = {
    "renban": ("Renban", "#F067F0", 0.25),
    "whispers": ("German Whispers", "#67F067", 0.1875),
    "regionsumline": ("Region Sum Line", "#2ECBFF", 0.15625),
}
COLORS = dict.fromkeys((*LINES.values(), *SINGLES, "arrow", "extra-region", "clone"), "grey")
COLORS |= {"renban": "pink", "whispers": "green", "region-sum-line": "blue"}
# The sites draw every clone grey, so several pairs get cell colors.
_TINTS = {"red": "#FFA0A0", "yellow": "#FFE060", "green": "#B0FFB0", "purple": "#D0B0FF"}
ON_GRID_LINES = "white-dot", "black-dot", "xv", "quadruple"
NATIVE_RULES = {*SWITCHES.values(), *NEGATIVES.values(), "diagonals"}


def _name(cell: Cell) -> str:
    return f"R{cell[0]}C{cell[1]}"


def as_shown(puzzle: Puzzle) -> Puzzle:
    """SudokuPad gives an extra region of K cells the sum 1+...+K, so a short one is a cage."""
    clues = (
        Clue("cage", tuple(dict.fromkeys(clue.cells)))
        if clue.rule == "extra-region"
        and len(set(clue.cells)) < len(puzzle.grid)
        and not clue.values
        else clue
        for clue in puzzle.clues
    )
    return replace(puzzle, clues=tuple(clues))


def tints(puzzle: Puzzle) -> dict[Clue, str]:
    pairs = list(dict.fromkeys(clue for clue in puzzle.clues if clue.rule == "clone"))
    return dict(zip(pairs, _TINTS)) if 1 < len(pairs) <= len(_TINTS) else {}


def _label(line: Clue, puzzle: Puzzle) -> Json:
    """A line's number, between two cells where no dot could seem to own it."""
    marked = [set(clue.cells) for clue in puzzle.clues if clue.rule in ON_GRID_LINES]
    for step in pairwise(line.cells):
        if not any(cells.issuperset(step) for cells in marked):
            return {"cells": list(map(_name, step)), "fontC": "#000000", "size": 0.5}
    raise CannotHold(f"'{line}', whose number has no free place")


def _items(clue: Clue, puzzle: Puzzle) -> Iterator[tuple[str, Json]]:
    names, rule, side = list(map(_name, clue.cells)), clue.rule, len(puzzle.grid)
    keys = {ours: key for key, ours in (GROUPS | LINES).items()}
    value = {"value": str(clue.values[0])} if clue.values else {}
    if rule in GROUPS.values():
        yield keys[rule], {"cells": names, **value}
    elif rule in LINES.values():
        yield keys[rule], {"lines": [names], **value}
        if keys[rule] in _TWINS:
            look = dict(zip(("fromConstraint", "outlineC", "width"), _TWINS[keys[rule]]))
            yield "line", {"lines": [names], **look}
            if value:
                yield "text", {**_label(clue, puzzle), **value, **look}
    elif rule in SINGLES:
        yield from ((rule, {"cell": name}) for name in names)
    elif rule == "arrow":
        size = clue.values[0] if clue.values else 1
        r, c = clue.cells[size]
        start = min(clue.cells[:size], key=lambda x: (x[0] - r) ** 2 + (x[1] - c) ** 2)
        yield rule, {"cells": names[:size], "lines": [[_name(start), *names[size:]]]}
    elif rule == "xv":
        yield rule, {"cells": names, "value": "X" if clue.values == (10,) else "V"}
    elif rule == "quadruple":
        yield rule, {"cells": names, "values": clue.values}
    elif rule == "clone":
        yield rule, {"cells": names[: len(names) // 2], "cloneCells": names[len(names) // 2 :]}
    elif rule == "sandwich":
        yield "sandwichsum", {"cell": from_outside(clue, side)["cell"], **value}
    elif rule == "little-killer":
        yield "littlekillersum", {**from_outside(clue, side), "cells": names, **value}
    else:
        raise CannotHold(f"{rule} clues")


def from_outside(clue: Clue, side: int) -> Json:
    r, c = clue.cells[0]
    straight = {"U": (-1, 0), "D": (1, 0), "L": (0, -1), "R": (0, 1)}
    for direction, (down, across) in (straight if clue.rule == "sandwich" else DIRECTIONS).items():
        ray = [(r + k * down, c + k * across) for k in range(-1, side)]
        inside = tuple(x for x in ray if min(x) >= 1 and max(x) <= side)
        if inside == clue.cells:
            return {"cell": _name(ray[0]), "direction": direction}
    raise CannotHold(f"'{clue}', which is not a whole diagonal")


def require_held(puzzle: Puzzle) -> None:
    require_kind(puzzle, "sudoku")
    if len(puzzle.grid) > _LARGEST:
        raise CannotHold(f"a side above {_LARGEST}")


def document(puzzle: Puzzle, ruleset: str, solution: Grid | None) -> Json:
    require_held(puzzle)
    side = len(puzzle.grid)
    grid: list[list[Json]] = [[{} for _ in row] for row in puzzle.grid]
    usual, regions = regions_of(replace(puzzle, box=None, regions=None)), regions_of(puzzle)
    for (r, c), value in entries(puzzle.grid):
        if value:
            grid[r - 1][c - 1] |= {"value": value, "given": True}
        if (region := regions[r - 1][c - 1]) != usual[r - 1][c - 1]:
            grid[r - 1][c - 1]["region"] = region - 1 if region else None
    for (r, c), value in puzzle.marks:
        grid[r - 1][c - 1].setdefault("value", value)
    shown = tuple(tuple(square.get("value", 0) for square in row) for row in grid)
    entered = [square for row in grid for square in row if "given" not in square]
    if entered and all(map(all, shown)) and shown != solution:
        entered[-1][LAST_ENTRY] = entered[-1].pop("value")
    for clue, tint in tints(puzzle).items():
        for r, c in clue.cells:
            grid[r - 1][c - 1]["c"] = _TINTS[tint]
    placed: dict[str, list[Json]] = defaultdict(list)
    for clue in dict.fromkeys(puzzle.clues):
        if clue.rule != "allowed":
            for key, item in _items(clue, puzzle):
                placed[key].append(item)
            continue
        for r, c in clue.cells:
            square = grid[r - 1][c - 1]
            left = [v for v in square.get("givenPencilMarks", clue.values) if v in clue.values]
            if not left:
                raise CannotHold("a cell in which no digit is allowed")
            square["givenPencilMarks"] = square["centerPencilMarks"] = left  # SudokuPad shows these
    rules = set(puzzle.rules)
    rules.update(("rising-diagonal", "falling-diagonal") if "diagonals" in rules else ())
    optional = {
        "title": puzzle.title,
        "author": puzzle.author,
        "ruleset": ruleset,
        "negative": [key for key, rule in NEGATIVES.items() if rule in rules],
        "solution": [value for row in solution or () for value in row],
        **{key: rule in rules for key, rule in SWITCHES.items()},
    }
    return {"size": side, "grid": grid, **{k: v for k, v in optional.items() if v}, **placed}


def write(puzzle: Puzzle, to: str, ruleset: str, solution: Grid | None) -> str:
    text = json.dumps(document(puzzle, ruleset, solution), separators=(",", ":"))
    if to == "fpuzzles-json":
        return text + "\n"
    if to == "sudokupad":
        return f"https://sudokupad.app/?puzzleid=fpuzzles{quote(lzstring.pack(text), safe='')}\n"
    return f"https://www.f-puzzles.com/?load={lzstring.pack(text)}\n"
