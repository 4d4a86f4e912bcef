"""Puzzles from files and text, for the Python API."""

import os
from collections.abc import Iterator
from itertools import islice
from typing import Literal, overload

from .formats import alphabets
from .formats.common import Hints
from .formats.reading import read_path, read_text
from .kinds import kind_named
from .puzzle import Puzzle, PuzzleError
from .results import Failure
from .storage import StrPath


def _hints(kind: StrPath | None, alphabet: str | None) -> Hints:
    kind = os.fspath(kind) if isinstance(kind, os.PathLike) else kind
    if kind is not None:
        kind_named(kind)
    if alphabet is not None:
        alphabets.named(alphabet)
    return Hints(kind, alphabet)


def _raising(items: Iterator[Puzzle | Failure]) -> Iterator[Puzzle]:
    for item in items:
        if isinstance(item, Failure):
            raise PuzzleError(item.message)
        yield item


def _only(puzzles: Iterator[Puzzle], name: str) -> Puzzle:
    first, *more = islice(puzzles, 2)
    if more:
        raise PuzzleError(f"{name} holds more than one puzzle: use load_all")
    return first


def parse(text: str, *, kind: StrPath | None = None, alphabet: str | None = None) -> Puzzle:
    """The one puzzle in a text, a link or a game ID."""
    if not isinstance(text, str):
        raise PuzzleError(f"parse takes text, not {type(text).__name__}")
    return _only(_raising(read_text(text, "text", _hints(kind, alphabet))), "the text")


def load(path: StrPath, *, kind: StrPath | None = None, alphabet: str | None = None) -> Puzzle:
    """The one puzzle in a file."""
    return _only(load_all(path, kind=kind, alphabet=alphabet), str(path))


@overload
def load_all(
    path: StrPath, *, kind: StrPath | None = None, alphabet: str | None = None
) -> Iterator[Puzzle]: ...
@overload
def load_all(
    path: StrPath,
    *,
    kind: StrPath | None = None,
    alphabet: str | None = None,
    keep_going: Literal[True],
) -> Iterator[Puzzle | Failure]: ...
def load_all(
    path: StrPath,
    *,
    kind: StrPath | None = None,
    alphabet: str | None = None,
    keep_going: bool = False,
) -> Iterator[Puzzle | Failure]:
    """Every puzzle in a file or a folder, one at a time.

    A bad one raises PuzzleError, or with `keep_going` comes as a Failure.
    """
    if not isinstance(path, (str, os.PathLike)):
        raise PuzzleError(f"expected a path, not {type(path).__name__}")
    items = read_path(os.fspath(path), _hints(kind, alphabet))
    return items if keep_going else _raising(items)
