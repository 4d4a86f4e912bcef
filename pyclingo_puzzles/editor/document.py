"""The puzzle being set, with its history."""

import os
from dataclasses import replace
from itertools import islice

from ..formats import alphabets
from ..formats.common import Hints
from ..formats.instance import header, parse_size, setting
from ..formats.reading import read_path
from ..kinds import Kind, kind_named, kind_of
from ..kinds.detect import FULL
from ..options import Options, StrPath, as_library, as_puzzle, make_job
from ..puzzle import Cell, Clue, Puzzle, PuzzleError, blank, filled
from ..results import Failure
from . import saving

_TYPED = "regions", "const", "title"


class Document:
    def __init__(self, puzzle: Puzzle, path: str | None = None) -> None:
        self.puzzle, self.path, self._saved = puzzle, path, puzzle
        self.several = False
        """Whether the file holds more puzzles than this one."""
        self._replaceable: bytes | None = None
        """What the file held when we last knew that saving over it loses nothing."""
        self._past: list[tuple[Cell, Puzzle]] = []
        self._future: list[tuple[Cell, Puzzle]] = []

    @classmethod
    def open(
        cls,
        path: str | None,
        options: Options,
        size: str | None = None,
        alphabet: str | None = None,
    ) -> "Document":
        """The file's first puzzle, or a new one if there is no file or nothing in it."""
        named, files = options.get("kind"), as_library(options.get("encodings"))
        kind = os.fspath(named) if named else None
        held = saving.contents(path) if path else b""
        if not path or not held.strip():
            return cls(
                as_puzzle(_new(kind_named(kind or FULL, files), size, alphabet), options), path
            )
        first, *more = islice(read_path(path, Hints(kind, alphabet, encodings=files.encodings)), 2)
        if isinstance(first, Failure):
            raise PuzzleError(first.message)
        if size and parse_size(size) != first.size:
            raise PuzzleError(f"--size is for a new puzzle, but {path} already holds one")
        document = cls(first, path)
        document.puzzle, document.several = as_puzzle(first, options), bool(more)
        if not more and saving.holds_only(held, first, path):
            document._replaceable = held
        return document

    @property
    def unsaved(self) -> bool:
        return self.puzzle != self._saved

    def value(self, cell: Cell) -> int:
        return self.puzzle.grid[cell[0] - 1][cell[1] - 1]

    def place(self, cell: Cell, value: int, amend: bool = False) -> None:
        """0 clears the cell. `amend` makes this one step with the last, as for a second digit."""
        marks = tuple(mark for mark in self.puzzle.marks if mark.cell != cell)
        changed = replace(self.puzzle, grid=filled(self.puzzle.grid, [(cell, value)]), marks=marks)
        self._change(cell, changed, amend)

    def add_line(self, cell: Cell, text: str, encodings: StrPath | None = None) -> None:
        """A line of an instance file. A clue replaces one of the same rule on the same cells."""
        line, before = setting(text.strip()), self.puzzle
        if not line or not (line.is_clue or line.key in _TYPED):
            raise PuzzleError(f"expected a clue with its cells, or one of {', '.join(_TYPED)}")
        read = header([line], Hints(before.kind, encodings=before.encodings))
        if read.fault:
            raise read.fault
        changed = read.applied(before)
        clues = {(clue.rule, clue.cells): clue for clue in changed.clues}
        changed = replace(changed, clues=tuple(clues.values())) if line.is_clue else changed
        make_job(changed, {"encodings": encodings})  # refuse what no rule reads
        self._change(cell, changed)

    def remove_clue(self, cell: Cell) -> Clue | None:
        """The last one that holds this cell."""
        clues = list(self.puzzle.clues)
        clue = next((clue for clue in reversed(clues) if cell in clue.cells), None)
        if clue:
            clues.remove(clue)
            self._change(cell, replace(self.puzzle, clues=tuple(clues)))
        return clue

    def _change(self, cell: Cell, changed: Puzzle, amend: bool = False) -> None:
        kind_of(changed).validate(changed)
        if changed != self.puzzle:
            if not amend:
                self._past.append((cell, self.puzzle))
            self.puzzle, self._future = changed, []

    def undo(self) -> Cell | None:
        """Returns the cell that changed, if there was anything to undo."""
        return self._travel(self._past, self._future)

    def redo(self) -> Cell | None:
        return self._travel(self._future, self._past)

    def _travel(
        self, source: list[tuple[Cell, Puzzle]], target: list[tuple[Cell, Puzzle]]
    ) -> Cell | None:
        if not source:
            return None
        cell, puzzle = source.pop()
        target.append((cell, self.puzzle))
        self.puzzle = puzzle
        return cell

    def objection(self, path: str) -> str | None:
        """Why saving here should be asked about first."""
        held = saving.contents(path)
        if not held.strip():
            return None
        if not self.path or os.path.realpath(path) != os.path.realpath(self.path):
            return f"{path} already exists."
        if held == self._replaceable:
            return None
        if self._replaceable:
            return f"{path} was changed by something else."
        if self.several:
            return f"{path} holds several puzzles, and only this one would be left."
        return f"{path} is in another format, or has comments or other text that would be lost."

    def save(self, path: str) -> None:
        self._replaceable = saving.write(self.puzzle, path)
        self.path, self._saved, self.several = path, self.puzzle, False


def _new(kind: Kind, size: str | None, alphabet: str | None) -> Puzzle:
    shape = parse_size(size or str(kind.usual_side))
    kind.check_size(*shape)
    symbols = alphabets.named(alphabet) if alphabet else ""
    if symbols and not (kind.fills and 9 < shape[0] <= len(symbols)):
        raise PuzzleError(f"--alphabet {alphabet} is for a Sudoku of side 10 to {len(symbols)}")
    return Puzzle(kind.name, blank(shape), alphabet=symbols)
