"""What a study is to run: its sizes, its contenders and its puzzles."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, NamedTuple

from bench.timing import OURS

import pyclingo_puzzles as pz


class Scale(NamedTuple):
    counts: dict[int, int]
    """How many puzzles of each side."""
    limit: float
    """Seconds for one puzzle."""
    levels: tuple[int, ...] = ()
    """Percentages of erased cells."""


@dataclass(frozen=True)
class Contender:
    name: str
    options: dict[str, Any] = field(default_factory=dict)
    """For `pz.solve`."""
    solver: str = OURS
    """Or the name of a peer."""


class Instance(NamedTuple):
    puzzle: pz.Puzzle
    index: int
    level: int = 0

    @property
    def side(self) -> int:
        return self.puzzle.size[0]


@dataclass(frozen=True)
class Plan:
    scale: Scale
    out: Path
    seed: int
    jobs: int
    entrants: tuple[Contender, ...]
    """A user's own rule files and encodings."""

    def hitori(self, counts: dict[int, int]) -> Iterator[Instance]:
        """A larger count only adds puzzles, so a study can be extended later."""
        for side, count in counts.items():
            seed, jobs = self.seed * 1000 + side, self.jobs if count * side > 500 else 1
            made = pz.generate("hitori", size=side, count=count, seed=seed, jobs=jobs)
            yield from (Instance(result.source, index) for index, result in enumerate(made, 1))
