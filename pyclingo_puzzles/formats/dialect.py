"""The words that a named kind adds to the instance file. They all come from its `.lp` file."""

import re
from dataclasses import replace
from functools import cache, lru_cache
from typing import NamedTuple

from ..kinds import KINDS, Kind, kind_named, other_names
from ..puzzle import INDENT, PuzzleError
from ..rulebook.clue_forms import ClueForm
from ..rulebook.dependencies import read
from ..rulebook.library import Library, Source, library_for, shipped
from ..rulebook.parsing import parse
from .common import Hints

_PAIR = re.compile(r"([A-Za-z][\w-]*+)[\s:=]*+(.*)")
_OUTSIDE_SHAPES = "line", "view", "diagonal"


class Wording(NamedTuple):
    kind: Kind
    forms: tuple[ClueForm, ...]
    """Its own clues, and those of the rules that are named."""
    constants: frozenset[str]
    only_regions: bool
    """Its rules read regions, and no numbers in the grid."""
    has_numbers: bool

    @property
    def clues(self) -> dict[str, str]:
        """How each is written."""
        return {form.name: form.typed for form in self.forms}

    @property
    def possible(self) -> tuple[ClueForm, ...]:
        """The clues that bring their own rule to a Sudoku."""
        return _clues_of_rules() if self.kind.name == "sudoku" else ()

    @property
    def outside(self) -> str:
        """How a clue is written that print shows outside the grid, if it has one."""
        return next((form.typed for form in self.forms if form.shape_tag in _OUTSIDE_SHAPES), "")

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
    return full_wording(replace(hints, rules=()))


def full_wording(hints: Hints) -> Wording:
    """Of any kind, with the rules that are named. With no kind it is a Sudoku's."""
    kind = kind_named(hints.kind or "sudoku", files := _library(hints))
    return _read(kind, files.with_includes([files.kind(kind.name), *map(files.rule, hints.rules)]))


@lru_cache(maxsize=64)
def _read(kind: Kind, sources: tuple[Source, ...]) -> Wording:
    parsed = parse(sources)
    forms = tuple(form for source in sources for form in source.clues.values())
    names = {name for name, _ in read(parsed.statements)}
    has_numbers = not names.isdisjoint(("given", "number"))
    only_regions = "region" in names and not has_numbers
    return Wording(kind, forms, frozenset(parsed.constants), only_regions, has_numbers)


@cache
def _clues_of_rules() -> tuple[ClueForm, ...]:
    files = shipped()
    return tuple(x for name in files.names("rules") for x in files.rule(name).clues.values())


def how_to_type(hints: Hints) -> str:
    """The end of a refusal: three lines in the manner of the named kind."""
    try:
        named = full_wording(hints)
    except PuzzleError:
        return ""
    kind = named.kind
    shown = [*(kind.symbols or ("3", "1") if named.has_numbers else ()), *dict(kind.signs)]
    first, second, *_ = *shown, ".", "."
    lines = [f"regions: {'AABB ' * 2}CCDD CCDD"] if kind.needs_regions else []
    for form in (named.forms or [x for x in named.possible if x.name == "even"])[:1]:
        two = "r1c1-r1c4" if form.shape in (*_OUTSIDE_SHAPES, "runs") else "r1c1 r1c2"
        value = " 3" if form.value else ""
        lines.append(f"{form.name}{value}: {'r1c1' if form.cell_count == 1 else two}")
    lines += [f". {first} . .", f". . . {second}"] if shown else ["size: 4"]
    return INDENT.join([". Type it like this:", f"kind: {kind.name}", *lines[:2]])


def constants_of(hints: Hints) -> frozenset[str]:
    """Those of the kind, if it is known, and of the rules."""
    files = _library(hints)
    sources = [files.kind(kind_named(hints.kind, files).name)] if hints.kind else []
    return frozenset(
        parse(files.with_includes([*sources, *map(files.rule, hints.rules)])).constants
    )


def _library(hints: Hints) -> Library:
    return library_for(hints.encodings, hints.kind or "", *hints.rules)
