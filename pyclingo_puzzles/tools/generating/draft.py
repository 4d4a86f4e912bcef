"""A puzzle in the making."""

from collections.abc import Iterable
from dataclasses import dataclass, replace

from ...puzzle import Cell, Clue, Entry, Grid, Puzzle, filled

Hint = Entry | Clue
Orbit = tuple[Hint, ...]
"""Givens, numbers or clues that the symmetry keeps or drops together."""


def cells_of(orbit: Orbit) -> list[Cell]:
    return [cell for x in orbit for cell in (x.cells if isinstance(x, Clue) else [x.cell])]


def is_given(orbit: Orbit) -> bool:
    return isinstance(orbit[0], Entry)


@dataclass(frozen=True)
class Draft:
    base: Puzzle
    """The setter's own, with any regions that were invented."""
    solution: Grid
    frame: tuple[Clue, ...] = ()
    """Clues that divide up the grid."""
    hints: tuple[Orbit, ...] = ()
    """All else that is true of the solution and could be shown."""

    def puzzle(self, chosen: Iterable[Orbit]) -> Puzzle:
        hints = [hint for orbit in chosen for hint in orbit]
        grid = filled(self.base.grid, (x for x in hints if isinstance(x, Entry)))
        clues = *self.frame, *(x for x in hints if isinstance(x, Clue))
        in_order = sorted(clues, key=lambda clue: (clue.rule, clue.cells))
        return replace(self.base, grid=grid, clues=(*self.base.clues, *in_order))
