"""Look for a difference on one shape of grid, and keep account of just what is proved."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import cache, partial
from itertools import combinations_with_replacement, islice
from math import prod

from ...engine import Job, are_assumptions
from ...engine.comparing.equivalence import Comparison, Difference
from ...engine.comparing.ground import Undecided
from ...engine.comparing.spaces import Roaming, Space, described_values, offered
from ...puzzle import Clue, Entry, cells, joined
from ...rulebook.clue_forms import ClueForm
from . import placings
from .extents import Shape, clue_forms, signs

Pair = tuple[Job, Job]
# Efforts, in conflicts times atoms.
PATIENCE, GLANCE = 30_000_000, 1  # the first is a second or two
_PERSISTENCE, _FOR_EACH_PLACING = 20 * PATIENCE, PATIENCE // 25
_MOST_RULES = 300_000  # ground ones; a clue that may be anywhere can make millions
_NUMBERS = 16  # the largest that a shading's cell may show
_LONGEST_PRODUCT = 4  # cells


class Differs(Exception):
    def __init__(self, pair: Pair, difference: Difference) -> None:
        self.pair, self.difference = pair, difference


@dataclass
class Cover:
    """What is proved on one shape."""

    givens: str = ""
    lengths: dict[str, int] = field(default_factory=dict)
    """For each clue: every placing of up to this many cells is proved."""
    layouts: int = 0
    """How many of the sample are proved."""
    largest_value: int = 0
    unproved: list[str] = field(default_factory=list)

    def __str__(self) -> str:
        parts = [self.givens] if self.givens else []
        if self.lengths:
            parts.append(f"every placing of {placed(self.lengths)}")
        if self.layouts:
            parts.append(f"sample layouts of one or two clues: {self.layouts}")
        if self.lengths or self.layouts:
            parts.append(f"clue values up to {self.largest_value}")
        return "; ".join(parts or ["no rule reads numbers or clues"])


@dataclass
class Bounds:
    """The limits of a whole proof, in one line."""

    sizes: dict[tuple[int, int], None] = field(default_factory=dict)
    lengths: dict[str, tuple[int, tuple[int, int]]] = field(default_factory=dict)
    """For each clue, the greatest length that is proved in every placing, and on what grid."""
    constants: dict[str, set[str]] = field(default_factory=dict)
    has_clues: bool = False

    def add(self, size: tuple[int, int], cover: Cover) -> None:
        self.sizes[size] = None
        self.has_clues |= bool(cover.layouts)
        for name, length in cover.lengths.items():
            self.lengths[name] = max(self.lengths.get(name, (0, size)), (length, size))

    def __str__(self) -> str:
        if not self.sizes:
            return ""
        parts = [joined("{}x{}".format(*size) for size in self.sizes)]
        for size in dict.fromkeys(size for _, size in self.lengths.values()):
            there = {name: length for name, (length, at) in self.lengths.items() if at == size}
            parts.append("every placing on {}x{} of {}".format(*size, placed(there)))
        parts += ["a few placings of two clues"] if self.has_clues else []
        parts += (f"{name} = {joined(sorted(x), 'or')}" for name, x in self.constants.items())
        return "; ".join(parts)


def placed(lengths: dict[str, int]) -> str:
    sized = (
        f"{name} ({'1 cell' if k == 1 else f'up to {k} cells'})" for name, k in lengths.items()
    )
    return f"one {joined(sized, 'or')}"


class ShapeSearch:
    def __init__(self, pairs: Sequence[Pair], shape: Shape, full: bool) -> None:
        """`pairs` are the first side with each version of the second. In a `full` grid, every
        cell shows a number.
        """
        self._pairs, self._shape, self._full = pairs, shape, full
        self._jobs, self.size = pairs[0], shape.puzzle.size
        self._forms = clue_forms(self._jobs)
        self._described = cache(partial(described_values, self._at(())[0]))
        self.cover = Cover()
        self.solvable = False
        self.met: set[str] = set()
        """The clues that have had a solution."""

    def _at(self, clues: tuple[Clue, ...]) -> list[Job]:
        return [replace(job, puzzle=replace(self._shape.puzzle, clues=clues)) for job in self._jobs]

    def _givens(self, jobs: Sequence[Job]) -> list[Entry]:
        kind, size = jobs[0].kind, self.size
        digits = kind.digits(size)
        is_placed = all(clue.cells for clue in jobs[0].puzzle.clues)
        is_open = kind.has_givens and not digits and is_placed
        if is_open and any(are_assumptions(job) for job in jobs):
            return sorted({entry for job in jobs for entry in offered(job)})  # no other is kept
        most = max(*size, min(prod(size), _NUMBERS), 9 if kind.has_givens else 1)
        least = 0 if kind.has_zeros else 1
        return [Entry(x, v) for x in cells(size) for v in digits or range(least, most + 1)]

    def _space(self, clues: tuple[Clue, ...], roaming: Roaming | None = None) -> Space:
        jobs, shape = self._at(clues), self._shape
        givens = self._givens(jobs)
        largest = max((value for _, value in givens), default=1)
        values, most = set[int](), 2
        for clue in clues:
            length = roaming.length if roaming else len(clue.cells)
            own, count = self._values(self._forms[clue.rule], length, largest)
            values, most = values | own, max(most, count)
        if not any(job.program.given in job.program.reads for job in jobs):
            givens = []
        regions = shape.regions, shape.region_size
        # A clue with no tag may have any values.
        forms = [
            x if (x := self._forms[clue.rule]).typed else x._replace(several=True) for clue in clues
        ]
        space = Space(jobs[0].puzzle, givens, sorted(values), *regions, self._full, most, roaming)
        return space._replace(forms=forms, signs=signs(jobs))

    def _values(self, form: ClueForm, length: int, largest: int) -> tuple[set[int], int]:
        """Those that such a clue could show, and a little beyond; and how many it could list."""
        has_digits = self._jobs[0].kind.has_givens
        values = {*range((max(*self.size, length) * largest if has_digits else largest) + 2)}
        described, count = self._described(Clue(form.name, tuple(cells(self.size)[:length])))
        if has_digits and form.required and not (described or form.several or form.options):
            digits = combinations_with_replacement(range(1, largest + 1), length)
            values.update(map(prod, digits) if length <= _LONGEST_PRODUCT else ())
        return {*values, *described, *form.options}, max(count, largest if form.several else 0)

    def _prove(self, space: Space, effort: int | None) -> bool:
        """Whether it is a space of puzzles at all. Raises Differs or Undecided."""
        for pair in self._pairs:
            comparison = Comparison(pair, space)
            if found := comparison.difference(effort):
                raise Differs(pair, found)
        names = {clue.rule for clue in space.puzzle.clues}
        if (names - self.met or not self.solvable) and comparison.has_solutions():
            self.solvable, self.met = True, self.met | names
        if comparison.is_puzzle:
            self.cover.largest_value = max([self.cover.largest_value, *space.values])
        return comparison.is_puzzle

    def _prove_each(self, spaces: Iterable[Space], effort: int | None) -> tuple[int, bool]:
        """How many are proved, and whether all are. After a hard one, the rest get a glance."""
        proved, is_whole = 0, True
        for space in spaces:
            try:
                if self._prove(space, effort if is_whole else GLANCE):
                    proved += 1
            except Undecided:
                is_whole = False
        return proved, is_whole

    def _sample(self) -> Iterator[Space]:
        layouts = placings.layouts(self.size, list(self._forms))
        if self._shape.region_size:  # the rest have been tried with boxes
            layouts = ((Clue(x, tuple(cells(self.size)[: self.size[1]])),) for x in self._forms)
        takes = (x for x in layouts if all(self._forms[y.rule].takes_cells(y.cells) for y in x))
        return map(self._space, takes)

    def has_solutions(self) -> bool:
        spaces = [self._space(()), *self._sample()]
        return any(Comparison(self._jobs, space).has_solutions() for space in spaces)

    def run(self, effort: int | None) -> bool:
        """Whether anything is proved. `effort` is for each layout, and None has no limit."""
        bare = self._space(())
        is_proved = self._prove_each([bare], effort)[1]
        effort = effort if is_proved else GLANCE
        self.cover.layouts, is_whole = self._prove_each(self._sample(), effort)
        self.cover.unproved += [] if is_whole else ["some layouts of clues"]
        for form in () if self._shape.region_size else self._forms.values():
            self._place_everywhere(form, effort)
        if largest := max((value for _, value in bare.givens), default=0) or self._largest_given():
            noun = "givens" if self._jobs[0].kind.has_givens else "numbers"
            everywhere = ", one in every cell" if self._full else ""
            self.cover.givens = f"any {noun} up to {largest}{everywhere}"
        if signs(self._jobs):
            self.cover.givens = " and ".join(filter(None, [self.cover.givens, "any signs"]))
        return is_proved

    def _largest_given(self) -> int:
        """Where only a clue makes cells that take digits."""
        return max((value for space in self._sample() for _, value in space.givens), default=0)

    def _place_everywhere(self, form: ClueForm, effort: int | None) -> None:
        is_whole = True
        for length in placings.lengths(form, self.size):
            if form.cell_count not in (None, length):
                continue
            proved, done = self._at_length(form, length, effort if is_whole else GLANCE)
            if is_whole and not done:
                self.cover.unproved.append(f"every placing of {form.name} from {length} cells up")
            is_whole = is_whole and done
            if is_whole and proved:
                self.cover.lengths[form.name] = length

    def _at_length(self, form: ClueForm, length: int, effort: int | None) -> tuple[int, bool]:
        """All placings in one search, which is quick where the two sides are much alike.

        Failing that they are tried one by one, unless they are too many.
        """
        most = _most_placings(self.size, effort)
        each = list(islice(placings.placings(form.shape, self.size, length), most + 1))
        if form.shape in placings.STEPS:
            # The more placings there are, the more it pays to persist.
            spent = min(len(each) * _FOR_EACH_PLACING, effort or _PERSISTENCE)
            rules = _MOST_RULES if spent > PATIENCE else _MOST_RULES // 5
            roaming = Roaming(length, placings.STEPS[form.shape], rules)
            together = self._prove_each([self._space((Clue(form.name, ()),), roaming)], spent)
            if together[1] or effort == GLANCE:
                return together
        if len(each) > most:
            return 0, False
        return self._prove_each((self._space((Clue(form.name, x),)) for x in each), effort)


def _most_placings(size: tuple[int, int], effort: int | None) -> int:
    """To try one by one, of each length. A larger grid takes longer on each."""
    return 500 if effort is None else min(120, 64_000 // prod(size) ** 2)
