"""Text read line by line: grids under their headers, one-line puzzles, links and records."""

import re
import unicodedata
from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from typing import NamedTuple

from ..kinds import kind_named
from ..puzzle import Puzzle, PuzzleError, blank
from . import grid, instance, links, oneline, records, rows
from .common import LARGEST_SIDE, Hints, LineError, extends, finished
from .instance import Header
from .layout import Gatherer, Piece
from .rows import Row

Found = tuple[int, Puzzle | PuzzleError]
"""The line where a puzzle starts, and the puzzle or what is wrong with it."""

_INVISIBLE = dict.fromkeys(map(ord, "\ufeff\u200b\u200c\u200d\u200e\u200f\u2060\u00ad\x1a"))
_COLOUR = re.compile(r"\x1b\[[0-9;]*m")
_SECTION = re.compile(r"\[([A-Za-z ]{4,})\]")
_PANEL = re.compile(r"columns ([0-9]{1,3})-([0-9]{1,3})")
_NOTE = re.compile(r"//|%|;\s*[A-Za-z]|@[0-9]|sep=.$|[>»] |`{3}")


class _Setting(NamedTuple):
    line: int
    parts: tuple[str, str, str]


class _Whole(NamedTuple):
    """A line that holds a whole puzzle."""

    line: int
    read: Callable[[Hints], Puzzle]


class _Prose(NamedTuple):
    line: int
    text: str


_Item = _Setting | _Whole | _Prose | Row | None


def _classify(number: int, raw: str) -> Iterator[_Item]:
    """What one line is. None is an empty line; borders and comments are nothing at all."""
    raw = raw.rstrip("\n")
    as_typed = raw.strip()
    if not raw.isascii() or not raw.isprintable():
        as_typed = _COLOUR.sub("", as_typed).translate(_INVISIBLE).strip()
        raw = unicodedata.normalize("NFKC", _COLOUR.sub("", raw).translate(_INVISIBLE))
    text = raw.strip()
    if not text and raw.count("\t") < 3:
        yield None
    elif re.match(r'\{\s*"', text):
        yield _Whole(number, lambda hints: records.read_text(as_typed, hints))
    elif _NOTE.match(text) or rows.is_border(text):
        return
    elif text.startswith("#"):
        if (row := rows.parse(number, raw)) and len(row.cells) > 1 and not row.packed:
            yield row
    elif link := links.reader(text):
        yield _Whole(number, link)
    elif parts := instance.setting(text):
        yield _Setting(number, instance.setting(as_typed) or parts)
    elif fields := oneline.fields(text):
        yield _Whole(number, lambda hints: oneline.read(fields, as_typed, hints))
    else:
        yield rows.parse(number, re.sub(r"\s+(#|//)\s+[^\W\d].*", "", raw)) or _Prose(number, text)


def _items(lines: Iterable[str]) -> Iterator[_Item]:
    wanted = True
    for number, raw in enumerate(lines, 1):
        if section := _SECTION.fullmatch(raw.strip()):
            wanted = section[1].lower() not in ("state", "solution", "pencilmarks", "colours")
            yield None
        elif wanted:
            yield from _classify(number, raw)


class _Reader:
    def __init__(self, hints: Hints) -> None:
        self.hints = hints
        self.header = Header()
        self.block: list[Row] = []
        self.gatherer = Gatherer()
        self.waiting: list[_Setting] = []
        """Settings below a grid: they are its own unless another grid comes right after."""
        self.touching = False
        self.panel: int | None = None
        """How far down a wide grid's later columns have come."""
        self.previous: Puzzle | None = None
        self.prose: _Prose | None = None

    def read(self, lines: Iterable[str]) -> Iterator[Found]:
        last: _Item = None
        for item in _items(lines):
            if isinstance(item, Row):
                yield from self.row(item)
            elif isinstance(item, _Whole):
                yield from self.next_puzzle()
                yield from self.attempt(item.line, item.read)
            elif isinstance(item, _Setting):
                if not self.waiting:
                    self.touching = bool(self.block)
                yield from self.end_block()
                if item.parts[0] in ("name", "kind") and item.parts[0] in self.stated():
                    self.touching = False
                    yield from self.headed_only()
                self.waiting.append(item)
            else:
                if item and isinstance(last, Row):
                    self.prose = item
                if item and (panel := _PANEL.fullmatch(item.text)):
                    self.prose = None
                    yield from self.end_block()
                    self.panel = 0 if int(panel[1]) > 1 and self.gatherer.blocks else None
                elif item is None:
                    self.prose = None
                    yield from self.end_block()
                    if self.waiting and self.touching:
                        yield from self.finish_grid(with_waiting=True)
            last = item
        yield from self.end_block()
        yield from self.finish_grid(with_waiting=True)
        yield from self.headed_only()

    def stated(self) -> set[str]:
        return {setting.parts[0] for setting in self.waiting}

    def row(self, row: Row) -> Iterator[Found]:
        if self.panel is not None:
            earlier = [r for block in self.gatherer.blocks for r in block]
            if self.panel < len(earlier):
                earlier[self.panel].cells += row.cells
                earlier[self.panel].chars = None
                self.panel += 1
                return
            self.panel = None
        if self.waiting:
            yield from self.next_puzzle()
        if self.prose and self.block:
            # Words amid a grid are a title if the grid above is whole, else a row gone wrong.
            if (
                len(self.block) < len(row.cells)
                and len(self.block[-1].cells) == len(row.cells) < 16
            ):
                words = self.prose.text.split()
                self.block.append(Row(self.prose.line, self.prose.text, words))
            else:
                yield from self.end_block()
                yield from self.finish_grid()
        self.prose = None
        self.block.append(row)
        height = len(self.block)
        if height > 2 * LARGEST_SIDE and (height % len(row.cells) == 0 or height > 1000):
            yield from self.end_block()
            yield from self.finish_grid()

    def end_block(self) -> Iterator[Found]:
        block, self.block = self.block, []
        if block:
            if not self.gatherer.wants(block, self.header.size):
                yield from self.finish_grid()
            self.gatherer.blocks.append(block)

    def next_puzzle(self) -> Iterator[Found]:
        yield from self.end_block()
        yield from self.finish_grid()
        if self.waiting:
            self.header = Header()
            self.take_waiting()

    def take_waiting(self) -> None:
        for line, parts in self.waiting:
            self.header.line = self.header.line or line
            try:
                self.header.add(*parts)
            except PuzzleError as error:
                self.header.fault = self.header.fault or LineError(line, str(error))
        self.waiting = []

    def headed_only(self) -> Iterator[Found]:
        """A header with a size needs no grid: that is how a puzzle with no givens is typed."""
        if not self.waiting:
            return
        line, meant = self.waiting[0].line, self.stated() - {"name", "title", "status"}
        yield from self.next_puzzle()

        def empty(hints: Hints) -> Puzzle:
            if not self.header.size:
                raise PuzzleError("no grid follows these settings")
            kind_named(hints.kind or "sudoku").check_size(*self.header.size)
            return Puzzle(hints.kind or "sudoku", blank(self.header.size))

        if meant:
            yield from self.attempt(line, empty)

    def finish_grid(self, with_waiting: bool = False) -> Iterator[Found]:
        self.panel = None
        if not self.gatherer.blocks:
            return
        if with_waiting and not self.stated() & set(self.header.values) & {"kind", "name"}:
            self.header = replace(
                self.header, rules=self.header.rules[:], const={**self.header.const}
            )
            self.take_waiting()
        kind = self.header.hints(self.hints).kind
        try:
            pieces = list(self.gatherer.pieces(self.header.size, kind))
        except LineError as error:
            yield error.line, error
            self.header = self.header.carried()
            return
        for piece in pieces:
            yield from self.attempt(piece.rows[0].line, self.piece_reader(piece), piece)

    def piece_reader(self, piece: Piece) -> Callable[[Hints], Puzzle]:
        if piece.one_line:
            row = piece.rows[0]
            return lambda hints: oneline.read(["".join(row.cells)], row.text, hints)
        return lambda hints: grid.read(piece, hints, "status" in self.header.values)

    def attempt(
        self, line: int, read: Callable[[Hints], Puzzle], piece: Piece | None = None
    ) -> Iterator[Found]:
        header, previous = self.header, self.previous
        try:
            if header.fault:
                raise header.fault
            hints = header.hints(self.hints)
            puzzle = read(hints)
            if piece or header.values or header.rules or header.const or header.clues:
                puzzle = finished(header.applied(puzzle, hints), hints)
        except PuzzleError as error:
            at = re.match(r"r(\d+)c", str(error))
            if at and piece and int(at[1]) <= len(piece.rows):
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
        and puzzle.kind == previous.kind == "sudoku"
        and not puzzle.name
        and extends(puzzle.grid, previous.grid)
        and 0 < sum(row.count(0) for row in previous.grid) < len(puzzle.grid) ** 2
        and all(len(set(row)) == len(row) for row in (*puzzle.grid, *zip(*puzzle.grid)))
    )


def read(lines: Iterable[str], hints: Hints) -> Iterator[Found]:
    return _Reader(hints).read(lines)
