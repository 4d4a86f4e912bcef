"""A link for players: the puzzle, its rules in words, and its solution if it has only one."""

from ..board import Answer
from ..engine import Job
from ..formats import fpuzzles_out
from ..formats.common import CannotHold
from ..formats.fpuzzles import LINES, SIGNATURE
from ..options import make_job
from ..puzzle import Clue, is_one_piece, label
from ..render.doubts import about_regions, fault, unclear
from ..render.scene import Mark, Scene
from ..rulebook.editions import first_edited
from ..rulebook.library import is_file_name
from ..rulebook.parsing import parse
from .rules_text import KIND, paragraphs, rule_files

_PATHS = {*LINES.values(), "arrow"}


def _require_drawable(scene: Scene) -> None:
    """The sites' picture is all that a player has of a clue, and they outline none."""
    taken: dict[object, Mark] = {}
    for mark in scene.marks:
        clue, place = mark.clue, None
        if any(value < (0 if mark.rule == "sandwich" else 1) for value in mark.values):
            raise CannotHold(f"'{clue}', whose number is too small for the sites")
        if mark.rule in ("sandwich", "little-killer"):
            place = fpuzzles_out.from_outside(clue, len(scene.puzzle.grid))["cell"]
        elif mark.rule in (*_PATHS, *fpuzzles_out.ON_GRID_LINES) and (why := fault(mark)):
            raise CannotHold(f"'{clue}', {why}")
        elif mark.rule in fpuzzles_out.ON_GRID_LINES:
            place = frozenset(mark.cells)
        elif mark.rule in _PATHS - {"whispers"} and len(set(mark.cells)) < len(mark.cells):
            raise CannotHold(f"'{clue}', which passes through a cell twice")
        other = taken.setdefault(place or mark, mark)
        if (other.rule, other.values, {*other.cells}) != (mark.rule, mark.values, {*mark.cells}):
            raise CannotHold(f"'{clue}', which would hide '{other.clue}'")


def _is_plain_clone(clue: Clue) -> bool:
    half = max(1, len(clue.cells) // 2)  # a malformed clone is refused later, by its rule
    shifts = {(s - r, d - c) for (r, c), (s, d) in zip(clue.cells, clue.cells[half:])}
    return len(shifts) == 1 and is_one_piece(clue.cells[:half]) and not is_one_piece(clue.cells)


def _doubtful(scene: Scene) -> list[Clue]:
    """The sites give clones no letters, so their shape and their tint must tell the pairs."""
    clues = dict.fromkeys(scene.puzzle.clues)
    clones = [clue for clue in clues if clue.rule == "clone"]
    are_alike = len(clones) > 1 and not fpuzzles_out.tints(scene.puzzle)
    found = {x for x in clones if are_alike or not _is_plain_clone(x)}
    found.update(unclear(scene, fpuzzles_out.COLORS))
    return [clue for clue in clues if clue in found]


def _signature(job: Job) -> str:
    """The named rules and the constants that the format has no key for."""
    puzzle, files = job.puzzle, job.library
    named = [r for r in puzzle.rules if r not in fpuzzles_out.NATIVE_RULES and not is_file_name(r)]
    declared = parse(files.with_includes(map(files.rule, named))).constants
    return " ".join([SIGNATURE, *named, *(f"{k}={v}" for k, v in puzzle.const if k in declared)])


def _said(job: Job, scene: Scene) -> dict[str, str]:
    tints = fpuzzles_out.tints(job.puzzle)

    def colors(rule: str) -> list[str]:
        own = [tint for clue, tint in tints.items() if clue.rule == rule]
        return own or [fpuzzles_out.COLORS.get(rule, "")]

    sources = {rule: source for rule, source in rule_files(job).items() if rule != KIND}
    said = paragraphs(job, sources, colors, _doubtful(scene))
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
    return "\n".join(filter(None, [*lines, _signature(job) if lines[1:] else "", *own]))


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
        # The sites draw a clue by its name, whatever its tags say.
        marks = (Mark(x.rule, x.cells, x.values, x.rule) for x in puzzle.clues)
        scene = Scene(puzzle, job.kind, tuple(marks))
        said = _said(shown, scene)
        _require_drawable(scene)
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
