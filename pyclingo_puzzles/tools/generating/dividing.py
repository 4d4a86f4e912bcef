"""Ways to divide a whole grid, which come before its solution: regions, rooms and runs."""

from collections import Counter
from collections.abc import Collection, Hashable, Iterable, Mapping
from itertools import groupby
from random import Random
from typing import Any

from ...puzzle import Cell, Entry, Grid, beside, blank, cells, entries, filled, is_one_piece
from .shapes import around, cut_up
from .symmetry import Shape, Symmetry

_MEAN_RUN = 3.3  # cells, as in published Kakuro
_ROOM_ODDS = {1: 0, 4: 2, 6: 2, 8: 2, 9: 2, 12: 1.5}  # by area; a single cell is the last resort


def _is_joined_group(some: Collection[Cell]) -> bool:
    return len(some) > 1 and is_one_piece(some)


def _numbered(owner: dict[Cell, Any], size: tuple[int, int]) -> Grid:
    """Regions count from 1 in reading order."""
    numbers: dict[Any, int] = {}
    return filled(
        blank(size), ((x, numbers.setdefault(owner[x], len(numbers) + 1)) for x in cells(size))
    )


def rows(size: tuple[int, int]) -> Grid:
    return _numbered({cell: cell[0] for cell in cells(size)}, size)


def small(sizes: range, symmetry: Symmetry, random: Random) -> Grid:
    found = cut_up(set(cells(symmetry.size)), sizes, symmetry, random)
    return _numbered({cell: piece for piece in found for cell in piece}, symmetry.size)


def rectangles(symmetry: Symmetry, random: Random, kept: Iterable[Entry] = ()) -> Grid:
    """Rooms, around any cells that have their room's number already."""
    owner: dict[Cell, object] = dict(kept)
    inside = set(cells(symmetry.size))
    for r, c in cells(symmetry.size):
        sides = [(h, w) for h in range(1, 5) for w in range(1, 5) if h * w <= 12]
        sides.sort(key=lambda x: random.random() * _ROOM_ODDS.get(x[0] * x[1], 1))
        while (r, c) not in owner:
            room = {(r + a - 1, c + b - 1) for a, b in cells(sides.pop())}
            if room <= inside and owner.keys().isdisjoint(room) and symmetry.fused(room) == room:
                owner |= {x: image for image in symmetry.images(sorted(room)) for x in image}
    return _numbered(owner, symmetry.size)


def irregular(symmetry: Symmetry, random: Random) -> Grid:
    """As many regions as there are rows."""
    seeds = random.sample(cells(symmetry.size), symmetry.size[0])
    return grown({cell: cell for cell in seeds}, symmetry.size, random)


def grown(
    seeds: Mapping[Cell, Hashable], size: tuple[int, int], random: Random, before: Grid = ()
) -> Grid:
    """Regions spread from these cells, each at a pace of its own, so that their sizes vary.

    At first they keep within the borders that there were `before`.
    """
    owner, old = dict(sorted(seeds.items())), dict(entries(before or blank(size)))
    pace = {name: random.uniform(1, 2.5) ** 2 for name in owner.values()}
    while len(owner) < len(old):
        steps = [(x, y) for x in owner for y in beside(x) if y in old and y not in owner]
        edge = [(y, owner[x]) for x, y in [(x, y) for x, y in steps if old[x] == old[y]] or steps]
        fronts = Counter(name for _, name in edge)
        owner.update(random.choices(edge, [pace[k] / fronts[k] for _, k in edge]))
    return _numbered(owner, size)


def moved(regions: Grid, moves: Iterable[tuple[Cell, int]]) -> Grid | None:
    """The regions with these cells handed over, if that leaves each in one piece of two or more."""
    after = filled(regions, moves := list(moves))
    touched = {k for (r, c), number in moves for k in (number, regions[r - 1][c - 1])}
    members = ([cell for cell, at in entries(after) if at == k] for k in touched)
    return after if all(map(_is_joined_group, members)) else None


def borders(regions: Grid) -> list[tuple[Cell, int]]:
    """Each cell with each other region that it touches."""
    at = dict(entries(regions))
    return sorted({(x, at[y]) for x in at for y in beside(x) if at.get(y, at[x]) != at[x]})


def jigsaw(boxes: Grid, random: Random) -> Grid:
    """Trade cells between boxes, one for one."""
    for _ in range(4 * len(boxes) ** 2):
        if not (edge := borders(boxes)):
            break
        at, (cell, taker) = dict(entries(boxes)), random.choice(edge)
        back = random.choice([move for move in edge if (at[move[0]], move[1]) == (taker, at[cell])])
        boxes = moved(boxes, [(cell, taker), back]) or boxes
    return _numbered(dict(entries(boxes)), (len(boxes),) * 2)


def _runs_in(white: Collection[Cell], size: tuple[int, int]) -> list[Shape]:
    across, down = cells(size), [(r, c) for c, r in cells(size[::-1])]
    # The first row and column are never white, so no run goes on into the next line.
    return [tuple(run) for x in (across, down) for on, run in groupby(x, white.__contains__) if on]


def runs(sizes: range, symmetry: Symmetry, random: Random) -> list[Shape]:
    """A crossword's across and down runs, in one piece. Empty if this try got stuck."""
    size = symmetry.size
    inner = Symmetry(symmetry.name, (size[0] - 1, size[1] - 1))
    white = {(r + 1, c + 1) for r, c in cells(inner.size)}
    most_lost = 3 * 2 ** len(inner.moves) + 2 * len(inner.moves)
    for _ in range(4 * len(white)):
        found = _runs_in(white, size)
        long = [cell for run in found if len(run) >= sizes.stop for cell in run]
        # Wide open ground leaves digits free to swap.
        long = long or sorted(around(x for x in white if around([x]) <= white))
        if not long and len(white) > _MEAN_RUN * len(found) / 2:
            long = [cell for run in found if len(run) > _MEAN_RUN for cell in run]
        if not long:
            spans = (len({cell[k] for cell in white}) == inner.size[k] for k in (0, 1))
            return found if all(spans) and all(len(run) in sizes for run in found) else []
        left, lost = set(white), [random.choice(long)]
        while lost:
            left -= {(r + 1, c + 1) for r, c in inner.spread((r - 1, c - 1) for r, c in lost)}
            lost = [cell for run in _runs_in(left, size) if len(run) < sizes.start for cell in run]
        if len(white) - len(left) <= most_lost and _is_joined_group(left):
            white = left
    return []


REGIONS = {"rectangles": rectangles, "irregular": irregular}
