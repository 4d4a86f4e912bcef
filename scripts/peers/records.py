"""A second opinion on a JSON record of any shipped kind, with any shipped rules and clues."""

from typing import Any

Record = dict[str, Any]
Cell = tuple[int, int]
Rows = list[list[int]]
CONFIRMED = "confirmed"


class Unsupported(ValueError):
    """The record has a rule that is not modelled here, so no verdict would mean anything."""


class Board:
    """A record's geometry. Cells count from (1, 1)."""

    def __init__(self, record: Record) -> None:
        self.kind, grid = record["kind"], record["puzzle"]
        self.height, self.width = len(grid), len(grid[0])
        self.rows = [[(r + 1, c + 1) for c in range(self.width)] for r in range(self.height)]
        self.lines = [*self.rows, *map(list, zip(*self.rows))]
        self.cells = [cell for row in self.rows for cell in row]
        self.numbers, self.region = self._held(grid), self._held(record.get("regions") or [])
        self.box, self.const = record.get("box"), dict(record.get("const") or {})
        self.clues = [
            (clue["rule"], list(map(tuple, clue["cells"])), list(clue.get("values", ())))
            for clue in record.get("clues", ())
        ]
        self.rules = set(record.get("rules", ()))

    @staticmethod
    def _held(grid: Rows) -> dict[Cell, int]:
        return {(r, c): v for r, row in enumerate(grid, 1) for c, v in enumerate(row, 1) if v}

    def moves(self, cell: Cell, *steps: Cell) -> list[Cell]:
        reached = [(cell[0] + down, cell[1] + across) for down, across in steps]
        return [(r, c) for r, c in reached if 0 < r <= self.height and 0 < c <= self.width]

    def pairs(self, *steps: Cell) -> list[tuple[Cell, Cell]]:
        return [(x, y) for x in self.cells for y in self.moves(x, *steps)]

    def beside(self, cell: Cell) -> list[Cell]:
        return self.moves(cell, (0, 1), (1, 0), (0, -1), (-1, 0))

    def regions(self) -> list[list[Cell]]:
        labels = sorted(set(self.region.values()))
        return [[x for x in self.region if self.region[x] == label] for label in labels]


def solutions(record: Record, limit: int = 2) -> list[Rows]:
    """Fewer than `limit` are all that there are."""
    from . import filling, shading

    board = Board(record)
    if record.get("encodings"):
        raise Unsupported("the record is played by encodings of its own")
    for family in shading, filling:
        if board.kind in family.KINDS:
            return family.solutions(board, limit)
    raise Unsupported(f"no model of the kind {board.kind}")


def verdict(record: Record) -> str:
    """CONFIRMED if the record's stated solution is its only one, or else what is wrong."""
    found = solutions(record)
    if len(found) != 1:
        return "several solutions" if found else "no solution"
    stated = record.get("solutions") or [record.get("solution") or []]
    same = [list(map(list, grid)) for grid in stated] == found
    return CONFIRMED if same else "one solution, but not the stated one"
