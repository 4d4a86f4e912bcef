"""A puzzle's rules in words for a player, from the `%! say:` tags of its rule files."""

import re

from clingo.ast import AST

from ..engine import Job
from ..engine.lookup import look_up
from ..formats.common import CannotHold
from ..formats.fpuzzles_out import COLORS, tints
from ..puzzle import Clue, Puzzle, PuzzleError, cell_name, joined
from ..rulebook.lexer import scan
from ..rulebook.library import Source, shipped
from ..rulebook.program import active_rules
from ..rulebook.relaxing import fill, placeholders_in
from ..tools.rules import describe
from .legibility import unclear

_UNLESS = re.compile(r"\{unless ([\w-]+)\}")
_OF_A_CLUE = re.compile(r"\{(cells|values|first half|second half)\}")


def _templates(source: Source) -> list[str]:
    """Each `say` tag of the opening comment. An indented `%!` line continues the one above."""
    comments, header = scan(source.text, source.path).comments, list[str]()
    while len(header) + 1 in comments:
        header.append(comments[len(header) + 1])
    return re.findall(r"(?m)^! ?say:(.*)", re.sub(r"\n! {2,}", " ", "\n".join(header)))


def _naming(template: str, clue: Clue) -> str:
    names, half = list(map(cell_name, clue.cells)), len(clue.cells) // 2
    parts = {"cells": names, "first half": names[:half] or names, "second half": names[half:]}
    parts["values"] = list(map(str, clue.values))
    return _OF_A_CLUE.sub(lambda m: joined(parts[m[1]]), template)


def _as_drawn(template: str, rule: str, puzzle: Puzzle, doubtful: list[Clue]) -> list[str]:
    """The sentence once for each clue that it must name, or for each color."""
    if _OF_A_CLUE.search(template):
        clues = (clue for clue in doubtful if clue.values or "{values}" not in template)
        return [_naming(template, clue) for clue in clues if clue.rule == rule]
    colors = [tint for clue, tint in tints(puzzle).items() if clue.rule == rule]
    return list(
        dict.fromkeys(template.replace("{color}", x) for x in colors or [COLORS.get(rule, "")])
    )


def _questions(sentence: str, source: Source) -> list[AST]:
    try:
        return list(placeholders_in(sentence.replace("{:", "{() :"), []))
    except PuzzleError as error:
        raise PuzzleError(f"{source.path}: in a 'say' tag, {error}") from None


def paragraphs(job: Job) -> dict[str, str]:
    """The words for each rule in force. A rule with no tags has its opening comment."""
    puzzle, files = job.puzzle, job.library
    rules, doubtful = active_rules(puzzle, files), unclear(puzzle)
    said: dict[str, list[str]] = {rule: [] for rule in rules}
    pending: list[tuple[str, str, list[AST]]] = []
    for rule in rules:
        source = files.rule(rule)
        templates = _templates(source)
        if not templates and rule in shipped().names("rules"):
            templates = _templates(shipped().rule(rule))  # an older copy has none
        if not templates:
            if not (summary := describe(files, rule, source, dict(puzzle.const)).summary):
                raise CannotHold(
                    f"the rule {rule}, which has no opening comment to say it in words"
                )
            said[rule].append(summary)
        for template in templates:
            if set(rules).isdisjoint(_UNLESS.findall(template)):
                for sentence in _as_drawn(_UNLESS.sub("", template), rule, puzzle, doubtful):
                    pending.append((rule, sentence, _questions(sentence, source)))
    if pending or puzzle.clues:
        answers = iter(look_up(job, [q for _, _, questions in pending for q in questions]))
        for rule, sentence, questions in pending:
            if all(found := [next(answers) for _ in questions]):
                said[rule] += fill(sentence, [joined(values, "or") for values in found]).split()
    return {rule: " ".join(words) for rule, words in said.items()}
