"""Puzzles as people type, paste and save them."""

import io
import sys
import time
import tracemalloc
from itertools import chain, repeat
from pathlib import Path

import pytest

import pyclingo_puzzles as pz
from pyclingo_puzzles.cli import inputs
from pyclingo_puzzles.formats.common import Hints
from pyclingo_puzzles.formats.reading import read_lines, read_text

FULL = "".join(str((3 * r + r // 3 + c) % 9 + 1) for r in range(9) for c in range(9))
LINE = "".join(digit if k * k % 7 in (0, 1) else "." for k, digit in enumerate(FULL))
H = ["2 4 1 3", "2 2 4 1", "1 3 4 3", "1 1 2 4"]
WIDE = ["1 1 2 3 4", "2 3 3 4 5", "5 4 1 1 2"]
SMALL = "1..4.4....1.3..2"


def rows(line=LINE, between=" ", empty="."):
    return [between.join(c.replace(".", empty) for c in line[k : k + 9]) for k in range(0, 81, 9)]


def grid(lines):
    return tuple(tuple(int(cell.replace(".", "0")) for cell in line.split()) for line in lines)


def read(lines, **hints):
    return list(read_text("\n".join(lines), "f", Hints(**hints)))


S = rows()
SUDOKU, HITORI = pz.Puzzle("sudoku", grid(S)), pz.Puzzle("hitori", grid(H))
WIDE_HITORI = pz.Puzzle("hitori", grid(WIDE))
GAPPY = "." * 9 + LINE[9:72] + "." * 9

TITLES = (
    "Puzzle 1|Grid 01|No. 5|#12|# 1 2 3|2031-01-05|1.|1)|9x9|Killer Sudoku|Level: 3|Site: here"
    "|Status: done|Note: r1c1 is hard|Smile :-)|A B C D|a,b,c,d|5 May 2031|1 of 20|=== 1 ==="
    "|Source: https://example.com/a|Wednesdays|Día número 2|// first|% first|[easy]"
)


@pytest.mark.parametrize("title", TITLES.split("|"))
def test_titles_change_nothing(title):
    assert read([title, *H]) == [HITORI]
    assert read([title, *H, title, *H]) == [HITORI, HITORI]
    assert read([title, "", *S, "", title, *S, title]) == [SUDOKU, SUDOKU]


@pytest.mark.parametrize(
    "lines",
    [
        *(rows(between=b, empty=e) for b in ("", " ", ",", ";", "\t", " | ") for e in ".0_*x-"),
        *(rows(between=b, empty="") for b in ",;\t"),
        [row + "," for row in rows(between=",", empty="")],
        ['"' + row + '"' for row in rows(between='","', empty="")],
        ["Mine,,,,,,,,", *rows(between=",", empty="")],
        ["9,9,,,,,,,", *rows(between=",", empty="")],
        ["0,1,2,3,4,5,6,7,8", *rows(between=",", empty="0")],
        [*S[:3], "", *S[3:6], "", *S[6:]],
        [*S[:3], "-" * 17, *S[3:6], "-" * 17, *S[6:]],
        [*S[:4], "# half way", *S[4:]],
        [f"{row[:3]} {row[3:6]} {row[6:]}" for row in rows(between="")],
        list(chain.from_iterable(zip(S, repeat("")))),
        *([size, *rows(empty="0")] for size in ("9", "9 9", "3", "3 3")),
        [*S, "", "Solution:", *rows(FULL)],
        [" ".join(LINE)],
        [",".join(LINE)],
        ["/".join(rows(between=""))],
        ["id,puzzle,solution", f"1234567890123456,{LINE},{FULL}"],
        [f"{'ab' * 32} {LINE} 7.2"],
        [f"7:{LINE.replace('.', '0')}"],
        [f"{LINE}#hard"],
        ["Mine,,", ",,", "id,puzzle,rating", "-,-,-", f"1,{LINE},2.5", ",,", ",,"],
    ],
)
def test_sudoku_layouts(lines):
    assert read(lines) == [SUDOKU]


@pytest.mark.parametrize(
    "lines",
    [
        ["4", *H],
        ["4 4", "", *H],
        [row.replace(" ", "") for row in H],
        [row.replace(" ", "\u00a0") for row in H],
        [row.translate({ord("0") + k: 0xFF10 + k for k in range(10)}) for row in H],
        [row.replace(" ", ".0,") + ".0" for row in H],
        [row.replace(" ", ",0;") + ",0" for row in H],
        [" ".join(f"{int(cell):.18e}" for cell in row.split()) for row in H],
        ["[[" + "]\n [".join(H) + "]]"],
        ["grid = [", *(f"  [{row.replace(' ', ', ')}]," for row in H), "]"],
        ["  1 2 3 4", *(f"{k} {row}" for k, row in enumerate(H, 1))],
        [",0,1,2,3", *(f"{k} {row}".replace(" ", ",") for k, row in enumerate(H))],
        [",,,,,", *("," + row.replace(" ", ",") + "," for row in H), ",,,,,"],
        *([H[0], H[1] + note, *H[2:]] for note in (" # hm", " #2nd", " // 2", " % c", " <- hm")),
        [H[0], "# 9 9 9 9", *H[1:]],
        ["Try https://puzz.link/p?hitori/4/4/2413224113431124 today"],
        ["4x4:2413224113431124"],
        [
            "SAVEFILE:1:x ",
            "GAME    :7:Singles ",
            "CPARAMS :3:4x4 ",
            "DESC    :16:2413224113431124 ",
        ],
        [row.replace(" ", "E+00,") for row in H],
        ["```json", "{", f'"puzzle": {[list(row) for row in HITORI.grid]}', "}", "```"],
    ],
)
def test_hitori_layouts(lines):
    assert read(lines) == [HITORI]


@pytest.mark.parametrize("between", [",", ";", "\t"])
def test_blank_rows_of_a_sheet_are_empty_cells(between):
    assert [puzzle.grid for puzzle in read(rows(GAPPY, between, ""))] == [grid(rows(GAPPY))]


def test_a_row_of_dashes_is_empty_cells_where_dashes_are():
    assert [puzzle.grid for puzzle in read(rows(GAPPY, "", "-"))] == [grid(rows(GAPPY))]


@pytest.mark.parametrize("top", ["", "Puzzle 2", "# next", "3 5"])
def test_oblong_grids_in_a_row(top):
    assert read([top, *WIDE] * 3) == [WIDE_HITORI] * 3


@pytest.mark.parametrize("between", ["-------", "4", "4 4"])
def test_square_grids_in_a_row(between):
    assert read([between, *H] * 3) == [HITORI] * 3


def test_a_second_grid_on_a_line_is_the_solution_or_is_warned_of():
    assert pz.parse(f"{LINE},{FULL}").solution == grid(rows(FULL))
    wrong = pz.parse(f"{LINE},{FULL[::-1]}")
    assert wrong.solution is None and "ignored" in wrong.warnings[0]


def test_a_singles_id_of_81_digits_is_no_sudoku():
    assert pz.parse("9x9:" + "112345678" * 9).kind == "hitori"


@pytest.mark.parametrize("at", range(4))
@pytest.mark.parametrize(
    "row", ["1 O 4 3", "abc 2 4 1", "l l l 4", "-1 2 4 1", "2.5 2 4 1", "#N/A 2 4 1", "2 4 1"]
)
def test_a_spoilt_row_is_never_passed_over(row, at):
    (failure,) = read([*H[:at], row, *H[at + 1 :]])
    assert failure.message.startswith(f"f:{at + 1}: ")


@pytest.mark.parametrize(
    ("lines", "message"),
    [
        ([H[0].replace("3", "."), *H[1:]], "--kind hitori or --kind sudoku"),
        (rows("2" + FULL[1:]), "mistyped Sudoku"),
        (["1 2 3 4", "3 4 1 2", "2 1 4 3", "4 3 2 11"], "mistyped Sudoku"),
        (rows(FULL)[:8], "8 rows in place of 9"),
        (["3 2", "1 1", "1 2", "2 1"], "may be the size or the first row"),
        (["1 2 3 4", *H], "may number the columns"),
        (["5", *H], "given as 5x5"),
        ([LINE.replace(".", " ")], "no puzzle"),
        ([*S[:2], S[2].replace(".", "17", 1), *S[3:]], "f:3: r3c1 holds 17"),
        (["cage 3: 1,1 1,2", *S], "f:1: expected a cell"),
        (["rulse: anti-knight", *S], "did you mean 'rules: anti-knight'?"),
        (["regions:", "", *S], "f:1: the regions go right below this line"),
        (["kind: hitori", "size: 3x5"], "no grid"),
        (["3x3db#12345"], "only a random seed"),
        (["just words"], "no puzzle"),
        (["\t#"], "no puzzle"),
        (["0", ","], "cells"),
        (["size: 0", "1,"], "f:1: the grid has no cells"),
    ],
)
def test_refusals(lines, message):
    (failure,) = read(lines)
    assert message in failure.message


@pytest.mark.parametrize("slip", "a,;/-=:(.'")
@pytest.mark.parametrize("lines", [H, WIDE, [LINE] * 2, [SMALL] * 2], ids=len)
def test_a_slip_never_loses_a_line(lines, slip):
    at = len(lines[0]) // 2 | 1
    found = read([lines[0][:at] + slip + lines[0][at + 1 :], *lines[1:]])
    if not isinstance(found[0], pz.Failure):
        assert [puzzle.size for puzzle in found] == [puzzle.size for puzzle in read(lines)]


def test_bad_puzzles_amid_good_ones():
    found = read([LINE, LINE[:80], LINE + "1", "", *S[:4], S[4][2:], *S[5:], "", *H, "", LINE])
    assert [item.name for item in found] == ["f:1", "f:2", "f:3", "f:9", "f:15", "f:20"]
    assert [found[0], *found[4:]] == [SUDOKU, HITORI, SUDOKU]
    assert "80 characters" in found[1].message
    assert "82 characters" in found[2].message
    assert "8 cells" in found[3].message


@pytest.mark.parametrize("line", ["cage 3: r1c1 r1c2", "Cage 3 R1C1-R1C2", "cage: 3 r1c1, r1c2"])
def test_a_clue_stays_with_its_grid(line):
    clues = [(pz.Clue("cage", ((1, 1), (1, 2)), (3,)),), ()]
    for lines in ([line, *S, *S], [line, "", *S, "", *S], [*S, "", line, "", "title: b", *S]):
        assert [puzzle.clues for puzzle in read(lines)] == clues


@pytest.mark.parametrize(
    "line",
    ["rules: anti-knight", "Variant: Anti-Knight", '"rules: anti-knight",,', "rule anti-knight"],
)
def test_rules_carry_over_until_the_next_header(line):
    found = read([line, *S, "", *S, "", "title: plain", "rules: classic", *S])
    assert [puzzle.rules for puzzle in found] == [("anti-knight",), ("anti-knight",), ()]


def test_clues_alone_keep_the_rules_and_a_bad_one_spoils_only_its_grid():
    clue = "cage 3: r1c1 r1c2"
    first, bad, *rest = read(
        ["rules: anti knight", clue, *S, "", "cage 3: r1c1 x", *S, *S, clue, *S]
    )
    assert "'x'" in bad.message
    assert [puzzle.rules for puzzle in (first, *rest)] == [("anti-knight",)] * 3


@pytest.mark.parametrize("name", ["white dot", "White Dot", "white_dot", "white dot 1"])
def test_a_clue_may_be_named_in_words(name):
    (puzzle,) = read([f"{name}: r1c1 r1c2", *S])
    assert [(c.rule, c.cells) for c in puzzle.clues] == [("white-dot", ((1, 1), (1, 2)))]


@pytest.mark.parametrize(
    "line",
    [
        *("cage 1O: r1c1-r1c4", "cage x: r1c1 (top)", "cage 3; r1c1 r1c2", "my own 3: r1c1 r1c2"),
        *("- cage 3: r1c1 r1c2", "1. cage 3: r1c1 r1c2", "r1c1 r1c2: cage 3", "anti-knight: yes"),
        *("  r1c2", "r1c2 r1c3", "r1c2, r2c1-r2c3,"),
    ],
)
def test_a_mistyped_clue_is_never_passed_over(line):
    for lines in (["cage 3: r1c1", line, *S], ["title: t", line, "", *S]):
        (failure,) = read(lines)
        assert failure.message.startswith("f:2: ")


@pytest.mark.parametrize("line", ["Hint: look at r1c1", "# cage x: r1c1", "Is r1c1 a good start?"])
def test_a_remark_may_name_a_cell(line):
    assert read([line, *S]) == [SUDOKU]


@pytest.mark.parametrize(
    "text",
    [
        "size: 4|A||size: 4|B",
        "size: 4|A|size: 4|B",
        "A|size: 4||B|size: 4",
        "size: 4|A||title: b|size: 4|B",
        "title: a|size: 4||A||title: b|size: 4||B",
        "title: a|size: 4|A||title: b|B|....|....|....|....",
    ],
)
def test_puzzles_with_no_grid_stay_apart(text):
    found = read(text.replace("A", "cage 3: r1c1").replace("B", "cage 4: r1c1").split("|"))
    assert [[clue.values for clue in puzzle.clues] for puzzle in found] == [[(3,)], [(4,)]]


@pytest.mark.parametrize(
    "text", ["rules: diagonals,|  anti-king", "rules:|- diagonals|- Anti King"]
)
def test_a_list_of_rules_may_run_on(text):
    assert read([*text.split("|"), *S])[0].rules == ("diagonals", "anti-king")


@pytest.mark.parametrize("line", ["Thermometer: Monday", "Arrow: Nice One", "cage: yesterday's"])
def test_a_heading_may_start_with_a_rules_name(line):
    assert read([line, *S]) == [SUDOKU]


def test_a_link_keeps_its_own_kind():
    found = read(["kind: hitori", *H, "2x2:p", '{"kind": "sudoku", "puzzle": [[1]]}'])
    assert [puzzle.kind for puzzle in found] == ["hitori", "sudoku", "sudoku"]


def test_words_amid_a_header_do_not_end_it():
    (puzzle,) = read(["rules: anti-knight", "Puzzle 1", "5 May 2031", "kind: sudoku", *S])
    assert puzzle.rules == ("anti-knight",)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-be", "utf-32", "cp1252"])
@pytest.mark.parametrize("ending", ["\n", "\r\n", "\r"])
def test_encodings(tmp_path, encoding, ending):
    path = tmp_path / "énigme.TXT"
    path.write_bytes(ending.join(["title: Café", *H]).encode(encoding))
    assert pz.load(path) == pz.Puzzle("hitori", HITORI.grid, title="Café")


@pytest.mark.parametrize(
    ("data", "message"),
    [(b"", "empty"), (b"\x89PNG\r\n\x1a\n\0\0\0\r", "binary"), (b"PK\x03\x04", "as CSV")],
)
def test_files_that_are_not_text(tmp_path, data, message):
    (tmp_path / "x").write_bytes(data)
    with pytest.raises(pz.PuzzleError, match=message):
        pz.load(tmp_path / "x")


@pytest.mark.parametrize("case", [str.lower, str.upper])
def test_a_course_folder(tmp_path, case):
    (tmp_path / case("9_60_1.problem")).write_text("\n".join(rows(empty="0")))
    (tmp_path / case("9_60_1.sol")).write_text("\n".join(rows(FULL)))
    (tmp_path / "README.md").write_text("1 2 3")
    (tmp_path / "mine.lp").write_text(":- value((1,1),1).")
    puzzle = pz.load(tmp_path)
    assert (puzzle, puzzle.solution) == (SUDOKU, grid(rows(FULL)))
    assert list(inputs.puzzles([str(p) for p in tmp_path.glob("9*")], Hints())) == [SUDOKU]


def test_rule_paths_are_relative_to_the_file(tmp_path):
    (tmp_path / "p.txt").write_text("\n".join(["rules: mine.lp", *H]))
    assert pz.load(tmp_path / "p.txt").rules == (str(tmp_path / "mine.lp"),)


def test_arguments_and_standard_input(monkeypatch):
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(LINE.encode("utf-16"))))
    texts = [
        "-",
        LINE,
        "hitori/4/4/2413224113431124",
        "number(1,1..2,1).",
        LINE[:80],
        "missing.txt",
    ]
    *good, short, missing = inputs.puzzles(texts, Hints())
    assert good == [SUDOKU, SUDOKU, HITORI, pz.Puzzle("hitori", ((1, 1),))]
    assert "80 characters" in short.message
    assert missing.message == "missing.txt: no such file or directory"


@pytest.mark.parametrize(
    "text",
    [
        "hitori/99999/99999/",
        "number(1..99999999,1,1).",
        "number(1..999999999,2..1,1).",
        "size(99999). initial(1,1,1).",
        "99999x99999:a",
        "size: 99999",
        "pzprv3/sudoku/99999/",
        "sudoku/81/81/",
        "1 " * 251,
        str([[1]] * 251),
        "initial(1,1,1). " * 300_000,
        "hitori/" + "1" * 40_000,
        "[" + "1 " * 20_000,
        *(start + unit * 20_000 for start in ("", "const: ", "a(") for unit in (" 1", "a.", "(")),
    ],
    ids=lambda text: text[:30],
)
def test_limits_are_met_at_once(text):
    start = time.process_time()
    with pytest.raises(pz.PuzzleError):
        pz.parse(text)
    assert time.process_time() - start < 1


def test_the_largest_sides():
    assert pz.parse(("1 " * 250 + "\n") * 250).size == (250, 250)
    assert pz.parse(("0 " * 64 + "\n") * 64).size == (64, 64)


@pytest.mark.parametrize(
    "unit",
    [[LINE], [SMALL], [SMALL, ""], S, [*H, ""], ["Grid 1", *H], ["# a", *H], ["4", *H], rows(FULL)],
)
def test_collections_stream(unit):
    """An endless file gives its puzzles as it goes, and none is cut in two."""
    taken = 0

    def endless():
        nonlocal taken
        for line in chain.from_iterable(repeat(unit)):
            taken += 1
            yield line

    (expected,) = read(unit)
    for count, puzzle in zip(range(1, 5000 // len(unit)), read_lines(endless(), "f", Hints())):
        assert puzzle == expected
        assert taken <= count * len(unit) + 2100


def test_memory_does_not_grow():
    def peak(count):
        tracemalloc.start()
        assert sum(1 for _ in read_lines(repeat(LINE, count), "f", Hints())) == count
        most = tracemalloc.get_traced_memory()[1]
        tracemalloc.stop()
        return most

    # Python's free lists fill over the first few thousand, and hold some 200 KB.
    assert peak(10_000) < peak(2500) + 300_000


def test_the_example_in_the_manual():
    page = (Path(__file__).parent.parent / "docs/instances.md").read_text(encoding="utf-8")
    puzzle = pz.parse(page.split("```")[1])
    assert (puzzle.rules, len(puzzle.clues)) == (("diagonals",), 2)
    assert pz.solve(puzzle).solutions
