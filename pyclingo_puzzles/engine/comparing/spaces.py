"""Many puzzles at once: those that differ in their givens, clues and regions."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import pairwise, product
from typing import Any, NamedTuple

from ...board import cell_entries
from ...kinds.atoms import CellSign, ClueCell, ClueRule, ClueValue, NewClue, Region, signature
from ...puzzle import Cell, Clue, Entry, Puzzle, Sign, beside, blank, cells, filled, with_numbers
from ...rulebook.clue_forms import ClueForm
from ...rulebook.inventing import describing
from ...rulebook.parsing import DESCRIBE
from ..answers import choice_of
from ..codec import codec, symbols_of
from ..grounder import Grounder
from ..job import Job
from ..native import Native
from .circuit import FALSE, TRUE, Body, Circuit
from .ground import Ground


class Roaming(NamedTuple):
    """The puzzle's only clue has no cells of its own, but may be on any that are all different."""

    length: int
    steps: Sequence[Cell]
    """If there are any, each cell is one of these steps from the one before."""
    most_rules: int
    """A side that grounds to more is given up."""


class Space(NamedTuple):
    """The puzzles that differ from a blank one in some of these."""

    puzzle: Puzzle
    givens: Sequence[Entry] = ()
    values: Sequence[int] = ()
    """Each clue has a list of them, which may be empty."""
    regions: int = 0
    """The most that there may be. Each cell is in one; they are connected, and in reading order."""
    region_size: int = 0
    """If set, that of every region."""
    full: bool = False
    """Whether every cell has one of its givens."""
    most_values: int = 2
    roaming: Roaming | None = None
    forms: Sequence[ClueForm] = ()
    """The schema of each clue."""
    signs: Sequence[str] = ()


def offered(job: Job) -> list[Entry]:
    """The entries that the rules do not rule out while grounding, in a grid to fill in."""
    found = (choice_of(job.board, symbol) for symbol in Ground(job, ()).answers)
    return sorted(cell_entries(x for x in found if x and x.slot in job.board.slots and x.value > 0))


def described_values(job: Job, clue: Clue) -> tuple[set[int], int]:
    """The values that `#program describe` may give this clue, and how many it may give at once."""
    if not job.program.parsed.parts[DESCRIBE]:
        return set(), 0
    job = replace(job, puzzle=replace(job.puzzle, clues=(clue,)))
    codes, facts = [*job.program.inputs, *describing(job.program)], job.facts(givens=False)
    symbols = symbols_of(facts | {NewClue: facts[ClueRule]})
    grounder = Grounder(codes, job.program.arguments, symbols)
    answers = grounder.add_undecided(Ground(job, ()).answers)
    with grounder.backend() as backend:
        backend.add_rule(answers, choice=True)
    grounder.ground(job.clock)
    found = Native.atoms(grounder.control, *signature(ClueValue), 0)
    rows = list(filter(None, map(codec(ClueValue).read, found)))
    return {value for _, _, value in rows}, max((k for _, k, _ in rows), default=0)


def is_malformed(job: Job) -> bool:
    """Whether the rules refuse one of the puzzle's clues, whatever its values."""
    rows = product(range(1, len(job.puzzle.clues) + 1), [1], [1])
    ground = Ground(job, codec(ClueValue).symbols(list(rows)))
    return ground.true in ground.refusals


class Puzzles:
    """A space as free atoms, and what must hold for those to be a puzzle."""

    def __init__(self, job: Job, space: Space, circuit: Circuit) -> None:
        self._blank, self._circuit = space.puzzle, circuit
        self.literals: dict[int, int] = {}
        """By symbol."""
        self.required: list[int] = []
        self._givens = self._exclusive(job.kind.given, [tuple(x) for x in space.givens])
        self.required += (circuit.any(x.values()) for x in self._givens.values() if space.full)
        self._signs = self._exclusive(
            CellSign, list(product(cells(space.puzzle.size), space.signs))
        )
        clues, numbers = range(1, len(space.puzzle.clues) + 1), range(1, space.regions + 1)
        positions = range(1, space.most_values + 1)
        rows = list(product(clues, positions, space.values))
        self._values = self._exclusive(ClueValue, rows)
        for i, form in zip(clues, space.forms) if rows else ():
            held = [circuit.any(self._values[i, k].values()) for k in positions]
            counts = form.value_counts(space.most_values)
            self.required += [*held[: counts.start], *(-x for x in held[counts[-1] :])]
            others = set(space.values).difference(form.options or space.values)
            self.required += (-self._values[i, 1][value] for value in sorted(others))
            self.required += (circuit.any([first, -second]) for first, second in pairwise(held))
        length, grid = space.roaming.length if space.roaming else 0, cells(space.puzzle.size)
        self._cells = self._exclusive(ClueCell, list(product([1], range(1, length + 1), grid)))
        self.required += self._placed(space.roaming.steps) if space.roaming else ()
        rows_ = [(cell, b) for cell in cells(space.puzzle.size) for b in numbers]
        self._regions = self._exclusive(Region, rows_)
        self.required += (circuit.any(slot.values()) for slot in self._regions.values())
        for b in numbers if space.region_size else ():
            members = [slot[b] for slot in self._regions.values()]
            self.required.append(circuit.at_least(space.region_size, members))
        self.required += self._connected(space.regions)
        self.spare = [
            *(
                x
                for slots in (self._givens, self._signs, self._values)
                for s in slots.values()
                for x in s.values()
            ),
            *(x for slot in self._regions.values() for b, x in slot.items() if b > 1),
        ]
        """A simpler puzzle has fewer of these."""

    def _placed(self, steps: Sequence[Cell]) -> Iterator[int]:
        circuit, slots = self._circuit, list(self._cells.values())
        yield from (circuit.any(slot.values()) for slot in slots)
        yield from (-circuit.at_least(2, [slot[cell] for slot in slots]) for cell in slots[0])
        for here, following in pairwise(slots) if steps else ():
            for (r, c), is_here in here.items():
                onward = (following.get((r + down, c + across), FALSE) for down, across in steps)
                yield circuit.any([-is_here, *onward])

    def _connected(self, most: int) -> Iterator[int]:
        """Each region starts after the one before it, and spreads from there."""
        circuit, slots = self._circuit, {cell: slot for (cell,), slot in self._regions.items()}
        reached, begun = {cell: circuit.atom() for cell in slots}, [TRUE, *[FALSE] * most]
        for (r, c), slot in slots.items():
            for b, member in slot.items():
                yield circuit.any([-member, begun[b - 1]])
                circuit.define(reached[r, c], Body([member, -begun[b]]))
                for other in filter(slots.__contains__, sorted(beside((r, c)))):
                    circuit.define(reached[r, c], Body([member, slots[other][b], reached[other]]))
            begun[1:] = (circuit.any([begun[b], member]) for b, member in slot.items())
        yield from reached.values()

    def _exclusive(self, predicate: Any, rows: list[Any]) -> dict[Any, dict[Any, int]]:
        """The rows that differ only in their last argument exclude one another."""
        slots: dict[Any, dict[Any, int]] = {}
        for row, symbol in zip(rows, codec(predicate).symbols(rows)):
            slots.setdefault(row[:-1], {})[row[-1]] = self.literals[symbol] = self._circuit.free()
        self.required += (-self._circuit.at_least(2, slot.values()) for slot in slots.values())
        return slots

    def puzzle(self, true: set[int]) -> Puzzle:
        def chosen(slots: dict[Any, dict[int, int]]) -> list[Any]:
            return [(*key, v) for key, slot in slots.items() for v, x in slot.items() if x in true]

        puzzle, values = self._blank, chosen(self._values)
        roamed = tuple(cell for _, _, cell in chosen(self._cells))
        return replace(
            with_numbers(puzzle, chosen(self._givens)),
            signs=tuple(Sign(*row) for row in chosen(self._signs)),
            regions=filled(blank(puzzle.size), chosen(self._regions)) if self._regions else None,
            clues=tuple(
                Clue(clue.rule, clue.cells or roamed, tuple(v for k, _, v in values if k == i))
                for i, clue in enumerate(puzzle.clues, 1)
            ),
        )
