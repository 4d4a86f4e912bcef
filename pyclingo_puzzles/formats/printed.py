"""A puzzle as it is printed, put into the lines of an instance file. docs/grids.md has the forms.

The tags of the named kind's clues say which forms it has. A form takes a paragraph only if it
cannot be a plain grid, and then it reads all of it or refuses it.
"""

import re
import unicodedata
from collections import deque
from collections.abc import Callable, Iterable, Iterator

from ..puzzle import PuzzleError
from . import headers, regions
from .common import LARGEST_SIDE, LineError
from .dialect import Wording
from .printed_forms import FORMS
from .printed_text import Paragraph, Printed
from .repairs import Line

_LONGEST = 4 * LARGEST_SIDE
_NO_GRID = re.compile(
    r"\s*(?:%|//|`{3}|\{|# ?[^\W\d]{2}|[^\s,;]{70}|[A-Z][a-z]{2}|[a-z]{3,}\s*[=:]|\w{3,} [a-z]{3})"
)
_NOTE = re.compile(r"^> ?")


class _Ahead:
    """Lines that can be looked at before they are taken."""

    def __init__(self, lines: Iterable[Line]) -> None:
        self._lines, self.held = iter(lines), deque[Line]()

    def text(self, index: int) -> str | None:
        while len(self.held) <= index and (line := next(self._lines, None)):
            self.held.append(line)
        return self.held[index][1] if index < len(self.held) else None

    def paragraph(self, start: int) -> list[Line]:
        """A line of spaces is a part of one, if it is as long as the line before."""
        found: list[Line] = []
        while len(found) < _LONGEST and (text := self.text(start + len(found))) is not None:
            is_gap = not text.strip(" ") and not (text and found and len(text) == len(found[-1][1]))
            if is_gap or len(text) > 16 * _LONGEST or _NO_GRID.match(text) or _setting(text):
                break
            found.append(self.held[start + len(found)])
        return found

    def take(self, count: int) -> list[Line]:
        return [self.held.popleft() for _ in range(count)]


def _setting(text: str) -> headers.Setting | None:
    return headers.setting(text.strip()) if len(text) < 16 * _LONGEST else None


def _tidied(lines: list[Line]) -> list[Line]:
    """Without the `>` that we print before a picture."""
    is_note = all(_NOTE.match(text) for _, text in lines if text.strip())
    return [
        (n, unicodedata.normalize("NFKC", _NOTE.sub("", x) if is_note else x)) for n, x in lines
    ]


def _read(ahead: _Ahead, wording: Wording, size: tuple[int, int] | None) -> tuple[Printed, int]:
    """What the next lines are, and how many of them. No rows means that they are in no form."""
    first = ahead.paragraph(0)
    for form in FORMS:
        used = len(first)

        def more() -> list[Line]:
            nonlocal used
            gap = ahead.text(used)
            below = ahead.paragraph(used + 1) if gap is not None and not gap.strip() else []
            used += len(below) + 1 if below else 0
            return _tidied(below)

        try:
            found = form(Paragraph(_tidied(first), more, size), wording)
        except PuzzleError as error:
            row = min(error.cell[0] if error.cell else 1, len(first))
            line = error.line if isinstance(error, LineError) else first[row - 1][0]
            return Printed([(first[0][0], ["."] * 2)], fault=LineError(line, str(error))), used
        if found and not (found.yields_to_clues and _has_clues_below(ahead, used)):
            return found, used
    return Printed([]), len(first)


def _has_clues_below(ahead: _Ahead, used: int) -> bool:
    below = (_setting(ahead.text(used + k) or "") for k in range(2))
    return any(setting and (setting.is_clue or setting.key == "status") for setting in below)


def as_typed(
    lines: Iterable[Line], wording: Callable[[], Wording | None], faults: dict[int, LineError]
) -> Iterator[Line]:
    """`wording()` is that of the kind named so far. A refused form goes to `faults`, by line."""
    ahead, size = _Ahead(lines), None
    is_typed = is_note = False  # clues or regions are typed above; it follows a result's status
    while (text := ahead.text(0)) is not None:
        named = wording()
        is_note = is_note and (text.startswith(">") or not text.strip())
        if not named or is_note or not ahead.paragraph(0):
            if setting := named and _setting(text):
                is_typed |= setting.is_clue or setting.key == "regions"
                is_typed &= setting.key not in ("kind", "name", "status")
                is_note = setting.key == "status"
            if found := re.fullmatch(r"(?i)\s*size: *([0-9]{1,3})(?: *x *([0-9]{1,3}))?\s*", text):
                size = int(found[1]), int(found[2] or found[1])
            yield from ahead.take(1)
            continue
        printed, used = (
            (Printed([]), len(ahead.paragraph(0))) if is_typed else _read(ahead, named, size)
        )
        taken = ahead.take(used)
        if printed.rows:
            faults |= {taken[0][0]: printed.fault} if printed.fault else {}
            yield from _lines(printed, taken[0][0])
        else:
            yield from taken


def _lines(printed: Printed, first: int) -> Iterator[Line]:
    yield from ((first, str(clue)) for clue in printed.clues)
    if printed.regions:
        yield first, f"regions: {regions.on_one_line(printed.regions)}"
    # A bare # at the start of a row could open a remark.
    yield from ((line, re.sub("^#", ".#", " ".join(cells))) for line, cells in printed.rows)
