"""Whole processes: the start-up of the command line, and `check --only-valid` as a filter."""

import random
import subprocess
import sys
import time
from collections.abc import Iterator
from itertools import cycle, islice
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory, TemporaryFile
from threading import Event, Thread
from typing import NamedTuple

from peers.checker import solves
from peers.task import Task

import pyclingo_puzzles as pz

from . import supply
from .settings import Settings
from .tables import judged, milliseconds, ratios, table
from .timing import WrongAnswer, flat
from .worker import Worker, memory

_OURS = "-m", "pyclingo_puzzles"


class Finished(NamedTuple):
    seconds: float
    megabytes: float
    output: str


def python(*arguments: str) -> Finished:
    done, peaks = Event(), [0.0]

    def watch() -> None:
        while not done.wait(0.02):
            peaks.append(memory(pid=process.pid))

    with TemporaryFile("w+") as output, TemporaryFile("w+") as errors:
        started = time.perf_counter()
        process = subprocess.Popen([sys.executable, *arguments], stdout=output, stderr=errors)
        Thread(target=watch).start()
        status = process.wait()
        seconds = time.perf_counter() - started
        done.set()
        output.seek(0)
        errors.seek(0)
        if status not in (0, 1):
            raise RuntimeError(errors.read())
        return Finished(seconds, max(peaks), output.read())


def _line(grid: pz.Grid) -> str:
    return "".join(map(str, flat(grid)))


def startup(settings: Settings) -> Iterator[str]:
    """The whole process, for one 9x9 Sudoku"""
    line, imports = _line(supply.generated("sudoku", 9, 1)[0].grid), "clingo, clorm, rich.console"
    with Worker() as worker:
        pairs = [
            (worker.call(python, *_OURS, line), worker.call(python, "-c", f"import {imports}"))
            for _ in range(1 + settings.repeats * settings.scaled(5, 1))
        ][1:]  # the first pair may have bytecode to compile
    if any("unique" not in run.output for run, _ in pairs):
        raise WrongAnswer(f"{line} was not called unique")
    ours, theirs = ([run.seconds for run in side] for side in zip(*pairs))
    row = milliseconds(ours), milliseconds(theirs), *judged(ratios(ours, theirs), 1.6)
    head = "Our ms", f"`import {imports}`, ms", "Ratio", "Target", "", "Our MB", "Its MB"
    yield table(head, [[*row, *(run.megabytes for run in pairs[-1])]])


def filtering(settings: Settings) -> Iterator[str]:
    """`check --only-valid` on full grids, by the Consecutive Neighbors rule"""
    rule, rng = supply.CONSECUTIVE, random.Random(0)
    good = supply.generated("sudoku", 9, settings.scaled(20), rule)
    grids = [pz.solve(puzzle).solutions[0] for puzzle in good]
    grids += [supply.full_sudoku(9, rng) for _ in range(9 * len(grids))]
    valid = {_line(g): solves(Task("sudoku", 9, 9, (0,) * 81, (rule,)), flat(g)) for g in grids}
    command = *_OURS, "check", "--only-valid", "--jobs", "1", "--rule", rule
    most, rows = settings.scaled(100_000, 200), []
    with Worker() as worker, TemporaryDirectory() as folder:
        own = median(worker.call(python, *command, _line(g)).seconds for g in grids[:3])
        empty = median(worker.call(python, "-c", "pass").seconds for _ in range(9))
        for count in most // 10, most:
            lines, path = list(islice(cycle(valid), count)), Path(folder, "grids.txt")
            path.write_text("\n".join(lines) + "\n")
            run = worker.call(python, *command, str(path))
            if run.output.split() != list(filter(valid.get, lines)):
                raise WrongAnswer("the filter and the plain checker disagree")
            each = run.seconds / count
            rows.append([f"{count:,}", 1 / each, run.megabytes, own / each])
            rows[-1] += judged([empty / each], 1, at_least=True)
    beside = "Speed-up over a process of ours for each", "Over an empty Python process for each"
    yield table(("Grids", "A second", "Peak MB", *beside, "Target", ""), rows)
