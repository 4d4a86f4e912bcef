"""A solving path, or one hint."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from typing import Unpack

from ..engine import Job, OutOfTime
from ..engine.shrinking import shrink
from ..options import Options, PuzzleLike, make_job
from ..puzzle import Cell, Entry, Grid, cell_name, entries, joined
from ..results import Status, Step, StepsResult, status_of
from .explain import split
from .path import Move, Path, path

_AMBIGUOUS = "the puzzle has several solutions, and no short argument settles more of it"
_BROKEN = "the puzzle has no solution; explain shows why"
_MISTAKE = "the puzzle has a solution, but not with these entries"


def steps(puzzle: PuzzleLike, *, next: bool = False, **options: Unpack[Options]) -> StepsResult:
    """The path from the givens and the player's marks; with `next`, only one hint."""
    return walk(make_job(puzzle, options), hint=next)


def walk(job: Job, hint: bool) -> StepsResult:
    status: Status = "unknown"
    taken: list[Step] = []
    stopped: str | None = "time ran out"
    timed_out, marks = True, job.puzzle.marks
    with suppress(OutOfTime):
        with job.workbench.open(job) as live:
            solutions, exhausted = live.solutions(2)
            status = status_of(len(solutions), exhausted)
            if status in ("unknown", "solved"):
                raise OutOfTime
            finishable = bool(solutions) and (not marks or bool(live.settle(1, marks)))
        if not finishable:
            status, stopped = "none", _MISTAKE if solutions else _BROKEN
            if solutions or hint:
                taken.append(_mistake(job, solutions))
        else:
            with path(job) as position:
                position.apply([m for m in marks if m.cell in position.candidates], ())
                moves = _moves(position, solutions)
                if hint:
                    taken += _hint(moves)
                else:
                    taken.extend(step for _, step in moves)  # one by one, so a time-out keeps them
                done = not position.candidates or (hint and taken)
            stopped = None if done else _AMBIGUOUS
        timed_out = False
    return StepsResult(
        job.puzzle, status, tuple(taken), stopped, timed_out=timed_out, warnings=job.warnings
    )


def _moves(position: Path, solutions: list[Grid]) -> Iterator[Move]:
    possible = {entry for solution in solutions for entry in entries(solution)}
    while position.candidates:
        moves = position.advance(together=False) or position.suppose(possible)
        if not moves and len(solutions) > 1:
            return
        yield from moves or position.search(dict(entries(solutions[0])))


def _hint(moves: Iterator[Move]) -> list[Step]:
    """The next value, with the eliminations that it needs: a grid does not remember those."""
    before: list[Move] = []
    for weight, last in moves:
        if last.placed:
            needed, watched = [(weight, last)], {*last.cells, *(e.cell for e in last.placed)}
            for earlier in reversed(before):
                if any(entry.cell in watched for entry in earlier[1].removed):
                    needed.insert(0, earlier)
                    watched.update(earlier[1].cells)
            return [
                replace(
                    last,
                    technique=max(needed, key=lambda move: move[0])[1].technique,
                    reason=" ".join(step.reason for _, step in needed),
                    removed=tuple(entry for _, step in needed for entry in step.removed),
                )
            ]
        before.append((weight, last))
    return [step for _, step in before[:1]]


def _names(cells: tuple[Cell, ...]) -> str:
    return joined(map(cell_name, cells))


def _mistake(job: Job, solutions: list[Grid]) -> Step:
    """Point at what is wrong, without saying what is right."""
    if not solutions:
        with job.workbench.switchboard(job) as board:
            cells = split(job, board.conflict())[0]
        if not cells:
            return Step("mistake", "The rules and clues allow no solution at all.")
        return Step("mistake", f"{_names(cells)} cannot all be right: one is a mistake.", cells)
    with job.workbench.open(job, probing=True) as live:
        wrong = [mark for mark in job.puzzle.marks if not live.settle(1, [mark])]

        def refute(marks: list[Entry]) -> list[Entry] | None:
            return None if live.settle(1, marks) else marks

        cells = tuple(mark.cell for mark in wrong or shrink(list(job.puzzle.marks), refute))
    verdict = "cannot all be right" if not wrong else "are wrong" if len(cells) > 1 else "is wrong"
    entered = "entries" if len(cells) > 1 else "entry"
    return Step("mistake", f"The {entered} in {_names(cells)} {verdict}.", cells)
