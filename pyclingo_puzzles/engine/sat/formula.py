"""Solving the compiled clauses, with python-sat or WalkSAT."""

from collections.abc import Iterable, Sequence
from threading import Event

from ...board import Answer
from ...extras import needing
from ...puzzle import PuzzleError
from ...rulebook.shortcuts import Level
from ...rulebook.vocabulary import HIDES_SOLUTIONS
from ..clock import OutOfTime
from ..job import Job
from .clauses import Clauses
from .walksat import walksat

SOLVERS = {"minisat": "minisat22", "cadical": "cadical153"}
_SLICE = 5000  # conflicts between looks at the clock, since CaDiCaL cannot be interrupted


class Formula:
    """The puzzle as clauses whose models are exactly its solutions."""

    def __init__(self, job: Job) -> None:
        if job.program.lazy:
            raise PuzzleError(
                "cannot compile lazy connectivity to CNF; --connectivity distance can be"
            )
        self._job, self._cnf = job, Clauses(job, job.program.codes(Level.PRUNED))
        if self._cnf.unsupported:
            raise PuzzleError(f"cannot compile {self._cnf.unsupported} to CNF")
        # Whoever studies the models of connectivity must not get another than they asked for.
        if job.program.values.get("connectivity") == "reach" and self._cnf.loops:
            names = ", ".join(self._cnf.recursive_predicates())
            raise PuzzleError(
                f"cannot compile the recursion through {names} to CNF; "
                "--connectivity distance needs none"
            )
        self._cnf.forbid_circles()
        job.warn(*self._cnf.warnings)
        self.variables, self.clauses = self._cnf.variables, self._cnf.clauses
        self.choices = self._cnf.choices
        """What the first variables stand for."""
        self.hides_solutions = bool(self._cnf.atoms(*HIDES_SOLUTIONS))

    def _answer(self, model: Iterable[int]) -> Answer:
        symbols = self._cnf.symbols
        return self._cnf.answers.read([symbols[x - 1] for x in model if 0 < x <= len(symbols)])

    def solutions(
        self, engine: str, limit: int, stats: dict[str, float]
    ) -> tuple[list[Answer], bool]:
        with needing("sat", f"--engine {engine}"):
            from pysat.solvers import Solver
        found: list[Answer] = []
        stopped = Event()

        def search() -> bool:
            verdict = None
            with Solver(name=SOLVERS[engine], bootstrap_with=self.clauses) as solver:
                while verdict is not False and not stopped.is_set() and not 0 < limit <= len(found):
                    solver.conf_budget(_SLICE)
                    if verdict := solver.solve_limited():
                        model: Sequence[int] = solver.get_model()[: len(self.choices)]
                        found.append(self._answer(model))
                        solver.add_clause([-x for x in model])
                counts = solver.accum_stats()
            stats.update(choices=counts["decisions"], conflicts=counts["conflicts"])
            return verdict is False

        # In the main thread python-sat would install a Ctrl-C handler of its own, which can crash.
        try:
            exhausted = self._job.clock.watch(search, stopped.set)
        except OutOfTime:
            exhausted = False
        return found[:], exhausted

    def walk(self, seed: int, noise: float, flips: int, restarts: int) -> tuple[list[Answer], int]:
        """A solution if WalkSAT finds one, and how many flips it made."""
        true, made = walksat(self.clauses, seed, noise, flips, restarts, self._job.clock)
        return [] if true is None else [self._answer(true)], made
