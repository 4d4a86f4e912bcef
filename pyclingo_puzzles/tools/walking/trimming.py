"""Cut a path down to the moves that some of its conclusions need."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace

from ...board import Choice
from .position import Move, Position


def _needs(move: Move, index: int, position: Position) -> Iterator[tuple[Choice, int]]:
    """The entries that a move rests on, each with the number of moves that it had seen."""
    if move.source:
        one = move.source[1]
        yield from ((entry, move.seen) for entry in one.entries if entry not in one.placed)
        yield from ((choice, move.seen) for cell in one.cells for choice in position.choices(cell))
    for argument in move.arguments:
        yield from ((entry, move.seen) for entry in argument().needs)
    for alone in move.alone:
        gone = (choice for choice in position.choices(alone.slot) if choice != alone)
        yield from ((entry, index) for entry in gone if entry not in move.removed)


def _narrowed(move: Move, wanted: set[Choice]) -> Move:
    """All that one constraint rules out is seen at once. A longer argument is for one value."""
    if len(move.arguments) < 2 or move.technique == "constraint":
        return move
    cells = {entry.slot for entry in move.alone}
    cases = [x for x in zip(move.removed, move.arguments) if x[0] in wanted or x[0].slot in cells]
    return (
        replace(move, removed=[x[0] for x in cases], arguments=[x[1] for x in cases])
        if cases
        else move
    )


def needed(
    moves: Sequence[Move],
    position: Position,
    goals: Iterable[int],
    entries: Iterable[Choice] = (),
) -> dict[int, Move]:
    """The moves numbered in `goals`, with those that they and these entries rest on."""
    settling: dict[Choice, list[int]] = defaultdict(list)
    placing: dict[Choice, int] = {}
    for index, move in enumerate(moves):
        decided = [entry for entry in move.removed if position.is_binary(entry.slot)]
        for entry in *move.placed, *move.alone, *decided:
            if entry not in placing:
                placing[entry] = index
                for other in position.choices(entry.slot):
                    settling[other].append(index)
        for entry in move.removed:
            if not position.is_binary(entry.slot):
                settling[entry].append(index)
    kept: dict[int, set[Choice]] = {index: set() for index in goals}
    """For each move, which of its conclusions are needed."""

    def cost(index: int) -> int:
        """Nothing for a move that is kept, nor for the bookkeeping after one."""
        move = moves[index]
        if index in kept or move.weight or not move.source:
            return 0 if index in kept else 3 if move.weight else 1
        causes = (placing.get(entry, index) for entry in move.source[1].entries)
        return max((0 if k in kept else 2 if moves[k].weight else 1 for k in causes), default=1)

    def keep(entry: Choice, before: int) -> None:
        if earlier := [index for index in settling[entry] if index < before]:
            kept.setdefault(min(earlier, key=cost), set()).add(entry)

    for entry in entries:
        keep(entry, len(moves))
    found: dict[int, Move] = {}
    for index in reversed(range(len(moves))):
        if index in kept:
            move = moves[index]
            is_whole = any(position.is_binary(entry.slot) for entry in move.removed)
            found[index] = move if is_whole else _narrowed(move, kept[index])
            for entry, before in _needs(found[index], index, position):
                keep(entry, before)
    return dict(reversed(found.items()))
