"""A position, and the easiest way on from it. No step here assumes that the puzzle is unique."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from functools import cached_property
from math import inf
from weakref import WeakKeyDictionary

from ..engine import plan
from ..engine.job import Job
from ..engine.propagation import Propagator
from ..engine.solver import Solver
from ..engine.switches import Switchboard, switchboard
from ..engine.techniques import Deducer, Deduction, Technique, View
from ..puzzle import Cell, Entry, PuzzleError, cells, givens
from ..results import Step, Violation
from . import wording

CONSTRAINT, SUPPOSE, SEARCH = 1.9, 4.0, 5.0
"""The weights of the deductions that come from the rules themselves."""

_PROOF_BUDGET = 2000  # conflicts
_proved: WeakKeyDictionary[Solver, dict[tuple[int, ...], bool]] = WeakKeyDictionary()

Move = tuple[float, Step]


class Path:
    def __init__(self, job: Job, board: Switchboard, worded: bool) -> None:
        self.job, self._board, self._worded = job, board, worded
        self._deducer = Deducer(job, board.solver)
        self._values = job.kind.values(job.puzzle)
        self._proved = _proved.setdefault(board.solver, {})
        self.known: dict[Cell, int] = {}
        self.candidates = {cell: set(self._values) for cell in cells(job.puzzle.size)}
        """For the cells that are still open."""
        self._unseen: list[tuple[Entry, bool]] = []
        """What the propagator has not been told yet."""
        self._just_placed: list[Entry] = []
        if job.kind.fills_in:
            self.apply(givens(job.puzzle.grid), ())

    def apply(self, placed: Iterable[Entry], removed: Iterable[Entry]) -> None:
        for cell, value in placed:
            self.known[cell] = value
            self._just_placed.append(Entry(cell, value))
            left = self.candidates.pop(cell, ())
            self._unseen += [(Entry(cell, v), v == value) for v in left]
        for entry in removed:
            if entry.value in self.candidates.get(entry.cell, ()):
                self.candidates[entry.cell].remove(entry.value)
                self._unseen.append((entry, False))
                if not self.job.kind.fills_in:
                    self.apply([Entry(entry.cell, 1 - entry.value)], ())

    def _is_open(self, entry: Entry) -> bool:
        return entry.value in self.candidates.get(entry.cell, ())

    def advance(self, together: bool, heaviest: float = inf) -> list[Move]:
        """Take the easiest deduction short of supposing. Empty if there is none.

        `together` takes every instance of that technique, which no turn of the grid can change.
        """
        varied = bool(self.job.puzzle.rules or self.job.puzzle.clues)
        tried = heaviest < CONSTRAINT
        if self._just_placed:
            self._tidy(View(self._deducer, self.known, self.candidates))
        view = View(self._deducer, self.known, self.candidates)
        for technique in self._deducer.techniques:
            if not 0 < technique.weight <= heaviest:
                continue
            if varied and not tried and technique.weight > CONSTRAINT:
                tried = True
                if moves := self._by_constraint(together):
                    return moves
            # No step of the lightest weight can make an easier one appear.
            every = together or technique.weight <= 1
            if moves := self._by_technique(technique, view.find(technique), every):
                self._tidy(view)  # its facts are loaded already, which saves a third of the time
                return moves
        return [] if tried else self._by_constraint(together)

    def _tidy(self, view: View) -> None:
        placed, self._just_placed = self._just_placed, []
        for technique in self._deducer.techniques:
            if placed and not technique.weight:
                self._by_technique(technique, view.find(technique, placed), every=True)

    def _by_technique(
        self, technique: Technique, found: list[Deduction], every: bool
    ) -> list[Move]:
        moves = []
        for deduction in found:
            placed = list(filter(self._is_open, deduction.placed))
            removed = list(filter(self._is_open, deduction.removed))
            if (placed or removed) and self._follows(deduction.uses, placed, removed):
                reason = ""
                if self._worded and technique.weight:
                    because = technique.sentence(deduction.why)
                    reason = f"{because} So {wording.conclusion(self.job, placed, removed)}."
                step = Step(
                    technique.name, reason, tuple(deduction.uses), tuple(placed), tuple(removed)
                )
                moves.append((technique.weight, step))
                self.apply(placed, removed)
                if not every:
                    break
        return moves

    def _follows(self, uses: list[Cell], placed: list[Entry], removed: list[Entry]) -> bool:
        """Whether the active rules prove this from the cited cells alone.

        That keeps out a technique which an edited encoding has made unsound, even where it would
        happen to be right.
        """
        board, grid = self._board, self.job.puzzle.grid
        literal, premises = board.solver.literal, list[int]()
        for cell in uses:
            if cell in self.known:
                premises.append(literal(Entry(cell, self.known[cell])))
            elif cell in self.candidates:
                gone = (v for v in self._values if v not in self.candidates[cell])
                premises += (-literal(Entry(cell, value)) for value in gone)
            else:
                continue
            shown = Entry(cell, grid[cell[0] - 1][cell[1] - 1])
            if not board.is_assumption(shown):
                premises.append(board.literal(shown))
        for denial in [*(-literal(e) for e in placed), *map(literal, removed)]:
            question = (*premises, denial)
            proved = self._proved.get(question)
            if proved is None:
                proved = (
                    board.solver.refute(list(question), self.job.clock, _PROOF_BUDGET) is not None
                )
                if len(question) <= 2:  # few enough to remember for the next puzzle
                    self._proved[question] = proved
            if not proved:
                return False
        return True

    @cached_property
    def _propagator(self) -> Propagator:
        return _propagator(self.job, self._board.solver)

    def _caught_up(self) -> Propagator:
        propagator = self._propagator
        news, self._unseen = self._unseen, []
        propagator.learn({propagator.literal(e) * (1 if true else -1): 0 for e, true in news})
        return propagator

    def _by_constraint(self, together: bool) -> list[Move]:
        groups: dict[Violation | None, list[tuple[Entry, bool]]] = defaultdict(list)
        for entry, affirmed, blamed in self._caught_up().forced():
            groups[blamed].append((entry, affirmed))
        moves = []
        for blamed, forced in groups.items():
            placed = [e for e, affirmed in forced if affirmed and self._is_open(e)]
            removed = [e for e, affirmed in forced if not affirmed and self._is_open(e)]
            if placed or removed:
                reason = wording.by_constraint(self.job, blamed, placed, removed)
                used = blamed.cells if blamed else ()
                moves.append(
                    (CONSTRAINT, Step("constraint", reason, used, tuple(placed), tuple(removed)))
                )
                self.apply(placed, removed)
                if not together:
                    break
        return moves

    def suppose(self, possible: set[Entry]) -> list[Move]:
        """Rule out the candidate that leads to a contradiction soonest."""
        order = sorted(self.candidates.items(), key=lambda item: len(item[1]))
        suspects = [
            e for x, left in order for v in sorted(left) if (e := Entry(x, v)) not in possible
        ]
        if not (found := self._caught_up().refute(suspects)):
            return []
        cell, value = found.supposed
        placed, removed = [], [found.supposed]
        if not self.job.kind.fills_in:
            placed, removed = [Entry(cell, 1 - value)], []
        self.apply(placed, removed)
        used = tuple(dict.fromkeys([cell, *(entry.cell for entry in found.following)]))
        reason = wording.by_supposing(self.job, found, placed, removed)
        return [(SUPPOSE, Step("suppose", reason, used, tuple(placed), tuple(removed)))]

    def search(self, solution: dict[Cell, int]) -> list[Move]:
        """The last resort: the solver refutes every other value of the narrowest cell."""
        cell = min(self.candidates, key=lambda x: len(self.candidates[x]))
        entry, board = Entry(cell, solution[cell]), self._board
        if board.refute(board.switches, [-board.solver.literal(entry)]) is None:
            raise PuzzleError("a rule tagged as a shortcut changes the solutions")
        self.apply([entry], ())
        return [(SEARCH, Step("search", wording.by_search(self.job, entry), (cell,), (entry,)))]


_propagators: WeakKeyDictionary[Solver, Propagator] = WeakKeyDictionary()


def _propagator(job: Job, solver: Solver) -> Propagator:
    """It lives as long as the solver does, and is warm whenever that is."""
    if solver in _propagators:
        _propagators[solver].restart(job)
    else:
        assumed = plan.givens_are_assumptions(job.program, job.kind)
        _propagators[solver] = Propagator(job, with_givens=not assumed)
    return _propagators[solver]


@contextmanager
def path(job: Job, worded: bool = True) -> Iterator[Path]:
    with switchboard(job, clues=False) as board:
        yield Path(job, board, worded)
