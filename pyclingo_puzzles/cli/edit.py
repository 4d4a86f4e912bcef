"""The `edit` command."""

import os
import sys
from argparse import Namespace
from collections.abc import Callable
from itertools import count
from typing import Any

from ..extras import needing
from ..options import Options, make_job
from ..puzzle import PuzzleError
from ..rulebook.library import Library, is_file_name
from .report import Report


def add_arguments(add: Callable[..., Any]) -> None:
    add("file", nargs="?", metavar="FILE", help="the puzzle to edit, or the name of a new one")
    add("--size", metavar="N|RxC", help="of a new puzzle: default 9 for Sudoku, 8 for Hitori")


def run(arguments: Namespace, report: Report) -> None:
    from ..editor.document import Document

    files = Library(arguments.encodings)
    for rule in arguments.rule or ():
        files.rule(rule)
    options = Options(kind=arguments.kind, rules=arguments.rule, const=dict(arguments.const or ()))
    options["encodings"] = files
    document = Document.open(arguments.file, options, arguments.size, arguments.alphabet)
    if not os.path.isdir(folder := os.path.dirname(arguments.file or "") or "."):
        raise PuzzleError(f"{folder}: no such folder")
    puzzle = document.puzzle
    if not (puzzle.encodings or any(map(is_file_name, [puzzle.kind, *puzzle.rules]))):
        # No file of the user's could mend a fault here while the editor runs.
        make_job(puzzle, {})
    with needing("edit", "edit"):
        from ..editor.app import Editor
    if not all(stream and stream.isatty() for stream in (sys.stdin, sys.stdout, sys.stderr)):
        raise PuzzleError("edit needs a terminal; in a script, use candidates and explain")
    editor = Editor(document, arguments.encodings)
    editor.run()
    if editor.interrupted:
        if document.unsaved:  # there is nobody to ask
            stem = f"{document.path or 'puzzle.txt'}.partial"
            names = (f"{stem}{number if number > 1 else ''}" for number in count(1))
            document.save(path := next(name for name in names if not os.path.lexists(name)))
            report.progress.say(f"the unsaved puzzle is in {path}")
        raise KeyboardInterrupt
    if editor.return_code:
        raise PuzzleError("the editor stopped unexpectedly")
