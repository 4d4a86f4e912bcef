"""The facts of clues and regions. Declaring a predicate is slow, so this is imported late."""

from clorm import ConstantStr, Predicate, Raw

from .predicates import Place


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
