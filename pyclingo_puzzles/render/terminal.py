"""Each result as lines of text. Up to the status they are an instance file, so they paste back."""

from collections.abc import Iterator, Mapping
from itertools import accumulate

from ..formats.instance import header_lines
from ..results import CountResult, Result, SolveResult
from .doubts import about_regions
from .notes import another, body, cell_list, note, printable, shown, status
from .tiles import OPEN, Line


def lines(result: Result, room: int | None = None) -> Iterator[Line]:
    name = result.name
    if room and len(name) > room - 6 > 10:
        name = "..." + name[9 - room :]
    head = [f"name: {name}"] * bool(name) + header_lines(result.source)
    if assumed := result.source.assumed:
        head.append(f"# assumed: {', '.join(map('='.join, assumed))}")
    for text in head:
        key, _, value = printable(text).partition(":")
        yield [(key + ":", ""), (value, "bold" if key in ("name", "title") else "")]
    if result.source.regions:
        yield from ([(f"# {sentence}", "")] for sentence in about_regions(result.source))
    if type(result) not in body.registry:
        from . import paths, reports  # noqa: F401  (they register the other tools' results)
    for line in body(result, room):
        yield from _wrapped(line, room) if room and line[0][0].startswith(">") else [line]


def _wrapped(line: Line, room: int) -> Iterator[Line]:
    """A note broken between words, each part marked as a note."""
    from textwrap import wrap

    first, *rest = wrap("".join(text for text, _ in line), max(room, 20), subsequent_indent=">   ")
    starts = accumulate((len(text) for text, _ in line), initial=0)
    yield [(first[at : at + len(text)], style) for at, (text, style) in zip(starts, line)]
    yield from ([(text, "")] for text in rest)


def _stats(stats: Mapping[str, float] | None) -> Iterator[Line]:
    if stats:
        yield note(", ".join(f"{key.replace('_', ' ')} {value:g}" for key, value in stats.items()))


@body.register
def _solved(result: SolveResult, room: int | None) -> Iterator[Line]:
    lit = dict.fromkeys(result.differences, OPEN)
    yield from shown(result, room, lit=lit, solution=next(iter(result.solutions), None))
    if result.differences:
        yield note(
            f"A second solution differs in the cells marked *: {cell_list(result.differences)}"
        )
    if len(result.solutions) > 2 or (result.differences and result.exact):
        for number, solution in enumerate(result.solutions[1:], 2):
            yield note(f"Solution {number} of {len(result.solutions)}")
            yield from another(result.source, room, solution)
    yield from _stats(result.stats)


@body.register
def _counted(result: CountResult, room: int | None) -> Iterator[Line]:
    yield [("count: ", ""), (f"{'' if result.exact else 'at least '}{result.count}", "bold")]
    yield status(result)
    yield from _stats(result.stats)
