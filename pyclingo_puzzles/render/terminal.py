"""Each result as lines of text. Up to the status they are an instance file, so they paste back."""

from collections.abc import Iterable, Iterator, Mapping
from functools import singledispatch
from itertools import accumulate

from ..formats.instance import header_lines
from ..puzzle import Cell, Entry, cell_name, givens
from ..results import CountResult, Result, SolveResult
from .board import OPEN, Line, board, tiles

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


def status(result: Result) -> Line:
    meaning, style = _MEANING[result.status]
    late = "; out of time" if result.timed_out else ""
    return [("status: ", ""), (result.status, style), (f" ({meaning}{late})", "")]


def picture(
    result: Result,
    room: int | None,
    marks: Iterable[Entry] = (),
    lit: Mapping[Cell, str] | None = None,
) -> list[Line]:
    return board(result.source, tiles(result.source, marks, lit), room)


def lines(result: Result, room: int | None = None) -> Iterator[Line]:
    name = result.name
    if room and len(name) > room - 6 > 10:
        name = "..." + name[9 - room :]
    head = [f"name: {name}"] * bool(name) + header_lines(result.source)
    for text in head:
        key, _, value = printable(text).partition(":")
        yield [(key + ":", ""), (value, "bold" if key in ("name", "title") else "")]
    if type(result) not in body.registry:
        from . import findings, paths  # noqa: F401  (they register the other tools' results)
    for line in body(result, room):
        yield from _wrapped(line, room) if room and line[0][0].startswith(">") else [line]


def _wrapped(line: Line, room: int) -> Iterator[Line]:
    """A note broken between words, each part marked as a note."""
    from textwrap import wrap

    first, *rest = wrap("".join(text for text, _ in line), max(room, 20), subsequent_indent=">   ")
    starts = accumulate((len(text) for text, _ in line), initial=0)
    yield [(first[at : at + len(text)], style) for at, (text, style) in zip(starts, line)]
    yield from ([(text, "")] for text in rest)


@singledispatch
def body(result: Result, room: int | None) -> Iterator[Line]:
    raise TypeError(type(result))


def _stats(stats: Mapping[str, float] | None) -> Iterator[Line]:
    if stats:
        yield note(", ".join(f"{key.replace('_', ' ')} {value:g}" for key, value in stats.items()))


@body.register
def _solved(result: SolveResult, room: int | None) -> Iterator[Line]:
    first = givens(result.solutions[0]) if result.solutions else ()
    yield from picture(result, room, first, dict.fromkeys(result.differences, OPEN))
    yield status(result)
    if result.differences:
        yield note(
            f"A second solution differs in the cells marked *: {cell_list(result.differences)}"
        )
    if len(result.solutions) > 2 or (result.differences and result.exact):
        for number, solution in enumerate(result.solutions[1:], 2):
            yield note(f"Solution {number} of {len(result.solutions)}")
            yield from picture(result, room, givens(solution))
    yield from _stats(result.stats)


@body.register
def _counted(result: CountResult, room: int | None) -> Iterator[Line]:
    yield [("count: ", ""), (f"{'' if result.exact else 'at least '}{result.count}", "bold")]
    yield status(result)
    yield from _stats(result.stats)
