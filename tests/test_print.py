"""Pictures and books, read back from the SVG and PDF that we write."""

import io
import json
import re
from dataclasses import replace
from pathlib import Path
from xml.etree import ElementTree

import pytest
import reportlab
from pypdf import PdfReader

import pyclingo_puzzles as pz
from pyclingo_puzzles.cli import main
from pyclingo_puzzles.render.printing.geometry import outline
from pyclingo_puzzles.rulebook.library import Library

pytestmark = pytest.mark.filterwarnings("ignore:.*are the same")
ANSWER = ((1, 2, 3, 4), (3, 4, 1, 2), (2, 1, 4, 3), (4, 3, 2, 1))
SUDOKU = pz.Puzzle("sudoku", ((1, 2, 3, 0), (3, 0, 0, 2), (2, 1, 0, 3), (0, 3, 2, 0)))
HITORI = pz.Puzzle("hitori", ((1, 1), (1, 2)))
EMPTY = pz.Puzzle("sudoku", ((0,) * 9,) * 9)
HOSTILE = '</text><script>alert("x")</script> & <b>(\\'
SAMPLES = {
    "allowed": "1 2: r1c1",
    "arrow": "2: r1c1 r1c2 r2c3",
    "black-dot": ": r1c1 r1c2",
    "cage": "17: r1c1 r1c2",
    "clone": ": r1c1 r5c5",
    "less": ": r1c1 r1c2",
    "outside": "3: r1c1-r1c9",
    "little-killer": "17: r1c2 r2c1",
    "quadruple": "1 2: r1c1 r1c2 r2c1 r2c2",
    "sandwich": "17: r3c1-r3c9",
    "white-dot": ": r1c1 r1c2",
    "xv": "10: r1c1 r1c2",
}


def pages(data):
    return [page.extract_text() for page in PdfReader(io.BytesIO(data)).pages]


def words(data):
    return " ".join(" ".join(pages(data)).split())


def drawn(puzzle, tag="text", **options):
    return ElementTree.fromstring(pz.convert(puzzle, "svg", **options)).findall(f"{{*}}{tag}")


def texts(puzzle, **options):
    return [element.text for element in drawn(puzzle, **options)]


def clued(line):
    return pz.parse(f"size: 9\n{line}\n")


def record(puzzle, name, **more):
    return json.dumps({"name": name, "kind": puzzle.kind, "puzzle": puzzle.grid, **more}) + "\n"


@pytest.fixture(autouse=True)
def own_cache(tmp_path_factory, monkeypatch):
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path_factory.mktemp("cache")))


@pytest.fixture(scope="module")
def book():
    return pz.book([SUDOKU, HITORI, *[SUDOKU] * 4], title="Rainy Days", author="A. Setter")


def test_sudoku_answer_sets_givens_apart():
    digits = drawn(SUDOKU, solution=ANSWER)
    assert [int(d.text) for d in digits] == [value for row in ANSWER for value in row]
    bold = [d.get("font-weight") == "bold" for d in digits]
    assert bold == [bool(value) for row in SUDOKU.grid for value in row]


def test_hitori_answer_keeps_shaded_numbers_legible():
    gapped = pz.Puzzle("hitori", ((1, 1), (0, 12)))
    numbers = drawn(gapped, solution=((1, 0), (0, 0)))
    inks = [(n.text, n.get("fill")) for n in numbers]
    assert inks == [("1", "#ffffff"), ("1", "#000000"), ("12", "#000000")]


def test_alphabet_and_marks():
    puzzle = replace(SUDOKU, alphabet="ABCD", marks=(pz.Entry((1, 4), 4),))
    assert texts(puzzle)[:4] == ["A", "B", "C", "D"]


def test_heavy_lines_follow_the_regions():
    def loops(**shape):
        return drawn(replace(SUDOKU, **shape), "path")[0].get("d").split("Z")[:-1]

    jigsaw = ((1, 1, 1, 2), (3, 1, 2, 2), (3, 3, 4, 2), (3, 4, 4, 4))
    assert [loop.count(",") for loop in loops()] == [4] * 5
    assert [loop.count(",") for loop in loops(regions=jigsaw)] == [4, 8, 8, 8, 8]
    assert len(loops(box=(1, 4))) == 1


def test_outline_of_a_ring_has_a_hole():
    ring = [(r, c) for r in (1, 2, 3) for c in (1, 2, 3) if (r, c) != (2, 2)]
    spans = [(min(loop), max(loop)) for loop in outline(ring, 0.25)]
    assert spans == [((0.75, 0.75), (3.25, 3.25)), ((1.25, 1.25), (2.75, 2.75))]


def test_titles_stay_text():
    puzzle = replace(EMPTY, title=HOSTILE + "\x00\x1b\ud800")
    assert " ".join(texts(puzzle)) == HOSTILE
    assert not drawn(puzzle, "script")
    assert HOSTILE in words(pz.convert(puzzle, "pdf"))
    assert texts(replace(EMPTY, title="数独")) == ["数独"]


def test_every_shipped_style_has_a_look_of_its_own():
    files, looks = Library(), {pz.convert(EMPTY, "svg")}
    for name in files.names("rules"):
        if style := files.rule(name).tags.get("draw"):
            if style.endswith("diagonal"):
                puzzle = replace(EMPTY, rules=(name,))
                assert len(drawn(puzzle, "polyline")) == len(drawn(EMPTY, "polyline")) + 1
            else:
                puzzle = clued(f"{name} {SAMPLES.get(style, ': r1c1 r1c2 r2c3')}")
            assert name not in texts(puzzle), "it fell back to the labelled outline"
            look = pz.convert(puzzle, "svg")
            assert look not in looks
            looks.add(look)
    assert len(looks) > 20


@pytest.mark.parametrize(
    ("clue", "cell"),
    [
        ("sandwich 17: r3c1-r3c9", (3, 0)),
        ("sandwich 17: r1c4-r9c4", (0, 4)),
        ("little-killer 17: r8c9 r9c8", (7, 10)),
        ("little-killer 17: r9c1", (10, 2)),
        ("cage 17: r5c6 r5c5 r6c5", (5, 5)),
    ],
)
def test_values_stand_by_their_first_cell(clue, cell):
    puzzle = clued(clue)
    (value,), frame = drawn(puzzle), drawn(puzzle, "path")
    corner = next(p.get("d") for p in frame if p.get("stroke-width") == "2.4")
    left, top = map(float, re.match(r"M([\d.]+),([\d.]+)", corner).groups())
    at = (float(value.get("y")) - top) // 40 + 1, (float(value.get("x")) - left) // 40 + 1
    assert (value.text, at) == ("17", cell)


def test_no_clue_is_invisible(tmp_path):
    rule = tmp_path / "mine.lp"
    rule.write_text(":- clue(I,lucky), clue_cell(I,_,X), value(X,1).\n")
    puzzle = replace(EMPTY, clues=(pz.Clue("lucky", ((1, 1),), (7,)),))
    assert texts(puzzle, rules=[rule]) == ["lucky", "7", "Mine"]
    rule.write_text("%! draw: odd\n" + rule.read_text())
    assert len(drawn(puzzle, "circle", rules=[rule])) == 1
    misshapen = replace(EMPTY, clues=(pz.Clue("white-dot", ((1, 1), (9, 9))),))
    assert texts(misshapen)[0] == "white-dot" and "white-dot: r1c1 r9c9." in texts(misshapen)[1]


def test_a_large_grid():
    assert len(drawn(pz.Puzzle("hitori", (tuple(range(1, 251)),) * 12))) == 3000


def test_book_in_order(book):
    title, _, contents, rules, first, second, hitori, answers = pages(book)
    assert all(text in title for text in ("Rainy Days", "A. Setter", "6 Sudoku and Hitori puzzles"))
    assert re.search(r"Puzzles 1 to 5\s+5\s+Hitori\s+\w+\s+Puzzle 6\s+7\s+Answers\s+8", contents)
    assert words(book).count("every row, column and box") == 1
    assert "Hitori" in rules and "Hitori" in hitori
    assert "Sudoku" in first and "Sudoku" in second
    assert "".join(answers.split()).count("1234341221434321") == 5


def test_fonts_are_embedded_and_ink_is_grey(book):
    for data in (book, pz.convert(SUDOKU, "pdf")):
        assert b"Helvetica" not in data and b"Times" not in data
        for page in PdfReader(io.BytesIO(data)).pages:
            for font in page["/Resources"]["/Font"].values():
                assert "/FontFile2" in font["/FontDescriptor"]
            assert not page.images
            assert not {b"rg", b"RG"} & {op for _, op in page.get_contents().operations}


def test_gutter_is_on_the_binding_side(book):
    def left_edge(page):
        operations = page.get_contents().operations
        return min(float(args[0]) for args, op in operations if op == b"m")

    odd, even = PdfReader(io.BytesIO(book)).pages[4:6]
    assert left_edge(odd) > left_edge(even) + 15


@pytest.mark.parametrize(
    ("per_page", "paper", "count", "size"),
    [(1, "a4", 6, (595, 842)), (2, "6x9", 3, (432, 648)), (6, "letter", 1, (612, 792))],
)
def test_layouts(per_page, paper, count, size):
    found = PdfReader(io.BytesIO(pz.book([SUDOKU] * 6, per_page=per_page, paper=paper))).pages
    assert len(found) == 4 + count + 1
    assert (round(found[0].mediabox.width), round(found[0].mediabox.height)) == size


def test_rules_in_words_with_their_constants(tmp_path):
    told, silent = tmp_path / "told.lp", tmp_path / "silent.lp"
    told.write_text("% No <b>{top}</b> & no more.\n#const top = 7.\n:- value(_,top).\n")
    silent.write_text(":- value((1,1),4).\n")
    text = words(pz.book([SUDOKU] * 2, rules=[told, silent], const={"top": 8}))
    assert text.count("No <b>8</b> & no more.") == 1
    assert 'The rule "Silent" also applies.' in text


def test_long_titles_are_kept_whole():
    title = "A Very Long Title " * 12
    assert title.strip() in " ".join(pages(pz.book([SUDOKU], title=title))[0].split())


def test_fonts(tmp_path):
    for puzzle, title in ((SUDOKU, "数"), (replace(SUDOKU, title="数"), "Fine")):
        with pytest.raises(pz.PuzzleError, match=r"'数' \(U\+6570\).*--font"):
            pz.book([puzzle], title=title)
    italic = Path(reportlab.__file__).parent / "fonts" / "VeraIt.ttf"
    assert b"Oblique" in pz.book([SUDOKU], font=italic)
    (tmp_path / "cut.ttf").write_bytes(italic.read_bytes()[:3000])
    for name in ("cut.ttf", "missing.ttf"):
        with pytest.raises(pz.PuzzleError, match=name):
            pz.book([SUDOKU], font=tmp_path / name)


@pytest.mark.parametrize(
    ("puzzles", "options"),
    [
        ([], {}),
        ("file.txt", {}),
        ([SUDOKU], {"per_page": 3}),
        ([SUDOKU], {"paper": "a0"}),
        ([SUDOKU], {"title": 7}),
    ],
)
def test_bad_requests(puzzles, options):
    with pytest.raises(pz.PuzzleError):
        pz.book(puzzles, **options)


def test_library_names_every_refusal():
    clash = pz.Puzzle("sudoku", ((1, 1, 0, 0), *SUDOKU.grid[1:]), name="clash")
    with pytest.raises(pz.PuzzleError, match=r"puzzle 1: .*more than one.*\nclash: .*no solution"):
        pz.book([EMPTY, SUDOKU, clash])


@pytest.mark.parametrize(
    ("text", "extra", "code", "message"),
    [
        (record(EMPTY, "loose", status="unique", grade="easy"), [], 1, "loose: it has more"),
        (record(EMPTY, "slow"), ["--timeout", "0"], 3, "slow: time ran out"),
        ('{"puzzle": [[1, 2], [3]]}\n', [], 2, "row 2"),
    ],
    ids=["not unique", "out of time", "bad input"],
)
def test_a_refusal_leaves_the_old_book(tmp_path, capsys, text, extra, code, message):
    source, target = tmp_path / "in.jsonl", tmp_path / "book.pdf"
    source.write_text(record(SUDOKU, "good") + text)
    target.write_text("old")
    assert main(["book", str(source), "-o", str(target), *extra]) == code
    assert message in capsys.readouterr().err
    assert target.read_text() == "old"
    assert sorted(tmp_path.iterdir()) == [target, source]


def test_command_trusts_no_record_and_jobs_change_nothing(tmp_path):
    source, target = tmp_path / "in.jsonl", tmp_path / "book.pdf"
    source.write_text(record(SUDOKU, "lie", grade="expert", solutions=[ANSWER[::-1]]))
    assert main(["book", str(source)]) == 2
    assert main(["book", str(source), "-o", str(target), "--jobs", "2"]) == 0
    assert target.read_bytes() == pz.book([SUDOKU])
    assert "Expert" not in words(target.read_bytes())
