"""One setting session: the document, its analyst, and the pages that show them."""

import asyncio
import json
import multiprocessing
import os
from collections.abc import Callable
from concurrent.futures import Future
from dataclasses import replace
from multiprocessing.process import BaseProcess
from typing import Any

from pebble import ProcessExpired, concurrent

from ...browser.board_data import Json
from ...kinds import kind_of
from ...options import StrPath
from ...puzzle import Clue, Puzzle, PuzzleError, numbers
from ...results import GRADES
from ...tools.generate import generate
from ..analyst import Analyst
from ..document import Document
from .edits import EDITS
from .messages import Message
from .sheet import Sheets, for_the_page, news_of

PATIENCE = 120  # seconds, to finish a puzzle or to export one
_PAUSE = 0.03  # seconds in which findings gather before they are sent


def _finished(opening: Puzzle, grade: str | None, clues: list[str]) -> Puzzle:
    begun = numbers(opening) or opening.signs or opening.clues or opening.regions or opening.box
    if begun and (kind := kind_of(opening)).has_own_numbering:
        raise PuzzleError(f"a {kind.title} can only be made whole, from an empty grid")
    made = generate(
        opening.kind,
        from_=opening if begun else None,
        size=opening.size,
        grade=grade,
        clues=clues or None,
        rules=opening.rules,
        const=dict(opening.const),
        encodings=opening.encodings or None,
        timeout=PATIENCE,
    ).source
    parts = {name: getattr(made, name) for name in ("grid", "zeros", "signs", "regions", "clues")}
    return replace(opening, **parts, marks=(), side_marks=())


def _untitled(puzzle: Puzzle) -> Puzzle:
    return replace(puzzle, title="")


def _beside(path: str, name: str) -> str:
    """Whoever has the page's address may write only in the puzzle's folder or below it."""
    folder = os.path.dirname(path)
    inside = os.path.relpath(os.path.realpath(os.path.join(folder, name)), os.path.realpath(folder))
    if any(part.startswith(".") for part in inside.split(os.sep)):
        raise PuzzleError(f"name a file in {folder or 'the working folder'} or below, not hidden")
    return os.path.join(folder, inside)


class Page:
    """One open tab."""

    def __init__(self, send: Callable[[str], object]) -> None:
        self.send = send
        self.heard = 0
        """How many of its requests have been dealt with. Until all are, it shows no findings."""
        self.sheet: Json | None = None
        """The last one that it was sent."""


class Studio:
    """Lives in the event loop's thread, where nothing waits for a solver."""

    def __init__(self, document: Document, encodings: StrPath | None) -> None:
        self.document, self.pages = document, set[Page]()
        self._loop, self._sheets = asyncio.get_running_loop(), Sheets()
        self._sheet: Json | None = None
        self._finishing: Future[Puzzle] | None = None
        self._workers = set[BaseProcess]()
        self._due = self._outdated = False
        self._warned: list[str] = []
        self.analyst = Analyst(document.puzzle, encodings, self._found, thorough=True)

    def close(self) -> None:
        self._stop()
        self.analyst.close()

    def _found(self) -> None:
        if not self._due:
            self._due = True
            self._loop.call_soon_threadsafe(lambda: self._loop.call_later(_PAUSE, self.tell))

    def tell(self, **news: Any) -> None:
        self._due = False
        for page in self.pages.copy():
            self.update(page, **news)

    def greet(self, page: Page) -> None:
        self.update(page, notice=self.document.notice.strip(), lasting=True)

    def update(self, page: Page, **news: Any) -> None:
        document = self.document
        sheet = self._sheet = self._sheet or self._sheets.of(document.puzzle, self.analyst.files)
        state = {
            "heard": page.heard,
            "file": document.path,
            "unsaved": document.unsaved,
            "outdated": self._outdated,
            "warnings": self._warned,
            "history": document.history,
            "finishing": bool(self._finishing),
            "found": news_of(self.analyst.findings),
        }
        if page.sheet is not sheet:
            page.sheet = state["sheet"] = sheet
        page.send(json.dumps(state | news))

    def poll(self) -> None:
        """Look at the files on disk."""
        self.document.keep_draft()
        was = self._outdated, self._warned
        self._outdated, self._warned = self.document.changed_on_disk, self.document.warnings
        if self.analyst.reread():
            self._sheet = None
            self._stop()
            self.tell(notice="The rules changed, and were read again.")
        elif was != (self._outdated, self._warned):
            self.tell()

    def hear(self, page: Page, text: str | bytes) -> None:
        page.heard += 1
        selected, pasted = self.analyst.findings.selected, ""
        try:
            asked = Message(text, self.document.puzzle)
            selected, pasted = asked.clue("selected"), asked.text("text")
            news = self._do(asked) or {}
        except Exception as error:  # whatever it is, the setter's work must stay open
            said = str(error) if isinstance(error, PuzzleError) else repr(error)
            news = {"refusal": for_the_page(said), "refused": pasted}
        was_finishing = self._finishing
        self._follow(selected)
        if was_finishing and not self._finishing:
            news["notice"] = "Finishing has stopped, as the puzzle has changed."
        for other in self.pages.copy():
            self.update(other, **(news if other is page else {}))

    def _follow(self, selected: Clue | None) -> None:
        """Called after anything that may have changed the puzzle, before any page is told."""
        if self.analyst.findings.puzzle is self.document.puzzle:
            self.analyst.select(selected)
            return
        self._sheet = None
        if _untitled(self.analyst.findings.puzzle) != _untitled(self.document.puzzle):
            self._stop()
        self.analyst.submit(self.document.puzzle, selected)

    def _do(self, asked: Message) -> Json | None:
        document, grade = self.document, asked.text("grade") or None
        if grade not in (None, *GRADES):
            raise PuzzleError(f"unknown grade {grade!r}")
        match do := asked.text("do"):
            case "undo" | "redo":
                return {"cursor": document.undo() if do == "undo" else document.redo()}
            case "save":
                return self._save(asked.text("name").strip(), asked.flag("overwrite"))
            case "reload":
                document.reload()
                self._outdated = False
            case "candidates":
                self.analyst.show_candidates(grade)
            case "finish":
                self._finish(grade, asked.text("clue").split())
            case "stop":
                self._stop()
            case "select":
                pass
            case _ if do in EDITS:
                return {"notice": EDITS[do](document, asked, self.analyst.files)}
            case _:
                raise PuzzleError(f"unknown request {do[:40]!r}")
        return None

    def _save(self, name: str, overwrite: bool) -> Json:
        document, path = self.document, self.document.path or ""
        if name:
            path = _beside(path, name)
        if not overwrite and (objection := document.objection(path)):
            return {"objection": objection, "name": name}
        document.save(path)
        document.notice, self._outdated, self._warned = "", False, document.warnings
        return {"notice": f"Saved {path}"}

    def _finish(self, grade: str | None, clues: list[str]) -> None:
        """In a process of its own, which can be stopped and leaves the analyst its solvers."""
        self._stop()
        spawning: Any = {"context": multiprocessing.get_context("spawn")}
        start = concurrent.process(**spawning)(_finished)
        others = set(multiprocessing.active_children())
        self._finishing = work = start(self.document.puzzle, grade, clues)
        self._workers = set(multiprocessing.active_children()) - others
        work.add_done_callback(
            lambda _: work is self._finishing and self._loop.call_soon_threadsafe(self._take, work)
        )

    def _take(self, work: Future[Puzzle]) -> None:
        if work is not self._finishing:  # the opening has changed since
            return
        self._finishing = None
        opening = self.document.puzzle
        try:
            made = replace(work.result(), title=opening.title, author=opening.author)
            self.document.change((1, 1), made)
        except (PuzzleError, ProcessExpired) as error:
            self.tell(refusal=for_the_page(f"Not finished: {error}"))
            return
        self._follow(None)
        if self.document.puzzle is opening:
            self.tell(notice="It is unique already, so nothing was added.")
        else:
            self.tell(notice="Finished. Undo brings your opening back.")

    def _stop(self) -> None:
        """Pebble's own cancelling takes a while, and fails if the work ends meanwhile."""
        self._finishing = None
        while self._workers:
            self._workers.pop().kill()
