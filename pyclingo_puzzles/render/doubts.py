"""What a drawing of a puzzle leaves in doubt. That is put in words, or the drawing is refused."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from itertools import chain, pairwise
from math import dist

from ..formats.regions import names_of
from ..puzzle import (
    Cell,
    Clue,
    Puzzle,
    PuzzleError,
    cell_name,
    entries,
    is_corner,
    is_one_piece,
    joined,
    pieces,
    touch,
)
from .scene import ACROSS, DOWN, Mark, Scene

CELL_NAMES = "Cells are named by row and column: r1c2 is in row 1, column 2."
_LINES = "thermometer", "palindrome", "renban", "whispers", "region-sum-line", "between-line"
_AREAS = "cage", "target", "extra-region"
_BETWEEN_CELLS = "white-dot", "black-dot", "xv", "less", "quadruple"
_IN_A_CELL = "odd", "even", "minimum", "maximum", "allowed"
_JUMPS = "which jumps between cells that do not touch"
_WITH_NO_NUMBER = {*_LINES, "extra-region", "clone", "less", "odd", "even", "minimum", "maximum"}
_WITH_NO_NUMBER -= {"whispers"}


def bulb_size(arrow: Mark) -> int:
    return arrow.values[0] if arrow.values else 1


def _fault_of_line(mark: Mark) -> str:
    if len(mark.cells) < 2:
        return "which is a line of one cell"
    return "" if all(touch(*step) for step in pairwise(mark.cells)) else _JUMPS


def _fault_of_arrow(mark: Mark) -> str:
    size = bulb_size(mark)
    bulb, shaft = mark._replace(cells=mark.cells[:size]), mark.cells[size:]
    if not bulb.steps <= {ACROSS, DOWN}:
        return "whose pill does not run from left to right or downwards"
    if size < 1 or not shaft:
        return "which is a line of one cell"
    joins = any(touch(cell, shaft[0]) for cell in bulb.cells)
    return "" if joins and all(touch(*x) for x in pairwise(shaft)) else _JUMPS


def fault(mark: Mark) -> str:
    """Why its style cannot show it inside the grid; nothing if it can."""
    style, cells = mark.style, mark.cells
    if style in _LINES:
        return _fault_of_line(mark)
    if style == "arrow":
        return _fault_of_arrow(mark)
    if style in ("xv", "quadruple", "allowed") and not mark.values:
        return "which has no number"
    if style == "quadruple":
        return "" if is_corner(cells) else "whose cells are not around one corner"
    if style in _BETWEEN_CELLS:
        return "" if len(cells) == 2 and dist(*cells) == 1 else "whose cells do not share a side"
    if style == "centre":
        is_point = is_corner(cells) or (len(cells) < 3 and is_one_piece(cells))
        return "" if is_point else "whose cells are not around one point"
    if style == "clone":
        return "whose cells make no two halves" if len(cells) % 2 else ""
    return "" if style in (*_AREAS, *_IN_A_CELL) else "which has no picture in the grid"


def suits(mark: Mark) -> bool:
    """If not, and the scene has no place for it either, it is outlined and labelled."""
    return not fault(mark)


def _ink(mark: Mark, colors: Mapping[str, str]) -> Iterator[object]:
    """Two clues that have one of these in common hide one another, or run together."""
    style = mark.style if suits(mark) else ""
    if style in colors:
        yield from ((colors[style], cell) for cell in mark.cells)
    if style in (*_BETWEEN_CELLS, "centre"):
        yield frozenset(mark.cells)
    elif style in ("odd", "even"):
        yield from (("grey shape", cell) for cell in mark.cells)
    elif style in (*_LINES, "arrow"):
        yield from (("step", frozenset(step)) for step in pairwise(mark.cells))
        yield from ((style, cell) for cell in mark.cells)
        if style == "thermometer":
            yield "grey shape", mark.cells[0]
    elif style not in ("clone", "minimum", "maximum"):  # clones have letters
        yield from (("cage" if style == "target" else style, cell) for cell in mark.cells)


def _is_branch(one: Mark, other: Mark) -> bool:
    """Whether they leave one bulb or circle, which players are used to."""
    if one.style == other.style == "between-line":
        a, b = one.cells, other.cells
        return set(a[1:-1]).isdisjoint(b) and set(b[1:-1]).isdisjoint(a)
    return one.style == other.style in ("arrow", "thermometer") and one.cells[0] == other.cells[0]


def _is_plain(mark: Mark) -> bool:
    """Whether it would be clear if it were alone in the grid."""
    if not suits(mark):
        in_order = list(mark.cells) == sorted(mark.cells)
        return not mark.style and in_order and is_one_piece(mark.cells)
    if mark.style in _WITH_NO_NUMBER and mark.values:
        return False
    if mark.style in _AREAS:
        return is_one_piece(mark.cells)
    return len(set(mark.cells)) == len(mark.cells)


def unclear(scene: Scene, colors: Mapping[str, str] = {}) -> list[Clue]:
    """The clues whose cells, values or rule a reader could not be sure of.

    `colors` are for a picture in which styles are told apart by nothing else.
    """
    marks = {mark.clue: mark for mark in reversed(scene.marks)}
    placed = {
        *scene.outside,
        *scene.runs.values(),
        *(m for m in scene.corners if m.style == "room"),
    }
    users, rules = defaultdict(list), defaultdict(set)
    for mark in marks.values():
        rules[_look(mark)].add(mark.rule)
        for ink in () if mark in placed else _ink(mark, colors):
            users[ink].append(mark)

    for mark in scene.declared:
        rules[_look(mark)].add(mark.rule)
    on_lines = {cell for mark in scene.marks if mark.style in _LINES for cell in mark.cells}

    def is_clear(mark: Mark) -> bool:
        if len(rules[_look(mark)]) > 1:
            return False
        if mark.style == "odd" and not on_lines.isdisjoint(mark.cells):  # it looks like a bulb
            return False
        met = (other for ink in _ink(mark, colors) for other in users[ink] if other != mark)
        return mark in placed or (_is_plain(mark) and all(_is_branch(mark, x) for x in met))

    return [clue for clue, mark in reversed(marks.items()) if not is_clear(mark)]


def _look(mark: Mark) -> tuple[str, str]:
    style = "outside" if mark.style == "sandwich" else mark.style
    return (style, mark.sign) if style else ("", mark.rule)


def _areas(puzzle: Puzzle) -> dict[str, list[list[Cell]]]:
    """The pieces of each region, by the name that a `regions:` line gives it."""
    members = defaultdict(list)
    names = names_of(regions := puzzle.regions or ())
    for (r, c), _ in entries(regions):
        members[names[r - 1][c - 1]].append((r, c))
    return {name: pieces(cells) for name, cells in members.items()}


def region_tags(puzzle: Puzzle) -> dict[Cell, str]:
    """What to write in each cell that walls would show as part of another region, or of any."""
    odd = {name: parts for name, parts in _areas(puzzle).items() if name == "." or parts[1:]}
    return {x: name.replace(".", "–") for name in odd for part in odd[name] for x in part}


def about_regions(puzzle: Puzzle) -> Iterator[str]:
    for name, parts in _areas(puzzle).items():
        if name == ".":
            yield f"No region holds {joined(map(cell_name, sorted(chain(*parts))), 'or')}."
        elif parts[1:]:
            places = joined(cell_name(part[0]) for part in parts)
            yield f"The pieces at {places} are one region, {name}."


def remarks(scene: Scene) -> list[str]:
    """The sentences that must stand with any drawing of it."""
    clues = "; ".join(map(str, unclear(scene)))
    listing = [f"These clues are, cell by cell: {clues}."] if clues else []
    return [*about_regions(scene.puzzle), *listing]


def misleading(scene: Scene) -> str:
    """Why no remark can make the drawing true; nothing if it can be trusted.

    Between two blocks, a reader takes the white cells of a line for one run.
    """
    steps = {step for mark in scene.runs.values() for step in pairwise(sorted(mark.cells))}
    for r, c in sorted(scene.white):
        for other in (r, c + 1), (r + 1, c):
            if other in scene.white and ((r, c), other) not in steps:
                return (
                    f"the picture would show {cell_name((r, c))} and {cell_name(other)} in one "
                    "run, but no run from block to block holds them both"
                )
    return ""


def require_faithful(scene: Scene) -> None:
    if why := misleading(scene):
        raise PuzzleError(why)
