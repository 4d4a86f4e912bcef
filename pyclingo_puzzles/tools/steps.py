"""A solving path, or one hint."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from typing import Any, Unpack

from ..board import Answer, Choice, marks_of, only_cells, only_sides, side_entries
from ..engine import Job, OutOfTime
from ..engine.clock import Clock
from ..engine.solving.shrinking import shrink
from ..engine.solving.switches import Switch, split
from ..options import Options, PuzzleLike, make_job
from ..puzzle import cell_name, joined
from ..results import Status, Step, StepsResult, status_of
from .walking.course import Course
from .walking.dead_end import dead_end
from .walking.path import Path, heaviest_in, path
from .walking.position import Move
from .walking.trimming import needed, rests_on
from .walking.weights import MARK, SEARCH, SUPPOSE
from .walking.wording import Teller, is_short

_GOALS = 8  # of the marks that could be next, how many are compared for the shortest way there
_FOR_WORDS = 0.2  # seconds, to tell what was found before time ran out
_AMBIGUOUS = "the puzzle has several solutions, and no short argument settles more of it"
_BROKEN = "the puzzle has no solution"
_MISTAKE = "the puzzle has a solution, but not with these entries"


def steps(
    puzzle: PuzzleLike,
    *,
    next: bool = False,
    nudge: bool = False,
    up_to: str | None = None,
    **options: Unpack[Options],
) -> StepsResult:
    """The path from the givens and the player's marks; with `next`, only one hint.

    A `nudge` is a hint that says only where to look. With `up_to`, the path stops where deductions
    of that grade run out.
    """
    job = make_job(puzzle, options)
    return walk(job, _nudge if nudge else _hint if next else None, up_to)


def hint(job: Job) -> StepsResult:
    return walk(job, _hint)


def walk(
    job: Job,
    hinting: Callable[[Path], tuple[Step, ...]] | None = None,
    up_to: str | None = None,
    course: Course | None = None,
) -> StepsResult:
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
                    pursue(way, solutions, heaviest, until_written=bool(hinting))
                finally:  # a time-out keeps what was found
                    found["steps"] = hinting(way) if hinting else _told(way, course)
            is_done = way.is_over or (hinting and found["steps"])
            short = f"no {up_to} deduction is left" if heaviest < SUPPOSE else _AMBIGUOUS
            found["stopped"] = None if is_done else short
        else:
            status = "none"
            if solutions or hinting:
                found |= {
                    "steps": (_mistake(job, solutions, marks),),
                    "stopped": _MISTAKE if solutions else _BROKEN,
                }
            else:
                found |= _refuted(job, heaviest, up_to)
        found["timed_out"] = False
    return StepsResult(job.puzzle, status, **found, warnings=job.warnings)


def _placed(move: Move, way: Path) -> list[Choice]:
    return list(filter(None, map(way.slots.choice.get, (*move.concluded, *move.alone))))


def _is_written(move: Move, way: Path) -> bool:
    """Many players leave out the marks for an unshaded cell or an empty side."""
    return bool(move.weight) and any(choice.value for choice in _placed(move, way))


def pursue(
    way: Path, solutions: list[Answer], heaviest: float, until_written: bool = False
) -> None:
    """Go on until the grid is full or no move is left; or until a player has something to write."""
    way.knowing(solutions)
    while not way.is_over:
        before = len(way.moves)
        if not way.go_on(heaviest):
            if heaviest < SUPPOSE or len(solutions) != 1:
                return
            way.finish(solutions[0])
        if until_written and any(_is_written(move, way) for move in way.moves[before:]):
            return


def _steps(
    way: Path, moves: dict[int, Move], course: Course | None = None
) -> Iterator[tuple[Move, Step]]:
    """With all the bookkeeping that follows from these moves. Time does not wait for words."""
    told, late = Teller(way), Clock(_FOR_WORDS if way.job.clock.expired else None)
    for index, move in enumerate(way.moves):
        causes = () if move.weight else rests_on(move, way.slots)
        follows = not move.weight and not any(map(told.position.is_news, causes))
        if follows or index in moves:
            step = told.step(move)
            if course:
                course.hear(move, step, told.position)
            yield from [(move, step)] if step else ()
        if late.expired:
            return


def _told(way: Path, course: Course | None = None) -> tuple[Step, ...]:
    """A whole path leaves out the eliminations that no placement needs."""
    moves = dict(enumerate(way.moves))
    if not way.position.unsettled:
        moves = needed(way, (k for k, move in moves.items() if _placed(move, way)))
    return tuple(step for _, step in _steps(way, moves, course))


def _to_next_mark(way: Path) -> list[tuple[Move, Step]]:
    """The steps to the next thing to write, less those that a player takes in at a glance."""
    shown = [k for k, move in enumerate(way.moves) if move.weight]
    written = [k for k in shown if _is_written(way.moves[k], way)]
    if not (goals := written or [k for k in shown if _placed(way.moves[k], way)][:1] or shown[:1]):
        return []
    # A search rests on nothing, but it comes only after all that a player can do.
    known = range(goals[0] if way.moves[goals[0]].weight == SEARCH else shown[0])
    ways = (needed(way, [*known, goal]) for goal in goals[:_GOALS])
    found = list(_steps(way, min(ways, key=lambda some: sum(x.weight for x in some.values()))))
    return [x for x in found[:-1] if x[0].weight > MARK or not _placed(x[0], way)] + found[-1:]


def _hint(way: Path) -> tuple[Step, ...]:
    """It has the eliminations that it needs, since a grid does not remember those."""
    if not (found := _to_next_mark(way)):
        return ()
    *before, last = every = [step for _, step in found]
    reason, details = " ".join(step.reason for step in every), last.details
    if before and (not is_short(reason) or any(step.details for step in every)):
        first = f"{len(before)} other steps come" if before[1:] else "One other step comes"
        reason = f"{first} first. {last.reason}"
        details = tuple(x for step in every for x in (step.reason, *step.details))
    fields = "placed", "removed", "placed_sides", "removed_sides"
    lists: Any = {name: tuple(x for step in every for x in getattr(step, name)) for name in fields}
    technique = max(found, key=lambda pair: pair[0].weight)[1].technique
    return (Step(technique, reason, last.cells, details=details, **lists),)


def _nudge(way: Path) -> tuple[Step, ...]:
    for move, step in _to_next_mark(way)[:1]:
        return (Step(step.technique, Teller(way).nudge(move, step.cells), step.cells),)
    return ()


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
    where = f"{'for' if only_sides(slots) else 'in'} {joined(job.board.names(slots))}"
    reason = f"The {entered} {where} {verdict}."
    return Step("mistake", reason, only_cells(slots), sides=side_entries(blamed))
