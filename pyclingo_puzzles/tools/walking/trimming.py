"""Cut a path down to the moves that some of its conclusions need."""

from collections import defaultdict
from collections.abc import Iterable, Iterator

from ...engine.reasoning.deducing import Deduction
from ...engine.reasoning.slots import Slots
from .path import Path
from .position import Move


def rests_on(move: Move, slots: Slots) -> Iterator[int]:
    """The literals of which it needs whatever was known, either way."""
    match move.reason:
        case Deduction(placed=placed, cells=cells, entries=entries):
            yield from (entry for entry in entries if entry not in placed)
            yield from (entry for cell in cells for entry in slots.entries.get(cell, ()))
        case [*arguments]:
            yield from (x for argument in arguments for x in argument.grounds[0])
        case trial if trial:
            yield from trial.entries


def needed(way: Path, goals: Iterable[int], literals: Iterable[int] = ()) -> dict[int, Move]:
    """The moves numbered in `goals`, with those that they and these literals rest on."""
    moves, slots = way.moves, way.slots
    settling: dict[int, list[int]] = defaultdict(list)
    """By variable."""
    for index, move in enumerate(moves):
        for literal in *move.concluded, *move.alone:
            for x in slots.siblings.get(literal) or [literal]:
                settling[abs(x)].append(index)
    kept = set(goals)

    def cost(index: int) -> float:
        """Nothing for a move that is kept. Bookkeeping costs as much as what it follows from."""
        move = moves[index]
        if index in kept or move.weight:
            return 0 if index in kept else move.weight
        causes = (settling[abs(x)] for x in rests_on(move, slots))
        return max((cost(x[0]) / 2 for x in causes if x and x[0] < index), default=0)

    def keep(literal: int, before: int) -> None:
        if earlier := [index for index in settling[abs(literal)] if index < before]:
            kept.add(min(earlier, key=cost) if earlier[1:] else earlier[0])

    for literal in literals:
        keep(literal, len(moves))
    for index in reversed(range(len(moves))):
        if index in kept:
            move = moves[index]
            for literal in set(rests_on(move, slots)):
                keep(literal, move.seen)
            for other in (x for entry in move.alone for x in slots.siblings[entry] if x != entry):
                if -other not in move.concluded:
                    keep(other, index)
    return {index: moves[index] for index in sorted(kept)}
