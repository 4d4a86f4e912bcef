"""Each result as lines of text. Up to the status they are an instance file, so they paste back."""

from collections.abc import Callable, Iterator, Mapping
from itertools import accumulate
from typing import Any

from ..formats.instance import header_lines
from ..results import (
    CandidatesResult,
    CheckResult,
    CountResult,
    ExplainResult,
    GenerateResult,
    GradeResult,
    Result,
    SolveResult,
    StepsResult,
)
from . import paths, reports
from .doubts import about_regions
from .notes import (
    board_of,
    lighting,
    note,
    places,
    printable,
    quoted,
    shown,
    status,
    view,
)
from .tiles import OPEN, Line


def lines(result: Result, room: int | None = None) -> Iterator[Line]:
    name = result.name
    if room and len(name) > room - 6 > 10:
        name = "..." + name[9 - room :]
    head = [*([f"name: {name}"] if name else []), *header_lines(result.source)]
    if assumed := result.source.assumed:
        head.append(f"# assumed: {', '.join(map('='.join, assumed))}")
    for text in head:
        key, _, value = printable(text).partition(":")
        yield [(key + ":", ""), (value, "bold" if key in ("name", "title") else "")]
    if result.source.regions:
        yield from ([(f"# {sentence}", "")] for sentence in about_regions(result.source))
    for line in _BODIES[type(result)](result, room):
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


def _solved(result: SolveResult, room: int | None) -> Iterator[Line]:
    puzzle = result.source
    solutions = result.answers(board_of(puzzle))
    lit = lighting(result.differences, result.side_differences, OPEN)
    yield from shown(result, room, solutions[0] if solutions else (), lit)
    if lit:
        where = "" if result.lines or result.borders else " the cells marked *"
        yield note(f"A second solution differs in{where}: {places(puzzle, lit)}")
    if len(solutions) > 2 or (lit and result.exact):
        for number, solution in enumerate(solutions[1:], 2):
            yield note(f"Solution {number} of {len(solutions)}")
            grid, drawn = view(puzzle, room, solution)
            yield from quoted(drawn or grid) if drawn or solution.board.side_layers else grid
    yield from _stats(result.stats)
    for number, atoms in enumerate(result.shown, 1):
        if atoms:
            which = f" in solution {number}" if result.shown[1:] else ""
            yield note(f"Shown{which}: {' '.join(atoms)}")


def _counted(result: CountResult, room: int | None) -> Iterator[Line]:
    yield [("count: ", ""), (f"{'' if result.exact else 'at least '}{result.count}", "bold")]
    yield status(result)
    yield from _stats(result.stats)


_BODIES: dict[type, Callable[[Any, int | None], Iterator[Line]]] = {
    SolveResult: _solved,
    CountResult: _counted,
    CheckResult: reports.checked,
    CandidatesResult: reports.surveyed,
    ExplainResult: reports.explained,
    GenerateResult: reports.generated,
    StepsResult: paths.walked,
    GradeResult: paths.graded,
}
