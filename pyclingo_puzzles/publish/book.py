"""A PDF book, from a description or from a list of puzzles."""

import os
import warnings
from collections.abc import Iterable, Mapping
from dataclasses import replace
from typing import TYPE_CHECKING, Any, Unpack

from ..extras import needing
from ..formats.common import Hints
from ..options import Options, PuzzleLike, StrPath, as_library, whole
from ..puzzle import Puzzle, PuzzleError
from ..results import Failure, Result
from .books.cache import Cache
from .books.description import described, is_description
from .books.plan import Listing, Part, Plan
from .books.supply import Supply

if TYPE_CHECKING:
    from concurrent.futures import Executor

    from .books.press import Press


def listing(puzzles: Iterable[PuzzleLike | Failure]) -> Plan:
    return Plan((Part((Listing(puzzles),)),))


def press_for(
    plan: Plan,
    settings: Mapping[str, Any],
    options: Options,
    where: Mapping[str, Any],
    cache: StrPath | bool,
) -> "Press":
    """Those `settings` that are not None go before the plan's own."""
    with needing("print", "book"):
        from platformdirs import user_cache_dir

        from .books.press import Press
    if not isinstance(cache, (bool, str, os.PathLike)):
        raise PuzzleError(f"cache must be a folder, True or False, not {cache!r}")
    folder = user_cache_dir("pyclingo-puzzles") if cache is True else cache or None
    plan = replace(plan, **{name: value for name, value in settings.items() if value is not None})
    return Press(plan, Supply(options, where, Cache(folder)))


def book(
    puzzles: Iterable[PuzzleLike] | StrPath,
    *,
    title: str | None = None,
    author: str | None = None,
    per_page: int | None = None,
    paper: str | None = None,
    font: StrPath | None = None,
    hints: bool | None = None,
    cache: StrPath | bool | None = None,
    jobs: int | None = None,
    executor: "Executor | None" = None,
    **options: Unpack[Options],
) -> bytes:
    """The puzzles, or those of a description such as "book.toml", and their answers as a PDF.

    The error names every puzzle that is not unique. Only a description uses the cache unasked.
    """
    files = options["encodings"] = as_library(options.get("encodings"))
    if isinstance(puzzles, (str, os.PathLike)) and is_description(puzzles):
        kind = options.pop("kind", None)
        reading = Hints(os.fspath(kind) if kind else None, encodings=files.encodings)
        plan = described(os.fspath(puzzles), reading)
    elif isinstance(puzzles, (Puzzle, Result)):
        plan = listing([puzzles])
    elif isinstance(puzzles, (str, bytes)) or not isinstance(puzzles, Iterable):
        raise PuzzleError("expected a list of puzzles or a .toml file; for others, use load_all")
    else:
        plan = listing(puzzles)
    jobs = jobs if jobs is None else whole("jobs", jobs, 1, 4096)
    where = {"jobs": jobs if executor else jobs or 1, "executor": executor}
    settings: dict[str, Any] = {
        "title": title,
        "author": author,
        "per_page": per_page,
        "paper": paper,
    }
    settings |= {"font": font, "hints": hints}
    press = press_for(plan, settings, options, where, bool(plan.path) if cache is None else cache)
    proofs = list(press.proofs())
    refused = [
        f"{proof.name or f'puzzle {number}'}: {reason}"
        for number, proof in enumerate(proofs, 1)
        if (reason := proof.message if isinstance(proof, Failure) else proof.refusal)
    ]
    if press.stubborn:
        raise press.stubborn[0]
    if refused:
        raise PuzzleError("\n".join(refused))
    data = press.bind()
    heard = (x for proof in proofs if not isinstance(proof, Failure) for x in proof.warnings)
    for warning in dict.fromkeys([*heard, *press.warnings]):
        warnings.warn(warning, stacklevel=2)
    return data
