"""This checkout beside an earlier commit, and beside other spellings of its own rules."""

import compileall
import io
import os
import shutil
import subprocess
import tarfile
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from statistics import fmean, median
from tempfile import TemporaryDirectory

import pyclingo_puzzles as pz

from . import commands, layouts, supply
from .settings import Settings
from .tables import milliseconds, ratios, spread, table
from .timing import OURS, WrongAnswer, flat, prepare, solve_all, verify
from .worker import Worker, import_from

ROOT = Path(__file__).resolve().parents[2]
RELEASE = "ddc9bea"
_KEPT = ":- given(X,V), not value(X,V)."
_SPELLINGS = (
    _KEPT,
    ":- not value(X,V), given(X,V).",
    "value(X,V) :- given(X,V).",
    ":- given(X,V), value(X,W), V != W.",
)
Work = Callable[[Worker], float]


def _solving(
    puzzles: list[pz.Puzzle], limit: int, average: Callable[..., float], worker: Worker
) -> float:
    worker.call(prepare, OURS, puzzles[0].kind)
    run = worker.call(solve_all, OURS, puzzles, limit)
    for puzzle, found in zip(puzzles, run.answers):
        verify(OURS, puzzle, found, 1)
    return average(run.seconds)


def _command(line: str, worker: Worker) -> float:
    runs = [worker.call(commands.python, "-P", "-m", "pyclingo_puzzles", line) for _ in range(5)]
    if any("unique" not in run.output for run in runs):
        raise WrongAnswer(f"{line} was not called unique")
    return median(run.seconds for run in runs)


def _works(settings: Settings) -> Iterator[tuple[str, Work]]:
    count = settings.scaled(10)
    chosen = [x for x in settings.sets if x.group not in ("variants", "kinds")]
    sets = [(f"{x.group}: {x.name}", x.puzzles) for x in chosen] or [
        ("Hitori 10x10", supply.generated("hitori", 10, 5 * count)),
        ("Sudoku 9x9", supply.generated("sudoku", 9, 50 * count)),
        (supply.CONSECUTIVE, supply.generated("sudoku", 9, 2 * count, supply.CONSECUTIVE)),
    ]
    for name, puzzles in sets:
        yield name, partial(_solving, puzzles[: settings.scaled(len(puzzles))], 2, fmean)
    for rule in "cage", "thermometer", "arrow":
        yield (
            f"generated {rule}, median",
            partial(_solving, layouts.variant(rule, count), 2, median),
        )
    for side in (16,) if settings.quick else (16, 25, 36):
        many = [supply.erased(side, share, str(k)) for k in range(5) for share in (30, 75, 90)]
        yield f"one {side}x{side} Sudoku, 75% erased", partial(_solving, many[1:2], 1, fmean)
        yield f"fifteen {side}x{side} Sudoku", partial(_solving, many, 1, fmean)
    for side in (25,) if settings.quick else (25, 100):
        one = supply.generated("hitori", side, 1)
        yield f"one {side}x{side} Hitori", partial(_solving, one, 2, fmean)
    line = "".join(map(str, flat(supply.generated("sudoku", 9, 1)[0].grid)))
    yield "the whole process, one 9x9", partial(_command, line)


@contextmanager
def unpacked(commit: str) -> Iterator[str]:
    """A folder that holds the project as it was then."""
    with TemporaryDirectory() as old:
        archive = subprocess.check_output(["git", "archive", commit], cwd=ROOT)
        with tarfile.open(fileobj=io.BytesIO(archive)) as files:
            files.extractall(old)
        compileall.compile_dir(Path(old, "pyclingo_puzzles"), quiet=1)
        yield old


def release(settings: Settings) -> Iterator[str]:
    """Solving beside an earlier commit: version 1.0.0, or the one in $COMMIT"""
    commit, rows = os.environ.get("COMMIT", RELEASE), []
    with unpacked(commit) as old:
        for name, work in _works(settings):
            seconds: dict[str, list[float]] = {str(ROOT): [], old: []}
            for _ in range(settings.repeats):
                for source, times in seconds.items():
                    with Worker() as worker:
                        worker.call(import_from, source)
                        times.append(work(worker))
            now, then = seconds.values()
            rows.append([name, milliseconds(now), milliseconds(then), spread(ratios(now, then))])
    yield table(("Puzzles", "ms each", f"At {commit}, ms", "Ratio"), rows)


def _batch(puzzles: list[pz.Puzzle], encodings: Path) -> float:
    prepare(OURS, "sudoku")
    started = time.perf_counter()
    if any(
        result.status != "unique" for result in pz.batch(pz.solve, puzzles, encodings=encodings)
    ):
        raise WrongAnswer(f"a puzzle is not unique under {encodings}")
    return (time.perf_counter() - started) / len(puzzles)


def spellings(settings: Settings) -> Iterator[str]:
    """A batch of 9x9 Sudoku, by the spelling of the givens' rule"""
    puzzles = supply.generated("sudoku", 9, settings.scaled(500))
    seconds: dict[str, list[float]] = {spelling: [] for spelling in _SPELLINGS}
    with TemporaryDirectory() as folder:
        copy = Path(shutil.copytree(ROOT / "asp", Path(folder, "asp")))
        text = (copy / "sudoku.lp").read_text()
        assert _KEPT in text
        for _ in range(settings.repeats):
            for spelling, times in seconds.items():
                (copy / "sudoku.lp").write_text(text.replace(_KEPT, spelling))
                with Worker() as worker:
                    times.append(worker.call(_batch, puzzles, copy))
    rows = [
        (f"`{x}`", milliseconds(t), spread(ratios(t, seconds[_KEPT]))) for x, t in seconds.items()
    ]
    yield table(("Rule", "ms each", "Over ours"), rows)
