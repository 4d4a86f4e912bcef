"""Killer, thermometer and arrow puzzles: clues drawn on a random solution, then made unique."""

import random
from collections.abc import Iterator
from itertools import product

import pyclingo_puzzles as pz

from .supply import cached, full_sudoku

Digits = dict[pz.Cell, int]
_SIDES = (0, 1), (1, 0), (0, -1), (-1, 0)
_KING = [step for step in product((-1, 0, 1), repeat=2) if any(step)]


def variant(rule: str, count: int) -> list[pz.Puzzle]:
    def make() -> Iterator[pz.Puzzle]:
        for index in range(count):
            rng = random.Random(f"{rule}:{index}")
            grid = full_sudoku(9, rng)
            free = {(r + 1, c + 1): grid[r][c] for r, c in product(range(9), repeat=2)}
            clues = _cages(free, rng) if rule == "cage" else _lines(rule, free, rng)
            layout = pz.Puzzle("sudoku", ((0,) * 9,) * 9, clues=tuple(clues))
            # Without an effort it hunts for the very fewest givens, which takes far longer.
            yield pz.generate("sudoku", from_=layout, seed=index, effort=5000).source

    return cached(f"{rule}-{count}", make)


def _cages(free: Digits, rng: random.Random) -> Iterator[pz.Clue]:
    while free:
        start = min(free)
        cage = {start: free.pop(start)}
        for _ in range(rng.choice([1, 1, 2, 2, 3, 4])):
            beside = [(r + a, c + b) for r, c in cage for a, b in _SIDES]
            if options := [x for x in beside if x in free and free[x] not in cage.values()]:
                chosen = rng.choice(options)
                cage[chosen] = free.pop(chosen)
        yield pz.Clue("cage", tuple(sorted(cage)), (sum(cage.values()),))


def _lines(rule: str, free: Digits, rng: random.Random) -> Iterator[pz.Clue]:
    for _ in range(10):
        for _ in range(1000):
            path = [rng.choice(list(free))]
            for _ in range(rng.randint(3, 5) if rule == "thermometer" else rng.randint(2, 4)):
                a, b = rng.choice(_KING)
                path.append((path[-1][0] + a, path[-1][1] + b))
            if len(free.keys() & path) < len(path):
                continue
            digits = [free[cell] for cell in path]
            rising = digits == sorted(set(digits))
            if rising if rule == "thermometer" else digits[0] == sum(digits[1:]):
                for cell in path:
                    del free[cell]
                yield pz.Clue(rule, tuple(path))
                break
