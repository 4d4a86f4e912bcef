"""The `%!` tags that the tools know, and a warning for each that none of them will read."""

from collections.abc import Iterable, Iterator
from itertools import count

from clingo.ast import ASTType

from .lexer import scan
from .library import Source
from .parsing import COMMENTED_OUT, Parsed, Statement

_BARE = "overridable", "prunes", "long searches"
_OF_A_FILE = {
    *("kind", "title", "say"),
    *("clue", "called", "draw", "shape"),
    *("size", "generate up to", "regions", "digits", "cells called", "part of"),
    *("rests on", "stands in for", "implies", "for any", "only when", "fingerprint"),
    *_BARE,
}
_OF_A_RULE = {"always", "shortcut", "islands", "shaded islands"}
_OF_A_CONSTANT = {"choices", "other tools"}
_HOMES = {
    **dict.fromkeys(_OF_A_FILE, "in the comment that opens the file"),
    **dict.fromkeys(_OF_A_RULE, "right above a rule"),
    **dict.fromkeys(_OF_A_CONSTANT, "right above a #const"),
}


def unread_tags(parsed: Parsed) -> Iterator[str]:
    every = [*parsed.statements, *(s for part in parsed.parts.values() for s in part)]
    starts = {(s.source.path, s.line): s for s in reversed(every)}
    for source in parsed.sources:
        for line, tag, in_header, below in _tags(source):
            key, statement = tag.partition(":")[0].strip(), starts.get((source.path, below))
            if not ((in_header and key in _OF_A_FILE) or _is_read(tag, key, statement)):
                yield f"{source.path}:{line}: '%! {key}' is not used: {_why(tag, key, in_header)}"


def _tags(source: Source) -> Iterator[tuple[int, str, bool, int]]:
    """Each tag's line and text, whether it is in the opening comment, and the line below that."""
    comments = scan(source.text, source.path).comments

    def end(start: int) -> int:
        return next(line for line in count(start) if line not in comments)

    header_end, saying = end(1), False
    for line, text in comments.items():
        if saying and text.startswith("!  "):  # it continues the sentence above
            continue
        saying = text[1:].lstrip().startswith("say:")
        if text.startswith("!") and (tag := text[1:].strip()):
            below = end(line)
            is_off = any(COMMENTED_OUT.fullmatch(comments[k]) for k in range(line, below))
            if not is_off:  # a tag goes with its rule
                yield line, tag, line < header_end, below


def _is_read(tag: str, key: str, statement: Statement | None) -> bool:
    if statement is None:
        return False
    if statement.node.ast_type == ASTType.Definition:
        return key in _OF_A_CONSTANT
    return tag in _OF_A_RULE or key == (statement.label or ("",))[0]


def _why(tag: str, key: str, in_header: bool) -> str:
    if key in _HOMES:
        return f"it counts only {_HOMES[key]}"
    if near := nearest(key, _HOMES) or nearest(key.partition(" ")[0], _HOMES):
        colon = ":" * (near not in {*_OF_A_RULE, *_BARE})
        return f"is it meant to be '%! {near}{colon}'?"
    if in_header or ":" not in tag or " " in key:
        return "there is no such tag"
    return "a constraint takes one name, which stands right above it"


def nearest(word: str, known: Iterable[str], similarity: float = 0.75) -> str | None:
    from difflib import get_close_matches

    return next(iter(get_close_matches(word.lower(), list(known), 1, similarity)), None)
