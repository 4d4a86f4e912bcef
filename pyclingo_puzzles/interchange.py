"""From a puzzle to clorm facts, and from a user's own answer set back to a grid."""

from collections.abc import Iterable
from typing import Any, Unpack

from clingo import Model, Symbol
from clorm import FactBase, Predicate, unify

from .kinds.atoms import signature
from .options import Options, PuzzleLike, resolved
from .puzzle import Cell, Grid, PuzzleError, blank, cell_name, cells, filled
from .rulebook.trees import written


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


def to_grid(
    answer: FactBase | Model | Iterable[Symbol | Predicate],
    puzzle: PuzzleLike,
    **options: Unpack[Options],
) -> Grid:
    """The `value` or `shaded` atoms as a grid for this puzzle. A cell with no such atom is 0."""
    puzzle, kind, _ = resolved(puzzle, options)
    name, inside = signature(kind.answer), set(cells(puzzle.size))
    held: dict[Cell, int] = {}
    for symbol in sorted({x for x in _symbols(answer) if x.match(*name)}):
        facts: Any = unify([kind.answer], [symbol], ordered=True)
        if not facts or (cell := tuple(facts[0].cell)) not in inside:
            raise PuzzleError(f"{symbol} fits no cell: expected {written(name)} on (Row,Column)")
        value = facts[0].value if kind.fills else 1
        if value not in (kind.values(puzzle.size) or range(1, 1000)):
            raise PuzzleError(f"{symbol}: no cell of this puzzle can hold {value}")
        if held.setdefault(cell, value) != value:
            raise PuzzleError(f"the answer has both {held[cell]} and {value} in {cell_name(cell)}")
    if kind.fills and not held:
        raise PuzzleError(f"the answer has no {written(name)} atom")
    return filled(blank(puzzle.size), held.items())
