"""Kinds of puzzle. Each is read from its `.lp` file; Hitori and Sudoku add a little to that."""

from ..puzzle import Puzzle, PuzzleError
from ..rulebook.library import Library, is_file_name, shipped
from ..rulebook.parsing import parse
from .base import Kind
from .hitori import Hitori
from .predicates import Shaded, Value, signature
from .sudoku import Sudoku

__all__ = ["KINDS", "Kind", "kind_as_typed", "kind_named", "kind_names", "kind_of"]

KINDS: dict[str, Kind] = {kind.name: kind for kind in (Hitori(), Sudoku())}
"""The kinds that bare grids and other programs' formats can be. They need no `#show`."""


def _answers(name: str, files: Library) -> list[bool]:
    """For each answer predicate that the file shows, whether it fills cells in."""
    source = files.read(name) if is_file_name(name) else files.file(name)
    shown = parse(files.with_includes([source])).shown
    return [answer is Value for answer in (Value, Shaded) if signature(answer) in shown]


def kind_as_typed(text: str) -> str:
    return text if is_file_name(text) else text.lower()


def kind_names(files: Library) -> list[str]:
    return [name for name in files.names("") if name in KINDS or _answers(name, files)]


def kind_named(name: str, files: Library | None = None) -> Kind:
    """`name` is a kind's own `.lp` file, or that of one at the top of the encodings."""
    if isinstance(name, str) and name in KINDS:
        return KINDS[name]
    own = isinstance(name, str) and is_file_name(name)
    files = files or (Library() if own else shipped())
    if not own and name not in files.names(""):
        choices = ", ".join(kind_names(files))
        raise PuzzleError(f"unknown kind {name!r}: choose {choices} or a file that ends in .lp")
    if len(answers := _answers(name, files)) != 1:
        raise PuzzleError(
            f"{name}: a kind says either '#show value/2.' (each cell gets a value) "
            f"or '#show shaded/1.' (some cells are shaded){', not both' * bool(answers)}"
        )
    return Kind(name, answers[0])


def kind_of(puzzle: Puzzle) -> Kind:
    if puzzle.kind in KINDS:
        return KINDS[puzzle.kind]
    return kind_named(puzzle.kind, Library(puzzle.encodings) if puzzle.encodings else None)
