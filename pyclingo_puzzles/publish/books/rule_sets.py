"""The name that people use for a set of rules, and those rules in words."""

from collections.abc import Iterator, Mapping

from ...engine import Job
from ...kinds.base import title_of
from ...puzzle import joined
from ...render.printing.chapters import Passage, Rules
from ...render.scene import DIAGONALS, styles_in
from ...rulebook.editions import has_untold_edits
from ...rulebook.library import Library, Source
from ...rulebook.program import active_rules
from ...tools.rules import describe

EDITED = Passage("Edited rules", "The setter made changes that these words may not show.")
_MOST_IN_FRONT = 2  # names before the kind's own


def _changes(files: Library, source: Source, const: Mapping[str, str]) -> Iterator[tuple[str, str]]:
    usual = describe(files, "", source, {}).constants
    return ((name, const[name]) for name in usual if const.get(name, usual[name]) != usual[name])


def _title(source: Source) -> str:
    return source.tags.get("title") or title_of(source.role)


def rules_of(job: Job, warnings: dict[str, None]) -> Rules:
    puzzle, files, const = job.puzzle, job.library, dict(job.puzzle.const)

    def in_words(source: Source, instead: str) -> str:
        if not (words := describe(files, "", source, const).summary):
            warnings[f"{source.path}: it opens with no comment to print as its rule"] = None
        return words or instead

    own = files.kind(puzzle.kind)
    kind, names, passages = _title(own), [], []
    # The kind's other constants only tune its encoding.
    changes = [pair for pair in _changes(files, own, const) if f"{{{pair[0]}}}" in own.summary]
    if variation := job.kind.variation(puzzle):
        names.append(variation[0])
        passages.append(Passage(*variation))
    for source in map(files.rule, sorted(active_rules(puzzle, files))):
        name = title_of(source.role)
        names.append(_title(source))
        changes += _changes(files, source, const)
        styles = [word for s in files.with_includes([source]) for word in styles_in(s)]
        style = source.tags.get("draw", " ".join(x for x in styles if x in DIAGONALS))
        passages.append(Passage(name, in_words(source, f'The rule "{name}" also applies.'), style))
    if has_untold_edits(puzzle, files):
        passages.append(EDITED)
        warnings[f"{files.encodings}: a rule is edited, but not the comment that states it"] = None
    names = list(dict.fromkeys(names))
    title = " ".join([*names, kind]) if len(names) <= _MOST_IN_FRONT else f"{kind}: {joined(names)}"
    if changes:
        title += f" ({', '.join(dict.fromkeys(map(' '.join, changes)))})"
    basics = in_words(own, f"The rules of {kind} apply.").removeprefix(f"{kind}: ")
    return Rules(title, kind, basics[:1].upper() + basics[1:], tuple(passages))
