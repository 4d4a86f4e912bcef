"""Which statements depend on which predicates."""

from collections.abc import Collection, Iterable

from .parsing import Statement
from .trees import Signature


def defined(statements: Iterable[Statement]) -> set[Signature]:
    return {predicate for s in statements for predicate in s.outline.defines}


def read(statements: Iterable[Statement]) -> set[Signature]:
    return {predicate for s in statements for predicate in s.outline.reads}


def following(statements: Collection[Statement], start: Iterable[Signature]) -> set[Signature]:
    """These predicates, and all that is derived from them."""
    found = set(start)
    while more := defined(s for s in statements if s.outline.mentions & found) - found:
        found |= more
    return found


def behind(
    statements: Collection[Statement], start: Iterable[Statement], but: Collection[Signature]
) -> set[Statement]:
    """These statements, and all that define what they mention, other than the predicates `but`."""
    found = set(start)
    while True:
        wanted = (read(found) | defined(found)).difference(but)
        if not (more := {s for s in statements if s.outline.defines & wanted} - found):
            return found
        found |= more


def is_recursive(statements: Collection[Statement]) -> bool:
    return any(s.outline.reads & following(statements, s.outline.defines) for s in statements)


def settled(statements: Collection[Statement]) -> set[Statement]:
    """The definitions that grounding alone decides: they derive facts, and forbid nothing."""
    plain = {s for s in statements if s.outline.is_definition}
    guessed = defined(s for s in statements if s not in plain)
    for s in plain:
        # A circle through `not` is a guess or a constraint.
        if (doubtful := s.outline.reads_negatively) and doubtful & following(
            plain, s.outline.defines
        ):
            guessed |= s.outline.defines
    guessed = following(plain, guessed)
    return {s for s in plain if not s.outline.mentions & guessed}
