"""Whether the rules say nothing of the givens except that a solution keeps them.

Then a given is just an assumption, and nothing need be ground for a puzzle. The solver decides
it, from what those rules mean, so it does not matter how they are written.
"""

import os
from collections.abc import Hashable, Iterator
from functools import lru_cache
from typing import NamedTuple

from clingo import Function, Number, Tuple_, ast
from clingo.ast import AST, ASTType

from ...board import Layer
from ...kinds.atoms import Region, Value, signature
from ...puzzle import cells
from ...rulebook import syntax
from ...rulebook.dependencies import behind, defined, read
from ...rulebook.library import Library
from ...rulebook.parsing import Statement, parse
from ...rulebook.program import Program
from ...rulebook.relaxing import parts_of
from ...rulebook.shortcuts import Level
from ...rulebook.syntax import Code
from ...rulebook.trees import Signature, atoms, find
from ...rulebook.vocabulary import CLUES
from ..codec import codec, symbols_of
from ..grounder import Grounder
from ..job import Job
from ..native import Native

_QUESTION = os.path.join(os.path.dirname(__file__), "givens.lp")
_VALUE, _REMEMBERED = Layer.VALUE.signature, 64
_known: dict[Hashable, bool] = {}
_OPTIONS, _OFFERED = ["--warn=none", "--solve-limit=5000"], "_offered"
_CHOICES = "Aggregate", "HeadAggregate"


class _Rules(NamedTuple):
    """Those that bear on the question."""

    readers: list[Statement]
    """The constraints that mention the givens, and the rules that derive a value from them."""
    choices: list[Statement]
    """The choices of a value that the grid's shape alone decides, if a reader derives a value."""
    helpers: set[Statement]
    """The definitions of what those two read."""
    reads: set[Signature]


def _helpers(statements: list[Statement], program: Program) -> set[Statement] | None:
    """The rules behind these, unless one of them guesses, or a clue is read."""
    found = behind(program.rules, statements, [_VALUE]).difference(statements)
    plain = all(s.outline.is_definition for s in found) and _VALUE not in defined(found)
    return found if plain and not read([*statements, *found]) & CLUES else None


@lru_cache(maxsize=32)
def _rules(program: Program) -> _Rules | None:
    """None if the form of the rules already shows that the question cannot be put."""
    answer, given = _VALUE, program.given
    readers = [s for s in program.statements(Level.IMPLIED) if given in s.outline.mentions]
    deriving = [s for s in readers if not s.outline.is_constraint]
    if (
        not readers
        or not all(s.outline.is_definition and s.outline.defines == {answer} for s in deriving)
        or (helpers := _helpers(readers, program)) is None
    ):
        return None
    # One choice that offers a value is enough, so the others may be left out whatever they read.
    choices = []
    for s in program.rules if deriving else ():
        if s.outline.defines == {answer} and s.outline.tree[1][0] in _CHOICES:
            more = _helpers([s], program)
            if more is not None and not read([s, *more]) & {answer, given}:
                choices.append(s)
                helpers |= more
    return _Rules(readers, choices, helpers, read([*readers, *choices, *helpers]))


def _offers(choice: AST) -> Iterator[AST]:
    """`_offered(X,V) :- Condition, Body.` for `{ value(X,V) : Condition } :- Body.`"""
    for element in choice.head.elements:
        item = element.condition if choice.head.ast_type == ASTType.HeadAggregate else element
        if (
            item.literal.sign == ast.Sign.NoSign
            and item.literal.atom.ast_type == ASTType.SymbolicAtom
        ):
            head = syntax.AtomMapper([_VALUE], lambda atom: atom.update(name=_OFFERED))(
                item.literal
            )
            yield syntax.rule(head, [*item.condition, *choice.body])


def _breach(reader: Statement) -> Code:
    """A rule that derives `_broken` where this one is broken."""
    node = reader.code.parsed()
    if reader.outline.is_constraint:
        body = parts_of(node)[1] or [syntax.literal("_never")]
    else:
        body = [*node.body, node.head.update(sign=ast.Sign.Negation)]
    return reader.code.rewritten(syntax.rule(syntax.literal("_broken"), body))


def _is_about_one_cell(statement: Statement, program: Program) -> bool:
    """Whether it treats every cell alike and by itself, so that one can stand for all."""
    tree = statement.outline.tree
    if not statement.outline.mentions <= {program.given, _VALUE}:
        return False
    cell, *others = (atom[2][0] for atom in atoms(tree))
    everywhere = list(find(tree, "Variable")).count(cell) == len(others) + 1
    in_sight = not any(any(find(tree, x)) for x in ("ConditionalLiteral", "BodyAggregate"))
    return everywhere and in_sight and set(others) == {cell} != {("Variable", "_")}


def _treats_values_alike(statement: Statement, program: Program) -> bool:
    """Whether it only compares values, so that a few can stand for all."""
    terms = "SymbolicTerm", "UnaryOperation", "BinaryOperation", "Interval"
    found = (any(find(statement.outline.tree, kind)) for kind in terms)
    return _is_about_one_cell(statement, program) and not any(found)


def are_assumptions(job: Job) -> bool:
    """Whether adding a given is the same as assuming that the solution has it."""
    if not job.kind.has_givens or not (rules := _rules(job.program)):
        return False
    puzzle, size = job.puzzle, job.puzzle.size
    values = job.kind.digits(size) or range(1, max(9, *size, *map(max, puzzle.grid)) + 1)
    # Where it does not depend on the regions, one answer serves for every jigsaw.
    regions = puzzle.regions if signature(Region) in rules.reads else bool(puzzle.regions)
    known = _known.get(key := (job.program, size, puzzle.box, regions, puzzle.signs, values))
    if known is None:
        if len(_known) > _REMEMBERED:
            _known.clear()
        known = _known[key] = len(values) <= 100 and _proved(job, rules, values)
    return known


def _proved(job: Job, rules: _Rules, values: range) -> bool:
    program, size = job.program, job.puzzle.size
    readers = rules.readers
    if not job.kind.digits(size) and not all(_treats_values_alike(s, program) for s in readers):
        return False  # the rules may give values beyond those that are tried
    question = parse((Library().read(_QUESTION),))
    codes = [*map(_breach, readers), *(s.code for s in question.statements)]
    codes += (s.code for s in program.rules if s in rules.helpers or s.is_constant)
    codes += (s.code.rewritten(x) for s in rules.choices for x in _offers(s.code.parsed()))
    shape = symbols_of(job.kind.shape_facts(job.puzzle))
    grounder = Grounder(codes, [*_OPTIONS, *program.arguments], shape)
    tried = cells(size)[: 1 if all(_is_about_one_cell(s, program) for s in readers) else None]
    facts = [Function("_cell", [Tuple_([Number(r), Number(c)])]) for r, c in tried]
    facts += [Function("_value", [Number(value)]) for value in values]
    facts += [Function("_blocks")] if job.kind.digits(size) is None else []
    grounder.add_facts(map(Native.handle, facts))
    grounder.ground(job.clock)
    # Deriving a value is the same as demanding it, if it could have been chosen anyway.
    if not all(s.outline.is_constraint for s in readers):
        every = [(cell, value) for cell in cells(size) for value in values]
        wanted = codec(Value).symbols(every, _OFFERED)
        if not set(grounder.facts(_OFFERED, 2)).issuperset(wanted):
            return False
    return Native.solve(grounder.control, [], lambda model: False).exhausted
