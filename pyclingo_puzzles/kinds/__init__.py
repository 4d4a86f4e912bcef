"""Kinds of puzzle. Each is read from its `.lp` file; Hitori and Sudoku add a little to that."""

import re
from functools import lru_cache

from ..puzzle import Puzzle, PuzzleError
from ..rulebook.library import Library, Source, is_file_name, shipped
from ..rulebook.parsing import parse
from ..rulebook.tags import nearest
from .atoms import Shaded, Value, signature
from .base import Kind
from .hitori import Hitori
from .sudoku import Sudoku

__all__ = ["KINDS", "Kind", "kind_as_typed", "kind_named", "kind_names", "kind_of"]

KINDS: dict[str, Kind] = {kind.name: kind for kind in (Hitori(), Sudoku())}
"""The kinds that bare grids and other programs' formats can be. They need no `#show`."""


def _sources(name: str, files: Library) -> tuple[Source, ...]:
    return files.with_includes([files.read(name) if is_file_name(name) else files.file(name)])


def _answers(sources: tuple[Source, ...]) -> list[bool]:
    """For each answer predicate that the file shows, whether it fills cells in."""
    shown = parse(sources).shown
    return [answer is Value for answer in (Value, Shaded) if signature(answer) in shown]


def kind_as_typed(text: str) -> str:
    return text if is_file_name(text) else "-".join(text.lower().split())


def kind_names(files: Library) -> list[str]:
    return [name for name in files.names("") if name in KINDS or _answers(_sources(name, files))]


def kind_named(name: str, files: Library | None = None) -> Kind:
    """`name` is a kind's own `.lp` file, or that of one at the top of the encodings."""
    if isinstance(name, str) and name in KINDS:
        return KINDS[name]
    own = isinstance(name, str) and is_file_name(name)
    files = files or (Library() if own else shipped())
    if not own and name not in files.names(""):
        choices = ", ".join(kind_names(files))
        near = nearest(str(name), kind_names(files))
        raise PuzzleError(
            f"unknown kind {name!r}: choose {choices} or a file that ends in .lp"
            + (f". Did you mean {near}?" if near else "")
        )
    return _read(name, _sources(name, files))


@lru_cache(maxsize=64)
def _read(name: str, sources: tuple[Source, ...]) -> Kind:
    if len(answers := _answers(sources)) != 1:
        raise PuzzleError(
            f"{name}: a kind says either '#show value/2.' (each cell gets a value) "
            f"or '#show shaded/1.' (some cells are shaded){', not both' * bool(answers)}"
        )
    tags = sources[0].tags
    if not re.fullmatch(r"[1-9]\d?", side := tags.get("size", "8")):
        raise PuzzleError(f"{sources[0].path}: '%! size:' takes one side, such as 8, not {side!r}")
    for source in (ranged := [source for source in sources if "digits" in source.tags]):
        if source.tags["digits"] != "1 to side":
            raise PuzzleError(f"{source.path}: '%! digits:' takes only the words '1 to side'")
    # A part leaves it to its whole to say: a kind that includes sudoku.lp may add digits.
    files = {source.role for source in sources}
    square = answers[0] and any(source.tags.get("part of") not in files for source in ranged)
    states = tuple(map(str.strip, tags.get("cells called", "unshaded, shaded").split(",")))
    if len(states) != 2:
        raise PuzzleError(
            f"{sources[0].path}: '%! cells called:' takes two names, as in 'empty, a star'"
        )
    return Kind(name, answers[0], int(side), square, "regions" in tags, states)


def kind_of(puzzle: Puzzle) -> Kind:
    if puzzle.kind in KINDS:
        return KINDS[puzzle.kind]
    return kind_named(puzzle.kind, Library(puzzle.encodings) if puzzle.encodings else None)
