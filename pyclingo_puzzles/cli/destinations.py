"""Where results go: a stream, a file that is replaced only when whole, or a folder."""

import os
import re
import sys
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import BinaryIO

from .. import storage
from ..decoding import reason
from ..puzzle import PuzzleError
from ..storage import NewFile, identity

_STANDARD_OUTPUT, _STANDARD_ERROR = 1, 2


def _encoded(data: str | bytes) -> bytes:
    return data.encode(errors="replace") if isinstance(data, str) else data


class StandardOutput:
    def __init__(self) -> None:
        if sys.stdout is None:
            raise PuzzleError("standard output is closed")

    def write(self, data: str | bytes, name: str) -> None:
        if isinstance(data, str):
            sys.stdout.write(data)
        elif sys.stdout.isatty():
            raise PuzzleError("this format is not text: name a file for it with -o")
        else:
            sys.stdout.buffer.write(data)
        sys.stdout.flush()


class Stream:
    """A device, a pipe, or a file that the shell has opened for us."""

    def __init__(self, file: BinaryIO) -> None:
        self._file = file

    def write(self, data: str | bytes, name: str) -> None:
        self._file.write(_encoded(data))
        self._file.flush()

    def close(self) -> None:
        with suppress(OSError):  # the write has said so
            self._file.close()


class File:
    def __init__(self, path: str) -> None:
        self.path, self._new, self.failed = path, NewFile(path), False

    def write(self, data: str | bytes, name: str) -> None:
        try:
            self._new.write(_encoded(data))
        except OSError:
            self.failed = True
            raise

    def discard(self) -> None:
        self._new.discard()

    def keep_aside(self) -> str:
        """Leave any old file as it is, and say where the results are."""
        with suppress(OSError):
            self._new.close()
        fate = "is unchanged" if os.path.exists(self.path) else "was not written"
        return f"{self.path} {fate}; what was finished is in {self._new.partial}"

    def put_in_place(self, loss: Callable[[str], str]) -> None:
        """Given the new file, `loss` says what replacing the old would lose, if anything."""
        try:
            self._new.close()
            if not (why := loss(self._new.partial)):
                self._new.put_in_place()
                return
        except OSError as error:
            why = f"cannot write {self.path}: {reason(error)}"
        raise PuzzleError(f"{why}; the results are in {self._new.partial}")


class Folder:
    """A file for each result. One that is there already is never replaced."""

    def __init__(self, path: str, ending: str) -> None:
        os.makedirs(path, exist_ok=True)
        self._path, self._ending, self._used = path, ending, set[str]()

    def write(self, data: str | bytes, name: str) -> None:
        stem = re.sub(r"\.[A-Za-z]+(?=:|$)", "", os.path.basename(name))
        stem = re.sub(r"[^\w-]+", "-", stem).strip("-")[:80] or "puzzle"
        paths = storage.numbered(os.path.join(self._path, stem), self._ending, "-")
        data = _encoded(data)
        self._used.add(next(x for x in paths if x not in self._used and _stored(data, x)))


def _stored(data: bytes, path: str) -> bool:
    """Put the data there if the name is free. Says whether that file now holds just this data."""
    if os.path.lexists(path):
        with suppress(OSError):
            return os.path.getsize(path) == len(data) and Path(path).read_bytes() == data
        return False
    file = NewFile(path)
    try:
        # Of two runs that want this name at once, only one gets the plain PATH.partial.
        if not file.partial.endswith(".partial") or os.path.lexists(path):
            return False
        file.write(data)
        file.put_in_place()
    finally:
        file.discard()
    return True


Destination = StandardOutput | Stream | File | Folder


def _descriptor(path: str) -> int | None:
    """The number of the open stream that a name such as /dev/stdout or /dev/fd/3 stands for."""
    folder, name = os.path.split(path)
    if name.isdigit() and os.path.realpath(folder) == os.path.realpath("/dev/fd"):
        return int(name)
    if os.path.islink(path):
        return _descriptor(os.path.join(folder, os.readlink(path)))
    redirected = (x for x in (_STANDARD_OUTPUT, _STANDARD_ERROR) if identity(x) == identity(path))
    return next(redirected, None) if identity(path) else None


def destination(path: str | None, ending: str) -> Destination:
    """`ending` is for the files in a folder."""
    if not path:
        return StandardOutput()
    try:
        if path.endswith(("/", os.sep)) or os.path.isdir(path):
            return Folder(path, ending)
        if not os.path.exists(path):
            return File(path)
        if (descriptor := _descriptor(path)) is not None:
            return Stream(open(descriptor, "wb", closefd=False))
        return File(path) if os.path.isfile(path) else Stream(open(path, "wb"))
    except (OSError, ValueError) as error:
        raise PuzzleError(f"cannot write {path}: {reason(error)}") from None
