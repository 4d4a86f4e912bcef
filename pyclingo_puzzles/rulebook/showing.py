"""A user's own `#show` statements, as rules that derive `_shown(Term)`."""

from collections.abc import Iterator

from clingo import ast
from clingo.ast import AST, ASTType

from . import syntax
from .lexer import scan
from .library import Source
from .parsing import Statement
from .program import Program
from .syntax import NOWHERE
from .vocabulary import SHOWN, kept_apart


def _rules(source: Source, lines_before: int, program: Program) -> Iterator[AST]:
    nodes: list[AST] = []
    text = "\n" * lines_before + scan(source.text, source.path).code
    ast.parse_string(text, nodes.append, logger=lambda *_: None)
    in_base = True
    for node in nodes:
        if node.ast_type == ASTType.Program:
            in_base = node.name == "base" and not node.parameters
        elif in_base and node.ast_type == ASTType.ShowTerm:
            yield ast.Rule(node.location, syntax.literal(SHOWN[0], [node.term]), node.body)
        elif in_base and node.ast_type == ASTType.ShowSignature and node.name:
            term = syntax.function(
                node.name, [ast.Variable(NOWHERE, f"X{k}") for k in range(node.arity)]
            )
            if not node.positive:
                term = ast.UnaryOperation(NOWHERE, ast.UnaryOperator.Minus, term)
            atom = ast.Literal(NOWHERE, ast.Sign.NoSign, ast.SymbolicAtom(term))
            if (node.name, node.arity) != program.answer or not node.positive:
                yield ast.Rule(node.location, syntax.literal(SHOWN[0], [term]), [atom])


def showing(program: Program) -> list[AST]:
    """Empty if nothing is shown but the answer."""
    own, start = list[Statement](), 0
    for source in program.sources:  # each at the lines that the parser gave it, for messages
        own += (Statement(node, source, 0, "", ()) for node in _rules(source, start, program))
        start += source.text.count("\n") + 2
    renamed = kept_apart([*own, *program.parsed.statements])
    return [s.node for s in renamed[: len(own)]]
