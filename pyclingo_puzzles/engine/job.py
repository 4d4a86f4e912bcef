"""One call's worth of input to the engine."""

from dataclasses import dataclass, field, replace
from typing import Self

from ..kinds import KINDS, Kind
from ..puzzle import Grid, Puzzle
from .clock import Clock
from .library import Library
from .program import Program


@dataclass(slots=True)
class Job:
    puzzle: Puzzle
    library: Library
    program: Program
    clock: Clock
    const: tuple[tuple[str, str], ...] = ()
    """The constants to ground with: the puzzle's, unless a tool needs safer ones."""
    threads: int = 1
    heard: dict[str, None] = field(default_factory=dict)
    """What clingo remarked on while grounding, in order and without repeats."""

    @property
    def kind(self) -> Kind:
        return KINDS[self.puzzle.kind]

    @property
    def warnings(self) -> tuple[str, ...]:
        return (*self.puzzle.warnings, *self.program.warnings, *self.heard)

    def on(self, grid: Grid) -> Self:
        """The same rules and clock with other givens."""
        return replace(self, puzzle=replace(self.puzzle, grid=grid))
