"""A position, and the easiest way on from it. No step here assumes that the puzzle is unique."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from math import inf

from ..engine import Job
from ..engine.propagation import Propagator
from ..engine.switches import Switchboard
from ..engine.techniques import Deduction, Technique, View
from ..puzzle import Cell, Entry, PuzzleError, cells, givens
from ..results import Step, Violation
from . import wording

CONSTRAINT, SUPPOSE, SEARCH = 1.9, 4.0, 5.0
"""The weights of the deductions that come from the rules themselves."""

Move = tuple[float, Step]


class Path:
    def __init__(self, job: Job, board: Switchboard, worded: bool) -> None:
        self.job, self._worded, self._reasoner = job, worded, board.reasoner()
        self._deducer, self._live = self._reasoner.deducer, board.only(board.switches)
        self._values = self._live.values
        self.known: dict[Cell, int] = {}
        self.candidates = {
            cell: set(self._values)
            for cell in cells(job.puzzle.size)
            if not self._live.is_block(cell)
        }
        """For the cells that are still open."""
        self._unseen: list[tuple[Entry, bool]] = []
        """What the propagator has not been told yet."""
        self._just_placed: list[Entry] = []
        if job.kind.fills:
            shown = givens(job.puzzle.grid)  # which count only as far as the rules keep them
            self.apply(
                (e for e in shown if board.is_assumption(e) or self._live.refute(denying=[e])), ()
            )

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
                if not self.job.kind.fills:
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
            if (placed or removed) and self._follows(technique, deduction.uses, placed, removed):
                reason = ""
                if self._worded and technique.weight:
                    because = technique.sentence(deduction)
                    reason = f"{because} So {wording.conclusion(self.job, placed, removed)}."
                step = Step(
                    technique.name, reason, tuple(deduction.uses), tuple(placed), tuple(removed)
                )
                moves.append((technique.weight, step))
                self.apply(placed, removed)
                if not every:
                    break
        return moves

    def _follows(
        self, technique: Technique, uses: list[Cell], placed: list[Entry], removed: list[Entry]
    ) -> bool:
        """Whether the active rules prove this from the cited cells alone.

        That keeps out a technique which an edited encoding has made unsound, even where it would
        happen to be right.
        """
        known, left = self.known, self.candidates
        cited = [cell for cell in uses if cell in known or cell in left]
        held = [Entry(cell, known[cell]) for cell in cited if cell in known]
        gone = [Entry(x, v) for x in cited if x in left for v in self._values if v not in left[x]]
        proved = self._reasoner.proves(cited, held, gone, placed, removed)
        if proved is None:
            self.job.warn(
                f"the technique {technique.name} was passed over where it took too long to prove "
                "under these rules; steps and grades may be harder than they need be"
            )
        return bool(proved)

    def _caught_up(self) -> Propagator:
        news, self._unseen = self._unseen, []
        self._reasoner.propagator.learn(news)
        return self._reasoner.propagator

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
        if not self.job.kind.fills:
            placed, removed = [Entry(cell, 1 - value)], []
        self.apply(placed, removed)
        used = tuple(dict.fromkeys([cell, *(entry.cell for entry in found.following)]))
        reason = wording.by_supposing(self.job, found, placed, removed)
        return [(SUPPOSE, Step("suppose", reason, used, tuple(placed), tuple(removed)))]

    def search(self, solution: dict[Cell, int]) -> list[Move]:
        """The last resort: the solver refutes every other value of the narrowest cell."""
        cell = min(self.candidates, key=lambda x: len(self.candidates[x]))
        entry = Entry(cell, solution[cell])
        if not self._live.refute(denying=[entry]):
            raise PuzzleError("a rule tagged as a shortcut changes the solutions")
        self.apply([entry], ())
        return [(SEARCH, Step("search", wording.by_search(self.job, entry), (cell,), (entry,)))]


@contextmanager
def path(job: Job, worded: bool = True) -> Iterator[Path]:
    with job.workbench.switchboard(job, clues=False) as board:
        yield Path(job, board, worded)
