"""Lines, borders, zeros and signs in every tool, against brute force."""

import io
import json
from collections import Counter
from dataclasses import replace
from itertools import product
from random import Random
from xml.etree import ElementTree

import clingo
import pytest
import rich.console
import side_oracles as so
from test_side_rules import SHIPPED

import pyclingo_puzzles as pz
from pyclingo_puzzles.formats import records

SEEDS = range(14)


@pytest.fixture(scope="module")
def dominoes(tmp_path_factory):
    path = tmp_path_factory.mktemp("kinds") / "dominoes.lp"
    path.write_text(so.DOMINOES)
    return str(path)


@pytest.fixture(params=so.KINDS)
def kind(request):
    return request.param


@pytest.fixture
def cases(kind, dominoes):
    """Tiny puzzles, each with all its solutions."""
    puzzles = (so.random_puzzle(kind, Random(seed)) for seed in SEEDS)
    named = dominoes if kind == "dominoes" else kind
    return [(replace(x, kind=named), so.solutions(kind, x)) for x in puzzles]


def answers(result):
    none = [()] * len(result.solutions)
    return sorted(map(so.Answer, result.solutions, result.lines or none, result.borders or none))


def sides_of(answer):
    return {("line", x) for x in answer.lines} | {("border", x) for x in answer.borders}


def holds(answer, entry):
    return ((entry.layer, entry.side) in sides_of(answer)) == bool(entry.value)


def printed(thing):
    console = rich.console.Console(file=io.StringIO(), width=200)
    console.print(thing)
    return console.file.getvalue()


def checked(puzzle, answer):
    sides = {"lines": answer.lines or None, "borders": answer.borders or None}
    return pz.check(puzzle, answer.grid, **sides)


def test_solve_and_count(cases):
    for puzzle, right in cases:
        assert answers(pz.solve(puzzle, limit=0)) == right
        assert pz.count(puzzle).count == len(right)


def test_the_clauses_have_the_same_models(cases):
    for puzzle, right in cases:
        assert answers(pz.solve(puzzle, limit=0, engine="minisat")) == right


def test_check(kind, cases):
    for puzzle, right in cases:
        others = so.drawings(kind, puzzle.size)
        for answer in right[:2] + Random(1).sample(others, min(3, len(others))):
            result = checked(puzzle, answer)
            assert (result.status == "valid") == (answer in right)
            assert all(x.message and "_" not in x.message for x in result.violations)


def test_candidates(kind, cases):
    for puzzle, right in cases:
        result = pz.candidates(puzzle)
        for entry in result.side_candidates:
            assert any(holds(answer, entry) for answer in right)
        drawn = {(x.layer, x.side) for x in result.side_candidates if x.value}
        assert drawn == set().union(*map(sides_of, right))
        for r, c in so.cells(puzzle.size) if kind == "nonogram" else ():
            assert {*result.candidates[r - 1][c - 1]} == {x.grid[r - 1][c - 1] for x in right}


def test_steps_hold_in_every_solution_and_finish_a_unique_puzzle(cases):
    for puzzle, right in cases:
        steps = pz.steps(puzzle).steps
        placed = [entry for step in steps for entry in step.placed_sides]
        in_cells = [entry for step in steps for entry in step.placed]
        for answer in right:
            assert all(holds(answer, entry) for entry in placed)
            assert all(answer.grid[r - 1][c - 1] == value for (r, c), value in in_cells)
        if len(right) == 1:
            assert {(x.layer, x.side) for x in placed if x.value} == sides_of(right[0])
            assert pz.grade(puzzle).grade


def test_explain(cases):
    for puzzle, right in cases:
        result = pz.explain(puzzle)
        assert result.status == ["none", "unique", "multiple"][min(len(right), 2)]
        for entry in () if result.all_additions_needed else result.side_additions:
            assert sum(holds(answer, entry) for answer in right) == 1
        assert printed(result)


def content(puzzle):
    return puzzle.grid, puzzle.zeros, puzzle.signs, puzzle.clues


def test_what_we_write_reads_back(cases):
    for puzzle, right in cases:
        for text in pz.convert(puzzle, "instance"), pz.convert(puzzle, "json"), printed(puzzle):
            assert content(pz.parse(text)) == content(puzzle)
        assert content(pz.parse(pz.convert(puzzle, "asp"), kind=puzzle.kind)) == content(puzzle)
        result = pz.solve(puzzle)
        for text in (printed(result), records.write(result)) if right else ():
            again = pz.parse(text)
            assert content(again) == content(puzzle)
            assert pz.check(again).status == "valid"
        if len(right) == 1:
            drawn = {(x.layer, x.side) for x in pz.parse(printed(result)).side_marks if x.value}
            inner = {x for x in drawn if x[1] in so.inner_sides(puzzle.size)}
            assert sides_of(right[0]) in (drawn, inner)  # a division is printed in a frame


@pytest.mark.parametrize("kind", SHIPPED)
def test_a_hint_goes_on_from_pasted_marks(kind, root):
    puzzle = pz.load(root / f"instances/kinds/{kind}.txt")
    (answer,) = answers(pz.solve(puzzle))
    first = pz.steps(puzzle).steps[:9]
    marks = tuple(sorted(x for step in first for x in step.placed))
    sides = tuple(sorted(x for step in first for x in step.placed_sides))
    played = pz.parse(pz.convert(replace(puzzle, marks=marks, side_marks=sides), "instance"))
    assert (played.marks, set(sides) - set(played.side_marks)) == (marks, set())
    step = pz.steps(played, next=True).steps[-1]
    assert step.placed or step.placed_sides
    assert not {*step.placed} & {*marks} and not {*step.placed_sides} & {*sides}
    assert all(holds(answer, entry) for entry in step.placed_sides)


def test_a_players_borders_are_typed_in_ascii_and_named_in_words():
    text = """kind: slitherlink
+---+---+
| 3   . |
+   +---+
| . | .
+---+   +
"""
    (violation,) = pz.check(pz.parse(text)).violations
    assert (violation.rule, violation.cells) == ("sides", ((1, 1),))
    assert pz.check(pz.parse(text.replace("3", "2"))).status == "valid"
    stray = pz.check(pz.parse("kind: shikaku\n2 ."), borders=[[[1, 1], [1, 2]]])
    assert any("between r1c1 and r1c2" in x.message for x in stray.violations)


def test_the_fields_of_a_record():
    puzzle = pz.parse("kind: yajilin\n. . 0v\n. . x")
    record = json.loads(records.write(pz.solve(puzzle)))
    assert record["puzzle"] == record["solutions"][0] == [[0, 0, 0], [0, 0, 0]]
    assert record["zeros"] == [[1, 3]]
    assert record["signs"] == [{"cell": [1, 3], "sign": "down"}, {"cell": [2, 3], "sign": "block"}]
    assert record["lines"] == [
        [[[1, 1], [1, 2]], [[1, 1], [2, 1]], [[1, 2], [2, 2]], [[2, 1], [2, 2]]]
    ]
    assert "borders" not in record
    candidates = json.loads(records.write(pz.candidates(puzzle)))["side_candidates"]
    assert {"side": [[1, 1], [1, 2]], "layer": "line", "value": 1} in candidates
    plain = json.loads(records.write(pz.solve(pz.parse("kind: hitori\n1 1\n1 2"))))
    assert not {"lines", "borders", "zeros", "signs", "side_differences"} & plain.keys()


@pytest.mark.parametrize("kind", ["slitherlink", "yajilin", "shikaku"])
def test_a_picture_has_each_side_of_the_answer(kind, root):
    result = pz.solve(pz.load(root / f"instances/kinds/{kind}.txt"))
    picture = ElementTree.fromstring(result._repr_svg_())
    roles = Counter(x.get("data-role") for x in picture.iter())
    assert roles["line"] + roles["border"] == len(sides_of(answers(result)[0]))


def test_facts_and_answers_in_a_control_of_ones_own(root):
    puzzle = pz.load(root / "instances/kinds/yajilin.txt")
    control = clingo.Control()
    control.load(str(root / "asp/yajilin.lp"))
    control.add(pz.to_facts(puzzle).asp_str())
    control.ground([("base", [])])
    with control.solve(yield_=True) as models:
        shown = next(iter(models)).symbols(shown=True)
    (answer,) = answers(pz.solve(puzzle))
    assert pz.to_grid(shown, puzzle) == answer.grid
    assert pz.to_sides(shown, puzzle) == {"lines": answer.lines}


def test_compare(dominoes, write):
    again = so.DOMINOES.replace(
        "2 { piece(X,Y) : shows(X,Y,P) }", "#count { X,Y : piece(X,Y), shows(X,Y,P) } > 1"
    )
    assert again != so.DOMINOES
    assert pz.compare(dominoes, write("again.lp", again), size=(2, 3)).status == "same"
    ordered = so.DOMINOES.replace("shows(X,Y,(B,A))", "shows(X,Y,(A,B))")
    witness = pz.compare(dominoes, write("ordered.lp", ordered), size=(2, 3)).witness
    assert witness.accepted_by.endswith("ordered.lp") and witness.borders
    assert not so.is_solution("dominoes", witness.source, (so.shading((2, 3)), (), witness.borders))


def test_compare_finds_a_second_loop(edited):
    folder = edited("parts/loop.lp", ":- on_loop(P), not traced(P).", "")
    witness = pz.compare("slitherlink", folder / "slitherlink.lp", size=(1, 3)).witness
    assert len(witness.borders) == 8


BRIDGES = """\
% Join neighbors by up to two strands, so that each cell has as many as its number says.
%! numbers: from 0
#include "grid.lp".
{ line(X,Y,1..2) } 1 :- adjacent(X,Y), X < Y.
:- number(X,N), #sum { K,Y : line(X,Y,K); K,Y : line(Y,X,K) } != N.
#show line/3.
"""


def test_strands(write):
    puzzle = pz.parse("3 2\n. 1", kind=write("bridges.lp", BRIDGES))
    sides = so.inner_sides((2, 2))
    right = [
        tuple(side for side, count in zip(sides, counts) for _ in range(count))
        for counts in product(range(3), repeat=4)
        if all(
            sum(k for side, k in zip(sides, counts) if cell in side) == number
            for cell, number in so.numbers(puzzle).items()
        )
    ]
    result = pz.solve(puzzle, limit=0)
    assert sorted(result.lines) == sorted(right) and len(right) == 2
    assert sorted(pz.solve(puzzle, limit=0, engine="cadical").lines) == sorted(right)
    assert pz.check(pz.parse(printed(result))).status == "valid"
    assert pz.check(puzzle, lines=right[0][1:]).status == "broken"
    assert {x.value for x in pz.candidates(puzzle).side_candidates if x.side == sides[0]} == {1, 2}
    assert pz.convert(puzzle, "pdf", lines=right[0]).startswith(b"%PDF")


BINARY = """\
% Fill in 0 and 1, half of each row and of each column.
%! symbols: 0 1
#include "grid.lp".
{ value(X,1..2) } = 1 :- cell(X).
:- given(X,V), not value(X,V).
%! row: row {R} has too many of {V}
:- cell((R,1)), V = 1..2, grid(_,N), #count { C : value((R,C),V) } > N/2.
:- cell((1,C)), V = 1..2, grid(N,_), #count { R : value((R,C),V) } > N/2.
#show value/2.
"""


def test_symbols(write):
    puzzle = pz.parse("0 .\n. .", kind=write("binary.lp", BINARY))
    result = pz.solve(puzzle)
    assert (puzzle.grid, result.solutions) == (((1, 0), (0, 0)), (((1, 2), (2, 1)),))
    assert "[0]  1" in printed(result) and "2" not in printed(result).split("classic")[1]
    assert pz.check(pz.parse(printed(result))).complete
    assert "r1c2 is 1" in " ".join(step.reason for step in pz.steps(puzzle).steps)
    assert pz.generate(puzzle.kind, size=4, seed=1).status == "unique"


PATH = """\
% Number the cells in the order of a line through them all.
%! answer: line
#include "grid.lp".
{ value(X,1..R*C) } = 1 :- cell(X), grid(R,C).
:- given(X,V), not value(X,V).
:- value(X,V), value(Y,V), X < Y.
:- value(X,V), value(Y,V+1), not adjacent(X,Y).
line(X,Y) :- adjacent(X,Y), X < Y, value(X,V), value(Y,(V-1;V+1)).
#show value/2. #show line/2.
"""


def test_values_with_lines(write):
    puzzle = pz.parse("1 . .\n6 . .", kind=write("path.lp", PATH))
    result = pz.solve(puzzle)
    assert (result.solutions, len(result.lines[0])) == ((((1, 2, 3), (6, 5, 4)),), 5)
    again = pz.parse(printed(result))
    assert (again.grid, len(again.marks), pz.check(again).status) == (puzzle.grid, 4, "valid")
    assert sum(x.value for step in pz.steps(puzzle).steps for x in step.placed_sides) == 5
    untagged = write("untagged.lp", PATH.replace("%! answer: line\n", ""))
    assert not pz.solve(puzzle.grid, kind=untagged).lines


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("kind: yajilin\n. #\n. .", "block"),
        ("kind: yajilin\n. 2V\n. .", "2V"),
        ("kind: yajilin\n. .\n. .\n1V 2V", "1V"),
        ("kind: yajilin\n. 2\n. .", "r1c2.*a number needs an arrow"),
        ("kind: slitherlink\n1 2\n3", "row"),
    ],
)
def test_a_mistyped_cell_is_named(text, words):
    with pytest.raises(pz.PuzzleError, match=words):
        pz.solve(pz.parse(text))


DRAWING = "kind: yajilin\n+---+---+\n| .---. |\n+ |   | +\n| .---. |\n+---+---+\n"


@pytest.mark.parametrize(
    ("old", "new", "words"),
    [
        ("+ |   | +", "+   | | +", "in line with the corners"),
        ("+ |   | +", "+\t| +", "not tabs"),
        ("+ |   | +", "+---+---+", "only lines"),
        ("+---+---+\n", "", "starts with a line of corners"),
    ],
)
def test_a_faulty_drawing_is_refused(old, new, words):
    assert pz.check(pz.parse(DRAWING)).status == "valid"
    with pytest.raises(pz.PuzzleError, match=words):
        pz.parse(DRAWING.replace(old, new))


def test_an_empty_line_in_a_drawing_is_a_row_of_empty_sides():
    puzzle = pz.parse(DRAWING.replace("+ |   | +", ""))
    assert (puzzle.size, len(puzzle.side_marks)) == ((2, 2), 2)


def test_regions_and_marked_cells_paste_back(write):
    kind = write("path.lp", PATH + ":- region(_,9).")
    puzzle = pz.parse("regions: AAB AAB\n1 2 .\n6 . .", kind=kind)
    for thing in puzzle, pz.explain(puzzle), pz.solve(puzzle):
        again = pz.parse(printed(thing))
        assert (again.grid, again.regions) == (puzzle.grid, puzzle.regions)
