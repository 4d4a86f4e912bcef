"""Whether a copy of the encodings still has the rules that we ship."""

import os
from collections.abc import Iterator
from pathlib import Path
from zlib import crc32

from ..puzzle import Puzzle
from .lexer import scan
from .library import Library, Source, is_file_name, shipped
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


def _edited(puzzle: Puzzle, files: Library | None) -> Iterator[Source]:
    """The files that change one of our rules for this puzzle. A new rule is no edit."""
    if not puzzle.encodings:
        return
    ours, files = shipped(), files or Library(puzzle.encodings)
    if not is_file_name(puzzle.kind) and puzzle.kind not in ours.names(""):
        return  # a kind that is only in the copy
    rules = tuple(rule for rule in active_rules(puzzle, files) if rule in ours.names("rules"))
    known = set(map(_fingerprint, ours.sources(puzzle.kind, rules).meaning))
    for source in files.sources(puzzle.kind, rules).meaning:
        mark = _fingerprint(source)
        if mark not in known and (
            mark not in _RELEASED.read_text() or _is_corrected(source.role, puzzle)
        ):
            yield source


def first_edited(puzzle: Puzzle, files: Library | None = None) -> str | None:
    """The path of a file that changes one of our rules for this puzzle."""
    return next((source.path for source in _edited(puzzle, files)), None)


def originals(puzzle: Puzzle, files: Library) -> dict[str, Source]:
    """Our own files, where the puzzle is played by a user's copies. The kind's has no name."""
    ours = shipped()
    if not puzzle.encodings:
        return {}
    named = set(active_rules(puzzle, files)).intersection(ours.names("rules"))
    found = {rule: ours.rule(rule) for rule in named}
    return found | {"": ours.kind(puzzle.kind)} if puzzle.kind in ours.names("") else found


def is_reworded(source: Source, original: Source) -> bool:
    return source.summary not in ("", original.summary)


def has_untold_edits(puzzle: Puzzle, files: Library) -> bool:
    """Whether one of our rules was changed, but not the comment that states it for players."""
    if not (edited := list(_edited(puzzle, files))):
        return False
    ours = originals(puzzle, files)
    copies = {name: files.rule(name) if name else files.kind(puzzle.kind) for name in ours}
    told = [copies[name] for name in ours if is_reworded(copies[name], ours[name])]
    # A file's comment also speaks for the files that are part of it.
    return not all(
        any(source.text == x.text or source.tags.get("part of") == x.role for x in told)
        for source in edited
    )
