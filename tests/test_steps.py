from dataclasses import replace
from random import Random

import oracles as o
import pytest

import pyclingo_puzzles as pz
from pyclingo_puzzles.options import make_job
from pyclingo_puzzles.rulebook import techniques
from pyclingo_puzzles.tools.walking.path import path
from pyclingo_puzzles.tools.walking.wording import Teller

EMPTY_4, EMPTY_9 = ((0,) * 4,) * 4, ((0,) * 9,) * 9


def assert_sound(result, solutions):
    for step in result.steps:
        assert step.reason.endswith(".")
        assert step.placed or step.removed or (step.technique, solutions) == ("contradiction", [])
        assert len(step.reason.split()) <= 85 and "{" not in step.reason
        for solution in solutions:
            assert all(o.at(solution, x) == v for x, v in step.placed), step
            assert all(o.at(solution, x) != v for x, v in step.removed), step
    if len(solutions) == 1:
        start = result.puzzle if result.kind == "sudoku" else o.keep(result.puzzle, ())
        placed = [entry for step in result.steps for entry in step.placed]
        assert (o.put(start, placed), result.stopped) == (solutions[0], None)
        assert len(placed) == len(o.cells(start)) - len(o.givens(start))
    else:
        assert ("several solutions" if solutions else "no solution") in result.stopped


@pytest.mark.parametrize("shape", [(1, 1), (1, 2), (1, 3), (1, 5), (4, 1), (2, 2), (2, 4), (4, 4)])
def test_hitori_paths_are_sound(shape):
    random = Random(str(shape))
    for _ in range(10):
        grid = o.random_grid(random, *shape, range(1, max(shape) + 2))
        assert_sound(pz.steps(grid, kind="hitori"), o.hitori_solutions(grid))


@pytest.mark.parametrize(
    ("rule", "holds"),
    [
        ("", lambda s: True),
        (":- value((1,1),V), value((4,4),W), V <= W.", lambda s: s[0][0] > s[3][3]),
        (":- #sum { V,R : value((R,R),V) } != 10.", lambda s: sum(s[k][k] for k in range(4)) == 10),
        ("1 { pick(1..2) } 1. :- pick(V), not value((2,2),V).", lambda s: s[1][1] < 3),
    ],
)
def test_sudoku_paths_are_sound_under_any_rule(write, rule, holds):
    random, rules, used = Random(rule), [write("my.lp", rule)], set()
    for _ in range(12):
        grid = o.erased(
            random, random.choice(o.small_solutions(EMPTY_4, holds)), random.randint(2, 6)
        )
        result = pz.steps(grid, rules=rules)
        assert_sound(result, o.small_solutions(grid, holds))
        used |= {step.technique for step in result.steps}
    assert any("constraint" in name or name == "suppose" for name in used) == bool(rule)


def test_neighbor_techniques():
    used = set()
    for made in pz.generate("sudoku", size=6, count=6, seed=1, rules=["consecutive-neighbors"]):
        result = pz.steps(made)
        assert_sound(result, made.solutions)
        used |= {step.technique for step in result.steps}
    assert {"no-partner", "only-partner"} <= used


def position(removed):
    """What the easiest technique makes of an empty 9x9 with these candidates gone."""
    job = make_job(EMPTY_9, {})
    with path(job) as walk:
        told, literals = Teller(walk), [-x for x in walk.slots.entries_of(removed)]
        walk.position.settle(literals)
        told.position.settle(literals)
        walk.advance()
        return told.step(walk.moves[0])


def only(cell, *values):
    return [(cell, v) for v in range(1, 10) if v not in values]


def in_row(row, value, *columns):
    return [((row, c), value) for c in range(1, 10) if c not in columns]


def in_column(column, value, *rows):
    return [((r, column), value) for r in range(1, 10) if r not in rows]


@pytest.mark.parametrize(
    ("technique", "removed", "expected"),
    [
        ("hidden-single-in-line", in_row(1, 5, 4), ((1, 4), 5)),
        ("naked-single", only((2, 2), 7), ((2, 2), 7)),
        ("locked-candidates", in_row(1, 5, 1, 2), ((2, 3), 5)),
        ("naked-pair", only((1, 1), 1, 2) + only((1, 9), 1, 2), ((1, 5), 2)),
        ("hidden-pair", in_row(1, 1, 1, 9) + in_row(1, 2, 1, 9), ((1, 9), 3)),
        ("naked-triple", only((1, 1), 1, 2) + only((1, 5), 2, 3) + only((1, 9), 1, 3), ((1, 2), 3)),
        (
            "hidden-triple",
            in_row(1, 1, 1, 5) + in_row(1, 2, 5, 9) + in_row(1, 3, 1, 9),
            ((1, 5), 9),
        ),
        ("x-wing", in_row(1, 5, 1, 9) + in_row(5, 5, 1, 9), ((9, 1), 5)),
        ("x-wing", in_column(1, 5, 1, 9) + in_column(5, 5, 1, 9), ((1, 9), 5)),
        ("turbot-fish", in_row(1, 5, 1, 8) + in_row(5, 5, 1, 9), ((2, 9), 5)),
        ("xy-wing", only((1, 1), 1, 2) + only((1, 9), 1, 3) + only((9, 1), 2, 3), ((9, 9), 3)),
        (
            "swordfish",
            in_row(1, 5, 1, 4, 7) + in_row(4, 5, 1, 4, 7) + in_row(7, 5, 1, 4, 7),
            ((9, 4), 5),
        ),
    ],
)
def test_each_sudoku_technique_finds_its_pattern(technique, removed, expected):
    step = position(removed)
    assert step.technique == technique
    assert expected in step.placed + step.removed
    assert "{" not in step.reason


def test_every_hitori_technique_is_used():
    used = set()
    for made in pz.generate("hitori", size=7, count=40, seed=1):
        result = pz.steps(made)
        assert_sound(result, made.solutions)
        used |= {step.technique for step in result.steps}
    job = make_job(made, {})
    names = {t.name for t in techniques.load(job.library, job.program.sources)}
    assert used == {*names, "suppose"}


def test_a_technique_is_not_used_once_an_edit_makes_it_unsound(edited):
    rule = ":- adjacent(X,Y), X < Y, shaded(X), shaded(Y)."
    folder = edited("hitori.lp", rule, "")
    grid = [[1, 2, 1], [3, 4, 5]]
    assert pz.steps(grid).steps[0].technique == "between-equals"
    result = pz.steps(grid, encodings=folder)
    assert_sound(result, pz.solve(grid, encodings=folder, limit=0).solutions)
    assert not result.steps


def test_a_users_technique_is_used_only_where_it_is_proved(edited, root):
    folder = edited("sudoku.lp", "#show value/2.", "#show value/2.")
    (folder / "techniques/sudoku/guess.lp").write_text(
        "% Guess.\n%! weight: 0.5\n\nplace(guess(X),X,V) :- candidate(X,V).\n"
    )
    (folder / "techniques/sudoku/mine.lp").write_text(
        "% Mine.\n%! weight: 0.6\n%! last(X): {X} has one digit left.\n\n"
        "place(last(X),X,V) :- candidate(X,V), 1 = #count { W : candidate(X,W) }.\n"
        "uses(last(X),X) :- place(last(X),_,_).\n"
    )
    made = pz.generate("sudoku", size=4, seed=1)
    result = pz.steps(made, encodings=folder)
    assert_sound(result, made.solutions)
    assert {step.technique for step in result.steps} == {"mine"}
    assert "has one digit left. So r" in result.steps[0].reason


def test_hints_alone_finish_a_hard_puzzle(root):
    puzzle = pz.load(root / "instances/sudoku/hard.txt")
    solution, techniques_met = pz.solve(puzzle).solutions[0], set()
    while steps := pz.steps(puzzle, next=True).steps:
        (hint,) = steps
        (entry,) = hint.placed
        assert o.at(solution, entry.cell) == entry.value
        techniques_met.add(hint.technique)
        puzzle = replace(puzzle, marks=(*puzzle.marks, entry))
    assert o.put(puzzle.grid, puzzle.marks) == solution
    assert techniques_met & {"x-wing", "turbot-fish", "xy-wing", "swordfish"}


def test_a_hint_points_at_a_mistake(root):
    puzzle = pz.load(root / "instances/sudoku/easy.txt")
    solution = pz.solve(puzzle).solutions[0]
    right, wrong = [x for x in o.cells(solution) if not o.at(puzzle.grid, x)][:2]
    marks = pz.Entry(right, o.at(solution, right)), pz.Entry(wrong, o.at(solution, wrong) % 9 + 1)
    result = pz.steps(replace(puzzle, marks=marks), next=True)
    assert [(s.technique, s.cells, s.placed) for s in result.steps] == [("mistake", (wrong,), ())]
    (step,) = pz.steps(o.put(puzzle.grid, marks), next=True).steps  # typed with no brackets
    assert (step.technique, wrong in step.cells) == ("mistake", True)


@pytest.mark.parametrize(
    "request_",
    [
        {"kind": "sudoku"},
        {"kind": "hitori", "size": (6, 8)},
        {"kind": "sudoku", "rules": ["dutch-neighbors"], "grade": "medium"},
    ],
)
@pytest.mark.sweep
def test_turning_or_mirroring_keeps_the_score(request_):
    for made in pz.generate(request_.pop("kind"), count=2, seed=2, **request_):
        grids = made.puzzle, tuple(zip(*made.puzzle[::-1])), made.puzzle[::-1], made.puzzle
        results = [pz.grade(replace(made.source, grid=grid)) for grid in grids]
        assert len({(result.grade, result.score) for result in results}) == 1


def test_grades(root):
    easy, hard = (
        pz.grade(pz.load(root / f"instances/sudoku/{name}.txt")) for name in ("easy", "hard")
    )
    assert (easy.grade, hard.grade) == ("easy", "hard")
    assert easy.score < hard.score
    assert (pz.grade(EMPTY_4).status, pz.grade(EMPTY_4).grade) == ("multiple", None)


def test_a_wrong_entry_is_blamed_and_other_commands_say_that_they_ignore_it(cli, write):
    path = write("p.txt", "[1] . . 4\n. . [2] .\n. [3] . .\n. . . [4]\n")
    for command in "solve", "count", "candidates", "explain", "grade":
        done = cli(command, path)
        assert (done.code, "entries are ignored" in done.err) == (0, True)
    done = cli("steps", path)
    assert "status: none (no solution has these entries)" in done.out
    assert "The entry in r1c4 is wrong." in done.out
    assert done.err == ""
