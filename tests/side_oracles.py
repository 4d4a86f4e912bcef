"""Kinds with sides, signs or symbols, and dominoes: checkers, brute force and tiny puzzles.

A puzzle is a `pz.Puzzle`. An answer is (grid, lines, borders), the last two as sorted tuples of
sides, and a side is two cells in reading order. Only the product's plain data types are used.
"""

from collections import Counter
from functools import cache
from itertools import combinations, groupby, product
from typing import NamedTuple

from pyclingo_puzzles.puzzle import Clue, Puzzle, Sign

KINDS = "slitherlink", "yajilin", "shikaku", "nonogram", "dominoes"
ARROWS = {"up": (-1, 0), "down": (1, 0), "left": (0, -1), "right": (0, 1)}

DOMINOES = """\
% Divide the grid into dominoes, no two of which show the same pair of numbers.
%! numbers: from 0

#include "grid.lp".
{ piece(X,Y) } :- adjacent(X,Y), X < Y.
:- cell(X), #count { Y : piece(X,Y); Y : piece(Y,X) } != 1.
shows(X,Y,(A,B)) :- adjacent(X,Y), X < Y, number(X,A), number(Y,B), A <= B.
shows(X,Y,(B,A)) :- adjacent(X,Y), X < Y, number(X,A), number(Y,B), A > B.
:- shows(_,_,P), 2 { piece(X,Y) : shows(X,Y,P) }.
border(X,Y) :- adjacent(X,Y), X < Y, not piece(X,Y).
#show border/2.
"""
"""A user's own kind, for tests to save as dominoes.lp."""


class Answer(NamedTuple):
    grid: tuple
    lines: tuple = ()
    borders: tuple = ()


def cells(size):
    return list(product(range(1, size[0] + 1), range(1, size[1] + 1)))


def grid_of(size, values):
    return tuple(
        tuple(values.get((r, c), 0) for c in range(1, size[1] + 1)) for r in range(1, size[0] + 1)
    )


def shading(size, shaded=()):
    return grid_of(size, dict.fromkeys(shaded, 1))


def shaded_in(grid):
    return {(r, c) for r, row in enumerate(grid, 1) for c, value in enumerate(row, 1) if value}


def numbers(puzzle):
    shown = {(r, c): puzzle.grid[r - 1][c - 1] for r, c in shaded_in(puzzle.grid)}
    return dict(sorted((shown | dict.fromkeys(puzzle.zeros, 0)).items()))


def around(cell):
    r, c = cell
    return [((r - 1, c), cell), ((r, c - 1), cell), (cell, (r, c + 1)), (cell, (r + 1, c))]


def all_sides(size):
    return sorted({side for cell in cells(size) for side in around(cell)})


def inner_sides(size):
    inside = set(cells(size))
    return [side for side in all_sides(size) if inside.issuperset(side)]


def corners(side):
    """The two ends of a side, each named by the cell that has it at its top left."""
    (above, _), (r, c) = side
    return ((r, c), (r, c + 1)) if above < r else ((r, c), (r + 1, c))


def groups(points, links):
    """The sets of points that the links hold together."""
    found = [{point} for point in points]
    for link in links:
        merged = set().union(*(group for group in found if not group.isdisjoint(link)))
        found = [group for group in found if group.isdisjoint(link)] + [merged]
    return found


def is_loop(links):
    uses = Counter(point for link in links for point in link)
    return set(uses.values()) == {2} and len(groups(uses, links)) == 1


def borders_of(size, regions):
    home = {cell: k for k, region in enumerate(regions) for cell in region}
    return tuple((x, y) for x, y in inner_sides(size) if home[x] != home[y])


def rooms(size, borders):
    """The regions that the borders enclose; None if a border is not between two of them."""
    found = groups(cells(size), set(inner_sides(size)) - set(borders))
    return found if borders_of(size, found) == tuple(borders) else None


def is_rectangle(region):
    return len(region) == len({r for r, _ in region}) * len({c for _, c in region})


def pointed_at(cell, arrow, shaded):
    (r, c), (down, across) = cell, ARROWS[arrow]
    return len(shaded & {(r + k * down, c + k * across) for k in range(1, 100)})


def lengths(line, shaded):
    runs = groupby(line, lambda cell: cell in shaded)
    return tuple(len(list(run)) for is_shaded, run in runs if is_shaded) or (0,)


def _slitherlink(puzzle, answer):
    drawn = set(answer.borders)
    return (
        all(len(drawn.intersection(around(x))) == n for x, n in numbers(puzzle).items())
        and drawn.issubset(all_sides(puzzle.size))
        and is_loop([corners(side) for side in answer.borders])
    )


def _yajilin(puzzle, answer):
    shaded, signs, sides = shaded_in(answer.grid), dict(puzzle.signs), inner_sides(puzzle.size)
    visited = {cell for side in answer.lines for cell in side}
    return (
        sorted([*shaded, *signs, *visited]) == cells(puzzle.size)
        and not any(shaded.issuperset(side) for side in sides)
        and all(pointed_at(x, signs[x], shaded) == n for x, n in numbers(puzzle).items())
        and set(answer.lines).issubset(sides)
        and is_loop(answer.lines)
    )


def _shikaku(puzzle, answer):
    shown, found = numbers(puzzle), rooms(puzzle.size, answer.borders)
    return found is not None and all(
        is_rectangle(room) and [shown[x] for x in room if x in shown] == [len(room)]
        for room in found
    )


def _nonogram(puzzle, answer):
    shaded = shaded_in(answer.grid)
    return all(lengths(clue.cells, shaded) == clue.values for clue in puzzle.clues)


def _dominoes(puzzle, answer):
    shown, found = numbers(puzzle), rooms(puzzle.size, answer.borders)
    if found is None or any(len(room) != 2 for room in found):
        return False
    # A domino with an empty cell shows no pair.
    pairs = [frozenset(map(shown.get, room)) for room in found if room.issubset(shown)]
    return len(pairs) == len(set(pairs))


_CHECKERS = {
    "slitherlink": (_slitherlink, {"borders"}),
    "yajilin": (_yajilin, {"grid", "lines"}),
    "shikaku": (_shikaku, {"borders"}),
    "nonogram": (_nonogram, {"grid"}),
    "dominoes": (_dominoes, {"borders"}),
}


def is_solution(kind, puzzle, answer):
    """`kind` is given apart, as a puzzle of dominoes names its kind by a path."""
    answer, (check, layers) = Answer(*answer), _CHECKERS[kind]
    marks = {"grid": shaded_in(answer.grid), "lines": answer.lines, "borders": answer.borders}
    return all(name in layers for name in marks if marks[name]) and check(puzzle, answer)


def subsets(items):
    return (chosen for n in range(len(items) + 1) for chosen in combinations(items, n))


@cache
def border_loops(size):
    """Every loop along the sides of cells. Each is the outline of the cells within it."""
    outlines = (Counter(s for x in area for s in around(x)) for area in subsets(cells(size)))
    drawings = (tuple(sorted(s for s in outline if outline[s] == 1)) for outline in outlines)
    return [sides for sides in drawings if is_loop([corners(side) for side in sides])]


def line_loops(size):
    """Every loop through the centres of cells, which are the corners of a smaller grid."""
    smaller = size[0] - 1, size[1] - 1
    return [tuple(sorted(map(corners, sides))) for sides in border_loops(smaller)]


def _tilings(left, shapes):
    if not left:
        yield []
        return
    top, side = min(left)
    for height, width in shapes:
        tile = set(product(range(top, top + height), range(side, side + width)))
        if tile <= left:
            yield from ([tile, *rest] for rest in _tilings(left - tile, shapes))


@cache
def drawings(kind, size):
    """Every answer that some puzzle of this size could have. For Yajilin, only its loop."""
    blank = shading(size)
    if kind == "slitherlink":
        return [Answer(blank, borders=sides) for sides in border_loops(size)]
    if kind == "yajilin":
        return [Answer(blank, lines=sides) for sides in line_loops(size)]
    if kind == "nonogram":
        return [Answer(shading(size, area)) for area in subsets(cells(size))]
    shapes = [(1, 2), (2, 1)] if kind == "dominoes" else cells(size)
    tilings = _tilings(set(cells(size)), shapes)
    return [Answer(blank, borders=borders_of(size, tiles)) for tiles in tilings]


def _unvisited(size, lines):
    return [cell for cell in cells(size) if not any(cell in side for side in lines)]


def solutions(kind, puzzle):
    """All of them, sorted. For grids of up to about 12 cells, or 20 in Yajilin and dominoes."""
    size, tried = puzzle.size, drawings(kind, puzzle.size)
    if kind == "yajilin":
        signs = set(dict(puzzle.signs))
        tried = (
            answer._replace(grid=shading(size, set(_unvisited(size, answer.lines)) - signs))
            for answer in tried
        )
    return sorted(answer for answer in tried if is_solution(kind, puzzle, answer))


def _puzzle(kind, size, shown, **rest):
    zeros = tuple(sorted(cell for cell in shown if shown[cell] == 0))
    return Puzzle(kind, grid_of(size, shown), zeros=zeros, **rest)


def _some(rng, items):
    share = rng.choice([0.3, 0.7, 1])
    return [item for item in items if rng.random() < share]


def _slip(rng):
    """Now and then a clue is made wrong, so that some puzzles have no solution."""
    return rng.random() < 0.06


def _random_slitherlink(rng, size):
    drawn = set(rng.choice(border_loops(size)))
    shown = {
        x: rng.randint(0, 4) if _slip(rng) else len(drawn.intersection(around(x)))
        for x in _some(rng, cells(size))
    }
    return _puzzle("slitherlink", size, shown)


def _random_yajilin(rng, size):
    spare, shaded = _unvisited(size, rng.choice(line_loops(size) or [()])), set()
    for cell in rng.sample(spare, len(spare)):
        if rng.random() < 0.8 and not any(shaded.intersection(side) for side in around(cell)):
            shaded.add(cell)
    signs = [Sign(x, rng.choice([*ARROWS, "block"])) for x in spare if x not in shaded]
    shown = {
        x: rng.randint(0, 2) if _slip(rng) else pointed_at(x, sign, shaded)
        for x, sign in signs
        if sign != "block"
    }
    return _puzzle("yajilin", size, shown, signs=tuple(signs))


def _random_shikaku(rng, size):
    # Small rectangles leave no choice, so take the coarsest of several divisions.
    tried = rng.choices(drawings("shikaku", size), k=rng.choice([1, 10, 100]))
    found = rooms(size, min((answer.borders for answer in tried), key=len))
    shown = {
        rng.choice(room): rng.randint(1, 6) if _slip(rng) else len(room)
        for room in sorted(map(sorted, found))
    }
    return _puzzle("shikaku", size, shown)


def _random_nonogram(rng, size):
    every = cells(size)
    columns = [[x for x in every if x[1] == c] for c in range(1, size[1] + 1)]
    rows = [[x for x in every if x[0] == r] for r in range(1, size[0] + 1)]
    picture, other = ({x for x in every if rng.random() < 0.5} for _ in range(2))
    clues = (
        Clue("blocks", tuple(line), lengths(line, other if _slip(rng) else picture))
        for line in _some(rng, columns + rows)
    )
    return _puzzle("nonogram", size, {}, clues=tuple(clues))


def _random_dominoes(rng, size):
    highest = rng.randint(1, 3)
    shown = {x: rng.randint(0, highest) for x in cells(size) if not _slip(rng)}
    return _puzzle("dominoes", size, shown)


_SMALL = [(1, 1), (1, 4), (3, 1), (2, 2), (2, 3), (3, 2), (2, 4), (3, 3), (3, 3)]
_MAKERS = {
    "slitherlink": (_random_slitherlink, [*_SMALL, (2, 5), (3, 4)]),
    "yajilin": (_random_yajilin, [(1, 3), (2, 2), (2, 5), (3, 3), (3, 4), (4, 3), (4, 4), (4, 4)]),
    "shikaku": (_random_shikaku, [*_SMALL, (1, 6), (5, 2)]),
    "nonogram": (_random_nonogram, [*_SMALL, (1, 9), (5, 2)]),
    "dominoes": (_random_dominoes, [*_SMALL, (3, 4), (4, 3), (4, 4)]),
}


def random_puzzle(kind, rng, size=None):
    """A well-formed puzzle that is small enough for `solutions`, with any number of them."""
    make, sizes = _MAKERS[kind]
    return make(rng, size or rng.choice(sizes))
