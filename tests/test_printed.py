"""Puzzles as they are printed, and links of other programs, against the same typed our way."""

import base64
import json
import zlib
from itertools import pairwise
from pathlib import Path

import pytest

import pyclingo_puzzles as pz
from pyclingo_puzzles.formats import lzstring
from pyclingo_puzzles.render.notes import view

KINDS = Path(__file__).parents[1] / "instances" / "kinds"
EXAMPLES = {path.stem: path for path in sorted(KINDS.glob("*.txt"))}


def essence(puzzle):
    """What the rules see, whatever the order of the clues."""
    ordered = "less", "skyscrapers", "blocks", "thermometer", "arrow"
    clues = {
        (x.rule, x.values, x.cells if x.rule in ordered else tuple(sorted(x.cells)))
        for x in puzzle.clues
    }
    return puzzle.kind, puzzle.grid, puzzle.regions, set(puzzle.zeros), set(puzzle.signs), clues


KAKURO = "size: 3\nrun 4: r2c2 r3c2\nrun 6: r2c3 r3c3\nrun 3: r2c2 r2c3\nrun 7: r3c2 r3c3"
LESS = "less: r1c1 r1c2\nless: r2c3 r1c3\nless: r3c3 r3c2\n. . .\n. 2 .\n. . ."
VIEWS = "skyscrapers 3: r1c1-r3c1\nskyscrapers 2: r2c3-r2c1\n. . .\n. . .\n. 1 ."
ALL_VIEWS = "size: 2\n" + "".join(
    f"skyscrapers {n}: {a} {b}\nskyscrapers {3 - n}: {b} {a}\n"
    for n, a, b in [
        (2, "r1c1", "r2c1"),
        (1, "r1c2", "r2c2"),
        (2, "r1c1", "r1c2"),
        (1, "r2c1", "r2c2"),
    ]
)
TENTS = "tents 1: r1c1-r3c1\ntents 0: r1c3-r3c3\ntents 1: r2c1-r2c3\n. . .\n. t .\n. . ."
BLOCKS = (
    "size: 3\nblocks 1 1: r1c1-r3c1\nblocks 0: r1c2-r3c2\nblocks 2: r1c3-r3c3\n"
    "blocks 1 1: r1c1-r1c3\nblocks 1: r2c1-r2c3\nblocks 1: r3c1-r3c3"
)
CAGES = (
    "size: 3\nadd 3: r1c1 r1c2\ndivide 3: r1c3 r2c3\nmultiply 6: r2c1 r3c1\n"
    "add 3: r2c2\ntarget 1: r3c2 r3c3"
)
KILLER = "size: 4\ncage 3: r1c1 r1c2\ncage: r1c3 r1c4\ncage 10: r2c1-r2c4"
FORMS = [
    ("kakuro", "#  4\\ 6\\\n\\3 . .\n\\7 . .", KAKURO),
    ("kakuro", "X,4\\-,6\\-\n-\\3,,\n-\\7,,", KAKURO),
    ("kakuro", ",,,\n#,4\\,6\\,\n\\3,,,\n\\7,,,\n,,,", KAKURO),
    ("skyscrapers", "\t3\t\t\t\n\t\t\t\t\n\t\t\t\t2\n\t\t1\t\t\n\t\t\t\t", VIEWS),
    ("kakuro", "3 3\n\\ 4\\0 6\\0\n0\\3 0 0\n0\\7 _ _", KAKURO),
    ("futoshiki", ". < .   .\n        v\n.   2   .\n\n.   . > .", LESS),
    ("futoshiki", "0<0 0\n    ∨\n0 2 0\n     \n0 0>0", LESS),
    ("futoshiki", ",<,,,\n,,,,v\n,,2,,\n,,,,\n,,,>,", LESS),
    ("skyscrapers", ". 3 . . .\n. . . . .\n. . . . 2\n. . 1 . .\n. . . . .", VIEWS),
    ("skyscrapers", "0 3 0 0 0\n0 0 0 0 0\n0 0 0 0 2\n0 0 1 0 0\n0 0 0 0 0", VIEWS),
    ("skyscrapers", ",3,,,\n,,,,\n,,,,2\n,,1,,\n,,,,", VIEWS),
    ("skyscrapers", "3\n. . .\n. . . 2\n. 1 .", VIEWS),
    ("skyscrapers", "  2 1\n2 . . 1\n1 . . 2\n  1 2", ALL_VIEWS),
    ("skyscrapers", "2 1\n2 . . 1\n1 . . 2\n1 2", ALL_VIEWS),
    ("tents", "  1   0\n  . . .\n1 . t .\n  . . .", TENTS),
    ("tents", ". 1 . 0\n. . . .\n1 . t .\n. . . .", TENTS),
    ("tents", ". . .\n. t . 1\n. . .\n1   0", TENTS),
    ("nonogram", "    1\n    1 0 2\n1 1 . . .\n  1 . . .\n  1 . . .", BLOCKS),
    ("nonogram", ",,1,,\n,,1,0,2\n1,1,,,\n,1,,,\n,1,,,", BLOCKS),
    ("calcudoku", "AAB\nCDB\nCEE\nA=3+ B=3/ C=6x D=3 E=1", CAGES),
    ("calcudoku", "a a b\nc d b\nc e e\n\na: 3+\nb: 3÷\nc: 6*\nd: 3\ne: 1", CAGES),
    ("calcudoku", "3 3\n3+ . 3/\n6* 3 .\n. 1 .\n1 1 2\n3 4 2\n3 5 5", CAGES),
    ("sudoku", "AABB\nCCCC\n....\n....\nA=3, C=10", KILLER),
    ("suguru", "1 . .\n. . 2\n\nA A B\nA B B", "regions: AAB ABB\n1 . .\n. . 2"),
    ("heyawake", "2 3\n1 . .\n. . 0\n1 1 2\n1 1 2", "regions: AAB AAB\nroom 1: r1c1\nroom 0: r2c3"),
    ("lits", "+---+---+\n| . | . |\n+   +---+\n| .   . |\n+---+---+", "regions: AB AA"),
    ("star-battle", "# 1 1\n2 2 1\n2 3 #", "regions: .AA BBA BC."),
    ("star-battle", "regions:\n# 1 1\n2 2 1\n2 3 #", "regions: .AA BBA BC."),
    ("nurikabe", "2  \n   \n1 3", "2 . .\n. . .\n1 . 3"),
    ("nurikabe", "row(1..2). col(1..3).\nisland(1,1,2).", "2 . .\n. . ."),
]


@pytest.mark.parametrize("saved", [str, lambda x: "\ufeff" + x.replace("\n", "\r\n") + "\r\n"])
@pytest.mark.parametrize(("kind", "printed", "typed"), FORMS)
def test_a_printed_form_is_the_typed_puzzle(kind, printed, typed, saved):
    assert essence(pz.parse(saved(printed), kind=kind)) == essence(pz.parse(typed, kind=kind))


def test_several_printed_puzzles_share_a_file(tmp_path):
    (path := tmp_path / "all.txt").write_text(
        "\n\n".join(f"kind: {kind}\n{text}" for kind, text, _ in FORMS[:-1]), "utf-8"
    )
    wanted = [essence(pz.parse(typed, kind=kind)) for kind, _, typed in FORMS[:-1]]
    assert list(map(essence, pz.load_all(path))) == wanted


def test_a_named_rule_gives_a_sudoku_its_frame():
    printed = "kind: sudoku\nrules: sandwich\n    5\n  . . . .\n0 . . . .\n  . 1 . .\n  . . . ."
    assert [x.typed for x in pz.parse(printed).clues] == [
        "sandwich 5: r1c2-r4c2",
        "sandwich 0: r2c1-r2c4",
    ]


def test_a_users_kind_has_the_forms_of_its_tags(tmp_path):
    ours = (KINDS.parents[1] / "asp" / "tents.lp").read_text("utf-8")
    (path := tmp_path / "camp.lp").write_text(ours.replace("also called", "remark"), "utf-8")
    printed = pz.parse("  1   0\n  . . .\n1 . t .\n  . . .", kind=str(path))
    assert essence(printed)[1:] == essence(pz.parse(TENTS, kind="tents"))[1:]


@pytest.mark.parametrize(
    ("kind", "text", "cause"),
    [
        ("kakuro", "#  \\4 6\\\n\\3 . .\n\\7 . .", "1: r1c2 has the sum 4, but no white cell to"),
        ("kakuro", "#  4\\ 6\\\n\\3 . .\n\\7 .", "3: this row has 2 cells"),
        ("futoshiki", ".    .    .\n   v\n.    .    .\n.    .    .", "2: this v is not right"),
        ("kakuro", "\\3 . .\n\\7 . .", "1: r1c2 must be a block"),
        ("futoshiki", ". . <\n. .", "1: a sign at the end"),
        ("calcudoku", "AA\nBB\nA=3+", "r2c1 is in a cage with no target"),
        ("calcudoku", "AA\nBB\nA=3+ B=3+ C=1", "3: C=1 is of no cage"),
        ("sudoku", "AABB\nAABB\nCCDD\nCCDD\nA=3x", "no clue is written like that"),
        ("sudoku", "O E 1 E\nE O E O\nO O 2 E\nE E O O", "E and O .*\n    kind: sudoku\n    even"),
        ("kakuro", "<!DOCTYPE ksudoku>\n<ksudoku>", "KSudoku.*\n    kind: kakuro\n    run 3"),
        ("sudoku", "https://sudokupad.app/sclN4IgxgpgNlDKCWAvCIBc", "scl format.*\n    kind"),
    ],
)
def test_a_fault_is_named(kind, text, cause):
    with pytest.raises(pz.PuzzleError, match=cause):
        pz.parse(text, kind=kind)


@pytest.mark.parametrize("kind", EXAMPLES)
def test_the_terminals_picture_reads_back(kind):
    puzzle = pz.load(EXAMPLES[kind])
    grid, drawing = view(puzzle, None)
    text = "\n".join("> " * bool(drawing) + "".join(x for x, _ in row) for row in drawing or grid)
    found = pz.parse(text, kind=kind)
    if kind == "heyawake":  # the picture has a room's number in its first cell
        assert pz.solve(found).solutions == pz.solve(puzzle).solutions
    else:
        assert essence(found) == essence(puzzle)


@pytest.mark.parametrize("to", ["instance", "json", "asp", "puzzlink"])
@pytest.mark.parametrize("kind", EXAMPLES)
def test_a_format_that_holds_a_puzzle_keeps_its_solutions(kind, to):
    whole = pz.load(EXAMPLES[kind])
    if to == "puzzlink" and kind in ("binairo", "calcudoku"):
        with pytest.raises(pz.PuzzleError, match="cannot hold"):
            pz.convert(whole, to)
        return
    one, other = pz.solve(whole), pz.solve(pz.parse(pz.convert(whole, to)))
    assert (other.status, other.solutions, other.lines, other.borders) == (
        ("unique", one.solutions, one.lines, one.borders)
    )


@pytest.mark.parametrize(
    ("link", "kind", "typed"),
    [
        ("https://puzz.link/p?mashu/3/2/b0", "masyu", "w . b\n. . ."),
        ("https://pzv.jp/p.html?slither/3/2/ah3", "slitherlink", "0 . .\n. . 3"),
        ("https://puzz.link/p?lightup/3/2/.g6g", "akari", "x . 1\n. . ."),
        ("https://puzz.link/p?yajilin/3/2/41c0.a", "yajilin", "1> . .\n. x ."),
        ("https://puzz.link/p?kurodoko/3/2/.i2g", "kuromasu", "? . .\n. 2 ."),
        (
            "https://puzz.link/p?tentaisho/2/2/j7",
            "galaxies",
            "size: 2\ngalaxy: r1c1 r1c2 r2c1 r2c2",
        ),
        ("pzprv3\nhashikake\n1\n3\n1 . 1\n", "hashi", "1 . 1"),
        ("pzprv3.1/lits/2/2/1/0/0 1/", "lits", "regions: AB AA"),
        ("3x2:WaBc", "masyu", "w . b\n. . ."),
        ("3x2m2:2a1c", "hashi", "2 . 1\n. . ."),
        ("3x2:Ba1c", "akari", "x . 1\n. . ."),
        ("2x2:aCa", "binairo", "0 .\n. 1"),
        ("2x2:ab,1,0,1,0", "tents", "  1 0\n1 . t\n0 . ."),
    ],
)
def test_a_link_or_an_id_is_the_typed_puzzle(link, kind, typed):
    assert essence(pz.parse(link)) == essence(pz.parse(typed, kind=kind))


def deflated(text):
    packer = zlib.compressobj(wbits=-15)
    return base64.b64encode(packer.compress(text.encode()) + packer.flush()).decode()


def sudokumaker(*constraints, pack=lambda text: lzstring.pack(text).replace("/", "-")):
    squares = [{"value": 1, "given": True}, {"value": 2}, *[{}] * 14]
    boxes = {"type": 1, "regions": [0, 0, 1, 1] * 2 + [2, 2, 3, 3] * 2}
    puzzle = {"size": 4, "cells": squares, "constraints": [{"type": 0}, boxes, *constraints]}
    return f"https://sudokumaker.app/?puzzle={pack(json.dumps({'puzzle': puzzle}))}"


@pytest.mark.parametrize(
    ("constraint", "typed"),
    [
        ({"type": 13}, "rules: anti-knight"),
        ({"type": 13, "disabled": True}, ""),
        ({"type": 100, "cells": [5]}, "even: r2c2"),
        ({"type": 202, "clues": [{"edge": 9, "value": 5}]}, "xv 5: r2c1 r2c2"),
        ({"type": 201, "clues": [{"edge": 5, "value": 2}]}, "black-dot 2: r1c2 r2c2"),
        ({"type": 300, "thermometers": [[6, 5]]}, "thermometer: r2c3 r2c2"),
        ({"type": 301, "cages": [{"cells": [4, 5], "value": "7"}]}, "cage 7: r2c1 r2c2"),
        (
            {"type": 303, "clues": [{"corner": 6, "digits": [3]}]},
            "quadruple 3: r1c1 r1c2 r2c1 r2c2",
        ),
        (
            {"type": 408, "bulbsWithArrows": [{"bulbCells": [4], "arrows": [[4, 9, 10]]}]},
            "arrow: r2c1 r3c2 r3c3",
        ),
        (
            {"type": 500, "clues": [{"outerCell": 2, "diagonal": -1, "value": 5}]},
            "little-killer 5: r1c3 r2c4",
        ),
        ({"type": 503, "clues": [{"outerCell": 17, "value": 2}]}, "skyscrapers 2: r2c4-r2c1"),
    ],
)
def test_a_sudokumaker_link(constraint, typed):
    found, wanted = pz.parse(sudokumaker(constraint)), pz.parse(f"{typed}\n1...\n....\n....\n....")
    assert (essence(found), found.rules, found.marks) == (
        (essence(wanted), wanted.rules, (pz.Entry((1, 2), 2),))
    )
    assert pz.parse(sudokumaker(constraint, pack=lambda text: "D" + deflated(text))) == found


@pytest.mark.parametrize(
    ("constraint", "name"),
    [({"type": 502}, "X-sum"), ({"type": 300, "slow": True, "thermometers": []}, "slow therm")],
)
def test_a_sudokumaker_constraint_that_we_lack_is_named(constraint, name):
    with pytest.raises(pz.PuzzleError, match=name):
        pz.parse(sudokumaker(constraint))


def penpa(drawing):
    """Of a 3x3, whose cells are 16-18, 23-25 and 30-32, and their corners 49 more."""
    used = [7 * r + c for r in (2, 3, 4) for c in (2, 3, 4)]
    steps = [used[0], *(b - a for a, b in pairwise(used))]
    lines = ["square,3,3,38", "[0,0,0,0]", "", json.dumps(drawing), "", json.dumps(steps)]
    return f"https://swaroopg92.github.io/penpa-edit/#m=solve&p={deflated(chr(10).join(lines))}"


@pytest.mark.parametrize(
    ("drawing", "kind", "typed"),
    [
        ({"number": {"17": ["0", 1, "1"]}}, "slitherlink", ". 0 .\n. . .\n. . ."),
        ({"number": {"16": ["1_2", 1, "2"]}}, "yajilin", "1> . .\n. . .\n. . ."),
        ({"symbol": {"32": [2, "circle_L", 1]}}, "masyu", ". . .\n. . .\n. . b"),
        (
            {"surface": {"16": 4, "18": 4}, "number": {"18": ["1", 4, "1"]}},
            "akari",
            "x.1\n...\n...",
        ),
        ({"lineE": {"58,65": 2, "64,65": 2}}, "lits", "regions: ABB BBB BBB"),
        ({"number": {"9": ["3", 1, "1"]}}, "skyscrapers", "size: 3\nskyscrapers 3: r1c1-r3c1"),
    ],
)
def test_a_penpa_link(drawing, kind, typed):
    assert essence(pz.parse(penpa(drawing), kind=kind)) == essence(pz.parse(typed, kind=kind))


@pytest.mark.parametrize(
    ("link", "kind", "cause"),
    [
        (penpa({}), None, "add --kind"),
        (penpa({"thermo": [[16, 17]]}), "sudoku", "'thermo'"),
        (penpa({"symbol": {"16": [1, "star", 1]}}), "masyu", "the symbol star"),
        (penpa({"number": {"16": ["1" * 5_000_000, 1, "1"]}}), "hashi", "unpacks to more than"),
        (penpa({})[:-9], "hashi", "cut short"),
        ("3x2m3:2a1c", "hashi", "allows 3 bridges"),
    ],
    ids=range(6),
)
def test_what_a_link_has_and_we_lack_is_named(link, kind, cause):
    with pytest.raises(pz.PuzzleError, match=cause):
        pz.parse(link, kind=kind)
