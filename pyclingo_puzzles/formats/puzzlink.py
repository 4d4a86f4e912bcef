"""puzz.link and pzv.jp links, pzprv3 files, and the older kanpen links."""

import re
from collections.abc import Iterator
from itertools import groupby
from math import isqrt
from urllib.parse import unquote

from ..kinds import KINDS
from ..kinds.base import Kind
from ..kinds.sudoku import usual_box
from ..puzzle import Entry, Puzzle, PuzzleError, cells, rows_of
from ..rulebook.editions import first_edited
from ..rulebook.library import Library
from .common import CannotHold, Hints, LineError, brief, finished, number, require_plain

_BASE_36 = "0123456789abcdefghijklmnopqrstuvwxyz"
_HIDDEN = -1  # a "?" clue
_VARIANT = "the author marks this as a variant but the link holds no rules: add them with --rule"


def _kind(name: str) -> Kind:
    name = re.sub(r"_(edit|play)$", "", name)
    if name not in KINDS:
        raise PuzzleError(f"this is a puzz.link {brief(name)}; we read its hitori and sudoku")
    return KINDS[name]


def _has_our_boxes(side: int) -> bool:
    return side == 6 or isqrt(side) ** 2 == side


def read(link: str, hints: Hints) -> Puzzle:
    if kanpen := re.search(r"\b(\w++)\.html\?problem=(.*)", link):
        body = unquote(kanpen[2]).replace("_", " ")
        return read_file(f"pzprv3/{kanpen[1]}/{body}", hints, zero_is_empty=True)
    link = re.sub(r"\b(\w++)\.html\?pzpr=/?", r"?\1/", link)  # kanpen's page, puzz.link's body
    query = re.sub(r"^(\w+=[^&/]*&)*", "", link.split("?", 1)[-1])
    if re.match(r"(v:[^/]*/)?pzprv3", query):
        return read_file(unquote(query), hints)
    name, *parts = re.split(r"[&#]", query)[0].replace("%40", "@").split("/")
    kind = _kind(name)
    variant = bool(parts) and parts[0].startswith("v:")
    parts = parts[variant:]
    parts = parts[bool(parts) and not parts[0].isdigit() :]
    if len(parts) < 2:
        raise PuzzleError("the link names no size, so it holds no puzzle")
    width, height = number(parts[0], "width"), number(parts[1], "height")
    kind.check_size(height, width)
    body, total = "".join(parts[2:3]), width * height
    values: list[int] = []
    for run in _items(body, kind):
        values += run
        if len(values) > total and kind.name == "hitori":
            raise PuzzleError(f"the link holds more than the {total} cells of a {height}x{width}")
        if len(values) >= total and kind.name == "sudoku":
            break
    if kind.name == "hitori" and 0 < len(values) < total:
        raise PuzzleError(f"the link holds {len(values)} of {total} cells: was it cut short?")
    return _puzzle(kind, (values + [0] * total)[:total], width, variant, hints)


def _clue(value: int) -> int:
    if not value:
        raise PuzzleError("the puzzle has a clue of 0, which we cannot tell from an empty cell")
    return value


def _items(body: str, kind: Kind) -> Iterator[list[int]]:
    """A Hitori is in base 36. A Sudoku is in base 16, and has letters left for empty runs."""
    base, hidden = (36, "@%") if kind.name == "hitori" else (16, ".")
    for item in re.findall(f"-[{_BASE_36[:base]}]{{2}}|.", body):
        if item in hidden or item == ".":
            yield [_HIDDEN if item in hidden else 0]
        elif len(item) == 3 or item in _BASE_36[:base]:
            yield [_clue(int(item.lstrip("-"), base))]
        elif item in _BASE_36:
            yield [0] * (int(item, 36) - 15)
        else:
            raise PuzzleError(f"{item!r} cannot stand in a puzz.link {kind.title}")


def _puzzle(
    kind: Kind,
    values: list[int],
    width: int,
    variant: bool,
    hints: Hints,
    marks: tuple[Entry, ...] = (),
) -> Puzzle:
    warnings = [_VARIANT] * variant
    if _HIDDEN in values:
        warnings.append("a '?' clue is read as an empty cell")
    if kind.name == "sudoku" and not _has_our_boxes(width):
        drawn, ours = f"{isqrt(width)}x{isqrt(width)}", "{}x{}".format(*usual_box(width))
        warnings.append(f"puzz.link draws {drawn} boxes at this size; we take them to be {ours}")
    grid = rows_of((max(value, 0) for value in values), width)
    return finished(Puzzle(kind.name, grid, marks=marks, warnings=tuple(warnings)), hints)


def read_file(text: str, hints: Hints, zero_is_empty: bool = False) -> Puzzle:
    parts = [
        (at, part.split())
        for at, line in enumerate(text.split("\n"), 1)
        for part in line.split("/")
        if part.strip()
    ]
    variant = parts[0][1][0].startswith("v:")
    lines = iter(parts[variant + 1 :])

    def take(what: str) -> tuple[int, list[str]]:
        if found := next(lines, None):
            return found
        raise PuzzleError(f"the file ends before {what}")

    kind = _kind(take("the kind")[1][0])
    height = number(take("the size")[1][0], "size")
    width = number(take("the size")[1][0], "size") if kind.name == "hitori" else height
    kind.check_size(height, width)
    values = []
    for r in range(1, height + 1):
        at, tokens = take(f"row {r}")
        if len(tokens) != width:
            raise LineError(at, f"row {r} has {len(tokens)} cells, not {width}")
        for token in tokens:
            empty = token == "." or (zero_is_empty and token == "0")
            values.append(0 if empty else _HIDDEN if token == "-" else _clue(number(token)))
    answer = [tokens for _, tokens in lines][:height]
    marks = []
    if [len(tokens) for tokens in answer] == [width] * height:
        for cell, token in zip(cells((height, width)), (t for row in answer for t in row)):
            token = token.split("[")[0]
            if kind.name == "hitori" and token in ("#", "+"):
                marks.append(Entry(cell, int(token == "#")))
            elif kind.name == "sudoku" and token.isdigit():
                marks.append(Entry(cell, number(token)))
    return _puzzle(kind, values, width, variant, hints, tuple(marks))


def write(puzzle: Puzzle) -> str:
    require_plain(puzzle)
    if puzzle.encodings and (path := first_edited(puzzle, Library(puzzle.encodings))):
        raise CannotHold(f"the rules of {path}, which are not ours")
    height, width = puzzle.size
    values = [value for row in puzzle.grid for value in row]
    items = []
    if puzzle.kind == "hitori":
        if max(values) >= 36 * 36:
            raise CannotHold("numbers above 1295")
        for value in values:
            digits = _BASE_36[value // 36] + _BASE_36[value % 36]
            items.append("." if not value else digits[1] if value < 36 else "-" + digits)
    else:
        if not _has_our_boxes(height):
            raise CannotHold(f"a side of {height}: the site would draw the wrong boxes")
        for given, run in groupby(values, bool):
            if given:
                items += [f"{value:x}" if value < 16 else f"-{value:x}" for value in run]
            else:
                full, rest = divmod(len(list(run)), 20)
                items.append("z" * full + (_BASE_36[15 + rest] if rest else ""))
    body = "".join(items)
    return f"https://puzz.link/p?{puzzle.kind}/{width}/{height}/{body}{'/' * (body[-1] == '.')}\n"
