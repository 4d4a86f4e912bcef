"""Run the technique files. Each is settled by grounding alone."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from functools import lru_cache
from typing import Any, NamedTuple

from clingo import Symbol, ast
from clingo.ast import AST
from clorm import Predicate

from ...kinds.atoms import signature
from ...puzzle import Cell, Entry, PuzzleError
from ...rulebook.dependencies import defined, read
from ...rulebook.library import Source
from ...rulebook.syntax import NOWHERE
from ...rulebook.techniques import Technique
from ...rulebook.trees import Signature
from ...rulebook.vocabulary import LAYOUT, PARTNERS
from ..clock import Clock
from ..codec import codec
from ..grounder import Grounder
from ..job import Job
from ..native import Native
from ..solving.solver import Solver
from . import position_atoms as forms

_QUIET = ["--warn=none"]
_STATE = {
    signature(x): x
    for x in (forms.Open, forms.Known, forms.Candidate, forms.JustPlaced, forms.Changed)
}


@dataclass(slots=True)
class Deduction:
    why: Symbol
    placed: list[Entry] = field(default_factory=list)
    removed: list[Entry] = field(default_factory=list)
    cells: list[Cell] = field(default_factory=list)
    """It rests on all that is known of these cells, and on what is known of `entries`."""
    entries: list[Entry] = field(default_factory=list)
    clues: list[int] = field(default_factory=list)


class Group(NamedTuple):
    """Entries of which at least one is in every solution; or, if `exclusive`, at most one."""

    technique: Technique
    why: Symbol
    entries: list[Entry]
    exclusive: bool


@lru_cache(maxsize=256)
def _parts(technique: Technique) -> list[tuple[Source, list[AST], set[Signature]]] | None:
    """Each file's rules and inputs, helpers first, so that techniques can share their grounding.

    None if it needs a grounder of its own, as when a helper reads what the technique defines.
    """
    parts, later = [], defined(technique.parsed.statements)
    for source in reversed(technique.sources):
        own = [s for s in technique.parsed.statements if s.source == source]
        later -= defined(own)
        if read(own) & {*later, signature(forms.Changed)}:
            return None
        nodes = [
            ast.Program(NOWHERE, f"part{hash(source.path) & 0xFFFFFFFFFF}", []),
            *(s.node for s in own),
        ]
        parts.append((source, nodes, read(own) & technique.reads))
    return parts


def _rows(
    grounder: Grounder, predicate: type[Predicate], technique: Technique, seen: set[object]
) -> Iterator[Any]:
    form = codec(predicate)
    for symbol in Native.atoms(grounder.control, *form.signature).keys() - seen:
        seen.add(symbol)
        if (row := form.read(symbol)) is None:
            path, atom = technique.sources[0].path, Native.symbol(symbol)
            raise PuzzleError(f"{path}: {atom} needs a cell such as (1,2) after its reason")
        yield row


class Deducer:
    """Knows a puzzle's fixed facts, which it takes from the ground rules."""

    def __init__(self, job: Job, rules: Solver) -> None:
        self.job, self._rules = job, rules
        self._fixed: dict[Signature, list[int]] = rules.memo.setdefault("facts", {})
        self._supplied = {*_STATE, *LAYOUT, job.program.given, PARTNERS, *job.program.defines}
        self._givens: list[int] | None = None

    def applies(self, technique: Technique) -> bool:
        for name, arity in sorted(technique.reads - self._supplied):
            self.job.warn(
                f"the techniques that read {name}/{arity} are off, as the rules do not define it; "
                "steps and grades may be harder than they need be"
            )
        return PARTNERS not in technique.reads or bool(self.facts(PARTNERS))

    def facts(self, predicate: Signature) -> list[int]:
        if predicate == self.job.program.given:  # not facts there, but switches or assumptions
            if self._givens is None:
                ((given, rows),) = self.job.kind.given_facts(self.job.puzzle).items()
                self._givens = codec(given).symbols(rows)
            return self._givens
        if predicate not in self._fixed:
            self._fixed[predicate] = self._rules.grounder.facts(*predicate)
        return self._fixed[predicate]

    def listing(self, technique: Technique) -> "Listing":
        return technique, tuple(x for p in sorted(technique.reads) for x in self.facts(p))


Listing = tuple[Technique, tuple[int, ...]]
"""A standing technique with the facts that it reads, which puzzles of one shape often share."""


@lru_cache(maxsize=32)
def listed(listing: Listing) -> list[Group]:
    technique, facts = listing
    grounder = Grounder(technique.parsed, [s.node for s in technique.parsed.statements], _QUIET)
    with grounder.backend() as backend:
        Native.add_facts(backend, facts)
    grounder.ground(Clock() if len(facts) > 10_000 else None)
    groups: list[Group] = []
    for predicate in forms.OneOf, forms.AtMostOne:
        members = defaultdict(list)
        for why, cell, value in _rows(grounder, predicate, technique, set()):
            members[why].append(Entry(cell, value))
        exclusive = predicate is forms.AtMostOne
        groups += (Group(technique, why.symbol, sorted(x), exclusive) for why, x in members.items())
    return groups


class View:
    """One position. Nothing is ground for a technique until it is asked what it finds."""

    def __init__(
        self,
        deducer: Deducer,
        known: Mapping[Cell, int],
        candidates: Mapping[Cell, Collection[int]],
    ) -> None:
        self._deducer, self._known, self._candidates = deducer, known, candidates
        self._shared: Grounder | None = None
        self._loaded: set[object] = set()

    def ground(self, technique: Technique, news: Mapping[Any, Iterable[Any]]) -> Grounder:
        deducer, left = self._deducer, self._candidates
        state: dict[Any, Iterable[Any]] = {
            forms.Open: zip(left),
            forms.Candidate: ((cell, value) for cell, values in left.items() for value in values),
            forms.Known: self._known.items(),
            **news,
        }
        deducer.job.clock.check()
        parts, loaded = _parts(technique), self._loaded
        if parts and self._shared:
            grounder = self._shared
            grounder.parsed = technique.parsed
        else:
            grounder = Grounder(technique.parsed, [], _QUIET)
        if parts:
            self._shared = grounder
        else:
            nodes = [
                ast.Program(NOWHERE, "base", []),
                *(s.node for s in technique.parsed.statements),
            ]
            parts, loaded = [(technique.sources[0], nodes, technique.reads)], set()
        rows, columns = deducer.job.puzzle.size
        for source, nodes, reads in parts:
            if source.path not in loaded:
                if new := reads - loaded:
                    with grounder.backend() as backend:
                        for predicate in new:
                            if form := _STATE.get(predicate):
                                symbols = codec(form).symbols(list(state.get(form, ())))
                            else:
                                symbols = deducer.facts(predicate)
                            Native.add_facts(backend, symbols)
                loaded |= {source.path, *reads}
                grounder.add(nodes)
                grounder.ground(deducer.job.clock if rows * columns > 2500 else None, nodes[0].name)
        return grounder

    def find(
        self, technique: Technique, changed: Iterable[Cell], just_placed: Iterable[Entry] = ()
    ) -> list[Deduction]:
        """`changed` are the cells that have lost a candidate since this technique last looked."""
        grounder = self.ground(
            technique, {forms.Changed: zip(changed), forms.JustPlaced: just_placed}
        )
        seen = self._loaded if grounder is self._shared else set()
        found: dict[Any, Deduction] = {}
        for predicate in forms.Placed, forms.Removed:
            for why, cell, value in _rows(grounder, predicate, technique, seen):
                one = found.get(why) or found.setdefault(why, Deduction(why.symbol))
                (one.placed if predicate is forms.Placed else one.removed).append(
                    Entry(cell, value)
                )
        for form in (forms.Uses, forms.UsesEntry, forms.UsesClue) if found else ():
            for why, *rest in _rows(grounder, form, technique, seen):
                if why in found:
                    one = found[why]
                    if form is forms.UsesEntry:
                        one.entries.append(Entry(*rest))
                    else:
                        (one.cells if form is forms.Uses else one.clues).append(rest[0])
        for one in found.values():
            for items in one.placed, one.removed, one.cells, one.entries, one.clues:
                items.sort()
        return sorted(found.values(), key=lambda d: (d.placed, d.removed, d.why))
