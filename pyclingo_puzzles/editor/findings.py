"""What the analyst has to say."""

from dataclasses import dataclass, field

from ..puzzle import Cell, Clue, Entry, Puzzle, SideEntry, numbers
from ..results import GradeResult, Marks, Repair, Status, Step, StepsResult
from ..tools.walking.course import Course
from .trials import Choices


@dataclass(frozen=True)
class Findings:
    """What is proved about `puzzle` so far. The status comes first, and the rest follows."""

    puzzle: Puzzle
    status: Status = "unknown"
    candidates: Marks = ()
    undecided: Marks = ()
    """The values still being tried, which `candidates` leaves out. Empty once there are none."""
    side_candidates: tuple[SideEntry, ...] = ()
    side_undecided: tuple[SideEntry, ...] = ()
    up_to: str | None = None
    """If set, the candidates are those that a player of this grade would have."""
    conflict: tuple[Cell, ...] = ()
    conflict_clues: tuple[Clue, ...] = ()
    conflict_is_minimal: bool = True
    grade: GradeResult | None = None
    hint_wanted: bool = False
    hint: Step | None = None
    hinted: tuple[Entry, ...] = ()
    hinted_sides: tuple[SideEntry, ...] = ()
    """What the hints have placed so far."""
    repairs: tuple[Repair, ...] = ()
    repair_clues: tuple[Clue, ...] = ()
    reason: str = ""
    """Comes with the repairs."""
    spare: tuple[tuple[Cell, ...], tuple[Clue, ...]] | None = None
    path: StepsResult | None = None
    course: Course = field(default_factory=Course)
    selected: Clue | None = None
    """One of the puzzle's clues, or one that waits for its value."""
    choices: Choices | None = None
    """The values that the selected clue could have."""
    error: str = ""
    warnings: tuple[str, ...] = ()
    misdrawn: bool = False
    """Whether the picture says something else than the puzzle. One of the warnings says what."""
    done: bool = False

    @property
    def verdict(self) -> str:
        """The status, but "unique" never stands over no puzzle, or the picture of another."""
        puzzle = self.puzzle
        if self.status != "unique":
            return self.status
        if not (numbers(puzzle) or puzzle.signs or puzzle.clues or puzzle.regions):
            return "empty"
        return "misdrawn" if self.misdrawn else self.status

    def values(self, cell: Cell) -> tuple[tuple[int, ...], tuple[int, ...]]:
        """The cell's candidates, and its undecided values."""
        r, c = cell[0] - 1, cell[1] - 1
        proved = self.candidates[r][c] if self.candidates else ()
        return proved, self.undecided[r][c] if self.undecided else ()
