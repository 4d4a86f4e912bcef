"""What board.js is told of a puzzle: its `Layout`, its drawing, and the names of its slots."""

import re
from collections.abc import Iterable
from typing import Any

from ..board import Choices, Layer, Slot
from ..glyphs import in_cells
from ..puzzle import symbol
from ..render.printing import signs, svg
from ..render.printing.figure import Figure
from ..render.printing.pen import Pen, Point
from ..results import Step
from ..tools.walking.course import choices_in

Json = dict[str, Any]
CELL = 40  # as in geometry.js


def key(slot: Slot) -> str:
    return ",".join(map(str, slot))


def keyed(choices: Choices) -> list[tuple[str, int]]:
    return [(key(slot), value) for slot, value in choices]


def part_of(figure: Figure, corner: Point, size: Point, title: str = "") -> str:
    """The part that starts at this corner. In cells, with r1c1 reaching from (1, 1) to (2, 2)."""
    pen, (top, left) = Pen(), figure.bounds[0]
    figure.draw(pen, ((top - corner[0]) * CELL, (left - corner[1]) * CELL), CELL)
    return svg.document(pen, size[0] * CELL, size[1] * CELL, title)


def _token(style: str) -> str:
    signs.token((pen := Pen()).at((0, 0), CELL).at((-0.5, -0.5)), (1, 1), style)
    return svg.document(pen, CELL, CELL, "")


def layout(figure: Figure, values: Iterable[int], strands: int = 2) -> Json:
    """`values` are those that a cell may hold."""
    kind, (size, lower) = figure.kind, figure.lettering
    board = kind.board(figure.puzzle.size)
    shown = {key(x): "".join(y.text for y in own) for x, own in in_cells(figure.shown()) if own}
    return {
        "size": board.size,
        "cells": board.cell_layer.word if board.cell_layer else "",
        "sides": list(board.side_layers),
        "strands": strands if Layer.STRANDS in kind.layers else 1,
        "symbols": [symbol(value, kind.alphabet(figure.puzzle)) for value in values],
        "states": [re.sub(r"^an? ", "", state).capitalize() for state in kind.states],
        "token": _token(figure.token) if figure.token else "",
        "shown": shown,
        "digit": {"size": size, "lower": lower},
    }


def told(step: Step) -> Json:
    placed, removed = choices_in(step)
    words = {"technique": step.technique, "reason": step.reason, "details": step.details}
    return {**words, "cells": step.cells, "placed": keyed(placed), "removed": keyed(removed)}
