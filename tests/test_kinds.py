"""The further kinds against brute force on tiny puzzles.

SEEDS=N tries N puzzles of each kind in place of the usual few.
"""

import json
import os
import re
from functools import cache
from random import Random

import kind_oracles as k
import oracles as o
import pytest
from plain_clingo import SHADING
from test_more_kinds import NEW
from test_side_rules import SHIPPED

import pyclingo_puzzles as pz

SEEDS = int(os.environ.get("SEEDS", 24))
STATUSES = "none", "unique", "multiple"


def read(record):
    return pz.parse(json.dumps(record))


@cache
def cases(kind):
    records = [k.random_record(Random(f"{kind} {seed}"), kind) for seed in range(SEEDS)]
    found = [(record, k.solutions(record)) for record in records]
    return [(record, expected, STATUSES[min(len(expected), 2)]) for record, expected in found]


def a_few(kind):
    """The largest of each status."""
    ordered = sorted(cases(kind), key=lambda case: -len(o.cells(case[0]["puzzle"])))
    return [x for s in STATUSES for x in [c for c in ordered if c[2] == s][: 1 + SEEDS // 25]]


def test_every_kind_has_a_checker(root):
    checked = {"hitori", "sudoku", *k.CHECKERS, *SHIPPED, *NEW}
    assert {file.stem for file in (root / "asp").glob("*.lp")} == checked


@pytest.mark.parametrize("kind", k.CHECKERS)
def test_solve_and_count(kind):
    for record, expected, status in cases(kind):
        result = pz.solve(read(record), limit=0)
        assert (sorted(result.solutions), result.warnings) == (expected, ()), record
        counted = pz.count(read(record))
        assert (counted.count, counted.status, counted.exact) == (len(expected), status, True)
    assert {status for _, _, status in cases(kind)} == set(STATUSES)


@pytest.mark.parametrize("kind", k.CHECKERS)
def test_check(kind):
    random = Random(kind)
    for record, expected, _ in a_few(kind):
        pool = k.grids(record)
        near = [o.put(s, {random.choice(o.givens(s) or o.cells(s)): 1}) for s in expected[:1]]
        for grid in [*expected[:1], *near, *random.sample(pool, min(2, len(pool)))]:
            result = pz.check(read(record), grid)
            valid = result.status == "valid"
            assert valid == (grid in expected) == (not result.violations), (record, grid)
            assert all(v.message and "{" not in v.message for v in result.violations)


@pytest.mark.parametrize("kind", k.CHECKERS)
def test_candidates_steps_and_grade(kind):
    for record, expected, status in a_few(kind):
        puzzle, every = read(record), o.cells(record["puzzle"])
        possible = {(x, o.at(s, x)) for s in expected for x in every}
        marks = pz.candidates(puzzle).candidates
        assert {(x, v) for x in every for v in o.at(marks, x)} == possible, record
        path = pz.steps(puzzle)
        for step in path.steps:
            assert possible.isdisjoint(step.removed), (record, step)
            assert all(o.at(s, x) == v for s in expected for x, v in step.placed), (record, step)
            assert step.reason
        assert (path.stopped is None) == (status == "unique"), record
        if status == "unique":
            start = o.keep(puzzle.grid, ()) if kind in SHADING else puzzle.grid
            assert [o.put(start, (e for step in path.steps for e in step.placed))] == expected
        graded = pz.grade(puzzle)
        assert (graded.status, bool(graded.grade)) == (status, status == "unique"), record


def with_only(record, cells, clues):
    kept = [clue for clue, read_as in zip(record["clues"], read(record).clues) if read_as in clues]
    return {**record, "puzzle": o.keep(record["puzzle"], cells), "clues": kept}


@pytest.mark.parametrize("kind", k.CHECKERS)
def test_explain(kind):
    for record, expected, status in a_few(kind):
        told = pz.explain(puzzle := read(record))
        cells, clues = set(o.givens(puzzle.grid)), set(puzzle.clues)
        assert told.status == status, record
        if status == "multiple":
            varying = {x for x in o.cells(puzzle.grid) if len({o.at(s, x) for s in expected}) > 1}
            assert set(told.ambiguous) == varying, record
        elif status == "unique":
            for x in told.redundant:
                assert k.solutions(with_only(record, cells - {x}, clues)) == expected, record
            for clue in told.redundant_clues:
                assert k.solutions(with_only(record, cells, clues - {clue})) == expected, record
        else:
            assert told.reason
            assert not k.solutions(with_only(record, told.conflict, told.conflict_clues)), record
            for repair in told.repairs:
                assert k.solutions(with_only(record, cells - {repair.cell}, clues)), record
            for clue in told.repair_clues:
                assert k.solutions(with_only(record, cells, clues - {clue})), record


A, B, C, FAR = (1, 1), (1, 2), (1, 3), (4, 4)


@pytest.mark.parametrize(
    ("kind", "clue", "words"),
    [
        ("heyawake", pz.Clue("room", (A,)), "one value"),
        ("heyawake", pz.Clue("room", (A, B), (1,)), "one cell"),
        ("heyawake", pz.Clue("room", (FAR,), (1,)), "r4c4 is outside the grid"),
        ("nurikabe", pz.Clue("room", (A,), (1,)), "no rule reads"),
        ("futoshiki", pz.Clue("less", (A,)), "two different cells"),
        ("futoshiki", pz.Clue("less", (A, B), (1,)), "no value"),
        ("futoshiki", pz.Clue("add", (A, B), (3,)), "no rule reads"),
        ("calcudoku", pz.Clue("add", (A, B)), "one value"),
        ("calcudoku", pz.Clue("multiply", (A, A), (4,)), "twice"),
        ("calcudoku", pz.Clue("multiply", (A, B), (2**32 + 2,)), "too large"),
        ("calcudoku", pz.Clue("subtract", (A, B, C), (1,)), "two different cells"),
        ("calcudoku", pz.Clue("divide", (A,), (1,)), "two different cells"),
        ("skyscrapers", pz.Clue("skyscrapers", (A, B), (1,)), "whole row"),
        ("skyscrapers", pz.Clue("skyscrapers", (A, C, B), (1,)), "whole row"),
        ("skyscrapers", pz.Clue("skyscrapers", (A, B, C)), "one value"),
        ("kakuro", pz.Clue("run", (A, C), (4,)), "straight"),
        ("kakuro", pz.Clue("run", (A, B), (3, 4)), "one value"),
    ],
    ids=str,
)
def test_a_mistyped_clue_is_named_and_refused(kind, clue, words):
    regions = ((1, 1, 2),) * 3 if kind == "heyawake" else None
    with pytest.raises(pz.PuzzleError, match=words) as refusal:
        pz.solve(pz.Puzzle(kind, ((0,) * 3,) * 3, regions=regions, clues=(clue,)))
    assert f"'{clue}'" in str(refusal.value)


@pytest.mark.parametrize("kind", ["futoshiki", "calcudoku", "skyscrapers"])
def test_a_grid_that_is_no_latin_square_is_refused(kind):
    for grid, words in (((0, 0, 0),) * 2, "square"), (((3, 0), (0, 0)), "r1c1 holds 3"):
        with pytest.raises(pz.PuzzleError, match=words):
            pz.solve(pz.Puzzle(kind, grid))


@pytest.mark.parametrize("name", ["kinds/star-battle.txt", "variants/jigsaw.txt"])
def test_a_region_is_named_by_its_first_cell(root, name):
    puzzle = pz.load(root / "instances" / name)
    said = " ".join(step.reason for step in pz.steps(puzzle).steps)
    said += " ".join(x.message for x in pz.check(puzzle, [[1] * 6] * 6).violations)
    flat = sum(puzzle.regions, ())
    firsts = {f"r{k // 6 + 1}c{k % 6 + 1}" for k in map(flat.index, flat)}
    assert set(re.findall(r"the region at (\w+)", said)) == firsts
    assert not re.search(r"(box|region) \d", said)


@pytest.mark.parametrize("second", ["r1c2-r1c3", "r1c1-r1c2", "r2c1-r3c1"])
def test_kakuro_runs_may_cross_but_not_overlap(second):
    text = "kind: kakuro\nsize: 3\nrun 3: r1c1-r1c2\nrun 4: r1c1-r2c1\n"
    assert pz.solve(pz.parse(text)).solutions == (((1, 2, 0), (3, 0, 0), (0, 0, 0)),)
    with pytest.raises(pz.PuzzleError, match=r"'run 5: .* shares a cell"):
        pz.solve(pz.parse(f"{text}run 5: {second}\n"))


def test_the_list_of_rules_has_each_kind_once_with_all_its_clues(cli):
    (line,) = (x for x in cli("rules").out.splitlines() if x.startswith("  calcudoku"))
    assert all(f"{name} N: CELL" in line for name in ("add", "subtract", "multiply", "divide"))
