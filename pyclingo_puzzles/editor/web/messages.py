"""What the page may ask for. Each field is checked for its type before anything is done."""

import json
from typing import Any, TypeVar

from ...puzzle import Cell, Clue, Puzzle, PuzzleError

T = TypeVar("T")


class Message:
    def __init__(self, text: str | bytes, puzzle: Puzzle) -> None:
        try:
            self._fields = _typed(json.loads(text), dict, "a request")
        except (ValueError, RecursionError):
            raise PuzzleError("a request is one JSON object") from None
        self._size = puzzle.size

    def text(self, name: str) -> str:
        text = _typed(self._fields.get(name, ""), str, name)
        return text.encode(errors="replace").decode()

    def number(self, name: str) -> int | None:
        value = self._fields.get(name)
        return None if value is None else _typed(value, int, name)

    def flag(self, name: str) -> bool:
        return _typed(self._fields.get(name, False), bool, name)

    def cell(self) -> Cell:
        return self._cell(self._fields.get("cell"))

    def cells(self) -> tuple[Cell, ...]:
        return self._cells(self._fields.get("cells"))

    def clue(self, name: str) -> Clue | None:
        if self._fields.get(name) is None:
            return None
        fields = _typed(self._fields[name], dict, name)
        values = (_typed(x, int, "a value") for x in _typed(fields.get("values"), list, "values"))
        rule = _typed(fields.get("rule"), str, "rule")
        return Clue(rule, self._cells(fields.get("cells")), tuple(values))

    def _cells(self, value: Any) -> tuple[Cell, ...]:
        if not _typed(value, list, "cells"):
            raise PuzzleError("no cell was named")
        return tuple(map(self._cell, value))

    def _cell(self, value: Any) -> Cell:
        match value:
            case [int(r), int(c)] if 1 <= r <= self._size[0] and 1 <= c <= self._size[1]:
                return int(r), int(c)
        raise PuzzleError("that cell is not in the grid")


def _typed(value: Any, kind: type[T], name: str) -> T:
    if type(value) is not kind:
        raise PuzzleError(f"{name} must be of type {kind.__name__}")
    return value
