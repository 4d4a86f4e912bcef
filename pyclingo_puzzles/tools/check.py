"""Name each rule that a filled or partly filled grid breaks."""

from dataclasses import replace
from typing import Unpack

from ..engine import Job, OutOfTime
from ..engine.solving.solver import LONG_SEARCH
from ..kinds.detect import FULL, doubts
from ..options import Options, PuzzleLike, make_job
from ..puzzle import Grid, Puzzle, as_solution, blank, entries, filled, givens
from ..results import CheckResult, Violation

_GLANCE = 200  # conflicts spent on showing that a partial grid can be finished


def check(
    puzzle: PuzzleLike, solution: Grid | None = None, **options: Unpack[Options]
) -> CheckResult:
    """Check `solution`, or else the marks or the solution that came with the puzzle.

    A shading is taken as finished. In a grid with empty cells, a rule counts as
    broken only if no way of filling them would mend it.
    """
    return _check(puzzle, solution, options, name_them=True)


def verdict(puzzle: PuzzleLike, **options: Unpack[Options]) -> CheckResult:
    """`check` for a filter, which need not know why a finished grid is broken."""
    return _check(puzzle, None, options, name_them=False)


def _check(
    puzzle: PuzzleLike, solution: Grid | None, options: Options, name_them: bool
) -> CheckResult:
    job = make_job(puzzle, options, full=FULL if solution is None else None)
    source = job.puzzle = _with_solution(job, solution)
    start = source.grid if job.kind.fills else blank(source.size)
    state = filled(start, source.marks) if source.marks else start
    if not job.kind.fills and not source.marks and solution is None:
        job.warn(
            "no cell is shaded; mark a shaded cell as in " + ("5#" if givens(source.grid) else "#")
        )
    if name_them and not options.get("kind"):
        job.warn(*doubts(source))
    complete = not job.kind.fills or all(map(all, state))
    found: tuple[Violation, ...] = ()
    try:
        with job.workbench.open(job) as live:
            placed = givens(state) if job.kind.fills else list(entries(state))
            if not job.kind.values(source.size):  # a block needs no value, but may show a given
                placed = [e for e in placed if e in source.marks or not live.is_block(e.cell)]
                complete = all(value or live.is_block(cell) for cell, value in entries(state))
            refuted = live.refute(placed, budget=None if complete else _GLANCE)
            if refuted is None and job.program.spares_shortcuts:
                refuted = live.refute(placed, budget=LONG_SEARCH)
            if refuted is not False and (name_them or not complete):
                found = live.violations(placed, complete)
    except OutOfTime:
        return CheckResult(source, "unknown", (), complete, timed_out=True, warnings=job.warnings)
    broken = found or (complete and refuted)
    return CheckResult(
        source, "broken" if broken else "valid", found, complete, warnings=job.warnings
    )


def _with_solution(job: Job, solution: Grid | None) -> Puzzle:
    puzzle = job.puzzle
    if solution is None and (puzzle.marks or not puzzle.solution):
        return puzzle
    grid = as_solution(puzzle.solution if solution is None else solution, puzzle)
    shown = set(givens(puzzle.grid)) if job.kind.fills else set()
    puzzle = replace(puzzle, marks=tuple(e for e in givens(grid) if e not in shown))
    job.kind.validate(puzzle)
    return puzzle
