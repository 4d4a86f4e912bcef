"""Passes that make pasted text into lines of our grammar. A line keeps its number."""

import re
from collections.abc import Iterable, Iterator

from .rows import is_border

Line = tuple[int, str]
_COLOUR = re.compile(r"\x1b\[[0-9;]*m|[\ufeff\x1a]")
_OWN_WORDS = r'(?:title|author|name)(?:": *"(?:[^"\\]|\\.)*+|:.*)'
_INVISIBLE = re.compile(rf"({_OWN_WORDS})|[\u200b-\u200f\u2060\u00ad]", re.IGNORECASE)
_SECTION = re.compile(r"\s*\[([A-Za-z ]{4,})\]\s*")
_PROGRESS = ("state", "solution", "pencilmarks", "colours")
_SHADING = re.compile(r"[-#xX. ]+")
_PANEL = re.compile(r"columns ([0-9]{1,3})-[0-9]{1,3}\s*")
_BOARD = re.compile(rf"\s*(?:[│|┌├└]|\+-|{_PANEL.pattern}$)")
_TWO_FRAMES = re.compile(r"([┌+][─┬+-]+[┐+])  [┌+]")
_CANDIDATES = re.compile(r"^[│| ]+$|=\w+=|·")
_STATUS = re.compile(r"\s*status: [a-z]+ \(")
_LONGEST_PICTURE = 20_000  # lines


def repaired(lines: Iterable[Line]) -> Iterator[Line]:
    return _without_progress(_one_board(lines))


def visible(line: str) -> str:
    """Without colour codes and invisible characters. A title keeps the joiners that it needs."""
    text = line.rstrip("\n")
    return text if text.isprintable() else _INVISIBLE.sub(r"\1", _COLOUR.sub("", text))


def _without_progress(lines: Iterable[Line]) -> Iterator[Line]:
    """A saved game has the player's work in sections after that of its puzzle."""
    saved_game = progress = False
    for number, text in lines:
        if "[" in text and (section := _SECTION.fullmatch(text)):
            saved_game = saved_game or section[1].lower() in ("puzzle", "problem")
            progress = section[1].lower() in _PROGRESS
            yield number, ""
        elif not progress or not (saved_game or _SHADING.fullmatch(text)):
            yield number, text


def _one_board(lines: Iterable[Line]) -> Iterator[Line]:
    """Our terminal output, with only the board above each status. Other frames pass unchanged."""
    picture: list[Line] = []
    status = notes = False
    for number, text in lines:
        if _BOARD.match(text) and len(picture) < _LONGEST_PICTURE:
            picture += [(number, text.lstrip())] if not notes else []
            continue
        notes = status and text.lstrip().startswith(">")
        status = notes or bool(_STATUS.match(text))
        if picture:
            yield from _board(picture, status)
            picture = []
        yield number, text
    yield from _board(picture, False)


def _board(picture: list[Line], ours: bool) -> list[Line]:
    """The first board's rows, with the panels of a wide one joined up again."""
    if not picture or not (ours or _PANEL.fullmatch(picture[0][1])):
        return picture
    if any(_CANDIDATES.search(text) for _, text in picture):
        return []  # several lines to a cell: no grid that we can read
    two = _TWO_FRAMES.match(picture[0][1])
    rows: dict[int, Line] = {}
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
            rows[at] = (rows[at][0], rows[at][1] + text[1:]) if at in rows else (number, text)
            at += 1
    return list(rows.values())
