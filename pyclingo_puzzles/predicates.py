"""The clorm predicates of a puzzle's facts and of its answer. This module is public."""

from .kinds.atoms import (
    Border,
    ClueCell,
    ClueRule,
    ClueValue,
    Given,
    Line,
    Number,
    Place,
    Region,
    Shaded,
    Size,
    Strands,
    Value,
)
from .kinds.atoms import CellSign as Sign
from .kinds.sudoku import Box

__all__ = [
    "Border",
    "Box",
    "ClueCell",
    "ClueRule",
    "ClueValue",
    "Given",
    "Line",
    "Number",
    "Place",
    "Region",
    "Shaded",
    "Sign",
    "Size",
    "Strands",
    "Value",
]
