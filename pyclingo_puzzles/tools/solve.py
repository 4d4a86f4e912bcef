"""Solve and count."""

from contextlib import suppress
from typing import Unpack

from ..engine.clock import OutOfTime
from ..engine.session import session
from ..puzzle import Grid, differences
from ..results import CountResult, SolveResult, status_of
from .options import Options, PuzzleLike, make_job, whole

_FEW = 100


def solve(puzzle: PuzzleLike, *, limit: int = 2, **options: Unpack[Options]) -> SolveResult:
    """Find up to `limit` solutions (0: all). Proving uniqueness takes a limit other than 1."""
    whole("limit", limit)
    job = make_job(puzzle, options)
    found: list[Grid] = []
    exhausted = False
    with suppress(OutOfTime), session(job) as live:
        found, exhausted = live.solutions(limit)
    return SolveResult(
        job.puzzle,
        status_of(len(found), exhausted),
        tuple(found),
        differences(found[0], found[1]) if len(found) > 1 else (),
        exhausted,
        timed_out=not exhausted and not 0 < limit == len(found),
        warnings=job.warnings,
    )


def count(puzzle: PuzzleLike, *, limit: int = 0, **options: Unpack[Options]) -> CountResult:
    """Count the solutions, stopping at `limit` (0: never)."""
    whole("limit", limit)
    job = make_job(puzzle, options)
    number, exact = 0, False
    with suppress(OutOfTime), session(job) as live:
        shot = live.solver.search(live.assumptions, min(limit or _FEW, _FEW), job.clock)
        number, exact = len(shot.models), shot.exhausted
        if number == _FEW != limit:
            more, exact = live.solver.count(live.assumptions, limit, job.clock)
            number = max(number, more)
    return CountResult(
        job.puzzle,
        status_of(number, exact),
        number,
        exact,
        timed_out=not exact and not 0 < limit == number,
        warnings=job.warnings,
    )
