"""The solver that scripts/audit trusts, against brute force, and the audit itself."""

import json
from concurrent.futures import ProcessPoolExecutor
from dataclasses import asdict
from multiprocessing import get_context
from random import Random

import kind_oracles as k
import oracles as o
import peers
import pytest
from bench import audit
from conftest import ROOT
from peers import records
from test_kinds import SEEDS, cases
from test_variants import PLACED, WHOLE_GRID, holds, random_clue, universe

MOST = 6


@pytest.fixture(scope="module")
def ask():
    """In a process of its own, since the solvers' native libraries can clash."""
    if reason := peers.absence("cpsat") or peers.absence("cadical"):
        pytest.skip(reason)
    with ProcessPoolExecutor(1, get_context("spawn")) as pool:
        yield lambda function, *arguments: pool.submit(function, *arguments).result()


def assert_finds(ask, record, expected):
    found = {tuple(map(tuple, grid)) for grid in ask(records.solutions, record, MOST)}
    assert found <= set(expected), record
    assert len(found) == min(MOST, len(expected)), record


def assert_sudoku(ask, random, side, test, **fields):
    """Near grids that pass and grids that fail, with few enough solutions to list them all."""
    start, everything = universe(side)
    passing = list(filter(test, everything))
    for pool in passing, [s for s in everything if s not in passing]:
        for full in random.sample(pool, min(len(pool), 1 + SEEDS // 25)):
            grid = o.keep(full, o.givens(start) + random.sample(o.cells(full), side - 1))
            expected = [s for s in passing if o.fits(s, grid)]
            assert_finds(ask, {"kind": "sudoku", "puzzle": grid, **fields}, expected)


@pytest.mark.parametrize("kind", k.CHECKERS)
def test_kinds(ask, kind):
    for record, expected, _ in cases(kind):
        assert_finds(ask, record, expected)


def test_hitori(ask):
    random = Random(1)
    for size in [(1, 1), (1, 4), (3, 3), (3, 4)] * 5:
        grid = o.random_grid(random, *size, range(5))
        assert_finds(ask, {"kind": "hitori", "puzzle": grid}, o.hitori_solutions(grid))


@pytest.mark.parametrize("rule", WHOLE_GRID)
def test_whole_grid_rules(ask, rule):
    assert_sudoku(ask, Random(rule), 4, WHOLE_GRID[rule], rules=[rule])
    for grid in ask(
        records.solutions, {"kind": "sudoku", "puzzle": [[0] * 6] * 6, "rules": [rule]}
    ):
        assert o.sudoku_ok(grid, (2, 3))
        assert WHOLE_GRID[rule](grid)


@pytest.mark.parametrize("rule", PLACED)
def test_clues(ask, rule):
    random = Random(rule)
    for side in [4, 6] * (1 + SEEDS // 100):
        clue = random_clue(random, rule, side)
        assert_sudoku(ask, random, side, lambda s, c=clue: holds(c, s), clues=[asdict(clue)])


def test_regions_boxes_constants_and_spared_pairs(ask):
    random, regions = Random(1), [[1, 1, 1, 2], [3, 1, 2, 2], [3, 3, 4, 2], [3, 4, 4, 4]]
    grid = o.put([[0] * 4] * 4, {(1, 1): 1, (1, 2): 2})
    latin = [s for s in k.latin_squares(4) if o.fits(s, grid)]
    houses = [k.region(regions, x) for x in o.cells(grid)]
    jigsaw = [s for s in latin if all(o.distinct([o.at(s, x) for x in h]) for h in houses)]
    assert_finds(ask, {"kind": "sudoku", "puzzle": grid, "regions": regions}, jigsaw)
    tall = o.erased(random, o.shuffled_sudoku(random, (3, 2)), 14)
    record = {"kind": "sudoku", "puzzle": tall, "box": [3, 2]}
    assert_finds(ask, record, o.sudoku_solutions(tall, (3, 2)))
    fields = {"rules": ["dutch-neighbors"], "const": {"gap": "2"}}
    assert_sudoku(ask, random, 4, lambda s: not o.lonely(s, lambda a, b: abs(a - b) > 1), **fields)

    def dots(s):
        pairs = o.pairs_apart(s, lambda down, across: down + across == 1)
        return [(x, y) for x, y in pairs if o.consecutive(o.at(s, x), o.at(s, y))]

    shown = dots(o.all_4x4()[100])
    clues = [{"rule": "white-dot", "cells": pair} for pair in shown]
    assert_sudoku(
        ask, random, 4, lambda s: dots(s) == shown, rules=["non-consecutive"], clues=clues
    )


def test_the_verdict_can_fail(ask):
    def verdict(grid, stated, **fields):
        record = {"kind": "futoshiki", "puzzle": grid, "solutions": [stated], **fields}
        return ask(records.verdict, record)

    right, wrong = [[1, 2], [2, 1]], [[2, 1], [1, 2]]
    assert verdict([[1, 0], [0, 0]], right) == records.CONFIRMED
    assert verdict([[1, 0], [0, 0]], wrong) == "one solution, but not the stated one"
    assert verdict([[0, 0], [0, 0]], right) == "several solutions"
    assert verdict([[1, 0], [0, 2]], right) == "no solution"
    for fields in {"rules": ["mine.lp"]}, {"kind": "mine.lp"}, {"encodings": "edited"}:
        with pytest.raises(records.Unsupported):
            verdict(right, right, **fields)


def test_the_audit_goes_on_past_a_refusal_and_keeps_what_it_doubts(ask, tmp_path):
    rows = [
        audit.Row("sudoku", {"size": 4, "givens": 99}),
        audit.Row("hitori", {"size": "3x4"}),
        audit.Row("sudoku", {"size": 4, "encodings": str(ROOT / "asp")}),
    ]
    auditor = audit.Auditor(1, 60, doubts := tmp_path / "doubts.jsonl")
    with auditor.worker:
        audit.run(rows, 4, auditor)
    assert "refused" in rows[0].ended
    assert rows[1].verdicts == {records.CONFIRMED: 1}
    assert "| All | 4 | 1 |" in audit.report(rows)
    doubted = list(map(json.loads, doubts.read_text().splitlines()))
    assert len(doubted) == 3
    killer = audit.Row("sudoku", {"size": 4, "clues": ["cage"]})
    assert audit.shortfall(killer, doubted[0]) == "not the clues asked for"
