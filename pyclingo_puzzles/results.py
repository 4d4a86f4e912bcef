"""What the tools return: frozen values whose fields are those of the JSON records."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Literal

from .puzzle import Cell, Clue, Entry, Grid, Puzzle

Status = Literal["unique", "multiple", "solved", "none", "unknown", "valid", "broken", "error"]


@dataclass(frozen=True)
class Result:
    """The fields that every record has."""

    source: Puzzle = field(repr=False)
    """The puzzle as it was worked on, with the call's rules and constants added."""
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


@dataclass(frozen=True)
class Failure:
    """Stands in a batch for a puzzle that could not be read or worked on."""

    name: str
    message: str
    status: Status = "error"
    kind: str | None = None
    puzzle: Grid | None = None


@dataclass(frozen=True)
class SolveResult(Result):
    solutions: tuple[Grid, ...] = ()
    differences: tuple[Cell, ...] = ()
    """Where the second solution differs from the first."""
    exact: bool = False
    """Whether these are all the solutions that there are."""
    stats: Mapping[str, float] | None = field(default=None, compare=False)


@dataclass(frozen=True)
class CountResult(Result):
    count: int = 0
    exact: bool = False
    stats: Mapping[str, float] | None = field(default=None, compare=False)


def status_of(found: int, exhausted: bool) -> Status:
    """The one place where "unique" and "none" are decided: both need a finished search."""
    if found > 1:
        return "multiple"
    if exhausted:
        return "unique" if found else "none"
    return "solved" if found else "unknown"
