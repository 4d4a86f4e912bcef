"""A kind is one `.lp` file, and gets every tool."""

import re
from concurrent.futures import ProcessPoolExecutor
from itertools import pairwise, permutations

import oracles as o
import pytest

import pyclingo_puzzles as pz

QUEENS = """\
% Shade one cell in each row and column, so that no two shaded cells touch, even at a corner.
#include "grid.lp".
{ shaded((R,C)) : cell((R,C)) } = 1 :- cell((R,1)).
:- cell((1,C)), #count { R : shaded((R,C)) } != 1.
:- shaded((R,C)), shaded((R+1,C-1;R+1,C+1)).
#show shaded/1.
"""
SUMS = """\
% Put different digits from 1 to 9 in each cage, to make its total. Other cells are blocks.
{ value(X,1..9) } = 1 :- clue(I,cage), clue_cell(I,_,X).
:- clue(I,cage), V = 1..9, 2 { value(X,V) : clue_cell(I,_,X) }.
:- clue(I,cage), clue_value(I,1,S), #sum { V,X : clue_cell(I,_,X), value(X,V) } != S.
:- given(X,V), not value(X,V).
#show value/2.
"""


def blank(rows, columns):
    return ((0,) * columns,) * rows


def placements(side):
    orders = (p for p in permutations(range(side)) if all(abs(a - b) > 1 for a, b in pairwise(p)))
    return sorted(tuple(tuple(int(c == at) for c in range(side)) for at in p) for p in orders)


def test_the_six_line_kind_is_counted_checked_explained_and_drawn(cli, write):
    kind, path = write("Apart.lp", QUEENS), write("five.txt", "kind: Apart.lp\nsize: 5\n")
    (record,) = cli("count", path, "--json").records
    assert (record["count"], record["exact"], "warnings" in record) == (14, True, False)
    assert sorted(pz.solve(blank(5, 5), kind=kind, limit=0).solutions) == placements(5)
    assert (
        cli("count", write("six.txt", "size: 6"), "--kind", kind, "--json").records[0]["count"]
        == 90
    )

    assert pz.check(blank(5, 5), placements(5)[0], kind=kind).status == "valid"
    diagonal = o.put(blank(4, 4), {(1, 1): 1, (2, 2): 1, (3, 4): 1, (4, 3): 1})
    broken = pz.check(blank(4, 4), diagonal, kind=kind).violations
    assert [(v.location, v.cells) for v in broken] == [
        (f"{kind}:5", ((1, 1), (2, 2))),
        (f"{kind}:5", ((3, 4), (4, 3))),
    ]

    assert pz.explain(blank(3, 3), kind=kind).conflict_constraints
    result = pz.explain(pz.load(path))
    assert result.ambiguous == tuple(o.cells(blank(5, 5)))
    assert sum(all(o.at(s, x) == v for x, v in result.additions) for s in placements(5)) == 1

    shown = cli("solve", path, "--limit", 1).out
    assert shown.count(".#") == 5
    assert cli("check", write("pasted.txt", shown), "--json").records[0]["status"] == "valid"
    svg = pz.convert(pz.load(path), "svg", solution=placements(5)[0])
    assert "<title>Apart</title>" in svg
    assert re.search(r'<path d="([^"]*)" fill="#404040"', svg)[1].count("M") == 5


def test_a_unique_puzzle_of_it_has_a_path_a_grade_and_a_book(write):
    puzzle = pz.Puzzle(
        write("apart.lp", QUEENS + ":- number(X,_), shaded(X)."), o.put(blank(4, 4), {(1, 2): 1})
    )
    (solution,) = (s for s in placements(4) if not s[0][1])
    assert (
        o.put(blank(4, 4), (e for step in pz.steps(puzzle).steps for e in step.placed)) == solution
    )
    assert pz.grade(puzzle).grade
    assert pz.book([puzzle]).startswith(b"%PDF")
    for to in "instance", "json", "asp":
        assert pz.parse(pz.convert(puzzle, to)) == puzzle
    for to in "rows", "line", "puzzlink", "tatham", "singles", "fpuzzles":
        with pytest.raises(pz.PuzzleError, match="cannot hold a Apart"):
            pz.convert(puzzle, to)
    with ProcessPoolExecutor(1) as pool:
        assert [r.solutions for r in pz.batch(pz.solve, [puzzle], executor=pool)] == [(solution,)]


def test_a_filling_kind_has_its_own_values_blocks_and_clues(cli, write):
    write("sums.lp", SUMS)
    cages = "cage 17: r1c2 r1c3\ncage 9: r2c2 r2c3\ncage 16: r1c2 r2c2\n"
    path = write("p.txt", f"kind: sums.lp\nsize: 2x3\n{cages}")
    puzzle, solution = pz.load(path), ((0, 9, 8), (0, 7, 2))
    for engine in "clingo", "cadical":
        result = pz.solve(puzzle, engine=engine)
        assert (result.status, result.solutions, result.warnings) == ("unique", (solution,), ())
    assert pz.candidates(puzzle).candidates == (((0,), (9,), (8,)), ((0,), (7,), (2,)))
    checked = pz.check(puzzle, solution)
    assert (checked.status, checked.complete) == ("valid", True)
    assert pz.check(puzzle, ((0, 8, 9), (0, 7, 2))).violations[0].cells == ((1, 2), (2, 2))
    assert o.put(puzzle.grid, (e for s in pz.steps(puzzle).steps for e in s.placed)) == solution
    assert pz.explain(puzzle).redundant_clues == ()
    for command in "solve", "candidates", "explain", "steps", "grade":
        assert cli(command, path).code == 0


def test_a_file_at_the_top_of_the_encodings_is_a_named_kind(cli, write, tmp_path):
    pz.rules(copy=tmp_path / "asp")
    write("asp/apart.lp", QUEENS)
    assert "apart" in {rule.kind for rule in pz.rules(encodings=tmp_path / "asp")}
    for words in (
        [write("a.txt", "kind: apart\nsize: 5")],
        [write("b.txt", "size: 5"), "--kind", "Apart"],
    ):
        done = cli("count", *words, "--encodings", tmp_path / "asp", "--json")
        assert done.records[0]["count"] == 14
    assert cli("count", write("again.jsonl", done.out), "--json").records[0]["count"] == 14


def test_a_kind_may_build_on_sudoku(write):
    kind = write("even.lp", '#include "sudoku.lp".\n:- value((1,1),V), V \\ 2 = 1.')
    result = pz.count(blank(4, 4), kind=kind, rules=["diagonals"])
    assert (result.count, result.warnings) == (24, ())


@pytest.mark.parametrize(
    ("text", "size", "words"),
    [
        (QUEENS.replace("#show shaded/1.", ""), 4, "either '#show value/2.'"),
        (QUEENS + "#show value/2.", 4, "not both"),
        ("{ black(1) }. #show shaded/1.", 4, "no rule derives shaded/1"),
        (QUEENS.replace("} = 1 :-", "} = 1"), 4, r"my\.lp:3:\d+: syntax error"),
        (QUEENS, 65, "at most 64"),
    ],
)
def test_a_faulty_kind_is_refused(write, text, size, words):
    with pytest.raises(pz.PuzzleError, match=words):
        pz.solve(blank(size, size), kind=write("my.lp", text))
