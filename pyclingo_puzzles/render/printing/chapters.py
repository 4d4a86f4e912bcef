"""What a book holds, as plain values."""

from typing import NamedTuple

from ...puzzle import Grid
from .figure import Figure


class Item(NamedTuple):
    number: int
    figure: Figure
    solution: Grid
    grade: str


class Passage(NamedTuple):
    """One rule in words."""

    name: str
    words: str
    style: str = ""
    example: tuple[Figure, Grid] | None = None
    """A small puzzle and its answer."""


class Chapter(NamedTuple):
    """The puzzles that are played by one set of rules."""

    title: str
    passages: tuple[Passage, ...]
    items: tuple[Item, ...]
