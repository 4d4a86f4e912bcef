"""Our JSON records: what every command writes with --json, and reads back."""

import json
import re
from collections.abc import Iterator, Mapping
from dataclasses import fields, is_dataclass, replace
from typing import Any

from ..kinds import kind_as_typed
from ..kinds.detect import detect
from ..puzzle import Clue, Entry, Puzzle, PuzzleError, as_grid, as_solution, blank
from ..results import Failure, Result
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
}


def _plain(value: Any) -> Any:
    if isinstance(value, Entry):
        return value._asdict()
    if is_dataclass(value):
        return {field.name: _plain(getattr(value, field.name)) for field in fields(value)}
    if isinstance(value, Mapping):
        return dict(value)
    # Grids are left as they are: walking them would cost more than solving.
    if isinstance(value, tuple) and value and type(value[0]) not in (tuple, int):
        return [_plain(item) for item in value]
    return value


def _describe(puzzle: Puzzle, status: str) -> dict[str, Any]:
    record = {"name": puzzle.name, "kind": puzzle.kind, "status": status, "puzzle": puzzle.grid}
    optional = {
        "const": dict(puzzle.const),
        "box": puzzle.box,
        "regions": puzzle.regions,
        "clues": _plain(puzzle.clues),
        "encodings": puzzle.encodings,
        "title": puzzle.title,
        "author": puzzle.author,
        "marks": _plain(puzzle.marks),
        "alphabet": puzzle.alphabet and alphabets.name_of(puzzle.alphabet),
    }
    return {**record, "rules": puzzle.rules, **{k: v for k, v in optional.items() if v}}


def write(item: Puzzle | Result | Failure) -> str:
    if isinstance(item, Puzzle):
        record = _describe(item, "unknown")
    elif isinstance(item, Failure):
        record = _plain(item)
    else:
        record = _describe(item.source, item.status)
        if item.source.assumed:
            record["assumed"] = dict(item.source.assumed)
        for name, value in vars(item).items():
            if name != "source" and (value or name not in ("warnings", "stats", "shown")):
                record[name] = _plain(value)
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
            plain = shape[0] is int and all(type(item) is int and 0 <= item < 256 for item in value)
            return tuple(value if plain else (_as(shape[0], item, key) for item in value))
    names = {str: "text", list: "two numbers" if shape is _PAIR else "a list", dict: "an object"}
    wanted = next((names[t] for t in names if isinstance(shape, t)), "a whole number")
    raise PuzzleError(f"expected {wanted} in '{key}', but found {json.dumps(value)[:30]}")


def _bare(rows: Any, hints: Hints) -> Puzzle:
    """A list of rows. In a kind with regions and no numbers, each value names a region."""
    puzzle, named = _read({"puzzle": rows}, hints), wording(hints)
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
            puzzle = replace(puzzle, solution=as_solution(_as(_GRID, stated, "solution"), puzzle))
        except PuzzleError as error:
            if solutions:  # `check` must not pass the bare puzzle in its place
                raise
            puzzle = replace(puzzle, warnings=(f"'solution' is ignored: {error}",))
    return finished(puzzle, hints)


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
