"""Find and read `.lp` files: the encodings, the rules that come with them, and users' own."""

import os
import time
from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

from ..decoding import decode, reason
from ..puzzle import PuzzleError
from .lexer import scan

_PACKAGE = Path(__file__).resolve().parent.parent
SHIPPED = _PACKAGE / "asp" if (_PACKAGE / "asp").is_dir() else _PACKAGE.parent / "asp"
_LARGEST_FILE = 16 << 20


class Source(NamedTuple):
    path: str
    text: str
    added: bool
    """A user's own file, as opposed to one in the encodings folder."""

    @property
    def summary(self) -> str:
        """The comment that opens the file, up to its first empty line."""
        comments, words, line = scan(self.text, self.path).comments, [], 1
        while comments.get(line, "").strip() and not comments[line].startswith("!"):
            words += comments[line].split()
            line += 1
        return " ".join(words)

    @property
    def tags(self) -> dict[str, str]:
        """The `%! key: value` lines of the comment that opens the file."""
        comments, tags, line = scan(self.text, self.path).comments, {}, 1
        while line in comments:
            if comments[line].startswith("!"):
                key, _, value = comments[line][1:].partition(":")
                tags[key.strip()] = value.strip()
            line += 1
        return tags


def is_file_name(rule: str) -> bool:
    return rule.lower().endswith(".lp") or "/" in rule or os.sep in rule


class Library:
    """An encodings folder. It reads each file once, so a pickled copy works on another machine."""

    def __init__(self, root: str | os.PathLike[str] | None = None) -> None:
        self.root = os.fspath(SHIPPED if root is None else root)
        if not os.path.isdir(self.root):
            raise PuzzleError(f"{self.root}: no such folder of encodings")
        self._texts: dict[str, str] = {}
        self._folders: dict[str, list[str]] = {}
        self._sets: dict[tuple[str, ...], tuple[Source, ...]] = {}

    def names(self, folder: str) -> list[str]:
        """The `.lp` files in one of the library's folders, without their ending."""
        if folder not in self._folders:
            found = Path(self.root, folder).glob("[!.]*.lp")
            self._folders[folder] = sorted(path.stem for path in found)
        return self._folders[folder]

    def file(self, *parts: str) -> Source:
        return self.read(os.path.join(self.root, *parts) + ".lp", added=False)

    def rule(self, rule: str) -> Source:
        if is_file_name(rule):
            return self.read(rule, added=True)
        if rule not in self.names("rules"):
            from difflib import get_close_matches

            near = get_close_matches(rule, self.names("rules"), 1)
            hint = f"did you mean {near[0]}?" if near else "the 'rules' command lists them"
            raise PuzzleError(f"unknown rule {rule!r}: {hint} (a file's name must end in .lp)")
        return self.file("rules", rule)

    def sources(self, kind: str, rules: tuple[str, ...]) -> tuple[Source, ...]:
        """A kind's encoding and these rules, with all that they include."""
        key = (kind, *rules)
        if key not in self._sets:
            files = [self.file(kind), *map(self.rule, rules)]
            for rule, source in zip(rules, files[1:]):
                if (meant := source.tags.get("kind", kind)) != kind:
                    raise PuzzleError(f"the rule {rule} is for {meant}, but this is a {kind}")
            self._sets[key] = self.with_includes(files)
        return self._sets[key]

    def with_includes(self, first: Iterable[Source]) -> tuple[Source, ...]:
        # clingo would look in the working directory first, where a stray file could shadow ours.
        found: dict[str, Source] = {}

        def visit(source: Source) -> None:
            if (identity := os.path.abspath(source.path)) in found:
                return
            found[identity] = source
            for line, name in scan(source.text, source.path).includes:
                path = os.path.normpath(os.path.join(os.path.dirname(source.path), name))
                try:
                    included = self.read(path, source.added)
                except PuzzleError as error:
                    raise PuzzleError(f"{source.path}:{line}: cannot include {error}") from None
                visit(included)

        for source in first:
            visit(source)
        return tuple(found.values())

    def read(self, path: str, added: bool) -> Source:
        if path not in self._texts:
            try:
                with open(path, "rb") as file:
                    data = file.read(_LARGEST_FILE + 1)
            except (OSError, ValueError) as error:
                raise PuzzleError(f"{path}: {reason(error)}") from None
            if len(data) > _LARGEST_FILE:
                raise PuzzleError(f"{path}: a rule file may be at most 16 MB")
            self._texts[path] = decode(data)
        return Source(path, self._texts[path], added)


_shipped: tuple[float, Library] | None = None


def shipped() -> Library:
    """Our own encodings, read again at most twice a second: reading costs as much as a solve."""
    global _shipped
    now = time.monotonic()
    if _shipped is None or now - _shipped[0] > 0.5:
        _shipped = now, Library()
    return _shipped[1]
