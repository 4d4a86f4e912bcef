"""Rewrite each constraint so that it reports a breach instead of forbidding it.

`:- Body.` becomes `_broken(Number,Cells,Variables,Slots) :- Body.`, one atom for each ground
instance. Cells are the cells that the body names, and Slots fill in the constraint's message.
"""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from functools import lru_cache

from clingo import Symbol, SymbolType, ast
from clingo.ast import AST, ASTType, Sign

from ..puzzle import Cell, PuzzleError, cell_name
from . import syntax
from .lexer import scan
from .parsing import Statement
from .program import Program
from .shortcuts import Level
from .syntax import NOWHERE
from .trees import find, outline

BROKEN, SLOT = ("_broken", 4), ("_slot", 4)
_PLACEHOLDER = re.compile(r"\{([^{}]*)\}")
_OPPOSITE = {
    Sign.NoSign: Sign.Negation,
    Sign.Negation: Sign.DoubleNegation,
    Sign.DoubleNegation: Sign.Negation,
}


@dataclass(frozen=True, eq=False)
class Constraint:
    statement: Statement
    name: str
    template: str
    place: str
    clue: int | None
    """Which of the variables is a clue's number, if one is."""
    body: list[AST]
    variables: AST
    """The tuple of those that tell one instance from another."""


@dataclass(frozen=True, eq=False)
class Relaxed:
    nodes: list[AST]
    constraints: list[Constraint] = field(default_factory=list)
    warnings: dict[str, None] = field(default_factory=dict)


def parts_of(rule: AST) -> tuple[AST | None, list[AST] | None]:
    """What a rule derives, and the body under which it forbids."""
    head, body = rule.head, list(rule.body)
    if head.ast_type == ASTType.Literal:
        if head.atom.ast_type == ASTType.BooleanConstant:
            return (
                (None, body)
                if bool(head.atom.value) == (head.sign == Sign.Negation)
                else (rule, None)
            )
        if head.atom.ast_type == ASTType.Comparison or head.sign != Sign.NoSign:
            return None, [*body, head.update(sign=_OPPOSITE[head.sign])]
    elif head.ast_type in (ASTType.Aggregate, ASTType.HeadAggregate):
        if head.left_guard is None and head.right_guard is None:
            return rule, None
        bounds = head
        if head.ast_type == ASTType.HeadAggregate:
            elements = [
                ast.BodyAggregateElement(e.terms, [e.condition.literal, *e.condition.condition])
                for e in head.elements
            ]
            bounds = ast.BodyAggregate(
                head.location, head.left_guard, head.function, elements, head.right_guard
            )
        free = rule.update(head=head.update(left_guard=None, right_guard=None))
        return free, [*body, ast.Literal(head.location, Sign.Negation, bounds)]
    return rule, None


def _global_parts(body: list[AST]) -> Iterator[AST]:
    for literal in body:
        if literal.ast_type == ASTType.Literal:
            atom = literal.atom
            if atom.ast_type in (ASTType.Aggregate, ASTType.BodyAggregate):
                yield from (g for g in (atom.left_guard, atom.right_guard) if g is not None)
            elif atom.ast_type != ASTType.TheoryAtom:
                yield atom


def _name_cells(body: list[AST], program: Program) -> tuple[list[AST], list[AST], str | None]:
    """The body, the terms that are cells in it, and the variable that is a clue's number."""
    about_cells = program.answer[0], program.given[0]
    result, cells, clue = [], [], None
    for literal in body:
        atom = literal.atom if literal.ast_type == ASTType.Literal else None
        if atom is not None and atom.ast_type == ASTType.SymbolicAtom:
            term = atom.symbol
            first = (
                term.arguments[0] if term.ast_type == ASTType.Function and term.arguments else None
            )
            if first is not None and term.name in about_cells:
                tree = outline(first).tree
                ranging = any(find(tree, "Interval"))
                if not ranging and ("Variable", "_") not in find(tree, "Variable"):
                    cells.append(first)
                elif literal.sign == Sign.NoSign or ranging:
                    # A range or a _ would be expanded afresh in the head, so name the cell.
                    cell = ast.Variable(NOWHERE, f"Cell''{len(cells)}")
                    same = ast.Comparison(first, [ast.Guard(ast.ComparisonOperator.Equal, cell)])
                    result.append(ast.Literal(NOWHERE, Sign.NoSign, same))
                    term = term.update(arguments=[cell, *list(term.arguments)[1:]])
                    literal = literal.update(atom=atom.update(symbol=term))
                    cells.append(cell)
            elif first is not None and term.name == "clue" and first.ast_type == ASTType.Variable:
                clue = clue or first.name
        result.append(literal)
    return result, cells, clue


def _variables(nodes: Iterable[AST]) -> list[str]:
    names = [name for node in nodes for _, name in find(outline(node).tree, "Variable")]
    return [name for name in dict.fromkeys(names) if name != "_"]


def placeholders_in(template: str, names: list[str]) -> Iterator[AST]:
    """Each {term} or {term : condition} of a message, parsed as clingo parses #show."""
    for text in _PLACEHOLDER.findall(template):
        nodes: list[AST] = []
        try:
            code = scan(f"#show {text}.", "").code
            ast.parse_string(code, nodes.append, logger=lambda *_: None)
        except (RuntimeError, PuzzleError):
            nodes = []
        if len(nodes) != 2 or nodes[1].ast_type != ASTType.ShowTerm:
            raise PuzzleError(f"{{{text}}} in the message is not an ASP term")
        if unknown := set(_variables([nodes[1].term])) - {*names, *_variables(nodes[1].body)}:
            raise PuzzleError(f"the message uses {min(unknown)}, but the rule does not")
        yield nodes[1]


def _place(statement: Statement, program: Program) -> str:
    """A shortcut's constraint goes by the place of the rule whose name it bears."""
    for shortcut in program.shortcuts if statement.label else ():
        for rule in shortcut.premises if statement in shortcut.statements else ():
            if rule.label and statement.label and rule.label[0] == statement.label[0]:
                return rule.place
    return statement.place


def _reporting(statement: Statement, body: list[AST], program: Program, out: Relaxed) -> None:
    unnamed = statement.place + f": {statement.comment}" * bool(statement.comment)
    name, template = statement.label or (unnamed, "")
    body, cells, clue = _name_cells(body, program)
    names = _variables(_global_parts(body))
    try:
        placeholders = list(placeholders_in(template, names))
    except PuzzleError as error:  # the rule itself is sound, and must still be obeyed
        out.warnings[f"{statement.place}: {error}"] = None
        template, placeholders = "", []
    number = syntax.number(len(out.constraints))
    variables = syntax.function("", [ast.Variable(NOWHERE, name) for name in names])
    slots = []
    for position, shown in enumerate(placeholders):
        slots.append(syntax.function("") if shown.body else shown.term)
        if shown.body:
            anything = ast.Variable(NOWHERE, "_")
            broken = syntax.literal(BROKEN[0], [number, anything, variables, anything])
            head = syntax.literal(SLOT[0], [number, variables, syntax.number(position), shown.term])
            out.nodes.append(ast.Rule(statement.node.location, head, [broken, *shown.body]))
    parts = [number, syntax.function("", cells), variables, syntax.function("", slots)]
    out.nodes.append(ast.Rule(statement.node.location, syntax.literal(BROKEN[0], parts), body))
    index = names.index(clue) if clue in names else None
    place = _place(statement, program)
    out.constraints.append(Constraint(statement, name, template, place, index, body, variables))


@lru_cache(maxsize=32)
def relax(program: Program, level: Level, lean: bool = False) -> Relaxed:
    """`lean` leaves out the rules that a shortcut implies."""
    implied = {s for shortcut in program.shortcuts if lean for s in shortcut.implied}
    out = Relaxed(syntax.declared([BROKEN]))
    for statement in program.statements(level):
        node, tags, shape = statement.node, statement.tags, statement.outline
        spare = "shortcut" in tags and (level < Level.IMPLIED or program.given in shape.reads)
        if spare or statement in implied:
            continue
        if shape.tree[0] != "Rule" or shape.is_definition or "always" in tags:
            out.nodes.append(node)
            continue
        for rule in node.unpool():
            derives, forbids = parts_of(rule)
            if derives is not None:
                out.nodes.append(derives)
            if forbids is not None:
                _reporting(statement, forbids, program, out)
    return out


@lru_cache(maxsize=1 << 14)
def as_cell(symbol: Symbol) -> Cell | None:
    if symbol.type == SymbolType.Function and not symbol.name:
        parts = symbol.arguments
        if len(parts) == 2 and all(part.type == SymbolType.Number for part in parts):
            return parts[0].number, parts[1].number
    return None


@lru_cache(maxsize=1 << 14)
def in_words(symbol: Symbol) -> str:
    """(2,3) is r2c3, row(4) is row 4, and other tuples are lists."""
    if cell := as_cell(symbol):
        return cell_name(cell)
    if symbol.type == SymbolType.Function:
        parts = [in_words(part) for part in symbol.arguments]
        if symbol.name in ("rows", "columns") and len(parts) == 2:
            return f"{symbol.name} {parts[0]} to {parts[1]}"
        return (
            " ".join([symbol.name.replace("_", " "), *parts]) if symbol.name else ", ".join(parts)
        )
    return symbol.string if symbol.type == SymbolType.String else str(symbol)


def fill(template: str, slots: list[str]) -> str:
    texts = iter(slots)
    return _PLACEHOLDER.sub(lambda _: next(texts), template)
