"""The shading kinds for CaDiCaL. Connectivity is added by cuts, when an answer lacks it."""

from collections.abc import Iterable, Iterator
from itertools import combinations, groupby, pairwise

from pysat.card import CardEnc
from pysat.formula import IDPool
from pysat.solvers import Cadical153

from .records import Board, Cell, Rows, Unsupported

Area = dict[Cell, int]
"""For each cell that may belong to an area, the literal that says it does."""


class Model:
    def __init__(self, board: Board, solver: Cadical153) -> None:
        self.board, self.add, self.pool = board, solver.add_clause, IDPool()
        self.shaded = {x: self.pool.id(x) for x in board.cells}
        self.white = {x: -literal for x, literal in self.shaded.items()}
        self.connected: list[tuple[Area, int]] = []
        """Each with its size, or 0 if that is not known."""
        for literal in self.shaded.values():
            self.add([literal, -literal])  # so that every answer mentions it

    def exactly(self, count: int, literals: Iterable[int]) -> None:
        literals = list(literals)
        if not 0 <= count <= len(literals):
            self.add([])
        elif literals:
            for clause in CardEnc.equals(literals, count, vpool=self.pool).clauses:
                self.add(clause)

    def apart(self, *steps: Cell) -> None:
        for x, y in self.board.pairs(*steps):
            self.add([self.white[x], self.white[y]])

    def scattered(self) -> None:
        """Shaded cells share no side, and the rest form one area."""
        self.apart((0, 1), (1, 0))
        self.connected.append((self.white, 0))

    def cuts(self, true: set[int]) -> Iterator[list[int]]:
        """A piece must grow or go if it is too small, or while another lies apart from it."""
        for area, size in self.connected:
            left, pieces = {x for x in area if area[x] in true}, []
            while left:
                pieces.append(piece := [left.pop()])
                for cell in piece:
                    near = left.intersection(self.board.beside(cell))
                    left -= near
                    piece += near
            pieces.sort(key=len)
            for piece in pieces[:-1]:
                rim = {y for x in piece for y in self.board.beside(x) if y in area} - set(piece)
                unless = [] if len(piece) < size else [-area[pieces[-1][0]]]
                for cell in piece:
                    yield [-area[cell], *unless, *(area[x] for x in rim)]


def _hitori(m: Model, board: Board) -> None:
    m.scattered()
    m.add(list(m.white.values()))
    for line in board.lines:
        for x, y in combinations(filter(board.numbers.get, line), 2):
            if board.numbers[x] == board.numbers[y]:
                m.add([m.shaded[x], m.shaded[y]])


def _kuromasu(m: Model, board: Board) -> None:
    m.scattered()
    for cell in board.signs:
        m.add([m.white[cell]])
    for cell, number in board.numbers.items():
        m.add([m.white[cell]])
        seen = []
        for step in (0, 1), (1, 0), (0, -1), (-1, 0):
            at, clear = cell, m.white[cell]
            while ahead := board.moves(at, step):
                at, before, clear = ahead[0], clear, m.pool.id((cell, ahead[0]))
                for clause in (
                    [-clear, before],
                    [-clear, m.white[at]],
                    [clear, -before, m.shaded[at]],
                ):
                    m.add(clause)
                seen.append(clear)
        m.exactly(number - 1, seen)


def _no_pools(m: Model, board: Board) -> None:
    for x in board.cells:
        if len(square := board.moves(x, (0, 0), (0, 1), (1, 0), (1, 1))) == 4:
            m.add([m.white[y] for y in square])


def _nurikabe(m: Model, board: Board) -> None:
    if board.signs:
        raise Unsupported("no model of an island of unknown size")
    _no_pools(m, board)
    owners: dict[Cell, list[int]] = {x: [] for x in board.cells}
    for home, size in board.numbers.items():
        near = [x for x in board.cells if abs(x[0] - home[0]) + abs(x[1] - home[1]) < size]
        island = {x: m.pool.id((home, x)) for x in near}
        m.add([island[home]])
        m.exactly(size, island.values())
        m.connected.append((island, size))
        for x, inside in island.items():
            owners[x].append(inside)
            if x != home:
                m.add([-inside, *(island[y] for y in board.beside(x) if y in island)])
            for y in board.beside(x):
                m.add([-inside, m.shaded[y], *([island[y]] if y in island else [])])
    for x in board.cells:
        m.exactly(1, [m.shaded[x], *owners[x]])
    m.connected.append((m.shaded, len(board.cells) - sum(board.numbers.values())))


def _heyawake(m: Model, board: Board) -> None:
    m.scattered()
    room = board.region.get
    for _, (cell,), (count,) in board.clues:
        m.exactly(count, (m.shaded[x] for x in board.cells if room(x) == room(cell)))
    for line in board.lines:
        walls = [k for k, (x, y) in enumerate(pairwise(line)) if room(x) != room(y)]
        for first, second in pairwise(walls):
            m.add([m.shaded[x] for x in line[first : second + 2]])


def _star_battle(m: Model, board: Board) -> None:
    m.apart((0, 1), (1, -1), (1, 0), (1, 1))
    for house in board.lines + board.regions():
        m.exactly(int(board.const.get("stars", 1)), map(m.shaded.get, house))


def _akari(m: Model, board: Board) -> None:
    blocks = {*board.numbers, *board.signs}
    lighting: dict[Cell, list[int]] = {x: [] for x in board.cells if x not in blocks}
    for line in board.lines:
        for corridor in (
            list(x) for is_block, x in groupby(line, blocks.__contains__) if not is_block
        ):
            for x, y in combinations(corridor, 2):
                m.add([m.white[x], m.white[y]])
            for x in corridor:
                lighting[x] += map(m.shaded.__getitem__, corridor)
    for x in board.cells:
        m.add(lighting.get(x) or [m.white[x]])
    for x, count in board.numbers.items():
        m.exactly(count, map(m.shaded.__getitem__, board.beside(x)))


def _tents(m: Model, board: Board) -> None:
    m.apart((0, 1), (1, -1), (1, 0), (1, 1))
    for x in board.cells:
        if x in board.signs:
            m.add([m.white[x]])
            m.exactly(1, (m.pool.id((x, y)) for y in board.beside(x) if y not in board.signs))
        else:
            trees = (y for y in board.beside(x) if y in board.signs)
            m.exactly(1, [m.white[x], *(m.pool.id((y, x)) for y in trees)])
    for _, cells, (count,) in board.clues:
        m.exactly(count, map(m.shaded.__getitem__, cells))


def _lits(m: Model, board: Board) -> None:
    _no_pools(m, board)
    for k, region in enumerate(board.regions()):
        pieces = {frozenset([x]) for x in region}
        for _ in range(3):
            steps = ((p, y) for p in pieces for x in p for y in board.beside(x))
            pieces = {p | {y} for p, y in steps if y in region and y not in p}
        m.exactly(1, map(m.pool.id, pieces))
        for x in region:
            m.add([m.white[x], *(m.pool.id(p) for p in pieces if x in p)])
        for piece in pieces:
            # The squared distances between its cells add up to another number for each shape.
            shape = sum((r - s) ** 2 + (c - d) ** 2 for (r, c), (s, d) in combinations(piece, 2))
            m.add([-m.pool.id(piece), m.pool.id((k, "shape", shape))])
            for x in piece:
                m.add([-m.pool.id(piece), m.shaded[x]])
    index = {x: k for k, region in enumerate(board.regions()) for x in region}
    for x, y in board.pairs((0, 1), (1, 0)):
        for shape in (11, 12, 14, 20) if index[x] != index[y] else ():
            m.add(
                [m.white[x], m.white[y], *(-m.pool.id((index[z], "shape", shape)) for z in (x, y))]
            )
    m.connected.append((m.shaded, 4 * len(board.regions())))


KINDS = {
    "akari": _akari,
    "tents": _tents,
    "lits": _lits,
    "hitori": _hitori,
    "kuromasu": _kuromasu,
    "nurikabe": _nurikabe,
    "heyawake": _heyawake,
    "star-battle": _star_battle,
}


def solutions(board: Board, limit: int) -> list[Rows]:
    named = board.rules | {name for name, _, _ in board.clues}
    if unknown := named - {{"heyawake": "room", "tents": "tents"}.get(board.kind)}:
        raise Unsupported(f"no model of {min(unknown)} in {board.kind}")
    found: list[Rows] = []
    with Cadical153() as solver:
        model = Model(board, solver)
        KINDS[board.kind](model, board)
        while len(found) < limit and solver.solve():
            true = set(solver.get_model())
            if not (clauses := list(model.cuts(true))):
                found.append([[int(model.shaded[x] in true) for x in row] for row in board.rows])
                clauses = [[-x if x in true else x for x in model.shaded.values()]]
            solver.append_formula(clauses)
    return found
