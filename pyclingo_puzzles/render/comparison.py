"""What compare found, as lines of text."""

from collections.abc import Iterator, Sequence
from textwrap import wrap

from ..formats.instance import header_lines
from ..puzzle import label
from ..results import CompareResult, RaceTotals, Witness
from .notes import board_of, faults, note, printable, view
from .tiles import Line

_MEANING = {
    "same": ("proved", "bold green"),
    "differs": ("one accepts a grid that the other rejects", "bold red"),
    "unknown": ("no difference was found, but that does not settle it", "bold magenta"),
    "error": ("it could not be compared", "bold red"),
}
_MOST = 6  # violations
_HEADS = "race", "ground s", "solve s", "atoms", "rules", "conflicts", "puzzles"


def _notes(text: str, room: int | None, indent: str = "") -> Iterator[Line]:
    width = max(20, (room or 10_000) - 2)
    hanging = indent and indent + "  "
    yield from map(
        note,
        wrap(
            text,
            width,
            initial_indent=indent,
            subsequent_indent=hanging,
            break_on_hyphens=False,
            break_long_words=False,
        ),
    )


def witness_lines(witness: Witness, room: int | None) -> Iterator[Line]:
    puzzle, violations = witness.source, witness.violations
    yield from ([(printable(text), "")] for text in header_lines(puzzle))
    yield from view(puzzle, room, witness.answer(board_of(puzzle)), faults(violations)).grid
    yield from _notes(
        f"{witness.accepted_by} accepts this, and {witness.rejected_by} rejects it:", room
    )
    for violation in violations[:_MOST]:
        place = (
            "" if violation.message.startswith(violation.location) else f"{violation.location}: "
        )
        yield from _notes(place + violation.message, room, "  ")
    if len(violations) > _MOST:
        yield note(f"  and {len(violations) - _MOST} more (--json lists all)")


def lines(result: CompareResult, room: int | None) -> Iterator[Line]:
    yield [("name: ", ""), (printable(result.name), "bold")]
    yield [("against: ", ""), (printable(result.against), "")]
    if result.witness:
        yield from witness_lines(result.witness, room)
    elif result.kind:
        yield [(f"kind: {printable(label(result.kind))}", "")]
    meaning, style = _MEANING[result.status]
    if result.status == "same" and result.bounds:
        meaning = f"proved for {result.bounds}"
    late = "; out of time" if result.timed_out else ""
    yield [("status: ", ""), (result.status, style), (f" ({meaning}{late})", "")]
    if result.shapes and result.status != "same":
        yield note("They are the same on these shapes:")
    for shape, covers in zip(result.shapes, result.covers):
        yield from _notes(f"{shape}: {covers}", room, "  ")
    for sentence in result.message.splitlines():
        yield from _notes(sentence, room)


def race_lines(laps: Sequence[RaceTotals]) -> Iterator[Line]:
    rows = [
        (
            printable(lap.name),
            *(f"{x:.3f}" for x in (lap.grounding_seconds, lap.solving_seconds)),
            *(f"{x:,}" for x in (lap.atoms, lap.rules, lap.conflicts)),
            ", ".join(f"{count:,} {status}" for status, count in lap.statuses.items()),
        )
        for lap in laps
    ]
    first, *widths, _ = (max(map(len, column)) for column in zip(_HEADS, *rows))
    for k, (name, *figures, statuses) in enumerate([_HEADS, *rows] if rows else ()):
        parts = [name.ljust(first), *map(str.rjust, figures, widths), statuses]
        yield [("  ".join(parts), "" if k else "bold")]
