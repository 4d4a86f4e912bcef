"""What rules there are, and copying the encodings out to edit them."""

import os
import re
from collections.abc import Mapping
from dataclasses import replace

from ..decoding import reason
from ..kinds import kind_names
from ..options import StrPath, as_library
from ..puzzle import PuzzleError
from ..results import Rule
from ..rulebook.library import Library, Source
from ..rulebook.parsing import parse
from ..storage import read_bytes, write_whole


def describe(
    files: Library, name: str, source: Source, const: Mapping[str, str], side: int | None = None
) -> Rule:
    """`side` is that of the grid, if the words are for one size."""
    declared = parse(files.with_includes([source])).values()
    constants = {key: const.get(key, value) for key, value in declared.items()}
    known = {"side": str(side or "the number of rows")} | constants
    summary = re.sub(r"\{(\w+)\}", lambda m: known.get(m[1], m[0]), source.summary)
    kind = source.tags.get("kind", "any")
    clues = "; ".join(form.typed for form in source.clues.values())
    return Rule(name, kind, summary, clues, constants, source.path)


def _copy_file(source: str, target: str) -> None:
    write_whole(target, read_bytes(source, megabytes=16))


def rules(*, encodings: StrPath | None = None, copy: StrPath | None = None) -> tuple[Rule, ...]:
    """The kinds and the named rules. `copy` is a new or empty folder to copy the encodings to."""
    files = as_library(encodings)
    if copy is not None:
        import shutil

        if files.is_one_file:
            raise PuzzleError("only a folder of encodings can be copied")
        try:
            if os.path.exists(copy) and os.listdir(copy):
                raise PuzzleError(f"{copy} is not empty, and we will not overwrite your edits")
            shutil.copytree(files.root, copy, copy_function=_copy_file, dirs_exist_ok=True)
        except OSError as error:
            raise PuzzleError(f"cannot copy to {copy}: {reason(error)}") from None
        files = Library(copy)
    kinds = (replace(describe(files, k, files.file(k), {}), kind=k) for k in kind_names(files))
    return *kinds, *(describe(files, name, files.rule(name), {}) for name in files.names("rules"))
