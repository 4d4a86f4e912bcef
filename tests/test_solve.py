import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from dataclasses import FrozenInstanceError
from random import Random

import oracles as o
import pytest

import pyclingo_puzzles as pz

EMPTY_4 = [[0] * 4] * 4
EXAMPLE = [[2, 4, 1, 3], [2, 2, 4, 1], [1, 3, 4, 3], [1, 1, 2, 4]]
SHAPES = [(1, 1), (1, 2), (2, 1), (1, 3), (1, 6), (5, 1), (2, 2), (2, 3), (3, 3), (3, 4), (4, 4)]


def status(count):
    return ["none", "unique", "multiple"][min(count, 2)]


def test_the_example_hitori(root):
    result = pz.solve(pz.load(root / "instances/hitori/example.txt"))
    assert (result.kind, result.status) == ("hitori", "unique")
    assert o.givens(result.solutions[0]) == [(2, 1), (2, 3), (3, 4), (4, 1)]
    assert pz.solve(EXAMPLE).solutions == result.solutions
    with pytest.raises(FrozenInstanceError):
        result.status = "none"


@pytest.mark.parametrize("shape", SHAPES)
def test_hitori_equals_brute_force(shape):
    random = Random(str(shape))
    for _ in range(60):
        grid = o.random_grid(random, *shape, range(random.randint(0, 1), random.randint(2, 7)))
        expected = o.hitori_solutions(grid)
        result = pz.solve(grid, kind="hitori", limit=0)
        assert sorted(result.solutions) == sorted(expected)
        assert result.status == status(len(expected))
        counted = pz.count(grid, kind="hitori")
        assert (counted.count, counted.exact, counted.warnings) == (len(expected), True, ())


def test_empty_4x4_has_288_solutions():
    assert len(o.all_4x4()) == 288
    assert (pz.count(EMPTY_4).count, pz.count(EMPTY_4).exact) == (288, True)
    assert sorted(pz.solve(EMPTY_4, limit=0).solutions) == sorted(o.all_4x4())


@pytest.mark.parametrize("limit", [1, 2, 100, 150, 288])
def test_a_count_stopped_by_its_limit_is_not_exact(limit):
    result = pz.count(EMPTY_4, limit=limit)
    assert (result.count, result.exact, result.timed_out) == (limit, False, False)
    assert pz.count(EMPTY_4).count == 288


@pytest.mark.parametrize("box", [(2, 2), (2, 3), (3, 2), (2, 4), (3, 3)])
def test_sudoku_equals_backtracking(box):
    random, side = Random(str(box)), box[0] * box[1]
    for _ in range(15):
        grid = o.erased(random, o.shuffled_sudoku(random, box), side * side * 2 // 5)
        if random.random() < 0.3:
            grid = o.put(grid, {random.choice(o.cells(grid)): random.randint(1, side)})
        result = pz.solve(pz.Puzzle("sudoku", grid, box=box), limit=0)
        assert sorted(result.solutions) == sorted(o.sudoku_solutions(grid, box))


@pytest.mark.parametrize("box", [(1, 1), (3, 4), (4, 4), (5, 5), (7, 7)])
def test_other_sizes(box):
    random, side = Random(1), box[0] * box[1]
    grid = o.erased(random, o.shuffled_sudoku(random, box), side * side * 3 // 4)
    solution = pz.solve(grid).solutions[0]
    assert o.sudoku_ok(solution, box)
    assert o.fits(solution, grid)


def test_a_large_grid_that_needs_a_long_search_gives_the_same_answers(monkeypatch):
    grid = o.erased(Random(2), o.shuffled_sudoku(Random(2), (4, 4)), 130)
    expected = sorted(o.sudoku_solutions(grid, (4, 4)))
    assert sorted(pz.solve(grid, limit=0).solutions) == expected
    monkeypatch.setattr("pyclingo_puzzles.engine.solving.session._EASY", 1)
    assert sorted(pz.solve(grid, limit=0).solutions) == expected


def test_clashing_givens_in_a_large_grid():
    assert pz.solve(o.put([[0] * 16] * 16, {(1, 1): 7, (1, 9): 7})).status == "none"


@pytest.mark.parametrize(
    ("rule", "const", "partners"),
    [
        ("consecutive-neighbors", None, o.consecutive),
        ("dutch-neighbors", None, o.dutch),
        ("dutch-neighbors", {"gap": 2}, lambda a, b: o.dutch(a, b, 2)),
    ],
)
def test_neighbor_rules(rule, const, partners):
    expected = o.small_solutions(EMPTY_4, lambda grid: not o.lonely(grid, partners))
    assert sorted(pz.solve(EMPTY_4, rules=[rule], const=const, limit=0).solutions) == sorted(
        expected
    )
    for solution in pz.solve([[0] * 9] * 9, rules=[rule], const=const).solutions:
        assert o.sudoku_ok(solution, (3, 3))
        assert not o.lonely(solution, partners)


def test_differences_and_limit_one():
    result = pz.solve(EMPTY_4)
    one, other = result.solutions
    assert list(result.differences) == [x for x in o.cells(one) if o.at(one, x) != o.at(other, x)]
    assert pz.solve(EXAMPLE, limit=1).status == "solved"


def test_running_out_of_time_proves_nothing():
    for puzzle in (EXAMPLE, o.put(EMPTY_4, {(1, 1): 1, (1, 2): 1})):
        for tool in (pz.solve, pz.count, pz.candidates, pz.explain, pz.steps, pz.grade):
            result = tool(puzzle, timeout=0)
            assert (result.status, result.timed_out) == ("unknown", True)
    assert pz.solve(EXAMPLE).status == "unique"
    result = pz.count([[0] * 9] * 9, timeout=1)
    assert (result.exact, result.timed_out) == (False, True)
    assert pz.solve([[0] * 9] * 9).status == "multiple"  # the interrupt has not stuck


def test_threads_change_no_count():
    assert pz.count(EMPTY_4, threads=2).count == 288
    assert pz.solve(EXAMPLE, threads=2).status == "unique"


SHARING_RULES = """
from concurrent.futures import ThreadPoolExecutor
from clingo import _internal, ast
import pyclingo_puzzles as pz

LONG = ":- " + ", ".join(["shaded((1,1))"] * 200) + "."

def work(k):
    grid = [[1, 1, 2 + k], [2, 3, 1]]
    return pz.explain(grid, kind="hitori", rules=[LONG]).status

with ThreadPoolExecutor(4) as pool:
    together = list(pool.map(work, range(40)))
print(together == list(map(work, range(40))), ast._lib is _internal._lib)
"""


def test_threads_may_share_rules_and_clingo_is_left_as_it_is(root):
    """In a process of its own: clingo crashes if two threads hold one syntax tree."""
    run = subprocess.run([sys.executable, "-c", SHARING_RULES], cwd=root, capture_output=True)
    assert (run.returncode, run.stdout.strip()) == (0, b"True True")


def test_callers_may_use_threads():
    random = Random(5)
    grids = [o.random_grid(random, 3, 4, range(1, 6)) for _ in range(80)]
    with ThreadPoolExecutor(4) as pool:
        counts = list(pool.map(lambda grid: pz.count(grid, kind="hitori").count, grids))
    assert counts == [len(o.hitori_solutions(grid)) for grid in grids]


@pytest.mark.parametrize(
    ("rows", "options", "words"),
    [
        ([], {}, "no cells"),
        ([[1, 2], [1]], {}, "row 2"),
        ([["a"]], {}, "whole numbers"),
        ("1234", {}, "parse or load"),
        ([[5, 0, 0, 0]] * 4, {"kind": "sudoku"}, "r1c1 holds 5"),
        ([[2**31]], {"kind": "hitori"}, "r1c1"),
        ([[1] * 251], {}, "at most 250"),
        (EMPTY_4, {"kind": "ripple-effect"}, "unknown kind"),
        (EMPTY_4, {"rules": ["consecutive-neighbours"]}, "did you mean consecutive-neighbors"),
        (EXAMPLE, {"rules": ["consecutive-neighbors"]}, "is for sudoku"),
        (EMPTY_4, {"const": {"gap": 3}}, "unknown constant"),
        (EMPTY_4, {"rules": ["dutch-neighbors"], "const": {"gap": "x"}}, "whole number"),
        (EMPTY_4, {"rules": ["dutch-neighbors"], "const": {"gap": 2**32 + 2}}, "too large"),
        (EMPTY_4, {"limit": -1}, "limit"),
        (EMPTY_4, {"timeout": "soon"}, "timeout"),
    ],
)
def test_bad_input(rows, options, words):
    with pytest.raises(pz.PuzzleError, match=words):
        pz.solve(rows, **options)


def test_the_public_names_exist_and_the_base_import_is_light():
    assert all(getattr(pz, name) for name in pz.__all__)
    code = "import sys, pyclingo_puzzles as pz; pz.solve([[1]]); print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert not {"networkx", "textual", "reportlab", "pysat", "distributed"} & set(loaded)


def test_nothing_runs_for_ever_unasked(monkeypatch):
    monkeypatch.setattr("pyclingo_puzzles.options.USUAL_TIMEOUT", 0.2)
    empty = pz.Puzzle("sudoku", ((0,) * 9,) * 9)
    result = pz.count(empty, limit=0)
    assert result.timed_out and not result.exact
    assert pz.count(pz.Puzzle("sudoku", EMPTY_4), limit=0, timeout=None).count == 288
