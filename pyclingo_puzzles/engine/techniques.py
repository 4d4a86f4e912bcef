"""Run the technique files against a position. Each is settled by grounding alone."""

import re
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import lru_cache
from typing import Any

from clingo import ast
from clingo.ast import AST, ASTType

from ..puzzle import Cell, Entry, PuzzleError
from . import capi, syntax
from .constraints import in_words
from .control import Grounder
from .job import Job
from .library import Library, Source
from .program import Program, parse
from .solver import Solver

_STATE = {("open", 1), ("known", 2), ("candidate", 2), ("just_placed", 2)}
_RESULTS = ("place", 3), ("remove", 3), ("uses", 2)


@dataclass(frozen=True, eq=False)
class Technique:
    name: str
    weight: float
    sources: tuple[Source, ...]
    """Its own file last, after what that includes."""

    def sentence(self, why: int) -> str:
        term = capi.symbol(why)
        for key, template in self.sources[-1].tags.items():
            head = re.fullmatch(r"(\w+)(?:\((.*)\))?", key)
            if head and term.match(head[1], len(names := re.findall(r"\w+", head[2] or ""))):
                words = dict(zip(names, map(in_words, term.arguments)))
                return re.sub(r"\{(\w+)\}", lambda m: words.get(m[1], m[0]), template)  # noqa: B023
        return self.sources[-1].summary


@dataclass
class Deduction:
    why: int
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
) -> tuple[Program, dict[str, tuple[list[AST], set[syntax.Signature]]]]:
    """For each file, its rules as a part of their own, and the predicates that it is given."""
    program = parse(tuple({s.path: s for t in techniques for s in t.sources}.values()))
    made = {sig for s in program.statements for sig in syntax.defined(s.node)}
    parts = {}
    for number, source in enumerate(program.sources):
        nodes = [s.node for s in program.statements if s.source.path == source.path]
        rules = (node for node in nodes if node.ast_type == ASTType.Rule)
        reads = set(map(syntax.signature, syntax.atoms(rules))) - made
        parts[source.path] = [ast.Program(syntax.NOWHERE, f"part{number}", []), *nodes], reads
    return program, parts


class Deducer:
    """Knows a puzzle's fixed facts, which it takes from the ground rules."""

    def __init__(self, job: Job, rules: Solver) -> None:
        self.job, self.techniques = job, load(job.library, job.puzzle.kind)
        self.program, self.parts = _parts(self.techniques)
        self._rules = rules
        self._fixed: dict[syntax.Signature, list[int]] = {}

    def facts(self, signature: syntax.Signature) -> list[int]:
        if signature not in self._fixed:
            atoms, true = self._rules.atoms(*signature), self._rules.true
            shown = signature[0] == self.job.kind.given.meta.name  # these are switches there
            self._fixed[signature] = [s for s, literal in atoms.items() if shown or literal == true]
        return self._fixed[signature]


class View:
    """One position. Nothing is ground for a technique until it is asked what it finds."""

    def __init__(
        self, deducer: Deducer, known: dict[Cell, int], candidates: dict[Cell, set[int]]
    ) -> None:
        self._deducer, self._known, self._candidates = deducer, known, candidates
        self._grounder = Grounder(deducer.program, [], ["--warn=none"])
        self._loaded: set[object] = set()

    def find(self, technique: Technique, just_placed: Iterable[Entry] = ()) -> list[Deduction]:
        deducer, loaded, term = self._deducer, self._loaded, capi.term
        left = self._candidates.items()
        state: dict[str, Iterable[tuple[int, ...]]] = {
            "open": ((term(cell),) for cell, _ in left),
            "candidate": ((term(cell), term(v)) for cell, values in left for v in values),
            "known": ((term(cell), term(value)) for cell, value in self._known.items()),
            "just_placed": ((term(cell), term(value)) for cell, value in just_placed),
        }
        clock = deducer.job.clock
        clock.check()
        for source in technique.sources:
            if source.path not in loaded:
                nodes, reads = deducer.parts[source.path]
                if reads - loaded:
                    with self._grounder.backend() as backend:
                        for signature in reads - loaded:
                            if signature in _STATE:
                                capi.add_facts(backend, signature[0], state[signature[0]])
                            else:
                                capi.add_symbols(backend, deducer.facts(signature))
                loaded |= {source.path, *reads}
                self._grounder.add(nodes)
                large = len(self._known) + len(left) > 2500
                self._grounder.ground(clock if large else None, nodes[0].name)
        return _deductions(self._grounder, loaded)


def _deductions(grounder: Grounder, seen: set[object]) -> list[Deduction]:
    rows: dict[str, dict[int, list[Any]]] = {}
    for name, arity in _RESULTS:
        rows[name] = defaultdict(list)
        if name != "uses" or rows["place"] or rows["remove"]:
            for symbol in capi.atoms(grounder.control, name, arity).keys() - seen:
                seen.add(symbol)
                why, *rest = capi.arguments(symbol)
                rows[name][why].append(tuple(map(capi.value, rest)))
    found = [
        Deduction(
            why,
            sorted(Entry(*row) for row in rows["place"].get(why, ())),
            sorted(Entry(*row) for row in rows["remove"].get(why, ())),
            sorted(cell for (cell,) in rows["uses"].get(why, ())),
        )
        for why in rows["place"].keys() | rows["remove"].keys()
    ]
    return sorted(found, key=lambda d: (d.placed, d.removed, capi.symbol(d.why)))
