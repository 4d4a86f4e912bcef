"""Owns the warm solvers, and picks the way to load each puzzle. See docs/design.md."""

import threading
from collections.abc import Callable, Hashable, Iterator, Mapping
from contextlib import AbstractContextManager, contextmanager
from dataclasses import replace
from functools import partial
from typing import Any, TypeVar

from clingo import HeuristicType

from ...puzzle import Entry, Puzzle, cell_name, givens
from ..clock import OutOfTime
from ..job import Job
from .session import Session
from .solver import Solver, for_long_search, new_solver, random_options
from .switches import Switchboard, switched_solver

S = TypeVar("S", bound=Solver)
# A grid to fill in is large above the first side. Above the second it is always ground by itself.
_SMALL_SIDE, _LARGE_SIDE = 12, 36
_WARM_SOLVERS, _WARM_CELLS, _REMEMBERED = 6, 10_000, 64


def _remark_on_slips(job: Job, solver: Solver) -> None:
    """Where the rules decide which cells take which values, nothing earlier could refuse these."""
    if job.kind.values(job.puzzle.size):
        return
    if not solver.answers.atoms:
        job.warn("the rules leave no cell to fill in: are the clues missing?")
    stray = (x for x in givens(job.puzzle.grid) if solver.literal(x) == -solver.true)
    if (entry := next(stray, None)) and job.workbench.assumes_givens(job):
        job.warn(f"{cell_name(entry.cell)} holds {entry.value}, which the rules never allow there")


def _begin(solver: Solver, job: Job, learning: bool) -> None:
    """What was learnt of another puzzle only slows this one down, more with each that passes."""
    solver.configure("solver", "forget_on_step", "lemmas")
    if learning:
        if solver.searches:
            solver.search([-solver.true], 1, job.clock, 1)  # clingo forgets as a search starts
        solver.configure("solver", "forget_on_step", "0")


class Workbench:
    """May be used from several threads: a solver is lent to one at a time."""

    def __init__(self) -> None:
        self._warm: dict[Hashable, Solver] = {}
        self._known: dict[Hashable, bool] = {}
        """The shapes met lately, and the programs whose givens were found to be assumptions."""
        self._lock = threading.Lock()

    def forget(self) -> None:
        with self._lock:
            self._warm.clear()
            self._known.clear()

    def _remember(self, key: Hashable, value: bool) -> bool:
        with self._lock:
            self._known[key] = value
            if len(self._known) > _REMEMBERED:
                del self._known[next(iter(self._known))]
        return value

    def assumes_givens(self, job: Job) -> bool:
        """Whether adding a given is the same as assuming that the solution has it."""
        if not job.kind.fills:
            return False
        from .givens import are_assumptions, shape_of

        size = job.puzzle.size
        values = job.kind.values(size) or range(1, max(9, *size, *map(max, job.puzzle.grid)) + 1)
        known = self._known.get(key := (job.program, shape_of(job), values))
        if known is None:
            known = self._remember(key, len(values) <= 100 and are_assumptions(job, values))
        return known

    @contextmanager
    def lent(
        self, job: Job, purpose: str, build: Callable[[], S], by_clues: bool = True
    ) -> Iterator[S]:
        """The warm solver for this shape and these rules. Nobody else has it meanwhile."""
        p = job.puzzle
        key = purpose, job.program, p.size, p.box, p.regions, by_clues and p.clues, job.threads
        with self._lock:
            solver: Any = self._warm.pop(key, None)
        if solver is None or solver.worn:
            del solver
            solver = build()
        if solver.warnings:
            job.warn(*solver.warnings)
        try:
            yield solver
        except OutOfTime as error:
            if not error.abandoned:
                self._keep(key, solver)
            raise
        self._keep(key, solver)

    def _keep(self, key: Hashable, solver: Solver) -> None:
        with self._lock:
            warm = self._warm
            while warm and (
                len(warm) >= _WARM_SOLVERS
                or sum(s.size[0] * s.size[1] for s in warm.values()) > _WARM_CELLS
            ):
                del warm[next(iter(warm))]
            warm[key] = solver

    def _blank(self, job: Job, purpose: str = "blank") -> AbstractContextManager[Solver]:
        return self.lent(job, purpose, lambda: new_solver(job, with_givens=False))

    def _is_best_alone(self, job: Job, probing: bool) -> bool:
        """Givens can leave little of a grid to ground; then sharing pays from the second puzzle."""
        puzzle = job.puzzle
        side = max(puzzle.size)
        if not job.kind.fills or (probing and side <= _SMALL_SIDE):
            return False
        if (shape := (job.program, puzzle.size, puzzle.box, puzzle.regions)) in self._known:
            return side > _LARGE_SIDE
        self._remember(shape, True)
        sparse = 4 * len(givens(puzzle.grid)) < puzzle.size[0] * puzzle.size[1]
        return side > _SMALL_SIDE or bool(puzzle.clues) or not sparse

    @contextmanager
    def open(self, job: Job, probing: bool = False) -> Iterator[Session]:
        """`probing` says that many related questions will follow."""
        if self._is_best_alone(job, probing):
            yield self.alone(job)
            return
        puzzle, assumed = job.puzzle, self.assumes_givens(job)
        load: Callable[[Any, Job], None] | None = None
        if assumed and (probing or not puzzle.clues):
            lending = self._blank(job)
        else:
            from .multishot import MultiShot, plan

            if not (found := plan(job.program, assumed)):
                yield self.alone(job)
                return
            lending = self.lent(job, "shots", lambda: MultiShot(job, found), not assumed)
            load = MultiShot.load
        with lending as solver:
            _begin(solver, job, probing)
            if load:
                load(solver, job)
            _remark_on_slips(job, solver)
            literals = solver.answers.literals(puzzle.grid) if assumed else []
            large = literals and max(puzzle.size) > _SMALL_SIDE
            better = large or job.program.spares_shortcuts
            yield Session(job, solver, literals, partial(for_long_search, job) if better else None)

    def alone(self, job: Job, measured: bool = False) -> Session:
        """The puzzle on a solver of its own, ground against its givens."""
        options = ["--stats"] * measured
        _remark_on_slips(job, solver := new_solver(job, True, options))
        afresh = partial(for_long_search, job, options) if job.program.spares_shortcuts else None
        return Session(job, solver, [], afresh)

    def seeded(self, job: Job, seed: int, learning: bool, clues: bool = True) -> Switchboard:
        """As `switchboard`, on a new solver whose choices follow the seed."""
        options = random_options(seed)
        solver, externals = switched_solver(job, not self.assumes_givens(job), clues, options)
        solver.configure("solver", "forget_on_step", "0" if learning else "lemmas")
        job.warn(*solver.warnings)
        return Switchboard(job, solver, externals)

    def greedy(self, job: Job, priorities: Mapping[Entry, int]) -> Session:
        """A new solver that tries these entries first, the highest priority foremost."""
        solver = new_solver(job, True, ["--heuristic=Domain"])
        with solver.grounder.backend() as backend:
            for entry, priority in priorities.items():
                if (atom := solver.literal(entry)) > 0:
                    backend.add_heuristic(atom, HeuristicType.True_, priority, 1, [])
        return Session(job, solver, [])

    def private(self, job: Job) -> Callable[[Puzzle], Session]:
        """Sessions for one version of a puzzle after another, which no other work can sway."""
        from .multishot import MultiShot, plan

        assumed, solver = self.assumes_givens(job), None
        found = plan(job.program, assumed)

        def shared(puzzle: Puzzle) -> object:
            return puzzle.regions, assumed or puzzle.clues

        def load(puzzle: Puzzle) -> Session:
            nonlocal solver
            other = replace(job, puzzle=puzzle)
            if not found or shared(puzzle) != shared(job.puzzle):
                return self.alone(other)
            if not solver or solver.worn:
                solver = MultiShot(job, found)
                job.warn(*solver.warnings)
            solver.load(other)
            return Session(other, solver, solver.answers.literals(puzzle.grid) if assumed else [])

        return load

    @contextmanager
    def switchboard(
        self, job: Job, clues: bool = True, learning: bool = True
    ) -> Iterator[Switchboard]:
        """Without `clues`, those are part of the layout and only the givens have switches."""
        assumed = self.assumes_givens(job)
        if assumed and not (clues and job.puzzle.clues):
            # Its own solver, since unrelated questions may be put while a path is walked.
            with self._blank(job, "blank" if learning else "unrelated") as solver:
                _begin(solver, job, learning)
                yield Switchboard(job, solver, {})
        else:
            yield Switchboard(job, *switched_solver(job, not assumed, clues))
