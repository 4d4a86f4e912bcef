"""What the user asked for, as every group of measurements gets it."""

from dataclasses import dataclass, field
from pathlib import Path

import peers

from .folders import PuzzleSet
from .timing import OURS

RESULTS = Path(__file__).resolve().parents[2] / "results"


@dataclass
class Settings:
    repeats: int
    quick: bool
    limit: float
    """Seconds for one large Sudoku."""
    sets: list[PuzzleSet] = field(default_factory=list)

    def scaled(self, usual: int, quick: int = 2) -> int:
        return quick if self.quick else usual


def present(*names: str) -> list[str]:
    return [name for name in names if not peers.absence(name)]


def label(side: str) -> str:
    return side if side == OURS else peers.PEERS[side].label
