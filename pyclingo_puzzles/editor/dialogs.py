"""Questions that interrupt the editing. Escape answers None."""

from textual import events
from textual.app import ComposeResult
from textual.containers import Vertical
from textual.screen import ModalScreen
from textual.widgets import Input, Static

from ..render.notes import printable


class Question(ModalScreen[str | None]):
    """Answered with one of the keys in `choices`, or with a line of text if there are none."""

    DEFAULT_CSS = """
    Question { align: center middle; }
    Question > Vertical {
        width: 64; max-width: 100%; height: auto; padding: 1 2;
        border: round $primary; background: $surface;
    }
    Question #keys { margin-top: 1; text-style: bold; }
    """

    def __init__(self, text: str, choices: dict[str, str] | None = None) -> None:
        super().__init__()
        self.text, self.choices = printable(text), choices or {}

    def compose(self) -> ComposeResult:
        keys = {**(self.choices or {"enter": "accept"}), "esc": "go back"}
        with Vertical():
            yield Static(self.text, markup=False)
            if not self.choices:
                yield Input()
            yield Static("   ".join(f"{k}: {v}" for k, v in keys.items()), id="keys", markup=False)

    def on_key(self, event: events.Key) -> None:
        key = event.key.lower()
        if key in (*self.choices, "escape", "ctrl+c"):
            event.stop()
            self._answer(key if key in self.choices else None)

    def on_input_submitted(self, event: Input.Submitted) -> None:
        self._answer(event.value.strip() or None)

    def _answer(self, answer: str | None) -> None:
        if self.is_active:  # a second key may already be on its way
            self.dismiss(answer)
