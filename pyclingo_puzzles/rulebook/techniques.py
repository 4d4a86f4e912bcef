"""The technique files: human deductions, each with a weight and its sentences."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import cache, cached_property, lru_cache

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
from .vocabulary import PARTNERS, SIGN

DEEP = 2
"""From this weight on, an argument uses a technique's constraints only if it must."""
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

    @cached_property
    def sets(self) -> int:
        """How many of its sets must lie within as many others; 0 if it lists none."""
        return int(self.sources[0].tags.get("sets", 0))

    @cached_property
    def open_slots(self) -> int:
        """The most that its constraints may have left, to be worth trying; 0 if it sets none."""
        return int(self.sources[0].tags.get("open cells", 0))

    @cached_property
    def explains(self) -> set[str]:
        """The constraints and clues whose deductions it names. Its own are among them."""
        labels = (s.label for s in self.parsed.statements if s.outline.is_constraint)
        return {*self.sources[0].tags.get("explains", "").split(), *(x[0] for x in labels if x)}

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
            for key in "sets", "open cells", "places":
                if not re.fullmatch(r"[0-9]", sources[0].tags.get(key, "0")):
                    raise PuzzleError(f"{sources[0].path}: '%! {key}:' takes one digit")
            found.append(Technique(sources[0].role[:-3], float(weight), sources))
        elif slip := nearest("weight", sources[0].tags):
            raise PuzzleError(f"{sources[0].path}: is '%! {slip}' meant to be '%! weight:'?")
    return tuple(sorted(found, key=lambda technique: technique.weight))


class Repertoire:
    """The techniques that are about a program's rules, and how far each can be trusted."""

    def __init__(
        self, techniques: tuple[Technique, ...], program: Program, has_signs: bool = False
    ) -> None:
        self._has_signs = has_signs
        roles = {"", *(role for source in program.sources for role in source.roles)}
        rests = {t: t.sources[0].tags.get("rests on", "") for t in techniques}
        self.all = [t for t in techniques if rests[t].partition(":")[0] in roles]
        self._program, self._trusted = program, dict[Technique, bool]()
        self.techniques = [t for t in self.all if not t.explains]
        """Those that make deductions of their own."""
        self.naming = [t for t in self.all if t.explains and self.is_trusted(t)]
        """Those that name what constraints give: the rules' own, or the `lemmas` they add."""
        self.lemmas = tuple(dict.fromkeys(s for t in self.naming for s in t.parsed.statements))
        implying = [t for t in self.naming if "implies" in t.sources[0].tags]
        self.implied = named(
            " ".join(t.sources[0].tags["implies"] for t in implying), program.rules
        )
        """The rules that those lemmas take the place of."""
        deep = (t for t in self.naming if t.weight >= DEEP and "by trying" not in t.sources[0].tags)
        self.deep = {name for technique in deep for name in technique.explains}
        """The constraints that are held back until they are needed."""
        self.spoken_for = named(" ".join(rests[t] for t in self.techniques), program.rules)
        """The rules from which those deductions are made."""
        if any(PARTNERS in t.reads for t in self.techniques):
            self.spoken_for.update(s for s in program.rules if PARTNERS in s.outline.reads)
        covering = (t for t in self.techniques if "partial" not in t.sources[0].tags)
        premises = named(" ".join(rests[t] for t in covering), program.rules)
        self.basics = {s for s in premises if ("clue", 2) not in s.outline.reads}
        """The kind's own rules, which its techniques cover, in all their forms."""
        for some in self.basics, self.spoken_for:
            some.update([s for x in program.shortcuts if x.premises <= some for s in x.statements])
        self.is_varied = (
            not self.basics
            or any(map(self._is_extra, program.statements(Level.RESTATED)))
            or not all(self.is_trusted(t) for t in self.techniques if t.weight <= 1)
        )
        """Whether there are rules beyond those."""

    def _is_extra(self, s: Statement) -> bool:
        keeps_givens = s.outline.mentions == {("given", 2), ("value", 2)} and s.label
        return s.outline.is_constraint and not (s in self.basics or keeps_givens)

    @cache  # noqa: B019  (repertoires are cached as long themselves)
    def name_for(self, idea: str, value: int | None, is_tried: bool) -> Technique | None:
        """The technique for what one idea gives: this value, at once or by trying it out."""
        fitting = [
            t
            for t in self.naming
            if idea in t.explains and t.sources[0].tags.get("places", str(value)) == str(value)
            if is_tried or "by trying" not in t.sources[0].tags
        ]
        return fitting[-1] if fitting else None

    def fingerprint(self, technique: Technique) -> str:
        tags, own = technique.sources[0].tags, technique.parsed.statements
        return fingerprint(tags, own, self._program.rules, self._program.answers)

    def is_trusted(self, technique: Technique) -> bool:
        """Whether it and the rules that it rests on are unedited, so that it needs no proof."""
        if (
            self._has_signs
            and self._program.given in technique.reads
            and SIGN not in technique.reads
        ):
            return False  # a sign may stand for a number that it does not see
        if technique not in self._trusted:
            tags = technique.sources[0].tags
            claimed = "rests on" in tags and tags.get("fingerprint")
            self._trusted[technique] = bool(claimed) and claimed == self.fingerprint(technique)
        return self._trusted[technique]


repertoire = lru_cache(maxsize=32)(Repertoire)
