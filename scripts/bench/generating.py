"""Generating, beside qqwing and Tatham's generators. The second solver confirms what we make."""

import json
import time
from collections.abc import Iterator
from statistics import median
from typing import Any

from peers import records

import pyclingo_puzzles as pz
from pyclingo_puzzles.results import GRADES

from . import supply
from .commands import OUR_COMMAND, run
from .folders import FURTHER_KINDS
from .settings import Settings, present
from .tables import beside, milliseconds, number, table
from .timing import WrongAnswer, forget, solved_record, timed
from .worker import Worker, apart

HEAD = "Job", "Our ms", "Beside", "Its ms", "Ratio"
LIMIT = 30  # seconds for one puzzle
_QQWING = "qqwing --generate 30 --one-line"
_JOBS: list[tuple[str, str, dict[str, Any], str]] = [
    ("Minimal Sudoku", "sudoku", {}, _QQWING),
    ("Killer", "sudoku", {"clues": "cage"}, "sgt-solo --generate 200 3x3k"),
    (
        "Hitori 50x50, medium",
        "hitori",
        {"size": 50, "grade": "medium"},
        "sgt-singles --generate 1 50x50dk",
    ),
    ("Kuromasu 9x9", "kuromasu", {}, "sgt-range --generate 200 9x9"),
    ("Futoshiki 5x5", "futoshiki", {}, "sgt-unequal --generate 200 5"),
    ("Calcudoku 6x6", "calcudoku", {}, "sgt-keen --generate 200 6"),
    ("Skyscrapers 5x5", "skyscrapers", {}, "sgt-towers --generate 200 5"),
    ("Slitherlink 7x7", "slitherlink", {}, "sgt-loopy --generate 30 7x7t0dh"),
    ("Shikaku 8x8", "shikaku", {}, "sgt-rect --generate 200 8x8"),
    ("Nonogram 10x10", "nonogram", {}, "sgt-pattern --generate 200 10x10"),
    ("Masyu 8x8", "masyu", {}, "sgt-pearl --generate 30 8x8dt"),
    ("Hashi 9x9", "hashi", {}, "sgt-bridges --generate 200 9x9i30e10m2d1"),
    ("Galaxies 7x7", "galaxies", {}, "sgt-galaxies --generate 30 7x7dn"),
    ("Akari 10x10", "akari", {}, "sgt-lightup --generate 200 10x10b20s2d1"),
    ("Tents 8x8", "tents", {}, "sgt-tents --generate 200 8x8dt"),
    ("Binairo 8x8", "binairo", {}, "sgt-unruly --generate 200 8x8dn"),
    ("Nurikabe 7x7", "nurikabe", {}, ""),
    ("Heyawake 8x8", "heyawake", {}, ""),
    ("Star Battle 8x8", "star-battle", {}, ""),
    ("Kakuro 8x8", "kakuro", {}, ""),
]
GRADED: list[tuple[str, str, dict[str, Any], str]] = [
    (
        "Generate a medium 9x9",
        "sudoku",
        {"grade": "medium"},
        f"{_QQWING} --difficulty intermediate",
    ),
    ("Generate a hard 9x9", "sudoku", {"grade": "hard"}, "sgt-solo --generate 30 3x3de"),
    (
        "Generate a medium 12x12 Hitori",
        "hitori",
        {"size": 12, "grade": "medium"},
        "sgt-singles --generate 30 12x12dk",
    ),
]


def _warm_up() -> None:
    """So that late imports are not timed."""
    pz.grade(pz.generate("hitori", size=4, seed=0))
    forget()


def _batch(kind: str, request: dict[str, Any], share: float) -> tuple[float, records.Record]:
    """Mean seconds for each puzzle of a batch that stops after its share of time, and the last."""
    _warm_up()
    started = time.perf_counter()
    for count, made in enumerate(pz.generate(kind, count=100, **request), 1):
        each, last = (time.perf_counter() - started) / count, made
        if each * count > share:
            break
    return each, solved_record(last)


def _confirm(made: list[records.Record]) -> None:
    for record in made:
        if (verdict := records.verdict(record)) != records.CONFIRMED:
            raise WrongAnswer(f"{verdict}: {json.dumps(record)}")


def rows(
    jobs: list[tuple[str, str, dict[str, Any], str]], settings: Settings, share: float
) -> Iterator[list[object]]:
    """The sides take turns, with a new seed for each repeat."""
    made = []
    for name, kind, request, line in jobs:
        words, ours, theirs = line.split(), [], []
        for seed in range(settings.repeats):
            each, last = apart(_batch, kind, request | {"seed": seed}, share * (not settings.quick))
            ours.append(each)
            made.append(last)
            if words and not supply.missing(words[0]):
                seeded = line + f"#{seed}" * line.startswith("sgt-")
                theirs.append(apart(run, seeded.split()).seconds / int(words[2]))
        peer = " ".join([words[0], *words[3:]]).replace(" --one-line", "") if words else ""
        yield [name, milliseconds(ours), f"`{peer}`" if peer else None, *beside(ours, theirs)]
    if len(present("cpsat", "cadical")) == 2:
        apart(_confirm, made)


def generate(settings: Settings) -> Iterator[str]:
    """Generating"""
    jobs = [job for job in _JOBS if not (settings.quick and "size" in job[2])]
    yield table(HEAD, rows(jobs, settings, 1))


def failure(error: Exception) -> str:
    return f"over {LIMIT} s" if isinstance(error, TimeoutError) else "refused"


def _one(kind: str, request: dict[str, Any]) -> tuple[float, pz.Puzzle]:
    forget()
    seconds, made = timed(pz.generate, kind, **request)
    return seconds, made.source


def _at_grade(kind: str, request: dict[str, Any], seeds: int, start_up: float) -> list[object]:
    """It stops at the first seed that fails, since each failure may cost the whole limit."""
    seconds, workloads, ended = [], [], ""
    with Worker() as worker:
        worker.call(_warm_up)
        for seed in range(seeds):
            try:
                took, puzzle = worker.call(_one, kind, request | {"seed": seed}, limit=LIMIT)
            except (pz.PuzzleError, TimeoutError) as error:
                ended = f", then **{failure(error)}**"
                break
            seconds.append(took)
            workloads.append(worker.call(pz.grade, puzzle).workload)
    made = f"{len(seconds)}{ended}"
    if not seconds:
        return [made, *[None] * 5]
    middle, worst = median(seconds), max(seconds)
    return [made, middle, worst, middle / start_up, worst / start_up, median(workloads)]


def grades(settings: Settings) -> Iterator[str]:
    """Generating each kind at each grade"""
    seeds = settings.scaled(5, 1)
    start_up = median(apart(run, [*OUR_COMMAND, "--version"]).seconds for _ in range(seeds))
    yield (
        f"Usual sizes; seeds: {seeds}. Each puzzle is a call of its own, grounding included. "
        f"The times leave out the start-up, which is {number(start_up)} s for `--version`. "
        "A row stops at its first refusal or time-out."
    )
    jobs = [(kind, kind, {}) for kind in ("sudoku", "hitori", *FURTHER_KINDS)]
    jobs.insert(1, ("sudoku with cages", "sudoku", {"clues": ["cage"]}))
    head = "Kind", "Grade", "Made", "Median s", "Worst s", "Median, in start-ups"
    yield table(
        (*head, "Worst, in start-ups", "Median workload"),
        (
            [name, grade, *_at_grade(kind, request | {"grade": grade}, seeds, start_up)]
            for name, kind, request in jobs
            for grade in GRADES
        ),
    )
