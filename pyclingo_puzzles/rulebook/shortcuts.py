"""A shortcut is a claim about one version of some rules, and is used only while they stand."""

from collections.abc import Collection, Mapping
from enum import IntEnum
from typing import NamedTuple
from zlib import crc32

from .dependencies import behind, defined, read, settled
from .library import Source
from .parsing import Statement
from .trees import Signature, written
from .vocabulary import MALFORMED

LONG = "long searches"
"""Tags a shortcut that costs more to ground than an easy puzzle takes to solve."""


class Level(IntEnum):
    """How far a use of the rules goes. Each level has the shortcuts of those below it."""

    RESTATED = 0
    """Other forms of the rules themselves. Every breach of one is a breach of a rule."""
    IMPLIED = 1
    """What follows from several rules together."""
    PRUNED = 2
    """What the givens or the clues rule out, for a puzzle that is ground by itself."""


class Shortcut(NamedTuple):
    level: Level
    statements: list[Statement]
    premises: set[Statement]
    replaced: set[Statement]
    implied: set[Statement]
    """Rules that follow from it in turn, which a solving path can do without."""
    is_for_solving: bool
    """Whether a solving path does better with the rules as they are."""


def _named(item: str, rules: Collection[Statement]) -> set[Statement]:
    """FILE:NAME is the rules with that tag; [FILE:]p/2 is those that define p/2."""
    role, _, name = item.rpartition(":")
    return {
        s
        for s in rules
        if (not role or (role in s.source.roles and not s.source.added))
        and (name in map(written, s.outline.defines) or (s.label and s.label[0] == name))
    }


def named(items: str, rules: Collection[Statement]) -> set[Statement]:
    return {s for item in items.split() for s in _named(item, rules)}


def fingerprint(
    tags: Mapping[str, str],
    own: list[Statement],
    rules: list[Statement],
    answers: Collection[Signature],
) -> str:
    """Of a file's own statements, the rules that its tags name, and what those depend on."""
    replaced = named(tags.get("stands in for", ""), rules)
    open_ = {p for p in read(rules) if written(p) in tags.get("for any", "").split()}
    start = [*own, *named(tags["rests on"], rules), *replaced]
    covered = behind(rules, start, {*answers, MALFORMED, *open_})
    # The other rules must neither miss what it takes away nor see what it adds.
    changed = (defined(own) - defined(rules) | defined(replaced)) - {*answers}
    covered.update(s for s in rules if s.outline.reads & changed)
    claim = [tags.get(key, "") for key in ("stands in for", "for any", "only when")]
    return f"{crc32(repr([sorted({s.outline.canonical for s in covered}), claim]).encode()):08x}"


def judge(
    source: Source,
    own: list[Statement],
    rules: list[Statement],
    constants: Mapping[str, str],
    answers: Collection[Signature],
    given: Signature,
) -> Shortcut | str | None:
    """The shortcut if it holds; else a note, or None if it is not about these rules at all."""
    tags = source.tags
    name, _, value = (part.strip() for part in tags.get("only when", "").partition("="))
    premises = named(tags["rests on"], rules)
    if (name and constants.get(name) != value) or not premises:
        return None
    # What it works out while grounding would multiply without end, were the houses guessed.
    if LONG in tags and read(own) & defined(set(rules) - settled(rules)) - {*answers}:
        return None
    if (found := fingerprint(tags, own, rules, answers)) != tags.get("fingerprint"):
        return (
            f"{source.path}: this shortcut is off, as it or a rule that it rests on is edited "
            f"(if it still holds, set its fingerprint to {found})"
        )
    replaced = named(tags.get("stands in for", ""), rules)
    prunes = given in read(own) or "prunes" in tags or LONG in tags
    level = Level.PRUNED if prunes else Level.RESTATED if replaced else Level.IMPLIED
    implied = named(tags.get("implies", ""), rules)
    return Shortcut(level, own, premises, replaced, implied, "not for steps" in tags)
