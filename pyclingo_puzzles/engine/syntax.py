"""Small helpers over clingo's syntax trees."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence

from clingo import Number, ast
from clingo.ast import AST, ASTSequence, ASTType

Signature = tuple[str, int]
NOWHERE = ast.Location(ast.Position("<engine>", 1, 1), ast.Position("<engine>", 1, 1))
_WORD = re.compile(r'"(?:[^"\\]|\\.)*"|(?<![\w#])(_*[a-z][\w\']*)')


def words(node: AST) -> frozenset[str]:
    """Every lower-case name in it. Far quicker than a walk, and never misses a predicate."""
    return frozenset(_WORD.findall(str(node))) - {""}


def number(value: int) -> AST:
    return ast.SymbolicTerm(NOWHERE, Number(value))


def function(name: str, arguments: Sequence[AST] = ()) -> AST:
    return ast.Function(NOWHERE, name, arguments, 0)


def literal(name: str, arguments: Sequence[AST] = ()) -> AST:
    return ast.Literal(NOWHERE, ast.Sign.NoSign, ast.SymbolicAtom(function(name, arguments)))


def walk(node: AST) -> Iterator[AST]:
    yield node
    for key in node.child_keys:
        child = getattr(node, key)
        for item in child if isinstance(child, ASTSequence) else [child]:
            if item is not None:
                yield from walk(item)


def _predicates(term: AST) -> Iterator[AST]:
    if term.ast_type == ASTType.Function:
        yield term
    elif term.ast_type == ASTType.Pool:
        for option in term.arguments:
            yield from _predicates(option)
    elif term.ast_type == ASTType.UnaryOperation:
        yield from _predicates(term.argument)


def signature(atom: AST) -> Signature:
    return atom.name, len(atom.arguments)


def atoms(nodes: Iterable[AST]) -> Iterator[AST]:
    """The atoms in these nodes, each as its function term."""
    for node in nodes:
        for part in walk(node):
            if part.ast_type == ASTType.SymbolicAtom:
                yield from _predicates(part.symbol)


def defined(statement: AST) -> set[Signature]:
    """The predicates that a statement can make true."""
    if statement.ast_type == ASTType.External:
        return set(map(signature, atoms([statement.atom])))
    if statement.ast_type != ASTType.Rule:
        return set()
    head = statement.head
    if head.ast_type == ASTType.Literal:
        heads = [head]
    elif head.ast_type == ASTType.HeadAggregate:
        heads = [element.condition.literal for element in head.elements]
    elif head.ast_type == ASTType.TheoryAtom:
        heads = []
    else:
        heads = [element.literal for element in head.elements]
    return set(map(signature, atoms(h for h in heads if h.sign == ast.Sign.NoSign)))


def _is_positive_atom(node: AST) -> bool:
    return bool(
        node.ast_type == ASTType.Literal
        and node.sign == ast.Sign.NoSign
        and node.atom.ast_type == ASTType.SymbolicAtom
    )


def derives_one_atom(statement: AST) -> bool:
    """Whether it is a rule with no choice in its head, and no constraint."""
    return (
        statement.ast_type == ASTType.Rule
        and _is_positive_atom(statement.head)
        and not str(statement.head).startswith("-")  # p and -p together are forbidden
    )


def not_plainly_positive(rule: AST) -> set[Signature]:
    """The predicates that a rule reads under `not`, in a condition or in an aggregate."""
    return set(map(signature, atoms(x for x in rule.body if not _is_positive_atom(x))))


def map_atoms(statement: AST, change: Callable[[AST], AST]) -> AST:
    """A copy of the statement with `change` applied to the function term of every atom."""

    def term(node: AST) -> AST:
        if node.ast_type == ASTType.Pool:
            return node.update(arguments=[term(option) for option in node.arguments])
        if node.ast_type == ASTType.UnaryOperation:
            return node.update(argument=term(node.argument))
        return change(node) if node.ast_type == ASTType.Function else node

    class Mapper(ast.Transformer):
        def visit_SymbolicAtom(self, node: AST) -> AST:
            return node.update(symbol=term(node.symbol))

        def visit_Comparison(self, node: AST) -> AST:
            return node

    return Mapper().visit(statement)
