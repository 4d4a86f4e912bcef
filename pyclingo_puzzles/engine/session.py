"""Put a puzzle on a solver, using a warm one where the rules allow. See docs/design.md."""

import threading
from collections import deque
from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager
from contextvars import ContextVar
from typing import Any, TypeVar

from ..puzzle import Entry, Grid
from . import plan
from .clock import OutOfTime
from .facts import add_givens, add_layout
from .job import Job
from .solver import Solver
from .stepper import Stepper

S = TypeVar("S", bound=Solver)
# A Sudoku above the first side is ground against its givens unless others like it have come
# before; above the second, always.
_WARM_SIDE, _LARGE_SIDE = 12, 36
_EASY = 1500  # conflicts
_WARM_SOLVERS, _WARM_CELLS = 6, 10_000

_warm: dict[Hashable, Solver] = {}
_met: deque[Hashable] = deque(maxlen=_WARM_SOLVERS)
_lock = threading.Lock()
_alone = ContextVar("alone", default=False)


@contextmanager
def borrowed(job: Job, purpose: str, build: Callable[[], S], by_clues: bool = True) -> Iterator[S]:
    """The warm solver for this shape and these rules. Nobody else has it meanwhile."""
    p = job.puzzle
    key = (
        purpose,
        job.program,
        p.size,
        p.box,
        p.regions,
        by_clues and p.clues,
        job.const,
        job.threads,
    )
    with _lock:
        solver: Any = _warm.pop(key, None)
    if solver is None or solver.worn:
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


def new_solver(job: Job, with_givens: bool, options: Sequence[str] = ()) -> Solver:
    solver = Solver(job, [s.node for s in plan.in_force(job.program, job.const)], options)
    add_layout(solver.grounder, job)
    if with_givens:
        add_givens(solver.grounder, job)
    solver.ground(job.clock)
    job.heard.update(dict.fromkeys(solver.warnings))
    return solver


def blank_solver(job: Job) -> AbstractContextManager[Solver]:
    """The warm solver for this layout with no givens."""
    return borrowed(job, "assume", lambda: new_solver(job, with_givens=False))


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


def _met_before(job: Job) -> bool:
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
    puzzle, side = job.puzzle, len(job.puzzle.grid)
    assumed = plan.givens_are_assumptions(job.program, job.kind)
    way = Session if side <= _WARM_SIDE else _Large
    if assumed:
        shares = side <= _WARM_SIDE and (probing or not puzzle.clues)
        shares = shares or (side <= _LARGE_SIDE and _met_before(job))
    else:
        shares = not job.kind.fills_in
    if not shares or (_alone.get() and assumed and not probing):
        yield Session(job, new_solver(job, with_givens=True), [])
    elif assumed and (probing or not puzzle.clues):
        with blank_solver(job) as solver:
            solver.configure("solver", "forget_on_step", forget)
            yield way(job, solver, solver.literals(puzzle.grid))
    elif steps := plan.in_steps(job.program, job.kind, job.const):
        with borrowed(job, "step", lambda: Stepper(job, steps), not steps.of_clues) as stepper:
            stepper.configure("solver", "forget_on_step", forget)
            stepper.load(job)
            yield way(job, stepper, stepper.literals(puzzle.grid) if assumed else [])
    else:
        yield Session(job, new_solver(job, with_givens=True), [])


def private_sessions(job: Job) -> Callable[[Job], Session]:
    """Sessions on a solver of their own, so that earlier work cannot sway what it finds."""
    steps = plan.in_steps(job.program, job.kind, job.const)
    if not steps or steps.of_clues:
        return lambda other: Session(other, new_solver(other, with_givens=True), [])
    stepper = Stepper(job, steps)

    def load(other: Job) -> Session:
        nonlocal stepper
        if stepper.worn:
            stepper = Stepper(job, steps)
        stepper.load(other)
        return Session(other, stepper, [])

    return load
