"""Write a puzzle, or its solution, in another format."""

from typing import Literal, Unpack, overload

from ..board import Answer
from ..engine import OutOfTime, Session
from ..extras import needing
from ..formats.writing import FORMATS, format_name, write
from ..kinds import kind_of
from ..options import Options, PuzzleLike, as_puzzle, make_job
from ..puzzle import Grid, Puzzle, PuzzleError
from ..results import Sides

PICTURES = ("svg", "pdf", "png", "html")
TARGETS = (*FORMATS, "cnf", "text", *PICTURES)


def target(name: str) -> str:
    if not isinstance(name, str) or format_name(name) not in TARGETS:
        raise PuzzleError(f"unknown format {name!r}: choose {', '.join(TARGETS)}")
    return format_name(name)


def converted(
    puzzle: Puzzle,
    to: str,
    solution: Answer | None = None,
    folder: str | None = None,
    **options: Unpack[Options],
) -> str | bytes:
    """`folder` is where the text will be stored, from which it must name its rule files."""
    if to == "html":
        with needing("print", "--to html"):
            from .play import page
        return page(
            kind_of(puzzle).with_marks(puzzle, solution.drawn()) if solution else puzzle, options
        )
    if to in PICTURES:
        with needing("print", f"--to {to}"):
            from ..render.printing import picture
        job = make_job(puzzle, options)
        return picture(job.puzzle, job.program, to, solution)
    if to == "text":
        from .statement import statement

        if solution:
            raise PuzzleError("the text format states a puzzle, and cannot hold its solution")
        return statement(make_job(puzzle, options))
    if to == "cnf":
        from ..engine.sat.formula import Formula
        from ..formats import dimacs

        if solution:
            raise PuzzleError("the cnf format cannot hold a solution")
        job = make_job(puzzle, options, strict=False)
        formula = Formula(job)
        Session.fresh(job).require_answers()
        return dimacs.write(puzzle, formula.choices, formula.variables, formula.clauses)
    if FORMATS[to].module == "fpuzzles_out":
        from .player_link import with_prose_and_solution

        return with_prose_and_solution(make_job(puzzle, options), to, solution)
    return write(puzzle, to, solution, folder)


@overload
def convert(  # type: ignore[overload-overlap]
    puzzle: PuzzleLike,
    to: Literal["pdf", "png"],
    *,
    solution: Grid | None = None,
    lines: Sides | None = None,
    borders: Sides | None = None,
    **options: Unpack[Options],
) -> bytes: ...
@overload
def convert(
    puzzle: PuzzleLike,
    to: str,
    *,
    solution: Grid | None = None,
    lines: Sides | None = None,
    borders: Sides | None = None,
    **options: Unpack[Options],
) -> str: ...
def convert(
    puzzle: PuzzleLike,
    to: str,
    *,
    solution: Grid | None = None,
    lines: Sides | None = None,
    borders: Sides | None = None,
    **options: Unpack[Options],
) -> str | bytes:
    """The puzzle in the format `to`, or with a solution the finished grid. PDF, PNG: as bytes."""
    puzzle = as_puzzle(puzzle, options)
    if puzzle.rules or puzzle.const or puzzle.clues:
        make_job(puzzle, options)  # refuse a rule or a constant that does not exist
    board, answer = kind_of(puzzle).board(puzzle.size), None
    if any(part is not None for part in (solution, lines, borders)):
        answer = board.answer(board.read(solution, lines, borders))
    try:
        return converted(puzzle, target(to), answer, **options)
    except OutOfTime:
        raise PuzzleError(f"time ran out while writing the {to} format") from None
