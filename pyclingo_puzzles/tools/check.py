"""Name each rule that a filled or partly filled grid breaks."""

from collections.abc import Iterator
from contextlib import nullcontext
from dataclasses import replace
from functools import partial
from typing import Unpack

from ..engine import plan
from ..engine.clock import OutOfTime
from ..engine.job import Job
from ..engine.session import borrowed, session
from ..engine.switches import shrink
from ..engine.violations import Lenient, with_cells
from ..puzzle import Cell, Entry, Grid, Puzzle, as_solution, blank, entries, filled, givens
from ..results import CheckResult, Violation
from .options import Options, PuzzleLike, make_job

_GLANCE = 200  # conflicts spent on showing that a partial grid can be finished


def check(
    puzzle: PuzzleLike, solution: Grid | None = None, **options: Unpack[Options]
) -> CheckResult:
    """Check `solution`, or else the marks or the solution that came with the puzzle.

    A Hitori's shading is taken as finished. In a Sudoku with empty cells, a rule counts as
    broken only if no way of filling them would mend it.
    """
    return _check(puzzle, solution, options, name_them=True)


def verdict(puzzle: PuzzleLike, **options: Unpack[Options]) -> CheckResult:
    """`check` for a filter, which need not know why a finished grid is broken."""
    return _check(puzzle, None, options, name_them=False)


def _check(
    puzzle: PuzzleLike, solution: Grid | None, options: Options, name_them: bool
) -> CheckResult:
    job = make_job(puzzle, options, full="sudoku" if solution is None else None)
    job.puzzle = _with_solution(job, solution)
    source = job.puzzle
    if job.kind.fills_in:
        state = filled(source.grid, source.marks) if source.marks else source.grid
    else:
        state = filled(blank(source.size), source.marks)
        if not source.marks and solution is None:
            job.heard["no cell is shaded; mark a shaded cell as in 5#"] = None
    complete = not job.kind.fills_in or all(map(all, state))
    try:
        with session(job) as live:
            extra = [] if state is source.grid else _placed(job, state)
            assumptions = [*live.assumptions, *map(live.solver.literal, extra)]
            shot = live.solver.search(assumptions, 1, job.clock, None if complete else _GLANCE)
        if complete and not shot.models and not shot.exhausted:
            raise OutOfTime
        found: tuple[Violation, ...] = ()
        if not shot.models and (name_them or not complete):
            found = _violations(job, _placed(job, state), complete)
    except OutOfTime:
        return CheckResult(source, "unknown", (), complete, timed_out=True, warnings=job.warnings)
    broken = bool(found) or (complete and not shot.models)
    return CheckResult(
        source, "broken" if broken else "valid", found, complete, warnings=job.warnings
    )


def _with_solution(job: Job, solution: Grid | None) -> Puzzle:
    puzzle = job.puzzle
    if solution is None and (puzzle.marks or not puzzle.solution):
        return puzzle
    grid = as_solution(puzzle.solution if solution is None else solution, puzzle)
    shown = set(givens(puzzle.grid)) if job.kind.fills_in else set()
    puzzle = replace(puzzle, marks=tuple(e for e in givens(grid) if e not in shown))
    job.kind.validate(puzzle)
    return puzzle


def _placed(job: Job, state: Grid) -> list[Entry]:
    return givens(state) if job.kind.fills_in else list(entries(state))


def _violations(job: Job, placed: list[Entry], complete: bool) -> tuple[Violation, ...]:
    grid = job.puzzle.grid
    overwrites = any(grid[r - 1][c - 1] not in (0, value) for (r, c), value in job.puzzle.marks)
    warm = plan.givens_are_assumptions(job.program, job.kind) and not overwrites

    def build() -> Lenient:
        return Lenient(job, with_givens=not warm, shortcuts=False)

    with borrowed(job, "check", build) if warm else nullcontext(build()) as solver:
        broken = solver.certain(list(map(solver.literal, placed)), job.clock, complete)
        found = list(_named(job, solver, broken or [], placed))
        if broken is None or (complete and not found):
            found = _jointly(job, solver, placed)
    return tuple(sorted(dict.fromkeys(found), key=lambda v: (v.cells, v.rule, v.message)))


def _cause(job: Job, solver: Lenient, placed: list[Entry], holding: list[int]) -> list[Entry]:
    """The fewest placed cells that keep these constraints from all holding."""

    def refute(some: list[Entry]) -> list[Entry] | None:
        core = solver.refute([*holding, *map(solver.literal, some)], job.clock)
        return None if core is None else [e for e in some if solver.literal(e) in core]

    return shrink(refute(placed) or [], refute)


def _named(
    job: Job, solver: Lenient, broken: list[int], placed: list[Entry]
) -> Iterator[Violation]:
    islands_named = False
    for atom in broken:
        constraint, violation = solver.namer.name(atom, job.puzzle)
        if "islands" in constraint.statement.tags:
            if islands_named:
                continue
            # The rule measures from one root, which may itself be on the island.
            if islands := job.kind.islands(job.puzzle.size, placed)[1:]:
                islands_named = True
                whole = replace(violation, message=constraint.template)
                yield from (_located(whole, island) for island in islands)
                continue
        if not violation.cells:
            cells = [e.cell for e in _cause(job, solver, placed, [-solver.shown[atom]])]
            violation = _located(violation, cells)
        yield violation


def _located(violation: Violation, cells: list[Cell]) -> Violation:
    return replace(violation, cells=tuple(cells), message=with_cells(violation.message, cells))


def _jointly(job: Job, solver: Lenient, placed: list[Entry]) -> list[Violation]:
    """No one constraint is to blame, as when a rule makes guesses of its own."""
    fixed = list(map(solver.literal, placed))
    refute = partial(solver.blame, fixed, clock=job.clock)
    atoms = shrink(refute(list(solver.shown)) or [], refute)
    cells = [e.cell for e in _cause(job, solver, placed, [-solver.shown[a] for a in atoms])]
    named = [solver.namer.name(atom, job.puzzle)[1] for atom in atoms]
    found = [v if v.cells else _located(v, cells) for v in named]
    files = ", ".join(source.path for source in job.program.sources if source.added) or "the rules"
    return found or [_located(Violation(files, (), f"not allowed by {files}"), cells)]
