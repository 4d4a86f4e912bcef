"""Keep a run from replacing a file that it reads, unless it writes the same puzzles back."""

import os
import re
from argparse import Namespace
from contextlib import suppress
from dataclasses import replace
from itertools import zip_longest

from .. import storage
from ..decoding import decode
from ..formats import headers
from ..formats.instance import seen_from
from ..formats.lines import with_blocks
from ..formats.reading import holds_rules, read_path
from ..formats.writing import write
from ..options import Options, applied
from ..puzzle import Puzzle, PuzzleError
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
    if path and holds_rules(path):  # a puzzle that names it may be refused before it is read
        raise PuzzleError(f"{path} is also an input, or holds rules: name another output")
    storage.destination = output
    return False


def lost_in_place(arguments: Namespace, old: str, new: str) -> str:
    """Why the new file must not replace the old; nothing if it holds the same puzzles whole."""
    hints = hints_of(arguments)
    added = Options(rules=arguments.rule or (), const=dict(arguments.const or ()))
    held, written = list(read_path(old, hints)), read_path(new, replace(hints, kind=None))
    puzzles = [puzzle for puzzle in held if isinstance(puzzle, Puzzle)]
    pairs = zip_longest((applied(puzzle, added) for puzzle in puzzles), written)
    if len(puzzles) < len(held) or not all(_is_kept(*pair) for pair in pairs):
        return f"{old} is also an input, and its puzzles would not be whole: name another output"
    if not _holds_nothing_else(old, puzzles):
        return f"{old} is also an input, and its other text would be lost: name another output"
    return ""


def _is_kept(before: Puzzle | None, after: Puzzle | Failure | None) -> bool:
    if not (before and isinstance(after, Puzzle)):
        return False
    before, after = seen_from(before, os.curdir), seen_from(after, os.curdir)
    return (
        before == after
        and before.author == after.author
        and before.encodings in ("", after.encodings)
        and before.solution in (None, after.solution)
    )


def _holds_nothing_else(path: str, puzzles: list[Puzzle]) -> bool:
    """Whether, but for its settings and its layout, we would write the file just as it is."""
    held = _substance(decode(storage.read_bytes(path, megabytes=1024)))
    for to in "instance", "json", "asp", "puzzlink", "tatham":
        with suppress(PuzzleError):
            texts = (write(puzzle, to, folder=os.path.dirname(path)) for puzzle in puzzles)
            if held == _substance("\n".join(texts)):
                return True
    return False


def _substance(text: str) -> str:
    """The letters and digits outside its settings, less the zeros of empty cells."""
    kept = []
    for _, line in with_blocks(enumerate(text.splitlines(), 1)):
        setting = headers.setting(line.strip()) if isinstance(line, str) else line
        if isinstance(line, str) and (not setting or setting.key == "status" or " #" in line):
            kept.append(re.sub(r"[\W_0]+", "", line))
    return "".join(kept)
