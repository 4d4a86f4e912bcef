"""Rule files that can tell when they have changed on disk."""

import os

from ..engine import Clock
from ..rulebook.library import Library, Source
from ..storage import StrPath


def _stamp(path: str) -> object:
    try:
        stat = os.stat(path)
    except (OSError, ValueError):
        return None
    return stat.st_mtime_ns, stat.st_size, stat.st_ino


class WatchedFiles(Library):
    """Remembers every file asked for, as a broken or missing one leaves no program to ask."""

    def __init__(self, root: StrPath | None) -> None:
        super().__init__(root)
        self.stamps: dict[str, object] = {}
        self.clock = Clock()
        """Runs out when these files are no longer the current ones."""

    def read(self, path: str) -> Source:
        if path not in self.stamps:
            self.stamps[path] = _stamp(path)
        return super().read(path)

    @property
    def changed(self) -> bool:
        return any(_stamp(path) != stamp for path, stamp in self.stamps.copy().items())
