"""What a player or a setter waits for: a solution, a grade, a hint, a puzzle, and each key."""

import time
from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial
from random import Random
from statistics import fmean, median
from typing import Any

import pyclingo_puzzles as pz
from pyclingo_puzzles.editor.analyst import Analyst
from pyclingo_puzzles.puzzle import blank, entries, filled, numbers, with_numbers

from . import generating, supply
from .commands import OUR_COMMAND, run
from .settings import Settings, present
from .tables import beside, milliseconds, table
from .timing import TINY, WrongAnswer, forget, task_of, timed
from .worker import apart

_hint = partial(pz.steps, next=True)
_TOOLS: list[tuple[str, Callable[..., Any], str, Callable[[Any], object]]] = [
    ("Solve", pz.solve, "--count-solutions", lambda result: result.status == "unique"),
    ("Grade", pz.grade, "--stats", lambda result: result.grade),
    ("A hint in", _hint, "--instructions", lambda result: result.steps),
]
_FIRST_KEY, _LAST_KEY = 9, 16
Shown = tuple[int, list[list[int]]]
"""The number of solutions, up to 2, and each cell's candidates."""
Key = tuple[float, float, Shown]
"""Seconds to the verdict, seconds to the last candidate, and what they were."""


def _mean(index: int, puzzles: list[pz.Puzzle]) -> float:
    _, tool, _, has_answer = _TOOLS[index]
    tool(TINY[puzzles[0].kind])  # so that imports and parsing are not timed
    forget()
    runs = [timed(tool, puzzle) for puzzle in puzzles]
    if lacking := [result.source.name for _, result in runs if not has_answer(result)]:
        raise WrongAnswer(f"no answer for {lacking[0]}")
    return fmean(seconds for seconds, _ in runs)


def _beside_qqwing(settings: Settings) -> Iterator[list[object]]:
    puzzles = supply.qqwing("intermediate", settings.scaled(200))
    lines = [pz.convert(puzzle, "line") for puzzle in puzzles]
    rounds = [
        (
            apart(run, [*OUR_COMMAND, line.strip()]).seconds,
            apart(run, ["qqwing", "--solve", "--count-solutions"], line).seconds,
        )
        for line in lines[: settings.repeats + 1]
    ]
    ours, theirs = zip(*rounds[1:])  # the first may have bytecode to compile
    name, peer = "Solve one 9x9, as a whole command", "`qqwing --count-solutions`"
    yield [name, milliseconds(ours), peer, *beside(ours, theirs)]
    for index, (name, _, flag, _) in enumerate(_TOOLS):
        rounds = [
            (
                apart(_mean, index, puzzles),
                apart(run, ["qqwing", "--solve", flag], "".join(lines)).seconds / len(lines),
            )
            for _ in range(settings.repeats)
        ]
        ours, theirs = zip(*rounds)
        yield [f"{name} a 9x9", milliseconds(ours), f"`qqwing {flag}`", *beside(ours, theirs)]


def _with_no_peer(settings: Settings) -> Iterator[list[object]]:
    count = settings.scaled(10, 1)
    for what, puzzles in (
        ("a killer", supply.usual("sudoku", count, "cage")[:5]),
        ("a 12x12 Hitori", supply.generated("hitori", 12, count)),
    ):
        for index in 1, 2:
            ours = [apart(_mean, index, puzzles) for _ in range(settings.repeats)]
            yield [f"{_TOOLS[index][0]} {what}", milliseconds(ours), None, None, None]


def _sitting(seed: int) -> list[pz.Puzzle]:
    """A setter's grid after each key, from one before the first that is timed."""
    made = pz.generate("sudoku", seed=seed, rules=[supply.CONSECUTIVE])
    keys = Random(seed).sample(list(entries(made.solutions[0])), _LAST_KEY)
    grids = (filled(blank((9, 9)), keys[:count]) for count in range(_FIRST_KEY - 1, _LAST_KEY + 1))
    return [replace(made.source, grid=grid, solution=None) for grid in grids]


def _our_keys(sittings: list[list[pz.Puzzle]]) -> list[Key]:
    """A key comes when the last has all its answers."""
    keys = []
    for before, *grids in sittings:
        forget()
        analyst = Analyst(before)
        for puzzle in grids:
            analyst.wait()
            started = time.perf_counter()
            analyst.submit(puzzle)
            analyst.wait(lambda found: found.status != "unknown")
            verdict = time.perf_counter() - started
            found = analyst.wait(lambda found: found.candidates and not found.undecided)
            seconds = time.perf_counter() - started
            count = ["none", "unique", "multiple"].index(found.status)
            keys.append((verdict, seconds, (count, [[*x] for r in found.candidates for x in r])))
        analyst.close()
    return keys


def _its_keys(sittings: list[list[pz.Puzzle]]) -> list[Key]:
    from peers.sudoku_sat import Editor

    keys = []
    for sitting in sittings:
        editor = Editor(task_of(sitting[0]))
        for index, task in enumerate(map(task_of, sitting)):
            (verdict, count), (rest, marks) = timed(editor.verdict, task), timed(editor.candidates)
            keys += [(verdict, verdict + rest, (count, marks))] * bool(index)
    return keys


def _keys(settings: Settings) -> Iterator[list[object]]:
    sittings = [_sitting(seed) for seed in range(settings.scaled(3, 1))]
    rounds = [
        [apart(side, sittings) for side in (_our_keys, _its_keys)] for _ in range(settings.repeats)
    ]
    for pair in rounds:
        if any(a[2] != b[2] for a, b in zip(*pair, strict=True)):
            raise WrongAnswer("the editor and CaDiCaL differ after a key")
    for name, field, summary in (
        ("A key in the editor: the verdict", 0, median),
        ("A key: all true candidates", 1, median),
        ("The same at the slowest key", 1, max),
    ):
        ours, theirs = ([summary(key[field] for key in x) for x in side] for side in zip(*rounds))
        yield [name, milliseconds(ours), "incremental CaDiCaL", *beside(ours, theirs)]


def _key_on_a_loop() -> tuple[float, float]:
    """Seconds for a verdict after a number is taken out, and for a cold solve of the same grid."""
    whole, keys, solves = pz.generate("slitherlink", size=10, seed=0).source, [], []
    analyst = Analyst(whole)
    for gone in numbers(whole)[:8]:
        puzzle = with_numbers(whole, (entry for entry in numbers(whole) if entry != gone))
        analyst.wait()
        started = time.perf_counter()
        analyst.submit(puzzle)
        verdict = analyst.wait(lambda found: found.status != "unknown").status
        keys.append(time.perf_counter() - started)
        analyst.wait()
        forget()
        seconds, result = timed(pz.solve, puzzle)
        solves.append(seconds)
        analyst.submit(whole)
        if result.status != verdict:
            raise WrongAnswer("the editor and solve differ after a key")
    analyst.close()
    return median(keys), median(solves)


def waits(settings: Settings) -> Iterator[str]:
    """What people wait for"""
    rows = [*_beside_qqwing(settings)] if present("qqwing") else []
    rows += _with_no_peer(settings)
    rows += generating.rows(generating.GRADED, settings, 3)
    rows += _keys(settings) if present("cadical") else []
    ours, cold = zip(*(apart(_key_on_a_loop) for _ in range(settings.repeats)))
    name = "A key on a 10x10 Slitherlink: the verdict"
    rows.append([name, milliseconds(ours), "our cold solve", *beside(ours, cold)])
    yield table(generating.HEAD, rows)
