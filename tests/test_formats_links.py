"""puzz.link URLs and Tatham's game IDs of the named kinds: the same puzzle, or a refusal."""

import random
from contextlib import suppress
from dataclasses import replace

import pytest
from test_formats_kinds import TYPED, read
from test_formats_round_trips import mutated

import pyclingo_puzzles as pz
from pyclingo_puzzles.formats.writing import write as written
from pyclingo_puzzles.puzzle import blank, cells

SITE = "https://puzz.link/p?"
PAGE = "https://www.chiark.greenend.org.uk/~sgtatham/puzzles/js/"
# Each link was opened in pzprjs, which accepts our solution and writes the link back the same.
LINKS = {
    "kurodoko/3/3/3m5": "kuromasu\n3 . .\n. . .\n. . 5",
    "nurikabe/6/5/-12zg1m": "nurikabe\n18 . . . . .\n"
    + ". . . . . .\n" * 2
    + ". . . . 1 .\n. . . . . .",
    "heyawake/3/3/l01g20g": f"heyawake\n{TYPED['heyawake']}",
    "starbattle/4/4/1/amgdg8": f"star-battle\nstars: 1\n{TYPED['star-battle']}",
    "kakuro/2/2/n4637": "kakuro\nsize: 3\nrun 4: r2c2 r3c2\nrun 6: r2c3 r3c3\n"
    "run 3: r2c2 r2c3\nrun 7: r3c2 r3c3",
}
IDS = {
    "range.html#5x3:d4a3a3a2d": ((1, 0, 0, 0, 0), (0, 0, 1, 0, 1), (0, 1, 0, 0, 0)),
    "unequal.html#3:2,0,0,0,0,0,0U,0,0L,": ((2, 3, 1), (1, 2, 3), (3, 1, 2)),
    "keen.html#3:a_3aba_,m6a5s1m3": ((3, 1, 2), (1, 2, 3), (2, 3, 1)),
    "towers.html#3:2/1/2/1/3/2/2/3/1/2/1/2": ((2, 3, 1), (1, 2, 3), (3, 1, 2)),
    "towers.html#3://////3/////,c3e": ((1, 2, 3), (3, 1, 2), (2, 3, 1)),
}


@pytest.mark.parametrize("link", LINKS)
def test_puzz_link_both_ways(link):
    puzzle = pz.parse(f"kind: {LINKS[link]}")
    assert pz.convert(puzzle, "puzzlink") == f"{SITE}{link}\n"
    for text in link, f"http://pzv.jp/p.html?{link}/", SITE + link.replace("/", "_edit/", 1):
        assert pz.parse(text) == puzzle


@pytest.mark.parametrize("link", IDS)
def test_game_ids(link):
    game, _, bare = link.partition(".html#")
    puzzle, (params, description) = pz.parse(PAGE + link), bare.split(":")
    assert pz.solve(puzzle, limit=0).solutions == (IDS[link],)
    saved = (
        f"SAVEFILE:1:x\nGAME    :4:{game.title()}\nCPARAMS :1:{params}\nDESC    :9:{description}"
    )
    assert pz.parse(saved) == pz.parse(bare, kind="kuromasu" if game == "range" else None) == puzzle


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("kurodoko/3/3/0m5", "a clue of 0"),
        ("nurikabe/3/3/3z", "21 of 9 cells: is its size right"),
        ("nurikabe/3/3/3m51", "more than the 9 cells"),
        ("nurikabe/c/3/3/3m5", "the option 'c'"),
        ("nurikabe/65/3/", "at most 64"),
        ("heyawake/2/2/g0g", "wall between r1c1 and r1c2 is within one region"),
        ("starbattle/4/4/1/akg", "places for walls"),
        ("kakuro/2/2/n463", "3 of 4 sums"),
        (SITE + "ripple/2/2/", "'ripple'; we read its akari, hashi"),
        ("5x3:d4a3a3a2d", "other games' look the same: say --kind kuromasu"),
        (PAGE + "range.html#2x2:a4b", "from 1 to 3"),
        (PAGE + "mines.html#5x3:d4a3a3a2d", "a game of 'mines'"),
        (PAGE + "keen.html#6dn%23123", "sgt-keen --generate"),
        ("3a:0R,0L,0,0,0,0,0,0,0,", "Adjacent mode"),
        ("3:0U,0,0,0,0,0,0,0,0,", "r0c1 is outside"),
        ("3:0,0,0,0,", "4 cells where 9"),
        ("3:a_3aba_,m6a5s1", "3 targets where 4"),
        ("3:1/2/3/", "4 places for clues where 12"),
    ],
)
def test_what_is_not_our_puzzle_is_refused(text, words):
    [failure] = read(text)
    assert words in failure.message


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("heyawake\nregions: ABA", "a region in several pieces"),
        ("heyawake\nsize: 2", "a cell in no region"),
        ("heyawake\nregions: AAB\nroom 1: r1c1\nroom 0: r1c2", "a second number in one room"),
        ("heyawake\nregions: AAB\nsize: 1x3\n1 . .", "numbers in the cells of a Heyawake"),
        ("nurikabe\nregions: AAB", "irregular regions"),
        ("nurikabe\n4096 .\n. .", "outside 0 to 4095"),
        ("kakuro\nsize: 3\nrun 46: r2c2 r2c3", "from 1 to 45"),
        ("kakuro\nsize: 3\nrun 3: r2c2 r2c3\nrun 4: r3c2 r3c3", "not one run"),
        ("kakuro\nsize: 3\nrun 3: r2c2 r2c3\nrun 1: r3c3 r2c2\nrun: r2c3 r3c3", "block to the"),
        ("futoshiki\n1 .\n. .", "numbers in the cells of a Futoshiki"),
    ],
)
def test_what_the_site_would_change_is_not_written(text, words):
    with pytest.raises(pz.PuzzleError, match=f"puzzlink format cannot hold .*{words}"):
        written(pz.parse(f"kind: {text}"), "puzzlink")


@pytest.mark.parametrize("to", ["fpuzzles", "sudokupad"])
@pytest.mark.parametrize("clue", ["less: r1c1 r1c2", "skyscrapers 2: r1c1-r1c4"])
def test_sudoku_sites_refuse_clues_that_they_do_not_draw(clue, to):
    with pytest.raises(pz.PuzzleError, match=f"cannot hold {clue[:4]}.* clues"):
        pz.convert(pz.parse(f"size: 4\n{clue}"), to)


def test_a_link_may_follow_a_puzzle_with_no_grid():
    texts = [x for link, text in LINKS.items() for x in (f"kind: {text}", SITE + link)]
    assert read("\n\n".join(texts)) == list(map(pz.parse, texts))


def test_a_link_without_its_last_gap_opens_with_a_warning():
    short = pz.parse("heyawake/3/3/l01g20")
    assert short == pz.parse("heyawake/3/3/l01g20g")
    assert "2 of 3 rooms: was it cut short?" in short.warnings[0]


def random_kakuro(rng):
    size = rng.randint(1, 7), rng.randint(1, 20)
    white = {x for x in cells(size) if rng.random() < 0.7} | {size}
    clues = []
    for r, c in sorted(white):
        for down, across in (0, 1), (1, 0):
            run = [(r, c)]
            while (x := (run[-1][0] + down, run[-1][1] + across)) in white:
                run.append(x)
            if (r - down, c - across) not in white:
                values = (rng.randint(1, 45),) * (rng.random() < 0.9 and (len(run) > 1 or down))
                clues.append(pz.Clue("run", tuple(run), values))
    return pz.Puzzle("kakuro", blank(size), clues=tuple(clues))


def meaning(puzzle):
    """The white cells and the runs that say anything, counted from the bottom right."""
    back = lambda line: frozenset((puzzle.size[0] - r, puzzle.size[1] - c) for r, c in line)  # noqa: E731
    runs = {(back(x.cells), x.values) for x in puzzle.clues if x.values or len(x.cells) > 1}
    return back(cell for clue in puzzle.clues for cell in clue.cells), runs


def test_any_kakuro_comes_back_in_a_frame():
    rng = random.Random(1)
    for puzzle in (random_kakuro(rng) for _ in range(60)):
        assert meaning(pz.parse(written(puzzle, "puzzlink"))) == meaning(puzzle)


def test_a_rooms_number_goes_to_its_first_cell():
    puzzle = pz.parse("kind: heyawake\nregions: ABB AAB\nroom 1: r2c3\nroom 2: r2c2")
    clues = pz.Clue("room", ((1, 1),), (2,)), pz.Clue("room", ((1, 2),), (1,))
    assert pz.parse(written(puzzle, "puzzlink")) == replace(puzzle, clues=clues)


def test_damaged_text_gives_a_message_or_a_puzzle_that_can_be_written(seed=1, rounds=600):
    rng, kept = random.Random(seed), 0
    texts = [*LINKS, *(PAGE + x for x in IDS), *(x.partition("#")[2] for x in IDS)]
    texts += (f"kind: {kind}\n{text}" for kind, text in TYPED.items())
    for _ in range(rounds):
        for found in read(text := mutated(rng, rng.choice(texts))):
            if isinstance(found, pz.Puzzle):
                kept += 1
                with suppress(pz.PuzzleError):
                    written(found, "puzzlink")
                if "\x1b" not in text:
                    assert read(written(found, "instance")) == [found], text
    assert rounds // 20 < kept < rounds // 2


def test_a_blank_half_of_a_block_is_a_dash():
    puzzle = pz.parse(f"{SITE}kakuro/2/2/n4--7")
    assert [clue.values for clue in puzzle.clues] == [(4,), (), (), (7,)]
    assert pz.parse(f"{SITE}kakuro/2/2/n4007") == puzzle  # as older links have it
    assert written(puzzle, "puzzlink") == f"{SITE}kakuro/2/2/n4--7\n"
    link = f"{SITE}kakuro/4/4/3-D3t-gl.B9eD"
    assert pz.solve(pz.parse(link)).solutions[0][2] == (0, 1, 6, 4, 3)
    assert written(pz.parse(link), "puzzlink") == f"{link}\n"


def test_a_sudoku_link_that_is_cut_short_is_warned_of():
    assert "3 of 81 cells: was it cut short?" in pz.parse(f"{SITE}sudoku/9/9/1g2").warnings[0]
