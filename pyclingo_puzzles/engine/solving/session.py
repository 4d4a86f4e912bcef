"""One puzzle on a live solver: the engine's door. It speaks in cells and values."""

from collections.abc import Callable, Iterable

from ...puzzle import Cell, Entry, Grid, entries
from ...results import Violation
from ..clock import OutOfTime
from ..job import Job
from .solver import Search, Solver

NO_BUDGET = 2**31 - 1
"""A budget too large to run out. Any search with a budget takes the same course every time."""
_EASY = 1500  # conflicts
_FEW = 100  # solutions


class Session:
    """A `budget` is a number of conflicts, after which the search gives up."""

    def __init__(
        self,
        job: Job,
        solver: Solver,
        assumptions: list[int],
        afresh: Callable[[], Solver] | None = None,
        patience: int = _EASY,
    ) -> None:
        """After `patience` conflicts a search moves to `afresh()`, which needs no assumptions."""
        self.job, self._solver, self._assumptions, self._afresh = job, solver, assumptions, afresh
        self._patience, self._used = patience, [solver]

    @property
    def values(self) -> range:
        """What a cell can be in a solution."""
        return self._solver.answers.values

    def is_block(self, cell: Cell) -> bool:
        """Whether the rules give this cell no value at all."""
        return self._solver.answers.is_block(cell)

    @property
    def hides_solutions(self) -> bool:
        """Whether a constraint is on that is known to leave some solutions out."""
        return self._solver.hides_solutions

    def _search(
        self, limit: int, assuming: Iterable[Entry], denying: Iterable[Entry], budget: int | None
    ) -> Search:
        solver, clock = self._solver, self.job.clock
        if self._afresh and (budget is None or budget > self._patience):
            assuming, denying = list(assuming), list(denying)
            found = self._search(limit, assuming, denying, self._patience)
            if found.exhausted or 0 < limit == len(found.models) or clock.expired:
                return found
            try:
                self._solver = self._afresh()
            except OutOfTime:
                return found
            self._used.append(self._solver)
            self._assumptions, self._afresh = [], None
            again = self._search(limit, assuming, denying, budget)
            return again if len(again.models) >= len(found.models) else found
        literals = [-solver.literal(entry) for entry in denying]
        literals += self._assumptions
        literals += map(solver.literal, assuming)
        return solver.search(literals, limit, clock, budget)

    def solutions(
        self,
        limit: int,
        assuming: Iterable[Entry] = (),
        budget: int | None = None,
        denying: Iterable[Entry] = (),
    ) -> tuple[list[Grid], bool]:
        """Up to `limit` solutions (0: all), and whether there are certainly no more."""
        if self.job.program.lazy:
            from .islands import connected_solutions

            return connected_solutions(self._solver, self._assumptions, limit, self.job.clock)
        found = self._search(limit, assuming, denying, budget)
        return list(map(self._solver.answers.grid, found.models)), found.exhausted

    def settle(
        self, limit: int, assuming: Iterable[Entry] = (), budget: int | None = None
    ) -> list[Grid]:
        """As `solutions`, but an answer cut short raises OutOfTime."""
        found, exhausted = self.solutions(limit, assuming, budget)
        if not exhausted and len(found) != limit:
            raise OutOfTime
        return found

    def refute(
        self,
        assuming: Iterable[Entry] = (),
        denying: Iterable[Entry] = (),
        budget: int | None = None,
    ) -> bool | None:
        """Whether no solution has these entries and lacks those. None if the budget ends first."""
        found, exhausted = self.solutions(1, assuming, budget, denying)
        if found or exhausted:
            return not found
        if budget is None or self.job.clock.expired:
            raise OutOfTime
        return None

    def covering(self, wanted: Iterable[Entry], limit: int, budget: int) -> tuple[list[Grid], bool]:
        """Solutions that each add one of these entries, and whether the others are in none."""
        solver, found = self._solver, list[Grid]()
        left = {e: x for e in wanted if (x := solver.literal(e)) != -solver.true}

        def demand_more(model: list[int]) -> bool | list[int]:
            found.append(solver.answers.grid(model))
            for entry in left.keys() & entries(found[-1]):
                del left[entry]
            return len(found) < limit and list(left.values())

        outcome = solver.run(self._assumptions, demand_more, self.job.clock, budget)
        return found, outcome.exhausted or not left

    def count(self, limit: int) -> tuple[int, bool]:
        """How many solutions there are, up to `limit` (0: all), and whether that is exact."""
        lazy = self.job.program.lazy
        found, exhausted = self.solutions(limit if lazy else min(limit or _FEW, _FEW))
        if lazy or len(found) != _FEW or limit == _FEW:
            return len(found), exhausted
        try:
            self.require_grids()
        except OutOfTime:
            return _FEW, False
        number, exhausted = self._solver.count(self._assumptions, limit, self.job.clock)
        return max(number, _FEW), exhausted

    def require_grids(self) -> None:
        """Refuse rules that allow an answer which is no grid, before answers go unread."""
        misfit, ways = self._solver.misfits
        # Asked of all cells at once, a search may fill most of a hard grid to refute each one.
        if self._shows(misfit, _EASY) is None:
            for way in ways:
                if (shown := self._shows(way, None)) is None:
                    raise OutOfTime
                if shown:
                    return

    def _shows(self, literal: int, budget: int | None) -> bool | None:
        """Whether some answer has it, which is then read. None if that stays open."""
        found = self._solver.search([literal, *self._assumptions], 1, self.job.clock, budget)
        for model in found.models:
            self._solver.answers.grid(model)
        return bool(found.models) if found.models or found.exhausted else None

    def violations(self, placed: list[Entry], complete: bool) -> tuple[Violation, ...]:
        """What these entries break, however the other cells are filled in."""
        from .violations import violations

        return violations(self.job, placed, complete)

    def statistics(self) -> dict[str, float]:
        """Of all searches so far, on a solver that was asked to measure."""
        figures: dict[str, float] = {}
        for counts in (solver.control.statistics for solver in self._used if solver.searches):
            figures |= {key: int(counts["problem"]["lp"][key]) for key in ("atoms", "rules")}
            total = counts["accu"]["solving"]["solvers"]
            figures |= {k: figures.get(k, 0) + int(total[k]) for k in ("choices", "conflicts")}
        return figures | {"lazy_rounds": self._solver.memo.get("lazy_rounds", 0)}
