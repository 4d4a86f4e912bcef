"""One module for each kind of puzzle: its clorm predicates, and grids to facts and back."""

from ..puzzle import PuzzleError
from .base import Kind
from .hitori import Hitori
from .sudoku import Sudoku

__all__ = ["KINDS", "Kind", "kind_named"]

KINDS: dict[str, Kind] = {kind.name: kind for kind in (Hitori(), Sudoku())}


def kind_named(name: str) -> Kind:
    if not isinstance(name, str) or name not in KINDS:
        raise PuzzleError(f"unknown kind {name!r}: choose {' or '.join(KINDS)}")
    return KINDS[name]
