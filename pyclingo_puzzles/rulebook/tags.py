"""The one reader of `%!` tags. docs/tags.md says what each means."""

import re
from collections.abc import Iterable
from functools import lru_cache
from itertools import count
from typing import NamedTuple

from .lexer import scan

COMMENTED_OUT = re.compile(r"(?!!).*:-.*|[%\s]*(#[a-z]|\{|[a-z]\w*\(.*\)\.$).*")


class Tag(NamedTuple):
    key: str
    value: str
    has_colon: bool
    line: int
    in_header: bool
    """Whether it is in the comment that opens the file."""
    above: int | None
    """The first line below its comment; None if it stands above a rule that is commented out."""


@lru_cache(maxsize=512)
def read_tags(text: str, path: str) -> tuple[Tag, ...]:
    comments, tags = scan(text, path).comments, list[Tag]()

    def end_of_comment(start: int) -> int:
        return next(line for line in count(start) if line not in comments)

    header_end, is_saying = end_of_comment(1), False
    for line, comment in comments.items():
        if is_saying and comment.startswith("!  "):
            tags[-1] = tags[-1]._replace(value=f"{tags[-1].value} {comment[1:].strip()}")
            continue
        key, colon, value = (part.strip() for part in comment[1:].partition(":"))
        is_saying = comment.startswith("!") and key == "say"
        if comment.startswith("!") and key:
            end = end_of_comment(line)
            is_off = any(COMMENTED_OUT.fullmatch(comments[k]) for k in range(line, end))
            above = None if is_off else end
            tags.append(Tag(key, value, bool(colon), line, line < header_end, above))
    return tuple(tags)


def nearest(word: str, known: Iterable[str], similarity: float = 0.75) -> str | None:
    from difflib import get_close_matches

    return next(iter(get_close_matches(word.lower(), list(known), 1, similarity)), None)
