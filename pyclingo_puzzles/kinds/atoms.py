"""The facts and answer atoms of every puzzle."""

from functools import cache
from typing import Any

from clorm import ConstantStr, Predicate, Raw

Facts = dict[type[Predicate], list[Any]]
"""For each predicate, the arguments of each of its facts."""


class Place(Predicate, is_tuple=True):
    row: int
    column: int


class Size(Predicate, name="grid"):
    rows: int
    columns: int


class Given(Predicate, name="given"):
    cell: Place
    value: int


class Value(Predicate, name="value"):
    cell: Place
    value: int


class Number(Predicate, name="number"):
    cell: Place
    value: int


class Shaded(Predicate, name="shaded"):
    cell: Place


@cache
def signature(predicate: type[Predicate]) -> tuple[str, int]:
    return predicate.meta.name, predicate.meta.arity


class Region(Predicate, name="region"):
    cell: Place
    number: int


class ClueRule(Predicate, name="clue"):
    id: int
    rule: ConstantStr


class ClueCell(Predicate, name="clue_cell"):
    id: int
    position: int
    cell: Place


class ClueValue(Predicate, name="clue_value"):
    id: int
    position: int
    value: int


class Malformed(Predicate, name="malformed"):
    clue: Raw
    why: Raw


class NewClue(Predicate, name="new_clue"):
    id: int
    rule: ConstantStr
