"""Bytes to text, for puzzle and rule files as editors and spreadsheets save them."""

import codecs

_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
ERRORS = "pyclingo-puzzles"
"""An error handler that reads bytes which are not UTF-8 as Windows-1252."""


def _as_windows(error: UnicodeError) -> tuple[str, int]:
    assert isinstance(error, UnicodeDecodeError)
    return error.object[error.start : error.end].decode("cp1252", "replace"), error.end


codecs.register_error(ERRORS, _as_windows)


def encoding_of(head: bytes) -> str:
    for mark, name in _MARKS:
        if head.startswith(mark):
            return name
    # UTF-16 with no mark: text that is mostly ASCII has a zero in every other byte.
    even, odd = head[0:256:2], head[1:256:2]
    if odd.count(0) > len(odd) // 2 and not even.count(0):
        return "utf-16-le"
    if odd and even.count(0) > len(even) // 2 and not odd.count(0):
        return "utf-16-be"
    return "utf-8-sig"


def decode(data: bytes) -> str:
    text = data.decode(encoding_of(data), ERRORS)
    return text.replace("\r\n", "\n").replace("\r", "\n")


def reason(error: Exception) -> str:
    """Why a file could not be opened, in the system's words."""
    text = getattr(error, "strerror", None) or str(error)
    return text[:1].lower() + text[1:]
