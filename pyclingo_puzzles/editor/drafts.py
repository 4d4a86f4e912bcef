"""Unsaved work, kept in the user's own state folder so that it outlives the editor and the file."""

import json
import os
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import Any, NamedTuple
from uuid import uuid4

from filelock import FileLock
from platformdirs import user_state_path

from ..decoding import reason
from ..formats import records
from ..formats.common import Hints
from ..puzzle import Puzzle
from ..rulebook.library import is_file_name
from ..storage import write_whole


class Work(NamedTuple):
    puzzle: Puzzle
    path: str | None
    """Where Save would put it."""
    basis: str
    """A checksum of what that file held when it was last read or written."""
    has_same_options: bool = True


class Draft:
    """One editor's draft. It is locked while that editor runs, so that no other takes it over."""

    def __init__(self, file: str | None, options: str) -> None:
        """`file` and `options` are those of the command. It takes over the newest draft of that."""
        self._command = {"file": file and os.path.realpath(file), "options": options}
        self._folder = os.getcwd()
        self._kept: object = None
        self.trouble = ""
        """Why it cannot be kept."""
        drafts = user_state_path("pyclingo-puzzles") / "drafts"
        self.left: Work | None = None
        """What an earlier editor did not save."""
        self.stranded: list[str] = []
        """Files of the same name that have a draft, but whose folder is gone."""
        for path in _newest_first(drafts):
            # A draft that is locked, damaged or gone by now stays as it is.
            with suppress(OSError, ValueError, KeyError, TypeError):
                if left := self._work_in(json.loads(path.read_bytes()), file):
                    self._use(path).acquire(blocking=False)
                    self.left, self._kept = left, left
                    return
        self._use(drafts / f"{uuid4().hex}.json")

    def _use(self, path: Path) -> FileLock:
        self._path, self._lock = path, FileLock(path.with_suffix(".lock"))
        return self._lock

    def _work_in(self, stored: dict[str, Any], file: str | None) -> Work | None:
        command, path = stored["command"], stored["path"]
        if file:
            is_ours = self._command["file"] in (command["file"], path)
        else:
            is_ours = (command, stored["folder"]) == (self._command, self._folder)
        if not is_ours:
            is_namesake = file and path and os.path.basename(path) == os.path.basename(file)
            if is_namesake and not os.path.isdir(os.path.dirname(path)):
                self.stranded.append(path)
            return None
        puzzle = records.unchecked(stored["puzzle"], Hints())
        if stored["folder"] != self._folder:
            puzzle = _named_from(stored["folder"], puzzle)
        path = file if path == self._command["file"] else os.path.relpath(path)
        return Work(puzzle, path, stored["basis"], command["options"] == self._command["options"])

    def keep(self, work: Work) -> None:
        """It writes only if something has changed, which may be the name of a folder."""
        with suppress(OSError):  # the working folder is gone, so its last name must do
            self._folder = os.getcwd()
        path = work.path and os.path.realpath(os.path.join(self._folder, work.path))
        if self._kept == (state := (work, work.puzzle.author, path, self._folder)):
            return
        stored = {"command": self._command, "folder": self._folder, "path": path}
        stored |= {"basis": work.basis, "puzzle": json.loads(records.write(work.puzzle))}
        try:
            self._path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
            if not self._lock.is_locked:
                self._lock.acquire()
            write_whole(self._path, json.dumps(stored).encode())
        except OSError as error:
            self.trouble = f"no draft can be kept in {self._path.parent}: {reason(error)}"
        else:
            self._kept, self.trouble = state, ""

    def drop(self) -> None:
        """Nothing is unsaved."""
        self.trouble = ""
        if self._kept:
            self._kept = None
            with suppress(OSError):
                self._path.unlink()

    def close(self) -> None:
        if self._lock.is_locked:
            self._lock.release()
            if not self._kept:
                with suppress(OSError):
                    os.remove(self._lock.lock_file)


def _newest_first(folder: Path) -> list[Path]:
    times = {}
    with suppress(OSError):
        for path in folder.glob("*.json"):
            with suppress(OSError):
                times[path] = path.stat().st_mtime_ns
    return sorted(times, key=times.__getitem__, reverse=True)


def _named_from(folder: str, puzzle: Puzzle) -> Puzzle:
    """Its files were named from that working folder."""

    def located(name: str) -> str:
        return os.path.join(folder, name) if is_file_name(name) else name

    encodings = puzzle.encodings and os.path.join(folder, puzzle.encodings)
    rules = tuple(map(located, puzzle.rules))
    return replace(puzzle, kind=located(puzzle.kind), rules=rules, encodings=encodings)
