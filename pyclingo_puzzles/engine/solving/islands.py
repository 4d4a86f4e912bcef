"""The pieces that a shading leaves, and connectivity by cuts: forbid each island that turns up."""

from collections.abc import Iterable, Iterator

from ...puzzle import Cell, Entry, Grid, cells, givens, pieces
from ..clock import Clock
from ..native import Native
from .solver import Solver


def unshaded_pieces(size: tuple[int, int], marks: Iterable[Entry]) -> list[list[Cell]]:
    """The unshaded cells in groups that are joined by their sides, largest first."""
    unshaded = set(cells(size)) - {cell for cell, value in marks if value}
    return sorted(pieces(unshaded), key=lambda piece: -len(piece))


def _beside(some: list[Cell]) -> Iterator[Cell]:
    for r, c in some:
        yield from ((r - 1, c), (r, c - 1), (r, c + 1), (r + 1, c))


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
) -> tuple[list[Grid], bool]:
    """Up to `limit` solutions in one piece, and whether those are all."""
    found: dict[Grid, None] = {}
    cuts: list[list[Entry]] = []

    def inspect(model: list[int]) -> bool:
        shading = solver.answers.grid(model)
        if shading not in found:
            cuts.extend(_cuts(shading))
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
