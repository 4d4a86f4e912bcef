"""Whole processes, timed from outside."""

import subprocess
import sys
import time
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryFile
from threading import Event, Thread
from typing import NamedTuple

import peers

OUR_COMMAND = sys.executable, "-m", "pyclingo_puzzles"


class Finished(NamedTuple):
    seconds: float
    megabytes: float
    """The peak, or 0 where there is no /proc."""
    status: int
    output: str
    errors: str


def _peak(pid: int) -> float:
    with suppress(OSError):  # getrusage would count the parent's peak too
        for line in Path(f"/proc/{pid}/status").read_text().splitlines():
            if line.startswith("VmHWM"):
                return int(line.split()[1]) / 1024
    return 0


def run(words: list[object], text: str = "", check: bool = True) -> Finished:
    """A program, with this text as its input. Call it in a worker, which pins it to one core."""
    program, *arguments = map(str, words)
    command, done, peaks = [peers.find_program(program) or program, *arguments], Event(), [0.0]

    def watch() -> None:
        while not done.wait(0.02):
            peaks.append(_peak(process.pid))

    with TemporaryFile("w+") as given, TemporaryFile("w+") as out, TemporaryFile("w+") as errors:
        given.write(text)
        given.seek(0)
        started = time.perf_counter()
        process = subprocess.Popen(command, stdin=given, stdout=out, stderr=errors)
        Thread(target=watch).start()
        status = process.wait()
        seconds = time.perf_counter() - started
        done.set()
        out.seek(0)
        errors.seek(0)
        if check and status:
            raise RuntimeError(f"{command} ended with {status}: {errors.read()}")
        return Finished(seconds, max(peaks), status, out.read(), errors.read())
