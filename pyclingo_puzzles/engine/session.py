"""Put a puzzle on a solver, using a warm one where the rules allow. See docs/design.md."""

import threading
from collections import deque
from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager
from contextvars import ContextVar
from functools import lru_cache
from itertools import chain, compress
from typing import Any, TypeVar

from clingo import Function, Number
from clorm import Predicate

from ..kinds.base import clue_facts
from ..puzzle import Entry, Grid, cells
from . import capi, plan
from .clock import OutOfTime
from .control import Grounder
from .job import Job
from .solver import Solver

S = TypeVar("S", bound=Solver)
# A Sudoku above the first side is ground against its givens unless others like it have come
# before; above the second, always.
_WARM_SIDE, _LARGE_SIDE = 12, 36
_EASY = 1500  # conflicts
_STEPS_PER_SOLVER = 50  # each step leaves atoms behind, so start afresh now and then
_WARM_SOLVERS, _WARM_CELLS = 6, 10_000

_warm: dict[Hashable, Solver] = {}
_met: deque[Hashable] = deque(maxlen=_WARM_SOLVERS)
_lock = threading.Lock()
_alone = ContextVar("alone", default=False)


@contextmanager
def borrowed(job: Job, purpose: str, build: Callable[[], S]) -> Iterator[S]:
    """The warm solver for this shape and these rules. Nobody else has it meanwhile."""
    p = job.puzzle
    key = purpose, job.program, p.size, p.box, p.regions, p.clues, job.const, job.threads
    with _lock:
        solver: Any = _warm.pop(key, None)
    if solver is None or getattr(solver, "steps", 0) >= _STEPS_PER_SOLVER:
        del solver
        solver = build()
    if solver.warnings:
        job.heard.update(dict.fromkeys(solver.warnings))
    try:
        yield solver
    except OutOfTime as error:
        if not error.abandoned:
            _keep(key, solver)
        raise
    _keep(key, solver)


def _keep(key: Hashable, solver: Solver) -> None:
    with _lock:
        while _warm and (
            len(_warm) >= _WARM_SOLVERS
            or sum(s.size[0] * s.size[1] for s in _warm.values()) > _WARM_CELLS
        ):
            del _warm[next(iter(_warm))]
        _warm[key] = solver


@contextmanager
def alone() -> Iterator[None]:
    """Say that no other puzzle follows. One puzzle is quickest ground against its own givens."""
    token = _alone.set(True)
    try:
        yield
    finally:
        _alone.reset(token)


def forget_solvers() -> None:
    with _lock:
        _warm.clear()
        _met.clear()


def layout_facts(job: Job) -> list[Predicate]:
    """Everything about a puzzle but its givens."""
    clues = (clue_facts(number, clue) for number, clue in enumerate(job.puzzle.clues, 1))
    return [*job.kind.shape(job.puzzle), *chain.from_iterable(clues)]


@lru_cache(maxsize=4)
def _cell_terms(size: tuple[int, int]) -> list[int]:
    return [capi.term(cell) for cell in cells(size)]


def add_givens(grounder: Grounder, job: Job, step: int | None = None) -> None:
    values = list(chain.from_iterable(job.puzzle.grid))
    columns: list[Iterable[int]] = [_cell_terms(job.puzzle.size), map(capi.term, values)]
    name = job.kind.given.meta.name
    if step is not None:
        name, columns = "_" + name, [[capi.term(step)] * len(values), *columns]
    with grounder.backend() as backend:
        capi.add_facts(backend, name, compress(zip(*columns), values))


def new_solver(job: Job, with_givens: bool, options: Sequence[str] = ()) -> Solver:
    solver = Solver(job, [s.node for s in plan.in_force(job.program, job.const)], options)
    solver.grounder.add_facts(layout_facts(job))
    if with_givens:
        add_givens(solver.grounder, job)
    solver.ground(job.clock)
    job.heard.update(dict.fromkeys(solver.warnings))
    return solver


def blank_solver(job: Job) -> AbstractContextManager[Solver]:
    """The warm solver for this layout with no givens."""
    return borrowed(job, "assume", lambda: new_solver(job, with_givens=False))


class _Stepper(Solver):
    """The shape is ground once, and each puzzle adds the rules that read its givens."""

    steps = 0

    def __init__(self, job: Job) -> None:
        super().__init__(job, plan.in_steps(job.program, job.kind, job.const) or [])
        self.grounder.add_facts(layout_facts(job))
        self.ground(job.clock)

    def load(self, job: Job) -> None:
        if self.steps:
            self.control.release_external(Function(plan.STEP, [Number(self.steps)]))
        self.steps += 1
        add_givens(self.grounder, job, self.steps)
        brief = self.size[0] * self.size[1] <= 2500 and not job.puzzle.rules
        clock = None if brief and job.clock.deadline is None else job.clock
        heard = self.grounder.ground(clock, plan.STEP, [Number(self.steps)])
        if self.steps == 1:
            self.warnings += heard  # clingo says most things only once
        job.heard.update(dict.fromkeys(heard))


class Session:
    """One puzzle on a live solver."""

    def __init__(self, job: Job, solver: Solver, assumptions: list[int]) -> None:
        self.job, self.solver, self.assumptions = job, solver, assumptions

    def solutions(
        self, limit: int, assuming: Iterable[Entry] = (), budget: int | None = None
    ) -> tuple[list[Grid], bool]:
        """Up to `limit` solutions, and whether there are certainly no more."""
        solver = self.solver
        assumptions = [*self.assumptions, *map(solver.literal, assuming)]
        shot = solver.search(assumptions, limit, self.job.clock, budget)
        return [solver.grid(model) for model in shot.models], shot.exhausted

    def settle(
        self, limit: int, assuming: Iterable[Entry] = (), budget: int | None = None
    ) -> list[Grid]:
        """As `solutions`, but an answer cut short raises OutOfTime."""
        found, exhausted = self.solutions(limit, assuming, budget)
        if not exhausted and len(found) != limit:
            raise OutOfTime
        return found


class _Large(Session):
    """Under hundreds of assumptions a long search is slow, so it moves to a solver of its own."""

    def solutions(
        self, limit: int, assuming: Iterable[Entry] = (), budget: int | None = None
    ) -> tuple[list[Grid], bool]:
        assuming = list(assuming)
        if self.assumptions and (budget is None or budget > _EASY):
            found, exhausted = super().solutions(limit, assuming, _EASY)
            if exhausted or 0 < limit == len(found) or self.job.clock.expired:
                return found, exhausted
            self.solver, self.assumptions = new_solver(self.job, with_givens=True), []
        return super().solutions(limit, assuming, budget)


def _another_large_one(job: Job) -> bool:
    if len(job.puzzle.grid) > _LARGE_SIDE:
        return False
    shape = job.program, job.puzzle.size, job.puzzle.box, job.puzzle.regions
    with _lock:
        if shape in _met:
            return True
        _met.append(shape)
    return False


@contextmanager
def session(job: Job, probing: bool = False) -> Iterator[Session]:
    """`probing` says that many related questions will follow, so learnt clauses are kept."""
    forget = "0" if probing else "lemmas"
    puzzle = job.puzzle
    small = len(puzzle.grid) <= _WARM_SIDE
    # Placed clues are rarely the same twice, so a solver for them is worth keeping only to probe.
    if (_alone.get() or puzzle.clues) and not probing:
        yield Session(job, new_solver(job, with_givens=True), [])
    elif plan.givens_are_assumptions(job.program, job.kind) and (small or _another_large_one(job)):
        with blank_solver(job) as solver:
            solver.configure("solver", "forget_on_step", forget)
            yield (Session if small else _Large)(job, solver, solver.literals(puzzle.grid))
    elif not job.kind.fills_in and plan.in_steps(job.program, job.kind, job.const):
        with borrowed(job, "step", lambda: _Stepper(job)) as stepper:
            stepper.configure("solver", "forget_on_step", forget)
            stepper.load(job)
            yield Session(job, stepper, [])
    else:
        yield Session(job, new_solver(job, with_givens=True), [])


def private_sessions(job: Job) -> Callable[[Job], Session]:
    """Sessions on a solver of their own, so that earlier work cannot sway what it finds."""
    if not plan.in_steps(job.program, job.kind, job.const):
        return lambda other: Session(other, new_solver(other, with_givens=True), [])
    stepper = _Stepper(job)

    def load(other: Job) -> Session:
        nonlocal stepper
        if stepper.steps >= _STEPS_PER_SOLVER:
            stepper = _Stepper(job)
        stepper.load(other)
        return Session(other, stepper, [])

    return load
