"""The list of rules."""

from collections.abc import Iterator, Sequence
from textwrap import wrap

from ..results import Rule
from .notes import printable
from .tiles import Line


def rule_lines(rules: Sequence[Rule], room: int | None) -> Iterator[Line]:
    width = max(len(rule.name) for rule in rules) + 2
    groups = {
        "Kinds, for --kind": [r for r in rules if r.name == r.kind],
        "Rules of the whole grid, for --rule or a 'rules:' line": [
            r for r in rules if r.name != r.kind and not r.clue
        ],
        "Clues, typed as lines of an instance file": [
            r for r in rules if r.name != r.kind and r.clue
        ],
    }
    for heading, members in groups.items():
        if members:
            yield [(heading, "bold")]
        for rule in members:
            text = rule.summary
            if rule.constants:
                text += f" [{', '.join(f'{k}={v}' for k, v in rule.constants.items())}]"
            if rule.clue:
                text += f" [{rule.clue}]"
            parts = wrap(printable(text), max(20, (room or 10_000) - width - 2)) or [""]
            for k, part in enumerate(parts):
                yield [(f"  {printable(rule.name) if not k else '':<{width}}", "cyan"), (part, "")]
