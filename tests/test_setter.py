"""check, candidates and explain, against enumeration."""

from itertools import combinations
from random import Random

import oracles as o
import pytest

import pyclingo_puzzles as pz

EMPTY_4 = ((0,) * 4,) * 4
EXAMPLE = [[2, 4, 1, 3], [2, 2, 4, 1], [1, 3, 4, 3], [1, 1, 2, 4]]
RULES = {
    "plain": (None, lambda grid, s: True),
    "neighbors": ("consecutive-neighbors", lambda grid, s: not o.lonely(s, o.consecutive)),
    "own": (":- value((1,1),V), value((4,4),W), V <= W.", lambda grid, s: s[0][0] > s[3][3]),
    "reads givens": (
        ":- given(X,V), adjacent(X,Y), value(Y,V+2).",
        lambda g, s: all(o.at(s, y) != o.at(g, x) + 2 for x in o.givens(g) for y in o.beside(g, x)),
    ),
    "hitori": (None, lambda grid, s: True),
    "own hitori": (
        ":- shaded(X), number(X,1).",
        lambda g, s: all(o.at(g, x) != 1 for x in o.givens(s)),
    ),
}


@pytest.fixture(params=RULES)
def case(request, write):
    """Random small puzzles, the options to solve them with, and an oracle."""
    rule, holds = RULES[request.param]
    hitori, random = "hitori" in request.param, Random(request.param)
    rules = [write("my.lp", rule) if rule.startswith(":-") else rule] if rule else []

    def solutions(grid):
        found = o.hitori_solutions(grid) if hitori else o.small_solutions(grid)
        return [s for s in found if holds(grid, s)]

    def puzzle():
        if hitori:
            return o.random_grid(random, 3, 3, range(1, random.randint(3, 8)))
        grid = o.erased(random, random.choice(o.all_4x4()), random.randint(1, 6))
        return o.put(grid, {random.choice(o.cells(grid)): random.randint(1, 4)})

    options = {"kind": "hitori" if hitori else "sudoku", "rules": rules}
    return [puzzle() for _ in range(25)], options, solutions


def test_candidates_are_the_union_of_the_solutions(case, monkeypatch):
    puzzles, options, solutions = case
    for grid in puzzles:
        if grid is puzzles[10]:  # from here on, as if they had too many solutions to list
            monkeypatch.setattr("pyclingo_puzzles.tools.candidates._FEW", 2)
            monkeypatch.setattr("pyclingo_puzzles.tools.candidates._STREAK", 1)
        result, expected = pz.candidates(grid, **options), solutions(grid)
        assert not result.undecided
        for cell in o.cells(grid):
            assert list(o.at(result.candidates, cell)) == sorted({o.at(s, cell) for s in expected})


def test_explain(case, monkeypatch):
    puzzles, options, solutions = case
    seen = set()
    for grid in puzzles:
        if grid is puzzles[18]:  # from here on, as if they were large
            monkeypatch.setattr("pyclingo_puzzles.engine.solving.shrinking._FEW", 4)
            monkeypatch.setattr("pyclingo_puzzles.tools.explain._MANY", 0)
        result, expected = pz.explain(grid, **options), solutions(grid)
        seen.add(result.status)
        without = {x: solutions(o.put(grid, {x: 0})) for x in o.givens(grid)}
        if not expected:
            conflict = set(result.conflict)
            assert not solutions(o.keep(grid, conflict))
            assert all(solutions(o.keep(grid, conflict - {x})) for x in conflict)
            assert result.conflict_constraints
            assert [r.cell for r in result.repairs] == [x for x in without if without[x]]
            for repair in result.repairs:
                values = range(1, max(len(grid), *map(max, grid)) + 1)
                assert list(repair.values) == [
                    v for v in values if solutions(o.put(grid, {repair.cell: v}))
                ]
        elif len(expected) == 1:
            assert list(result.redundant) == [x for x in without if without[x] == expected]
        else:
            check_ambiguity(grid, result, expected, solutions)
    assert {"none", "multiple"} <= seen or {"none", "unique"} <= seen


def check_ambiguity(grid, result, expected, solutions):
    def left(added):
        if result.kind == "sudoku":
            return len(solutions(o.put(grid, added)))
        return sum(all(o.at(s, x) == v for x, v in added) for s in expected)

    assert list(result.ambiguous) == [
        x for x in o.cells(grid) if len({o.at(s, x) for s in expected}) > 1
    ]
    options = sorted({(x, o.at(s, x)) for s in expected for x in o.cells(grid)})
    singles = [entry for entry in options if left([entry]) == 1]
    if singles:
        assert (list(result.additions), result.all_additions_needed) == (singles, False)
    elif result.additions or not result.rules:
        assert result.all_additions_needed
        assert left(result.additions) == 1


def test_contradictory_rules_blame_no_given(write):
    result = pz.explain(
        o.put(EMPTY_4, {(1, 1): 2}), rules=[write("my.lp", "% Never.\n:- cell((1,1)).")]
    )
    assert (result.status, result.conflict, result.repairs) == ("none", (), ())
    assert result.conflict_constraints[0].rule.endswith("my.lp:2: Never.")


@pytest.mark.parametrize(
    ("rule", "partners"), [("consecutive-neighbors", o.consecutive), ("dutch-neighbors", o.dutch)]
)
def test_check_agrees_with_a_plain_checker_on_many_grids(cli, write, rule, partners):
    random = Random(rule)
    good = pz.solve([[0] * 9] * 9, rules=[rule], limit=60).solutions
    grids = []
    for _ in range(1000):
        grid = random.choice(good) if random.random() < 0.6 else o.shuffled_sudoku(random, (3, 3))
        grid = tuple(zip(*grid[::-1])) if random.random() < 0.5 else grid
        if random.random() < 0.3:
            grid = o.put(grid, {random.choice(o.cells(grid)): random.randint(1, 9)})
        grids.append(grid)
    lines = ["".join(str(v) for row in grid for v in row) for grid in grids]
    known = {g: o.sudoku_ok(g, (3, 3)) and not o.lonely(g, partners) for g in set(grids)}
    valid = [line for line, grid in zip(lines, grids) if known[grid]]
    assert 200 < len(valid) < 800
    path = write("grids.txt", "\n".join(lines))
    assert cli("check", "--only-valid", "--rule", rule, "--jobs", 1, path).out.split() == valid
    for grid in grids[:40]:
        result = pz.check(grid, rules=[rule])
        assert {v.cells[0] for v in result.violations if v.rule == rule} == o.lonely(grid, partners)
        repeats = {
            (x, y)
            for house in o.houses(9, (3, 3))
            for x, y in combinations(house, 2)
            if o.at(grid, x) == o.at(grid, y)
        }
        assert {v.cells for v in result.violations if v.rule == "repeat"} == repeats


def test_check_hitori_agrees_with_a_plain_checker():
    random = Random(2)
    for _ in range(80):
        grid = o.random_grid(random, 3, 4, range(1, 12))
        shading = o.random_grid(random, 3, 4, [0, 0, 0, 1])
        result = pz.check(grid, shading, kind="hitori")
        assert (result.status == "valid") == (o.shading_ok(shading) and o.no_repeats(grid, shading))
        assert ("repeat" in {v.rule for v in result.violations}) != o.no_repeats(grid, shading)


def test_the_small_island_is_the_one_cut_off():
    grid = [[5 * r + c + 1 for c in range(5)] for r in range(5)]
    shading = o.put([[0] * 5] * 5, {(1, 3): 1, (2, 2): 1, (3, 1): 1})
    (violation,) = pz.check(grid, shading, kind="hitori").violations
    assert (violation.rule, violation.cells) == ("cut-off", ((1, 1), (1, 2), (2, 1)))


def test_a_partial_grid_breaks_only_what_is_certain():
    rules = ["consecutive-neighbors"]
    grid = o.put([[0] * 9] * 9, {(1, 1): 7, (1, 2): 3})
    assert pz.check(grid, rules=rules).status == "valid"
    (violation,) = pz.check(o.put(grid, {(2, 1): 1}), rules=rules).violations
    assert violation.message == "r1c1 holds 7 and touches no 6 or 8"
    doomed = o.put(EMPTY_4, {(1, 1): 1, (1, 2): 2, (1, 3): 3, (3, 4): 4})
    assert (pz.check(doomed).status, pz.solve(doomed).status) == ("valid", "none")


def test_a_large_grid_names_the_cells_of_a_repeat():
    (violation,) = pz.check(o.put([[0] * 16] * 16, {(1, 1): 7, (1, 9): 7})).violations
    assert (violation.rule, violation.cells) == ("repeat", ((1, 1), (1, 9)))


@pytest.mark.parametrize(
    ("rule", "cells"),
    [
        (":- value((1,1),V), V \\ 2 = 1.", [(1, 1)]),
        (":- value((1..2,1),1).", [(1, 1)]),
        (":- value((1,(2;3)),2).", [(1, 2)]),
        (":- #sum { V,C : value((1,C),V), C < 3 } = 3.", [(1, 1), (1, 2)]),
        ("bad :- value((1,1),1). :- bad.", [(1, 1)]),
        ("V > 1 :- value((1,1),V).", [(1, 1)]),
        ("not value((1,1),1).", [(1, 1)]),
        ("1 { pick(2..4) } 1. :- pick(V), not value((1,1),V).", [(1, 1)]),
        ("1 { odd(V) : value((1,2),V), V \\ 2 = 1 }.", [(1, 2)]),
    ],
)
def test_a_plain_constraint_is_named_by_its_place_and_comment(write, rule, cells):
    path = write("my.lp", f"% Header.\n\n% My own\n% rule.\n{rule}\n")
    result = pz.check([[1, 2, 3, 4], [3, 4, 1, 2], [2, 1, 4, 3], [4, 3, 2, 1]], rules=[path])
    assert result.status == "broken"
    assert {v.rule for v in result.violations} == {f"{path}:5: My own rule."}
    assert sorted({x for v in result.violations for x in v.cells}) == cells


def test_a_solution_must_keep_the_givens():
    solution = o.all_4x4()[0]
    (violation,) = pz.check(o.put(EMPTY_4, {(1, 1): solution[0][1]}), solution).violations
    assert (violation.rule, violation.cells) == ("given", ((1, 1),))


def test_a_record_from_solve_checks_out(cli, write, root):
    solved = cli("solve", root / "instances", "--json")
    checked = cli("check", write("solved.jsonl", solved.out), "--json")
    assert {record["status"] for record in checked.records} == {"valid"}
    assert len(checked.records) == len(solved.records) > 5


def test_candidates_keep_proved_apart_from_undecided():
    result = pz.candidates([[0] * 25] * 25, timeout=0.2)
    assert result.timed_out
    for cell in o.cells(result.puzzle):
        both = o.at(result.candidates, cell) + o.at(result.undecided, cell)
        assert sorted(both) == list(range(1, 26))
