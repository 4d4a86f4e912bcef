"""Lay out a grid, pick its solution and state its clues; and redo any of that around a spot."""

from collections.abc import Collection
from dataclasses import replace
from random import Random

from ...board import Choice
from ...engine import Job
from ...engine.solving.picking import Picked, Picker
from ...puzzle import Cell, Clue, Entry, Puzzle, beside, entries, numbers
from ...rulebook.vocabulary import CLUES
from . import dividing
from .draft import Draft, Layout, cells_of, is_given
from .recipe import JIGSAW, PIECES, RUNS, Recipe
from .shapes import around
from .stating import Stater
from .symmetry import Symmetry

_LAYOUTS, _CELLS_A_SPOT = 40, 10
_LONGER_RUNS = 2  # than pieces, at the same grade
ANY_SIZE, _LARGE = range(1, 100), range(3, 100)
_SMALL = range(2, 4), range(2, 4), range(2, 5), range(2, 3)


class Designer:
    def __init__(self, job: Job, recipe: Recipe, symmetry: Symmetry, random: Random) -> None:
        self.job, self.recipe, self.symmetry, self.random = job, recipe, symmetry, random
        self.stater = Stater(recipe, symmetry, random)
        self._last: tuple[Puzzle, Picker] | None = None
        self.is_impossible = False
        """Whether the rules are proved to have no solution here, whatever is invented."""

    def _layout(self, longest: int) -> Layout | None:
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
            elif runs := dividing.runs(
                form.sizes[: longest - 1] or form.sizes, self.symmetry, random
            ):
                frame = [Clue(form.rule, run) for run in runs]
            else:
                return None
        return Layout(base, tuple(frame))

    def _picker(self, draft: Layout) -> Picker:
        runs = (Clue(clue.rule, clue.cells) for clue in draft.frame)  # their sums are not fixed
        puzzle = Layout(replace(draft.base, signs=self.job.puzzle.signs), tuple(runs)).puzzle()
        if not self._last or self._last[0] != puzzle:
            unknown = set(CLUES if self.recipe.forms and not puzzle.clues else ())
            if not (numbers(puzzle) or puzzle.signs):
                unknown |= self.recipe.in_cells
            self._last = puzzle, Picker(self.job.on(puzzle), frozenset(unknown), self.random)
        return self._last[1]

    def _room_for_numbers(self) -> list[Entry]:
        """Symmetric numbers need unshaded cells that are symmetric too."""
        is_needed = self.recipe.in_cells and self.symmetry.moves and self.job.board.cell_layer
        orbits = self.symmetry.orbits() if is_needed else []
        return [
            Entry(x, 0) for orbit in self.random.sample(orbits, len(orbits) // 3) for x in orbit
        ]

    def start(self, sizes: range, share: float) -> Draft | None:
        """Its pieces should have these `sizes`. A `share` of the wishes for ease is made."""
        laid_out = bool(self.recipe.regions or self.recipe.of(RUNS))
        tries, longest = _LAYOUTS if laid_out else 1, sizes[-1] + _LONGER_RUNS
        for draft in filter(None, (self._layout(longest) for _ in range(tries))):
            if picked := self._picker(draft).pick(self._room_for_numbers(), (), share):
                return self._stated(draft, picked, sizes)
            self.is_impossible = self._picker(draft).is_impossible and not laid_out
        return None

    def _stated(
        self, layout: Layout, picked: Picked, sizes: range = ANY_SIZE, liked: Collection[Cell] = ()
    ) -> Draft | None:
        draft = Draft(
            replace(layout.base, signs=picked.signs), layout.frame, solution=picked.solution
        )
        job, stater = self.job.on(draft.base), self.stater
        if rules := {form.rule for form in self.recipe.of(PIECES)}:
            taken = {cell for clue in draft.base.clues if clue.rule in rules for cell in clue.cells}
            free = {
                x for x, value in entries(draft.solution.grid) if value or not job.kind.has_givens
            } - taken
            frame = stater.cover(job, draft.solution, (), free, sizes)
        elif len(frame := stater.restated(job, draft.solution, draft.frame)) < len(draft.frame):
            return None
        if frame is None:
            return None
        draft = replace(draft, frame=tuple(frame))
        hints = stater.hints(self.job.on(draft.puzzle([])), draft.solution, liked)
        return replace(draft, hints=tuple(hints))

    def _recut(self, draft: Draft, at: Collection[Cell], sizes: range) -> Draft | None:
        """Cut the pieces around these cells in another way."""
        free = self.symmetry.spread(at) & {cell for clue in draft.frame for cell in clue.cells}
        job = self.job.on(draft.base)
        frame = self.stater.cover(job, draft.solution, draft.frame, free, sizes) if free else None
        return replace(draft, frame=tuple(frame)) if frame else None

    def _two_pieces(self, draft: Draft, near: Collection[Cell]) -> list[Cell]:
        """The cells of two that could be one, if there are any. That says less than both did."""
        piece = {cell: clue.cells for clue in draft.frame for cell in clue.cells}
        most = max((form.sizes[-1] for form in self.recipe.of(PIECES)), default=0)
        pairs = ((piece[x], piece[y]) for x in near for y in beside(x) if {x, y} <= piece.keys())
        joined = [[*a, *b] for a, b in pairs if a != b and len(a) + len(b) <= most]
        # Where a value would repeat, the rules may well refuse it.
        fresh = [x for x in joined if len({draft.solution[cell] for cell in x}) == len(x)]
        return self.random.choice(fresh or joined or [[]])

    def reworked(self, draft: Draft, loose: list[Cell], harder: bool = False) -> Draft | None:
        random, spot = self.random, self.random.choice(loose)
        if harder and (merging := self._two_pieces(draft, loose)):
            return self._recut(draft, merging, range(len(merging), 100))
        if self.recipe.of(PIECES):
            spots = random.sample(loose, 1 + len(loose) // (30 if harder else 25))
            more = (x for cell in spots for x in random.sample(beside(cell), 2))
            return self._recut(draft, [*spots, *more], _LARGE if harder else random.choice(_SMALL))
        regions, at = draft.base.regions or (), dict(entries(draft.solution.grid))
        area = around([spot]) if random.randrange(2) else around(around([spot]))
        area |= around(random.sample(loose, random.randint(0, len(loose) // _CELLS_A_SPOT)))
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
        board, solution = self.job.board, draft.solution
        kept = [x for x in solution.choices() if area.isdisjoint(board.cells_at(x.slot))]
        shown = {x for orbit in draft.hints if is_given(orbit) for x in cells_of(orbit)}
        if self.symmetry.moves and board.cell_layer:
            kept += (Choice(cell, 0) for cell in shown)
        there = [x for x in solution.choices() if spot in board.cells_at(x.slot)]
        changed = random.sample(there, random.randrange(2))
        signs = dict.fromkeys(at, "") | dict(draft.base.signs)
        signs = {cell: name for cell, name in signs.items() if cell not in area}
        picked = self._picker(draft).pick(kept, changed, 0.2 if harder else 1, signs)
        return picked and self._stated(draft, picked, liked=shown - area)
