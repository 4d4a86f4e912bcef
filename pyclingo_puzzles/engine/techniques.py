"""Run the technique files against a position. Each is settled by grounding alone."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import lru_cache
from typing import Any

from clingo import ast
from clingo.ast import AST
from clorm import Predicate, Raw

from ..kinds.predicates import Place, signature
from ..puzzle import Cell, Entry, PuzzleError
from ..rulebook.dependencies import defined, read
from ..rulebook.library import Library, Source
from ..rulebook.parsing import Parsed, parse
from ..rulebook.relaxing import in_words
from ..rulebook.syntax import NOWHERE
from ..rulebook.trees import Signature
from ..rulebook.vocabulary import LAYOUT, PARTNERS
from .codec import codec
from .grounder import Grounder
from .job import Job
from .native import Native
from .solver import Solver


class Open(Predicate, name="open"):
    cell: Place


class Known(Predicate, name="known"):
    cell: Place
    value: int


class Candidate(Predicate, name="candidate"):
    cell: Place
    value: int


class JustPlaced(Predicate, name="just_placed"):
    cell: Place
    value: int


class Placed(Predicate, name="place"):
    why: Raw
    cell: Place
    value: int


class Removed(Predicate, name="remove"):
    why: Raw
    cell: Place
    value: int


class Uses(Predicate, name="uses"):
    why: Raw
    cell: Place


_STATE = {signature(predicate): predicate for predicate in (Open, Known, Candidate, JustPlaced)}


@dataclass(frozen=True, eq=False)
class Technique:
    name: str
    weight: float
    sources: tuple[Source, ...]
    """Its own file last, after what that includes."""

    def sentence(self, deduction: "Deduction") -> str:
        term = deduction.why.symbol
        for key, template in self.sources[-1].tags.items():
            head = re.fullmatch(r"(\w+)(?:\((.*)\))?", key)
            if head and term.match(head[1], len(names := re.findall(r"\w+", head[2] or ""))):
                words = dict(zip(names, map(in_words, term.arguments)))
                return re.sub(r"\{(\w+)\}", lambda m: words.get(m[1], m[0]), template)  # noqa: B023
        return self.sources[-1].summary


@dataclass
class Deduction:
    why: Raw
    placed: list[Entry] = field(default_factory=list)
    removed: list[Entry] = field(default_factory=list)
    uses: list[Cell] = field(default_factory=list)


def load(files: Library, kind: str) -> tuple[Technique, ...]:
    """The kind's techniques, easiest first."""
    names = files.names(f"techniques/{kind}")
    return _techniques(
        tuple(files.with_includes([files.file("techniques", kind, n)]) for n in names), tuple(names)
    )


@lru_cache(maxsize=8)
def _techniques(
    groups: tuple[tuple[Source, ...], ...], names: tuple[str, ...]
) -> tuple[Technique, ...]:
    found = []
    for name, sources in zip(names, groups):
        if (weight := sources[0].tags.get("weight")) is not None:
            if not re.fullmatch(r"[0-3](\.\d+)?", weight):
                raise PuzzleError(f"{sources[0].path}: a weight is from 0 to 3.9, not {weight!r}")
            found.append(Technique(name, float(weight), sources[::-1]))
    return tuple(sorted(found, key=lambda technique: technique.weight))


@lru_cache(maxsize=8)
def _parts(
    techniques: tuple[Technique, ...],
) -> tuple[Parsed, dict[str, tuple[list[AST], set[Signature]]]]:
    """For each file, its rules as a part of their own, and the predicates that it is given."""
    parsed = parse(tuple({s.path: s for t in techniques for s in t.sources}.values()))
    made, parts = defined(parsed.statements), {}
    for number, source in enumerate(parsed.sources):
        own = [s for s in parsed.statements if s.source.path == source.path]
        nodes = [ast.Program(NOWHERE, f"part{number}", []), *(s.node for s in own)]
        parts[source.path] = nodes, read(own) - made
    return parsed, parts


class Deducer:
    """Knows a puzzle's fixed facts, which it takes from the ground rules."""

    def __init__(self, job: Job, rules: Solver) -> None:
        self.job, self.techniques = job, load(job.library, job.puzzle.kind)
        self.parsed, self.parts = _parts(self.techniques)
        self._rules = rules
        self._fixed: dict[Signature, list[int]] = {}
        supplied = {*_STATE, *LAYOUT, job.program.given, PARTNERS, *defined(job.program.rules)}
        for name, arity in sorted(
            {p for _, reads in self.parts.values() for p in reads} - supplied
        ):
            job.warn(
                f"the techniques that read {name}/{arity} are off, as the rules do not define it; "
                "steps and grades may be harder than they need be"
            )

    def facts(self, predicate: Signature) -> list[int]:
        if predicate not in self._fixed:
            if predicate == self.job.program.given:  # not facts there, but switches or assumptions
                ((given, rows),) = self.job.kind.given_facts(self.job.puzzle).items()
                self._fixed[predicate] = codec(given).symbols(rows)
            else:
                self._fixed[predicate] = self._rules.grounder.facts(*predicate)
        return self._fixed[predicate]


class View:
    """One position. Nothing is ground for a technique until it is asked what it finds."""

    def __init__(
        self, deducer: Deducer, known: dict[Cell, int], candidates: dict[Cell, set[int]]
    ) -> None:
        self._deducer, self._known, self._candidates = deducer, known, candidates
        self._grounder = Grounder(deducer.parsed, [], ["--warn=none"])
        self._loaded: set[object] = set()

    def find(self, technique: Technique, just_placed: Iterable[Entry] = ()) -> list[Deduction]:
        deducer, loaded, left = self._deducer, self._loaded, self._candidates
        state: dict[type[Predicate], Iterable[Any]] = {
            Open: zip(left),
            Candidate: ((cell, value) for cell, values in left.items() for value in values),
            Known: self._known.items(),
            JustPlaced: just_placed,
        }
        clock = deducer.job.clock
        clock.check()
        for source in technique.sources:
            if source.path not in loaded:
                nodes, reads = deducer.parts[source.path]
                if new := reads - loaded:
                    with self._grounder.backend() as backend:
                        for predicate in new:
                            if form := _STATE.get(predicate):
                                Native.add_facts(backend, codec(form).symbols(list(state[form])))
                            else:
                                Native.add_facts(backend, deducer.facts(predicate))
                loaded |= {source.path, *reads}
                self._grounder.add(nodes)
                large = len(self._known) + len(left) > 2500
                self._grounder.ground(clock if large else None, nodes[0].name)
        return self._deductions(technique)

    def _deductions(self, technique: Technique) -> list[Deduction]:
        found: dict[Raw, Deduction] = {}
        for predicate in Placed, Removed, Uses:
            form, control = codec(predicate), self._grounder.control
            if predicate is Uses and not found:
                break
            for symbol in Native.atoms(control, *form.signature).keys() - self._loaded:
                self._loaded.add(symbol)
                if (row := form.read(symbol)) is None:
                    path, atom = technique.sources[-1].path, Native.symbol(symbol)
                    raise PuzzleError(f"{path}: {atom} needs a cell such as (1,2) after its reason")
                if predicate is not Uses:
                    deduction = found.setdefault(row[0], Deduction(row[0]))
                    entries = deduction.placed if predicate is Placed else deduction.removed
                    entries.append(Entry(*row[1:]))
                elif row[0] in found:
                    found[row[0]].uses.append(row[1])
        for deduction in found.values():
            for items in deduction.placed, deduction.removed, deduction.uses:
                items.sort()
        return sorted(found.values(), key=lambda d: (d.placed, d.removed, d.why))
