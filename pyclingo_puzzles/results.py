"""What the tools return: frozen values whose fields are those of the JSON records."""

import json
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import chain, zip_longest
from typing import Any, ClassVar, Literal

from .board import Answer, Board
from .puzzle import Cell, CellPair, Clue, Drawn, Entry, Grid, Puzzle, SideEntry, described

Status = Literal["unique", "multiple", "solved", "none", "unknown", "valid", "broken", "error"]


GRADES = ("easy", "medium", "hard", "expert")
_TELLING, _COUNTED = ("count", "grade", "score", "seed"), ("steps", "violations", "warnings")


class Recorded:
    write_record: ClassVar[Callable[[Any], str]]
    """Records need the formats, which need the results, so the package sets this."""

    def record(self) -> dict[str, Any]:
        """What the command writes with --json."""
        found: dict[str, Any] = json.loads(Recorded.write_record(self))
        return found


@dataclass(frozen=True, repr=False)
class Result(Drawn, Recorded):
    """The fields that every record has."""

    source: Puzzle = field(repr=False)
    """The puzzle as it was worked on, with the call's rules, constants and encodings added."""
    status: Status
    timed_out: bool = field(default=False, kw_only=True)
    warnings: tuple[str, ...] = field(default=(), kw_only=True)

    @property
    def name(self) -> str:
        return self.source.name

    @property
    def kind(self) -> str:
        return self.source.kind

    @property
    def puzzle(self) -> Grid:
        return self.source.grid

    @property
    def rules(self) -> tuple[str, ...]:
        return self.source.rules

    def __repr__(self) -> str:
        own = vars(self)
        parts = [self.status, *(f"{k}={own[k]!r}" for k in _TELLING if own.get(k) is not None)]
        parts += (f"{k}: {len(own[k])}" for k in _COUNTED if own.get(k))
        if self.timed_out:
            parts.append("timed out")
        return f"<{type(self).__name__} {', '.join(parts)} for {described(self.source)}>"


@dataclass(frozen=True)
class Failure(Recorded):
    """Stands in a batch for a puzzle that could not be read or worked on."""

    name: str
    message: str
    status: Status = "error"
    kind: str | None = None
    puzzle: Grid | None = None


Sides = tuple[CellPair, ...]
"""In reading order, and each as many times as it has strands."""


@dataclass(frozen=True, repr=False)
class Solved(Result):
    """A result with solutions. Each is a grid, with the lines and the borders of the same index."""

    solutions: tuple[Grid, ...] = ()
    lines: tuple[Sides, ...] = field(default=(), kw_only=True)
    borders: tuple[Sides, ...] = field(default=(), kw_only=True)

    def answers(self, board: Board) -> list[Answer]:
        parts = zip_longest(self.solutions, self.lines, self.borders)
        if not board.side_layers:  # a batch prints thousands of these
            return [Answer(board, tuple(chain(*grid))) for grid in self.solutions]
        return [board.answer(board.read(*each)) for each in parts]


def solution_fields(answers: Sequence[Answer]) -> dict[str, Any]:
    """The fields of `Solved` for these."""
    fields: dict[str, Any] = {"solutions": tuple([answer.grid for answer in answers])}
    for layer in answers[0].board.side_layers if answers else ():
        fields[f"{layer}s"] = tuple(answer.sides(layer) for answer in answers)
    return fields


@dataclass(frozen=True, repr=False)
class SolveResult(Solved):
    differences: tuple[Cell, ...] = ()
    """Where the second solution differs from the first."""
    exact: bool = False
    """Whether these are all the solutions that there are."""
    stats: Mapping[str, float] | None = field(default=None, compare=False)
    shown: tuple[tuple[str, ...], ...] = ()
    """With `show`: for each solution, the atoms that the rules' own `#show` statements name."""
    side_differences: tuple[SideEntry, ...] = ()
    """What the second solution has on the sides where it differs."""


@dataclass(frozen=True, repr=False)
class CountResult(Result):
    count: int = 0
    exact: bool = False
    stats: Mapping[str, float] | None = field(default=None, compare=False)


@dataclass(frozen=True)
class Violation:
    """One instance of a constraint, told as the way it is or would be broken."""

    rule: str
    cells: tuple[Cell, ...]
    message: str
    location: str = ""
    """The file and line of the constraint."""
    sides: tuple[SideEntry, ...] = ()
    """The player's lines and borders that it is about."""


@dataclass(frozen=True, repr=False)
class CheckResult(Result):
    violations: tuple[Violation, ...] = ()
    complete: bool = False
    """Whether every cell was filled in. If not, `valid` only says that nothing is broken yet."""


Marks = tuple[tuple[tuple[int, ...], ...], ...]


@dataclass(frozen=True, repr=False)
class CandidatesResult(Result):
    candidates: Marks = ()
    """For each cell, the values seen in some solution."""
    undecided: Marks = ()
    """For each cell, the values that time ran out on. Empty if it did not."""
    up_to: str | None = None
    """If set, `candidates` are instead those that deductions up to this grade leave."""
    side_candidates: tuple[SideEntry, ...] = ()
    side_undecided: tuple[SideEntry, ...] = ()


@dataclass(frozen=True)
class Repair:
    """Removing this given makes the puzzle solvable, and so does changing it to any of `values`."""

    cell: Cell
    values: tuple[int, ...]


@dataclass(frozen=True, repr=False)
class ExplainResult(Solved):
    conflict: tuple[Cell, ...] = ()
    """With `conflict_clues`, what cannot stand together, though it can without any one."""
    conflict_clues: tuple[Clue, ...] = ()
    conflict_constraints: tuple[Violation, ...] = ()
    """Any grid that keeps the conflict breaks one of these."""
    repairs: tuple[Repair, ...] = ()
    repair_clues: tuple[Clue, ...] = ()
    ambiguous: tuple[Cell, ...] = ()
    additions: tuple[Entry, ...] = ()
    all_additions_needed: bool = False
    """If not, any one of them makes the puzzle unique."""
    redundant: tuple[Cell, ...] = ()
    """Givens that could each be dropped, though perhaps not two at once."""
    redundant_clues: tuple[Clue, ...] = ()
    reason: str = ""
    """Why there is no solution, in a few sentences."""
    conflict_is_minimal: bool = True
    """False where no given can be spared anyway; the conflict then only says where to look."""
    ambiguous_sides: tuple[SideEntry, ...] = ()
    """Each value of each side that is not the same in all solutions."""
    side_additions: tuple[SideEntry, ...] = ()


@dataclass(frozen=True)
class Step:
    technique: str
    reason: str
    cells: tuple[Cell, ...] = ()
    """The cells that the reasoning rests on."""
    placed: tuple[Entry, ...] = ()
    removed: tuple[Entry, ...] = ()
    """Candidates ruled out. Those that a placed digit rules out of its houses are not listed."""
    details: tuple[str, ...] = ()
    """The whole argument, a sentence at a time, where it is too long for `reason`."""
    placed_sides: tuple[SideEntry, ...] = ()
    removed_sides: tuple[SideEntry, ...] = ()
    sides: tuple[SideEntry, ...] = ()
    """For a mistake, the player's lines and borders that are at fault."""


@dataclass(frozen=True, repr=False)
class StepsResult(Result):
    steps: tuple[Step, ...] = ()
    stopped: str | None = None
    """Why the path ends before the grid is full."""
    conflict: tuple[Cell, ...] = ()
    """With `conflict_clues`, what the path to a contradiction rests on."""
    conflict_clues: tuple[Clue, ...] = ()


@dataclass(frozen=True, repr=False)
class GradeResult(Result):
    """Only a unique puzzle has a grade."""

    grade: str | None = None
    score: float | None = None
    technique: str | None = None
    """The hardest one needed."""
    workload: float | None = None
    """It grows with a person's solving time, within a kind."""


@dataclass(frozen=True, repr=False)
class GenerateResult(Solved):
    seed: int = 0
    grade: str | None = None
    score: float | None = None
    minimal: bool | None = None
    """Whether it is proved that no given can go."""
    numbers: int | None = None
    """With `fewest_numbers`: the puzzle uses 1 to this."""
    numbers_lower_bound: int | None = None
    """The fewest with which the shading is a solution at all."""
    optimal: bool | None = None
    """Whether `numbers` is proved the fewest that make it the only solution."""


@dataclass(frozen=True, repr=False)
class Witness(Drawn):
    """A puzzle and a grid that one side accepts as its solution, and the other rejects."""

    source: Puzzle
    solution: Grid
    accepted_by: str
    rejected_by: str
    violations: tuple[Violation, ...]
    lines: Sides = ()
    borders: Sides = ()

    @property
    def puzzle(self) -> Grid:
        return self.source.grid

    def answer(self, board: Board) -> Answer:
        return board.answer(board.read(self.solution, self.lines, self.borders))

    def __repr__(self) -> str:
        return f"<Witness that {self.rejected_by} rejects, for {described(self.source)}>"


@dataclass(frozen=True)
class RaceTotals:
    """One side's totals over the puzzles of a race."""

    name: str
    statuses: Mapping[str, int]
    grounding_seconds: float
    solving_seconds: float
    atoms: int
    rules: int
    conflicts: int


@dataclass(frozen=True, repr=False)
class CompareResult(Drawn, Recorded):
    name: str
    against: str
    status: Literal["same", "differs", "unknown", "error"]
    kind: str | None = None
    shapes: tuple[str, ...] = ()
    """Those on which the two were proved the same."""
    covers: tuple[str, ...] = ()
    """For each of them, just which puzzles that holds for."""
    witness: Witness | None = None
    race: tuple[RaceTotals, ...] = field(default=(), compare=False)
    """The first side's figures, then this one's."""
    message: str = ""
    timed_out: bool = False
    warnings: tuple[str, ...] = ()
    bounds: str = ""
    """The limits of what was proved, in one line."""

    def __repr__(self) -> str:
        return f"<CompareResult {self.status} for {self.name} against {self.against}>"


@dataclass(frozen=True)
class Rule:
    name: str
    kind: str
    summary: str
    clue: str
    """How its clues are typed in an instance file; empty for a rule of the whole grid."""
    constants: Mapping[str, str]
    file: str


def status_of(found: int, exhausted: bool) -> Status:
    """The one place where "unique" and "none" are decided: both need a finished search."""
    if found > 1:
        return "multiple"
    if exhausted:
        return "unique" if found else "none"
    return "solved" if found else "unknown"
