"""Tell which site or game a link belongs to. No link is ever fetched."""

import re
from collections.abc import Callable
from importlib import import_module

from ..puzzle import Puzzle
from .common import Hints

_URL = r"(?:https?://)?[\w.-]{1,99}\.[a-z]{2,20}(?::\d+)?/"
_FLAGS = r"(?:[jxka]|r\d|md?\d|d[a-z]){0,9}"
_PATTERNS = {
    "fpuzzles": r"(?:https?://)?[\w.-]{0,30}(?:f-puzzles|sudokupad|crackingthecryptic)"
    r"[\w.-]{0,30}/.*|fpuz(?:zles)?N4I.*",
    "puzzlink": rf"(?:{_URL}[\w./-]*+\?(?:\w++=[^&/]*+&)*+)?"
    r"(?:(?:hitori|sudoku)(?:_edit|_play)?/\S*|pzprv3[\d.]*+/.*)"
    r"|(?:https?://)?(?:www\.)?(?:puzz\.link|pzv\.jp|kanpen\.net)/\S*",
    # "7:" before 81 digits is an id beside a one-line Sudoku, but "9x9:" starts a Singles.
    "tatham": rf"{_URL}\S{{0,200}}(?:singles|solo)\.html\S*"
    rf"|\d{{1,9}}x\d{{1,9}}{_FLAGS}[:#][\w,]+"
    rf"|\d{{1,9}}{_FLAGS}(?::(?!\d{{81}})[\w,]{{4,}}|:[a-z]\w*|#\w+)",
}
_ANY = re.compile("|".join(f"(?P<{name}>{pattern})" for name, pattern in _PATTERNS.items()))


def reader(text: str) -> Callable[[Hints], Puzzle] | None:
    """The function that reads this link or game ID, if it is one or holds one."""
    link = text.strip("<>\"'")
    match = _ANY.fullmatch(link)
    if not match and (within := re.search(r"https?://[^\s<>\"')]+", text)):
        link = within[0].rstrip(",;")
        # A site's home page, named as the source, is no puzzle.
        match = _ANY.fullmatch(link) if len(link) > 30 else None
    if not match:
        return None
    read: Callable[[str, Hints], Puzzle] = import_module(f".{match.lastgroup}", __package__).read
    return lambda hints: read(link, hints)
