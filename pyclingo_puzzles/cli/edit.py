"""The `edit` command."""

import os
import sys
from argparse import Namespace
from collections.abc import Callable
from itertools import count
from typing import TYPE_CHECKING, Any

from ..extras import needing
from ..options import Options, make_job
from ..puzzle import PuzzleError
from ..render.notes import printable
from ..rulebook.library import Library, is_file_name
from .report import Report

if TYPE_CHECKING:
    from ..editor.document import Document


def add_arguments(add: Callable[..., Any]) -> None:
    add("file", nargs="?", metavar="FILE", help="the puzzle to edit, or the name of a new one")
    add("--size", metavar="N|RxC", help="the size of a new puzzle (default: the kind's usual one)")
    add("--web", action="store_true", help="edit in a browser, with the clues drawn")
    add("--no-browser", action="store_true", help="with --web: only print the page's address")


def run(arguments: Namespace, report: Report) -> None:
    from ..editor.document import Document

    if arguments.no_browser and not arguments.web:
        raise PuzzleError("--no-browser goes with --web")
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
    if arguments.web:
        _in_browser(document, arguments)
    elif not _in_terminal(document, arguments):
        return
    if document.unsaved:  # a signal ended it, so there is nobody to ask
        document.save(path := _unused(f"{document.path or 'puzzle.txt'}.partial"))
        report.progress.say(f"the unsaved puzzle is in {path}")
    raise KeyboardInterrupt


def _unused(stem: str, ending: str = "") -> str:
    names = (f"{stem}{number if number > 1 else ''}{ending}" for number in count(1))
    return next(name for name in names if not os.path.lexists(name))


def _in_terminal(document: "Document", arguments: Namespace) -> bool:
    """Whether it was interrupted."""
    with needing("edit", "edit"):
        from ..editor.app import Editor
    if not all(stream and stream.isatty() for stream in (sys.stdin, sys.stdout, sys.stderr)):
        raise PuzzleError("edit needs a terminal or --web; in a script, use candidates and explain")
    editor = Editor(document, arguments.encodings)
    editor.run()
    if editor.return_code and not editor.interrupted:
        raise PuzzleError("the editor stopped unexpectedly")
    return editor.interrupted


def _in_browser(document: "Document", arguments: Namespace) -> None:
    import threading
    import webbrowser

    with needing("web", "edit --web"):
        from ..editor.web.server import serve

    def ready(address: str) -> None:
        print(address, flush=True)
        print(f"Editing {printable(document.path or '')}. Ctrl-C stops.", file=sys.stderr)
        if not arguments.no_browser:  # some browsers do not return until they are closed
            threading.Thread(target=webbrowser.open, args=(address,), daemon=True).start()

    document.path = document.path or _unused("puzzle", ".txt")  # the page cannot name a file
    serve(document, arguments.encodings, ready)
