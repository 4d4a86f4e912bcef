"""Read a Penpa+ link. It holds a drawing and no rules, so the kind must be named."""

import json
import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import accumulate
from typing import Any
from urllib.parse import unquote

from ..kinds import Kind
from ..puzzle import Cell, Clue, Entry, Puzzle, PuzzleError, Sign, blank, cells, with_numbers
from .common import Hints, brief, finished, inflated, number
from .dialect import Wording, full_wording, how_to_type
from .fpuzzles import Json, with_regions
from .packing import Edge, clues_outside, walled

_SHORT = {
    **{"zS": "surface", "zL": "line", "zE": "lineE", "zW": "wall", "zC": "cage", "zN": "number"},
    **{"zY": "symbol", "zP": "special", "zB": "board", "z1": "numberS", "zF": "freeline"},
    **{"z2": "freelineE", "zT": "thermo", "z3": "arrows", "zD": "direction", "z0": "squareframe"},
    **{"z5": "polygon", "z4": "deletelineE", "z6": "killercages", "z7": "nobulbthermo"},
    **dict.fromkeys(("zR", "zU", "z8"), "command"),
    **dict.fromkeys(("z9", "zQ", "zA", "zG", "zM", "z_"), "unused"),
}
"""How a link abbreviates the names in its JSON."""
_READ = "number", "symbol", "surface", "lineE"
_ARROWS = "up", "left", "right", "down"
_SYMBOLS = {("circle", 1): "white", ("circle", 2): "black", ("tents", 1): "tree"}
_BLACK = 4


def read(link: str, hints: Hints) -> Puzzle:
    if not hints.kind:
        raise PuzzleError("a Penpa+ link does not say what kind of puzzle it is: add --kind")
    payload = re.split(r"[&#]", re.split(r"[?&#]p=", link)[-1])[0]
    short = {key: json.dumps(name) for key, name in _SHORT.items()} | {"zO": "null", "zZ": "z"}
    text = re.sub("z.", lambda m: short.get(m[0], m[0]), inflated(unquote(payload)))
    try:
        return finished(_puzzle(text.split("\n"), full_wording(hints), hints), hints)
    except PuzzleError:
        raise
    except (KeyError, TypeError, AttributeError, IndexError, ValueError, RecursionError) as error:
        raise PuzzleError(f"this is not a well-formed Penpa+ link ({error!r})") from None


class _Points:
    """Penpa+ numbers the cells of a grid that is two larger on each side, then their corners."""

    def __init__(self, columns: int, rows: int, used: list[int]) -> None:
        self._width, self._count = columns + 4, (columns + 4) * (rows + 4)
        places = [divmod(point, self._width) for point in used]
        (top, bottom), (left, right) = ((min(x), max(x)) for x in zip(*places))
        self._origin, self.size = (top - 1, left - 1), (bottom - top + 1, right - left + 1)
        if len(set(places)) != self.size[0] * self.size[1]:
            raise PuzzleError("cells are cut out of its grid")

    def cell(self, point: str, layer: int = 0) -> Cell:
        """In layer 1, the cell whose bottom right corner it is."""
        if number(point) // self._count != layer:
            raise PuzzleError("it has a mark on a side or a corner, which we do not read")
        r, c = divmod(int(point) % self._count, self._width)
        return r - self._origin[0], c - self._origin[1]

    def wall(self, key: str) -> Edge:
        (r, c), (s, d) = sorted(self.cell(point, 1) for point in key.split(","))
        if (s - r, d - c) not in ((0, 1), (1, 0)):
            raise PuzzleError("it has a slanting edge, which we do not read")
        return (s, d), (s + d - c, d + s - r)


def _signs(drawing: Json, points: _Points) -> Iterator[tuple[Cell, str]]:
    for point, colour in drawing.get("surface", {}).items():
        yield points.cell(point), "block" if colour == _BLACK else "a coloured cell"
    for point, (style, name, *_) in drawing.get("symbol", {}).items():
        key = name.partition("_")[0], style if isinstance(style, int) else 0
        yield points.cell(point), _SYMBOLS.get(key, f"the symbol {name}")
    for point, (text, *_) in drawing.get("number", {}).items():
        if arrow := re.search(r"_([0-3])$", str(text)):
            yield points.cell(point), _ARROWS[int(arrow[1])]
        elif text == "?":
            yield points.cell(point), "unknown"


def _numbers(drawing: Json, points: _Points, kind: Kind) -> Iterator[Entry]:
    for point, (typed, _, mode) in drawing.get("number", {}).items():
        if mode not in ("1", "2"):
            raise PuzzleError("it has small or listed numbers, which we do not read")
        if (text := re.sub(r"_[0-3]$", "", str(typed)).strip()) not in ("", "?"):
            value = kind.symbols.index(text) + 1 if text in kind.symbols else number(text)
            if not (value or kind.has_zeros or kind.needs_regions or 0 in points.cell(point)):
                raise PuzzleError(f"it has a 0, which no {kind.title} has")
            yield Entry(points.cell(point), value)


def _puzzle(lines: list[str], wording: Wording, hints: Hints) -> Puzzle:
    header, kind = lines[0].split(","), wording.kind
    if header[0] not in ("square", "sudoku"):
        raise PuzzleError(f"its grid is {brief(header[0])}, and we read only squares")
    drawing: dict[str, Any] = json.loads(lines[3])
    if others := [
        x for x, used in drawing.items() if used and x not in _READ and not x.startswith("command")
    ]:
        raise PuzzleError(f"we do not read Penpa+'s {brief(others[0])}{how_to_type(hints)}")
    points = _Points(number(header[1]), number(header[2]), list(accumulate(json.loads(lines[5]))))
    kind.check_size(*(size := points.size))
    inner = set(cells(size))
    signs = sorted(Sign(*item) for item in _signs(drawing, points))
    if odd := next((x for _, x in signs if x not in dict(kind.signs).values()), None):
        raise PuzzleError(f"it has {brief(odd)}, which is no sign of a {kind.title}")
    shown = dict(_numbers(drawing, points, kind))
    signs = [x for x in signs if x.cell not in shown or x.sign != kind.under_numbers]
    outside = {cell: shown.pop(cell) for cell in shown.keys() - inner}
    beside = [form for form in wording.forms if form.shape in ("line", "view")]
    if outside and len(beside) != 1:
        raise PuzzleError("it has numbers outside the grid: name their rule with --rule")
    clues = clues_outside(outside, size, beside[0].name, beside[0].shape) if outside else []
    if room := next((form for form in wording.forms if form.shape == "region"), None):
        clues += [Clue(room.name, (cell,), (shown.pop(cell),)) for cell in sorted(shown)]
    named = [unquote(x).partition(": ")[2] for x in header[15:17]] + ["", ""]
    puzzle = Puzzle(
        kind.name,
        blank(size),
        signs=tuple(signs),
        clues=tuple(clues),
        title=named[0],
        author=named[1],
    )
    puzzle = with_numbers(puzzle, map(Entry._make, shown.items()))
    walls = [x for x in map(points.wall, drawing.get("lineE", ())) if inner.issuperset(x)]
    if kind.name == "sudoku":
        return with_regions(puzzle, walled(size, walls)) if walls else puzzle
    if walls and not kind.needs_regions:
        raise PuzzleError(f"it has walls, which no {kind.title} has")
    return replace(puzzle, regions=walled(size, walls)) if kind.needs_regions else puzzle
