"""The further kinds by their well-known rules: checkers, brute force and tiny random puzzles.

A puzzle is a JSON record. Nothing here imports the product or shares its logic.
"""

from functools import cache
from itertools import groupby, pairwise, permutations, product
from math import prod

import oracles as o


def pieces(grid, colour):
    left, found = {x for x in o.cells(grid) if o.at(grid, x) == colour}, []
    while left:
        found.append(piece := [left.pop()])
        for cell in piece:
            near = left.intersection(o.beside(grid, cell))
            left -= near
            piece += near
    return found


def lines(grid):
    rows = [list(row) for _, row in groupby(o.cells(grid), lambda x: x[0])]
    return rows + [list(column) for column in zip(*rows)]


def stretches(grid, wanted):
    """The longest straight runs of wanted cells, across and then down."""
    return [list(run) for line in lines(grid) for kept, run in groupby(line, wanted) if kept]


def view(shading, cell):
    runs = stretches(shading, lambda x: not o.at(shading, x))
    return len({x for run in runs if cell in run for x in run})


def region(regions, cell):
    return [x for x in o.cells(regions) if o.at(regions, x) == o.at(regions, cell)]


def visible(heights):
    return sum(h == max(heights[: k + 1]) and h not in heights[:k] for k, h in enumerate(heights))


def _scattered(s):
    return len(pieces(s, 0)) <= 1 and all(len(piece) == 1 for piece in pieces(s, 1))


def _kuromasu(p, s):
    return _scattered(s) and all(view(s, x) == o.at(p["puzzle"], x) for x in o.givens(p["puzzle"]))


def _nurikabe(p, s):
    numbers = p["puzzle"]
    return (
        not any(o.at(s, x) for x in o.givens(numbers))
        and not any(all(a + b) for rows in pairwise(s) for a, b in pairwise(zip(*rows)))
        and all([n for x in i if (n := o.at(numbers, x))] == [len(i)] for i in pieces(s, 0))
        and len(pieces(s, 1)) <= 1
    )


def _heyawake(p, s):
    rooms = p["regions"]
    return (
        _scattered(s)
        and all(
            [sum(o.at(s, x) for x in region(rooms, clue["cells"][0]))] == list(clue["values"])
            for clue in p["clues"]
        )
        and all(
            sum(o.at(rooms, x) != o.at(rooms, y) for x, y in pairwise(run)) < 2
            for run in stretches(s, lambda x: not o.at(s, x))
        )
    )


def _star_battle(p, s):
    stars, each = o.givens(s), int(p["const"]["stars"])
    return (
        all(sum(line) == each for line in (*s, *zip(*s)))
        and all(max(abs(r - t), abs(c - d)) != 1 for (r, c), (t, d) in product(stars, stars))
        and all(sum(o.at(s, y) for y in region(p["regions"], x)) == each for x in o.cells(s))
    )


# From the digits in a clue's cells, and its values.
CLUES = {
    "less": lambda d: d[0] < d[1],
    "add": lambda d, n: sum(d) == n,
    "subtract": lambda d, n: max(d) - min(d) == n,
    "multiply": lambda d, n: prod(d) == n,
    "divide": lambda d, n: max(d) == n * min(d),
    "skyscrapers": lambda d, n: visible(d) == n,
    "run": lambda d, n: o.distinct(d) and sum(d) == n,
}


def _filled(p, s):
    return o.fits(s, p["puzzle"]) and all(
        CLUES[c["rule"]]([o.at(s, x) for x in c["cells"]], *c["values"]) for c in p["clues"]
    )


def _latin(p, s):
    digits = list(range(1, len(s) + 1))
    return _filled(p, s) and all(sorted(line) == digits for line in (*s, *zip(*s)))


def _kakuro(p, s):
    white = {tuple(x) for clue in p["clues"] for x in clue["cells"]}
    return _filled(p, s) and set(o.givens(s)) == white and max(map(max, s)) <= 9


CHECKERS = {
    "kuromasu": _kuromasu,
    "nurikabe": _nurikabe,
    "heyawake": _heyawake,
    "star-battle": _star_battle,
    "futoshiki": _latin,
    "calcudoku": _latin,
    "skyscrapers": _latin,
    "kakuro": _kakuro,
}


def solves(record, grid):
    return CHECKERS[record["kind"]](record, grid)


@cache
def latin_squares(side):
    squares = [()]
    for _ in range(side):
        rows = permutations(range(1, side + 1))
        squares = [(*s, r) for r in rows for s in squares if all(map(o.distinct, zip(*s, r)))]
    return squares


def grids(record):
    """Every solution is among these."""
    kind, empty = record["kind"], o.keep(record["puzzle"], ())
    height, width = len(empty), len(empty[0])
    if kind in ("kuromasu", "heyawake"):
        return o.shadings(height, width) + [((1,),)] * (height == width == 1)
    if kind == "nurikabe":
        rows = [product(*((0,) if n else (0, 1) for n in row)) for row in record["puzzle"]]
        return list(product(*rows))
    if kind == "star-battle":
        each, found = int(record["const"]["stars"]), [()]
        rows = [row for row in product((0, 1), repeat=width) if sum(row) == each]
        for _ in empty:
            found = [(*s, row) for s in found for row in rows if row not in s[-1:]]
        return found
    if kind != "kakuro":
        return latin_squares(height)
    found = [{}]
    for clue in record["clues"]:
        cells = list(map(tuple, clue["cells"]))
        ways = [d for d in permutations(range(1, 10), len(cells)) if sum(d) == clue["values"][0]]
        found = [
            {**held, **dict(zip(cells, way))}
            for held in found
            for way in ways
            if all(held.get(x, v) == v for x, v in zip(cells, way))
        ]
    return [o.put(empty, held) for held in found]


def solutions(record):
    return sorted(grid for grid in grids(record) if solves(record, grid))


def _partition(random, empty, seeds):
    """Connected regions, one around each seed."""
    owner = {x: k for k, x in enumerate(seeds, 1)}
    while edge := [(x, y) for x in owner for y in o.beside(empty, x) if y not in owner]:
        x, y = random.choice(edge)
        owner[y] = owner[x]
    return o.put(empty, owner)


def _cages(random, solution):
    left = random.sample(o.cells(solution), len(solution) ** 2)
    while left:
        cage = [left.pop()]
        for _ in range(random.choice([0, 1, 1, 1, 2, 3, 4])):
            if near := [y for x in cage for y in o.beside(solution, x) if y in left]:
                cage.append(random.choice(near))
                left.remove(cage[-1])
        d = [o.at(solution, x) for x in cage]
        true = [("add", sum(d)), ("multiply", prod(d))]
        if len(d) == 2:
            true += [("subtract", max(d) - min(d))]
            true += [("divide", max(d) // min(d))] * 2 * (max(d) % min(d) == 0)
        rule, target = random.choice(true)
        yield rule, cage, [target]


def _runs(random, empty):
    every = o.cells(empty)
    white = random.sample(every, min(len(every), random.randint(4, 7)))
    runs = [run for run in stretches(empty, white.__contains__) if len(run) > 1]
    runs += [[x] for x in white if not any(x in run for run in runs)]
    digits = {}
    for x in white:
        taken = {digits.get(y) for run in runs if x in run for y in run}
        digits[x] = random.choice([v for v in range(1, 10) if v not in taken])
    return [("run", run, [sum(map(digits.get, run))]) for run in runs]


def random_record(random, kind):
    """Clues that are true of some grid, which may be no solution. One may then be spoilt."""
    side = random.choice([1, 4, 4, 5, 5] if kind == "star-battle" else [1, 2, 3, 3, 4, 4, 4, 4])
    size = side, side
    if kind in ("kuromasu", "nurikabe", "heyawake", "kakuro"):
        size = random.choice([(1, 1), (1, 4), (5, 1), (2, 2), (2, 4), (3, 3), (4, 3), (3, 4)])
    empty = grid = ((0,) * size[1],) * size[0]
    every, share = o.cells(empty), random.choice([0.2, 0.5, 0.9])
    record, clues = {"kind": kind, "puzzle": empty, "const": {"stars": "1"}}, []

    def some(items):
        return [item for item in items if random.random() < share]

    if kind == "kakuro":
        clues = _runs(random, empty)
    elif kind == "nurikabe":
        tries = [o.random_grid(random, *size, (0, 1, 1)) for _ in range(4)]
        islands = pieces(min(tries, key=lambda s: len(pieces(s, 1))), 0)
        grid = o.put(empty, {random.choice(sorted(i)): len(i) for i in islands})
    elif kind == "star-battle":
        seeds = random.choice([o.givens(random.choice(grids(record))), random.sample(every, side)])
        record["regions"] = _partition(random, empty, seeds)
    else:
        solution = random.choice(grids(record))
    if kind == "kuromasu":
        grid = o.put(empty, {x: view(solution, x) for x in some(every)})
    elif kind == "heyawake":
        seeds = random.sample(every, random.randint(1, min(4, len(every))))
        rooms = record["regions"] = _partition(random, empty, seeds)
        clues = [
            ("room", [x], [sum(o.at(solution, y) for y in region(rooms, x))]) for x in some(seeds)
        ]
    elif kind == "futoshiki":
        pairs = some(some([pair for line in lines(empty) for pair in pairwise(line)]))
        clues = [("less", sorted(pair, key=lambda x: o.at(solution, x)), []) for pair in pairs]
    elif kind == "calcudoku":
        clues = list(_cages(random, solution))
        clues = random.choice([clues, some(clues)])
    elif kind == "skyscrapers":
        views = some([line[::way] for line in lines(empty) for way in (1, -1)] * (side > 1))
        clues = [("skyscrapers", xs, [visible([o.at(solution, x) for x in xs])]) for xs in views]
    if CHECKERS[kind] is _latin:
        grid = o.erased(random, solution, random.randint(0, min(side, 2)))
    if random.random() < 0.3:
        if clues:
            _, cells, values = random.choice(clues)
            cells[:] = cells if values else cells[::-1]
            values[:] = [v - 1 if v > 1 else min(v + 1, side) for v in values]
        elif kind in ("kuromasu", "nurikabe"):
            grid = o.put(grid, {random.choice(every): random.randint(1, min(4, max(size)))})
    if kind != "star-battle":
        del record["const"]
    clues = [dict(zip(("rule", "cells", "values"), clue)) for clue in clues]
    return {**record, "puzzle": grid, "clues": clues}
