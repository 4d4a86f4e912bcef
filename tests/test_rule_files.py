import re
import subprocess
import sys

import oracles as o
import pytest

import pyclingo_puzzles as pz

EMPTY_4 = [[0] * 4] * 4
HITORI = [[1, 2, 3], [2, 2, 1], [4, 5, 6]]
EVEN_CORNER = ":- value((1,1),V), V \\ 2 = 1.\n"


def test_one_line_is_a_rule_and_an_edit_counts_at_once(write):
    path = write("my.lp", EVEN_CORNER)
    result = pz.count(EMPTY_4, rules=[path])
    assert (result.count, result.warnings) == (144, ())
    write("my.lp", ":- value((1,1),V), V \\ 4 > 0.\n")
    assert pz.count(EMPTY_4, rules=[path]).count == 72


@pytest.mark.parametrize(
    "extra",
    [
        "{ spare(1..3) }.",
        "{ spare }. #show spare/0.",
        "#show. #show value((1,1),9).",
        "{ spare }. #project spare/0.",
        "#minimize { 1,X : cell(X), shaded(X); V : value((1,2),V) }.",
        ":~ value((1,2),V). [V]",
        "{ _hidden }.",
        # The encodings have predicates of these names, which must stay their own.
        "{ reached(X) } :- cell(X). digit(1..9). pairwise. ruled_out((1,1),2). walked((3,3)).",
        "hides_solutions. lazy_connectivity. house(mine).",
    ],
)
def test_helpers_and_directives_never_change_a_count(write, extra):
    rules = [write("my.lp", extra)]
    assert pz.count(EMPTY_4, rules=rules).count == 288
    assert pz.count(HITORI, rules=rules).count == len(o.hitori_solutions(HITORI))
    assert pz.solve([[1]], rules=rules).status == "unique"
    assert pz.solve([[1]], kind="hitori", rules=rules).status == "unique"


def test_a_rule_may_add_a_house_of_any_size(write):
    rules = [write("my.lp", "in_house((1,1; 3,3; 4,2),mine).")]
    expected = o.small_solutions(EMPTY_4, lambda s: o.distinct([s[0][0], s[2][2], s[3][1]]))
    assert pz.count(EMPTY_4, rules=rules).count == len(expected) > 0


def test_a_rule_may_read_the_givens(write):
    rules = [write("my.lp", ":- given(X,V), adjacent(X,Y), value(Y,V+1).")]
    for cell, value in ((1, 1), 1), ((2, 2), 3), ((1, 1), 4):
        grid = o.put(EMPTY_4, {cell: value})
        expected = [
            s
            for s in o.small_solutions(grid)
            if all(o.at(s, y) != value + 1 for y in o.beside(s, cell))
        ]
        assert pz.count(grid, rules=rules).count == len(expected)


@pytest.mark.parametrize(
    "rule",
    [
        ":- shaded(X), number(X,V), V > 2.",
        "big(X) :- number(X,V), V > 2.  :- big(X), shaded(X).",
        "small(X) :- number(X,1..2).  :- shaded(X), not small(X).",
        ":- #count { X : shaded(X), number(X,V), V > 2 } > 0.",
        "{ shaded(X) } :- number(X,1).  :- shaded(X), number(X,(3;4;5;6)).",
    ],
)
def test_a_hitori_rule_may_read_the_numbers(write, rule):
    rules = [write("my.lp", rule)]
    for grid in (
        HITORI,
        [[3, 3, 1], [1, 2, 4], [2, 1, 5]],
        [[2, 1, 1], [1, 2, 3], [3, 4, 2]],
        HITORI,
    ):
        expected = [
            s for s in o.hitori_solutions(grid) if all(o.at(grid, x) < 3 for x in o.givens(s))
        ]
        assert sorted(pz.solve(grid, rules=rules, limit=0).solutions) == sorted(expected)


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("% fine\n:- value(X,V) V > 3.\n", r"my\.lp:2:\d+: syntax error"),
        ("a.\n\n:- value(X,1)\n\n", r"my\.lp:3.*full stop"),
        ("\n\n:- value(X,V), W > V.\n", r"my\.lp:3:\d+: unsafe variable W"),
        ("a.\nb(“x”).\n", r"my\.lp:2:3: .*quotation mark"),
        ("größe(1).", r"my\.lp:1:3: "),
        ('a("é\n', r"my\.lp:1:"),
        ("a.\0:- a.", r"my\.lp:1:3"),
        (":- value(X,4294967297).", r"my\.lp:1:12: .*too large"),
        ('#include "gone.lp".', r"my\.lp:1: cannot include"),
        ("%* never closed\n:- cell(X).", r"my\.lp:1:1: .*never closed"),
    ],
)
def test_a_broken_file_gives_file_line_and_cause(write, text, words):
    for puzzle in EMPTY_4, HITORI:
        with pytest.raises(pz.PuzzleError, match=words):
            pz.solve(puzzle, rules=[write("my.lp", text)])


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_files_as_editors_save_them(write, encoding):
    text = f'% “café” #script\r\n%* é %* nested *% *%\r\nname("é").\r\n{EVEN_CORNER}'
    assert pz.count(EMPTY_4, rules=[write("my.lp", text.encode(encoding))]).count == 144


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("\n:- valeu(X,1), cell(X).", r"my\.lp:2:\d+: .*never defined.*valeu"),
        ("\n:- number(X,1), shadde(X).", r"my\.lp:2:\d+: .*never defined.*shadde"),
        ("\ncel((9,9)).", r"my\.lp:2: nothing uses cel/1"),
        ("\n#program later.\n:- cell(X).", r"my\.lp:2: .*not used"),
    ],
)
def test_a_misspelling_warns_every_time(write, text, words):
    for _ in range(2):
        assert re.search(words, " ".join(pz.solve(HITORI, rules=[write("my.lp", text)]).warnings))


def test_scripts_never_run(write, tmp_path):
    script = f'#script (python)\nopen(r"{tmp_path}/ran", "w")\n#end.\n'
    write("inner.lp", script)
    for text in script, '#include "inner.lp".':
        with pytest.raises(pz.PuzzleError, match="never run"):
            pz.solve(EMPTY_4, rules=[write("my.lp", text)])
    assert not (tmp_path / "ran").exists()


def test_a_stray_file_cannot_shadow_ours(write, tmp_path, monkeypatch):
    write("grid.lp", ":- cell(_).")
    monkeypatch.chdir(tmp_path)
    assert pz.count(EMPTY_4, encodings=pz.rules()[0].file.rpartition("/")[0]).count == 288


def test_an_edited_encoding_is_obeyed(edited):
    folder = edited("parts/latin.lp", "in_house(X,box(B))        :- in_box(X,B).", "")
    assert pz.count(EMPTY_4, encodings=folder).count == 576  # the Latin squares of order 4


def test_rules_are_listed_and_copied(cli, tmp_path):
    listing = cli("rules").out
    assert all(rule.name in listing and rule.summary for rule in pz.rules())
    assert cli("rules", "--copy", tmp_path / "mine").code == 0
    with open(tmp_path / "mine/sudoku.lp", "a") as file:
        file.write(EVEN_CORNER)
    assert (
        cli("count", "." * 16, "--json", "--encodings", tmp_path / "mine").records[0]["count"]
        == 144
    )
    again = cli("rules", "--copy", tmp_path / "mine")
    assert (again.code, "not empty" in again.err) == (2, True)


@pytest.mark.parametrize(
    "name",
    [
        *dict.fromkeys(rule.name for rule in pz.rules() if rule.name == rule.kind),
        *("rules/consecutive-neighbors", "rules/dutch-neighbors"),
    ],
)
def test_the_command_in_each_header_runs_under_plain_clingo(root, name):
    header = re.search(r"% Run +clingo (.*?)(  |\n)", (root / f"asp/{name}.lp").read_text())
    command = [sys.executable, "-m", "clingo", *header[1].split()]
    done = subprocess.run(command, cwd=root, capture_output=True, text=True, check=False)
    assert done.stderr == ""
    assert re.search(r"Models +: 1\+?\n", done.stdout)


@pytest.mark.parametrize(
    ("text", "line", "words"),
    [
        ("%! drw: cage\n\n{}", 1, "meant to be '%! draw:'"),
        ("% Even.\n%! title Even\n\n{}", 2, "meant to be '%! title:'"),
        ("%! colour: red\n\n{}", 1, "no such tag"),
        ("% Even.\n\n%! allways\n{}", 3, "meant to be '%! always'"),
        ("% Even.\n\n%! draw: cage\n{}", 3, "only in the comment that opens"),
        ("% Even.\n\n%! even: it is odd\n\n{}", 3, "stands right above it"),
        ("% Even.\n\n%! choises: 1 2\n#const n = 1.\n{}", 3, "meant to be '%! choices:'"),
        ("%! say: Even\n%!   corners.\n%! size: it is odd\n{}", None, ""),
        ("{}\n%! other: it is off\n% :- value((1,2),1).\n", None, ""),
    ],
)
def test_a_tag_that_nothing_reads_gets_a_warning(write, text, line, words):
    path = write("my.lp", text.format(EVEN_CORNER))
    result = pz.count(EMPTY_4, rules=[path])
    assert (result.count, len(result.warnings)) == (144, bool(line))
    assert all(x.startswith(f"{path}:{line}: ") and words in x for x in result.warnings)


def test_a_misspelt_weight_is_refused(edited):
    folder = edited("techniques/sudoku/x-wing.lp", "%! weight:", "%! wieght:")
    with pytest.raises(pz.PuzzleError, match=r"x-wing\.lp: is '%! wieght' meant"):
        pz.steps(pz.parse("1..4.4....1.3..2"), encodings=folder)
