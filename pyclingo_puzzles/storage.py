"""Read and write users' files, so that none is left half written or replaced by mistake."""

import os
import shutil
import stat
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from itertools import count
from typing import BinaryIO

from .decoding import reason
from .puzzle import PuzzleError

StrPath = str | os.PathLike[str]
Identity = tuple[int, int]

destination: Identity | None = None
"""The existing file that this process is going to write, and so must not read."""


class WouldLoseInput(Exception):
    """The output is a file that the run reads. No one puzzle is at fault, so it ends the run."""

    def __str__(self) -> str:
        return f"{self.args[0]} is also an input, and would be lost: name another output"


def identity(file: StrPath | int) -> Identity | None:
    """The same for every name that a plain file has; None if there is no such file."""
    try:
        found = os.stat(file)
    except (OSError, ValueError):
        return None
    return (found.st_dev, found.st_ino) if stat.S_ISREG(found.st_mode) else None


@contextmanager
def reading(path: StrPath) -> Iterator[BinaryIO]:
    """Every file of a user's is opened here, however the run came to know its name."""
    if destination and identity(path) == destination:
        raise WouldLoseInput(os.fspath(path))
    with open(path, "rb") as file:
        yield file


def read_bytes(path: StrPath, megabytes: int) -> bytes:
    try:
        with reading(path) as file:
            data = file.read((megabytes << 20) + 1)
    except (OSError, ValueError) as error:
        raise PuzzleError(f"{path}: {reason(error)}") from None
    if len(data) > megabytes << 20:
        raise PuzzleError(f"{path}: such a file may be at most {megabytes} MB")
    return data


def numbered(stem: str, ending: str = "", joint: str = "") -> Iterator[str]:
    """puzzle.txt, puzzle2.txt and so on."""
    yield stem + ending
    yield from (f"{stem}{joint}{number}{ending}" for number in count(2))


class NewFile:
    """A file that is written as PATH.partial, and gets its own name in one step."""

    def __init__(self, path: StrPath) -> None:
        self.target = os.path.realpath(path)
        if os.path.exists(self.target) and not os.access(self.target, os.W_OK):
            raise PermissionError("it is read-only")
        for name in numbered(f"{self.target}.partial"):
            with suppress(FileExistsError):  # left by an interrupted run, and perhaps still wanted
                self._file = open(name, "xb")  # noqa: SIM115
                break
        self.partial, self._length, self._placed = name, 0, False

    def write(self, data: bytes) -> None:
        self._file.write(data)
        self._file.flush()
        self._length += len(data)

    def close(self) -> None:
        """What a failed `write` left behind is cut off."""
        if not self._file.closed:
            with suppress(OSError):  # it tries that write again
                self._file.close()
            os.truncate(self.partial, self._length)

    def discard(self) -> None:
        with suppress(OSError):
            self._file.close()
        if not self._placed:  # or the name may be another run's by now
            with suppress(OSError):
                os.remove(self.partial)

    def put_in_place(self) -> None:
        self.close()
        if os.path.exists(self.target):
            with open(self.partial, "ab") as file:  # or a power cut could lose both versions
                os.fsync(file.fileno())
            with suppress(OSError):
                shutil.copymode(self.target, self.partial)
        os.replace(self.partial, self.target)
        self._placed = True


def write_whole(path: StrPath, data: bytes) -> None:
    """If this raises OSError, an old file of that name is as it was."""
    file = NewFile(path)
    try:
        file.write(data)
        file.put_in_place()
    finally:
        file.discard()
