"""A puzzle's rules in words for a player, from the `%! say:` tags of its rule files."""

import re
from collections.abc import Callable, Mapping

from clingo.ast import AST

from ..engine import Job
from ..engine.solving.lookup import look_up
from ..puzzle import Clue, PuzzleError, cell_name, joined
from ..rulebook.library import Source, shipped
from ..rulebook.program import active_rules
from ..rulebook.relaxing import fill, placeholders_in
from ..tools.rules import describe

_UNLESS = re.compile(r"\{unless ([\w-]+)\}")
_OF_A_CLUE = re.compile(r"\{(cells|values|first half|second half)\}")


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


def paragraphs(
    job: Job,
    sources: Mapping[str, Source],
    colors: Callable[[str], list[str]],
    doubtful: list[Clue],
) -> dict[str, str]:
    """The words of each file: its tags, or its opening comment. One with neither is left out.

    `colors` says how a rule's clues look, and `doubtful` are those whose cells must be named.
    """
    puzzle, files = job.puzzle, job.library
    rules = set(active_rules(puzzle, files))
    said: dict[str, list[str]] = {}
    pending: list[tuple[str, str, list[AST]]] = []
    for rule, source in sources.items():
        templates = source.tagged("say")
        if not templates and rule in rules and rule in shipped().names("rules"):
            templates = shipped().rule(rule).tagged("say")  # an older copy has none
        if templates:
            said[rule] = []
        elif summary := describe(files, rule, source, dict(puzzle.const)).summary:
            said[rule] = [summary]
        own = [clue for clue in doubtful if clue.rule == rule]
        for template in templates:
            if rules.isdisjoint(_UNLESS.findall(template)):
                for sentence in _as_drawn(_UNLESS.sub("", template), colors(rule), own):
                    pending.append((rule, sentence, _questions(sentence, source)))
    if pending or puzzle.clues:
        answers = iter(look_up(job, [q for _, _, questions in pending for q in questions]))
        for rule, sentence, questions in pending:
            if all(found := [next(answers) for _ in questions]):
                said[rule] += fill(sentence, [joined(values, "or") for values in found]).split()
    return {rule: " ".join(words) for rule, words in said.items()}
