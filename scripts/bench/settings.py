"""What the user asked for, as every group of measurements gets it."""

from dataclasses import dataclass, field
from pathlib import Path

import peers

from .folders import PuzzleSet

RESULTS = Path(__file__).resolve().parents[2] / "results"


@dataclass
class Settings:
    repeats: int
    quick: bool
    limit: float
    """Seconds for one hard variant."""
    out: Path
    sets: list[PuzzleSet] = field(default_factory=list)
    folders: list[Path] = field(default_factory=list)

    def scaled(self, usual: int, quick: int = 2) -> int:
        return quick if self.quick else usual

    def given(self, group: str) -> list[PuzzleSet]:
        sets = (x for x in self.sets if x.group == group)
        return [x._replace(puzzles=x.puzzles[: self.scaled(len(x.puzzles), 3)]) for x in sets]


def present(*names: str) -> list[str]:
    return [name for name in names if not peers.absence(name)]
