"""Solve and count."""

import time
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager, suppress
from dataclasses import replace
from typing import Unpack

from ..board import Answer, only_cells, side_entries
from ..engine import Job, OutOfTime, Session
from ..engine.solving.session import MEASURED
from ..options import Options, PuzzleLike, StrPath, make_job, program_for, whole
from ..puzzle import PuzzleError
from ..results import CountResult, SolveResult, solution_fields, status_of

ENGINES = ("clingo", "minisat", "cadical", "walksat")
_HIDING = "a constraint that can hide solutions is on, so uniqueness cannot be proved"

Stats = dict[str, float]


def solve(
    puzzle: PuzzleLike,
    *,
    limit: int = 2,
    connectivity: str | None = None,
    stats: bool = False,
    show: bool = False,
    engine: str = "clingo",
    sat_model: StrPath | None = None,
    seed: int = 0,
    noise: float = 0.3,
    flips: int = 200_000,
    restarts: int = 10,
    **options: Unpack[Options],
) -> SolveResult:
    """Find up to `limit` solutions (0: all). Proving uniqueness takes a limit other than 1.

    `show` also gives the atoms of the rules' own `#show` statements for each solution.
    `seed`, `noise`, `flips` and `restarts` are for the engine "walksat".
    """
    whole("limit", limit)
    job = _job(puzzle, options, connectivity)
    found: list[Answer] = []
    exhausted, figures = False, Stats() if stats else None
    with suppress(OutOfTime):
        if engine != "clingo" or sat_model is not None:
            from . import other_engines

            if engine not in ENGINES:
                raise PuzzleError(f"unknown engine {engine!r}: choose {', '.join(ENGINES)}")
            if job.program.tuning:
                raise PuzzleError("clingo's options are for the engine clingo")
            if sat_model is None:
                walk, seen = other_engines.Walk(seed, noise, flips, restarts), Stats()
                found, exhausted, hiding = other_engines.solutions(job, engine, limit, walk, seen)
                figures = seen if stats else None
            elif engine == "clingo":
                found, hiding = other_engines.from_file(job, sat_model), False
            else:
                raise PuzzleError("--sat-model reads an answer, so it takes no --engine")
        else:
            with _session(job, figures) as live:
                found, exhausted = live.solutions(limit)
            hiding = live.hides_solutions
        if hiding:
            found, exhausted = _unhidden(job, found, exhausted)
    stopped = not exhausted and not 0 < limit == len(found)
    shown, outdated = list[tuple[str, ...]](), set[str]()
    if show:
        from ..engine.solving.lookup import shown_atoms

        with suppress(OutOfTime):
            shown.extend(shown_atoms(job, found))
        outdated = set(job.program.remarks_on_output())
        outdated.difference_update(job.program.remarks_on_output(job.program.parsed.showing))
    differing = found[0].differences(found[1]) if found[1:] else []
    return SolveResult(
        job.puzzle,
        status_of(len(found), exhausted),
        **solution_fields(found),
        differences=only_cells(differing),
        side_differences=side_entries((slot, found[1][slot]) for slot in differing),
        exact=exhausted,
        stats=figures,
        shown=tuple(shown),
        timed_out=(stopped and (job.clock.expired or not found))
        or (show and len(shown) < len(found)),
        warnings=tuple(x for x in job.warnings if x not in outdated),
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
            number, exact = live.count(limit)
        if live.hides_solutions and number:
            exact = False
            job.warn(_HIDING)
        elif live.hides_solutions:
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
    job = make_job(puzzle, options, strict=False)
    # It passes over kinds with no such rule, so that one command can serve a mixed batch.
    if connectivity is not None and "connectivity" in job.program.values:
        asked: Options = {**options, "const": {"connectivity": connectivity}}
        job = make_job(job.puzzle, asked, strict=False)
    job.ignore_marks()
    return job


def _unhidden(job: Job, found: list[Answer], exhausted: bool) -> tuple[list[Answer], bool]:
    """A search that skips some solutions proves neither "unique" nor "none"."""
    if exhausted and not found:
        exhausted = False  # and so it stays if time runs out before the full search is done
        program = program_for(job.puzzle, job.kind, job.library, tuning=job.program.tuning)
        safe = replace(job, program=program)
        with suppress(OutOfTime), job.workbench.open(safe) as live:
            found, exhausted = live.solutions(1)
    if found:
        job.warn(_HIDING)
    return found, exhausted and not found


def _session(job: Job, figures: Stats | None) -> AbstractContextManager[Session]:
    return job.workbench.open(job) if figures is None else measured(job, figures)


@contextmanager
def measured(job: Job, figures: Stats) -> Iterator[Session]:
    """A solver of its own, so that the figures are this puzzle's and not a warm solver's."""
    started = time.perf_counter()
    live = Session.fresh(job, MEASURED)
    figures["grounding_seconds"] = time.perf_counter() - started
    started = time.perf_counter()
    yield live
    figures["solving_seconds"] = time.perf_counter() - started
    figures |= live.statistics()
