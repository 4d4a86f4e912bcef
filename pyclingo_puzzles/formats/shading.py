"""A Hitori shading that somebody drew, for `generate --shading`."""

import re

from ..decoding import decode
from ..puzzle import Grid, Puzzle, PuzzleError, blank, filled
from ..storage import read_bytes
from .common import Hints
from .reading import read_text
from .rows import is_border

_SHADED, _UNSHADED = "1#xXbB*@■█", "0.-_oO□·"


def load(path: str) -> Grid:
    text = decode(read_bytes(path, megabytes=8))
    rows: list[tuple[int, ...]] = []
    fault, first = None, True
    for number, line in enumerate(text.split("\n"), 1):
        marks = re.sub(r"[\s,;|\"]", "", line)
        if (
            not marks
            or re.match(r"\s*(#|//)\s*[^\W\d_]{3}", line)
            or ("+" in line and is_border(line))
        ):
            continue
        is_size, first = first and re.fullmatch(r"\s*([2-9]|\d\d+)\s+\d+\s*", line), False
        if is_size and marks.strip("01"):
            continue
        if odd := marks.strip(_SHADED + _UNSHADED):
            fault = (
                fault or f"{path}:{number}: {odd[0]!r} is neither shaded (# or 1) nor not (. or 0)"
            )
        elif rows and len(marks) != len(rows[0]):
            fault = fault or f"{path}:{number}: this row has {len(marks)} cells, not {len(rows[0])}"
        else:
            rows.append(tuple(int(mark in _SHADED) for mark in marks))
    if rows and not fault:
        return tuple(rows)
    # Or it is a solved Hitori, in any format that holds one.
    found = next(read_text(text, path, Hints("hitori")))
    if isinstance(found, Puzzle) and (found.marks or found.solution):
        return found.solution or filled(blank(found.size), found.marks)
    raise PuzzleError(fault or f"{path}: there is no shading in it")
