"""Statements as plain tuples, and what can be read off them.

A tree is clingo's syntax tree as `(type, attribute, ...)`, with no locations. clingo's own nodes
take a C call for each attribute, so each statement is walked only once.
"""

from collections.abc import Iterator, Mapping
from functools import cached_property
from typing import Any

from clingo import Symbol
from clingo.ast import AST, ASTSequence, ComparisonOperator, Sign

Tree = tuple[Any, ...]
Signature = tuple[str, int]
"""A predicate's name and arity."""

POSITIVE, NEGATED = int(Sign.NoSign), int(Sign.Negation)
EQUAL, UNEQUAL = int(ComparisonOperator.Equal), int(ComparisonOperator.NotEqual)
LESS, AT_MOST = int(ComparisonOperator.LessThan), int(ComparisonOperator.LessEqual)
MIRRORED = {
    int(ComparisonOperator.GreaterThan): LESS,
    int(ComparisonOperator.GreaterEqual): AT_MOST,
}
_KEYS: dict[Any, list[str]] = {}


def written(predicate: Signature) -> str:
    return "{}/{}".format(*predicate)


def _tree(value: Any) -> Any:
    if type(value) is AST:
        kind = value.ast_type
        if kind not in _KEYS:
            _KEYS[kind] = [key for key in value.keys() if key != "location"]  # noqa: SIM118
        return kind.name, *[_tree(getattr(value, key)) for key in _KEYS[kind]]
    if type(value) is ASTSequence:
        return tuple(map(_tree, value))
    if type(value) is Symbol:
        return str(value)
    return value if value is None or isinstance(value, (int, str)) else tuple(value)


def find(tree: Any, kind: str) -> Iterator[Tree]:
    """The outermost nodes of this type."""
    if tree and tree[0] == kind:
        yield tree
    else:
        for part in tree:
            if type(part) is tuple:
                yield from find(part, kind)


def atoms(tree: Any) -> Iterator[Tree]:
    """Each atom as ("Function", name, arguments, ...), whether pooled or classically negated."""
    for atom in find(tree, "SymbolicAtom"):
        yield from find(atom, "Function")


def predicates(tree: Any) -> frozenset[Signature]:
    return frozenset((name, len(arguments)) for _, name, arguments, _ in atoms(tree))


def plain_atom(literal: Tree) -> tuple[int, str, Tree] | None:
    """The sign, name and arguments of a literal that is one atom."""
    match literal:
        case ("Literal", sign, ("SymbolicAtom", ("Function", name, arguments, _))):
            return sign, name, arguments
    return None


def _is_positive(literal: Tree) -> bool:
    return literal[:2] == ("Literal", POSITIVE) and literal[2][0] == "SymbolicAtom"


class Outline:
    """What a statement does, whatever its spelling."""

    def __init__(self, tree: Tree) -> None:
        self.tree = tree
        heads: list[Tree] = []
        rest: Any = tree
        match tree:
            case ("Rule", ("Literal", *_) as head, body):
                heads, rest = [head], [body]
            case ("Rule", ("Aggregate", _, items, _) | ("Disjunction", items), body):
                heads, rest = [x[1] for x in items], [body, *(x[2] for x in items)]
            case ("Rule", ("HeadAggregate", _, _, items, _), body):
                heads, rest = [x[2][1] for x in items], [body, *(x[2][2] for x in items)]
            case ("External", atom, body, _):
                heads, rest = [("Literal", POSITIVE, atom)], [body]
        self.defines = predicates([head for head in heads if _is_positive(head)])
        self.reads = predicates([*rest, *(head for head in heads if not _is_positive(head))])
        self.mentions = self.defines | self.reads
        single = tree[0] == "Rule" and tree[1][0] == "Literal"
        self.is_constraint = single and not self.defines
        self.is_definition = (
            single and bool(self.defines) and tree[1][2][1][0] != "UnaryOperation"
        )  # -p forbids p, so a rule for it is more than a definition
        """Whether it derives an atom, with no choice."""

    @cached_property
    def reads_negatively(self) -> frozenset[Signature]:
        """What it reads other than as a plain atom of the body: more of it may derive less."""
        if not (self.is_constraint or self.is_definition):
            return self.reads
        _, head, body = self.tree
        literals = [x for x in body if not _is_positive(x)]
        return predicates([*literals, head] if self.is_constraint else literals)

    @cached_property
    def constants(self) -> frozenset[str]:
        return frozenset(term[1] for term in find(self.tree, "SymbolicTerm"))

    @cached_property
    def canonical(self) -> str:
        """The same for two statements that differ in the order of literals or in variable names."""
        names = dict.fromkeys(name for _, name in find(self.tree, "Variable") if name != "_")
        blank = dict.fromkeys(names, "")
        roles = sorted(names, key=lambda name: _text(self.tree, blank | {name: "*"}))
        return _text(self.tree, {name: str(number) for number, name in enumerate(roles)})


def _text(tree: Any, names: Mapping[str, str]) -> str:
    if type(tree) is not tuple or not tree:
        return repr(tree)
    if tree[0] == "Variable":
        return "?" + names.get(tree[1], "_")
    if tree[0] == "Comparison" and len(tree[2]) == 1:
        (_, operator, right), left = tree[2][0], tree[1]
        sides = [_text(left, names), _text(right, names)]
        if operator in MIRRORED or (operator in (EQUAL, UNEQUAL) and sides[0] > sides[1]):
            sides.reverse()
        return f"({MIRRORED.get(operator, operator)} {' '.join(sides)})"
    parts = [_text(part, names) for part in tree]
    if type(tree[0]) is tuple and tree[0][:1] in (("Literal",), ("ConditionalLiteral",)):
        parts.sort()
    return f"({' '.join(parts)})"


def outline(node: AST) -> Outline:
    return Outline(_tree(node))
