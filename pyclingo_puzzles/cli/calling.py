"""From a command's arguments to what its tool is called with: options, puzzles and workers."""

import sys
from argparse import Namespace
from collections.abc import Iterator
from typing import Any

from ..formats.common import Hints
from ..kinds import kind_named
from ..kinds.detect import FULL
from ..puzzle import Puzzle, PuzzleError
from ..results import Failure
from ..rulebook.library import Library
from . import inputs


def options(arguments: Namespace, *own: str) -> dict[str, Any]:
    files = Library(arguments.encodings)
    if arguments.kind:
        kind_named(arguments.kind, files)
    for rule in arguments.rule or ():
        files.rule(rule)  # a missing one is one message, not one for each puzzle
    given = {name: getattr(arguments, name) for name in ("timeout", "threads", *own)}
    given |= {"rules": arguments.rule, "const": dict(arguments.const or ()) or None}
    return {"encodings": files, **{k: v for k, v in given.items() if v is not None}}


def puzzles_in(names: list[str], hints: Hints) -> Iterator[Puzzle | Failure]:
    if "-" in names and sys.stdin is None:
        raise PuzzleError("standard input is closed")
    return inputs.puzzles(names, hints)


def hints_of(arguments: Namespace) -> Hints:
    return Hints(
        arguments.kind,
        arguments.alphabet,
        FULL if arguments.command == "check" else None,
        encodings=arguments.encodings or "",
        rules=tuple(arguments.rule or ()),
    )


def read(arguments: Namespace) -> Iterator[Puzzle | Failure]:
    return puzzles_in(arguments.inputs, hints_of(arguments))


def workers(arguments: Namespace) -> dict[str, Any]:
    """Where the work runs, as arguments for `batches.run`."""
    isolated = arguments.timeout is not None
    return {"jobs": arguments.jobs, "cluster": arguments.cluster, "isolated": isolated}
