"""Hitori: grids to facts and back."""

from collections.abc import Sequence
from typing import Any

from clorm import Predicate

from ..puzzle import Cell, Entry, Puzzle, PuzzleError
from .base import Kind


class Number(Predicate, name="number"):
    cell: tuple[int, int]
    value: int


class Shaded(Predicate, name="shaded"):
    cell: tuple[int, int]


class Hitori(Kind):
    name = "hitori"
    largest_side = 250
    given = Number
    answer = Shaded
    fills_in = False

    def values(self, puzzle: Puzzle) -> range:
        return range(2)

    def arguments(self, entry: Entry) -> tuple[Any, ...]:
        return (entry[0],)

    def entry(self, *arguments: Any) -> Entry:
        return Entry(arguments[0], 1)

    def islands(self, size: tuple[int, int], marks: Sequence[Entry]) -> list[list[Cell]]:
        import networkx as nx  # takes longer to import than most puzzles take to solve

        graph = nx.grid_2d_graph(range(1, size[0] + 1), range(1, size[1] + 1))
        graph.remove_nodes_from(cell for cell, value in marks if value)
        return sorted(map(sorted, nx.connected_components(graph)), key=lambda piece: -len(piece))

    def validate(self, puzzle: Puzzle) -> None:
        super().validate(puzzle)
        if puzzle.box or puzzle.regions:
            raise PuzzleError("a Hitori has no boxes or regions")
