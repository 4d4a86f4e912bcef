"""The answer in a text that a person or a language model wrote. The last one counts."""

import re
import unicodedata
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from itertools import chain, groupby, pairwise

from ..board import Choice, Layer, Side, Slot, choices_of
from ..kinds import Kind, kind_of
from ..puzzle import Cell, Puzzle, PuzzleError, beside, cells, numbers
from . import sketch
from .common import LARGEST_SIDE, Size, number

_LONGEST = 1_000_000  # characters; of a longer text, the end is read
_TAGGED = re.compile(r"<(answer|solution)>((?:(?!<\1>).)*?)</\1>", re.IGNORECASE | re.DOTALL)
_LABEL = re.compile(r"(?i)^[\W_]*+(?:row|r) ?[0-9]{1,2}[*_ ]*+[:=.)]|^[^:]*[a-z]{3}[^:]*:")
_MARKUP = re.compile(r"\*\*|`|\\(?:hline|begin\{\w+\}(?:\{[c|]*\})?|end\{\w+\}|\w+)|\\\\|[\"'$]")
_ROW_END = re.compile(r"\][ ,]*+(?=\[[^\]]*[, ])|\\\\|\\n| / |(?<=[0-9]{3})/|\n")
_WORD = re.compile(r"[^\s,;&|│┃║\[\]{}]+")
_SHADED, _UNSHADED = "#Xx*■█★☆▲△☀●⬛💡⛺BAQ", ".·_-–□○⬜OoWw+?0123456789()"
_CELL = r"[rR]([0-9]{1,3})[cC]([0-9]{1,3})|[(\[] ?([0-9]{1,3}), ?([0-9]{1,3}) ?[)\]]"
_JOINS = re.compile(r"\s*(?:[-–—=→]+>?|to)\s*")
_TWICE = re.compile(r"\W{0,3}(?:x ?2|2(?![0-9,])|double|two)", re.IGNORECASE)
_FIRST_JOINT = 0xE000
_HIDING_JOINTS = {ord(char): _FIRST_JOINT + arms for arms, char in enumerate(sketch.JOINTS) if arms}
"""A piece of line becomes a private character that tells its arms, so it is no frame."""
Found = tuple[int, list[Choice]]
"""Where in the text an answer ends, and what it says."""


def _row(text: str, width: int) -> list[str] | None:
    """Its words, if each could be a cell. A table may number its rows."""
    text = _MARKUP.sub(" ", _LABEL.sub("", text.removeprefix("> "), count=1))
    found = _WORD.findall(re.sub(r"(?<=[0-9]{2}|[ ,][0-9]|.\])\.\s*$", "", text))  # a full stop
    if len(found) == width + 1 and re.match(r"(?i)\W*(?:r ?[0-9]|[0-9]+ *[|.:)]|[-*] )", text):
        found = found[1:]
    if found[:1] == ["Row"] and len(found) == width + 2:
        found = found[2:]
    if len(found) < width == len("".join(found)) and not re.search(r"[a-np-wyz]{2}", text):
        found = list("".join(found))
    is_cells = all(len(word) < 8 and not re.search(r"[^\W\d]{2}", word) for word in found)
    return found if found and is_cells else None


def _grids(text: str, size: Size) -> Iterator[tuple[int, list[str]]]:
    """Each grid of this shape, as its last line and its words. Empty lines may part its bands."""
    run: list[tuple[int, list[str]]] = []
    has_heading = False  # as a Markdown table must
    lines = [(n, x) for n, line in enumerate(text.split("\n")) for x in _ROW_END.split(line)]
    for (at, line), (_, below) in pairwise([*lines, (0, "the end"), (0, "")]):
        if len(whole := _row(line, size[0] * size[1]) or ()) == size[0] * size[1] > size[1]:
            yield at, list(whole)
        is_heading = not run and re.fullmatch(r" *\|[|: ]*-[|: -]*", below)
        is_gap = not _MARKUP.sub("", line).strip(" [],|:+-=─━═┌┐└┘├┤┬┴┼│")
        row = None if is_gap else _row(line, size[1])
        if row and len(row) == size[1]:
            has_heading = has_heading if run else bool(is_heading)
            run.append((at, row))
        elif not is_gap or (len(run) >= size[0] and not line.strip()):
            if len(run) == size[0] or (has_heading and len(run) == size[0] + 1):
                yield run[-1][0], list(chain(*(row for _, row in run[-size[0] :])))
            run = []


def _values(words: list[str], puzzle: Puzzle, kind: Kind) -> list[Choice]:
    symbols, found = list(kind.alphabet(puzzle)), []
    for cell, word in zip(cells(puzzle.size), (word.strip("()*") for word in words)):
        if word.upper() in symbols:
            found.append(Choice(cell, symbols.index(word.upper()) + 1))
        elif word.isascii() and word.isdigit() and (int(word) or kind.symbols):
            if kind.symbols:
                raise PuzzleError(f"r{cell[0]}c{cell[1]} holds {word}, which is no symbol of it")
            found.append(Choice(cell, number(word)))
    return found


def _shading(words: list[str], puzzle: Puzzle, kind: Kind) -> list[Choice]:
    shown, signs = dict(numbers(puzzle)), dict(puzzle.signs)
    is_binary, found = set(words) <= {"0", "1"}, []
    marks = {*_SHADED, kind.states[1][0].upper()}
    if marks.isdisjoint(
        "".join(x for cell, x in zip(cells(puzzle.size), words) if cell not in signs)
    ):
        marks = set("○Oo")  # beside other marks, a ring is an unshaded cell
    for cell, word in zip(cells(puzzle.size), words):
        is_sign = cell in signs or (cell in shown and kind.under_numbers)
        if is_binary or word == "0":  # in place of a number, a 0 is how programs black it out
            is_shaded = word == "1" if is_binary else bool(shown.get(cell))
        elif is_sign and not (len(word) > 1 and word.endswith("#")):
            is_shaded = False
        else:
            is_shaded = not marks.isdisjoint(word)
            if not is_shaded and word.strip(_UNSHADED):
                raise PuzzleError(f"cannot tell whether r{cell[0]}c{cell[1]}, {word!r}, is shaded")
        found += [Choice(cell, 1)] if is_shaded else []
    return found


def _borders(words: list[str], puzzle: Puzzle, kind: Kind) -> list[Choice]:
    """A name in each cell for its area. A 0 or a dot is the area outside the grid."""
    area = {x: "." if word == "0" else word for x, word in zip(cells(puzzle.size), words)}
    sides = (slot for slot in kind.board(puzzle.size).slots if isinstance(slot, Side))
    return [Choice(x, 1) for x in sides if area.get(x[:2], ".") != area.get(x[2:4], ".")]


def _joints(words: list[str], puzzle: Puzzle, kind: Kind) -> list[Choice]:
    """A piece of line in each cell, such as `┌`."""
    found = set()
    for cell, word in zip(cells(puzzle.size), words):
        arms = ord(word[0]) - _FIRST_JOINT if ord(word[0]) - _FIRST_JOINT in range(16) else 0
        for other in beside(cell):
            if arms & sketch.ARMS[other[0] - cell[0], other[1] - cell[1]]:
                found.add(Side.between(min(cell, other), max(cell, other), "line"))
    return [Choice(side, 1) for side in sorted(found)]


def _stretches(line: str) -> Iterator[tuple[Cell, Cell, int]]:
    """Two cells that are listed together, with how many strands join them."""
    found = list(re.finditer(_CELL, line))
    places = [(int(m[1] or m[3]), int(m[2] or m[4])) for m in found]
    between = [line[a.end() : b.start()] for a, b in pairwise(found)]
    is_path = any(map(_JOINS.fullmatch, between))
    for k, text in enumerate(between):
        if _JOINS.fullmatch(text) if is_path else k % 2 == 0:
            is_double = "=" in text or _TWICE.match(line, found[k + 1].end())
            yield places[k], places[k + 1], 2 if is_double else 1


def _lists(text: str, puzzle: Puzzle, kind: Kind) -> Iterator[Found]:
    board = kind.board(puzzle.size)
    lines = [(at, list(_stretches(line))) for at, line in enumerate(text.split("\n"))]
    for is_list, group in groupby(lines, lambda line: bool(line[1])):
        counts, listed = Counter[Slot](), list(group)
        for one, other, strands in chain(*(found for _, found in listed)):
            (r, c), (s, d) = sorted((one, other))
            path = (
                [(x, c) for x in range(r, s + 1)] if c == d else [(r, x) for x in range(c, d + 1)]
            )
            if (r == s) == (c == d):
                counts.clear()  # prose about two cells
                break
            for pair in pairwise(path):
                counts[Side.between(*pair, next(iter(board.side_layers)))] += strands
        if is_list and counts:
            most = LARGEST_SIDE if Layer.STRANDS in kind.layers else 1
            yield listed[-1][0], [Choice(side, min(n, most)) for side, n in counts.items()]


def _with_sides(text: str, puzzle: Puzzle, kind: Kind) -> Iterator[Found]:
    layers, drawings = list(kind.board(puzzle.size).side_layers), dict[int, sketch.Sketch]()
    lines = dict(sketch.with_plain_rows(enumerate(text.split("\n")), lambda: layers, drawings))
    rest = "\n".join(lines.get(at, "") for at in range(max(lines, default=0) + 1))
    pieces = rest.translate(_HIDING_JOINTS) if "line" in layers else rest
    grids = list(_grids(pieces, puzzle.size))
    shadings = grids if Layer.SHADED in kind.layers else []

    def shaded(before: int) -> list[Choice]:
        near = [words for at, words in shadings if at <= before] or [x for _, x in shadings]
        return _shading(near[-1], puzzle, kind) if near else []

    ends = set()
    for start, drawing in drawings.items():
        ends.add(end := start + 2 * puzzle.size[0] - 2)
        if drawing.marks and any(at == end for at, _ in grids):
            yield end, [*choices_of((), drawing.marks), *shaded(end)]
    for end, sides in _lists(text, puzzle, kind):
        yield end, sides + shaded(len(text))
    for end, words in (grid for grid in grids if grid[0] not in ends):
        if "border" in layers and (set(words) <= {"0", "1"} or all(map(str.isalnum, words))):
            yield end, _borders(words, puzzle, kind)
        elif "line" in layers and (sides := _joints(words, puzzle, kind)):
            marks = ["#" if "#" in word else "." for word in words]
            yield end, sides + (_shading(marks, puzzle, kind) if shadings else [])


def answer_in(text: str, puzzle: Puzzle) -> Sequence[Choice]:
    """The error says why the text holds no answer to this puzzle."""
    text, kind = unicodedata.normalize("NFKC", text[-_LONGEST:]).replace("\r", ""), kind_of(puzzle)
    text = [text, *(found[2] for found in _TAGGED.finditer(text))][-1]
    height, width = puzzle.size
    if kind.has_sides:
        if found := sorted(_with_sides(text, puzzle, kind), key=lambda each: each[0]):
            return found[-1][1]
        raise PuzzleError(f"there is no drawing of a {height}x{width} grid, and no list of sides")
    if not (grids := list(_grids(text, puzzle.size))):
        raise PuzzleError(f"there is no grid with {height} rows of {width} cells in the answer")
    read: Callable[..., list[Choice]] = _values if kind.has_givens else _shading
    return read(grids[-1][1], puzzle, kind)
