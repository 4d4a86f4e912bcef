"""Slitherlink, Yajilin, Shikaku, Nonogram and their parts, under plain clingo."""

import random
from dataclasses import replace
from pathlib import Path

import clingo
import pytest
import side_oracles as so

from pyclingo_puzzles.puzzle import Clue, Puzzle, Sign

ROOT = Path(__file__).parent.parent
SHIPPED = "slitherlink", "yajilin", "shikaku", "nonogram"


def including(name):
    return f'#include "{(ROOT / name).as_posix()}".\n'


def rules(kind):
    if kind == "dominoes":
        grid = including("asp/parts/grid.lp") + "#defined number/2."
        return so.DOMINOES.replace('#include "grid.lp".', grid)
    return including(f"asp/{kind}.lp")


def facts(puzzle):
    text = [f"grid{puzzle.size}."]
    text += (f"number({x},{n})." for x, n in so.numbers(puzzle).items())
    text += (f"sign({x},{sign})." for x, sign in puzzle.signs)
    for i, clue in enumerate(puzzle.clues, 1):
        text.append(f"clue({i},{clue.rule}).")
        text += (f"clue_cell({i},{k},{x})." for k, x in enumerate(clue.cells, 1))
        text += (f"clue_value({i},{k},{v})." for k, v in enumerate(clue.values, 1))
    return " ".join(text)


def grounded(text):
    messages = []
    control = clingo.Control(["0", "--eq=0"], logger=lambda _, message: messages.append(message))
    control.add(text)
    control.ground([("base", [])])
    assert not messages
    return control


def cells_of(symbol):
    return tuple(tuple(part.number for part in cell.arguments) for cell in symbol.arguments)


def answers(control, size):
    """One for each answer set, unprojected: a repeat would mean a free hidden atom."""
    found = []
    with control.solve(yield_=True) as models:
        for model in models:
            shown = {"shaded": [], "line": [], "border": []}
            for symbol in sorted(model.symbols(shown=True)):
                shown[symbol.name].append(cells_of(symbol))
            grid = so.shading(size, [cell for (cell,) in shown["shaded"]])
            found.append(so.Answer(grid, tuple(shown["line"]), tuple(shown["border"])))
    return sorted(found)


def refusals(control):
    atoms = control.symbolic_atoms.by_signature("malformed", 2)
    return [atom.symbol.arguments[1].string for atom in atoms]


@pytest.mark.parametrize("kind", so.KINDS)
def test_the_rules_agree_with_brute_force(kind):
    rng, counts = random.Random(1), set()
    for _ in range(100):
        puzzle = so.random_puzzle(kind, rng)
        control, expected = grounded(rules(kind) + facts(puzzle)), so.solutions(kind, puzzle)
        assert not refusals(control)
        assert answers(control, puzzle.size) == expected, facts(puzzle)
        counts.add(min(len(expected), 2))
    assert counts == {0, 1, 2}


@pytest.mark.parametrize("kind", ["slitherlink", "shikaku", "dominoes"])
def test_brute_force_skips_no_drawing_that_the_checker_accepts(kind):
    rng = random.Random(2)
    size = (1, 3) if kind == "slitherlink" else (2, 3)
    sides = so.all_sides(size) if kind == "slitherlink" else so.inner_sides(size)
    every = sorted(so.Answer(so.shading(size), (), drawn) for drawn in so.subsets(sides))
    for _ in range(5):
        puzzle = so.random_puzzle(kind, rng, size)
        assert so.solutions(kind, puzzle) == [x for x in every if so.is_solution(kind, puzzle, x)]


@pytest.mark.parametrize(
    ("layer", "size", "count"),
    [("border", (1, 1), 1), ("border", (3, 3), 213), ("line", (1, 4), 0), ("line", (4, 4), 213)],
)
def test_a_loop_part_allows_each_single_loop(layer, size, count):
    control = grounded(including(f"asp/parts/{layer}-loop.lp") + f"grid{size}. #show {layer}/2.")
    found = answers(control, size)
    assert found == sorted(so.drawings("yajilin" if layer == "line" else "slitherlink", size))
    assert len(found) == count


def test_a_kind_may_guess_its_regions():
    guess = "{ in_region(X,a; X,b) } :- cell(X). grid(2,2). #show border/2."
    found = answers(grounded(including("asp/parts/division.lp") + guess), (2, 2))
    every = so.cells((2, 2))
    halves = ([half, set(every) - set(half)] for half in so.subsets(every))
    assert [x.borders for x in found] == sorted(so.borders_of((2, 2), x) for x in halves)


def test_a_yajilin_sign_has_no_shading_and_no_line():
    control = grounded(rules("yajilin") + "grid(3,3). sign((2,2),block).")
    for name, arity in ("shaded", 1), ("line", 2):
        atoms = list(control.symbolic_atoms.by_signature(name, arity))
        assert len(atoms) == 8
        assert all((2, 2) not in cells_of(atom.symbol) for atom in atoms)


ROW = (1, 1), (1, 2), (1, 3)


def nonogram(line, *lengths):
    return Puzzle("nonogram", so.shading((2, 3)), clues=(Clue("blocks", line, lengths),))


def test_a_nonogram_line_may_be_listed_backwards():
    puzzle = Puzzle("nonogram", ((0,) * 4,), clues=(Clue("blocks", ((1, 4), *ROW[::-1]), (2, 1)),))
    assert answers(grounded(rules("nonogram") + facts(puzzle)), (1, 4)) == [
        (((1, 0, 1, 1),), (), ())
    ]


ARROW = Puzzle("yajilin", ((0, 0),), signs=(Sign((1, 1), "right"),))


@pytest.mark.parametrize(
    ("puzzle", "words"),
    [
        (ARROW, "an arrow needs a number"),
        (replace(ARROW, signs=(), zeros=((1, 1),)), "a number needs an arrow"),
        (replace(ARROW, grid=((1, 0),), signs=(Sign((1, 1), "block"),)), "a number needs an arrow"),
        (nonogram(ROW[:2], 1), "a whole row or column"),
        (nonogram(((1, 1), (1, 2), (2, 2)), 1), "a whole row or column"),
        (nonogram(ROW, 1, 0), "a 0 stands alone"),
    ],
)
def test_clues_that_were_typed_wrongly(puzzle, words):
    [refusal] = refusals(grounded(rules(puzzle.kind) + facts(puzzle)))
    assert words in refusal


@pytest.mark.parametrize("kind", SHIPPED)
def test_the_example_has_one_solution(kind):
    control = grounded(rules(kind) + including(f"instances/kinds/{kind}.lp"))
    [grid] = control.symbolic_atoms.by_signature("grid", 2)
    assert not refusals(control)
    assert len(answers(control, tuple(part.number for part in grid.symbol.arguments))) == 1
