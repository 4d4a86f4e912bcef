"""The shading kinds for CaDiCaL. Connectivity is added by cuts, when an answer lacks it."""

from collections.abc import Iterable, Iterator
from itertools import combinations, pairwise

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


def _nurikabe(m: Model, board: Board) -> None:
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
        if len(square := board.moves(x, (0, 0), (0, 1), (1, 0), (1, 1))) == 4:
            m.add([m.white[y] for y in square])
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


KINDS = {
    "hitori": _hitori,
    "kuromasu": _kuromasu,
    "nurikabe": _nurikabe,
    "heyawake": _heyawake,
    "star-battle": _star_battle,
}


def solutions(board: Board, limit: int) -> list[Rows]:
    named = board.rules | {name for name, _, _ in board.clues}
    if unknown := named - ({"room"} if board.kind == "heyawake" else set()):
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
