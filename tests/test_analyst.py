"""What the analyst carries from key to key, and the values of a clue, against brute force."""

import random
from dataclasses import replace
from itertools import permutations, product

import pytest

import pyclingo_puzzles as pz
from pyclingo_puzzles.editor.analyst import Analyst
from pyclingo_puzzles.editor.toolbox import tools
from pyclingo_puzzles.engine import Session
from pyclingo_puzzles.puzzle import Clue, Puzzle, blank, cells, filled, givens
from pyclingo_puzzles.rulebook.library import Library

_ROWS = list(permutations((1, 2, 3, 4)))
_BANDS = [(a, b) for a, b in product(_ROWS, _ROWS) if {*a[:2]} == {*b[2:]}]
GRIDS = [a + b for a, b in product(_BANDS, _BANDS) if all(len({*x}) == 4 for x in zip(*a, *b))]
EMPTY = Puzzle("sudoku", blank((4, 4)))


def keeping(puzzle):
    return [x for x in GRIDS if all(x[r - 1][c - 1] == v for (r, c), v in givens(puzzle.grid))]


def one_more(grid, puzzle):
    """This rule reads the givens, so no solution of one position says anything of the next."""
    return grid[0][0] == len(givens(puzzle.grid)) % 4 + 1


@pytest.mark.parametrize("few", [3, 100])
@pytest.mark.parametrize(
    ("rules", "holds"),
    [
        ((), lambda *_: True),
        ((":- N = #count { X : given(X,_) }, not value((1,1),N\\4+1).",), one_more),
    ],
)
def test_whatever_was_typed_before_the_findings_are_exact(rules, holds, few, monkeypatch):
    monkeypatch.setattr("pyclingo_puzzles.tools.candidates._FEW", few)
    rng, puzzle, statuses = random.Random(few), replace(EMPTY, rules=rules), set()
    analyst = Analyst(puzzle)
    for key in range(40):
        target = rng.choice(keeping(puzzle) or GRIDS)
        r, c = rng.choice(cells((4, 4)))
        change = (r, c), target[r - 1][c - 1] if rng.random() < 0.9 else rng.randint(1, 4)
        if len(typed := givens(puzzle.grid)) > rng.randint(2, 8):
            change = rng.choice(typed).cell, 0
        puzzle = replace(puzzle, grid=filled(puzzle.grid, [change]))
        analyst.submit(puzzle)
        if key % 4 == 0:
            continue  # typed over before it is answered
        found, truth = analyst.wait(), [x for x in keeping(puzzle) if holds(x, puzzle)]
        assert found.status == ("none", "unique", "multiple")[min(len(truth), 2)]
        for r, c in cells((4, 4)):
            assert found.values((r, c)) == (tuple(sorted({x[r - 1][c - 1] for x in truth})), ())
        statuses.add(found.status)
    analyst.close()
    assert len(GRIDS) == 288 and len(statuses) > 1


def test_once_all_solutions_are_known_a_further_given_needs_no_search(monkeypatch):
    first = replace(EMPTY, grid=filled(EMPTY.grid, [((1, 1), 1)]))
    analyst = Analyst(first)
    analyst.wait()
    monkeypatch.setattr(Session, "solutions", None)
    analyst.submit(replace(first, grid=filled(first.grid, [((2, 3), 1)])))
    assert analyst.wait().candidates[0][2] == (2, 3, 4) and not analyst.findings.error
    analyst.close()


@pytest.mark.parametrize(
    ("clue", "value"),
    [
        (Clue("cage", ((2, 1), (2, 2), (2, 3)), (99,)), lambda x: sum(x[1][:3])),
        (
            Clue("little-killer", ((1, 1), (2, 2), (3, 3), (4, 4))),
            lambda x: sum(x[k][k] for k in range(4)),
        ),
        (Clue("white-dot", ((1, 2), (1, 3))), lambda x: abs(x[0][1] - x[0][2])),
    ],
)
def test_the_values_that_a_clue_could_have(clue, value):
    puzzle = replace(EMPTY, grid=filled(EMPTY.grid, [((1, 1), 1), ((3, 2), 4)]))
    analyst = Analyst(puzzle, thorough=True)
    analyst.submit(replace(puzzle, clues=(clue,)), clue)  # as it stands: broken, malformed, sound
    choices = analyst.wait().choices
    analyst.close()
    assert choices.possible == tuple(sorted(set(map(value, keeping(puzzle)))))
    assert not choices.undecided


def test_products_are_tried_too():
    clue = Clue("multiply", ((1, 1), (1, 2), (2, 2)))
    analyst = Analyst(Puzzle("calcudoku", blank((3, 3))), thorough=True)
    analyst.select(clue)
    products = {a * b * c for a, b, c in product((1, 2, 3), repeat=3) if a != b != c}
    assert set(analyst.wait().choices.possible) == products
    analyst.close()


def test_tools_come_from_tags_or_from_what_a_rule_reads(write):
    bare = write("bare.lp", ":- clue(I,(my_ban;other)), clue_cell(I,_,X), value(X,1).")
    drawn = write("drawn.lp", "%! draw: renban\n:- clue(I,snake), clue_cell(I,_,X), value(X,1).")
    found = tools(replace(EMPTY, rules=(bare, drawn)), Library())
    assert [found[x].shape for x in ("my-ban", "other", "snake")] == ["cells", "cells", "path"]
    named = {rule.name for rule in pz.rules() if rule.clue and rule.kind == "sudoku"}
    assert found.keys() == named | {"my-ban", "other", "snake"}
    assert (found["xv"].options, found["cage"].required, found["quadruple"].several) == (
        (10, 5),
        False,
        True,
    )
    assert list(tools(Puzzle("kakuro", EMPTY.grid), Library())) == ["run"]


def test_no_value_is_judged_while_another_clue_is_malformed():
    analyst = Analyst(replace(EMPTY, clues=(Clue("odd", ((4, 4),), (1,)),)), thorough=True)
    analyst.select(Clue("xv", ((1, 1), (1, 2))))
    found = analyst.wait()
    analyst.close()
    assert "takes no value" in found.error and found.choices is None


@pytest.mark.parametrize("text", ["11" + "." * 14, "kind: nurikabe\n\n1 . .\n. . .\n. . ."])
def test_a_conflict_and_its_repairs_are_those_of_explain(text):
    analyst, explained = Analyst(pz.parse(text), thorough=True), pz.explain(pz.parse(text))
    found = analyst.wait()
    analyst.close()
    assert found.status == "none" and found.reason
    for name in "conflict", "conflict_is_minimal", "repairs":
        assert getattr(found, name) == getattr(explained, name)
