"""What a book holds, as plain values."""

from typing import NamedTuple

from ...board import Answer
from ..scene import Passage
from .figure import Figure


class Example(NamedTuple):
    grids: tuple[tuple[str, Figure, Answer | None], ...]
    """Each with its caption, and any answer to show."""
    start: str = ""
    """The first step towards the answer."""


class Rules(NamedTuple):
    """All that some puzzles are played by."""

    title: str
    kind: str
    basics: str
    """The kind's own rules."""
    passages: tuple[Passage, ...]
    example: Example | None = None


class Item(NamedTuple):
    number: int
    figure: Figure
    solution: Answer
    grade: str
    rules: Rules
    note: str = ""
    hint: str = ""


class Chapter(NamedTuple):
    title: str
    items: tuple[Item, ...]
    text: str
    per_page: int
    show_rules: str

    @property
    def rules(self) -> list[Rules]:
        return list({id(item.rules): item.rules for item in self.items}.values())

    @property
    def has_opening(self) -> bool:
        return bool(self.text) or self.show_rules in ("chapter", "page")


class Front(NamedTuple):
    """The words before the puzzles. The last two are in Markdown, as a chapter's text is."""

    title: str
    subtitle: str
    author: str
    isbn: str
    copyright: str
    introduction: str
