"""Split a program into what is ground once for a shape, and a part that each puzzle adds."""

from collections.abc import Collection
from typing import NamedTuple

from clingo import ast
from clingo.ast import AST

from . import syntax
from .dependencies import defined, following, settled
from .parsing import Statement
from .trees import Signature
from .vocabulary import HIDES_SOLUTIONS

SHOT = "_shot"
"""Names the part that is ground for each puzzle, its parameter, and the external guarding it."""


class Split(NamedTuple):
    nodes: list[AST]
    has_part: bool


def in_part(name: str) -> str:
    return f"{SHOT}_{name}"


def split(
    statements: list[Statement], inputs: Collection[Signature], answer: Signature
) -> Split | None:
    """Move all that depends on these inputs to the part.

    Its predicates get the puzzle's number as a first argument, and its rules hold only while that
    number's external does. None if the answer atoms themselves would have to move.
    """
    changing = following(statements, inputs)
    moved = [s for s in statements if s.outline.mentions & changing]
    if (
        changing & {answer, HIDES_SOLUTIONS}
        or not defined(moved).isdisjoint(inputs)
        or any(s.outline.tree[0] != "Rule" for s in moved)
    ):
        return None
    nodes = [s.node for s in statements if s not in moved]
    if not moved:
        return Split(nodes, has_part=False)
    number = syntax.function(SHOT)
    guard, facts = syntax.literal(SHOT, [number]), settled(statements)
    nodes += syntax.declared([(SHOT, 1), *((in_part(name), n + 1) for name, n in changing)])
    nodes.append(ast.Program(syntax.NOWHERE, SHOT, [ast.Id(syntax.NOWHERE, SHOT)]))
    for statement in moved:
        rule = syntax.map_atoms(
            statement.node,
            changing,
            lambda atom: atom.update(name=in_part(atom.name), arguments=[number, *atom.arguments]),
        )
        nodes.append(rule if statement in facts else rule.update(body=[*rule.body, guard]))
    return Split(nodes, has_part=True)
