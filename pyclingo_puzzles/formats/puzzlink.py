"""puzz.link and pzv.jp links, pzprv3 files, and the older kanpen links."""

import re
from dataclasses import replace
from itertools import chain
from math import isqrt
from urllib.parse import unquote

from ..kinds import KINDS, Kind, kind_named, kind_of
from ..kinds.sudoku import usual_box
from ..puzzle import Entry, Puzzle, PuzzleError, blank, cells, joined, rows_of
from .common import CannotHold, Hints, LineError, brief, finished, number, require_plain
from .puzzlink_parts import BASE_36, HIDDEN, NUMBERS, ROOMS, RUNS, STARS, WALLS, Body, framed, shown
from .table import PUZZ_LINK_NAMES

_PARTS = {
    "hitori": [BASE_36],
    "sudoku": [NUMBERS],
    "kuromasu": [NUMBERS],
    "nurikabe": [NUMBERS],
    "heyawake": [WALLS, ROOMS],
    "star-battle": [STARS, WALLS],
    "kakuro": [RUNS],
}
_VARIANT = "the author marks this as a variant but the link holds no rules: add them with --rule"


def _kind(name: str) -> Kind:
    name = re.sub(r"_(edit|play)$", "", name)
    for kind, names in PUZZ_LINK_NAMES.items():
        if name in names:
            return kind_named(kind)
    known = joined(names[0] for names in PUZZ_LINK_NAMES.values())
    raise PuzzleError(f"this is a puzz.link {brief(name)}; we read its {known}")


def _has_our_boxes(side: int) -> bool:
    return side == 6 or isqrt(side) ** 2 == side


def read(link: str, hints: Hints) -> Puzzle:
    if kanpen := re.search(r"\b(\w++)\.html\?problem=(.*)", link):
        rows = unquote(kanpen[2]).replace("_", " ")
        return read_file(f"pzprv3/{kanpen[1]}/{rows}", hints, zero_is_empty=True)
    link = re.sub(r"\b(\w++)\.html\?pzpr=/?", r"?\1/", link)  # kanpen's page, puzz.link's body
    query = re.sub(r"^(\w+=[^&/]*&)*", "", link.split("?", 1)[-1])
    if re.match(r"(v:[^/]*/)?pzprv3", query):
        return read_file(unquote(query), hints)
    name, *parts = re.split(r"[&#]", query)[0].replace("%40", "@").split("/")
    kind = _kind(name)
    variant = bool(parts) and parts[0].startswith("v:")
    parts = parts[variant:]
    if parts and not parts[0].isdigit() and (flags := parts.pop(0)) and kind.name not in KINDS:
        raise PuzzleError(f"the link has the option {brief(flags)}, which we do not know")
    if len(parts) < 2:
        raise PuzzleError("the link names no size, so it holds no puzzle")
    width, height = number(parts[0], "width"), number(parts[1], "height")
    kind.check_size(height, width)
    text = "".join(parts[2:3]) if kind.name in KINDS else "/".join(parts[2:]).rstrip("/")
    body = Body(text, kind.title, forgiving=kind.name == "sudoku")
    puzzle = Puzzle(kind.name, blank((height, width)))
    for part in _PARTS[kind.name]:
        puzzle = part.read(body, puzzle)
    if body.at < len(text) and not body.forgiving:
        raise PuzzleError(
            f"the link holds more than the {width * height} cells of a {height}x{width}"
        )
    return _finished(replace(puzzle, warnings=tuple(body.warnings)), variant, hints)


def _finished(puzzle: Puzzle, variant: bool, hints: Hints) -> Puzzle:
    warnings = [*puzzle.warnings] + [_VARIANT] * variant
    width, values = puzzle.size[1], list(chain(*puzzle.grid))
    if HIDDEN in values:
        if puzzle.kind not in KINDS:
            raise PuzzleError("the puzzle has a '?' clue, which our rules have no meaning for")
        warnings.append("a '?' clue is read as an empty cell")
    if puzzle.kind == "sudoku" and not _has_our_boxes(width):
        drawn, ours = f"{isqrt(width)}x{isqrt(width)}", "{}x{}".format(*usual_box(width))
        warnings.append(f"puzz.link draws {drawn} boxes at this size; we take them to be {ours}")
    grid = rows_of((max(value, 0) for value in values), width)
    return finished(replace(puzzle, grid=grid, warnings=tuple(warnings)), hints)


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

    if (kind := _kind(take("the kind")[1][0])).name not in KINDS:
        raise PuzzleError(f"we read a {kind.title} from its puzz.link URL, but not from this form")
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
            values.append(0 if empty else HIDDEN if token == "-" else shown(number(token)))
    answer = [tokens for _, tokens in lines][:height]
    marks = []
    if [len(tokens) for tokens in answer] == [width] * height:
        for cell, token in zip(cells((height, width)), (t for row in answer for t in row)):
            token = token.split("[")[0]
            if kind.name == "hitori" and token in ("#", "+"):
                marks.append(Entry(cell, int(token == "#")))
            elif kind.name == "sudoku" and token.isdigit():
                marks.append(Entry(cell, number(token)))
    return _finished(Puzzle(kind.name, rows_of(values, width), marks=tuple(marks)), variant, hints)


def write(puzzle: Puzzle) -> str:
    parts, body = _PARTS[puzzle.kind], ""
    left = framed(puzzle) if RUNS in parts else puzzle
    height, width = (side - (RUNS in parts) for side in left.size)
    for part in parts:
        text, left = part.write(left)
        body += text
    require_plain(replace(left, regions=None) if WALLS in parts else left)
    if any(map(any, left.grid)):
        raise CannotHold(f"numbers in the cells of a {kind_of(puzzle).title}")
    if puzzle.kind == "sudoku" and not _has_our_boxes(height):
        raise CannotHold(f"a side of {height}: the site would draw the wrong boxes")
    name = PUZZ_LINK_NAMES[puzzle.kind][0]
    return f"https://puzz.link/p?{name}/{width}/{height}/{body}{'/' * body.endswith('.')}\n"
