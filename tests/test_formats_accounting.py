"""No line is lost: it is read or refused. And other programs' ways to write a puzzle."""

import io
import json
import os
import random
from itertools import chain, islice, repeat

import pytest
from test_formats import FULL, HITORI, LINE, SMALL, SUDOKU, TITLES, WIDE, H, S, grid, read, rows

import pyclingo_puzzles as pz
from pyclingo_puzzles.decoding import decode
from pyclingo_puzzles.formats.common import Hints
from pyclingo_puzzles.formats.reading import read_lines, read_stream
from pyclingo_puzzles.formats.writing import FORMATS, write
from pyclingo_puzzles.render import terminal

PLUS = LINE[:2] + "+3+4" + LINE[4:]
ENTRIES = (pz.Entry((1, 3), 3), pz.Entry((1, 4), 4))
LETTERS = ["adcc", "bcda", "babd", "dcad"]
ROWS = json.dumps(HITORI.grid)


def atoms(name, line):
    return [f"{name}({k // 9 + 1},{k % 9 + 1},{v})" for k, v in enumerate(line) if v != "."]


@pytest.mark.parametrize("top", [[], ["4 4"], ["Puzzle 1"], ["kind: hitori"], ["4", ""]])
@pytest.mark.parametrize("spell", [str, str.upper, " ".join, ",".join])
def test_a_hitori_of_letters(top, spell):
    (puzzle,) = read([*top, *map(spell, LETTERS)])
    assert puzzle == pz.Puzzle("hitori", grid(["1 4 3 3", "2 3 4 1", "2 1 2 4", "4 3 1 4"]))


def test_the_shading_of_a_hitori_of_letters():
    shading = grid(["0 0 0 1", "0 1 0 0", "1 0 0 0", "0 0 0 1"])
    assert pz.solve(pz.parse("\n".join(["4 4", *LETTERS]))).solutions == (shading,)


def test_a_size_line_is_never_a_puzzle():
    (failure,) = read(["4 4", "αδγγ", "βγδα", "βαβδ", "δγαδ"])
    assert failure.message.startswith("f:1: this line is no puzzle")


def test_a_plus_marks_an_entry():
    found = read([f":0000:x:{LINE}:::", f":0000:x:{PLUS}:::", PLUS, "+1" + LINE[1:]])
    assert [puzzle.marks for puzzle in found] == [(), ENTRIES, ENTRIES, (pz.Entry((1, 1), 1),)]
    assert [puzzle.grid for puzzle in found[:3]] == [SUDOKU.grid] * 3
    assert not any(puzzle.warnings for puzzle in found)


def test_struck_candidates_are_warned_of():
    (warning,) = pz.parse(f":0000:x:{LINE}:313 414::").warnings
    assert "strikes out" in warning


@pytest.mark.parametrize("between", ",;\t|")
@pytest.mark.parametrize("names", ["Solution puzzle", "solutions quizzes", "answer cells"])
def test_columns_go_by_their_header(names, between):
    table = [f"level {names} id", f"0.0 {FULL} {LINE} 1"]
    (puzzle,) = read([line.replace(" ", between) for line in table])
    assert (puzzle, puzzle.solution, puzzle.warnings) == (SUDOKU, grid(rows(FULL)), ())


@pytest.mark.parametrize("spoilt", [LINE[:80], "", "1.2E+80"])
def test_a_solution_never_stands_in_for_a_spoilt_puzzle(spoilt):
    (failure,) = read(["solution,puzzle", f"{FULL},{spoilt}"])
    assert failure.message.startswith("f:2: this puzzle has")
    assert "80 characters" in read([f"{LINE[:80]},{FULL}"])[0].message


def test_what_a_spreadsheet_spoils_beside_a_puzzle():
    error, number = read(["level,solution,puzzle", f"#DIV/0!,{FULL},{LINE}", f"1,{FULL}.0,{LINE}"])
    assert error == number == SUDOKU and "is ignored" in number.warnings[0]


def test_a_table_of_solutions_alone():
    assert read(["puzzle,solution", f"17,{FULL}"])[0].grid == grid(rows(FULL))


@pytest.mark.parametrize(
    "lines",
    [
        ["{", *(f"{{{row}}}," for row in rows(between=",", empty="0")), "};"],
        [f"https://puzzles.example/play.htm?bd={LINE.replace('.', '0')}"],
        [f"https://puzzles.example/?level=2&p={LINE}&lang=en"],
        [". ".join(atoms("sudoku", LINE)) + "."],
        ["INTERMEDIATE", *S],
        [f"\x1b[1m{atom}.\x1b[0m" for atom in atoms("initial", LINE)],
    ],
)
def test_more_ways_to_write_a_sudoku(lines):
    (puzzle,) = read(lines)
    assert (puzzle, puzzle.warnings) == (SUDOKU, ())


def test_facts_of_any_one_name():
    facts = [f"at({r},{c},{v})." for (r, c), v in pz.puzzle.entries(HITORI.grid)]
    (puzzle,) = read(facts)
    assert puzzle == HITORI and "at/3 is taken" in puzzle.warnings[0]
    assert "at/3 is not a fact" in read([*facts, "initial(1,1,1)."])[0].message


def test_clingos_answers_can_be_checked():
    ours = [f"value(({k // 9 + 1},{k % 9 + 1}),{v})" for k, v in enumerate("2" + FULL[1:])]
    found = read(
        [
            *("clingo version 5.8.0", "Reading from a.lp ...", "Solving..."),
            *("Answer: 1 (Time: 0.012s)", " ".join(atoms("sudoku", FULL)), "Answer: 2"),
            *(" ".join(ours), "SATISFIABLE", "", "Models       : 2+", "Calls        : 1"),
            "Time         : 0.013s (Solving: 0.00s 1st Model: 0.00s Unsat: 0.00s)",
        ],
        full="sudoku",
    )
    assert [pz.check(puzzle).status for puzzle in found] == ["valid", "broken"]


@pytest.mark.parametrize(
    ("line", "name"),
    [
        ("3x3::k:" + "2304:" * 81, "killer code"),
        ("https://sudokumaker.app/?puzzle=N4IgZg9g", "damaged or cut short"),
        ("Try https://swaroopg92.github.io/penpa-edit/#m=solve&p=7VZh+M4/EP", "Penpa+"),
    ],
)
def test_formats_that_are_refused_by_name(line, name):
    first, failure, last = read([LINE, line, LINE])
    assert first == last == SUDOKU and name in failure.message


@pytest.mark.parametrize(
    "line", ["5/3/0/0/7/0/0/0/0", "1 O 4 3 2 2", "adcc", " ".join(atoms("a", LINE)[:1] * 6) + "."]
)
def test_a_line_that_could_be_data_is_named(line):
    first, failure, last = read([LINE, line, LINE])
    assert first == last == SUDOKU and failure.message.startswith("f:2: ")
    assert "could be puzzle data" in failure.message
    assert read([LINE, line])[1].message.startswith("f:2: ")
    assert [item.message[:6] for item in read([*S, "", line])] == ["f:11: "]


@pytest.mark.parametrize("title", [*TITLES.split("|"), "12:30", "25/12/2031 12:30", "- 123 -"])
def test_a_title_is_not_warned_of(title):
    assert read([LINE, title, "", LINE])[-1].warnings == ()


def test_only_a_saved_games_sections_are_passed_over():
    assert read(["[Puzzle]", *S, "[State]", *rows("1" * 81), "[Puzzle]", LINE]) == [SUDOKU] * 2
    assert read([*H, "[Solution]", "x - - -", "- - x -", "", LINE]) == [HITORI, SUDOKU]


def test_the_last_settings_are_a_puzzle_if_their_size_is_not_the_grids():
    last = ["", "size: 4", "cage 3: r1c1 r1c2"]
    assert [len(puzzle.clues) for puzzle in read([*S, *last])] == [0, 1]
    assert [len(puzzle.clues) for puzzle in read([*H, *last])] == [1]


def test_settings_wait_past_a_sheets_spare_rows():
    (puzzle,) = read(["title: t", "cage 3: r1c1 r1c2", ",,", "id,puzzle,", f"1,{LINE},"])
    assert (puzzle.title, len(puzzle.clues)) == ("t", 1)


def test_a_users_kind_needs_no_grid(tmp_path):
    (tmp_path / "mine.lp").write_text(
        '#include "grid.lp".\n{ shaded(X) } :- cell(X).\n#show shaded/1.'
    )
    text = "kind: mine.lp\nsize: 2x3\nregions: AAB ABB\n\nkind: mine.lp\nencodings: .\nsize: 1"
    (tmp_path / "f").write_text(text)
    first, second = pz.load_all(tmp_path / "f")
    assert (first.kind, first.regions) == (str(tmp_path / "mine.lp"), ((1, 1, 2), (1, 2, 2)))
    assert (second.size, second.encodings) == ((1, 1), os.path.join(tmp_path, "."))
    assert pz.parse("size: 2x3", kind=tmp_path / "mine.lp").grid == first.grid


INSERTED = [
    *TITLES.split("|"),
    *("[Solution]", "[State]", "status: unique (x)", "> note", "@1", "{", "}", "[", "```", "%*"),
    *("kind: hitori", "kind: x", "size: 4", "size: 300", "box: 2x2", "title: t", "author: a"),
    *("cage 3: r1c1", "rules:", "Diagonals", "4 4", "9", "1 2 3", "adcc", "....", ",,,,", "\0"),
    *("+---+", "| 1 |", "columns 1-2", "id,solution,puzzle", '{"a":', "a(1).", "pzprv3", "-----"),
]
FRAMED = ["+---------+", *(f"| {row} |" for row in H), "+---------+"]
PUZZLES = [[LINE], [PLUS], S, H, WIDE, FRAMED, LETTERS, [SMALL + " 1.5"], ["4x4:2413224113431124"]]
PUZZLES += [rows(between=",", empty=""), [f'{{"puzzle": {ROWS}}}']]


def test_whatever_stands_between_puzzles_each_gives_a_record_or_an_error(seed=0, rounds=1500):
    rng = random.Random(seed)
    for _ in range(rounds):
        lines, spans = [], []
        for puzzle in rng.choices(PUZZLES, k=3):
            if lines:
                noise = "".join(rng.choices("0123456789 .,:+-#|ab(", k=rng.randint(1, 90)))
                between = rng.choices([*INSERTED, *[noise, ""] * 9], k=rng.randint(0, 3))
                lines += ["", *between, *[""] * (len(puzzle) > 1 or rng.random() < 0.5)]
            spans.append(range(len(lines) + 1, len(lines) + len(puzzle) + 1))
            lines += puzzle
        found = iter(read(lines))
        for span, top, end in zip(spans, [0, *(s[-1] for s in spans)], [*spans[1:], [10**6]]):
            for item in found:  # an error may name an inserted line, and a record may start at one
                at, failed = int(item.name.partition(":")[2] or 0), isinstance(item, pz.Failure)
                if at < end[0] if failed else top < at <= span[-1]:
                    break
            else:
                raise AssertionError(lines)


@pytest.mark.parametrize("kind", [None, "hitori"])
@pytest.mark.parametrize("height", [251, 753, 1004, 1505])
@pytest.mark.parametrize("unit", [["1 1 2"], ["1 1 2 3"], ["1 1 2", ""]], ids=str)
def test_a_grid_that_is_too_large_is_refused_once(unit, height, kind):
    failure, puzzle = read([*unit * height, "", "title: next", *H], kind=kind)
    assert failure.message.startswith("f:1: the grid is too large")
    assert puzzle.grid == HITORI.grid


def test_long_collections_are_cut_between_their_grids():
    assert read(["9", *S * 200]) == [SUDOKU] * 200
    assert read(["# next", *WIDE] * 600) == [pz.Puzzle("hitori", grid(WIDE))] * 600


def test_an_endless_grid_is_refused_before_its_end():
    lines = chain(repeat("1 1 2", 2000), map(pytest.fail, ["read too far"]))
    assert "too large" in next(read_lines(lines, "f", Hints())).message


def test_a_slow_pipe_gives_each_puzzle_as_it_comes():
    class Pipe(io.RawIOBase):
        sent = 0

        def readable(self):
            return True

        def readinto(self, buffer):
            self.sent += 1
            buffer[:82] = LINE.encode() + b"\n"
            return 82

    pipe = Pipe()
    assert [pipe.sent for _ in islice(read_stream(pipe, "f", Hints()), 3)] == [1, 2, 3]


@pytest.mark.parametrize("to", [name for name, form in FORMATS.items() if form.holds_marks])
def test_the_author_and_a_joiner_are_kept(to):
    words = "می\u200cخواهم 👩\u200d💻"
    puzzle = pz.parse(
        "\n".join([f"title: {words}", f"Author: Me # {words}", "\u200b" + H[0], *H[1:]])
    )
    again = pz.parse(write(puzzle, to))
    assert (again.title, again.author, again.grid) == (words, f"Me # {words}", HITORI.grid)
    assert pz.parse(f'{{"title": "{words}",\u200b "puzzle": {ROWS}}}').title == words


def test_the_author_is_shown_and_changes_nothing_else():
    first, second, third = read(["rules: diagonals", *S, "", "author: Me", *S, "", *S])
    assert [puzzle.author for puzzle in (first, second, third)] == ["", "Me", ""]
    assert first == second == third
    assert read([*S, "", *rows(FULL), "Author: Me"]) == [SUDOKU]
    shown = ["".join(text for text, _ in line) for line in terminal.lines(pz.check(second))]
    assert "author: Me" in shown


def test_a_nul_in_a_title_is_refused(tmp_path):
    (tmp_path / "f").write_text("\n".join([*H, "title: a\0b", LINE, LINE]))
    first, failure, last = pz.load_all(tmp_path / "f", keep_going=True)
    assert (first, last) == (HITORI, SUDOKU) and ":5: the line has a NUL" in failure.message
    puzzle = pz.parse(f'{{"title": "a\\u0000b", "puzzle": {ROWS}}}')
    assert pz.parse(write(puzzle, "json")).title == "a\0b"
    for to in ("asp", "instance"):
        with pytest.raises(pz.PuzzleError, match=r"control character.*--to json can"):
            write(puzzle, to)


@pytest.mark.parametrize(
    ("lines", "message"),
    [
        ([LINE, "pzprv3/hitori/1/2/1/"], "f:2: row 1 has 1 cells"),
        ([LINE, '{"puzzle": [[1]'], "f:2: bad JSON"),
        (["title: t", "kind: sudko", "", *S], "f:2: unknown kind"),
        (["title: t", "kind: missing.lp", "size: 4"], "f:2: missing.lp"),
        (["% title: t", "% kind: sudko", "grid(4,4)."], "f:2: unknown kind"),
        (
            ["[", f'{{"puzzle": {ROWS}}},', f'{{"puzzle": {ROWS}, "solutions": [[[1]]]}}', "]"],
            "f:3: ",
        ),
    ],
)
def test_a_fault_names_its_own_line(lines, message):
    assert read(lines)[-1].message.startswith(message)


def test_another_programs_solution_is_read_or_warned_of():
    shading = [[0, 1, 0, 0]] * 4
    good, bad = read(json.dumps({"puzzle": HITORI.grid, "solution": x}) for x in (shading, [[1]]))
    assert good.solution == tuple(map(tuple, shading))
    assert (bad.name, bad.solution) == ("f:2", None) and "is ignored" in bad.warnings[0]


@pytest.mark.parametrize("text", ["% é\n:- a.\n", "1··4\n·4··\n", "title: Größe – “x”\n1 2\n", "1"])
@pytest.mark.parametrize(
    "encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-32", "cp1252"]
)
def test_short_texts_are_decoded(text, encoding):
    assert decode(text.encode(encoding)) == text


@pytest.mark.parametrize("text", ["┌─┬─┐\n│1│2│\n", "title: Судоку\n", ". 9·"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_text_unlike_prose_is_not_taken_for_another_encoding(text, encoding):
    assert decode(text.encode(encoding)) == text


def test_each_line_may_have_its_own_encoding(tmp_path):
    late = [LINE.encode()] * 200 + ["title: é".encode("cp1252"), "author: ř".encode(), b"\x81"]
    (tmp_path / "f").write_bytes(b"\n".join([*late, LINE.encode()]))
    *_, last = pz.load_all(tmp_path / "f")
    assert (last.title, last.author) == ("é", "ř")
