"""Which named constraint each clause comes from. A whole clue, or a rule at one place, is one."""

from collections import defaultdict
from collections.abc import Callable, Collection
from functools import cache
from typing import NamedTuple

from ...board import Choice, Slot
from ...puzzle import Cell
from ...rulebook.parsing import Statement
from ...rulebook.relaxing import Relaxed
from ..job import Job
from ..naming import slots_named
from ..native import Native
from ..sat.clauses import Clauses


class Idea(NamedTuple):
    name: str
    """The constraint's; empty for the plain fact that a cell holds some value."""
    cells: tuple[Cell, ...]
    clue: int | None = None
    """The index of the clue that it is."""
    is_basic: bool = False
    """Whether it is one of the kind's own rules, which the named techniques cover."""
    instance: int = 0
    """Tells apart the instances of a constraint that names no cell."""


Label = frozenset[int]
"""Some ideas, by their numbers."""
FREE: Label = frozenset()


class Ideas:
    def __init__(
        self,
        job: Job,
        cnf: Clauses,
        relaxed: Relaxed,
        basics: Collection[Statement],
        is_unspoken: Callable[[Choice, Choice], bool],
    ) -> None:
        """A clash that `is_unspoken`, such as two equal digits in a house, costs nothing."""
        self.all: list[Idea] = []
        self._labels: dict[Idea, Label] = {}
        self.of_clause: dict[int, Label] = {}
        self.about: dict[Slot, set[int]] = defaultdict(set)
        """The ideas that speak of each slot."""
        self._clues, self._constraints = job.puzzle.clues, relaxed.constraints
        self._cells = cache(
            lambda x: job.board.cells_at(*slots_named([Native.symbol(x)], job.board))
        )
        self._number = cache(lambda handle: str(Native.symbol(handle)))
        shortcuts = (x for x in job.program.shortcuts if x.premises <= set(basics))
        self._basics = {*basics, *(s for shortcut in shortcuts for s in shortcut.statements)}
        known: dict[int, Label] = {}
        for index, broken in cnf.origins.items():
            clause = cnf.clauses[index]
            entries = [cnf.choices[abs(x) - 1] for x in clause if abs(x) <= len(cnf.choices)]
            if len(clause) == len(entries) == 2 and max(clause) < 0 and is_unspoken(*entries):
                continue
            if broken not in known:
                known[broken] = self.label(self._idea(broken))
            self.of_clause[index] = known[broken]
            for entry in entries:
                self.about[entry.slot] |= known[broken]
        # That a digit has a place in a house says nothing of what else its cells may hold.
        basic = {number for number, idea in enumerate(self.all) if idea.is_basic}
        for number, idea in enumerate(self.all):
            for cell in idea.cells:
                self.about[cell].add(number)
        for numbers in self.about.values():
            numbers -= basic

    def label(self, idea: Idea) -> Label:
        if idea not in self._labels:
            self._labels[idea] = frozenset([len(self.all)])
            self.all.append(idea)
        return self._labels[idea]

    def _idea(self, broken: int) -> Idea:
        number, named, variables, _ = Native.arguments(broken)
        constraint, values = (
            self._constraints[int(self._number(number))],
            Native.arguments(variables),
        )
        cells = {cell for x in (*Native.arguments(named), *values) for cell in self._cells(x)}
        for index, clue in enumerate(self._clues):
            if (
                self._number(values[constraint.clue]) == str(index + 1)
                if constraint.clue is not None
                else clue.rule == constraint.name and cells and cells.issubset(clue.cells)
            ):
                return Idea(clue.rule, tuple(clue.cells), index)
        statement = constraint.statement
        basic = statement in self._basics or "shortcut" in statement.flags
        return Idea(constraint.name, tuple(sorted(cells)), None, basic, 0 if cells else variables)
