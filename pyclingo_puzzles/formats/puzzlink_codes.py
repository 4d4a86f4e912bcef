"""How a puzz.link URL packs a list of places. Each holds a word, as in a pzprv3 file."""

import re
from collections.abc import Callable
from functools import partial
from string import ascii_lowercase, digits
from typing import NamedTuple

from ..puzzle import PuzzleError
from .common import CannotHold
from .packing import packed

EMPTY, HIDDEN = ".", "-"
"""Nothing, and a `?`."""
BASE_36 = digits + ascii_lowercase
_GAPS = BASE_36[16:]
Words = list[str]


class Code(NamedTuple):
    item: str
    """The pattern of one item."""
    words: Callable[[str], Words]
    """What an item stands for."""
    write: Callable[[Words], str]
    gaps: str = ""
    """The Nth of these letters stands for N empty places."""
    is_padded: bool = False
    """Whether its last item may run past the last place."""


class Body:
    """What is left to read. If there is none at all, the grid is empty."""

    def __init__(self, text: str, title: str, forgiving: bool = False) -> None:
        """A `forgiving` one may run on past its last cell, as some programs' Sudoku links do."""
        self.text, self.at, self.title, self.forgiving = text, 0, title, forgiving
        self.warnings: list[str] = []

    def take(self, code: Code, total: int, what: str = "cells") -> Words:
        found, item = list[str](), re.compile(code.item)
        while len(found) < total and self.at < len(self.text):
            if run := code.gaps.find(self.text[self.at]) + 1:
                found += [EMPTY] * run
                self.at += 1
            elif match := item.match(self.text, self.at):
                found += code.words(match[0])
                found, self.at = found[:total] if code.is_padded else found, match.end()
            else:
                raise PuzzleError(
                    f"{self.text[self.at]!r} cannot stand in a puzz.link {self.title}"
                )
        if len(found) != total and self.text:
            doubt = "was it cut short?" if len(found) < total else "is its size right?"
            fault = f"the link holds {len(found)} of {total} {what}: {doubt}"
            if (len(found) > total and not self.forgiving) or not code.gaps:
                raise PuzzleError(fault)
            # Some programs leave out the last gap, and the site opens their links.
            rest = " The rest are taken to be empty" if len(found) < total else ""
            self.warnings.append(fault + rest)
        return (found + [EMPTY] * total)[:total]


def _each(text: Callable[[str], str], gaps: str, words: Words) -> str:
    return packed(("" if word == EMPTY else text(word) for word in words), gaps)


def _number(word: str, most: int) -> int:
    if not 0 <= int(word) <= most:
        raise CannotHold(f"numbers outside 0 to {most}")
    return int(word)


def _hexadecimal(word: str) -> str:
    text = "." if word == HIDDEN else f"{_number(word, 4095):x}"
    return ("", "-", "+")[len(text) - 1] + text


def _base_36(word: str) -> str:
    if word == EMPTY:
        return "."
    if int(word) >= 36 * 36:
        raise CannotHold("numbers above 1295")
    high, low = divmod(int(word), 36)
    return f"-{BASE_36[high]}{BASE_36[low]}" if high else BASE_36[low]


def _with_gap(pattern: str, text: Callable[[str, int], str], gaps: str, words: Words) -> str:
    """Where an item is a word together with some of the empty places after it."""
    found = re.findall(pattern, "".join(word[0] for word in words))
    return packed(("" if x == EMPTY else text(x[0], len(x) - 1) for x in found), gaps)


def _up_to_four(word: str, empty: int) -> str:
    return BASE_36[int(word) + 5 * empty]


def _write_up_to_four(words: Words) -> str:
    for word in set(words) - {EMPTY, HIDDEN}:
        _number(word, 4)
    text = partial(_with_gap, r"[0-4]\.{0,2}|.")
    return text(
        lambda word, empty: "." if word == HIDDEN else _up_to_four(word, empty), _GAPS, words
    )


def _read_arrow(item: str) -> Words:
    if item == "+":
        return [f"0,{HIDDEN}"]
    way, count = int(item.lstrip("-")[0]) % 5, item.lstrip("-")[1:]
    return [f"{way},{HIDDEN if count == '.' else int(count, 16)}"]


def _write_arrow(word: str) -> str:
    way, _, count = word.partition(",")
    text = "." if count == HIDDEN else f"{_number(count, 255):x}"
    return f"{int(way) + 5 * (len(text) - 1)}{text}"


def _small(base: int, count: int, zero: str) -> Code:
    """Each character has the digits of so many places."""

    def words(item: str) -> Words:
        found = (int(item, 36) // base**k % base for k in reversed(range(count)))
        return [str(digit or zero) for digit in found]

    def write(words: Words) -> str:
        groups = re.findall(f".{{1,{count}}}", "".join(words).replace(EMPTY, "0"))
        return "".join(BASE_36[int(group.ljust(count, "0"), base)] for group in groups)

    return Code(f"[{BASE_36[: base**count]}]", words, write, is_padded=True)


HEXADECIMALS = Code(
    r"[0-9a-f.]|-[0-9a-f]{2}|\+[0-9a-f]{3}",
    lambda x: [HIDDEN if x == "." else str(abs(int(x, 16)))],
    partial(_each, _hexadecimal, _GAPS),
    _GAPS,
)
LETTERS = Code(
    r"-[0-9a-z]{2}|[0-9a-z.@%]",
    lambda x: [{".": EMPTY, "@": HIDDEN, "%": HIDDEN}.get(x) or str(abs(int(x, 36)))],
    lambda words: "".join(map(_base_36, words)),
)
UP_TO_FOUR = Code(
    "[0-9a-e.]",
    lambda x: [HIDDEN] if x == "." else [str(int(x, 16) % 5), *EMPTY * (int(x, 16) // 5)],
    _write_up_to_four,
    _GAPS,
    is_padded=True,
)
ARROWS = Code(
    r"\+|[0-4][0-9a-f.]|[5-9][0-9a-f]{2}|-[0-4][0-9a-f]{3}",
    _read_arrow,
    partial(_each, _write_arrow, ascii_lowercase),
    ascii_lowercase,
)
TREES = Code(
    "[0-9a-h]",
    lambda x: ["1", *EMPTY * int(x, 36)],
    partial(_with_gap, r"1\.{0,17}|.", lambda _, empty: BASE_36[empty], BASE_36[18:]),
    BASE_36[18:],
    is_padded=True,
)
DOTS = Code(
    "[0-9a-f]",
    lambda x: ["1", *EMPTY * (int(x, 16) // 2)],
    partial(_with_gap, r"1\.{0,7}|.", lambda _, empty: BASE_36[2 * empty], _GAPS),
    _GAPS,
    is_padded=True,
)
COMPARISONS = Code(
    r"[0-9a-h.]|-[0-9a-f]{2}",
    lambda x: [{"g": "a", "h": "b"}.get(x, "1")],
    partial(_each, {"a": "g", "b": "h"}.__getitem__, BASE_36[18:]),
    BASE_36[18:],
)
BITS, TRIPLES = _small(2, 5, "0"), _small(3, 3, EMPTY)


def as_typed(pattern: str, gaps: str = "") -> Code:
    return Code(pattern, lambda item: [item], partial(_each, str, gaps or " "), gaps)
