"""Each style, read back from the SVG and the terminal by where its parts stand."""

import json
import re
from dataclasses import replace
from io import BytesIO
from xml.etree import ElementTree

import pytest
from pypdf import PdfReader

import pyclingo_puzzles as pz
from pyclingo_puzzles.options import make_job
from pyclingo_puzzles.publish.books.press import Press
from pyclingo_puzzles.puzzle import blank
from pyclingo_puzzles.render.doubts import remarks
from pyclingo_puzzles.render.printing import pictured
from pyclingo_puzzles.render.scene import scene_of


def puzzle(kind, size, clues="", **more):
    """Clues as in 'add 3 11 12', where 12 is r1c2 and a value of - is none."""
    made = []
    for rule, value, *cells in map(str.split, filter(None, clues.split(","))):
        places = tuple((int(r), int(c)) for r, c in cells)
        made.append(pz.Clue(rule, places, () if value == "-" else (int(value),)))
    return pz.Puzzle(kind, blank((size, size)), clues=tuple(made), **more)


PUZZLES = {
    "futoshiki": puzzle("futoshiki", 3, "less - 12 11, less - 13 12, less - 21 31"),
    "calcudoku": puzzle(
        "calcudoku", 3, "subtract 1 12 11, add 3 13, multiply 6 21 31 32, divide 3 22 23, add 2 33"
    ),
    "skyscrapers": puzzle("skyscrapers", 3, "skyscrapers 3 13 12 11, skyscrapers 2 31 21 11"),
    "kakuro": puzzle("kakuro", 2, "run 3 11 12, run 12 21 22, run 4 11 21, run - 12 22"),
    "heyawake": puzzle("heyawake", 3, "room 2 32", regions=((1, 1, 1), (3, 2, 2), (2, 2, 2))),
    "star-battle": puzzle(
        "star-battle", 4, regions=((1, 1, 2, 2), (3, 2, 2, 2), (3, 3, 4, 4), (3, 4, 4, 4))
    ),
    "kuromasu": pz.Puzzle("kuromasu", ((2, 0), (0, 0))),
    "nurikabe": pz.Puzzle("nurikabe", ((1, 0), (0, 0))),
}


class Seen:
    """An SVG with its points turned into rows and columns; a cell's centre is whole."""

    def __init__(self, shown, solution=None, **options):
        job = make_job(shown, options)
        answer = solution and job.board.answer(job.board.read(solution))
        picture = pictured(job.puzzle, job.program, answer)
        self.x, self.y, self.side = picture.square((1, 1))
        self.root = ElementTree.fromstring(picture.svg())

    def at(self, x, y):
        return (float(y) - self.y) / self.side + 0.5, (float(x) - self.x) / self.side + 0.5

    def all(self, tag):
        return self.root.findall(f"{{*}}{tag}")

    @property
    def texts(self):
        return {self.at(e.get("x"), e.get("y")): e.text for e in self.all("text")}

    @property
    def by_cell(self):
        return {(round(r), round(c)): text for (r, c), text in self.texts.items()}

    def points(self, text):
        return [self.at(*pair) for pair in re.findall(r"([\d.]+),([\d.]+)", text)]

    def loops(self, key, value):
        paths = (e.get("d") for e in self.all("path") if e.get(key) == value)
        return [self.points(loop) for path in paths for loop in path.split("Z")[:-1]]


def centre(points):
    return tuple(round(sum(axis) / len(points)) for axis in zip(*points))


@pytest.mark.parametrize("kind", ["futoshiki", "sudoku"])
def test_a_sign_points_at_the_smaller_cell(kind):
    shown = puzzle(kind, 4, "less - 12 11, less - 21 31, less - 33 34, less - 44 34")
    seen = Seen(shown)
    signs = [x for e in seen.all("polyline") if len(x := seen.points(e.get("points"))) == 3]
    ends = [(centre([tip]), centre([one, other])) for one, tip, other in signs]
    assert ends == [clue.cells for clue in shown.clues]


def test_targets_stand_in_heavy_cages():
    seen = Seen(PUZZLES["calcudoku"])
    assert seen.by_cell == {(1, 1): "1−", (1, 3): "3", (2, 1): "6×", (2, 2): "3÷", (3, 3): "2"}
    assert sorted(map(len, seen.loops("stroke-width", "2.4"))) == [4, 4, 4, 4, 4, 6]
    assert pz.convert(PUZZLES["calcudoku"], "pdf").startswith(b"%PDF")  # the font has the signs


def test_numbers_outside_and_in_rooms():
    assert Seen(PUZZLES["skyscrapers"]).by_cell == {(1, 4): "3", (4, 1): "2"}
    assert Seen(PUZZLES["heyawake"]).by_cell == {(2, 2): "2"}


def test_sums_stand_in_their_half_of_a_margin_block():
    seen = Seen(PUZZLES["kakuro"])
    assert seen.by_cell == {(1, 0): "3", (2, 0): "12", (0, 1): "4"}
    across = {text for (r, c), text in seen.texts.items() if c - round(c) > r - round(r)}
    assert across == {"3", "12"}
    blocks = set(map(centre, seen.loops("fill", "#c9c9c9")))
    assert blocks == {(0, 0), (0, 1), (0, 2), (1, 0), (2, 0)}


def test_a_run_that_no_block_can_show_is_labelled():
    shown = puzzle("kakuro", 3, "run 6 21 22 23, run 3 22 23")
    assert {"3", "6", "run"} <= set(Seen(shown).texts.values())


def test_stars_and_circles():
    answer = ((0, 1, 0, 0), (0, 0, 0, 1), (1, 0, 0, 0), (0, 0, 1, 0))
    stars = Seen(PUZZLES["star-battle"], answer).loops("fill", "#000000")
    assert [(centre(x), len(x)) for x in stars] == [
        (x, 10) for x in [(1, 2), (2, 4), (3, 1), (4, 3)]
    ]
    seen = Seen(PUZZLES["kuromasu"])
    assert [seen.at(e.get("cx"), e.get("cy")) for e in seen.all("circle")] == [(1, 1)]
    assert not Seen(PUZZLES["nurikabe"]).all("circle")


def test_a_users_kind_picks_styles_or_gets_blocks(write, cli):
    rules = '#include "grid.lp".\nvalue((R,C),R) :- cell((R,C)), R != C.\n#show value/2.\n'
    bare = pz.Puzzle(write("bare.lp", rules), blank((2, 2)))
    blocks = Seen(bare, ((0, 1), (2, 0))).loops("fill", "#404040")
    assert list(map(centre, blocks)) == [(1, 1), (2, 2)]
    assert "> │###  1  │" in cli(write("bare.json", pz.convert(bare, "json"))).out
    tags = "%! draw: circled-numbers\n%! clue: top N: CELLS\n%! draw: target <max>\n"
    kind = write("mine.lp", tags + rules + ":- clue(I,top), clue_value(I,1,0).\n")
    assert Seen(puzzle(kind, 2, "top 7 21 12 11")).by_cell == {(1, 1): "7<max>"}


DRAWN = {
    "futoshiki": "│ 3  > 2  > 1  │",
    "calcudoku": "┌1−───────┬3───┐",
    "skyscrapers": "│ 3   2   1  │ 3",
    "kakuro": r"│##\3#   1     2   │",
    "heyawake": "┬2──",
    "star-battle": "★",
}


@pytest.mark.parametrize("kind", PUZZLES)
def test_the_terminal_draws_it_and_it_still_pastes_back(kind, cli, write):
    shown = PUZZLES[kind]
    path = write("p.json", pz.convert(shown, "json"))
    out = cli("solve", path).out
    assert DRAWN.get(kind, "│") in out
    back = pz.parse(out)
    assert (back.grid, back.clues) == (shown.grid, shown.clues)
    assert pz.check(back).status == "valid"
    for command in "check", "candidates", "explain", "steps":
        done = cli(command, path)
        assert ("> ┌" in re.sub(" +", " ", done.out), done.code < 2) == (kind in DRAWN, True)


def test_a_vertical_sign_and_a_narrow_terminal():
    from pyclingo_puzzles.render.terminal import lines

    result = pz.solve(replace(PUZZLES["futoshiki"], clues=PUZZLES["futoshiki"].clues[2:]))

    def text(room):
        return ["".join(piece for piece, _ in line) for line in lines(result, room)]

    assert "> │ ^            │" in text(80)
    assert not any("^" in line for line in text(17))


SPLIT = "kind: heyawake\nregions: AABB CCCC DDBB DDBB\nroom 2: r3c3\nroom 0: r3c1"
FULL = "\n1 2 3 4\n3 4 1 2\n2 1 4 3\n4 3 . ."


def told(shown, **options):
    """The words of its picture, of its page and of its book."""
    picture = " ".join(e.text for e in Seen(shown, **options).all("text"))
    book = PdfReader(BytesIO(pz.book([shown], **options))).pages
    texts = picture, pz.convert(shown, "html", **options), " ".join(x.extract_text() for x in book)
    return [" ".join(text.split()) for text in texts]


@pytest.mark.parametrize(
    ("text", "words"),
    [
        (SPLIT, "The pieces at r1c3 and r3c3 are one region, B."),
        ("kind: star-battle\nsize: 4\nregions: AABB ACCB DDCB .DCC", "No region holds r4c1."),
        (f"little-killer 5: r1c1 r2c2{FULL}", "little-killer 5: r1c1 r2c2."),
        (f"thermometer: r1c1 r1c3{FULL}", "thermometer: r1c1 r1c3."),
        (f"sandwich 5: r1c1-r1c4\nskyscrapers 4: r1c1-r1c4{FULL}", "skyscrapers 4: r1c1 r1c2"),
        (f"thermometer: r1c1-r1c3\nodd: r1c3{FULL}", "odd: r1c3."),
        (f"kind: skyscrapers\nsandwich 5: r1c1-r1c4{FULL}", "sandwich 5: r1c1"),
        (f"cage 4: r1c1 r1c3{FULL}", "cage 4: r1c1 r1c3."),
        (f"white-dot: r1c1 r1c2\nblack-dot: r1c2 r1c1{FULL}", "black-dot: r1c2 r1c1."),
    ],
    ids=lambda text: text[:18],
)
def test_what_a_drawing_leaves_in_doubt_is_said_wherever_it_is_shown(text, words, monkeypatch):
    monkeypatch.setattr(Press, "_taught", lambda _, parts: {x.rules: x.rules for x in parts[0][1]})
    assert all(words in said for said in told(pz.parse(text)))


def test_a_clue_is_never_drawn_as_what_it_is_not():
    short = Seen(puzzle("sudoku", 6, "little-killer 11 13 24, thermometer - 51 53"))
    assert not short.all("circle") and all(min(cell) > 0 for cell in short.by_cell)
    both = Seen(puzzle("sudoku", 4, "sandwich 5 21 22 23 24, skyscrapers 3 21 22 23 24"))
    assert [text for (r, c), text in both.texts.items() if c < 0.5 and r < 4] == ["5"]
    tagged = {cell for cell, text in Seen(pz.parse(SPLIT)).by_cell.items() if text == "B"}
    assert tagged == {(r, c) for r in (1, 3, 4) for c in (3, 4)}


def test_two_rules_that_look_alike_are_told_apart(write):
    mine = write("mine.lp", "%! draw: cage\n:- clue(I,product), clue_cell(I,3,_).")
    shown = puzzle("sudoku", 4, "cage 3 11 12, product 12 13 14")
    assert "product 12: r1c3" in " ".join(Seen(shown, rules=[mine]).texts.values())


def test_our_own_puzzles_need_no_remark(root):
    assert not any(remarks(scene_of(shown)) for shown in pz.load_all(root / "instances"))


@pytest.mark.parametrize("runs", ["run 1: r1c1\nrun 1: r1c2", "run 1: r1c1\nrun 2: r2c1"])
def test_runs_that_would_be_drawn_as_one_are_solved_but_not_drawn(runs, cli, write):
    shown = pz.parse(f"kind: kakuro\nsize: 2\n{runs}")
    done = cli(write("p.txt", pz.convert(shown, "instance")))
    assert "status: unique" in done.out and "> ┌" not in done.out
    for to in "svg", "pdf", "html", "puzzlink":
        with pytest.raises(pz.PuzzleError, match="one run"):
            pz.convert(shown, to)
    with pytest.raises(pz.PuzzleError, match="one run"):
        pz.book([shown])


def test_a_picture_says_what_was_assumed_or_edited(edited):
    assert "stars = 1" in Seen(PUZZLES["star-battle"]).texts.values()
    folder = edited("sudoku.lp", "#show", ":- value((4,4),2).\n#show")
    with pytest.warns(UserWarning, match="a rule is edited"):
        picture, *others = told(pz.parse(FULL), encodings=folder)
    assert "Edited Rules" in picture and all("The setter made changes" in x for x in others)
    with pytest.raises(pz.PuzzleError, match="which are not ours"):
        pz.convert(pz.parse(FULL), "tatham", encodings=folder)


def test_a_link_says_what_its_picture_leaves_in_doubt():
    shown = pz.parse("size: 4\nregions: ABBA ABBA CCDD CCDD\nextra-region: r1c1 r1c2 r2c1")
    document = json.loads(pz.convert(shown, "fpuzzles-json"))
    assert "The pieces at r1c1 and r1c4 are one region" in document["ruleset"]
    assert document["killercage"] == [{"cells": ["R1C1", "R1C2", "R2C1"]}]
    assert "extraregion" not in document and "grey" not in document["ruleset"]
