"""Run the technique files. Each is settled by grounding alone."""

from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from functools import lru_cache
from typing import Any, NamedTuple

from clingo import Symbol
from clorm import Predicate

from ...board import Choice, Slot, cell_entries, only_cells
from ...kinds.atoms import signature
from ...puzzle import Cell, PuzzleError
from ...rulebook.dependencies import defined, read
from ...rulebook.library import Source
from ...rulebook.syntax import Code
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
    placed: list[Choice] = field(default_factory=list)
    removed: list[Choice] = field(default_factory=list)
    cells: list[Cell] = field(default_factory=list)
    """It rests on all that is known of these cells, and on what is known of `entries`."""
    entries: list[Choice] = field(default_factory=list)
    clues: list[int] = field(default_factory=list)


class Group(NamedTuple):
    """Entries of which at least one is in every solution; or, if `exclusive`, at most one."""

    technique: Technique
    why: Symbol
    entries: list[Choice]
    exclusive: bool


@lru_cache(maxsize=256)
def _parts(technique: Technique) -> list[tuple[Source, list[Code], set[Signature]]] | None:
    """Each file's rules and inputs, helpers first, so that techniques can share their grounding.

    None if it needs a grounder of its own, as when a helper reads what the technique defines.
    """
    parts, later = [], defined(technique.parsed.statements)
    for source in reversed(technique.sources):
        own = [s for s in technique.parsed.statements if s.source == source]
        later -= defined(own)
        if read(own) & {*later, signature(forms.Changed)}:
            return None
        parts.append((source, [s.code for s in own], read(own) & technique.reads))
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
    grounder = Grounder([s.code for s in technique.parsed.statements], _QUIET, facts)
    grounder.ground(Clock() if len(facts) > 10_000 else None)
    groups: list[Group] = []
    for predicate in forms.OneOf, forms.AtMostOne:
        members = defaultdict(list)
        for why, cell, value in _rows(grounder, predicate, technique, set()):
            members[why].append(Choice(cell, value))
        exclusive = predicate is forms.AtMostOne
        groups += (Group(technique, why.symbol, sorted(x), exclusive) for why, x in members.items())
    return groups


class View:
    """One position. Nothing is ground for a technique until it is asked what it finds."""

    def __init__(
        self,
        deducer: Deducer,
        known: Mapping[Slot, int],
        candidates: Mapping[Slot, Collection[int]],
    ) -> None:
        self._deducer, self._known, self._candidates = deducer, known, candidates
        self._shared: Grounder | None = None
        self._loaded: set[object] = set()

    def ground(self, technique: Technique, news: Mapping[Any, Iterable[Any]]) -> Grounder:
        deducer, left = self._deducer, self._candidates
        state: dict[Any, Callable[[], Iterable[Any]]] = {
            forms.Open: lambda: zip(only_cells(left)),
            forms.Candidate: lambda: ((x, value) for x in only_cells(left) for value in left[x]),
            forms.Known: lambda: cell_entries(self._known.items()),
        }
        deducer.job.clock.check()
        if parts := _parts(technique):
            grounder = self._shared = self._shared or Grounder([], _QUIET)
            loaded = self._loaded
        else:
            codes = [s.code for s in technique.parsed.statements]
            grounder, loaded = Grounder([], _QUIET), set()
            parts = [(technique.sources[0], codes, technique.reads)]
        rows, columns = deducer.job.puzzle.size
        for source, codes, reads in parts:
            if source.path not in loaded:
                for predicate in reads - loaded:
                    if form := _STATE.get(predicate):
                        listed = state[form]() if form in state else news[form]
                        grounder.add_facts(codec(form).symbols(list(listed)))
                    else:
                        grounder.add_facts(deducer.facts(predicate))
                loaded |= {source.path, *reads}
                part = f"part{len(loaded)}"
                grounder.add([Code(f"#program {part}."), *codes])
                grounder.ground(deducer.job.clock if rows * columns > 2500 else None, part)
        return grounder

    def find(
        self, technique: Technique, changed: Iterable[Slot], just_placed: Iterable[Choice] = ()
    ) -> list[Deduction]:
        """`changed` are the cells that have lost a candidate since this technique last looked."""
        grounder = self.ground(
            technique,
            {forms.Changed: zip(only_cells(changed)), forms.JustPlaced: cell_entries(just_placed)},
        )
        seen = self._loaded if grounder is self._shared else set()
        found: dict[Any, Deduction] = {}
        for predicate in forms.Placed, forms.Removed:
            for why, cell, value in _rows(grounder, predicate, technique, seen):
                one = found.get(why) or found.setdefault(why, Deduction(why.symbol))
                (one.placed if predicate is forms.Placed else one.removed).append(
                    Choice(cell, value)
                )
        for form in (forms.Uses, forms.UsesEntry, forms.UsesClue) if found else ():
            for why, *rest in _rows(grounder, form, technique, seen):
                if why in found:
                    one = found[why]
                    if form is forms.UsesEntry:
                        one.entries.append(Choice(*rest))
                    else:
                        (one.cells if form is forms.Uses else one.clues).append(rest[0])
        for one in found.values():
            for items in one.placed, one.removed, one.cells, one.entries, one.clues:
                items.sort()
        return sorted(found.values(), key=lambda d: (d.placed, d.removed, d.why))
