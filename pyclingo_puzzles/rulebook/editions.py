"""Whether a copy of the encodings still has the rules that we ship."""

import os
from zlib import crc32

from ..puzzle import Puzzle
from .lexer import scan
from .library import Library, Source, shipped
from .program import active_rules

# The files that 'rules --copy' gave in the first release. They mean the same as ours.
_RELEASED = """
04cb37af 09677350 0a0dbc07 0ab24273 19256f24 24e28e97 34754e96 3833bc62 386ecb1c 44d7141d 4b0becf2
4bf5f37b 4e478f79 56e0655c 5b43f712 5bfb69be 5eb96d15 5f61dfbb 62e33668 64abe0a2 734d0a49 790a9d8c
80160f71 8305b4d0 87173c2e 90cc0330 9a7e608a aafd32a1 b63af587 b85f3d30 b978ed53 ba29e129 bbfe2c60
bc5dca3b c0db129c c41c9298 db86febf df79a273 e3ac58bf ef18aac6 f6b1aa44
""".split()  # noqa: SIM905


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
        if mark not in known and (mark not in _RELEASED or _is_corrected(source.role, puzzle)):
            return source.path
    return None
