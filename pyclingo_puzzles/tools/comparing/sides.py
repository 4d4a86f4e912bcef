"""What each side of a comparison is, and its rules as a program."""

import os
from dataclasses import dataclass
from typing import Literal, NamedTuple

from ...board import Layer
from ...kinds import Kind, kind_names
from ...puzzle import PuzzleError, is_text, label
from ...rulebook.dependencies import defined, read
from ...rulebook.library import CUTS, Library, Source, Sources, is_file_name
from ...rulebook.parsing import Constants, parse
from ...rulebook.program import Program, clues_read_in
from ...rulebook.shortcuts import LONG
from ...rulebook.vocabulary import LAZY, clue_name

ANSWERS = {layer.signature for layer in Layer}
_IN_CELLS = {Layer.VALUE.signature, Layer.SHADED.signature}
_CELL = "cell", 1


class Subject(NamedTuple):
    kind: str
    rules: tuple[str, ...] = ()


@dataclass(frozen=True)
class Side:
    name: str
    form: Literal["folder", "kind", "encoding", "rule", "shortcut"]
    files: Library
    given: str
    """The name or the text, as it was given."""

    @property
    def sources(self) -> tuple[Source, ...]:
        """Its own file, with what that includes."""
        if self.form == "folder":
            return ()
        first = self.files.kind if self.form == "kind" else self.files.rule
        return self.files.with_includes([first(self.given)._replace(added=False)])

    def meaning(self, subject: Subject) -> Sources:
        rules = (*subject.rules, *([self.given] if self.form == "rule" else []))
        kind = self.given if self.form == "kind" else subject.kind
        return self.files.sources(kind, tuple(dict.fromkeys(rules)))


def side_of(given: str, files: Library, first: Side | None = None) -> Side:
    """`files` are the encodings that a name, a rule or a shortcut goes with."""
    name, beside = label(given), first.files if first else files
    if not is_text(given) and os.path.isdir(given):
        return Side(name, "folder", Library(given), given)
    if not is_file_name(given) and not os.path.exists(given):
        if given.lower() in kind_names(files):
            return Side(name, "kind", files, given.lower())
        if given.lower() not in files.names("rules"):
            raise PuzzleError(f"{given}: no such file or folder, and no kind or rule of that name")
        return Side(name, "rule", beside, given.lower())
    given = given if is_file_name(given) else os.path.join(os.curdir, given)
    source = files.read(given)
    if "rests on" in source.tags:
        if not first or first.form == "shortcut":
            raise PuzzleError(f"{name} is a shortcut: name the rules that it rests on first")
        return Side(name, "shortcut", beside, given)
    expected = bool(first and first.form == "rule")
    # Beside a whole encoding, a file that lays out its own grid is meant as one too.
    whole = first and not expected and _CELL in defined(parse((source,)).statements)
    if not whole and _is_rule(files.with_includes([source]), expected):
        return Side(name, "rule", beside, given)
    return Side(name, "encoding", Library(given), given)


def _is_rule(sources: tuple[Source, ...], expected: bool) -> bool:
    """A file that makes no answer is an added rule if it speaks of one, and else a bad encoding."""
    parsed = parse(sources)
    made, guesses = (
        defined(parsed.statements),
        defined(s for s in parsed.statements if not s.outline.is_definition),
    )
    # Beside values or a shading, `line` and `border` may be any helpers.
    answers = _IN_CELLS if _IN_CELLS & (made | read(parsed.statements)) else ANSWERS
    if answers & (guesses | parsed.shown.keys()):
        return False
    if expected or (answers & made and not parsed.shown and len(made) == 1):
        return True
    about = answers & read(parsed.statements) or (("in_house", 2) in made and not guesses)
    return bool(about) and not answers & made


def constants(side: Side) -> Constants:
    """What a shortcut needs set."""
    needed = side.sources[0].tags.get("only when", "") if side.form == "shortcut" else ""
    name, _, value = (part.strip() for part in needed.partition("="))
    return ((name, value),) if name else ()


def _meaning_beside(side: Side, other: Side, subject: Subject) -> Sources:
    """Where the kind includes a rule for the clues that two rules are compared on, it is left out.

    Otherwise it would make up for whatever either of them lacks.
    """
    sources = side.meaning(subject)
    if not side.form == other.form == "rule":
        return sources
    names = {*clues_read_in(side.sources), *clues_read_in(other.sources)}
    own = {os.path.abspath(source.path) for source in side.sources}
    kind, *rest = sources.meaning
    kept = (
        source
        for source in rest
        if os.path.abspath(source.path) in own or names.isdisjoint(map(clue_name, source.clues))
    )
    return sources._replace(meaning=(kind, *kept))


def programs(
    side: Side, other: Side, subject: Subject, kind: Kind, const: Constants, tuning: tuple[str, ...]
) -> list[Program]:
    """The plain rules of a side. A shortcut is put to the other side's: by itself, and then with
    the shortcuts that it passes atoms to or takes them from.
    """
    is_shortcut = side.form == "shortcut"
    sources = other.meaning(subject) if is_shortcut else _meaning_beside(side, other, subject)
    groups: list[tuple[tuple[Source, ...], ...]] = [()]
    if is_shortcut:
        own = side.sources
        if LONG in own[0].tags:
            raise PuzzleError(
                f"{side.name}: compare cannot take a shortcut for {LONG}, which is worked out "
                "for one puzzle at a time"
            )
        if LAZY in defined(parse(own).statements):
            own = (*own, side.files.read(CUTS))
        others = [g for g in sources.shortcuts if g[0].role != own[0].role]
        others = [g for g in others if LONG not in g[0].tags]
        partners = [g for g in others if _are_partners(own, g, sources.meaning)]
        partners += [
            g
            for g in others
            if g not in partners and any(_are_partners(p, g, sources.meaning) for p in partners)
        ]
        groups = [(own,), *([(own, *partners)] if partners else [])]
    declared = parse(sources.meaning).constants
    const = tuple(x for x in const if x[0] in declared)
    found = [
        Program(
            Sources(sources.meaning, group), *kind.signatures, const, False, tuning, on_trial=True
        )
        for group in groups
    ]
    if is_shortcut and not found[0].shortcuts:
        raise PuzzleError(f"{side.name}: it does not apply, as {other.name} lacks what it rests on")
    return found


def _are_partners(
    one: tuple[Source, ...], other: tuple[Source, ...], rules: tuple[Source, ...]
) -> bool:
    a, b = (parse(files[:1]).statements for files in (one, other))
    return bool((defined(a) & read(b) | defined(b) & read(a)) - defined(parse(rules).statements))
