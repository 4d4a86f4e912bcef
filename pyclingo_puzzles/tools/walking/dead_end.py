"""The deductions that lead from the givens to a contradiction."""

from typing import NamedTuple

from ...board import Slot
from ...engine import Job
from ...engine.reasoning.deducing import Deduction
from ...engine.solving.switches import cell_switches
from ...puzzle import Entry, Sign
from ...results import Step
from .path import Path
from .position import Move
from .trimming import needed
from .wording import Teller, capital


class DeadEnd(NamedTuple):
    steps: list[Step]
    end: Step
    givens: list[Entry | Sign]
    clues: list[int]


def _clues(move: Move) -> list[int | None]:
    match move.reason:
        case Deduction(clues=numbers):
            return [number - 1 for number in numbers]
        case [*arguments]:
            return [idea.clue for argument in arguments for idea in argument.grounds[1]]
        case trial:
            return [trial.idea.clue] if trial else []


def dead_end(path: Path, heaviest: float) -> DeadEnd | None:
    """None if deductions up to that weight run out first."""
    job, position, argument = path.job, path.position, None
    while not position.emptied and not (argument := path.inference.contradiction()):
        if not path.go_on(heaviest):
            return None
    if argument:
        needs, ideas = argument.grounds
    else:
        assert position.emptied
        needs, ideas = list(path.slots.entries[position.emptied]), set()
    moves, told = needed(path, (), needs).values(), Teller(path)
    steps = [step for move in moves if (step := told.step(move))]
    if argument:
        end, cells = told.breach(argument.links[-1])
    else:
        slot = path.slots.slot(needs[0])
        end, cells = told.emptied(slot), tuple(job.board.cells_at(slot))
    last = Step("contradiction", f"{capital(end)}.", cells)
    clues = {*(idea.clue for idea in ideas), *(x for move in moves for x in _clues(move))}
    used = {path.slots.slot(move.concluded[0]) for move in moves if move.name == "given"}
    numbers = sorted(x for x in clues if x is not None)
    return DeadEnd(steps, last, _shown(job, used, [*steps, last]), numbers)


def _shown(job: Job, used: set[Slot], steps: list[Step]) -> list[Entry | Sign]:
    if not job.kind.has_givens:  # its numbers are never placed, only looked at
        used = {x for step in steps for x in (*step.cells, *(entry.cell for entry in step.placed))}
    return [switch for switch in cell_switches(job) if switch.cell in used]
