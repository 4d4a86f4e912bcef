"""Keep a run from replacing a file that it reads, unless it writes the same puzzles back."""

import os
from argparse import Namespace
from dataclasses import replace
from itertools import zip_longest

from .. import storage
from ..formats.instance import seen_from
from ..formats.reading import read_path
from ..options import Options, applied
from ..puzzle import Puzzle
from ..results import Failure
from ..storage import WouldLoseInput, identity
from .calling import hints_of
from .inputs import sources

_STANDARD_OUTPUT = 1


def protect_inputs(arguments: Namespace, path: str | None, writes_puzzles: bool) -> bool:
    """Says whether the output is the run's only input, so that `lost_in_place` must be asked.

    Puzzle files are looked at now, as the last may be opened only after hours. Any other file
    is refused when the run comes to read it.
    """
    output = identity(path or _STANDARD_OUTPUT)
    if not output:
        return False
    puzzle_files = sources(arguments.inputs or ["-"]) if "inputs" in arguments else []
    others = [*(getattr(arguments, "puzzles", None) or ()), getattr(arguments, "from_", None) or ""]
    is_stream = output == identity(_STANDARD_OUTPUT)
    if writes_puzzles and not is_stream and list(map(identity, puzzle_files)) == [output]:
        return True
    if output in map(identity, [*puzzle_files, *sources(others)]):
        raise WouldLoseInput(path or "the file that the output is redirected to")
    storage.destination = output
    return False


def lost_in_place(arguments: Namespace, old: str, new: str) -> str:
    """Why the new file must not replace the old; nothing if it holds the same puzzles whole."""
    hints = hints_of(arguments)
    added = Options(rules=arguments.rule or (), const=dict(arguments.const or ()))
    written = read_path(new, replace(hints, kind=None, alphabet=None))
    for before, after in zip_longest(read_path(old, hints), written):
        if not (isinstance(before, Puzzle) and _is_kept(applied(before, added), after)):
            return f"{old} is also an input, and not all of it would be kept: name another output"
    return ""


def _is_kept(before: Puzzle, after: Puzzle | Failure | None) -> bool:
    if not isinstance(after, Puzzle):
        return False
    before, after = seen_from(before, os.curdir), seen_from(after, os.curdir)
    return (
        before == after
        and before.author == after.author
        and before.encodings in ("", after.encodings)
        and before.solution in (None, after.solution)
    )
