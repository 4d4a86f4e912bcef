"""The display list: what each cell and side shows, for every medium to interpret."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cache, lru_cache, partial
from itertools import chain
from typing import Literal, NamedTuple

from .board import Choices, Side, Slot
from .kinds import Kind
from .puzzle import Cell, Puzzle, cells, symbol

Role = Literal[
    "given", "number", "sign", "entry", "shaded", "unshaded", "line", "border", "crossed"
]


class Glyph(NamedTuple):
    role: Role
    text: str = ""
    """As it is typed. For a line, the number of its strands."""
    name: str = ""
    """A sign's."""


Glyphs = tuple[Glyph, ...]
DisplayList = dict[Slot, Glyphs]
"""Every cell in reading order, and then each side that has a mark."""


def _in_cell(
    kind: Kind, alphabet: Sequence[str], number: int | None, sign: str | None, mark: int | None
) -> Glyphs:
    found = []
    if number is not None:
        text = symbol(number, alphabet) if number else "0"
        found.append(Glyph("given" if kind.has_givens else "number", text))
    elif mark and kind.has_givens:
        found.append(Glyph("entry", symbol(mark, alphabet)))
    if sign:
        found.append(Glyph("sign", next(x for x, name in kind.signs if name == sign), sign))
    elif number is not None and kind.under_numbers:
        found.append(Glyph("sign", "", kind.under_numbers))
    if mark is not None and not kind.has_givens:
        found.append(Glyph("shaded" if mark else "unshaded"))
    return tuple(found)


@lru_cache(maxsize=8)
def _for_cells(kind: Kind, alphabet: Sequence[str]) -> Callable[..., Glyphs]:
    """Each is made once, as a batch draws thousands of grids."""
    return cache(partial(_in_cell, kind, alphabet))


def _on_side(side: Side, value: int) -> Glyph:
    return (
        Glyph("crossed")
        if not value
        else Glyph("line" if side.layer == "line" else "border", str(value))
    )


def display_list(kind: Kind, puzzle: Puzzle, marks: Choices = ()) -> DisplayList:
    grid, marked = cells(puzzle.size), dict(marks)
    shown = {x: value for x, value in zip(grid, chain(*puzzle.grid)) if value}
    shown |= dict.fromkeys(puzzle.zeros, 0)
    parts = map(shown.get, grid), map(dict(puzzle.signs).get, grid), map(marked.get, grid)
    found: DisplayList = dict(zip(grid, map(_for_cells(kind, kind.alphabet(puzzle)), *parts)))
    if kind.has_sides:
        found |= {x: (_on_side(x, value),) for x, value in marked.items() if isinstance(x, Side)}
    return found


def in_cells(shown: DisplayList) -> Iterator[tuple[Cell, Glyphs]]:
    return ((slot, glyphs) for slot, glyphs in shown.items() if not isinstance(slot, Side))


def on_sides(shown: DisplayList) -> Iterator[tuple[Side, Glyphs]]:
    return ((slot, glyphs) for slot, glyphs in shown.items() if isinstance(slot, Side))


def has_role(glyphs: Iterable[Glyph], role: Role) -> bool:
    return any(glyph.role == role for glyph in glyphs)


def typed(glyphs: Glyphs) -> str:
    """A cell as text: [5] is a given, 5# is shaded, and (5) is known to be unshaded."""
    text = "".join(glyph.text for glyph in glyphs) or "."
    forms = {"given": "[{}]", "shaded": "{}#", "unshaded": "({})"}
    return next((forms[x.role] for x in glyphs if x.role in forms), "{}").format(text)
