"""The kinds with lines or borders, and Nonogram, for CP-SAT."""

from collections.abc import Iterable
from itertools import combinations_with_replacement, pairwise, product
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
        self.second_lines: dict[Side, Flag] = {}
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


def _masyu(m: Model, board: Board) -> None:
    skipped = m.flags(board.cells)
    m.lines = m.loop(skipped, board.pairs((0, 1), (1, 0)))
    absent = m.new_constant(0)

    def link(cell: Cell, way: Cell, k: int) -> Flag:
        """The k-th step from the cell that way, counted from 1."""
        x, y = sorted((cell[0] + j * way[0], cell[1] + j * way[1]) for j in (k - 1, k))
        return m.lines.get((x, y), absent)

    for x, color in board.signs.items():
        m.add(skipped[x] == 0)
        for ways in ((0, 1), (0, -1)), ((1, 0), (-1, 0)):
            near, far = ([link(x, way, k) for way in ways] for k in (1, 2))
            if color == "white":
                m.add(near[0] == near[1])
                m.add(near[0] + far[0] + far[1] <= 2)
            else:
                m.add(near[0] + near[1] == 1)
                m.add(far[0] >= near[0])
                m.add(far[1] >= near[1])


def _connect(
    m: Model, roots: list[K], links: list[tuple[K, K, Flag]], wanted: dict[K, Flag]
) -> None:
    """Each wanted point has a parent that is nearer to a root, along a link that is there."""
    depth = {x: m.new_int_var(0, len(wanted), "") for x in wanted}
    parents: dict[K, list[Flag]] = {x: [] for x in wanted}
    for a, b, is_there in links:
        for x, y in (a, b), (b, a):
            parents[x].append(parent := m.new_bool_var(""))
            m.add_bool_and(is_there, wanted[y]).only_enforce_if(parent)
            m.add(depth[y] < depth[x]).only_enforce_if(parent)
    for x in wanted.keys() - roots:
        m.add_bool_or(parents[x]).only_enforce_if(wanted[x])


def _hashi(m: Model, board: Board) -> None:
    ends: dict[Cell, list[Flag]] = {x: [] for x in board.numbers}
    passing: dict[Cell, list[Flag]] = {x: [] for x in board.cells}
    links = []
    for line in board.lines:
        for a, b in pairwise(k for k, x in enumerate(line) if x in ends):
            single, double = m.new_bool_var(""), m.new_bool_var("")
            m.add_implication(double, single)
            links.append((line[a], line[b], single))
            for x in line[a], line[b]:
                ends[x] += single, double
            for x in line[a + 1 : b]:
                passing[x].append(single)
            for side in pairwise(line[a : b + 1]):
                m.lines[side], m.second_lines[side] = single, double
    for x, flags in ends.items():
        m.add(sum(flags) == board.numbers[x])
    for flags in passing.values():
        m.add_at_most_one(flags)
    _connect(m, list(ends)[:1], links, dict.fromkeys(ends, m.new_constant(1)))


def _galaxies(m: Model, board: Board) -> None:
    sides, areas = board.pairs((0, 1), (1, 0)), []
    dotted = {x for _, cells, _ in board.clues for x in cells}
    for _, cells, _ in board.clues:
        (top, left), (bottom, right) = min(cells), max(cells)
        free = set(board.cells) - dotted
        area = dict.fromkeys(cells, m.new_constant(1))
        for x in (queue := list(cells)):
            for y in board.beside(x):
                opposite = top + bottom - y[0], left + right - y[1]
                if y not in area and {y, opposite} <= free:
                    area[y] = area[opposite] = m.new_bool_var("")
                    queue += y, opposite
        _connect(m, cells, [(x, y, area[x]) for x, y in sides if x in area and y in area], area)
        areas.append(area)
    for x in board.cells:
        m.add_exactly_one(area[x] for area in areas if x in area)
    m.borders = m.flags(sides)
    for (x, y), border in m.borders.items():
        for area in areas:
            if x in area:
                m.add(border + area.get(y, 0) == 1).only_enforce_if(area[x])


KINDS = {
    "masyu": _masyu,
    "hashi": _hashi,
    "galaxies": _galaxies,
    "slitherlink": _slitherlink,
    "yajilin": _yajilin,
    "shikaku": _shikaku,
    "nonogram": _nonogram,
}


def answers(board: Board, limit: int) -> list[Answer]:
    named = board.rules | {name for name, _, _ in board.clues}
    if unknown := named - {{"nonogram": "blocks", "galaxies": "galaxy"}.get(board.kind)}:
        raise Unsupported(f"no model of {min(unknown)} in {board.kind}")
    m, solver = Model(), cp_model.CpSolver()
    KINDS[board.kind](m, board)
    solver.parameters.num_workers = 1
    layers = m.shaded, m.lines, m.second_lines, m.borders
    found: list[Answer] = []
    while len(found) < limit and (status := solver.solve(m)) != cp_model.INFEASIBLE:
        if status != cp_model.OPTIMAL:
            raise RuntimeError(f"CP-SAT ended with {solver.status_name(status)}")
        shaded, lines, seconds, borders = ([x for x in on if solver.value(on[x])] for on in layers)
        grid = [[int(x in shaded) for x in row] for row in board.rows]
        found.append(Answer(grid, sorted(lines + seconds), sorted(borders)))
        # Not CP-SAT's own enumeration, which would find each loop once in each direction.
        m.add_bool_or([~x if solver.value(x) else x for on in layers for x in on.values()])
    return found
