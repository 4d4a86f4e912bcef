"""A solver on which constraints may be broken, and can say which are."""

from collections import defaultdict
from collections.abc import Callable, Collection, Iterator, Sequence
from contextlib import AbstractContextManager, ExitStack, nullcontext
from dataclasses import replace
from functools import cache, partial

from clingo import Function, Number

from ...board import Choice, Layer, Side, Slot, cell_entries, only_sides, side_entries
from ...kinds.atoms import Shaded, answer_facts
from ...puzzle import Entry, SideEntry
from ...results import Violation
from ...rulebook.counting import ASKED, COUNTED, HOLDS, KNOWN, VALUE, locating, narrowed
from ...rulebook.relaxing import BROKEN, Constraint, relax
from ...rulebook.shortcuts import Level
from ..clock import Clock, OutOfTime
from ..codec import codec, symbols_of
from ..grounder import Grounder
from ..job import Job
from ..naming import Namer, located
from ..native import Native
from .givens import are_assumptions
from .islands import loose_strokes, unshaded_pieces
from .shrinking import shrink
from .solver import LONG_SEARCH, Solver

_INSTANCE_BUDGET, _WORTH_SHRINKING = 3000, 150  # conflicts; instances
_MOST_FILLED = 1_000_000  # answer atoms in all: each instance that stays takes a filled grid
# Fillings that have little in common soon show what all of them break.
_SCATTERED = "--sign-def=rnd", "--sign-fix", "--restart-on-model"
_SMALL_SIDE = 12  # above it, grounding for one grid costs less than keeping a solver for all


def _known(job: Job, placed: list[Choice], name: str) -> list[int]:
    """Facts that say which cells are known, with their answer atoms under this name."""
    in_cells = cell_entries(placed)
    facts = codec(Shaded).symbols([(cell,) for cell, _ in in_cells], KNOWN)
    for predicate, rows in answer_facts(job.board, in_cells).items():
        facts += codec(predicate).symbols(rows, name)
    return facts


class _Relaxed(Solver):
    def __init__(
        self, job: Job, with_givens: bool, level: Level, known: list[Choice] | None = None
    ) -> None:
        """Cells that are `known` can take no other value on this solver."""
        relaxed, facts = relax(job.program, level), symbols_of(job.facts(with_givens))
        codes = narrowed(job.program, Layer.VALUE.signature) if known else relaxed.codes
        facts += _known(job, known, HOLDS) if known else []
        options = _SCATTERED if level == Level.RESTATED else ()
        super().__init__(job, codes, facts, options=options, shown=[BROKEN])
        self.warnings = list(relaxed.warnings)  # clingo's were said of the rules as written
        job.warn(*self.warnings)
        self.namer, self.shown = Namer(relaxed, self.atoms), self.atoms(*BROKEN)

    def fixing(self, choices: list[Choice]) -> list[int]:
        """Each value and no other in its slot: "one to a cell" may be relaxed like any rule."""
        atoms = self.answers.by_slot
        others = (-x for slot, value in choices for v, x in atoms[slot].items() if v != value)
        return [*map(self.literal, choices), *others]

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


def _relaxed(job: Job, level: Level, assuming: bool) -> AbstractContextManager[_Relaxed]:
    build = partial(_Relaxed, job, not assuming, level)
    return job.workbench.lent(job, f"relaxed {level}", build) if assuming else nullcontext(build())


def violations(job: Job, placed: list[Choice], complete: bool) -> tuple[Violation, ...]:
    shown: dict[Slot, int] = dict(job.kind.givens(job.puzzle))
    overwrites = any(shown.get(slot, value) != value for slot, value in placed)
    assuming = not overwrites and are_assumptions(job)
    with ExitStack() as stack:
        whole = cache(lambda: stack.enter_context(_relaxed(job, Level.RESTATED, assuming)))
        large = job.board.cell_layer is Layer.VALUE and max(job.puzzle.size) > _SMALL_SIDE
        solver = _Relaxed(job, not assuming, Level.RESTATED, placed) if large else whole()
        stray = _out_of_place(job, solver, placed)
        found, placed = list(stray.values()), [x for x in placed if x.slot not in stray]
        broken = solver.certain(solver.fixing(placed), job.clock, complete)
        found += _named(job, solver, broken or [], placed, whole)
        if broken is None or (complete and not found):
            found += _jointly(job, whole(), placed)
    return tuple(sorted(dict.fromkeys(found), key=lambda v: (v.cells, v.rule, v.message)))


def _out_of_place(job: Job, solver: _Relaxed, placed: list[Choice]) -> dict[Slot, Violation]:
    """Lines, borders and shading where the rules offer none, as through a clue."""
    board, found = job.board, {}
    for choice in placed:
        slot, value = choice
        if value and board.layer_of(slot) is not Layer.VALUE and slot not in solver.answers.domains:
            what = "drawn" if isinstance(slot, Side) else job.kind.states[1]
            message = f"{board.name(slot)} is {what}, which the rules never allow there"
            cells, path = tuple(board.cells_at(slot)), job.program.sources[0].path
            found[slot] = Violation("out-of-place", cells, message, path, side_entries([choice]))
    return found


def refuting(job: Job) -> tuple[Violation, ...]:
    """Instances of the rules that no answer to this puzzle can all keep.

    There are none if the proof takes the shortcuts for long searches, which name no instance.
    """
    assuming = are_assumptions(job)
    with _relaxed(job, Level.IMPLIED, assuming) as solver:
        fixed = solver.answers.literals(job.puzzle.grid) if assuming else []
        refute = partial(solver.blame, fixed, clock=job.clock, budget=_INSTANCE_BUDGET)
        most = LONG_SEARCH if job.program.spares_shortcuts else None
        if not (atoms := solver.blame(fixed, list(solver.shown), job.clock, most)):
            return ()
        while (fewer := refute(atoms[::-1])) is not None and len(fewer) < 0.9 * len(atoms):
            atoms = fewer
        if len(atoms) <= min(_WORTH_SHRINKING, _MOST_FILLED // (len(solver.answers.atoms) or 1)):
            atoms = shrink(atoms, refute)
        named = [solver.namer.name(atom, job).violation for atom in atoms]
    return tuple(sorted(dict.fromkeys(named), key=lambda v: (v.rule, v.cells, v.message)))


def _cause(job: Job, solver: _Relaxed, placed: list[Choice], holding: list[int]) -> list[Slot]:
    """The fewest placed slots that keep these constraints from all holding."""

    def refute(some: list[Choice]) -> list[Choice] | None:
        core = solver.refute([*holding, *solver.fixing(some)], job.clock)
        return (
            None if core is None else [x for x in some if not core.isdisjoint(solver.fixing([x]))]
        )

    return [choice.slot for choice in shrink(refute(placed) or [], refute)]


def _counted(job: Job, values: range, broken: list[int], placed: list[Choice]) -> list[list[Slot]]:
    """The cells behind each breach, where grounding alone can tell. It asks the solver nothing."""
    program, layer = job.program, job.board.cell_layer
    if not (layer and broken):
        return [[] for _ in broken]
    keys = [tuple(Native.arguments(atom)[::2]) for atom in broken]
    facts = [*symbols_of(job.facts()), *_known(job, placed, layer.word)]
    facts += Native.functions(ASKED, keys)
    facts += (Native.handle(Function(VALUE, [Number(value)])) for value in values)
    codes = locating(program, layer.signature)
    grounder = Grounder(codes, ["--warn=none", *program.arguments], facts)
    grounder.ground(job.clock)
    found: dict[tuple[int, ...], list[Slot]] = defaultdict(list)
    for symbol in grounder.facts(*COUNTED):
        found[tuple(Native.arguments(symbol)[:2])] += codec(Shaded).read(symbol) or ()
    return [sorted(found[key]) for key in keys]


def _spare_pieces(job: Job, flags: Collection[str], placed: list[Choice]) -> list[Sequence[Slot]]:
    """For a constraint on connectivity, each piece but the largest."""
    if "loops" in flags:
        return list(loose_strokes(placed)[1:])
    if job.board.cell_layer is not Layer.SHADED or not {"islands", "shaded islands"} & {*flags}:
        return []
    marks = cell_entries(placed)
    walls = marks if "islands" in flags else [Entry(cell, 1 - value) for cell, value in marks]
    return list(unshaded_pieces(job.puzzle.size, walls)[1:])


def _named(
    job: Job,
    solver: _Relaxed,
    broken: list[int],
    placed: list[Choice],
    whole: Callable[[], _Relaxed],
) -> Iterator[Violation]:
    """`whole()` is a solver on which a placed cell can be emptied again."""
    told, nowhere = set[Constraint](), dict[int, Violation]()
    for atom in broken:
        constraint, violation, slots, _ = solver.namer.name(atom, job)
        if constraint in told:
            continue
        # The rule measures from one root, which may itself be on the small piece.
        if spare := _spare_pieces(job, constraint.statement.flags, placed):
            told.add(constraint)
            is_plain = constraint.template and "{" not in constraint.template
            bare = replace(violation, message=constraint.template if is_plain else constraint.name)
            yield from (_placed_at(job, bare, piece, placed) for piece in spare)
        elif slots:
            yield replace(violation, sides=_sides_at(job, slots, placed))
        else:
            nowhere[atom] = violation
    counted = _counted(job, solver.answers.values(Layer.VALUE), list(nowhere), placed)
    for (atom, violation), slots in zip(nowhere.items(), counted):
        slots = slots or _cause(job, whole(), placed, [-whole().shown[atom]])
        yield _placed_at(job, violation, slots, placed)


def _sides_at(job: Job, slots: Sequence[Slot], placed: list[Choice]) -> tuple[SideEntry, ...]:
    """The sides among these; or if there are none, those drawn within or around the cells."""
    if not job.board.side_layers:
        return ()
    if sides := set(only_sides(slots)):
        return side_entries(x for x in placed if x.slot in sides)
    drawn = [x for x in side_entries(placed) if x.value]
    within = (x for x in drawn if {*job.board.cells_at(*x.side)} <= {*slots} and slots[1:])
    return tuple(within) or tuple(x for x in drawn if not {*slots}.isdisjoint(x.side))


def _placed_at(job: Job, bare: Violation, slots: Sequence[Slot], placed: list[Choice]) -> Violation:
    return replace(located(bare, slots, job.board), sides=_sides_at(job, slots, placed))


def _jointly(job: Job, solver: _Relaxed, placed: list[Choice]) -> list[Violation]:
    """No one constraint is to blame, as when a rule makes guesses of its own."""
    refute = partial(solver.blame, solver.fixing(placed), clock=job.clock)
    atoms = shrink(refute(list(solver.shown)) or [], refute)
    slots = _cause(job, solver, placed, [-solver.shown[atom] for atom in atoms])
    files = ", ".join(source.path for source in job.program.sources if source.added) or "the rules"
    named = [solver.namer.name(atom, job).violation for atom in atoms]
    found = named or [Violation(files, (), f"not allowed by {files}")]
    return [v if v.cells else _placed_at(job, v, slots, placed) for v in found]
