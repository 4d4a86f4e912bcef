"""What a player could misread in a link's picture, which is all that a player has of a clue."""

from collections import defaultdict
from collections.abc import Sequence
from itertools import pairwise

from ..formats.common import CannotHold
from ..formats.fpuzzles import LINES
from ..formats.fpuzzles_out import COLORS, ON_GRID_LINES, from_outside
from ..puzzle import Cell, Clue, Puzzle, is_corner, is_one_piece, touch
from ..render.doubts import is_branch
from ..render.scene import Mark

_PATHS = *LINES.values(), "arrow"


def _steps(cells: Sequence[Cell]) -> set[Cell]:
    return {(s - r, d - c) for (r, c), (s, d) in pairwise(cells)}


def _fault(clue: Clue) -> str | None:
    rule, cells = clue.rule, clue.cells
    if any(value < (rule != "sandwich") for value in clue.values):
        return "whose number is too small for the sites"
    if (
        rule in ON_GRID_LINES
        and rule != "quadruple"
        and (len(cells) > 2 or not is_one_piece(cells))
    ):
        return "whose cells do not share a side"
    if rule == "quadruple" and not is_corner(cells):
        return "whose cells are not around one corner"
    if rule not in _PATHS:
        return None
    size = clue.values[0] if rule == "arrow" and clue.values else 1
    bulb, line = cells[:size], cells[size:]
    if not _steps(bulb) <= {(0, 1), (1, 0)}:
        return "whose pill does not run from left to right or downwards"
    if not line:
        return "which is a line of one cell"
    if not any(touch(x, line[0]) for x in bulb) or not all(touch(*p) for p in pairwise(line)):
        return "which jumps between cells that do not touch"
    if rule != "whispers" and len(set(cells)) < len(cells):
        return "which passes through a cell twice"
    return None


def require_drawable(puzzle: Puzzle) -> None:
    taken: dict[object, Clue] = {}
    for clue in puzzle.clues:
        if fault := _fault(clue):
            raise CannotHold(f"'{clue}', {fault}")
        if clue.rule in ("sandwich", "little-killer"):
            other = taken.setdefault(from_outside(clue, len(puzzle.grid))["cell"], clue)
        elif clue.rule in ON_GRID_LINES:
            other = taken.setdefault(frozenset(clue.cells), clue)
        else:
            continue
        if (other.rule, other.values, set(other.cells)) != (
            clue.rule,
            clue.values,
            set(clue.cells),
        ):
            raise CannotHold(f"'{clue}', which would hide '{other}'")


def _marks(clue: Clue) -> set[object]:
    """Two clues that have one of these in common run together in the picture."""
    marks: set[object] = {(COLORS.get(clue.rule, clue.rule), cell) for cell in clue.cells}
    if clue.rule in _PATHS:
        marks.update(map(frozenset, pairwise(clue.cells)))
    return marks


def _branch(a: Clue, b: Clue) -> bool:
    return is_branch(Mark(a.rule, a.cells), Mark(b.rule, b.cells))


def _is_plain_shape(clue: Clue) -> bool:
    if clue.rule != "clone":
        return clue.rule not in ("cage", "extra-region") or is_one_piece(clue.cells)
    half = max(1, len(clue.cells) // 2)  # a malformed clone is refused later, by its rule
    shifts = {(s - r, d - c) for (r, c), (s, d) in zip(clue.cells, clue.cells[half:])}
    return len(shifts) == 1 and is_one_piece(clue.cells[:half]) and not is_one_piece(clue.cells)


def unclear(puzzle: Puzzle, tinted: bool = False) -> list[Clue]:
    """The clues whose cells the picture leaves in doubt, so that the text must name them."""
    clues = list(dict.fromkeys(puzzle.clues))
    users = defaultdict(list)
    for clue in clues:
        for mark in _marks(clue):
            users[mark].append(clue)
    alike = sum(clue.rule == "clone" for clue in clues) > 1 and not tinted
    return [
        clue
        for clue in clues
        if any(x != clue and not _branch(x, clue) for mark in _marks(clue) for x in users[mark])
        or not _is_plain_shape(clue)
        or (alike and clue.rule == "clone")
    ]
