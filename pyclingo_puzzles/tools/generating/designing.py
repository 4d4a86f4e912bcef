"""Lay out a grid, pick its solution and state its clues; and redo any of that around a spot."""

from collections.abc import Collection
from dataclasses import replace
from random import Random

from ...engine import Job
from ...engine.solving.picking import Picker
from ...puzzle import Cell, Clue, Entry, Puzzle, beside, entries, givens
from ...rulebook.vocabulary import CLUES
from . import dividing
from .draft import Draft, cells_of, is_given
from .recipe import JIGSAW, PIECES, RUNS, Recipe
from .shapes import around
from .stating import Stater
from .symmetry import Symmetry

_LAYOUTS = 40


class Designer:
    def __init__(self, job: Job, recipe: Recipe, symmetry: Symmetry, random: Random) -> None:
        self.job, self.recipe, self.symmetry, self.random = job, recipe, symmetry, random
        self.stater = Stater(recipe, symmetry, random)
        self._last: tuple[Puzzle, Picker] | None = None
        self.is_impossible = False
        """Whether the rules are proved to have no solution here, whatever is invented."""

    def _layout(self) -> Draft | None:
        base, random, frame = self.job.puzzle, self.random, list[Clue]()
        if self.recipe.regions == JIGSAW:
            boxes = self.job.kind.regions(base) or dividing.rows(base.size)
            base = replace(base, box=None, regions=dividing.jigsaw(boxes, random))
        elif self.recipe.regions == PIECES:
            base = replace(
                base, regions=dividing.small(self.recipe.region_sizes, self.symmetry, random)
            )
        elif self.recipe.regions:
            base = replace(
                base, regions=dividing.REGIONS[self.recipe.regions](self.symmetry, random)
            )
        for form in self.recipe.of(RUNS)[:1]:
            if any(clue.rule == form.rule for clue in base.clues):  # the setter's, lacking sums
                frame = [x for x in base.clues if x.rule == form.rule and not x.values]
                base = replace(base, clues=tuple(x for x in base.clues if x not in frame))
            elif runs := dividing.runs(form.sizes, self.symmetry, random):
                frame = [Clue(form.rule, run) for run in runs]
            else:
                return None
        return Draft(base, (), tuple(frame))

    def _picker(self, draft: Draft) -> Picker:
        runs = (Clue(clue.rule, clue.cells) for clue in draft.frame)  # their sums are not fixed
        puzzle = replace(draft, frame=tuple(runs)).puzzle([])
        if not self._last or self._last[0] != puzzle:
            unknown = set(CLUES if self.recipe.forms and not puzzle.clues else ())
            if self.recipe.numbers and not givens(puzzle.grid):
                unknown.add(self.job.program.given)
            self._last = puzzle, Picker(self.job.on(puzzle), frozenset(unknown), self.random)
        return self._last[1]

    def _room_for_numbers(self) -> list[Entry]:
        """Symmetric numbers need unshaded cells that are symmetric too."""
        orbits = self.symmetry.orbits() if self.recipe.numbers and self.symmetry.moves else []
        return [
            Entry(x, 0) for orbit in self.random.sample(orbits, len(orbits) // 3) for x in orbit
        ]

    def start(self, largest: int) -> Draft | None:
        """`largest` is the most cells in a piece."""
        laid_out = bool(self.recipe.regions or self.recipe.of(RUNS))
        for draft in filter(None, (self._layout() for _ in range(_LAYOUTS if laid_out else 1))):
            if solution := self._picker(draft).pick(self._room_for_numbers()):
                return self._stated(replace(draft, solution=solution), largest)
            self.is_impossible = self._picker(draft).is_impossible and not laid_out
        return None

    def _stated(self, draft: Draft, largest: int = 0, liked: Collection[Cell] = ()) -> Draft | None:
        job, stater = self.job.on(draft.base), self.stater
        if rules := {form.rule for form in self.recipe.of(PIECES)}:
            taken = {cell for clue in draft.base.clues if clue.rule in rules for cell in clue.cells}
            free = {
                x for x, value in entries(draft.solution) if value or not job.kind.has_givens
            } - taken
            frame = stater.cover(job, draft.solution, (), free, largest)
        elif len(frame := stater.restated(job, draft.solution, draft.frame)) < len(draft.frame):
            return None
        if frame is None:
            return None
        draft = replace(draft, frame=tuple(frame))
        hints = stater.hints(self.job.on(draft.puzzle([])), draft.solution, liked)
        return replace(draft, hints=tuple(hints))

    def _recut(self, draft: Draft, at: Collection[Cell], largest: int) -> Draft | None:
        """Cut the pieces around these cells in another way."""
        free = self.symmetry.spread(at) & {cell for clue in draft.frame for cell in clue.cells}
        job = self.job.on(draft.base)
        frame = self.stater.cover(job, draft.solution, draft.frame, free, largest) if free else None
        return replace(draft, frame=tuple(frame)) if frame else None

    def reworked(self, draft: Draft, loose: list[Cell], harder: bool = False) -> Draft | None:
        random, spot = self.random, self.random.choice(loose)
        if self.recipe.of(PIECES):
            spots = random.sample(loose, 1 + len(loose) // (6 if harder else 40))
            more = (x for cell in spots for x in random.sample(beside(cell), 2))
            return self._recut(draft, [*spots, *more], 99 if harder else random.choice((2, 3, 3)))
        regions, at = draft.base.regions or (), dict(entries(draft.solution))
        area = around([spot]) if random.randrange(2) else around(around([spot]))
        if self.recipe.regions in ("irregular", PIECES):
            near = set(loose) if random.randrange(3) else around([spot])  # to bring a border closer
            moves = [x for x in dividing.borders(regions) if x[0] in near and not at[x[0]]]
            for move in random.sample(moves, len(moves)) if random.randrange(5) else ():
                if after := dividing.moved(regions, [move]):
                    return replace(draft, base=replace(draft.base, regions=after))
            area = set(loose)  # under another solution, other cells are free to move
        elif self.recipe.regions == "rectangles" and random.randrange(3):
            ends = self.symmetry.spread([spot, *random.sample(beside(spot), 1)])
            opened = {number for cell, number in entries(regions) if cell in ends}
            rest = [entry for entry in entries(regions) if entry.value not in opened]
            area = around(at.keys() - dict(rest))
            after = dividing.rectangles(self.symmetry, random, rest)
            draft = replace(draft, base=replace(draft.base, regions=after))
        kept = [entry for entry in entries(draft.solution) if entry.cell not in area]
        if self.symmetry.moves:
            kept += (
                Entry(x, 0) for orbit in draft.hints if is_given(orbit) for x in cells_of(orbit)
            )
        changed = [Entry(spot, at[spot])][random.randrange(2) :]
        if not (solution := self._picker(draft).pick(kept, changed, 0.2 if harder else 1)):
            return None
        shown = {x for orbit in draft.hints if is_given(orbit) for x in cells_of(orbit)}
        return self._stated(replace(draft, solution=solution), liked=shown - area)
