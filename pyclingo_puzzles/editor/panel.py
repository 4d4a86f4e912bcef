"""The words beside the grid."""

from collections import Counter
from collections.abc import Iterator, Sequence

from ..kinds import Kind
from ..kinds.base import title_of
from ..puzzle import Cell, Clue, Puzzle, cell_name, numbers, symbol
from .findings import Findings

Paragraph = tuple[str, str]
"""Plain text, and its style."""

_VERDICTS = {
    "unique": ("Unique", "bold $text-success"),
    "multiple": ("Several solutions", "bold $text-warning"),
    "none": ("No solution", "bold $text-error"),
    "empty": ("Nothing to solve yet", "bold"),
    "misdrawn": ("Not as drawn", "bold $text-error"),
    "error": ("Cannot solve", "bold $text-error"),
}
_GAP, _QUIET, _MOST_CLUES = ("", ""), "$foreground 70%", 60


def heading(puzzle: Puzzle) -> str:
    constants = (f"{name}={value}" for name, value in puzzle.const)
    kind = "{}x{} {}".format(*puzzle.size, title_of(puzzle.kind))
    return ", ".join(filter(None, [puzzle.title, kind, *puzzle.rules, *constants]))


def paragraphs(
    findings: Findings, kind: Kind, cursor: Cell, message: str, unseen: Sequence[Clue]
) -> Iterator[Paragraph]:
    yield _VERDICTS.get(findings.verdict, ("Solving...", _QUIET))
    yield from _verdict(findings, kind)
    if kind.signs:
        yield f"Signs: {', '.join(map(' '.join, kind.signs))}", _QUIET
    if findings.up_to:
        yield f"Marks: {findings.up_to} deductions only", "bold"
    yield _GAP
    yield from _cell(findings, kind, cursor)
    if message:
        yield from (_GAP, (message, "bold"))
    if findings.hint_wanted:
        yield from (_GAP, ("Finding a hint...", _QUIET))
    elif hint := findings.hint:
        yield from (_GAP, (f"Hint: {hint.technique}".rstrip(": "), "bold"), (hint.reason, ""))
    for warning in findings.warnings:
        yield from (_GAP, (f"Warning: {warning}", "$text-warning"))
    yield from _not_drawn(findings.puzzle, unseen)


def _verdict(findings: Findings, kind: Kind) -> Iterator[Paragraph]:
    count = len(numbers(findings.puzzle))
    noun = "given" if kind.has_givens else "number"
    counted = f"{count} {noun}{'s' if count != 1 else ''}"
    if findings.error:
        yield findings.error, ""
    elif findings.conflict or findings.conflict_clues:
        yield "These cannot stand together:", ""
        if findings.conflict:
            yield " ".join(map(cell_name, findings.conflict)), "$text-error"
        yield from ((str(clue), "$text-error") for clue in findings.conflict_clues)
    elif findings.status == "none":
        yield "The rules alone allow none." if findings.done else "Finding out why...", ""
    elif findings.status == "unique":
        yield counted, ""
        if grade := findings.grade:
            yield f"Grade: {grade.grade} {grade.score:.2f}", "bold"
            yield f"Hardest: {grade.technique or 'nothing'}", ""
        else:
            yield "Grading...", _QUIET
    elif findings.undecided:
        yield counted, ""
        left = sum(len(values) for row in findings.undecided for values in row)
        yield f"{left} values undecided", _QUIET
    elif findings.candidates:
        yield counted, ""
        left = sum(1 for row in findings.candidates for values in row if values[1:])
        sides = Counter(entry[:2] for entry in findings.side_candidates)
        yield f"{left} cells open" if left or not sides else "", ""
        yield f"{sum(1 for n in sides.values() if n > 1)} sides open" if sides else "", ""
    else:
        yield counted, ""
        yield ("Trying values..." if findings.status == "multiple" else ""), _QUIET


def _cell(findings: Findings, kind: Kind, cursor: Cell) -> Iterator[Paragraph]:
    puzzle, (r, c) = findings.puzzle, cursor
    given = puzzle.grid[r - 1][c - 1]
    values, unsure = findings.values(cursor)
    if not kind.has_givens:
        told = " or ".join(kind.states[value] for value in values)
        told = f" is {told}" if told and not unsure else ""
    elif values == (0,) and not unsure:
        told, values = " is a block", ()
    elif given:
        told = f" is given: {symbol(given, kind.alphabet(puzzle))}"
    else:
        told = {0: "", 1: " must be"}.get(len(values) + len(unsure), " can be")
    yield cell_name(cursor) + told, "bold"
    if kind.has_givens:
        marks = (
            symbol(v, kind.alphabet(puzzle)) + ("?" if v in unsure else "")
            for v in sorted(values + unsure)
        )
        yield "" if given else " ".join(marks), ""
    yield from ((str(clue), "") for clue in puzzle.clues if cursor in clue.cells)


def _not_drawn(puzzle: Puzzle, clues: Sequence[Clue]) -> Iterator[Paragraph]:
    lines = [str(clue) for clue in clues[:_MOST_CLUES]]
    if len(clues) > _MOST_CLUES:
        lines.append(f"{len(clues) - _MOST_CLUES} more clues")
    if puzzle.marks:
        lines.append(f"a player's marks in {len(puzzle.marks)} cells")
    if lines:
        yield from (_GAP, ("Not drawn:", "bold"), *((line, _QUIET) for line in lines))
