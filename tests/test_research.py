"""Rival encodings and the route through CNF."""

import shutil
import subprocess
from itertools import product
from random import Random

import oracles as o
import pytest
from pysat.formula import CNF
from pysat.solvers import Minisat22

import pyclingo_puzzles as pz
from pyclingo_puzzles.options import WORKBENCH
from pyclingo_puzzles.tools import solve as solving

EMPTY_4 = ((0,) * 4,) * 4
SOUND = ("white_neighbors", "sandwich", "pair_isolation", "corners")
SHAPES = [(1, 1), (1, 2), (1, 3), (1, 4), (5, 1), (2, 2), (2, 4), (3, 3), (4, 4)]


def hitori_grids(seed, each):
    random = Random(str(seed))
    return [o.random_grid(random, *s, range(1, max(s) + 3)) for s in SHAPES for _ in range(each)]


@pytest.mark.parametrize(
    ("model", "switch"), list(product(("reach", "distance", "lazy"), (None, *SOUND)))
)
def test_every_model_and_sound_switch_gives_the_brute_force_answers(model, switch):
    options = {"kind": "hitori", "connectivity": model, "const": {switch: 1} if switch else None}
    for grid in hitori_grids((model, switch), 4):
        expected, result = o.hitori_solutions(grid), pz.solve(grid, limit=0, **options)
        assert (sorted(result.solutions), result.warnings) == (sorted(expected), ())
        assert (pz.count(grid, **options).count, result.exact) == (len(expected), True)


@pytest.mark.parametrize("engine", ["clingo", "cadical"])
def test_unique_cell_never_claims_unique(engine):
    const = {"unique_cell": 1, "connectivity": "distance"}
    for grid in hitori_grids(1, 3):
        expected = o.hitori_solutions(grid)
        result = pz.solve(grid, kind="hitori", const=const, engine=engine)
        assert result.status != "unique"
        assert bool(result.solutions) == bool(expected)
        assert set(result.solutions) <= set(expected)
        assert pz.count(grid, kind="hitori", const=const).exact == (not expected)


def test_other_tools_are_not_misled_by_research_constants():
    grid = [[1, 2, 3], [2, 3, 1], [3, 1, 2]]
    const = {"unique_cell": 1, "connectivity": "lazy"}
    assert pz.candidates(grid, kind="hitori", const=const).status == "multiple"
    assert (
        pz.check(grid, [[0, 1, 0], [1, 0, 0], [0] * 3], kind="hitori", const=const).status
        == "broken"
    )


def test_lazy_stands_aside_for_a_grid_that_it_does_not_know(write):
    rules = [write("my.lp", "adjacent((1,2),(2,1)). adjacent((2,1),(1,2)).")]
    reach, lazy = (
        pz.count([[1, 2, 3], [4, 5, 6]], kind="hitori", rules=rules, connectivity=way)
        for way in ("reach", "lazy")
    )
    assert lazy.count == reach.count != len(o.hitori_solutions([[1, 2, 3], [4, 5, 6]]))
    assert "lazy connectivity" in " ".join(lazy.warnings)


def test_stats():
    grid = [[5 * r + c + 1 for c in range(5)] for r in range(3)]
    reach, distance, lazy = (
        pz.count(grid, kind="hitori", connectivity=model, stats=True).stats
        for model in ("reach", "distance", "lazy")
    )
    assert distance["atoms"] > reach["atoms"] > lazy["atoms"]
    assert lazy["lazy_rounds"] > reach["lazy_rounds"] == 0
    assert (
        min(reach[key] for key in ("grounding_seconds", "solving_seconds", "rules", "choices")) > 0
    )


def models(text, side=4):
    """Every model of a DIMACS file, read by the documented variable map."""
    with Minisat22(bootstrap_with=CNF(from_string=text).clauses) as solver:
        true = [[x - 1 for x in model[: side**3] if x > 0] for model in solver.enum_models()]
    return [
        o.put(
            [[0] * side] * side,
            {(x // side**2 + 1, x // side % side + 1): x % side + 1 for x in model},
        )
        for model in true
    ]


@pytest.mark.parametrize(
    ("rule", "holds"),
    [
        ("", lambda s: True),
        ("consecutive-neighbors", lambda s: not o.lonely(s, o.consecutive)),
        (":- #sum { V,R : value((R,R),V) } != 10.", lambda s: sum(s[k][k] for k in range(4)) == 10),
        (
            ":- #sum { V,1 : value((1,1),V); -V,2 : value((2,3),V) } > 0.",
            lambda s: s[0][0] <= s[1][2],
        ),
        ("bad :- value((1,1),1), not bad.", lambda s: s[0][0] != 1),
        ("low :- value((1,1),1..2). :- not low.", lambda s: s[0][0] < 3),
        ("value((1,1),3).", lambda s: s[0][0] == 3),
        (":- #max { V : value((1,1..2),V) } = 4.", lambda s: 4 not in s[0][:2]),
    ],
)
def test_the_models_of_the_cnf_are_exactly_the_solutions(write, rule, holds):
    rules, random = [rule if rule.startswith("consec") else write("my.lp", rule)], Random(rule)
    for left in 0, 1, 3, 16:
        grid = o.erased(random, random.choice(o.all_4x4()), left)
        expected = sorted(o.small_solutions(grid, holds))
        assert sorted(models(pz.convert(grid, "cnf", rules=rules))) == expected
        for engine in "minisat", "cadical":
            result = pz.solve(grid, rules=rules, engine=engine, limit=0)
            assert (sorted(result.solutions), result.exact) == (expected, True)


def test_cnf_of_counting_constraints(root):
    puzzle = pz.load(root / "instances/variants/killer.txt")
    assert pz.solve(puzzle, engine="minisat").solutions == pz.solve(puzzle).solutions
    grid = o.erased(Random(1), o.shuffled_sudoku(Random(1), (4, 4)), 150)
    assert set(models(pz.convert(grid, "cnf"), 16)) == set(pz.solve(grid, limit=0).solutions)


@pytest.mark.parametrize(
    ("rule", "words"),
    [
        ("a ; b.", "disjunction"),
        ("#edge (X,Y) : adjacent(X,Y), value(X,1).", "#edge"),
    ],
)
def test_what_cannot_be_compiled_is_refused_by_name(write, rule, words):
    with pytest.raises(pz.PuzzleError, match=words):
        pz.convert(EMPTY_4, "cnf", rules=[write("my.lp", rule)])


def test_a_recursive_rule_has_the_same_models_as_clauses():
    wet = "wet((1,1)). wet(Y) :- wet(X), adjacent(X,Y), value(Y,V), V > 2. :- not wet((2,3))."
    found = pz.solve(EMPTY_4, rules=[wet], limit=0, engine="minisat").solutions
    assert 0 < len(found) < 288
    assert sorted(found) == sorted(pz.solve(EMPTY_4, rules=[wet], limit=0).solutions)


def test_walksat_says_solved_or_unknown():
    grid = o.erased(Random(1), o.shuffled_sudoku(Random(1), (3, 3)), 15)
    first, again, other = (pz.solve(grid, engine="walksat", seed=seed) for seed in (1, 1, 2))
    assert first.status == "solved"
    assert o.sudoku_ok(first.solutions[0], (3, 3))
    assert o.fits(first.solutions[0], grid)
    assert first.solutions == again.solutions != other.solutions
    assert pz.solve(grid, engine="walksat", flips=1, restarts=0).status == "unknown"
    assert pz.solve(o.put(EMPTY_4, {(1, 1): 1, (1, 2): 1}), engine="walksat").status == "unknown"
    assert pz.solve(o.all_4x4()[0], engine="walksat").status == "solved"


def literals(solution):
    return [
        (k * 4 + v) * (1 if o.at(solution, x) == v else -1)
        for k, x in enumerate(o.cells(solution))
        for v in (1, 2, 3, 4)
    ]


@pytest.mark.parametrize(
    "layout",
    [
        "c 12 conflicts\ns SATISFIABLE\nv {all}\nv 0\n",
        "SAT\n{all} 0\n",
        "Z-Chaff Version: 2007\n64 variables\nInstance Satisfiable\n{all} Random Seed Used"
        "\t0\nMax Decision Level\t3\nRESULT:\tSAT\n",
        "tries\n 1 2 3\nBegin assign with lowest # bad = 0\n {all}\nEnd assign"
        "\n 5 6\nASSIGNMENT FOUND\n",
        "ASSIGNMENT FOUND\n{each}",
    ],
)
def test_outside_answers_are_read_and_checked(write, layout):
    solution = o.all_4x4()[9]
    words = literals(solution)
    text = layout.format(all=" ".join(map(str, words)), each="".join(f"v {x}\n" for x in words))
    result = pz.solve(EMPTY_4, sat_model=write("model.txt", text))
    assert (result.status, result.solutions) == ("solved", (solution,))
    with pytest.raises(pz.PuzzleError, match="not a solution"):
        pz.solve(o.put(EMPTY_4, {(1, 1): solution[0][1]}), sat_model=write("model.txt", text))


def test_an_outside_unsat_is_not_our_proof(write):
    assert pz.solve(EMPTY_4, sat_model=write("model.txt", "s UNSATISFIABLE\n")).status == "unknown"
    with pytest.raises(pz.PuzzleError, match="0 digits in r1c2"):
        pz.solve(EMPTY_4, sat_model=write("model.txt", "v 1 -2 0\n"))


@pytest.mark.skipif(not shutil.which("cadical"), reason="needs the cadical program")
def test_the_cadical_program_solves_our_cnf(cli, root, tmp_path, write):
    puzzle = root / "instances/variants/consecutive-neighbors.txt"
    assert cli("convert", puzzle, "--to", "cnf", "-o", tmp_path / "p.cnf").code == 0
    answer = subprocess.run(
        ["cadical", tmp_path / "p.cnf"], capture_output=True, check=False
    ).stdout
    (record,) = cli("solve", puzzle, "--sat-model", write("answer.txt", answer), "--json").records
    assert record["solutions"] == cli(puzzle, "--json").records[0]["solutions"]


@pytest.mark.parametrize("tool", [pz.solve, pz.count])
def test_a_time_out_after_a_hiding_search_is_not_a_proof_of_none(write, monkeypatch, tool):
    # The only solutions shade a number with no twin, so unique_cell hides them all.
    options = {"kind": "hitori", "rules": [write("my.lp", ":- not shaded((1,1)).")]}
    options["const"] = {"unique_cell": 1}
    assert tool([[1, 2], [3, 4]], **options).status == "solved"

    def late(job, *arguments):
        job.clock.cancel()
        return unhidden(job, *arguments)

    unhidden = solving._unhidden
    monkeypatch.setattr(solving, "_unhidden", late)
    WORKBENCH.forget()
    result = tool([[1, 2], [3, 4]], **options)
    assert (result.status, result.exact, result.timed_out) == ("unknown", False, True)
