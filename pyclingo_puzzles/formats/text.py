"""Text read line by line. docs/grids.md has the grammar.

Rows are gathered into grids, and each puzzle is given its settings. A line that ends up in no
puzzle, but could be puzzle data, stays in `unused` until a warning or an error has named it.
"""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from functools import partial
from itertools import chain, groupby
from typing import Any, NamedTuple

from ..kinds import KINDS
from ..puzzle import Puzzle, PuzzleError, blank
from . import boundaries, grid, headers, layouts
from .boundaries import Stack
from .common import Found, Hints, LineError, Reader, Size, brief, extends
from .headers import Header, Setting
from .lines import END, GAP, Token, Whole, meant_as_setting, refuse, tokens
from .rows import Row
from .wording import wording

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
            self.here.update([_BLOCK] * ("\n" in setting.value))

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
            return self.gap * (key in self.above)
        if key not in _OPENERS:
            return 0
        if key in self.here:
            return len(self.settings) * (key in ("name", "kind") or _CLUE in self.here)
        if _CLUE in self.above or _BLOCK in self.above:
            whole = {_CLUE, "size"} <= self.above or (key == "kind" and _BLOCK in self.above)
            return self.gap * (key in self.above or whole)
        return self.gap * (key in self.above and key != "title")

    def belong_to(self, above: _Entry, closed: bool) -> bool:
        stack, keys = above.body, self.above | self.here
        assert isinstance(stack, Stack)
        if closed:
            size, height = self.size, sum(map(len, stack.runs))
            other = size and not stack.touching and height - size[0] not in (0, 1)  # a size line
            return not (other or keys & _OPENERS & {"name", *(s.key for s in above.above)})
        only_clues = keys.isdisjoint(headers.KEYS) and not any(s.is_clue for s in above.above)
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
                if end := waiting.gap * (_names_kind(item) and waiting.is_whole):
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


def _still_in_force(kept: list[Setting], above: list[Setting], body: object) -> list[Setting]:
    """A kind that no bare grid can be holds until another is named, with its constants."""
    keys = {s.key for s in above}.intersection(headers.KEYS) - {"author"}
    if _names_kind(body):
        return [s for s in kept if s.key in ("rules", "const") and not keys and not _is_named(kept)]
    if keys and ("kind" in keys or not _is_named(kept)):
        return []
    return [s for s in kept if s.key not in keys]


def _names_kind(body: object) -> bool:
    return isinstance(body, Whole) and body.names_kind


def _is_named(kept: list[Setting]) -> bool:
    return any(s.key == "kind" and headers.parsed(s, "") not in KINDS for s in kept)


def read(lines: Iterable[str], hints: Hints) -> Iterator[Found]:
    unused: dict[int, str] = {}
    kept: list[Setting] = []  # what earlier settings leave in force
    later = Header(hints, {})  # the same, understood
    unspent: list[Setting] = []  # those above a spreadsheet's spare rows
    previous: Puzzle | PuzzleError | None = None
    for entry in _entries(tokens(lines, hints, unused)):
        above, body, below = unspent + entry.above, entry.body, entry.below
        own = [s for s in (*above, *below) if s.key not in (GAP, END)] if above or below else []
        before = kept
        kept = kept and _still_in_force(kept, above, body)
        header = later
        if own or kept != before:
            header, kept = headers.header(kept + own, hints), headers.carried(kept + own)
            later = headers.header(kept, hints)
        readers = _readers(body, own, header)
        unspent = own if body and not readers else []
        for places, reader in readers:
            line, found = _attempt(places, reader, header, check=not isinstance(body, Whole))
            if hints.full or not _answers(found, previous) or any(s.key != "author" for s in own):
                yield line, _with_unused(found, entry, unused) if unused else found
            header, own, previous = later, [], found
    for line, text in unused.items():  # no puzzle is left to warn with
        if not meant_as_setting(text):
            yield line, PuzzleError(f"{brief(text)} is no puzzle in a format that we read")
            break


def _readers(
    body: Whole | Stack | None, own: list[Setting], header: Header
) -> list[tuple[list[int], Reader]]:
    """For each puzzle in the body, its lines and what reads it."""
    if isinstance(body, Whole):
        return [([body.line], body.read)]
    if not body:
        meant = {s.key for s in own} - {"name", "title", "author", "status", "@"}
        return [([own[0].line], partial(_no_givens, header))] if meant else []
    named = None if header.fault else wording(header.hints)
    like = "hitori" if named and not named.kind.fills else header.hints.kind
    try:
        pieces = layouts.pieces(body.runs, header.values.get("size"), like)
    except LineError as error:
        return [([error.line], partial(refuse, str(error)))]
    solved = "status" in header.values
    as_regions = bool(named and named.only_regions) and "regions" not in header.values
    return [
        ([row.line for row in p.rows], partial(grid.read, p, solved, as_regions)) for p in pieces
    ]


def _no_givens(header: Header, hints: Hints) -> Puzzle:
    """Settings with a size need no grid, nor do regions that leave no cell out."""
    size, regions = header.values.get("size"), header.values.get("regions")
    if not size and regions and all(map(all, regions)):
        size = len(regions), len(regions[0])
    if hints.kind == "hitori" or "status" in header.values:
        raise PuzzleError("no grid follows these settings")
    if not size:
        advice = "an empty line parts it from the regions" if regions else _SIZE_LINE
        raise PuzzleError(f"no grid follows these settings; {advice}")
    hints.named(hints.kind or "sudoku").check_size(*size)
    return Puzzle(hints.kind or "sudoku", blank(size))


def _attempt(lines: list[int], read: Reader, header: Header, check: bool) -> Found:
    """The puzzle under its settings. One that stands on a line has been checked without them."""
    if header.fault:
        return header.fault.line, header.fault
    try:
        puzzle = read(header.hints)
        return lines[0], header.applied(puzzle) if check or header.values else puzzle
    except PuzzleError as error:
        if isinstance(error, LineError) and len(lines) > 1:  # a link counts lines of its own
            return error.line, error
        cell = re.match(r"r([0-9]+)c", str(error))  # a kind's checks name a cell, not a line
        return lines[int(cell[1]) - 1 if cell and 0 < int(cell[1]) <= len(lines) else 0], error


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


def _with_unused(
    found: Puzzle | PuzzleError, entry: _Entry, unused: dict[int, str]
) -> Puzzle | PuzzleError:
    """Name the lines up to this entry's end that are in no puzzle, and take them off the list."""
    body = entry.body
    own = chain(*body.runs) if isinstance(body, Stack) else filter(None, [body])
    used = {item.line for item in (*entry.above, *own, *entry.below)}
    passed = {line: unused.pop(line) for line in list(unused) if line <= max(used)}
    in_force = (
        {found.kind, *found.rules, *(clue.rule for clue in found.clues)}
        if isinstance(found, Puzzle)
        else ()
    )
    notes = []
    for line, text in passed.items():
        key, name = meant_as_setting(text) or ("", "")
        if line not in used and name not in in_force:
            what = "rule" if key == "rules" else key
            notes.append(
                f"line {line} is taken for a title; to play by that {what}, write '{key}: {name}'"
                if key
                else f"line {line} could be puzzle data, but is not used: {brief(text)}"
            )
    notes[3:] = ["more lines after these are not used either"] * (len(notes) > 3)
    if isinstance(found, Puzzle):
        return replace(found, warnings=(*found.warnings, *notes))
    return PuzzleError("; ".join([str(found), *notes]))
