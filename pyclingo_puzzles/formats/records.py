"""Our JSON records: what every command writes with --json, and reads back."""

import json
import re
from collections import Counter
from collections.abc import Callable, Iterator, Mapping
from dataclasses import asdict, is_dataclass, replace
from functools import cache
from typing import Any

from ..board import SIDE_LAYERS, side_entries, sides_in
from ..kinds import kind_as_typed, kind_of
from ..kinds.detect import detect
from ..puzzle import (
    Cell,
    Clue,
    Entry,
    Grid,
    Puzzle,
    PuzzleError,
    SideEntry,
    Sign,
    as_grid,
    as_solution,
    blank,
)
from ..results import CompareResult, Failure, Result, Witness
from . import alphabets, regions
from .common import LARGEST_SIDE, TOO_LARGE, Found, Hints, LineError, finished, number
from .dialect import wording

_START = re.compile(r"[^\s,\[\]]|\[(?!\s*+\{)")  # a list of records is stepped into
_GRID, _PAIR = [[int]], [int]
_RECORD = {
    **dict.fromkeys(("name", "kind", "title", "encodings", "alphabet"), ""),
    **dict.fromkeys(("puzzle", "regions"), _GRID),
    "rules": [""],
    "const": {},
    "box": _PAIR,
    "clues": [{"rule": "", "cells": [_PAIR], "values": [int]}],
    "marks": [{"cell": _PAIR, "value": int}],
    "zeros": [_PAIR],
    "signs": [{"cell": _PAIR, "sign": ""}],
    "side_marks": [{"side": [_PAIR], "layer": "", "value": int}],
}
_IF_ANY = "warnings", "stats", "shown"


def _absent(puzzle: Puzzle) -> Callable[[str], bool]:
    """Tells the fields of results that speak of a layer which this kind lacks."""
    layers = kind_of(puzzle).board(puzzle.size).side_layers
    lacking = {f"{name}s" for name in SIDE_LAYERS if name not in layers}
    return lambda name: name in lacking or (not layers and _is_of_sides(name))


@cache
def _is_of_sides(name: str) -> bool:
    return name.startswith("side_") or name.endswith("sides")


def plain(value: Any, is_absent: Callable[[str], bool] = lambda name: False) -> Any:
    if isinstance(value, (Entry, SideEntry, Sign)):
        return value._asdict()
    if is_dataclass(value):
        return {k: plain(v, is_absent) for k, v in vars(value).items() if not is_absent(k)}
    if isinstance(value, Mapping):
        return dict(value)
    # Grids are left as they are: walking them would cost more than solving.
    if isinstance(value, tuple) and value and type(value[0]) not in (tuple, int):
        return [plain(item, is_absent) for item in value]
    return value


def _of_witness(witness: Witness) -> dict[str, Any]:
    """A puzzle's record with a `solution`, so that check reads it."""
    is_absent, own = _absent(witness.source), {**vars(witness), "source": None}
    record = _describe(witness.source, "") | {k: plain(v, is_absent) for k, v in own.items()}
    return {
        k: v for k, v in record.items() if not (k in ("name", "status", "source") or is_absent(k))
    }


def _describe(puzzle: Puzzle, status: str) -> dict[str, Any]:
    record = {"name": puzzle.name, "kind": puzzle.kind, "status": status, "puzzle": puzzle.grid}
    optional = {
        "const": dict(puzzle.const),
        "box": puzzle.box,
        "regions": puzzle.regions,
        "clues": plain(puzzle.clues),
        "encodings": puzzle.encodings,
        "title": puzzle.title,
        "author": puzzle.author,
        "zeros": puzzle.zeros,
        "signs": plain(puzzle.signs),
        "marks": plain(puzzle.marks),
        "side_marks": plain(puzzle.side_marks),
        "alphabet": puzzle.alphabet and alphabets.name_of(puzzle.alphabet),
    }
    return {**record, "rules": puzzle.rules, **{k: v for k, v in optional.items() if v}}


def _of_comparison(result: CompareResult) -> dict[str, Any]:
    record: dict[str, Any] = {**vars(result), "race": [asdict(lap) for lap in result.race]}
    if result.witness:
        record["witness"] = _of_witness(result.witness)
    optional = "witness", "race", "message", "warnings"
    return {k: v for k, v in record.items() if v or k not in optional}


def write(item: Puzzle | Result | CompareResult | Failure) -> str:
    if isinstance(item, CompareResult):
        record = _of_comparison(item)
    elif isinstance(item, Puzzle):
        record = _describe(item, "unknown")
    elif isinstance(item, Failure):
        record = plain(item)
    else:
        record = _describe(item.source, item.status)
        if item.source.assumed:
            record["assumed"] = dict(item.source.assumed)
        is_absent = _absent(item.source)
        for name, value in vars(item).items():
            if name != "source" and (value or name not in _IF_ANY) and not is_absent(name):
                record[name] = plain(value, is_absent)
    return json.dumps(record) + "\n"


def _as(shape: Any, value: Any, key: str) -> Any:
    """The value in that shape, as `_RECORD` writes shapes. A missing one is empty."""
    if shape is int:
        if value is None or (type(value) in (int, float) and abs(value) < 1e18 and value % 1 == 0):
            return int(value or 0)
        if isinstance(value, str) and value.isascii() and value.strip().isdigit():
            return number(value.strip())
    elif isinstance(value := type(shape)() if value is None else value, type(shape)):
        if isinstance(shape, dict) and shape:
            return {name: _as(inner, value.get(name), name) for name, inner in shape.items()}
        if not isinstance(shape, list):
            return value
        if shape is _GRID and len(value) > LARGEST_SIDE:
            raise PuzzleError(TOO_LARGE)
        if shape is not _PAIR or len(value) == 2 or (key == "box" and not value):
            is_plain = shape[0] is int and all(
                type(item) is int and 0 <= item < 256 for item in value
            )
            return tuple(value if is_plain else (_as(shape[0], item, key) for item in value))
    names = {str: "text", list: "two numbers" if shape is _PAIR else "a list", dict: "an object"}
    wanted = next((names[t] for t in names if isinstance(shape, t)), "a whole number")
    raise PuzzleError(f"expected {wanted} in '{key}', but found {json.dumps(value)[:30]}")


def _bare(rows: Any, hints: Hints) -> Puzzle:
    """A list of rows. In a kind with regions and no numbers, each value names a region."""
    puzzle, named = _read({"puzzle": rows}, hints), wording(hints)
    if named and named.kind.has_zeros:
        raise PuzzleError(
            f"in bare rows of a {named.kind.title}, a 0 could be a zero or an empty cell: "
            "write a record with 'puzzle' and 'zeros'"
        )
    if not (named and named.only_regions and any(map(any, puzzle.grid))):
        return puzzle
    names = [list(map(str, row)) for row in puzzle.grid]
    return replace(puzzle, grid=blank(puzzle.size), regions=regions.numbered(names))


def _read(record: Any, hints: Hints) -> Puzzle:
    if not isinstance(record, dict):
        return _bare(record, hints)
    if "puzzle" not in record and {"size", "grid"} <= set(record):
        from . import fpuzzles

        return fpuzzles.from_document(record, hints)
    if record.get("puzzle") is None:
        told = record.get("status") == "error" and record.get("message")
        raise PuzzleError(f"this record has no puzzle{f' ({told})' if told else ''}")
    puzzle = unchecked(record, hints)
    solutions = record.get("solutions")  # ours; `solution` is other programs' name for it
    if stated := solutions[0] if solutions and type(solutions) is list else record.get("solution"):
        try:
            puzzle = _with_solution(puzzle, _as(_GRID, stated, "solution"), record)
        except PuzzleError as error:
            if solutions:  # `check` must not pass the bare puzzle in its place
                raise
            puzzle = replace(puzzle, warnings=(f"'solution' is ignored: {error}",))
    return finished(puzzle, hints)


def _with_solution(puzzle: Puzzle, rows: Grid, record: dict[str, Any]) -> Puzzle:
    """With `solutions`, the lines and the borders are lists too, and the first of each counts."""
    rows = as_solution(rows, puzzle.size)
    sides: list[SideEntry] = []
    for layer in SIDE_LAYERS:
        pairs = record.get(f"{layer}s")
        if pairs and record.get("solutions"):
            pairs = _as([[[_PAIR]]], pairs, f"{layer}s")[0]
        sides += side_entries(Counter(sides_in(pairs or (), layer)).items())
    return replace(puzzle, solution=rows, solution_sides=tuple(sides))


def _side_mark(side: tuple[Cell, ...], layer: str, value: int) -> SideEntry:
    if len(side) != 2:
        raise PuzzleError("a side is two cells, such as [[2, 3], [2, 4]]")
    return SideEntry((min(side), max(side)), layer, value)


def unchecked(record: dict[str, Any], hints: Hints) -> Puzzle:
    """The puzzle of a record, whether or not it suits its kind."""
    found = _as(_RECORD, record, "")
    grid = as_grid(found.pop("puzzle"))
    found |= {
        "kind": kind_as_typed(found["kind"].strip()) or hints.kind or detect(grid, hints.full),
        "const": tuple(sorted((name, str(value)) for name, value in found["const"].items())),
        "box": found["box"] or None,
        "regions": as_grid(found["regions"]) if found["regions"] else None,
        "clues": tuple(Clue(**clue) for clue in found["clues"]),
        "marks": tuple(Entry(**mark) for mark in found["marks"]),
        "zeros": tuple(sorted(set(found["zeros"]))),
        "signs": tuple(sorted({Sign(**sign) for sign in found["signs"]})),
        "side_marks": tuple(_side_mark(**mark) for mark in found["side_marks"]),
        "alphabet": found["alphabet"] and alphabets.named(found["alphabet"]),
        "author": record["author"] if isinstance(record.get("author"), str) else "",
    }
    return Puzzle(grid=grid, **found)


def _load(text: str, position: int = 0) -> tuple[Any, int]:
    try:
        return json.JSONDecoder().raw_decode(text, position)
    except json.JSONDecodeError as error:
        raise LineError(error.lineno, f"bad JSON at column {error.colno}: {error.msg}") from None
    except (ValueError, RecursionError):
        raise PuzzleError("bad JSON: a number is too long, or the nesting too deep") from None


def read(line: str, hints: Hints) -> Puzzle:
    """One record on one line."""
    record, end = _load(line)
    if line[end:].strip(" ,"):
        raise PuzzleError(f"bad JSON at column {end + 1}: text follows the record")
    return _read(record, hints)


def read_all(text: str, hints: Hints) -> Iterator[Found]:
    """JSON over several lines: records one after another or in a list, or a bare grid."""
    start, end, line = 0, 0, 1
    while found := _START.search(text, end):
        line += text.count("\n", start, found.start())
        start = found.start()
        record, end = _load(text, start)
        try:
            yield line, _read(record, hints)
        except PuzzleError as error:
            column = start - text.rfind("\n", 0, start)  # several may share a line
            yield line, PuzzleError(f"the record at column {column}: {error}")
