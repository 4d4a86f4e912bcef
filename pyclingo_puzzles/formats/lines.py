"""Each line of a text, repaired and told apart as a setting, a whole puzzle or a row."""

import re
import unicodedata
from collections.abc import Iterable, Iterator
from functools import partial
from itertools import chain
from typing import NamedTuple

from ..kinds import KINDS
from ..puzzle import Puzzle, PuzzleError
from ..rulebook.library import shipped
from . import headers, oneline, regions, repairs, rows, table
from .common import Hints, Reader
from .headers import Setting
from .rows import Row
from .wording import Wording, spelt, wording

_LONGEST_LINE = 50_000  # but for records and links, which hold a whole grid
_COMMENT = re.compile(r"//|%|;\s*[A-Za-z]|sep=.$|[>»] |`{3}")
_SHEET_ERROR = re.compile(r"#(?:N/A|[A-Z/0]{3,7}[!?])[,;\t]")
_BLOCK = re.compile(r"\s*(?:regions|rooms)\s*[:=][\s,;]*+(?:#.*)?", re.IGNORECASE)
GAP, END = "an empty line", "the end of the text"  # as the keys of settings


class Whole(NamedTuple):
    """A line that holds a whole puzzle."""

    line: int
    read: Reader
    names_kind: bool = False


Token = Setting | Whole | Row | None  # None is an empty line


def refuse(message: str, hints: Hints) -> Puzzle:
    raise PuzzleError(message)


def _token(
    line: int, raw: str, letters: bool, columns: list[str], own: Wording | None
) -> Token | str:
    """A comment or a border is given as that word."""
    as_typed = raw.strip()
    if len(as_typed) == 81 and oneline.DIGITS_ONLY.fullmatch(as_typed) and as_typed.strip("-_*"):
        return Whole(line, partial(oneline.read, [as_typed], as_typed))
    if "\0" in raw:
        return Whole(line, partial(refuse, "the line has a NUL character, which is not text"))
    if as_typed.startswith("{") and (record := table.line_reader(as_typed)):
        return Whole(line, record, names_kind=True)
    if len(raw) > _LONGEST_LINE:
        too_long = partial(refuse, f"the line is longer than {_LONGEST_LINE:,} characters")
        return Whole(line, table.line_reader(as_typed) or too_long, names_kind=True)
    raw = unicodedata.normalize("NFKC", raw)
    if not (text := raw.strip()) and raw.count("\t") < 3:
        return None
    if re.fullmatch(r"@[0-9]+", text):  # below a .singles grid
        return Setting("@", line=line)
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
    setting = headers.setting(text)
    if own and not (setting and setting.key) and (forms := own.fault(text)):
        return Setting("", forms, text, line)
    if setting:
        return (headers.setting(as_typed) or setting)._replace(line=line)
    if link := table.line_reader(text):
        return Whole(line, link, names_kind=True)
    if (not own or own.kind.fills) and (fields := oneline.fields(text)):
        fields = (columns and oneline.by_header(raw, columns)) or fields
        return Whole(line, partial(oneline.read, fields, as_typed))
    return rows.parse(line, raw, letters or bool(own and own.only_regions))


def meant_as_setting(title: str) -> tuple[str, str] | None:
    """The key and the value, if a title is only the name of a rule or of a named kind."""
    if (kind := spelt(title)) not in KINDS and kind in shipped().names(""):
        return "kind", kind
    rules = headers.rules_listed(title).lower()
    return ("rules", rules) if rules else None


def _with_blocks(lines: Iterable[repairs.Line]) -> Iterator[tuple[int, str | Setting]]:
    """A bare `regions:` takes the rows below it."""
    start, block = 0, list[str]()
    for line, raw in chain(lines, [(0, "")]):
        if start:
            row = regions.block_row(unicodedata.normalize("NFKC", raw[:_LONGEST_LINE]))
            if row is not None and not headers.setting(row):
                block.append(row)
                continue
            yield start, Setting("regions", value="\n".join(block), line=start)
        start, block = line * bool(_BLOCK.fullmatch(raw)), [""]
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


def _wording(settings: list[Setting], hints: Hints) -> Wording | None:
    header = headers.header(settings, hints)
    try:
        return wording(header.hints)
    except PuzzleError:  # the puzzle's own header will say so
        return None


def tokens(lines: Iterable[str], hints: Hints, unused: dict[int, str]) -> Iterator[Token]:
    """Amid settings, an empty line is a Setting too, and words are left out."""
    return _with_gaps(_tokens(lines, hints, unused))


def _tokens(lines: Iterable[str], hints: Hints, unused: dict[int, str]) -> Iterator[Token]:
    after, line, columns = "", 0, list[str]()
    key: str | None = None  # that of the last setting, if no puzzle has come since
    letters, own = bool(hints.alphabet), _wording([], hints)
    naming: dict[str, Setting] = {}  # the settings that say which file the kind is
    titles: dict[int, str] = {}  # since the last puzzle; a kind named below may know them
    for line, raw in _with_blocks(repairs.repaired(lines)):
        token = raw if isinstance(raw, Setting) else _token(line, raw, letters, columns, own)
        if isinstance(token, Setting) and token.key in ("kind", "encodings"):
            naming[token.key] = token
            own = _wording(list(naming.values()), hints)
            yield token
            for at, text in titles.items():
                if own and (constant := own.constant(text)):
                    yield Setting("const", value=constant, line=at)
            key, titles = token.key, {}
            continue
        if isinstance(token, str):
            after = token
            continue
        if token is None and key is not None:
            yield Setting(GAP, line=line)
            continue
        if isinstance(token, Row) and isinstance(raw, str):
            if own and token.doubtful and (constant := own.constant(token.text)):
                token = Setting("const", value=constant, line=line)
            elif key == "rules" and (more := headers.rules_listed(token.text)):
                token = Setting("rules", value=more, line=line)
            elif token.doubtful:
                columns = oneline.columns_of(raw) or columns
                titles[line] = token.text
                if len(unused) < 5000 and (rows.could_be_data(token) or meant_as_setting(raw)):
                    unused[line] = token.text
                if key is not None and not token.lettered and 2 * token.valid <= len(token.cells):
                    continue
        if isinstance(token, Setting):
            key, letters = token.key, letters or token.key == "alphabet"
        elif token:
            key = None
            if titles and not (isinstance(token, Row) and token.doubtful):
                titles = {}
        if after and isinstance(token, Row):
            token, after = token._replace(after=after), ""
        yield token
    yield Setting(END, line=line + 1)
