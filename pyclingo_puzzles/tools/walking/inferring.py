"""Moves that come from the rules themselves, so that any kind has them."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Set
from functools import cached_property, partial
from math import inf
from typing import NamedTuple

from ...board import Slot
from ...engine import Job
from ...engine.reasoning.arguing import Argument, by_cases, nearest_breach, refutations
from ...engine.reasoning.network import Clause, Idea
from ...engine.reasoning.reasoner import Reasoner
from ...engine.reasoning.trail import Trail
from ...engine.reasoning.trying import Trial
from ...puzzle import DIAGONAL_WAYS, WAYS, Cell
from ...rulebook.techniques import DEEP, Technique
from . import weights
from .position import Move, Position
from .weights import BY_IDEAS, SUPPOSE

Stage = tuple[float, Callable[[], list[Move]]]
"""A way to look for moves, and the least that they can weigh."""
_MOST_OPEN_MARKS, _MOST_OPEN_DIGITS = 20, 9
_IN_STOCK = 30


class _Forced(NamedTuple):
    weight: float
    technique: Technique | None
    idea: Idea | None
    trail: Trail
    clause: Clause


class _Follower:
    """A trail that is told of the position only when it is asked."""

    def __init__(self, start: Callable[[], Trail], position: Position, on: Set[int]) -> None:
        self._start, self._position, self._on, self._told = start, position, on, 0
        self.harmless: set[int] = set()
        """Entries that lead to no contradiction in this position."""

    @cached_property
    def _trail(self) -> Trail:
        trail = self._start().branch()
        trail.tell(x if atom in self._on else -x for atom, x in trail.network.switches.items())
        return trail

    def trail(self) -> Trail:
        if news := self._position.history[self._told :]:
            self._trail.tell(news)
            self._trail.drop_anchors()
            self._told, self.harmless = len(self._position.history), set()
        return self._trail


class Inference:
    def __init__(self, job: Job, reasoner: Reasoner, position: Position, on: Set[int]) -> None:
        """`on` has the atoms of the reasoner's switches that are on."""
        self._on = on
        self._job, self._reasoner, self._position = job, reasoner, position
        self._slots, self._repertoire = reasoner.slots, reasoner.repertoire
        self._deep = self._plain = _Follower(lambda: reasoner.trail, position, on)
        if self._repertoire.deep:
            self._deep = _Follower(lambda: reasoner.deep_trail, position, on)
        self._can_carry = any("carries" in s.flags for s in job.program.rules)
        self.possible: set[int] = set()
        """Entries that are in some solution, which it would be idle to try to refute."""
        self.hardest = 0.0
        """The weight of the hardest move so far."""
        self._forced: dict[int, _Forced] = {}
        self._tried: dict[Trial, tuple[int, Move | None]] = {}
        self._refuted: dict[int, float] = {}
        """Entries that a supposition is known to refute, with its weight."""
        self._stock: list[int] = []
        """Entries that a long argument is known to refute, the best last."""

    def contradiction(self) -> Argument | None:
        return Argument(trail, 0) if (trail := self._plain.trail()).conflict else None

    def forced_at_first(self) -> set[int]:
        return {literal for literal, _ in self._reasoner.trail.forced}

    def carried(self) -> list[int]:
        """What follows at once by a rule that only carries a mark along, as down a bridge."""
        if not self._can_carry:
            return []
        trail, found = self._plain.trail(), []
        for literal, clause in trail.forced:
            idea = trail.network.idea_of.get(nearest_breach(trail.network, trail.causes, clause))
            if idea and "carries" in idea.constraint.statement.flags:
                found.append(literal)
        return list(filter(self._position.is_news, dict.fromkeys(found)))

    def stages(self) -> Iterator[Stage]:
        yield 1, partial(self._at_once, self._plain)
        if self._deep is not self._plain:
            yield DEEP, partial(self._at_once, self._deep)
        for least in weights.TRYING_MARKS, 2, 2.5, 3:
            yield least, partial(self._by_trying, least + 0.5)
        short, longer = 1.7, 2.5
        if not self._slots.are_marks:
            short, longer = 2.9, 3.3  # after the medium techniques, if there are any
            if not self._repertoire.basics:
                yield 2.1, partial(self._by_supposing, self._plain, 2.1, 0)
        yield short, partial(self._by_supposing, self._plain, short, 1)
        yield longer, partial(self._by_supposing, self._plain, longer, weights.DEEPEST)
        if self._deep is not self._plain:
            yield 3.5, partial(self._by_supposing, self._deep, 3.5, weights.DEEPEST)

    def _naming(self, idea: Idea, literal: int, is_tried: bool) -> Technique | None:
        choice = self._slots.choice.get(literal)
        return self._repertoire.name_for(idea.name, choice and choice.value, is_tried)

    def _weighed(self, idea: Idea | None, literal: int) -> tuple[float, Technique | None]:
        is_placed = literal in self._slots.choice
        if not idea:
            return weights.LAST_DIGIT if is_placed else 0, None
        if idea.is_unspoken and not is_placed:
            return 0, None
        technique = self._naming(idea, literal, is_tried=False)
        if idea.is_of_sets:  # its trial comes first, if it has one, and counts the combinations
            return max(weights.MANY_SETS, technique.weight if technique else 0), technique
        if technique:
            return technique.weight, technique
        if idea.constraint.statement in self._repertoire.spoken_for:
            return weights.PASSED_OVER, None
        if self._slots.is_mark(literal):
            return weights.MARK, None
        return weights.DIGIT if is_placed else weights.CANDIDATE, None

    def _at_once(self, follower: _Follower) -> list[Move]:
        """One idea is one move: all that it forces is taken together."""
        trail, is_news = follower.trail(), self._position.is_news
        forced = self._forced = {x: y for x, y in self._forced.items() if is_news(x)}
        for literal, clause in trail.forced:
            if is_news(literal):
                breach = nearest_breach(trail.network, trail.causes, clause)
                weight, technique = self._weighed(
                    idea := trail.network.idea_of.get(breach), literal
                )
                if follower is not self._plain:
                    weight = max(weight, DEEP)
                if literal not in forced or weight < forced[literal].weight:
                    forced[literal] = _Forced(weight, technique, idea, trail, clause)
        trail.forced.clear()
        least, batches = min((x.weight for x in forced.values()), default=0), defaultdict(list)
        for literal, (weight, technique, idea, trail, clause) in forced.items():
            if weight == least:
                key = idea if idea and weight else literal
                if technique and "{" not in technique.sources[0].tags.get("says", "{"):
                    key = 0  # one sentence is true of them all
                batches[technique, key].append(Argument(trail, -literal, clause))
        return [
            _move(technique, least, [-x.supposed for x in arguments], arguments)
            for (technique, _), arguments in batches.items()
        ]

    def _by_trying(self, below: float) -> list[Move]:
        for trial in self._reasoner.trials.values():
            open_ = trial.entries & self._position.open
            if (
                open_
                and trial.switches <= self._on
                and self._tried.get(trial, (0,))[0] != len(open_)
            ):
                self._try(trial, open_, below)
        moves = (move for _, move in self._tried.values() if move)
        return [move for move in moves if any(map(self._position.is_news, move.concluded))]

    def _try(self, trial: Trial, open_: frozenset[int], below: float) -> None:
        slots, position = self._slots, self._position
        count = len(position.unsettled.keys() & trial.slots)
        is_mark = all(map(slots.is_mark, open_))
        technique = self._naming(trial.idea, 0, is_tried=True)
        weight = weights.TRYING_MARKS if is_mark else weights.TRYING_DIGITS
        most = _MOST_OPEN_MARKS if is_mark else _MOST_OPEN_DIGITS
        if technique:
            weight, most = technique.weight, technique.open_slots or most
        weight += 0 if trial.is_about_sets else weights.trying(count, is_mark)
        if not technique and trial.idea.constraint.statement in self._repertoire.spoken_for:
            weight = max(weight, weights.PASSED_OVER)
        if count > most or weight >= below:
            return
        self._job.clock.check()
        placed, move = trial.entries & position.placed, None
        if refuted := trial.refuted(open_, placed):
            if trial.is_about_sets:
                unplaced = (x for slot in trial.slots for x in position.unsettled.get(slot, ()))
                weight += weights.combining(len(trial.sets(placed.union(unplaced))))
            technique = self._naming(trial.idea, -refuted[0], is_tried=True) or technique
            move = _move(technique, round(weight, 1), [-x for x in refuted], trial)
        self._tried[trial] = len(open_), move

    def _suspects(self) -> list[int]:
        """Those of the narrowest slots first."""
        open_ = self._position.open
        lists = ([x for x in own if x in open_] for own in self._position.unsettled.values())
        return [x for own in sorted(lists, key=len) for x in own if x not in self.possible]

    def _argued(self, argument: Argument, least: float) -> Move:
        entry, technique = argument.supposed, None
        ideas = list(filter(None, argument.ideas.values()))
        weight = weights.arguing(argument, self._slots.is_mark(entry))
        for idea in ideas:
            if named := self._naming(idea, -entry, is_tried=len(argument.ideas) == 1):
                weight = max(weight, named.weight)
                technique = named if len(argument.ideas) == 1 and not argument.depth else None
        basics = self._repertoire.basics
        if basics and all(idea.constraint.statement in basics for idea in ideas):
            weight = SUPPOSE  # the techniques have all the lighter ones
        weight = round(max(least, technique.weight if technique else weight), 1)
        name = "suppose" if weight >= SUPPOSE else BY_IDEAS[min(4, len(argument.ideas) or 1)]
        return Move(technique.name if technique else name, weight, [-entry], [argument], technique)

    def _by_supposing(self, follower: _Follower, least: float, deepest: int) -> list[Move]:
        """No new look through all entries is needed while old finds are no harder than the path."""
        open_ = self._position.open
        known = [x for x, weight in self._refuted.items() if x in open_ and weight <= self.hardest]
        moves = [self._argued(x, least) for x in self._refutations(follower, known, deepest)]
        self._refuted |= {-move.concluded[0]: move.weight for move in moves}
        return [move for move in moves if move.weight < SUPPOSE]

    def _refutations(
        self, follower: _Follower, entries: list[int], deepest: float
    ) -> list[Argument]:
        """Of these, or if there are none, of all."""
        trail, suspects = follower.trail(), entries or self._suspects()
        return list(refutations(trail, suspects, deepest, follower.harmless, self._job.clock))

    @property
    def has_stock(self) -> bool:
        self._stock = [entry for entry in self._stock if entry in self._position.open]
        return bool(self._stock)

    def suppose(self) -> list[Move]:
        """One argument of any length. A look through all the entries serves for several."""
        places = self._position.places
        if not self.has_stock:
            found = self._refutations(self._deep, [], inf)
            found.sort(key=lambda x: (x.rounds + 1) * min(4, places(x.supposed)))
            self._stock = [x.supposed for x in reversed(found[:_IN_STOCK])]
        found = self._refutations(self._deep, [self._stock.pop()], inf) if self._stock else []
        return [self._argued(argument, 2.5) for argument in found]

    @cached_property
    def _by_cell(self) -> dict[Cell, list[Slot]]:
        found = defaultdict(list)
        for slot in self._slots.entries:
            for cell in self._job.board.cells_at(slot):
                found[cell].append(slot)
        return found

    def _near(self, branch: Trail) -> Iterator[int]:
        """The entries of the narrow slots that a supposition has touched, or has come next to."""
        slots, own = self._slots, branch.causes.maps[0]
        touched: Iterable[Slot] = [slots.slot(x) for x in own if abs(x) in slots.choice]
        if slots.are_marks:
            ways = WAYS if self._job.kind.has_sides else (*WAYS, *DIAGONAL_WAYS)
            cells = self._job.board.cells_at(*touched)
            around = ((r + a, c + b) for r, c in cells for a, b in ((0, 0), *ways))
            touched = (slot for cell in around for slot in self._by_cell.get(cell, ()))
        for slot in dict.fromkeys(touched):
            left = [x for x in slots.entries[slot] if not branch.true[-x]]
            yield from left if 1 < len(left) <= 3 else ()

    def split(self) -> list[Move]:
        """Where no one supposition is enough."""
        trail, clock = self._deep.trail(), self._job.clock
        found = by_cases(trail, self._suspects(), self._near, clock)
        return [Move("cases", weights.CASES, [-found.supposed], [found])] if found else []


def _move(
    technique: Technique | None, weight: float, literals: list[int], reason: Trial | list[Argument]
) -> Move:
    return Move(technique.name if technique else BY_IDEAS[1], weight, literals, reason, technique)
