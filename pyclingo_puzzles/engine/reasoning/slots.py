"""The rules, ground once for a solving path, with a literal for each value of each slot.

A slot of two values has one variable: false for the first, and true for the second. Any other has
one for each value. An *entry* is the literal which says that a slot holds a value.
"""

from collections.abc import Iterable, Sequence

from ...board import Choice, Side, Slot
from ...rulebook.relaxing import for_reasoning
from ...rulebook.techniques import Repertoire
from ..job import Job
from ..recording import Recording


class Slots(Recording):
    def __init__(
        self, job: Job, repertoire: Repertoire, facts: list[int], switches: Sequence[Sequence[int]]
    ) -> None:
        self.lemmas = repertoire.lemmas
        self.relaxed = for_reasoning(job.program, repertoire.lemmas, frozenset(repertoire.implied))
        super().__init__(job, self.relaxed.codes, facts, switches)
        self.board = job.board
        self.entries: dict[Slot, tuple[int, ...]] = {}
        self.choice: dict[int, Choice] = {}
        """By entry."""
        self.atom: list[int | None] = [None]
        """By variable: its ground atom, 0 for a fact, and None if there is none."""
        self.entry_of_atom: dict[int, int] = {}
        """The entry of each ground atom."""
        for slot, values in self.answers.domains.items():
            atoms, first = self.answers.by_slot[slot], len(self.atom)
            own = list(range(first, first + len(values)))
            if self.board.is_binary(slot) or (len(values) == 2 and all(map(atoms.get, values))):
                own = [-first, first][-len(values) :]
            self.atom += (atoms.get(value) for x, value in zip(own, values) if x > 0)
            self.entry_of_atom |= {
                atoms[value]: x for x, value in zip(own, values) if atoms.get(value)
            }
            self.entries[slot] = tuple(own)
            self.choice.update((x, Choice(slot, value)) for x, value in zip(own, values))
        self.entry = {choice: x for x, choice in self.choice.items()}
        self.siblings = {x: own for own in self.entries.values() for x in own}
        """By entry, all those of its slot."""
        self.are_marks = all(len(own) <= 2 or self.is_mark(own[0]) for own in self.entries.values())

    def slot(self, literal: int) -> Slot:
        return self.choice[abs(literal)].slot

    def entries_of(self, choices: Iterable[tuple[Slot, int]]) -> list[int]:
        """Less those that no slot can hold."""
        return list(filter(None, map(self.entry.get, choices)))  # type: ignore[arg-type]

    def is_mark(self, literal: int) -> bool:
        """Whether its slot is marked one way or another, and needs no list of candidates."""
        choice = self.choice.get(abs(literal))
        return -abs(literal) in self.choice or bool(choice and isinstance(choice.slot, Side))
