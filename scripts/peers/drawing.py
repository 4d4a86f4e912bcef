"""Slitherlink, Yajilin, Shikaku and Nonogram for CP-SAT."""

from collections.abc import Iterable
from itertools import combinations_with_replacement, product
from typing import TypeVar

from ortools.sat.python import cp_model

from .records import Answer, Board, Cell, Side, Unsupported

_ARROWS = {"up": (-1, 0), "down": (1, 0), "left": (0, -1), "right": (0, 1)}
Flag = cp_model.IntVar
K = TypeVar("K")


class Model(cp_model.CpModel):
    def __init__(self) -> None:
        super().__init__()
        self.shaded: dict[Cell, Flag] = {}
        self.lines: dict[Side, Flag] = {}
        self.borders: dict[Side, Flag] = {}

    def flags(self, keys: Iterable[K]) -> dict[K, Flag]:
        return {key: self.new_bool_var("") for key in keys}

    def loop(self, skipped: dict[Cell, Flag], links: list[Side]) -> dict[Side, Flag]:
        """One loop through all points but the skipped. For each link, whether it is used."""
        node, used = {x: k for k, x in enumerate(skipped)}, self.flags(links)
        arcs = [(node[x], node[x], flag) for x, flag in skipped.items()]
        for (x, y), flag in used.items():
            forth, back = self.new_bool_var(""), self.new_bool_var("")
            arcs += (node[x], node[y], forth), (node[y], node[x], back)
            self.add(forth + back == flag)  # which also bars going there and straight back
        if arcs:
            self.add_circuit(arcs)
        self.add_bool_or(used.values())  # a circuit may skip every point
        return used


def _slitherlink(m: Model, board: Board) -> None:
    # A dot goes by the name of the cell that has it at its top left.
    dots = m.flags(product(range(1, board.height + 2), range(1, board.width + 2)))
    crossed: dict[Side, Side] = {}
    for r, c in dots:
        if (r, c + 1) in dots:
            crossed[(r, c), (r, c + 1)] = (r - 1, c), (r, c)
        if (r + 1, c) in dots:
            crossed[(r, c), (r + 1, c)] = (r, c - 1), (r, c)
    m.borders = {crossed[link]: flag for link, flag in m.loop(dots, list(crossed)).items()}
    for cell, number in board.numbers.items():
        m.add(sum(flag for side, flag in m.borders.items() if cell in side) == number)


def _yajilin(m: Model, board: Board) -> None:
    m.shaded = m.flags(x for x in board.cells if x not in board.signs)
    links = [(x, y) for x, y in board.pairs((0, 1), (1, 0)) if x in m.shaded and y in m.shaded]
    m.lines = m.loop(m.shaded, links)
    for x, y in links:
        m.add_at_most_one(m.shaded[x], m.shaded[y])
    for cell, number in board.numbers.items():
        down, across = _ARROWS[board.signs[cell]]
        steps = ((k * down, k * across) for k in range(1, max(board.height, board.width)))
        m.add(sum(m.shaded.get(x, 0) for x in board.moves(cell, *steps)) == number)


def _shikaku(m: Model, board: Board) -> None:
    sides = board.pairs((0, 1), (1, 0))
    covering: dict[Cell, list[Flag]] = {x: [] for x in board.cells}
    spanning: dict[Side, list[Flag]] = {side: [] for side in sides}
    rows, columns = (
        [range(a, b + 1) for a, b in combinations_with_replacement(range(1, length + 1), 2)]
        for length in (board.height, board.width)
    )
    areas = set(board.numbers.values())
    for down, across in product(rows, columns):
        if len(down) * len(across) not in areas:
            continue
        box = list(product(down, across))
        if [board.numbers[x] for x in box if x in board.numbers] == [len(box)]:
            chosen = m.new_bool_var("")
            for x in box:
                covering[x].append(chosen)
                for y in board.moves(x, (0, 1), (1, 0)):
                    if y[0] in down and y[1] in across:
                        spanning[x, y].append(chosen)
    m.borders = m.flags(sides)
    for flags in covering.values():
        m.add_exactly_one(flags)
    for side, flags in spanning.items():
        m.add_exactly_one([m.borders[side], *flags])


def _nonogram(m: Model, board: Board) -> None:
    m.shaded = m.flags(board.cells)
    for _, cells, lengths in board.clues:
        # The state counts how much of the tightest line has been read. Gaps may be longer.
        tightest = [bit for n in lengths if n for bit in [0] + [1] * n][1:]
        end = len(tightest)
        moves = [(k, bit, k + 1) for k, bit in enumerate(tightest)]
        moves += [(k, 0, k) for k in range(end + 1) if k in (0, end) or not tightest[k - 1]]
        m.add_automaton([m.shaded[x] for x in cells], 0, [end], moves)


KINDS = {
    "slitherlink": _slitherlink,
    "yajilin": _yajilin,
    "shikaku": _shikaku,
    "nonogram": _nonogram,
}


def answers(board: Board, limit: int) -> list[Answer]:
    named = board.rules | {name for name, _, _ in board.clues}
    if unknown := named - ({"blocks"} if board.kind == "nonogram" else set()):
        raise Unsupported(f"no model of {min(unknown)} in {board.kind}")
    m, solver = Model(), cp_model.CpSolver()
    KINDS[board.kind](m, board)
    solver.parameters.num_workers = 1
    layers = m.shaded, m.lines, m.borders
    found: list[Answer] = []
    while len(found) < limit and (status := solver.solve(m)) != cp_model.INFEASIBLE:
        if status != cp_model.OPTIMAL:
            raise RuntimeError(f"CP-SAT ended with {solver.status_name(status)}")
        shaded, lines, borders = (sorted(x for x in on if solver.value(on[x])) for on in layers)
        grid = [[int(x in shaded) for x in row] for row in board.rows]
        found.append(Answer(grid, lines, borders))
        # Not CP-SAT's own enumeration, which would find each loop once in each direction.
        m.add_bool_or([~x if solver.value(x) else x for on in layers for x in on.values()])
    return found
