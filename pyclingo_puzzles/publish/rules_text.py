"""A puzzle's rules in words, for a book, a page to play on and a link.

Each rule file is told by its opening comment. Where the words are for one puzzle only, its
`%! say:` tags come first, as those can adapt to the puzzle.
"""

import re
from collections.abc import Callable, Iterator, Mapping
from typing import NamedTuple

from clingo.ast import AST

from ..engine import Job
from ..engine.solving.lookup import look_up
from ..kinds.base import title_of
from ..puzzle import Clue, PuzzleError, cell_name, joined
from ..render.doubts import remarks, unclear
from ..render.scene import DIAGONALS, Passage, Scene, styles_in
from ..results import Rule
from ..rulebook.editions import first_edited, has_untold_edits, is_reworded, originals
from ..rulebook.library import Source, is_file_name, shipped
from ..rulebook.parsing import parse
from ..rulebook.program import active_rules
from ..rulebook.relaxing import fill, placeholders_in
from ..tools.rules import describe

KIND = ""
"""The key of the kind's own file, among those of the rules."""
_UNLESS = re.compile(r"\{unless ([\w-]+)\}")
_OF_A_CLUE = re.compile(r"\{(cells|values|first half|second half)\}")
_EDITED = Passage("Edited rules", "The setter made changes that these words may not show.")
_MOST_IN_FRONT = 2  # names before the kind's own
# What stands for a tag's {color} in a drawing that has only greys.
_LOOKS = {"renban": "hollow", "whispers": "dotted", "region-sum-line": "dashed"}


class Heading(NamedTuple):
    title: str
    """The name that people use for this set of rules."""
    kind: str


def rule_files(job: Job) -> dict[str, Source]:
    puzzle, files = job.puzzle, job.library
    return {KIND: files.kind(puzzle.kind)} | {x: files.rule(x) for x in active_rules(puzzle, files)}


def _described(job: Job, source: Source, side: int | None = None) -> Rule:
    return describe(job.library, "", source, dict(job.puzzle.const), side)


def heading(job: Job) -> Heading:
    titles, changes = {}, []
    for name, source in sorted(rule_files(job).items()):
        titles[name] = source.tags.get("title") or title_of(source.role)
        usual = describe(job.library, name, source, {}).constants
        for key, value in _described(job, source).constants.items():
            # A kind's constants that its words leave out only tune its encoding.
            if value != usual[key] and (name != KIND or f"{{{key}}}" in source.summary):
                changes.append(f"{key} {value}")
    kind, variation = titles.pop(KIND), job.kind.variation(job.puzzle) or ()
    names = list(dict.fromkeys([*variation[:1], *titles.values()]))
    title = " ".join([*names, kind]) if len(names) <= _MOST_IN_FRONT else f"{kind}: {joined(names)}"
    return Heading(f"{title} ({', '.join(dict.fromkeys(changes))})" if changes else title, kind)


def _naming(template: str, clue: Clue) -> str:
    names, half = list(map(cell_name, clue.cells)), len(clue.cells) // 2
    parts = {"cells": names, "first half": names[:half] or names, "second half": names[half:]}
    parts["values"] = list(map(str, clue.values))
    return _OF_A_CLUE.sub(lambda m: joined(parts[m[1]]), template)


def _as_drawn(template: str, colors: list[str], doubtful: list[Clue]) -> list[str]:
    """The sentence once for each clue that it must name, or for each color."""
    if _OF_A_CLUE.search(template):
        return [_naming(template, x) for x in doubtful if x.values or "{values}" not in template]
    return list(dict.fromkeys(template.replace("{color}", color) for color in colors))


def _questions(sentence: str, source: Source) -> list[AST]:
    try:
        return list(placeholders_in(sentence.replace("{:", "{() :"), []))
    except PuzzleError as error:
        raise PuzzleError(f"{source.path}: in a 'say' tag, {error}") from None


def _templates(job: Job, name: str, source: Source) -> list[str]:
    """The `say` tags that still hold for this file."""
    own, original = source.tagged("say"), originals(job.puzzle, job.library).get(name)
    if not original:
        return own
    # Whoever rewrites a rule and its comment may leave our tags as they were.
    is_stale = is_reworded(source, original) and first_edited(job.puzzle, job.library)
    if is_stale and own in ([], original.tagged("say")):
        return []
    return own or original.tagged("say")


def paragraphs(
    job: Job,
    sources: Mapping[str, Source],
    colors: Callable[[str], list[str]],
    doubtful: list[Clue],
) -> dict[str, str]:
    """The words of each file for this puzzle. One with no tag and no comment is left out.

    `colors` says how a rule's clues look, and `doubtful` are those whose cells must be named.
    """
    rules, ours = rule_files(job).keys(), originals(job.puzzle, job.library)
    said: dict[str, list[str]] = {}
    pending: list[tuple[str, str, list[AST]]] = []
    for rule, source in sources.items():
        if templates := _templates(job, rule, source):
            said[rule] = []
        elif summary := _described(job, source, job.puzzle.size[0]).summary:
            said[rule] = [summary]
        elif rule in ours:
            said[rule] = [describe(shipped(), rule, ours[rule], dict(job.puzzle.const)).summary]
        own = [clue for clue in doubtful if clue.rule == rule]
        for template in templates:
            if rules.isdisjoint(_UNLESS.findall(template)):
                for sentence in _as_drawn(_UNLESS.sub("", template), colors(rule), own):
                    pending.append((rule, sentence, _questions(sentence, source)))
    if pending or job.puzzle.clues:
        answers = iter(look_up(job, [q for _, _, questions in pending for q in questions]))
        for rule, sentence, questions in pending:
            if all(found := [next(answers) for _ in questions]):
                said[rule] += fill(sentence, [joined(values, "or") for values in found]).split()
    return {rule: " ".join(words) for rule, words in said.items()}


def _style(job: Job, source: Source) -> str:
    styles = [word for part in job.library.with_includes([source]) for word in styles_in(part)]
    return source.tags.get("draw", " ".join(x for x in styles if x in DIAGONALS))


def _passages(job: Job, said: dict[str, str]) -> Iterator[Passage]:
    """The kind's own rules come first, with no name."""
    sources, basics = rule_files(job), said[KIND].removeprefix(f"{heading(job).kind}: ")
    yield Passage("", basics[:1].upper() + basics[1:])
    if variation := job.kind.variation(job.puzzle):
        yield Passage(*variation)
    for name, words in said.items():
        if name != KIND and words:
            yield Passage(title_of(sources[name].role), words, _style(job, sources[name]))


def for_any_puzzle(job: Job, warnings: dict[str, None]) -> Iterator[Passage]:
    """Words that hold for every puzzle under these rules, as a book needs them."""
    said = {}
    for name, source in sorted(rule_files(job).items()):
        said[name] = _described(job, source).summary
        if not said[name]:
            warnings[f"{source.path}: it opens with no comment to print as its rule"] = None
            said[name] = f'The rule "{title_of(source.role)}" also applies.'
            if name == KIND:
                said[name] = f"The rules of {heading(job).kind} apply."
    yield from _passages(job, said)
    if has_untold_edits(job.puzzle, job.library):
        folder = job.library.encodings
        warnings[f"{folder}: a rule is edited, but not the comment that states it"] = None
        yield _EDITED


def _unsaid_constants(job: Job) -> list[str]:
    """Those that the puzzle changes in a user's file whose words have no place for them."""
    found = {}
    for name, source in rule_files(job).items():
        if is_file_name(name or job.puzzle.kind):
            usual = parse((source,)).values()
            for key, value in job.puzzle.const:
                if usual.get(key, value) != value and f"{{{key}}}" not in source.text:
                    found[key] = f"{key} is {value}, not {usual[key]}"
    return list(found.values())


def for_this_drawing(job: Job, scene: Scene) -> Iterator[Passage]:
    sources = rule_files(job)

    def look(rule: str) -> list[str]:
        return [_LOOKS.get(sources[rule].tags.get("draw", ""), "grey")]

    said = paragraphs(job, sources, look, unclear(scene))
    if mute := [source.path for name, source in sources.items() if name not in said]:
        raise PuzzleError(
            f"{mute[0]}: the page must tell a solver these rules, so open the file with "
            "a % comment that says them in words"
        )
    yield from _passages(job, said)
    if doubts := remarks(scene):
        yield Passage("In the picture", " ".join(doubts))
    if settings := _unsaid_constants(job):
        yield Passage("", f"In this puzzle, {joined(settings)}.")
    if has_untold_edits(job.puzzle, job.library):
        yield _EDITED
