"""A ground program that answers one question after another."""

import time
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from functools import cached_property, lru_cache
from itertools import chain, compress
from typing import Any, NamedTuple

import clorm
from clingo import ast
from clingo.ast import AST

from ..kinds import Kind
from ..puzzle import Entry, Grid, PuzzleError, cell_name, givens, rows_of
from . import capi, syntax
from .clock import Clock, OutOfTime
from .control import Grounder
from .facts import refuse_malformed
from .job import Job

_OPTIONS = "--models=0", "--project=project"
# Most searches are over in a few hundred conflicts, too few to repay the usual preparation.
_TUNING = "--strengthen=no", "--no-init-moms", "--restarts=x,500,1.5"
# A short search runs in the caller's thread, which saves more than an easy puzzle takes.
_SHORT_CONFLICTS, _SHORT_MODELS, _SHORT_ATOMS, _SHORT_SECONDS = 2000, 100, 5000, 0.02

_CLORM_ATOMS = 81
NO_BUDGET = 2**31 - 1
"""A budget too large to run out. Any search with a budget takes the same course every time."""


class Shot(NamedTuple):
    models: list[list[int]]
    """The shown symbols of each answer."""
    exhausted: bool
    """Whether there are certainly no others."""
    core: list[int]
    """If there is no answer, assumptions that are enough to rule one out."""


def answer_symbol(kind: Kind, entry: Entry) -> int:
    return capi.function(kind.answer.meta.name, [capi.term(x) for x in kind.arguments(entry)])


@lru_cache(maxsize=8)
def _places(kind: Kind, size: tuple[int, int]) -> dict[int, tuple[int, int]]:
    """Answer symbol -> cell index and value, as far as they have been read by any solver."""
    return {}


class Solver:
    """Add facts to `grounder`, call `ground`, then search as often as you like."""

    def __init__(
        self,
        job: Job,
        nodes: Sequence[AST],
        options: Sequence[str] = (),
        shown: syntax.Signature | None = None,
    ) -> None:
        self.kind, self.size, self._clues = job.kind, job.puzzle.size, job.puzzle.clues
        self._answer = self.kind.answer.meta.name, self.kind.answer.meta.arity
        self._shown = shown or self._answer
        search = [f"-t{job.threads}"] if job.threads > 1 else _TUNING  # the portfolio has its own
        arguments = [*_OPTIONS, *search, *options, *job.program.options(job.const)]
        name, arity = self._shown
        # Two answer sets are one solution unless they differ in what is shown.
        directives = ast.Defined, ast.ShowSignature, ast.ProjectSignature
        first = [directive(syntax.NOWHERE, name, arity, True) for directive in directives]
        self.grounder = Grounder(job.program, [*first, *nodes], arguments)
        self.control = self.grounder.control
        with self.grounder.backend() as backend:
            self.true = backend.add_atom()
            backend.add_rule([self.true])
            backend.add_project([self.true])  # projecting on nothing would mean on everything
        self.warnings: list[str] = []
        self.searches = 0
        self._settings: dict[tuple[str, str], str] = {}
        self._literals: dict[Entry, int] = {}
        self._places = _places(self.kind, self.size)
        self._by_place: dict[tuple[int, int], int] = {}
        self._values = self.kind.values(job.puzzle)
        self._small = self._short = False

    def ground(self, clock: Clock) -> None:
        self.warnings += self.grounder.ground(clock)
        refuse_malformed(self.atoms("malformed", 2), self.true, self._clues)
        self.lazy = bool(self.atoms("lazy_connectivity", 0))
        self.hides_solutions = bool(self.atoms("hides_solutions", 0))
        self._small = self._short = (
            self.size[0] * self.size[1] * (len(self._values) - 1) <= _SHORT_ATOMS
        )

    @property
    def worn(self) -> bool:
        """Whether a new solver would now be quicker than this one."""
        return False

    @cached_property
    def _answers(self) -> dict[int, int]:
        return self.atoms(*self._answer)

    @cached_property
    def shown(self) -> dict[int, int]:
        return self.atoms(*self._shown)

    def atoms(self, name: str, arity: int) -> dict[int, int]:
        return capi.atoms(self.control, name, arity, self.true)

    def literal(self, entry: Entry) -> int:
        """The literal that is true in just those solutions that have this entry."""
        literal = self._literals.get(entry)
        if literal is None:
            atom = self._answers.get(answer_symbol(self.kind, entry), -self.true)
            literal = self._literals[entry] = atom if entry[1] else -atom
        return literal

    def literals(self, grid: Grid) -> list[int]:
        """Those of a grid's givens. It runs for every puzzle of a batch, so it loops in C."""
        values = list(chain.from_iterable(grid))
        places = list(compress(enumerate(values), values))
        try:
            return list(map(self._by_place.__getitem__, places))
        except KeyError:
            self._by_place.update(zip(places, map(self.literal, givens(grid))))
            return self.literals(grid)

    def configure(self, group: str, key: str, value: str) -> None:
        if self._settings.get((group, key)) != value:
            setattr(getattr(self.control.configuration, group), key, value)
            self._settings[group, key] = value

    def search(
        self, assumptions: list[int], limit: int, clock: Clock, budget: int | None = None
    ) -> Shot:
        """Up to `limit` answers (0: all), fewer if the clock or a budget of conflicts runs out."""
        models: list[list[int]] = []

        def keep(model: list[int]) -> bool:
            models.append(model)
            return len(models) != limit

        def attempt(conflicts: int | None, watched: bool) -> Shot:
            outcome = self.run(assumptions, keep, clock, conflicts, watched, models.clear)
            return Shot(models, outcome.exhausted, outcome.core)

        few = 0 < limit <= _SHORT_MODELS
        if budget is not None:
            return attempt(budget, not (few and self._small and budget <= _SHORT_CONFLICTS))
        if few and self._short:
            shot = attempt(_SHORT_CONFLICTS, False)
            if shot.exhausted or len(models) == limit or clock.expired:
                return shot
        earlier, started = models[:], time.perf_counter()
        shot = attempt(None, True)
        self._short = self._small and time.perf_counter() - started < _SHORT_SECONDS
        return shot if len(models) >= len(earlier) else Shot(earlier, False, [])

    def refute(
        self, assumptions: list[int], clock: Clock, budget: int | None = None
    ) -> set[int] | None:
        """A core if these assumptions leave no answer. None if there is one, or the budget ends."""
        shot = self.search(assumptions, 1, clock, budget)
        if not shot.models and not shot.exhausted and (budget is None or clock.expired):
            raise OutOfTime
        return set(shot.core) if shot.exhausted else None

    def count(self, assumptions: list[int], limit: int, clock: Clock) -> tuple[int, bool]:
        """How many answers there are, and whether that is all. No answer reaches Python."""
        searches = self.searches
        self.configure("solve", "models", str(limit))
        outcome = self.run(assumptions, None, clock)
        self.configure("solve", "models", "0")
        if searches == self.searches:
            return 0, False
        found = int(self.statistics()["summary"]["models"]["enumerated"])
        return (limit, False) if 0 < limit <= found else (found, outcome.exhausted)

    def run(
        self,
        assumptions: list[int],
        on_model: Callable[[list[int]], bool] | None,
        clock: Clock,
        conflicts: int | None = None,
        watched: bool = True,
        on_start: Callable[[], None] | None = None,
    ) -> capi.Outcome:
        self.configure("solve", "solve_limit", str(conflicts or "umax"))
        while True:
            if on_start:
                on_start()
            if clock.expired:
                return capi.Outcome(False, True, [])
            self.searches += 1
            if watched:
                outcome = clock.watch(
                    lambda: capi.solve(self.control, assumptions, on_model), self.control.interrupt
                )
            else:
                outcome = capi.solve(self.control, assumptions, on_model)
            # clingo remembers an interrupt that came too late, and aborts the next search for it.
            if not outcome.interrupted or clock.expired:
                return outcome

    def statistics(self) -> dict[str, Any]:
        return self.control.statistics

    def grid(self, model: list[int]) -> Grid:
        """An answer as a grid. Each atom is read once, and looked up after that."""
        rows, columns = self.size
        places, values = self._places, [0] * (rows * columns + 1)
        try:
            for symbol in model:
                index, values[index] = places[symbol]
        except KeyError:
            self._read([symbol for symbol in model if symbol not in places])
            return self.grid(model)
        values.pop()  # the slot for atoms that lie outside the grid
        if self.kind.fills_in and (len(model) != len(values) or 0 in values):
            self._check_cover(model, values)
        return rows_of(values, columns)

    def _read(self, symbols: list[int]) -> None:
        found: Iterable[tuple[int, Iterable[Any]]]
        if len(symbols) <= _CLORM_ATOMS and len(self._places) <= _CLORM_ATOMS:
            facts = clorm.unify([self.kind.answer], map(capi.symbol, symbols), ordered=True)
            found = ((capi.handle(fact.raw), fact) for fact in facts)
        else:  # the same reading, ten times as fast
            found = ((symbol, map(capi.value, capi.arguments(symbol))) for symbol in symbols)
        places = dict.fromkeys(symbols, (-1, 0))
        rows, columns = self.size
        for symbol, arguments in found:
            with suppress(TypeError, ValueError):  # an atom such as shaded(foo) is no cell's
                (r, c), value = self.kind.entry(*arguments)
                if 1 <= r <= rows and 1 <= c <= columns and value in self._values:
                    places[symbol] = (r - 1) * columns + c - 1, value
        self._places.update(places)  # at once, as another thread may be reading

    def _check_cover(self, model: list[int], values: list[int]) -> None:
        counts = [0] * (len(values) + 1)
        for symbol in model:
            counts[self._places[symbol][0]] += 1
        for index, count in enumerate(counts[:-1]):
            if count != 1:
                cell = index // self.size[1] + 1, index % self.size[1] + 1
                raise PuzzleError(
                    f"the rules allow an answer with {count} values in {cell_name(cell)}; "
                    "every cell needs exactly one"
                )
