"""Bytes to text, for puzzle and rule files as editors and spreadsheets save them."""

import io
from collections.abc import Iterator
from typing import BinaryIO

# Latin-1 takes the five bytes that Windows-1252 leaves out.
_NARROW = ["utf_8", "cp1252", "latin_1"]
_MARKED = ["utf_16", "utf_32"]
_UNMARKED = ["utf_16_le", "utf_16_be", "utf_32_le", "utf_32_be"]


def _read(data: bytes) -> tuple[str, str]:
    """The text and its encoding."""
    if data.isascii() and b"\0" not in data:
        return data.decode(), "ascii"  # so that most runs never wait for the import
    from charset_normalizer import from_bytes

    # A grid is too unlike prose to be judged by how messy it looks: as UTF-16 it may look
    # tidier, in Chinese. So that is offered only for bytes that have its many zeros.
    wide = 4 * data.count(0) > len(data)
    match = from_bytes(
        data,
        cp_isolation=_MARKED + _UNMARKED * wide + _NARROW,
        chunk_size=512 if wide else 1,
        threshold=float("inf"),
        preemptive_behaviour=False,
    )[0]
    return str(match), match.encoding


def decode(data: bytes) -> str:
    return _read(data)[0].replace("\r\n", "\n").replace("\r", "\n")


def lines(stream: BinaryIO, longest: int) -> Iterator[str]:
    """Each line as it arrives, cut at `longest` characters. The stream is left open."""
    buffered = stream if hasattr(stream, "peek") else io.BufferedReader(stream)  # type: ignore[type-var]
    head = buffered.peek(256)
    encoding = _read(head[: len(head) // 4 * 4])[1]
    wide = encoding in _MARKED + _UNMARKED
    # Other lines are decoded one by one, as a file's only accent may come a million lines down.
    reader = io.TextIOWrapper(buffered, encoding if wide else "latin_1", "replace")
    try:
        for line in iter(lambda: reader.readline(longest), ""):
            yield line if wide or line.isascii() else decode(line.encode("latin_1"))
    finally:
        if not reader.closed:
            reader.detach()


def reason(error: Exception) -> str:
    """Why a file could not be opened, in the system's words."""
    text = getattr(error, "strerror", None) or str(error)
    return text[:1].lower() + text[1:]
