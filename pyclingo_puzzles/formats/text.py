"""Text read line by line. docs/formats.md has the grammar.

Each line is repaired, then told apart as a setting, a whole puzzle or a row. Rows are gathered into
grids, and each puzzle is given its settings. A line that ends up in no puzzle, but could be
puzzle data, stays in `unused` until a warning or an error has named it.
"""

import re
import unicodedata
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from functools import partial
from itertools import chain, groupby
from typing import Any, NamedTuple

from ..puzzle import Puzzle, PuzzleError, blank
from . import boundaries, grid, instance, layouts, oneline, repairs, rows, table
from .boundaries import Stack
from .common import Found, Hints, LineError, Reader, Size, brief, extends
from .instance import Header, Setting
from .rows import Row

_LONGEST_LINE = 50_000  # but for records and links, which hold a whole grid
_COMMENT = re.compile(r"//|%|;\s*[A-Za-z]|sep=.$|[>»] |`{3}")
_SHEET_ERROR = re.compile(r"#(?:N/A|[A-Z/0]{3,7}[!?])[,;\t]")
_OPENERS = {"name", "kind", "title", "size"}
_GAP, _END = "an empty line", "the end of the text"  # as the keys of settings


class _Whole(NamedTuple):
    """A line that holds a whole puzzle."""

    line: int
    read: Reader
    names_kind: bool = False


class _Entry(NamedTuple):
    above: list[Setting]
    body: _Whole | Stack | None
    below: Sequence[Setting] = ()


_Token = Setting | _Whole | Row | None  # None is an empty line


def _refuse(message: str, hints: Hints) -> Puzzle:
    raise PuzzleError(message)


def _token(line: int, raw: str, letters: bool, columns: list[str]) -> _Token | str:
    """A comment or a border is given as that word."""
    as_typed = raw.strip()
    if len(as_typed) == 81 and oneline.DIGITS_ONLY.fullmatch(as_typed) and as_typed.strip("-_*"):
        return _Whole(line, partial(oneline.read, [as_typed], as_typed))
    if "\0" in raw:
        return _Whole(line, partial(_refuse, "the line has a NUL character, which is not text"))
    if as_typed.startswith("{") and (record := table.line_reader(as_typed)):
        return _Whole(line, record, names_kind=True)
    if len(raw) > _LONGEST_LINE:
        too_long = partial(_refuse, f"the line is longer than {_LONGEST_LINE:,} characters")
        return _Whole(line, table.line_reader(as_typed) or too_long, names_kind=True)
    raw = unicodedata.normalize("NFKC", raw)
    if not (text := raw.strip()) and raw.count("\t") < 3:
        return None
    if re.fullmatch(r"@[0-9]+", text):  # below a .singles grid
        return Setting("@", line=line)
    if _COMMENT.match(text):
        return "comment"
    if rows.is_border(text) and not re.fullmatch(r"-{4,25}", text):
        return "border"
    if text.startswith("#") and not _SHEET_ERROR.match(text):  # it may be a shaded cell
        row = rows.parse(line, raw, letters)
        readable = len(row.cells) - row.valid <= (not text.startswith("# "))
        return row if row.valid > 1 and readable and text.strip("#") else "comment"
    if setting := instance.setting(text):
        return (instance.setting(as_typed) or setting)._replace(line=line)
    if link := table.line_reader(text):
        return _Whole(line, link, names_kind=True)
    if fields := oneline.fields(text):
        fields = (columns and oneline.by_header(raw, columns)) or fields
        return _Whole(line, partial(oneline.read, fields, as_typed))
    return rows.parse(line, raw, letters)


def _tokens(lines: Iterable[str], letters: bool, unused: dict[int, str]) -> Iterator[_Token]:
    """Amid settings, an empty line is a Setting too, and words are left out."""
    after, line, columns = "", 0, list[str]()
    key: str | None = None  # that of the last setting, if no puzzle has come since
    for line, raw in repairs.repaired(lines):
        token = _token(line, raw, letters, columns)
        if isinstance(token, str):
            after = token
            continue
        if token is None and key is not None:
            yield Setting(_GAP, line=line)
            continue
        if isinstance(token, Row):
            if key == "rules" and (more := instance.rules_listed(token.text)):
                token = Setting("rules", value=more, line=line)
            elif token.doubtful:
                columns = oneline.columns_of(raw) or columns
                if len(unused) < 5000 and (rows.could_be_data(token) or instance.rules_listed(raw)):
                    unused[line] = token.text
                if key is not None and not token.lettered and 2 * token.valid <= len(token.cells):
                    continue
        if isinstance(token, Setting):
            key, letters = token.key, letters or token.key == "alphabet"
        elif token:
            key = None
        if after and isinstance(token, Row):
            token, after = token._replace(after=after), ""
        yield token
    yield Setting(_END, line=line + 1)


def _entries(tokens: Iterable[_Token]) -> Iterator[_Entry]:
    """Give settings to the next puzzle or the grid above, or make them a puzzle with no grid."""
    waiting: list[Setting] = []
    held: list[_Entry] = []  # the last grid, while settings may still be its own
    for typed, group in groupby(tokens, lambda token: token is None or isinstance(token, Row)):
        lines: Any = group
        for item in boundaries.stacks(lines, _size(waiting)) if typed else lines:
            if not isinstance(item, Setting):
                yield from held
                held, waiting = [_Entry(waiting, item)], []
                if not (isinstance(item, Stack) and item.last):
                    yield held.pop()
            elif item.key == _GAP and (not waiting or waiting[-1].key == _GAP):
                continue
            elif held or item.key != "@":
                closes = item.key in (_END, "@") or item.ends_result
                end = _end_of_gridless(waiting, item.key) if item.key in _OPENERS else 0
                waiting.append(item)
                if held and (closes or item.key == _GAP) and _belong_to(held[0], waiting, closes):
                    yield held.pop()._replace(below=waiting)
                    waiting = []
                elif end := len(waiting) if closes else end:
                    yield from (*held, _Entry(waiting[:end], None))
                    held, waiting = [], waiting[end:]


def _size(settings: list[Setting]) -> Size | None:
    return instance.header((s for s in settings if s.key == "size"), Hints()).values.get("size")


def _belong_to(above: _Entry, waiting: list[Setting], closed: bool) -> bool:
    stack = above.body
    assert isinstance(stack, Stack)
    keys = {setting.key for setting in waiting}
    if closed:
        size, height = _size(waiting), sum(map(len, stack.runs))
        other = size and not stack.touching and height - size[0] not in (0, 1)  # 1 is a size line
        return not (other or keys & _OPENERS & {"name", *(s.key for s in above.above)})
    only_clues = keys.isdisjoint(instance.KEYS) and not any(s.is_clue for s in above.above)
    return not keys & _OPENERS and (stack.touching or only_clues)


def _end_of_gridless(waiting: list[Setting], key: str) -> int:
    """How many of the settings are a puzzle with no grid, if `key` opens the next."""
    gap = next((k for k in range(len(waiting), 0, -1) if waiting[k - 1].key == _GAP), 0)
    above, here = {s.key for s in waiting[:gap]}, waiting[gap:]
    if any(s.key == key for s in here):
        return len(waiting) * (key in ("name", "kind") or any(s.is_clue for s in here))
    if any(s.is_clue for s in waiting[:gap]):
        return gap * (key in above or "size" in above)
    return gap * (key in above and key != "title")


def read(lines: Iterable[str], hints: Hints) -> Iterator[Found]:
    unused: dict[int, str] = {}
    kept: list[Setting] = []  # what earlier settings leave in force
    later = Header(hints, {})  # the same, understood
    unspent: list[Setting] = []  # those above a spreadsheet's spare rows
    previous: Puzzle | PuzzleError | None = None
    for entry in _entries(_tokens(lines, bool(hints.alphabet), unused)):
        above, body, below = unspent + entry.above, entry.body, entry.below
        own = [s for s in (*above, *below) if s.key not in (_GAP, _END)] if above or below else []
        before = kept
        if above and any(s.key in instance.KEYS and s.key != "author" for s in above):
            kept = []
        elif kept and isinstance(body, _Whole) and body.names_kind:
            kept = [s for s in kept if s.key not in ("kind", "box", "alphabet", "encodings")]
        header = later
        if own or kept != before:
            header, kept = instance.header(kept + own, hints), instance.carried(kept + own)
            later = instance.header(kept, hints)
        readers = _readers(body, own, header)
        unspent = own if body and not readers else []
        for places, reader in readers:
            line, found = _attempt(places, reader, header, check=not isinstance(body, _Whole))
            if hints.full or not _answers(found, previous) or any(s.key != "author" for s in own):
                yield line, _with_unused(found, entry, unused) if unused else found
            header, own, previous = later, [], found
    for line, text in unused.items():  # no puzzle is left to warn with
        if not instance.rules_listed(text):
            yield line, PuzzleError(f"{brief(text)} is no puzzle in a format that we read")
            break


def _readers(
    body: _Whole | Stack | None, own: list[Setting], header: Header
) -> list[tuple[list[int], Reader]]:
    """For each puzzle in the body, its lines and what reads it."""
    if isinstance(body, _Whole):
        return [([body.line], body.read)]
    if not body:
        meant = {s.key for s in own} - {"name", "title", "author", "status", "@"}
        return [([own[0].line], partial(_no_givens, header))] if meant else []
    try:
        pieces = layouts.pieces(body.runs, header.values.get("size"), header.hints.kind)
    except LineError as error:
        return [([error.line], partial(_refuse, str(error)))]
    solved = "status" in header.values
    return [([row.line for row in p.rows], partial(grid.read, p, solved)) for p in pieces]


def _no_givens(header: Header, hints: Hints) -> Puzzle:
    """Settings with a size need no grid."""
    size = header.values.get("size")
    if not size or hints.kind == "hitori" or "status" in header.values:
        raise PuzzleError("no grid follows these settings")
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
    in_force = {*found.rules, *(c.rule for c in found.clues)} if isinstance(found, Puzzle) else ()
    notes = [
        f"line {line} is taken for a title; to play by that rule, write 'rules: {rule}'"
        if rule
        else f"line {line} could be puzzle data, but is not used: {brief(text)}"
        for line, text in passed.items()
        if line not in used and (rule := instance.rules_listed(text).lower()) not in in_force
    ]
    notes[3:] = ["more lines after these are not used either"] * (len(notes) > 3)
    if isinstance(found, Puzzle):
        return replace(found, warnings=(*found.warnings, *notes))
    return PuzzleError("; ".join([str(found), *notes]))
