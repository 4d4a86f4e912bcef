"""Pick a solution, and find which clues are true of it, on new solvers that follow a seed."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Sequence
from dataclasses import replace
from random import Random

from clingo import HeuristicType, ast

from ...kinds.atoms import ClueRule, ClueValue, NewClue
from ...puzzle import Cell, Clue, Entry, Grid, cells, entries, givens
from ...rulebook.inventing import WISH, describing, picking
from ...rulebook.relaxing import as_cell
from ...rulebook.syntax import NOWHERE
from ...rulebook.trees import Signature
from ...rulebook.vocabulary import MALFORMED
from ..codec import codec
from ..grounder import facts_of
from ..job import Job
from ..native import Native
from .solver import Solver, random_options

_FIRST, _WISH = 20_000, 30  # conflicts


class Picker:
    def __init__(self, job: Job, unknown: frozenset[Signature], random: Random) -> None:
        """The rules that read the `unknown` predicates have no say."""
        self._job, self._random = job, random
        nodes = [ast.ShowSignature(NOWHERE, *WISH, True), *picking(job.program, unknown)]
        solver = self._solver = Solver(job, nodes, random_options(random.getrandbits(31)))
        solver.grounder.add_facts(facts_of(job, givens=True))
        solver.ground(job)
        self._wishes = solver.atoms(*WISH)
        self.is_impossible = False
        """Whether it is proved that there is no solution to pick."""

    def _wished(self) -> list[tuple[int, int, bool]]:
        """Symbol, literal, and whether it is wished true.

        By default, toss a coin for each cell, or nudge a few digits.
        """
        solver, random, size = self._solver, self._random, self._job.puzzle.size
        if self._wishes:
            return [(symbol, literal, True) for symbol, literal in self._wishes.items()]
        if self._job.kind.fills:
            values, spots = solver.answers.values, random.sample(cells(size), max(size))
            wanted = [Entry(cell, random.choice(values or [0])) for cell in spots]
        else:
            wanted = [Entry(cell, random.randrange(2)) for cell in cells(size)]
        return [(solver.answers.symbol(x), solver.literal(x), x.value > 0) for x in wanted]

    def pick(
        self, keeping: Iterable[Entry] = (), denying: Iterable[Entry] = (), share: float = 1
    ) -> Grid | None:
        """A solution that grants a `share` of the wishes in turn, unless that is too hard."""
        solver, clock = self._solver, self._job.clock
        keeping = list(keeping)
        granted = [*map(solver.literal, keeping), *(-solver.literal(x) for x in denying)]
        found = solver.search(granted, 1, clock, _FIRST)
        self.is_impossible = found.exhausted and not found.models and not granted
        wishes, true = self._wished(), set[int](*found.models)
        kept = {entry.cell for entry in keeping}  # a wish about one of these is decided already
        wishes = [x for x in wishes if as_cell(Native.symbol(x[0]).arguments[0]) not in kept]
        wishes = self._random.sample(wishes, round(share * len(wishes)))
        for symbol, wish, wanted in wishes if found.models else ():
            if (symbol in true) != wanted:
                if not (better := solver.search([*granted, wish], 1, clock, _WISH).models):
                    continue
                true = set(*better)
            granted.append(wish)
        clock.check()
        return solver.answers.grid(list(true - self._wishes.keys())) if found.models else None


def describe(
    job: Job,
    solution: Grid,
    proposals: Sequence[Clue],
    random: Random,
    liked: Collection[Cell] = (),
) -> tuple[list[Clue | None], list[Entry]] | None:
    """Each proposal with its values, or None if it cannot be true; and numbers that are true.

    Where only some can stand together, earlier proposals and numbers in `liked` cells win.
    None if the solution breaks the rules whichever are chosen.
    """
    kind, own = job.kind, len(job.puzzle.clues)
    forms = codec(ClueRule), codec(ClueValue), codec(kind.given)
    shown = [ast.ShowSignature(NOWHERE, *form.signature, True) for form in forms[1:]]
    options = [*random_options(random.getrandbits(31)), "--heuristic=Domain", "--warn=none"]
    solver = Solver(job, [*shown, *describing(job.program)], options, forms[0].signature)
    every = replace(job.puzzle, clues=(*job.puzzle.clues, *proposals))
    facts = facts_of(replace(job, puzzle=every), givens=True)
    rows = facts.get(ClueRule, [])
    facts |= {ClueRule: rows[:own], NewClue: rows[own:]}
    facts[kind.answer] = [kind.arguments(entry) for entry in givens(solution)]
    solver.grounder.add_facts(facts)
    symbols = forms[0].symbols(rows[own:])
    switches = solver.grounder.add_switches(symbols)
    solver.grounder.ground(job.clock)
    numbers = solver.atoms(*forms[2].signature)
    levels = {atom: 30_000 - min(k, 29_999) for k, atom in enumerate(switches)}
    for symbol, atom in numbers.items():
        cell = (forms[2].read(symbol) or [None])[0]
        levels[atom] = random.randint(1, 10_000) + 10_000 * (cell in liked)
    with solver.grounder.backend() as backend:
        Native.forbid(backend, ([atom] for atom in solver.atoms(*MALFORMED).values()))
        for atom, level in levels.items():
            backend.add_heuristic(atom, HeuristicType.True_, level, 1, [])
    models = solver.search([], 1, job.clock, _FIRST).models
    job.clock.check()
    if not models:
        return None
    true, values = set(models[0]), defaultdict(list)
    stated = filter(None, map(forms[1].read, true.intersection(solver.atoms(*forms[1].signature))))
    for number, _, value in sorted(stated):
        values[number].append(value)
    clues = [
        replace(clue, values=tuple(values[number])) if symbol in true else None
        for number, (clue, symbol) in enumerate(zip(proposals, symbols), own + 1)
    ]
    found = {Entry(*row) for x in true.intersection(numbers) if (row := forms[2].read(x))}
    return clues, sorted(found.difference(entries(job.puzzle.grid)))
