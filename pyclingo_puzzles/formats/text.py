"""Text read line by line. docs/grids.md has the grammar.

Rows are gathered into grids, and each puzzle is given its settings. A line that ends up in no
puzzle, but could be puzzle data, is an error.
"""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from functools import partial
from itertools import chain, groupby
from typing import Any, NamedTuple

from ..puzzle import Puzzle, PuzzleError, blank
from . import boundaries, carrying, grid, headers, layouts, notation, unread
from .boundaries import Stack
from .common import Found, Hints, LineError, Reader, Size, extends
from .dialect import wording
from .headers import DOUBT, END, GAP, Header, Setting
from .lines import Token, Whole, tokens
from .rows import Row, Rows
from .sketch import Sketch
from .unread import Dropped, Placed

_OPENERS = {"name", "kind", "title", "size"}
_CLUE, _BLOCK = "a clue", "a block of regions"
_SIZE_LINE = "an empty one needs only a line such as 'size: 6x6'"


class _Entry(NamedTuple):
    above: list[Setting]
    body: Whole | Stack | None
    below: Sequence[Setting] = ()


class _Waiting:
    """Settings that have no puzzle yet, with their keys above and below the last empty line."""

    def __init__(self, settings: Iterable[Setting] = ()) -> None:
        self.settings: list[Setting] = []
        self.gap, self.above, self.here = 0, set[str](), set[str]()
        for setting in settings:
            self.add(setting)

    def add(self, setting: Setting) -> None:
        self.settings.append(setting)
        if setting.key == GAP:
            self.above |= self.here
            self.gap, self.here = len(self.settings), set()
        else:
            self.here.add(_CLUE if setting.is_clue else setting.key)
            self.here.update([_BLOCK] if "\n" in setting.value else [])

    @property
    def size(self) -> Size | None:
        sizes = (s for s in self.settings if s.key == "size")
        stated = "size" in self.above or "size" in self.here
        return headers.header(sizes, Hints()).values.get("size") if stated else None

    @property
    def is_whole(self) -> bool:
        """Whether those above the empty line are a puzzle, which no link below completes."""
        return "kind" in self.above and (_BLOCK in self.above or {_CLUE, "size"} <= self.above)

    def end_of_gridless(self, key: str) -> int:
        """How many of the settings are a puzzle with no grid, if `key` opens the next."""
        if key == "regions":
            return self.gap if key in self.above else 0
        if key not in _OPENERS:
            return 0
        if key in self.here:
            return len(self.settings) if key in ("name", "kind") or _CLUE in self.here else 0
        if _CLUE in self.above or _BLOCK in self.above:
            whole = {_CLUE, "size"} <= self.above or (key == "kind" and _BLOCK in self.above)
            return self.gap if key in self.above or whole else 0
        return self.gap if key in self.above and key != "title" else 0

    def belong_to(self, above: _Entry, closed: bool) -> bool:
        stack, keys = above.body, self.above | self.here
        assert isinstance(stack, Stack)
        if closed:
            size, height = self.size, sum(map(len, stack.runs))
            other = size and not stack.touching and height - size[0] not in (0, 1)  # a size line
            return not (other or keys & _OPENERS & {"name", *(s.key for s in above.above)})
        only_clues = keys.isdisjoint([*headers.KEYS, DOUBT]) and not any(
            s.is_clue for s in above.above
        )
        return not keys & _OPENERS and (stack.touching or only_clues)


def _entries(lines: Iterable[Token]) -> Iterator[_Entry]:
    """Give settings to the next puzzle or the grid above, or make them a puzzle with no grid."""
    waiting = _Waiting()
    held: list[_Entry] = []  # the last grid, while settings may still be its own
    for typed, group in groupby(lines, lambda token: token is None or isinstance(token, Row)):
        items: Any = group
        for item in boundaries.stacks(items, waiting.size) if typed else items:
            settings = waiting.settings
            if not isinstance(item, Setting):
                yield from held
                if end := (waiting.gap if _names_kind(item) and waiting.is_whole else 0):
                    yield _Entry(settings[:end], None)
                held = [_Entry(settings[end:], item)]
                waiting = _Waiting()
                if not (isinstance(item, Stack) and item.last):
                    yield held.pop()
            elif item.key == GAP and (not settings or settings[-1].key == GAP):
                continue
            elif held or item.key != "@":
                closes = item.key in (END, "@") or item.ends_result
                end = waiting.end_of_gridless(item.key)
                first_gap = item.key == GAP and not waiting.gap
                waiting.add(item)
                if held and (closes or first_gap) and waiting.belong_to(held[0], closes):
                    yield held.pop()._replace(below=settings)
                    waiting = _Waiting()
                elif end := len(settings) if closes else end:
                    yield from (*held, _Entry(settings[:end], None))
                    held, waiting = [], _Waiting(settings[end:])


def _names_kind(body: object) -> bool:
    return isinstance(body, Whole) and body.names_kind


class _Source(NamedTuple):
    """One puzzle of an entry."""

    lines: list[int]
    read: Reader
    rows: Rows = []  # noqa: RUF012
    is_one_line: bool = False


def read(lines: Iterable[str], hints: Hints) -> Iterator[Found]:
    unused: dict[int, Dropped] = {}
    sketches: dict[int, Sketch] = {}
    entries = _entries(tokens(lines, hints, unused, sketches))
    return unread.accounted(_puzzles(entries, hints, sketches), unused)


def _puzzles(
    entries: Iterable[_Entry], hints: Hints, sketches: dict[int, Sketch]
) -> Iterator[Placed]:
    kept: list[Setting] = []  # what earlier settings leave in force
    later = Header(hints, {})  # the same, understood
    unspent: list[Setting] = []  # those above a spreadsheet's spare rows
    previous: Puzzle | PuzzleError | None = None
    for above, body, below in entries:
        above = above and carrying.with_preamble(above)
        above, before = unspent + above, kept
        own = [s for s in (*above, *below) if s.key not in (GAP, END)] if above or below else []
        kept = kept and carrying.still_in_force(kept, above, _names_kind(body))
        settings, header = kept + own, later
        if own or kept != before:
            header, kept = headers.header(settings, hints), carrying.carried(settings)
            later = headers.header(kept, hints)
        sources = _sources(body, own, header, sketches)
        unspent = own if body and not sources else []
        is_whole = isinstance(body, Whole)
        for source in sources:
            line, found = _attempt(source, header, check=not is_whole)
            if settings and not header.fault:
                line, found = _doubted(settings, source, found, hints) or (line, found)
            if hints.full or not _answers(found, previous) or _has_own_settings(own):
                used = {*source.lines, *(s.line for s in own)}
                yield Placed((line, found), used, source.rows, is_whole or source.is_one_line)
            settings, header, own, previous = kept, later, [], found


def _has_own_settings(own: list[Setting]) -> bool:
    return any(s.key not in ("author", DOUBT) for s in own)


def _doubted(
    settings: list[Setting], source: _Source, found: Puzzle | PuzzleError, hints: Hints
) -> Found | None:
    """An error, if a line that may be a setting would make this another puzzle."""
    for doubt in settings:
        if not (meant := doubt.may_mean):
            continue
        # The puzzle's own word on a constant or its boxes settles the doubt.
        others = [s for s in settings if not s.key == meant.key == "kind"]
        rival = _attempt(source, headers.header([meant, *others], hints), check=True)[1]
        if isinstance(rival, Puzzle) and _as_played(rival, hints) != _as_played(found, hints):
            return doubt.line or source.lines[0], PuzzleError(doubt.fault)
    return None


def _as_played(found: Puzzle | PuzzleError, hints: Hints) -> object:
    if isinstance(found, PuzzleError):
        return None
    return replace(found, rules=()), {*found.rules, *hints.rules}, found.encodings


def _sources(
    body: Whole | Stack | None, own: list[Setting], header: Header, sketches: dict[int, Sketch]
) -> list[_Source]:
    if isinstance(body, Whole):
        return [_Source([body.line], body.read)]
    if not body:
        meant = {s.key for s in own} - {"name", "title", "author", "status", "@", DOUBT}
        is_meant = meant or any(s.fault and not s.may_mean for s in own)
        return [_Source([own[0].line], partial(_no_givens, header))] if is_meant else []
    named = None if header.fault else wording(header.hints)
    like = "hitori" if named and not named.kind.has_givens else header.hints.kind
    rows, size = list(chain(*body.runs)), header.values.get("size")
    solved = "status" in header.values
    if named and notation.has_own_notation(named.kind):
        drawn = {row.line: sketches.pop(row.line) for row in rows if row.line in sketches}
        return [
            _Source(
                [row.line for row in part], partial(_in_notation, part, size, solved, drawn), part
            )
            for part in notation.grids(body.runs, size)
        ]
    try:
        if not size and not solved:
            unread.refuse_spaces(rows, named)
            if named and named.outside and "clues" not in header.values:
                unread.refuse_frame(rows, named)
        pieces = layouts.pieces(body.runs, size, like)
    except LineError as error:
        lines = [error.line, *(row.line for row in rows)]
        return [_Source(lines, partial(_refuse_at, error))]
    as_regions = bool(named and named.only_regions) and "regions" not in header.values
    return [
        _Source(
            [x.line for x in p.rows], partial(grid.read, p, solved, as_regions), p.rows, p.one_line
        )
        for p in pieces
    ]


def _in_notation(
    rows: Rows, size: Size | None, solved: bool, drawn: dict[int, Sketch], hints: Hints
) -> Puzzle:
    sketches = [drawn[row.line] for row in rows if row.line in drawn]
    if (sketches and rows[0].line not in drawn) or sketches[1:]:
        raise LineError(rows[0].line, "an empty line must part a drawing from another grid")
    return notation.read(
        rows, size, solved, next(iter(sketches), Sketch()), hints.named(hints.kind or "")
    )


def _refuse_at(error: LineError, hints: Hints) -> Puzzle:
    raise error


def _no_givens(header: Header, hints: Hints) -> Puzzle:
    """Settings with a size need no grid, nor do regions that cannot have taken one in."""
    size, regions = header.values.get("size"), header.values.get("regions")
    named = wording(hints)
    may_have_holes = named and named.only_regions and regions and len(regions) == len(regions[0])
    if not size and regions and (may_have_holes or all(map(all, regions))):
        size = len(regions), len(regions[0])
    if hints.kind == "hitori" or "status" in header.values:
        raise PuzzleError("no grid follows these settings")
    if not size:
        advice = "an empty line parts it from the regions" if regions else _SIZE_LINE
        raise PuzzleError(f"no grid follows these settings; {advice}")
    hints.named(hints.kind or "sudoku").check_size(*size)
    return Puzzle(hints.kind or "sudoku", blank(size))


def _attempt(source: _Source, header: Header, check: bool) -> Found:
    """The puzzle under its settings. One that stands on a line has been checked without them."""
    if header.fault:
        return header.fault.line, header.fault
    lines = source.lines
    try:
        puzzle = source.read(header.hints)
        if check or header.values:
            puzzle = header.applied(puzzle)
        if source.rows and "status" not in header.values:
            unread.refuse_walls(source.rows, puzzle)
        return lines[0], puzzle
    except PuzzleError as error:
        if isinstance(error, LineError) and len(lines) > 1:  # a link counts lines of its own
            return error.line, error
        row = error.cell[0] if error.cell else 1
        return lines[row - 1 if 0 < row <= len(lines) else 0], error


def _answers(found: Puzzle | PuzzleError, previous: Puzzle | PuzzleError | None) -> bool:
    """Whether this is the last puzzle's solution, which qqwing prints with no label."""
    return (
        isinstance(found, Puzzle)
        and 0 not in found.grid[0]
        and isinstance(previous, Puzzle)
        and found.kind == previous.kind == "sudoku"
        and not found.name
        and extends(found.grid, previous.grid)
        and 0 < sum(row.count(0) for row in previous.grid) < len(found.grid) ** 2
        and all(len(set(row)) == len(row) for row in (*found.grid, *zip(*found.grid)))
    )
