"""Being at home in Python: text for files, drawing, clorm, clingo's options, and the docs."""

import io
import json
import pickle
import re
from dataclasses import replace
from xml.etree import ElementTree

import clingo
import oracles as o
import pytest
from clorm import FactBase
from conftest import ROOT
from rich.console import Console

import pyclingo_puzzles as pz

EMPTY = pz.Puzzle("sudoku", ((0,) * 4,) * 4)
EVEN = "% The first corner is even.\n:- value((1,1),V), V \\ 2 = 1."
APART = """#include "grid.lp".
{ shaded((R,C)) : cell((R,C)) } = 1 :- cell((R,1)).
:- cell((1,C)), #count { R : shaded((R,C)) } != 1.
:- shaded((R,C)), shaded((R+1,C-1;R+1,C+1)).
#show shaded/1."""
TOOLS = pz.solve, pz.count, pz.check, pz.candidates, pz.explain, pz.steps, pz.grade
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
EXAMPLES = {x.name: re.findall(r"(?ms)^```python\n(.*?)^```", x.read_text("utf-8")) for x in PAGES}


@pytest.mark.parametrize("page", [name for name in EXAMPLES if EXAMPLES[name]])
def test_the_examples_in_the_docs(page, tmp_path, monkeypatch, capsys):
    """A page's examples run in order. A comment after a `print` is what that prints."""
    for folder in "instances", "asp", "tests":
        (tmp_path / folder).symlink_to(ROOT / folder)
    monkeypatch.chdir(tmp_path)
    names = {"pz": pz}
    for example in EXAMPLES[page]:
        exec(compile(example, page, "exec"), names)
        printed = capsys.readouterr().out.splitlines()
        assert set(re.findall(r"(?m)^print\(.*\)  # (.*)", example)) <= set(printed)


@pytest.mark.parametrize(("key", "text"), [("rules", EVEN), ("kind", APART)])
def test_text_is_as_good_as_a_file_to_every_tool(write, key, text):
    path = write("my.lp", text)
    for tool in TOOLS:
        from_text, from_file = (tool(EMPTY, **{key: x}) for x in (text, path))
        for field in "status", "count", "candidates", "grade", "ambiguous", "warnings":
            assert getattr(from_text, field, None) == getattr(from_file, field, None)
    assert "<svg" in pz.convert(EMPTY, "svg", **{key: text})
    assert pz.book([pz.generate("sudoku", size=4, seed=1, rules=EVEN)]).startswith(b"%PDF")


def test_text_is_remembered_and_travels():
    made = pz.generate("sudoku", size=4, seed=3, rules=EVEN)
    assert made.solutions[0][0][0] % 2 == 0 and made.rules == (EVEN,)
    assert pz.count(pz.parse(pz.convert(replace(EMPTY, kind=APART), "json"))).count == 2
    puzzles = [replace(EMPTY, kind=APART), replace(EMPTY, rules=(EVEN,)), made]
    assert [x.count for x in pz.batch(pz.count, puzzles, jobs=2)] == [2, 144, 1]
    leaky = (ROOT / "tests/encodings/sudoku-leaky-boxes.lp").read_text()
    assert pz.count(pz.count(EMPTY, encodings=leaky)).count == 312


@pytest.mark.parametrize("to", ["instance", "asp", "line", "tatham", "puzzlink"])
def test_a_format_that_cannot_hold_text_says_so(to):
    with pytest.raises(pz.PuzzleError, match="given as text"):
        pz.convert(EMPTY, to, rules=":- value((1,1),1).")


def test_a_fault_in_text_has_its_line():
    with pytest.raises(pz.PuzzleError, match=r"^<text \w+>:2:\d+: syntax error"):
        pz.solve(EMPTY, rules="% fine\n:- value(X,V) V > 3.")
    with pytest.raises(pz.PuzzleError, match="never run"):
        pz.solve(EMPTY, rules="#script (python)\n#end.")


def drawn(item, width=80):
    console = Console(file=io.StringIO(), width=width)
    console.print(item)
    return console.file.getvalue()


def test_puzzles_and_results_draw_themselves():
    grid = o.put(o.all_4x4()[0], {(1, 1): 0})
    puzzle = pz.Puzzle("sudoku", grid, title="[bold]<b>")
    differing = pz.compare("sudoku", EVEN)
    for item in puzzle, *(tool(puzzle) for tool in TOOLS), differing, differing.witness:
        assert len(repr(item)) < 100
        assert ElementTree.fromstring(item._repr_svg_()).tag.endswith("svg")
        assert "┌" in drawn(item) or "status: unique" in drawn(item)
        assert pickle.loads(pickle.dumps(item)) == item
    assert "title: [bold]<b>" in drawn(puzzle)
    assert pz.solve(puzzle)._repr_svg_().count("<text") > puzzle._repr_svg_().count("<text")
    large = pz.load(ROOT / "instances/sudoku/16x16.txt")
    assert "columns 1-" in drawn(large, 50) and len(repr(pz.solve(large, rules=EVEN))) < 160


@pytest.mark.parametrize("name", ["variants/killer.txt", "variants/jigsaw.txt", "hitori/8x12.txt"])
def test_a_users_control_between_our_reader_and_check(name):
    puzzle = pz.load(ROOT / "instances" / name)
    control = clingo.Control(["--warn=none"])
    for file in (
        puzzle.kind,
        *{f"rules/{clue.rule}" for clue in puzzle.clues},
        *["shortcuts/cage"] * bool(puzzle.clues),
    ):
        control.load(str(ROOT / f"asp/{file}.lp"))
    control.add(pz.to_facts(puzzle).asp_str())
    control.ground([("base", [])])
    with control.solve(yield_=True) as models:
        model = next(iter(models))
        grid, symbols = pz.to_grid(model, puzzle), model.symbols(shown=True)
    assert grid == pz.to_grid(symbols, puzzle) == pz.solve(puzzle).solutions[0]


def test_facts_that_are_no_grid_are_refused():
    value = pz.predicates.Value
    assert pz.to_grid(FactBase([value((2, 1), 3)]), EMPTY) == o.put(EMPTY.grid, {(2, 1): 3})
    for facts, words in [
        ([value((1, 1), 1), value((1, 1), 2)], "both 1 and 2 in r1c1"),
        ([value((5, 1), 1)], "fits no cell"),
        ([clingo.parse_term("value(1,1)")], "fits no cell"),
        ([value((1, 1), 5)], "can hold 5"),
        ([pz.predicates.Shaded((1, 1))], "no value/2"),
        ("value((1,1),1).", "expected a FactBase"),
    ]:
        with pytest.raises(pz.PuzzleError, match=words):
            pz.to_grid(facts, EMPTY)


def test_a_users_own_show_comes_beside_each_solution(cli, write):
    # The encodings have a digit/1 of their own.
    text = "digit(V) :- value((1,1),V).\n#show digit/1. #show last(V) : value((4,4),V)."
    result = pz.solve(EMPTY, rules=text, show=True, limit=9)
    assert result.warnings == () and len(result.solutions) == 9
    for grid, atoms in zip(result.solutions, result.shown, strict=True):
        assert atoms == (f"digit({grid[0][0]})", f"last({grid[3][3]})")
    words = "1234341221434321", "--kind", "sudoku", "--rule", write("my.lp", text), "--show"
    assert "Shown: digit(1) last(1)" in cli(*words).out
    assert json.loads(cli(*words, "--json").out)["shown"] == [["digit(1)", "last(1)"]]
    assert "nothing but the solution" in pz.solve(EMPTY, show=True).warnings[0]


@pytest.mark.parametrize("preset", ["frumpy", "jumpy", "handy", "crafty", "trendy"])
def test_clingos_options_change_no_result(preset):
    for cell in (1, 1), (2, 3), (4, 4):
        grid = o.put(EMPTY.grid, {cell: 2, (3, 1): 1})
        found = pz.solve(grid, limit=0, clingo=f"--configuration={preset}").solutions
        assert sorted(found) == sorted(o.small_solutions(grid))
        hitori = o.put([[1, 2, 3, 4], [2, 2, 1, 5], [4, 5, 6, 1], [1, 3, 2, 2]], {cell: 3})
        count = pz.count(hitori, kind="hitori", clingo=[f"--configuration={preset}"]).count
        assert count == len(o.hitori_solutions(hitori))


def test_clingos_options_steer_the_search(cli):
    def first(sign):
        words = "--kind", "hitori", "--limit", 1, "--json", "--clingo", f"--sign-def={sign}"
        return cli("[[1,2,3],[4,5,6],[7,8,9]]", *words).records[0]["solutions"][0]

    assert not any(map(any, first("neg"))) and any(map(any, first("pos")))


@pytest.mark.parametrize(
    "option",
    [
        *(
            "--models=1",
            "-n1",
            "--mod=1",
            "0",
            "--enum-mode=brave",
            "--project=no",
            "--supp-models",
        ),
        *("--solve-limit=1", "--configuration=my.cfg", "--const=a=1", "--heuristic=best", "--é"),
    ],
)
def test_options_that_could_change_a_status_are_refused(cli, option):
    done = cli("count", "." * 16, "." * 16, f"--clingo={option}")
    assert (done.code, done.out, done.err.count("error: ")) == (2, "", 1)


def test_the_manuals_links_lead_somewhere():
    for page in PAGES:
        for link in re.findall(r'(?:\]\(|src=")(?!http)([^)"]+)', page.read_text("utf-8")):
            name, _, anchor = link.partition("#")
            target = page.parent / name if name else page
            assert target.exists(), (page.name, link)
            if anchor:
                headings = re.findall(r"(?m)^#+ (.*)", target.read_text("utf-8").lower())
                slugs = [re.sub(r"[^\w -]", "", text).replace(" ", "-") for text in headings]
                assert anchor in slugs, (page.name, link)
