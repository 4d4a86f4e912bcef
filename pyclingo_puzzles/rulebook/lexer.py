"""Look through a rule file before clingo does, for what clingo would misread or die on."""

import re
import unicodedata
from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

from ..puzzle import PuzzleError

_STRING = r'"(?:[^"\\\n\0]|\\["\\n])*"'
_TOKEN = re.compile(
    rf"""(?P<block>%\*) | (?P<comment>(?:%|\#!)[^\n]*) | {_STRING}
    | \#include\s*(?P<include>{_STRING})\s*\. | (?P<refused>\#script|\#include)
    | [A-Za-z_][A-Za-z0-9_']* | (?P<number>0x[0-9A-Fa-f]+|\d{{10,}}) | (?P<odd>[^\t\n -~])""",
    re.VERBOSE | re.ASCII,
)
# To clingo, a % in a block comment hides the rest of its line, a closing mark included. Where
# that would leave the block open for ever, the mark counts.
_IN_BLOCK = re.compile(r"%\*|\*%|%[^\n]*"), re.compile(r"%\*|\*%")
_REFUSED = {
    "#script": "#script is not allowed: scripts in rule files are never run",
    "#include": 'only files can be included, as in #include "other.lp".',
}


class Place(NamedTuple):
    label: str
    line: int
    column: int


class ScanError(PuzzleError):
    place: Place
    reason: str


def _error(place: Place, reason: str) -> ScanError:
    error = ScanError("{}:{}:{}: {}".format(*place, reason))
    error.place, error.reason = place, reason
    return error


@dataclass(frozen=True)
class Scan:
    code: str
    """The text with comments and includes blanked out, so that lines and columns hold."""
    comments: dict[int, str]
    """Line number -> the comment that has that line to itself."""
    includes: tuple[tuple[int, str], ...]


@lru_cache(maxsize=128)
def scan(text: str, label: str) -> Scan:
    pieces: list[str] = []
    comments: dict[int, str] = {}
    includes: list[tuple[int, str]] = []
    copied = position = counted = 0
    line = 1
    while token := _TOKEN.search(text, position):
        start, position = token.span()
        found = token.lastgroup
        if found is None:
            continue
        line, counted = line + text.count("\n", counted, start), start
        column = start - text.rfind("\n", 0, start)
        place, word = Place(label, line, column), token.group()
        if found == "refused":
            raise _error(place, _REFUSED[word])
        if found == "number":
            largest = 2**31 if text[start - 1 : start] == "-" else 2**31 - 1
            if len(word) > 12 or int(word, 16 if "x" in word else 10) > largest:
                raise _error(place, f"{word[:30]} is too large for clingo's integers")
            continue
        if found == "odd" and not word.isspace() and word != "\ufeff":
            name = unicodedata.name(word, f"U+{ord(word):04X}").lower()
            raise _error(
                place,
                f"{word!r} ({name}) can stand only in a comment or a string; "
                "retype it in plain ASCII",
            )
        alone = not text[start - column + 1 : start].strip()
        if found == "block":
            position = _block_end(text, position, place)
            for offset, part in enumerate(text[start + 2 : position - 2].split("\n")):
                comments[line + offset] = part.strip()
        elif found == "comment" and alone:
            comments[line] = word.lstrip("%").rstrip()
        elif found == "include":
            includes.append((line, token["include"][1:-1].replace("\\\\", "\\")))
        pieces += text[copied:start], re.sub(r"[^\n]", " ", text[start:position])
        copied = position
    return Scan("".join(pieces) + text[copied:], comments, tuple(includes))


def _block_end(text: str, position: int, place: Place) -> int:
    for marks in _IN_BLOCK:
        depth = 1
        for mark in marks.finditer(text, position):
            depth += {"%*": 1, "*%": -1}.get(mark.group(), 0)
            if not depth:
                return mark.end()
    raise _error(place, "this %* comment is never closed with *%")
