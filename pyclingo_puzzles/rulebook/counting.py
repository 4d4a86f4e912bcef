"""Rules for a grid whose cells are partly known: what is left to choose, and what a sum counts."""

from collections.abc import Iterator
from functools import lru_cache

from clingo import ast
from clingo.ast import AST, AggregateFunction, ASTType, Sign
from clingo.ast import ComparisonOperator as Is

from . import syntax
from .dependencies import behind, defined, settled
from .program import Program
from .relaxing import relax
from .shortcuts import Level
from .syntax import Code
from .trees import Signature, find, outline

KNOWN, HOLDS = "_known", "_holds"
"""A cell that is filled in, and under another name, its answer atom if it has one."""
ASKED, VALUE = "_asked", "_value"
"""The number and variables of a broken constraint, and each value that a cell can take."""
COUNTED = "_counted", 3
"""Those again, and a known cell that the breach rests on."""
_HIGH, _ANY = "_too_high", ("Variable", "_")

# By a count's sign and a guard on its left, or else its right: `guard ? count` if it is too high.
_TOO_HIGH = {
    (Sign.NoSign, "left", Is.LessThan): Is.LessThan,
    (Sign.NoSign, "left", Is.LessEqual): Is.LessEqual,
    (Sign.NoSign, "left", Is.NotEqual): Is.LessThan,
    (Sign.Negation, "left", Is.Equal): Is.LessThan,
    (Sign.Negation, "left", Is.GreaterEqual): Is.LessThan,
    (Sign.Negation, "left", Is.GreaterThan): Is.LessEqual,
    (Sign.Negation, "right", Is.LessEqual): Is.LessThan,
    (Sign.Negation, "right", Is.LessThan): Is.LessEqual,
}


def _arguments(literal: AST, answer: Signature) -> list[AST]:
    """Those of a literal that is one answer atom; nothing for any other."""
    if literal.atom.ast_type == ASTType.SymbolicAtom:
        term = literal.atom.symbol
        if term.ast_type == ASTType.Function and (term.name, len(term.arguments)) == answer:
            return list(term.arguments)
    return []


def _narrowed(element: AST, answer: Signature) -> Iterator[AST]:
    if element.literal.sign != Sign.NoSign or not (terms := _arguments(element.literal, answer)):
        yield element
        return
    unknown = syntax.literal(KNOWN, terms[:1]).update(sign=Sign.Negation)
    for condition in unknown, syntax.literal(HOLDS, terms):
        yield element.update(condition=[*element.condition, condition])


@lru_cache(maxsize=32)
def narrowed(program: Program, answer: Signature) -> list[Code]:
    """The relaxed rules, but no choice offers a known cell another value: less is ground."""
    codes = syntax.directives("defined", [(KNOWN, 1), (HOLDS, answer[1])])
    for code in relax(program, Level.RESTATED).codes:
        node = code.parsed()
        if node.ast_type == ASTType.Rule and node.head.ast_type == ASTType.Aggregate:
            elements = [x for e in node.head.elements for x in _narrowed(e, answer)]
            code = code.rewritten(node.update(head=node.head.update(elements=elements)))
        codes.append(code)
    return codes


def _elements(literal: AST) -> list[list[AST]]:
    """The literals of each element of an aggregate, or those under which a condition fails."""
    if literal.ast_type == ASTType.ConditionalLiteral:
        failing = literal.literal
        sign = Sign.NoSign if failing.sign == Sign.Negation else Sign.Negation
        return [[failing.update(sign=sign), *literal.condition]]
    if literal.atom.ast_type == ASTType.Aggregate:
        return [[e.literal, *e.condition] for e in literal.atom.elements]
    if literal.atom.ast_type == ASTType.BodyAggregate:
        return [list(e.condition) for e in literal.atom.elements]
    return []


def _too_high(literal: AST) -> AST | None:
    """For a count, a literal which says that it holds however many more are counted."""
    if literal.ast_type != ASTType.Literal:
        return None
    atom = literal.atom
    if atom.ast_type != ASTType.Aggregate and atom.function != AggregateFunction.Count:
        return None
    sides = ("left", atom.left_guard), ("right", atom.right_guard)
    guards = {side: guard for side, guard in sides if guard is not None}
    for side, guard in guards.items() if literal.sign != Sign.NoSign or len(guards) == 1 else ():
        if (test := _TOO_HIGH.get((literal.sign, side, guard.comparison))) is not None:
            high = atom.update(left_guard=ast.Guard(test, guard.term), right_guard=None)
            return literal.update(sign=Sign.NoSign, atom=high)
    return None


def _locating(key: list[AST], count: AST, answer: Signature) -> Iterator[AST]:
    asked, elements = syntax.literal(ASKED, key), _elements(count)
    plain = all(x.sign == Sign.NoSign for e in elements for x in e if _arguments(x, answer))
    high = _too_high(count) if plain else None
    if high is not None:
        yield syntax.rule(syntax.literal(_HIGH, key), [asked, high])
    for element in elements:
        named = [terms for x in element if (terms := _arguments(x, answer))]
        anyhow = [asked, syntax.literal(_HIGH, key).update(sign=Sign.Negation)]
        anyhow += (x for x in element if not _arguments(x, answer))
        anyhow += (syntax.literal(KNOWN, terms[:1]) for terms in named)
        anyhow += (syntax.literal(VALUE, [x]) for terms in named for x in terms[1:])
        for cell, *_ in named:
            head = syntax.literal(COUNTED[0], [*key, cell])
            yield syntax.rule(head, anyhow)
            if high is not None:
                yield syntax.rule(head, [syntax.literal(_HIGH, key), *element])


@lru_cache(maxsize=32)
def locating(program: Program, answer: Signature) -> list[Code]:
    """Definitions of the cells behind each breach of a constraint that reads them in one aggregate.

    If a count is too high, they are the cells that it counts; if not, all that it looks at.
    """
    statements = program.statements(Level.RESTATED)
    fixed = settled(statements)
    doubtful = defined(s for s in statements if s not in fixed) - {answer}
    codes, used = [s.code for s in statements if s.is_constant], []
    for constraint in relax(program, Level.RESTATED).constraints:
        report = constraint.report.parsed()
        reading = [x for x in report.body if answer in outline(x).mentions]
        if len(reading) != 1 or constraint.statement.outline.reads & doubtful:
            continue
        # A range or a _ would be expanded afresh in the head.
        cells = [t[0] for e in _elements(reading[0]) for x in e if (t := _arguments(x, answer))]
        trees = [outline(cell).tree for cell in cells]
        if cells and not any(
            any(find(t, "Interval")) or _ANY in find(t, "Variable") for t in trees
        ):
            number, _, variables, _ = report.head.atom.symbol.arguments
            rules = _locating([number, variables], reading[0], answer)
            codes += map(constraint.report.rewritten, rules)
            used.append(constraint.statement)
    needed = behind(statements, used, [answer]) & fixed
    return codes + [s.code for s in statements if s in needed]
