"""Owns the warm solvers, and picks the way to load each puzzle. See docs/design.md."""

import threading
from collections import deque
from collections.abc import Callable, Hashable, Iterator
from contextlib import AbstractContextManager, contextmanager
from functools import partial
from typing import Any, Protocol, TypeVar

from ...puzzle import givens
from ...rulebook.shortcuts import Level
from ..clock import OutOfTime
from ..codec import symbols_of
from ..job import Job
from .givens import are_assumptions
from .multishot import MultiShot, plan
from .session import Session
from .solver import Solver, for_long_search
from .switches import Switchboard


class Warm(Protocol):
    """What has been ground for one shape of puzzle."""

    worn: bool
    size: tuple[int, int]
    warnings: list[str]


S = TypeVar("S", bound=Warm)
# A grid to fill in is large above the first side. Above the second it is always ground by itself.
_SMALL_SIDE, _LARGE_SIDE = 12, 36
_WARM_SOLVERS, _WARM_CELLS, _REMEMBERED = 6, 10_000, 64


def _shape(job: Job) -> Hashable:
    puzzle = job.puzzle
    return job.program, puzzle.size, puzzle.box, puzzle.regions, puzzle.signs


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
        self._warm: dict[Hashable, Warm] = {}
        self._shapes: deque[Hashable] = deque(maxlen=_REMEMBERED)
        """Those met lately."""
        self._lock = threading.Lock()

    def forget(self) -> None:
        with self._lock:
            self._warm.clear()
            self._shapes.clear()

    @contextmanager
    def lent(
        self, job: Job, purpose: Hashable, build: Callable[[], S], by_clues: bool = True
    ) -> Iterator[S]:
        """The warm solver for this shape and these rules. Nobody else has it meanwhile."""
        key = purpose, _shape(job), by_clues and job.puzzle.clues, job.threads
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

    def _keep(self, key: Hashable, solver: Warm) -> None:
        with self._lock:
            warm = self._warm
            while warm and (
                len(warm) >= _WARM_SOLVERS
                or sum(s.size[0] * s.size[1] for s in warm.values()) > _WARM_CELLS
            ):
                del warm[next(iter(warm))]
            warm[key] = solver

    def _blank(self, job: Job, purpose: str = "blank") -> AbstractContextManager[Solver]:
        def build() -> Solver:
            return Solver(
                job, job.program.codes(Level.IMPLIED), symbols_of(job.facts(givens=False))
            )

        return self.lent(job, purpose, build)

    def _is_best_alone(self, job: Job, probing: bool) -> bool:
        """Givens can leave little of a grid to ground; then sharing pays from the second puzzle."""
        puzzle = job.puzzle
        side = max(puzzle.size)
        if not job.kind.has_givens or (probing and side <= _SMALL_SIDE):
            return bool(puzzle.signs)  # no other puzzle is likely to have the same
        with self._lock:
            if (shape := _shape(job)) in self._shapes:
                return side > _LARGE_SIDE
            self._shapes.append(shape)
        sparse = 4 * len(givens(puzzle.grid)) < puzzle.size[0] * puzzle.size[1]
        return side > _SMALL_SIDE or bool(puzzle.clues) or not sparse

    @contextmanager
    def open(self, job: Job, probing: bool = False) -> Iterator[Session]:
        """`probing` says that many related questions will follow."""
        if self._is_best_alone(job, probing):
            yield Session.fresh(job)
            return
        puzzle, assumed = job.puzzle, are_assumptions(job)
        if assumed and (probing or not puzzle.clues):
            lending = self._blank(job)
        elif found := plan(job.program, assumed):
            lending = self.lent(job, "shots", lambda: MultiShot(job, found), not assumed)
        else:
            yield Session.fresh(job)
            return
        with lending as solver:
            _begin(solver, job, probing)
            if isinstance(solver, MultiShot):
                solver.load(job)
            literals = solver.answers.literals(puzzle.grid) if assumed else []
            large = literals and max(puzzle.size) > _SMALL_SIDE
            afresh = (
                partial(for_long_search, job) if large or job.program.spares_shortcuts else None
            )
            yield Session(job, solver, literals, afresh).with_remarks()

    @contextmanager
    def switchboard(
        self, job: Job, clues: bool = True, learning: bool = True
    ) -> Iterator[Switchboard]:
        """Without `clues`, those are part of the layout and only the cells have switches."""
        if are_assumptions(job) and not (clues and job.puzzle.clues):
            # Its own solver, since unrelated questions may be put while a path is walked.
            with self._blank(job, "blank" if learning else "unrelated") as solver:
                _begin(solver, job, learning)
                yield Switchboard(job, solver, {})
        else:
            yield Switchboard.fresh(job, clues)
