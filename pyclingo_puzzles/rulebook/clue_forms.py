"""How each clue is typed and placed, as the tags of its rule file say."""

import re
from collections.abc import Iterator, Mapping
from typing import NamedTuple

from .library import Source

_SHAPES = "cell pair corner path line view diagonal region pieces runs".split()  # noqa: SIM905
_BY_CELLS = {"CELL": "cell", "CELL CELL": "pair", "LINE": "view", "DIAGONAL": "diagonal"}
USUAL_LENGTHS = {"path": range(3, 7), "pieces": range(2, 5), "runs": range(2, 6)}
FREE = "cells"
"""The shape of a clue that says nothing of it: any cells, in any order."""


class ClueForm(NamedTuple):
    name: str
    shape: str
    style: str = ""
    summary: str = ""
    value: str = ""
    """What its number is called, if it takes any."""
    required: bool = False
    several: bool = False
    """Whether it takes a list of numbers."""
    options: tuple[int, ...] = ()
    """The only values allowed, if its tag lists them."""
    longest: int = 0
    """The most cells that the generator gives it, where the shape leaves that open."""


def tagged(source: Source, shapes: Mapping[str, str]) -> Iterator[ClueForm]:
    """With no `shape` tag, a clue has the one that `shapes` gives for its style of drawing."""
    for name, tags in source.clues.items():
        head, _, cells = tags["clue"].partition(":")
        words, style = head.split()[1:], source.style(name)
        shape, _, lengths = tags.get("shape", "").partition(" ")
        if shape not in _SHAPES:
            shape = _BY_CELLS.get(cells.strip()) or (style and shapes.get(style)) or FREE
        word = " ".join(words).strip("[]")
        options = tuple(map(int, word.split("|"))) if re.fullmatch(r"\d+(\|\d+)*", word) else ()
        called = "value" if options or len(word) == 1 else word.lower().replace("_", " ")
        required = bool(words) and not words[0].startswith("[")
        several = len(words) > 1 or bool(re.fullmatch(r"[A-Z]+S", word))
        stated = [int(x) for x in re.findall(r"[0-9]{1,2}", lengths)]
        longest = max(stated or USUAL_LENGTHS.get(shape, [0]))
        yield ClueForm(
            name, shape, style, source.summary, called, required, several, options, longest
        )
