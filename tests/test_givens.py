"""A value that is derived from a given is an assumption, if it could have been chosen anyway."""

from random import Random

import oracles as o
import plain_clingo
import pytest

import pyclingo_puzzles as pz
from pyclingo_puzzles.engine import are_assumptions
from pyclingo_puzzles.options import make_job
from pyclingo_puzzles.puzzle import blank

GRID = """digit(1..N) :- grid(N,N).
cell((R,C)) :- digit(R), digit(C).
part((R,C),((R-1)/H,(C-1)/W)) :- cell((R,C)), box(H,W).
part(X,B) :- region(X,B).
:- digit(R), digit(V), #count { C : value((R,C),V) } != 1.
:- digit(C), digit(V), #count { R : value((R,C),V) } != 1.
:- cell(X), #count { V : value(X,V) } != 1.
"""
BY_CELL = "{ value(X,V) : digit(V) } = 1 :- cell(X)."
BY_BOX = "{ value(X,V) : part(X,B) } = 1 :- part(_,B), digit(V)."
DERIVED = "value(X,V) :- given(X,V)."


def is_assumed(puzzle, path):
    job = make_job(puzzle, {"encodings": path})
    return are_assumptions(job)


@pytest.mark.parametrize(
    ("rules", "assumed"),
    [
        (BY_CELL + BY_BOX + DERIVED, True),
        (BY_BOX + DERIVED, True),
        ("#count { V : value(X,V) : digit(V) } = 1 :- cell(X)." + DERIVED, True),
        (BY_CELL + DERIVED + "{ value(X,1..2) } = 1 :- clue(I,low), clue_cell(I,_,X).", True),
        (BY_CELL + DERIVED + "value((4,4),V) :- value((1,1),V).", True),
        (BY_CELL + DERIVED + "{ pick }. { value((1,1),1..2) } = 1 :- pick.", True),
        (BY_CELL + ":- given(X,V), part(X,_), not value(X,V).", True),
        (BY_CELL + ":- given(X,V), part(X,(0,_)), not value(X,V).", False),
        (BY_CELL + ":- given(X,V), not value(X,V), not clue_cell(_,_,X).", False),
        (BY_CELL.replace("digit(V)", "digit(V), (X,V) != ((1,1),1)") + DERIVED, False),
        (BY_CELL.replace("cell(X)", "cell(X), not value((4,4),1)") + DERIVED, False),
    ],
)
def test_other_rules_for_a_value_do_not_hide_an_assumption(write, rules, assumed):
    path, random = write("mine.lp", GRID + rules), Random(rules)
    assert is_assumed(pz.Puzzle("sudoku", blank((4, 4))), path) == assumed
    for left in 0, 2, 3, 5, 16:
        grid = o.erased(random, random.choice(o.all_4x4()), left)
        found = pz.solve(grid, kind="sudoku", limit=0, encodings=path).solutions
        assert sorted(found) == plain_clingo.solutions([path], "sudoku", grid)


def test_the_answer_for_one_layout_is_not_taken_for_another(write):
    path = write("mine.lp", GRID + BY_BOX + DERIVED)
    covered = ((1, 1, 2, 2),) * 2 + ((3, 3, 4, 4),) * 2
    with_gap = ((1, 1, 2, 2),) * 2 + ((3, 3, 0, 0),) * 2
    for regions, assumed in (None, True), (covered, True), (with_gap, False):
        assert is_assumed(pz.Puzzle("sudoku", blank((4, 4)), regions=regions), path) == assumed
    path = write("other.lp", GRID + BY_CELL + ":- given(X,V), not value(X,V), box(2,2).")
    for box, assumed in ((2, 2), True), ((1, 4), False):
        assert is_assumed(pz.Puzzle("sudoku", blank((4, 4)), box=box), path) == assumed
