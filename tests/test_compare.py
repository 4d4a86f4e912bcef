import json
import re
import shutil
from itertools import pairwise, permutations

import networkx as nx
import oracles as o
import pytest
from conftest import ROOT

import pyclingo_puzzles as pz
from pyclingo_puzzles.options import make_job
from pyclingo_puzzles.tools.comparing import extents
from pyclingo_puzzles.tools.comparing.placings import placings

SAMPLES, ASP = ROOT / "tests/encodings", ROOT / "asp"
TEXTBOOK, LEAKY = SAMPLES / "sudoku-textbook.lp", SAMPLES / "sudoku-leaky-boxes.lp"
GRID = '#include "grid.lp".\n#show shaded/1.\n'


def test_the_samples_in_one_run(cli):
    done = cli(
        "compare", ASP / "sudoku.lp", *sorted(SAMPLES.glob("sudoku-*")), "--size", 4, "--json"
    )
    assert {re.search(r"sudoku-(.*)\.lp", x["name"])[1]: x["status"] for x in done.records} == {
        "at-most-one": "differs",
        "choice-heads": "same",
        "leaky-boxes": "differs",
        "own-names": "error",
        "textbook": "same",
    }
    assert (done.code, "no rule derives value/2" in done.err) == (2, True)
    assert done.records[0]["witness"]["violations"][0]["rule"] == "no grid"
    assert done.records[-1]["shapes"] == ["4x4 in 2x2 boxes"]
    assert "regions are left out" in done.records[-1]["message"]


def test_the_hitori_samples():
    right, wrong = pz.compare("hitori", SAMPLES / "hitori-textbook.lp", SAMPLES / "hitori-black.lp")
    assert (right.status, wrong.status) == ("same", "error")
    assert {"2x3", "3x2", "4x4"} < set(right.shapes)
    assert pz.compare("hitori", SAMPLES / "hitori-textbook.lp", size=1).status == "differs"


def test_a_witness_at_9x9_names_the_line_and_the_cells_and_goes_into_check(cli, write):
    done = cli("compare", "sudoku", LEAKY, "--size", 9, "--json")
    witness = done.records[0]["witness"]
    assert (done.code, witness["rejected_by"], witness["puzzle"]) == (1, "sudoku", [[0] * 9] * 9)
    path, line = witness["violations"][0]["location"].rsplit(":", 1)
    assert (ROOT / path).read_text().splitlines()[int(line) - 1].startswith(":- house(H)")
    (r, c), (s, d) = witness["violations"][0]["cells"]
    assert witness["solution"][r - 1][c - 1] == witness["solution"][s - 1][d - 1]
    assert ((r - 1) // 3, (c - 1) // 3) == ((s - 1) // 3, (d - 1) // 3)
    record = write("witness.json", json.dumps(witness))
    assert [cli("check", record, *x).code for x in ([], ["--encodings", LEAKY])] == [1, 0]


def test_swapped_box_sides_show_only_at_6x6():
    result = pz.compare(TEXTBOOK, TEXTBOOK.read_text().replace("box(H,W)", "box(W,H)"))
    assert (result.status, result.shapes) == ("differs", ("4x4 in 2x2 boxes",))
    assert result.witness.source.size == (6, 6)


def test_swapped_rows_and_columns_show_only_on_an_oblong():
    text = (SAMPLES / "hitori-textbook.lp").read_text().replace("grid(R,C)", "grid(C,R)")
    assert pz.compare("hitori", text).witness.source.size == (2, 3)


def test_the_givens_are_searched_and_as_few_as_can_be():
    text = TEXTBOOK.read_text() + ":- given((2,3),4), given((4,1),2), given((1,1),_)."
    witness = pz.compare("sudoku", text).witness
    assert len(o.givens(witness.puzzle)) == 3
    assert (witness.puzzle[1][2], witness.puzzle[3][0]) == (4, 2)
    assert witness.violations[0].location.endswith(":10")


def test_regions_and_clue_values_are_searched(edited):
    folder = edited("heyawake.lp", "shaded(Y) } != N.", "shaded(Y) } != N, N != 2.")
    witness = pz.compare(ASP, folder).witness
    assert (witness.source.kind, witness.source.clues[0].values) == ("heyawake", (2,))
    assert pz.check(witness.source, witness.solution).status == "broken"
    assert pz.check(witness.source, witness.solution, encodings=folder).status == "valid"


def test_folders_are_compared_on_the_rule_that_was_edited(edited):
    folder = edited("rules/cage.lp", "!= S.", "> S.")
    for options in {}, {"kind": "sudoku", "size": 4}:
        assert pz.compare(ASP, folder, **options).witness.source.rules == ("cage",)


def test_folders_are_compared_on_a_rule_that_meets_the_edit(edited):
    """Alone, this is still Sudoku. But it ignores the houses that a rule adds."""
    houses = "house(row(D);column(D);box(D)) :- digit(D)"
    folder = edited("parts/latin.lp", "house(H) :- in_house(_,H)", houses)
    assert pz.compare("sudoku", folder / "sudoku.lp", size=3).status == "same"
    assert pz.compare(ASP, folder, kind="sudoku", size=3).witness.source.rules == ("diagonals",)


def test_a_jigsaw_is_compared_without_the_box_that_it_lacks(edited):
    folder = edited("parts/latin.lp", ":- region(X,B).", ":- region(X,B), box(_,_).")
    witness = pz.compare("sudoku", folder / "sudoku.lp", size=3).witness
    assert pz.check(witness.source, witness.solution).status == "broken"
    assert pz.check(witness.source, witness.solution, encodings=folder).status == "valid"


def test_a_hitori_that_needs_every_number_is_told_from_a_wrong_one():
    text = (SAMPLES / "hitori-textbook.lp").read_text()
    text = text.replace("cell((1..R,1..C)) :- grid(R,C)", "cell(X) :- number(X,_)")
    result = pz.compare("hitori", text, size=2)
    assert (result.status, result.covers) == (
        "differs",
        ("any numbers up to 4, one in every cell",),
    )
    assert "with a number in every cell" in result.message
    wrong = pz.compare("hitori", text.replace("R != S", "R+1 < S"), size=2)
    assert (wrong.shapes, wrong.message, len(o.givens(wrong.witness.puzzle))) == ((), "", 4)


def test_a_rule_against_a_rule():
    mine = ":- clue(I,even), clue_cell(I,_,X), value(X,V), V & 1 = 1."
    assert pz.compare("even", mine, size=3).status == "same"
    [clue] = pz.compare("even", mine.replace("_,X", "1..2,X"), size=4).witness.source.clues
    assert len(clue.cells) == 3
    assert pz.compare("sudoku", "diagonals").witness.accepted_by == "sudoku"


def test_a_refusal_of_a_sound_clue_is_a_difference():
    text = (ASP / "rules/even.lp").read_text() + 'malformed(I,"too long") :- cells_in(I,2).'
    assert "too long" in pz.compare("even", text).witness.violations[0].message


def test_a_file_that_makes_no_answer_is_not_taken_for_a_harmless_rule():
    text = (SAMPLES / "sudoku-own-names.lp").read_text().replace("#show sudoku/3.", "")
    misspelt = re.sub(r"(?m)^(value|#show).*", "", TEXTBOOK.read_text().replace("{ value", "{ val"))
    for side in text, misspelt:
        with pytest.raises(pz.PuzzleError, match="no rule derives value/2"):
            pz.compare("sudoku", side)


def test_same_says_what_it_passed_over(tmp_path):
    assert "taken as a rule" in pz.compare("sudoku", ":- value(_,5).", size=2).message
    folder = shutil.copytree(ASP, tmp_path / "asp")
    (folder / "rules/cage.lp").unlink()
    (folder / "shortcuts/less.lp").write_text("%! rests on: less.lp:less\n:- clue(_,less).")
    message = pz.compare(ASP, folder, size=2).message
    assert "has them: cage." in message and "less.lp differs, and is not tried" in message


def test_guesses_of_a_side_never_make_a_difference():
    reach = GRID + '#include "connectivity.lp".\n{ shaded(X) } :- cell(X).'
    tree = (
        GRID
        + """{ shaded(X) } :- cell(X).  { root(X) : cell(X) } 1.
        { parent(X,Y) : adjacent(X,Y), not shaded(Y) } = 1 :- cell(X), not shaded(X), not root(X).
        #edge (X,Y) : parent(X,Y)."""
    )
    assert pz.compare(reach, tree, size=(2, 3)).status == "same"
    forest = pz.compare(reach, tree.replace("} 1.", "} 2."), size=(2, 3)).witness
    cells = nx.grid_2d_graph(2, 3)
    unshaded = cells.subgraph((r, c) for r, c in cells if not forest.solution[r][c])
    assert nx.number_connected_components(unshaded) == 2


def test_an_answer_made_from_guesses_under_other_names():
    text = (SAMPLES / "sudoku-own-names.lp").read_text() + "value((R,C),V) :- sudoku(R,C,V)."
    assert pz.compare("sudoku", text, size=4).status == "same"


def test_a_constant_against_its_other_value():
    text = '#include "hitori.lp".\n#const connectivity = distance. [override]\n'
    assert pz.compare("hitori", text, size=3).status == "same"
    hiding = text.replace("connectivity = distance", "unique_cell = 1")
    assert pz.compare("hitori", hiding).status == "differs"


def test_whether_a_shortcut_holds_after_an_edit(edited):
    folder = edited("rules/thermometer.lp", "V >= W", "not V < W")
    shortcut, puzzle = (
        folder / "shortcuts/thermometer.lp",
        pz.parse("size: 4\nthermometer: r1c1 r1c2"),
    )
    result = pz.compare(folder, shortcut, size=3)
    mark = re.search(r"fingerprint to (\w+)", result.message)[1]
    assert result.status == "same" and mark in pz.solve(puzzle, encodings=folder).warnings[0]
    rule = folder / "rules/thermometer.lp"
    rule.write_text(rule.read_text().replace("V < W", "V <= W"))
    result = pz.compare(folder, shortcut, size=3)
    assert (result.status, result.message) == ("differs", "")
    assert result.witness.violations[0].location.startswith(str(shortcut))


@pytest.mark.parametrize(
    ("name", "old", "new", "tried"),
    [
        (
            "shortcuts/sums.lp",
            "not running(I,P,K,T+V),",
            "not running(I,P,K,T+V+V/4),",
            "little-killer",
        ),
        ("shortcuts/sudoku-givens.lp", "given_in(H,V).\n", "given_in(H,V+1).\n", "sudoku-givens"),
        (
            "parts/connectivity.lp",
            "not reached(X).",
            "not reached(X), X != (4,4).",
            "lazy-connectivity",
        ),
    ],
)
def test_a_wrong_shortcut_is_caught(edited, name, old, new, tried):
    folder = edited(name, old, new)
    result = pz.compare(folder, folder / f"shortcuts/{tried}.lp", size=4)
    assert result.status == "differs"


def test_a_comparison_that_never_meets_the_rules_proves_nothing():
    result = pz.compare("star-battle", ASP / "star-battle.lp", const={"stars": 2})
    assert (result.status, "name a larger size" in result.message) == ("unknown", True)
    rule = (
        'malformed(I,"short") :- clue(I,wide), not clue_cell(I,7,_). :- clue(_,wide), value(_,9).'
    )
    result = pz.compare(rule, rule.replace("9", "1"), size=2)
    assert (result.status, "wide clue" in result.message) == ("unknown", True)


def test_a_time_out_is_unknown(cli):
    done = cli("compare", "sudoku", TEXTBOOK, "--timeout", 0, "--json")
    assert (done.code, done.records[0]["status"], done.records[0]["shapes"]) == (3, "unknown", [])


def test_a_race_is_one_table(cli):
    puzzles = "--puzzles", ROOT / "instances/sudoku/6x6.txt", "--size", 1
    done = cli("compare", "sudoku", TEXTBOOK, SAMPLES / "sudoku-choice-heads.lp", *puzzles)
    head, *rows = done.out.split("\n\n")[-1].splitlines()
    assert (done.code, "conflicts" in head) == (0, True)
    assert [row.endswith("1 unique") for row in rows] == [True] * 3


def test_a_side_that_fails_in_the_race_still_has_its_verdict():
    puzzle = pz.parse("size: 4")
    result = pz.compare("sudoku", SAMPLES / "sudoku-at-most-one.lp", puzzles=puzzle)
    assert (result.status, result.race[1].statuses) == ("differs", {"error": 1})


def test_a_race_runs_a_puzzles_own_rules_and_can_find_a_difference():
    puzzle = pz.parse("size: 4\ncage 3: r1c1 r1c2")
    result = pz.compare(
        "sudoku", TEXTBOOK.read_text() + ":- value((1,1),1..2), grid(4,4).", size=1, puzzles=puzzle
    )
    assert [dict(lap.statuses) for lap in result.race] == [{"multiple": 1}, {"none": 1}]
    assert result.race[0].atoms > 0 and result.witness.source.clues == puzzle.clues


@pytest.mark.parametrize(
    ("words", "message"),
    [
        (["sudoku"], "at least two"),
        (["sudoku", "nowhere"], "no such file or folder"),
        (["sudoku", "gone.lp"], "gone.lp: "),
        (["sudoku", "hitori"], "no rule derives value/2"),
        (["sudoku", TEXTBOOK, "--size", "4x6"], "is square"),
        (["sudoku", TEXTBOOK, "--size", "25"], "at most 16"),
        (["sudoku", TEXTBOOK, "--const", "gap=1"], "unknown constant"),
        ([ASP / "shortcuts/cage.lp", "sudoku"], "is a shortcut"),
        ([TEXTBOOK, ASP / "shortcuts/sudoku-pairs.lp"], "does not apply"),
        (["hitori", ASP / "shortcuts/sudoku-pairs.lp"], "does not use"),
        (
            ["sudoku", TEXTBOOK, "--size", 1, "--puzzles", "instances/hitori/example.txt"],
            "no sudoku",
        ),
    ],
)
def test_bad_input(cli, monkeypatch, words, message):
    monkeypatch.chdir(ROOT)
    done = cli("compare", *words)
    assert (done.code, done.out, done.err.count("\n")) == (2, "", 1) and message in done.err


@pytest.mark.parametrize("puzzles", [None, "a.txt", 3])
def test_what_cannot_be_raced_on(puzzles):
    with pytest.raises(pz.PuzzleError, match="expected puzzles"):
        pz.compare("sudoku", TEXTBOOK, puzzles=puzzles)


def test_the_output_never_replaces_a_side(cli, tmp_path):
    path = shutil.copy(TEXTBOOK, tmp_path)
    assert "also an input" in cli("compare", "sudoku", path, "-o", path).err


LESS = ":- clue(I,less), clue_cell(I,1,X), clue_cell(I,2,Y), value(X,V), value(Y,W), V >= W"


@pytest.mark.parametrize("way", ["(0,-1)", "(0,1)", "(1,0)", "(-1,0)"])
def test_a_rule_stands_in_for_the_one_that_its_kind_includes(way):
    blind = f"{LESS}, X = (R,C), Y = (S,D), (S-R,D-C) != {way}."
    for sides in ("less", blind), (f"{LESS}.", blind), (blind, "less"):
        assert pz.compare(*sides, kind="futoshiki").witness.source.size == (2, 2)


@pytest.mark.parametrize(
    ("name", "old", "new", "size"),
    [
        ("rules/less.lp", "V >= W.", "V >= W, (X,Y) != ((3,4),(4,4)).", 4),
        ("rules/thermometer.lp", "V >= W.", "V >= W, (X,Y) != ((3,2),(2,1)).", 3),
        (
            "rules/cage.lp",
            "!= S.",
            "!= S, not next_in(I,(3,1),(3,2)).",
            3,
        ),
        ("rules/little-killer.lp", "!= S.", "!= S, not next_in(I,(3,2),(2,3)).", 3),
        ("rules/sandwich.lp", "!= S.", "!= S, not clue_cell(I,1,(3,2)).", 3),
        ("rules/quadruple.lp", "} < N.", "} < N, not clue_value(I,4,_).", 3),
        ("calcudoku.lp", "not quotient(I,N,1).", "not quotient(I,N,1), grid(S,S), T <= S*S+1.", 3),
        ("kakuro.lp", ":- clue(I,run).\n", ":- clue(I,run), not cells_in(I,4).\n", (1, 4)),
        ("star-battle.lp", "quota(stars).", "quota(1).", None),
        ("star-battle.lp", "(R,C+1; R+1,C-1..C+1)", "(R+1,C-1..C+1)", None),
        ("kuromasu.lp", "K < N,", "K < N, K < 3,", None),
    ],
)
@pytest.mark.sweep
def test_a_fault_in_one_placing_one_value_or_under_one_constant(edited, name, old, new, size):
    folder = edited(name, old, new)
    kind = None if name.count("/") == 0 else "sudoku" if name.startswith("rules") else "hitori"
    result = pz.compare(ASP, folder, kind=kind, size=size)
    accepting, witness = result.witness.accepted_by, result.witness
    for side in ASP, folder:
        status = pz.check(witness.source, witness.solution, encodings=side).status
        assert (status == "valid") == (str(side) == accepting)


def test_a_fault_in_a_model_that_is_off_by_default(edited):
    folder = edited("parts/connectivity-distance.lp", "(Rows*Columns-1)", "(1)")
    witness = pz.compare(ASP, folder, kind="hitori").witness
    assert witness.source.const == (("connectivity", "distance"),)


def test_the_default_shapes_hold_the_longest_clue():
    assert extents.sizes([make_job(pz.parse("kind: kakuro\nsize: 2"), {})])[-2:] == [(1, 9), (9, 1)]
    snake = (
        "%! clue: snake: CELLS\n%! shape: path 17\n:- clue(I,snake), clue_cell(I,17,X), shaded(X)."
    )
    assert (3, 3) in extents.sizes([make_job(pz.parse("size: 4"), {"rules": ["whispers"]})])
    assert (5, 5) in extents.sizes([make_job([[1]], {"kind": "hitori", "rules": [snake]})])


@pytest.mark.parametrize("size", [(1, 4), (3, 3), (3, 4)])
def test_every_placing_is_listed(size):
    grid = nx.relabel_nodes(nx.grid_2d_graph(*size), lambda x: (x[0] + 1, x[1] + 1))
    threes = list(permutations(sorted(grid), 3))

    def steps(cells):
        return {(s - r, d - c) for (r, c), (s, d) in pairwise(cells)}

    expected = {
        "path": [x for x in threes if all(max(map(abs, step)) == 1 for step in steps(x))],
        "runs": [x for x in threes if len(steps(x)) == 1 and grid.has_edge(*x[:2])],
        "pieces": [x for x in threes if list(x) == sorted(x) and nx.is_connected(grid.subgraph(x))],
    }
    for shape, wanted in expected.items():
        assert sorted(placings(shape, size, 3)) == wanted


def test_the_verdict_states_its_bounds(cli):
    said = cli("compare", "less", f"{LESS}.", "--kind", "futoshiki", "--size", 3).out
    assert "same (proved for 3x3; every placing on 3x3 of one less (up to 2 cells); a few" in said
    result = pz.compare("star-battle", ASP / "star-battle.lp")
    assert result.bounds == "2x2, 3x3 and 4x4; stars = 1 or 2"
    assert result.shapes[-1] == "8x8 in up to 8 connected regions, with stars=2"
    assert "stars" not in pz.compare("star-battle", ASP / "star-battle.lp", size=4).bounds


def test_every_instance_of_a_rule_about_the_puzzle_alone_counts():
    """clingo would ground only the first, which here is one that cannot matter."""
    mine = "odd :- given(X,V), V \\ 2 = 1. :- odd, value((1,1),1), not given((1,1),_)."
    witness = pz.compare("sudoku", mine, size=2).witness
    assert witness.puzzle[0][0] == 0 and o.givens(witness.puzzle)
    in_row = "some :- given((2,C),1). :- some, value(_,1), not given((2,1),_)."
    assert pz.compare("sudoku", in_row, size=2).witness.puzzle == ((0, 0), (0, 1))


def test_guesses_that_follow_from_the_answer_need_no_search(write):
    ours = "{ value(X,V) : digit(V) } = 1 :- cell(X)."
    loop = """value(X,V) :- cell(X), digit(V), not other(X,V).
        other(X,V) :- value(X,W), digit(V), V != W."""
    rest = """cell((1..N,1..N)) :- grid(N,N). digit(1..N) :- grid(N,N). #show value/2.
        :- given(X,V), not value(X,V).
        :- value((R,C),V), value((R,D),V), C < D. :- value((R,C),V), value((S,C),V), R < S."""
    one, other = write("a.lp", ours + rest), write("b.lp", loop + rest)
    assert pz.compare(one, other, kind="futoshiki", size=6, timeout=60).status == "same"
    wrong = write("c.lp", loop.replace("V != W", "V < W") + rest)
    assert pz.compare(one, wrong, kind="futoshiki", size=3).status == "differs"
