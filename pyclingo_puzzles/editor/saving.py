"""Write an instance file in one piece, and tell whether that would lose anything."""

import os
import shutil
from contextlib import suppress

from ..decoding import decode, reason
from ..formats import grid, headers, instance
from ..formats.common import CannotHold
from ..puzzle import Puzzle, PuzzleError

_LARGEST = 4 << 20  # more than any one puzzle that we write
_FREE_TEXT = "title", "author"


def contents(path: str) -> bytes:
    """The start of the file; nothing if there is none."""
    if os.path.exists(path) and not os.path.isfile(path):
        raise PuzzleError(f"{path}: this is not a plain file")
    try:
        with open(path, "rb") as file:
            return file.read(_LARGEST)
    except FileNotFoundError:
        return b""
    except (OSError, ValueError) as error:
        raise PuzzleError(f"{path}: {reason(error)}") from None


def holds_only(data: bytes, puzzle: Puzzle, path: str) -> bool:
    """Whether this is an instance file with nothing in it that `write` would leave out."""
    with suppress(CannotHold):
        if decode(data).split() == instance.write(puzzle, os.path.dirname(path)).split():
            return True
    settings, rows = 0, []
    for line in filter(None, map(str.strip, decode(data).splitlines())):
        if not (setting := headers.setting(line)):
            rows.append(line.split())
        elif setting.key in ("name", "status") or ("#" in line and setting.key not in _FREE_TEXT):
            return False
        else:
            settings += 1
    labels = grid.labels(puzzle, puzzle.marks)
    zeros = [[label.replace(".", "0") for label in row] for row in labels]
    return settings > 0 and rows in (labels, zeros, [])


def write(puzzle: Puzzle, path: str) -> bytes:
    """Returns what was written. The old file stays whole if anything fails."""
    try:
        data = instance.write(puzzle, os.path.dirname(path)).encode(errors="replace")
    except CannotHold as error:
        raise PuzzleError(f"an instance file cannot hold {error}") from None
    target = os.path.realpath(path)
    if os.path.exists(target) and not os.access(target, os.W_OK):
        raise PuzzleError(f"cannot write {path}: it is read-only")
    partial = f"{target}.partial{os.getpid()}"
    try:
        with open(partial, "wb") as file:
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        with suppress(OSError):
            shutil.copymode(target, partial)
        os.replace(partial, target)
    except OSError as error:
        with suppress(OSError):
            os.remove(partial)
        raise PuzzleError(f"cannot write {path}: {reason(error)}") from None
    return data
