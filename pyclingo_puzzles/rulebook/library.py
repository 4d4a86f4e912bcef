"""Find and read `.lp` files: the encodings, the rules that come with them, and users' own."""

import os
import re
import time
from collections.abc import Iterable
from contextlib import suppress
from functools import lru_cache
from typing import NamedTuple

from ..decoding import decode
from ..puzzle import PuzzleError, is_text, label
from ..storage import StrPath, read_bytes
from .clue_forms import ClueForm, forms_of
from .lexer import scan
from .tags import nearest, read_tags

_PACKAGE = os.path.dirname(os.path.dirname(os.path.realpath(__file__)))
_INSTALLED = os.path.join(_PACKAGE, "asp")
SHIPPED = (
    _INSTALLED if os.path.isdir(_INSTALLED) else os.path.join(os.path.dirname(_PACKAGE), "asp")
)
CUTS = os.path.join(_PACKAGE, "engine", "solving", "cuts.lp")
"""The meaning of the cuts that the engine makes for lazy connectivity."""
_TABLES = "order.lp", "sums.lp", "combinations.lp"  # shared by shortcuts, and by 1.0's rule files


class Source(NamedTuple):
    path: str
    text: str
    role: str
    """The file name by which a shortcut knows it, such as sudoku.lp."""
    added: bool = False
    """A user's rule file, as opposed to one of the encodings."""
    shared: bool = False
    """One of the encodings that a user's rule file includes, and so may add to."""

    @property
    def roles(self) -> tuple[str, ...]:
        """Its role, and that of the file which it says it is `%! part of:`."""
        whole = self.tags.get("part of")
        return (self.role, whole) if whole else (self.role,)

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
        return _header(self.text, self.path)[0]

    @property
    def clues(self) -> dict[str, ClueForm]:
        return _header(self.text, self.path)[1]

    def tagged(self, key: str) -> list[str]:
        """The values of a tag that the opening comment may repeat."""
        return [x.value for x in read_tags(self.text, self.path) if x.in_header and x.key == key]

    def style(self, clue: str) -> str:
        """How a clue that this file reads is drawn. A lone `%! draw:` serves for them all."""
        return self.clues[clue].style if clue in self.clues else _lone(self.tagged("draw"))


def _lone(values: list[str]) -> str:
    return values[0] if len(values) == 1 else ""


@lru_cache(maxsize=256)
def _header(text: str, path: str) -> tuple[dict[str, str], dict[str, ClueForm]]:
    header = [tag for tag in read_tags(text, path) if tag.in_header]
    tags = {tag.key: tag.value for tag in header}
    if "rests on" in tags:  # the list may take several lines
        tags["rests on"] = " ".join(tag.value for tag in header if tag.key == "rests on")
    return tags, forms_of(header, _lone([tag.value for tag in header if tag.key == "draw"]))


def roles_of(sources: Iterable[Source]) -> list[str]:
    """The file names that these encodings go by, each once. Users' rule files have none."""
    return list(dict.fromkeys(role for s in sources if not s.added for role in s.roles))


class Sources(NamedTuple):
    meaning: tuple[Source, ...]
    """What plain clingo would read: the kind's file first, then the rules, with their includes."""
    shortcuts: tuple[tuple[Source, ...], ...] = ()
    """Each shortcut to some of those files, followed by what it includes."""
    strays: tuple[str, ...] = ()
    """The paths of shortcuts that do not say what they are for."""


def is_file_name(name: str) -> bool:
    """Whether it is a user's own and not one of the library's. Text counts as a file."""
    return name.lower().endswith(".lp") or "/" in name or os.sep in name or is_text(name)


class Library:
    """The encodings. It reads each file once, so a pickled copy works on another machine."""

    def __init__(self, encodings: StrPath | None = None) -> None:
        self.encodings = "" if encodings is None else os.fspath(encodings)
        """A folder in place of ours, a file in place of the kind's own, or nothing."""
        self.is_one_file = is_text(self.encodings) or os.path.isfile(self.encodings)
        self.root = SHIPPED if encodings is None or self.is_one_file else self.encodings
        if not os.path.isdir(self.root):
            raise PuzzleError(f"{self.root}: no such folder or file of encodings")
        self._texts: dict[str, str] = {}
        self._folders: dict[str, list[str]] = {}
        self._includes: dict[tuple[str, str], tuple[str, bool]] = {}
        self._sets: dict[tuple[str, ...], Sources] = {}
        self._techniques: dict[str, tuple[tuple[Source, ...], ...]] = {}
        self._others: dict[str, Library] = {}

    def unless_named(self, encodings: str) -> "Library":
        """A puzzle's own encodings count, unless the caller has chosen some."""
        if self.encodings or not encodings:
            return self
        if encodings not in self._others:
            self._others[encodings] = Library(encodings)
        return self._others[encodings]

    def names(self, folder: str) -> list[str]:
        """The `.lp` files in one of the library's folders, without their ending."""
        if folder not in self._folders:
            found = []
            with suppress(OSError, ValueError):
                found = os.listdir(os.path.join(self.root, folder))
            self._folders[folder] = sorted(x[:-3] for x in found if re.match(r"[^.].*\.lp$", x))
        return self._folders[folder]

    def file(self, *parts: str) -> Source:
        return self.read(os.path.join(self.root, *parts) + ".lp")

    def kind(self, name: str) -> Source:
        """The file that the tools run for this kind."""
        if self.is_one_file:
            return self.read(self.encodings)._replace(role=f"{name}.lp")
        return self.read(name) if is_file_name(name) else self.file(name)

    def rule(self, rule: str) -> Source:
        if is_file_name(rule):
            return self.read(rule)._replace(added=True)
        if rule not in self.names("rules"):
            near = nearest(rule, self.names("rules"), 0.6)
            hint = f"did you mean {near}?" if near else "the 'rules' command lists them"
            raise PuzzleError(f"unknown rule {rule!r}: {hint} (a file's name must end in .lp)")
        return self.file("rules", rule)

    def sources(self, kind: str, rules: tuple[str, ...]) -> Sources:
        key = (kind, *rules)
        if key not in self._sets:
            files = [self.kind(kind), *map(self.rule, rules)]
            meaning = self.with_includes(sorted(files, key=lambda source: source.added))
            roles = set(roles_of(meaning))
            for rule, source in zip(rules, files[1:]):
                meant = source.tags.get("kind")
                if meant and f"{meant}.lp" not in roles and meant not in (kind, files[0].role):
                    raise PuzzleError(
                        f"the rule {label(rule)} is for {meant}, but this is a {label(kind)}"
                    )
            self._sets[key] = Sources(meaning, *self._shortcuts(roles))
        return self._sets[key]

    def _shortcuts(self, roles: set[str]) -> tuple[tuple[tuple[Source, ...], ...], tuple[str, ...]]:
        every = [self.file("shortcuts", name) for name in self.names("shortcuts")]
        first = {s: s.tags.get("rests on", "").partition(":")[0] for s in every}
        known = roles | {f"{x}.lp" for folder in ("", "parts", "rules") for x in self.names(folder)}
        included = {name for s in every for _, name in scan(s.text, s.path).includes}
        return (
            tuple(self.with_includes([s]) for s in every if first[s] in roles),
            tuple(s.path for s in every if first[s] not in known and s.role not in included),
        )

    def techniques(self, role: str) -> tuple[tuple[Source, ...], ...]:
        """Each file in the folder of techniques for that file, followed by what it includes."""
        if role not in self._techniques:
            folder = f"techniques/{role.removesuffix('.lp')}"
            files = (self.file(*folder.split("/"), name) for name in self.names(folder))
            self._techniques[role] = tuple(self.with_includes([file]) for file in files)
        return self._techniques[role]

    def with_includes(self, first: Iterable[Source]) -> tuple[Source, ...]:
        found: dict[str, Source] = {}

        def visit(source: Source) -> None:
            identity = os.path.abspath(source.path)
            known = found.get(identity)
            if known and (known.added or known.shared or not (source.added or source.shared)):
                return
            source = found[identity] = known._replace(shared=True) if known else source
            theirs = source.added or source.shared
            for line, name in scan(source.text, source.path).includes:
                try:
                    path, ours = self._locate(os.path.dirname(source.path), name)
                    added = source.added and not ours
                    included = self.read(path)._replace(added=added, shared=theirs and not added)
                except PuzzleError as error:
                    raise PuzzleError(f"{source.path}:{line}: cannot include {error}") from None
                visit(included)

        for source in first:
            visit(source)
        return tuple(found.values())

    def _locate(self, folder: str, name: str) -> tuple[str, bool]:
        """An included file, and whether it is one of the encodings.

        clingo would look in the working directory first, where a stray file could shadow ours.
        """
        if (folder, name) not in self._includes:
            path = os.path.normpath(os.path.join(folder, name))
            real, root = os.path.realpath(path), os.path.realpath(self.root)
            places = [path]
            if real.startswith(root + os.sep):  # one spelling, so that it is loaded once
                places = [os.path.normpath(os.path.join(self.root, real[len(root) + 1 :]))]
            if os.path.dirname(real) == root or re.fullmatch(r"(\.\./)?(parts/)?[^/]+", name):
                base = os.path.basename(name)
                places += (
                    os.path.normpath(os.path.join(top, part, base))
                    for top in (self.root, SHIPPED)
                    for part in ("shortcuts" if base in _TABLES else "parts", "")
                )
            elif re.fullmatch(r"rules/[^/]+", name):  # as in a copy of one of our kinds
                places += (os.path.join(top, name) for top in (self.root, SHIPPED))
            path = next(filter(os.path.isfile, places), path)
            ours = os.path.realpath(path).startswith((root + os.sep, SHIPPED + os.sep))
            self._includes[folder, name] = path, ours
        return self._includes[folder, name]

    def read(self, path: str) -> Source:
        if path not in self._texts:
            if is_text(path):
                return Source(label(path), re.sub(r"\r\n?", "\n", path), label(path))
            self._texts[path] = decode(read_bytes(path, megabytes=16))
        return Source(path, self._texts[path], os.path.basename(path))


@lru_cache(maxsize=1)
def _shipped(half_seconds: int) -> Library:
    return Library()


def shipped() -> Library:
    """Our own encodings, read again twice a second: reading them costs as much as a solve."""
    return _shipped(int(2 * time.monotonic()))


def library_for(encodings: str, *names: str) -> Library:
    """For a kind and rules of these names. A user's files are read anew, so that edits count."""
    return Library(encodings or None) if encodings or any(map(is_file_name, names)) else shipped()
