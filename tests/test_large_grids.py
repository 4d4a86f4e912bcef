"""check, candidates and explain ask few questions of a large grid, and still answer rightly."""

from dataclasses import replace
from random import Random

import oracles as o
import pytest
from test_reasoning import caged

import pyclingo_puzzles as pz
from pyclingo_puzzles.engine.native import Native
from pyclingo_puzzles.engine.solving.shrinking import passing, shrink

FULL = o.shuffled_sudoku(Random(1), (4, 4))
HOUSES = o.houses(16, (4, 4))


@pytest.fixture
def searches(monkeypatch):
    """One item for each call of the solver."""
    calls, solve = [], Native.solve
    monkeypatch.setattr(Native, "solve", lambda *given: calls.append(1) or solve(*given))
    return calls


def twinned(side, pairs):
    """A Hitori whose only equal numbers are these cells and their right-hand neighbors."""
    grid = [[(r + c) % side + 1 for c in range(side)] for r in range(side)]
    twins = {(r, c + k): 100 + n for n, (r, c) in enumerate(pairs) for k in (0, 1)}
    return pz.Puzzle("hitori", o.put(grid, twins))


@pytest.mark.parametrize("empty", [0, 100])
def test_check_finds_each_repeat_without_a_question_for_it(searches, empty):
    random = Random(empty)
    slips = {x: random.randint(1, 16) for x in random.sample(o.cells(FULL), 12)}
    grid = o.put(FULL, dict.fromkeys(random.sample(o.cells(FULL), empty), 0) | slips)
    alike = (tuple(x for x in h if o.at(grid, x) == v) for h in HOUSES for v in range(1, 17))
    result = pz.check(grid)
    assert sorted(v.cells for v in result.violations) == sorted(x for x in alike if x[1:])
    assert (len(result.violations) > 10, len(searches) <= 3, result.warnings) == (True, True, ())


@pytest.mark.parametrize(
    ("rule", "columns"),
    [
        (":- #count { C : value((1,C),V), V < 4 } > 2.", "low"),
        (":- not 1 { value((1,1..16),1..3) } 2.", "low"),
        ("2 = { value((1,C),V) : digit(C), V = 1..3 }.", "low"),
        ("#const top = 3. :- #count { C : value((1,C),V), V <= top } != 2.", "low"),
        (":- #count { C : value((1,C),V), V < 4 } != 4.", "all"),
        (":- value((1,C),_) : digit(C).", "all"),
        ("low(C) :- value((1,C),V), V < 4. :- 3 { low(C) }.", "low"),
    ],
)
def test_a_count_that_is_too_high_names_only_what_it_counts(write, rule, columns):
    (violation,) = pz.check(FULL, rules=[write("my.lp", rule)]).violations
    row = [(1, c) for c, v in enumerate(FULL[0], 1) if v < 4 or columns == "all"]
    assert list(violation.cells) == row


def test_check_points_a_full_grid_that_is_no_sudoku_to_kind(cli, write, searches):
    grid = o.random_grid(Random(0), 16, 16, range(1, 17))
    path = write("grid.txt", "\n".join(" ".join(map(str, row)) for row in grid))
    done = cli("check", path, "--jobs", 1)
    assert (done.code, "--kind hitori" in done.err, len(searches) <= 3) == (1, True, True)
    assert not pz.check(grid, kind="sudoku").warnings
    with pytest.raises(pz.PuzzleError, match="--kind hitori"):
        pz.check([[1, 2, 3, 9], [2, 2, 4, 1], [1, 3, 4, 3], [1, 1, 2, 4]])


@pytest.mark.parametrize("pairs", [2, 8])
def test_forced_cells_are_settled_together(write, searches, pairs):
    places = [(r, c) for r in (2, 6, 10, 14) for c in (2, 8)][:pairs]
    puzzle = twinned(16, places)
    twins = [(r, c + k) for r, c in places for k in (0, 1)]
    rules = [write("my.lp", ":- shaded(X), number(X,V), V < 100.")]
    marks = pz.candidates(puzzle, rules=rules).candidates
    assert all(o.at(marks, x) == ((0, 1) if x in twins else (0,)) for x in o.cells(marks))
    assert len(searches) <= (2 if pairs == 2 else 30)
    result = pz.explain(puzzle, rules=rules)
    assert (list(result.ambiguous), len(result.additions)) == (twins, pairs)
    assert len(searches) <= (5 if pairs == 2 else 80)


@pytest.mark.parametrize("seed", range(6))
def test_what_is_spare_among_many_is_what_is_spare_alone(monkeypatch, seed):
    random = Random(seed)
    if seed % 3:
        solution = o.shuffled_sudoku(random, (2, 3))
        clues = caged(random, solution) if seed % 3 == 1 else ()
        if seed == 5:  # its rule reads what is not there, so each is asked about by itself
            seen = sum(v == max(solution[0][: k + 1]) for k, v in enumerate(solution[0]))
            clues = (pz.Clue("skyscrapers", tuple(o.cells(solution)[:6]), (seen,)),)
        puzzle = pz.Puzzle("sudoku", o.keep(solution, []), clues=clues)
        for cell in random.sample(o.cells(solution), 36):
            puzzle = replace(puzzle, grid=o.put(puzzle.grid, {cell: o.at(solution, cell)}))
            if pz.solve(puzzle).status == "unique":
                break
    else:
        puzzle = pz.generate("hitori", size=9, seed=seed).source
    singly = pz.explain(puzzle)
    monkeypatch.setattr("pyclingo_puzzles.tools.explain._MANY", 0)
    monkeypatch.setattr("pyclingo_puzzles.engine.solving.sparing._BUNDLE", 3)
    for strips in True, False:
        if not strips:
            monkeypatch.setattr(
                "pyclingo_puzzles.engine.solving.sparing.Rivals._look_in_strips", lambda *_: 0
            )
        together = pz.explain(puzzle)
        assert together.redundant == singly.redundant
        assert together.redundant_clues == singly.redundant_clues
    assert singly.redundant or singly.redundant_clues


def test_a_border_of_facts_is_no_change_of_solution(monkeypatch):
    monkeypatch.setattr("pyclingo_puzzles.tools.explain._MANY", 0)
    grid = (2, 2, 1), (2, 1, 2), (3, 3, 2)
    spare = [x for x in o.cells(grid) if len(o.hitori_solutions(o.put(grid, {x: 9}))) == 1]
    assert list(pz.explain(grid, kind="hitori", rules=["shaded((0,0))."]).redundant) == spare


def test_explain_asks_far_fewer_questions_than_a_hitori_has_cells(searches):
    puzzle = pz.generate("hitori", size=20, seed=1).source
    searches.clear()
    assert len(pz.explain(puzzle).redundant) > 100
    assert len(searches) < 80
    clash = {(9, 9): 21, (9, 10): 21, (9, 14): 21, (9, 15): 21}
    grid = o.put(twinned(20, []).grid, clash)
    searches.clear()
    result = pz.explain(grid, kind="hitori")
    assert list(result.conflict) == [r.cell for r in result.repairs] == list(clash)
    assert len(searches) < 200
    changed = {v: pz.solve(o.put(grid, {(9, 9): v}), kind="hitori") for v in range(1, 22)}
    assert list(result.repairs[0].values) == [v for v in changed if changed[v].solutions]


def test_a_grid_too_large_to_walk_still_gets_a_small_conflict(monkeypatch):
    monkeypatch.setattr("pyclingo_puzzles.tools.explain._MOST_ENTRIES", 0)
    solution = o.shuffled_sudoku(Random(0), (3, 3))
    result = pz.explain(o.put(solution, {(9, 9): solution[8][0], (1, 1): 0}))
    assert (len(result.conflict), (9, 9) in result.conflict) == (2, True)
    assert f"r9c9 both hold {solution[8][0]}" in result.reason
    doomed = pz.explain([[1, 2, 3, 0], [0] * 4, [0, 0, 0, 4], [0] * 4])
    assert "too large" in doomed.reason
    assert not o.small_solutions(o.keep(doomed.puzzle, doomed.conflict))


def test_a_count_makes_sure_of_its_grids_cell_by_cell(monkeypatch, edited):
    monkeypatch.setattr("pyclingo_puzzles.engine.solving.session._EASY", 1)
    assert pz.count([[0] * 4] * 4).count == 288
    gap = "{ value(X,V) : digit(V) } 1 :- cell(X). :- cell(X), not value(X,_), not rare(X).\n"
    gap += "rare((4,4)) :- value((1,1),1), value((1,2),2), value((1,3),3), value((2,1),3)."
    folder = edited("parts/latin.lp", "{ value(X,V) : digit(V) } = 1 :- cell(X).", gap)
    monkeypatch.setattr("pyclingo_puzzles.engine.solving.session._FEW", 1)
    with pytest.raises(pz.PuzzleError, match="0 values in r4c4"):
        pz.count([[0] * 4] * 4, encodings=folder)


def test_a_long_list_is_cut_down_in_few_questions():
    asked = []

    def refute(items):  # as clingo does: all up to the last one that matters
        asked.append(1)
        places = [k for k, x in enumerate(items) if x in (7, 3000, 9000)]
        return items[: places[-1] + 1] if len(places) == 3 else None

    assert shrink(list(range(10_000)), refute) == [7, 3000, 9000]
    assert len(asked) < 20
    assert list(passing(list(range(99)), lambda some: 40 not in some)) == [
        *range(40),
        *range(41, 99),
    ]
