"""Lay out a grid, pick its solution, and rework the two until the clues can settle every cell."""

from collections.abc import Callable, Collection
from dataclasses import replace
from random import Random

from ...engine import Job
from ...engine.inventing import Picker
from ...puzzle import Cell, Clue, Entry, Grid, Puzzle, cells, differences, entries, givens, rows_of
from ...rulebook.vocabulary import CLUES
from . import layouts
from .draft import Draft, cells_of, is_given
from .recipe import JIGSAW, PIECES, RUNS, Recipe
from .shapes import around
from .stating import Stater
from .symmetry import Symmetry

_BUDGET = 1500  # conflicts; what takes more is no puzzle for a person, and is reworked too
_LAYOUTS = 40


def loose_cells(job: Job, solution: Grid) -> list[Cell] | None:
    """The cells that the puzzle is not shown to settle. None if this is no solution of it."""
    live = job.workbench.alone(job)
    if live.refute(entries(solution), budget=_BUDGET) is not False:
        return None
    found, exhausted = live.solutions(2, budget=_BUDGET)
    if len(found) < 2 and not exhausted:
        return [cell for cell in cells(job.puzzle.size) if not live.is_block(cell)]
    loose = {cell for other in found for cell in differences(solution, other)}
    for entry in entries(solution) if loose else ():
        if entry.cell not in loose:
            found, exhausted = live.solutions(1, budget=_BUDGET // 10, denying=[entry])
            loose.update(differences(solution, found[0]) if found else [entry.cell][exhausted:])
    return sorted(loose)


class Designer:
    def __init__(self, job: Job, recipe: Recipe, symmetry: Symmetry, random: Random) -> None:
        self.job, self.recipe, self.symmetry, self.random = job, recipe, symmetry, random
        self.stater = Stater(recipe, symmetry, random)
        self.is_impossible = False
        """Whether the rules are proved to have no solution here, whatever is invented."""

    def _on(self, puzzle: Puzzle) -> Job:
        return replace(self.job, puzzle=puzzle)

    def _layout(self) -> Draft | None:
        base, random, frame = self.job.puzzle, self.random, list[Clue]()
        if self.recipe.regions == JIGSAW:
            side = len(base.grid)
            boxes = self.job.kind.regions(base) or rows_of((r for r, _ in cells(base.size)), side)
            base = replace(base, box=None, regions=layouts.jigsaw(boxes, random))
        elif self.recipe.regions:
            base = replace(
                base, regions=layouts.REGIONS[self.recipe.regions](self.symmetry, random)
            )
        for form in self.recipe.of(RUNS)[:1]:
            frame = [Clue(form.rule, x) for x in layouts.runs(form.sizes, self.symmetry, random)]
            if not frame:
                return None
        return Draft(base, (), tuple(frame))

    def start(self, largest: int) -> Draft | None:
        """`largest` is the most cells in a piece."""
        recipe, laid_out = self.recipe, bool(self.recipe.regions or self.recipe.of(RUNS))
        for draft in filter(None, (self._layout() for _ in range(_LAYOUTS if laid_out else 1))):
            puzzle = draft.puzzle([])
            unknown = set(CLUES if recipe.forms and not puzzle.clues else ())
            if recipe.numbers and not givens(puzzle.grid):
                unknown.add(self.job.program.given)
            self._picker = Picker(self._on(puzzle), frozenset(unknown), self.random)
            if solution := self._picker.pick():
                return self._stated(replace(draft, solution=solution), largest)
            self.is_impossible = self._picker.is_impossible and not laid_out
        return None

    def _stated(self, draft: Draft, largest: int = 0, liked: Collection[Cell] = ()) -> Draft | None:
        job, stater = self._on(draft.base), self.stater
        if rules := {form.rule for form in self.recipe.of(PIECES)}:
            taken = {cell for clue in draft.base.clues if clue.rule in rules for cell in clue.cells}
            free = {
                x for x, value in entries(draft.solution) if value or not job.kind.fills
            } - taken
            frame = stater.cover(job, draft.solution, (), free, largest)
        elif len(frame := stater.restated(job, draft.solution, draft.frame)) < len(draft.frame):
            return None
        if frame is None:
            return None
        draft = replace(draft, frame=tuple(frame))
        hints = stater.hints(self._on(draft.puzzle([])), draft.solution, liked)
        return replace(draft, hints=tuple(hints))

    def recut(self, draft: Draft, at: Collection[Cell], largest: int) -> Draft | None:
        """Cut the pieces around these cells in another way."""
        free = self.symmetry.spread(at) & {cell for clue in draft.frame for cell in clue.cells}
        job = self._on(draft.base)
        frame = self.stater.cover(job, draft.solution, draft.frame, free, largest) if free else None
        return replace(draft, frame=tuple(frame)) if frame else None

    def _reworked(self, draft: Draft, loose: list[Cell]) -> Draft | None:
        random, spot = self.random, self.random.choice(loose)
        if self.recipe.of(PIECES):
            spots = random.sample(loose, 1 + len(loose) // 12)
            near = (x for cell in spots for x in random.sample(sorted(around([cell])), 2))
            return self.recut(draft, [*spots, *near], 3)
        if self.recipe.regions == "irregular" and draft.base.regions:
            regions, at = draft.base.regions, dict(entries(draft.solution))
            moves = [x for x in layouts.borders(regions) if x[0] in loose and not at[x[0]]]
            for move in random.sample(moves, len(moves)):
                if after := layouts.moved(regions, [move]):
                    return replace(draft, base=replace(draft.base, regions=after))
        area = around(around([spot]))
        kept = [entry for entry in entries(draft.solution) if entry.cell not in area]
        r, c = spot
        changed = [Entry(spot, draft.solution[r - 1][c - 1])][random.randrange(2) :]
        if not (solution := self._picker.pick(kept, changed)):
            return None
        shown = {x for orbit in draft.hints if is_given(orbit) for x in cells_of(orbit)}
        return self._stated(replace(draft, solution=solution), liked=shown - area)

    def settle(
        self, draft: Draft, judge: Callable[[Job, Grid], list[Cell] | None], patience: int
    ) -> tuple[Draft, bool]:
        """The best draft found, and whether `judge` finds no cell loose with all its hints shown."""
        loose, idle = judge(self._on(draft.puzzle(draft.hints)), draft.solution), 0
        while loose and idle < patience:
            idle += 1
            if (other := self._reworked(draft, loose)) and other != draft:
                left = judge(self._on(other.puzzle(other.hints)), other.solution)
                if left is not None and len(left) <= len(loose):
                    draft, loose, idle = other, left, idle * (len(left) == len(loose))
        return draft, loose == []
