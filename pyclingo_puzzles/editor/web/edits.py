"""The changes that the page can make to a document. Each may return a notice for the setter."""

import re
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import replace
from itertools import islice

from ...formats import regions as typed_regions
from ...formats.common import Hints
from ...formats.reading import read_text
from ...kinds import kind_named
from ...options import as_puzzle, program_for
from ...puzzle import (
    Cell,
    Clue,
    Grid,
    Puzzle,
    PuzzleError,
    blank,
    cells,
    entries,
    filled,
    givens,
    joined,
    numbers,
    rays,
)
from ...render.scene import scene_of
from ...results import Failure
from ...rulebook.library import Library
from ...tools.rules import describe
from ..document import Document, blank_puzzle
from ..toolbox import fitting
from .messages import Message
from .sheet import for_the_page

_CORNER = 1, 1


def _given(document: Document, asked: Message, files: Library) -> None:
    document.place(asked.cell(), asked.number("value"), asked.flag("amend"))


def _sign(document: Document, asked: Message, files: Library) -> None:
    document.toggle_sign(asked.cell(), asked.text("name"))


def _clue(document: Document, asked: Message, files: Library) -> None:
    """`new` takes the place of `old`, and either may be missing."""
    old, new, clues = asked.clue("old"), asked.clue("new"), list(document.puzzle.clues)
    if old in clues:
        at = clues.index(old)
        clues[at : at + 1] = [new] if new else []
    elif new:
        clues.append(new)
    changed = replace(document.puzzle, clues=tuple(dict.fromkeys(clues)))
    clue = new or old
    document.change(clue.cells[0] if clue else _CORNER, changed, asked.flag("amend"))


def _paint(document: Document, asked: Message, files: Library) -> None:
    """The cells join the region of the first, start a new one, or with "none" leave theirs."""
    puzzle, cells = document.puzzle, asked.cells()
    before = kind_named(puzzle.kind, files).regions(puzzle) or blank(puzzle.size)
    first, unused = dict(entries(before))[cells[0]], max(map(max, before)) + 1
    number = {"first": first or unused, "new": unused}.get(asked.text("region"), 0)
    after = filled(before, ((cell, number) for cell in cells))
    if after != before:
        document.set_regions(cells[0], _renumbered(after) if givens(after) else None)


def _renumbered(regions: Grid) -> Grid:
    """As they will be when the saved file is read."""
    return typed_regions.numbered([[str(x or ".") for x in row] for row in regions])


def _reset_regions(document: Document, asked: Message, files: Library) -> None:
    document.set_regions(_CORNER, None)


def _laid_out(puzzle: Puzzle, files: Library) -> Puzzle:
    """Where a kind needs regions and has none of its own, each row is one to start from."""
    with suppress(PuzzleError):
        kind_named(puzzle.kind, files).check_layout(puzzle)
        return puzzle
    return replace(puzzle, regions=tuple((r,) * len(row) for r, row in enumerate(puzzle.grid, 1)))


def _kind(document: Document, asked: Message, files: Library) -> str:
    old, kind = document.puzzle, kind_named(asked.text("name"), files)
    new = replace(blank_puzzle(kind, None), title=old.title, author=old.author)
    document.change(_CORNER, replace(_laid_out(new, files), encodings=old.encodings))
    return _losses("kind", old, new)


def _losses(change: str, old: Puzzle, new: Puzzle) -> str:
    lost = {
        "some numbers": len(numbers(new)) < len(numbers(old)),
        "some signs": len(new.signs) < len(old.signs),
        "some clues": len(new.clues) < len(old.clues),
        "the regions": bool(old.regions),
        "the rules": len(new.rules) < len(old.rules),
    }
    if not any(lost.values()):
        return ""
    return f"The new {change} left out {joined(filter(lost.get, lost))}. Undo brings them back."


def _refitted(puzzle: Puzzle, size: tuple[int, int]) -> Iterator[Clue]:
    """The clues that fit the new grid. One that ran from edge to edge still does."""
    inside, places = set(cells(size)), dict[Clue, Cell]()
    with suppress(PuzzleError):
        places = {mark.clue: place for mark, place in scene_of(puzzle).outside.items()}
    for clue in puzzle.clues:
        if place := places.get(clue):
            step = clue.cells[0][0] - place[0], clue.cells[0][1] - place[1]
            lines = (line for line in rays(size, [step]) if not set(line).isdisjoint(clue.cells))
            yield from (replace(clue, cells=line) for line in lines)
        elif inside.issuperset(clue.cells):
            yield clue


def _size(document: Document, asked: Message, files: Library) -> str:
    """Keeps the givens and the clues that still fit."""
    old, kind = document.puzzle, kind_named(document.puzzle.kind, files)
    grid = blank_puzzle(kind, asked.text("size")).grid
    inside = dict(entries(grid))
    if (size := (len(grid), len(grid[0]))) == old.size:
        return ""
    digits = kind.digits(size)
    kept = (x for x in givens(old.grid) if x.cell in inside and (not digits or x.value in digits))
    new = replace(
        old,
        grid=filled(grid, kept),
        clues=tuple(_refitted(old, size)),
        alphabet=old.alphabet if 9 < size[0] <= len(old.alphabet) else "",
        box=None,
        regions=None,
        zeros=tuple(cell for cell in old.zeros if cell in inside),
        signs=tuple(sign for sign in old.signs if sign.cell in inside),
        marks=(),
        side_marks=(),
        solution=None,
    )
    document.change(_CORNER, _laid_out(new, files))
    return _losses("size", old, new)


def _add_rule(document: Document, asked: Message, files: Library) -> None:
    old, name = document.puzzle, asked.text("name").strip()
    files.sources(old.kind, (name,))  # a file that is missing, or for another kind
    document.change(_CORNER, replace(old, rules=tuple(dict.fromkeys([*old.rules, name]))))


def _drop_rule(document: Document, asked: Message, files: Library) -> None:
    """Its constants go with it, and the clues that no other rule would read."""
    old, name = document.puzzle, asked.text("name")
    new = replace(old, rules=tuple(rule for rule in old.rules if rule != name))
    with suppress(PuzzleError):  # then the verdict names what is left over
        own = describe(files, name, files.rule(name), {}).constants
        new = replace(new, const=tuple(pair for pair in old.const if pair[0] not in own))
        program, named = program_for(new, kind_named(new.kind, files), files), fitting(new, files)
        read = (x for x in new.clues if x.rule in named or program.readers_of_clue(x.rule))
        new = replace(new, clues=tuple(read))
    document.change(_CORNER, new)


def _constant(document: Document, asked: Message, files: Library) -> None:
    """With no value, it is back at its default."""
    old, value = document.puzzle, asked.text("value").strip()
    const = dict(old.const) | {asked.text("name"): value}
    new = replace(old, const=tuple(sorted(pair for pair in const.items() if pair[1])))
    if value:
        program_for(new, kind_named(new.kind, files), files)
    document.change(_CORNER, new)


def _heading(document: Document, asked: Message, files: Library) -> None:
    title, author = (
        re.sub(r"[\s\0-\x1f]+", " ", asked.text(x)).strip() for x in ("title", "author")
    )
    document.change(_CORNER, replace(document.puzzle, title=title, author=author))


def _paste(document: Document, asked: Message, files: Library) -> str:
    hints = Hints(encodings=files.encodings)
    first, *more = islice(read_text(asked.text("text"), "the pasted text", hints), 2)
    if isinstance(first, Failure):
        raise PuzzleError(first.message)
    if more:
        raise PuzzleError("the pasted text holds more than one puzzle")
    if first.encodings not in ("", files.encodings):
        raise PuzzleError("the pasted puzzle has encodings of its own: save it, and edit that file")
    document.change(
        _CORNER, as_puzzle(replace(first, marks=(), side_marks=()), {"encodings": files})
    )
    notes = ["A player's entries were left out."] if first.marks or first.side_marks else []
    return " ".join([*notes, *map(for_the_page, first.warnings)])


EDITS: dict[str, Callable[[Document, Message, Library], str | None]] = {
    "given": _given,
    "sign": _sign,
    "clue": _clue,
    "paint": _paint,
    "reset-regions": _reset_regions,
    "kind": _kind,
    "size": _size,
    "add-rule": _add_rule,
    "drop-rule": _drop_rule,
    "constant": _constant,
    "heading": _heading,
    "paste": _paste,
}
