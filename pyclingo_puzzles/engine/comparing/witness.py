"""Confirm a difference by running both sides plainly on it, and say what is wrong with it."""

from collections import Counter
from collections.abc import Collection, Sequence
from dataclasses import replace

from ...board import Answer
from ...puzzle import PuzzleError
from ...results import Violation
from ...rulebook.shortcuts import Level
from ...rulebook.trees import Signature
from ...rulebook.vocabulary import MALFORMED
from ..answers import choice_of, is_off_the_grid
from ..grounder import MalformedClue
from ..job import Job
from ..solving.solver import Solver, alone
from ..solving.violations import violations


def _accepts(job: Job, solver: Solver, answer: Collection[int]) -> bool:
    atoms = solver.answers.atoms
    fixed = [atoms.get(symbol, -solver.true) for symbol in answer]
    for symbol in atoms.keys() - answer:
        if atoms[symbol] != solver.true or not is_off_the_grid(job.board, symbol):
            fixed.append(-atoms[symbol])
    return solver.refute(fixed, job.clock) is None


def _places(job: Job, predicates: Collection[Signature]) -> str:
    rules = job.program.statements(Level.PRUNED)
    return ", ".join(dict.fromkeys(s.place for s in rules if s.outline.defines & {*predicates}))


def confirmed(
    accepting: Job, rejecting: Job, symbols: Sequence[int]
) -> tuple[Answer, tuple[Violation, ...]] | None:
    """The answer, and why it is rejected. None unless the one accepts it and the other does not.

    A slot with several values is empty in it.
    """
    if not _accepts(accepting, solver := alone(accepting), symbols):
        return None
    board, shown = accepting.board, accepting.program.answers
    held = [x for symbol in symbols if (x := choice_of(board, symbol)) and x.slot in board.slots]
    counts = Counter(choice.slot for choice in held)
    answer = board.answer(choice for choice in held if counts[choice.slot] == 1)
    try:
        if _accepts(rejecting, alone(rejecting), symbols):
            return None
    except MalformedClue as error:
        return answer, (Violation("malformed", (), str(error), _places(rejecting, [MALFORMED])),)
    try:
        solver.answers.read(list(symbols))
    except PuzzleError as error:
        domains = solver.answers.domains
        where = board.cells_at(*(x for x in domains if not (answer[x] or 0 in domains[x])))
        return answer, (Violation("no grid", tuple(where), str(error), _places(accepting, shown)),)
    found = violations(rejecting, answer.choices(), complete=True)
    # With no constraint to blame, it is the rules for the answer that cannot make this one.
    return answer, tuple(
        replace(v, location=v.location or _places(rejecting, shown)) for v in found
    )
