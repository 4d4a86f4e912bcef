"""Why a puzzle has no solution, why it has several, or what it could do without."""

from collections import Counter
from collections.abc import Iterator
from contextlib import nullcontext, suppress
from dataclasses import replace
from functools import partial
from typing import Any, Unpack

from ..engine import plan
from ..engine.clock import OutOfTime
from ..engine.job import Job
from ..engine.session import Session, borrowed, session
from ..engine.switches import Switch, Switchboard, shrink, switchboard
from ..engine.violations import Lenient
from ..puzzle import Cell, Clue, Entry, Grid, blank, entries, filled
from ..results import ExplainResult, Repair, Violation
from .candidates import Survey
from .options import Options, PuzzleLike, make_job

Findings = dict[str, Any]
"""Fields of the result. Each is set when it is proved, so that a time-out keeps the rest."""

_INSTANCE_BUDGET, _WORTH_SHRINKING = 3000, 150  # conflicts; instances


def explain(puzzle: PuzzleLike, **options: Unpack[Options]) -> ExplainResult:
    """By status: `conflict` and `repairs`; `ambiguous` and `additions`; or `redundant`."""
    job = make_job(puzzle, options)
    survey, found, finished = Survey(job), Findings(), False
    with suppress(OutOfTime):
        with session(job, probing=True) as live:
            survey.begin(live)
            found["solutions"] = tuple(survey.solutions)
            if survey.status == "multiple":
                _ambiguity(live, survey, found)
        if survey.status == "none":
            _contradiction(job, found)
        elif survey.status == "unique":
            _redundancy(job, found["solutions"][0], found)
        finished = True
    return ExplainResult(
        job.puzzle, survey.status, **found, timed_out=not finished, warnings=job.warnings
    )


def split(job: Job, switches: list[Switch]) -> tuple[tuple[Cell, ...], tuple[Clue, ...]]:
    return (
        tuple(x.cell for x in switches if isinstance(x, Entry)),
        tuple(job.puzzle.clues[x] for x in switches if isinstance(x, int)),
    )


def minimal_conflict(board: Switchboard) -> list[Switch]:
    core = board.refute(board.switches) or []
    return shrink(core, board.refute, all(map(board.is_assumption, board.switches)))


def _without(board: Switchboard, switch: Switch) -> Session:
    return board.only(x for x in board.switches if x != switch)


def _contradiction(job: Job, found: Findings) -> None:
    with switchboard(job) as board:
        conflict = minimal_conflict(board)
        found["conflict"], found["conflict_clues"] = split(job, conflict)
        # If switching off only adds solutions, a repair must touch every conflict.
        monotone = all(map(board.is_assumption, board.switches)) or not job.puzzle.rules
        suspects = conflict if monotone else board.switches
        removable = [x for x in suspects if _without(board, x).settle(1)]
    found["repair_clues"] = split(job, removable)[1]
    found["repairs"] = tuple(
        Repair(x.cell, tuple(_other_values(job, x))) for x in removable if isinstance(x, Entry)
    )
    found["conflict_constraints"] = _involved(job, conflict)


def _other_values(job: Job, given: Entry) -> Iterator[int]:
    grid = job.puzzle.grid
    shown = {value for row in grid for value in row if value}
    values = sorted({*range(1, max(*job.puzzle.size, min(max(shown), 99)) + 1), *shown})
    for value in values:
        if value != given.value:
            with session(job.on(filled(grid, [(given.cell, value)])), probing=True) as live:
                if live.settle(1):
                    yield value


def _involved(job: Job, conflict: list[Switch]) -> tuple[Violation, ...]:
    """Instances of the rules that are enough to refute the conflict."""
    kept = [x for x in conflict if isinstance(x, Entry)]
    grid = filled(blank(job.puzzle.size), kept)
    job = replace(job, puzzle=replace(job.puzzle, grid=grid, clues=split(job, conflict)[1]))
    warm = plan.givens_are_assumptions(job.program, job.kind)

    def build() -> Lenient:
        return Lenient(job, with_givens=not warm, shortcuts=job.kind.fills_in)

    with borrowed(job, "blame", build) if warm else nullcontext(build()) as solver:
        fixed = list(map(solver.literal, kept)) if warm else []
        refute = partial(solver.blame, fixed, clock=job.clock, budget=_INSTANCE_BUDGET)
        atoms = solver.blame(fixed, list(solver.shown), job.clock) or []
        while (fewer := refute(atoms[::-1])) is not None and len(fewer) < 0.9 * len(atoms):
            atoms = fewer
        if len(atoms) <= _WORTH_SHRINKING:
            atoms = shrink(atoms, refute)
        named = [solver.namer.name(atom, job.puzzle)[1] for atom in atoms]
    return tuple(sorted(dict.fromkeys(named), key=lambda v: (v.rule, v.cells, v.message)))


def _ambiguity(live: Session, survey: Survey, found: Findings) -> None:
    survey.finish(live)
    choices = Counter(entry.cell for entry in survey.seen)
    found["ambiguous"] = tuple(sorted(cell for cell, count in choices.items() if count > 1))
    singles, assuming, grid = [], _adding_is_assuming(live.job), live.job.puzzle.grid
    for entry in survey.entries:
        # An entry of two known solutions cannot single one out, unless the rules read the givens.
        if survey.seen[entry] == 1 if assuming else not grid[entry.cell[0] - 1][entry.cell[1] - 1]:
            solutions = _with(live, [entry])
            survey.note(solutions if assuming else [])
            if len(solutions) == 1:
                singles.append(entry)
    if singles:
        found["additions"] = tuple(singles)
    else:
        found["additions"] = tuple(few_additions(live, survey))
        found["all_additions_needed"] = True


def _adding_is_assuming(job: Job) -> bool:
    """A Hitori's additions are cells shown shaded or unshaded, which no rule can read."""
    return not job.kind.fills_in or plan.givens_are_assumptions(job.program, job.kind)


def _with(live: Session, added: list[Entry]) -> list[Grid]:
    """Up to two solutions of the puzzle with these added."""
    if _adding_is_assuming(live.job):
        return live.settle(2, added)
    with session(live.job.on(filled(live.job.puzzle.grid, added))) as changed:
        return changed.settle(2)


def few_additions(live: Session, survey: Survey) -> list[Entry]:
    """Extra givens that make the puzzle unique, none of them spare. Empty if we find none."""
    added: list[Entry] = []
    solutions = list(survey.solutions)[:2]
    while len(solutions) > 1:
        # The entry that fewest known solutions share is likely to leave fewest standing.
        differing = [a for a, b in zip(*map(entries, solutions)) if a != b]
        for entry in sorted(differing, key=lambda e: survey.seen[e]):
            if following := _with(live, [*added, entry]):
                break
        else:
            return []
        added.append(entry)
        survey.note(solutions := following)
    for entry in added[:-1]:
        if len(_with(live, rest := [x for x in added if x != entry])) == 1:
            added = rest
    return sorted(added)


def _redundancy(job: Job, solution: Grid, found: Findings) -> None:
    spare: list[Switch] = []
    try:
        with switchboard(job) as board:
            for switch in board.switches:
                rest = _without(board, switch)
                if board.is_assumption(switch):
                    # Any new solution must differ in this very cell.
                    other = [-board.literal(switch), *rest.assumptions]
                    if board.solver.refute(other, job.clock) is not None:
                        spare.append(switch)
                elif rest.settle(2) == [solution]:
                    spare.append(switch)
    finally:
        found["redundant"], found["redundant_clues"] = split(job, spare)
