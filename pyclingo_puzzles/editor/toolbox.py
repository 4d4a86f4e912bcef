"""The clues that a setter can place, and the gesture for each, as the rule files' tags say."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from ..puzzle import Puzzle
from ..rulebook.library import Library, Source
from ..rulebook.parsing import parse
from ..rulebook.trees import atoms, find

_SHAPES = "cell pair corner path line view diagonal region pieces runs".split()  # noqa: SIM905
_BY_CELLS = {"CELL": "cell", "CELL CELL": "pair", "LINE": "view", "DIAGONAL": "diagonal"}
_FREE = "cells"
"""The shape of a clue that says nothing of it: any cells, in the order in which they are drawn."""


class Tool(NamedTuple):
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


def fitting(puzzle: Puzzle, files: Library) -> list[str]:
    """The named rules that are for this kind of puzzle."""
    own = files.with_includes([files.kind(puzzle.kind)])
    kinds = {None, puzzle.kind, *(x for s in own for x in (s.role, s.role.removesuffix(".lp")))}
    return [name for name in files.names("rules") if files.rule(name).tags.get("kind") in kinds]


def tools(puzzle: Puzzle, files: Library) -> dict[str, Tool]:
    """Those of the kind and of the rules in force, then those of any other rule that fits."""
    own = files.with_includes([files.kind(puzzle.kind), *map(files.rule, puzzle.rules)])
    others = list(map(files.rule, fitting(puzzle, files)))
    shapes = {x.style: x.shape for s in others for x in _tagged(s, {})}
    found: dict[str, Tool] = {}
    for source in (*own, *others):
        for tool in _tagged(source, shapes):
            found.setdefault(tool.name, tool)
    for source in own:
        for name in _read_by(source):
            if name not in found and name not in files.names("rules"):
                shape = shapes.get(style := source.style(name), _FREE)
                found[name] = Tool(name, shape, style, source.summary, "numbers", several=True)
    return found


def _tagged(source: Source, shapes: dict[str, str]) -> Iterator[Tool]:
    """With no `shape` tag, a clue has the shape of ours whose drawing it borrows."""
    for name, tags in source.clues.items():
        head, _, cells = tags["clue"].partition(":")
        words, style = head.split()[1:], source.style(name)
        shape = tags.get("shape", "").partition(" ")[0]
        if shape not in _SHAPES:
            shape = _BY_CELLS.get(cells.strip()) or (style and shapes.get(style)) or _FREE
        word = " ".join(words).strip("[]")
        options = tuple(map(int, word.split("|"))) if re.fullmatch(r"\d+(\|\d+)*", word) else ()
        called = "value" if options or len(word) == 1 else word.lower().replace("_", " ")
        required = bool(words) and not words[0].startswith("[")
        several = len(words) > 1 or bool(re.fullmatch(r"[A-Z]+S", word))
        yield Tool(name, shape, style, source.summary, called, required, several, options)


def _read_by(source: Source) -> Iterator[str]:
    """Each name that stands in a `clue(I,name)`."""
    for statement in parse((source,)).statements:
        for _, name, terms, _ in atoms(statement.outline.tree):
            if (name, len(terms)) == ("clue", 2):
                words = (term[1] for term in find(terms[1], "SymbolicTerm"))
                yield from (x.replace("_", "-") for x in words if re.fullmatch(r"[a-z]\w*", x))
