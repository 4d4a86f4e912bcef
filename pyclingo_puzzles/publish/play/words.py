"""The rules as the page tells them: true of this puzzle, and of how the book draws its clues."""

from collections.abc import Iterator

from ...engine import Job
from ...kinds.base import title_of
from ...puzzle import Clue, PuzzleError, joined
from ...render.doubts import remarks, unclear
from ...render.printing.chapters import Passage
from ...render.scene import DIAGONALS, Scene, styles_in
from ...rulebook.editions import first_edited, has_untold_edits, is_reworded, originals
from ...rulebook.library import Source, is_file_name, shipped
from ...rulebook.parsing import parse
from ...rulebook.program import active_rules
from ...tools.rules import describe
from ..books.rule_sets import EDITED
from ..rules_text import paragraphs

# What stands for a tag's {color} in a drawing that has only greys.
_LOOKS = {"renban": "hollow", "whispers": "dotted", "region-sum-line": "dashed"}


def _said(job: Job, sources: dict[str, Source], doubtful: list[Clue]) -> dict[str, str]:
    def look(rule: str) -> list[str]:
        return [_LOOKS.get(sources[rule].tags.get("draw", ""), "grey")]

    said, const = paragraphs(job, sources, look, doubtful), dict(job.puzzle.const)
    edited = first_edited(job.puzzle, job.library)
    for name, original in originals(job.puzzle, job.library).items():
        source = sources[name]
        # Whoever rewrites a rule and its comment may leave our tags as they were.
        if (
            edited
            and source.tagged("say") in ([], original.tagged("say"))
            and is_reworded(source, original)
        ):
            said[name] = describe(job.library, name, source, const).summary
        elif name not in said:
            said[name] = describe(shipped(), name, original, const).summary
    for name, source in sources.items():
        if name not in said:
            raise PuzzleError(
                f"{source.path}: the page must tell a solver these rules, so open the file with "
                "a % comment that says them in words"
            )
    return said


def _unsaid_constants(job: Job, sources: dict[str, Source]) -> list[str]:
    """Those that the puzzle changes in a user's file whose words have no place for them."""
    found = {}
    for name, source in sources.items():
        if is_file_name(name or job.puzzle.kind):
            usual = parse((source,)).values()
            for key, value in job.puzzle.const:
                if usual.get(key, value) != value and f"{{{key}}}" not in source.text:
                    found[key] = f"{key} is {value}, not {usual[key]}"
    return list(found.values())


def _style(job: Job, source: Source) -> str:
    styles = [word for part in job.library.with_includes([source]) for word in styles_in(part)]
    return source.tags.get("draw", " ".join(x for x in styles if x in DIAGONALS))


def passages(job: Job, scene: Scene, kind_title: str) -> Iterator[Passage]:
    """The kind's own rules come first, with no name."""
    puzzle, files = job.puzzle, job.library
    sources = {"": files.kind(puzzle.kind)} | {
        x: files.rule(x) for x in active_rules(puzzle, files)
    }
    said = _said(job, sources, unclear(scene))
    basics = said.pop("").removeprefix(f"{kind_title}: ")
    yield Passage("", basics[:1].upper() + basics[1:])
    if variation := job.kind.variation(puzzle):
        yield Passage(*variation)
    for name in filter(said.get, sources):
        yield Passage(title_of(name), said[name], _style(job, sources[name]))
    if doubts := remarks(scene):
        yield Passage("In the picture", " ".join(doubts))
    if settings := _unsaid_constants(job, sources):
        yield Passage("", f"In this puzzle, {joined(settings)}.")
    if has_untold_edits(puzzle, files):
        yield EDITED
