"""What pages and books need beside a path's steps: pencil marks, weights, and what needs what."""

from dataclasses import dataclass, field

from ...board import Choice, choices_of
from ...results import Step
from .position import Move, Position
from .trimming import rests_on


def choices_in(step: Step) -> tuple[list[Choice], list[Choice]]:
    """What it places, and what it removes."""
    return choices_of(step.placed, step.placed_sides), choices_of(step.removed, step.removed_sides)


@dataclass
class Course:
    """It listens while a path is told. Each list has an item for each step."""

    start: list[Choice] = field(default_factory=list)
    """The candidates before the first step."""
    gone: list[list[Choice]] = field(default_factory=list)
    """Those that the step rules out, with the bookkeeping that follows it."""
    needs: list[list[int]] = field(default_factory=list)
    """The earlier steps that it rests on directly."""
    weights: list[float] = field(default_factory=list)
    _sources: dict[int, set[int]] = field(default_factory=dict)
    """By variable, the steps that settled it."""
    _heard: int = 0

    def hear(self, move: Move, step: Step | None, position: Position) -> None:
        slots, news = position.slots, position.history[self._heard :]
        others = (other for entry in move.alone for other in slots.siblings[entry])
        sources = {
            k for x in (*rests_on(move, slots), *others) for k in self._sources.get(abs(x), ())
        }
        if step:
            if not self.needs:
                self.start = [slots.choice[x] for x in (*position.open, *position.placed)]
                self.start += (slots.choice[-x] for x in news if x not in slots.choice)
            self.needs.append(sorted(sources))
            self.gone.append([])
            self.weights.append(move.weight)
            sources = {len(self.needs) - 1}
        if self.gone:
            self.gone[-1] += (slots.choice[-x] for x in news if x not in slots.choice)
        self._sources |= {abs(x): sources for x in news}
        self._heard = len(position.history)
