from itertools import combinations
from random import Random

import oracles as o
import pytest

import pyclingo_puzzles as pz
from pyclingo_puzzles.tools.generating.numbering import Numbering, fewest_numbers


@pytest.mark.parametrize("shape", [(2, 2), (2, 5), (3, 3), (4, 3), (4, 4)])
def test_hitori_is_unique_by_brute_force(shape):
    made = list(pz.generate("hitori", size=shape, count=8, seed=1))
    assert len({result.puzzle for result in made}) == 8
    for result in made:
        assert o.hitori_solutions(result.puzzle) == list(result.solutions)
        assert all(1 <= v <= max(shape) for row in result.puzzle for v in row)


@pytest.mark.parametrize(("side", "box"), [(4, (2, 2)), (6, (2, 3)), (9, (3, 3))])
def test_sudoku_is_unique_and_minimal_by_backtracking(side, box):
    for made in pz.generate("sudoku", size=side, count=1 if side == 9 else 8, seed=1):
        assert made.minimal
        assert o.sudoku_solutions(made.puzzle, box, 2) == list(made.solutions)
        for cell in o.givens(made.puzzle):
            assert len(o.sudoku_solutions(o.put(made.puzzle, {cell: 0}), box, 2)) == 2


@pytest.mark.parametrize(
    ("rule", "holds"),
    [
        (":- value((1,1),V), value((4,4),W), V <= W.", lambda grid, s: s[0][0] > s[3][3]),
        (":- given((1,_),_).", lambda grid, s: not any(grid[0])),
    ],
)
def test_sudoku_under_a_users_rule(write, rule, holds):
    for made in pz.generate("sudoku", size=4, count=4, seed=1, rules=[write("my.lp", rule)]):
        grids = [made.puzzle, *(o.put(made.puzzle, {x: 0}) for x in o.givens(made.puzzle))]
        unique, *fewer = ([s for s in o.small_solutions(g) if holds(g, s)] for g in grids)
        assert unique == list(made.solutions)
        assert all(len(found) > 1 for found in fewer)


@pytest.mark.parametrize(
    ("rule", "holds"),
    [
        (":- shaded((1,_)).", lambda grid, s: not any(s[0])),
        (":- shaded(X), number(X,1).", lambda g, s: all(o.at(g, x) != 1 for x in o.givens(s))),
    ],
)
def test_hitori_under_a_users_rule(write, rule, holds):
    for made in pz.generate("hitori", size=4, count=4, seed=1, rules=[write("my.lp", rule)]):
        assert [s for s in o.hitori_solutions(made.puzzle) if holds(made.puzzle, s)] == list(
            made.solutions
        )


def test_a_large_sudoku_says_that_it_is_not_minimal():
    made = pz.generate("sudoku", size=16, seed=1, effort=3)
    assert made.minimal is False
    assert pz.solve(made).solutions == made.solutions


def test_solution_grids_are_varied():
    def rectangles(grid):  # no shuffle or relabelling changes how many there are
        pairs = list(combinations(range(9), 2))
        return sum(
            grid[r][c] == grid[s][d] and grid[r][d] == grid[s][c]
            for r, s in pairs
            for c, d in pairs
        )

    for rules in [], ["dutch-neighbors"]:
        made = pz.generate("sudoku", count=8, seed=1, givens=45, rules=rules)
        assert len({rectangles(result.solutions[0]) for result in made}) > 3


def test_hitori_numbers_follow_no_latin_pattern():
    made = pz.generate("hitori", size=16, seed=1)
    grid, shading = made.puzzle, made.solutions[0]
    # In a group's table, equal numbers at three matching corners force the fourth to match too.
    follows = {}
    for r, s in combinations(range(16), 2):
        for c, d in combinations(range(16), 2):
            if not (shading[r][c] or shading[r][d] or shading[s][c] or shading[s][d]):
                follows.setdefault((grid[r][c], grid[r][d], grid[s][c]), []).append(grid[s][d])
    repeated = [values for values in follows.values() if len(values) > 1]
    assert sum(values[0] == values[1] for values in repeated) < len(repeated) / 5


@pytest.mark.parametrize(
    "request_",
    [
        {"kind": "sudoku", "size": 6},
        {"kind": "sudoku", "size": 6, "rules": ["consecutive-neighbors"]},
        {"kind": "sudoku", "size": 9, "effort": 2},
        {"kind": "hitori", "size": 7},
        {"kind": "sudoku", "size": 4, "clues": ["cage", "thermometer"]},
        {"kind": "heyawake", "size": 5},
    ],
)
def test_a_seed_gives_the_same_puzzles_whatever_came_before(request_):
    kind = request_.pop("kind")

    def made(seed, **more):
        return [r.source for r in pz.generate(kind, count=3, seed=seed, **request_, **more)]

    first = made(1)
    assert made(2) != first
    assert made(1) == made(1, jobs=2) == first


@pytest.mark.parametrize(
    ("symmetry", "move"),
    [
        ("rotate180", lambda r, c: (7 - r, 7 - c)),
        ("rotate90", lambda r, c: (c, 7 - r)),
        ("mirror", lambda r, c: (r, 7 - c)),
        ("diagonal", lambda r, c: (c, r)),
    ],
)
def test_symmetry_and_target(symmetry, move):
    made = pz.generate("sudoku", size=6, seed=1, symmetry=symmetry, givens=12)
    cells = set(o.givens(made.puzzle))
    assert ({move(*x) for x in cells}, len(cells)) == (cells, 12)
    assert len(o.sudoku_solutions(made.puzzle, (2, 3))) == 1


def test_from_keeps_the_opening_and_adds_few():
    opening = o.put([[0] * 4] * 4, {(1, 1): 1, (2, 3): 2})
    made = pz.generate("sudoku", from_=opening, seed=1)
    assert o.fits(made.puzzle, opening)
    assert o.small_solutions(made.puzzle) == list(made.solutions)
    assert len(o.givens(made.puzzle)) == 4  # no 4x4 is unique with fewer
    assert pz.generate("sudoku", from_=made, seed=2).puzzle == made.puzzle


@pytest.mark.parametrize(
    ("kind", "grade", "more"),
    [
        ("sudoku", "medium", {}),
        ("sudoku", "easy", {"size": 6, "rules": ["consecutive-neighbors"]}),
        ("hitori", "easy", {}),
        ("hitori", "expert", {"size": 6}),
    ],
)
def test_grade(kind, grade, more):
    made = pz.generate(kind, grade=grade, seed=1, **more)
    assert made.grade == pz.grade(made).grade == grade


def test_a_drawn_shading_with_the_fewest_numbers():
    shading = pz.generate("hitori", size=4, seed=3).solutions[0]
    made = pz.generate("hitori", shading=shading, fewest_numbers=True, seed=1)
    assert o.hitori_solutions(made.puzzle) == [shading]
    assert made.numbers_lower_bound == max(line.count(0) for line in (*shading, *zip(*shading)))
    assert max(map(max, made.puzzle)) == made.numbers
    assert made.optimal == (made.numbers == made.numbers_lower_bound)


def test_the_least_numbers_always_suffice():
    random = Random(1)
    for _ in range(50):
        shading = o.random_grid(random, random.randint(3, 9), random.randint(3, 9), [0, 0, 1])
        assert o.no_repeats(Numbering(shading, fewest_numbers(shading), random).grid(), shading)


@pytest.mark.parametrize(
    ("drawing", "words"),
    [
        ("##.\n...\n...\n", "illegal: r1c1 and r1c2"),
        (".#.\n#..\n..#\n", "illegal: part of the grid is cut off"),
        ("#.#\n...\n#..\n", "not maximal: r3c3"),
        ("#.#\n.?.\n", ":2: '?'"),
        ("#.#\n..\n", ":2: this row has 2"),
    ],
)
def test_a_bad_shading_is_refused_with_its_cell(cli, write, drawing, words):
    done = cli("generate", "hitori", "--shading", write("shading.txt", drawing))
    assert (done.code, words in done.err, done.out) == (2, True, "")


def test_requests_that_cannot_be_met_end_with_a_reason(write):
    never = [write("my.lp", ":- cell((1,1)).")]
    for kind, request, words in [
        ("sudoku", {"size": 4, "givens": 3}, "as few as 3 givens"),
        ("sudoku", {"givens": 82}, "0 to 81"),
        ("sudoku", {"givens": 30, "symmetry": "rotate90"}, "symmetry"),
        ("sudoku", {"rules": never}, "no solution"),
        ("hitori", {"rules": never}, "no shading"),
        ("hitori", {"size": 2, "grade": "expert"}, "none was expert"),
        ("hitori", {"size": 2, "count": 9}, "made 8 of 9"),
        ("hitori", {"size": 251}, "at most 250"),
        ("hitori", {"symmetry": "mirror"}, "is not for hitori"),
        ("sudoku", {"size": 7}, "no boxes"),
        ("sudoku", {"timeout": 0}, "time ran out"),
    ]:
        with pytest.raises(pz.PuzzleError, match=words):
            list(pz.generate(kind, **{"count": 1, "seed": 1, **request}))
