"""From a puzzle to clorm facts, and from a user's own answer set back to a grid."""

from collections.abc import Iterable
from typing import Any, Unpack

from clingo import Model, Symbol
from clorm import FactBase, Predicate, unify

from .board import Answer, Choice, Layer, Slot
from .kinds.atoms import ANSWER_ATOMS, choice_in
from .options import Options, PuzzleLike, resolved
from .puzzle import Grid, PuzzleError
from .results import Sides
from .rulebook.trees import written

AnswerSet = FactBase | Model | Iterable[Symbol | Predicate]


def to_facts(puzzle: PuzzleLike, **options: Unpack[Options]) -> FactBase:
    """Just the facts that our tools give the rules."""
    puzzle, kind, _ = resolved(puzzle, options)
    facts = kind.shape_facts(puzzle) | kind.given_facts(puzzle) | kind.clue_facts(puzzle)
    return FactBase([predicate(*row) for predicate, rows in facts.items() for row in rows])


def _symbols(answer: Any) -> list[Symbol]:
    if isinstance(answer, Model) or hasattr(answer, "model_"):  # clorm wraps a model
        return [*answer.symbols(atoms=True), *answer.symbols(terms=True)]
    items = list(answer) if isinstance(answer, Iterable) else [answer]
    if not all(isinstance(item, (Symbol, Predicate)) for item in items):
        raise PuzzleError("expected a FactBase, a clingo Model, or a list of facts or symbols")
    return [item if isinstance(item, Symbol) else item.raw for item in items]


def _choice(layer: Layer, symbol: Symbol) -> Choice:
    facts: Any = unify([ANSWER_ATOMS[layer]], [symbol], ordered=True)
    arguments = [tuple(x) if isinstance(x, Predicate) else x for fact in facts for x in fact]
    return choice_in(layer, arguments) if facts else Choice((0, 0), 0)


def _answer(answer: Any, puzzle: PuzzleLike, options: Options) -> Answer:
    puzzle, kind, _ = resolved(puzzle, options)
    board, held = kind.board(puzzle.size), dict[Slot, int]()
    symbols = sorted(set(_symbols(answer)))
    for layer in kind.layers:
        name, largest = written(layer.signature), len(kind.digits(puzzle.size) or range(999))
        own = [symbol for symbol in symbols if symbol.match(*layer.signature)]
        if layer is Layer.VALUE and not own:
            raise PuzzleError(f"the answer has no {name} atom")
        for symbol in own:
            slot, value = _choice(layer, symbol)
            if slot not in board.slots:
                place = "side" if layer.is_on_sides else "cell"
                raise PuzzleError(f"{symbol} fits no {place}: expected {name} on (Row,Column)")
            if not 1 <= value <= largest:
                raise PuzzleError(f"{symbol}: no cell of this puzzle can hold {value}")
            if held.setdefault(slot, value) != value:
                raise PuzzleError(
                    f"the answer has both {held[slot]} and {value} in {board.name(slot)}"
                )
    return board.answer(held.items())


def to_grid(answer: AnswerSet, puzzle: PuzzleLike, **options: Unpack[Options]) -> Grid:
    """The `value` or `shaded` atoms as a grid for this puzzle. A cell with no such atom is 0."""
    return _answer(answer, puzzle, options).grid


def to_sides(answer: AnswerSet, puzzle: PuzzleLike, **options: Unpack[Options]) -> dict[str, Sides]:
    """Its `lines` and `borders`, as keyword arguments for `check` and `convert`."""
    found = _answer(answer, puzzle, options)
    return {f"{layer}s": found.sides(layer) for layer in found.board.side_layers}
