"""What was generated, proved and graded before, under a key of all that it depends on."""

import json
import os
from contextlib import suppress
from functools import cache
from hashlib import sha256
from pathlib import Path
from typing import Any

import clingo

from ... import __version__
from ...decoding import reason
from ...options import StrPath
from ...puzzle import Puzzle
from ...rulebook.library import Library, roles_of
from ...rulebook.program import active_rules
from ...storage import write_whole

_ONLY_SHOW = ("render", "editor", "cli", "asp")


@cache
def _program() -> str:
    """Our version, and our code as well: a clone changes between versions."""
    package, digest = Path(__file__).parents[2], sha256()
    for path in sorted([*package.rglob("*.py"), *package.rglob("*.lp")]):
        if path.relative_to(package).parts[0] not in _ONLY_SHOW:
            digest.update(path.read_bytes())
    return f"{__version__} {clingo.__version__} {digest.hexdigest()}"


def key(question: object, puzzle: Puzzle, files: Library) -> str:
    """Of the puzzle less its names, and the text of every rule, shortcut and technique for it."""
    sources = files.sources(puzzle.kind, active_rules(puzzle, files))
    techniques = [files.techniques(role) for role in roles_of(sources.meaning)]
    layout = puzzle.grid, puzzle.box, puzzle.regions, puzzle.clues, puzzle.alphabet
    signs = puzzle.zeros, puzzle.signs
    every = _program(), question, puzzle.kind, puzzle.rules, puzzle.const, layout, signs
    return sha256(ascii((every, puzzle.encodings, sources, techniques)).encode()).hexdigest()


class Cache:
    """A file for each answer, which starts with a checksum of its key and its text."""

    def __init__(self, folder: StrPath | None) -> None:
        self.folder = folder and Path(folder)
        self.trouble = ""
        """Why nothing could be kept."""

    def get(self, key: str) -> Any:
        """None for what is missing or damaged."""
        if self.folder:
            with suppress(OSError, ValueError):
                checksum, _, text = Path(self.folder, key).read_text("ascii").partition("\n")
                if checksum == _checksum(key, text):
                    return json.loads(text)
        return None

    def put(self, key: str, value: Any) -> None:
        if not self.folder:
            return
        text = json.dumps(value)
        try:
            os.makedirs(self.folder, exist_ok=True)
            write_whole(Path(self.folder, key), f"{_checksum(key, text)}\n{text}".encode())
        except (OSError, ValueError) as error:
            self.trouble = f"cannot keep the proofs in {self.folder}: {reason(error)}"


def _checksum(key: str, text: str) -> str:
    return sha256((key + text).encode()).hexdigest()
