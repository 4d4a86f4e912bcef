"""Books from a description, read back from their PDF."""

import io
import json
import re
from collections import Counter
from dataclasses import replace
from pathlib import Path

import pytest
from pypdf import PdfReader
from test_drawing import PUZZLES
from test_print import HITORI, HOSTILE, SUDOKU, pages, words

import pyclingo_puzzles as pz
from pyclingo_puzzles.formats.common import Hints
from pyclingo_puzzles.publish.books import supply
from pyclingo_puzzles.publish.books.description import described

ROOT = Path(__file__).parent.parent
KILLER = ROOT / "instances" / "variants" / "killer.txt"
ONE, OTHER = "1..4.4....1.3..2", "2..4.4....2.3..1"
CHAPTER = f'[[chapter]]\npuzzles = [{{ puzzle = "{ONE}" }}]\n'


@pytest.fixture(autouse=True)
def own_cache(tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "cache"))


def type_sizes(data):
    found = set()
    for page in PdfReader(io.BytesIO(data)).pages:
        size = None
        for args, op in page.get_contents().operations:
            assert op != b"cm" or [float(x) for x in args[:4]] == [1, 0, 0, 1]
            size = float(args[1]) if op == b"Tf" else size
            found |= {size} if op == b"Tj" else set()
    return found


def test_every_word_of_the_author_in_order(write):
    write("sub/hitori.txt", pz.convert(HITORI, "instance"))
    write("sub/two.txt", f"{ONE}\n{OTHER}\n")
    path = write(
        "sub/book.toml",
        f'''\ufefftitle = "Rain"\r\nsubtitle = "For Sundays"\nauthor = "A. Setter"
        isbn = "ISBN 978-0-306-40615-7"
        copyright = "© *Nobody*"
        hints = true
        introduction = """
        # Welcome
        Be **bo**ld, see [us](https://example.org).

        3. third
        4. fourth
        """
        [[chapter]]
        title = "Shadows"
        text = {json.dumps(HOSTILE)}
        puzzles = ["hitori.txt"]
        [[chapter]]
        show_rules = "page"
        per_page = 1
        generate = {{ kind = "sudoku", size = 6, seed = 1 }}
        [[chapter.puzzles]]
        file = "two.txt"
        number = 2
        title = "Teacup"
        note = "Mind the gap."
        grade = "Fiendish"
        ''',
    )
    data = pz.book(path)
    text = [" ".join(page.split()) for page in pages(data)]
    title, back, contents, intro, shadows, _, opening, six, teacup, hints, answers = text
    assert all(x in title for x in ("Rain", "For Sundays", "A. Setter"))
    assert "© Nobody ISBN 978-0-306-40615-7" in back
    assert contents.endswith(
        "Introduction 4 Shadows Puzzle 1 5 Sudoku Puzzles 2 to 3 7 Hints 10 Answers 11"
    )
    assert "Welcome Be bold, see us (https://example.org). 3. third 4. fourth" in intro
    assert "<b>(\\" in shadows and "<script>" in shadows and "Its answer" in shadows
    assert all("every row, column and box" in page for page in (opening, six, teacup))
    assert all(x in teacup for x in ("Teacup", "Mind the gap.", "Fiendish"))
    assert teacup.replace(" ", "").endswith(OTHER.replace(".", ""))
    assert f"3 At the start: {pz.steps(pz.parse(OTHER)).steps[0].reason}" in hints
    assert "Answers" in answers
    assert "Snow" in pages(pz.book(path, title="Snow"))[0]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ('titel = "x"\n' + CHAPTER, "unknown key 'titel': did you mean 'title'"),
        ("title = 3\n" + CHAPTER, "'title' must be text in quotes, not 3"),
        ("per_page = true\n" + CHAPTER, "must be 1, 2, 4 or 6, not true"),
        ('isbn = "978-0-306-40615-8"\n' + CHAPTER, "check digit"),
        ('isbn = "12"\n' + CHAPTER, "13 digits"),
        ('paper = "148x210"\n' + CHAPTER, "write 148x210mm"),
        ('introduction = "![a](b.png)"\n' + CHAPTER, "cannot show images"),
        ('title = "x\n', "not valid TOML.*line 1"),
        ("title = “x”\n", "line 1.*curly quote"),
        ('hints = true\r\ntitle =\xa0"x"\n', "line 2.*no-break space"),
        ('title = "x"\n', r"at least one \[\[chapter"),
        (CHAPTER + 'paper = "a4"', "chapter 1: unknown key 'paper'.*above the first"),
        (CHAPTER + '[generate]\nkind = "sudoku"', r"for a chapter.*\[chapter.generate\]"),
        (CHAPTER + "count = 3", "'count': it goes inside generate"),
        ('[[chapter]]\ngenerate = { title = "x" }', "'title': it goes beside the request"),
        ('[[chapter]]\npuzzles = [""]', "name is empty"),
        ('font = ""\n' + CHAPTER, "name is empty"),
        ('[[chapter]]\npuzzles = ["mine\\best.txt"]', "/ in place of each backslash"),
        (CHAPTER + '[[chapter]]\ntitle = "x"', "chapter 2: it has no puzzles"),
        ('[[chapter]]\npuzzles = ["gone.txt"]', "chapter 1, puzzles: .*gone.txt"),
        ('[[chapter]]\npuzzles = [{ title = "x" }]', "exactly one of"),
        (f'[[chapter]]\npuzzles = [{{ puzzle = "{ONE}", number = 2 }}]', "from 1 to 1"),
        ('[[chapter]]\ngenerate = { kind = "sudoku" }', "give a seed"),
        ('[[chapter]]\ngenerate = { kind = "sudoku", seed = "1" }', "'seed' must be a whole"),
        (
            '[[chapter]]\ngenerate = { kind = "sudoku", seed = 1, grade = "odd" }',
            "chapter 1, generate: unknown grade",
        ),
    ],
)
def test_a_mistake_is_named_with_its_place(write, text, message):
    with pytest.raises(pz.PuzzleError, match=f"book.toml: .*{message}"):
        pz.book(write("book.toml", text))


def test_the_command_replaces_no_input(write, cli):
    puzzle = write("p.txt", ONE)
    path = write("book.toml", '[[chapter]]\npuzzles = ["p.txt"]')
    for target in path, puzzle:
        done = cli("book", path, "-o", target)
        assert (done.code, "also an input" in done.err) == (2, True)
    assert Path(puzzle).read_text() == ONE and "chapter" in Path(path).read_text()


@pytest.mark.parametrize(
    ("paper", "size", "rules"),
    [
        ("4.25x6.87", (306, 495), "front"),
        ("11 x 8.5", (792, 612), "none"),
        ("99x210mm", (281, 595), "none"),
    ],
)
def test_no_type_is_under_7_points(paper, size, rules, write):
    sudoku = pz.load(KILLER.parent.parent / "sudoku" / "easy.txt")
    kinds = [PUZZLES[kind] for kind in ("calcudoku", "kakuro", "skyscrapers")]
    write("a.json", pz.convert(replace(pz.load(KILLER), title="A long title " * 9), "json"))
    write("b.jsonl", "".join(pz.convert(puzzle, "json") for puzzle in [sudoku, *kinds]))
    chapters = f'[[chapter]]\npuzzles = "a.json"\nshow_rules = "{rules}"\n'
    chapters += '[[chapter]]\npuzzles = "b.jsonl"\nshow_rules = "none"'
    path = write("book.toml", chapters)
    data = pz.book(path, title="Long " * 40, paper=paper, per_page=6, hints=True)
    box = PdfReader(io.BytesIO(data)).pages[0].mediabox
    assert (round(box.width), round(box.height)) == size
    assert min(type_sizes(data)) >= 7 - 1e-6


def test_a_grid_too_large_for_the_paper_is_named(write):
    wide = pz.Puzzle("hitori", (tuple(range(1, 41)),), name="wide")
    rule = write("none.lp", "% Shade nothing.\n:- shaded(X).")
    with pytest.warns(UserWarning, match=r"puzzle 1 \(wide\) needs larger paper"):
        pz.book([wide], paper="6x9", rules=[rule])
    write("wide.json", pz.convert(wide, "json"))
    chapter = '[[chapter]]\npuzzles = [{ file = "wide.json", rules = "none.lp" }]'
    with pytest.raises(pz.PuzzleError, match="needs larger paper"):
        pz.book(write("book.toml", f'paper = "6x9"\nshow_rules = "none"\n{chapter}'))


@pytest.mark.filterwarnings("ignore:.*are the same")
def test_the_gutter_grows_with_the_book(tmp_path):
    def inner_margin(count):
        data = pz.book([HITORI] * count, per_page=1, cache=tmp_path)
        operations = PdfReader(io.BytesIO(data)).pages[4].get_contents().operations
        return min(float(args[0]) for args, op in operations if op == b"m")

    assert inner_margin(100) > inner_margin(1) + 5


def test_repeats_are_named(write, cli, tmp_path):
    fuller = ONE.replace(".", str(pz.solve(pz.parse(ONE)).solutions[0][0][1]), 1)
    write("p.txt", "\n".join([ONE, OTHER, fuller, ONE]))
    path = write("book.toml", '[[chapter]]\npuzzles = ["p.txt"]')
    done = cli("book", path, "-o", tmp_path / "book.pdf")
    said = re.findall(r"warning: puzzle (\d) \S+ and puzzle (\d) \S+ (.*)", done.err)
    assert said == [("1", "4", "are the same"), ("1", "3", "have the same solution")]
    assert done.code == 0


def test_no_warning_is_lost(write):
    request = 'generate = { kind = "sudoku", size = 4, seed = 1, rules = ["cage"] }'
    path = write("book.toml", f'show_rules = "none"\n[[chapter]]\n{request}')
    for _ in "made", "from the cache":
        with pytest.warns(UserWarning, match="chapter 1, generate: the rule cage has no clues"):
            pz.book(path)
    with pytest.warns(UserWarning, match="misspelt"):
        pz.book([SUDOKU], rules=write("mine.lp", "% Mine.\n:- valeu(_,1)."))


def test_a_users_rule_gets_its_name_and_an_example_that_needs_it(write):
    text = "% Corners are {what}.\n%! title: Cornered\n#const what = odd.\n"
    rule = write("mine.lp", text + ":- value(((1;N),(1;N)),V), grid(N,N), V \\ 2 = 0, V > 2.")
    puzzle = pz.generate("sudoku", size=6, seed=1, rules=[rule])
    page = " ".join(pages(pz.book([puzzle]))[3].split())
    assert "Cornered Sudoku" in page and "Corners are odd." in page and "A first step" in page
    answer = re.search(r"A small example((?: \d){16}) Its answer", page)[1].split()
    assert "4" not in {answer[0], answer[3], answer[12], answer[15]}


def test_no_puzzle_is_given_away_where_no_example_can_be_made(write):
    only = "% The top row counts up.\n:- grid(N,N), N != 12.\n:- value((1,C),V), V != C.\n"
    rows = [[(r % 3 * 4 + r // 3 + c) % 12 + 1 for c in range(12)] for r in range(12)]
    rows[0][0] = rows[11][11] = 0
    with pytest.warns(UserWarning, match="no small example of Mine Sudoku"):
        text = words(pz.book([rows], kind="sudoku", rules=[write("mine.lp", only)]))
    assert "The top row counts up." in text and "example" not in text


def test_a_book_keeps_to_the_limits_of_print_on_demand():
    names = "variants/killer", "kinds/kakuro", "kinds/nonogram", "kinds/lits", "sudoku/hard"
    puzzles = [pz.load(ROOT / f"instances/{name}.txt") for name in names]
    book = PdfReader(io.BytesIO(pz.book(puzzles, paper="6x9", hints=True, per_page=6)))
    assert book.outline == []
    for page in book.pages:
        texts = []
        page.extract_text(visitor_text=lambda *found, to=texts: to.append(found))
        for _, frame, place, _, size in (x for x in texts if x[0].strip()):
            x, y = frame[4] + place[4], frame[5] + place[5]
            assert size >= 7 - 1e-6 and 36 <= x <= 432 - 36 and 36 <= y <= 648 - 36 - size * 0.73
        widths = [x[0] for x, operator in page.get_contents().operations if operator == b"w"]
        assert min(widths, default=1) >= 0.75


def test_a_hint_is_the_hardest_step_and_one_kind_is_not_mixed(write):
    hard = pz.load(ROOT / "instances/sudoku/hard.txt")
    hardest = next(x for x in pz.steps(hard).steps if x.technique == pz.grade(hard).technique)
    files = [str(ROOT / "instances" / x) for x in ("sudoku/hard.txt", "variants/killer.txt")]
    path = write("b.toml", f"hints = true\n[[chapter]]\npuzzles = {json.dumps(files)}")
    text = words(pz.book(path, cache=False))
    assert hardest.reason[:40] in text and "Mixed" not in text


def test_a_request_that_cannot_be_met_does_not_stop_the_others(cli, write, tmp_path):
    entries = (f'{{ kind = "sudoku", size = 4, seed = 1{x} }}' for x in (', grade = "expert"', ""))
    path = write("b.toml", f"[[chapter]]\ngenerate = [{', '.join(entries)}]")
    done = cli("book", path, "-o", tmp_path / "b.pdf", "--cache", tmp_path / "cache")
    assert done.code and "generate entry 1" in done.err and "no book was written" in done.err
    assert len(list((tmp_path / "cache").iterdir())) >= 2  # the other's puzzle, and its proof


def test_a_kinds_constant_is_in_its_name_and_its_rules(write):
    kind = "% Shade the first {k} cells.\n%! title: Fronts\n#const k = 1.\nshaded((1,1..k)).\n"
    puzzle = pz.Puzzle(
        write("mine.lp", kind + "#show shaded/1."), ((0, 0, 0),), const=(("k", "2"),)
    )
    assert "Fronts (k 2) Shade the first 2 cells." in words(pz.book([puzzle]))


class TestCache:
    @pytest.fixture
    def work(self, monkeypatch):
        """How many puzzles are generated, graded and given a hint."""
        calls = Counter()

        def counted(name, function):
            return lambda *a, **k: calls.update([name]) or function(*a, **k)

        for name in "graded", "walk":
            monkeypatch.setattr(supply, name, counted(name, getattr(supply, name)))
        monkeypatch.setattr(supply.records, "write", counted("made", supply.records.write))
        return calls

    def test_a_new_layout_does_no_work_again(self, write, work, tmp_path):
        request = '[[chapter]]\ngenerate = { kind = "sudoku", size = 6, count = 2, seed = 1 }'
        path = write("book.toml", f"hints = true\n{request}")
        first = pz.book(path)
        assert work == {"made": 4, "graded": 2, "walk": 2}  # with two examples
        work.clear()
        write("book.toml", f'hints = true\npaper = "6x9"\n{request}\ntitle = "New"')
        assert "New" in words(pz.book(path))
        write("book.toml", f"hints = true\n{request}")
        assert pz.book(path) == first and not work
        for number, file in enumerate(sorted((tmp_path / "cache").glob("*/*"))):
            data = file.read_bytes()
            file.write_bytes([data[:-1] + b" " + data[-1:], data[:70], b"\xff\0"][number % 3])
        assert pz.book(path) == first and work == {"made": 4, "graded": 2, "walk": 2}
        write("book.toml", f"hints = true\n{request}".replace("seed = 1", "seed = 2"))
        assert pz.book(path) != first

    def test_an_edit_to_an_included_rule_is_seen(self, write, tmp_path):
        write("inner.lp", ":- value((1,1),2).")
        options = {"rules": [write("mine.lp", '% Mine.\n#include "inner.lp".')], "cache": tmp_path}
        pz.book([SUDOKU], **options)
        write("inner.lp", ":- value((1,1),1).")
        with pytest.raises(pz.PuzzleError, match="no solution"):
            pz.book([SUDOKU], **options)

    def test_a_new_title_for_an_opening_is_seen(self, write):
        request = 'generate = { kind = "sudoku", seed = 1, from = "opening.txt" }'
        path = write("book.toml", f'show_rules = "none"\n[[chapter]]\n{request}')
        for title in "Teapot", "Kettle":
            write("opening.txt", f"title: {title}\nsize: 4")
            assert title in words(pz.book(path))

    def test_an_edit_to_a_technique_is_seen(self, edited, work, tmp_path):
        folder = edited("techniques/hitori/corner.lp", "%! weight", "%! weight")
        for _ in range(2):
            pz.book([HITORI], encodings=folder, cache=tmp_path / "kept")
        assert work["graded"] == 1
        with open(folder / "techniques/hitori/corner.lp", "a") as file:
            file.write("% edited\n")
        pz.book([HITORI], encodings=folder, cache=tmp_path / "kept")
        assert work["graded"] == 2

    def test_a_folder_that_cannot_be_written_loses_no_book(self, write):
        with pytest.warns(UserWarning, match="cannot keep the proofs"):
            assert pz.book([SUDOKU], cache=write("file", "")) == pz.book([SUDOKU])


def test_our_example_is_a_sound_description(root):
    plan = described(str(root / "instances" / "book.toml"), Hints())
    listings = [listing for part in plan.parts for listing in part.listings]
    assert listings[0].request["rules"] == ["consecutive-neighbors"]
    assert sum(x.request.get("count", 1) if x.request else len(x.puzzles) for x in listings) >= 50


def test_a_hint_does_more_than_repeat_a_rule():
    text = supply.crux(PUZZLES["nurikabe"])["text"]
    assert "r1c1 is unshaded" not in text and re.search(r"(is|are) (un)?shaded", text)
