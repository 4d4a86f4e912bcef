"""A solver on which each given and each clue can be switched off, to find out which matter."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import replace
from functools import cached_property, partial
from typing import Any

from ...board import Choice, Choices, Slot
from ...kinds.atoms import CellSign, ClueRule, Facts
from ...puzzle import Cell, Clue, Entry, Sign, numbers, with_numbers
from ...results import Violation
from ...rulebook.shortcuts import Level
from ...rulebook.trees import Signature
from ..codec import codec, symbols_of
from ..job import Job
from .givens import are_assumptions
from .session import Session
from .shrinking import passing, shrink
from .solver import LONG_SEARCH, Solver, for_long_search

_PROOF_BUDGET = 2000  # conflicts
Claims = Iterable[tuple[Choice, bool]]
"""Choices, each with whether it is in the solution."""
Switch = Entry | Sign | int
"""A cell's number with any sign that goes with it, a sign alone, or the index of a clue."""


def split(job: Job, switches: Sequence[Switch]) -> tuple[tuple[Cell, ...], tuple[Clue, ...]]:
    return (
        tuple(x.cell for x in switches if not isinstance(x, int)),
        tuple(job.puzzle.clues[x] for x in switches if isinstance(x, int)),
    )


def _is_laid_out(job: Job, sign: Sign) -> bool:
    """Such a sign is a part of the layout, and has no switch."""
    return job.kind.has_givens or sign.sign == job.kind.under_numbers


def cell_switches(job: Job) -> list[Entry | Sign]:
    shown = numbers(job.puzzle)
    numbered = {entry.cell for entry in shown}
    signs = (x for x in job.puzzle.signs if x.cell not in numbered and not _is_laid_out(job, x))
    return [*shown, *signs]


def with_only(job: Job, on: Sequence[Switch], clues: tuple[Clue, ...]) -> Job:
    kept = split(job, on)[0]
    signs = tuple(x for x in job.puzzle.signs if _is_laid_out(job, x) or x.cell in kept)
    puzzle = with_numbers(job.puzzle, (x for x in on if isinstance(x, Entry)))
    return job.on(replace(puzzle, signs=signs, clues=clues))


def switched_facts(job: Job, of_clues: bool) -> tuple[list[int], dict[Switch, list[int]]]:
    """The facts that stay, and those behind each switch that is not simply an assumption."""
    facts, groups = job.facts(givens=False), dict[Switch, list[int]]()
    if not are_assumptions(job):
        signs = {x.cell: [x] for x in job.puzzle.signs if not _is_laid_out(job, x)}
        facts[CellSign] = [x for x in job.puzzle.signs if x.cell not in signs]
        for x in cell_switches(job):
            own: Facts = {job.kind.given: [x]} if isinstance(x, Entry) else {}
            groups[x] = symbols_of(own | {CellSign: signs[x.cell]} if x.cell in signs else own)
    if of_clues and job.puzzle.clues:
        groups |= {k: [x] for k, x in enumerate(codec(ClueRule).symbols(facts.pop(ClueRule)))}
    return symbols_of(facts), groups


def switched_solver(
    job: Job, of_clues: bool, options: Sequence[str] = (), shown: Sequence[Signature] | None = None
) -> tuple[Solver, dict[Switch, int]]:
    """A fresh solver, and the literal of each switch that is not simply an assumption."""
    facts, groups = switched_facts(job, of_clues)
    codes, switches = job.program.codes(Level.IMPLIED), list(groups.values())
    solver = Solver(job, codes, facts, switches=switches, options=options, shown=shown)
    solver.answers.may_be_empty = bool(groups) and not job.kind.digits(job.puzzle.size)
    return solver, dict(zip(groups, solver.switches))


def replacements(job: Job, shown: Sequence[Entry], values: Sequence[int]) -> list[list[int]]:
    """For each of these numbers, the others that leave a solution. For monotone rules only."""
    others = job.on(with_numbers(job.puzzle, set(numbers(job.puzzle)).difference(shown)))
    offered = list(dict.fromkeys([*shown, *(Entry(x.cell, v) for x in shown for v in values)]))
    switches = list(zip(codec(job.kind.given).symbols(offered)))
    codes = job.program.codes(Level.IMPLIED)
    solver = Solver(job, codes, symbols_of(others.facts()), switches=switches)
    board = Switchboard(job, solver, dict(zip(offered, solver.switches)))

    def works(given: Entry, some: list[int]) -> bool:
        """If a cell can show them all at once, it can show each."""
        on = [*(x for x in shown if x != given), *(Entry(given.cell, v) for v in some)]
        return bool(Session(job, solver, board.literals(on)).settle(1))

    return [list(passing([v for v in values if v != x.value], partial(works, x))) for x in shown]


class Switchboard:
    def __init__(self, job: Job, solver: Solver, externals: dict[Switch, int]) -> None:
        self.job, self._solver, self._externals = job, solver, externals
        self.switches: list[Switch] = [
            *cell_switches(job),
            *(x for x in externals if isinstance(x, int)),
        ]
        self._switches_clues = any(isinstance(x, int) for x in externals)
        self.is_monotone = not externals or job.program.is_monotone
        """Whether switching something off can only add solutions."""

    @classmethod
    def fresh(cls, job: Job, clues: bool, options: Sequence[str] = ()) -> "Switchboard":
        """On a solver of its own. Without `clues`, only the cells have switches."""
        solver, externals = switched_solver(job, clues, options)
        job.warn(*solver.warnings)
        return cls(job, solver, externals)

    @cached_property
    def domains(self) -> Mapping[Slot, Sequence[int]]:
        """With all switched on. A cell that a switch turns into a block has no slot then."""
        job = self.job
        if self._externals and job.program.answer_follows_puzzle:
            facts = symbols_of(job.facts())
            return Solver(job, job.program.codes(Level.IMPLIED), facts).answers.domains
        return self._solver.answers.domains

    @property
    def keeps_slots(self) -> bool:
        """Whether the switches add no slot and no value to those of the puzzle itself."""
        return self.domains == self._solver.answers.domains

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
        return for_long_search(with_only(job, on, clues))

    def _core(self, assuming: Sequence[tuple[Slot, int]], on: Sequence[Switch]) -> set[int] | None:
        """Literals that are enough to leave no solution; None if there is one."""
        job, asked = self.job, [*map(self._solver.literal, assuming), *self.literals(on)]
        if not job.program.spares_shortcuts:
            return self._solver.refute(asked, job.clock)
        found = self._solver.search(asked, 1, job.clock, LONG_SEARCH)
        if found.models or found.exhausted:
            return None if found.models else set(found.core)
        return set(asked) if Session(job, self._afresh(on), []).refute(assuming) else None

    def conflict(
        self, assuming: Choices = (), among: Sequence[Switch] | None = None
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

        return refuting(with_only(self.job, conflict, split(self.job, conflict)[1]))

    def proves(self, cited: Collection[Cell], premises: Claims, conclusions: Claims) -> bool | None:
        """Whether these follow from those and the cited numbers alone. None if that is too hard."""
        solver, clock = self._solver, self.job.clock
        known = [solver.literal(x) if holds else -solver.literal(x) for x, holds in premises]
        known += (on for x, on in self._externals.items() if getattr(x, "cell", None) in cited)
        for choice, holds in conclusions:
            denial = -solver.literal(choice) if holds else solver.literal(choice)
            found = solver.search([*known, denial], 1, clock, _PROOF_BUDGET)
            clock.check()
            if found.models or not found.exhausted:
                return False if found.models else None
        return True
