"""One try at making a puzzle. It depends only on its seed, so any worker gives the same one."""

from dataclasses import dataclass, field
from typing import Any, NamedTuple

from ...board import Answer
from ...puzzle import Grid, Puzzle, PuzzleError
from .recipe import Recipe


@dataclass(frozen=True)
class Attempt:
    template: Puzzle
    """The size, the rules and whatever the setter has placed."""
    seed: str
    grade: str | None = None
    symmetry: str = "none"
    givens: int | None = None
    effort: int | None = None
    shading: Grid | None = None
    fewest_numbers: bool = False
    keeping: bool = False
    """Whether the template is a setter's, to which as little as possible should be added."""
    clues: tuple[str, ...] = ()
    """Those that were asked for, beyond the kind's own."""
    recipe: Recipe = field(default_factory=Recipe)
    deadline: float | None = None
    """By the wall clock, which other processes share."""

    @property
    def wants_few_givens(self) -> bool:
        """Whether it is worth trying many ways to choose them."""
        is_quick = max(self.template.size) <= 12 and not (self.effort or self.recipe.invents)
        return is_quick and (self.keeping or bool(self.givens))


@dataclass
class Made:
    puzzle: Puzzle
    solution: Answer
    facts: dict[str, Any] = field(default_factory=dict)
    """Further fields of the result."""
    warnings: tuple[str, ...] = ()


class Miss(NamedTuple):
    reason: str
    final: bool = False
    """Whether every other attempt would fail too."""
    timed_out: bool = False


class GaveUp(PuzzleError):
    """The request was well formed, but no puzzle meets it or none was found."""

    timed_out = False
