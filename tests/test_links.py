"""A link opens as the same puzzle or is refused, and its text is true."""

import json
from collections import Counter
from dataclasses import replace
from random import Random

import oracles as o
import pytest
from test_variants import PLACED, WHOLE_GRID, holds, link, random_clue

import pyclingo_puzzles as pz

HITORI = (2, 4, 1, 3), (2, 2, 4, 1), (1, 3, 4, 3), (1, 1, 2, 4)
SOLUTION = o.all_4x4()[9]
DIGITS = "".join(str(v) for row in SOLUTION for v in row)


def puzzle(*lines, size=4):
    return pz.parse("\n".join([f"size: {size}", *lines, ""]))


def written(*lines, size=4, **options):
    return json.loads(pz.convert(puzzle(*lines, size=size), "fpuzzles-json", **options))


def solutions(source, **options):
    result = pz.solve(source, limit=0, **options)
    assert not [warning for warning in result.warnings if ".lp" in warning]
    return set(result.solutions)


def test_any_clues_come_back_with_the_same_solutions_or_are_refused():
    random, seen, kept = Random(5), Counter(), set()
    held = [rule for rule in PLACED if rule not in ("less", "skyscrapers")]  # always refused
    for first in held * 3:
        answer, clues = random.choice(o.all_4x4()), []
        for rule in dict.fromkeys([first, *random.sample(held, random.randint(0, 2))]):
            tries = [random_clue(random, rule, 4, random.random() < 0.85) for _ in range(30)]
            clues.append(next((clue for clue in tries if holds(clue, answer)), tries[0]))
        if random.random() < 0.2:
            clues[0] = replace(clues[0], values=(random.randint(-1, 1),))
        rules = random.sample(list(WHOLE_GRID), random.random() < 0.2)
        source = pz.Puzzle("sudoku", o.erased(random, answer, 1), tuple(rules), clues=tuple(clues))
        try:
            text = pz.convert(source, random.choice(["fpuzzles", "sudokupad", "fpuzzles-json"]))
        except pz.PuzzleError as error:
            assert any(f"'{clue}'" in str(error) for clue in clues)
            seen["refused"] += 1
            continue
        again = pz.parse(text)
        found, fitting = solutions(again), o.small_solutions(source.grid)
        if rules:  # a negative rule looks at the clues, which its plain checker does not
            expected = solutions(source)
        else:
            expected = {s for s in fitting if all(holds(clue, s) for clue in clues)}
        assert (found, again.warnings) == (expected, ()), source
        seen["solvable"] += bool(found)
        kept |= {clue.rule for clue in clues}
    assert kept == set(held)
    assert min(seen["refused"], seen["solvable"]) > 10


@pytest.mark.parametrize(
    ("lines", "words"),
    [
        ("white-dot: r1c1 r1c3", "do not share a side"),
        ("black-dot: r1c1 r2c2", "do not share a side"),
        ("xv 5: r1c1 r4c4", "do not share a side"),
        ("quadruple 1: r1c1-r1c4", "around one corner"),
        ("arrow 2: r1c2 r1c1 r2c1-r2c4", "left to right"),
        ("arrow 2: r1c1 r1c3 r2c3-r2c1", "left to right"),
        ("arrow: r1c1 r3c3", "do not touch"),
        ("arrow: r1c1 r1c2 r1c1", "twice"),
        ("between-line: r1c1", "one cell"),
        ("thermometer: r1c1 r1c3", "do not touch"),
        ("white-dot 0: r1c1 r1c2", "too small"),
        ("cage 0: r1c1 r1c2", "too small"),
        ("little-killer 0: r1c2 r2c1", "too small"),
        ("white-dot: r1c1 r1c2\nblack-dot: r1c2 r1c1", "would hide"),
        ("sandwich 0: r1c1-r4c1\nlittle-killer 6: r1c2-r3c4", "would hide"),
        ("whispers 2: r1c1 r1c2\nwhite-dot 3: r1c1 r1c2", "no free place"),
    ],
)
def test_what_the_picture_would_change_is_refused(lines, words):
    with pytest.raises(pz.PuzzleError, match=f"cannot hold .*{words}"):
        written(lines)


@pytest.mark.parametrize(("line", "words"), [("arrow: r1c1", "shaft"), ("clone: r1c1", "as many")])
def test_a_malformed_clue_is_refused_even_with_a_solution(line, words):
    with pytest.raises(pz.PuzzleError, match=words):
        written(line, solution=SOLUTION)


@pytest.mark.parametrize(
    ("lines", "said", "unsaid"),
    [
        ("whispers: r1c1 r1c2", "green line differ by at least 3.", "number"),
        ("whispers 4: r1c1 r1c2", "green line with a number", "plain"),
        ("rules: negative-black-dots\nblack-dot 3: r1c1 r1c2", "is 3 times the other", "double"),
        (
            "rules: negative-black-dots\nblack-dot 3: r1c1 r1c2\nblack-dot: r3c1 r3c2",
            "is 2 or 3 times the other",
            "Not all",
        ),
        ("rules: negative-black-dots", "neither digit is double", "times"),
        ("black-dot: r1c1 r1c2", "Not all black dots", "number"),
        ("white-dot: r1c1 r1c2", "Not all white dots", "number"),
        ("rules: non-consecutive\nwhite-dot: r1c1 r1c2", "All white dots are given", "Not all"),
        ("rules: non-consecutive\nwhite-dot 2: r1c1 r1c2", "Not all white dots with", "All white"),
        ("rules: non-consecutive", "do not hold consecutive", "dot"),
        ("xv 5: r1c1 r1c2", "Not all Xs", "All Xs"),
        ("rules: negative-xv\nxv 5: r1c1 r1c2", "All Xs", "Not all"),
        ("sandwich 0: r1c1-r1c6", "the 1 and the 6", "highest"),
        ("arrow: r1c1-r1c3", "circle", "pill"),
        ("arrow 2: r1c1-r1c6", "left to right", "111"),
        ("cage 4: r1c1 r1c2", "cage", "r1c1"),
        (
            "cage 4: r1c1 r3c3",
            "One cage is made of r1c1 and r3c3. The total of r1c1 and r3c3 is 4.",
            "{",
        ),
        ("clone: r1c1 r1c2 r3c4 r3c5", "grey shapes", "r1c1"),
        ("clone: r1c1 r1c2 r3c5 r3c4", "of r1c1 and r1c2 is r3c5 and r3c4, in that order", "{"),
        ("renban: r1c1 r1c2\nrenban: r1c2 r2c2", "runs through r1c2 and r2c2", "{"),
        ("arrow: r1c1-r1c3\narrow: r1c1-r3c1", "arrow", "r1c1"),
        ("thermometer: r1c1 r1c2\nodd: r1c1", "circle is in r1c1", "{"),
    ],
)
def test_the_text_is_true_of_this_puzzle(lines, said, unsaid):
    text = written(lines, size=6)["ruleset"]
    assert said in text
    assert unsaid not in text


def test_a_whisper_shows_its_number():
    [label] = written("whispers 4: r1c1-r1c3", "whispers: r5c1 r5c2", "xv 10: r1c1 r1c2", size=9)[
        "text"
    ]
    assert (label["value"], label["cells"]) == ("4", ["R1C2", "R1C3"])


def test_lines_and_clones_are_told_apart():
    lines = [f"{rule}: r{r}c1 r{r}c2" for r, rule in enumerate(["renban", "whispers"], 1)]
    lines += "region-sum-line: r3c3 r3c4", "clone: r5c1 r6c4", "clone: r4c6 r1c5"
    document = written(*lines, size=6)
    assert len({line["outlineC"] for line in document["line"]}) == 3
    for words in "pink line", "green line", "blue line", "red shapes", "yellow shapes":
        assert words in document["ruleset"]
    a, b, c, d = (o.at(document["grid"], x)["c"] for x in [(5, 1), (6, 4), (4, 6), (1, 5)])
    assert a == b != c == d
    assert pz.parse(json.dumps(document)).warnings == ()


def test_entries_that_fill_the_grid_are_not_taken_for_the_solution():
    marks = tuple(pz.Entry(x, 1) for x in o.cells(SOLUTION)[1:])
    source = pz.Puzzle("sudoku", o.keep(SOLUTION, {(1, 1)}), marks=marks)
    document = json.loads(text := pz.convert(source, "fpuzzles-json"))
    assert not all("value" in square for row in document["grid"] for square in row)
    assert pz.parse(text) == source


def test_the_author_goes_both_ways():
    text = pz.convert(replace(puzzle(), author="Zoë"), "sudokupad")
    assert pz.parse(text).author == "Zoë"


def test_a_named_rule_keeps_its_constant_beside_a_rule_file(write):
    own = write("own.lp", "% The corner is not {k}.\n#const k = 1.\n:- value((1,1),k).")
    document = written(rules=["dutch-neighbors", own], const={"gap": 2, "k": 3})
    again = pz.parse(json.dumps(document))
    assert (again.rules, again.const) == (("dutch-neighbors",), (("gap", "2"),))
    assert "The corner is not 3." in again.warnings[0]


def test_a_rule_file_may_have_say_tags(write):
    rule = "%! say: No corner holds {N : grid(N,N)}.\n\n:- value((1,1),N), grid(N,N)."
    assert "No corner holds 4." in written(rules=write("own.lp", rule))["ruleset"]
    with pytest.raises(pz.PuzzleError, match=r"bad\.lp: in a 'say' tag"):
        written(rules=write("bad.lp", rule.replace("N,N)}", "N,}")))


@pytest.mark.parametrize(
    ("name", "old", "new", "refused"),
    [
        ("rules/cage.lp", "!= S", "> S", True),
        ("parts/clues.lp", "X < Y,", "X < Y, V > 1,", True),
        ("parts/latin.lp", "in_house(X,box(B)) ", "% ", True),
        ("rules/diagonals.lp", '#include "rising-diagonal.lp".', "", True),
        ("rules/cage.lp", "% Input", "% What it reads", False),
        ("rules/thermometer.lp", "V >= W", "V > W", False),
    ],
)
def test_an_edit_to_a_rule_in_force_is_refused(edited, name, old, new, refused):
    lines, folder = ("rules: diagonals", "cage 4: r2c2 r2c3"), edited(name, old, new)
    if refused:
        with pytest.raises(pz.PuzzleError, match=f"cannot hold the rules of .*{name[-7:]}"):
            written(*lines, encodings=folder)
    else:
        assert written(*lines, encodings=folder) == written(*lines)


def test_puzz_link_refuses_an_edit_too(edited):
    folder = edited("parts/latin.lp", "in_house(X,box(B)) ", "% ")
    with pytest.raises(pz.PuzzleError, match="not ours"):
        pz.convert(puzzle(), "puzzlink", encodings=folder)
    assert pz.convert(HITORI, "puzzlink", encodings=folder) == pz.convert(HITORI, "puzzlink")


def test_a_released_copy_is_no_edit(root, edited):
    old = (root / "asp/rules/thermometer.lp").read_text()
    folder = edited("rules/thermometer.lp", old, RELEASED_THERMOMETER)
    assert written("thermometer: r1c1-r1c3", encodings=folder) == written("thermometer: r1c1-r1c3")


RELEASED_THERMOMETER = """
#include "../clues.lp".
#include "../order.lp".
compared(X) :- clue(I,thermometer), in_clue(I,X).
:- clue(I,thermometer), next_in(I,X,Y), at_least(X,V), not at_least(Y,V+1).
malformed(I,"it takes no value") :- clue(I,thermometer), clue_value(I,_,_).
"""


@pytest.mark.parametrize("key", ["metadata", "cage", "killercage"])
def test_metadata_is_read(key):
    notes = {"title": "T", "author": "A", "rules": "Cats.", "solution": DIGITS, "msgcorrect": "Yes"}
    cages = [{"cells": [], "value": f"{name}: {text}"} for name, text in notes.items()]
    read = pz.parse(link(**{key: notes if key == "metadata" else cages}))
    assert (read.title, read.author, read.solution, read.clues) == ("T", "A", SOLUTION, ())
    assert read.warnings == (
        "rules given only in words are not enforced; its rules text says: Cats.",
    )


def test_rules_in_metadata_count():
    assert pz.parse(link(metadata={"antiknight": True})).rules == ("anti-knight",)
    with pytest.raises(pz.PuzzleError, match="norowcol"):
        pz.parse(link(metadata={"norowcol": True}))


def test_colors_and_a_twin_of_nothing_warn():
    assert "drawings (cell colors)" in pz.parse(link(grid=[[{"c": "#FFA0A0"}] * 4] * 4)).warnings[0]
    path = {"lines": [["R1C1", "R1C2"]]}
    twin = [path | {"fromConstraint": "Renban"}]
    assert pz.parse(link(line=twin, renban=[path])).warnings == ()
    for others in {}, {"whispers": [path]}:
        assert "drawings (line)" in pz.parse(link(line=twin, **others)).warnings[0]


def test_sums_that_are_not_given():
    cells = ["R1C1", "R1C2"]
    assert pz.parse(link(killercage=[{"cells": cells, "value": "?"}])) == puzzle("cage: r1c1 r1c2")
    arrow = {"cell": "R0C1", "direction": "DR", "value": "0"}
    assert pz.parse(link(littlekillersum=[arrow])) == puzzle()
    with pytest.raises(pz.PuzzleError, match="clue's value"):
        pz.parse(link(difference=[{"cells": cells, "value": "?"}]))


def test_a_region_sum_line_skips_a_cell_in_no_region(edited):
    plain = edited("shortcuts/region-sum-line.lp", "", "")
    (plain / "shortcuts/region-sum-line.lp").unlink()  # the rule by itself
    random, blank = Random(2), puzzle("regions: AABB AABB .... ....")
    everything = o.all_4x4()  # the two boxes on top force the two below
    box = lambda x: o.at(blank.regions, x)  # noqa: E731
    for _ in range(12):
        cells = random.sample(o.cells(blank.grid), random.randint(2, 8))
        kept = pz.Clue("region-sum-line", tuple(filter(box, cells)))
        expected = {s for s in everything if not kept.cells or holds(kept, s)}
        source = replace(blank, clues=(replace(kept, cells=tuple(cells)),))
        assert solutions(source) == solutions(source, encodings=plain) == expected, cells
    line = [{"lines": [["R1C1", "R2C1"]]}]
    assert (
        pz.count(pz.parse(link(grid=[[{"region": None}] * 4] * 4, regionsumline=line))).count == 576
    )


@pytest.mark.parametrize(("pill", "total"), [((1, 11), 111), ((2, 1), 21)])
def test_a_pill_above_9x9_is_read_as_written(pill, total):
    full = o.shuffled_sudoku(Random(1), (3, 4))
    holding = {v: [x for x in o.cells(full) if o.at(full, x) == v] for v in range(1, 13)}
    bulb = tuple(holding[v][0] for v in pill)
    for shaft_sum in 21, 111:
        shaft = (*holding[12][: shaft_sum // 12], holding[shaft_sum % 12][1])
        clue = pz.Clue("arrow", bulb + shaft, (2,))
        source = pz.Puzzle("sudoku", o.put(full, dict.fromkeys(bulb, 0)), clues=(clue,))
        assert solutions(source) == ({full} if shaft_sum == total else set())
        assert bool(pz.check(source, full).violations) == (shaft_sum != total)


@pytest.mark.parametrize(
    ("text", "warnings"),
    [
        ("http://www.kanpen.net/hitori.html?pzpr=/4/4/2413224113431124", 0),
        ("https://puzz.link/p?v:/pzprv3/hitori/4/4/2_4_1_3/2_2_4_1/1_3_4_3/1_1_2_4/", 1),
    ],
)
def test_rarer_puzz_link_forms(text, warnings):
    read = pz.parse(text.replace("_", "%20"))
    assert (read.kind, read.grid, len(read.warnings)) == ("hitori", HITORI, warnings)


def test_a_size_that_puzz_link_draws_wrongly_warns():
    assert "2x2 boxes" in pz.parse("https://puzz.link/p?sudoku/8/8/").warnings[0]
    assert pz.parse("https://puzz.link/p?sudoku/6/6/").warnings == ()


def test_zchaff_may_leave_a_variable_unassigned(write):
    answer = write("a.txt", "Instance Satisfiable\n1 -2 (3) -4 Random Seed Used\t0\n")
    result = pz.solve([[1, 1], [2, 3]], kind="hitori", sat_model=answer)
    assert (result.status, result.solutions) == ("solved", (((1, 0), (0, 0)),))


@pytest.mark.parametrize("what", ["Time", "Memory"])
def test_zchaff_may_give_up(write, what):
    text = f"{what} out, unable to determine the satisfiability of the instance\nMax Level\t3\n"
    result = pz.solve(puzzle(), sat_model=write("a.txt", text))
    assert result.status == "unknown"
    assert "ran out of time or memory" in result.warnings[0]
