"""Statements as text, and clingo's syntax trees for rewriting them.

Only text is ever kept. A tree counts its references without atomic operations, so two threads that
so much as read the same one can free it while it is in use.
"""

from collections.abc import Callable, Collection, Iterable, Sequence
from typing import NamedTuple

from clingo import Number, ast
from clingo.ast import AST, ASTType

from .trees import Signature, written

NOWHERE = ast.Location(ast.Position("<engine>", 1, 1), ast.Position("<engine>", 1, 1))


class Code(NamedTuple):
    """One statement, and where it starts in its file."""

    text: str
    path: str = "<engine>"
    line: int = 1
    column: int = 1

    def parsed(self) -> AST:
        """A new syntax tree, which is the caller's alone."""
        return parse_text(self.text)[0]

    def rewritten(self, node: AST) -> "Code":
        """Messages about it still name this place."""
        return self._replace(text=str(node))


def parse_text(text: str, messages: list[str] | None = None) -> list[AST]:
    """Raises RuntimeError after adding clingo's own words to `messages`."""
    nodes: list[AST] = []
    heard = [] if messages is None else messages
    ast.parse_string(text, nodes.append, logger=lambda _, message: heard.append(message))
    return nodes[1:]  # the first is always `#program base.`


def number(value: int) -> AST:
    return ast.SymbolicTerm(NOWHERE, Number(value))


def variable(name: str) -> AST:
    return ast.Variable(NOWHERE, name)


def function(name: str, arguments: Sequence[AST] = ()) -> AST:
    return ast.Function(NOWHERE, name, arguments, 0)


def literal(name: str, arguments: Sequence[AST] = ()) -> AST:
    return ast.Literal(NOWHERE, ast.Sign.NoSign, ast.SymbolicAtom(function(name, arguments)))


def rule(head: AST, body: Sequence[AST]) -> AST:
    return ast.Rule(NOWHERE, head, body)


def directives(name: str, predicates: Iterable[Signature]) -> list[Code]:
    """`#defined`, `#show` or `#project` for each."""
    return [Code(f"#{name} {written(predicate)}.") for predicate in sorted(predicates)]


def undecided(predicates: Iterable[Signature]) -> list[Code]:
    """`#external p(X) : _never(X).` for each, which says that its atoms need not be facts."""
    codes = []
    for name, arity in sorted(predicates):
        terms = [variable(f"X{k}") for k in range(arity)]
        atom, never = ast.SymbolicAtom(function(name, terms)), literal("_never", terms)
        codes += directives("defined", [("_never", arity)])
        codes.append(Code(str(ast.External(NOWHERE, atom, [never], function("false")))))
    return codes


class AtomMapper(ast.Transformer):
    """Call it on a statement for a copy with `change` applied to the chosen predicates' atoms."""

    def __init__(self, chosen: Collection[Signature], change: Callable[[AST], AST]) -> None:
        self._chosen, self._change = chosen, change

    def _term(self, node: AST) -> AST:
        if node.ast_type == ASTType.Pool:
            return node.update(arguments=[self._term(option) for option in node.arguments])
        if node.ast_type == ASTType.UnaryOperation:
            return node.update(argument=self._term(node.argument))
        return self._change(node) if (node.name, len(node.arguments)) in self._chosen else node

    def visit_SymbolicAtom(self, node: AST) -> AST:
        return node.update(symbol=self._term(node.symbol))

    def visit_Comparison(self, node: AST) -> AST:
        return node
