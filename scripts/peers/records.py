"""A second opinion on a JSON record of any shipped kind, with any shipped rules and clues."""

from itertools import zip_longest
from typing import Any, NamedTuple

Record = dict[str, Any]
Cell = tuple[int, int]
Side = tuple[Cell, Cell]
Rows = list[list[int]]
CONFIRMED = "confirmed"


class Unsupported(ValueError):
    """The record has a rule that is not modelled here, so no verdict would mean anything."""


class Answer(NamedTuple):
    grid: Rows
    lines: list[Side]
    borders: list[Side]


class Board:
    """A record's geometry. Cells count from (1, 1)."""

    def __init__(self, record: Record) -> None:
        self.kind, grid = record["kind"], record["puzzle"]
        self.height, self.width = len(grid), len(grid[0])
        self.rows = [[(r + 1, c + 1) for c in range(self.width)] for r in range(self.height)]
        self.lines = [*self.rows, *map(list, zip(*self.rows))]
        self.cells = [cell for row in self.rows for cell in row]
        self.numbers, self.region = self._held(grid), self._held(record.get("regions") or [])
        self.numbers |= dict.fromkeys(map(tuple, record.get("zeros", ())), 0)
        self.signs = {tuple(x["cell"]): x["sign"] for x in record.get("signs", ())}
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


def answers(record: Record, limit: int = 2) -> list[Answer]:
    """Fewer than `limit` are all that there are."""
    from . import drawing, filling, shading

    board = Board(record)
    if record.get("encodings"):
        raise Unsupported("the record is played by encodings of its own")
    if board.kind in drawing.KINDS:
        return drawing.answers(board, limit)
    for family in shading, filling:
        if board.kind in family.KINDS:
            return [Answer(grid, [], []) for grid in family.solutions(board, limit)]
    raise Unsupported(f"no model of the kind {board.kind}")


def solutions(record: Record, limit: int = 2) -> list[Rows]:
    """The grids of the answers."""
    return [answer.grid for answer in answers(record, limit)]


def stated(record: Record) -> list[Answer]:
    """`lines` and `borders` hold a list for each of `solutions`, or the sides of `solution`."""
    layers = [record.get(name) or [] for name in ("lines", "borders")]
    if not (grids := record.get("solutions")):
        grids, layers = [record.get("solution") or []], [[sides] for sides in layers]
    return [
        Answer(list(map(list, grid)), *(sorted((tuple(x), tuple(y)) for x, y in s) for s in sides))
        for grid, *sides in zip_longest(grids, *layers, fillvalue=())
    ]


def verdict(record: Record) -> str:
    """CONFIRMED if the record's stated solution is its only one, or else what is wrong."""
    found = answers(record)
    if len(found) != 1:
        return "several solutions" if found else "no solution"
    return CONFIRMED if stated(record) == found else "one solution, but not the stated one"
