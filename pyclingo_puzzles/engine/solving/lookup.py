"""Ask what the rules derive from a puzzle before any guess is made."""

from collections.abc import Iterator, Sequence

from clingo import ast
from clingo.ast import AST

from ...puzzle import Grid, entries
from ...rulebook import syntax
from ...rulebook.dependencies import settled
from ...rulebook.relaxing import in_words
from ...rulebook.showing import showing
from ...rulebook.vocabulary import SHOWN
from ..clock import OutOfTime
from ..grounder import Grounder, facts_of
from ..job import Job
from ..native import Native
from .solver import Solver


def look_up(job: Job, questions: Sequence[AST]) -> list[list[str]]:
    """The values of each `term : condition`, in order and in words. Malformed clues are refused."""
    program = job.program
    nodes = [s.node for s in (*program.parsed.constants.values(), *settled(program.rules))]
    for k, question in enumerate(questions):
        head = syntax.literal("_found", [syntax.number(k), question.term])
        nodes.append(ast.Rule(question.location, head, question.body))
    grounder = Grounder(program.parsed, nodes, program.arguments)
    grounder.add_facts(facts_of(job, givens=True))
    grounder.ground(job.clock)
    grounder.refuse_malformed(job.puzzle.clues)
    found: list[list[str]] = [[] for _ in questions]
    for atom in sorted(x.symbol for x in grounder.control.symbolic_atoms.by_signature("_found", 2)):
        found[atom.arguments[0].number].append(in_words(atom.arguments[1]))
    return found


def shown_atoms(job: Job, solutions: Sequence[Grid]) -> Iterator[tuple[str, ...]]:
    """From one answer set of each, under the plain rules: a shortcut may drop helper atoms."""
    if not (rules := showing(job.program)):
        job.warn(f"{job.program.sources[0].path}: the rules #show nothing but the solution")
        yield from [()] * len(solutions)
    elif solutions:
        solver = Solver(job, [*(s.node for s in job.program.rules), *rules], shown=SHOWN)
        solver.grounder.add_facts(facts_of(job, givens=True))
        solver.ground(job)
        job.warn(*solver.warnings)
        for grid in solutions:
            models = solver.search(list(map(solver.literal, entries(grid))), 1, job.clock).models
            if not models:
                raise OutOfTime
            yield tuple(str(atom.arguments[0]) for atom in sorted(map(Native.symbol, models[0])))
