"""The filling kinds, and every Sudoku rule and clue, for CP-SAT."""

from collections import Counter
from collections.abc import Callable, Iterable
from functools import cache
from itertools import groupby, pairwise
from math import isqrt

from ortools.sat.python import cp_model

from .cpsat import enumerated
from .records import Board, Cell, Rows, Unsupported

Test = Callable[[int, int], bool]
SIDES = (0, 1), (1, 0)


class Model(cp_model.CpModel):
    def __init__(self, board: Board) -> None:
        super().__init__()
        tops = {"kakuro": 9, "binairo": 2, "suguru": max(map(len, board.regions()), default=1)}
        self.board, self.top = board, tops.get(board.kind, board.height)
        self.digits = range(1, self.top + 1)
        cells = self.marked("run") if board.kind == "kakuro" else board.cells
        self.at = {x: self.new_int_var(1, self.top, "") for x in cells}
        self.holds = cache(self._holds)
        for x, given in board.numbers.items():
            self.add(self.at.get(x, 0) == given)

    def _holds(self, cell: Cell) -> dict[int, cp_model.IntVar]:
        flags = {v: self.new_bool_var("") for v in self.digits}
        self.add_map_domain(self.at[cell], list(flags.values()), 1)
        return flags

    def marked(self, name: str) -> list[Cell]:
        return sorted({x for rule, cells, _ in self.board.clues if rule == name for x in cells})

    def total(self, cells: Iterable[Cell]) -> cp_model.LinearExpr:
        return sum(self.at[x] for x in cells)

    def different(self, *groups: Iterable[Cell]) -> None:
        for cells in groups:
            self.add_all_different([self.at[x] for x in cells])

    def only(self, cells: Iterable[Cell], test: Callable[[int], bool]) -> None:
        for x in cells:
            self.add_bool_or([self.holds(x)[v] for v in self.digits if test(v)])

    def partnered(self, cell: Cell, others: list[Cell], test: Test) -> None:
        """The test holds between this cell and at least one of the others."""
        for v, flag in self.holds(cell).items():
            partners = [self.holds(y)[w] for y in others for w in self.digits if test(v, w)]
            self.add_bool_or([~flag, *partners])

    def related(self, pairs: Iterable[tuple[Cell, Cell]], test: Test) -> None:
        for x, y in pairs:
            self.partnered(x, [y], test)
            self.partnered(y, [x], lambda b, a: test(a, b))

    def flag(self, yes: object, no: object) -> cp_model.IntVar:
        flag = self.new_bool_var("")
        self.add(yes).only_enforce_if(flag)
        self.add(no).only_enforce_if(~flag)
        return flag


def _cage(m: Model, cells: list[Cell], total: int | None = None) -> None:
    m.different(cells)
    if total is not None:
        m.add(m.total(cells) == total)


def _arrow(m: Model, cells: list[Cell], bulb: int = 1) -> None:
    number = m.at[cells[0]]
    for x in cells[1:bulb]:  # digits are written side by side, so 1 and 11 make 111
        if m.top < 10:
            number = 10 * number + m.at[x]
            continue
        longer = m.new_int_var(0, 10 ** (2 * bulb), "")
        for v, flag in m.holds(x).items():
            m.add(longer == number * 10 ** len(str(v)) + v).only_enforce_if(flag)
        number = longer
    m.add(number == m.total(cells[bulb:]))


def _between(m: Model, cells: list[Cell]) -> None:
    (first, *middle, last), rising = map(m.at.get, cells), m.new_bool_var("")
    for digit in middle:
        for low, high in (first, digit), (digit, last):
            m.add(low < high).only_enforce_if(rising)
            m.add(low > high).only_enforce_if(~rising)


def _extreme(m: Model, cells: list[Cell], name: str, test: Test) -> None:
    alike = m.marked(name)
    m.related([(x, y) for x in cells for y in m.board.beside(x) if y not in alike], test)


def _quadruple(m: Model, cells: list[Cell], *digits: int) -> None:
    for digit, times in Counter(digits).items():
        m.add(sum(m.holds(x).get(digit, 0) for x in cells) >= times)


def _region_sums(m: Model, cells: list[Cell]) -> None:
    region = m.board.region.get
    for a, b in pairwise(m.total(piece) for _, piece in groupby(filter(region, cells), region)):
        m.add(a == b)


def _renban(m: Model, cells: list[Cell]) -> None:
    m.different(cells)
    least = m.new_int_var(1, m.top, "")
    for x in cells:
        m.add_linear_constraint(m.at[x] - least, 0, len(cells) - 1)


def _sandwich(m: Model, cells: list[Cell], total: int) -> None:
    for i, x in enumerate(cells):
        for j, y in enumerate(cells):
            if i != j:
                filling = m.total(cells[min(i, j) + 1 : max(i, j)])
                m.add(filling == total).only_enforce_if(m.holds(x)[1], m.holds(y)[m.top])


def _skyscrapers(m: Model, cells: list[Cell], count: int) -> None:
    seen = 1
    for k, x in enumerate(cells[1:], 1):
        tallest = m.new_int_var(1, m.top, "")
        m.add_max_equality(tallest, [m.at[y] for y in cells[:k]])
        seen += m.flag(m.at[x] > tallest, m.at[x] <= tallest)
    m.add(seen == count)


def _multiply(m: Model, cells: list[Cell], target: int) -> None:
    """Each prime divides the digits as often as it does the target."""

    def power(number: int, prime: int) -> int:
        return 1 + power(number // prime, prime) if number and number % prime == 0 else 0

    rest = target
    for prime in (p for p in m.digits[1:] if all(p % q for q in range(2, p))):
        held = sum(power(v, prime) * flag for x in cells for v, flag in m.holds(x).items())
        m.add(held == power(target, prime))
        rest //= prime ** power(target, prime)
    m.add(rest == 1)


def _gap(m: Model, cells: list[Cell], gap: int = 1) -> None:
    m.related([cells], lambda a, b: abs(a - b) == gap)


def _ratio(m: Model, cells: list[Cell], ratio: int = 2) -> None:
    m.related([cells], lambda a, b: max(a, b) == ratio * min(a, b))


def _rising(m: Model, cells: list[Cell]) -> None:
    m.related(pairwise(cells), int.__lt__)


def _sum(m: Model, cells: list[Cell], total: int) -> None:
    m.add(m.total(cells) == total)


def _whispers(m: Model, cells: list[Cell], gap: int | None = None) -> None:
    least = (m.top + 1) // 2 if gap is None else gap
    m.related(pairwise(cells), lambda a, b: abs(a - b) >= least)


CLUES: dict[str, Callable[..., object]] = {
    **dict.fromkeys(("cage", "extra-region", "run"), _cage),
    **dict.fromkeys(("add", "little-killer", "xv"), _sum),
    **dict.fromkeys(("less", "thermometer"), _rising),
    **dict.fromkeys(("subtract", "white-dot"), _gap),
    **dict.fromkeys(("divide", "black-dot"), _ratio),
    "allowed": lambda m, cells, *digits: m.only(cells, digits.__contains__),
    "arrow": _arrow,
    "between-line": _between,
    "clone": lambda m, cells: m.related(zip(cells, cells[len(cells) // 2 :]), int.__eq__),
    "even": lambda m, cells: m.only(cells, lambda v: v % 2 == 0),
    "maximum": lambda m, cells: _extreme(m, cells, "maximum", int.__gt__),
    "minimum": lambda m, cells: _extreme(m, cells, "minimum", int.__lt__),
    "multiply": _multiply,
    "odd": lambda m, cells: m.only(cells, lambda v: v % 2 == 1),
    "palindrome": lambda m, cells: m.related(zip(cells, cells[::-1]), int.__eq__),
    "quadruple": _quadruple,
    "region-sum-line": _region_sums,
    "renban": _renban,
    "sandwich": _sandwich,
    "skyscrapers": _skyscrapers,
    "whispers": _whispers,
}


def _neighbors(m: Model, test: Test) -> None:
    for x in m.board.cells:
        m.partnered(x, m.board.beside(x), test)


def _unmarked(m: Model, marks: tuple[str, ...], banned: Test) -> None:
    spared = [set(cells) for name, cells, _ in m.board.clues if name in marks]
    pairs = [pair for pair in m.board.pairs(*SIDES) if set(pair) not in spared]
    m.related(pairs, lambda a, b: not banned(a, b))


def _no_ratios(m: Model) -> None:
    shown = {(values or [2])[0] for name, _, values in m.board.clues if name == "black-dot"}
    _unmarked(m, _DOTS, lambda a, b: max(a, b) / min(a, b) in (shown or {2}))


def _diagonals(m: Model, *ways: int) -> None:
    m.different(*([row[k] for k, row in enumerate(m.board.rows[::way])] for way in ways))


_DOTS = "white-dot", "black-dot"
RULES: dict[str, Callable[[Model], object]] = {
    "anti-king": lambda m: m.different(*m.board.pairs((1, 1), (1, -1))),
    "anti-knight": lambda m: m.different(*m.board.pairs((1, 2), (1, -2), (2, 1), (2, -1))),
    "consecutive-neighbors": lambda m: _neighbors(m, lambda a, b: abs(a - b) == 1),
    "diagonals": lambda m: _diagonals(m, 1, -1),
    "disjoint-groups": lambda m: m.different(*zip(*m.board.regions())),
    "dutch-neighbors": lambda m: _neighbors(
        m, lambda a, b: abs(a - b) >= int(m.board.const.get("gap", 4))
    ),
    "falling-diagonal": lambda m: _diagonals(m, 1),
    "negative-black-dots": _no_ratios,
    "negative-xv": lambda m: _unmarked(m, ("xv",), lambda a, b: a + b in (5, 10)),
    "non-consecutive": lambda m: _unmarked(m, _DOTS, lambda a, b: abs(a - b) == 1),
    "rising-diagonal": lambda m: _diagonals(m, -1),
}
_ADDING = "cage", "arrow", "little-killer"
KINDS = "sudoku", "futoshiki", "calcudoku", "skyscrapers", "kakuro", "binairo", "suguru"


def _boxes(board: Board) -> dict[Cell, int]:
    side = board.height
    flat = max(h for h in range(1, isqrt(side) + 1) if side % h == 0)
    height, width = board.box or (flat, side // flat)
    return {(r, c): (r - 1) // height * side + (c - 1) // width + 1 for r, c in board.cells}


def _binairo(m: Model, board: Board) -> None:
    for line in board.lines:
        m.add_linear_constraint(m.total(line) - len(line), len(line) // 2, (len(line) + 1) // 2)
        for k in range(len(line) - 2):
            m.add_linear_constraint(m.total(line[k : k + 3]), 4, 5)
    if board.const.get("distinct") == "1":
        for lines in board.rows, board.lines[board.height :]:
            m.add_all_different(sum(m.at[x] * 2**k for k, x in enumerate(line)) for line in lines)


def _suguru(m: Model, board: Board) -> None:
    m.different(*board.regions(), *board.pairs((0, 1), (1, -1), (1, 0), (1, 1)))
    for region in board.regions():
        for x in region:
            m.add(m.at[x] <= len(region))


def solutions(board: Board, limit: int) -> list[Rows]:
    named = board.rules | {name for name, _, _ in board.clues}
    if unknown := named - RULES.keys() - CLUES.keys():
        raise Unsupported(f"no model of {min(unknown)} in {board.kind}")
    model = Model(board)
    if own := {"binairo": _binairo, "suguru": _suguru}.get(board.kind):
        own(model, board)
    elif board.kind != "kakuro":
        model.different(*board.lines)
    if board.kind == "sudoku":
        board.region = board.region or _boxes(board)
        model.different(*board.regions())
    for rule in sorted(board.rules & RULES.keys()):
        RULES[rule](model)
    for name, cells, values in board.clues:
        CLUES[name](model, cells, *values)
    if board.kind == "sudoku" and any(name in _ADDING for name, _, _ in board.clues):
        for house in board.lines + board.regions():  # implied, but it helps with hard sums
            model.add(model.total(house) == sum(model.digits))
    found = enumerated(model, list(model.at.values()), limit)
    grids = (dict(zip(model.at, digits)) for digits in found)
    return [[[held.get(x, 0) for x in row] for row in board.rows] for held in grids]
