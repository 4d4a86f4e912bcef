"""Links to puzz.link and its other hosts, pzprv3 files, and the older kanpen links."""

import re
from dataclasses import replace
from math import isqrt
from typing import NamedTuple
from urllib.parse import unquote

from ..kinds import KINDS, Kind, kind_named
from ..kinds.sudoku import usual_box
from ..puzzle import Puzzle, PuzzleError, blank, joined, numbers
from . import puzzlink_codes as codes
from . import puzzlink_parts as parts
from . import pzprv3 as files
from . import runs
from .common import CannotHold, Hints, brief, finished, number, require_plain
from .puzzlink_codes import HEXADECIMALS, HIDDEN, Body
from .puzzlink_parts import NUMBERS, ROOMS, STARS, WALLS, Cells, Outside, Part, Placed
from .pzprv3 import File, Section, drawn, entries, in_cells, shading
from .table import PUZZ_LINK_NAMES


class _Runs(Part):
    def read(self, body: Body, puzzle: Puzzle) -> Puzzle:
        return runs.read_link(body, puzzle)

    def write(self, puzzle: Puzzle) -> tuple[str, Puzzle]:
        return runs.write_link(puzzle)


class _Form(NamedTuple):
    link: list[Part]
    file: list[Section]


_LETTERS, _ARROWS = Cells(codes.LETTERS), parts.Arrows(codes.ARROWS)
_SOME_HIDDEN = Cells(HEXADECIMALS, ((HIDDEN, "unknown"),))
_BLOCKS = Cells(codes.UP_TO_FOUR, ((HIDDEN, "block"),))
_PEARLS = Cells(codes.TRIPLES, (("1", "white"), ("2", "black")))
_TREES = Cells(codes.TREES, (("1", "tree"),))
_LESS = Placed(codes.COMPARISONS, "less", parts.comparisons)
_DOTS = Placed(codes.DOTS, "galaxy", parts.dots)
_TENTS = Outside(HEXADECIMALS, "tents", parts.two_sides)
_STACKS = Outside(HEXADECIMALS, "blocks", parts.stacks)
_VIEWS = Outside(HEXADECIMALS, "skyscrapers", parts.four_sides, "view")
_FORMS = {
    "hitori": _Form([_LETTERS], [in_cells(NUMBERS), shading]),
    "sudoku": _Form([NUMBERS], [in_cells(NUMBERS), entries]),
    "kuromasu": _Form([_SOME_HIDDEN], [in_cells(_SOME_HIDDEN), shading]),
    "nurikabe": _Form([_SOME_HIDDEN], [files.among_shading(_SOME_HIDDEN)]),
    "heyawake": _Form([WALLS, ROOMS], [files.rooms, in_cells(ROOMS), shading]),
    "star-battle": _Form([STARS, WALLS], [files.alone(STARS), files.region_map, shading]),
    "lits": _Form([WALLS], [files.rooms, shading]),
    "suguru": _Form([WALLS, NUMBERS], [files.between_cells(WALLS), in_cells(NUMBERS), entries]),
    "kakuro": _Form([_Runs(HEXADECIMALS)], [files.sums_and_entries]),
    "futoshiki": _Form([_LESS], [files.between_cells(_LESS), entries]),
    "skyscrapers": _Form(
        [_VIEWS, parts.OptionalCells(HEXADECIMALS)],
        [files.framed(_VIEWS, files.givens_inside(NUMBERS))],
    ),
    "akari": _Form([_BLOCKS], [files.among_shading(_BLOCKS)]),
    "tents": _Form([_TENTS, _TREES], [files.framed(_TENTS, files.trees_inside(_TREES))]),
    "nonogram": _Form([_STACKS], [files.framed(_STACKS, files.with_shading)]),
    "slitherlink": _Form([Cells(codes.UP_TO_FOUR)], [in_cells(NUMBERS), drawn("border", rim=1)]),
    "shikaku": _Form([NUMBERS], [in_cells(NUMBERS), drawn("border")]),
    "galaxies": _Form([_DOTS], [files.at_points(_DOTS), drawn("border")]),
    "masyu": _Form([_PEARLS], [in_cells(_PEARLS), drawn("line")]),
    "hashi": _Form([NUMBERS], [in_cells(NUMBERS), drawn("line")]),
    "yajilin": _Form([_ARROWS], [in_cells(_ARROWS), shading, drawn("line")]),
}
_ONLY_LOOKS = {"yajilin": "b"}
"""The options of a link that change how a kind is drawn, and not its rules."""
_VARIANT = "the author marks this as a variant but the link holds no rules: add them with --rule"


def _kind(name: str) -> Kind:
    name = re.sub(r"_(edit|play)$", "", name)
    for kind, names in PUZZ_LINK_NAMES.items():
        if name in names:
            return kind_named(kind)
    known = joined(sorted(names[0] for names in PUZZ_LINK_NAMES.values()))
    raise PuzzleError(f"this is a puzz.link {brief(name)}; we read its {known}")


def _has_our_boxes(side: int) -> bool:
    return side == 6 or isqrt(side) ** 2 == side


def read(link: str, hints: Hints) -> Puzzle:
    if kanpen := re.search(r"\b(\w++)\.html\?problem=(.*)", link):
        rows = re.sub(r"(?<![0-9])0(?![0-9])", ".", unquote(kanpen[2]).replace("_", " "))
        if _kind(kanpen[1]).name not in KINDS:
            raise PuzzleError(f"we read kanpen's own links only for {joined(KINDS)}")
        return read_file(f"pzprv3/{kanpen[1]}/{rows}", hints)
    link = re.sub(r"\b(\w++)\.html\?pzpr=/?", r"?\1/", link)  # kanpen's page, puzz.link's body
    query = re.sub(r"^(\w+=[^&/]*&)*", "", link.split("?", 1)[-1])
    if re.match(r"(v:[^/]*/)?pzprv3", query):
        return read_file(unquote(query), hints)
    name, *fields = re.split(r"[&#]", query)[0].replace("%40", "@").split("/")
    kind = _kind(name)
    warnings = [_VARIANT] if fields and fields[0].startswith("v:") else []
    fields = fields[len(warnings) :]
    flags = fields.pop(0) if fields and not fields[0].isdigit() else ""
    if flags.strip(_ONLY_LOOKS.get(kind.name, "")) and kind.name not in KINDS:
        raise PuzzleError(f"the link has the option {brief(flags)}, which we do not know")
    if len(fields) < 2:
        raise PuzzleError("the link names no size, so it holds no puzzle")
    width, height = number(fields[0], "width"), number(fields[1], "height")
    kind.check_size(height, width)
    text = "".join(fields[2:3]) if kind.name in KINDS else "/".join(fields[2:]).rstrip("/")
    body = Body(text, kind.title, forgiving=kind.name == "sudoku")
    puzzle = Puzzle(kind.name, blank((height, width)))
    for part in _FORMS[kind.name].link:
        puzzle = part.read(body, puzzle)
    if body.at < len(text) and not body.forgiving:
        raise PuzzleError(
            f"the link holds more than the {width * height} cells of a {height}x{width} "
            f"{kind.title}: {brief(text[body.at :])} is left over"
        )
    return _finished(puzzle, [*body.warnings, *warnings], hints)


def _finished(puzzle: Puzzle, warnings: list[str], hints: Hints) -> Puzzle:
    if puzzle.kind == "sudoku" and not _has_our_boxes(side := puzzle.size[1]):
        theirs, ours = f"{isqrt(side)}x{isqrt(side)}", "{}x{}".format(*usual_box(side))
        warnings.append(f"puzz.link draws {theirs} boxes at this size; we take them to be {ours}")
    return finished(replace(puzzle, warnings=(*warnings, *puzzle.warnings)), hints)


def read_file(text: str, hints: Hints) -> Puzzle:
    file = File(text)
    kind = _kind(file.word("the kind"))
    height = number(file.word("the size"), "size")
    width = height if kind.name == "sudoku" else number(file.word("the size"), "size")
    kind.check_size(height, width)
    puzzle = Puzzle(kind.name, blank((height, width)))
    for section in _FORMS[kind.name].file:
        puzzle = section(file, puzzle)
    return _finished(puzzle, [_VARIANT] if file.is_variant else [], hints)


def write(puzzle: Puzzle) -> str:
    form, body, left = _FORMS[puzzle.kind], "", puzzle
    for part in form.link:
        text, left = part.write(left)
        body += text
    require_plain(replace(left, regions=None) if WALLS in form.link else left)
    height, width = left.size
    if numbers(left):
        raise CannotHold(f"numbers in the cells of a {kind_named(puzzle.kind).title}")
    if puzzle.kind == "sudoku" and not _has_our_boxes(height):
        raise CannotHold(f"a side of {height}: the site would draw the wrong boxes")
    name, end = PUZZ_LINK_NAMES[puzzle.kind][0], "/" if body.endswith(".") else ""
    return f"https://puzz.link/p?{name}/{width}/{height}/{body}{end}\n"
