"""What an INPUT on the command line stands for."""

import os
import re
import sys
from collections.abc import Iterator

from ..formats import oneline, table
from ..formats.common import Hints
from ..formats.reading import answers_another, files_in, read_path, read_stream, read_text
from ..puzzle import Puzzle, PuzzleError
from ..results import Failure


def _is_literal(text: str) -> bool:
    return bool(
        table.line_reader(text)
        or "\n" in text
        or re.match(r"https?://|\[\s*\[|\d+x\d+\w*(:|$)", text)
        or re.fullmatch(r"[a-z]\w*\(.*\)\.\s*", text)
        or re.fullmatch(r"[0-9.*_xX -]{15,}", text)
        or ("/" not in text[:50] and oneline.fields(text))
    )


def sources(inputs: list[str]) -> list[str | int]:
    """The files that these stand for; 0 is standard input."""
    found: list[str | int] = []
    for text in inputs:
        files = files_in(text) if os.path.isdir(text) else [0 if text == "-" else text]
        found += (file for file in files if not isinstance(file, Failure))
    return found


def puzzles(inputs: list[str], hints: Hints) -> Iterator[Puzzle | Failure]:
    if not inputs and (sys.stdin is None or sys.stdin.isatty()):
        raise PuzzleError("name a file, a folder, a link or a one-line puzzle; --help says more")
    stems = {os.path.splitext(text)[0] for text in inputs if not answers_another(text)}
    for text in inputs or ["-"]:
        if text == "-":
            yield from read_stream(sys.stdin.buffer, "stdin", hints)
        elif not os.path.exists(text) and _is_literal(text):
            name = " ".join(text.split())
            yield from read_text(text, name if len(name) <= 81 else name[:57] + "...", hints)
        elif not (answers_another(text) and os.path.splitext(text)[0] in stems):
            yield from read_path(text, hints)
