"""A solver on which each given and each clue can be switched off, to find out which matter."""

from collections.abc import Iterable, Sequence
from functools import cached_property, partial
from typing import TYPE_CHECKING, Any

from ...puzzle import Cell, Clue, Entry, filled, givens
from ...results import Violation
from ...rulebook.shortcuts import Level
from ...rulebook.trees import Signature
from ..codec import codec
from ..grounder import facts_of
from ..job import Job
from .session import Session
from .shrinking import passing, shrink
from .solver import LONG_SEARCH, Solver, for_long_search

if TYPE_CHECKING:
    from ..reasoning.reasoner import Reasoner

Switch = Entry | int
"""A given, or the index of a clue."""


def split(job: Job, switches: Sequence[Switch]) -> tuple[tuple[Cell, ...], tuple[Clue, ...]]:
    return (
        tuple(x.cell for x in switches if isinstance(x, Entry)),
        tuple(job.puzzle.clues[x] for x in switches if isinstance(x, int)),
    )


def _externals(solver: Solver, symbols: dict[Any, int]) -> dict[Switch, int]:
    return dict(zip(symbols, solver.grounder.add_switches(symbols.values())))


def switched_solver(
    job: Job,
    of_givens: bool,
    of_clues: bool,
    options: Sequence[str] = (),
    shown: Signature | None = None,
) -> tuple[Solver, dict[Switch, int]]:
    """A new solver, and the external that stands for each switch's fact."""
    solver = Solver(job, job.program.nodes(Level.IMPLIED), options, shown)
    facts = facts_of(job, of_givens)
    symbols: dict[Any, int] = {}
    if of_givens:
        rows = facts.pop(job.kind.given)
        symbols.update(zip((Entry(*row) for row in rows), codec(job.kind.given).symbols(rows)))
    if of_clues and job.puzzle.clues:
        from ...kinds.atoms import ClueRule

        symbols.update(enumerate(codec(ClueRule).symbols(facts.pop(ClueRule))))
    solver.grounder.add_facts(facts)
    externals = _externals(solver, symbols)
    solver.ground(job)
    solver.answers.may_be_empty = bool(externals) and not job.kind.values(job.puzzle.size)
    return solver, externals


def replacements(job: Job, shown: Sequence[Entry], values: Sequence[int]) -> list[list[int]]:
    """For each of these givens, the other values that leave a solution. For monotone rules only."""
    solver = Solver(job, job.program.nodes(Level.IMPLIED))
    others = job.on(filled(job.puzzle.grid, [(x.cell, 0) for x in shown]))
    solver.grounder.add_facts(facts_of(others, givens=True))
    offered = list(dict.fromkeys([*shown, *(Entry(x.cell, v) for x in shown for v in values)]))
    externals = _externals(solver, dict(zip(offered, codec(job.kind.given).symbols(offered))))
    solver.ground(job)
    board = Switchboard(job, solver, externals)

    def works(given: Entry, some: list[int]) -> bool:
        """If a cell can show them all at once, it can show each."""
        on = [*(x for x in shown if x != given), *(Entry(given.cell, v) for v in some)]
        return bool(Session(job, solver, board.literals(on)).settle(1))

    return [list(passing([v for v in values if v != x.value], partial(works, x))) for x in shown]


class Switchboard:
    def __init__(self, job: Job, solver: Solver, externals: dict[Switch, int]) -> None:
        self.job, self._solver, self._externals = job, solver, externals
        self.switches: list[Switch] = [
            *givens(job.puzzle.grid),
            *(x for x in externals if isinstance(x, int)),
        ]
        self._switches_clues = any(isinstance(x, int) for x in externals)
        self.is_monotone = not externals or job.program.is_monotone
        """Whether switching something off can only add solutions."""

    @cached_property
    def needs_switches(self) -> bool:
        """Whether there is no solution with all off, as where every island needs a number.

        Then taking one away tells nothing of who is to blame.
        """
        return not self.is_monotone and bool(self.only([]).refute())

    def is_assumption(self, switch: Switch) -> bool:
        """Whether it only fixes a value."""
        return switch not in self._externals

    def literal(self, switch: Any) -> int:
        return self._externals.get(switch) or self._solver.literal(switch)

    def literals(self, on: Iterable[Switch]) -> list[int]:
        literals = list(map(self.literal, on))
        off = set(self._externals.values()).difference(literals)
        return [*literals, *(-x for x in sorted(off))]

    def only(self, on: Iterable[Switch]) -> Session:
        """The puzzle with just these switched on."""
        on = list(on)
        afresh = partial(self._afresh, on) if self.job.program.spares_shortcuts else None
        return Session(self.job, self._solver, self.literals(on), afresh, LONG_SEARCH)

    def _afresh(self, on: Sequence[Switch]) -> Solver:
        """The shortcuts for long searches need the clues as facts, not behind switches."""
        job = self.job
        clues = split(job, on)[1] if self._switches_clues else job.puzzle.clues
        return for_long_search(job.with_only((x for x in on if isinstance(x, Entry)), clues))

    def _core(self, assuming: Sequence[Entry], on: Sequence[Switch]) -> set[int] | None:
        """Literals that are enough to leave no solution; None if there is one."""
        job, asked = self.job, [*map(self._solver.literal, assuming), *self.literals(on)]
        if not job.program.spares_shortcuts:
            return self._solver.refute(asked, job.clock)
        found = self._solver.search(asked, 1, job.clock, LONG_SEARCH)
        if found.models or found.exhausted:
            return None if found.models else set(found.core)
        return set(asked) if Session(job, self._afresh(on), []).refute(assuming) else None

    def conflict(
        self, assuming: Iterable[Entry] = (), among: Sequence[Switch] | None = None
    ) -> list[Switch]:
        """Switches that leave no solution with these entries, though they do without any one.

        They are taken from `among`, if that is enough. If it `needs_switches`, they are all.
        """
        assuming = list(assuming)
        if not assuming and self.needs_switches:
            return self.switches

        def refute(on: Sequence[Switch]) -> list[Switch] | None:
            core = self._core(assuming, on)
            if core is None:
                return None
            fewer = [x for x in on if self.literal(x) in core]
            # What is left out gets switched off, which may itself let a solution in.
            return fewer if self.is_monotone or fewer == on else refute(fewer) or list(on)

        core = (refute(among) if among else None) or refute(self.switches)
        return shrink(core or [], refute, self.is_monotone)

    def constraints(self, conflict: Sequence[Switch]) -> tuple[Violation, ...]:
        """Instances of the rules that are enough to refute a conflict."""
        from .violations import refuting

        kept = [x for x in conflict if isinstance(x, Entry)]
        clues = tuple(self.job.puzzle.clues[x] for x in conflict if isinstance(x, int))
        return refuting(self.job, kept, clues)

    def reasoner(self) -> "Reasoner":
        from ..reasoning.reasoner import Reasoner

        return Reasoner(self.job, self._solver, self._externals)
