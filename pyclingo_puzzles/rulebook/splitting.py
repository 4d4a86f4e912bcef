"""Split a program into what is ground once for a shape, and a part that each puzzle adds."""

from collections.abc import Collection
from typing import NamedTuple

from . import syntax
from .dependencies import defined, following, settled
from .parsing import Statement
from .syntax import Code
from .trees import Signature
from .vocabulary import HIDES_SOLUTIONS

SHOT = "_shot"
"""Names the part that is ground for each puzzle, its parameter, and the external guarding it."""


class Split(NamedTuple):
    codes: list[Code]
    has_part: bool


def in_part(name: str) -> str:
    return f"{SHOT}_{name}"


def split(
    statements: list[Statement], inputs: Collection[Signature], answers: Collection[Signature]
) -> Split | None:
    """Move all that depends on these inputs to the part.

    Its predicates get the puzzle's number as a first argument, and its rules hold only while that
    number's external does. None if the answer atoms themselves would have to move.
    """
    changing = following(statements, inputs)
    moved = [s for s in statements if s.outline.mentions & changing]
    if (
        changing & {*answers, HIDES_SOLUTIONS}
        or not defined(moved).isdisjoint(inputs)
        or any(s.outline.tree[0] != "Rule" for s in moved)
    ):
        return None
    codes = [s.code for s in statements if s not in moved]
    if not moved:
        return Split(codes, has_part=False)
    number = syntax.function(SHOT)
    guard, facts = syntax.literal(SHOT, [number]), settled(statements)
    renamed = [(in_part(name), arity + 1) for name, arity in changing]
    codes += [
        *syntax.directives("defined", [(SHOT, 1), *renamed]),
        Code(f"#program {SHOT}({SHOT})."),
    ]
    rename = syntax.AtomMapper(
        changing,
        lambda atom: atom.update(name=in_part(atom.name), arguments=[number, *atom.arguments]),
    )
    for statement in moved:
        rule = rename(statement.code.parsed())
        guarded = rule if statement in facts else rule.update(body=[*rule.body, guard])
        codes.append(statement.code.rewritten(guarded))
    return Split(codes, has_part=True)
