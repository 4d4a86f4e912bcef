"""How each `%! draw:` style of clue looks inside the grid, in black, white and greys."""

from collections.abc import Callable
from math import ceil, dist
from string import ascii_uppercase
from typing import NamedTuple

from ...puzzle import WAYS, Clue, symbol
from ..doubts import bulb_size, suits
from ..scene import Mark
from .fonts import vera
from .geometry import box, chevron, heading, middle, moved, outline, pill, towards
from .pen import BLACK, FILLS, LINES, MARKS, WHITE, Pen, Point

PALE, LIGHT, MID, DARK = 0.88, 0.79, 0.62, 0.4


def _tag(pen: Pen, at: Point, text: str, size: float = 0.25) -> None:
    """Small text that starts at `at`, on a white patch."""
    width = vera().width(text, size)
    if text and not pen.mute:
        pen.on(MARKS).area([box(moved(at, (0, width / 2)), size, width + 0.05)], WHITE)
        pen.text(at, text, vera(), size, anchor="start")


def _digits(pen: Pen, at: Point, mark: Mark, size: float, room: float) -> None:
    symbols = [symbol(v, mark.alphabet) if v > 0 else str(v) for v in mark.values]
    across = max(2, ceil(len(symbols) ** 0.5))
    rows = [" ".join(symbols[k : k + across]) for k in range(0, len(symbols), across)]
    pen.lines(at, rows, vera(), min(size, room / max(vera().width(row, 1) for row in rows)))


def labelled(pen: Pen, mark: Mark) -> None:
    """For a clue of no known style: its outline, its rule's name and its values."""
    pen.on(MARKS).area(outline(mark.cells, 0.14), ink=DARK, width=0.025)
    first = mark.cells[0]
    pen = pen.about("label", first)
    size = max(0.17, min(0.19, 0.86 / vera().width(mark.rule, 1)))
    _tag(pen, moved(first, (0.37, -0.43)), mark.rule, size)
    _tag(pen, moved(first, (-0.33, -0.42)), mark.numbers, 0.22)
    if list(mark.cells) != sorted(mark.cells):  # then the order may matter
        pen.on(LINES).about("clue").line(mark.cells, 0.03, LIGHT)


def _cage(pen: Pen, mark: Mark) -> None:
    pen.on(LINES).area(outline(mark.cells, 0.09), ink=BLACK, width=0.018, dash=(0.09, 0.06))
    if mark.values:
        _tag(
            pen.about("label", min(mark.cells)),
            moved(min(mark.cells), (-0.31, -0.42)),
            mark.label,
            0.27,
        )


def sign(pen: Pen, mark: Mark) -> None:
    """It points at the first of two cells."""
    way = heading(*mark.cells[::-1])
    pen.on(MARKS).line(chevron(moved(middle(mark.cells), way, 0.07), way, 0.14, 0.12), 0.04)


def _less(pen: Pen, mark: Mark) -> None:
    pen.on(MARKS).disc(middle(mark.cells), 0.19, WHITE)
    sign(pen, mark)


def _extra_region(pen: Pen, mark: Mark) -> None:
    loops = outline(mark.cells, 0.05)
    pen.on(FILLS).area(loops, PALE)
    pen.on(LINES).area(loops, ink=MID, width=0.015)  # still shows where two overlap


def _clone(pen: Pen, mark: Mark) -> None:
    half = len(mark.cells) // 2
    one, other = mark.cells[:half], mark.cells[half:]
    shifted = len({moved(b, a, -1) for a, b in zip(one, other)}) == 1
    letter = ascii_uppercase[mark.ordinal % 26].lower() * (mark.ordinal // 26 + 1)
    for part in (one, other):
        pen.on(FILLS).area(outline(part), PALE)
        pen.on(LINES).area(outline(part, 0.05), ink=DARK, width=0.02)
        for number, cell in enumerate(part, 1):
            text = letter if shifted else f"{letter}{number}"
            pen.about("label", cell).text(moved(cell, (0.3, 0.41)), text, vera(), 0.2, anchor="end")


def _thermometer(pen: Pen, mark: Mark) -> None:
    pen.on(LINES).line(mark.cells, 0.27, LIGHT)
    pen.on(LINES).disc(mark.cells[0], 0.39, LIGHT)


def _arrow(pen: Pen, mark: Mark) -> None:
    pen, size = pen.on(LINES), bulb_size(mark)
    bulb, shaft = mark.cells[:size], mark.cells[size:]
    if size == 1:
        pen.disc(bulb[0], 0.4, ink=DARK, width=0.04)
    else:
        straight = dist(bulb[0], bulb[-1]) == size - 1
        loops = [pill(bulb[0], bulb[-1], 0.4)] if straight else outline(bulb, 0.1)
        pen.area(loops, ink=DARK, width=0.04)
    root = min(bulb, key=lambda cell: dist(cell, shaft[0]))
    way = heading([root, *shaft][-2], shaft[-1])
    tip = moved(shaft[-1], way, 0.25)
    pen.line([towards(root, shaft[0], 0.42), *shaft[:-1], tip], 0.045, MID - 0.1)
    pen.line(chevron(tip, way, 0.19, 0.16), 0.045, MID - 0.1)


def _dot(fill: float, usual: int) -> Callable[[Pen, Mark], None]:
    def draw(pen: Pen, mark: Mark) -> None:
        pen = pen.about("dot")
        plain, at = mark.values in ((), (usual,)), middle(mark.cells)
        pen.on(MARKS).disc(at, 0.115 if plain else 0.17, fill, BLACK, 0.025)
        if not plain:
            pen.text(at, mark.numbers, vera(True), 0.24, WHITE - fill, room=0.26)

    return draw


def _centre(pen: Pen, mark: Mark) -> None:
    pen.on(MARKS).disc(middle(mark.cells), 0.2, WHITE, BLACK, 0.05)


def _xv(pen: Pen, mark: Mark) -> None:
    at = middle(mark.cells)
    if not pen.mute:
        pen.on(MARKS).disc(at, 0.18, WHITE)
    text = {"10": "X", "5": "V"}.get(mark.numbers, mark.numbers)
    pen.text(at, text, vera(True), 0.33, room=0.36)


def _odd(pen: Pen, mark: Mark) -> None:
    for cell in mark.cells:
        pen.on(LINES).about("clue", cell).disc(cell, 0.37, LIGHT)


def _even(pen: Pen, mark: Mark) -> None:
    for cell in mark.cells:
        pen.on(LINES).about("clue", cell).area([box(cell, 0.7, 0.7)], LIGHT)


def _extreme(outward: bool) -> Callable[[Pen, Mark], None]:
    def draw(pen: Pen, mark: Mark) -> None:
        pen.on(FILLS).area(outline(mark.cells), PALE)
        for cell in mark.cells:
            for side in WAYS:
                tip = moved(cell, side, 0.43 if outward else 0.35)
                way = side if outward else (-side[0], -side[1])
                pen.on(MARKS).about("clue", cell).line(chevron(tip, way, 0.08, 0.11), 0.025)

    return draw


def _palindrome(pen: Pen, mark: Mark) -> None:
    pen.on(LINES).line(mark.cells, 0.15, MID + 0.06)


def _renban(pen: Pen, mark: Mark) -> None:
    pen.on(LINES).line(mark.cells, 0.3, MID)
    pen.on(LINES).line(mark.cells, 0.23, 0.96)


def _whispers(pen: Pen, mark: Mark) -> None:
    pen.on(LINES).line(mark.cells, 0.14, MID, dash=(0.001, 0.199))
    at = towards(mark.cells[0], mark.cells[1], dist(*mark.cells[:2]) / 2)
    _tag(pen, moved(at, (0, -0.08)), mark.numbers)


def _region_sum_line(pen: Pen, mark: Mark) -> None:
    pen.on(LINES).line(mark.cells, 0.035, MID)  # so that no gap hides a bend or an end
    pen.on(LINES).line(mark.cells, 0.17, MID + 0.06, dash=(0.22, 0.113), rounded=False)


def _between_line(pen: Pen, mark: Mark) -> None:
    cells = mark.cells
    start, end = towards(cells[0], cells[1], 0.4), towards(cells[-1], cells[-2], 0.4)
    pen.on(LINES).line([start, *cells[1:-1], end], 0.06, MID, rounded=False)
    for cell in (cells[0], cells[-1]):
        pen.on(FILLS).disc(cell, 0.4, PALE)
        pen.on(LINES).disc(cell, 0.4, ink=MID, width=0.05)


def _quadruple(pen: Pen, mark: Mark) -> None:
    at = middle(mark.cells)
    pen.on(MARKS).disc(at, 0.29, WHITE, BLACK, 0.025)
    _digits(pen, at, mark, 0.2, 0.38)


def _allowed(pen: Pen, mark: Mark) -> None:
    for cell in mark.cells:
        _digits(pen.about("allowed", cell), cell, mark, 0.24, 0.74)


class Style(NamedTuple):
    draw: Callable[[Pen, Mark], None]
    sample: Clue
    """One on a 3x3 grid, to show beside the rule's words."""


def _sample(cells: str, *values: int) -> Clue:
    return Clue("", tuple((int(r), int(c)) for r, c in map(tuple, cells.split())), values)


_LINE, _PAIR, _ONE = _sample("31 21 12 13 23"), _sample("21 22"), _sample("22")
STYLES = {
    "cage": Style(_cage, _sample("11 12 22", 12)),
    "target": Style(_cage, _sample("11 12 22", 12)),  # where heavy borders would be unclear
    "less": Style(_less, _PAIR),
    "extra-region": Style(_extra_region, _sample("11 12 22 23 33")),
    "clone": Style(_clone, _sample("11 21 23 33")),
    "thermometer": Style(_thermometer, _LINE),
    "arrow": Style(_arrow, _sample("31 22 23")),
    "white-dot": Style(_dot(WHITE, 1), _PAIR),
    "black-dot": Style(_dot(BLACK, 2), _PAIR),
    "centre": Style(_centre, _sample("11 12 21 22")),
    "xv": Style(_xv, _sample("21 22", 10)),
    "odd": Style(_odd, _ONE),
    "even": Style(_even, _ONE),
    "minimum": Style(_extreme(False), _ONE),
    "maximum": Style(_extreme(True), _ONE),
    "palindrome": Style(_palindrome, _LINE),
    "renban": Style(_renban, _LINE),
    "whispers": Style(_whispers, _LINE),
    "region-sum-line": Style(_region_sum_line, _LINE),
    "between-line": Style(_between_line, _sample("31 22 13")),
    "quadruple": Style(_quadruple, _sample("11 12 21 22", 1, 2)),
    "allowed": Style(_allowed, _sample("22", 1, 2, 5)),
}


def draw(pen: Pen, mark: Mark) -> None:
    (STYLES[mark.style].draw if suits(mark) else labelled)(pen.about("clue"), mark)
