"""A link for players: the puzzle, its rules in words, and its solution if it has only one."""

from ..engine import Job
from ..formats import fpuzzles_out
from ..formats.common import CannotHold
from ..formats.fpuzzles import SIGNATURE
from ..formats.writing import solved
from ..puzzle import Grid
from ..rulebook.library import is_file_name
from ..rulebook.program import active_rules
from ..tools.rules import describe


def _ruleset(job: Job) -> str:
    puzzle, files = job.puzzle, job.library
    lines = ["Normal Sudoku rules apply."]
    signed = [r for r in puzzle.rules if r not in fpuzzles_out.NATIVE_RULES and not is_file_name(r)]
    own: list[str] = []
    for name in active_rules(puzzle, files):
        words = describe(files, name, files.rule(name), dict(puzzle.const)).summary
        if not words:
            raise CannotHold(f"the rule {name}, which has no opening comment to say it in words")
        (own if is_file_name(name) else lines).append(words)
    signature = " ".join([SIGNATURE, *signed, *(f"{k}={v}" for k, v in puzzle.const if not own)])
    # What follows the signature is what a reader of ours must warn that it does not enforce.
    return "\n".join([*lines, *[signature] * (len(lines) > 1), *own])


def with_prose_and_solution(job: Job, to: str, solution: Grid | None) -> str:
    puzzle = job.puzzle
    try:
        fpuzzles_out.require_held(puzzle)
        ruleset = _ruleset(job)
        if solution:
            puzzle = solved(puzzle, solution)
        else:
            with job.workbench.open(job) as live:
                found = live.settle(2)
            # A player's app calls any other answer wrong, so give one only if it is the only one.
            solution = found[0] if len(found) == 1 else None
        return fpuzzles_out.write(puzzle, to, ruleset, solution)
    except CannotHold as error:
        raise error.in_format(to) from None
