"""A ground program's answer atoms: choices to literals, and answer sets to answers."""

from collections import Counter
from collections.abc import Iterable, Sequence
from functools import cached_property, lru_cache
from itertools import chain, compress

from ..board import Answer, Board, Choice, Choices, Layer, Slot
from ..kinds import Kind
from ..kinds.atoms import ANSWER_ATOMS, answer_facts, choice_in
from ..puzzle import Grid, PuzzleError, givens
from .codec import codec, symbols_of
from .grounder import Grounder
from .native import Native

_NOWHERE = -1, 0
_LARGEST_VALUE = 999


def answer_symbols(board: Board, choices: Choices) -> list[int]:
    return symbols_of(answer_facts(board, choices))


def choice_of(board: Board, symbol: int) -> Choice | None:
    """What an answer atom says, though perhaps of no slot. None if it has the wrong form."""
    term = Native.symbol(symbol)
    layer = board.layers[0]
    if board.layers[1:]:
        layer = next(x for x in board.layers if x.word == term.name)
    arguments = codec(ANSWER_ATOMS[layer]).read(symbol)
    return choice_in(layer, arguments) if arguments else None


def is_off_the_grid(board: Board, symbol: int) -> bool:
    """Facts out there, such as a shaded margin, are no part of an answer."""
    choice = choice_of(board, symbol)
    return not (choice and board.cells_at(choice.slot))


@lru_cache(maxsize=8)
def _places(board: Board, digits: range | None) -> dict[int, tuple[int, int]]:
    """Answer symbol -> slot number and value, as far as they have been read by any solver."""
    return {}


class Answers:
    def __init__(self, kind: Kind, size: tuple[int, int], grounder: Grounder, true: int) -> None:
        """A fact's literal is `true`."""
        self.board, self._grounder, self._true = kind.board(size), grounder, true
        self._digits, self._symbols = kind.digits(size), kind.symbols
        self._places = _places(self.board, self._digits)
        self._filled = size[0] * size[1] if self.board.cell_layer is Layer.VALUE else 0
        """So many slots, which come first, must have a value unless they are blocks."""
        self._literals: dict[tuple[Slot, int], int] = {}
        self._by_place: dict[tuple[int, int], int] = {}
        self.may_be_empty = False
        """Whether a cell may have no value, as where it is a clue that makes it a cell to fill."""

    @cached_property
    def atoms(self) -> dict[int, int]:
        found: dict[int, int] = {}
        for layer in self.board.layers:
            found |= Native.atoms(self._grounder.control, *layer.signature, self._true)
        return found

    @cached_property
    def by_slot(self) -> dict[Slot, dict[int, int]]:
        """The literal of each value that has an atom."""
        self._read(self.atoms)
        table: dict[Slot, dict[int, int]] = {slot: {} for slot in self.board.slots}
        rows = list(table.values())
        for symbol, literal in self.atoms.items():
            number, value = self._places[symbol]
            if number >= 0:
                rows[number][value] = literal
        return table

    @cached_property
    def domains(self) -> dict[Slot, Sequence[int]]:
        """What each slot may hold. A place with no atom, such as a block, is left out."""
        found: dict[Slot, Sequence[int]] = {}
        for slot, literals in self.by_slot.items():
            values: Sequence[int] = sorted(literals)
            if self.board.layer_of(slot) is Layer.VALUE:
                values = self._digits or values
            elif self._true not in literals.values():
                values = [0, *values]
            if any(values):
                found[slot] = values
        most = len(self._symbols) or _LARGEST_VALUE
        if (largest := max(map(max, found.values()), default=0)) > most and self._filled:
            raise PuzzleError(
                f"a cell's value may be at most {most}, but the rules allow {largest}"
            )
        return found

    def values(self, layer: Layer) -> range:
        """From 1 to the largest that any of its slots may hold."""
        if layer is Layer.VALUE and self._digits:
            return self._digits
        own = (x[-1] for slot, x in self.domains.items() if self.board.layer_of(slot) is layer)
        return range(1, 2 if layer.is_binary else max(own, default=0) + 1)

    def literal(self, choice: tuple[Slot, int]) -> int:
        """The literal that is true in just those solutions that have this choice."""
        literal = self._literals.get(choice)
        if literal is None:
            literal = self._literals[choice] = self._find_literal(*choice)
        return literal

    def _find_literal(self, slot: Slot, value: int) -> int:
        if value:
            [symbol] = answer_symbols(self.board, [(slot, value)])
            return self.atoms.get(symbol, -self._true)
        if self.board.is_binary(slot):
            return -self.literal((slot, 1))
        if slot not in self.domains or 0 not in self.domains[slot]:
            return -self._true if slot in self.domains else self._true
        with self._grounder.backend() as backend:
            backend.add_rule(
                [none := backend.add_atom()], [-x for x in self.by_slot[slot].values()]
            )
        return none

    def literals(self, grid: Grid) -> list[int]:
        """Those of a grid's givens. It runs for every puzzle of a batch, so it loops in C."""
        values = list(chain.from_iterable(grid))
        places = list(compress(enumerate(values), values))
        try:
            return list(map(self._by_place.__getitem__, places))
        except KeyError:
            self._by_place.update(zip(places, map(self.literal, givens(grid))))
            return self.literals(grid)

    def read(self, model: list[int]) -> Answer:
        places, values = self._places, [0] * len(self.board.slots) + [-1]
        try:
            for symbol in model:
                number, values[number] = places[symbol]
        except KeyError:
            self._read(model)
            return self.read(model)
        has_stray, empty = values.pop() != -1, values.count(0)
        if has_stray or len(model) + empty != len(values) or (empty and self._filled):
            self._refuse_misfits(model)
        return Answer(self.board, tuple(values))

    def _read(self, symbols: Iterable[int]) -> None:
        slots, new = self.board.slots, {}
        for symbol in set(symbols).difference(self._places):
            slot, value = choice_of(self.board, symbol) or ((0, 0), 0)
            number = slots.get(slot, -1)
            is_digit = self._digits and number < self._filled
            fits = number >= 0 and value > 0 and not (is_digit and value > self.board.size[0])
            new[symbol] = (number, value) if fits else _NOWHERE
        self._places.update(new)  # at once, as another thread may be reading

    def _refuse_misfits(self, model: list[int]) -> None:
        for symbol in model:
            if self._places[symbol] == _NOWHERE and not (
                self.atoms[symbol] == self._true and is_off_the_grid(self.board, symbol)
            ):
                atom = Native.symbol(symbol)
                raise PuzzleError(f"the rules allow an answer with {atom}, {self._misfit(symbol)}")
        counts = Counter(self._places[symbol][0] for symbol in model)
        for slot, number in self.board.slots.items():
            is_lacking = not counts[number] and number < self._filled and slot in self.domains
            if counts[number] > 1 or (is_lacking and not self.may_be_empty):
                need = "every cell needs exactly one" if number < self._filled else "it takes one"
                raise PuzzleError(
                    f"the rules allow an answer with {counts[number]} values in "
                    f"{self.board.name(slot)}; {need}"
                )

    def _misfit(self, symbol: int) -> str:
        if Native.symbol(symbol).name in self.board.side_layers:
            return "which fits no side: its two cells must be adjacent, with X < Y"
        is_inside = not is_off_the_grid(self.board, symbol) and not self._digits
        return "which fits no cell (values start at 1)" if is_inside else "which fits no cell"
