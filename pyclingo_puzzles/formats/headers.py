"""Read the `key: value` lines of an instance file: its settings and its clues."""

import os
import re
from collections.abc import Iterable, Iterator
from dataclasses import replace
from functools import cache
from typing import Any, NamedTuple

from ..kinds import KINDS
from ..puzzle import Cell, Clue, Puzzle, PuzzleError
from ..rulebook.library import is_file_name, shipped
from . import alphabets, regions
from .common import LARGEST_SIDE, Hints, LineError, Size, brief, finished, number
from .dialect import spelt

_LINE = re.compile(r"([A-Za-z][\w-]*+)((?:[ \t,]++-?[0-9]++)*+)[ \t]*+([:=]?)[ \t]*+(.*)")
_LATE_NUMBERS = re.compile(r"((?:-?[0-9]++[ \t,]++)*+)(r[0-9]++c.*)", re.IGNORECASE)
_CELLS = re.compile(r"r([0-9]+)c([0-9]+)(?:-r([0-9]+)c([0-9]+))?", re.IGNORECASE)
_NEARLY_A_CELL = re.compile(r"r[0-9]+\w?[0-9]*|\w?[0-9]+c[0-9]+|r\w?c[0-9]+")
_CONSTANT = re.compile(r"""(?<![\w'])([\w']++)\s*+=\s*+((?:"[^"]*+"|\([^)]{0,999}+\)|[^\s,])++)""")
KEYS = (
    *("kind", "rules", "title", "const", "size", "box", "regions", "alphabet", "encodings"),
    *("author", "name", "status"),
)
SYNONYMS = {
    **dict.fromkeys(("rule", "variant", "variants"), "rules"),
    **dict.fromkeys(("consts", "constant", "constants"), "const"),
    "boxes": "box",
}
_REMARKS = ("note", "hint", "comment")
RESERVED = (*KEYS, *SYNONYMS, *_REMARKS)
"""The words that cannot name a clue."""
IN_PROGRESS = "in progress"
# The keys of what stands among the settings, but is none.
GAP, END, DOUBT = "an empty line", "the end of the text", "a line that may be a setting"
_A_CLUE = "'cage 15: r1c1 r1c2'"
_NO_RULES = ("classic", "none")
_RANGE_SIGN = re.compile(r"(?<=[0-9]) *+(?:[-–—]|\.{2,3}|to) *+(?=r)", re.IGNORECASE)


class Setting(NamedTuple):
    key: str
    numbers: str = ""
    value: str = ""
    line: int = 0
    fault: str = ""
    """Why the line cannot be read."""
    may_mean: "Setting | None" = None
    """For a DOUBT. The fault then counts only if this setting would change the puzzle."""
    for_all: bool = False
    """Whether it stands where it is plainly meant for all the puzzles below."""

    @property
    def is_clue(self) -> bool:
        return self.key not in (*KEYS, DOUBT) and (not self.key or bool(_CELLS.search(self.value)))

    @property
    def ends_result(self) -> bool:
        return self.key == "status" and self.value != IN_PROGRESS


def parse_size(text: str) -> Size:
    match = re.fullmatch(r"([0-9]++)(?:(?:\s*+[xX×*]|\s)\s*+([0-9]+))?", text.strip())
    if not match:
        raise PuzzleError(f"a size is N or ROWSxCOLUMNS, such as 9 or 8x12, not {brief(text)}")
    return number(match[1]), number(match[2] or match[1])


def _cells(text: str) -> Iterator[Cell]:
    for word in re.split(r"[\s,]+", _RANGE_SIGN.sub("-", text).strip(" ,")):
        if not (match := _CELLS.fullmatch(word)):
            raise PuzzleError(f"expected a cell such as r2c3 or r1c1-r1c4, but found {brief(word)}")
        r, c = number(match[1]), number(match[2])
        down, across = number(match[3] or match[1]) - r, number(match[4] or match[2]) - c
        steps = max(abs(down), abs(across))
        if steps > LARGEST_SIDE or (down and across and abs(down) != abs(across)):
            raise PuzzleError(f"{word} is not a row, a column or a diagonal of the grid")
        for k in range(steps + 1):
            yield r + k * down // (steps or 1), c + k * across // (steps or 1)


@cache
def _rule_names() -> frozenset[str]:
    return frozenset(shipped().names("rules"))


def hyphenated(text: str) -> str:
    """With "white dot" and the like spelt as the rules are named."""
    for name in _rule_names():
        if "-" in name and name.partition("-")[0] in text.lower():
            loose = name.replace("-", "[ _]")
            text = re.sub(rf"(?i)(?<![^\s,]){loose}(?![^\s,:])", name, text)
    return text


def rules_listed(line: str) -> str:
    """The rules on a line that holds nothing else, as when a `rules:` line runs on."""
    names = re.split(r"[\s,]+", hyphenated(line.strip("-*, \t")))
    known = all(name.lower() in _rule_names() or name.endswith(".lp") for name in names)
    return " ".join(names) if known else ""


def _is_prose(value: str) -> bool:
    return value.lower() not in ("yes", "true") and bool(re.search(r"[a-z]{3}", value))


def _meant_as_clue(line: str) -> bool:
    text = line.lower().partition(" #")[0]
    words = re.findall(r"[\w-]+", text)
    if not words or words[0] in _REMARKS:
        return False
    if _CELLS.search(text):
        return bool(_CELLS.search(words[-1]) or _rule_names().intersection(words))
    # With its only cell mistyped, it must start as a clue does.
    has_name = words[0] in _rule_names() or bool(re.match(r"[a-z][^/:]*:[^/]*$", line))
    return has_name and len(words) > 1 and bool(_NEARLY_A_CELL.fullmatch(words[-1]))


def unreadable_clue(line: str, forms: str = "") -> Setting:
    """`forms` are those of the kind's own clues."""
    how = f"{forms}, with cells like r1c1 r1c2 or r1c1-r1c4" if forms else _A_CLUE
    fault = (
        f"cannot read {brief(line)}: a clue is one line such as {how}, and a remark starts with #"
    )
    return Setting("", value=line, fault=fault)


def setting(line: str) -> Setting | None:
    """The line as a setting or a clue, or None if it is neither. A mistyped clue has a fault."""
    if line.startswith('"'):  # a spreadsheet quotes a cell that holds a comma
        line = line.rstrip(",;\t").strip('"')
    found = _understood(line)
    if not found and _CELLS.search(line):
        found = _understood(hyphenated(line))
    return found or (unreadable_clue(line) if _meant_as_clue(line) else None)


def _understood(line: str) -> Setting | None:
    if not (match := _LINE.fullmatch(line)) or _CELLS.fullmatch(match[1]):
        return None
    word, numbers, colon, value = match[1].lower(), match[2], match[3], match[4].strip()
    names_kind = word in ("kind", "type") and spelt(value) in shipped().names("")
    key = "kind" if names_kind else SYNONYMS.get(word, word)
    if "_" in key:
        key = hyphenated(key)
    if key not in KEYS and (late := _LATE_NUMBERS.fullmatch(value)):
        only_cells = not _CELLS.sub("", late[2]).strip(" ,;\t")
        meant = key not in _REMARKS and (colon or only_cells)
        return Setting(key, f"{numbers} {late[1]}", late[2]) if meant else None
    if not colon:
        known = KINDS if key == "kind" else _rule_names() if key == "rules" else ()
        found = names_kind or re.split(r"[\s,]", value)[0].lower() in known
    elif key == "status":
        found = value == IN_PROGRESS or bool(re.match(r"[a-z]+ \(", value))
    else:
        found = key in KEYS or (key in _rule_names() and not _is_prose(value))
    return Setting(key, numbers, value) if found else None


def _clue(key: str, numbers: str, value: str) -> Clue:
    if key in _rule_names() and not _CELLS.search(value):
        raise PuzzleError(
            f"expected a cell such as r2c3, but found {brief(value)}; "
            "a rule of the whole grid goes in a 'rules:' line"
        )
    words = numbers.replace(",", " ").split()
    values = tuple(number(w.lstrip("-")) * (-1 if w[0] == "-" else 1) for w in words)
    return Clue(key, tuple(_cells(value)), values)


def parsed(item: Setting, folder: str) -> Any:
    """A setting's value; a list, for those that add up."""

    def located(name: str) -> str:
        return os.path.join(folder, name) if is_file_name(name) else name.lower()

    if item.fault:
        raise PuzzleError(item.fault)
    if item.key in ("title", "author", "name"):
        return item.value
    value = re.sub(r"\s#(\s.*)?$", "", item.value).rstrip(",;\t ")
    match item.key:
        case "kind":
            name = value.strip('"')
            return located(name) if is_file_name(name) else spelt(name)
        case "encodings":
            return value.strip('"') and os.path.join(folder, value.strip('"'))
        case "rules":
            names = re.findall(r'"([^"]*)"|([^\s,]+)', value if '"' in value else hyphenated(value))
            return [rule for a, b in names if (rule := located(a or b)) not in _NO_RULES]
        case "const":
            if _CONSTANT.sub("", value).strip(" ,"):
                raise PuzzleError(f"constants are written NAME=VALUE, not {brief(value)}")
            return _CONSTANT.findall(value)
        case "size" | "box":
            if 0 in parse_size(value) and item.key == "size":
                raise PuzzleError("the grid has no cells")
            return parse_size(value)
        case "regions":
            return regions.read(item.value if "\n" in value else value, item.line)
        case "alphabet":
            return alphabets.name_of(alphabets.named(value))
        case "status" | "@":
            return value
    return [_clue(item.key, item.numbers, value)]


class Header(NamedTuple):
    """What a puzzle's settings come to."""

    hints: Hints
    values: dict[str, Any]
    fault: LineError | None = None

    def applied(self, puzzle: Puzzle) -> Puzzle:
        values, plain = self.values, ("title", "author", "box", "regions", "encodings")
        changed = replace(
            puzzle,
            rules=tuple(dict.fromkeys([*puzzle.rules, *values.get("rules", ())])),
            const=tuple(sorted(dict([*puzzle.const, *values.get("const", ())]).items())),
            clues=(*puzzle.clues, *values.get("clues", ())),
            **{key: values[key] for key in plain if key in values},
        )
        return finished(changed, self.hints)


def header(settings: Iterable[Setting], hints: Hints) -> Header:
    values: dict[str, Any] = {}
    lines: dict[str, int] = {}
    try:
        for item in (s for s in settings if s.key != DOUBT):
            key = item.key if item.key in (*KEYS, "@") else "clues"
            line = lines[key] = item.line
            value = parsed(item, hints.folder)
            if isinstance(value, list):
                values.setdefault(key, []).extend(value)
            elif key in ("kind", "size", "box", "regions") and values.get(key, value) != value:
                raise PuzzleError(f"'{key}:' is given twice")
            else:
                values[key] = value
        implied = (
            "sudoku" if values.keys() & {"box", "regions"} else ("hitori" if "@" in values else "")
        )
        hints = replace(
            hints,
            kind=hints.kind or values.get("kind") or implied or None,
            alphabet=hints.alphabet or values.get("alphabet"),
            encodings=hints.encodings or values.get("encodings", ""),
        )
        if hints.kind and (line := lines.get("kind", 0)):
            hints.named(hints.kind)
    except PuzzleError as error:
        return Header(hints, values, LineError(getattr(error, "line", line), str(error)))
    return Header(hints, values)
