"""A broken constraint in a player's terms: its cells, its sides and its sentence."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from functools import cached_property
from typing import NamedTuple

from clingo import Symbol, SymbolType

from ..board import Board, Side, Slot, only_sides
from ..puzzle import Cell, cell_name, with_regions_placed
from ..results import Violation
from ..rulebook.relaxing import SLOT, Constraint, Relaxed, as_cell, fill, in_words
from .job import Job
from .native import Native

_MOST_NAMED = 12


def _as_corner(term: Symbol, board: Board) -> Cell | None:
    """`corner(R,C)` is the top left one of that cell."""
    is_corner = "border" in board.side_layers and term.match("corner", 2)
    if is_corner and all(x.type == SymbolType.Number for x in term.arguments):
        return term.arguments[0].number, term.arguments[1].number
    return None


def _as_pair(term: Symbol, names: Iterable[str]) -> list[Cell]:
    if not any(term.match(name, 2) for name in names):
        return []
    cells = sorted(filter(None, map(as_cell, term.arguments)))
    return cells if len(cells) == 2 else []


def slots_named(terms: Iterable[Symbol], board: Board) -> list[Slot]:
    """The cells and the sides that these stand for. A corner stands for the cells around it."""
    found: list[Slot] = []
    for term in terms:
        if cell := as_cell(term):
            found += board.cells_at(cell)
        elif not board.side_layers or term.type != SymbolType.Function:
            continue
        elif pair := _as_pair(term, board.side_layers):
            found += {Side(*pair[0], *pair[1], term.name)} & board.slots.keys()
        elif corner := _as_corner(term, board):
            r, c = corner
            found += board.cells_at((r - 1, c - 1), (r - 1, c), (r, c - 1), (r, c))
    return list(dict.fromkeys(found))


def words_for(term: Symbol, board: Board) -> str:
    if board.side_layers and term.type == SymbolType.Function:
        if pair := _as_pair(term, ["side"]):
            return board.where(*pair)
        if corner := _as_corner(term, board):
            (r, c), (rows, columns) = corner, board.size
            which = f"{'bottom' if r > rows else 'top'} {'right' if c > columns else 'left'}"
            return f"the {which} corner of {cell_name((min(r, rows), min(c, columns)))}"
    return in_words(term)


def _list(slots: Sequence[Slot], board: Board) -> str:
    names = [*board.names(slots[:_MOST_NAMED]), *(["..."] if slots[_MOST_NAMED:] else [])]
    return f" ({', '.join(names)})" if slots else ""


def located(violation: Violation, slots: Sequence[Slot], board: Board) -> Violation:
    """With these places, which its message goes on to name."""
    message = violation.message + _list(slots, board)
    return replace(violation, cells=tuple(board.cells_at(*slots)), message=message)


class Breach(NamedTuple):
    constraint: Constraint
    violation: Violation
    slots: list[Slot]
    """Those that the constraint names."""
    words: str
    """For a step, which gives no file and line."""


class Namer:
    """Reads the `_broken` atoms of one ground program."""

    def __init__(self, relaxed: Relaxed, atoms: Callable[[str, int], dict[int, int]]) -> None:
        self._constraints, self._atoms = relaxed.constraints, atoms
        self._named: dict[int, Breach] = {}

    @cached_property
    def _listed(self) -> dict[tuple[int, int, int], list[Symbol]]:
        """The values of each `{term : condition}` in a message."""
        listed = defaultdict(list)
        for symbol in sorted(map(Native.symbol, self._atoms(*SLOT))):
            number, variables, position, value = symbol.arguments
            listed[number.number, Native.handle(variables), position.number].append(value)
        return listed

    def name(self, broken: int, job: Job) -> Breach:
        if broken not in self._named:
            self._named[broken] = self._breach(Native.symbol(broken), job)
        return self._named[broken]

    def _breach(self, atom: Symbol, job: Job) -> Breach:
        number, places, variables, parts = atom.arguments
        constraint, board, texts = self._constraints[number.number], job.board, []
        slots = slots_named([*places.arguments, *variables.arguments], board)
        if constraint.clue is not None and not slots:
            clues = {str(k): clue.cells for k, clue in enumerate(job.puzzle.clues, 1)}
            slots += clues.get(str(variables.arguments[constraint.clue]), ())
        symbols = {str(value): symbol for value, symbol in enumerate(job.kind.symbols, 1)}
        for k, part in enumerate(parts.arguments):
            listed = self._listed.get((number.number, Native.handle(variables), k), [])
            words = [words_for(x, board) for x in ([part] if in_words(part) else listed)]
            if k in constraint.value_slots:
                words = [symbols.get(word, word) for word in words]
            texts.append(" or ".join(words) or "nothing")
        cells, own = tuple(board.cells_at(*slots)), fill(constraint.template, texts)

        def placed(message: str) -> str:
            if not any(cell_name(cell) in message for cell in cells):
                message += _list(only_sides(slots) or slots, board)
            return with_regions_placed(message, job.puzzle)

        violation = Violation(
            constraint.name, cells, placed(own or constraint.name), constraint.place
        )
        return Breach(constraint, violation, slots, placed(own or f"it breaks {constraint.called}"))

    def filled(self, template: str, broken: int, job: Job) -> str:
        """Another sentence about this instance, with the constraint's variables in braces."""
        number, _, variables, _ = Native.symbol(broken).arguments
        for name, term in zip(self._constraints[number.number].variables, variables.arguments):
            template = template.replace(f"{{{name}}}", words_for(term, job.board))
        return with_regions_placed(template, job.puzzle)
