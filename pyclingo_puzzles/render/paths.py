"""The pictures and sentences for steps and grade."""

from collections.abc import Iterator

from ..board import choices_of, marks_of
from ..results import GradeResult, StepsResult
from .notes import lighting, note, printable, shown, status, things
from .tiles import FAULT, OPEN, Line


def walked(result: StepsResult, room: int | None) -> Iterator[Line]:
    placed = [x for step in result.steps for x in choices_of(step.placed, step.placed_sides)]
    marks, lit, meaning = marks_of(result.source), lighting(result.conflict, (), FAULT), ""
    if len(result.steps) == 1:
        only = result.steps[0]
        lit = {choice.slot: OPEN for choice in placed} | lit
        if only.technique == "mistake":
            lit |= lighting(only.cells, only.sides, FAULT)
            if lit and lit.keys() <= dict(marks).keys():
                meaning = "no solution has these entries"
    yield from shown(result, room, [*marks, *placed], lit, meaning)
    for number, step in enumerate(result.steps, 1):
        label = f"{number:>{len(str(len(result.steps)))}}. " if result.steps[1:] else ""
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


def graded(result: GradeResult, room: int | None) -> Iterator[Line]:
    yield status(result)
    if result.grade:
        hardest = (
            f"; the hardest technique is {printable(result.technique)}" if result.technique else ""
        )
        yield [
            ("grade: ", ""),
            (result.grade, "bold"),
            (f" (score {result.score}, workload {result.workload}{hardest})", ""),
        ]
    elif not result.timed_out:
        yield note("Only a unique puzzle has a grade.")
