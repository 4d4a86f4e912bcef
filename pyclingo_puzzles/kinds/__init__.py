"""Kinds of puzzle. Each is read from its `.lp` file; Hitori and Sudoku add a little to that."""

from functools import lru_cache

from ..puzzle import Puzzle, PuzzleError
from ..rulebook.library import Library, Source, is_file_name, shipped
from ..rulebook.tags import nearest
from .base import Kind
from .declaring import declared, shown_layers
from .hitori import Hitori
from .sudoku import Sudoku

__all__ = ["KINDS", "Kind", "kind_as_typed", "kind_named", "kind_names", "kind_of", "other_names"]

KINDS: dict[str, Kind] = {kind.name: kind for kind in (Hitori(), Sudoku())}
"""The kinds that bare grids and other programs' formats can be. They need no `#show`."""


def _sources(name: str, files: Library) -> tuple[Source, ...]:
    return files.with_includes([files.read(name) if is_file_name(name) else files.file(name)])


def kind_as_typed(text: str) -> str:
    return text if is_file_name(text) else "-".join(text.lower().split())


def kind_names(files: Library) -> list[str]:
    return [
        name for name in files.names("") if name in KINDS or shown_layers(_sources(name, files))
    ]


@lru_cache(maxsize=4)
def other_names(files: Library) -> dict[str, str]:
    """The usual name of each kind, by each of its others."""
    tags = {name: files.file(name).tags.get("also called", "") for name in files.names("")}
    return {kind_as_typed(x): name for name in tags for x in tags[name].split(",") if x.strip()}


def kind_named(name: str, files: Library | None = None) -> Kind:
    """`name` is a kind's own `.lp` file, or any name of one at the top of the encodings."""
    if isinstance(name, str) and name in KINDS:
        return KINDS[name]
    own = isinstance(name, str) and is_file_name(name)
    files = files or (Library() if own else shipped())
    if not own and name not in files.names(""):
        others = other_names(files)
        if usual := others.get(str(name)):
            return kind_named(usual, files)
        choices = ", ".join(kind_names(files))
        near = nearest(str(name), [*kind_names(files), *others])
        raise PuzzleError(
            f"unknown kind {name!r}: choose {choices} or a file that ends in .lp"
            + (f". Did you mean {near}?" if near else "")
        )
    return declared(name, _sources(name, files))


def kind_of(puzzle: Puzzle) -> Kind:
    if puzzle.kind in KINDS:
        return KINDS[puzzle.kind]
    return kind_named(puzzle.kind, Library(puzzle.encodings) if puzzle.encodings else None)
