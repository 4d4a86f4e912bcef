"""Whether a copy of the encodings still has the rules that we ship."""

import os
from pathlib import Path
from zlib import crc32

from ..puzzle import Puzzle
from .lexer import scan
from .library import Library, Source, shipped
from .program import active_rules

_RELEASED = Path(__file__).with_name("released.txt")


def _fingerprint(source: Source) -> str:
    """It leaves out comments, spacing, and the folders of included files."""
    scanned = scan(source.text, source.path)
    included = sorted(os.path.basename(name) for _, name in scanned.includes)
    return f"{crc32(''.join([source.role, *included, *scanned.code.split()]).encode()):08x}"


def _is_corrected(role: str, puzzle: Puzzle) -> bool:
    """Whether the released file misjudges this puzzle, so that it counts as an edit after all."""
    if role == "arrow.lp" and len(puzzle.grid) > 9:
        return any(clue.rule == "arrow" and clue.values > (1,) for clue in puzzle.clues)
    return role == "region-sum-line.lp" and not all(map(all, puzzle.regions or ()))


def first_edited(puzzle: Puzzle, files: Library) -> str | None:
    """The path of a file that changes one of our rules for this puzzle. A new rule is no edit."""
    ours = shipped()
    rules = tuple(rule for rule in active_rules(puzzle, files) if rule in ours.names("rules"))
    known = set(map(_fingerprint, ours.sources(puzzle.kind, rules).meaning))
    for source in files.sources(puzzle.kind, rules).meaning:
        mark = _fingerprint(source)
        if mark not in known and (
            mark not in _RELEASED.read_text() or _is_corrected(source.role, puzzle)
        ):
            return source.path
    return None
