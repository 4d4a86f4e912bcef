"""Confirm a difference by running both sides plainly on it, and say what is wrong with it."""

from collections.abc import Collection, Sequence
from dataclasses import replace

from ...puzzle import Cell, Grid, PuzzleError, cells, entries, givens, rows_of
from ...results import Violation
from ...rulebook.shortcuts import Level
from ...rulebook.trees import Signature
from ...rulebook.vocabulary import MALFORMED
from ..codec import codec
from ..grounder import MalformedClue, facts_of
from ..job import Job
from ..solving.solver import Solver
from ..solving.violations import violations


def _solver(job: Job) -> Solver:
    solver = Solver(job, job.program.nodes(Level.PRUNED))
    solver.grounder.add_facts(facts_of(job, givens=True))
    solver.ground(job)
    return solver


def _accepts(job: Job, solver: Solver, answer: Collection[int]) -> bool:
    atoms, inside = solver.answers.atoms, set(cells(job.puzzle.size))
    fixed = [atoms.get(symbol, -solver.true) for symbol in answer]
    for symbol in atoms.keys() - answer:
        cell, *_ = codec(job.kind.answer).read(symbol) or [None]
        if cell in inside or atoms[symbol] != solver.true:  # a border of facts is no answer
            fixed.append(-atoms[symbol])
    return solver.refute(fixed, job.clock) is None


def symbols(job: Job, grid: Grid) -> list[int]:
    return codec(job.kind.answer).symbols([job.kind.arguments(x) for x in givens(grid)])


def _places(job: Job, predicate: Signature) -> str:
    rules = job.program.statements(Level.PRUNED)
    return ", ".join(dict.fromkeys(s.place for s in rules if predicate in s.outline.defines))


def _held(job: Job, answer: Sequence[int]) -> dict[Cell, list[int]]:
    held: dict[Cell, list[int]] = {cell: [] for cell in cells(job.puzzle.size)}
    for row in filter(None, map(codec(job.kind.answer).read, answer)):
        held.get(row[0], []).append(row[1] if job.kind.fills else 1)
    return held


def confirmed(
    accepting: Job, rejecting: Job, answer: Sequence[int]
) -> tuple[Grid, tuple[Violation, ...]] | None:
    """The answer as a grid, and why it is rejected. None unless the one accepts and the other not.

    A cell with several values is empty in the grid.
    """
    if not _accepts(accepting, solver := _solver(accepting), answer):
        return None
    held, shown = _held(accepting, answer), accepting.program.answer
    grid = rows_of((x[0] if len(x) == 1 else 0 for x in held.values()), accepting.puzzle.size[1])
    try:
        if _accepts(rejecting, _solver(rejecting), answer):
            return None
    except MalformedClue as error:
        return grid, (Violation("malformed", (), str(error), _places(rejecting, MALFORMED)),)
    try:
        solver.answers.grid(list(answer))
    except PuzzleError as error:
        odd = (x for x in held if len(held[x]) != 1 and not solver.answers.is_block(x))
        where = tuple(odd) if accepting.kind.fills else ()
        return grid, (Violation("no grid", where, str(error), _places(accepting, shown)),)
    found = violations(rejecting, list(entries(grid)), complete=True)
    # With no constraint to blame, it is the rules for the answer that cannot make this one.
    return grid, tuple(replace(v, location=v.location or _places(rejecting, shown)) for v in found)
