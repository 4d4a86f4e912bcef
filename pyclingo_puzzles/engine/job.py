"""One call's worth of input to the engine."""

from dataclasses import dataclass, field, replace
from typing import TYPE_CHECKING, Self

from ..board import Board
from ..kinds import Kind
from ..kinds.atoms import Facts
from ..puzzle import Grid, Puzzle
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
        if self.puzzle.marks or self.puzzle.side_marks:
            self.warn("a player's entries are ignored here; check and steps go by them")

    @property
    def warnings(self) -> tuple[str, ...]:
        return (*self.puzzle.warnings, *self.program.warnings, *self.heard)

    @property
    def board(self) -> Board:
        return self.kind.board(self.puzzle.size)

    def on(self, puzzle: Puzzle) -> Self:
        """The same rules and clock for another puzzle."""
        return replace(self, puzzle=puzzle)

    def on_grid(self, grid: Grid) -> Self:
        return self.on(replace(self.puzzle, grid=grid))

    def facts(self, givens: bool = True, clues: bool = True) -> Facts:
        facts = self.kind.shape_facts(self.puzzle)
        facts |= self.kind.clue_facts(self.puzzle) if clues else {}
        return facts | (self.kind.given_facts(self.puzzle) if givens else {})
