"""Solve and count."""

import time
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager, suppress
from dataclasses import replace
from typing import Unpack

from ..engine.clock import OutOfTime
from ..engine.job import Job
from ..engine.session import Session, new_solver, session
from ..puzzle import Grid, PuzzleError, differences
from ..results import CountResult, SolveResult, status_of
from .options import Options, PuzzleLike, StrPath, make_job, whole

ENGINES = ("clingo", "minisat", "cadical", "walksat")
_FEW = 100
_HIDING = "a constraint that can hide solutions is on, so uniqueness cannot be proved"

Stats = dict[str, float]


def solve(
    puzzle: PuzzleLike,
    *,
    limit: int = 2,
    connectivity: str | None = None,
    stats: bool = False,
    engine: str = "clingo",
    sat_model: StrPath | None = None,
    seed: int = 0,
    noise: float = 0.3,
    flips: int = 200_000,
    restarts: int = 10,
    **options: Unpack[Options],
) -> SolveResult:
    """Find up to `limit` solutions (0: all). Proving uniqueness takes a limit other than 1.

    `seed`, `noise`, `flips` and `restarts` are for the engine "walksat".
    """
    whole("limit", limit)
    job = _job(puzzle, options, connectivity)
    found: list[Grid] = []
    exhausted, figures = False, Stats() if stats else None
    with suppress(OutOfTime):
        if engine != "clingo" or sat_model is not None:
            from . import other_engines

            if engine not in ENGINES:
                raise PuzzleError(f"unknown engine {engine!r}: choose {', '.join(ENGINES)}")
            walk = other_engines.Walk(seed, noise, flips, restarts)
            found, exhausted = other_engines.solutions(job, engine, sat_model, limit, walk, figures)
        else:
            with _session(job, figures) as live:
                found, exhausted = _solutions(live, limit, figures)
            if live.solver.hides_solutions:
                found, exhausted = _unhidden(job, found, exhausted)
    stopped = not exhausted and not 0 < limit == len(found)
    return SolveResult(
        job.puzzle,
        status_of(len(found), exhausted),
        tuple(found),
        differences(found[0], found[1]) if len(found) > 1 else (),
        exhausted,
        figures,
        timed_out=stopped and (job.clock.expired or not found),
        warnings=job.warnings,
    )


def count(
    puzzle: PuzzleLike,
    *,
    limit: int = 0,
    connectivity: str | None = None,
    stats: bool = False,
    **options: Unpack[Options],
) -> CountResult:
    """Count the solutions, stopping at `limit` (0: never)."""
    whole("limit", limit)
    job = _job(puzzle, options, connectivity)
    number, exact, figures = 0, False, Stats() if stats else None
    with suppress(OutOfTime):
        with _session(job, figures) as live:
            if live.solver.lazy:
                found, exact = _solutions(live, limit, figures)
                number = len(found)
            else:
                shot = live.solver.search(live.assumptions, min(limit or _FEW, _FEW), job.clock)
                number, exact = len(shot.models), shot.exhausted
                if number == _FEW != limit:
                    more, exact = live.solver.count(live.assumptions, limit, job.clock)
                    number = max(number, more)
        if live.solver.hides_solutions and number:
            exact, job.heard[_HIDING] = False, None
        elif live.solver.hides_solutions:
            found, exact = _unhidden(job, [], exact)
            number = len(found)
    return CountResult(
        job.puzzle,
        status_of(number, exact),
        number,
        exact,
        figures,
        timed_out=not exact and not 0 < limit == number and job.clock.expired,
        warnings=job.warnings,
    )


def _job(puzzle: PuzzleLike, options: Options, connectivity: str | None) -> Job:
    job = make_job(puzzle, options, as_asked=True)
    if connectivity is not None and job.puzzle.kind == "hitori":
        job.const = tuple(sorted({**dict(job.const), "connectivity": connectivity}.items()))
        job.puzzle = replace(job.puzzle, const=job.const)
    return job


def _solutions(live: Session, limit: int, figures: Stats | None) -> tuple[list[Grid], bool]:
    if not live.solver.lazy:
        return live.solutions(limit)
    from ..engine import lazy

    found, exhausted, rounds = lazy.solutions(live, limit)
    if figures is not None:
        figures["lazy_rounds"] = rounds
    return found, exhausted


def _unhidden(job: Job, found: list[Grid], exhausted: bool) -> tuple[list[Grid], bool]:
    """A search that skips some solutions proves neither "unique" nor "none"."""
    if exhausted and not found:
        exhausted = False  # and so it stays if time runs out before the full search is done
        safe = replace(job, const=job.program.for_other_tools(job.const))
        with suppress(OutOfTime), session(safe) as live:
            found, exhausted = live.solutions(1)
    if found:
        job.heard[_HIDING] = None
    return found, exhausted and not found


def _session(job: Job, figures: Stats | None) -> AbstractContextManager[Session]:
    return session(job) if figures is None else _measured(job, figures)


@contextmanager
def _measured(job: Job, figures: Stats) -> Iterator[Session]:
    """A solver of its own, so that the figures are this puzzle's and not a warm solver's."""
    started = time.perf_counter()
    solver = new_solver(job, with_givens=True, options=["--stats"])
    figures["grounding_seconds"] = time.perf_counter() - started
    if solver.lazy:
        import networkx  # noqa: F401  # takes longer than most searches, and is not to be timed
    started = time.perf_counter()
    yield Session(job, solver, [])
    figures["solving_seconds"] = time.perf_counter() - started
    if solver.searches:
        counts = solver.statistics()
        figures |= {key: int(counts["problem"]["lp"][key]) for key in ("atoms", "rules")}
        total = counts["accu"]["solving"]["solvers"]
        figures |= {key: int(total[key]) for key in ("choices", "conflicts")}
    figures["lazy_rounds"] = figures.pop("lazy_rounds", 0)  # always there, and last
