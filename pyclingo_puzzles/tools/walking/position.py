"""What a player knows, and the moves that led there."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from ...engine.reasoning.deducing import Deduction
from ...engine.reasoning.reasoner import Groups
from ...puzzle import Cell, Entry
from ...rulebook.techniques import Technique

if TYPE_CHECKING:
    from ...engine.reasoning.propagation import Argument


@dataclass(slots=True)
class Move:
    technique: str
    weight: float
    """0 is bookkeeping, which is never shown."""
    placed: Sequence[Entry] = ()
    removed: Sequence[Entry] = ()
    """All that it concludes, whether or not that was known."""
    source: tuple[Technique, Deduction] | None = None
    arguments: "Sequence[Callable[[], Argument]]" = ()
    """For a move that comes from the rules themselves: one for each value that it refutes."""
    seen: int = 0
    """How many moves had been made when it was found."""
    alone: list[Entry] = field(default_factory=list)
    """The digits that it leaves alone in their cells, and so places."""


class Position:
    def __init__(
        self, cells: Iterable[Cell], values: range, fills: bool, groups: Groups | None
    ) -> None:
        self.values, self._fills, self._groups = values, fills, groups or Groups([])
        self.known: dict[Cell, int] = {}
        self.candidates = {cell: set(values) for cell in cells}
        """For the cells that are still open."""
        self.history: list[tuple[Entry, bool]] = []
        """Each entry as it was placed or ruled out."""
        self.emptied: Cell | None = None
        """A cell that has no value left."""
        self._left = self._groups.sizes[:]
        self.ready: dict[Technique, list[tuple[int, Entry | None]]] = defaultdict(list)
        """The groups with something to say: one entry is left, or this one is placed."""
        for number, size in enumerate(self._left):
            if size == 1 and not (group := self._groups.all[number]).exclusive:
                self.ready[group.technique].append((number, None))

    def is_open(self, entry: Entry) -> bool:
        return entry[1] in self.candidates.get(entry[0], ())

    def places(self, entry: Entry) -> int:
        """How few entries are left in a set that holds this one and needs one of them."""
        needing = self._groups.needing.get(entry, ())
        return min([len(self.candidates[entry.cell]), *(self._left[k] for k in needing)])

    def clashes(self, entry: Entry) -> bool:
        """Whether a placed entry rules it out, though the bookkeeping has yet to say so."""
        groups = (self._groups.all[k] for k in self._groups.excluding.get(entry, ()))
        return any(self.known.get(x) == v for group in groups for x, v in group.entries)

    def place(self, entry: Entry) -> None:
        cell, value = entry
        if value in self.candidates.get(cell, ()):
            self.known[cell] = value
            self.history.append((entry, True))
            for other in self.candidates.pop(cell):
                if other != value:
                    self._lose(Entry(cell, other))
            groups = self._groups
            for number in groups.excluding.get(entry, ()):
                self.ready[groups.all[number].technique].append((number, entry))

    def remove(self, entries: Iterable[Entry]) -> None:
        candidates = self.candidates
        for entry in entries:
            cell, value = entry
            if value in candidates.get(cell, ()):
                if not self._fills:
                    self.place(Entry(cell, 1 - value))
                    continue
                candidates[cell].remove(value)
                self._lose(entry)
                if not candidates[cell]:
                    self.emptied = self.emptied or cell

    def _lose(self, entry: Entry) -> None:
        self.history.append((entry, False))
        left = self._left
        for number in self._groups.needing.get(entry, ()):
            left[number] -= 1
            if left[number] == 1:
                self.ready[self._groups.all[number].technique].append((number, None))
