"""Building and changing clingo's syntax trees."""

from collections.abc import Callable, Iterable, Sequence

from clingo import Number, ast
from clingo.ast import AST, ASTType

from .trees import Signature

NOWHERE = ast.Location(ast.Position("<engine>", 1, 1), ast.Position("<engine>", 1, 1))


def number(value: int) -> AST:
    return ast.SymbolicTerm(NOWHERE, Number(value))


def function(name: str, arguments: Sequence[AST] = ()) -> AST:
    return ast.Function(NOWHERE, name, arguments, 0)


def literal(name: str, arguments: Sequence[AST] = ()) -> AST:
    return ast.Literal(NOWHERE, ast.Sign.NoSign, ast.SymbolicAtom(function(name, arguments)))


def declared(predicates: Iterable[Signature]) -> list[AST]:
    """`#defined` for each, so that clingo does not remark on one that has no atoms."""
    return [ast.Defined(NOWHERE, name, arity, True) for name, arity in sorted(predicates)]


def undecided(predicates: Iterable[Signature]) -> list[AST]:
    """`#external p(X) : _never(X).` for each, which says that its atoms need not be facts."""
    nodes = []
    for name, arity in sorted(predicates):
        terms = [ast.Variable(NOWHERE, f"X{k}") for k in range(arity)]
        atom, never = ast.SymbolicAtom(function(name, terms)), literal("_never", terms)
        nodes += declared([("_never", arity)])
        nodes.append(ast.External(NOWHERE, atom, [never], function("false")))
    return nodes


def map_atoms(statement: AST, chosen: Iterable[Signature], change: Callable[[AST], AST]) -> AST:
    """A copy of the statement with `change` applied to each atom of the chosen predicates."""

    def term(node: AST) -> AST:
        if node.ast_type == ASTType.Pool:
            return node.update(arguments=[term(option) for option in node.arguments])
        if node.ast_type == ASTType.UnaryOperation:
            return node.update(argument=term(node.argument))
        return change(node) if (node.name, len(node.arguments)) in chosen else node

    class Mapper(ast.Transformer):
        def visit_SymbolicAtom(self, node: AST) -> AST:
            return node.update(symbol=term(node.symbol))

        def visit_Comparison(self, node: AST) -> AST:
            return node

    return Mapper().visit(statement)
