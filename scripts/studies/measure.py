"""One contender on one puzzle. This runs inside a worker."""

from typing import Any

import peers
from bench.timing import OURS, TINY, flat, task_of, timed
from peers.checker import solves

import pyclingo_puzzles as pz

from .plan import Contender


def warm_up(contender: Contender, kind: str) -> None:
    """Late imports and reading the rule files are not to be timed."""
    measure(contender, TINY[kind], 30)


def measure(contender: Contender, puzzle: pz.Puzzle, timeout: float) -> dict[str, Any]:
    """Solve a Hitori and look for a second solution, or find one solution of a Sudoku."""
    limit, task = 2 if puzzle.kind == "hitori" else 1, task_of(puzzle)
    if contender.solver == OURS:
        # Asking for statistics makes each call ground afresh.
        options = {"limit": limit, "stats": True, "timeout": timeout, **contender.options}
        seconds, result = timed(pz.solve, puzzle, **options)
        found, figures = list(map(flat, result.solutions)), dict(result.stats or {})
        if result.timed_out or seconds > timeout:
            return {**figures, "outcome": "timeout"}
    else:
        seconds, found = timed(peers.load(contender.solver, puzzle.kind), task, limit)
        figures = {}
        if seconds > timeout:
            return {"outcome": "timeout"}
    right = len(found) == 1 and solves(task, found[0])
    return {**figures, "outcome": "solved" if right else "wrong", "seconds": seconds}
