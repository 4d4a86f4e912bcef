"""Generating to a grade, with invented clues, and of each further kind."""

import json
import time
from collections.abc import Iterator
from functools import partial
from statistics import median
from typing import Any

from peers import records

import pyclingo_puzzles as pz

from . import commands, supply
from .folders import FURTHER_KINDS
from .revisions import RELEASE, ROOT, unpacked
from .settings import Settings, present
from .tables import judged, milliseconds, ratios, table
from .timing import WrongAnswer, forget, timed
from .worker import Worker, apart, import_from

_LIMIT = 30
"""Seconds for one measurement. A row ends at the first that takes longer."""
_OUTSIDE = {
    "Medium Sudoku 9x9": (
        {"grade": "medium"},
        "qqwing --generate 30 --one-line --difficulty intermediate",
        5,
    ),
    "Hard Sudoku 9x9": ({"grade": "hard"}, "sgt-solo --generate 30 3x3de#{seed}", 10),
    "Killer 9x9": ({"clues": ["cage"]}, "sgt-solo --generate 200 3x3k#{seed}", 50),
}
_RELEASED = {
    "Hard Hitori 8x8": ("hitori", {"size": 8, "grade": "hard"}),
    "Medium Consecutive Neighbors": ("sudoku", {"rules": [supply.CONSECUTIVE], "grade": "medium"}),
}
_TATHAM = {
    "kuromasu": "sgt-range --generate 200 {side}x{side}#{seed}",
    "futoshiki": "sgt-unequal --generate 200 {side}#{seed}",
    "calcudoku": "sgt-keen --generate 200 {side}#{seed}",
    "skyscrapers": "sgt-towers --generate 200 {side}#{seed}",
}


def _batch(kind: str, request: dict[str, Any], share: float) -> tuple[float, records.Record]:
    """Mean seconds for each puzzle of a batch that stops after its share of time, and the last."""
    pz.grade(pz.generate("hitori", size=4, seed=0))  # so that late imports are not timed
    forget()
    started = time.perf_counter()
    for count, made in enumerate(pz.generate(kind, count=100, **request), 1):
        each, last = (time.perf_counter() - started) / count, made
        if each * count > share:
            break
    return each, json.loads(pz.convert(last.source, "json")) | {"solutions": last.solutions}


def _confirm(made: list[records.Record]) -> None:
    for record in made:
        if (verdict := records.verdict(record)) != records.CONFIRMED:
            raise WrongAnswer(f"{verdict}: {json.dumps(record)}")


class _Rows:
    def __init__(self, settings: Settings) -> None:
        self.seeds = range(settings.repeats)
        self.share, self.made = settings.scaled(1, 0), list[records.Record]()

    def batch(self, kind: str, request: dict[str, Any], seed: int, source: str = "") -> float:
        with Worker() as worker:
            worker.call(import_from, source or str(ROOT))
            share = self.share * (4 if source else 1.5)
            each, last = worker.call(_batch, kind, request | {"seed": seed}, share, limit=_LIMIT)
        self.made.append(last)
        return each

    def program(self, line: str, seed: int) -> float:
        side = len(self.made[-1]["puzzle"])
        words = line.format(seed=seed, side=side).split()
        with Worker() as worker:
            seconds, _ = worker.call(timed, supply.output_of, *words, limit=_LIMIT)
        return seconds / int(words[2])

    def row(self, name: str, ours: Any, beside: str, theirs: Any, target: float | None) -> list:
        """The sides take turns, with a new seed for each repeat."""
        try:
            a, b = zip(*[(ours(seed), theirs(seed)) for seed in self.seeds])
        except (TimeoutError, pz.PuzzleError) as error:
            why = str(error) or f"a side took over {_LIMIT} s"
            return [name, None, beside, None, None, None, f"**{why}**"]
        return [name, milliseconds(a), beside, milliseconds(b), *judged(ratios(a, b), target)]


def _process(*words: object) -> float:
    with Worker() as worker:
        command = "-m", "pyclingo_puzzles", *map(str, words), "--json"
        try:
            run = worker.call(commands.python, *command, limit=_LIMIT)
        except RuntimeError as error:
            raise pz.PuzzleError(str(error).strip().splitlines()[-1]) from None
    if '"status": "unique"' not in run.output:
        raise pz.PuzzleError("no puzzle was made")
    return run.seconds


def _named(line: str) -> str:
    return f"`{line.format(side='N', seed='SEED')}`"


def targets(settings: Settings) -> Iterator[str]:
    run, rows = _Rows(settings), []
    outside = [(name, "sudoku", *rest) for name, rest in _OUTSIDE.items()]
    outside += [(f"{kind}, usual size", kind, {}, line, None) for kind, line in _TATHAM.items()]
    for name, kind, request, line, target in outside:
        if reason := supply.missing(line.split()[0]):
            yield reason
        else:
            ours = partial(run.batch, kind, request)
            rows.append(run.row(name, ours, _named(line), partial(run.program, line), target))
    with unpacked(RELEASE) as old:
        for name, (kind, request) in _RELEASED.items():
            ours = partial(run.batch, kind, request)
            rows.append(run.row(name, ours, f"commit {RELEASE}", partial(ours, source=old), 0.2))
    if len(present("cpsat", "cadical")) == 2:
        apart(_confirm, run.made)
    yield "Each puzzle of a batch. Tatham's generators of the further kinds use their usual level."
    yield table(("Puzzle", "Our ms", "Beside", "Its ms", "Ratio", "Target", ""), rows)

    line = "".join(str(v) for row in supply.generated("sudoku", 9, 1)[0].grid for v in row)
    start, rows = median(_process("solve", line) for _ in range(5)), []
    for kind in FURTHER_KINDS:
        ours = partial(_process, "generate", kind, "--seed")
        rows.append(run.row(f"`generate {kind}`", ours, "solving one 9x9", lambda _: start, 20))
    yield table(("A whole process", "Our ms", "Beside", "Its ms", "Start-ups", "Target", ""), rows)
