"""Write our instance file: `key: value` lines above a plain grid."""

import os
import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace

from ..board import marks_of, only_sides
from ..glyphs import display_list
from ..kinds import KINDS, Kind, kind_of
from ..puzzle import Puzzle, label
from ..rulebook.library import is_file_name
from . import alphabets, grid, regions, sketch
from .common import CannotHold
from .headers import IN_PROGRESS, RESERVED


def seen_from(puzzle: Puzzle, folder: str | None) -> Puzzle:
    """A file names other files from its own folder, not from the working one."""
    if folder is None:
        return puzzle

    def moved(name: str) -> str:
        # Links are followed first, as the system does when it meets "..".
        path = os.path.join(os.path.realpath(os.path.dirname(name)), os.path.basename(name))
        with suppress(ValueError):  # on another drive
            path = os.path.relpath(path, os.path.realpath(folder))
        return path if is_file_name(path) else f"./{path}"

    kind, *rules = (moved(x) if is_file_name(x) else x for x in (puzzle.kind, *puzzle.rules))
    encodings = puzzle.encodings and moved(puzzle.encodings)
    return replace(puzzle, kind=kind, rules=tuple(dict.fromkeys(rules)), encodings=encodings)


def header_lines(puzzle: Puzzle, typed: bool = False) -> list[str]:
    """Everything about a puzzle but its grid. `typed` is for a file: it may need no grid."""
    words = {"title": puzzle.title.split(), "author": puzzle.author.split()}
    lines = [f"{key}: {' '.join(value)}" for key, value in words.items() if value]
    rules = [f'"{x}"' if re.search(r"[\s,]", x) else x for x in map(label, puzzle.rules)]
    lines += [f"kind: {label(puzzle.kind)}", f"rules: {', '.join(rules) or 'classic'}"]
    if puzzle.encodings:
        lines.append(f"encodings: {label(puzzle.encodings)}")
    if puzzle.const:
        lines.append("const: " + ", ".join(f"{name}={value}" for name, value in puzzle.const))
    rows, columns = puzzle.size
    if rows != columns or columns == 1 or typed:
        lines.append(f"size: {rows}x{columns}")
    if puzzle.box:
        lines.append(f"box: {puzzle.box[0]}x{puzzle.box[1]}")
    if puzzle.regions and typed and columns > 1:
        lines += ["regions:", *grid.aligned(regions.names_of(puzzle.regions, 26)).splitlines()]
    elif puzzle.regions:
        lines.append(f"regions: {regions.on_one_line(puzzle.regions)}")
    if puzzle.alphabet:
        lines.append(f"alphabet: {alphabets.name_of(puzzle.alphabet)}")
    return lines + [clue.typed for clue in puzzle.clues]


def require_text(puzzle: Puzzle) -> None:
    """A NUL ends a file for clingo, and the others are not read back."""
    if re.search(r"[\0\x1a\x1b]", puzzle.title + puzzle.author):
        raise CannotHold("a control character in the title or the author")


def write(puzzle: Puzzle, folder: str | None = None) -> str:
    if any(
        re.search(r'["\n\r]|\s#', rule) for rule in (*puzzle.rules, puzzle.kind, puzzle.encodings)
    ):
        raise CannotHold("a rule file with a quote, a # or a line break in its name")
    require_text(puzzle)
    for clue in puzzle.clues:
        if clue.rule in RESERVED:
            raise CannotHold(f"a clue named {clue.rule}, as that word has another meaning")
    kind, named = kind_of(puzzle), puzzle.kind not in KINDS
    empty = not (any(map(any, puzzle.grid)) or puzzle.zeros or puzzle.signs)
    lines = [x for x in header_lines(seen_from(puzzle, folder), named) if x != "rules: classic"]
    if named and empty and not marks_of(puzzle):
        return "\n".join(lines) + "\n"
    if puzzle.marks and kind.has_givens and not kind.givens(puzzle):
        lines.append(f"status: {IN_PROGRESS}")  # no bracket is there to say that these are entries
    if puzzle.side_marks:
        return "\n".join([*lines, "", *_sketched(kind, puzzle)]) + "\n"
    return "\n".join(lines) + "\n\n" + grid.aligned(grid.labels(puzzle, puzzle.marks))


def _sketched(kind: Kind, puzzle: Puzzle) -> Iterator[str]:
    board, marks = kind.board(puzzle.size), dict(marks_of(puzzle))
    for side in only_sides(marks):
        twins = {marks.get(side._replace(layer=layer)) for layer in board.side_layers}
        if (0 in twins and len(twins) > 1 and not board.is_on_rim(side)) or marks[side] > 9:
            raise CannotHold(f"the marks {board.where(*side.cells)}")
    for line in sketch.drawn(board, display_list(kind, puzzle, marks.items())):
        yield "".join(text for text, _ in line).rstrip()
