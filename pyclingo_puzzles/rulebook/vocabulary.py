"""The predicates that mean something to the tools, and keeping all others apart from them."""

from collections.abc import Collection, Iterable
from dataclasses import replace

from .dependencies import defined
from .parsing import Statement
from .syntax import AtomMapper
from .trees import Signature

CLUES = {("clue", 2), ("clue_cell", 3), ("clue_value", 3)}
SIGN = "sign", 2
LAYOUT = {("grid", 2), ("box", 2), ("region", 2), SIGN, *CLUES}
"""With the givens, all that a puzzle is to its rules."""
MALFORMED, PARTNERS = ("malformed", 2), ("partner_digits", 3)
HIDES_SOLUTIONS, LAZY = ("hides_solutions", 0), ("lazy_connectivity", 0)
SHOWN = "_shown", 1
READ_BY_TOOLS = {MALFORMED, PARTNERS, HIDES_SOLUTIONS, LAZY}
# A user's rule file adds to these. Any other predicate that it defines is its own.
_SHARED = {
    *[(name, 1) for name in ("cell", "shaded")],
    *[(name, 2) for name in ("adjacent", "given", "value", "number", "in_house")],
    MALFORMED,
    PARTNERS,
    SHOWN,
}
OWN = "'"


def clue_name(rule: str) -> str:
    """As the rules spell it in `clue(I,Name)`."""
    return rule.replace("-", "_")


def kept_apart(statements: list[Statement], answers: Iterable[Signature]) -> list[Statement]:
    """With the helpers of users' rule files renamed, where the encodings have their names too."""
    if not (theirs := defined(s for s in statements if s.source.added)):
        return statements
    ours = {p for s in statements if not s.source.added for p in s.outline.mentions}
    included = {p for s in statements if s.source.shared for p in s.outline.mentions}
    clashing = theirs & (ours | LAYOUT | READ_BY_TOOLS) - included - {*_SHARED, *answers}

    return [
        marked_as_own(s, clashing) if s.source.added and s.outline.mentions & clashing else s
        for s in statements
    ]


def marked_as_own(statement: Statement, predicates: Collection[Signature]) -> Statement:
    rename = AtomMapper(predicates, lambda atom: atom.update(name=atom.name + OWN))
    return replace(statement, code=statement.code.rewritten(rename(statement.code.parsed())))
