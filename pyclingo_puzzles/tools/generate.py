"""Make puzzles that are proved unique under the active rules."""

import os
import secrets
import time
from collections.abc import Iterable, Iterator
from concurrent.futures import Executor
from contextlib import closing
from dataclasses import replace
from hashlib import blake2b
from itertools import count as counting
from pathlib import Path
from typing import Any, Unpack, overload

from ..batches import Task, run
from ..board import side_entries
from ..engine import OutOfTime
from ..kinds import kind_of
from ..options import Options, PuzzleLike, StrPath, make_job, unfinished_job, whole
from ..puzzle import PuzzleError, label
from ..results import Failure, GenerateResult, solution_fields
from ..rulebook.library import is_file_name
from .generating import colouring, with_givens
from .generating.attempt import Attempt, Made, Miss
from .generating.request import Size, first_attempt, gave_up
from .generating.setter import Setter

_INVENTING_TIME = 180  # seconds for a puzzle; here a run of failed attempts could last an hour


class Request(Options, total=False):
    size: Size | None
    clues: Iterable[StrPath] | StrPath | None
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
    first = first_attempt(
        os.fspath(kind) if isinstance(kind, os.PathLike) else kind, options, **request
    )
    options = {k: v for k, v in options.items() if k in ("encodings", "timeout")}
    if any(first.recipe) and options.get("timeout") is None:
        options["timeout"] = _INVENTING_TIME
    attempts = (replace(first, seed=f"{first.seed}:{seed}:{number}") for number in counting())
    made = run(Task(_try, options, if_lost=Miss), attempts, **where)
    return _distinct(made, first, count, seed, options.get("timeout"))


def new_seed() -> int:
    return secrets.randbelow(10**9)


def _try(attempt: Attempt, **options: Unpack[Options]) -> Made | Miss:
    job = unfinished_job(attempt.template, options)
    at_first = set(job.heard)
    try:
        if job.kind.has_own_numbering:
            made = colouring.make(job, attempt)
        elif any(attempt.recipe):
            from .generating import with_clues

            made = with_clues.make(Setter(job, attempt))
        else:
            made = with_givens.make(Setter(job, attempt))
    except OutOfTime:
        return Miss("time ran out", timed_out=True)
    if isinstance(made, Made):
        # What was said of the bare template, such as that it lacks regions, may no longer hold.
        final = make_job(made.puzzle, options) if any(attempt.recipe) else job
        final.warn(*(text for text in list(job.heard) if text not in at_first))
        made.warnings = final.warnings
    return made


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
        or (first.grade and not kind_of(first.template).has_givens)
    )
    patience = max(12, min(400, 30_000 // (rows * columns)) // (8 if costly else 1))
    if any(first.recipe):  # each such attempt tries many layouts itself
        patience = 20
    seen: set[bytes] = set()
    misses, started = 0, time.monotonic()
    with closing(outcomes):  # type: ignore[type-var]
        for outcome in outcomes:
            if isinstance(outcome, Failure):
                raise PuzzleError(outcome.message)
            if isinstance(outcome, Made):
                made = outcome.puzzle
                key = blake2b(
                    repr((made.grid, made.regions, made.clues, made.zeros, made.signs)).encode(),
                    digest_size=12,
                ).digest()
                if key not in seen:
                    seen.add(key)
                    name = f"{Path(label(made.kind)).stem}-{seed}-{len(seen)}"
                    # A named rule that only came with --clue goes without saying.
                    rules = tuple(x for x in made.rules if x not in first.clues or is_file_name(x))
                    puzzle = replace(
                        made,
                        rules=rules,
                        name=name,
                        solution=outcome.solution.grid,
                        solution_sides=side_entries(outcome.solution.drawn()),
                    )
                    yield GenerateResult(
                        puzzle,
                        "unique",
                        seed=seed,
                        **solution_fields([outcome.solution]),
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
                quicker = "a smaller size" + " or no grade" * bool(first.grade)
                advice = f"allow more than {timeout or 0:g} s with --timeout, or ask for {quicker}"
                raise gave_up(
                    f"time ran out before a puzzle was proved unique{so_far}: {advice}", True
                )
            if outcome.final:
                raise gave_up(outcome.reason)
            if misses >= patience:
                raise gave_up(f"gave up after {misses} attempts in a row: {outcome.reason}{so_far}")
