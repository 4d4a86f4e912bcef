"""Time and memory of every command, on a grid of the usual size and on one ten times as large."""

import sys
from collections.abc import Iterator
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

from .commands import OUR_COMMAND, run
from .settings import Settings
from .tables import table
from .worker import apart

_LIMIT = 20  # seconds


class _Subject(NamedTuple):
    name: str
    request: str
    sides: tuple[int, int]
    link: str = "puzzlink"
    cnf: str | None = ""
    """The options that it needs for that, or None if it has no CNF."""


_SUBJECTS = [
    _Subject("Sudoku", "sudoku", (9, 25)),
    _Subject("Anti-knight", "sudoku --rule anti-knight", (9, 25), "fpuzzles"),
    _Subject("Hitori", "hitori", (8, 25), cnf="--connectivity distance"),
    _Subject("Heyawake", "heyawake", (8, 25), cnf=None),
]
_COMMANDS = {
    "generate": "generate {request} --size {side} --seed 1 --to instance -o {file}",
    "generate --grade medium": "generate {request} --size {side} --seed 1 --grade medium",
    "solve": "solve {file} --to instance -o {file}.solved",
    "check": "check {file}.solved",
    **{x: x + " {file}" for x in ("count", "candidates", "explain")},
    **{x: x + " {file}" for x in ("steps --next", "steps", "grade")},
    "convert, to a link": "convert {file} --to {link}",
    **{f"convert --to {x}": f"convert {{file}} -o {{file}}.{x}" for x in ("svg", "pdf", "html")},
    "convert --to cnf": "convert {file} --to cnf {cnf} -o {file}.cnf",
    "book": "book {file} --no-cache --per-page 1 -o {file}.pdf",
    "compare --puzzles": "compare {kind} {kind} --puzzles {file}",
}
_EDIT = """import sys, pyclingo_puzzles as pz
from pyclingo_puzzles.editor.analyst import Analyst
sys.exit(Analyst(pz.load(sys.argv[1])).wait().error or None)"""


def _measured(words: list[object]) -> str:
    try:
        done = apart(run, words, "", False, limit=_LIMIT)
    except TimeoutError:
        return f"over {_LIMIT}"
    if done.status == 2 and "cannot hold" in done.errors:
        return "refused"
    if done.status:
        raise RuntimeError(f"{words} ended with {done.status}: {done.errors}")
    return f"{done.seconds:.1f} ({done.megabytes:.0f})"


def _column(subject: _Subject, side: int, file: Path) -> Iterator[str | None]:
    """The first command makes the puzzle for the others."""
    fields = subject._asdict() | {"side": side, "kind": subject.request.split()[0], "file": "FILE"}
    for index, line in enumerate(_COMMANDS.values()):
        source = file.with_name(f"{file.name}.solved") if line.startswith("check") else file
        if (index and not source.exists()) or ("{cnf}" in line and subject.cnf is None):
            yield None
        else:
            words = (word.replace("FILE", str(file)) for word in line.format(**fields).split())
            yield _measured([*OUR_COMMAND, *words])
    yield _measured([sys.executable, "-c", _EDIT, file]) if file.exists() else None


def scale(settings: Settings) -> Iterator[str]:
    """Every command, small and large"""
    columns = {}
    with TemporaryDirectory() as folder:
        for subject in _SUBJECTS:
            for side in subject.sides[: settings.scaled(2, 1)]:
                file = Path(folder, f"{len(columns)}.txt")
                columns[f"{subject.name} {side}x{side}"] = list(_column(subject, side, file))
    names = [*_COMMANDS, "edit, all findings"]
    yield table(("Seconds (peak MB)", *columns), zip(names, *columns.values()))
