"""Tell which site or game a link belongs to. No link is ever fetched."""

import re
from collections.abc import Callable
from importlib import import_module

from ..puzzle import Puzzle
from .common import Hints

_URL = r"(?:https?://|www\.)?[\w.-]+\.[a-z]+(?::\d+)?/"
_PATTERNS = {
    "fpuzzles": r"(?:https?://)?[\w.-]*(?:f-puzzles|sudokupad|crackingthecryptic)[\w.-]*/.*"
    r"|fpuz(?:zles)?N4I.*",
    "puzzlink": rf"(?:{_URL}[\w./-]*\?(?:\w+=[^&/]*&)*)?(?:(?:hitori|sudoku)(?:_edit|_play)?/|pzprv3/).*"
    r"|(?:https?://)?(?:www\.)?(?:puzz\.link|pzv\.jp|kanpen\.net)/\S*",
    "tatham": rf"{_URL}\S*(?:singles|solo)\.html\S*"
    r"|\d{1,9}(?:x\d{1,9})?(?:[jxka]|r\d|md?\d|d[a-z])*(?::(?![\d.]{81})[\w,]{4,}|:[a-z]\w*|#\w+)",
}
_ANY = re.compile("|".join(f"(?P<{name}>{pattern})" for name, pattern in _PATTERNS.items()))


def reader(text: str) -> Callable[[Hints], Puzzle] | None:
    """The function that reads this link or game ID, if it is one."""
    link = text.strip("<>\"'")
    if not (match := _ANY.fullmatch(link)):
        return None
    read: Callable[[str, Hints], Puzzle] = import_module(f".{match.lastgroup}", __package__).read
    return lambda hints: read(link, hints)
