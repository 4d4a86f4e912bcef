"""Which of many givens and clues a unique puzzle can spare, in far fewer questions than one each.

It serves only where switching something off cannot take a solution away.
"""

from collections.abc import Iterator, Sequence
from itertools import chain, count
from random import Random

from clingo import Backend, Function, Number

from ...board import Answer
from ..job import Job
from ..native import Native
from .shrinking import passing
from .switches import Switch, Switchboard, switched_solver

_OFF = "_off", 1
_STRIP, _BUNDLE = 4, 64  # lines; switches
_MOST_PUT_OFF = 30  # in one search
_IN_A_STRIP, _FOR_A_GROUP = 10_000, 1000  # conflicts, for questions that only save others


def _any(backend: Backend, literals: Sequence[int], only_one: int = 0) -> int:
    """An atom that holds if one of these does. While `only_one` holds, no two may.

    It is a tree of short rules, as one long rule is searched again whenever a literal is set.
    """
    atoms = Native.new_atoms(backend, -(-len(literals) // _BUNDLE) or 1)
    for k, atom in enumerate(atoms):
        part = literals[k * _BUNDLE : (k + 1) * _BUNDLE]
        Native.derive(backend, ((atom, [x]) for x in part))
        if only_one:
            backend.add_weight_rule([several := backend.add_atom()], 2, [(x, 1) for x in part])
            backend.add_rule([], [only_one, several])
    return _any(backend, atoms, only_one) if atoms[1:] else atoms[0]


class Rivals:
    """A solver for the solutions other than this one. Its answers show what is switched off."""

    def __init__(self, job: Job, solution: Answer, of_clues: bool) -> None:
        solver, externals = switched_solver(job, of_clues, shown=[_OFF])
        solver.configure("solve", "project", "no")
        solver.configure("solver", "forget_on_step", "lemmas")  # they name every assumption
        solver.configure("solver", "sign_def", "pos")  # a switch is on unless it has to be off
        solver.configure("solver", "sign_fix", "1")
        board = Switchboard(job, solver, externals)
        self._job, self._solver, self._board = job, solver, board
        held = (x for x in solution.choices() if x.slot in solver.answers.domains)
        self._kept = {x.slot: solver.literal(x) for x in held}
        self._on = {switch: board.literal(switch) for switch in board.switches}
        self._named: dict[int, Switch] = {}
        self._needed: set[Switch] = set()
        self._later: set[Switch] = set()
        true = {solver.true, *self._kept.values()}  # a fact may lie off the grid
        changes = sorted({-x if x in true else x for x in solver.answers.atoms.values()})
        with solver.grounder.backend() as backend:
            (self._one_off,) = Native.new_atoms(backend, 1)
            off = []
            for number, switch in enumerate(board.switches):
                self._named[Native.handle(name := Function(_OFF[0], [Number(number)]))] = switch
                off.append(backend.add_atom(name))
            Native.derive(backend, zip(off, ([-x] for x in self._on.values())))
            backend.add_rule([self._one_off], choice=True)
            backend.add_rule([], [-_any(backend, changes)])
            _any(backend, off, self._one_off)

    def _note(self, model: list[int]) -> list[int]:
        """Keep one of these on for the rest of the search. If it alone is off, it is needed."""
        switch = self._named[model[0]]
        (self._later if model[1:] else self._needed).add(switch)
        return [self._on[switch]]

    def _look_in_strips(self, axis: int) -> None:
        """Most needed ones show by a change within a few lines. All else can stay in place."""
        puzzle, clock = self._job.puzzle, self._job.clock
        lines: list[list[int]] = [[] for _ in range(puzzle.size[axis])]
        for x, literal in self._on.items():
            cell = min(puzzle.clues[x].cells) if isinstance(x, int) else x.cell
            lines[cell[axis] - 1].append(literal)
        for slot, literal in self._kept.items():
            lines[self._job.board.cells_at(slot)[0][axis] - 1].append(literal)
        for k in range(0, len(lines), _STRIP):
            outside = chain(*lines[:k], *lines[k + _STRIP + 1 :])
            known = (self._on[x] for x in self._needed)
            self._solver.run([*known, *outside, self._one_off], self._note, clock, _IN_A_STRIP)
            clock.check()

    def _can_go(self, group: list[Switch]) -> bool:
        """Whether the group can go at once, less those found to be needed or put off till later."""
        free, clock = set(group) - self._needed - self._later, self._job.clock
        asked = [-self._one_off, *(x for switch, x in self._on.items() if switch not in free)]
        if not group[1:]:
            if free and self._solver.refute([-self._on[group[0]], *asked], clock) is None:
                self._needed |= free
            return True
        models = count(1)

        def note(model: list[int]) -> bool | list[int]:
            return next(models) <= _MOST_PUT_OFF and self._note(model)

        outcome = self._solver.run(asked, note, clock, _FOR_A_GROUP)
        clock.check()
        return outcome.exhausted

    def spare(self) -> Iterator[Switch]:
        """In no particular order."""
        for axis in 0, 1:
            self._look_in_strips(axis)
        doubtful = [x for x in self._on if x not in self._needed]
        Random(0).shuffle(doubtful)  # neighbors cover for one another, so keep them apart
        while doubtful:
            self._later.clear()
            for switch in passing(doubtful, self._can_go):
                if switch not in self._needed and switch not in self._later:
                    yield switch
            doubtful = [x for x in doubtful if x in self._later]
