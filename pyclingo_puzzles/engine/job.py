"""One call's worth of input to the engine."""

from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from typing import TYPE_CHECKING, Self

from ..kinds import Kind
from ..puzzle import Clue, Entry, Grid, Puzzle, blank, filled
from ..rulebook.library import Library
from ..rulebook.program import Program
from .clock import Clock

if TYPE_CHECKING:
    from .solving.workbench import Workbench


@dataclass(slots=True)
class Job:
    puzzle: Puzzle
    kind: Kind
    library: Library
    program: Program
    workbench: "Workbench"
    clock: Clock
    threads: int = 1
    heard: dict[str, None] = field(default_factory=dict)
    """The warnings that came up on the way, in order and without repeats."""

    def warn(self, *warnings: str) -> None:
        self.heard.update(dict.fromkeys(warnings))

    def ignore_marks(self) -> None:
        if self.puzzle.marks:
            self.warn("a player's entries are ignored here; check and steps go by them")

    @property
    def warnings(self) -> tuple[str, ...]:
        return (*self.puzzle.warnings, *self.program.warnings, *self.heard)

    def on(self, grid: Grid) -> Self:
        """The same rules and clock with other givens."""
        return replace(self, puzzle=replace(self.puzzle, grid=grid))

    def with_only(self, givens: Iterable[Entry], clues: tuple[Clue, ...]) -> Self:
        grid = filled(blank(self.puzzle.size), givens)
        return replace(self, puzzle=replace(self.puzzle, grid=grid, clues=clues))
