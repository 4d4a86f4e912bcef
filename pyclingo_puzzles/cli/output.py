"""Write results one after another: in colour to a terminal, and otherwise as plain text."""

import os
import sys
from collections.abc import Iterable
from functools import cached_property
from operator import itemgetter
from typing import TYPE_CHECKING

from ..puzzle import PuzzleError
from ..render.tiles import Line
from .destinations import Folder, destination

if TYPE_CHECKING:
    from rich.console import Console

_TEXT = itemgetter(0)
_ASCII = str.maketrans("─│┌┐└┘├┤┬┴┼·★−×÷═║█●○▲", '-|+++++++++.*-x/="#oOA')


class Output:
    def __init__(self, path: str | None, ending: str) -> None:
        self.path, self.written = path, 0
        self.destination = destination(path, ending)
        self.is_folder = isinstance(self.destination, Folder)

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
        lines = [[], *lines] if self.written and not self.is_folder else list(lines)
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
        if self.written and not self.is_folder:
            if between is None:
                raise PuzzleError("this format holds one puzzle to a file: use -o FOLDER/")
            if isinstance(data, str):
                data = between + data
        self.destination.write(data, name)
        self.written += 1
