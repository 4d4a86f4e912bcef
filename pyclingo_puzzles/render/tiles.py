"""A framed grid of text cells, split into panels if it is wider than the terminal."""

from collections.abc import Callable, Mapping
from functools import cache, lru_cache
from math import ceil
from typing import NamedTuple

from ..board import Answer, Slot, only_sides
from ..formats import sketch
from ..glyphs import DisplayList, Glyph, Glyphs, typed
from ..kinds import KINDS, Kind, kind_of
from ..puzzle import Grid, Puzzle, blank, symbol
from .diagram import Diagram, Piece
from .doubts import misleading
from .scene import TOKENS, Scene, scene_of

Line = list[tuple[str, str]]
"""Pieces of text, each with its rich style. The text alone always carries the whole meaning."""

# No style assumes a dark or a light background.
GIVEN, FOUND, SHADED, FRAME, BLOCK = "bold", "cyan", "reverse", "", "dim"
FAULT, OPEN, FORCED = "bold bright_white on red", "black on yellow", "bold green"


class Tile(NamedTuple):
    lines: tuple[str, ...]
    style: str = ""


Tiles = dict[Slot, Tile]
_STYLES = {"given": GIVEN, "entry": FOUND, "shaded": SHADED, "unshaded": FOUND}


@lru_cache(maxsize=1024)
def tile_text(glyphs: Glyphs, digits: int) -> str:
    """The typed cell, with spaces in place of missing brackets so that columns line up."""
    text = typed(glyphs)
    return (text if text[-1] in "])#" else f"{text} ").rjust(digits + 2)


@lru_cache(maxsize=8)
def _tile_maker(digits: int, gap: str) -> Callable[[Glyphs], Tile]:
    def tile(glyphs: Glyphs) -> Tile:
        style = next((_STYLES[x.role] for x in glyphs if x.role in _STYLES), "")
        return Tile((tile_text(glyphs, digits) + gap,), style)

    return cache(tile)


def tiles(puzzle: Puzzle, shown: DisplayList, lit: Mapping[Slot, str]) -> Tiles:
    """A * marks each cell in `lit`, which gives its style."""
    kind = kind_of(puzzle)
    widths = [sum(len(glyph.text) for glyph in glyphs) for glyphs in set(shown.values())]
    side = symbol(len(puzzle.grid), kind.alphabet(puzzle)) if kind.has_givens else "."
    tile = _tile_maker(max(len(side), *widths), " " if lit or kind.has_givens else "")
    found = dict(zip(shown, map(tile, shown.values())))
    for slot in lit.keys() & found.keys():
        (text,), style = found[slot]
        light = f"{lit[slot]} underline" if style == SHADED else lit[slot]
        found[slot] = Tile(((text.rstrip() + "*").ljust(len(text)),), light)
    return found


def sketch_lines(puzzle: Puzzle, shown: DisplayList, lit: Mapping[Slot, str]) -> list[Line]:
    """The grid with its lines and borders. Only its colours show what is `lit`."""
    styles = {slot: tile.style for slot, tile in tiles(puzzle, shown, {}).items()}
    styles |= dict.fromkeys(only_sides(shown), FOUND) | dict(lit)
    board, scene = kind_of(puzzle).board(puzzle.size), scene_of(puzzle)
    if "walls" in scene.styles:
        shown = shown | {x: (Glyph("border", "1"),) for x in board.slots if board.is_on_rim(x)}
    return [
        [(text, styles.get(slot, FRAME) if slot else BLOCK) for text, slot in line]
        for line in sketch.drawn(board, shown, scene.centres)
    ]


def framed(puzzle: Puzzle, cells: Tiles, room: int | None, regions: Grid | None) -> list[Line]:
    """`room` is the terminal's width; None means that lines may be any length."""
    first, columns = cells[1, 1].lines, puzzle.size[1]
    # A margin after each wall balances the space that ends each cell.
    shape = len(first[0]), len(first), 1 if regions or kind_of(puzzle).has_givens else 0

    def panel(span: range) -> list[Line]:
        return [
            [
                (x, FRAME)
                if isinstance(x, str)
                else ((tile := cells[x[0]]).lines[x[1]], tile.style)
                for x in pieces
            ]
            for pieces in _frame(puzzle.size, regions, span, shape)
        ]

    lines = panel(range(1, columns + 1))
    if room is None or width_of(lines) <= room:
        return lines
    step = max(1, (room - 3) * columns // (width_of(lines) - 2))
    while step > 1 and width_of(panel(range(1, step + 1))) > room - 2:
        step -= 1
    step = ceil(columns / ceil(columns / step))  # panels of about equal width
    lines = []
    for start in range(1, columns + 1, step):
        span = range(start, min(columns + 1, start + step))
        lines += [[(f"columns {start}-{span[-1]}", "")], *panel(span)]
    return lines


@lru_cache(maxsize=4)
def _frame(
    size: tuple[int, int], regions: Grid | None, span: range, shape: tuple[int, int, int]
) -> list[list[Piece]]:
    plan = Diagram(Scene(Puzzle("", blank(size), regions=regions), Kind("", ())), span)
    if shape[1] > 1:
        plan.part_rows()
    plan.lay_out(*shape)
    return [list(plan.pieces(y)) for y in range(len(plan.ys))]


def drawing(
    puzzle: Puzzle, cells: Tiles, room: int | None, solution: Answer | None = None
) -> list[Line]:
    """The puzzle as a book shows it, if that adds to what `framed` shows and there is room."""
    if not puzzle.clues and puzzle.kind in KINDS:  # spares a batch of them a look at the rules
        return []
    plan = Diagram(scene := scene_of(puzzle).knowing(solution))
    has_walls = scene.kind.has_sides and puzzle.regions
    if misleading(scene) or not (plan.drawn or scene.blocks or has_walls or scene.token):
        return []
    plan.lay_out(max(len(cells[1, 1].lines[0]), plan.narrowest), len(cells[1, 1].lines))
    is_picture = any(mark.style == "stacked" for mark in plan.drawn)

    def painted(piece: Piece) -> tuple[str, str]:
        if isinstance(piece, str):
            return piece, FRAME
        (r, c), line = piece
        if (r, c) in scene.blocks and not (scene.holds((r, c)) and puzzle.grid[r - 1][c - 1]):
            return plan.block((r, c), line), BLOCK
        text, style = cells[r, c].lines[line], cells[r, c].style
        if scene.token and ".#" in text:
            text, style = (
                text.replace(".#", f"{TOKENS[scene.token]} "),
                GIVEN if style == SHADED else style,
            )
        elif is_picture and text.strip() == ".#":
            text, style = "█" * plan.width, FRAME
        return f"{text:^{plan.width}}", style

    lines = [list(map(painted, plan.pieces(y))) for y in range(len(plan.ys))]
    return lines if room is None or len(plan.xs) <= room else []


def width_of(lines: list[Line]) -> int:
    return sum(len(text) for text, _ in lines[0])


def side_by_side(left: list[Line], right: list[Line], room: int | None) -> list[Line]:
    if len(left) != len(right) or 2 * max(width_of([x]) for x in left) + 2 > (room or 200):
        return [*left, *right]
    return [[*a, ("  ", ""), *b] for a, b in zip(left, right)]
