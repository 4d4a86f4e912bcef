"""Make puzzles that are proved unique under the active rules."""

import os
import secrets
import time
from collections.abc import Iterator
from concurrent.futures import Executor
from contextlib import closing
from dataclasses import replace
from hashlib import blake2b
from itertools import count as counting
from typing import Any, Unpack, overload

from ..batches import Task, run
from ..engine import OutOfTime
from ..formats.instance import parse_size
from ..kinds import KINDS, kind_named, kind_of
from ..options import Options, PuzzleLike, as_library, make_job, whole
from ..puzzle import Puzzle, PuzzleError, as_grid, blank, givens
from ..results import GRADES, Failure, GenerateResult
from .generating import filling
from .generating import shading as numbering
from .generating.attempt import Attempt, GaveUp, Made, Miss

Size = int | str | tuple[int, int]


class Request(Options, total=False):
    size: Size | None
    seed: int | None
    grade: str | None
    symmetry: str | None
    givens: int | None
    effort: int | None
    from_: PuzzleLike | None
    shading: PuzzleLike | None
    fewest_numbers: bool
    jobs: int | None
    executor: Executor | None


@overload
def generate(
    kind: str, /, *, count: int, **request: Unpack[Request]
) -> Iterator[GenerateResult]: ...
@overload
def generate(kind: str, /, **request: Unpack[Request]) -> GenerateResult: ...
def generate(
    kind: str, /, *, count: int | None = None, **request: Any
) -> GenerateResult | Iterator[GenerateResult]:
    """One puzzle, or with `count` an iterator over that many different ones.

    The same seed gives the same puzzles, whatever `jobs` is. A request that cannot be met raises
    PuzzleError with the reason.
    """
    where = {"jobs": request.pop("jobs", None), "executor": request.pop("executor", None)}
    where["jobs"] = (
        where["jobs"] if where["executor"] else whole("jobs", where["jobs"] or 1, 1, 4096)
    )
    results = stream(kind, 1 if count is None else count, where, **request)
    if count is not None:
        return results
    with closing(results):  # type: ignore[type-var]
        return next(results)


def stream(
    kind: str, count: int, where: dict[str, Any], seed: int | None = None, **request: Any
) -> Iterator[GenerateResult]:
    """Checks the request at once; the work starts when the first puzzle is asked for."""
    whole("count", count, 1)
    seed = new_seed() if seed is None else whole("seed", seed, -(2**256), 2**256)
    options: Any = {key: request.pop(key) for key in Options.__annotations__ if key in request}
    options["threads"] = 1  # with more, the solver's answers would differ from run to run
    first = _attempt(os.fspath(kind) if isinstance(kind, os.PathLike) else kind, options, **request)
    options = {k: v for k, v in options.items() if k in ("encodings", "timeout")}
    attempts = (replace(first, seed=f"{seed}:{number}") for number in counting())
    made = run(Task(_try, options, if_lost=Miss), attempts, **where)
    return _distinct(made, first, count, seed, options.get("timeout"))


def new_seed() -> int:
    return secrets.randbelow(10**9)


def _attempt(
    kind: str,
    options: Options,
    size: Size | None = None,
    grade: str | None = None,
    symmetry: str | None = None,
    givens: int | None = None,
    effort: int | None = None,
    from_: PuzzleLike | None = None,
    shading: Any = None,
    fewest_numbers: bool = False,
) -> Attempt:
    meant = {
        True: {"symmetry": symmetry, "givens": givens, "effort": effort, "from": from_},
        False: {"shading": shading, "fewest-numbers": fewest_numbers or None},
    }
    made = kind_named(kind, as_library(options.get("encodings")))
    if not made.generated_sides:
        raise PuzzleError(f"generate makes {' and '.join(KINDS)}, but cannot make {kind}")
    if wrong := [name for name, value in meant[not made.fills].items() if value is not None]:
        other = next(other.name for other in KINDS.values() if other.fills != made.fills)
        raise PuzzleError(f"--{wrong[0]} is for {other}, not {kind}")
    for name, value, known in ("grade", grade, GRADES), ("symmetry", symmetry, filling.SYMMETRIES):
        if value is not None and value not in known:
            raise PuzzleError(f"unknown {name} {value!r}: choose {', '.join(known)}")
    shape = (
        None
        if size is None
        else parse_size("x".join(map(str, size)) if isinstance(size, (tuple, list)) else str(size))
    )
    if shading is not None:
        shading = as_grid(shading)
        if not {value for row in shading for value in row} <= {0, 1}:
            raise PuzzleError("a shading is rows of 0 and 1, with 1 for shaded")
        from_ = blank((len(shading), len(shading[0])))
    if from_ is None:
        shape = shape or (made.usual_side,) * 2
        made.check_size(*shape)
        from_, keeping = blank(shape), False
    else:
        keeping = shading is None
    if isinstance(from_, Puzzle) and from_.kind != kind:
        raise PuzzleError(
            f"{from_.name or 'the puzzle to start from'} is a {from_.kind}, not a {kind}"
        )
    job = make_job(from_, {**options, "kind": kind})
    template = replace(job.puzzle, marks=(), solution=None, line="")
    if shape and shape != template.size:
        raise PuzzleError(
            f"the size asked for is not the file's {template.size[0]}x{template.size[1]}"
        )
    if min(template.size) < (least := made.generated_sides[0]):
        raise PuzzleError(f"a {made.title} to generate has sides of at least {least}")
    if max(template.size) > (most := made.generated_sides[-1]):
        raise PuzzleError(f"a {made.title} to generate has a side of at most {most}")
    if shading is not None:
        try:
            numbering.require_usable(job, shading)
        except OutOfTime:
            raise _gave_up("time ran out while checking the shading", timed_out=True) from None
    if effort is not None:
        whole("effort", effort, 1)
    if givens is not None:
        _require_reachable(template, whole("givens", givens), symmetry or "none")
    return Attempt(
        template, "", grade, symmetry or "none", givens, effort, shading, fewest_numbers, keeping
    )


def _require_reachable(template: Puzzle, target: int, symmetry: str) -> None:
    fixed = {entry.cell for entry in givens(template.grid)}
    totals = {len(fixed)}
    for orbit in filling.orbits(len(template.grid), symmetry):
        totals |= {total + len(set(orbit) - fixed) for total in totals}
    if target not in totals:
        why = (
            f"with {symmetry} symmetry"
            if min(totals) < target < max(totals)
            else (f"here: it can have {min(totals)} to {max(totals)}")
        )
        raise PuzzleError(f"a grid cannot have {target} givens {why}")


def _try(attempt: Attempt, **options: Unpack[Options]) -> Made | Miss:
    job = make_job(attempt.template, options)
    try:
        made = (filling.make if job.kind.fills else numbering.make)(job, attempt)
    except OutOfTime:
        return Miss("time ran out", timed_out=True)
    if isinstance(made, Made):
        made.warnings = job.warnings
    return made


def _gave_up(reason: str, timed_out: bool = False) -> GaveUp:
    error = GaveUp(reason)
    error.timed_out = timed_out
    return error


def _distinct(
    outcomes: Iterator[Made | Miss | Failure],
    first: Attempt,
    count: int,
    seed: int,
    timeout: float | None,
) -> Iterator[GenerateResult]:
    rows, columns = first.template.size
    costly = (
        first.givens is not None
        or first.keeping
        or (first.grade and not kind_of(first.template).fills)
    )
    patience = max(12, min(400, 30_000 // (rows * columns)) // (8 if costly else 1))
    seen: set[bytes] = set()
    misses, started = 0, time.monotonic()
    with closing(outcomes):  # type: ignore[type-var]
        for outcome in outcomes:
            if isinstance(outcome, Failure):
                raise PuzzleError(outcome.message)
            if isinstance(outcome, Made):
                key = blake2b(repr(outcome.grid).encode(), digest_size=12).digest()
                if key not in seen:
                    seen.add(key)
                    name = f"{first.template.kind}-{seed}-{len(seen)}"
                    puzzle = replace(
                        first.template, grid=outcome.grid, name=name, solution=outcome.solution
                    )
                    yield GenerateResult(
                        puzzle,
                        "unique",
                        (outcome.solution,),
                        seed,
                        **outcome.facts,
                        warnings=outcome.warnings,
                    )
                    if len(seen) == count:
                        return
                    misses, started = 0, time.monotonic()
                    continue
                outcome = Miss("each was a puzzle already made, and there may be no more")
            misses += 1
            so_far = f" (made {len(seen)} of {count})" * (count > 1)
            if outcome.timed_out or (timeout is not None and time.monotonic() - started > timeout):
                raise _gave_up(
                    f"time ran out before a puzzle was proved unique{so_far}", timed_out=True
                )
            if outcome.final:
                raise _gave_up(outcome.reason)
            if misses >= patience:
                raise _gave_up(
                    f"gave up after {misses} attempts in a row: {outcome.reason}{so_far}"
                )
