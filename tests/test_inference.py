"""Deductions from the rules alone: the trail, the words for them, hints and the workload."""

import re
import shutil
from dataclasses import replace
from itertools import product
from random import Random

import clingo
import pytest
import side_oracles as so
from conftest import ROOT
from test_side_rules import SHIPPED

import pyclingo_puzzles as pz
from pyclingo_puzzles.engine.reasoning.reasoner import reasoner
from pyclingo_puzzles.options import make_job

KINDS = sorted(path.stem for path in (ROOT / "instances/kinds").glob("*.txt"))
CELLS = list(product((1, 2), (1, 2, 3)))


def example(kind):
    return pz.load(ROOT / f"instances/kinds/{kind}.txt")


def random_rules(random):
    """Helpers that may count, negate and depend on themselves, under a few constraints."""

    def literal():
        atom = random.choice([f"shaded({random.choice(CELLS)})", f"p({random.randint(1, 4)})"])
        return random.choice(["", "", "not "]) + atom

    def body():
        if random.random() < 0.7:
            return ", ".join(literal() for _ in range(random.randint(1, 3)))
        terms = "; ".join(f"{random.randint(-2, 4)},{k} : {literal()}" for k in range(4))
        return f"#sum {{ {terms} }} {random.choice(['<', '=', '!=', '>='])} {random.randint(0, 5)}"

    heads = [random.choice(["p({})", "p({})", "{{ p({}) }}"]).format(k) for k in (1, 2, 3, 4) * 2]
    rules = [f"{head} :- {body()}." for head in [*heads, "", "", ""]]
    return "\n".join(["{ shaded((1..2,1..3)) }.", *rules, "#show shaded/1."])


def shadings(text):
    control = clingo.Control(["0", "--eq=0", "--warn=none"])
    control.add(text)
    control.ground([("base", [])])
    with control.solve(yield_=True) as models:
        shown = [set(map(str, model.symbols(shown=True))) for model in models]
    return [{(r, c): int(f"shaded(({r},{c}))" in x) for r, c in CELLS} for x in shown]


def test_every_step_under_random_rules_holds_in_each_answer_set_of_plain_clingo():
    steps = 0
    for text in (random_rules(Random(seed)) for seed in range(120)):
        right = shadings(text)
        for step in pz.steps([[0] * 3] * 2, kind=text).steps if right else ():
            assert all(x[cell] == value for x in right for cell, value in step.placed), text
            steps += 1
    assert steps > 30


def test_the_trail_refutes_only_what_no_answer_set_has():
    refuted = 0
    for text in (random_rules(Random(seed)) for seed in range(200, 320)):
        right = shadings(text)
        with reasoner(make_job([[0] * 3] * 2, {"kind": text})) as found:
            for entry, (cell, value) in found.slots.choice.items():
                if found.trail.supposing(entry, 99).conflict:
                    assert not any(x[cell] == value for x in right), text
                    refuted += bool(right)
    assert refuted > 30


@pytest.mark.parametrize(
    ("old", "new"),
    [
        (":- on_loop(P), not traced(P).", ""),
        ("joined(P,Q) } > 2", "joined(P,Q) } > 4"),
        ("joined(P,Q) } < 2", "joined(P,Q) } < 1"),
    ],
)
@pytest.mark.parametrize("kind", ["slitherlink", "yajilin"])
def test_an_edit_to_the_loop_switches_off_what_rests_on_it(edited, kind, old, new):
    folder, steps = edited("parts/loop.lp", old, new), 0
    for seed in range(8):
        puzzle = so.random_puzzle(kind, Random(seed), (3, 3))
        true = set(pz.candidates(puzzle, encodings=folder).side_candidates)
        for step in pz.steps(puzzle, encodings=folder).steps if true else ():
            assert not true & {x._replace(value=1 - x.value) for x in step.placed_sides}
            steps += 1
    assert steps


@pytest.mark.parametrize("kind", KINDS)
def test_a_path_names_reasons_that_a_player_can_check(kind):
    result = pz.steps(example(kind))
    assert not result.stopped
    for step in result.steps:
        assert step.technique != "search" and step.cells
        for text in step.reason, *step.details:
            assert len(text.split()) <= 85
            assert not re.search(r"\.lp|another rule|[{}]|(the \w+ rule), \1", text)


def test_a_rule_with_no_name_is_told_by_its_comment(write):
    rule = write("my.lp", "% Mine.\n\n% The corner is even.\n:- value((1,1),V), V \\ 2 = 1.")
    step = pz.steps([[0] * 4] * 4, rules=[rule]).steps[0]
    assert 'the rule "The corner is even"' in step.reason and ".lp" not in step.reason


def test_a_cage_says_what_it_can_be():
    step = pz.steps(pz.parse("size: 9\ncage 4: r1c1 r1c2")).steps[0]
    assert step.reason.startswith("The cage 4 at r1c1 can only be 1 and 3.")


def test_a_loop_that_closes_early_is_one_idea():
    text = "kind: slitherlink\n+---+   +   +---+\n| .   .   .   .\n+---+   +   +   +\n"
    steps = pz.steps(pz.parse(text), up_to="easy").steps
    (step,) = (x for x in steps if x.placed_sides[0].side == ((1, 1), (1, 2)))
    assert (step.technique, step.placed_sides[0].value, step.details) == ("early-loop", 0, ())


def test_a_split_into_cases_comes_before_a_search():
    line = "8..........36......7..9.2...5...7.......457.....1...3...1....68..85...1..9....4.."
    puzzle = pz.parse(line)
    (solution,), steps = pz.solve(puzzle).solutions, pz.steps(puzzle, next=True).steps
    assert [step.technique for step in steps] == ["cases"]
    assert all(solution[r - 1][c - 1] != value for (r, c), value in steps[0].removed)
    assert all(len(text.split()) <= 85 for text in steps[0].details)


@pytest.mark.sweep
def test_most_grades_hold_without_techniques(tmp_path):
    bare = shutil.copytree(ROOT / "asp", tmp_path / "asp")
    shutil.rmtree(bare / "techniques")
    names = "sudoku/easy", "sudoku/6x6", "hitori/example", "variants/killer"
    puzzles = [*(pz.load(ROOT / f"instances/{x}.txt") for x in names), *map(example, KINDS)]
    pairs = [(pz.grade(x).grade, pz.grade(x, encodings=bare).grade) for x in puzzles]
    kept = [ours == theirs for ours, theirs in pairs if ours in ("easy", "medium")]
    assert len(kept) >= 8 and kept.count(True) >= 0.8 * len(kept)


@pytest.mark.parametrize("kind", ["nurikabe", "kuromasu", "star-battle", *SHIPPED])
def test_each_hint_leads_to_a_mark_for_a_player_who_leaves_out_the_blanks(kind):
    puzzle = example(kind)
    for _ in range(4):
        (hint,) = pz.steps(puzzle, next=True).steps
        marks, sides = ([x for x in xs if x.value] for xs in (hint.placed, hint.placed_sides))
        assert marks or sides
        assert "never shaded" not in hint.reason
        puzzle = replace(
            puzzle, marks=(*puzzle.marks, *marks), side_marks=(*puzzle.side_marks, *sides)
        )


def test_a_nudge_says_where_and_not_what(cli):
    puzzle = pz.parse("1.34\n3..2\n....\n....")
    (nudge,), (hint,) = (pz.steps(puzzle, next=True, nudge=x).steps for x in (True, False))
    assert (nudge.placed, nudge.removed, nudge.details) == ((), (), ())
    assert nudge.technique == hint.technique and hint.placed[0].cell in nudge.cells
    assert not re.search(r"\b\d\b", nudge.reason)
    assert "Look at" in cli("steps", ROOT / "instances/sudoku/hard.txt", "--next", "--nudge").out


def test_a_nudge_names_a_clue_and_not_a_part_of_its_rule():
    puzzle = pz.load(ROOT / "instances/kinds/nonogram.txt")
    assert "the line with the blocks" in pz.steps(puzzle, next=True, nudge=True).steps[0].reason


def test_a_shikaku_step_names_the_number_whose_rectangle_it_draws():
    first = pz.steps(pz.parse("kind: shikaku\n3..\n6..\n...")).steps[0]
    assert first.technique == "rectangles-left"
    assert re.search(r"the 3 in r1c1|the 6 in r2c1", first.reason)


def test_the_workload_grows_with_what_is_left_to_do():
    puzzle = pz.load(ROOT / "instances/sudoku/hard.txt")
    (solution,) = pz.solve(puzzle).solutions
    grids = (solution[:rows] + puzzle.grid[rows:] for rows in (9, 6, 3, 0))
    loads = [pz.grade(grid).workload for grid in grids]
    assert loads == sorted(set(loads)) and loads[0] > 0
