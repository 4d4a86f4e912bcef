"""The puzzle being set, with its history."""

import os
from contextlib import suppress
from dataclasses import replace
from hashlib import sha256
from itertools import islice

from ..formats import alphabets
from ..formats.common import Hints
from ..formats.headers import header, parse_size, setting
from ..formats.reading import holds_rules, read_path
from ..kinds import Kind, kind_named, kind_of
from ..kinds.detect import FULL
from ..options import Options, StrPath, applied, as_library, as_puzzle, unfinished_job
from ..puzzle import (
    Cell,
    Clue,
    Entry,
    Grid,
    Puzzle,
    PuzzleError,
    Sign,
    blank,
    numbers,
    with_numbers,
)
from ..results import Failure
from . import saving
from .drafts import Draft, Work

_TYPED = "regions", "const", "title"
_UNKNOWN = b"\0"  # in place of what a file held, if that is not what it holds now


class Document:
    def __init__(self, puzzle: Puzzle, path: str | None = None) -> None:
        self.puzzle, self.path = puzzle, path
        self._saved: Puzzle | None = puzzle
        self.draft: Draft | None = None
        self.notice = ""
        """What to tell the setter at the start."""
        self.several = False
        """Whether the file holds more puzzles than this one."""
        self._replaceable: bytes | None = None
        """What the file held when we last knew that saving over it loses nothing."""
        self._seen = b""
        """What the file held when we last read or wrote it."""
        self._asked: tuple[Options, str | None] = {}, None
        """The options and the alphabet that it was opened with."""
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
            new = blank_puzzle(kind_named(kind or FULL, files), size, alphabet)
            document = cls(as_puzzle(new, options), path)
        else:
            rules = tuple(map(str, options.get("rules") or ()))  # type: ignore[arg-type]
            hints = Hints(kind, alphabet, encodings=files.encodings, rules=rules, unfinished=True)
            first, *more = islice(read_path(path, hints), 2)
            if isinstance(first, Failure):
                raise PuzzleError(first.message)
            if size and parse_size(size) != first.size:
                raise PuzzleError(f"--size is for a new puzzle, but {path} already holds one")
            document = cls(first, path)
            document.puzzle, document.several = _with_options(first, options), bool(more)
            if more:
                document.notice = "This is the first of the file's puzzles."
            if not more and saving.holds_only(held, first, path):
                document._replaceable = held
        document._seen, document._asked = held, (options, alphabet)
        return document

    @classmethod
    def resume(
        cls, work: Work, options: Options, size: str | None, alphabet: str | None
    ) -> "Document":
        """A draft, as one step on from its file."""
        try:
            is_new = not (work.path and os.path.exists(work.path))
            document = cls.open(work.path, options, size if is_new else None, alphabet)
        except PuzzleError:  # a file that is spoilt makes the draft all the more precious
            document = cls(work.puzzle, work.path)
            document._saved, document._seen = None, _UNKNOWN
        if document._seen.strip() and _checksum(document._seen) != work.basis:
            document._seen, document._replaceable = _UNKNOWN, None
        puzzle = work.puzzle if work.has_same_options else _with_options(work.puzzle, options)
        document._record((1, 1), puzzle)
        if document.unsaved:
            name = f" on {work.path}" if work.path else ""
            document.notice = f"Your unsaved work{name} is restored from its draft."
        return document

    def keep_draft(self) -> None:
        """Each change calls this. So must a timer, as the file may go at any moment."""
        if self.draft and self.unsaved:
            self.draft.keep(Work(self.puzzle, self.path, _checksum(self._seen)))
        elif self.draft:
            self.draft.drop()

    def discard(self) -> None:
        """The setter gives up what is unsaved."""
        self._saved, self._seen = self.puzzle, b""
        self.keep_draft()

    @property
    def warnings(self) -> list[str]:
        gone = f"{self.path} is gone. Saving writes it again." if self._is_gone else ""
        return list(filter(None, [gone, self.draft.trouble if self.draft else ""]))

    @property
    def _is_gone(self) -> bool:
        return bool(self.path and self._seen.strip() and not saving.holds_something(self.path))

    @property
    def changed_on_disk(self) -> bool:
        """Whether there is something new to reload. A file that is gone or empty has nothing."""
        try:
            held = saving.contents(self.path) if self.path else b""
        except PuzzleError:
            return False
        return held != self._seen and bool(held.strip())

    def reload(self) -> None:
        """Take the file as it is now, as one step that can be undone."""
        if not self.path or not saving.contents(self.path).strip():
            raise PuzzleError("there is no saved puzzle to reload")
        options, alphabet = self._asked
        disk = Document.open(self.path, options, alphabet=alphabet)
        self._record((1, 1), disk.puzzle)
        self._saved, self.several = disk._saved, disk.several
        self._seen, self._replaceable = disk._seen, disk._replaceable
        self.keep_draft()

    @property
    def unsaved(self) -> bool:
        return not self._saved or _differ(self.puzzle, self._saved) or self._is_gone

    @property
    def history(self) -> tuple[int, int]:
        """How many steps there are to undo, and to redo."""
        return len(self._past), len(self._future)

    def value(self, cell: Cell) -> int:
        return self.puzzle.grid[cell[0] - 1][cell[1] - 1]

    def place(self, cell: Cell, value: int | None, amend: bool = False) -> None:
        """None clears the cell, and so does 0 in a kind with no zeros.

        `amend` makes this one step with the last, as for a second digit.
        """
        puzzle, kind = self.puzzle, kind_of(self.puzzle)
        shown = [entry for entry in numbers(puzzle) if entry.cell != cell]
        is_shown = value is not None and (value != 0 or kind.has_zeros)
        # A number stands in for the sign that is under all numbers, and for a hidden number.
        gone = (kind.under_numbers, dict(kind.signs).get("?"))
        signs = (x for x in puzzle.signs if x.cell != cell or (is_shown and x.sign not in gone))
        marks = tuple(mark for mark in puzzle.marks if mark.cell != cell)
        changed = replace(puzzle, marks=marks, signs=tuple(signs))
        shown += [Entry(cell, value or 0)] if is_shown else []
        self.change(cell, with_numbers(changed, shown), amend)

    def toggle_sign(self, cell: Cell, name: str) -> None:
        puzzle, sign = self.puzzle, Sign(cell, name)
        signs = [other for other in puzzle.signs if other.cell != cell]
        signs += [] if sign in puzzle.signs else [sign]
        self.change(cell, replace(puzzle, signs=tuple(sorted(signs))))

    def add_line(self, cell: Cell, text: str, encodings: StrPath | None = None) -> None:
        """A line of an instance file. A clue replaces one of the same rule on the same cells."""
        line, before = setting(text.strip()), self.puzzle
        if not line or not (line.is_clue or line.key in _TYPED):
            raise PuzzleError(f"expected a clue with its cells, or one of {', '.join(_TYPED)}")
        read = header([line], Hints(before.kind, encodings=before.encodings, unfinished=True))
        if read.fault:
            raise read.fault
        changed = read.applied(before)
        clues = {(clue.rule, clue.cells): clue for clue in changed.clues}
        changed = replace(changed, clues=tuple(clues.values())) if line.is_clue else changed
        if (fault := _unread(changed, encodings)) and fault != _unread(before, encodings):
            raise PuzzleError(fault)
        self.change(cell, changed)

    def remove_clue(self, cell: Cell) -> Clue | None:
        """The last one that holds this cell."""
        clues = list(self.puzzle.clues)
        clue = next((clue for clue in reversed(clues) if cell in clue.cells), None)
        if clue:
            clues.remove(clue)
            self.change(cell, replace(self.puzzle, clues=tuple(clues)))
        return clue

    def change(self, cell: Cell, changed: Puzzle, amend: bool = False) -> None:
        """Refuses a new fault. An old one, such as half-drawn regions, stops no other work."""
        if (fault := _fault(changed)) and fault != _fault(self.puzzle):
            raise PuzzleError(fault)
        self._record(cell, changed, amend)

    def set_regions(self, cell: Cell, regions: Grid | None) -> None:
        """Unchecked, as the way from one layout to another leads through some that are none."""
        self._record(cell, replace(self.puzzle, regions=regions))

    def _record(self, cell: Cell, changed: Puzzle, amend: bool = False) -> None:
        if _differ(changed, self.puzzle):
            if not amend:
                self._past.append((cell, self.puzzle))
            self.puzzle, self._future = changed, []
            self.keep_draft()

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
        self.keep_draft()
        return min(cell[0], puzzle.size[0]), min(cell[1], puzzle.size[1])

    def objection(self, path: str) -> str | None:
        """Why saving here should be asked about first."""
        held = saving.contents(path)
        if not held.strip() or holds_rules(path):  # that is refused, with no question
            return None
        if not self.path or os.path.realpath(path) != os.path.realpath(self.path):
            return f"{path} already exists."
        if held == self._replaceable:
            return None
        if held != self._seen:
            return f"{path} was changed by something else."
        if self.several:
            return f"{path} holds several puzzles, and only this one would be left."
        return f"{path} is in another format, or has comments or other text that would be lost."

    def save(self, path: str) -> None:
        if holds_rules(path):
            raise PuzzleError(f"{path} holds rules, which would be lost")
        if path == self.path:  # its folder may have been renamed or deleted since
            with suppress(OSError):
                os.makedirs(os.path.dirname(path) or os.curdir, exist_ok=True)
        self._seen = self._replaceable = saving.write(self.puzzle, path)
        self.path, self._saved, self.several = path, self.puzzle, False
        # From now on the file has the last word on its kind, rules and constants.
        self._asked = Options(encodings=self._asked[0].get("encodings")), None
        self.keep_draft()


def _checksum(data: bytes) -> str:
    return sha256(data).hexdigest()


def _with_options(puzzle: Puzzle, options: Options) -> Puzzle:
    """Unchecked, so that the panel can say what is wrong with it."""
    encodings = as_library(options.get("encodings")).encodings or puzzle.encodings
    return replace(applied(puzzle, options), encodings=encodings)


def _unread(puzzle: Puzzle, encodings: StrPath | None) -> str:
    """Why the rules cannot take it, as when none reads one of its clues."""
    try:
        unfinished_job(puzzle, {"encodings": encodings})
    except PuzzleError as error:
        return str(error)
    return ""


def _differ(one: Puzzle, other: Puzzle) -> bool:
    return one != other or one.author != other.author


def _fault(puzzle: Puzzle) -> str:
    try:
        kind_of(puzzle).validate(puzzle)
    except PuzzleError as error:
        return str(error)
    return ""


def blank_puzzle(kind: Kind, size: str | None, alphabet: str | None = None) -> Puzzle:
    shape = parse_size(size or str(kind.usual_side))
    kind.check_size(*shape)
    symbols = alphabets.named(alphabet) if alphabet else ""
    if symbols and not (kind.has_givens and 9 < shape[0] <= len(symbols)):
        raise PuzzleError(f"--alphabet {alphabet} is for a Sudoku of side 10 to {len(symbols)}")
    return Puzzle(kind.name, blank(shape), alphabet=symbols)
