"""The deductions that lead from the givens to a contradiction."""

from typing import NamedTuple

from ...board import Slot
from ...engine import Job
from ...engine.reasoning.reasoner import Groups
from ...engine.solving.switches import cell_switches
from ...puzzle import Entry, Sign
from ...results import Step
from .path import SUPPOSE, Path
from .position import Position
from .trimming import needed
from .wording import Teller, capital


class DeadEnd(NamedTuple):
    steps: list[Step]
    end: Step
    givens: list[Entry | Sign]
    clues: list[int]


def teller(path: Path) -> Teller:
    return Teller(path.job, Position(path.job.board, path.position.domains, Groups([])))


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
        needs, ideas = position.choices(position.emptied), []
    moves, told = (
        needed(path.moves, position, (), needs).values(),
        teller(path),
    )
    steps = [step for move in moves if (step := told.step(move))]
    if argument:
        *_, end = told.links(argument)
        breach = argument.links[-1].breach
        cells = breach().cells if breach else ()
    else:
        cells, end = tuple(job.board.cells_at(needs[0].slot)), told.emptied(needs[0].slot)
    last = Step("contradiction", f"{capital(end)}.", cells)
    ideas += (idea for move in moves for build in move.arguments for idea in build().ideas)
    clues = {idea.clue for idea in ideas if idea.clue is not None}
    clues.update(number - 1 for move in moves if move.source for number in move.source[1].clues)
    used = {entry.slot for move in moves if move.technique == "given" for entry in move.placed}
    return DeadEnd(steps, last, _shown(job, used, [*steps, last]), sorted(clues))


def _shown(job: Job, used: set[Slot], steps: list[Step]) -> list[Entry | Sign]:
    if not job.kind.has_givens:  # its numbers are never placed, only looked at
        used = {x for step in steps for x in (*step.cells, *(entry.cell for entry in step.placed))}
    return [switch for switch in cell_switches(job) if switch.cell in used]
