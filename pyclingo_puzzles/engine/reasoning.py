"""What a solving path asks of the engine: deductions, and proof that the rules bear them out."""

from collections.abc import Iterable, Mapping
from functools import cached_property
from typing import Any

from ..puzzle import Cell, Entry
from .job import Job
from .propagation import Propagator
from .solver import Solver
from .techniques import Deducer

_PROOF_BUDGET = 2000  # conflicts


class Reasoner:
    def __init__(self, job: Job, solver: Solver, externals: Mapping[Any, int]) -> None:
        """`externals` has the switch of each given, unless givens are assumptions."""
        self._job, self._solver, self._externals = job, solver, externals
        self.deducer = Deducer(job, solver)
        self._proved: dict[tuple[int, ...], bool] = solver.memo.setdefault("proved", {})

    def proves(
        self,
        cited: Iterable[Cell],
        held: Iterable[Entry],
        gone: Iterable[Entry],
        placed: Iterable[Entry],
        removed: Iterable[Entry],
    ) -> bool | None:
        """Whether the conclusions follow from the cited cells alone. None if that is too hard.

        What is known of those cells is their givens, the entries `held` and the entries `gone`.
        """
        solver, grid, literal = self._solver, self._job.puzzle.grid, self._solver.literal
        premises = [*map(literal, held), *(-literal(entry) for entry in gone)]
        if self._externals:
            shown = (self._externals.get(((r, c), grid[r - 1][c - 1])) for r, c in cited)
            premises += filter(None, shown)
        for denial in [*(-literal(entry) for entry in placed), *map(literal, removed)]:
            question = (*premises, denial)
            if (proved := self._proved.get(question)) is None:
                found = solver.search(list(question), 1, self._job.clock, _PROOF_BUDGET)
                if not found.models and not found.exhausted:
                    self._job.clock.check()
                    return None
                proved = not found.models
                if len(question) <= 2:  # few enough to remember for the next puzzle
                    self._proved[question] = proved
            if not proved:
                return False
        return True

    @cached_property
    def propagator(self) -> Propagator:
        """It lives as long as the solver does, and is warm whenever that is."""
        memo = self._solver.memo
        if "propagator" not in memo:
            memo["propagator"] = Propagator(self._job, with_givens=bool(self._externals))
        propagator: Propagator = memo["propagator"]
        propagator.restart(self._job)
        return propagator
