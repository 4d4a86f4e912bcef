"""Read BOOK.toml. docs/book.md lists its keys."""

import os
import re
import tomllib
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from difflib import get_close_matches
from itertools import islice
from typing import Any

from ...decoding import decode, reason
from ...formats.common import Hints
from ...formats.reading import read_path, read_text
from ...kinds import kind_as_typed
from ...kinds.detect import FULL
from ...options import as_puzzle
from ...puzzle import Puzzle, PuzzleError, is_text, joined
from ...results import Failure
from ...rulebook.library import is_file_name
from ...storage import read_bytes
from .plan import PER_PAGE, Listing, Part, Plan, paper_size

Type = tuple[str, Callable[[Any], bool]]
"""What a value must be, in words and as a test."""


def _one_of(*choices: object) -> Type:
    words = joined((f'"{x}"' if isinstance(x, str) else str(x) for x in choices), "or")
    return words, lambda value: type(value) is type(choices[0]) and value in choices


def _several(words: str, *types: type) -> Type:
    return words, lambda value: all(type(x) in types for x in _listed(value))


_TEXT: Type = "text in quotes", lambda value: type(value) is str
_WHOLE: Type = "a whole number", lambda value: type(value) is int
_SWITCH: Type = "true or false", lambda value: type(value) is bool
_LABEL: Type = "text of at most 20 characters", lambda x: type(x) is str and len(x) <= 20
_TABLES = _several("a table or a list of tables", dict)
_NAMES = _several('a list of names, as in ["cage"]', str)
_CONSTANTS: Type = (
    "a table, as in { stars = 2 }",
    lambda value: type(value) is dict and all(type(x) in (int, str) for x in value.values()),
)
_FONTS = "font", "bold_font", "italic_font"
_LAYOUT = {
    "per_page": _one_of(*PER_PAGE),
    "show_rules": _one_of("chapter", "page", "front", "none"),
}
_BOOK = {
    **dict.fromkeys(("title", "subtitle", "author", "isbn", "copyright", "introduction"), _TEXT),
    **dict.fromkeys(("paper", *_FONTS), _TEXT),
    **_LAYOUT,
    "hints": _SWITCH,
    "chapter": _TABLES,
}
_CHAPTER = {
    **dict.fromkeys(("title", "text"), _TEXT),
    **_LAYOUT,
    "sort": _SWITCH,
    "puzzles": _several("a list of file names and tables", str, dict),
    "generate": _TABLES,
}
_PLAYED_BY = {"kind": _TEXT, "rules": _NAMES, "const": _CONSTANTS}
_SOURCES = "file", "puzzle", "generate"
_PUZZLE = {
    **dict.fromkeys(("file", "puzzle", "title", "note"), _TEXT),
    **_PLAYED_BY,
    "generate": ("a table", lambda value: type(value) is dict),
    "number": _WHOLE,
    "grade": _LABEL,
}
_REQUEST = {
    **_PLAYED_BY,
    **dict.fromkeys(("seed", "count", "givens", "effort"), _WHOLE),
    **dict.fromkeys(("grade", "symmetry", "from"), _TEXT),
    "size": ('a side, or text such as "8x12"', lambda value: type(value) in (int, str)),
    "clues": _NAMES,
    "fewest_numbers": _SWITCH,
}
_LOOKALIKES = {  # what word processors and web pages put in
    **dict.fromkeys("“”„‘’", ': type a straight " in place of the curly quote'),
    "\xa0": ": type a plain space in place of the no-break space",
}


def is_description(name: object) -> bool:
    return isinstance(name, (str, os.PathLike)) and os.fspath(name).lower().endswith(".toml")


def _listed(value: Any) -> list[Any]:
    return value if isinstance(value, list) else [value]


@contextmanager
def placed(place: str) -> Iterator[None]:
    """Says where any error inside arose."""
    try:
        yield
    except PuzzleError as error:
        error.args = (f"{place}: {error}",)
        raise


def _checked(table: dict[str, Any], types: dict[str, Type]) -> dict[str, Any]:
    for key, value in table.items():
        if key not in types:
            near = get_close_matches(key, types, 1, 0.7)
            hint = f"did you mean {near[0]!r}?" if near else f"use {joined(sorted(types), 'or')}"
            if types is _REQUEST and key in ("title", "note"):
                hint = f"it goes beside the request: puzzles = [{{ generate = ..., {key} = ... }}]"
            elif types is _BOOK and key in _CHAPTER:
                hint = "it is for a chapter, so it goes below a [[chapter]]" + (
                    f", as [chapter.{key}]" if type(value) is dict else ""
                )
            elif types is _CHAPTER and key in _REQUEST:
                hint = "it goes inside generate = { ... }" + (
                    ", or in an entry of 'puzzles'" if key in _PUZZLE else ""
                )
            elif key in _BOOK:
                hint = "it is for the whole book, so it goes above the first [[chapter]]"
            raise PuzzleError(f"unknown key {key!r}: {hint}")
        if not types[key][1](value):
            shown = str(value).lower() if isinstance(value, bool) else repr(value)
            raise PuzzleError(f"{key!r} must be {types[key][0]}, not {shown[:60]}")
    return dict(table)


def _isbn(text: str) -> str:
    text = re.sub(r"(?i)^ISBN(-1[03]:)?:?", "", text.strip()).strip()
    signs = re.sub(r"[- ‐‑–]", "", text).upper()
    digits = ["0123456789X".find(sign) for sign in signs]
    if re.fullmatch(r"97[89][0-9]{10}", signs):
        remainder = (sum(digits[::2]) + 3 * sum(digits[1::2])) % 10
    elif re.fullmatch(r"[0-9]{9}[0-9X]", signs):
        remainder = sum(place * digit for place, digit in enumerate(digits, 1)) % 11
    else:
        raise PuzzleError(f"an ISBN has 13 digits from 978 or 979 on, or 10, unlike {text!r}")
    if remainder:
        raise PuzzleError(f"the ISBN {text} does not match its check digit: look for a slip")
    return re.sub("[‐‑–]", "-", text)


class _Reader:
    def __init__(self, path: str, hints: Hints) -> None:
        self.path, self.hints = path, hints

    def file(self, name: str) -> str:
        """Files are named from the description's own folder."""
        if not name.strip():  # it would stand for the whole folder
            raise PuzzleError("a file's name is empty")
        if any(sign in name for sign in "\b\t\n\f\r"):
            raise PuzzleError(f"{name!r} is no file's name: write / in place of each backslash")
        return os.path.join(os.path.dirname(self.path), os.path.expanduser(name))

    def named(self, name: str) -> str:
        return self.file(name) if is_file_name(name) and not is_text(name) else name

    def played_by(self, table: dict[str, Any]) -> dict[str, Any]:
        if "kind" in table:
            table["kind"] = self.named(kind_as_typed(table["kind"]))
        for key in table.keys() & {"rules", "clues"}:
            table[key] = [self.named(name) for name in _listed(table[key])]
        return table

    def request(self, table: dict[str, Any]) -> dict[str, Any]:
        request = self.played_by(_checked(table, _REQUEST))
        if "kind" not in request:
            raise PuzzleError("give the 'kind' of puzzle to make")
        if "seed" not in request:
            raise PuzzleError("give a seed, as in seed = 1, so that each run makes the same book")
        if "from" in request:
            hints = replace(self.hints, kind=request["kind"], full=FULL)
            start, *more = islice(read_path(self.file(request.pop("from")), hints), 2)
            if isinstance(start, Failure) or more:
                raise PuzzleError(getattr(start, "message", "'from' must hold just one puzzle"))
            request["from_"] = start
        return request

    def listing(self, entry: str | dict[str, Any], place: str) -> Listing:
        with placed(place):
            table = _checked({"file": entry} if isinstance(entry, str) else entry, _PUZZLE)
            words = {key: table.pop(key) for key in ("title", "note", "grade") if key in table}
            if len(table.keys() & _SOURCES) != 1:
                raise PuzzleError(f"give exactly one of {joined(map(repr, _SOURCES))}")
            if "generate" not in table:
                return Listing(self.puzzles(self.played_by(table), place), None, place, **words)
            if stray := table.keys() - {"generate"}:
                raise PuzzleError(f"{min(stray)!r} cannot stand beside 'generate'")
            return Listing((), self.request(table["generate"]), place, **words)

    def puzzles(self, table: dict[str, Any], place: str) -> list[Puzzle]:
        hints = replace(self.hints, kind=table.get("kind", self.hints.kind))
        hints = replace(hints, rules=(*hints.rules, *table.get("rules", ())))
        if "file" in table:
            found = list(read_path(self.file(table["file"]), hints))
        else:
            hints = replace(hints, folder=os.path.dirname(self.path))
            found = list(read_text(table["puzzle"], place, hints))
        if (number := table.get("number")) is not None:
            if not 1 <= number <= len(found):
                raise PuzzleError(f"'number' must be from 1 to {len(found)} here, not {number}")
            found = [found[number - 1]]
        if failed := [item.message for item in found if isinstance(item, Failure)]:
            raise PuzzleError(failed[0].removeprefix(f"{place}: "))
        options: Any = {key: table[key] for key in ("rules", "const") if key in table}
        options["encodings"] = self.hints.encodings or None
        return [as_puzzle(item, options) for item in found if isinstance(item, Puzzle)]

    def part(self, table: dict[str, Any], place: str) -> Part:
        with placed(place):
            table = _checked(table, _CHAPTER)
        listings = []
        for key in [key for key in table if key in ("puzzles", "generate")]:
            for number, entry in enumerate(entries := _listed(table.pop(key)), 1):
                where = f"{place}, {key}" + (f" entry {number}" if len(entries) > 1 else "")
                listings.append(self.listing(entry if key == "puzzles" else {key: entry}, where))
        if not listings:
            raise PuzzleError(f"{place}: it has no puzzles: add 'puzzles' or 'generate'")
        return Part(tuple(listings), **table)


def _document(text: str) -> dict[str, Any]:
    try:
        return tomllib.loads(text)
    except (ValueError, RecursionError) as error:
        why = reason(error)
        if at := re.search(r"line (\d+), column (\d+)", why):
            sign = text.split("\n")[int(at[1]) - 1][int(at[2]) - 1 :][:1]
            why += _LOOKALIKES.get(sign, "")
        raise PuzzleError(f"this is not valid TOML: {why}") from None


def described(path: str, hints: Hints) -> Plan:
    """Reads every file that it names, so that a mistake shows before any long work."""
    reader, text = _Reader(path, hints), decode(read_bytes(path, megabytes=4))
    with placed(path):
        book = _checked(_document(text.removeprefix("\ufeff")), _BOOK)
        if not (chapters := _listed(book.pop("chapter", []))):
            raise PuzzleError("a book needs at least one [[chapter]]")
        if book.get("isbn"):
            book["isbn"] = _isbn(book["isbn"])
        paper_size(book.get("paper", Plan.paper))
        book |= {key: reader.file(book[key]) for key in _FONTS if key in book}
    parts = tuple(reader.part(x, f"{path}: chapter {k}") for k, x in enumerate(chapters, 1))
    return Plan(parts, path, **{"show_rules": "chapter", **book})
