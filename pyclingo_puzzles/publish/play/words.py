"""The rules as the page tells them: true of this puzzle, and of how the book draws its clues."""

from collections.abc import Iterator

from ...engine import Job
from ...kinds.base import title_of
from ...puzzle import Clue, PuzzleError, joined
from ...render.printing.chapters import Passage
from ...render.printing.clues import STYLES
from ...render.scene import DIAGONALS, Scene, styles_in
from ...rulebook.editions import first_edited
from ...rulebook.library import Source, is_file_name, shipped
from ...rulebook.parsing import parse
from ...rulebook.program import active_rules
from ...tools.rules import describe
from ..legibility import unclear
from ..rules_text import paragraphs, say_tags

# What stands for a tag's {color} in a drawing that has only greys.
_LOOKS = {"renban": "hollow", "whispers": "dotted", "region-sum-line": "dashed"}


def _originals(job: Job) -> dict[str, Source]:
    """Our own files, where the puzzle is played by a user's copies of them."""
    puzzle, ours = job.puzzle, shipped()
    if not puzzle.encodings:
        return {}
    named = set(active_rules(puzzle, job.library)).intersection(ours.names("rules"))
    found = {rule: ours.rule(rule) for rule in named}
    return found if is_file_name(puzzle.kind) else found | {"": ours.kind(puzzle.kind)}


def _said(job: Job, sources: dict[str, Source], edited: str | None) -> dict[str, str]:
    def look(rule: str) -> list[str]:
        return [_LOOKS.get(sources[rule].tags.get("draw", ""), "grey")]

    said, const = paragraphs(job, sources, look, unclear(job.puzzle)), dict(job.puzzle.const)
    for name, original in _originals(job).items():
        source = sources[name]
        # Whoever rewrites a rule and its comment may leave our tags as they were.
        if edited and say_tags(source) in ([], say_tags(original)) and _reworded(source, original):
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


def _reworded(source: Source, original: Source) -> bool:
    return source.summary not in ("", original.summary)


def _edits_are_told(job: Job, sources: dict[str, Source]) -> bool:
    """Whether each of our files that differs in the user's copy has a new opening comment."""
    kind, originals = job.puzzle.kind, _originals(job)
    rules = tuple(filter(None, originals))
    ours = {source.text for source in shipped().sources(kind, rules).meaning}
    ours |= {sources[x].text for x in originals if _reworded(sources[x], originals[x])}
    return all(source.text in ours for source in job.library.sources(kind, rules).meaning)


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


def _unstyled(scene: Scene) -> Iterator[Clue]:
    """The clues that are only outlined and named, which shows neither order nor overlap well."""
    placed = {*scene.outside, *scene.corners, *scene.runs.values()}
    for clue, mark in zip(scene.puzzle.clues, scene.marks):
        style = STYLES.get(mark.style)
        if mark not in placed and not (style and style.suits(mark)):
            yield clue


def passages(job: Job, scene: Scene, kind_title: str) -> Iterator[Passage]:
    """The kind's own rules come first, with no name."""
    puzzle, files = job.puzzle, job.library
    sources = {"": files.kind(puzzle.kind)} | {
        x: files.rule(x) for x in active_rules(puzzle, files)
    }
    edited = first_edited(puzzle, files) if puzzle.encodings else None
    said = _said(job, sources, edited)
    basics = said.pop("").removeprefix(f"{kind_title}: ")
    yield Passage("", basics[:1].upper() + basics[1:])
    if variation := job.kind.variation(puzzle):
        yield Passage(*variation)
    for name in filter(said.get, sources):
        yield Passage(title_of(name), said[name], _style(job, sources[name]))
    if clues := "; ".join(map(str, _unstyled(scene))):
        yield Passage("Outlined clues", f"{clues}.")
    if settings := _unsaid_constants(job, sources):
        yield Passage("", f"In this puzzle, {joined(settings)}.")
    if edited and not _edits_are_told(job, sources):
        yield Passage("Edited rules", "The setter made changes that these words may not show.")
