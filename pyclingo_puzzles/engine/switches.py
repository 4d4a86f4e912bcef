"""A solver on which each given and each clue can be switched off, to find out which matter."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from typing import TypeVar

from clingo import TruthValue

from ..kinds.base import clue_facts
from ..puzzle import Entry, givens
from . import plan
from .facts import add_clues
from .job import Job
from .session import Session, blank_solver
from .solver import Solver

T = TypeVar("T")
Switch = Entry | int
"""A given, or the index of a clue."""


class Switchboard:
    def __init__(self, job: Job, solver: Solver, externals: dict[Switch, int]) -> None:
        self.job, self.solver, self._externals = job, solver, externals
        self.switches: list[Switch] = [
            *givens(job.puzzle.grid),
            *(x for x in externals if isinstance(x, int)),
        ]

    def is_assumption(self, switch: Switch) -> bool:
        """Whether it only fixes a value, so that switching it off can only add solutions."""
        return switch not in self._externals

    def literal(self, switch: Switch) -> int:
        return self._externals.get(switch) or self.solver.literal(switch)  # type: ignore[arg-type]

    def only(self, on: Iterable[Switch]) -> Session:
        """The puzzle with just these switched on."""
        literals = list(map(self.literal, on))
        off = set(self._externals.values()).difference(literals)
        return Session(self.job, self.solver, [*literals, *(-x for x in sorted(off))])

    def refute(self, on: Sequence[Switch], also: Sequence[int] = ()) -> list[Switch] | None:
        """If these leave no solution, a subset that leaves none."""
        core = self.solver.refute([*also, *self.only(on).assumptions], self.job.clock)
        return None if core is None else [x for x in on if self.literal(x) in core]


@contextmanager
def switchboard(job: Job, clues: bool = True) -> Iterator[Switchboard]:
    """Without `clues`, those are simply part of the layout and only the givens have switches."""
    assumed = plan.givens_are_assumptions(job.program, job.kind)
    switched = job.puzzle.clues if clues else ()
    if assumed and not switched:
        with blank_solver(job) as warm:
            warm.configure("solver", "forget_on_step", "0")
            yield Switchboard(job, warm, {})
        return
    solver = Solver(job, [s.node for s in job.program.statements])
    facts = job.kind.shape(job.puzzle)
    atoms = {} if assumed else {e: job.kind.given(*e) for e in givens(job.puzzle.grid)}
    switches = dict[Switch, object](atoms.items())
    for index, clue in enumerate(switched):
        switches[index], *rest = clue_facts(index + 1, clue)
        facts += rest
    solver.grounder.add_facts(facts)
    if not clues:
        add_clues(solver.grounder, job)
    with solver.grounder.backend() as backend:
        externals = {key: backend.add_atom(fact.raw) for key, fact in switches.items()}  # type: ignore[attr-defined]
        for atom in externals.values():
            backend.add_external(atom, TruthValue.Free)
    solver.ground(job.clock)
    yield Switchboard(job, solver, externals)


def shrink(
    items: list[T], refute: Callable[[list[T]], list[T] | None], monotone: bool = True
) -> list[T]:
    """Cut a refuted list down until dropping any one item leaves it unrefuted.

    `refute` gives a refuted sublist, or None. If taking an item away can make matters worse, as
    with a negative rule, an item found to be needed is tested again after each cut.
    """
    needed: set[T] = set()
    while (item := next((x for x in items if x not in needed), None)) is not None:
        smaller = refute([x for x in items if x != item])
        if smaller is None:
            needed.add(item)
        else:
            items = smaller
    if not monotone:
        for item in items:
            if (smaller := refute([x for x in items if x != item])) is not None:
                return shrink(smaller, refute, monotone)
    return items
