"""Connectivity by cuts: solve without it, forbid each island that turns up, and solve again."""

from collections.abc import Iterator
from weakref import WeakSet

from ..puzzle import Cell, Entry, Grid, PuzzleError, givens
from .session import Session
from .solver import Solver

_plain: WeakSet[Solver] = WeakSet()


def _beside(cells: list[Cell]) -> Iterator[Cell]:
    for r, c in cells:
        yield from ((r - 1, c), (r, c - 1), (r, c + 1), (r + 1, c))


def _cuts(live: Session, shading: Grid) -> list[list[Entry]]:
    """While an island's wall stands, a cell inside and one outside are not both unshaded."""
    marks = givens(shading)
    shaded = {cell for cell, _ in marks}
    pieces = live.job.kind.islands(live.job.puzzle.size, marks)
    piece_of = {cell: number for number, piece in enumerate(pieces) for cell in piece}
    cuts = []
    for number, island in enumerate(pieces[1:], 1):
        wall = sorted(set(_beside(island)) & shaded)
        # Cells that touch the wall are unshaded whenever it stands, so naming them costs nothing.
        inside = next(x for x in _beside(wall) if piece_of.get(x) == number)
        outside = next(
            (x for x in _beside(wall) if piece_of.get(x, number) != number), pieces[0][0]
        )
        cuts.append([Entry(inside, 0), Entry(outside, 0), *(Entry(cell, 1) for cell in wall)])
    return cuts


def solutions(live: Session, limit: int) -> tuple[list[Grid], bool, int]:
    """Up to `limit` solutions, whether those are all, and how many rounds of cuts it took."""
    solver, found, rounds = live.solver, dict[Grid, None](), 0
    cuts: list[list[Entry]] = []
    rows, columns = solver.size
    if solver not in _plain:
        if len(solver.atoms("adjacent", 2)) != 4 * rows * columns - 2 * (rows + columns):
            raise PuzzleError(
                "lazy connectivity knows only the plain grid, but the rules change adjacent/2"
            )
        _plain.add(solver)

    def inspect(model: list[int]) -> bool:
        shading = solver.grid(model)
        if shading not in found:
            cuts.extend(_cuts(live, shading))
            if not cuts:
                found[shading] = None
        return not cuts and (not limit or len(found) < limit)

    while True:
        outcome = solver.run(live.assumptions, inspect, live.job.clock)
        if not cuts:
            return list(found), outcome.exhausted, rounds
        rounds += 1
        with solver.grounder.backend() as backend:
            for cut in cuts:
                backend.add_rule([], list(map(solver.literal, cut)))
        cuts.clear()
