"""Puzzles and results as they draw themselves: in a terminal, under rich, and in a notebook."""

from collections.abc import Iterator
from dataclasses import replace
from typing import TYPE_CHECKING, Any

from ..board import Answer, marks_of
from ..formats.instance import header_lines
from ..options import as_puzzle
from ..puzzle import Drawn, Puzzle, PuzzleError
from ..render import terminal
from ..render.notes import board_of, printable, view
from ..render.tiles import Line
from ..results import CompareResult, CountResult, ExplainResult, Result, SolveResult, Witness
from .convert import converted

if TYPE_CHECKING:
    from rich.console import Console, ConsoleOptions


def lines(item: Drawn, room: int | None) -> Iterator[Line]:
    if isinstance(item, Result):
        yield from terminal.lines(item, room)
    elif isinstance(item, Puzzle):
        puzzle = as_puzzle(item, {})
        yield from ([(printable(text), "")] for text in header_lines(puzzle))
        yield from view(puzzle, room, marks_of(puzzle)).grid
    else:
        from ..render import comparison

        if isinstance(item, Witness):
            yield from comparison.witness_lines(item, room)
        elif isinstance(item, CompareResult):
            yield from comparison.lines(item, room)
            yield from comparison.race_lines(item.race)


class Renderable:
    """It waits for the console, as a wide grid is split to fit."""

    def __init__(self, item: Drawn) -> None:
        self._item = item

    def __rich_console__(self, console: "Console", options: "ConsoleOptions") -> Iterator[Any]:
        from rich.text import Text

        yield Text("\n").join(Text.assemble(*x) for x in lines(self._item, options.max_width))


def _picture(item: Drawn) -> tuple[Puzzle, Answer | None, str] | None:
    """The puzzle to draw, any answer to draw on it, and a word for what that is."""
    match item:
        case CompareResult():
            return _picture(item.witness) if item.witness else None
        case Witness():
            return (
                item.source,
                item.answer(board_of(item.source)),
                f"rejected by {item.rejected_by}",
            )
        case Puzzle():
            return item, None, ""
    assert isinstance(item, Result)
    words = [item.status, getattr(item, "grade", None)]
    if isinstance(item, CountResult) and item.count:
        words.append(f"{'' if item.exact else 'at least '}{item.count:,}")
    # A generated puzzle is there to be played, so its answer stays hidden.
    answers = (
        item.answers(board_of(item.source))
        if isinstance(item, (SolveResult, ExplainResult))
        else []
    )
    return item.source, answers[0] if answers else None, ", ".join(filter(None, words))


def svg(item: Drawn) -> str | None:
    """None leaves the notebook to show the repr: there is no picture, or no `print` extra."""
    if not (found := _picture(item)):
        return None
    puzzle, answer, caption = found
    titled = replace(puzzle, title=": ".join(filter(None, [puzzle.title, caption])))
    try:
        return str(converted(titled, "svg", answer))
    except PuzzleError:
        return None
