"""Our JSON records: what every command writes with --json, and reads back."""

import json
import re
from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import fields, is_dataclass
from typing import Any

from ..kinds import kind_as_typed
from ..kinds.detect import detect
from ..puzzle import Cell, Clue, Entry, Grid, Puzzle, PuzzleError, as_grid
from ..results import Failure, Result
from . import alphabets
from .common import LARGEST_SIDE, TOO_LARGE, Found, Hints, LineError, finished, number

_START = re.compile(r"[^\s,\[\]]|\[(?!\s*+\{)")  # a list of records is stepped into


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
        for name, value in vars(item).items():
            if name != "source" and (value or name not in ("warnings", "stats")):
                record[name] = _plain(value)
    return json.dumps(record) + "\n"


def _typed(record: dict[str, Any], key: str, expected: type, default: Any = None) -> Any:
    value = record.get(key)
    if value is not None and not isinstance(value, expected):
        names: dict[type, str] = {str: "text", list: "a list", dict: "an object"}
        raise PuzzleError(f"'{key}' must be {names[expected]}")
    return default if value is None else value


def _whole(value: Any) -> int:
    if isinstance(value, str) and value.isascii() and value.strip().isdigit():
        return number(value.strip())
    if value is None or (type(value) in (int, float) and abs(value) < 1e18 and value % 1 == 0):
        return int(value or 0)
    raise PuzzleError(f"expected a whole number, but found {json.dumps(value)[:30]}")


def _grid(rows: Any) -> Grid:
    if not isinstance(rows, list) or not all(isinstance(row, list) for row in rows):
        raise PuzzleError("a grid must be a list of rows of whole numbers")
    if len(rows) > LARGEST_SIDE or any(len(row) > LARGEST_SIDE for row in rows):
        raise PuzzleError(TOO_LARGE)
    return as_grid([map(_whole, row) for row in rows])


def _cell(value: Any) -> Cell:
    if not isinstance(value, list) or len(value) != 2:
        raise PuzzleError("a cell or a box must be a list of two numbers")
    return _whole(value[0]), _whole(value[1])


def _objects(record: dict[str, Any], key: str) -> list[dict[str, Any]]:
    items: list[Any] = _typed(record, key, list, [])
    if not all(isinstance(item, dict) for item in items):
        raise PuzzleError(f"'{key}' must be a list of objects")
    return items


def _solution(record: dict[str, Any], grid: Grid) -> tuple[Grid | None, tuple[str, ...]]:
    """Ours come as `solutions`. Other programs' `solution` may be anything."""
    if solutions := _typed(record, "solutions", list):
        return _grid(solutions[0]), ()
    with suppress(PuzzleError):
        if list(map(len, found := _grid(record.get("solution")))) == list(map(len, grid)):
            return found, ()
    return None, ("'solution' is not a grid of this size, and is ignored",) * bool(
        record.get("solution")
    )


def _read(record: Any, hints: Hints) -> Puzzle:
    if isinstance(record, list):
        record = {"puzzle": record}
    if isinstance(record, dict) and "puzzle" not in record and {"size", "grid"} <= set(record):
        from . import fpuzzles

        return fpuzzles.from_document(record, hints)
    if not isinstance(record, dict) or record.get("puzzle") is None:
        told = (
            isinstance(record, dict) and record.get("status") == "error" and record.get("message")
        )
        raise PuzzleError(f"this record has no puzzle{f' ({told})' if told else ''}")
    grid = _grid(record["puzzle"])
    rules = _typed(record, "rules", list, [])
    if not all(isinstance(rule, str) for rule in rules):
        raise PuzzleError("'rules' must be a list of names")
    clues = tuple(
        Clue(
            _typed(clue, "rule", str, ""),
            tuple(map(_cell, _typed(clue, "cells", list, []))),
            tuple(map(_whole, _typed(clue, "values", list, []))),
        )
        for clue in _objects(record, "clues")
    )
    solution, warnings = _solution(record, grid)
    puzzle = Puzzle(
        kind_as_typed(_typed(record, "kind", str, "").strip())
        or hints.kind
        or detect(grid, hints.full),
        grid,
        rules=tuple(rules),
        const=tuple(sorted((k, str(v)) for k, v in _typed(record, "const", dict, {}).items())),
        box=_cell(record["box"]) if record.get("box") else None,
        regions=_grid(record["regions"]) if record.get("regions") else None,
        clues=clues,
        title=_typed(record, "title", str, ""),
        author=author if isinstance(author := record.get("author"), str) else "",
        marks=tuple(
            Entry(_cell(mark.get("cell")), _whole(mark.get("value")))
            for mark in _objects(record, "marks")
        ),
        encodings=_typed(record, "encodings", str, ""),
        name=_typed(record, "name", str, ""),
        solution=solution,
        warnings=warnings,
        alphabet=alphabets.named(record["alphabet"]) if record.get("alphabet") else "",
    )
    return finished(puzzle, hints)


def _load(text: str, position: int = 0) -> tuple[Any, int]:
    try:
        return json.JSONDecoder().raw_decode(text, position)
    except json.JSONDecodeError as error:
        raise LineError(error.lineno, f"bad JSON at column {error.colno}: {error.msg}") from None
    except (ValueError, RecursionError):
        raise PuzzleError("bad JSON: a number is too long, or the nesting too deep") from None


def read(line: str, hints: Hints) -> Puzzle:
    """One record on one line."""
    try:
        record, end = _load(line)
    except LineError as error:
        raise PuzzleError(str(error)) from None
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
            yield line, error
