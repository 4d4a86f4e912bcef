"""The pieces of an answer, and connectivity by cuts: forbid each island that turns up."""

from collections.abc import Iterable, Iterator
from itertools import chain

from ...board import Answer, Choice, Side, only_sides
from ...puzzle import Cell, Entry, Grid, beside, cells, givens, pieces, pieces_joined_by
from ..clock import Clock
from ..native import Native
from .solver import Solver


def unshaded_pieces(size: tuple[int, int], marks: Iterable[Entry]) -> list[list[Cell]]:
    """The unshaded cells in groups that are joined by their sides, largest first."""
    unshaded = set(cells(size)) - {cell for cell, value in marks if value}
    return sorted(pieces(unshaded), key=lambda piece: -len(piece))


def loose_strokes(marks: Iterable[Choice]) -> list[list[Side]]:
    """The drawn lines or borders in groups that are joined at their ends, largest first."""
    ends = {side: side.ends for side in only_sides(slot for slot, value in marks if value)}
    groups = pieces_joined_by(chain(*ends.values()), ends.values())
    found = [[side for side in ends if ends[side][0] in group] for group in map(set, groups)]
    return sorted(found, key=lambda sides: -len(sides))


def _beside(some: list[Cell]) -> list[Cell]:
    return [other for cell in some for other in sorted(beside(cell))]


def _cuts(shading: Grid) -> Iterator[list[Entry]]:
    """While an island's wall stands, a cell inside and one outside are not both unshaded."""
    marks = givens(shading)
    shaded = {cell for cell, _ in marks}
    found = unshaded_pieces((len(shading), len(shading[0])), marks)
    piece_of = {cell: number for number, piece in enumerate(found) for cell in piece}
    for number, island in enumerate(found[1:], 1):
        wall = sorted(set(_beside(island)) & shaded)
        # Cells that touch the wall are unshaded whenever it stands, so naming them costs nothing.
        inside = next(x for x in _beside(wall) if piece_of.get(x) == number)
        outside = next((x for x in _beside(wall) if piece_of.get(x, number) != number), found[0][0])
        yield [Entry(inside, 0), Entry(outside, 0), *(Entry(cell, 1) for cell in wall)]


def connected_solutions(
    solver: Solver, assumptions: list[int], limit: int, clock: Clock
) -> tuple[list[Answer], bool]:
    """Up to `limit` solutions in one piece, and whether those are all."""
    found: dict[Answer, None] = {}
    cuts: list[list[Entry]] = []

    def inspect(model: list[int]) -> bool:
        shading = solver.answers.read(model)
        if shading not in found:
            cuts.extend(_cuts(shading.grid))
            if not cuts:
                found[shading] = None
        return not cuts and (not limit or len(found) < limit)

    while True:
        outcome = solver.run(assumptions, inspect, clock)
        if not cuts:
            return list(found), outcome.exhausted
        solver.memo["lazy_rounds"] = solver.memo.get("lazy_rounds", 0) + 1
        bodies = [list(map(solver.literal, cut)) for cut in cuts]
        with solver.grounder.backend() as backend:
            Native.forbid(backend, bodies)
        cuts.clear()
