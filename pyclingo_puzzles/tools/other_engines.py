"""`solve` by way of CNF: with a SAT solver, with WalkSAT, or from an answer found elsewhere."""

import time
from collections import Counter
from typing import NamedTuple

from ..decoding import decode, reason
from ..engine import sat
from ..engine.clauses import answer_entries
from ..engine.job import Job
from ..engine.walksat import walksat
from ..formats.dimacs import read_model
from ..puzzle import Grid, PuzzleError, blank, cell_name, cells, filled
from .check import check
from .options import StrPath, whole


class Walk(NamedTuple):
    seed: int
    noise: float
    flips: int
    restarts: int


def solutions(
    job: Job,
    engine: str,
    model: StrPath | None,
    limit: int,
    walk: Walk,
    figures: dict[str, float] | None,
) -> tuple[list[Grid], bool]:
    if model is not None:
        if engine != "clingo":
            raise PuzzleError("--sat-model reads an answer, so it takes no --engine")
        return _from_file(job, model), False
    figures = {} if figures is None else figures
    started = time.perf_counter()
    cnf = sat.compiled(job)
    figures |= {"grounding_seconds": time.perf_counter() - started}
    figures |= {"variables": cnf.variables, "clauses": len(cnf.clauses)}
    if engine != "walksat":
        found, exhausted = sat.solutions(job, cnf, engine, limit, figures)
        return found, exhausted and not cnf.atoms("hides_solutions", 0)
    if not isinstance(walk.noise, (int, float)) or not 0 <= walk.noise <= 1:
        raise PuzzleError(f"noise is a probability from 0 to 1, not {walk.noise!r}")
    whole("seed", walk.seed, -(2**256), 2**256)
    limits = whole("flips", walk.flips, 1), whole("restarts", walk.restarts)
    started = time.perf_counter()
    true, figures["flips"] = walksat(cnf.clauses, walk.seed, walk.noise, *limits, job.clock)
    figures["solving_seconds"] = time.perf_counter() - started
    return [] if true is None else [sat.grid_of(job, cnf, true)], False


def _from_file(job: Job, path: StrPath) -> list[Grid]:
    """The grid in an outside solver's answer. We vouch for nothing that we have not checked."""
    try:
        with open(path, "rb") as file:
            literals = read_model(decode(file.read(1 << 28)))
    except (OSError, ValueError) as error:
        raise PuzzleError(f"{path}: {reason(error)}") from None
    if literals is None:
        job.heard[
            f"{path} holds no model; an outside solver's 'unsatisfiable' is not our proof"
        ] = None
        return []
    entries = answer_entries(job)
    chosen = [entries[x - 1] for x in dict.fromkeys(literals) if 0 < x <= len(entries)]
    counts = Counter(entry.cell for entry in chosen)
    for cell in cells(job.puzzle.size) if job.kind.fills_in else ():
        if counts[cell] != 1:
            raise PuzzleError(
                f"{path}: the model puts {counts[cell]} digits in {cell_name(cell)}; "
                "is it whole, and an answer to this puzzle's CNF?"
            )
    grid = filled(blank(job.puzzle.size), chosen)
    if violations := check(job.puzzle, grid, encodings=job.library).violations:
        raise PuzzleError(f"{path}: the model is not a solution: {violations[0].message}")
    return [grid]
