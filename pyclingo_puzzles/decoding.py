"""Bytes to text, for puzzle and rule files as editors and spreadsheets save them."""

import io
from collections.abc import Iterator
from json import detect_encoding  # tells UTF-8, UTF-16 and UTF-32 apart by the first four bytes
from typing import BinaryIO

from charset_normalizer import from_bytes


def decode(data: bytes) -> str:
    # Latin-1 takes the five bytes that Windows-1252 leaves out.
    candidates = [detect_encoding(data).removesuffix("-sig"), "cp1252", "latin_1"]
    # Sampling is cut to one byte: a grid is so unlike prose that a wrong encoding may score best.
    matches = from_bytes(
        data,
        steps=1,
        chunk_size=1,
        threshold=float("inf"),
        cp_isolation=candidates,
        preemptive_behaviour=False,
    )
    return str(matches.best()).replace("\r\n", "\n").replace("\r", "\n")


def lines(stream: BinaryIO, longest: int) -> Iterator[str]:
    """Each line as it arrives, cut at `longest` characters. The stream is left open."""
    buffered = stream if hasattr(stream, "peek") else io.BufferedReader(stream)  # type: ignore[type-var]
    encoding = detect_encoding(buffered.peek(4))
    wide = not encoding.startswith("utf-8")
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
