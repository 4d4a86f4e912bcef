"""One tool with its options, as it is sent to a worker."""

import threading
from collections.abc import Callable, Iterable
from contextlib import suppress
from dataclasses import dataclass
from typing import Any, Generic, TypeVar
from weakref import WeakSet

from ..options import as_library, resolved
from ..puzzle import Puzzle, PuzzleError
from ..results import Failure
from ..rulebook.library import roles_of
from ..rulebook.program import active_rules

R = TypeVar("R")
BYSTANDERS: WeakSet[threading.Thread] = WeakSet()
"""Threads that hold no lock that a worker needs, so that it is safe to fork beside them."""


@dataclass
class Task(Generic[R]):
    """A tool and its options. It pickles, with the text of every rule file that it has read."""

    tool: Callable[..., R]
    options: dict[str, Any]
    if_lost: Callable[[str], R] | None = None
    """Makes the result of an item whose worker died twice, in place of a Failure."""

    def __post_init__(self) -> None:
        self.files = as_library(self.options.get("encodings"))
        self.options = {**self.options, "encodings": self.files}

    def __call__(self, item: Any) -> R | Failure:
        if isinstance(item, Failure):
            return item
        try:
            return self.tool(item, **self.options)
        except PuzzleError as error:
            return failure(item, str(error))
        except MemoryError:
            return failure(item, "it ran out of memory")

    def read_rules(self, items: Iterable[Any]) -> None:
        """Read here what these puzzles need, since a worker may not have our files."""
        shared: Any = {k: v for k, v in self.options.items() if k in ("kind", "rules", "encodings")}
        for item in items:
            with suppress(PuzzleError):  # the worker will meet it again, and report it
                puzzle, _, files = resolved(getattr(item, "template", item), shared)
                files.sources(puzzle.kind, active_rules(puzzle, files))
                for role in roles_of(files.sources(puzzle.kind, ()).meaning):
                    files.techniques(role)


def failure(item: Any, message: str) -> Failure:
    if isinstance(item, Puzzle):
        return Failure(item.name, message, kind=item.kind, puzzle=item.grid)
    return item if isinstance(item, Failure) else Failure(getattr(item, "name", ""), message)
