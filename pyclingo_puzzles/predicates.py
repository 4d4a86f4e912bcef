"""The clorm predicates of a puzzle's facts and of its answer. This module is public."""

from .kinds.atoms import (
    ClueCell,
    ClueRule,
    ClueValue,
    Given,
    Number,
    Place,
    Region,
    Shaded,
    Size,
    Value,
)
from .kinds.sudoku import Box

__all__ = [
    "Box",
    "ClueCell",
    "ClueRule",
    "ClueValue",
    "Given",
    "Number",
    "Place",
    "Region",
    "Shaded",
    "Size",
    "Value",
]
