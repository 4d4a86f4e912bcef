"""Name each rule that a filled or partly filled grid breaks."""

from collections.abc import Callable
from dataclasses import replace
from typing import Unpack

from ..board import Choice, Layer, choices_of, marks_of
from ..engine import Job, OutOfTime, Session
from ..kinds.detect import FULL, doubts
from ..options import Options, PuzzleLike, make_job
from ..puzzle import Grid, Puzzle, PuzzleError, givens
from ..results import CheckResult, Sides, Status, Violation


def check(
    puzzle: PuzzleLike,
    solution: Grid | str | None = None,
    *,
    lines: Sides | None = None,
    borders: Sides | None = None,
    **options: Unpack[Options],
) -> CheckResult:
    """Check this solution, or else the marks or the solution that came with the puzzle.

    A shading, lines and borders are taken as finished. In a grid with empty cells, a rule counts
    as broken only if no way of filling them would mend it. A solution in free text must be
    complete, and whatever is wrong with it makes it `broken`.
    """
    if isinstance(solution, str):
        if lines is not None or borders is not None:
            raise PuzzleError("an answer in text holds its own lines and borders")
        return _marking(make_job(puzzle, options), solution)
    is_stated = any(part is not None for part in (solution, lines, borders))
    job = make_job(puzzle, options, full=None if is_stated else FULL)
    if is_stated:
        job.puzzle = _marked(job, job.board.read(solution, lines, borders))
    else:
        _take_what_came(job)
    if not options.get("kind"):
        job.warn(*doubts(job.puzzle))
    return _checked(job, Session.violations)


def _marking(job: Job, text: str) -> CheckResult:
    from ..formats.replies import answer_in

    try:
        answer = list(answer_in(text, job.puzzle))
        for choice in answer:
            job.board.require_possible(*choice)
        job.puzzle = _marked(job, answer)
    except PuzzleError as error:
        fault = Violation("answer", (error.cell,) if error.cell else (), str(error))
        return CheckResult(job.puzzle, "broken", (fault,), warnings=job.warnings)
    result = _checked(job, Session.violations)
    if result.complete or result.status != "valid":
        return result
    fault = Violation("answer", (), "the answer leaves cells empty")
    return replace(result, status="broken", violations=(fault,))


def verdict(puzzle: PuzzleLike, **options: Unpack[Options]) -> CheckResult:
    """`check` for a filter, which need not know why a finished grid is broken."""

    def violations(live: Session, placed: list[Choice], complete: bool) -> tuple[Violation, ...]:
        return () if complete else live.violations(placed, complete)

    _take_what_came(job := make_job(puzzle, options, full=FULL))
    return _checked(job, violations)


def _marked(job: Job, solution: list[Choice]) -> Puzzle:
    puzzle = job.kind.with_marks(job.puzzle, solution)
    job.kind.validate(puzzle)
    return puzzle


def _take_what_came(job: Job) -> None:
    """A solution that came with the puzzle stands in for marks."""
    puzzle = job.puzzle
    if puzzle.marks or puzzle.side_marks:
        return
    if puzzle.solution:
        stated = [*job.board.read(puzzle.solution), *choices_of((), puzzle.solution_sides)]
        job.puzzle = _marked(job, stated)
    elif job.board.side_layers:
        job.warn("nothing is drawn; type lines and borders as 'solve' prints them")
    elif job.board.cell_layer is Layer.SHADED:
        job.warn(
            f"no cell is shaded; mark a shaded cell as in {'5#' if givens(puzzle.grid) else '#'}"
        )


def _placed(job: Job, live: Session) -> tuple[list[Choice], bool]:
    """What the grid holds, and whether that is all of it."""
    board, domains = job.board, live.domains
    placed = {slot: 0 for slot in board.slots if board.layer_of(slot) is not Layer.VALUE}
    placed |= {x: v for x, v in job.kind.givens(job.puzzle) if x in domains}  # a block may show one
    placed |= dict(live.without_frame(marks_of(job.puzzle)))
    return list(map(Choice._make, sorted(placed.items()))), placed.keys() >= domains.keys()


def _checked(
    job: Job, name: Callable[[Session, list[Choice], bool], tuple[Violation, ...]]
) -> CheckResult:
    found, complete = tuple[Violation, ...](), False
    try:
        with job.workbench.open(job) as live:
            placed, complete = _placed(job, live)
            refuted = live.refute(placed) if complete else live.glance(placed)
            if refuted is not False:
                found = name(live, placed, complete)
    except OutOfTime:
        return CheckResult(
            job.puzzle, "unknown", (), complete, timed_out=True, warnings=job.warnings
        )
    status: Status = "broken" if found or (complete and refuted) else "valid"
    return CheckResult(job.puzzle, status, found, complete, warnings=job.warnings)
