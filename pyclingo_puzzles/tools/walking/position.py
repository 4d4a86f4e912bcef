"""What a player knows, and the moves that led there."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from ...board import Board, Choice, Slot
from ...engine.reasoning.deducing import Deduction
from ...engine.reasoning.reasoner import Groups
from ...rulebook.techniques import Technique

if TYPE_CHECKING:
    from ...engine.reasoning.propagation import Argument


@dataclass(slots=True)
class Move:
    technique: str
    weight: float
    """0 is bookkeeping, which is never shown."""
    placed: Sequence[Choice] = ()
    removed: Sequence[Choice] = ()
    """All that it concludes, whether or not that was known."""
    source: tuple[Technique, Deduction] | None = None
    arguments: "Sequence[Callable[[], Argument]]" = ()
    """For a move that comes from the rules themselves: one for each value that it refutes."""
    seen: int = 0
    """How many moves had been made when it was found."""
    alone: list[Choice] = field(default_factory=list)
    """The digits that it leaves alone in their cells, and so places."""


class Position:
    def __init__(self, board: Board, domains: Mapping[Slot, Sequence[int]], groups: Groups) -> None:
        self.board, self.domains, self._groups = board, domains, groups
        self.known: dict[Slot, int] = {}
        self.candidates = {slot: set(values) for slot, values in domains.items()}
        """For the slots that are still open."""
        self.history: list[tuple[Choice, bool]] = []
        """Each entry as it was placed or ruled out."""
        self.emptied: Slot | None = None
        """A slot that has no value left."""
        self._left = self._groups.sizes[:]
        self.ready: dict[Technique, list[tuple[int, Choice | None]]] = defaultdict(list)
        """The groups with something to say: one entry is left, or this one is placed."""
        for number, size in enumerate(self._left):
            if size == 1 and not (group := self._groups.all[number]).exclusive:
                self.ready[group.technique].append((number, None))
        for choice in groups.needing:
            if not self.is_open(choice):
                self._lose(choice)

    def choices(self, slot: Slot) -> list[Choice]:
        return [Choice(slot, value) for value in self.domains.get(slot, ())]

    def is_binary(self, slot: Slot) -> bool:
        """Whether ruling out one value places the other."""
        return slot in self.domains and self.board.is_binary(slot)

    def is_open(self, entry: Choice) -> bool:
        return entry[1] in self.candidates.get(entry[0], ())

    def places(self, entry: Choice) -> int:
        """How few entries are left in a set that holds this one and needs one of them."""
        needing = self._groups.needing.get(entry, ())
        return min([len(self.candidates[entry.slot]), *(self._left[k] for k in needing)])

    def clashes(self, entry: Choice) -> bool:
        """Whether a placed entry rules it out, though the bookkeeping has yet to say so."""
        groups = (self._groups.all[k] for k in self._groups.excluding.get(entry, ()))
        return any(self.known.get(x) == v for group in groups for x, v in group.entries)

    def place(self, entry: Choice) -> None:
        slot, value = entry
        if value in self.candidates.get(slot, ()):
            self.known[slot] = value
            self.history.append((entry, True))
            for other in self.candidates.pop(slot):
                if other != value:
                    self._lose(Choice(slot, other))
            groups = self._groups
            for number in groups.excluding.get(entry, ()):
                self.ready[groups.all[number].technique].append((number, entry))

    def remove(self, entries: Iterable[Choice]) -> None:
        candidates = self.candidates
        for entry in entries:
            slot, value = entry
            if value in candidates.get(slot, ()):
                if self.is_binary(slot):
                    self.place(Choice(slot, 1 - value))
                    continue
                candidates[slot].remove(value)
                self._lose(entry)
                if not candidates[slot]:
                    self.emptied = self.emptied or slot

    def _lose(self, entry: Choice) -> None:
        self.history.append((entry, False))
        left = self._left
        for number in self._groups.needing.get(entry, ()):
            left[number] -= 1
            if left[number] == 1:
                self.ready[self._groups.all[number].technique].append((number, None))
