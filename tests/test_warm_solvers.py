"""A solver that has met other puzzles answers as a new one does."""

from itertools import combinations
from random import Random

import oracles as o
import pytest
from test_variants import holds, layout

import pyclingo_puzzles as pz
from pyclingo_puzzles.engine.solving import multishot
from pyclingo_puzzles.options import make_job

ROWS = ":- number((R,C),V), number((R,D),V), C < D, not shaded((R,C)), not shaded((R,D))."
EMPTY_4 = ((0,) * 4,) * 4


@pytest.mark.parametrize(
    ("edit", "quick", "banned"),
    [
        (("", ""), True, lambda a, b, gap: not a and not b),
        (("not shaded((R,C))", "shaded((R,C))"), True, lambda a, b, gap: a and not b),
        (("not shaded((R,D))", "shaded((R,D))"), True, lambda a, b, gap: not a and b),
        (("not ", ""), True, lambda a, b, gap: a and b),
        (("C < D", "C + 1 < D"), False, lambda a, b, gap: not a and not b and gap > 1),
        (("C < D, not", "D < C,"), True, lambda a, b, gap: not a and b),
        ((", not shaded((R,D))", ""), False, lambda a, b, gap: not a),
    ],
)
def test_every_edit_of_the_rule_on_repeats_is_obeyed(edited, edit, quick, banned):
    options = {"kind": "hitori", "encodings": edited("hitori.lp", ROWS, ROWS.replace(*edit))}
    job = make_job([[1]], options)
    assert len(multishot.plan(job.program, False).listers) == 1 + quick

    def fits(grid, shading):
        for x, y in combinations(o.cells(grid), 2):
            if o.at(grid, x) and o.at(grid, x) == o.at(grid, y):
                a, b = o.at(shading, x), o.at(shading, y)
                if banned(a, b, y[1] - x[1]) if x[0] == y[0] else x[1] == y[1] and not a + b:
                    return False
        return True

    random = Random(1)
    for _ in range(25):
        grid = o.random_grid(random, 3, 4, range(7))
        expected = [shading for shading in o.shadings(3, 4) if fits(grid, shading)]
        assert sorted(pz.solve(grid, limit=0, **options).solutions) == sorted(expected)


@pytest.mark.parametrize("connectivity", ["reach", "lazy"])
def test_a_worn_solver_is_replaced(monkeypatch, connectivity):
    monkeypatch.setattr(multishot, "_MOST_SHOTS", 7)
    random = Random(2)
    for _ in range(30):
        grid = o.random_grid(random, 4, 3, range(1, 6))
        counted = pz.count(grid, kind="hitori", connectivity=connectivity)
        assert counted.count == len(o.hitori_solutions(grid))


@pytest.mark.parametrize("seed", range(3))
def test_one_puzzles_clues_never_bind_the_next(seed):
    random = Random(seed)
    pool = layout(random, 8).clues + layout(random, 8).clues
    rules = tuple(sorted({clue.rule for clue in pool}))  # one program, so one solver
    for _ in range(25):
        clues = tuple(random.sample(pool, random.randint(1, 3)))
        grid = o.erased(random, random.choice(o.all_4x4()), random.randint(0, 2))
        expected = o.small_solutions(grid, lambda s: all(holds(c, s) for c in clues))  # noqa: B023
        result = pz.solve(pz.Puzzle("sudoku", grid, rules, clues=clues), limit=0)
        assert (sorted(result.solutions), result.warnings) == (sorted(expected), ()), clues


def test_a_malformed_clue_is_refused_whatever_came_before(cli, write):
    def dots(*cells):
        return pz.Puzzle("sudoku", EMPTY_4, clues=(pz.Clue("white-dot", cells),))

    good, bad = dots((1, 1), (1, 2)), dots((1, 1), (1, 2), (1, 3))
    expected = len(o.small_solutions(EMPTY_4, lambda s: holds(good.clues[0], s)))
    for _ in range(3):
        assert pz.count(good).count == expected
        with pytest.raises(pz.PuzzleError, match="white-dot: r1c1"):
            pz.count(bad)
    path = write("bad.txt", "size: 4\nwhite-dot: r1c1 r1c2 r1c3\n")
    for words in (("convert", "--to", "cnf"), ("solve", "--engine", "minisat")):
        result = cli(*words, path)
        assert (result.code, "white-dot: r1c1" in result.err) == (2, True)


def test_a_warning_about_one_puzzle_is_not_given_for_the_next(write):
    rule = write(
        "q.lp", ":- clue(I,part), clue_value(I,1,P), value((1,1),4/P). :- clue(_,_), typo."
    )
    for value in (1, 0, 1, 0, 2):
        puzzle = pz.Puzzle("sudoku", EMPTY_4, clues=(pz.Clue("part", ((1, 1),), (value,)),))
        said = " ".join(pz.count(puzzle, rules=[rule]).warnings)
        assert ("4/P" in said, "typo" in said) == (value == 0, True)
