"""`solve` by way of CNF: with a SAT solver, with WalkSAT, or from an answer found elsewhere."""

import time
from collections import Counter
from typing import NamedTuple

from ..board import Answer
from ..decoding import decode, reason
from ..engine import Job, Session
from ..engine.sat.clauses import numbered_choices
from ..engine.sat.formula import Formula
from ..formats.dimacs import read_model
from ..options import StrPath, whole
from ..puzzle import PuzzleError
from ..storage import read_bytes


class Walk(NamedTuple):
    seed: int
    noise: float
    flips: int
    restarts: int


def solutions(
    job: Job, engine: str, limit: int, walk: Walk, figures: dict[str, float]
) -> tuple[list[Answer], bool, bool]:
    """The solutions, whether the search was finished, and whether the rules may hide some."""
    started = time.perf_counter()
    formula = Formula(job)
    figures |= {"grounding_seconds": time.perf_counter() - started}
    figures |= {"variables": formula.variables, "clauses": len(formula.clauses)}
    started, exhausted = time.perf_counter(), False
    if engine != "walksat":
        found, exhausted = formula.solutions(engine, limit, figures)
    elif not isinstance(walk.noise, (int, float)) or not 0 <= walk.noise <= 1:
        raise PuzzleError(f"noise is a probability from 0 to 1, not {walk.noise!r}")
    else:
        seed = whole("seed", walk.seed, -(2**256), 2**256)
        limits = whole("flips", walk.flips, 1), whole("restarts", walk.restarts)
        found, figures["flips"] = formula.walk(seed, walk.noise, *limits)
    figures["solving_seconds"] = time.perf_counter() - started
    return found, exhausted, formula.hides_solutions


def from_file(job: Job, path: StrPath) -> list[Answer]:
    """The solution in an outside solver's answer. We vouch for nothing that we have not checked."""
    text = decode(read_bytes(path, megabytes=256))
    try:
        literals = read_model(text)
    except ValueError as error:
        raise PuzzleError(f"{path}: {reason(error)}") from None
    if literals is None:
        job.warn(
            f"{path} holds no model: the solver ran out of time or memory, "
            "or says 'unsatisfiable', which is not our proof"
        )
        return []
    live, board = Session.fresh(job), job.board
    numbered = numbered_choices(board, live.values)
    chosen = [numbered[x - 1] for x in dict.fromkeys(literals) if 0 < x <= len(numbered)]
    counts = Counter(choice.slot for choice in chosen)
    for slot, domain in live.domains.items():
        if counts[slot] > 1 or not (counts[slot] or 0 in domain):
            raise PuzzleError(
                f"{path}: the model puts {counts[slot]} digits in {board.name(slot)}; "
                "is it whole, and an answer to this puzzle's CNF?"
            )
    answer = board.answer(chosen)
    if live.refute(answer.choices()):
        why = live.violations(answer.choices(), complete=True)[0].message
        raise PuzzleError(f"{path}: the model is not a solution: {why}")
    return [answer]
