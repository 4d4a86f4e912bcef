"""Files and links made by other programs, against those programs' own readings.

They are not ours to ship: set PUZZLE_DATA to the folder that holds `samples/`.
"""

import json
import os
from pathlib import Path

import pytest

import pyclingo_puzzles as pz
from pyclingo_puzzles.formats.writing import write
from pyclingo_puzzles.kinds.sudoku import regions_of

DATA = os.environ.get("PUZZLE_DATA")
SAMPLES = Path(DATA or "") / "samples"
pytestmark = pytest.mark.skipif(not DATA, reason="PUZZLE_DATA is not set")

# The site shows something for these; it is not what their authors meant.
REFUSED_LINKS = {
    "hitori/3/2/12": "cut short",
    "hitori/3/2/1A2023": "'A' cannot stand",
    "hitori/2/2/12219999": "more than",
    "hitori/3/2/1%402.3g": None,  # we decode %40, which the site does not
    "hitori": "no size",
    "sudoku/4/4/1G2": "'G' cannot stand",
    "sudoku/4/4/0-10+100z": "clue of 0",
}


def cases(name):
    return json.loads((SAMPLES / name).read_text()) if DATA else []


def frozen(rows):
    return tuple(tuple(v if isinstance(v, int) else 0 for v in row) for row in rows)


def shaded(puzzle):
    return {cell for cell, value in puzzle.marks if value}


def groups(rows):
    found = {}
    for r, row in enumerate(rows, 1):
        for c, value in enumerate(row, 1):
            found.setdefault(value, set()).add((r, c))
    return found


@pytest.mark.parametrize("case", cases("text/index.json"), ids=lambda case: case["file"])
def test_text(case):
    path = SAMPLES / "text" / case["file"]
    if "grid" in case:
        puzzle = pz.load(path) if path.name != "line_rating.txt" else next(pz.load_all(path))
        assert puzzle.grid == frozen(case["grid"])
        assert puzzle.kind == ("hitori" if "shaded" in case else "sudoku")
        assert not (puzzle.clues or puzzle.rules or puzzle.warnings)
        if path.suffix == ".singlessol":
            assert shaded(puzzle) == groups(case["shaded"])[1]
        if path.name.startswith("kaggle"):
            assert puzzle.solution == frozen(case["solution"])
    elif "shaded" in case:
        with pytest.raises(pz.PuzzleError, match="an answer, not a puzzle"):
            pz.load(path)
    else:
        lines = [line[:81] for line in path.read_text().splitlines() if line[:1] not in "#"]
        assert [write(puzzle, "line").strip() for puzzle in pz.load_all(path)] == lines


@pytest.mark.parametrize("path", sorted(SAMPLES.glob("qqwing/*")), ids=lambda path: path.name)
def test_qqwing(path):
    lines = (SAMPLES / "qqwing/one-line.txt").read_text().split()
    assert [write(puzzle, "line").strip() for puzzle in pz.load_all(path)] == lines


@pytest.mark.parametrize("case", cases("puzzlink.json"), ids=lambda case: case["name"])
def test_puzzlink(case):
    query = case["input"].partition("?")[2]
    if query in REFUSED_LINKS:
        if message := REFUSED_LINKS[query]:
            with pytest.raises(pz.PuzzleError, match=message):
                pz.parse(case["input"])
        else:
            assert pz.parse(case["input"]).grid == ((1, 0, 2), (0, 3, 16))
        return
    puzzle = pz.parse(case["input"])
    assert (puzzle.kind, puzzle.grid) == (case["puzzle"], frozen(case["grid"]))
    hidden = any("?" in row for row in case["grid"])
    odd_boxes = puzzle.kind == "sudoku" and case["rows"] in (8, 12)
    cut_short = query in ("sudoku/4/4/1", "sudoku/36/36/-24-23a")
    assert len(puzzle.warnings) == hidden + odd_boxes + cut_short + (case["variant"] is not None)
    assert pz.parse(case["pzprv3"]).grid == puzzle.grid
    if "shaded" in case:
        assert shaded(puzzle) == groups(case["shaded"])[1]
    if odd_boxes:
        with pytest.raises(pz.PuzzleError, match="wrong boxes"):
            write(puzzle, "puzzlink")
    elif not puzzle.warnings:
        ours = write(puzzle, "puzzlink").strip()
        assert ours.partition("?")[2] == case["canonical_url"].partition("?")[2]


@pytest.mark.parametrize("case", cases("tatham.json"), ids=lambda case: case["seed_id"])
def test_tatham(case):
    puzzle = pz.parse(case["id"])
    assert puzzle.grid == frozen(case["grid"])
    assert puzzle.kind == {"singles": "hitori", "solo": "sudoku"}[case["game"]]
    page = f"https://www.chiark.greenend.org.uk/~sgtatham/puzzles/js/{case['game']}.html#"
    assert pz.parse(page + case["id"]) == puzzle
    for seed in (case["seed_id"], page + case["seed_id"].replace("#", "%23")):
        with pytest.raises(pz.PuzzleError, match="only a random seed"):
            pz.parse(seed)
    if puzzle.kind == "sudoku":
        assert puzzle.rules == ("diagonals",) * case["diagonals"]
        assert list(groups(regions_of(puzzle)).values()) == list(groups(case["regions"]).values())
        assert {(clue.rule, clue.values, frozenset(clue.cells)) for clue in puzzle.clues} == {
            ("cage", (cage["sum"],), frozenset((r + 1, c + 1) for r, c in cage["cells"]))
            for cage in case.get("cages", ())
        }
    if not (puzzle.regions or puzzle.clues):
        assert write(puzzle, "tatham") == case["id"] + "\n"


def test_saved_game():
    assert pz.load(SAMPLES / "tatham_singles_5x4.sav") == pz.parse(cases("tatham.json")[0]["id"])
