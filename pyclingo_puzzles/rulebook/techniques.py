"""The technique files: human deductions, each with a weight and its sentences."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import cached_property, lru_cache

from clingo import Symbol

from ..puzzle import PuzzleError
from .dependencies import defined, read
from .library import Library, Source, roles_of
from .parsing import Parsed, Statement, parse
from .program import Program
from .relaxing import in_words
from .shortcuts import Level, fingerprint, named
from .tags import nearest
from .trees import Signature

_STANDING = {("one_of", 3), ("at_most_one", 3)}


@dataclass(frozen=True, eq=False)
class Technique:
    name: str
    weight: float
    sources: tuple[Source, ...]
    """Its own file first, then what that includes."""

    @cached_property
    def parsed(self) -> Parsed:
        return parse(self.sources)

    @cached_property
    def reads(self) -> set[Signature]:
        """What it is given: the position, and facts of the rules."""
        return read(self.parsed.statements) - defined(self.parsed.statements)

    @cached_property
    def is_standing(self) -> bool:
        """Whether it lists sets of entries once, rather than looking at each position."""
        return bool(defined(self.parsed.statements) & _STANDING)

    def sentence(self, why: Symbol, words: Mapping[str, str]) -> str:
        for key, template in self.sources[0].tags.items():
            head = re.fullmatch(r"(\w+)(?:\((.*)\))?", key)
            if head and why.match(head[1], len(names := re.findall(r"\w+", head[2] or ""))):
                known = {**words, **dict(zip(names, map(in_words, why.arguments)))}
                return re.sub(r"\{(\w+)\}", lambda m: known.get(m[1], m[0]), template)  # noqa: B023
        return self.sources[0].summary


def load(files: Library, sources: Iterable[Source]) -> tuple[Technique, ...]:
    """The techniques for a kind's file and for those that it includes, easiest first."""
    return _techniques(
        tuple(group for role in roles_of(sources) for group in files.techniques(role))
    )


@lru_cache(maxsize=8)
def _techniques(groups: tuple[tuple[Source, ...], ...]) -> tuple[Technique, ...]:
    found = []
    for sources in groups:
        if (weight := sources[0].tags.get("weight")) is not None:
            if not re.fullmatch(r"[0-3](\.\d+)?", weight):
                raise PuzzleError(f"{sources[0].path}: a weight is from 0 to 3.9, not {weight!r}")
            found.append(Technique(sources[0].role[:-3], float(weight), sources))
        elif slip := nearest("weight", sources[0].tags):
            raise PuzzleError(f"{sources[0].path}: is '%! {slip}' meant to be '%! weight:'?")
    return tuple(sorted(found, key=lambda technique: technique.weight))


class Repertoire:
    """The techniques that are about a program's rules, and how far each can be trusted."""

    def __init__(self, techniques: tuple[Technique, ...], program: Program) -> None:
        roles = {"", *(role for source in program.sources for role in source.roles)}
        rests = {t: t.sources[0].tags.get("rests on", "") for t in techniques}
        self.techniques = [t for t in techniques if rests[t].partition(":")[0] in roles]
        self._program, self._trusted = program, dict[Technique, bool]()
        covering = (t for t in self.techniques if "partial" not in t.sources[0].tags)
        premises = named(" ".join(rests[t] for t in covering), program.rules)
        self.basics = {s for s in premises if ("clue", 2) not in s.outline.reads}
        """The kind's own rules, which its techniques cover."""
        self.is_varied = (
            not self.basics
            or any(map(self._is_extra, program.statements(Level.RESTATED)))
            or not all(self.is_trusted(t) for t in self.techniques if t.weight <= 1)
        )
        """Whether there are rules beyond those."""

    def _is_extra(self, s: Statement) -> bool:
        program = self._program
        restated = any(s in x.statements and x.premises <= self.basics for x in program.shortcuts)
        keeps_givens = s.outline.mentions == {("given", 2), ("value", 2)} and s.label
        return s.outline.is_constraint and not (s in self.basics or restated or keeps_givens)

    def fingerprint(self, technique: Technique) -> str:
        tags, own = technique.sources[0].tags, technique.parsed.statements
        return fingerprint(tags, own, self._program.rules, self._program.answers)

    def is_trusted(self, technique: Technique) -> bool:
        """Whether it and the rules that it rests on are unedited, so that it needs no proof."""
        if technique not in self._trusted:
            tags = technique.sources[0].tags
            claimed = "rests on" in tags and tags.get("fingerprint")
            self._trusted[technique] = bool(claimed) and claimed == self.fingerprint(technique)
        return self._trusted[technique]


repertoire = lru_cache(maxsize=32)(Repertoire)
