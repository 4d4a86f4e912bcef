"""The easiest way on from a position. No move here assumes that the puzzle is unique."""

from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping
from contextlib import contextmanager
from functools import partial
from math import inf
from typing import TYPE_CHECKING

from ...board import Answer, Choice, choices_of, only_cells
from ...engine import Job
from ...engine.reasoning.deducing import Deduction, View
from ...engine.solving.switches import Switchboard
from ...puzzle import PuzzleError
from ...results import GRADES
from ...rulebook.techniques import Technique
from .position import Move, Position

if TYPE_CHECKING:
    from ...engine.reasoning.propagation import Argument, Propagator

# The deductions that come from the rules themselves, by how many named constraints they need.
BY_CONSTRAINTS = {
    1: ("constraint", 1.9),
    2: ("two-constraints", 2.9),
    3: ("three-constraints", 3.7),
    4: ("four-constraints", 3.9),
}
SUPPOSE, SEARCH = 4.0, 5.0
_LEFT_ALONE = 1.4  # a move of at least this weight also places a digit that it leaves alone
_SLACK, _AT_ONCE = 3, 30


def heaviest_in(grade: str | None) -> float:
    if grade is not None and grade not in GRADES:
        raise PuzzleError(f"unknown grade {grade!r}: choose {', '.join(GRADES)}")
    return inf if grade in (None, GRADES[-1]) else GRADES.index(grade) + 1.999


class Path:
    def __init__(self, job: Job, board: Switchboard, logged: bool) -> None:
        self.job, self._logged, self._reasoner = job, logged, board.reasoner()
        self._repertoire, self._live = self._reasoner.repertoire, board.only(board.switches)
        self.position = Position(job.board, board.domains, self._reasoner.groups)
        self.candidates = self.position.candidates
        self.moves: list[Move] = []
        """All that were made, if the path is logged."""
        self.possible: Collection[Choice] = ()
        """Entries that are in some solution, which it would be idle to try to refute."""
        self.by_name = False
        """Whether to take only named techniques, which is much quicker."""
        self._looked: dict[object, int] = defaultdict(int)
        """How much of the position's history each technique has seen."""
        self._supposed_at = 0
        """How many cells were open when it last came to supposing."""
        shown = job.kind.givens(job.puzzle)  # which count only as far as the rules keep them
        kept = (e for e in shown if board.is_assumption(e) or self._live.refute(denying=[e]))
        fixed = (
            x for x, values in board.domains.items() if values == [1] and job.board.is_binary(x)
        )
        self.enter([*choices_of(kept, ()), *(Choice(slot, 1) for slot in fixed)])

    @property
    def knows_the_clues(self) -> bool:
        """Whether there are named techniques for what the puzzle shows, beyond its digits."""
        return any(
            ("clue", 2) in t.reads or not self.job.kind.has_givens
            for t in self._repertoire.techniques
        )

    def enter(self, entries: Iterable[Choice]) -> None:
        """Write these in, as a setter or a player does."""
        for entry in entries:
            self._make(Move("given", 0, [entry]))
        self._tidy()

    def _make(self, move: Move) -> Move:
        position = self.position
        losing = (
            [e.slot for e in move.removed if position.is_open(e)]
            if move.weight >= _LEFT_ALONE
            else ()
        )
        for entry in move.placed:
            position.place(entry)
        position.remove(move.removed)
        for cell in () if position.emptied else losing:
            left = self.candidates.get(cell, ())
            if len(left) == 1 and not position.clashes(entry := Choice(cell, *left)):
                move.alone.append(entry)
                position.place(entry)
        if self._logged:
            self.moves.append(move)
        return move

    def _news(self, reader: object) -> list[tuple[Choice, bool]]:
        history = self.position.history
        start, self._looked[reader] = self._looked[reader], len(history)
        return history[start:]

    def _tidy(self) -> None:
        for technique in self._repertoire.techniques:
            if technique.weight:
                break
            if (
                technique.is_standing
                and not self._logged
                and self._repertoire.is_trusted(technique)
            ):
                for number, placed in self.position.ready.pop(technique, ()):
                    self.position.remove(
                        e for e in self._reasoner.groups.all[number].entries if e != placed
                    )
            else:
                self._by_technique(technique, self._view())

    def _view(self) -> View:
        return View(self._reasoner.deducer, self.position.known, self.candidates)

    def advance(self, heaviest: float = inf, thorough: bool = False) -> list[Move]:
        """Take every instance of the easiest deduction short of supposing, if there is one.

        Taking them all at once is what keeps a turn of the grid from changing the score.
        """
        view, varied = self._view(), self._repertoire.is_varied
        # Once it has come to supposing, that finds the longer arguments sooner. It goes on until
        # something is placed, since a few candidates less seldom open up anything else.
        counts = [1, 2, 4][: 1 if self._supposed_at else 3] if varied and not self.by_name else []
        if varied and self._supposed_at == len(self.candidates) and not thorough:
            heaviest = min(heaviest, _LEFT_ALONE)
        techniques = [t for t in self._repertoire.techniques if 0 < t.weight <= heaviest]
        for technique in [*techniques, None]:
            while counts and BY_CONSTRAINTS[counts[0]][1] < (
                technique.weight if technique else heaviest
            ):
                if moves := self._by_constraints(counts.pop(0)):
                    return moves
            if technique and (moves := self._by_technique(technique, view)):
                return moves
        return []

    def _standing(self, technique: Technique) -> Iterator[Deduction]:
        groups, is_open = self._reasoner.groups.all, self.position.is_open
        found: dict[object, Deduction] = {}
        for number, placed in sorted(self.position.ready.pop(technique, ()), key=lambda x: x[0]):
            group = groups[number]
            if placed:  # all that one entry rules out is told together
                others = [entry for entry in group.entries if entry != placed]
                if placed not in found or not any(map(is_open, found[placed].removed)):
                    earlier = found[placed].removed if placed in found else []
                    found[placed] = Deduction(group.why, [], earlier, [], [placed])
                found[placed].removed += others
            elif last := list(filter(is_open, group.entries)):
                found[number] = Deduction(group.why, last, [], [], group.entries)
        return iter(found.values())

    def _by_technique(self, technique: Technique, view: View) -> list[Move]:
        if technique.is_standing:
            if technique not in self.position.ready:
                return []
            found: Iterable[Deduction] = self._standing(technique)
        else:
            first, news = technique not in self._looked, self._news(technique)
            if not (news or first) or not self._reasoner.deducer.applies(technique):
                return []
            changed = self.candidates if first else {entry.slot for entry, _ in news}
            found = view.find(technique, list(changed), [e for e, holds in news if holds])
        moves, seen, is_open = [], len(self.moves), self.position.is_open
        for one in found:
            if self.position.emptied:
                break
            new = any(map(is_open, one.placed)) or any(map(is_open, one.removed))
            trusted = self._repertoire.is_trusted(technique)
            if (new or (trusted and not technique.weight)) and (
                trusted or self._follows(technique, one)
            ):
                move = Move(
                    technique.name, technique.weight, one.placed, one.removed, (technique, one)
                )
                move.seen = seen if trusted else len(self.moves)
                moves.append(self._make(move))
                if technique.weight and self._logged:
                    self._tidy()
        if moves and technique.weight:
            self._tidy()
        return moves

    def _follows(self, technique: Technique, one: Deduction) -> bool:
        """Whether the active rules prove this from what it cites alone.

        That keeps out a technique which is wrong, or which an edit to the rules has made unsound,
        even where it would happen to be right.
        """
        position, premises = self.position, list[tuple[Choice, bool]]()
        for entry in [*one.entries, *(e for x in one.cells for e in position.choices(x))]:
            if entry.slot in position.known:
                premises.append((Choice(entry.slot, position.known[entry.slot]), True))
            elif entry.slot in self.candidates and not position.is_open(entry):
                premises.append((entry, False))
        news = [(e, e in one.placed) for e in (*one.placed, *one.removed) if position.is_open(e)]
        cited = {*one.cells, *(entry.slot for entry in (*one.entries, *one.placed, *one.removed))}
        inside = sorted(only_cells(cited))
        proved = self._reasoner.proves(inside, dict.fromkeys(premises), news)
        if proved is None:
            self.job.warn(
                f"the technique {technique.name} was passed over where it took too long to prove "
                "under these rules; steps and grades may be harder than they need be"
            )
        return bool(proved)

    def _caught_up(self) -> "Propagator":
        self._reasoner.propagator.learn(self._news("propagator"))
        return self._reasoner.propagator

    def _suspects(self) -> list[Choice]:
        order = sorted(self.candidates.items(), key=lambda item: len(item[1]))
        return [
            e for x, left in order for v in sorted(left) if (e := Choice(x, v)) not in self.possible
        ]

    def _refuting(
        self, name: str, weight: float, batches: "Iterable[Mapping[Choice, Callable[[], Argument]]]"
    ) -> list[Move]:
        moves, seen = [], len(self.moves)
        for batch in batches:
            if any(map(self.position.is_open, batch)) and not self.position.emptied:
                move = Move(name, weight, (), list(batch), None, list(batch.values()), seen)
                moves.append(self._make(move))
                self._tidy()
        return moves

    def _by_constraints(self, most: int) -> list[Move]:
        """One idea is one move: all that the same constraints rule out is taken together."""
        batches: dict[frozenset[object], dict[Choice, Callable[[], Argument]]] = defaultdict(dict)
        basic = not self._repertoire.basics
        for ideas, entry, argument in self._caught_up().cheapest(self._suspects(), most, basic):
            batches[ideas][entry] = argument
        fewest = max(1, min(map(len, batches), default=1))
        chosen = (batch for ideas, batch in batches.items() if len(ideas) <= fewest)
        return self._refuting(*BY_CONSTRAINTS[fewest], chosen)

    def suppose(self, hurried: bool = False) -> list[Move]:
        """Rule out the values that lead to a contradiction soonest; if `hurried`, all that do."""
        self._supposed_at = len(self.candidates)
        found = self._caught_up().shortest(self._suspects(), 1 << 20 if hurried else _SLACK)
        if not hurried:  # first those that leave something to place
            places = self.position.places
            found.sort(key=lambda x: len(x.links) * min(4, places(x.supposed or x.needs[0])))
            del found[_AT_ONCE:]
        moves = []
        for one in found:
            if (
                not hurried
                and self.job.kind.has_givens
                and len(self.candidates) < self._supposed_at
            ):
                break  # a new digit may open something easier
            if one.supposed:
                # With no chain to follow, it is one constraint that rules the value out.
                name = BY_CONSTRAINTS[1] if len(one.links) == 1 else ("suppose", SUPPOSE)
                moves += self._refuting(*name, [{one.supposed: partial(lambda x: x, one)}])
        return moves

    def go_on(self, heaviest: float = inf) -> list[Move]:
        """The next moves of any kind up to this weight, short of a search."""
        moves = self.advance(heaviest)
        if moves or heaviest < SUPPOSE:
            return moves
        return self.suppose() or self.advance(thorough=True)

    def search(self, solution: Answer) -> list[Move]:
        """The last resort, for a unique puzzle: the solver settles the narrowest slot."""
        slot = min(self.candidates, key=lambda x: len(self.candidates[x]))
        move = self._make(Move("search", SEARCH, [Choice(slot, solution[slot])]))
        self._tidy()
        return [move]

    def contradiction(self, thorough: bool) -> "Argument | None":
        """A rule that the position breaks. Looking `thorough`ly takes as long as a step."""
        return self._caught_up().contradiction(thorough)


@contextmanager
def path(job: Job, logged: bool = True) -> Iterator[Path]:
    with job.workbench.switchboard(job, clues=False) as board:
        yield Path(job, board, logged)
