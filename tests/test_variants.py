"""Each rule in asp/rules against a plain checker, on every grid of a small size."""

import json
import subprocess
import sys
from collections import Counter
from dataclasses import replace
from functools import cache
from itertools import groupby, pairwise
from random import Random

import oracles as o
import pytest
from kind_oracles import CHECKERS, visible
from test_more_kinds import NEW
from test_side_rules import SHIPPED

import pyclingo_puzzles as pz
from pyclingo_puzzles.formats import lzstring

BOX = {4: (2, 2), 6: (2, 3), 9: (3, 3), 12: (3, 4)}


def apart(grid, test):
    return [(o.at(grid, x), o.at(grid, y)) for x, y in o.pairs_apart(grid, test)]


def touching(grid):
    return apart(grid, lambda down, across: down + across == 1)


def falling(grid):
    return o.distinct([row[k] for k, row in enumerate(grid)])


WHOLE_GRID = {
    "falling-diagonal": falling,
    "rising-diagonal": lambda g: falling(g[::-1]),
    "diagonals": lambda g: falling(g) and falling(g[::-1]),
    "anti-knight": lambda g: all(a != b for a, b in apart(g, lambda r, c: r * c == 2)),
    "anti-king": lambda g: all(a != b for a, b in apart(g, lambda r, c: max(r, c) == 1)),
    "non-consecutive": lambda g: all(abs(a - b) != 1 for a, b in touching(g)),
    "negative-black-dots": lambda g: all(max(p) != 2 * min(p) for p in touching(g)),
    "negative-xv": lambda g: all(sum(p) not in (5, 10) for p in touching(g)),
    "consecutive-neighbors": lambda g: not o.lonely(g, o.consecutive),
    "dutch-neighbors": lambda g: not o.lonely(g, o.dutch),
    "disjoint-groups": lambda g: all(
        o.distinct([o.at(g, x) for x in group])
        for group in zip(*o.houses(len(g), BOX[len(g)])[-len(g) :])
    ),
}


def extreme(sign):
    return lambda d, v, g, xs: all(
        sign * o.at(g, x) > sign * o.at(g, y) for x in xs for y in o.beside(g, x) if y not in xs
    )


def sandwich(d, v, g, xs):
    first, last = sorted((d.index(1), d.index(len(g))))
    return sum(d[first + 1 : last]) == v[0]


def region_sums(d, v, g, xs):
    height, width = BOX[len(g)]
    pieces = groupby(xs, lambda x: ((x[0] - 1) // height, (x[1] - 1) // width))
    return len({sum(o.at(g, x) for x in piece) for _, piece in pieces}) == 1


def arrow(d, v, g, xs):
    size = v[0] if v else 1
    return int("".join(map(str, d[:size]))) == sum(d[size:])


# From the digits in a clue's cells, its values, the grid and its cells.
PLACED = {
    "cage": lambda d, v, *_: o.distinct(d) and (not v or sum(d) == v[0]),
    "extra-region": lambda d, *_: o.distinct(d),
    "thermometer": lambda d, *_: all(a < b for a, b in pairwise(d)),
    "arrow": arrow,
    "white-dot": lambda d, v, *_: abs(d[0] - d[1]) == (v or [1])[0],
    "black-dot": lambda d, v, *_: max(d) == min(d) * (v or [2])[0],
    "xv": lambda d, v, *_: sum(d) == v[0],
    "odd": lambda d, *_: all(x % 2 for x in d),
    "even": lambda d, *_: not any(x % 2 for x in d),
    "minimum": extreme(-1),
    "maximum": extreme(1),
    "palindrome": lambda d, *_: d == d[::-1],
    "between-line": lambda d, *_: all(min(d[0], d[-1]) < x < max(d[0], d[-1]) for x in d[1:-1]),
    "quadruple": lambda d, v, *_: Counter(v) <= Counter(d),
    "clone": lambda d, *_: d[: len(d) // 2] == d[len(d) // 2 :],
    "sandwich": sandwich,
    "little-killer": lambda d, v, *_: sum(d) == v[0],
    "renban": lambda d, *_: sorted(d) == list(range(min(d), min(d) + len(d))),
    "whispers": lambda d, v, g, _: all(
        abs(a - b) >= (v or [len(g) / 2])[0] for a, b in pairwise(d)
    ),
    "region-sum-line": region_sums,
    "allowed": lambda d, v, *_: set(d) <= set(v),
    "less": lambda d, *_: d[0] < d[1],
    "skyscrapers": lambda d, v, *_: visible(d) == v[0],
}


def holds(clue, grid):
    return PLACED[clue.rule]([o.at(grid, x) for x in clue.cells], clue.values, grid, clue.cells)


def walk(random, side, count):
    """Different cells, each beside the last."""
    grid = [[0] * side] * side
    path = [random.choice(o.cells(grid))]
    while len(path) < count:
        if not (free := [x for x in o.beside(grid, path[-1]) if x not in path]):
            return walk(random, side, count)
        path.append(random.choice(free))
    return path


def random_clue(random, rule, side, touching=False):
    n = random.randint
    everywhere = o.cells([[0] * side] * side)

    def some(count):
        return tuple(walk(random, side, count) if touching else random.sample(everywhere, count))

    maybe = lambda value: (value,) * n(0, 1)  # noqa: E731
    r, c = n(1, side - 1), n(1, side - 1)
    line = tuple((r, k) if c % 2 else (k, r) for k in range(1, side + 1))
    cells, values = {
        "cage": (some(n(1, 4)), (n(1, 2 * side + 2),) * (n(0, 4) > 0)),
        "extra-region": (some(n(2, side)), ()),
        "arrow": random.choice([(some(n(2, 4)), ()), (some(n(5, 8)), (2,))]),
        "white-dot": (some(2), maybe(n(1, 3))),
        "black-dot": (some(2), maybe(n(2, 4))),
        "xv": (some(2), (random.choice([5, 10]),)),
        "quadruple": (
            ((r, c), (r, c + 1), (r + 1, c), (r + 1, c + 1)),
            tuple(n(1, side) for _ in range(n(1, 3))),
        ),
        "clone": (some(2 * n(1, 2)), ()),
        "sandwich": (line[:: random.choice([1, -1])], (n(0, side + 2),)),
        "little-killer": (tuple((1 + k, c + k) for k in range(side + 1 - c)), (n(2, 3 * side),)),
        "less": (some(2), ()),
        "skyscrapers": (line[:: random.choice([1, -1])], (n(1, side),)),
        "whispers": (some(n(2, 3)), maybe(n(1, 3))),
        "allowed": (some(2), tuple(random.sample(range(1, side + 1), 3))),
    }.get(rule, (some(n(2, 4)), ()))
    return pz.Clue(rule, cells, values)


@cache
def universe(side):
    """A puzzle with a few hundred solutions, and those."""
    if side == 4:
        return ((0,) * 4,) * 4, o.all_4x4()
    grid = o.erased(Random(4), o.shuffled_sudoku(Random(1), (2, 3)), 7)
    return grid, o.sudoku_solutions(grid, (2, 3))


def test_every_rule_has_a_checker():
    assert {rule.name for rule in pz.rules()} == {
        "hitori",
        "sudoku",
        *SHIPPED,
        *NEW,
        *CHECKERS,
        *WHOLE_GRID,
        *PLACED,
    }


@pytest.mark.parametrize("rule", WHOLE_GRID)
def test_whole_grid_rules(rule):
    for side in BOX:
        grid, everything = universe(side)
        expected = list(filter(WHOLE_GRID[rule], everything))
        result = pz.solve(grid, rules=[rule], limit=0)
        assert (sorted(result.solutions), result.warnings) == (sorted(expected), ())
    rejected = next(s for s in everything if s not in expected)
    assert pz.check(rejected, rules=[rule]).violations
    for solution in pz.solve([[0] * 6] * 6, rules=[rule], limit=20).solutions:
        assert WHOLE_GRID[rule](solution)


@pytest.mark.parametrize("rule", PLACED)
def test_placed_rules(rule):
    random, accepted, rejected = Random(rule), 0, 0
    for side in [4] * 10 + [6] * 6:
        grid, everything = universe(side)
        clue = random_clue(random, rule, side)
        puzzle = pz.Puzzle("sudoku", grid, clues=(clue,))
        expected = [s for s in everything if holds(clue, s)]
        result = pz.solve(puzzle, limit=0)
        assert (sorted(result.solutions), result.warnings) == (sorted(expected), ()), clue
        accepted += len(expected)
        if len(expected) < len(everything) and rejected < 2:
            rejected += 1
            violations = pz.check(
                puzzle, next(s for s in everything if not holds(clue, s))
            ).violations
            assert {v.rule for v in violations} <= {rule, "repeat"}
            assert violations
            assert all(set(v.cells) & set(clue.cells) for v in violations)
    assert accepted
    assert rejected


def test_a_large_cage_uses_running_totals():
    full = o.shuffled_sudoku(Random(3), (4, 4))
    grid = o.put(full, {(r, c): 0 for r in (1, 2) for c in range(1, 17)})
    cells = tuple((1, c) for c in range(1, 9))
    clue = pz.Clue("cage", cells, (sum(full[0][:8]),))
    expected = [s for s in o.sudoku_solutions(grid, (4, 4)) if holds(clue, s)]
    assert sorted(pz.solve(pz.Puzzle("sudoku", grid, clues=(clue,)), limit=0).solutions) == sorted(
        expected
    )


@pytest.mark.parametrize(
    ("rule", "clue", "banned"),
    [
        ("non-consecutive", "white-dot", lambda a, b: abs(a - b) == 1),
        ("negative-black-dots", "black-dot", lambda a, b: max(a, b) == 2 * min(a, b)),
        ("negative-xv", "xv", lambda a, b: a + b == 5),
    ],
)
def test_a_negative_rule_spares_the_marked_pairs(rule, clue, banned):
    def marked(grid):
        pairs = o.pairs_apart(grid, lambda down, across: down + across == 1)
        return [(x, y) for x, y in pairs if banned(o.at(grid, x), o.at(grid, y))]

    pairs = marked(o.all_4x4()[100])
    clues = tuple(pz.Clue(clue, pair, (5,) * (clue == "xv")) for pair in pairs)
    puzzle = pz.Puzzle("sudoku", universe(4)[0], (rule,), clues=clues)
    assert sorted(pz.solve(puzzle, limit=0).solutions) == sorted(
        s for s in o.all_4x4() if marked(s) == pairs
    )


def test_irregular_regions():
    puzzle = pz.parse("size: 4\nregions: AAAB CABB CCDB CDDD\n")
    regions = [
        [x for x in o.cells(puzzle.grid) if o.at(puzzle.regions, x) == k] for k in (1, 2, 3, 4)
    ]
    latin = o.sudoku_solutions(puzzle.grid, (1, 4))
    expected = [
        s for s in latin if all(o.distinct([o.at(s, x) for x in region]) for region in regions)
    ]
    assert sorted(pz.solve(puzzle, limit=0).solutions) == sorted(expected) != []


def layout(random, count):
    """A 4x4 with clues that one solution satisfies."""
    solution, clues = random.choice(o.all_4x4()), []
    while len(clues) < count:
        clue = random_clue(random, random.choice(list(PLACED)), 4)
        clues += [clue] * (holds(clue, solution) and clue not in clues)
    return pz.Puzzle("sudoku", o.erased(random, solution, 1), clues=tuple(clues))


def solutions(grid, clues):
    return o.small_solutions(grid, lambda s: all(holds(clue, s) for clue in clues))


def test_every_tool_obeys_the_clues():
    random, seen = Random(8), set()
    for _ in range(14):
        puzzle = layout(random, 5)
        if random.random() < 0.4:
            puzzle = replace(puzzle, clues=(*puzzle.clues, random_clue(random, "cage", 4)))
        if sum(clue.rule in ("minimum", "maximum") for clue in puzzle.clues) > 1:
            continue  # their marks interact, which the checker of one clue does not see
        grid, clues = puzzle.grid, set(puzzle.clues)
        expected, told = solutions(grid, clues), pz.explain(puzzle)
        seen.add(told.status)
        possible = {(x, o.at(s, x)) for s in expected for x in o.cells(s)}
        marks = pz.candidates(puzzle).candidates
        assert {(x, v) for x in o.cells(grid) for v in o.at(marks, x)} == possible
        for step in pz.steps(puzzle).steps:
            assert possible.isdisjoint(step.removed)
            assert all(o.at(s, x) == v for s in expected for x, v in step.placed)
        if not expected:
            kept, blamed = o.keep(grid, told.conflict), set(told.conflict_clues)
            assert not solutions(kept, blamed)
            assert all(solutions(kept, blamed - {clue}) for clue in blamed)
        elif len(expected) == 1:
            assert set(told.redundant_clues) == {
                c for c in clues if solutions(grid, clues - {c}) == expected
            }
            assert pz.grade(puzzle).grade
        else:
            made = pz.generate("sudoku", from_=puzzle, seed=1)
            assert solutions(made.puzzle, clues) == list(made.solutions)
    assert seen == {"none", "unique", "multiple"}


def test_a_users_rule_receives_its_own_clues(write):
    rule = """:- clue(I,two_product), clue_value(I,1,P), clue_cell(I,1,X), clue_cell(I,2,Y),
                 value(X,V), value(Y,W), V*W != P."""
    write("product.lp", rule)
    puzzle = pz.load(write("p.txt", "rules: product.lp\nsize: 4\ntwo-product 4: r1c1 r3c3\n"))
    assert pz.count(puzzle).count == len(
        o.small_solutions(puzzle.grid, lambda s: s[0][0] * s[2][2] == 4)
    )


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("cgae 5: r1c1 r1c2", "no rule reads the clue"),
        ("cage 5 6: r1c1 r1c2", "at most one value"),
        ("cage 5: r1c1 r1c1", "twice"),
        ("cage 5: r1c1 r1c9", "outside the grid"),
        ("white-dot: r1c1", "two different cells"),
        ("xv 7: r1c1 r1c2", "xv 10"),
        ("arrow: r1c1", "shaft"),
        ("thermometer 3: r1c1 r1c2", "no value"),
        ("sandwich 5: r1c1 r1c2", "whole row"),
        ("sandwich: r1c1-r1c4", "one value"),
        ("clone: r1c1 r1c2 r3c3", "as many"),
        ("quadruple 12: r1c1 r1c2 r2c1 r2c2", "spaces between"),
        ("allowed 12: r1c1", "spaces between"),
        ("extra-region: r1c1-r1c4 r2c1", "more cells"),
        ("less: r1c1-r1c3", "two different cells"),
        ("skyscrapers 2: r1c1-r1c3", "whole row"),
    ],
)
def test_a_mistyped_clue_is_refused(line, words):
    with pytest.raises(pz.PuzzleError, match=words):
        pz.solve(pz.parse(f"size: 4\n{line}\n"))


def test_all_rules_run_under_plain_clingo_with_no_warnings(root, write):
    random = Random(1)
    for rules, puzzle in [((), layout(random, 60)), (tuple(WHOLE_GRID), layout(random, 0))]:
        text = pz.convert(puzzle, "asp", rules=rules)
        files = [word for word in text.split() if word.startswith("asp/")]
        command = [
            sys.executable,
            "-m",
            "clingo",
            *files,
            write("facts.lp", text),
            "0",
            "--project",
            "-q",
        ]
        done = subprocess.run(command, cwd=root, capture_output=True, text=True, check=False)
        assert done.stderr == ""
        assert f"Models       : {pz.count(puzzle, rules=rules).count}\n" in done.stdout


@pytest.mark.parametrize("to", ["fpuzzles", "sudokupad", "fpuzzles-json"])
def test_links_round_trip(to):
    random = Random(to)
    for rule in PLACED:
        clue = random_clue(random, rule, 4, touching=True)
        if rule in ("less", "skyscrapers"):
            with pytest.raises(pz.PuzzleError, match=f"cannot hold {rule}"):
                pz.convert(pz.Puzzle("sudoku", universe(4)[0], clues=(clue,)), to)
            continue
        if rule == "arrow":
            clue = replace(clue, values=())
        puzzle = pz.Puzzle(
            "sudoku", o.erased(random, o.all_4x4()[7], 1), clues=(clue,), title="é 🙂"
        )
        again = pz.parse(pz.convert(puzzle, to))
        assert (again.title, again.grid, again.warnings) == (puzzle.title, puzzle.grid, ())
        assert set(pz.solve(again, limit=0).solutions) == set(solutions(puzzle.grid, [clue]))
    for rule in WHOLE_GRID:
        puzzle = pz.Puzzle("sudoku", universe(6)[0], (rule,), box=(3, 2))
        assert pz.parse(pz.convert(puzzle, to)) == puzzle


def test_a_link_spells_out_a_neighbor_rule_and_carries_the_solution():
    made = pz.generate("sudoku", size=6, seed=1, rules=["dutch-neighbors"], const={"gap": 3})
    document = json.loads(pz.convert(made, "fpuzzles-json"))
    assert "differs from its own by 3 or more" in document["ruleset"]
    assert document["solution"] == [v for row in made.solutions[0] for v in row]
    assert pz.parse(pz.convert(made, "fpuzzles")) == made.source
    assert "solution" not in json.loads(pz.convert(universe(4)[0], "fpuzzles-json"))


def link(**fields):
    document = {"size": 4, "grid": [[{}] * 4] * 4, **fields}
    return "https://www.f-puzzles.com/?load=" + lzstring.pack(json.dumps(document))


@pytest.mark.parametrize(
    ("text", "words"),
    [
        (link(skyscraper=[{"cell": "R0C1", "value": "2"}]), "skyscraper"),
        (link(negative=["entropy"]), "negative entropy"),
        (link(killercage=[{"cells": 5}]), "not a well-formed"),
        (link(size=10**6), "too large"),
        (link()[:-9], "cut short"),
        (link(title="a" * 5_000_000), "unpacks to more than"),
        ("https://sudokupad.app/abcdef", "never fetch"),
        ("https://www.f-puzzles.com/?id=abcdef", "never fetch"),
        ("https://sudokupad.app/sclN4Ig", "scl format"),
    ],
    ids=range(9),
)
def test_links_that_are_refused(text, words):
    with pytest.raises(pz.PuzzleError, match=words):
        pz.parse(text)


def test_prose_and_drawings_warn():
    assert pz.parse(link(ruleset="Normal sudoku rules apply.")).warnings == ()
    assert "Cats are even" in pz.parse(link(ruleset="Cats are even.")).warnings[0]
    assert "drawings (circle)" in pz.parse(link(circle=[{"cells": ["R1C1"]}])).warnings[0]
