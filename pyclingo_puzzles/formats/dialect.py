"""The words that a named kind adds to the instance file. They all come from its `.lp` file."""

import re
from functools import lru_cache
from typing import NamedTuple

from ..kinds import KINDS, Kind, kind_named, other_names
from ..rulebook.dependencies import read
from ..rulebook.library import Library, Source, is_file_name, shipped
from ..rulebook.parsing import parse
from .common import Hints

_PAIR = re.compile(r"([A-Za-z][\w-]*+)[\s:=]*+(.*)")
_OUTSIDE_SHAPES = "line", "view", "diagonal"


class Wording(NamedTuple):
    kind: Kind
    clues: dict[str, str]
    """How each of its clues is written."""
    constants: frozenset[str]
    only_regions: bool
    """Its rules read regions, and no numbers in the grid."""
    outside: str
    """How a clue is written that print shows outside the grid, if it has one."""

    def constant(self, line: str) -> str:
        """`stars=2` for a line such as `Stars: 2`, if that is one of its constants."""
        match = _PAIR.fullmatch(line.partition(" #")[0].rstrip(",;\t "))
        if match and match[1].lower() in self.constants and re.fullmatch(r"-?\d+", match[2]):
            return f"{match[1].lower()}={match[2]}"
        return ""

    def fault(self, line: str) -> str:
        """How to write a clue, if this line starts like one or has its cells."""
        match = _PAIR.fullmatch(line)
        name = match[1].lower() if match and re.match(r"\W*[\dr]\w*\W+\w|\d+:", match[2]) else ""
        if name in self.clues or re.match(r"(?i)\W*(?:\d+\W+)?r\d+c\d", line):
            forms = [self.clues[name]] if name in self.clues else self.clues.values()
            return " or ".join(map(repr, forms))
        return ""


def spelt(name: str) -> str:
    """`Star Battle` and `StarBattle` as the kind's file is named."""
    squeezed = re.sub(r"[\s_-]", "", name.lower())
    names = *shipped().names(""), *other_names(shipped())
    return next((x for x in names if x.replace("-", "") == squeezed), name.lower())


def wording(hints: Hints) -> Wording | None:
    """None for the kinds that a bare grid can be."""
    if not hints.kind or hints.kind in KINDS:
        return None
    kind = kind_named(hints.kind, files := _library(hints))
    return _read(kind, files.with_includes([files.kind(kind.name)]))


@lru_cache(maxsize=64)
def _read(kind: Kind, sources: tuple[Source, ...]) -> Wording:
    parsed = parse(sources)
    clues = {name: form.typed for source in sources for name, form in source.clues.items()}
    names = {name for name, _ in read(parsed.statements)}
    only_regions = "region" in names and names.isdisjoint(("given", "number"))
    beside = (x for s in sources for x in s.clues.values() if x.shape_tag in _OUTSIDE_SHAPES)
    outside = next((form.typed for form in beside), "")
    return Wording(kind, clues, frozenset(parsed.constants), only_regions, outside)


def constants_of(hints: Hints) -> frozenset[str]:
    """Those of the kind, if it is known, and of the rules."""
    files = _library(hints)
    sources = [files.kind(kind_named(hints.kind, files).name)] if hints.kind else []
    return frozenset(
        parse(files.with_includes([*sources, *map(files.rule, hints.rules)])).constants
    )


def _library(hints: Hints) -> Library:
    own = hints.encodings or any(map(is_file_name, [hints.kind or "", *hints.rules]))
    return Library(hints.encodings or None) if own else shipped()
