"""The pieces that each result's text is made of."""

from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

from ..board import Answer, Board, Choices, Slot, choices_of, only_sides
from ..glyphs import display_list
from ..kinds import kind_of
from ..puzzle import Cell, Clue, Puzzle, SideEntry, cell_name
from ..results import Result, Violation
from .scene import scene_of
from .tiles import FAULT, Line, Tiles, drawing, framed, sketch_lines, tiles

_MEANING = {
    "unique": ("proved to have exactly one solution", "bold green"),
    "multiple": ("more than one solution", "bold magenta"),
    "solved": ("a solution was found, but it is not proved to be the only one", "bold magenta"),
    "none": ("proved to have no solution", "bold red"),
    "unknown": ("nothing was proved", "bold magenta"),
    "valid": ("no rule is broken", "bold green"),
    "broken": ("it breaks the rules", "bold red"),
}


def printable(text: str) -> str:
    """Users' text, with nothing in it that a terminal would obey."""
    return text if text.isprintable() else "".join(c if c.isprintable() else "?" for c in text)


def note(text: str, style: str = "") -> Line:
    return [("> ", ""), (printable(text), style)]


def listed(items: Iterable[str], most: int = 40) -> str:
    words = list(items)
    more = f" and {len(words) - most} more (--json lists all)" if len(words) > most else ""
    return ", ".join(words[:most]) + more


def things(cells: Iterable[Cell], clues: Iterable[Clue]) -> str:
    return listed([*map(cell_name, cells), *(f"'{clue.typed}'" for clue in clues)])


def status(result: Result, meaning: str = "") -> Line:
    usual, style = _MEANING[result.status]
    late = "; out of time" if result.timed_out else ""
    return [("status: ", ""), (result.status, style), (f" ({meaning or usual}{late})", "")]


def quoted(lines: list[Line]) -> list[Line]:
    """As notes, which a reader of our output passes over."""
    return [[("> ", ""), *line] for line in lines]


def inside_notes(room: int | None) -> int | None:
    return room and room - 2


class View(NamedTuple):
    """A puzzle with some marks on it."""

    grid: list[Line]
    """In the form that pastes back."""
    drawing: list[Line]
    """With its clues, if the terminal can show any. It is for a note."""


def view(
    puzzle: Puzzle,
    room: int | None,
    marks: Choices | Answer = (),
    lit: Mapping[Slot, str] | None = None,
) -> View:
    kind, solution = kind_of(puzzle), marks if isinstance(marks, Answer) else None
    shown = display_list(kind, puzzle, marks.drawn() if isinstance(marks, Answer) else marks)
    if kind.has_sides and (solution or only_sides(shown)):
        bare = tiles(puzzle, display_list(kind, puzzle), {})
        drawn = drawing(puzzle, bare, inside_notes(room))
        return View(sketch_lines(puzzle, shown, lit or {}), drawn)
    found = view_of_tiles(puzzle, room, tiles(puzzle, shown, lit or {}), solution)
    has_dots = kind.has_sides and scene_of(puzzle).centres
    return found._replace(drawing=sketch_lines(puzzle, shown, {})) if has_dots else found


def view_of_tiles(
    puzzle: Puzzle, room: int | None, cells: Tiles, solution: Answer | None = None
) -> View:
    drawn = drawing(puzzle, cells, inside_notes(room), solution)
    kind = kind_of(puzzle)
    walls = None if drawn or kind.has_sides else kind.regions(puzzle)  # or they read as borders
    return View(framed(puzzle, cells, room, walls), drawn)


def shown(
    result: Result,
    room: int | None,
    marks: Choices | Answer = (),
    lit: Mapping[Slot, str] | None = None,
    meaning: str = "",
) -> list[Line]:
    grid, drawn = view(result.source, room, marks, lit)
    return [*grid, status(result, meaning), *quoted(drawn)]


def board_of(puzzle: Puzzle) -> Board:
    return kind_of(puzzle).board(puzzle.size)


def places(puzzle: Puzzle, slots: Iterable[Slot]) -> str:
    return listed(board_of(puzzle).names(dict.fromkeys(slots)))


def lighting(cells: Iterable[Cell], sides: Iterable[SideEntry], style: str) -> dict[Slot, str]:
    return dict.fromkeys([*cells, *(choice.slot for choice in choices_of((), sides))], style)


def faults(violations: Sequence[Violation]) -> dict[Slot, str]:
    cells = (cell for violation in violations for cell in violation.cells)
    return lighting(cells, (side for violation in violations for side in violation.sides), FAULT)
