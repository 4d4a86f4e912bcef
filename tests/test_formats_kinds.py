"""Named kinds in the instance file: as people type them, and as we write them."""

import random
import shlex
import subprocess
import sys
from dataclasses import replace

import pytest

import pyclingo_puzzles as pz
from pyclingo_puzzles.formats.common import Hints, finished
from pyclingo_puzzles.formats.reading import read_text
from pyclingo_puzzles.formats.writing import write as written
from pyclingo_puzzles.puzzle import blank, cells, rows_of

ROOMS = (1, 1, 2, 2), (1, 3, 3, 2), (4, 4, 3, 2), (4, 4, 3, 3)
STARS = pz.Puzzle("star-battle", blank((4, 4)), regions=ROOMS)
TYPED = {
    "kuromasu": "3 . .\n. . .\n. . 5",
    "nurikabe": "1 . 1\n. . .\n1 . 1",
    "heyawake": "regions:\nA B B\nA B B\nA C C\nroom 2: r1c1\nroom 0: r1c2",
    "star-battle": "regions:\nAABB\nACCB\nDDCB\nDDCC",
    "futoshiki": "size: 3\nless: r1c1 r1c2\nless: r1c2 r1c3\nless: r2c1 r3c1",
    "calcudoku": "multiply 2: r1c1 r1c2\nsubtract 2: r1c1 r2c1\n\n. . .\n. . .\n. . .",
    "skyscrapers": "size: 3\nskyscrapers 3: r1c1-r1c3\nskyscrapers 3: r1c1-r3c1",
    "kakuro": "size: 3\nrun 3: r2c2-r2c3\nrun 7: r3c2-r3c3\nrun 4: r2c2-r3c2\nrun 6: r2c3-r3c3",
}


def typed(kind):
    return pz.parse(f"kind: {kind}\n{TYPED[kind]}")


def read(text, kind=None):
    return list(read_text(text, "f", Hints(kind)))


@pytest.mark.parametrize(
    "text",
    [
        "kind: star-battle\nsize: 4\nregions: AABB ACCB DDCB DDCC",
        "kind: Star Battle\nregions: 1,1,20,20 1,3,3,20 x,x,3,20 x,x,3,3",
        "Kind: StarBattle\nRegions:\n  A A B B\n  A C C B\n  D D C B\n  D D C C\n",
        "type: star_battle\nregions: # by hand\n0 0 10 10\n0 2 2 10 # row\n# a\nd d 2 10\nd d 2 2",
        "kind Star Battle\nregions:,,,\nA,A,B,B\nA,C,C,B\nD,D,C,B\nD,D,C,C\n,,,",
        "regions:\nAABB\nACCB\nDDCB\nDDCC\nkind: star battle",
        "kind: star battle\nregions:\nAABB\nACCB\nDDCB\nDDCC\n\n....\n....\n....\n....",
        "kind: star battle\n\nAABB\nACCB\nDDCB\nDDCC",
        "kind: star battle\n0 0 1 1\n0 2 2 1\n3 3 2 1\n3 3 2 2",
    ],
)
def test_ways_to_type_regions(text):
    assert (found := pz.parse(text), found.warnings) == (STARS, ())


@pytest.mark.parametrize(
    "head", ["stars: 2\nkind: star battle", "kind: star battle\nStars = 2 # hard"]
)
def test_a_kinds_constant_may_have_its_own_line(head):
    assert pz.parse(f"{head}\n{TYPED['star-battle']}") == replace(STARS, const=(("stars", "2"),))
    assert pz.parse("Stars: 2\n" + ". . . .\n" * 4).const == ()


@pytest.mark.parametrize(
    "rows",
    [
        "# # # #\n# 2 . #\n# # # #\n# 1 # .\n# # # #",
        "####\n#2.#\n####\n#1#.\n####",
        ".# .# .# .#\n.# 2 . .#\n.# .# .# .#\n.# 1 .# .\n.# .# .# .#",
        "# a remark\n■,■,■,■\n■,2,,■\n■,■,■,■\n■,1,■,\n■,■,■,■",
        "* * * *\n* 2 . *\n* * * *\n* 1 * .\n* * * *",
    ],
)
def test_shaded_cells_that_show_no_number(rows):
    found = pz.parse(rows, kind="nurikabe")
    white = {(2, 2), (2, 3), (4, 2), (4, 4)}
    assert (found.grid[1], found.grid[3]) == ((0, 2, 0, 0), (0, 1, 0, 0))
    assert found.marks == tuple((x, 1) for x in cells((5, 4)) if x not in white)


@pytest.mark.parametrize("width", [16, 36, 64])
def test_packed_rows_are_no_one_line_sudokus(width):
    assert pz.parse("kind: nurikabe\n" + f"{'.2..' * (width // 4)}\n" * 5).size == (5, width)


def test_a_block_may_be_typed_as_shaded():
    found = pz.parse(f"kind: kakuro\n{TYPED['kakuro']}\n\n# # #\n# 1 2\n# 3 4")
    assert found.grid == ((0, 0, 0), (0, 1, 2), (0, 3, 4))


@pytest.mark.parametrize("sign", ["-", " - ", "–", "..", " to "])
def test_ranges(sign):
    [clue] = pz.parse(f"kind: kakuro\nsize: 4\nRun 16: R2C2{sign}R2C4").clues
    assert clue == pz.Clue("run", ((2, 2), (2, 3), (2, 4)), (16,))


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("kind: kakuro\nsize: 3\nrun 16: 2,2-2,3", "f:3: cannot read .* 'run \\[SUM\\]: LINE'"),
        ("kind: futoshiki\nsize: 3\nr1c1 < r1c2", "f:3: .* 'less: SMALLER_CELL LARGER_CELL'"),
        ("kind: calcudoku\nsize: 3\n3+: r1c1 r1c2", "f:3: .* 'add N: CELLS' or 'subtract"),
        ("kind: futoshiki\nless: r1c1 r1c2", "no grid follows .* 'size: 6x6'"),
        ("kind: heyawake\nregions:\nA A B\n# b\nA B", "f:5: this row of the regions has 2 cells"),
        ("kind: heyawake\nregions:\nA A\nA B\n. .\n. 1", "an empty line parts it"),
        ("kind: heyawake\nregions:\n\nA A\nA B", "f:2: the regions go right below"),
        ("kind: heyawake\nsize: 3\nregions:\nA A\nA B", "must cover 3 rows of 3"),
        ("kind: nurikabe\n. x .\n. . 1", "f:2: an x could mean either"),
        ("kind: futoshiki\n1 #\n. .", "f:2: a Futoshiki has no shaded cells"),
        ("kind: Star Wars\nsize: 4", "f:1: unknown kind 'star wars': choose .*star-battle"),
        ("Nurikabe\n1 . .\n. . .\n. . 1", "f:1: .* did you mean 'kind: nurikabe'"),
    ],
)
def test_mistakes(text, words):
    [failure] = read(text)
    with pytest.raises(pz.PuzzleError, match=words):
        raise pz.PuzzleError(failure.message)


def test_a_named_kind_holds_until_another_is_named():
    block, two = TYPED["star-battle"], replace(STARS, const=(("stars", "2"),))
    text = f"kind: star battle\nstars: 2\n{block}\n\n{block}\n\ntitle: C\n{block}\n\n"
    found = read(
        f"{text}title: D\n{block}\n\nkind: futoshiki\nsize: 4\n\nsize: 2\n1 .\n. .\n\n3x2:112231"
    )
    assert found[:4] == [two, two, replace(two, title="C"), replace(two, title="D")]
    assert [(x.kind, x.const) for x in found[4:]] == [("futoshiki", ())] * 2 + [("hitori", ())]


def test_what_we_write_is_what_one_would_type():
    assert written(
        typed("skyscrapers"), "instance"
    ) == f"kind: skyscrapers\n{TYPED['skyscrapers']}\n".replace("size: 3", "size: 3x3")
    solved = pz.convert(STARS, "instance", solution=pz.solve(STARS).solutions[0])
    assert "regions:\nA A B B\nA C C B\nD D C B\nD D C C\n\n. " in solved
    assert solved.split("\n\n")[1].split().count("#") == 4


def random_puzzle(rng):
    kind = rng.choice(["nurikabe", "heyawake", "kakuro", "futoshiki"])
    size = rng.choice([1, 2, 3, 4, 9, 16]), rng.choice([1, 2, 3, 4, 9, 16, 36])
    size = (size[0],) * 2 if kind == "futoshiki" else size
    fills, every = kind in ("kakuro", "futoshiki"), cells(size)
    top, share = size[0] if fills else rng.choice([2, 99]), rng.choice([0, 0, 0.3, 0.9])
    values = [rng.randint(1, top) * (rng.random() < share) for _ in every]
    free = [cell for cell, value in zip(every, values) if not (fills and value)]
    most, share = rng.choice([1, 5, 40, 500]), rng.choice([0, 0.5, 1])
    start, (down, across) = rng.choice(every), rng.choice([(0, 1), (-1, 0), (1, -1), (0, 2)])
    line = [x for k in range(5) if (x := (start[0] + k * down, start[1] + k * across)) in every]
    regions = rows_of([rng.randint(most == 40, most) or 1 for _ in every], size[1])
    puzzle = pz.Puzzle(
        kind,
        rows_of(values, size[1]),
        regions=regions if kind == "heyawake" or rng.random() < 0.2 else None,
        clues=(pz.Clue("run", tuple(line), (7,)),) * (rng.random() < 0.5),
        title=rng.choice(["", "Monday"]),
        marks=tuple(
            pz.Entry(x, rng.randint(1, top) if fills else int(rng.random() < 0.8))
            for x in free
            if rng.random() < share
        ),
    )
    return finished(puzzle, Hints())


@pytest.mark.parametrize("to", ["instance", "json", "asp"])
def test_round_trips(to, seed=1):
    rng = random.Random(seed)
    puzzles = [random_puzzle(rng) for _ in range(120 if to == "instance" else 25)]
    if to == "asp":  # facts say only what is shaded
        puzzles = [replace(p, marks=tuple(m for m in p.marks if m.value)) for p in puzzles]
    texts = [written(puzzle, to) for puzzle in puzzles]
    for puzzle, text in zip(puzzles, texts):
        assert [(x, getattr(x, "warnings", ())) for x in read(text)] == [(puzzle, ())], text
    assert to == "asp" or read("\n".join(texts)) == puzzles


@pytest.mark.parametrize("kind", TYPED)
def test_a_solution_reads_back_and_plain_clingo_agrees(kind, root, tmp_path):
    puzzle = typed(kind)
    solutions = pz.solve(puzzle, limit=0).solutions
    for to in "instance", "json", "asp":
        again = pz.parse(pz.convert(puzzle, to, solution=solutions[0]))
        result = pz.check(again)
        assert (result.status, result.complete, result.warnings) == ("valid", True, ())
        assert replace(again, marks=()) == puzzle
    (path := tmp_path / "facts.lp").write_text(facts := pz.convert(puzzle, "asp"))
    command = shlex.split(facts.partition("Run with")[2].splitlines()[0])
    arguments = [str(path) if word == "THIS-FILE" else word for word in command]
    done = subprocess.run(
        [sys.executable, "-m", *arguments], cwd=root, capture_output=True, text=True, check=False
    )
    assert done.stdout.count("Answer:") == min(2, len(solutions))


@pytest.mark.parametrize("to", ["rows", "line", "singles", "fpuzzles", "sudokupad"])
def test_a_format_refuses_a_kind_by_name(to):
    with pytest.raises(pz.PuzzleError, match=f"the {to} format cannot hold a Star Battle"):
        pz.convert(STARS, to)


def test_repeated_settings_are_each_looked_at_a_few_times(monkeypatch):
    from pyclingo_puzzles.formats.headers import Setting

    looks, real = [], Setting.is_clue.fget
    monkeypatch.setattr(Setting, "is_clue", property(lambda s: looks.append(1) or real(s)))
    assert pz.parse("title: a\n" * 300 + "title: b\n\n" * 300 + "size: 4").title == "b"
    assert len(looks) < 6000


TATHAM = "https://www.chiark.greenend.org.uk/~sgtatham/puzzles/js/"
LOOPY = pz.Puzzle("slitherlink", ((0, 0, 2, 0), (3, 0, 1, 0), (0, 0, 3, 0)), zeros=((2, 2),))
RECTANGLES = pz.Puzzle(
    "shikaku", ((3, 0, 0, 4, 0), (0, 0, 0, 0, 0), (0, 2, 2, 2, 2), (2, 0, 0, 0, 3))
)
PATTERN = """\
kind: nonogram
size: 2x3
blocks 2: r1c1-r2c1
blocks 0: r1c2-r2c2
blocks 1: r1c3-r2c3
blocks 1 1: r1c1-r1c3
blocks 1: r2c1-r2c3
"""


def saved_game(title, game_id):
    params, description = game_id.split(":")
    return (
        f"SAVEFILE:1:x\nGAME    :{len(title)}:{title}\nCPARAMS :{len(params)}:{params}\n"
        f"DESC    :{len(description)}:{description}"
    )


@pytest.mark.parametrize("params", ["4x3t0", "4x3t0de", "4x3t0dt"])
def test_loopy(params):
    bare = f"{params}:b2a301c3a"
    for text in bare, f"{TATHAM}loopy.html#{bare}", saved_game("Loopy", bare):
        assert pz.parse(text) == LOOPY


@pytest.mark.parametrize("params", ["5x4", "5x4a", "5x4e0.5", "5x4e1e-05a"])
def test_rectangles(params):
    bare = f"{params}:3b4g2_2_2_2_2c3"
    assert pz.parse(bare, kind="shikaku") == RECTANGLES
    for text in f"{TATHAM}rect.html#{bare}", saved_game("Rectangles", bare):
        assert pz.parse(text) == RECTANGLES


def test_pattern():
    bare = "3x2:2//1/1.1/1"
    for text in bare, f"{TATHAM}pattern.html#{bare}", saved_game("Pattern", bare):
        assert pz.parse(text) == pz.parse(PATTERN)


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("4x4t1:0_b10d21a1b0b02a00a2e012d", "Loopy's Triangular grid"),
        ("6x6t11:G-12,40,36_a2b", "Loopy's Penrose (kite/dart) grid"),
        ("6x6t99:a", "Loopy's t99 grid"),
        ("4x3t0:b2a301c3", "11 cells where 12"),
        ("4x3t0:b2a501c3a", "'5' cannot stand among its cells"),
        ("7x7t0de#123", "only a random seed"),
        ("5x4:3b4g2_2_2_2_2c3", "say --kind shikaku"),
        ("5x4:j20i", "say --kind shikaku"),
        (TATHAM + "rect.html#2x2:0a4a", "1 or more"),
        ("3x2:2//1/1.1", "4 lists of blocks where 5"),
        ("3x2:2//1/1..1/1", "expected a number"),
        ("3x2:2//1/1.1/1,Af", "pre-filled cells"),
    ],
)
def test_game_ids_that_are_refused(text, words):
    [failure] = read(text)
    assert words in failure.message
