"""A solver on which constraints may be broken, and can say which are."""

from collections import defaultdict
from collections.abc import Callable
from functools import cached_property

from ..puzzle import Cell, Puzzle, cell_name
from ..results import Violation
from . import capi
from .clock import Clock, OutOfTime
from .constraints import BROKEN, SLOT, Constraint, Relaxed, as_cell, fill, in_words, relax
from .facts import add_givens, add_layout
from .job import Job
from .solver import Solver


class Namer:
    """Turns a `_broken` atom into a rule, cells and a sentence."""

    def __init__(self, relaxed: Relaxed, atoms: Callable[[str, int], dict[int, int]]) -> None:
        self._constraints, self._atoms = relaxed.constraints, atoms
        self._named: dict[int, tuple[Constraint, Violation]] = {}

    @cached_property
    def _slots(self) -> dict[tuple[int, int, int], list[str]]:
        slots = defaultdict(list)
        for symbol in sorted(map(capi.symbol, self._atoms(*SLOT))):
            number, variables, position, value = symbol.arguments
            slots[number.number, capi.handle(variables), position.number].append(in_words(value))
        return slots

    def name(self, broken: int, puzzle: Puzzle) -> tuple[Constraint, Violation]:
        if broken in self._named:
            return self._named[broken]
        number, named, variables, slots = capi.symbol(broken).arguments
        constraint = self._constraints[number.number]
        rows, columns = puzzle.size
        found = filter(None, map(as_cell, [*named.arguments, *variables.arguments]))
        cells = [c for c in dict.fromkeys(found) if 1 <= c[0] <= rows and 1 <= c[1] <= columns]
        if constraint.clue is not None:
            clue = variables.arguments[constraint.clue].number
            cells = cells or list(puzzle.clues[clue - 1].cells)
        texts = [
            in_words(slot)
            or " or ".join(self._slots.get((number.number, capi.handle(variables), k), ["nothing"]))
            for k, slot in enumerate(slots.arguments)
        ]
        message = fill(constraint.template, texts) or constraint.name
        if cells and not any(cell_name(cell) in message for cell in cells):
            message = with_cells(message, cells)
        violation = Violation(constraint.name, tuple(cells), message, constraint.statement.place)
        self._named[broken] = constraint, violation
        return constraint, violation


def with_cells(message: str, cells: list[Cell]) -> str:
    names = ", ".join(map(cell_name, cells[:12])) + ", ..." * (len(cells) > 12)
    return f"{message} ({names})" if cells else message


class Lenient(Solver):
    def __init__(self, job: Job, with_givens: bool, shortcuts: bool) -> None:
        relaxed = relax(job.program, job.kind, shortcuts)
        super().__init__(job, relaxed.nodes, shown=BROKEN)
        add_layout(self.grounder, job)
        if with_givens:
            add_givens(self.grounder, job)
        self.ground(job.clock)
        self.warnings.clear()  # the strict solver has said them, in the user's own words
        self.namer = Namer(relaxed, self.atoms)

    def certain(self, assumptions: list[int], clock: Clock, only_one: bool) -> list[int] | None:
        """What is broken however the rest is filled in; None if nothing can be filled in.

        `only_one` is a hint that the assumptions probably leave no choice.
        """
        if only_one:
            shot = self.search(assumptions, 2, clock)
            if shot.exhausted:
                return shot.models[0] if shot.models else None
        last: list[list[int]] = []

        def narrow(model: list[int]) -> bool:
            last[:] = [model]
            return bool(model)

        self.configure("solve", "enum_mode", "cautious")
        try:
            outcome = self.run(assumptions, narrow, clock)
        finally:
            self.configure("solve", "enum_mode", "auto")
        if not outcome.exhausted and last != [[]]:
            raise OutOfTime
        return last[0] if last else None

    def blame(
        self, fixed: list[int], atoms: list[int], clock: Clock, budget: int | None = None
    ) -> list[int] | None:
        """Some of these `_broken` atoms whose constraints cannot all hold. None as for `refute`."""
        core = self.refute([*fixed, *(-self.shown[atom] for atom in atoms)], clock, budget)
        return None if core is None else [atom for atom in atoms if -self.shown[atom] in core]
