"""Seeded puzzles of our own and fresh ones from outside generators, kept under results/puzzles."""

import os
import random
import subprocess
import sys
from collections.abc import Callable, Iterable
from math import isqrt

import peers

import pyclingo_puzzles as pz

from .settings import RESULTS

CONSECUTIVE, DUTCH = "consecutive-neighbors", "dutch-neighbors"


def cached(name: str, make: Callable[[], Iterable[pz.Puzzle]]) -> list[pz.Puzzle]:
    path = RESULTS / "puzzles" / f"{name}.jsonl"
    if not path.exists():
        print(f"making {name}", file=sys.stderr)
        path.parent.mkdir(parents=True, exist_ok=True)
        partial = path.with_suffix(f".{os.getpid()}")
        partial.write_text("".join(pz.convert(p, "json").strip() + "\n" for p in make()))
        partial.replace(path)
    return list(pz.load_all(path))


def generated(kind: str, side: int, count: int, *rules: str) -> list[pz.Puzzle]:
    def make() -> Iterable[pz.Puzzle]:
        made = pz.generate(kind, size=side, count=count, seed=side, rules=rules)
        return (result.source for result in made)

    return cached("-".join([kind, *rules, f"{side}x{side}", str(count)]), make)


def usual(kind: str, count: int, *clues: str) -> list[pz.Puzzle]:
    """At the kind's default size."""

    def make() -> Iterable[pz.Puzzle]:
        return (x.source for x in pz.generate(kind, count=count, seed=1, clues=clues))

    return cached("-".join([kind, *clues, str(count)]), make)


def missing(program: str) -> str | None:
    package = "sgt-puzzles" if program.startswith("sgt-") else program
    return (
        None if peers.find_program(program) else f"{program} is absent: apt-get install {package}"
    )


def output_of(program: str, *arguments: object) -> list[str]:
    command = [peers.find_program(program) or program, *map(str, arguments)]
    return subprocess.run(command, capture_output=True, text=True, check=True).stdout.split()


def tatham(game: str, parameters: str, count: int) -> list[pz.Puzzle]:
    arguments = f"sgt-{game}", "--generate", count, f"{parameters}#1"
    return cached(f"{game}-{parameters}-{count}", lambda: map(pz.parse, output_of(*arguments)))


def qqwing(level: str, count: int) -> list[pz.Puzzle]:
    """qqwing takes no seed, so these differ from one clone to the next."""
    arguments = "qqwing", "--generate", count, "--one-line", "--difficulty", level
    return cached(f"qqwing-{level}-{count}", lambda: map(pz.parse, output_of(*arguments)))


def full_sudoku(side: int, rng: random.Random) -> pz.Grid:
    """A full grid of a square side, stirred until the pattern that it starts from is gone."""
    n, span = isqrt(side), range(side)
    digits = rng.sample(range(1, side + 1), side)
    rows = [[digits[(r * n + r // n + c) % side] for c in span] for r in span]
    for _ in range(20 * side):
        for _ in range(side):
            # Two rows of a band may swap the cells of any cycle of columns.
            band = rng.randrange(n) * n
            upper, lower = rng.sample(rows[band : band + n], 2)
            column, cycle = rng.randrange(side), []
            while not cycle or column != cycle[0]:
                cycle.append(column)
                column = upper.index(lower[column])
            for column in cycle:
                upper[column], lower[column] = lower[column], upper[column]
        rows = list(map(list, zip(*rows)))
    return tuple(map(tuple, rows))


def erased(side: int, percent: int, seed: str) -> pz.Puzzle:
    """A Sudoku with at least one solution and this share of its cells empty."""
    rng = random.Random(f"{side}:{percent}:{seed}")
    full = full_sudoku(side, rng)
    gone = set(rng.sample(range(side * side), round(side * side * percent / 100)))
    grid = tuple(
        tuple(0 if r * side + c in gone else digit for c, digit in enumerate(row))
        for r, row in enumerate(full)
    )
    return pz.Puzzle("sudoku", grid, name=f"{side}x{side}, {percent}% erased", solution=full)
