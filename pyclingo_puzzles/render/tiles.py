"""A framed grid of text cells, split into panels if it is wider than the terminal."""

from collections.abc import Iterable, Mapping, Sequence
from functools import lru_cache
from typing import NamedTuple

from ..formats.alphabets import symbol
from ..kinds import KINDS, kind_of
from ..puzzle import Cell, Entry, Grid, Puzzle, blank
from .diagram import JOINTS, STAR, Diagram
from .doubts import misleading
from .scene import Scene, scene_of

Line = list[tuple[str, str]]
"""Pieces of text, each with its rich style. The text alone always carries the whole meaning."""

# No style assumes a dark or a light background.
GIVEN, FOUND, SHADED, FRAME, BLOCK = "bold", "cyan", "reverse", "", "dim"
FAULT, OPEN, FORCED = "bold bright_white on red", "black on yellow", "bold green"


class Tile(NamedTuple):
    lines: tuple[str, ...]
    style: str = ""


class _Tiles(dict[tuple[int, int | None], Tile]):
    """By a cell's number and mark. Each is made once, as a batch draws thousands of grids."""

    def __init__(self, fills: bool, alphabet: str, width: int, spaced: bool) -> None:
        self._fills, self._alphabet, self._width, self._spaced = fills, alphabet, width, spaced

    def __missing__(self, key: tuple[int, int | None]) -> Tile:
        value, mark = key
        if not self._fills:
            form, style = {1: (" {}#", SHADED), 0: ("({})", FOUND), None: (" {} ", "")}[mark]
        elif value:
            form, style = "[{}]", GIVEN
        else:
            form, style, value = " {} ", FOUND if mark else "", mark or 0
        text = form.format(symbol(value, self._alphabet)).rjust(self._width + 2)
        return self.setdefault(key, Tile((text + " " * self._spaced,), style))


_tiles = lru_cache(maxsize=1)(_Tiles)


def tiles(
    puzzle: Puzzle, marks: Iterable[Entry] = (), lit: Mapping[Cell, str] | None = None
) -> list[list[Tile]]:
    """[5] is a given, 5# is shaded, (5) is known to be unshaded, and * marks a cell in `lit`."""
    marked, (rows, columns) = dict(marks), puzzle.size
    table = [[marked.get((r + 1, c + 1)) for c in range(columns)] for r in range(rows)]
    return _tiled(puzzle, table, max(marked.values(), default=0), lit or {})


def solved_tiles(
    puzzle: Puzzle, solution: Grid, lit: Mapping[Cell, str] | None = None
) -> list[list[Tile]]:
    fills = kind_of(puzzle).fills
    table = solution if fills else [[mark or None for mark in row] for row in solution]
    return _tiled(puzzle, table, max(map(max, solution)), lit or {})


def _tiled(
    puzzle: Puzzle, marks: Sequence[Sequence[int | None]], top_mark: int, lit: Mapping[Cell, str]
) -> list[list[Tile]]:
    fills = kind_of(puzzle).fills
    largest = max(*map(max, puzzle.grid), top_mark, len(puzzle.grid) * fills)
    width = len(symbol(largest, puzzle.alphabet))
    tile = _tiles(fills, puzzle.alphabet, width, bool(lit) or fills).__getitem__
    rows = [list(map(tile, zip(*both))) for both in zip(puzzle.grid, marks)]
    for (r, c), light in lit.items():
        if 0 < r <= len(rows) and 0 < c <= len(rows[0]):
            (text,), style = rows[r - 1][c - 1]
            starred = (text.rstrip() + "*").ljust(len(text))
            rows[r - 1][c - 1] = Tile((starred,), light + " underline" * (style == SHADED))
    return rows


def board(
    puzzle: Puzzle, rows: list[list[Tile]], room: int | None = None, walls: bool = True
) -> list[Line]:
    """`room` is the terminal's width; None means that lines may be any length."""
    kind, columns = kind_of(puzzle), len(rows[0])
    regions = (walls and kind.regions(puzzle)) or (blank(puzzle.size) if kind.fills else None)
    lines = _panel(rows, regions, range(columns))
    if room is None or width_of(lines) <= room:
        return lines
    step = max(1, (room - 3) * columns // (width_of(lines) - 2))
    while step > 1 and width_of(_panel(rows, regions, range(step))) > room - 2:
        step -= 1
    step = -(-columns // -(-columns // step))  # panels of about equal width
    lines = []
    for start in range(0, columns, step):
        span = range(start, min(columns, start + step))
        lines += [[(f"columns {start + 1}-{span.stop}", "")], *_panel(rows, regions, span)]
    return lines


def drawing(
    puzzle: Puzzle, rows: list[list[Tile]], room: int | None, solution: Grid | None = None
) -> list[Line]:
    """The puzzle as a book shows it, if that adds to what `board` shows and there is room."""
    if not puzzle.clues and puzzle.kind in KINDS:  # spares a batch of them a look at the rules
        return []
    plan = Diagram(scene := scene_of(puzzle).knowing(solution))
    if misleading(scene) or not (plan.drawn or scene.blocks or "stars" in scene.styles):
        return []
    texts = [[[_drawn(scene, line) for line in tile.lines] for tile in row] for row in rows]
    plan.lay_out(max(len(texts[0][0][0]), plan.narrowest), len(texts[0][0]))

    def painted(piece: str | tuple[Cell, int]) -> tuple[str, str]:
        if isinstance(piece, str):
            return piece, FRAME
        (r, c), line = piece
        if (r, c) in scene.blocks and not (scene.holds((r, c)) and puzzle.grid[r - 1][c - 1]):
            return plan.block((r, c), line), BLOCK
        text, style = texts[r - 1][c - 1][line], rows[r - 1][c - 1].style
        return f"{text:^{plan.width}}", GIVEN if STAR in text and style == SHADED else style

    lines = [list(map(painted, plan.pieces(y))) for y in range(len(plan.ys))]
    return lines if room is None or len(plan.xs) <= room else []


def _drawn(scene: Scene, text: str) -> str:
    return text.replace(".#", f"{STAR} ") if "stars" in scene.styles else text


def width_of(lines: list[Line]) -> int:
    return sum(len(text) for text, _ in lines[0])


def _panel(rows: list[list[Tile]], regions: Grid | None, span: range) -> list[Line]:
    first = rows[0][0].lines
    frame = _frame(regions, span, len(rows), len(first[0]), len(first))
    lines: list[Line] = []
    for r, k, walls in frame:
        line = (
            []
            if r is None
            else [(texts[k], style) for texts, style in rows[r][span.start : span.stop]]
        )
        for at, wall in walls:
            line.insert(at, wall)
        lines.append(line)
    return lines


class _FrameLine(NamedTuple):
    row: int | None
    """Whose tiles stand on it, if it is more than a rule between rows."""
    tile_line: int
    walls: list[tuple[int, tuple[str, str]]]
    """Each piece of the frame, after its place in the finished line."""


@lru_cache(maxsize=4)
def _frame(
    regions: Grid | None, span: range, height: int, width: int, tile_lines: int
) -> list[_FrameLine]:
    margin = int(regions is not None)  # balances the space that ends each cell

    def region(r: int, c: int) -> int:
        return -1 if not (0 <= r < height and c in span) else regions[r][c] if regions else 0

    def wall_left(r: int, c: int) -> bool:
        return region(r, c - 1) != region(r, c)

    def wall_above(r: int, c: int) -> bool:
        return region(r - 1, c) != region(r, c)

    gaps = range(span.start, span.stop + 1)
    walled = {c for c in gaps if any(wall_left(r, c) for r in range(height))}
    lines: list[_FrameLine] = []
    for r in range(height + 1):
        if tile_lines > 1 or any(wall_above(r, c) for c in span):
            text = ""
            for c in gaps:
                arms = wall_above(r, c - 1), wall_above(r, c), wall_left(r - 1, c), wall_left(r, c)
                if c in walled:
                    text += JOINTS[sum(arm << bit for bit, arm in enumerate(arms))]
                text += ("─" if arms[1] else " ") * (width + margin * (c in walled)) * (c in span)
            lines.append(_FrameLine(None, 0, [(0, (text, FRAME))]))
        walls = [
            (c - span.start + k, (" │"[wall_left(r, c)] + " " * margin * (c in span), FRAME))
            for k, c in enumerate(sorted(walled))
        ]
        lines += (_FrameLine(r, k, walls) for k in range(tile_lines * (r < height)))
    return lines


def side_by_side(left: list[Line], right: list[Line], room: int | None) -> list[Line]:
    if len(left) != len(right) or 2 * max(width_of([x]) for x in left) + 2 > (room or 200):
        return [*left, *right]
    return [[*a, ("  ", ""), *b] for a, b in zip(left, right)]
