"""Pick a solution, and find which clues are true of it, on new solvers that follow a seed."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Sequence
from dataclasses import replace
from random import Random

from clingo import HeuristicType

from ...board import Layer
from ...kinds.atoms import ClueRule, ClueValue, NewClue, answer_facts
from ...puzzle import Cell, Clue, Entry, Grid, cells, givens
from ...puzzle import numbers as shown_numbers
from ...rulebook.inventing import WISH, describing, picking
from ...rulebook.relaxing import as_cell
from ...rulebook.syntax import directives
from ...rulebook.trees import Signature
from ...rulebook.vocabulary import MALFORMED
from ..answers import answer_symbols
from ..codec import codec, symbols_of
from ..grounder import MalformedClue
from ..job import Job
from ..native import Native
from .solver import Solver, random_options

_FIRST, _WISH = 20_000, 30  # conflicts


class Picker:
    def __init__(self, job: Job, unknown: frozenset[Signature], random: Random) -> None:
        """The rules that read the `unknown` predicates have no say."""
        self._job, self._random = job, random
        codes = [*directives("show", [WISH]), *picking(job.program, unknown)]
        options = random_options(random.getrandbits(31))
        solver = self._solver = Solver(job, codes, symbols_of(job.facts()), options=options)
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
        if self._job.board.cell_layer is Layer.VALUE:
            values, spots = (
                solver.answers.values(Layer.VALUE),
                random.sample(cells(size), max(size)),
            )
            wanted = [Entry(cell, random.choice(values or [0])) for cell in spots]
        else:
            wanted = [Entry(cell, random.randrange(2)) for cell in cells(size)]
        symbols = answer_symbols(self._job.board, [(cell, value or 1) for cell, value in wanted])
        return [(symbol, solver.literal(x), x.value > 0) for symbol, x in zip(symbols, wanted)]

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
        return solver.answers.read(list(true - self._wishes.keys())).grid if found.models else None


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
    options = [*random_options(random.getrandbits(31)), "--heuristic=Domain", "--warn=none"]
    facts = job.on(replace(job.puzzle, clues=(*job.puzzle.clues, *proposals))).facts()
    rows = facts.get(ClueRule, [])
    facts |= {ClueRule: rows[:own], NewClue: rows[own:]} | answer_facts(job.board, givens(solution))
    symbols = forms[0].symbols(rows[own:])
    codes = [*directives("show", (form.signature for form in forms[1:])), *describing(job.program)]
    try:
        solver = Solver(
            job,
            codes,
            symbols_of(facts),
            switches=list(zip(symbols)),
            options=options,
            shown=[forms[0].signature],
        )
    except MalformedClue:
        return None
    numbers = solver.atoms(*forms[2].signature)
    levels = {atom: 30_000 - min(k, 29_999) for k, atom in enumerate(solver.switches)}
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
    schemas = job.program.clue_forms
    clues = [None if x and x.rule in schemas and schemas[x.rule].fault(x) else x for x in clues]
    found = {Entry(*row) for x in true.intersection(numbers) if (row := forms[2].read(x))}
    return clues, sorted(found.difference(shown_numbers(job.puzzle)))
