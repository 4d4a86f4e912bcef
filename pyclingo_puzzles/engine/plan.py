"""Work out how much of a program can be ground once and used for every puzzle of a shape."""

import re
from functools import lru_cache
from typing import NamedTuple

from clingo import ast
from clingo.ast import AST, ASTType

from ..kinds import Kind
from . import syntax
from .program import Program, Statement
from .twins import Twins, recognize

Constants = tuple[tuple[str, str], ...]
STEP = "_step"
"""Names the part that is ground for each puzzle, its parameter, and the external guarding it."""
_CLUES = {("clue", 2), ("clue_cell", 3), ("clue_value", 3)}
_READ_ONCE = ("hides_solutions", 0), ("lazy_connectivity", 0)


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


class Steps(NamedTuple):
    """A program split into what a shape shares and what each puzzle adds."""

    nodes: list[AST]
    of_clues: bool
    """Whether a step is a puzzle's placed clues. If not, it is its givens."""
    twins: list[Twins]
    grounds: bool
    """Whether a step has rules other than the `twins`."""


@lru_cache(maxsize=32)
def in_steps(program: Program, kind: Kind, const: Constants) -> Steps | None:
    """Move all that depends on the givens, or on the clues if givens are assumptions, to a part.

    Predicates in that part get the step's number as a first argument, and its rules hold only
    while the step's external does. None if the answer atoms themselves would have to move.
    """
    of_clues = givens_are_assumptions(program, kind)
    inputs = _CLUES if of_clues else {(kind.given.meta.name, kind.given.meta.arity)}
    statements = [s for s in in_force(program, const) if not (of_clues and s.prunes)]
    twins = {s: form for s in _readers(program, kind) if (form := recognize(s.node, kind))}
    statements = [s for s in statements if s not in twins]
    moved, changing = _depending(statements, inputs)
    if changing & {(kind.answer.meta.name, kind.answer.meta.arity), *_READ_ONCE} or any(
        s.node.ast_type != ASTType.Rule or inputs & _uses(s).defines for s in moved
    ):
        return None
    nodes = [s.node for s in statements if s not in moved]
    if moved:
        settled = _settled(statements)
        nodes += _step_part([s for s in statements if s in moved], changing, settled)
    return Steps(nodes, of_clues, list(twins.values()), bool(moved))


class _Uses(NamedTuple):
    defines: set[syntax.Signature]
    mentions: set[syntax.Signature]


@lru_cache(maxsize=1024)
def _uses(statement: Statement) -> _Uses:
    node = statement.node
    return _Uses(syntax.defined(node), set(map(syntax.signature, syntax.atoms([node]))))


def _depending(
    statements: list[Statement], inputs: set[syntax.Signature]
) -> tuple[set[Statement], set[syntax.Signature]]:
    """The statements that touch these predicates or what follows from them; all the predicates."""
    found, changing, size = set[Statement](), set(inputs), -1
    while size != len(found):
        size, names = len(found), {name for name, _ in changing}
        for s in statements:
            if s not in found and s.words & names and _uses(s).mentions & changing:
                found.add(s)
                changing |= _uses(s).defines
    return found, changing


def _settled(statements: list[Statement]) -> set[Statement]:
    """Rules that only derive facts. They bind no later step, so they need no external."""
    plain = {s for s in statements if syntax.derives_one_atom(s.node)}
    guessed = {sig for s in statements if s not in plain for sig in _uses(s).defines}
    for statement in plain:
        if doubtful := syntax.not_plainly_positive(statement.node):
            _, following = _depending(list(plain), _uses(statement).defines)
            if doubtful & following:  # a circle through `not` is a guess or a constraint
                guessed |= _uses(statement).defines
    return plain - _depending(list(plain), guessed)[0]


def _step_part(
    statements: list[Statement], changing: set[syntax.Signature], settled: set[Statement]
) -> list[AST]:
    step = syntax.function(STEP)
    guard = syntax.literal(STEP, [step])

    def numbered(atom: AST) -> AST:
        if syntax.signature(atom) not in changing:
            return atom
        return atom.update(name="_" + atom.name, arguments=[step, *atom.arguments])

    nodes = [ast.Defined(syntax.NOWHERE, "_" + n, arity + 1, True) for n, arity in sorted(changing)]
    nodes.append(ast.Defined(syntax.NOWHERE, STEP, 1, True))
    nodes.append(ast.Program(syntax.NOWHERE, STEP, [ast.Id(syntax.NOWHERE, STEP)]))
    for statement in statements:
        rule = syntax.map_atoms(statement.node, numbered)
        nodes.append(rule if statement in settled else rule.update(body=[*rule.body, guard]))
    return nodes
