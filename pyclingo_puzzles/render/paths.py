"""The pictures and sentences for steps and grade."""

from collections.abc import Iterator

from ..results import GradeResult, StepsResult
from .notes import body, note, printable, shown, status, things
from .tiles import FAULT, OPEN, Line


@body.register
def _walked(result: StepsResult, room: int | None) -> Iterator[Line]:
    placed = [entry for step in result.steps for entry in step.placed]
    lit = {}
    if len(result.steps) == 1:
        only = result.steps[0]
        lit = dict.fromkeys(only.cells, FAULT) if only.technique == "mistake" else {}
        lit |= {entry.cell: OPEN for entry in only.placed}
    lit |= dict.fromkeys(result.conflict, FAULT)
    marked = {mark.cell for mark in result.source.marks}
    mistaken = result.status == "none" and lit and not result.conflict and marked.issuperset(lit)
    meaning = "no solution has these entries" if mistaken else ""
    yield from shown(result, room, [*result.source.marks, *placed], lit, meaning)
    for number, step in enumerate(result.steps, 1):
        label = f"{number:>{len(str(len(result.steps)))}}. " * (len(result.steps) > 1)
        yield [
            (f"> {label}", ""),
            (printable(step.technique), "bold"),
            (f": {printable(step.reason)}", ""),
        ]
        yield from (note(f"{' ' * len(label)}- {text}") for text in step.details)
    if result.conflict or result.conflict_clues:
        yield note(f"This rests on {things(result.conflict, result.conflict_clues)}.")
    if result.stopped:
        yield note(f"The path stops: {result.stopped}.")
    elif not result.steps:
        yield note("The grid is already full.")


@body.register
def _graded(result: GradeResult, room: int | None) -> Iterator[Line]:
    yield status(result)
    if result.grade:
        hardest = (
            f"; the hardest technique is {printable(result.technique)}" if result.technique else ""
        )
        yield [("grade: ", ""), (result.grade, "bold"), (f" (score {result.score}{hardest})", "")]
    elif not result.timed_out:
        yield note("Only a unique puzzle has a grade.")
