"""Each line of a text, repaired and told apart as a setting, a whole puzzle or a row."""

import re
import unicodedata
from collections import deque
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import replace
from functools import cached_property, partial
from itertools import chain
from typing import NamedTuple

from ..puzzle import Puzzle, PuzzleError
from . import headers, notation, oneline, printed, regions, repairs, rows, sketch, table
from .common import Hints, LineError, Reader
from .dialect import Wording, constants_of, full_wording, how_to_type, wording
from .headers import END, GAP, Setting
from .notation import has_own_notation
from .rows import Row
from .sketch import Sketch
from .slips import slip
from .unread import Dropped, dropped

_LONGEST_LINE = 50_000  # but for records and links, which hold a whole grid
_MOST_UNUSED = 2000  # lines
_NAMING = "kind", "encodings", "rules"
_COMMENT = re.compile(r"//|%|;\s*[A-Za-z]|sep=.$|[>»] |`{3}")
_SHEET_ERROR = re.compile(r"#(?:N/A|[A-Z/0]{3,7}[!?])[,;\t]")
_BLOCK = re.compile(r"\s*(?:regions|rooms)\s*[:=][\s,;]*+(?:#.*)?", re.IGNORECASE)


class Whole(NamedTuple):
    """A line that holds a whole puzzle."""

    line: int
    read: Reader
    names_kind: bool = False


Token = Setting | Whole | Row | None  # None is an empty line


def refuse(message: str, hints: Hints) -> Puzzle:
    raise PuzzleError(message)


class _Context:
    """What the lines so far tell of how to read the next."""

    def __init__(self, hints: Hints, settings: Iterable[Setting] = ()) -> None:
        """`settings` are the latest of each of those that name a rule file."""
        header = headers.header(settings, hints)
        self._hints = replace(header.hints, rules=(*hints.rules, *header.values.get("rules", ())))

    @cached_property
    def wording(self) -> Wording | None:
        with suppress(PuzzleError):  # the puzzle's own header will say so
            return wording(self._hints)
        return None

    @cached_property
    def printing(self) -> Wording | None:
        """A kind or a rule must be named for its printed forms to be read."""
        with suppress(PuzzleError):
            return full_wording(self._hints) if self._hints.kind or self._hints.rules else None
        return None

    def advice(self) -> str:
        return how_to_type(self._hints)

    @cached_property
    def side_layers(self) -> list[str]:
        layers = self.wording.kind.layers if self.wording else ()
        return [layer.word for layer in layers if layer.is_on_sides]

    @cached_property
    def _constants(self) -> frozenset[str]:
        with suppress(PuzzleError):
            return constants_of(self._hints)
        return frozenset()

    def setting_in(self, title: str) -> Setting | None:
        """A constant of the kind on a line of its own, or a slip."""
        if title.startswith("#"):
            return None
        if self.wording and (constant := self.wording.constant(title)):
            return Setting("const", value=constant)
        return slip(title, self._constants)


def _spoilt(line: int, raw: str, fault: str) -> Setting | Whole | Dropped:
    """A line that cannot be read, in the place of what it seems meant to be."""
    start = raw[:1000].replace("\0", "").strip()
    if setting := headers.setting(start):
        return setting._replace(line=line, fault=fault)
    if table.line_reader(start) or oneline.fields(start):
        return Whole(line, partial(refuse, fault))
    return Dropped(start, fault)


def _token(
    line: int, raw: str, letters: bool, columns: list[str], own: Wording | None
) -> Token | Dropped | str:
    """A comment or a border is given as that word."""
    as_typed = raw.strip()
    if len(as_typed) == 81 and oneline.DIGITS_ONLY.fullmatch(as_typed) and as_typed.strip("-_*"):
        return Whole(line, partial(oneline.read, [as_typed], as_typed))
    if "\0" in raw:
        return _spoilt(line, raw, "the line has a NUL character, which is not text")
    if as_typed.startswith("{") and (record := table.line_reader(as_typed)):
        return Whole(line, record, names_kind=True)
    if len(raw) > _LONGEST_LINE:
        if link := table.line_reader(as_typed):
            return Whole(line, link, names_kind=True)
        return _spoilt(line, raw, f"the line is longer than {_LONGEST_LINE:,} characters")
    raw = unicodedata.normalize("NFKC", raw)
    if not (text := raw.strip()) and raw.count("\t") < 3:
        return None
    if re.fullmatch(r"@[0-9]+", text):  # below a .singles grid
        return Setting("@", line=line)
    if own and has_own_notation(own.kind):
        is_words = _COMMENT.match(text) or text.startswith("# ") or ":" in text
        typed = notation.row(line, raw, own.kind)
        if typed and not (is_words and typed.valid < len(typed.cells)):
            return typed
    if _COMMENT.match(text):
        return "comment"
    if rows.is_border(text) and not re.fullmatch(r"-{4,25}", text):
        return "border"
    if own and (marked := rows.marked(line, raw)):
        return marked
    if text.startswith("#") and not _SHEET_ERROR.match(text):  # it may be a shaded cell
        row = rows.parse(line, raw, letters)
        readable = len(row.cells) - row.valid <= (not text.startswith("# "))
        return row if row.valid > 1 and readable and text.strip("#") else "comment"
    if text.startswith("http") and (link := table.line_reader(text)):  # it may end like a cell
        return Whole(line, link, names_kind=True)
    setting = headers.setting(text)
    if own and not (setting and setting.key) and (forms := own.fault(text)):
        return headers.unreadable_clue(text, forms)._replace(line=line)
    if setting:
        return (headers.setting(as_typed) or setting)._replace(line=line)
    if link := table.line_reader(text):
        return Whole(line, link, names_kind=True)
    if (not own or own.kind.has_givens) and (fields := oneline.fields(text)):
        fields = (columns and oneline.by_header(raw, columns)) or fields
        return Whole(line, partial(oneline.read, fields, as_typed))
    return rows.parse(line, raw, letters or bool(own and own.only_regions))


def with_blocks(lines: Iterable[repairs.Line]) -> Iterator[tuple[int, str | Setting]]:
    """A bare `regions:` takes the rows below it."""
    start, block = 0, list[str]()
    for line, raw in chain(lines, [(0, "")]):
        if start:
            row = regions.block_row(unicodedata.normalize("NFKC", raw[:_LONGEST_LINE]))
            if row is not None and not headers.setting(row):
                block.append(row)
                continue
            yield start, Setting("regions", value="\n".join(block), line=start)
        start, block = (line if _BLOCK.fullmatch(raw) else 0), [""]
        if line and not start:
            yield line, raw


def _with_gaps(tokens: Iterable[Token]) -> Iterator[Token]:
    """One blank row of a spreadsheet between two settings is an empty line."""
    held: list[Row] = []
    amid = False
    for token in tokens:
        if held:
            yield Setting(GAP, line=held[0].line) if isinstance(token, Setting) else held[0]
        held = [token] if amid and isinstance(token, Row) and not any(token.cells) else []
        amid = isinstance(token, Setting)
        if not held:
            yield token


def tokens(
    lines: Iterable[str], hints: Hints, unused: dict[int, Dropped], sketches: dict[int, Sketch]
) -> Iterator[Token]:
    """Amid settings, an empty line is a Setting too, and words are left out.

    Each line that may end up in no puzzle is noted in `unused`, and each drawing in `sketches`.
    """
    return _with_gaps(_tokens(lines, hints, unused, sketches))


def _tokens(
    lines: Iterable[str], hints: Hints, unused: dict[int, Dropped], sketches: dict[int, Sketch]
) -> Iterator[Token]:
    after, line, columns = "", 0, list[str]()
    key: str | None = None  # that of the last setting, if no puzzle has come since
    letters, context = bool(hints.alphabet), _Context(hints)
    naming: dict[str, Setting] = {}
    titles: deque[Row] = deque(maxlen=20)  # since the last puzzle; rules named below may know them
    faults: dict[int, LineError] = {}
    typed = printed.as_typed(enumerate(lines, 1), lambda: context.printing, faults)
    plain = sketch.with_plain_rows(typed, lambda: context.side_layers, sketches)
    for line, raw in with_blocks(repairs.repaired(plain)):
        if fault := faults.pop(line, None):
            key = None
            yield Whole(fault.line, partial(refuse, str(fault)))
            continue
        token = (
            raw
            if isinstance(raw, Setting)
            else _token(line, raw, letters, columns, context.wording)
        )
        if isinstance(token, (str, Dropped)):
            after = token if isinstance(token, str) else "comment"
            _note(unused, line, token if isinstance(token, Dropped) else Dropped(str(raw).strip()))
            continue
        if token is None and key is not None:
            yield Setting(GAP, line=line)
            continue
        if isinstance(token, Row) and token.doubtful:
            left = dropped(token, unused.get(line - 1), context.advice)
            meant = context.setting_in(token.text)
            if key == "rules" and (more := headers.rules_listed(token.text)):
                token = Setting("rules", value=more, line=line)
            elif meant and not (meant.may_mean and left.fault):
                token = meant._replace(line=line)
            else:
                columns = oneline.columns_of(str(raw)) or columns
                titles.append(token)
                _note(unused, line, left)
                if key is not None and not token.lettered and 2 * token.valid <= len(token.cells):
                    continue
        if isinstance(token, Setting):
            key, letters = token.key, letters or token.key == "alphabet"
        elif token:
            key = None
            if titles and not (isinstance(token, Row) and token.doubtful):
                titles.clear()
        if after and isinstance(token, Row):
            token, after = token._replace(after=after), ""
        yield token
        if isinstance(token, Setting) and token.key in _NAMING and not token.fault:
            naming[token.key] = token
            context = _Context(hints, naming.values())
            for title in list(titles):
                if meant := context.setting_in(title.text):
                    titles.remove(title)
                    yield meant._replace(line=title.line)
    yield Setting(END, line=line + 1)


def _note(unused: dict[int, Dropped], line: int, what: Dropped) -> None:
    """Of a long text with no puzzle in it, only what is nearest to the next one is kept."""
    unused[line] = what
    if len(unused) > _MOST_UNUSED:
        del unused[next((x for x in unused if not unused[x].fault), line)]
