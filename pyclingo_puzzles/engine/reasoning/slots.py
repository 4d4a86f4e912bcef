"""The rules, ground once for a solving path, with a literal for each value of each slot.

A slot of two values has one variable: true for 1, and false for 0. Any other has one for each
value. The literal that says "this slot holds this value" is called an *entry*.
"""

from collections.abc import Iterable

from ...board import Choice, Slot
from ...rulebook.relaxing import for_reasoning
from ...rulebook.techniques import Repertoire
from ..job import Job
from ..recording import Recording


class Slots(Recording):
    def __init__(self, job: Job, repertoire: Repertoire, with_givens: bool) -> None:
        self.lemmas = repertoire.lemmas
        self.relaxed = for_reasoning(job.program, repertoire.lemmas, frozenset(repertoire.implied))
        super().__init__(job, self.relaxed.codes, with_givens)
        self.board = job.board
        self.entries: dict[Slot, tuple[int, ...]] = {}
        self.choice: dict[int, Choice] = {}
        """By entry."""
        self.atom: list[int | None] = [None]
        """By variable: its ground atom, 0 for a fact, and None if there is none."""
        for slot, values in self.answers.domains.items():
            atoms, first = self.answers.by_slot[slot], len(self.atom)
            if self.board.is_binary(slot):
                own = [-first, first][-len(values) :]
                self.atom.append(atoms[1])
            else:
                own = list(range(first, first + len(values)))
                self.atom += map(atoms.get, values)
            self.entries[slot] = tuple(own)
            self.choice.update((x, Choice(slot, value)) for x, value in zip(own, values))
        self.entry = {choice: x for x, choice in self.choice.items()}
        self.variable = {atom: x for x, atom in enumerate(self.atom) if atom}
        self.siblings = {x: own for own in self.entries.values() for x in own}
        """By entry, all those of its slot."""

    def slot(self, literal: int) -> Slot:
        return self.choice[abs(literal)].slot

    def entries_of(self, choices: Iterable[tuple[Slot, int]]) -> list[int]:
        """Less those that no slot can hold."""
        return list(filter(None, map(self.entry.get, choices)))  # type: ignore[arg-type]

    def is_binary(self, literal: int) -> bool:
        return -abs(literal) in self.choice
