"""Run the technique files. Each is settled by grounding alone."""

from collections import defaultdict
from collections.abc import Callable, Collection, Hashable, Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from functools import lru_cache
from itertools import chain, combinations, repeat
from typing import Any, NamedTuple, TypeVar, cast

from clingo import Symbol
from clorm import Predicate

from ...board import cell_entries
from ...kinds.atoms import signature
from ...puzzle import Cell, Entry, PuzzleError
from ...rulebook.dependencies import defined, read
from ...rulebook.library import Source
from ...rulebook.syntax import Code
from ...rulebook.techniques import Repertoire, Technique
from ...rulebook.trees import Signature
from ...rulebook.vocabulary import LAYOUT, PARTNERS
from ..clock import Clock
from ..codec import codec, symbols_of
from ..grounder import Grounder
from ..job import Job
from ..native import Native
from . import position_atoms as forms
from .slots import Slots

T = TypeVar("T")
_QUIET = ["--warn=none"]
_STATE = {
    signature(x): x
    for x in (forms.Open, forms.Known, forms.Candidate, forms.JustPlaced, forms.Changed)
}


@dataclass(slots=True)
class Deduction:
    why: Symbol
    placed: list[int] = field(default_factory=list)
    removed: list[int] = field(default_factory=list)
    cells: list[Cell] = field(default_factory=list)
    """It rests on all that is known of these cells, and on what is known of `entries`."""
    entries: list[int] = field(default_factory=list)
    clues: list[int] = field(default_factory=list)
    names: dict[str, list[Symbol]] = field(default_factory=dict)
    """For further placeholders of its sentence."""


class Group(NamedTuple):
    """Entries of which at least one is in every solution; or, if `exclusive`, at most one."""

    technique: Technique
    why: Symbol
    entries: list[int]
    exclusive: bool


class Groups:
    """Those that the standing techniques list, and which of them hold each entry."""

    def __init__(self, groups: Iterable[Group]) -> None:
        self.all = sorted(groups, key=lambda group: group.entries)
        self.needing: dict[int, list[int]] = defaultdict(list)
        self.excluding: dict[int, list[int]] = defaultdict(list)
        for number, group in enumerate(self.all):
            for entry in group.entries:
                (self.excluding if group.exclusive else self.needing)[entry].append(number)
        self.sizes = [len(group.entries) for group in self.all]


class Pigeonholes(NamedTuple):
    """Sets that each need an entry, and sets that each have room for one. Each has its name."""

    why: Symbol
    needs: list[tuple[Symbol, frozenset[int]]]
    within: list[tuple[Symbol, frozenset[int]]]
    hole_of: dict[int, int]
    needed: frozenset[int]

    def deductions(self, count: int, open_: set[int], placed: set[int]) -> Iterator[Deduction]:
        """Where so many of the first lie within as many of the second, they fill those."""
        narrow = []
        for name, entries in self.needs:
            holes = set(map(self.hole_of.get, entries & open_, repeat(-1)))
            if 0 < len(holes) <= count and -1 not in holes and placed.isdisjoint(entries):
                narrow.append((name, entries, holes))
        for some in combinations(narrow, count):
            if len(filled := set[Any]().union(*(x[2] for x in some))) == count:
                names, sets = zip(*(self.within[k] for k in sorted(filled)))
                own = frozenset[int]().union(*(x[1] for x in some))
                if removed := sorted(open_.intersection(chain(*sets)) - own):
                    words = {"Needs": [x[0] for x in some], "Within": list(names)}
                    yield Deduction(self.why, [], removed, [], sorted(own), [], words)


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

    def __init__(self, job: Job, slots: Slots, repertoire: Repertoire) -> None:
        self.job, self.slots, self._repertoire = job, slots, repertoire
        self._supplied = {*_STATE, *LAYOUT, job.program.given, PARTNERS, *job.program.defines}
        self._kept: dict[Hashable, Any] = {}

    def _once(self, key: Hashable, reads: Collection[Signature], make: Callable[[], T]) -> T:
        """Anew for each puzzle only if it reads the givens, which may be assumptions."""
        grid = self.job.puzzle.grid if self.job.program.given in reads else None
        if key not in self._kept or self._kept[key][0] != grid:
            self._kept[key] = grid, make()
        return cast(T, self._kept[key][1])

    def applies(self, technique: Technique) -> bool:
        for name, arity in sorted(technique.reads - self._supplied):
            self.job.warn(
                f"the techniques that read {name}/{arity} are off, as the rules do not define it; "
                "steps and grades may be harder than they need be"
            )
        return PARTNERS not in technique.reads or bool(self.facts(PARTNERS))

    def facts(self, predicate: Signature) -> list[int]:
        def make() -> list[int]:
            if predicate == self.job.program.given:
                return symbols_of(self.job.kind.given_facts(self.job.puzzle))
            return self.slots.grounder.facts(*predicate)

        return self._once(predicate, [predicate], make)

    def _listed(self, technique: Technique, *predicates: Any) -> Iterator[dict[Any, list[Any]]]:
        facts = tuple(x for p in sorted(technique.reads) for x in self.facts(p))
        self.job.clock.check()
        return map(_listing(technique, facts).__getitem__, predicates)

    def groups(self) -> Groups:
        standing = [t for t in self._repertoire.techniques if t.is_standing and self.applies(t)]

        def found() -> Iterator[Group]:
            for technique in standing:
                lists = self._listed(technique, forms.OneOf, forms.AtMostOne)
                for exclusive, members in zip((False, True), lists):
                    for why, choices in members.items():
                        entries = sorted(self.slots.entries_of(choices), key=abs)
                        # A cell that is no slot may yet be what satisfies it.
                        if exclusive or all(x in self.slots.entries for x, _ in choices):
                            yield Group(technique, why.symbol, entries, exclusive)

        reads = {x for technique in standing for x in technique.reads}
        return self._once(Groups, reads, lambda: Groups(found()))

    def pigeonholes(self, technique: Technique) -> list[Pigeonholes]:
        def found() -> Iterator[Pigeonholes]:
            members, *both = self._listed(technique, forms.EntryOf, forms.Needs, forms.Within)
            sets = {name: frozenset(self.slots.entries_of(x)) for name, x in members.items()}
            for why in both[0]:
                needs, within = (
                    sorted((name.symbol, sets[x]) for name, x in rows[why] if x in sets)
                    for rows in both
                )
                hole_of = {x: k for k, (_, entries) in enumerate(within) for x in entries}
                needed = frozenset[int]().union(*(entries for _, entries in needs))
                yield Pigeonholes(why.symbol, needs, within, hole_of, needed)

        return self._once(technique, technique.reads, lambda: list(found()))


@lru_cache(maxsize=32)
def _listing(technique: Technique, facts: tuple[int, ...]) -> dict[Any, dict[Any, list[Any]]]:
    """The rows of each predicate by their first argument. Puzzles of one shape share them."""
    grounder = Grounder([s.code for s in technique.parsed.statements], _QUIET, facts)
    grounder.ground(Clock() if len(facts) > 10_000 else None)
    found: dict[Any, dict[Any, list[Any]]] = {}
    for predicate in forms.OneOf, forms.AtMostOne, forms.EntryOf, forms.Needs, forms.Within:
        rows = found[predicate] = defaultdict(list)
        for first, *rest in _rows(grounder, predicate, technique, set()):
            rows[first].append(tuple(rest))
    return found


class View:
    """One position. Nothing is ground for a technique until it is asked what it finds."""

    def __init__(self, deducer: Deducer, placed: Collection[int], open_: Collection[int]) -> None:
        self._deducer, self._placed, self._open = deducer, placed, open_
        self._shared: Grounder | None = None
        self._loaded: set[object] = set()

    def _choices(self, entries: Iterable[int]) -> tuple[Entry, ...]:
        return cell_entries(map(self._deducer.slots.choice.__getitem__, entries))

    def ground(self, technique: Technique, news: Mapping[Any, Iterable[Any]]) -> Grounder:
        deducer = self._deducer
        state: dict[Any, Callable[[], Iterable[Any]]] = {
            forms.Open: lambda: zip(dict(self._choices(self._open))),
            forms.Candidate: lambda: self._choices(self._open),
            forms.Known: lambda: self._choices(self._placed),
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
        self, technique: Technique, changed: Iterable[int], just_placed: Iterable[int]
    ) -> list[Deduction]:
        """`changed` has an entry of each slot that has lost one since this technique last ran."""
        news = {
            forms.Changed: zip(dict(self._choices(changed))),
            forms.JustPlaced: self._choices(just_placed),
        }
        grounder, entries_of = self.ground(technique, news), self._deducer.slots.entries_of
        seen = self._loaded if grounder is self._shared else set()
        found: dict[Any, Deduction] = {}
        for predicate in forms.Placed, forms.Removed:
            for why, cell, value in _rows(grounder, predicate, technique, seen):
                one = found.get(why) or found.setdefault(why, Deduction(why.symbol))
                listed = one.placed if predicate is forms.Placed else one.removed
                listed += entries_of([(cell, value)])
        for form in (forms.Uses, forms.UsesEntry, forms.UsesClue) if found else ():
            for why, *rest in _rows(grounder, form, technique, seen):
                if why in found and form is forms.UsesEntry:
                    found[why].entries += entries_of([(rest[0], rest[1])])
                elif why in found:
                    (found[why].cells if form is forms.Uses else found[why].clues).append(rest[0])
        for one in found.values():
            for entries in one.placed, one.removed, one.entries:
                entries.sort(key=abs)
            one.cells.sort()
        return sorted(
            found.values(), key=lambda x: ([*map(abs, x.placed)], [*map(abs, x.removed)], x.why)
        )
