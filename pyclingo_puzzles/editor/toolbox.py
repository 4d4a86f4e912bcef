"""The clues that a setter can place, and the gesture for each, as the rule files' tags say."""

import re
from collections.abc import Iterator

from ..puzzle import Puzzle
from ..rulebook.clue_forms import FREE, ClueForm
from ..rulebook.library import Library, Source, roles_of
from ..rulebook.parsing import parse
from ..rulebook.trees import atoms, find


def fitting(puzzle: Puzzle, files: Library) -> list[str]:
    """The named rules that are for this kind of puzzle."""
    roles = roles_of(files.with_includes([files.kind(puzzle.kind)]))
    kinds = {None, puzzle.kind, *roles, *(role.removesuffix(".lp") for role in roles)}
    return [name for name in files.names("rules") if files.rule(name).tags.get("kind") in kinds]


def tools(puzzle: Puzzle, files: Library) -> dict[str, ClueForm]:
    """Those of the kind and of the rules in force, then those of any other rule that fits."""
    own = files.with_includes([files.kind(puzzle.kind), *map(files.rule, puzzle.rules)])
    others = list(map(files.rule, fitting(puzzle, files)))
    shapes = {x.style: x.shape for source in others for x in source.clues.values() if x.style}
    found: dict[str, ClueForm] = {}
    for source in (*own, *others):
        for name, form in source.clues.items():
            # With no shape of its own, it has that of the clues which are drawn like it.
            shape = shapes.get(form.style, FREE) if form.shape == FREE else form.shape
            found.setdefault(name, form._replace(shape=shape, summary=source.summary))
    for source in own:
        for name in _read_by(source):
            if name not in found and name not in files.names("rules"):
                style = source.style(name)
                form = ClueForm(name, summary=source.summary, style=style, value="numbers")
                found[name] = form._replace(shape=shapes.get(style, FREE), several=True)
    return found


def _read_by(source: Source) -> Iterator[str]:
    """Each name that stands in a `clue(I,name)`."""
    for statement in parse((source,)).statements:
        for _, name, terms, _ in atoms(statement.outline.tree):
            if (name, len(terms)) == ("clue", 2):
                words = (term[1] for term in find(terms[1], "SymbolicTerm"))
                yield from (x.replace("_", "-") for x in words if re.fullmatch(r"[a-z]\w*", x))
