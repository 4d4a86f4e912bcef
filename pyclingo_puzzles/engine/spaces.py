"""Many puzzles at once: those that differ in their givens, clue values and regions."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Any, NamedTuple

from ..kinds.layout import ClueValue, Region
from ..puzzle import Entry, Puzzle, blank, cells, filled
from .circuit import FALSE, TRUE, Body, Circuit
from .codec import codec
from .ground import Ground
from .job import Job


class Space(NamedTuple):
    """The puzzles that differ from a blank one in some of these."""

    puzzle: Puzzle
    givens: Sequence[Entry] = ()
    values: Sequence[int] = ()
    """Each clue has none, one or two of them."""
    regions: int = 0
    """The most that there may be. Each cell is in one; they are connected, and in reading order."""
    region_size: int = 0
    """If set, that of every region."""
    full: bool = False
    """Whether every cell has one of its givens."""


def offered(job: Job) -> list[Entry]:
    """The entries that the rules do not rule out while grounding, in a grid to fill in."""
    found = map(codec(job.kind.answer).read, Ground(job, ()).answers)
    inside = set(cells(job.puzzle.size))
    return sorted(Entry(*x) for x in found if x and x[0] in inside and x[1] > 0)


class Puzzles:
    """A space as free atoms, and what must hold for those to be a puzzle."""

    def __init__(self, job: Job, space: Space, circuit: Circuit) -> None:
        self._blank, self._circuit = space.puzzle, circuit
        self.literals: dict[int, int] = {}
        """By symbol."""
        self.required: list[int] = []
        self._givens = self._slots(job.kind.given, [tuple(x) for x in space.givens])
        self.required += (circuit.any(x.values()) for x in self._givens.values() if space.full)
        clues, numbers = range(1, len(space.puzzle.clues) + 1), range(1, space.regions + 1)
        rows = [(i, k, v) for i in clues for k in (1, 2) for v in space.values]
        self._values = self._slots(ClueValue, rows)
        for i in clues if rows else ():
            first, second = (circuit.any(self._values[i, k].values()) for k in (1, 2))
            self.required.append(circuit.any([first, -second]))
        rows_ = [(cell, b) for cell in cells(space.puzzle.size) for b in numbers]
        self._regions = self._slots(Region, rows_)
        self.required += (circuit.any(slot.values()) for slot in self._regions.values())
        for b in numbers if space.region_size else ():
            members = [slot[b] for slot in self._regions.values()]
            self.required.append(circuit.at_least(space.region_size, members))
        self.required += self._connected(space.regions)
        self.spare = [
            *(
                x
                for slots in (self._givens, self._values)
                for s in slots.values()
                for x in s.values()
            ),
            *(x for slot in self._regions.values() for b, x in slot.items() if b > 1),
        ]
        """A simpler puzzle has fewer of these."""

    def _connected(self, most: int) -> Iterator[int]:
        """Each region starts after the one before it, and spreads from there."""
        circuit, slots = self._circuit, {cell: slot for (cell,), slot in self._regions.items()}
        reached, begun = {cell: circuit.atom() for cell in slots}, [TRUE, *[FALSE] * most]
        for (r, c), slot in slots.items():
            for b, member in slot.items():
                yield circuit.any([-member, begun[b - 1]])
                circuit.define(reached[r, c], Body([member, -begun[b]]))
                for other in filter(
                    slots.__contains__, [(r - 1, c), (r, c - 1), (r, c + 1), (r + 1, c)]
                ):
                    circuit.define(reached[r, c], Body([member, slots[other][b], reached[other]]))
            begun[1:] = (circuit.any([begun[b], member]) for b, member in slot.items())
        yield from reached.values()

    def _slots(self, predicate: Any, rows: list[Any]) -> dict[Any, dict[int, int]]:
        """The rows that differ only in their last argument exclude one another."""
        slots: dict[Any, dict[int, int]] = {}
        for row, symbol in zip(rows, codec(predicate).symbols(rows)):
            slots.setdefault(row[:-1], {})[row[-1]] = self.literals[symbol] = self._circuit.free()
        self.required += (-self._circuit.at_least(2, slot.values()) for slot in slots.values())
        return slots

    def puzzle(self, true: set[int]) -> Puzzle:
        def chosen(slots: dict[Any, dict[int, int]]) -> list[Any]:
            return [(*key, v) for key, slot in slots.items() for v, x in slot.items() if x in true]

        puzzle, values = self._blank, chosen(self._values)
        return replace(
            puzzle,
            grid=filled(puzzle.grid, chosen(self._givens)),
            regions=filled(blank(puzzle.size), chosen(self._regions)) if self._regions else None,
            clues=tuple(
                replace(clue, values=tuple(v for k, _, v in values if k == i))
                for i, clue in enumerate(puzzle.clues, 1)
            ),
        )
