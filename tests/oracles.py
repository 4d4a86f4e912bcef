"""Plain checkers and brute force. Nothing here imports the product or shares its logic."""

from functools import cache
from itertools import combinations, pairwise, permutations, product


def cells(grid):
    return [(r, c) for r in range(1, len(grid) + 1) for c in range(1, len(grid[0]) + 1)]


def at(grid, cell):
    return grid[cell[0] - 1][cell[1] - 1]


def put(grid, changes):
    changes = dict(changes)
    return tuple(
        tuple(changes.get((r, c), value) for c, value in enumerate(row, 1))
        for r, row in enumerate(grid, 1)
    )


def givens(grid):
    return [cell for cell in cells(grid) if at(grid, cell)]


def keep(grid, kept):
    return put(grid, {cell: 0 for cell in cells(grid) if cell not in kept})


def beside(grid, cell):
    r, c = cell
    near = (r - 1, c), (r + 1, c), (r, c - 1), (r, c + 1)
    return [(s, d) for s, d in near if 1 <= s <= len(grid) and 1 <= d <= len(grid[0])]


def shading_ok(shading):
    white = {cell for cell in cells(shading) if not at(shading, cell)}
    if not white or any(y not in white for x in givens(shading) for y in beside(shading, x)):
        return False
    todo = [white.pop()]
    for cell in todo:
        for other in beside(shading, cell):
            if other in white:
                white.remove(other)
                todo.append(other)
    return not white


def no_repeats(grid, shading):
    shown = [[0 if s else v for v, s in zip(*rows)] for rows in zip(grid, shading)]
    return all(distinct([v for v in line if v]) for line in (*shown, *zip(*shown)))


def distinct(values):
    return len(set(values)) == len(values)


@cache
def shadings(rows, columns):
    lines = [r for r in product((0, 1), repeat=columns) if (1, 1) not in pairwise(r)]
    return [shading for shading in product(lines, repeat=rows) if shading_ok(shading)]


def hitori_solutions(grid):
    return [s for s in shadings(len(grid), len(grid[0])) if no_repeats(grid, s)]


def houses(side, box):
    everything = list(product(range(1, side + 1), repeat=2))
    keys = (
        lambda r, c: r,
        lambda r, c: c,
        lambda r, c: ((r - 1) // box[0], (c - 1) // box[1]),
    )
    return [
        [x for x in everything if key(*x) == k]
        for key in keys
        for k in {key(*x) for x in everything}
    ]


def sudoku_ok(grid, box):
    digits = list(range(1, len(grid) + 1))
    return all(sorted(at(grid, x) for x in house) == digits for house in houses(len(grid), box))


@cache
def all_4x4():
    rows = list(permutations(range(1, 5)))
    halves = [
        (a, b) for a in rows for b in rows if distinct(a[:2] + b[:2]) and distinct(a[2:] + b[2:])
    ]
    return [top + low for top in halves for low in halves if all(map(distinct, zip(*top, *low)))]


def fits(solution, grid):
    return all(at(solution, cell) == at(grid, cell) for cell in givens(grid))


def small_solutions(grid, rule=lambda solution: True):
    return [s for s in all_4x4() if fits(s, grid) and rule(s)]


def sudoku_solutions(grid, box, limit=None):
    """By backtracking on the cell with fewest options."""
    side, found = len(grid), []
    peers = {x: set() for x in cells(grid)}
    for house in houses(side, box):
        for x in house:
            peers[x] |= set(house) - {x}
    values = {x: at(grid, x) for x in givens(grid)}

    def search():
        options = [
            (set(range(1, side + 1)) - {values.get(y) for y in peers[x]}, x)
            for x in peers
            if x not in values
        ]
        if not options:
            found.append(put(grid, values))
            return
        left, x = min(options, key=lambda option: len(option[0]))
        for values[x] in left:
            if len(found) != limit:
                search()
        values.pop(x, None)

    if all(values.get(y) != v for x, v in values.items() for y in peers[x]):
        search()
    return found


def lonely(grid, partners):
    """The cells with no partner beside them."""
    return {
        x
        for x in cells(grid)
        if not any(partners(at(grid, x), at(grid, y)) for y in beside(grid, x))
    }


def consecutive(a, b):
    return abs(a - b) == 1


def dutch(a, b, gap=4):
    return abs(a - b) >= gap


def pairs_apart(grid, test):
    return [
        (x, y) for x, y in combinations(cells(grid), 2) if test(abs(x[0] - y[0]), abs(x[1] - y[1]))
    ]


def shuffled_sudoku(random, box):
    """A valid full grid: one pattern with its rows, columns and digits shuffled."""
    height, width = box
    side = height * width

    def order(size):
        groups = random.sample(range(side // size), side // size)
        return [g * size + k for g in groups for k in random.sample(range(size), size)]

    digits, rows, columns = random.sample(range(1, side + 1), side), order(height), order(width)
    return tuple(
        tuple(digits[(width * (r % height) + r // height + c) % side] for c in columns)
        for r in rows
    )


def erased(random, grid, left):
    return keep(grid, set(random.sample(cells(grid), left)))


def random_grid(random, rows, columns, values):
    return tuple(tuple(random.choice(values) for _ in range(columns)) for _ in range(rows))
