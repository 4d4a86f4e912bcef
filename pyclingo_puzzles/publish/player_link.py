"""A link for players: the puzzle, its rules in words, and its solution if it has only one."""

from ..board import Answer
from ..engine import Job
from ..formats import fpuzzles_out
from ..formats.common import CannotHold
from ..formats.fpuzzles import SIGNATURE
from ..options import make_job
from ..puzzle import label
from ..render.doubts import about_regions
from ..rulebook.editions import first_edited
from ..rulebook.library import is_file_name
from ..rulebook.parsing import parse
from ..rulebook.program import active_rules
from .legibility import require_drawable, unclear
from .rules_text import paragraphs


def _signature(job: Job) -> str:
    """The named rules and the constants that the format has no key for."""
    puzzle, files = job.puzzle, job.library
    named = [r for r in puzzle.rules if r not in fpuzzles_out.NATIVE_RULES and not is_file_name(r)]
    declared = parse(files.with_includes(map(files.rule, named))).constants
    return " ".join([SIGNATURE, *named, *(f"{k}={v}" for k, v in puzzle.const if k in declared)])


def _said(job: Job) -> dict[str, str]:
    puzzle, tints = job.puzzle, fpuzzles_out.tints(job.puzzle)

    def colors(rule: str) -> list[str]:
        own = [tint for clue, tint in tints.items() if clue.rule == rule]
        return own or [fpuzzles_out.COLORS.get(rule, "")]

    sources = {rule: job.library.rule(rule) for rule in active_rules(puzzle, job.library)}
    said = paragraphs(job, sources, colors, unclear(puzzle, tinted=bool(tints)))
    if mute := [label(rule) for rule in sources if rule not in said]:
        raise CannotHold(f"the rule {mute[0]}, which has no opening comment to say it in words")
    return said


def _ruleset(job: Job, said: dict[str, str]) -> str:
    lines = ["Normal Sudoku rules apply."]
    if job.puzzle.regions and (variation := job.kind.variation(job.puzzle)):
        lines += [variation[1], *about_regions(job.puzzle)]
    lines += (words for name, words in said.items() if not is_file_name(name))
    own = [words for name, words in said.items() if is_file_name(name)]
    # What follows the signature is what a reader of ours must warn that it does not enforce.
    return "\n".join(filter(None, [*lines, _signature(job) * (len(lines) > 1), *own]))


def with_prose_and_solution(job: Job, to: str, solution: Answer | None) -> str:
    puzzle = job.puzzle
    try:
        fpuzzles_out.require_held(puzzle)
        shown = make_job(fpuzzles_out.as_shown(puzzle), {"encodings": job.library})
        # The sites know a key's meaning, and an edit need not show in the file's comments.
        for version in puzzle, shown.puzzle:
            if path := first_edited(version, job.library):
                raise CannotHold(f"the rules of {path}, which are not ours")
        shown.clock, puzzle = job.clock, shown.puzzle
        said = _said(shown)
        require_drawable(puzzle)
        if solution:
            puzzle = job.kind.with_marks(puzzle, solution.drawn())
        else:
            with job.workbench.open(job) as live:
                found = live.settle(2)
            # A player's app calls any other answer wrong, so give one only if it is the only one.
            solution = found[0] if len(found) == 1 else None
        return fpuzzles_out.write(
            puzzle, to, _ruleset(shown, said), solution.grid if solution else None
        )
    except CannotHold as error:
        raise error.in_format(to) from None
