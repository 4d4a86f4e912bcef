"""A puzzle is never read without a line that was meant for it, and a title is only a title."""

import random
from dataclasses import replace

import pytest
from test_formats import HITORI, LINE, SUDOKU, H, S, read

import pyclingo_puzzles as pz

FOUR = ["1 2 3 4", "3 4 1 2", "2 1 4 3", "4 3 . ."]
STARS = ["kind: star-battle", "regions: " + " ".join(letter * 8 for letter in "ABCDEFGH")]


def message(lines, **hints):
    (failure,) = read(lines, **hints)
    return failure.message


@pytest.mark.parametrize(
    ("line", "right"),
    [
        ("constraints: diagonals", "rules: diagonals"),
        ("Rules - anti-king", "rules: anti-king"),
        ("Rules - Anti Kign", "rules: anti-king"),
        ("rulse: mine.lp", "rules: mine.lp"),
        ("Extra rule: anti-knight and diagonals", "rules: anti-knight, diagonals"),
        ("Diagonals", "rules: diagonals"),
        ("Antiknight", "rules: anti-knight"),
        ("knid: sudoku", "kind: sudoku"),
        ("Game: Futoshiki", "kind: futoshiki"),
        ("const gap=2", "const: gap=2"),
        ("box 1x4", "box: 1x4"),
        ("Blocks: 4x1", "box: 4x1"),
        ("Jigsaw: AAAB CABB CCDB CDDD", "regions: AAAB CABB CCDB CDDD"),
        ("titel: Monday", "title: Monday"),
        ("antiking: true", "rules: anti-king"),
        ("Anti-king rule", "rules: anti-king"),
        ("Rules - normal sudoku and anti-king", "rules: anti-king"),
        ("jigsaw: AAABCABBCCDBCDDD", "regions: AAABCABBCCDBCDDD"),
    ],
)
def test_a_slip_is_an_error_with_the_right_spelling(line, right):
    assert f"f:2: {line!r} is no setting: did you mean {right!r}?" in message(
        ["author: Me", line, "", *FOUR]
    )
    assert "did you mean" in message([line, *FOUR]) and "did you mean" in message([*FOUR, line])


@pytest.mark.parametrize(
    "line",
    [
        "star: 2",
        "stars: two",
        "const stars=2",
        "Two stars",
        "Stars; 2",
        "Number of stars: 2",
        "star count: 2",
    ],
)
def test_a_slip_in_a_constant(line):
    for lines in [STARS[0], line, STARS[1]], [line, *STARS]:
        assert "did you mean 'const: stars=2'" in message(lines)
    assert pz.count(pz.parse("\n".join([*STARS, "stars: 2"]))).count == 2


def test_a_rules_constant_is_known_only_under_that_rule():
    assert "'const: gap=2'" in message(["gap: 2", "rules: dutch-neighbors", *FOUR])
    assert "'const: gap=2'" in message(["gap = 2", *FOUR], rules=("dutch-neighbors",))
    assert read(["Gap: 2", *S]) == [SUDOKU]


def test_a_slip_spoils_every_grid_that_the_setting_would_reach():
    found = read(["constraints: diagonals", *FOUR, "", *FOUR, "", "title: C", *FOUR])
    assert [item.name for item in found] == ["f:1"] * 3
    assert read(["constraints: diagonals", *FOUR, "", "rules: classic", *FOUR])[1].rules == ()


def test_a_heading_that_only_repeats_a_setting_passes():
    assert read(["Diagonals", "rules: diagonals", *S])[0].rules == ("diagonals",)
    assert read(["Theme: diagonals", *S], rules=("diagonals",)) == [SUDOKU]
    assert read(["Nurikabe", "1 . .", ". . .", ". . 1"], kind="nurikabe")[0].kind == "nurikabe"
    assert read(["Puzzle: Sudoku", "Size 9x9", *S, "", *H]) == [SUDOKU, HITORI]


@pytest.mark.parametrize(
    "title",
    [
        *("Sunday: the hard one", "Mind: the gap", "Rules of the game", "Rule of three", "Box 3"),
        *("Size matters", "Side 2", "King: Arthur", "Region: North", "Cost: 5", "Title Fight"),
        *("Monday: thermometer", "Watch the diagonals", "Round: R2", "Stage 2", "Kind of hard"),
        *("Sunday: the big one", "Subtitle: Two", "Symmetry: diagonal", "Titel: Montag"),
        *("Authors: A and B", "Killer 3", "Arrow A4", "Set 1,2", "Thermo: No 12"),
        *(
            "Difficulty: 3/5",
            "Time: 12:30",
            "Rating: SE=7.2",
            "Grid: 9x9",
            "Sudoku",
            "Part IV",
            "V",
        ),
        *("Roles: reversed", "Day 12: odd one out", "By: Ann Lee", "Source: The Big Day", "Book 2"),
        *(
            "Constant Companion",
            "Author Unknown",
            "Stars: 3",
            "level: easy",
            "puzzle 12",
            "ID: a7",
        ),
        *("Date: 31 12 2031", "Puzzle 3 of 20", "Set: one two six", "Boxing Day", "Variant 2"),
    ],
)
def test_a_title_passes(title):
    for lines in [title, *S], [title, "", *S], ["kind: sudoku", title, *S], [*S, title]:
        assert [(puzzle, puzzle.warnings) for puzzle in read(lines)] == [(SUDOKU, ())]


@pytest.mark.parametrize(
    "title",
    ["Star Battle 3", "3 Star Battles", "Star of the Week", "Starters", "Difficulty: 3 stars"],
)
def test_a_title_passes_beside_a_constant(title):
    assert read([title, *STARS]) == read([STARS[0], title, STARS[1]]) == read(STARS)


@pytest.mark.parametrize(
    "line",
    ["sandwich 5: row 1", "thermo: A1 A2 A3", "Killer 3: A1 A2", "cage 3 (1,1) (1,2)", "A1 < A2"],
)
def test_a_clue_with_its_cells_named_another_way(line):
    assert "f:1: cannot read" in message([line, *FOUR])


def test_a_misspelt_clue_gets_the_nearest_name():
    with pytest.raises(pz.PuzzleError, match=r"to cage\?"):
        pz.solve(pz.parse("size: 4\ncgae 3: r1c1 r1c2"))


@pytest.mark.parametrize("line", ["cage 3: r1c1\0 r1c2", "cage 3: " + "r1c1 " * 11_000], ids=len)
def test_a_clue_that_is_no_text_spoils_its_puzzle_alone(line):
    failure, puzzle = read([line, *S, "", *S])
    assert failure.message.startswith("f:1: the line") and puzzle == SUDOKU
    assert "f:3: the line" in message(
        [*H[:2], line.replace("cage 3:", "1").replace("r1c", "000"), H[3]]
    )


TITLED = ["title: One", "", *FOUR, "", "title: Two", "", *FOUR, "", *FOUR]


@pytest.mark.parametrize("top", [[], ["title: My Book"]])
def test_rules_above_an_empty_line_and_a_title_are_for_all(top):
    found = read([*top, "rules: dutch-neighbors", "const: gap=2", "", *TITLED])
    assert [(x.rules, x.const) for x in found] == [(("dutch-neighbors",), (("gap", "2"),))] * 3


@pytest.mark.parametrize("second", ["title: Two", "size: 4", "name: b"])
@pytest.mark.parametrize("order", [1, -1])
def test_where_rules_may_or_may_not_go_on_both_ways_are_shown(order, second):
    head = ["rules: diagonals", "title: One"][::order]
    first, *rest = read([*head, "", *FOUR, "", second, "", *FOUR, "", *FOUR])
    assert first.rules == ("diagonals",) and len(rest) == 2
    for failure in rest:
        assert "'rules: diagonals'" in failure.message and "'rules: classic'" in failure.message
    for line, rules in ("rules: diagonals", ("diagonals",)), ("rules: classic", ()):
        assert read([*head, *FOUR, "", second, line, *FOUR])[1].rules == rules


def test_boxes_are_in_doubt_only_where_they_fit():
    assert "'box: 1x4'" in read(["box: 1x4", *TITLED])[1].message
    assert read(["box: 1x4", *FOUR, "", "title: B", *S])[1] == replace(SUDOKU, title="B")


@pytest.mark.parametrize("line", ["box: 1x4", "regions: AAAB CABB CCDB CDDD"])
def test_a_layout_may_be_for_all_too(line):
    first, second = read([line, "", "title: A", *FOUR, "", "title: B", "size: 4", *FOUR])
    assert (first.box or first.regions) and first == replace(second, title="A")


def test_what_we_write_ends_the_rules():
    puzzles = [replace(SUDOKU, title="A", rules=("diagonals",)), replace(SUDOKU, title="B")]
    assert read([pz.convert(puzzle, "instance") for puzzle in puzzles]) == puzzles


FILES = [
    "title: Monday|author: Me|kind: sudoku|rules: dutch-neighbors, anti-king|const: gap=2|box: 3x2"
    "|cage 15: r1c1 r1c2|odd: r3c3|thermometer: r2c1-r2c4|" + "|. . . . . ." * 6,
    "rules: diagonals|regions: AAAB CABB CCDB CDDD|mine 3: r1c1|" + "|".join(FOUR),
    "kind: star-battle|stars: 2|regions:|AABB|ACCB|DDCB|DDCC",
    "kind: heyawake|regions:|A B B|A B B|A C C|room 2: r1c1|room 0: r1c2",
    "kind: kakuro|size: 3|run 3: r2c2-r2c3|run 7: r3c2-r3c3|run 4: r2c2-r3c2",
    "kind: nurikabe|size: 4||2 . . .|. . . .|. . . 3|1 . . .",
    "kind: hitori|alphabet: A-P||" + "|".join(FOUR),
]


def garbled(rng, line):
    """One slip of the finger, anywhere but in a value that could as well have been another."""
    label = line.index(":") + 1
    at, key = rng.randrange(label), rng.choice("abcdefghijklmnopqrstuvwxyz-_.,;:= \0")
    slips = [
        line[:at] + line[at + 1 :],
        line[:at] + key + line[at + 1 :],
        line[: at + 1] + key + line[at + 1 :],
        line[:at] + line[at + 1 : at + 2] + line[at] + line[at + 2 :],
        line.replace(":", rng.choice([" -", ";", " =", "", " is", " ->", "::"])),
        line.replace(": ", ""),
        rng.choice(["- ", "* ", "1. ", "my "]) + line,
        line[:label].upper() + line[label:],
    ]
    if "c" in line[-3:]:
        slips += [line[:-1], line[:-2] + line[-1], line[:-4] + line[-3:], line + "x"]
    return rng.choice(slips)


def test_garbling_a_line_gives_an_error_or_the_same_puzzle(seed=0, rounds=1500):
    rng = random.Random(seed)
    for _ in range(rounds):
        lines = rng.choice(FILES).split("|")
        (meant,) = read(lines)
        at = rng.choice([k for k, line in enumerate(lines) if ":" in line])
        slip = garbled(rng, lines[at])
        if slip.startswith(";"):  # a remark now
            continue
        for found in read([*lines[:at], slip, *lines[at + 1 :]]):
            if isinstance(found, pz.Puzzle) and is_taken(found, meant):
                assert replace(found, title=meant.title) == meant, slip


def is_taken(found, meant):
    """The tools refuse a rule or a clue with another name. One with another number is meant so."""
    names = [[*x.rules, *((clue.rule, clue.values) for clue in x.clues)] for x in (found, meant)]
    return set(names[0]) <= set(names[1])


@pytest.mark.parametrize(
    ("kind", "text", "words"),
    [
        ("futoshiki", ". . .|+-^-+|. . 3|. 2 .", "f:2: signs drawn in a grid"),
        (None, "1 . . 4|o   o|. 4 . .|. . 1 .|3 . . 2", "f:2: 'o   o' stands between the rows"),
        ("skyscrapers", "1 2 3 4|. . . .|. . . .|. . . .|. . . .", "make a frame"),
        ("skyscrapers", ". . .|. . .|. . .||top: 3 2 1", "f:5: 'top: 3 2 1' could be puzzle data"),
        ("nurikabe", "1 2||3 1", "spaces are not read as empty cells"),
        (None, "1  4|    |    |3  2", "spaces are not read as empty cells"),
        ("nurikabe", "#.1|...|2..", "f:1: '#.1' could be a row"),
        ("hitori", "#234|2241|1343|1124", "f:1: '#234' could be a row"),
        ("star-battle", "#AB|AAB|CCB", "f:1: '#AB' could be a row"),
        ("star-battle", "regions:|AAB|AAB|C:B", "f:4: a colon"),
        ("sudoku", "....|....|....|....|A=3 B=7 C=5", "f:5: 'A=3 B=7 C=5' could be puzzle data"),
        ("hitori", "4 4|O E 1 E|E O E O|O O 2 E", "E and O"),
        (None, "|".join(["1 . ! . . ! . ."] * 6), "walls that are drawn in a grid"),
        (None, "1 . . ! .|. ! . ! . .|. . ! . ! .|. ! . . .", "walls that are drawn in a grid"),
        ("nurikabe", "number((1,3),1). number((3,3),5).", "no fact gives the size"),
    ],
)
def test_data_that_we_cannot_read_is_refused_by_name(kind, text, words):
    found = read(text.split("|"), kind=kind)
    assert all(isinstance(item, pz.Failure) for item in found) and words in found[0].message


def test_data_between_two_grids_spoils_the_one_that_it_touches_or_else_both():
    def spoilt(*lines):
        return [isinstance(item, pz.Failure) for item in read(lines)]

    assert spoilt(*S, "A=3 B=7 C=5", "", *S) == [True, False]
    assert spoilt(*S, "", "A=3 B=7 C=5", *S) == [False, True]
    assert spoilt(*S, "", "A=3 B=7 C=5", "", *S, "", *S, LINE) == [True, True, False, False]


def test_a_size_says_that_every_number_is_in_the_grid():
    assert read(["#Easy", "2....", "....1"], kind="nurikabe")[0].size == (2, 5)
    assert read(["size: 2", "4  1", "1  3"], kind="nurikabe")[0].grid == ((4, 1), (1, 3))
    assert read(["size: 3", ". 1 .", ". . .", ". . ."], kind="skyscrapers")[0].grid[0] == (0, 1, 0)


def test_a_matrix_of_a_kind_with_only_regions_is_its_regions():
    (puzzle,) = read(["[[0, 0, 1], [0, 2, 1], [2, 2, 1]]"], kind="star-battle")
    assert puzzle.regions == ((1, 1, 2), (1, 3, 2), (3, 3, 2)) and not any(map(any, puzzle.grid))


@pytest.mark.parametrize("tool", [pz.solve, pz.check, pz.grade, lambda x: pz.convert(x, "svg")])
@pytest.mark.parametrize("kind", ["star-battle", "heyawake"])
def test_a_kind_that_is_played_on_regions_needs_them(tool, kind):
    with pytest.raises(pz.PuzzleError, match="is played on regions"):
        tool(pz.parse(f"kind: {kind}\nsize: 5"))


def test_numbers_in_the_cells_of_a_kind_that_has_none_are_refused():
    with pytest.raises(pz.PuzzleError, match="r1c1 holds 2, but a Heyawake has no numbers"):
        pz.solve(pz.parse("kind: heyawake\nregions: AB AB\n\n2 .\n. ."))


def test_a_result_states_the_constants_that_it_assumed(cli, write):
    path = write("p.txt", "\n".join(STARS))
    shown = cli(path).out
    assert "# assumed: stars=1\n" in shown and replace(pz.parse(shown), marks=()) == pz.load(path)
    assert cli("count", path, "--limit", 1, "--json").records[0]["assumed"] == {"stars": "1"}
    assert "assumed" not in cli(path, "--const", "stars=2").out + cli(write("h", "\n".join(H))).out
    mine = pz.check(SUDOKU, rules=["#const least = 1.\n:- value(_,V), V < least."])
    assert mine.source.assumed == (("least", "1"),)
