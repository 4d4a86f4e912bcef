"""Our own terminal output, cut down to the instance file that it shows."""

import re
from collections.abc import Iterable, Iterator

from .rows import is_border

Line = tuple[int, str]
_PANEL = re.compile(r"columns ([0-9]{1,3})-[0-9]{1,3}\s*")
_TWO_FRAMES = re.compile(r"([┌+][─┬+-]+[┐+])  [┌+]")
_CANDIDATES = re.compile(r"^[│| ]+$|=\w+=|·")
_STATUS = re.compile(r"status: [a-z]+ \(")
_LONGEST_PICTURE = 20_000  # lines


def _first_board(picture: list[Line]) -> list[Line]:
    """Its rows, with the panels of a wide board joined up again."""
    two = _TWO_FRAMES.match(picture[0][1])
    rows: list[Line] = []
    if any(_CANDIDATES.search(text) for _, text in picture):
        return rows  # several lines to a cell: no grid that we can read
    at, after_border = 0, False
    for number, text in picture:
        panel, border = _PANEL.fullmatch(text), is_border(text)
        if rows and ((panel and panel[1] == "1") or (border and after_border)):
            break
        after_border = border
        if panel:
            at = 0
        elif not border:
            text = text[: two.end(1)] if two else text.rstrip()
            if at < len(rows):
                rows[at] = rows[at][0], rows[at][1] + text[1:]
            else:
                rows.append((number, text))
            at += 1
    return rows


def tidied(lines: Iterable[Line]) -> Iterator[Line]:
    """Drop second solutions and whatever follows a status. Other text passes unchanged."""
    picture: list[Line] = []
    remarks = False
    for line in lines:
        text = line[1].lstrip()
        if remarks and text and not text.startswith(("name:", "title:", "kind:")):
            if text[0] in ">│|┌├└+" or _PANEL.fullmatch(text):
                continue
        elif text[:1] not in "0123456789." and len(picture) < _LONGEST_PICTURE:
            remarks = False
            if text[0] in "│|┌├└+" or _PANEL.fullmatch(text):
                picture.append((line[0], text))
                continue
        remarks = (remarks and bool(text)) or (text[:1] == "s" and bool(_STATUS.match(text)))
        if picture:
            ours = remarks or _PANEL.fullmatch(picture[0][1])
            yield from _first_board(picture) if ours else picture
            picture = []
        yield line
    yield from _first_board(picture) if picture and _PANEL.fullmatch(picture[0][1]) else picture
