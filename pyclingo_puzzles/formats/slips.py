"""Tell a mistyped setting from a title, by what the line could mean.

A line is a slip if it starts with nearly the name of a setting and goes on with a value that suits
that setting. Under any other label, a value that only a setting could have leaves it in doubt.
"""

import re
from collections.abc import Collection, Iterator
from functools import lru_cache
from itertools import pairwise
from math import isqrt

from ..kinds import KINDS
from ..rulebook.library import shipped
from ..rulebook.tags import nearest
from .alphabets import ALPHABETS
from .common import brief
from .dialect import spelt
from .headers import DOUBT, SYNONYMS, Setting, hyphenated, unreadable_clue

_KEYS = "kind", "rules", "const", "regions", "size", "box", "alphabet", "encodings"
_SPELLINGS = {
    **{key: key for key in (*_KEYS, "title", "author")},
    **SYNONYMS,
    **dict.fromkeys(("constraints", "variation"), "rules"),
}
_LONGEST_LABEL = 24  # characters
_VERY_NEAR = 0.85  # a similarity that only a slip of one letter reaches
_LABEL_END = re.compile(r"(?<=[^\W\d])(?=[\W\d]|$)")
_SEPARATOR = re.compile(r"[\W_]{0,9}?(?=(?:\.\.?/)*[^\W_]|$)|")  # up to a word or a path
_SIZE = re.compile(r"[0-9]{1,3}(?: ?[xX×*] ?[0-9]{1,3})?")
_PAIR = re.compile(r"(\w++)\s*+[=:]\s*+([^\s,]++)")
_NUMBER_WORDS = "one", "two", "three", "four", "five", "six", "seven", "eight", "nine"
_NUMBER = re.compile(rf"(?i:-?[0-9]+|{'|'.join(_NUMBER_WORDS)})")
_COUNTS = (  # "two stars", and "star count: 2"
    re.compile(rf"\b(?P<number>{_NUMBER.pattern})[ -]?(?P<word>[^\W\d]+)\b(?! [A-Z])"),
    re.compile(
        rf"\b(?P<word>[^\W\d]+)(?=(?: [a-z]+){{0,3}} ?[:=] ?(?P<number>{_NUMBER.pattern})$)"
    ),
)
_AFFIRMED = re.compile(r"(?i)(.{4,40}?)\W+(?:yes|true|on|enabled|rules?|constraints?|applies)\W*")
_PLACE = re.compile(r"(?i)\b(?:[a-z]|row ?|col(?:umn)? ?)[0-9]{1,2}\b|\b[0-9]{1,2}, ?[0-9]{1,2}\b")
_ABOUT = re.compile(r"(?i)(?:difficulty|grade|level|rating|symmetry|source|by|note|hint)\W")
"""Starts a line that describes a puzzle, whatever words follow."""


@lru_cache(maxsize=1)
def _grid_rules() -> list[str]:
    """A rule for clues changes nothing by itself, so its name is no more than a title."""
    return [name for name in shipped().names("rules") if not shipped().rule(name).clues]


@lru_cache(maxsize=1)
def _clue_words() -> set[str]:
    """Our clues' names, and what books call them, such as "killer"."""
    rules = [rule for rule in map(shipped().rule, shipped().names("rules")) if rule.clues]
    titles = {rule.tags["title"].lower() for rule in rules if "title" in rule.tags}
    return titles.union(*(rule.clues for rule in rules))


def _rules(text: str, known: Collection[str]) -> str:
    """The rules, rightly spelt, if the text is nothing but a list of them."""
    words = [word for word in re.split(r"[\s,;+&]+", hyphenated(text)) if word not in ("", "and")]
    names = [x if x.endswith(".lp") else nearest(x, known, _VERY_NEAR) or "" for x in words[:20]]
    return ", ".join(names) if all(names) else nearest("-".join(words), known, _VERY_NEAR) or ""


def _kind(text: str) -> str:
    if re.fullmatch(r"\S+\.lp", text):
        return text
    return nearest(spelt(text), shipped().names(""), _VERY_NEAR) or ""


def _is_map(text: str) -> bool:
    """Whether it is a word for each row, in which most names stand beside their like."""
    rows = [row.split(",") if "," in text else list(row) for row in text.split()]
    if len(rows) == 1 and (side := isqrt(len(rows[0]))) > 3:
        rows = [rows[0][k : k + side] for k in range(0, len(rows[0]), side)]
    if len(rows) < 2 or len(set(map(len, rows))) > 1 or re.search(r"[^\w\s.,+=]", text):
        return False
    alike = sum(1 for line in (*rows, *zip(*rows)) for a, b in pairwise(line) if a == b)
    return 2 * alike >= len(rows) * len(rows[0]) > 4


def _value(key: str, text: str, is_marked: bool) -> str | None:
    """The text as that setting's value, if it could be one.

    A line `is_marked` as a setting if it starts in lower case, or has a colon or the like.
    """
    match key:
        case "kind":
            return _kind(text) or None
        case "rules" if not text or text.lower() in ("classic", "none"):
            return text if is_marked else None
        case "rules":
            words = hyphenated(text).split()[:20] if is_marked else ()
            among = ", ".join(filter(None, (_rules(word, _grid_rules()) for word in words)))
            return _rules(text, shipped().names("rules")) or among or None
        case "const":
            return text if _PAIR.match(text) else None
        case "regions":
            return text if _is_map(text) or (is_marked and not text) else None
        case "size" | "box":
            return text if _SIZE.fullmatch(text) else None
        case "alphabet":
            return text if text.upper() in ALPHABETS else None
        case "encodings":
            return text if is_marked and len(text.split()) == 1 else None
    return text if is_marked and text else None


def _splits(line: str) -> Iterator[tuple[str, str, str]]:
    """Each way to cut it into a label, a separator and the rest. The label is only its letters."""
    ends = [found.start() for found in _LABEL_END.finditer(line[: _LONGEST_LABEL + 1])]
    ends += (len(key) for key in _SPELLINGS if line.lower().startswith(key))
    for end in ends:
        rest = _SEPARATOR.sub("", line[end:], count=1)
        yield re.sub(r"[\W\d_]", "", line[:end]).lower(), line[end : len(line) - len(rest)], rest


@lru_cache(maxsize=256)
def _key(label: str) -> str | None:
    spellings = [word for word in _SPELLINGS if abs(len(word) - len(label)) < 2]
    # One slip in three letters leaves less alike than it does in four.
    near = nearest(label, spellings) or (nearest(label, ["box"], 0.6) if len(label) == 3 else None)
    return _SPELLINGS[near] if near else None


def _constant(label: str, rest: str, is_marked: bool, constants: Collection[str]) -> str | None:
    name = nearest(label, constants)
    if name and (_NUMBER.fullmatch(rest) or (is_marked and label == name.replace("_", ""))):
        return f"{name}={_as_digits(rest) if _NUMBER.fullmatch(rest) else 'VALUE'}"
    return None


def _misspelt(line: str, constants: Collection[str]) -> Iterator[tuple[str, str]]:
    for label, separator, rest in _splits(line):
        is_marked = bool(separator.strip()) or (
            line[0].islower() and not line[len(label) :][:1].islower()
        )
        if pair := _constant(label, rest, is_marked, constants):
            yield "const", pair
        key = _key(label)
        if key in ("title", "author") and line[0].isupper():  # no verdict hangs on "Titel: Montag"
            continue
        if key and (value := _value(key, rest, is_marked)) is not None:
            yield key, value
        elif key and line[0].islower() and ":" in separator:
            yield key, rest
        elif is_marked and _is_map(rest) and not rest.replace(" ", "").isdigit():
            yield "regions", rest


def _by_value(text: str, constants: Collection[str]) -> Iterator[tuple[str, str]]:
    if not text[-1:].isdigit():  # which spares each "Puzzle 17" of a long file the search
        if rules := _rules(text, _grid_rules()):
            yield "rules", rules
        if kind := _kind(text):
            yield "kind", kind
    if (pair := _PAIR.fullmatch(text)) and (name := nearest(pair[1], constants)):
        yield "const", f"{name}={pair[2]}"


def _suspected(line: str, constants: Collection[str]) -> Iterator[tuple[str, str]]:
    # "Sudoku" above a grid is a heading: a bare grid shows by itself which of the two it is.
    yield from (x for x in _by_value(line, constants) if x[1] not in KINDS)
    if (affirmed := _AFFIRMED.fullmatch(line)) and (rules := _rules(affirmed[1], _grid_rules())):
        yield "rules", rules
    for pattern in _COUNTS if constants else ():
        for said in pattern.finditer(line[:200]):
            if name := nearest(said["word"], constants, _VERY_NEAR):
                yield "const", f"{name}={_as_digits(said['number'])}"
    for _, separator, rest in _splits(line):
        if separator.strip() or line[0].islower():
            yield from _by_value(rest, constants)
            if _SIZE.fullmatch(rest) and not rest.isdigit():
                yield "box", rest
            if rest.upper() in ALPHABETS:
                yield "alphabet", rest


def _as_digits(number: str) -> str:
    return str(_NUMBER_WORDS.index(number.lower()) + 1) if number.isalpha() else number


def _is_clue(line: str) -> bool:
    """Whether it names cells in some other way than ours, as "thermo: A1 A2" does."""
    places = len(_PLACE.findall(line[:200]))
    if not places:
        return False
    if not re.search(r"[^\W\d]{2}", line):
        return places > 1 and bool(re.search("[<>=]", line))
    word = re.split(r"[^\w-]", hyphenated(line).lower())[0]
    return bool(nearest(word, _clue_words(), _VERY_NEAR)) and (places > 1 or line[0].islower())


def slip(line: str, constants: Collection[str]) -> Setting | None:
    """What a line that is no row and no setting may be meant as; None for a plain title.

    `constants` are those of the rules in force.
    """
    line = line.strip('"').rstrip(",;\t")
    if not line or _ABOUT.match(line):
        return None
    if _is_clue(line):
        return unreadable_clue(line)
    certain = next(_misspelt(line, constants), None)
    if not (meant := certain or next(_suspected(line, constants), None)):
        return None
    setting = Setting(meant[0], value=meant[1])
    right = brief(f"{setting.key}: {setting.value}".strip(), 60)
    fault = f"{brief(line, 60)} is no setting: did you mean {right}? A heading starts with 'title:'"
    # "Side 2" and "Box 3" are too like titles to be refused unless they would change the puzzle.
    if certain and not (setting.key in ("size", "box") and line[0].isupper()):
        return setting._replace(fault=fault)
    return Setting(DOUBT, value=line, fault=fault, may_mean=setting)
