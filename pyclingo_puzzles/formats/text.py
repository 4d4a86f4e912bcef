"""Text read line by line: grids under their headers, one-line puzzles, links and records."""

import re
import unicodedata
from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from enum import Enum
from functools import partial
from typing import NamedTuple

from ..puzzle import Puzzle, PuzzleError, blank
from . import boundaries, grid, instance, links, oneline, pasted, records, rows
from .boundaries import Gatherer, Piece
from .common import LARGEST_SIDE, Hints, LineError, extends, finished
from .instance import Header
from .rows import Row

Found = tuple[int, Puzzle | PuzzleError]
"""The line where a puzzle starts, and the puzzle or what is wrong with it."""

_LONGEST_LINE = 50_000  # but for records and links, which hold a whole grid
_INVISIBLE = dict.fromkeys(map(ord, "\ufeff\u200b\u200c\u200d\u200e\u200f\u2060\u00ad\x1a"))
_COLOUR = re.compile(r"\x1b\[[0-9;]*m")
_SECTION = re.compile(r"\[([A-Za-z ]{4,})\]")
_PROGRESS = ("state", "solution", "pencilmarks", "colours")
_RECORD = re.compile(r'\{\s*"')
_COMMENT = re.compile(r"//|%|;\s*[A-Za-z]|sep=.$|[>»] |`{3}")
_OPENERS = {"name", "kind", "title", "size"}


class _Setting(NamedTuple):
    line: int
    key: str
    numbers: str
    value: str

    @property
    def is_clue(self) -> bool:
        return instance.is_clue(self.key, self.value)


class _Whole(NamedTuple):
    """A line that holds a whole puzzle."""

    line: int
    read: Callable[[Hints], Puzzle]
    names_kind: bool = False


class _Break(Enum):
    BLANK = "blank"
    BORDER = "border"
    COMMENT = "comment"
    SINGLES = "the @ line below a .singles grid"


_Item = _Setting | _Whole | _Break | Row


def _too_long(hints: Hints) -> Puzzle:
    raise PuzzleError(f"the line is longer than {_LONGEST_LINE:,} characters")


def _classify(number: int, raw: str, letters: bool) -> _Item:
    as_typed = raw.strip()
    if len(as_typed) == 81 and oneline.DIGITS_ONLY.fullmatch(as_typed) and as_typed.strip("-_*"):
        return _Whole(number, partial(oneline.read, [as_typed], as_typed))
    if _RECORD.match(as_typed):
        return _Whole(number, partial(records.read_text, as_typed), names_kind=True)
    if len(raw) > _LONGEST_LINE:
        return _Whole(number, links.reader(as_typed) or _too_long, names_kind=True)
    raw = unicodedata.normalize("NFKC", raw)
    text = raw.strip()
    if not text and raw.count("\t") < 3:
        return _Break.BLANK
    if re.fullmatch(r"@[0-9]+", text):
        return _Break.SINGLES
    if _COMMENT.match(text):
        return _Break.COMMENT
    if rows.is_border(text) and not re.fullmatch(r"-{4,25}", text):
        return _Break.BORDER
    if text.startswith("#"):
        row = rows.parse(number, raw, letters)
        # It may be a shaded cell, or a spreadsheet's #N/A.
        faults = len(row.cells) - row.valid
        is_row = row.valid > 1 and faults <= (not text.startswith("# ")) and text.strip("#")
        return row if is_row else _Break.COMMENT
    if parts := instance.setting(text):
        return _Setting(number, *(instance.setting(as_typed) or parts))
    if link := links.reader(text):
        return _Whole(number, link, names_kind=True)
    if fields := oneline.fields(text):
        return _Whole(number, partial(oneline.read, fields, as_typed))
    return rows.parse(number, raw, letters)


def _visible(lines: Iterable[str]) -> Iterator[pasted.Line]:
    for number, raw in enumerate(lines, 1):
        text = raw.rstrip("\n")
        yield number, text if text.isprintable() else _COLOUR.sub("", text).translate(_INVISIBLE)


def _items(lines: Iterable[str], letters: bool) -> Iterator[_Item]:
    wanted = True
    for number, raw in pasted.tidied(_visible(lines)):
        if section := _SECTION.fullmatch(raw.strip()):
            wanted = section[1].lower() not in _PROGRESS
            yield _Break.BLANK
        elif wanted:
            item = _classify(number, raw, letters)
            letters = letters or (isinstance(item, _Setting) and item.key == "alphabet")
            yield item


class _Reader:
    def __init__(self, hints: Hints) -> None:
        self.hints = hints
        self.header = Header()
        self.block: list[Row] = []
        """The rows since the last empty line."""
        self.gatherer = Gatherer()
        self.waiting: list[_Setting] = []
        """Settings whose grid is not known yet: the one above, or the next."""
        self.paragraph = 0
        """How many of them stand above the last empty line."""
        self.touching = False
        """Whether those settings come right below a row."""
        self.previous: Puzzle | None = None

    def read(self, lines: Iterable[str]) -> Iterator[Found]:
        after = ""
        for item in _items(lines, bool(self.hints.alphabet)):
            if isinstance(item, _Whole):
                if self.block or self.waiting or self.gatherer.blocks:
                    yield from self.next_puzzle()
                if item.names_kind and not self.header.line:
                    self.header.values.clear()  # an earlier grid's kind and boxes are not its own
                yield from self.attempt(item.line, item.read)
            elif isinstance(item, Row):
                item.after, after = after, ""
                yield from self.row(item)
            elif isinstance(item, _Setting):
                yield from self.setting(item)
            elif item is _Break.BLANK:
                yield from self.end_block()
                if self.waiting and self.belong_above():
                    yield from self.finish_grid(with_waiting=True)
                self.paragraph = len(self.waiting)
            elif item is _Break.SINGLES:
                yield from self.end_block()
                yield from self.finish_grid(kind="hitori")
            else:
                after = item.value
        yield from self.end_block()
        yield from self.finish_grid(with_waiting=True)
        yield from self.headed_only()

    def stated(self) -> set[str]:
        return {setting.key for setting in self.waiting}

    def belong_above(self) -> bool:
        if not self.gatherer.blocks or (keys := self.stated()) & _OPENERS:
            return False
        return self.touching or not (self.header.clues or keys.intersection(instance.KEYS))

    def end_of_gridless(self, key: str) -> int:
        """How many of the waiting settings are a puzzle with no grid, if `key` opens the next."""
        above, here = self.waiting[: self.paragraph], self.waiting[self.paragraph :]
        if any(s.key == key for s in here):
            ends = key in ("name", "kind") or any(s.is_clue for s in here)
            return len(self.waiting) * ends
        keys = {s.key for s in above}
        if any(s.is_clue for s in above):
            return len(above) * (key in keys or "size" in keys)
        return len(above) * (key in keys and key != "title")

    def setting(self, item: _Setting) -> Iterator[Found]:
        if not self.waiting:
            self.touching = bool(self.block)
        yield from self.end_block()
        if item.key in _OPENERS and (end := self.end_of_gridless(item.key)):
            self.waiting, rest = self.waiting[:end], self.waiting[end:]
            yield from self.headed_only()
            self.waiting = rest
        self.waiting.append(item)
        if item.key == "status" and item.value != instance.IN_PROGRESS:  # it ends a result
            yield from self.finish_grid(with_waiting=True)
            yield from self.headed_only()

    def row(self, row: Row) -> Iterator[Found]:
        if self.waiting:
            if self.waiting[-1].key == "rules" and (more := instance.rules_listed(row.text)):
                self.waiting.append(_Setting(row.line, "rules", "", more))
                return
            if row.doubtful and 2 * row.valid <= len(row.cells):
                return  # words amid a header
            yield from self.next_puzzle()
        self.block.append(row)
        # A collection with no empty lines. Do not stop at a title: it parts two grids.
        if len(self.block) > (8 if row.doubtful else 4) * LARGEST_SIDE:
            runs = boundaries.runs(self.block, self.header.size, self.gatherer.rows())
            self.block = boundaries.unfinished(runs)
            yield from self.gather(runs)

    def end_block(self) -> Iterator[Found]:
        if self.block:
            block, self.block = self.block, []
            yield from self.gather(boundaries.runs(block, self.header.size, self.gatherer.rows()))

    def gather(self, runs: list[list[Row]]) -> Iterator[Found]:
        for run in runs:
            if not self.gatherer.wants(run, self.header.size):
                yield from self.finish_grid()
            self.gatherer.blocks.append(run)

    def next_puzzle(self) -> Iterator[Found]:
        yield from self.end_block()
        yield from self.finish_grid()
        if self.waiting:
            # A header with a line has not met its grid yet, and clues alone keep the rules.
            if not self.header.line and not all(s.is_clue for s in self.waiting):
                self.header = Header()
            self.take_waiting()

    def take_waiting(self) -> None:
        header = self.header
        for item in self.waiting:
            header.line = header.line or item.line
            try:
                header.add(item.key, item.numbers, item.value)
            except PuzzleError as error:
                if item.is_clue:
                    header.clue_fault = header.clue_fault or LineError(item.line, str(error))
                else:
                    header.fault = header.fault or LineError(item.line, str(error))
        self.waiting, self.paragraph = [], 0

    def headed_only(self) -> Iterator[Found]:
        """A header with a size needs no grid: that is how a Sudoku with no givens is typed."""
        if not self.waiting:
            return
        line, meant = self.waiting[0].line, self.stated() - {"name", "title", "status"}
        yield from self.next_puzzle()

        def empty(hints: Hints) -> Puzzle:
            if not self.header.size or hints.kind == "hitori" or "status" in self.header.values:
                raise PuzzleError("no grid follows these settings")
            hints.named(hints.kind or "sudoku").check_size(*self.header.size)
            return Puzzle(hints.kind or "sudoku", blank(self.header.size))

        if meant:
            yield from self.attempt(line, empty)
        else:
            self.header = self.header.carried()

    def finish_grid(self, with_waiting: bool = False, kind: str | None = None) -> Iterator[Found]:
        if not self.gatherer.blocks:
            return
        if with_waiting and not self.stated() & set(self.header.values) & _OPENERS:
            self.take_waiting()
        kind = self.header.hints(self.hints).kind or kind
        try:
            pieces = list(self.gatherer.pieces(self.header.size, kind))
        except LineError as error:
            yield error.line, error
            self.header = self.header.carried()
            return
        for piece in pieces:
            yield from self.attempt(piece.rows[0].line, partial(self.piece, piece, kind), piece)

    def piece(self, piece: Piece, kind: str | None, hints: Hints) -> Puzzle:
        if piece.one_line:
            row = piece.rows[0]
            return oneline.read(["".join(cell or "." for cell in row.cells)], row.text, hints)
        return grid.read(piece, replace(hints, kind=kind), "status" in self.header.values)

    def attempt(
        self, line: int, read: Callable[[Hints], Puzzle], piece: Piece | None = None
    ) -> Iterator[Found]:
        header, previous = self.header, self.previous
        try:
            if fault := header.fault or header.clue_fault:
                raise fault.with_traceback(None)
            hints = header.hints(self.hints)
            puzzle = read(hints)
            if piece or header.values or header.rules or header.const or header.clues:
                puzzle = finished(header.applied(puzzle, hints), hints)
        except PuzzleError as error:
            at = re.match(r"r([0-9]+)c", str(error))
            if at and piece and 0 < int(at[1]) <= len(piece.rows):
                line = piece.rows[int(at[1]) - 1].line
            self.previous = None
            yield getattr(error, "line", line), error
        else:
            self.previous = puzzle
            if header.line or self.hints.full or not _answers(puzzle, previous):
                yield line, puzzle
        if header.line:
            self.header = header.carried()


def _answers(puzzle: Puzzle, previous: Puzzle | None) -> bool:
    """Whether this is the last puzzle's solution, which qqwing prints with no label."""
    return (
        previous is not None
        and 0 not in puzzle.grid[0]
        and puzzle.kind == previous.kind == "sudoku"
        and not puzzle.name
        and extends(puzzle.grid, previous.grid)
        and 0 < sum(row.count(0) for row in previous.grid) < len(puzzle.grid) ** 2
        and all(len(set(row)) == len(row) for row in (*puzzle.grid, *zip(*puzzle.grid)))
    )


def read(lines: Iterable[str], hints: Hints) -> Iterator[Found]:
    return _Reader(hints).read(lines)
