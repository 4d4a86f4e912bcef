"""The peers that the benchmark trusts, against brute force on tiny grids."""

import json
import random
from concurrent.futures import ProcessPoolExecutor
from functools import cache
from itertools import permutations, product
from multiprocessing import get_context

import peers
import pytest
import side_oracles
from peers import records
from peers.checker import solves
from peers.task import Flat, Task

import pyclingo_puzzles as pz

SHAPES = [(1, 1), (1, 2), (1, 3), (3, 1), (1, 5), (2, 2), (2, 3), (4, 2), (3, 3), (3, 4)]


def _solve_all(name: str, tasks: list[Task], limit: int) -> list[list[Flat]]:
    solve = peers.load(name, tasks[0].kind)
    return [solve(task, limit) for task in tasks]


def answers(name: str, tasks: list[Task], limit: int = 1000) -> list[list[Flat]]:
    """In a process of its own, since the solvers' native libraries can clash."""
    if reason := peers.absence(name):
        pytest.skip(reason)
    with ProcessPoolExecutor(1, get_context("spawn")) as pool:
        return [sorted(found) for found in pool.submit(_solve_all, name, tasks, limit).result()]


@cache
def full_grids() -> list[Flat]:
    rows = list(permutations(range(1, 5)))
    bands = [a + b for a in rows for b in rows if {*a[:2]} == {*b[2:]}]
    grids = ([*a, *b] for a in bands for b in bands)
    return sorted(grid for grid in grids if all(len({*grid[c::4]}) == 4 for c in range(4)))


def brute_force(task: Task) -> list[Flat]:
    shadings = map(list, product((0, 1), repeat=len(task.numbers)))
    return [x for x in (shadings if task.kind == "hitori" else full_grids()) if solves(task, x)]


def small_sudoku(count: int) -> list[Task]:
    rng = random.Random(2)
    digits = [0] * 12 + [1, 2, 3, 4]
    return [Task("sudoku", 4, 4, tuple(rng.choices(digits, k=16))) for _ in range(count)]


def test_the_checker_gives_known_counts() -> None:
    assert len(brute_force(Task("sudoku", 4, 4, (0,) * 16))) == 288
    assert len(brute_force(Task("hitori", 2, 2, (1, 2, 3, 4)))) == 5
    assert brute_force(Task("hitori", 1, 3, (1, 1, 1))) == [[1, 0, 1]]


@pytest.mark.parametrize("name", [name for name, peer in peers.PEERS.items() if peer.hitori])
def test_hitori(name: str) -> None:
    rng = random.Random(1)
    tasks = [
        Task("hitori", rows, columns, tuple(rng.randint(0, top) for _ in range(rows * columns)))
        for rows, columns in SHAPES
        for top in (1, 2, 3, 4)
    ]
    assert answers(name, tasks) == list(map(brute_force, tasks))


@pytest.mark.parametrize("name", ["cadical", "minisat"])
def test_sudoku_as_cnf(name: str) -> None:
    rules = (), ("consecutive-neighbors",), ("dutch-neighbors",)
    tasks = [task._replace(rules=rule) for task in small_sudoku(25) for rule in rules]
    assert answers(name, tasks) == list(map(brute_force, tasks))


@pytest.mark.parametrize("name", ["cadical", "cpsat"])
def test_large_sudoku(name: str) -> None:
    full = [(r * 4 + r // 4 + c) % 16 + 1 for r in range(16) for c in range(16)]
    task = Task("sudoku", 16, 16, (0,) * 16 + tuple(full[16:]))
    clash = task._replace(numbers=(full[16], *task.numbers[1:]))
    assert answers(name, [task, clash], 2) == [[full], []]


def _typed(keys: list[Task]) -> list[tuple[int, list[list[int]]]]:
    from peers.sudoku_sat import Editor

    editor = Editor(keys[0])
    return [(editor.verdict(task), editor.candidates()) for task in keys]


def test_the_editor_follows_each_key() -> None:
    if reason := peers.absence("cadical"):
        pytest.skip(reason)
    full, order = full_grids()[100], random.Random(3).sample(range(16), 16)
    grids = [tuple(full[x] * (x in order[:count]) for x in range(16)) for count in range(12)]
    grids.append(tuple(full[x] % 4 + 1 if x == order[-1] else grids[-1][x] for x in range(16)))
    keys = [Task("sudoku", 4, 4, grid) for grid in grids]
    expected = [
        (min(2, len(found)), [sorted({grid[x] for grid in found}) for x in range(16)])
        for found in map(brute_force, keys)
    ]
    assert {count for count, _ in expected} == {0, 1, 2}
    with ProcessPoolExecutor(1, get_context("spawn")) as pool:
        assert pool.submit(_typed, keys).result() == expected


def test_qqwing_tells_none_one_and_several_apart() -> None:
    full = [(r * 3 + r // 3 + c) % 9 + 1 for r in range(9) for c in range(9)]
    grids = [0] * 9 + full[9:], [2, *full[1:]], [0] * 18 + full[18:], [0] * 9 + full[9:]
    found = answers("qqwing", [Task("sudoku", 9, 9, tuple(grid)) for grid in grids], 2)
    assert list(map(len, found)) == [1, 0, 2, 1]
    assert found[0] == [full]


def _drawn(record: records.Record) -> tuple[list[side_oracles.Answer], list[str]]:
    """All answers; and the verdicts on the first, as it is and with one mark too many."""
    found, verdicts = records.answers(record, 1000), []
    for grid, lines, borders in found[:1]:
        right, stray = (
            {"solutions": [grid], "lines": [lines], "borders": [borders]},
            ((0, 0), (0, 1)),
        )
        wrong = {"solutions": [[*grid, [1]]], "lines": [[*lines, stray]], "borders": [[stray]]}
        claims = [right, *(right | {name: wrong[name]} for name in wrong)]
        verdicts = [records.verdict(record | json.loads(json.dumps(x))) for x in claims]
    plain = (side_oracles.Answer(tuple(map(tuple, x)), tuple(y), tuple(z)) for x, y, z in found)
    return sorted(plain), verdicts


@pytest.mark.parametrize("kind", ["slitherlink", "yajilin", "shikaku", "nonogram"])
@pytest.mark.sweep
def test_lines_borders_and_pictures(kind: str) -> None:
    if reason := peers.absence("cpsat") or peers.absence("cadical"):
        pytest.skip(reason)
    rng = random.Random(4)
    puzzles = [side_oracles.random_puzzle(kind, rng) for _ in range(40)]
    cases = [(p, found) for p in puzzles if len(found := side_oracles.solutions(kind, p)) < 20]
    assert {min(len(found), 2) for _, found in cases} == {0, 1, 2}
    verdicts = (
        [],
        [records.CONFIRMED, *["one solution, but not the stated one"] * 3],
        ["several solutions"] * 4,
    )
    with ProcessPoolExecutor(1, get_context("spawn")) as pool:
        seen = list(pool.map(_drawn, [json.loads(pz.convert(p, "json")) for p, _ in cases]))
    assert seen == [(found, verdicts[min(len(found), 2)]) for _, found in cases]
