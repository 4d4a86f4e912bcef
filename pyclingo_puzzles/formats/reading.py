"""Open files, folders and streams, and hand each text to the reader that its content calls for."""

import io
import os
import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import replace
from itertools import chain, islice
from typing import BinaryIO

from .. import decoding
from ..decoding import reason
from ..puzzle import Puzzle, PuzzleError
from ..results import Failure
from ..storage import reading
from . import records, repairs, table, text
from .common import Found, Hints, LineError, extends
from .dialect import how_to_type

_LONGEST = 32 << 20  # characters in a line, or in a format that is read whole
_ANSWERS = (".sol", ".solution", ".solution.txt", ".answers.jsonl")
_NOT_PUZZLES = re.compile(
    r"^(readme|licen[cs]e|copying|thumbs\.db|desktop\.ini|__)|~$"
    r"|\.(md|rst|py|pyc|sh|toml|html?|pdf|svg|png|jpe?g|gif|zip|gz|cnf|log|bak|partial\d*)$",
    re.IGNORECASE,
)


def _whole(lines: Iterable[str]) -> str:
    parts, size = [], 0
    for line in lines:
        parts.append(line + "\n")
        if (size := size + len(line) + 1) > _LONGEST:
            raise PuzzleError("the file is too large for this format")
    return "".join(parts)


def _found(lines: Iterator[str], hints: Hints) -> Iterator[Found]:
    head, first, in_comment = [], "", False
    for line in islice(lines, 1000):
        head.append(line)
        first = line.strip()
        in_comment = (in_comment or first.startswith("%*")) and "*%" not in first
        skipped = in_comment or first.startswith(("%", "v:", "//", "```")) or first.endswith("*%")
        if first and not skipped:
            break
    rest = chain(head, lines)
    if not (form := table.file_format(first, hints)):
        yield from text.read(rest, hints)
    elif form is not table.TABLE["json"]:
        yield 1, form.function("read_file")(_whole(rest), hints)
    else:
        source = re.sub(r"(?m)^(?://|```).*", "", _whole(rest))
        # Arrays as C, Python and NumPy print them are nearly JSON, and read well as rows.
        if '"' not in source and re.search(r"[0-9.] ++[0-9].*\]\n|\],\s*+\]|\{", source[:9999]):
            yield from text.read(source.split("\n"), hints)
        else:
            yield from records.read_all(source, hints)


def read_lines(lines: Iterable[str], name: str, hints: Hints) -> Iterator[Puzzle | Failure]:
    """Every puzzle in a text, each named after its line. A bad one becomes a Failure."""
    empty = True
    try:
        for line, found in _found(map(repairs.visible, lines), hints):
            empty, place = False, f"{name}:{line}"
            if isinstance(found, PuzzleError):
                yield Failure(place, f"{place}: {found}")
            elif found.name:
                yield found
            else:
                object.__setattr__(found, "name", place)  # nobody else has seen it yet
                yield found
        if empty:
            raise PuzzleError(
                f"there is no puzzle in it, or none in a format that we read{how_to_type(hints)}"
            )
    except PuzzleError as error:
        place = f"{name}:{error.line}" if isinstance(error, LineError) else name
        yield Failure(place, f"{place}: {error}")


def _lines(stream: BinaryIO) -> Iterator[str]:
    number = 0
    try:
        for number, line in enumerate(decoding.lines(stream, _LONGEST), 1):
            if number == 1 and line.startswith(("PK\x03\x04", "ÐÏ\x11à")):
                raise PuzzleError(
                    "this is a workbook or an archive, not text; save the sheet as CSV"
                )
            if "\0" in line and line.count("\0") > 1:  # just one spoils only its line
                raise LineError(number, "this is binary data, not text")
            if len(line) == _LONGEST:
                raise LineError(number, "the line is too long")
            yield line
    except (OSError, UnicodeError) as error:
        raise PuzzleError(reason(error)) from None
    if not number:
        raise PuzzleError("it is empty")


def read_stream(stream: BinaryIO, name: str, hints: Hints) -> Iterator[Puzzle | Failure]:
    return read_lines(_lines(stream), name, hints)


def read_text(source: str, name: str, hints: Hints) -> Iterator[Puzzle | Failure]:
    return _named(read_lines(io.StringIO(source, newline=None), name, hints), name)


def _named(items: Iterator[Puzzle | Failure], name: str) -> Iterator[Puzzle | Failure]:
    """A text's only puzzle goes by the text's name, with no line number."""
    first = list(islice(items, 2))
    if len(first) == 1 and first[0].name.rpartition(":")[0] == name:
        first = [replace(first[0], name=name)]
    yield from first
    yield from items


def _read_file(path: str, hints: Hints) -> Iterator[Puzzle | Failure]:
    stem, ending = os.path.splitext(path)
    if not hints.kind and ending.lower() in (".singles", ".singlessol", ".problem"):
        hints = replace(hints, kind="sudoku" if ending.lower() == ".problem" else "hitori")
    hints = replace(hints, folder=os.path.dirname(path))
    try:
        with reading(path) as file:
            for item in _named(read_stream(file, path, hints), path):
                if ending.lower() == ".problem" and isinstance(item, Puzzle):
                    item = _with_answer(item, stem, hints)
                yield item
    except (OSError, ValueError) as error:
        yield Failure(path, f"{path}: {reason(error)}")


def _beside(stem: str, *endings: str) -> list[str]:
    paths = (stem + spelt for ending in endings for spelt in (ending, ending.upper()))
    return list(filter(os.path.isfile, paths))


def _with_answer(puzzle: Puzzle, stem: str, hints: Hints) -> Puzzle:
    for path in _beside(stem, ".sol", ".solution"):
        answer = next(_read_file(path, hints))
        if isinstance(answer, Puzzle) and extends(answer.grid, puzzle.grid):
            return replace(puzzle, solution=answer.grid)
    return puzzle


def answers_another(path: str) -> bool:
    """Whether this file is the answer to a puzzle file beside it."""
    stem, ending = os.path.splitext(path)
    beside = {".sol": ".problem", ".solution": ".problem", ".singlessol": ".singles"}
    return ending.lower() in beside and bool(_beside(stem, beside[ending.lower()]))


def holds_rules(path: str) -> bool:
    if path.lower().endswith(".lp"):
        with suppress(OSError), reading(path) as file:
            return b":-" in file.read(1 << 20)
    return False


def files_in(folder: str, above: frozenset[str] = frozenset()) -> Iterator[str | Failure]:
    """The puzzle files in a folder and those below it."""
    if (real := os.path.realpath(folder)) in above:
        return
    try:
        names = sorted(os.listdir(folder))
    except OSError as error:
        yield Failure(folder, f"{folder}: {reason(error)}")
        return
    for name in names:
        path = os.path.join(folder, name)
        if name.startswith(".") or _NOT_PUZZLES.search(name) or name.lower().endswith(_ANSWERS):
            continue
        if os.path.isdir(path):
            yield from files_in(path, above | {real})
        elif os.path.isfile(path) and not answers_another(path) and not holds_rules(path):
            yield path


def read_path(path: str, hints: Hints) -> Iterator[Puzzle | Failure]:
    if not os.path.isdir(path):
        yield from _read_file(path, hints)
        return
    files = list(files_in(path))  # all at once, or results written meanwhile would be read too
    for file in files or [Failure(path, f"{path}: this folder has no puzzle files")]:
        yield from _read_file(file, hints) if isinstance(file, str) else [file]
