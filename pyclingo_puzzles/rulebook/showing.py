"""A user's own `#show` statements, as rules that derive `_shown(Term)`."""

from dataclasses import replace

from clingo import ast
from clingo.ast import AST, ASTType

from . import syntax
from .program import Program
from .syntax import NOWHERE, Code
from .vocabulary import SHOWN, kept_apart


def _rule(node: AST, program: Program) -> AST | None:
    if node.ast_type == ASTType.ShowTerm:
        return syntax.rule(syntax.literal(SHOWN[0], [node.term]), node.body)
    if not node.name or ((node.name, node.arity) in program.answers and node.positive):
        return None
    term = syntax.function(node.name, [syntax.variable(f"X{k}") for k in range(node.arity)])
    if not node.positive:
        term = ast.UnaryOperation(NOWHERE, ast.UnaryOperator.Minus, term)
    atom = ast.Literal(NOWHERE, ast.Sign.NoSign, ast.SymbolicAtom(term))
    return syntax.rule(syntax.literal(SHOWN[0], [term]), [atom])


def showing(program: Program) -> list[Code]:
    """Empty if nothing is shown but the answer."""
    own = [
        replace(s, code=s.code.rewritten(rule))
        for s in program.parsed.showing
        if s.source in program.sources and (rule := _rule(s.code.parsed(), program)) is not None
    ]
    renamed = kept_apart([*own, *program.parsed.statements], program.answers)
    return [s.code for s in renamed[: len(own)]]
