"""What rules there are, and copying the encodings out to edit them."""

import os
import re
from collections.abc import Mapping
from dataclasses import dataclass

from ..decoding import reason
from ..engine.library import Library, Source
from ..engine.program import parse
from ..kinds import KINDS
from ..puzzle import PuzzleError
from .options import StrPath


@dataclass(frozen=True)
class Rule:
    name: str
    kind: str
    summary: str
    clue: str
    """How its clues are typed in an instance file; empty for a rule of the whole grid."""
    constants: Mapping[str, str]
    file: str


def describe(files: Library, name: str, source: Source, const: Mapping[str, str]) -> Rule:
    declared = parse(files.with_includes([source])).constants
    constants = {key: const.get(key, str(s.node.value)) for key, s in declared.items()}
    summary = re.sub(r"\{(\w+)\}", lambda m: constants.get(m[1], m[0]), source.summary)
    kind = source.tags.get("kind", name if name in KINDS else "any")
    return Rule(name, kind, summary, source.tags.get("clue", ""), constants, source.path)


def rules(*, encodings: StrPath | None = None, copy: StrPath | None = None) -> tuple[Rule, ...]:
    """The kinds and the named rules. `copy` is a new or empty folder to copy the encodings to."""
    files = Library(encodings)
    if copy is not None:
        import shutil

        try:
            if os.path.exists(copy) and os.listdir(copy):
                raise PuzzleError(f"{copy} is not empty, and we will not overwrite your edits")
            shutil.copytree(files.root, copy, copy_function=shutil.copyfile, dirs_exist_ok=True)
        except OSError as error:
            raise PuzzleError(f"cannot copy to {copy}: {reason(error)}") from None
        files = Library(copy)
    sources = {name: files.file(name) for name in KINDS}
    sources |= {name: files.rule(name) for name in files.names("rules")}
    return tuple(describe(files, name, source, {}) for name, source in sources.items())
