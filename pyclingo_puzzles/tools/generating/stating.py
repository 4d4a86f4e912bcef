"""Offer the rules places for clues, and arrange those that they find true."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterator, Sequence
from itertools import zip_longest
from random import Random

from ...board import Answer
from ...engine import Job
from ...engine.solving.picking import describe
from ...puzzle import Cell, Clue, Entry, Sign, beside, cells
from .draft import Orbit, cells_of
from .recipe import PIECES, Form, Recipe, forms_in
from .shapes import PLACINGS, cut_up
from .symmetry import Shape, Symmetry

_COVERED = {
    "path": 0.7,
    "cell": 0.3,
    "corner": 0.9,
    "diagonal": 0.7,
}  # clue cells for each cell of the grid
_TRIES = 12


class Stater:
    def __init__(self, recipe: Recipe, symmetry: Symmetry, random: Random) -> None:
        self.recipe, self.symmetry, self.random = recipe, symmetry, random

    def _true(
        self, job: Job, solution: Answer, proposals: Sequence[Clue], liked: Collection[Cell] = ()
    ) -> tuple[list[Clue], list[Entry | Sign]]:
        is_free = self.recipe.in_cells and not any(map(any, job.puzzle.grid))
        together = self.symmetry.orbits() if is_free and self.symmetry.moves else []
        clues, numbers = describe(job, solution, proposals, self.random, liked, together) or (
            [],
            [],
        )
        return list(filter(None, clues)), numbers

    def restated(self, job: Job, solution: Answer, clues: Sequence[Clue]) -> list[Clue]:
        """The same places, with the values that this solution gives them."""
        return self._true(job, solution, [Clue(x.rule, x.cells) for x in clues])[0] if clues else []

    def cover(
        self, job: Job, solution: Answer, frame: Sequence[Clue], free: set[Cell], wanted: range
    ) -> list[Clue] | None:
        """The frame with the `free` cells cut into pieces, each with a clue that is true of it.

        Their sizes are among those `wanted`, as far as the rules allow.
        """
        forms, clues, random = self.recipe.of(PIECES), list(frame), self.random
        least = min(form.sizes.start for form in forms)
        most = max(least, min(wanted[-1], max(form.sizes[-1] for form in forms)))
        sizes = range(min(most, max(least, wanted[0])), most + 1)
        for left in reversed(range(_TRIES)):
            free |= {x for clue in clues if not free.isdisjoint(clue.cells) for x in clue.cells}
            clues = [clue for clue in clues if free.isdisjoint(clue.cells)]
            shapes = cut_up(
                free, sizes if left > _TRIES - 3 else range(least, most + 1), self.symmetry, random
            )
            offered = [Clue(f.rule, x) for x in shapes for f in forms if len(x) < f.sizes.stop]
            true = defaultdict(list)
            for clue in self._true(job, solution, offered)[0]:
                true[clue.cells].append(clue)
            used = Counter(clue.rule for clue in clues)
            for shape, every in true.items():  # the rarest rule, so that all get their share
                choices = every if shape[1:] else every[:1]
                clues.append(min(choices, key=lambda x: used[x.rule] + 3 * random.random()))
                used[clues[-1].rule] += 1
            bad = [x for x in shapes if x not in true or (len(x) < least and left > _TRIES / 2)]
            if not bad:
                return clues
            taken = {cell for clue in clues for cell in clue.cells}
            free = {cell for shape in bad for cell in shape}
            for shape in bad:  # with a neighbor, there is another way to cut it
                near = [x for cell in shape for x in beside(cell) if x in taken and x not in shape]
                free.update(random.sample(near, min(1, len(near))))
            free = self.symmetry.spread(free) & (taken | free)
        return None

    def _orbits(self, job: Job, solution: Answer, form: Form, true: list[Clue]) -> Iterator[Orbit]:
        """Those whose mirror images are true too, read from either end."""
        if form.shape == "region" or not self.symmetry.moves:
            yield from zip(true)
            return
        groups = [self.symmetry.images(clue.cells) for clue in true]
        ways = dict.fromkeys(x[::step] for group in groups for x in group[1:] for step in (1, -1))
        known: dict[Shape, Clue] = {}
        for clue in self._true(job, solution, [Clue(form.rule, x) for x in ways])[0]:
            known[clue.cells] = clue
        for clue, group in zip(true, groups):
            others = [known.get(x) or known.get(x[::-1]) for x in group[1:]]
            if all(others):
                yield clue, *filter(None, others)

    def hints(self, job: Job, solution: Answer, liked: Collection[Cell] = ()) -> list[Orbit]:
        """As many true numbers and clues as can be drawn without a tangle."""
        forms, puzzle, random = self.recipe.of(*PLACINGS), job.puzzle, self.random
        offered = [
            Clue(form.rule, shape)
            for form in forms
            for shape in dict.fromkeys(PLACINGS[form.shape].places(puzzle, form.sizes, random))
        ]
        if not (offered or self.recipe.in_cells):
            return []
        true, in_cells = self._true(job, solution, random.sample(offered, len(offered)), liked)
        queues = []
        for form in forms:
            found = self._orbits(job, solution, form, [x for x in true if x.rule == form.rule])
            noise = 2 if form.shape == "path" else 99  # long lines are rare, so they go first
            queues.append(
                sorted(found, key=lambda x: noise * random.random() - len(cells_of(x[:1])))
            )
        shown: dict[Cell, list[Entry | Sign]] = defaultdict(list)
        for hint in in_cells:
            shown[hint.cell].append(hint)
        together = (
            [hint for cell in orbit for hint in shown[cell]]
            for orbit in self.symmetry.orbits()
            if shown.keys() >= set(orbit)
        )
        return [*map(tuple, together), *self._untangled(job, forms, queues)]

    def _untangled(self, job: Job, forms: list[Form], queues: list[list[Orbit]]) -> Iterator[Orbit]:
        """Each rule takes its turn, so that none crowds the others out."""
        shapes = {
            form.rule: form.shape
            for source in job.program.sources
            for form in forms_in(job, source)
        }
        inked = {
            point
            for clue in job.puzzle.clues
            if shapes.get(clue.rule) in PLACINGS
            for point in PLACINGS[shapes[clue.rule]].ink(clue.cells)
        }
        room = {shape: share * len(cells(job.puzzle.size)) for shape, share in _COVERED.items()}

        def fitting(form: Form, queue: list[Orbit]) -> Iterator[Orbit]:
            for orbit in queue:
                clues = [clue for clue in orbit if isinstance(clue, Clue)]
                ink = [point for clue in clues for point in PLACINGS[form.shape].ink(clue.cells)]
                if (
                    len(set(ink)) == len(ink)
                    and inked.isdisjoint(ink)
                    and room.get(form.shape, 1) > 0
                ):
                    inked.update(ink)
                    if form.shape in room:
                        room[form.shape] -= sum(len(clue.cells) for clue in clues)
                    yield orbit

        for turn in zip_longest(*map(fitting, forms, queues)):
            yield from filter(None, turn)
