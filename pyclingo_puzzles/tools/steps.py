"""A solving path, or one hint."""

from contextlib import suppress
from dataclasses import replace
from typing import Any, Unpack

from ..board import Answer, Choice, marks_of, only_cells, only_sides, side_entries
from ..engine import Job, OutOfTime
from ..engine.solving.shrinking import shrink
from ..engine.solving.switches import Switch, split
from ..options import Options, PuzzleLike, make_job
from ..puzzle import cell_name, joined
from ..results import Status, Step, StepsResult, status_of
from .walking.dead_end import dead_end, teller
from .walking.path import SUPPOSE, Path, heaviest_in, path
from .walking.position import Move
from .walking.trimming import needed
from .walking.wording import is_short

_AMBIGUOUS = "the puzzle has several solutions, and no short argument settles more of it"
_BROKEN = "the puzzle has no solution"
_MISTAKE = "the puzzle has a solution, but not with these entries"


def steps(
    puzzle: PuzzleLike, *, next: bool = False, up_to: str | None = None, **options: Unpack[Options]
) -> StepsResult:
    """The path from the givens and the player's marks; with `next`, only one hint.

    With `up_to`, it stops where deductions of that grade run out.
    """
    return walk(make_job(puzzle, options), next, up_to)


def walk(job: Job, hint: bool, up_to: str | None = None) -> StepsResult:
    status: Status = "unknown"
    found: dict[str, Any] = {"stopped": "time ran out", "timed_out": True}
    heaviest = heaviest_in(up_to)
    with suppress(OutOfTime):
        with job.workbench.open(job) as live:
            solutions, exhausted = live.solutions(2)
            status = status_of(len(solutions), exhausted)
            if status in ("unknown", "solved"):
                raise OutOfTime
            marks = live.without_frame(marks_of(job.puzzle))
            finishable = bool(solutions) and (not marks or bool(live.settle(1, marks)))
        if finishable:
            with path(job) as way:
                way.enter(marks)
                try:
                    pursue(way, solutions, heaviest, hint)
                finally:  # a time-out keeps what was found
                    found["steps"] = _hint(way) if hint else _told(way)
            short = f"no {up_to} deduction is left" if heaviest < SUPPOSE else _AMBIGUOUS
            found["stopped"] = short if way.candidates and not (hint and found["steps"]) else None
        else:
            status = "none"
            if solutions or hint:
                found |= {
                    "steps": (_mistake(job, solutions, marks),),
                    "stopped": _MISTAKE if solutions else _BROKEN,
                }
            else:
                found |= _refuted(job, heaviest, up_to)
        found["timed_out"] = False
    return StepsResult(job.puzzle, status, **found, warnings=job.warnings)


def pursue(way: Path, solutions: list[Answer], heaviest: float, hint: bool = False) -> None:
    """Go on until the grid is full or no move is left; for a `hint`, until something is placed."""
    way.possible = {choice for solution in solutions for choice in solution.choices()}
    at_first = len(way.candidates)
    while (
        way.candidates
        and not way.position.emptied
        and not (hint and len(way.candidates) < at_first)
    ):
        if not way.go_on(heaviest):
            if heaviest < SUPPOSE or len(solutions) != 1:
                return
            way.search(solutions[0])


def _places(move: Move, way: Path) -> bool:
    return bool(move.placed or move.alone) or any(
        way.position.is_binary(x.slot) for x in move.removed
    )


def _steps(way: Path, moves: dict[int, Move]) -> list[tuple[Move, Step]]:
    """With all the bookkeeping that follows from these moves."""
    told, found = teller(way), []
    for index, move in enumerate(way.moves):
        causes = move.source[1].entries if move.source else ()
        follows = not move.weight and all(told.position.known.get(x) == v for x, v in causes)
        if (follows or index in moves) and (step := told.step(moves.get(index, move))):
            found.append((move, step))
    return found


def _told(way: Path) -> tuple[Step, ...]:
    """A whole path leaves out the eliminations that no placement needs."""
    moves = dict(enumerate(way.moves))
    if not way.candidates:
        goals = (k for k, move in moves.items() if _places(move, way) or not move.weight)
        moves = needed(way.moves, way.position, goals)
    return tuple(step for _, step in _steps(way, moves))


def _hint(way: Path) -> tuple[Step, ...]:
    """The next value, with the eliminations that it needs: a grid does not remember those."""
    shown = [k for k, move in enumerate(way.moves) if move.weight]
    if not shown:
        return ()
    goal = next((k for k in shown if _places(way.moves[k], way)), shown[0])
    # A search rests on nothing, but it comes only after all that a player can do.
    known = range(goal if way.moves[goal].technique == "search" else shown[0])
    found = _steps(way, needed(way.moves, way.position, [*known, goal]))
    *before, last = (step for _, step in found)
    whole = " ".join(step.reason for step in (*before, last))
    details = tuple(x for step in (*before, last) for x in (step.reason, *step.details))
    if before and (not is_short(whole) or len(details) > len(found)):
        first = (
            f"{len(before)} eliminations come first."
            if before[1:]
            else "One elimination comes first."
        )
        last = replace(last, reason=f"{first} {last.reason}", details=details)
    else:
        last = replace(last, reason=whole)
    technique = max(found, key=lambda pair: pair[0].weight)[1].technique
    removed = tuple(entry for _, step in found for entry in step.removed)
    on_sides = tuple(entry for _, step in found for entry in step.removed_sides)
    return (replace(last, technique=technique, removed=removed, removed_sides=on_sides),)


def _refuted(job: Job, heaviest: float, up_to: str | None) -> dict[str, Any]:
    with path(job) as way:
        found = dead_end(way, heaviest)
    if not found:
        if heaviest < SUPPOSE:
            return {"steps": _told(way), "stopped": f"{_BROKEN}, but no {up_to} deduction shows it"}
        return {"stopped": f"{_BROKEN}, but only a search shows it; explain finds the conflict"}
    with job.workbench.switchboard(job) as board:
        used: list[Switch] = [*found.givens, *found.clues]
        if not board.only(used).refute():  # a technique has not said all that it uses
            used = board.switches
    cells, clues = split(job, used)
    return {
        "steps": (*found.steps, found.end),
        "stopped": _BROKEN,
        "conflict": cells,
        "conflict_clues": clues,
    }


def _mistake(job: Job, solutions: list[Answer], marks: list[Choice]) -> Step:
    """Point at what is wrong, without saying what is right."""
    if not solutions:
        with job.workbench.switchboard(job) as board:
            cells = split(job, board.conflict())[0]
        if not cells:
            return Step("mistake", "The rules and clues allow no solution at all.")
        return Step(
            "mistake",
            f"{joined(map(cell_name, cells))} cannot all be right: one is a mistake.",
            cells,
        )
    with job.workbench.open(job, probing=True) as live:
        wrong = [mark for mark in marks if not live.settle(1, [mark])]
        blamed = wrong or shrink(marks, lambda some: None if live.settle(1, some) else some)
    slots = [mark.slot for mark in blamed]
    verdict = "cannot all be right" if not wrong else "are wrong" if slots[1:] else "is wrong"
    entered = "entries" if slots[1:] else "entry"
    where = f"{'for' if only_sides(slots) else 'in'} {joined(map(job.board.name, slots))}"
    reason = f"The {entered} {where} {verdict}."
    return Step("mistake", reason, only_cells(slots), sides=side_entries(blamed))
