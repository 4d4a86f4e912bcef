"""Puzzles and results as they draw themselves: in a terminal, under rich, and in a notebook."""

from collections.abc import Iterator
from dataclasses import replace
from typing import TYPE_CHECKING, Any

from ..formats.instance import header_lines
from ..options import as_puzzle
from ..puzzle import Drawn, Grid, Puzzle, PuzzleError, blank, filled
from ..render import terminal
from ..render.notes import note, printable
from ..render.tiles import Line, board, tiles
from ..results import CompareResult, Result, Witness
from .convert import converted

if TYPE_CHECKING:
    from rich.console import Console, ConsoleOptions


def lines(item: Drawn, room: int | None) -> Iterator[Line]:
    if isinstance(item, Result):
        yield from terminal.lines(item, room)
        shown = getattr(item, "shown", ())
        for number, atoms in enumerate(shown, 1):
            if atoms:
                yield note(f"Shown{f' in solution {number}' * (len(shown) > 1)}: {' '.join(atoms)}")
    elif isinstance(item, Puzzle):
        puzzle = as_puzzle(item, {})
        yield from ([(printable(text), "")] for text in header_lines(puzzle))
        yield from board(puzzle, tiles(puzzle, puzzle.marks), room)
    else:
        from ..render import comparison

        if isinstance(item, Witness):
            yield from comparison.witness_lines(item, room)
        elif isinstance(item, CompareResult):
            yield from comparison.lines(item, room)
            yield from comparison.race_lines(item.race)


class _Text:
    """It waits for the console, as a wide grid is split to fit."""

    def __init__(self, item: Drawn) -> None:
        self._item = item

    def __rich_console__(self, console: "Console", options: "ConsoleOptions") -> Iterator[Any]:
        from rich.text import Text

        yield Text("\n").join(Text.assemble(*x) for x in lines(self._item, options.max_width))


text = _Text


def _picture(item: Drawn) -> tuple[Puzzle, Grid | None, str] | None:
    """The puzzle to draw, the grid to draw on it, and a word for what that is."""
    if isinstance(item, CompareResult):
        return _picture(item.witness) if item.witness else None
    if isinstance(item, Witness):
        return item.source, item.solution, f"rejected by {item.rejected_by}"
    puzzle = item.source if isinstance(item, Result) else item
    assert isinstance(puzzle, Puzzle)
    grid = filled(blank(puzzle.size), puzzle.marks) if puzzle.marks else None
    if not isinstance(item, Result):
        return puzzle, grid, ""
    own = vars(item)
    count = own.get("count") and f"{'' if own['exact'] else 'at least '}{own['count']:,}"
    caption = ", ".join(filter(None, [item.status, count, own.get("grade")]))
    # A generated puzzle is there to be played, so its answer stays hidden.
    solutions = () if "seed" in own else own.get("solutions")
    return puzzle, solutions[0] if solutions else grid, caption


def svg(item: Drawn) -> str | None:
    """None leaves the notebook to show the repr: there is no picture, or no `print` extra."""
    if not (found := _picture(item)):
        return None
    puzzle, grid, caption = found
    titled = replace(puzzle, title=": ".join(filter(None, [puzzle.title, caption])))
    try:
        return str(converted(titled, "svg", grid))
    except PuzzleError:
        return None
