"""What a player knows, and the moves that led there. Entries and literals are the engine's."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from ...board import Slot
from ...engine.reasoning.arguing import Argument
from ...engine.reasoning.deducing import Deduction, Groups
from ...engine.reasoning.slots import Slots
from ...rulebook.techniques import Technique

if TYPE_CHECKING:
    from ...engine.reasoning.trying import Trial


@dataclass(slots=True)
class Move:
    name: str
    weight: float
    """0 is bookkeeping, which is never shown."""
    concluded: Sequence[int]
    """Literals, whether or not they were known."""
    reason: "Deduction | Trial | list[Argument] | None" = None
    """A technique's pattern; an idea whose ways were tried; or an argument for each literal."""
    technique: Technique | None = None
    seen: int = 0
    """How many moves had been made when it was found."""
    alone: list[int] = field(default_factory=list)
    """What it places besides: digits left alone in their cells, and marks that are carried on."""


class Position:
    def __init__(self, slots: Slots, groups: Groups) -> None:
        self.slots, self._groups = slots, groups
        self.open, self.placed = set(slots.choice), set[int]()
        """Entries."""
        self.unsettled = dict(slots.entries)
        self.history: list[int] = []
        """Each literal as it came true."""
        self.emptied: Slot | None = None
        """A slot that has no value left."""
        self._left = groups.sizes[:]
        self.ready: dict[Technique, list[tuple[int, int]]] = defaultdict(list)
        """The groups with something to say: one entry is left (0), or this one is placed."""
        for number, group in enumerate(groups.all):
            if len(group.entries) == 1 and not group.exclusive:
                self.ready[group.technique].append((number, 0))

    def is_news(self, literal: int) -> bool:
        return literal in self.open or -literal in self.open

    def left(self, slot: Slot) -> list[int]:
        """The values that it may still hold."""
        entries = (
            x for x in self.slots.entries.get(slot, ()) if x in self.open or x in self.placed
        )
        return [self.slots.choice[x].value for x in entries]

    def places(self, entry: int) -> int:
        """How few entries are left in a set that holds this one and needs one of them."""
        needing = (self._left[number] for number in self._groups.needing.get(entry, ()))
        return min([len(self.open.intersection(self.slots.siblings[entry])), *needing])

    def clashes(self, entry: int) -> bool:
        """Whether a placed entry rules it out, though the bookkeeping has yet to say so."""
        groups = (self._groups.all[number] for number in self._groups.excluding.get(entry, ()))
        return any(not self.placed.isdisjoint(group.entries) for group in groups)

    def settle(self, literals: Iterable[int]) -> None:
        open_, siblings, groups = self.open, self.slots.siblings, self._groups
        for literal in literals:
            if literal in open_:
                open_.remove(literal)
                self.placed.add(literal)
                self.history.append(literal)
                del self.unsettled[self.slots.choice[literal].slot]
                for other in sorted(open_.intersection(siblings[literal])):
                    self._lose(other)
                for number in groups.excluding.get(literal, ()):
                    self.ready[groups.all[number].technique].append((number, literal))
            elif -literal in open_:
                self._lose(-literal)
                if open_.isdisjoint(siblings[-literal]):
                    self.emptied = self.emptied or self.slots.slot(literal)

    def _lose(self, entry: int) -> None:
        self.open.remove(entry)
        self.history.append(-entry)
        left = self._left
        for number in self._groups.needing.get(entry, ()):
            left[number] -= 1
            if left[number] == 1:
                self.ready[self._groups.all[number].technique].append((number, 0))
