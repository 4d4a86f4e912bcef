"""The editor's screen, and what each key does."""

import asyncio
import os
import signal
import time
from collections.abc import Callable
from contextlib import suppress

from textual import events, on, work
from textual.app import App, ComposeResult
from textual.containers import Horizontal, VerticalScroll
from textual.content import Content
from textual.message import Message
from textual.widgets import Static

from ..formats.common import number
from ..kinds import KINDS
from ..options import StrPath
from ..puzzle import Cell, PuzzleError, cell_name
from ..render.notes import printable
from . import panel
from .analyst import Analyst
from .dialogs import Question
from .document import Document
from .findings import Findings
from .grid_view import GridView

_PANEL = 22  # columns, at least
_SECOND_DIGIT, _POLL = 1.0, 0.4  # seconds
_MOVES = {"up": (-1, 0), "down": (1, 0), "left": (0, -1), "right": (0, 1)}
_HELP = "del clear,l clue,^z/^y undo,? hint,^g marks,^s save,^o save as,^q quit"


class _Found(Message):
    """Carries nothing, so that a late one cannot bring stale findings."""


# With no bindings, every key takes the same road, and quitting cannot overtake a digit.
class Editor(App[None], inherit_bindings=False):
    ENABLE_COMMAND_PALETTE = False
    CSS = """
    #heading, #help {
        height: 1; padding: 0 1; background: $panel; text-wrap: nowrap; text-overflow: ellipsis;
    }
    #side { width: 1fr; padding-left: 1; scrollbar-size: 1 1; }
    #panel { max-width: 60; }
    """

    def __init__(self, document: Document, encodings: StrPath | None = None) -> None:
        super().__init__()
        self.document, self._encodings = document, encodings
        self.cursor: Cell = 1, 1
        self.message = document.notice.strip()
        self.grid = GridView(Findings(document.puzzle))
        self._heading, self._panel = Static(id="heading"), Static(id="panel")
        self._side = VerticalScroll(self._panel, id="side", can_focus=False)
        self.interrupted = self._outdated = False
        self._warned: list[str] = []
        self._typed: tuple[float, bool] | None = None
        """If the last key was a digit: when, and whether it left a step to undo."""

    def compose(self) -> ComposeResult:
        yield self._heading
        yield Horizontal(self.grid, self._side)
        keys = (item.partition(" ") for item in _HELP.split(","))
        parts = (Content.assemble((key, "bold"), " ", does) for key, _, does in keys)
        yield Static(Content("  ").join(parts), id="help")

    def on_load(self) -> None:
        puzzle = self.document.puzzle
        self.analyst = Analyst(puzzle, self._encodings, lambda: self.post_message(_Found()))
        for sent in signal.SIGINT, signal.SIGTERM:
            with suppress(NotImplementedError):  # Windows
                asyncio.get_running_loop().add_signal_handler(sent, self._interrupt)

    def _interrupt(self) -> None:
        self.interrupted = True
        self.exit()

    def on_mount(self) -> None:
        self.set_interval(_POLL, self._poll)
        self._show()

    def on_unmount(self) -> None:
        self.analyst.close()

    def on_resize(self) -> None:
        self.call_later(self._show)

    @on(_Found)
    def _found(self) -> None:
        self._show()

    def _poll(self) -> None:
        self.document.keep_draft()
        if self._warned != self.document.warnings:
            self._show()
        if self.analyst.reread():
            self.message = "The rules changed, and were read again."
            self.grid.reread()
            self._show()
        was, self._outdated = self._outdated, self.document.changed_on_disk
        if self._outdated and not self.document.unsaved and len(self.screen_stack) == 1:
            self._reload()
            self._show()
        elif self._outdated and not was:
            self.message = "The file has changed. Ctrl+R reloads it, and undo brings this back."
            self._show()

    def _reload(self) -> None:
        try:
            self.document.reload()
        except PuzzleError as error:
            self.message = f"Not reloaded: {error}"
        else:
            self.message, self._outdated = "The file was read again.", False

    def _show(self) -> None:
        if not self.grid.is_attached:
            return
        document = self.document
        rows, columns = document.puzzle.size  # a reloaded file may be smaller
        self.cursor = min(self.cursor[0], rows), min(self.cursor[1], columns)
        if self.analyst.findings.puzzle is not document.puzzle:
            self.analyst.submit(document.puzzle)
        findings = self.analyst.findings
        room = max(self.size.width - _PANEL, self.size.width // 2), self.size.height - 2
        self.grid.show(findings, self.cursor, room)
        name = os.path.basename(document.path or "new puzzle") + (
            " (unsaved)" if document.unsaved else ""
        )
        about = printable(panel.heading(document.puzzle))
        self._heading.update(Content.assemble((printable(name), "bold"), "  ", about))
        kind, unseen = self.grid.plan.kind, self.grid.unseen
        self._warned = document.warnings
        message = " ".join([self.message, *self._warned]).strip()
        paragraphs = panel.paragraphs(findings, kind, self.cursor, message, unseen)
        lines = (Content.assemble((printable(text), style)) for text, style in paragraphs)
        self._panel.update(Content("\n").join(lines))

    def on_mouse_down(self, event: events.MouseDown) -> None:
        if len(self.screen_stack) == 1 and (cell := self.grid.cell_at(event.screen_offset)):
            self.cursor, self._typed = cell, None
            self._show()

    def on_key(self, event: events.Key) -> None:
        if len(self.screen_stack) > 1:
            return
        puzzle, key, sign = self.document.puzzle, event.key, (event.character or " ").upper()
        kind = self.grid.plan.kind
        symbols = list(kind.alphabet(puzzle)[: max(2, *puzzle.size)])
        typed, self._typed, self.message = self._typed, None, ""
        if key in _MOVES:
            (r, c), (down, along), (rows, columns) = self.cursor, _MOVES[key], puzzle.size
            self.cursor = min(max(r + down, 1), rows), min(max(c + along, 1), columns)
        elif name := dict(kind.signs).get(event.character or ""):
            self._try(lambda: self.document.toggle_sign(self.cursor, name))
        elif sign in symbols:
            self._place(symbols.index(sign) + 1)
        elif sign.isascii() and sign.isdigit():
            self._digit(int(sign), typed)
        elif command := self._command(key):
            command()
        self._show()

    def _command(self, key: str) -> Callable[[], object] | None:
        commands: dict[str, Callable[[], object]] = {
            "delete backspace space full_stop": lambda: self._place(None),
            "enter": self._ask_number,
            "ctrl+l l colon": self._ask_line,
            "ctrl+x x": self._remove_clue,
            "ctrl+z u": lambda: self._travel(self.document.undo(), "undo"),
            "ctrl+y r": lambda: self._travel(self.document.redo(), "redo"),
            "question_mark h": self.analyst.ask_hint,
            "ctrl+g g": self.analyst.switch_candidates,
            "ctrl+s s": lambda: self.run_worker(self._save(self.document.path)),
            "ctrl+o o": lambda: self.run_worker(self._save(None)),
            "ctrl+r": self._reload,
            "ctrl+t t": self.action_toggle_dark,
            "ctrl+q ctrl+c q": self._leave,
            "pagedown": lambda: self._side.scroll_page_down(animate=False),
            "pageup": lambda: self._side.scroll_page_up(animate=False),
        }
        return next((does for keys, does in commands.items() if key in keys.split()), None)

    def _place(self, value: int | None, amend: bool = False) -> bool:
        return self._try(lambda: self.document.place(self.cursor, value, amend))

    def _try(self, placing: Callable[[], None]) -> bool:
        try:
            placing()
        except PuzzleError as error:
            self.message = f"Not placed: {error}"
            return False
        return True

    def _digit(self, digit: int, typed: tuple[float, bool] | None) -> None:
        """A digit that comes soon after another extends it, if the grid has such a number."""
        before, now = self.document.puzzle, time.monotonic()
        longer = self.document.value(self.cursor) * 10 + digit
        largest = max(*before.size, *map(max, before.grid))
        if before.kind not in KINDS and not self.grid.plan.kind.has_givens:
            largest = before.size[0] * before.size[1]  # such a number may count cells
        value, amend = digit, False
        if typed and now - typed[0] < _SECOND_DIGIT and 10 <= longer <= largest:
            value, amend = longer, typed[1]
        if self._place(value, amend):
            self._typed = now, amend or self.document.puzzle is not before

    def _travel(self, cell: Cell | None, way: str) -> None:
        self.cursor, self.message = cell or self.cursor, "" if cell else f"Nothing to {way}."

    @work
    async def _ask_number(self) -> None:
        if text := await self.push_screen_wait(
            Question(f"The number in {cell_name(self.cursor)}:")
        ):
            self._try(lambda: self.document.place(self.cursor, number(text)))
            self._show()

    @work
    async def _ask_line(self) -> None:
        question = Question(
            "A clue, 'regions:' or 'const:', as in the file (x on a cell removes its clue):"
        )
        if text := await self.push_screen_wait(question):
            try:
                self.document.add_line(self.cursor, text, self._encodings)
            except PuzzleError as error:
                self.message = f"Not added: {error}"
            self._show()

    def _remove_clue(self) -> None:
        clue = self.document.remove_clue(self.cursor)
        self.message = f"Removed {clue}" if clue else "No clue is in this cell."

    async def _save(self, path: str | None) -> bool:
        """Keeps asking until the puzzle is saved or the setter gives up."""
        question = "Save as:"
        while path := path or await self.push_screen_wait(Question(question)):
            path, question = os.path.expanduser(path), "Save as:"
            try:
                answer: str | None = "o"
                if objection := self.document.objection(path):
                    choices = {"a": "save under another name", "o": "overwrite"}
                    answer = await self.push_screen_wait(Question(objection, choices))
                if not answer:
                    break
                if answer == "o":
                    self.document.save(path)
                    self.message = f"Saved {path}"
                    self._show()
                    return True
            except PuzzleError as error:
                question = f"Not saved: {error}. Save as:"
            path = None
        return False

    @work
    async def _leave(self) -> None:
        if self.document.unsaved:
            choices = {"s": "save and quit", "d": "discard and quit"}
            answer = await self.push_screen_wait(Question("The puzzle is not saved.", choices))
            if not answer or (answer == "s" and not await self._save(self.document.path)):
                return
            self.document.discard()
        self.exit()
