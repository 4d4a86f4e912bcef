"""A clue's tags as its schema: the values and cells that it takes, its look, and its shape."""

import re
from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

from ..puzzle import Cell, Clue, joined
from .tags import Tag

SHAPES = "cell pair corner point path line view diagonal region pieces runs".split()  # noqa: SIM905
FREE = "cells"
"""The shape of a clue that says nothing of it: any cells, in any order."""
USUAL_LENGTHS = {"path": range(3, 7), "pieces": range(2, 5), "runs": range(2, 6)}
_BY_CELLS = {"CELL": "cell", "CELL CELL": "pair", "LINE": "view", "DIAGONAL": "diagonal"}
_SHAPE = re.compile(r"(\w+)(?: +([1-9]\d?)(?: *- *([1-9]\d?))?)?")
_COUNTS = "no", "one", "two", "three", "four"


def read_shape(text: str, values: Mapping[str, str] = {}) -> tuple[str, range] | None:
    """`path 3-6` as a name and the numbers of cells. None if it is not written like that.

    A number may be a constant in braces, which has one of these `values`.
    """
    said = _SHAPE.fullmatch(re.sub(r"\{(\w+)\}", lambda m: values.get(m[1], "9"), text))
    if not said or int(said[2] or 0) > int(said[3] or 99):
        return None
    if not said[2]:
        return said[1], USUAL_LENGTHS.get(said[1], range(0))
    return said[1], range(int(said[2]), int(said[3] or said[2]) + 1)


class ClueForm(NamedTuple):
    name: str
    typed: str = ""
    """The `clue` tag, such as `cage [SUM]: CELLS`."""
    summary: str = ""
    """Its rule in words, for a menu."""
    called: str = ""
    style: str = ""
    shape_tag: str = ""
    shape: str = FREE
    longest: int = 0
    """The most cells that the generator gives it, where the shape leaves that open."""
    value: str = ""
    """What its number is called, if it takes any."""
    required: bool = False
    several: bool = False
    """Whether it takes a list of numbers, of any length."""
    options: tuple[int, ...] = ()
    """The only values allowed, if its tag lists them."""
    cell_count: int | None = None
    is_rare: bool = False
    """Whether an encoding of its kind may leave it out."""

    def value_counts(self, most: int) -> range:
        """How many values it may have, if a list has at most `most`."""
        if self.several:
            return range(most + 1)
        if self.required:
            return range(1, 2)
        return range(2) if self.value else range(1)

    def takes_cells(self, cells: Sequence[Cell]) -> bool:
        return self.cell_count is None or self.cell_count == len(cells) == len(set(cells))

    def fault(self, clue: Clue) -> str:
        """What the clue should have been; nothing if it fits."""
        if not self.takes_cells(clue.cells):
            return f"it takes {_counted(self.cell_count or 0, 'different cell')}"
        counts = self.value_counts(len(clue.values))
        if len(clue.values) not in counts:
            amount = _counted(counts[-1], "value")
            return f"it takes at most {amount}" if len(counts) > 1 else f"it takes {amount}"
        if self.options and not set(clue.values) <= set(self.options):
            return f"its value is {joined(map(str, self.options), 'or')}"
        return ""


def _counted(number: int, noun: str) -> str:
    count = _COUNTS[number] if number < len(_COUNTS) else number
    return f"{count} {noun}s" if number > 1 else f"{count} {noun.split()[-1]}"


def _cell_count(cells: str) -> int | None:
    if counted := re.fullmatch(r"([1-9]\d?) CELLS", cells):
        return int(counted[1])
    words = cells.split()
    return len(words) if words and all(word.endswith("CELL") for word in words) else None


def _form(name: str, tags: dict[str, str]) -> ClueForm:
    head, _, cells = (part.strip() for part in tags["clue"].partition(":"))
    words = head.split()[1:]
    word = " ".join(words).strip("[]")
    options = tuple(map(int, word.split("|"))) if re.fullmatch(r"\d+(\|\d+)+", word) else ()
    is_one_number = bool(options) or bool(re.fullmatch(r"\w*", word))
    shape, sizes = read_shape(tags.get("shape", "")) or ("", range(0))
    if shape not in SHAPES:
        shape = _BY_CELLS.get(cells, FREE)
    return ClueForm(
        name,
        typed=tags["clue"],
        called=tags.get("called", ""),
        style=tags["draw"],
        shape_tag=tags.get("shape", ""),
        shape=shape,
        longest=max(sizes, default=0),
        value="value" if options or len(word) == 1 else word.lower().replace("_", " "),
        required=bool(words) and not words[0].startswith("["),
        several=not is_one_number or bool(re.fullmatch(r"[A-Z]+S", word)),
        options=options,
        cell_count=_cell_count(cells),
        is_rare="rare" in tags,
    )


def forms_of(header: Iterable[Tag], style: str) -> dict[str, ClueForm]:
    """Each `clue` tag owns the tags from there to the next. `style` is for one with no `draw`."""
    groups: dict[str, dict[str, str]] = {}
    own: dict[str, str] = {}
    for tag in header:
        if tag.key == "clue":
            own = groups.setdefault(re.split(r"[\s:]", tag.value)[0], {"draw": style})
        own[tag.key] = tag.value
    return {name: _form(name, tags) for name, tags in groups.items()}
