"""What an author asks for, whether by a description or by options."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Any, NamedTuple

from ...options import PuzzleLike, StrPath
from ...puzzle import PuzzleError
from ...results import Failure

PAPERS = {"a4": (841.89, 595.28), "a5": (595.28, 419.53), "letter": (792.0, 612.0)}  # points
PER_PAGE = (1, 2, 4, 6)
TITLE = "Logic Puzzles"
_SIDE = r"(\d{1,4}(?:\.\d{1,6})?)"
_TRIM = re.compile(rf"{_SIDE} *[x×] *{_SIDE} *(in|mm)?")
_INCH, _SHORTEST, _LONGEST = 72, 3, 48


class Listing(NamedTuple):
    """Puzzles at hand or a request to generate some, with the author's words for them."""

    puzzles: Iterable[PuzzleLike | Failure] = ()
    request: Mapping[str, Any] | None = None
    place: str = ""
    title: str | None = None
    note: str = ""
    grade: str | None = None


class Part(NamedTuple):
    """A chapter. What it leaves at None is as in the rest of the book."""

    listings: tuple[Listing, ...]
    title: str = ""
    text: str = ""
    per_page: int | None = None
    show_rules: str | None = None
    sort: bool = False


@dataclass(frozen=True)
class Plan:
    parts: tuple[Part, ...]
    path: str = ""
    """Of the description. Without one, each set of rules makes a chapter."""
    title: str = TITLE
    subtitle: str = ""
    author: str = ""
    isbn: str = ""
    copyright: str = ""
    introduction: str = ""
    paper: str = "a4"
    per_page: int = 4
    show_rules: str = "front"
    hints: bool = False
    font: StrPath | None = None
    bold_font: StrPath | None = None
    italic_font: StrPath | None = None


def paper_size(paper: object) -> tuple[float, float]:
    """Height and width, in points."""
    name = paper.strip().lower() if isinstance(paper, str) else ""
    if name in PAPERS:
        return PAPERS[name]
    if not (trim := _TRIM.fullmatch(name)):
        raise PuzzleError(
            f"unknown paper {paper!r}: choose {', '.join(PAPERS)}, "
            "or WIDTHxHEIGHT as in 5.5x8.5 (inches) or 148x210mm"
        )
    width, height = (float(side) / (25.4 if trim[3] == "mm" else 1) for side in trim.group(1, 2))
    if not _SHORTEST <= min(width, height) <= max(width, height) <= _LONGEST:
        raise PuzzleError(
            f"the paper {paper!r} must have sides of {_SHORTEST} to {_LONGEST} inches"
            + (
                f"; for millimetres write {trim[1]}x{trim[2]}mm"
                if not trim[3] and width > _LONGEST
                else ""
            )
        )
    return height * _INCH, width * _INCH
