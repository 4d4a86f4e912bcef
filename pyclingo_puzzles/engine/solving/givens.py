"""Whether the rules say nothing of the givens except that a solution keeps them.

Then a given is just an assumption, and nothing need be ground for a puzzle. The solver decides
it, from what those rules mean, so it does not matter how they are written.
"""

import os
from collections.abc import Hashable, Iterator

from clingo import Function, Number, Tuple_, ast

from ...board import Layer
from ...kinds.atoms import Size, Value
from ...puzzle import cells
from ...rulebook import syntax
from ...rulebook.dependencies import behind, defined, read
from ...rulebook.library import Library
from ...rulebook.parsing import Statement, parse
from ...rulebook.program import Program
from ...rulebook.relaxing import parts_of
from ...rulebook.shortcuts import Level
from ...rulebook.syntax import Code
from ...rulebook.trees import atoms, find
from ...rulebook.vocabulary import LAYOUT
from ..codec import codec, symbols_of
from ..grounder import Grounder
from ..job import Job
from ..native import Native

_QUESTION = os.path.join(os.path.dirname(__file__), "givens.lp")
_VALUE, _REMEMBERED = Layer.VALUE.signature, 64
_known: dict[Hashable, bool] = {}
_OPTIONS, _OFFERED = ["--warn=none", "--solve-limit=5000"], "_offered"


def _offers(program: Program) -> Iterator[Code]:
    """`_offered(X,V) :- Condition, Body.` for each `{ value(X,V) : Condition } :- Body.`"""
    for s in program.rules:
        if _VALUE in s.outline.defines and s.outline.tree[1][0] == "Aggregate":
            choice = s.code.parsed()
            for item in choice.head.elements:
                if s.outline.defines == {_VALUE} and item.literal.sign == ast.Sign.NoSign:
                    rename = syntax.AtomMapper([_VALUE], lambda atom: atom.update(name=_OFFERED))
                    rule = syntax.rule(rename(item.literal), [*item.condition, *choice.body])
                    yield s.code.rewritten(rule)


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
    if not job.kind.has_givens:
        return False
    size = job.puzzle.size
    values = job.kind.digits(size) or range(1, max(9, *size, *map(max, job.puzzle.grid)) + 1)
    known = _known.get(key := (job.program, size, values))
    if known is None:
        if len(_known) > _REMEMBERED:
            _known.clear()
        known = _known[key] = len(values) <= 100 and _proved(job, values)
    return known


def _proved(job: Job, values: range) -> bool:
    program, size = job.program, job.puzzle.size
    rules = program.rules
    in_force = set(program.statements(Level.IMPLIED))
    readers = [s for s in in_force if program.given in s.outline.mentions]
    if not job.kind.digits(size) and not all(_treats_values_alike(s, program) for s in readers):
        return False  # the rules may give values beyond those that are tried
    codes, deriving = list[Code](), False
    for s in readers:
        node = s.code.parsed()
        if s.outline.is_constraint:
            body = parts_of(node)[1] or [syntax.literal("_never")]
        elif s.outline.is_definition and s.outline.defines == {_VALUE}:
            # Deriving a value is the same as demanding it, if it could have been chosen anyway.
            body, deriving = [*node.body, node.head.update(sign=ast.Sign.Negation)], True
        else:
            return False
        codes.append(s.code.rewritten(syntax.rule(syntax.literal("_broken"), body)))
    choices = [s for s in rules if deriving and _VALUE in s.outline.defines]
    needed = behind(rules, [*readers, *choices], [_VALUE])
    helpers = needed.difference(readers, choices)
    if (
        not readers
        or read(needed) & LAYOUT - {codec(Size).signature}
        or _VALUE in defined(helpers)
        or not all(s.outline.is_definition for s in helpers)
    ):
        return False
    question = parse((Library().read(_QUESTION),))
    codes += (s.code for s in rules if s in helpers or s.is_constant)
    codes += [*(s.code for s in question.statements), *(_offers(program) if deriving else ())]
    grounder = Grounder(codes, [*_OPTIONS, *program.arguments], symbols_of({Size: [size]}))
    tried = cells(size)[: 1 if all(_is_about_one_cell(s, program) for s in readers) else None]
    facts = [Function("_cell", [Tuple_([Number(r), Number(c)])]) for r, c in tried]
    facts += [Function("_value", [Number(value)]) for value in values]
    facts += [Function("_blocks")] * (job.kind.digits(size) is None)
    grounder.add_facts(map(Native.handle, facts))
    grounder.ground(job.clock)
    if deriving:
        every = [(cell, value) for cell in cells(size) for value in values]
        wanted = codec(Value).symbols(every, _OFFERED)
        if _VALUE in read(choices) | read(helpers) or not set(
            grounder.facts(_OFFERED, 2)
        ).issuperset(wanted):
            return False
    return Native.solve(grounder.control, [], lambda model: False).exhausted
