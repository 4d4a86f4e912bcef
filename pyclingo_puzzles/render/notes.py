"""The pieces that each result's text is made of."""

from collections.abc import Iterable, Iterator, Mapping
from functools import singledispatch

from ..puzzle import Cell, Clue, Entry, Grid, Puzzle, cell_name
from ..results import Result
from .tiles import Line, board, drawing, solved_tiles, tiles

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


def cell_list(cells: Iterable[Cell]) -> str:
    return listed(map(cell_name, cells))


def things(cells: Iterable[Cell], clues: Iterable[Clue]) -> str:
    return listed([*map(cell_name, cells), *(f"'{clue}'" for clue in clues)])


def status(result: Result, meaning: str = "") -> Line:
    usual, style = _MEANING[result.status]
    late = "; out of time" if result.timed_out else ""
    return [("status: ", ""), (result.status, style), (f" ({meaning or usual}{late})", "")]


def quoted(lines: list[Line]) -> list[Line]:
    """As notes, which a reader of our output passes over."""
    return [[("> ", ""), *line] for line in lines]


def inside_notes(room: int | None) -> int | None:
    return room and room - 2


def shown(
    result: Result,
    room: int | None,
    marks: Iterable[Entry] = (),
    lit: Mapping[Cell, str] | None = None,
    meaning: str = "",
    solution: Grid | None = None,
) -> list[Line]:
    """The grid in the form that pastes back, its status, and then any drawing with its clues."""
    puzzle = result.source
    rows = solved_tiles(puzzle, solution, lit) if solution else tiles(puzzle, marks, lit)
    drawn = drawing(puzzle, rows, inside_notes(room), solution)
    return [*board(puzzle, rows, room, walls=not drawn), status(result, meaning), *quoted(drawn)]


def another(puzzle: Puzzle, room: int | None, solution: Grid) -> list[Line]:
    rows = solved_tiles(puzzle, solution)
    return quoted(drawing(puzzle, rows, inside_notes(room), solution)) or board(puzzle, rows, room)


@singledispatch
def body(result: Result, room: int | None) -> Iterator[Line]:
    raise TypeError(type(result))
