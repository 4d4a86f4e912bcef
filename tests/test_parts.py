"""The shared parts that a kind of one's own may include, and the names that a part goes by."""

from itertools import product

import plain_clingo
import pytest
from conftest import ROOT

import pyclingo_puzzles as pz
from pyclingo_puzzles.options import make_job
from pyclingo_puzzles.puzzle import blank
from pyclingo_puzzles.rulebook import techniques
from pyclingo_puzzles.rulebook.editions import first_edited, has_untold_edits

SHADING = "{ shaded(X) } :- cell(X).\n#show shaded/1.\n"
CONNECTED = '#include "connected.lp".\n' + SHADING + "member(wall,X) :- shaded(X).\n"
FLOOR = "member(floor,X) :- cell(X), not shaded(X).\n"
SIGHT = '#include "sight.lp".\n' + SHADING + "viewer(X) :- number(X,_).\nopaque(X) :- shaded(X).\n"
WAYS = (0, 1), (0, -1), (1, 0), (-1, 0)
SIZES = [(1, 1), (1, 5), (5, 1), (2, 3), (3, 4)]


def shadings(rows, columns):
    return product(product((0, 1), repeat=columns), repeat=rows)


def holding(grid, value):
    return {(r, c) for r, row in enumerate(grid) for c, v in enumerate(row) if v == value}


def is_one_piece(cells):
    found = sorted(cells)[-1:]
    for r, c in found:
        found += {(r + a, c + b) for a, b in WAYS} & cells - set(found)
    return len(found) == len(cells)


def seen(grid, r, c, ways):
    clear, count = holding(grid, 0), 0
    for a, b in ways:
        steps = 1
        while (r + steps * a, c + steps * b) in clear:
            steps += 1
        count += steps - 1
    return count


def solutions(grid, kind):
    result = pz.solve(grid, kind=kind, limit=0)
    assert result.warnings == ()
    return sorted(result.solutions)


@pytest.mark.parametrize("size", SIZES)
@pytest.mark.parametrize(("more", "colors"), [("", [1]), (FLOOR, [0, 1])])
def test_connected_sets_against_brute_force(write, size, more, colors):
    expected = [x for x in shadings(*size) if all(is_one_piece(holding(x, v)) for v in colors)]
    assert solutions(blank(size), write("wall.lp", CONNECTED + more)) == expected


def test_a_set_in_two_pieces_is_named(cli, write):
    write("wall.lp", CONNECTED)
    puzzle = write("two.txt", "kind: wall.lp\n\n1# 2 3#\n4 5 6\n")
    assert "r1c3 is cut off from the rest of wall" in cli("check", puzzle, "--json").out


@pytest.mark.parametrize("size", SIZES)
@pytest.mark.parametrize(
    ("counted", "ways"), [("sees(X,Y)", WAYS), ("view(X,(0,1),Y), Y != X", [(0, 1)])]
)
def test_lines_of_sight_against_brute_force(write, size, counted, ways):
    kind = write("look.lp", f"{SIGHT}:- number(X,N), #count {{ Y : {counted} }} != N-1.")
    for r, c in product(*map(range, size)):
        number = 1 + (r + 2 * c) % 4
        grid = [list(row) for row in blank(size)]
        grid[r][c] = number
        expected = [x for x in shadings(*size) if seen(x, r, c, ways) == number - 1]
        assert solutions(grid, kind) == expected


def test_hitori_takes_its_research_constants_under_plain_clingo():
    files, grid = [ROOT / "asp/hitori.lp"], [[1, 2], [2, 1]]
    for model in "reach", "distance", "lazy":
        assert len(plain_clingo.solutions(files, "hitori", grid, connectivity=model)) == 5
    assert len(plain_clingo.solutions(files, "hitori", grid, unique_cell=1)) == 1


def in_force(kind, **options):
    """The number of shortcuts, and the techniques that need no proof."""
    job = make_job(blank((4, 4)), {"kind": kind, **options})
    known = techniques.repertoire(techniques.load(job.library, job.program.sources), job.program)
    assert job.program.warnings == []
    return len(job.program.shortcuts), {t.name for t in known.techniques if known.is_trusted(t)}


def test_a_latin_square_has_sudokus_rules_shortcuts_and_techniques(write):
    kind = write("square.lp", '#include "latin.lp".\n#show value/2.')
    assert in_force(kind) == in_force("sudoku")
    assert "x-wing" in in_force(kind)[1]
    assert pz.count(blank((4, 4)), kind=kind).count == 576
    assert pz.count(blank((4, 4)), kind=kind, rules=["diagonals"]).count == 48


def test_the_regions_of_a_latin_square_are_houses():
    boxes = ((1, 1, 2, 2),) * 2 + ((3, 3, 4, 4),) * 2
    assert pz.count(pz.Puzzle("futoshiki", blank((4, 4)), regions=boxes)).count == 288


def test_a_copy_of_sudoku_keeps_its_shortcuts_with_or_without_the_part(write):
    sudoku, latin = ((ROOT / "asp" / x).read_text() for x in ("sudoku.lp", "parts/latin.lp"))
    whole = sudoku.replace('#include "parts/latin.lp".', latin[latin.index("#include") :])
    for name, text in ("copy.lp", sudoku), ("whole.lp", whole):
        assert in_force("sudoku", encodings=write(name, text)) == in_force("sudoku")


def test_a_kind_that_includes_sudoku_may_add_digits(write):
    kind = write("five.lp", '#include "sudoku.lp".\ndigit(5).')
    grid = [[1, 2, 3, 4], [3, 4, 1, 2], [2, 1, 4, 3], [4, 0, 0, 0]]
    assert pz.count(grid, kind=kind).count == 4


def test_sudokus_comment_may_tell_of_an_edit_to_its_part(edited):
    folder = edited("parts/latin.lp", "in_house(X,box(B)) ", "% ")
    puzzle = pz.Puzzle("sudoku", blank((4, 4)), encodings=str(folder))
    assert first_edited(puzzle) == str(folder / "parts/latin.lp")
    assert has_untold_edits(puzzle, make_job(puzzle, {}).library)
    kind = folder / "sudoku.lp"
    kind.write_text(kind.read_text().replace("row, column and box", "row and column"))
    assert not has_untold_edits(puzzle, make_job(puzzle, {}).library)
