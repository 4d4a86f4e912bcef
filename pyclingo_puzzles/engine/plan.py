"""Work out how much of a program can be ground once and used for every puzzle of a shape."""

import re
from functools import lru_cache

from clingo import ast
from clingo.ast import AST, ASTType

from ..kinds import Kind
from . import syntax
from .program import Program, Statement

Constants = tuple[tuple[str, str], ...]
STEP = "_step"
"""Names the part that is ground for each puzzle, its parameter, and the external guarding it."""


def _readers(program: Program, kind: Kind) -> list[Statement]:
    return [
        s
        for s in program.statements
        if kind.given.meta.name in s.words and s.node.ast_type != ASTType.Defined
    ]


@lru_cache(maxsize=32)
def givens_are_assumptions(program: Program, kind: Kind) -> bool:
    """Whether the rules say nothing of the givens except that the solution keeps them.

    Then a given is just an assumption about the answer, and nothing is ground for a puzzle.
    """
    given, answer = kind.given.meta.name, kind.answer.meta.name
    keeps = re.compile(
        rf"#false :- {given}\(([A-Z]\w*),(?!\1)([A-Z]\w*)\); not {answer}\(\1,\2\)\."
    )
    readers = [s for s in _readers(program, kind) if not s.prunes]
    return bool(readers) and all(keeps.fullmatch(str(s.node)) for s in readers)


@lru_cache(maxsize=32)
def in_force(program: Program, const: Constants) -> list[Statement]:
    """The statements, less those of the form `:- switch = 1, ...` whose switch is off."""

    def is_off(statement: Statement) -> bool:
        if statement.words.isdisjoint(program.constants):
            return False
        test = re.match(r"#false :- (\w+) = (\d+);", str(statement.node))
        if not test or test[1] not in program.constants:
            return False
        value = dict(const).get(test[1], str(program.constants[test[1]].node.value))
        return value.isdigit() and int(value) != int(test[2])

    return [statement for statement in program.statements if not is_off(statement)]


@lru_cache(maxsize=32)
def in_steps(program: Program, kind: Kind, const: Constants) -> list[AST] | None:
    """The program with all that depends on the givens moved to a part of its own.

    Predicates in that part get the step's number as a first argument, and its rules hold only
    while the step's external does. None if the answer atoms themselves depend on the givens.
    """
    given = (kind.given.meta.name, kind.given.meta.arity)
    statements = in_force(program, const)
    changing, moved = {given}, set[Statement]()
    size = -1
    while size != len(moved):
        size, names = len(moved), {name for name, _ in changing}
        for statement in statements:
            if statement in moved or not statement.words & names:
                continue
            node = statement.node
            if node.ast_type in (ASTType.Defined, ASTType.Definition):
                continue
            if changing.isdisjoint(map(syntax.signature, syntax.atoms([node]))):
                continue
            made = syntax.defined(node)
            if node.ast_type != ASTType.Rule or given in made:
                return None
            moved.add(statement)
            changing |= made
    if (kind.answer.meta.name, kind.answer.meta.arity) in changing:
        return None

    step = syntax.function(STEP)
    guard = syntax.literal(STEP, [step])

    def numbered(atom: AST) -> AST:
        if syntax.signature(atom) not in changing:
            return atom
        return atom.update(name="_" + atom.name, arguments=[step, *atom.arguments])

    nodes = [s.node for s in statements if s not in moved]
    nodes.append(ast.Defined(syntax.NOWHERE, "_" + given[0], given[1] + 1, True))
    nodes.append(ast.Program(syntax.NOWHERE, STEP, [ast.Id(syntax.NOWHERE, STEP)]))
    nodes.append(ast.External(syntax.NOWHERE, guard.atom, [], syntax.function("true")))
    for statement in statements:
        if statement in moved:
            rule = syntax.map_atoms(statement.node, numbered)
            nodes.append(rule.update(body=[*rule.body, guard]))
    return nodes
