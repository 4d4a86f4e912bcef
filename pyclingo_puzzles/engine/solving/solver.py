"""A ground program that answers one question after another."""

import time
from collections.abc import Callable, Hashable, Iterable, Sequence
from dataclasses import replace
from functools import cached_property
from typing import Any, NamedTuple

from ...rulebook.shortcuts import Level
from ...rulebook.syntax import Code, directives
from ...rulebook.trees import Signature
from ...rulebook.vocabulary import HIDES_SOLUTIONS
from ..answers import Answers
from ..clock import Clock, OutOfTime
from ..codec import symbols_of
from ..grounder import Grounder
from ..job import Job
from ..native import Native, OnModel, Outcome
from .tuning import checked

_OPTIONS = "--models=0", "--project=project"
# Most searches are over in a few hundred conflicts, too few to repay the usual preparation.
_TUNING = ["--strengthen=no", "--no-init-moms", "--restarts=x,500,1.5"]
# A long one keeps fewer and shorter lessons, and follows the shortcuts' #heuristic.
_LONG_TUNING = [
    *("--strengthen=local", "--no-init-moms", "--restarts=x,500,1.5", "--heuristic=Domain"),
    *("--del-init=3,500,1500", "--del-glue=3", "--update-lbd=glucose"),
]
# A short search runs in the caller's thread, which saves more than an easy puzzle takes.
_SHORT_CONFLICTS, _SHORT_MODELS, _SHORT_ATOMS, _SHORT_SECONDS = 2000, 100, 5000, 0.02
LONG_SEARCH = 20_000
"""Conflicts, past which a question may well need the shortcuts for long searches."""


def random_options(seed: int) -> list[str]:
    """A seed by itself changes nothing in clingo's search."""
    return ["--sign-def=rnd", f"--seed={seed}"]


class Search(NamedTuple):
    models: list[list[int]]
    """The shown symbols of each answer."""
    exhausted: bool
    """Whether there are certainly no others."""
    core: list[int]
    """If there is no answer, assumptions that are enough to rule one out."""


class Solver:
    """A fresh solver. A Workbench lends warm ones."""

    worn = False
    """Whether a new solver would now be quicker than this one."""

    def __init__(
        self,
        job: Job,
        codes: Iterable[Code],
        facts: Iterable[int],
        *,
        switches: Sequence[Sequence[int]] = (),
        options: Sequence[str] = (),
        shown: Iterable[Signature] | None = None,
    ) -> None:
        """`switches` are groups of facts that can be turned on and off.

        Two answer sets count as one unless they differ in what is `shown`, by default the answer.
        """
        program, self.size = job.program, job.puzzle.size
        search = [f"-t{job.threads}"] if job.threads > 1 else []
        search += checked(program.tuning, but=options) if program.tuning else []
        # A portfolio, or a user's options, come in place of ours.
        search = search or (_LONG_TUNING if program.long else _TUNING)
        arguments = [*_OPTIONS, *search, *options, *program.arguments]
        shown = list(shown or program.answers)
        first = [x for name in ("defined", "show", "project") for x in directives(name, shown)]
        self.grounder = Grounder([*first, *program.inputs, *codes], arguments)
        self.control = self.grounder.control
        with self.grounder.backend() as backend:
            self.true = backend.add_atom()
            backend.add_rule([self.true])
            backend.add_project([self.true])  # projecting on nothing would mean on everything
            Native.add_facts(backend, facts)
        self.switches = self.grounder.add_switches(switches) if switches else []
        self.warnings = self.grounder.ground(job.clock)
        self.grounder.refuse_malformed(job.puzzle.clues)
        self.hides_solutions = bool(self.atoms(*HIDES_SOLUTIONS))
        self.answers = Answers(job.kind, self.size, self.grounder, self.true)
        self.literal = self.answers.literal
        self.searches = 0
        self.memo: dict[Hashable, Any] = {}
        """What others have worked out from this ground program, kept as long as it is."""
        self._settings: dict[tuple[str, str], str] = {}
        values = max(self.size) - 1 if job.kind.has_givens else 1
        self._small = self._short = len(job.board.slots) * values <= _SHORT_ATOMS

    def atoms(self, name: str, arity: int) -> dict[int, int]:
        return Native.atoms(self.control, name, arity, self.true)

    @cached_property
    def misfits(self) -> tuple[int, list[int]]:
        """A literal that holds where an answer set is no answer, and one for each way."""
        answers, board = self.answers, self.answers.board
        every = [x.values() for x in answers.by_slot.values()]
        strays = set(answers.atoms.values()).difference([self.true], *every)
        valued = [slot for slot in answers.domains if not board.is_binary(slot)]
        with self.grounder.backend() as backend:
            misfit, *ways = Native.new_atoms(backend, 1 + len(valued))
            for way, slot in zip(ways, valued):
                literals = answers.by_slot[slot].values()
                if 0 not in answers.domains[slot]:
                    backend.add_rule([way], [-x for x in literals])
                backend.add_weight_rule([way], 2, [(x, 1) for x in literals])
            ways += sorted(strays)
            Native.derive(backend, ((misfit, [way]) for way in ways))
        return misfit, ways

    def configure(self, group: str, key: str, value: str) -> None:
        if self._settings.get((group, key)) != value:
            setattr(getattr(self.control.configuration, group), key, value)
            self._settings[group, key] = value

    def search(
        self, assumptions: list[int], limit: int, clock: Clock, budget: int | None = None
    ) -> Search:
        """Up to `limit` answers (0: all), fewer if the clock or a budget of conflicts runs out."""
        models: list[list[int]] = []

        def keep(model: list[int]) -> bool:
            models.append(model)
            return len(models) != limit

        def attempt(conflicts: int | None, watched: bool) -> Search:
            outcome = self.run(assumptions, keep, clock, conflicts, watched, models.clear)
            return Search(models, outcome.exhausted, outcome.core)

        few = 0 < limit <= _SHORT_MODELS
        if budget is not None:
            return attempt(budget, not (few and self._small and budget <= _SHORT_CONFLICTS))
        if few and self._short:
            found = attempt(_SHORT_CONFLICTS, False)
            if found.exhausted or len(models) == limit or clock.expired:
                return found
        earlier, started = models[:], time.perf_counter()
        found = attempt(None, True)
        self._short = self._small and time.perf_counter() - started < _SHORT_SECONDS
        return found if len(models) >= len(earlier) else Search(earlier, False, [])

    def refute(
        self, assumptions: list[int], clock: Clock, budget: int | None = None
    ) -> set[int] | None:
        """A core if these assumptions leave no answer. None if there is one, or the budget ends."""
        found = self.search(assumptions, 1, clock, budget)
        if not found.models and not found.exhausted and (budget is None or clock.expired):
            raise OutOfTime
        return set(found.core) if found.exhausted else None

    def count(self, assumptions: list[int], limit: int, clock: Clock) -> tuple[int, bool]:
        """How many answers there are, and whether that is all. No answer reaches Python."""
        searches = self.searches
        self.configure("solve", "models", str(limit))
        outcome = self.run(assumptions, None, clock)
        self.configure("solve", "models", "0")
        if searches == self.searches:
            return 0, False
        number = int(self.control.statistics["summary"]["models"]["enumerated"])
        return (limit, False) if 0 < limit <= number else (number, outcome.exhausted)

    def run(
        self,
        assumptions: list[int],
        on_model: OnModel | None,
        clock: Clock,
        conflicts: int | None = None,
        watched: bool = True,
        on_start: Callable[[], None] | None = None,
    ) -> Outcome:
        self.configure("solve", "solve_limit", str(conflicts or "umax"))
        while True:
            if on_start:
                on_start()
            if clock.expired:
                return Outcome(False, True, [])
            self.searches += 1
            if watched:
                outcome = clock.watch(
                    lambda: Native.solve(self.control, assumptions, on_model),
                    self.control.interrupt,
                )
            else:
                outcome = Native.solve(self.control, assumptions, on_model)
            # clingo remembers an interrupt that came too late, and aborts the next search for it.
            if not outcome.interrupted or clock.expired:
                return outcome


def alone(job: Job, options: Sequence[str] = ()) -> Solver:
    """Ground against the puzzle's givens, and so for no other."""
    solver = Solver(job, job.program.codes(Level.PRUNED), symbols_of(job.facts()), options=options)
    job.warn(*solver.warnings)
    return solver


def for_long_search(job: Job, options: Sequence[str] = ()) -> Solver:
    """The same, with the shortcuts that only a long search repays."""
    if job.program.spares_shortcuts:
        program = job.program.for_long_searches
        job.warn(*(text for text in program.warnings if text not in job.program.warnings))
        job = replace(job, program=program)
    return alone(job, options)
