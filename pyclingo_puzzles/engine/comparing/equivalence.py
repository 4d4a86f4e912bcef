"""Search for a puzzle and an answer that one set of rules accepts and another rejects.

Rejecting means that no guesses of a side's own would make it accept. So the search rules out one
way of guessing after another, each time the rejecting side turns out to accept after all.
"""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from math import inf
from typing import NamedTuple

from ...puzzle import Puzzle
from ...rulebook.vocabulary import MALFORMED
from ..clock import Clock, OutOfTime
from ..job import Job
from .circuit import FALSE, Asker, Circuit
from .ground import Ground, Undecided
from .spaces import Puzzles, Space
from .verdicts import Verdicts

_FIRST, _SHRINKING = 300, 300  # conflicts
_TRIES = 8  # ways of guessing, before the other direction has a turn or shrinking gives up
_CASES = 400


class Difference(NamedTuple):
    puzzle: Puzzle
    answer: list[int]
    """Its symbols, which need not make a grid."""
    accepting: int
    """Which side accepts it: 0 or 1."""


class _Side:
    def __init__(
        self, verdicts: Verdicts, circuit: Circuit, required: list[int], clock: Clock
    ) -> None:
        self.verdicts, self._circuit = verdicts, circuit
        self.guesses = {atom: circuit.free() for atom in verdicts.hidden}
        breaches, self._values = verdicts.under(self.guesses)
        self.breaches = breaches | {verdicts.refusal}
        self.accepting = Asker(circuit, [*required, *(-x for x in sorted(self.breaches))], clock)
        """A solver for what this side accepts."""
        self.rejections: list[int] = []
        """For each way of guessing that was tried, the literal that says that it fails."""

    def faults(self, other: "_Side") -> list[int]:
        """The constraints that a witness may break, if no guess has a part in that."""
        return [] if self.guesses else sorted(self.breaches - other.breaches)

    def _try(self, guesses: dict[int, int], other: "_Side") -> None:
        breaches = self.verdicts.under(guesses)[0] | {self.verdicts.refusal}
        ways, either = sorted(breaches - other.breaches - {FALSE}), self._circuit.any
        step = len(ways) // _CASES + 1
        other.accepting.cases = [either(ways[k : k + step]) for k in range(0, len(ways), step)]
        self.rejections.append(either(other.accepting.cases))

    def guess_as(self, other: "_Side") -> None:
        """Where the other side has an atom of the same name, that is the best guess."""
        guesses = {}
        if self.guesses:
            names, theirs = self.verdicts.ground.names, other.verdicts.ground.names
            alike = {theirs.get(atom): x for atom, x in other._values.items()}
            guesses = {atom: alike.get(names.get(atom, 0), FALSE) for atom in self.guesses}
        self._try(guesses, other)

    def guess_again(self, true: set[int], other: "_Side") -> None:
        """Guesses that worked once, except where the answer forces others."""
        forced = self.verdicts.forced()
        guesses = {a: -forced[-a] if x in true else forced[a] for a, x in self.guesses.items()}
        self._try(guesses, other)


class Comparison:
    def __init__(self, jobs: Sequence[Job], space: Space) -> None:
        circuit = self._circuit = Circuit()
        self._puzzles = puzzles = Puzzles(jobs[0], space, circuit)
        grounds: list[Ground] = []
        self._sides: list[_Side] = []
        # A clue is malformed if the first side that has a say in that calls it so.
        judge = 0 if MALFORMED in jobs[0].program.defines else 1
        for job in jobs:
            most = space.roaming.most_rules if space.roaming else inf
            grounds.append(Ground(replace(job, puzzle=space.puzzle), puzzles.literals, most))
            job.warn(*grounds[-1].warnings)
            if grounds[judge:] and grounds[judge].true in grounds[judge].refusals:
                return
        symbols = dict.fromkeys(symbol for ground in grounds for symbol in ground.answers)
        self._answers = {symbol: circuit.free() for symbol in symbols}
        shared = puzzles.literals | self._answers
        self._shared = list(shared.values())
        verdicts = [Verdicts(ground, circuit, shared) for ground in grounds]
        required = [*puzzles.required, -verdicts[judge].refusal]
        self._sides = [_Side(x, circuit, required, jobs[0].clock) for x in verdicts]
        for side, other in self._sides, self._sides[::-1]:
            side.guess_as(other)
        self._shading = [] if jobs[0].kind.has_givens else list(self._answers.values())

    @property
    def is_puzzle(self) -> bool:
        """False if a clue is malformed, whatever its values."""
        return bool(self._sides)

    def has_solutions(self) -> bool:
        """Whether the first side accepts anything here that is made of answer atoms."""
        if not (self._sides and self._sides[0].verdicts.ground.answers):
            return False
        return self._sides[0].accepting.ask((), ()) is not True

    def _search(self, accepting: int, assuming: list[int], conflicts: int) -> set[int] | bool:
        """A difference in this direction; or else whether there is certainly none."""
        one, other = self._sides[accepting], self._sides[1 - accepting]
        for _ in range(_TRIES):
            if FALSE in other.rejections:
                return True
            wanted = [*self._shared, *other.faults(one)]
            assumed = [*assuming, *other.rejections, one.accepting.hunting]
            found = one.accepting.ask(assumed, wanted, conflicts)
            if isinstance(found, bool) or not other.guesses:
                return found
            fixed = [x if x in found else -x for x in self._shared]
            guesses = other.accepting.ask(fixed, list(other.guesses.values()))
            if isinstance(guesses, bool):
                return found
            one.accepting.first = list(self._answers.values())
            other.guess_again(guesses, one)
        return False

    def difference(self, effort: int | None = None) -> Difference | None:
        """None is a proof that there is none. `effort` limits conflicts times atoms."""
        undecided, conflicts = ([0, 1] if self._sides else []), _FIRST
        while undecided:
            if effort and conflicts > _FIRST and conflicts * self._circuit.size > effort:
                raise Undecided
            for accepting in undecided[:]:
                found = self._search(accepting, [], conflicts)
                if found is True:
                    undecided.remove(accepting)
                elif found is not False:
                    found = self._shrunk(accepting, found)
                    answer = [symbol for symbol, x in self._answers.items() if x in found]
                    return Difference(self._puzzles.puzzle(found), answer, accepting)
            conflicts = min(2 * conflicts, 2**30)
        return None

    def _shrunk(self, accepting: int, found: set[int]) -> set[int]:
        """With as few givens, broken constraints and shaded cells as a little search finds."""
        kept_off, faults = list[int](), self._sides[1 - accepting].faults(self._sides[accepting])
        with suppress(OutOfTime):
            for spare in self._puzzles.spare, faults, self._shading:
                for drop in [spare, *([x] for x in spare)][spare is faults :]:
                    if not found.isdisjoint(drop):
                        off = [-x for x in spare if x not in found] + [-x for x in drop]
                        if not isinstance(
                            less := self._search(accepting, kept_off + off, _SHRINKING), bool
                        ):
                            found = less
                kept_off += (-x for x in spare if x not in found)
        return found
