"""The `edit` command."""

import os
import sys
from argparse import Namespace
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from typing import TYPE_CHECKING, Any

from ..extras import needing
from ..kinds import kind_of
from ..options import Options, applied, program_for
from ..puzzle import Puzzle, PuzzleError
from ..render.notes import printable
from ..rulebook.library import Library, is_file_name
from ..storage import numbered
from .report import Report

if TYPE_CHECKING:
    from ..editor.document import Document
    from ..editor.drafts import Work

_OPTIONS = "kind", "size", "alphabet", "rule", "const", "encodings"


def add_arguments(add: Callable[..., Any]) -> None:
    add("file", nargs="?", metavar="FILE", help="the puzzle to edit, or the name of a new one")
    add("--size", metavar="N|RxC", help="the size of a new puzzle (default: the kind's usual one)")
    add("--web", action="store_true", help="edit in a browser, with the clues drawn")
    add("--no-browser", action="store_true", help="with --web: only print the page's address")


def run(arguments: Namespace, report: Report) -> None:
    if arguments.no_browser and not arguments.web:
        raise PuzzleError("--no-browser goes with --web")
    with opened(arguments) as document:
        interrupted = (_in_browser if arguments.web else _in_terminal)(document, arguments)
        document.keep_draft()
        if document.draft and document.draft.trouble:
            document.save(path := _unused(f"{document.path or 'puzzle.txt'}.partial"))
            report.progress.say(f"the unsaved puzzle is in {path}")
        elif document.unsaved:
            report.progress.say("the unsaved work is kept: the same command brings it back")
    if interrupted:
        raise KeyboardInterrupt


@contextmanager
def opened(arguments: Namespace) -> Iterator["Document"]:
    """With the draft that the same command left, if it left one."""
    with needing("web" if arguments.web else "edit", "edit"):
        from ..editor.drafts import Draft
    asked = [getattr(arguments, name) for name in _OPTIONS]
    with closing(Draft(arguments.file, repr(asked))) as draft:
        document = _document(arguments, draft.left)
        document.draft = draft
        for path in draft.stranded[:1]:
            document.notice += f" 'edit {path}' brings back work whose folder is gone."
        yield document


def _document(arguments: Namespace, left: "Work | None") -> "Document":
    """A fault in the options is refused. One in the puzzle is for the editor to show."""
    from ..editor.document import Document

    files = Library(arguments.encodings)
    for rule in arguments.rule or ():
        files.rule(rule)
    options = Options(kind=arguments.kind, rules=arguments.rule, const=dict(arguments.const or ()))
    options["encodings"] = files
    if left:
        return Document.resume(left, options, arguments.size, arguments.alphabet)
    document = Document.open(arguments.file, options, arguments.size, arguments.alphabet)
    if not os.path.isdir(folder := os.path.dirname(arguments.file or "") or "."):
        raise PuzzleError(f"{folder}: no such folder")
    puzzle = document.puzzle
    if not (puzzle.encodings or any(map(is_file_name, [puzzle.kind, *puzzle.rules]))):
        # No file of the user's could mend such a fault while the editor runs.
        named = [rule for rule in puzzle.rules if rule in files.names("rules")]
        bare = applied(Puzzle(puzzle.kind, puzzle.grid, tuple(named)), options)
        program_for(bare, kind_of(bare), files)
    if arguments.file and os.path.exists(aside := f"{arguments.file}.partial"):
        document.notice += f" {aside} may hold newer work, and opens under that name."
    return document


def _unused(stem: str, ending: str = "") -> str:
    return next(name for name in numbered(stem, ending) if not os.path.lexists(name))


def _in_terminal(document: "Document", arguments: Namespace) -> bool:
    """Says whether a signal ended it."""
    with needing("edit", "edit"):
        from ..editor.app import Editor
    if not all(stream and stream.isatty() for stream in (sys.stdin, sys.stdout, sys.stderr)):
        raise PuzzleError("edit needs a terminal or --web; in a script, use candidates and explain")
    editor = Editor(document, arguments.encodings)
    editor.run()
    if editor.return_code and not editor.interrupted:
        raise PuzzleError("the editor stopped unexpectedly")
    return editor.interrupted


def _in_browser(document: "Document", arguments: Namespace) -> bool:
    """Only a signal ends it."""
    import threading
    import webbrowser

    with needing("web", "edit --web"):
        from ..editor.web.server import serve

    def ready(address: str) -> None:
        print(address, flush=True)
        print(f"Editing {printable(document.path or '')}. Ctrl-C stops.", file=sys.stderr)
        if document.notice:
            print(printable(document.notice.strip()), file=sys.stderr)
        if not arguments.no_browser:  # some browsers do not return until they are closed
            threading.Thread(target=webbrowser.open, args=(address,), daemon=True).start()

    document.path = document.path or _unused("puzzle", ".txt")
    serve(document, arguments.encodings, ready)
    return True
