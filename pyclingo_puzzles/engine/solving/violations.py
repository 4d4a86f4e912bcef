"""A solver on which constraints may be broken, and can say which are."""

from collections import defaultdict
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, ExitStack, nullcontext
from dataclasses import replace
from functools import cache, cached_property, partial

from clingo import Function, Number

from ...kinds.atoms import Shaded
from ...puzzle import Cell, Clue, Entry, Puzzle, cell_name, with_regions_placed
from ...results import Violation
from ...rulebook.counting import ASKED, COUNTED, HOLDS, KNOWN, VALUE, locating, narrowed
from ...rulebook.relaxing import BROKEN, SLOT, Constraint, Relaxed, as_cell, fill, in_words, relax
from ...rulebook.shortcuts import Level
from ..clock import Clock, OutOfTime
from ..codec import codec
from ..grounder import Grounder, facts_of
from ..job import Job
from ..native import Native
from .islands import unshaded_pieces
from .shrinking import shrink
from .solver import LONG_SEARCH, Solver

_INSTANCE_BUDGET, _WORTH_SHRINKING = 3000, 150  # conflicts; instances
_MOST_FILLED = 1_000_000  # answer atoms in all: each instance that stays takes a filled grid
# Fillings that have little in common soon show what all of them break.
_SCATTERED = "--sign-def=rnd", "--sign-fix", "--restart-on-model"
_SMALL_SIDE = 12  # above it, grounding for one grid costs less than keeping a solver for all


class Namer:
    """Turns a `_broken` atom into a rule, cells and a sentence."""

    def __init__(self, relaxed: Relaxed, atoms: Callable[[str, int], dict[int, int]]) -> None:
        self._constraints, self._atoms = relaxed.constraints, atoms
        self._named: dict[int, tuple[Constraint, Violation]] = {}

    @cached_property
    def _slots(self) -> dict[tuple[int, int, int], list[str]]:
        slots = defaultdict(list)
        for symbol in sorted(map(Native.symbol, self._atoms(*SLOT))):
            number, variables, position, value = symbol.arguments
            slots[number.number, Native.handle(variables), position.number].append(in_words(value))
        return slots

    def name(self, broken: int, puzzle: Puzzle) -> tuple[Constraint, Violation]:
        if broken in self._named:
            return self._named[broken]
        number, named, variables, slots = Native.symbol(broken).arguments
        constraint = self._constraints[number.number]
        rows, columns = puzzle.size
        found = filter(None, map(as_cell, [*named.arguments, *variables.arguments]))
        cells = [c for c in dict.fromkeys(found) if 1 <= c[0] <= rows and 1 <= c[1] <= columns]
        if constraint.clue is not None and not cells:
            number_of_clue = str(variables.arguments[constraint.clue])
            cells = [
                x
                for k, c in enumerate(puzzle.clues, 1)
                if str(k) == number_of_clue
                for x in c.cells
            ]
        texts = [
            in_words(slot)
            or " or ".join(
                self._slots.get((number.number, Native.handle(variables), k), ["nothing"])
            )
            for k, slot in enumerate(slots.arguments)
        ]
        message = fill(constraint.template, texts) or constraint.name
        if cells and not any(cell_name(cell) in message for cell in cells):
            message = with_cells(message, cells)
        message = with_regions_placed(message, puzzle)
        violation = Violation(constraint.name, tuple(cells), message, constraint.place)
        self._named[broken] = constraint, violation
        return constraint, violation


def with_cells(message: str, cells: list[Cell]) -> str:
    names = ", ".join(map(cell_name, cells[:12])) + ", ..." * (len(cells) > 12)
    return f"{message} ({names})" if cells else message


def _tell(grounder: Grounder, job: Job, placed: list[Entry], name: str) -> None:
    """Say which cells are known, and give their answer atoms this name."""
    holding = [job.kind.arguments(entry) for entry in placed if entry.value]
    with grounder.backend() as backend:
        Native.add_facts(backend, codec(Shaded).symbols([e[:1] for e in placed], KNOWN))
        Native.add_facts(backend, codec(job.kind.answer).symbols(holding, name))


class _Lenient(Solver):
    def __init__(
        self, job: Job, with_givens: bool, level: Level, known: list[Entry] | None = None
    ) -> None:
        """Cells that are `known` can take no other value on this solver."""
        relaxed = relax(job.program, level)
        nodes = narrowed(job.program) if known else relaxed.nodes
        super().__init__(job, nodes, _SCATTERED if level == Level.RESTATED else (), BROKEN)
        self.grounder.add_facts(facts_of(job, with_givens))
        if known:
            _tell(self.grounder, job, known, HOLDS)
        self.ground(job)
        self.warnings = list(
            relaxed.warnings
        )  # clingo's were said of the rules as they are written
        job.warn(*self.warnings)
        self.namer, self.shown = Namer(relaxed, self.atoms), self.atoms(*BROKEN)

    def fixing(self, entries: list[Entry]) -> list[int]:
        """Each value and no other in its cell: "one to a cell" may be relaxed like any rule."""
        by_cell = self.answers.by_cell
        others = (-x for cell, value in entries for v, x in by_cell[cell].items() if v != value)
        return [*map(self.literal, entries), *others]

    def certain(self, assumptions: list[int], clock: Clock, only_one: bool) -> list[int] | None:
        """What is broken however the rest is filled in; None if nothing can be filled in.

        `only_one` is a hint that the assumptions probably leave no choice.
        """
        if only_one:
            found = self.search(assumptions, 2, clock)
            if found.exhausted:
                return found.models[0] if found.models else None
        last: list[list[int]] = []

        def narrow(model: list[int]) -> bool:
            last[:] = [model]
            return bool(model)

        self.configure("solve", "enum_mode", "cautious")
        try:
            outcome = self.run(assumptions, narrow, clock)
        finally:
            self.configure("solve", "enum_mode", "auto")
        if not outcome.exhausted and last != [[]]:
            raise OutOfTime
        return last[0] if last else None

    def blame(
        self, fixed: list[int], atoms: list[int], clock: Clock, budget: int | None = None
    ) -> list[int] | None:
        """Some of these `_broken` atoms whose constraints cannot all hold. None as for `refute`."""
        core = self.refute([*fixed, *(-self.shown[atom] for atom in atoms)], clock, budget)
        return None if core is None else [atom for atom in atoms if -self.shown[atom] in core]


def _lenient(job: Job, level: Level, assuming: bool) -> AbstractContextManager[_Lenient]:
    build = partial(_Lenient, job, not assuming, level)
    return job.workbench.lent(job, f"lenient {level}", build) if assuming else nullcontext(build())


def violations(job: Job, placed: list[Entry], complete: bool) -> tuple[Violation, ...]:
    grid = job.puzzle.grid
    overwrites = any(grid[r - 1][c - 1] not in (0, value) for (r, c), value in placed)
    assuming = not overwrites and job.workbench.assumes_givens(job)
    with ExitStack() as stack:
        whole = cache(lambda: stack.enter_context(_lenient(job, Level.RESTATED, assuming)))
        large = job.kind.fills and max(job.puzzle.size) > _SMALL_SIDE
        solver = _Lenient(job, not assuming, Level.RESTATED, placed) if large else whole()
        broken = solver.certain(solver.fixing(placed), job.clock, complete)
        found = list(_named(job, solver, broken or [], placed, whole))
        if broken is None or (complete and not found):
            found = _jointly(job, whole(), placed)
    return tuple(sorted(dict.fromkeys(found), key=lambda v: (v.cells, v.rule, v.message)))


def refuting(job: Job, givens: list[Entry], clues: tuple[Clue, ...]) -> tuple[Violation, ...]:
    """Instances of the rules that no grid with just these givens and clues can all keep.

    There are none if the proof takes the shortcuts for long searches, which name no instance.
    """
    job = job.with_only(givens, clues)
    assuming = job.workbench.assumes_givens(job)
    with _lenient(job, Level.IMPLIED, assuming) as solver:
        fixed = list(map(solver.literal, givens)) if assuming else []
        refute = partial(solver.blame, fixed, clock=job.clock, budget=_INSTANCE_BUDGET)
        most = LONG_SEARCH if job.program.spares_shortcuts else None
        if not (atoms := solver.blame(fixed, list(solver.shown), job.clock, most)):
            return ()
        while (fewer := refute(atoms[::-1])) is not None and len(fewer) < 0.9 * len(atoms):
            atoms = fewer
        if len(atoms) <= min(_WORTH_SHRINKING, _MOST_FILLED // (len(solver.answers.atoms) or 1)):
            atoms = shrink(atoms, refute)
        named = [solver.namer.name(atom, job.puzzle)[1] for atom in atoms]
    return tuple(sorted(dict.fromkeys(named), key=lambda v: (v.rule, v.cells, v.message)))


def _cause(job: Job, solver: _Lenient, placed: list[Entry], holding: list[int]) -> list[Entry]:
    """The fewest placed cells that keep these constraints from all holding."""

    def refute(some: list[Entry]) -> list[Entry] | None:
        core = solver.refute([*holding, *solver.fixing(some)], job.clock)
        return (
            None if core is None else [e for e in some if not core.isdisjoint(solver.fixing([e]))]
        )

    return shrink(refute(placed) or [], refute)


def _counted(job: Job, values: range, broken: list[int], placed: list[Entry]) -> list[list[Cell]]:
    """The cells behind each breach, where grounding alone can tell. It asks the solver nothing."""
    program = job.program
    grounder = Grounder(program.parsed, locating(program), ["--warn=none", *program.arguments])
    grounder.add_facts(facts_of(job, givens=True))
    _tell(grounder, job, placed, program.answer[0])
    keys = [tuple(Native.arguments(atom)[::2]) for atom in broken]
    with grounder.backend() as backend:
        Native.add_facts(backend, Native.functions(ASKED, keys))
        Native.add_facts(backend, (Native.handle(Function(VALUE, [Number(v)])) for v in values))
    grounder.ground(job.clock)
    found: dict[tuple[int, ...], list[Cell]] = defaultdict(list)
    for symbol in grounder.facts(*COUNTED):
        found[tuple(Native.arguments(symbol)[:2])] += codec(Shaded).read(symbol) or ()
    return [sorted(found[key]) for key in keys]


def _named(
    job: Job,
    solver: _Lenient,
    broken: list[int],
    placed: list[Entry],
    whole: Callable[[], _Lenient],
) -> Iterator[Violation]:
    """`whole()` is a solver on which a placed cell can be emptied again."""
    islands_named, nowhere = False, dict[int, Violation]()
    for atom in broken:
        constraint, violation = solver.namer.name(atom, job.puzzle)
        tags = constraint.statement.tags
        if ("islands" in tags or "shaded islands" in tags) and not job.kind.fills:
            if islands_named:
                continue
            # The rule measures from one root, which may itself be on the island.
            walls = placed if "islands" in tags else [Entry(x, 1 - v) for x, v in placed]
            if islands := unshaded_pieces(job.puzzle.size, walls)[1:]:
                islands_named = True
                bare = replace(violation, message=constraint.template or constraint.name)
                yield from (_located(bare, island) for island in islands)
                continue
        if violation.cells:
            yield violation
        else:
            nowhere[atom] = violation
    counted = _counted(job, solver.answers.values, list(nowhere), placed) if nowhere else []
    for (atom, violation), cells in zip(nowhere.items(), counted):
        cells = cells or [e.cell for e in _cause(job, whole(), placed, [-whole().shown[atom]])]
        yield _located(violation, cells)


def _located(violation: Violation, cells: list[Cell]) -> Violation:
    return replace(violation, cells=tuple(cells), message=with_cells(violation.message, cells))


def _jointly(job: Job, solver: _Lenient, placed: list[Entry]) -> list[Violation]:
    """No one constraint is to blame, as when a rule makes guesses of its own."""
    fixed = solver.fixing(placed)
    refute = partial(solver.blame, fixed, clock=job.clock)
    atoms = shrink(refute(list(solver.shown)) or [], refute)
    cells = [e.cell for e in _cause(job, solver, placed, [-solver.shown[a] for a in atoms])]
    named = [solver.namer.name(atom, job.puzzle)[1] for atom in atoms]
    found = [v if v.cells else _located(v, cells) for v in named]
    files = ", ".join(source.path for source in job.program.sources if source.added) or "the rules"
    return found or [_located(Violation(files, (), f"not allowed by {files}"), cells)]
