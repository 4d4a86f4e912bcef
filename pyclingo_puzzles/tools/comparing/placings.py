"""Where a clue can stand on a grid."""

from collections.abc import Iterator, Sequence
from itertools import combinations, permutations

from ...formats.common import Size
from ...puzzle import DIAGONAL_WAYS, WAYS, Cell, Clue, beside, cells, rays
from ...rulebook.clue_forms import FREE, ClueForm

Placing = tuple[Cell, ...]
_LONGEST_FREE = 4  # cells, on a small grid, of a clue whose tags say nothing of its shape

STEPS: dict[str, tuple[Cell, ...]] = {
    "pair": WAYS,
    "path": (*WAYS, *DIAGONAL_WAYS),
    "pieces": (),
    FREE: (),
}
"""For the shapes with many placings: the steps from one cell to the next, if they are limited."""


def lengths(form: ClueForm, size: Size) -> Sequence[int]:
    """The numbers of cells that such a clue can have here."""
    fixed = {"cell": [1], "region": [1], "pair": [2], "corner": [4], "line": size, "view": size}
    longest = {
        "diagonal": min(size),
        "runs": max(size),
        "pieces": max(form.longest, *size),  # a cage may hold every digit
        FREE: max(_LONGEST_FREE, *size),
    }
    first = 2 if form.shape == "path" else 1
    wanted = fixed.get(form.shape) or range(first, longest.get(form.shape, form.longest) + 1)
    return sorted({k for k in wanted if next(placings(form.shape, size, k), None)})


def placings(shape: str, size: Size, length: int) -> Iterator[Placing]:
    """Every one with that many cells, in every direction."""
    grid = cells(size)
    if shape == FREE:
        yield from permutations(grid, length)
    elif shape == "pieces":
        yield from _pieces(size, length)
    elif shape in STEPS:
        inside = set(grid)
        yield from (path for x in grid for path in _paths((x,), length, STEPS[shape], inside))
    elif shape == "corner":
        corners = cells((size[0] - 1, size[1] - 1))
        yield from (((r, c), (r, c + 1), (r + 1, c), (r + 1, c + 1)) for r, c in corners)
    elif shape in ("line", "view", "diagonal"):
        lines = rays(size, DIAGONAL_WAYS if shape == "diagonal" else WAYS)
        yield from dict.fromkeys(line for line in lines if len(line) == length)
    else:
        parts = (line[k : k + length] for line in rays(size, WAYS) for k in range(len(line)))
        yield from dict.fromkeys(part for part in parts if len(part) == length)


def _paths(
    start: Placing, length: int, steps: Sequence[Cell], inside: set[Cell]
) -> Iterator[Placing]:
    if len(start) == length:
        yield start
    elif length <= len(inside):
        r, c = start[-1]
        for cell in ((r + down, c + across) for down, across in steps):
            if cell in inside and cell not in start:
                yield from _paths((*start, cell), length, steps, inside)


def _pieces(size: Size, length: int) -> Iterator[Placing]:
    """Each with its cells in reading order."""
    inside, seen = set(grid := cells(size)), set[frozenset[Cell]]()

    def grown(piece: frozenset[Cell]) -> Iterator[Placing]:
        seen.add(piece)
        if len(piece) == length:
            yield tuple(sorted(piece))
            return
        for cell in sorted({x for held in piece for x in beside(held)} & inside):
            if piece | {cell} not in seen:
                yield from grown(piece | {cell})

    for cell in grid if length <= len(grid) else ():
        yield from grown(frozenset([cell]))


def _samples(size: Size) -> list[Placing]:
    """Short ones first. A typed clue need not keep to its shape, so these are tried for any."""
    rows, columns = size
    found = [
        [(1, 1)],
        [(2, 2)],
        [(1, 1), (1, 2)],
        [(3, 2), (2, 2)],
        [(2, 2), (3, 3)],
        [(1, 2), (2, 2), (2, 3)],
        [(2, 3), (2, 2), (2, 1)],
        [(2, 2), (2, 3), (3, 2), (3, 3)],
        [(1, c) for c in range(1, columns + 1)],
        [(r, columns) for r in range(rows, 0, -1)],
        [(r, 1) for r in range(1, rows + 1)],
    ]
    inside = set(cells(size))
    return sorted(dict.fromkeys(tuple(x) for x in found if inside.issuperset(x)), key=len)


def layouts(size: Size, names: Sequence[str]) -> Iterator[tuple[Clue, ...]]:
    """A sample of one clue, and of two: apart, and crossing."""
    yield from ((Clue(name, where),) for where in _samples(size) for name in names)
    rows, columns = size
    across, down = [(1, c) for c in range(1, columns + 1)], [(r, 1) for r in range(1, rows + 1)]
    pairs = [(across[:1], cells(size)[-1:]), (across[:2], down[:2]), (across, down)]
    for one, other in dict.fromkeys((tuple(a), tuple(b)) for a, b in pairs):
        for first, second in [*zip(names, names), *combinations(names, 2)]:
            yield Clue(first, one), Clue(second, other)
