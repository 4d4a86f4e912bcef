"""Prove two encodings the same on some shapes, or find a grid on which they differ."""

import os
from collections.abc import Iterable, Iterator, Sequence
from typing import Any, Unpack, overload

from ..formats.headers import parse_size
from ..kinds import kind_named
from ..options import (
    Options,
    PuzzleLike,
    StrPath,
    applied,
    as_library,
    clock_of,
    tuning_of,
)
from ..puzzle import Puzzle, PuzzleError, label
from ..results import CompareResult, RaceTotals, Result
from .comparing import race
from .comparing.sides import side_of
from .comparing.trial import Trial

Size = int | str | tuple[int, int]
Sizes = Size | list[Size] | None
Puzzles = Iterable[PuzzleLike] | Puzzle | Result


@overload
def compare(
    a: StrPath,
    b: StrPath,
    /,
    *,
    size: Sizes = None,
    puzzles: Puzzles = (),
    **options: Unpack[Options],
) -> CompareResult: ...
@overload
def compare(
    a: StrPath,
    b: StrPath,
    c: StrPath,
    /,
    *more: StrPath,
    size: Sizes = None,
    puzzles: Puzzles = (),
    **options: Unpack[Options],
) -> tuple[CompareResult, ...]: ...
def compare(
    a: StrPath,
    /,
    *others: StrPath,
    size: Sizes = None,
    puzzles: Puzzles = (),
    **options: Unpack[Options],
) -> CompareResult | tuple[CompareResult, ...]:
    """Compare each of the others with `a`, at one `size` or a list of them, and race on `puzzles`.

    With several others there is a result for each, and a bad one has the status "error".
    """
    if not others:
        raise PuzzleError("compare takes at least two sides")
    results = tuple(comparisons(a, others, size, puzzles, options))
    if len(others) == 1 and results[0].status == "error":
        raise PuzzleError(results[0].message)
    return results if len(others) > 1 else results[0]


def _name(side: Any) -> str:
    if not isinstance(side, (str, os.PathLike)):
        raise PuzzleError(f"a side is a file, a folder, a name or ASP text, not {side!r}")
    return str(os.fspath(side))


def comparisons(
    a: StrPath, others: Sequence[StrPath], size: Sizes, puzzles: Puzzles, options: Options
) -> Iterator[CompareResult]:
    files = as_library(options.get("encodings"))
    asked = applied(Puzzle("", ((0,),)), options)
    if asked.kind:
        kind_named(asked.kind, files)
    if isinstance(puzzles, (str, os.PathLike)) or not isinstance(
        puzzles, (Iterable, Puzzle, Result)
    ):
        raise PuzzleError("expected puzzles to race on; for a file or a folder, use load_all")
    listed = [puzzles] if isinstance(puzzles, (Puzzle, Result)) else puzzles
    racing = [applied(puzzle, options) for puzzle in listed]
    written = size if isinstance(size, list) else [] if size is None else [size]
    sizes = [parse_size("x".join(map(str, x)) if isinstance(x, tuple) else str(x)) for x in written]
    first, first_runs = side_of(_name(a), files), dict[Any, tuple[RaceTotals, list[race.Run]]]()
    clock_of(options), tuning_of(options)
    for other in map(_name, others):
        try:
            trial = Trial(first, side_of(other, files, first), asked, options, first_runs)
            yield trial.result(sizes, racing)
        except PuzzleError as error:
            yield CompareResult(label(other), first.name, "error", message=str(error))
