"""The predicates that mean something to the tools, and keeping all others apart from them."""

import os
from collections.abc import Iterable, Iterator
from dataclasses import replace

from . import syntax
from .dependencies import defined, read
from .library import Source
from .parsing import Statement
from .trees import Signature

CLUES = {("clue", 2), ("clue_cell", 3), ("clue_value", 3)}
LAYOUT = {("grid", 2), ("box", 2), ("region", 2), *CLUES}
"""With the givens, all that a puzzle is to its rules."""
MALFORMED, PARTNERS = ("malformed", 2), ("partner_digits", 3)
HIDES_SOLUTIONS, LAZY = ("hides_solutions", 0), ("lazy_connectivity", 0)
SHOWN = "_shown", 1
_READ_BY_TOOLS = {MALFORMED, PARTNERS, HIDES_SOLUTIONS, LAZY}
# A user's rule file adds to these. Any other predicate that it defines is its own.
_SHARED = {
    *[(name, 1) for name in ("cell", "shaded")],
    *[(name, 2) for name in ("adjacent", "given", "value", "number", "in_house")],
    MALFORMED,
    PARTNERS,
    SHOWN,
}
_OWN = "'"


def clue_name(rule: str) -> str:
    """As the rules spell it in `clue(I,Name)`."""
    return rule.replace("-", "_")


def kept_apart(statements: list[Statement]) -> list[Statement]:
    """With the helpers of users' rule files renamed, where the encodings have their names too."""
    if not (theirs := defined(s for s in statements if s.source.added)):
        return statements
    ours = {p for s in statements if not s.source.added for p in s.outline.mentions}
    included = {p for s in statements if s.source.shared for p in s.outline.mentions}
    clashing = theirs & (ours | LAYOUT | _READ_BY_TOOLS) - included - _SHARED

    def renamed(s: Statement) -> Statement:
        if not (s.source.added and s.outline.mentions & clashing):
            return s
        node = syntax.map_atoms(s.node, clashing, lambda atom: atom.update(name=atom.name + _OWN))
        return replace(s, node=node)

    return list(map(renamed, statements))


def _is_part(source: Source, first: Source) -> bool:
    """A part offers predicates to whoever includes it, so some go unread."""
    folder = os.path.basename(os.path.dirname(source.path))
    return folder == "parts" or not (source.added or folder == "rules" or source.path == first.path)


def unread(statements: list[Statement], first: Source, shown: Iterable[Signature]) -> Iterator[str]:
    """clingo reports a misspelt predicate in a body, but not one in a head."""
    used = read(statements) | _READ_BY_TOOLS
    used |= {(name + mark, arity) for name, arity in shown for mark in ("", _OWN)}
    # A bounded choice, or a rule for -p, limits what other rules may derive.
    limited = defined(s for s in statements if not s.outline.is_definition)
    used |= limited & defined(s for s in statements if s.outline.is_definition)
    for s in statements:
        for name, arity in sorted(s.outline.defines - used):
            from difflib import get_close_matches

            known = dict(sorted(used))
            near = get_close_matches(name, known, 1, 0.75)
            if s.outline.is_definition and not _is_part(s.source, first):
                hint = ", so this has no effect"
            elif not near or known[near[0]] != arity:
                continue  # a part or a choice may well go unread, so only a likely slip counts
            if name.endswith(_OWN):
                hint = "; it is this file's own, apart from the one in the encodings"
            elif near:
                hint = f"; is it meant to be {near[0]}/{known[near[0]]}?"
            yield f"{s.place}: nothing uses {name.removesuffix(_OWN)}/{arity}{hint}"
            used.add((name, arity))
