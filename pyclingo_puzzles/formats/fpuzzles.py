"""Read f-puzzles documents, and the f-puzzles and SudokuPad links that pack them."""

import json
import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import replace
from typing import Any
from urllib.parse import unquote

from ..kinds import KINDS
from ..kinds.sudoku import regions_of
from ..puzzle import Cell, Clue, Entry, Grid, Puzzle, PuzzleError, cells, entries, rows_of
from . import lzstring
from .common import Hints, brief, finished, number
from .dialect import how_to_type
from .packing import line_from

Json = dict[str, Any]

SWITCHES = {
    "diagonal+": "rising-diagonal",
    "diagonal-": "falling-diagonal",
    "antiknight": "anti-knight",
    "antiking": "anti-king",
    "disjointgroups": "disjoint-groups",
    "nonconsecutive": "non-consecutive",
}
NEGATIVES = {"ratio": "negative-black-dots", "xv": "negative-xv"}
# Their key -> our rule, by the way that the cells are written.
GROUPS = {
    "killercage": "cage",
    "extraregion": "extra-region",
    "difference": "white-dot",
    "ratio": "black-dot",
}
LINES = {
    "thermometer": "thermometer",
    "palindrome": "palindrome",
    "betweenline": "between-line",
    "renban": "renban",
    "whispers": "whispers",
    "regionsumline": "region-sum-line",
}
SINGLES = ("odd", "even", "minimum", "maximum")
_OTHERS = ("arrow", "xv", "quadruple", "clone", "sandwichsum", "littlekillersum")
_DRAWINGS = ("line", "cage", "circle", "rectangle", "text")
_HARMLESS = (
    *("size", "grid", "title", "author", "ruleset", "solution", "negative", "highlightConflicts"),
    *("disabledlogic", "truecandidatesoptions", "fogofwar", "foglight", "triggereffect"),
)
DIRECTIONS = {"UL": (-1, -1), "UR": (-1, 1), "DL": (1, -1), "DR": (1, 1)}
SIGNATURE = "pyclingo-puzzles rules:"
"""Ends the rules text of our own links, so that we can read back what only the prose holds."""
LAST_ENTRY = "lastEntry"  # our own key: SudokuPad takes a full grid of values for the solution
_PLAIN_RULES = re.compile(r"\W*((normal|standard|classic) sudoku( rules)?( apply)?\W*)?", re.I)


def read(link: str, hints: Hints) -> Puzzle:
    found = re.search(r"(?:[?&]load=|(?:^|[/=])fpuz(?:zles)?)([^&#?]*)", link)
    if not found:
        if other := re.search(r"[/=](scl|ctc|scf)", link):
            raise PuzzleError(
                f"this is SudokuPad's {other[1]} format; we read only its f-puzzles links"
                f"{how_to_type(hints)}"
            )
        raise PuzzleError(
            "this link only names a puzzle on a server, and we never fetch one; use the long link"
        )
    payload = unquote(found[1]).replace(" ", "+")
    try:
        document = _unpacked(payload)
    except PuzzleError:
        if "/" not in payload:
            raise
        document = _repaired(payload)
    return from_document(document, hints)


def _unpacked(payload: str) -> Any:
    text = lzstring.unpack(payload)
    try:
        return json.loads(text)
    except (ValueError, RecursionError):
        raise PuzzleError(f"the link is damaged: it unpacks to {brief(text)}") from None


def _repaired(payload: str) -> Any:
    """On its way through a path, a // may have been cut down to /."""
    for slash in list(re.finditer("/", payload))[: 200_000 // len(payload)]:
        with suppress(PuzzleError):
            return _unpacked(payload[: slash.end()] + "/" + payload[slash.end() :])
    return _unpacked(payload)


def from_document(document: Any, hints: Hints) -> Puzzle:
    try:
        return finished(_puzzle(_with_metadata(document)), hints)
    except PuzzleError:
        raise
    except (KeyError, TypeError, AttributeError, IndexError, ValueError) as error:
        raise PuzzleError(f"this is not a well-formed f-puzzles document ({error!r})") from None


def _with_metadata(document: Json) -> Json:
    """SudokuPad also takes a title, rules and more from `metadata`, and from cages that hide."""
    notes = list(((document := dict(document)).pop("metadata", None) or {}).items())
    for key in "cage", "killercage":
        items, document[key] = document.get(key) or (), []
        for item in items:
            note = re.fullmatch(r"(?s)([^: ]+):\s*(.+)", str(item.get("value")))
            if note and (not item.get("cells") or (key == "cage" and note[1].islower())):
                notes.append(note.groups())
            else:
                document[key].append(item)
    for name, value in notes:
        if name == "rules":
            texts = document.get("ruleset"), *(value if isinstance(value, list) else [value])
            document["ruleset"] = "\n".join(map(str, filter(None, texts)))
        elif name in ("title", "author", "solution", "antiknight", "antiking", "norowcol"):
            document[name] = document.get(name) or (value != "false" and value)
    return document


def _cell(text: str) -> Cell:
    if not (match := re.fullmatch(r"R([0-9]+)C([0-9]+)", text, re.IGNORECASE)):
        raise PuzzleError(f"{brief(text)} is not a cell such as R1C2")
    return number(match[1]), number(match[2])


def _cells(names: list[str]) -> tuple[Cell, ...]:
    return tuple(map(_cell, names))


def _values(item: Json, is_sum: bool = False) -> tuple[int, ...]:
    """A sum of "?" is no sum. On a dot it is refused, as no value there means the usual one."""
    text = "" if item.get("value") is None else str(item["value"]).strip()
    return (number(text, "number as a clue's value"),) if text.strip("?" if is_sum else "") else ()


def ray(start: Cell, step: Cell, side: int) -> tuple[Cell, ...]:
    path = ((start[0] + k * step[0], start[1] + k * step[1]) for k in range(1, side + 1))
    return tuple((r, c) for r, c in path if 1 <= r <= side and 1 <= c <= side)


def _clues(key: str, item: Json, side: int) -> Iterator[Clue]:
    if key in GROUPS:
        values = _values(item, key == "killercage") if key != "extraregion" else ()
        yield Clue(GROUPS[key], _cells(item["cells"]), tuple(filter(None, values)))
    elif key in LINES:
        values = _values(item) if key == "whispers" else ()
        yield from (Clue(LINES[key], _cells(line), values) for line in item["lines"] if line)
    elif key in SINGLES:
        yield Clue(key, (_cell(item["cell"]),))
    elif key == "arrow":
        bulb = _cells(item["cells"])
        size = (len(bulb),) if len(bulb) > 1 else ()
        yield from (Clue(key, bulb + _cells(line[1:]), size) for line in item["lines"] if line[1:])
    elif key == "xv" and item.get("value"):
        yield Clue(key, _cells(item["cells"]), ({"X": 10, "V": 5}[item["value"].upper()],))
    elif key == "quadruple":
        yield Clue(key, _cells(item["cells"]), tuple(number(str(v)) for v in item["values"]))
    elif key == "clone":
        if len(item["cells"]) != len(item["cloneCells"]):
            raise PuzzleError("a clone and its copy have different numbers of cells")
        yield Clue(key, _cells(item["cells"] + item["cloneCells"]))
    elif key == "sandwichsum" and _values(item, is_sum=True):
        yield Clue("sandwich", line_from(_cell(item["cell"]), (side, side)), _values(item))
    elif key == "littlekillersum" and any(_values(item, is_sum=True)):
        diagonal = ray(_cell(item["cell"]), DIRECTIONS[item["direction"].upper()], side)
        yield Clue("little-killer", diagonal, _values(item))


def _puzzle(document: Json) -> Puzzle:
    side = number(str(document["size"]), "size")
    KINDS["sudoku"].check_size(side, side)
    placed = (*GROUPS, *LINES, *SINGLES, *_OTHERS)
    known = {*SWITCHES, *placed, *_DRAWINGS, *_HARMLESS}
    negative = [name for name in document.get("negative") or () if name != "foglight"]
    unknown = [key for key, value in document.items() if value and key not in known]
    if unknown := unknown + [f"negative {name}" for name in negative if name not in NEGATIVES]:
        raise PuzzleError(f"we do not know the constraint {', '.join(map(brief, unknown))}")
    if [len(row) for row in document["grid"]] != [side] * side:
        raise PuzzleError(f"the grid is not {side}x{side}")
    squares = dict(zip(cells((side, side)), (square for row in document["grid"] for square in row)))
    written = {x: s.get("value") or s.get(LAST_ENTRY) for x, s in squares.items()}
    values = {x: number(str(value)) for x, value in written.items() if value}
    given = {x: value for x, value in values.items() if squares[x].get("given")}
    clues = [
        c for key in placed for item in document.get(key) or () for c in _clues(key, item, side)
    ]
    clues += (
        Clue("allowed", (x,), tuple(number(str(v)) for v in s["givenPencilMarks"]))
        for x, s in squares.items()
        if s.get("givenPencilMarks")
    )
    rules = list(with_diagonals_joined(x for key, x in SWITCHES.items() if document.get(key)))
    prose, signed, ours = str(document.get("ruleset") or "").partition(SIGNATURE)
    spelt, _, rest = ours.partition("\n")
    rules += [*map(NEGATIVES.__getitem__, negative), *re.findall(r"(?<!\S)[a-z-]+(?!\S)", spelt)]
    puzzle = Puzzle(
        "sudoku",
        rows_of((given.get(x, 0) for x in squares), side),
        rules=tuple(dict.fromkeys(rules)),
        const=tuple(sorted(re.findall(r"(\w+)=(\S+)", spelt))),
        clues=tuple(clues),
        title=str(document.get("title") or ""),
        author=str(document.get("author") or ""),
        marks=tuple(Entry(x, value) for x, value in values.items() if x not in given),
        solution=_solution(document.get("solution"), side),
        warnings=_warnings(document, rest if signed else prose, squares),
    )
    stated = (squares[x].get("region", usual - 1) for x, usual in entries(regions_of(puzzle)))
    return with_regions(
        puzzle, rows_of((0 if at is None else number(str(at)) + 1 for at in stated), side)
    )


def with_diagonals_joined(rules: Iterable[str]) -> tuple[str, ...]:
    both, found = ("rising-diagonal", "falling-diagonal"), dict.fromkeys(rules)
    has_both = found.keys() >= set(both)
    return tuple(dict.fromkeys("diagonals" if has_both and x in both else x for x in found))


def with_regions(puzzle: Puzzle, regions: Grid) -> Puzzle:
    """As boxes, if they are boxes."""
    side = len(puzzle.grid)
    if not any(map(any, regions)):
        # Rows stand in for the boxes, and must not cut a line that no region would.
        clues = tuple(clue for clue in puzzle.clues if clue.rule != LINES["regionsumline"])
        return replace(puzzle, box=(1, side), clues=clues)
    for height in range(1, side + 1):
        boxed = replace(puzzle, box=(height, side // height))
        if side % height == 0 and regions_of(boxed) == regions:
            return boxed
    return replace(puzzle, regions=regions)


def _solution(stated: Any, side: int) -> Grid | None:
    if isinstance(stated, str) and "," in stated:
        stated = stated.split(",")
    texts = [str(item) for item in stated or ()]
    if len(texts) != side * side or not all(re.fullmatch(r"[1-9][0-9]?", text) for text in texts):
        return None
    return rows_of(map(int, texts), side)


def _is_twin(drawing: Json, document: Json) -> bool:
    """Whether it only shows a constraint that the document has under its own key."""
    named = str(drawing.get("fromConstraint") or "").lower().replace(" ", "")
    items = [item for key in LINES if key in (named or key) for item in document.get(key) or ()]
    if lines := drawing.get("lines"):
        return all(any(line in item["lines"] for item in items) for line in lines)
    return bool(named and items)


def _warnings(document: Json, prose: str, squares: dict[Cell, Json]) -> tuple[str, ...]:
    drawn = [k for k in _DRAWINGS for x in document.get(k) or () if not _is_twin(x, document)]
    clones = {x for c in document.get("clone") or () for x in _cells(c["cells"] + c["cloneCells"])}
    colors = [s.get("c") or s.get("cArray") for x, s in squares.items() if x not in clones]
    drawn += ["cell colors" for color in colors if color and str(color).upper() != "#FFFFFF"]
    drawn += ["parity" for square in squares.values() if square.get("parity")]
    return doubts(drawn, prose)


def doubts(drawn: Iterable[str], prose: str) -> tuple[str, ...]:
    """A warning, if drawings or words may stand for rules."""
    prose = " ".join(prose.split())
    said = f"its rules text says: {prose[:2000]}" if prose else "it has no rules text"
    if kinds := ", ".join(dict.fromkeys(drawn)):
        doubt = f"the puzzle has drawings ({kinds}) that may stand for rules we do not enforce"
    elif _PLAIN_RULES.fullmatch(prose):
        return ()
    else:
        doubt = "rules given only in words are not enforced"
    return (f"{doubt}; {said}",)
