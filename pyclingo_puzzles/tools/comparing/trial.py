"""One side against another: shape after shape, and then the race."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from itertools import permutations
from typing import Any

from ...engine import Clock, Job, OutOfTime
from ...engine.answers import answer_symbols
from ...engine.comparing.witness import confirmed
from ...kinds import KINDS, kind_named
from ...options import WORKBENCH, Options, clock_of, tuning_of, whole
from ...puzzle import Puzzle, PuzzleError, joined, label
from ...results import CompareResult, RaceTotals, Witness
from ...rulebook.program import Program
from . import extents, race
from .search import GLANCE, PATIENCE, Bounds, Differs, Pair, ShapeSearch
from .sides import Side, Subject, constants, programs
from .subjects import remarks, subjects

Sizes = list[tuple[int, int]]


@dataclass
class Trial:
    first: Side
    second: Side
    asked: Puzzle
    """It holds the call's kind, rules and constants."""
    options: Options
    first_runs: dict[Any, tuple[RaceTotals, list[race.Run]]]
    """The first side's part in the race, which all its trials share."""
    proved: dict[str, str] = field(default_factory=dict)
    bounds: Bounds = field(default_factory=Bounds)
    heard: dict[str, None] = field(default_factory=dict)
    notes: dict[str, None] = field(default_factory=dict)
    gaps: list[str] = field(default_factory=list)
    """Why what was proved may say nothing about the rules."""
    aside: str = ""
    """What there is to say of the witness."""

    def result(self, sizes: Sizes, racing: list[Puzzle]) -> CompareResult:
        hint = racing[0].kind if racing else None
        found = subjects(self.first, self.second, self.asked.kind, hint, self.asked.rules)
        self.notes = dict.fromkeys(remarks(self.first, self.second))
        clock, witness, timed_out = clock_of(self.options), None, False
        try:
            for subject in found:
                if witness := self._search(subject, sizes, clock, len(found) > 1):
                    witness = self._as_printed(witness, subject, sizes, clock, len(found) > 1)
                    break
        except OutOfTime:
            timed_out = True
        totals, raced = self._race(found[0], racing) if racing else ((), None)
        witness = witness or raced
        kinds = {subject.kind for subject in found}
        return CompareResult(
            self.second.name,
            self.first.name,
            "differs" if witness else "unknown" if timed_out or self.gaps else "same",
            witness.source.kind if witness else kinds.pop() if len(kinds) == 1 else None,
            tuple(self.proved),
            tuple(self.proved.values()),
            witness,
            totals,
            self.aside if witness or timed_out else "\n".join(self.gaps or self.notes),
            timed_out or any("unknown" in x.statuses or "solved" in x.statuses for x in totals),
            tuple(self.heard),
            str(self.bounds),
        )

    def _jobs(self, subject: Subject, puzzle: Puzzle, clock: Clock) -> list[tuple[Job, Job]]:
        """The first side's job with each of the second's."""
        kind, tuning = kind_named(subject.kind, self.first.files), tuning_of(self.options)
        const = tuple((dict(puzzle.const) | dict(constants(self.second))).items())
        threads = whole("threads", self.options.get("threads", 1), 1, 64)
        [one], others = (
            programs(side, other, subject, kind, const, tuning)
            for side, other in permutations((self.first, self.second))
        )
        for name, _ in const:
            if name not in one.values and name not in others[0].values:
                one.parsed.values([(name, "0")])  # which refuses it

        def job(side: Side, program: Program) -> Job:
            self.heard.update(dict.fromkeys(program.warnings))
            for path, mark in program.renewals.items():
                if path == side.given:
                    self.notes[f"To turn it on again, set its fingerprint to {mark}."] = None
            return Job(puzzle, kind, side.files, program, WORKBENCH, clock, threads, self.heard)

        return [(job(self.first, one), job(self.second, other)) for other in others]

    def _as_printed(
        self, witness: Witness, subject: Subject, sizes: Sizes, clock: Clock, several: bool
    ) -> Witness:
        """Prefer a witness with a number in every cell, if printed puzzles have one.

        Many encodings count on that.
        """
        kind = kind_named(subject.kind, self.first.files)
        if kind.has_own_numbering and not all(map(all, witness.source.grid)):
            with suppress(OutOfTime):
                if found := self._search(subject, sizes, clock, several, full=True):
                    return found
                self.aside = "No difference was found with a number in every cell."
        return witness

    def _search(
        self, subject: Subject, sizes: Sizes, clock: Clock, several: bool, full: bool = False
    ) -> Witness | None:
        """With the constants as they stand, and then with each at other values."""
        template = replace(self.asked, kind=subject.kind, rules=subject.rules)
        pairs = self._jobs(subject, template, clock)
        about = [*([subject.kind] if several else []), *subject.rules]
        if left_out := extents.left_out(pairs[0]):
            self.notes[left_out] = None
        fixed = dict([*template.const, *constants(self.second)])
        try:
            searches = self._on_shapes(pairs, sizes, full, about, None)
            for search in searches:
                self.bounds.add(search.size, search.cover)
            self._note_gaps(pairs[0], searches, bool(sizes))
            defaults = pairs[0][0].program.values | pairs[0][1].program.values
            for name, value in extents.other_constants(pairs[0], fixed):
                changed = replace(template, const=tuple(sorted([*template.const, (name, value)])))
                if self._vary(self._jobs(subject, changed, clock), sizes, full, about, name):
                    self.bounds.constants.setdefault(name, {defaults[name]}).add(value)
        except Differs as found:
            return self._confirmed(found.pair, *found.difference)
        return None

    def _vary(
        self, pairs: Sequence[Pair], sizes: Sizes, full: bool, about: list[str], constant: str
    ) -> bool:
        """Whether they are proved the same on a grid that has solutions under this constant."""
        setting = f"{constant}={dict(pairs[0][0].puzzle.const)[constant]}"
        larger = [] if sizes or self.gaps else extents.larger_sizes(pairs[0])
        for some in sizes, *([size] for size in larger):
            searches = self._on_shapes(
                pairs, some, full, about, None if sizes else PATIENCE, setting
            )
            if any(search.solvable for search in searches):
                return True
        self.notes[f"With {setting}, no grid that has a solution is proved."] = None
        return False

    def _on_shapes(
        self,
        pairs: Sequence[Pair],
        sizes: Sizes,
        full: bool,
        about: list[str],
        effort: int | None,
        setting: str = "",
    ) -> list[ShapeSearch]:
        """The searches that proved something. `setting` is a constant beyond its default.

        On the default sizes, an `effort` of None lasts only until something is proved.
        """
        jobs, done = pairs[0], list[ShapeSearch]()
        for shape in (
            x for size in sizes or extents.sizes(jobs) for x in extents.shapes(jobs, size)
        ):
            usual = f"{shape.name} ({', '.join(map(label, about))})" if about else shape.name
            name = f"{usual}, with {setting}" if setting else usual
            search = ShapeSearch(pairs, shape, full)
            # Rules for square grids need not say so: they just have no oblong solutions.
            if not sizes and len(set(shape.puzzle.size)) > 1 and not search.has_solutions():
                continue
            if not search.run(effort):
                self.notes[f"{name} is not proved: it takes longer, so ask for that size."] = None
                effort = GLANCE  # the rest are harder still, but may differ at a glance
                continue
            if search.cover.unproved:
                self.notes[f"Not proved on {name}: {joined(search.cover.unproved)}."] = None
            covers = f"{search.cover}{'' if search.solvable else '; none has a solution'}"
            if not setting or (search.solvable and covers != self.proved.get(usual)):
                self.proved[name] = covers
            if search.solvable and not sizes:
                effort = effort or PATIENCE
            done.append(search)
        return done

    def _note_gaps(self, jobs: Pair, searches: list[ShapeSearch], has_sizes: bool) -> None:
        met = {name for search in searches for name in search.met}
        if not (has_sizes or any(search.solvable for search in searches)):
            self.gaps.append(f"{self.first.name} has no solution this small: name a larger size.")
        elif unmet := sorted(extents.clue_forms(jobs).keys() - met):
            self.gaps.append(f"No {joined(unmet, 'or')} clue that was tried has a solution.")

    def _witness(
        self, pair: Sequence[Job], puzzle: Puzzle, answer: list[int], accepting: int
    ) -> Witness | None:
        sides = [self.first, self.second][:: -1 if accepting else 1]
        one, other = (replace(job, puzzle=puzzle) for job in pair[:: -1 if accepting else 1])
        if not (found := confirmed(one, other, answer)):
            return None
        if self.first.form == "folder":  # a kind may be there alone
            puzzle = replace(puzzle, encodings=self.first.given)
        solution, violations = found
        drawn = solution.sides("line"), solution.sides("border")
        return Witness(puzzle, solution.grid, sides[0].name, sides[1].name, violations, *drawn)

    def _confirmed(
        self, pair: Sequence[Job], puzzle: Puzzle, answer: list[int], accepting: int
    ) -> Witness:
        pair = [replace(job, clock=clock_of(self.options)) for job in pair]  # too good to lose
        if witness := self._witness(pair, puzzle, answer, accepting):
            return witness
        raise PuzzleError(
            f"{self.second.name}: a difference did not hold when both sides were run on it; "
            "the rules act otherwise when the puzzle is left open, so they cannot be compared"
        )

    def _race(
        self, subject: Subject, racing: list[Puzzle]
    ) -> tuple[tuple[RaceTotals, ...], Witness | None]:
        """Each side's totals, and a witness if a solution of one side is none to the other."""
        runs: tuple[list[race.Run], list[race.Run]] = [], []
        witness, key = None, (subject, constants(self.second))
        earlier = self.first_runs.get(
            key
        )  # the first side runs once, however many it is put against
        for k, puzzle in enumerate(racing):
            if puzzle.kind != subject.kind and subject.kind in KINDS:
                raise PuzzleError(
                    f"{puzzle.name or 'a puzzle'} is no {subject.kind}, but a {label(puzzle.kind)}"
                )
            pair = self._racing(subject, replace(puzzle, kind=subject.kind))
            for side, job in enumerate(pair):
                job.clock = clock_of(self.options)
                runs[side].append(earlier[1][k] if earlier and not side else race.run(job))
            for side in 0, 1:
                for job in pair:
                    job.clock = clock_of(self.options)
                with suppress(OutOfTime, PuzzleError):  # the race has said so
                    for found in runs[side][k].solutions:
                        if not witness and found not in runs[1 - side][k].solutions:
                            witness = self._witness(
                                pair, job.puzzle, answer_symbols(job.board, found.choices()), side
                            )
        first, _ = self.first_runs.setdefault(key, (race.totals(self.first.name, runs[0]), runs[0]))
        return (first, race.totals(self.second.name, runs[1])), witness

    def _racing(self, subject: Subject, puzzle: Puzzle) -> tuple[Job, Job]:
        """With the puzzle's own rules, and ours for each clue that neither side reads."""
        subject = Subject(subject.kind, tuple(dict.fromkeys([*subject.rules, *puzzle.rules])))
        pair = self._jobs(subject, puzzle, Clock())[-1]
        pair[0].kind.validate(puzzle)
        names = dict.fromkeys(clue.rule for clue in puzzle.clues)
        called = [x for x in names if not any(x in job.program.clue_names for job in pair)]
        subject = subject._replace(rules=(*subject.rules, *called))
        return self._jobs(subject, puzzle, Clock())[-1] if called else pair
