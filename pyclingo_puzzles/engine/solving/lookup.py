"""Read atoms that are no part of an answer: those that a sentence or a `#show` asks for."""

from collections.abc import Iterator, Sequence

from clingo.ast import AST

from ...board import Answer
from ...rulebook import syntax
from ...rulebook.dependencies import settled
from ...rulebook.relaxing import in_words
from ...rulebook.showing import showing
from ...rulebook.vocabulary import SHOWN
from ..clock import OutOfTime
from ..codec import symbols_of
from ..grounder import Grounder
from ..job import Job
from ..native import Native
from .solver import Solver


def look_up(job: Job, questions: Sequence[AST]) -> list[list[str]]:
    """The values of each `term : condition`, in order and in words. Malformed clues are refused."""
    program = job.program
    codes = [s.code for s in (*program.parsed.constants.values(), *settled(program.rules))]
    for k, question in enumerate(questions):
        head = syntax.literal("_found", [syntax.number(k), question.term])
        codes.append(syntax.Code(str(syntax.rule(head, question.body))))
    grounder = Grounder(codes, program.arguments, symbols_of(job.facts()))
    grounder.ground(job.clock)
    grounder.refuse_malformed(job.puzzle.clues)
    found: list[list[str]] = [[] for _ in questions]
    for atom in sorted(x.symbol for x in grounder.control.symbolic_atoms.by_signature("_found", 2)):
        found[atom.arguments[0].number].append(in_words(atom.arguments[1]))
    return found


def shown_atoms(job: Job, solutions: Sequence[Answer]) -> Iterator[tuple[str, ...]]:
    """From one answer set of each, under the plain rules: a shortcut may drop helper atoms."""
    if not (rules := showing(job.program)):
        job.warn(f"{job.program.sources[0].path}: the rules #show nothing but the solution")
        yield from [()] * len(solutions)
    elif solutions:
        codes = [*(s.code for s in job.program.rules), *rules]
        solver = Solver(job, codes, symbols_of(job.facts()), shown=[SHOWN])
        job.warn(*solver.warnings)
        for answer in solutions:
            models = solver.search(list(map(solver.literal, answer.choices())), 1, job.clock).models
            if not models:
                raise OutOfTime
            yield tuple(str(atom.arguments[0]) for atom in sorted(map(Native.symbol, models[0])))
