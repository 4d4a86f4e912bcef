"""The shortcuts that come in once a search proves long, such as the totals of houses."""

import os
from dataclasses import replace
from random import Random

import oracles as o
import pytest
from test_variants import holds, walk

import pyclingo_puzzles as pz
from pyclingo_puzzles.engine import OutOfTime, Session
from pyclingo_puzzles.engine.solving import session
from pyclingo_puzzles.engine.solving.solver import for_long_search
from pyclingo_puzzles.options import make_job

SEEDS = int(os.environ.get("SEEDS", 0))
TWO_ROWS = "size: 9\narrow 2: r3c1 r3c2 r2c1-r2c9 r1c9-r1c1"  # they make 90, and no digit is 0


def at_once(puzzle, **options):
    """A session on the solver that a long search would move to."""
    job = make_job(puzzle, options)
    return Session(job, for_long_search(job), [])


def grids(live):
    return sorted(answer.grid for answer in live.solutions(0)[0])


def true_clue(random, grid, rule):
    """One that the grid obeys. Lines are long, and may cross themselves."""
    side = len(grid)
    while True:
        cells = walk(random, side, random.randint(2, side))
        if rule == "xv":
            cells = random.sample(o.cells(grid), 2)
        if rule in ("little-killer", "arrow", "region-sum-line") and random.random() < 0.6:
            cells += walk(random, side, random.randint(1, side))
            cells += [(cells[-1][0], c + 1) for c in range(random.choice((0, side - 1, side)))]
        digits = [o.at(grid, cell) for cell in cells]
        values = {"arrow": random.choice([(), (2,)]), "region-sum-line": ()}
        clue = pz.Clue(rule, tuple(cells), values.get(rule, (sum(digits),)))
        if rule == "arrow":
            places = random.sample(o.cells(grid), side * side)
            figures = list(map(int, str(sum(digits)))) if clue.values else [sum(digits)]
            bulb = [next((x for x in places if o.at(grid, x) == v), None) for v in figures]
            if None in bulb:
                continue
            clue = pz.Clue(rule, (*bulb, *cells), (len(bulb),) * len(clue.values))
        if (rule != "xv" or sum(digits) in (5, 10)) and holds(clue, grid):
            return clue


def clued(random, grid, count):
    rules = random.sample(["cage", "arrow", "little-killer", "region-sum-line", "xv"], 5)
    rules = rules[: random.choice((1, 2, 5))]
    clues = tuple(true_clue(random, grid, random.choice(rules)) for _ in range(count))
    return pz.Puzzle("sudoku", o.keep(grid, []), clues=clues)


@pytest.mark.parametrize("seed", range(SEEDS or 20))
def test_a_4x4_keeps_just_its_solutions(seed):
    random = Random(seed)
    puzzle = clued(random, random.choice(o.all_4x4()), random.randint(1, 4))
    live = at_once(puzzle)
    right = [g for g in o.all_4x4() if all(holds(clue, g) for clue in puzzle.clues)]
    assert (grids(live), live.job.warnings) == (sorted(right), ())


@pytest.mark.parametrize("seed", range(SEEDS or 7))
def test_a_larger_grid_keeps_the_solution_that_its_clues_came_from(seed):
    random = Random(seed)
    box = [(2, 3), (3, 3), (3, 3), (3, 4)][seed % 4]
    grid = o.shuffled_sudoku(random, box)
    puzzle = replace(clued(random, grid, 14), grid=o.erased(random, grid, len(grid)))
    live = at_once(puzzle)
    entries = [pz.Entry(cell, o.at(grid, cell)) for cell in o.cells(grid)]
    (found,), exhausted = live.solutions(2, entries)
    assert (found.grid, exhausted, live.job.warnings) == (grid, True, ())


def test_a_cell_that_two_houses_leave_out_counts_twice():
    puzzle = pz.parse("size: 4\nlittle-killer 16: r1c3 r2c3 r3c3 r4c1 r4c2 r4c4")
    right = [g for g in o.all_4x4() if g[3][2] == 2]  # 10 - 2 in the row, and in the column
    assert grids(at_once(puzzle)) == sorted(right)


@pytest.mark.parametrize("seed", range(4))
def test_calcudoku_keeps_its_solutions(seed):
    random = Random(seed)
    grid = random.choice(o.all_4x4())
    cages = [walk(random, 4, random.randint(2, 4)) for _ in range(5)]
    clues = tuple(pz.Clue("add", tuple(x), (sum(o.at(grid, c) for c in x),)) for x in cages)
    puzzle = pz.Puzzle("calcudoku", o.keep(grid, []), clues=clues)
    found = grids(at_once(puzzle))
    assert grid in found
    assert sorted(found) == sorted(pz.solve(puzzle, limit=0).solutions)


@pytest.mark.parametrize("options", [{}, {"clingo": ["--configuration=trendy"]}, {"threads": 2}])
def test_no_solution_is_lost_to_the_merging_of_equivalent_atoms(options):
    cages = "8: r1c2 r2c2 r2c3", "9: r3c2 r3c3 r2c3 r2c4", "13: r3c4 r2c4-r2c2", "4: r4c3 r4c2"
    clues = "".join(f"add {cage}\n" for cage in cages)
    puzzle = pz.parse(f"kind: calcudoku\n{clues}\n...1\n.4..\n...4\n...2")
    found = grids(at_once(puzzle, **options))
    assert [grid[2:] for grid in found] == [
        ((2, 1, 3, 4), (4, 3, 1, 2)),
        ((2, 3, 1, 4), (4, 1, 3, 2)),
    ]


@pytest.mark.parametrize(
    "text",
    [
        TWO_ROWS,
        "size: 9\nlittle-killer 100: r1c1-r1c9 r2c1-r2c8",  # at most 45 + 44
        # Five diagonals cover three boxes, which leaves 110 for twelve cells.
        "size: 9\n"
        + "".join(
            f"little-killer 49: {ends}\n"
            for ends in ("r1c1-r9c9", "r1c2-r8c9", "r1c3-r7c9", "r2c1-r9c8", "r3c1-r9c7")
        ),
        # The cages cover the top two rows but for r1c9, which would have to hold 10.
        "size: 9\n"
        + "".join(f"cage 19: r1c{c} r1c{c + 1} r2c{c} r2c{c + 1}\n" for c in (1, 3, 5, 7))
        + "cage 4: r2c9",
    ],
)
def test_the_totals_of_houses_spare_the_search(text):
    puzzle = pz.parse(text)
    assert at_once(puzzle).solutions(1, budget=5000) == ([], True)


def test_every_way_of_solving_moves_on():
    puzzle = pz.parse(TWO_ROWS)
    for _ in range(3):  # by itself, and then on a warm solver
        assert pz.solve(puzzle, timeout=30).status == "none"
    assert pz.count(puzzle, timeout=30).status == "none"
    assert 1500 <= pz.solve(puzzle, stats=True, timeout=30).stats["conflicts"] < 3000


def test_a_conflict_is_found_among_sums_that_only_the_totals_refute():
    puzzle = pz.parse(TWO_ROWS + "\ncage 3: r9c1 r9c2")
    result = pz.explain(puzzle, timeout=60)
    assert not result.timed_out
    assert result.conflict_clues == result.repair_clues == puzzle.clues[:1]


def test_a_solution_found_before_the_move_is_kept_if_time_runs_out(monkeypatch):
    def late(*_):
        raise OutOfTime

    monkeypatch.setattr(session, "for_long_search", late)
    puzzle = pz.parse("size: 9\ncage 10: r1c1 r1c2")
    job = make_job(puzzle, {})
    found, exhausted = Session.fresh(job).solutions(0)
    assert found
    assert not exhausted


def test_an_edit_switches_them_off(edited):
    folder = edited("rules/cage.lp", "!= S.", "> S.")
    cages = ((1, 1), (1, 2)), ((1, 3), (1, 4))
    puzzle = pz.Puzzle(
        "sudoku", ((0,) * 4,) * 4, clues=tuple(pz.Clue("cage", x, (7,)) for x in cages)
    )
    live = at_once(puzzle, encodings=folder)
    assert len(live.solutions(0)[0]) == 288
    assert any("cage-totals.lp: this shortcut is off" in text for text in live.job.warnings)


def test_they_stay_out_where_the_rules_guess_the_houses(write):
    rule = write("guess.lp", "{ in_house(X,extra) : cell(X) } = 4.")
    job = make_job([[0] * 4] * 4, {"rules": ["cage", rule], "kind": "sudoku"})
    assert len(job.program.for_long_searches.shortcuts) == len(job.program.shortcuts)


def test_a_cell_in_no_house_still_counts(edited):
    folder = edited("parts/latin.lp", "in_house(X,box(B))        :- in_box(X,B).", "")
    text = (
        (folder / "parts/latin.lp")
        .read_text()
        .replace(" :- cell((R,C)).", " :- cell((R,C)), R+C > 2.")
    )
    (folder / "parts/latin.lp").write_text(text)
    clue = pz.Clue("little-killer", ((1, 1), (1, 2), (1, 3)), (7,))
    puzzle = pz.Puzzle("sudoku", ((0, 0, 0), (0, 0, 0), (0, 0, 0)), box=(1, 3), clues=(clue,))
    live = at_once(puzzle, encodings=folder)
    assert not any("shortcut" in text for text in live.job.warnings)
    assert len(live.solutions(0)[0]) == pz.count(puzzle, encodings=folder).count > 0
