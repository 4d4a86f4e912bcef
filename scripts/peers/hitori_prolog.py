"""Hitori by hitori.pl in one SWI-Prolog process, so that loading CLP(FD) is paid for once."""

import json
import subprocess
from functools import cache
from pathlib import Path

from .task import Flat, Task


@cache
def _prolog() -> subprocess.Popen[str]:
    command = ["swipl", "-O", "-q", str(Path(__file__).with_name("hitori.pl"))]
    return subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True)


def solve(task: Task, limit: int) -> list[Flat]:
    prolog = _prolog()
    assert prolog.stdin and prolog.stdout
    term = f"puzzle({task.rows},{task.columns},{list(task.numbers)},{limit})."
    print(term, file=prolog.stdin, flush=True)
    return json.loads(prolog.stdout.readline())
