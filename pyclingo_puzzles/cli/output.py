"""Where results go: standard output, a file that is replaced only when whole, or a folder."""

import os
import re
import stat
import sys
from collections.abc import Iterable, Sequence
from contextlib import suppress
from functools import cached_property
from itertools import count
from operator import itemgetter
from typing import IO, TYPE_CHECKING

from ..decoding import reason
from ..formats.reading import holds_rules
from ..puzzle import PuzzleError
from ..render.board import Line

if TYPE_CHECKING:
    from rich.console import Console

_TEXT = itemgetter(0)
_ASCII = str.maketrans("─│┌┐└┘├┤┬┴┼·★−×÷", "-|+++++++++.*-x/")


def _identity(file: str | int) -> tuple[int, int] | None:
    """The same for every name that a plain file has; None if there is no such file."""
    try:
        found = os.stat(file)
    except (OSError, ValueError):
        return None
    return (found.st_dev, found.st_ino) if stat.S_ISREG(found.st_mode) else None


class Output:
    def __init__(
        self,
        path: str | None,
        ending: str = ".txt",
        sources: Sequence[str | int] = (),
        needed: Sequence[str] = (),
    ) -> None:
        """`sources` hold the run's puzzles, and `needed` are the other files that it reads."""
        self.path, self.ending, self.written = None if path == "-" else path, ending, 0
        self.folder = bool(
            self.path and (self.path.endswith(("/", os.sep)) or os.path.isdir(self.path))
        )
        if not self.path and sys.stdout is None:
            raise PuzzleError("standard output is closed")
        self._partial: str | None = None
        self._kept = set(map(_identity, [*sources, *needed])) - {None}
        """The files that no result may replace: what the run reads, and what it has written."""
        if (
            self.path
            and _identity(self.path) in self._kept
            and (len(sources) != 1 or _identity(self.path) != _identity(sources[0]))
        ):
            raise PuzzleError(f"{path} is also an input, and would be lost: name another output")
        self._file: IO[bytes] | None = None
        try:
            if self.path and self.folder:
                os.makedirs(self.path, exist_ok=True)
            elif self.path:
                self._file = self._open(self.path)
        except (OSError, ValueError) as error:
            raise PuzzleError(f"cannot write {path}: {reason(error)}") from None

    def _open(self, path: str) -> IO[bytes]:
        if os.path.exists(path) and not os.path.isfile(path):
            return open(path, "wb")  # a device or a pipe
        target = os.path.realpath(path)
        for number in count(1):
            self._partial = f"{target}.partial{number if number > 1 else ''}"
            with suppress(FileExistsError):  # left by an interrupted run, and perhaps still wanted
                return open(self._partial, "xb")
        raise AssertionError

    @cached_property
    def _console(self) -> "Console | None":
        if self.path or not (sys.stdout.isatty() or os.environ.get("FORCE_COLOR")):
            return None
        from rich.console import Console

        return Console(soft_wrap=True)

    @property
    def room(self) -> int | None:
        return self._console.width if self._console and sys.stdout.isatty() else None

    def show(self, lines: Iterable[Line], name: str = "") -> None:
        gap: list[Line] = [[]] * bool(self.written and not self.folder)
        lines = [*gap, *lines]
        if not self.path and not (sys.stdout.encoding or "utf").lower().startswith("utf"):
            lines = [[(text.translate(_ASCII), style) for text, style in line] for line in lines]
        if self._console:
            from rich.text import Text

            self._console.print(Text("\n").join(Text.assemble(*line) for line in lines))
            self.written += 1
        else:
            self.write("".join(["".join(map(_TEXT, line)) + "\n" for line in lines]), name)

    def write(self, data: str | bytes, name: str = "", between: str | None = "") -> None:
        """`between` parts two results in one file; None says that the format holds only one."""
        if self.folder:
            single = Output(path := self._new_name(name))
            single.write(data)
            single.close(whole=True)
            self._kept |= {_identity(path)} - {None}
        else:
            if self.written and between is None:
                raise PuzzleError("this format holds one puzzle to a file: use -o FOLDER/")
            if isinstance(data, str):
                data = (between or "") * bool(self.written) + data
            if self._file:
                self._file.write(data.encode(errors="replace") if isinstance(data, str) else data)
                self._file.flush()
            elif isinstance(data, str):
                sys.stdout.write(data)
                sys.stdout.flush()
            elif sys.stdout.isatty():
                raise PuzzleError("this format is not text: name a file for it with -o")
            else:
                sys.stdout.buffer.write(data)
                sys.stdout.flush()
        self.written += 1

    def _new_name(self, name: str) -> str:
        stem = re.sub(r"\.[A-Za-z]+(?=:|$)", "", os.path.basename(name))
        stem = re.sub(r"[^\w-]+", "-", stem).strip("-")[:80] or "puzzle"
        for number in count(1):
            path = os.path.join(
                self.path or "", f"{stem}{f'-{number}' * (number > 1)}{self.ending}"
            )
            if _identity(path) not in self._kept and not holds_rules(path):
                return path
        raise AssertionError

    def close(self, whole: bool, empty_is_whole: bool = False) -> str | None:
        """Put the file in place, and return a message if it had to go somewhere else."""
        if self._file:
            with suppress(OSError):
                self._file.close()
        if not self._partial or not self.path:
            return None
        target = os.path.realpath(self.path)
        if not self.written and not (whole and empty_is_whole):
            os.remove(self._partial)
        elif os.path.exists(target) and not whole:
            return f"{self.path} is unchanged; what was finished is in {self._partial}"
        else:
            with suppress(OSError):
                os.chmod(self._partial, os.stat(target).st_mode)
            os.replace(self._partial, target)
        return None
