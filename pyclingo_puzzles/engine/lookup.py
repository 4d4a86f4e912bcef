"""Ask what the rules derive from a puzzle before any guess is made."""

from collections.abc import Sequence

from clingo import ast
from clingo.ast import AST

from ..rulebook import syntax
from ..rulebook.dependencies import settled
from ..rulebook.relaxing import in_words
from .grounder import Grounder, facts_of
from .job import Job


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
