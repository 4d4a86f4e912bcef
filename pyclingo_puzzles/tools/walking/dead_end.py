"""The deductions that lead from the givens to a contradiction."""

from typing import NamedTuple

from ...engine import Job
from ...puzzle import Cell, Entry, givens
from ...results import Step
from .path import SUPPOSE, Path
from .position import Position
from .trimming import needed
from .wording import Teller, capital


class DeadEnd(NamedTuple):
    steps: list[Step]
    end: Step
    givens: list[Entry]
    clues: list[int]


def teller(path: Path) -> Teller:
    position = path.position
    cells = sorted([*position.known, *position.candidates])
    return Teller(path.job, Position(cells, position.values, path.job.kind.fills, None))


def dead_end(path: Path, heaviest: float) -> DeadEnd | None:
    """None if deductions up to that weight run out first."""
    job, position = path.job, path.position
    argument = None
    while not position.emptied and not (argument := path.contradiction(thorough=False)):
        if not path.advance(heaviest) and not (argument := path.contradiction(thorough=True)):
            if heaviest < SUPPOSE or not (path.suppose() or path.advance(thorough=True)):
                return None
        elif argument:
            break
    if argument:
        needs, ideas = argument.needs, list(argument.ideas)
    else:
        assert position.emptied
        needs, ideas = [Entry(position.emptied, value) for value in position.values], []
    moves, told = (
        needed(path.moves, position.values, job.kind.fills, (), needs).values(),
        teller(path),
    )
    steps = [step for move in moves if (step := told.step(move))]
    if argument:
        *_, end = told.links(argument)
        breach = argument.links[-1].breach
        cells = breach().cells if breach else ()
    else:
        cells = (needs[0].cell,)
        end = told.emptied(cells[0])
    last = Step("contradiction", f"{capital(end)}.", cells)
    ideas += (idea for move in moves for build in move.arguments for idea in build().ideas)
    clues = {idea.clue for idea in ideas if idea.clue is not None}
    clues.update(number - 1 for move in moves if move.source for number in move.source[1].clues)
    used = {entry.cell for move in moves if move.technique == "given" for entry in move.placed}
    return DeadEnd(steps, last, _shown(job, used, [*steps, last]), sorted(clues))


def _shown(job: Job, used: set[Cell], steps: list[Step]) -> list[Entry]:
    if not job.kind.fills:  # its numbers are never placed, only looked at
        used = {x for step in steps for x in (*step.cells, *(entry.cell for entry in step.placed))}
    return [entry for entry in givens(job.puzzle.grid) if entry.cell in used]
