"""Write an instance file, and tell whether that would lose anything."""

import os
from contextlib import suppress

from ..decoding import decode, reason
from ..formats import grid, headers, instance
from ..formats.common import CannotHold
from ..puzzle import Puzzle, PuzzleError
from ..storage import write_whole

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


def holds_something(path: str) -> bool:
    with suppress(OSError, ValueError):
        return os.path.getsize(path) > 0
    return False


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
        write_whole(path, data)
    except CannotHold as error:
        raise PuzzleError(f"an instance file cannot hold {error}") from None
    except OSError as error:
        raise PuzzleError(f"cannot write {path}: {reason(error)}") from None
    return data
