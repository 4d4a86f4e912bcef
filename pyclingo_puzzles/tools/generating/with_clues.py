"""An attempt at a puzzle with invented clues, numbers or regions."""

from dataclasses import replace

from ...puzzle import cells, givens
from ...results import GRADES
from . import tightening
from .attempt import Made, Miss
from .designing import ANY_SIZE, Designer
from .draft import Draft, Orbit
from .recipe import PIECES, RUNS
from .setter import AMBIGUOUS, GRADED_EFFORT, Setter
from .symmetry import Symmetry

_EFFORT = 300  # conflicts; a layout of clues can make one removal take minutes
_FULL_EFFORT = 100  # cells; above, there are more removals and each conflict costs more
_PIECES = {"easy": range(2, 4), "medium": range(2, 5)}
_WISHES = {"hard": 0.4, "expert": 0.3}  # the share that is granted, since wishes make it easier
_TINY = 49  # cells, up to which a grade needs no smaller effort


def _pieces(draft: Draft, symmetry: Symmetry) -> list[Orbit]:
    at = {frozenset(clue.cells): clue for clue in draft.frame}
    groups = (sorted(symmetry.images(clue.cells), key=min) for clue in draft.frame)
    orbits = (tuple(at[x] for x in map(frozenset, group) if x in at) for group in groups)
    return list(dict.fromkeys(orbits))


def make(setter: Setter) -> Made | Miss:
    job, attempt = setter.job, setter.attempt
    recipe, grade, settled = attempt.recipe, attempt.grade, False
    designer = Designer(job, recipe, setter.symmetry, setter.random)
    if not (
        draft := designer.start(_PIECES.get(grade or "", ANY_SIZE), _WISHES.get(grade or "", 1))
    ):
        if designer.is_impossible:
            return setter.no_solution()
        return Miss("no layout had a solution that its clues were true of")
    shown = {clue.rule for clue in draft.puzzle(draft.hints).clues}
    if lacking := [x.rule for x in recipe.forms if x.rule in attempt.clues and x.rule not in shown]:
        return Miss(f"no {lacking[0]} clue was true of the solution")

    can_thin = bool(draft.hints) and not recipe.keeps_all
    # A grid that is divided up gets no givens, unless they are asked for or nothing else helps.
    if recipe.of(PIECES, RUNS) or not job.kind.has_givens:
        draft, settled = tightening.settle(designer, draft)
        if not settled and not (job.kind.has_givens and attempt.keeping):
            return AMBIGUOUS
    if settled and grade:
        if grade != GRADES[-1]:
            draft, settled = tightening.ease(designer, draft, grade)
        if settled and not (can_thin or attempt.keeping or attempt.givens):
            draft, settled = tightening.harden(designer, draft, grade)
        if not settled and not (job.kind.has_givens and attempt.keeping):
            return Miss(f"none was {grade}")

    if recipe.keeps_all and settled:
        draft = Draft(draft.puzzle(draft.hints), solution=draft.solution)
    hints = list(draft.hints)
    if recipe.of(PIECES) and attempt.clues and (attempt.keeping or hints):
        hints += _pieces(draft, setter.symmetry)  # here they are clues like any other
        draft = replace(draft, frame=())
    hints = setter.shuffled(hints)
    if job.kind.has_givens and (attempt.givens or not settled):
        hints = setter.givens_of(draft.solution) + hints  # givens go first, so that few stay
    if settled and not (hints or grade):
        minimal = {"minimal": not givens(job.puzzle.grid)} if job.kind.has_givens else {}
        return Made(draft.puzzle([]), draft.solution, minimal)
    area = len(cells(job.puzzle.size))
    effort = max(1, int(_EFFORT * min(1, _FULL_EFFORT / area) ** 2))
    effort = GRADED_EFFORT.get(grade if grade and area > _TINY else "", effort)
    thinner = setter.thinner(replace(draft, hints=tuple(hints)), effort)
    return setter.finish(thinner, thinner.thin(hints))
