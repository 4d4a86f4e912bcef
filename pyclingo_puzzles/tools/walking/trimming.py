"""Cut a path down to the moves that some of its conclusions need."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace

from ...puzzle import Entry
from .position import Move


def _needs(move: Move, index: int, values: range) -> Iterator[tuple[Entry, int]]:
    """The entries that a move rests on, each with the number of moves that it had seen."""
    if move.source:
        one = move.source[1]
        yield from ((entry, move.seen) for entry in one.entries if entry not in one.placed)
        yield from ((Entry(cell, value), move.seen) for cell in one.cells for value in values)
    for argument in move.arguments:
        yield from ((entry, move.seen) for entry in argument().needs)
    for cell, value in move.alone:
        gone = (Entry(cell, other) for other in values if other != value)
        yield from ((entry, index) for entry in gone if entry not in move.removed)


def _narrowed(move: Move, wanted: set[Entry]) -> Move:
    """All that one constraint rules out is seen at once. A longer argument is for one value."""
    if len(move.arguments) < 2 or move.technique == "constraint":
        return move
    cells = {entry.cell for entry in move.alone}
    cases = [x for x in zip(move.removed, move.arguments) if x[0] in wanted or x[0].cell in cells]
    return (
        replace(move, removed=[x[0] for x in cases], arguments=[x[1] for x in cases])
        if cases
        else move
    )


def needed(
    moves: Sequence[Move],
    values: range,
    fills: bool,
    goals: Iterable[int],
    entries: Iterable[Entry] = (),
) -> dict[int, Move]:
    """The moves numbered in `goals`, with those that they and these entries rest on."""
    settling: dict[Entry, list[int]] = defaultdict(list)
    placing: dict[Entry, int] = {}
    for index, move in enumerate(moves):
        for cell, value in (*move.placed, *move.alone, *(() if fills else move.removed)):
            if Entry(cell, value) not in placing:
                placing[Entry(cell, value)] = index
                for other in values:
                    settling[Entry(cell, other)].append(index)
        for entry in move.removed if fills else ():
            settling[entry].append(index)
    kept: dict[int, set[Entry]] = {index: set() for index in goals}
    """For each move, which of its conclusions are needed."""

    def cost(index: int) -> int:
        """Nothing for a move that is kept, nor for the bookkeeping after one."""
        move = moves[index]
        if index in kept or move.weight or not move.source:
            return 0 if index in kept else 3 if move.weight else 1
        causes = (placing.get(entry, index) for entry in move.source[1].entries)
        return max((0 if k in kept else 2 if moves[k].weight else 1 for k in causes), default=1)

    def keep(entry: Entry, before: int) -> None:
        if earlier := [index for index in settling[entry] if index < before]:
            kept.setdefault(min(earlier, key=cost), set()).add(entry)

    for entry in entries:
        keep(entry, len(moves))
    found: dict[int, Move] = {}
    for index in reversed(range(len(moves))):
        if index in kept:
            found[index] = _narrowed(moves[index], kept[index]) if fills else moves[index]
            for entry, before in _needs(found[index], index, values):
                keep(entry, before)
    return dict(reversed(found.items()))
