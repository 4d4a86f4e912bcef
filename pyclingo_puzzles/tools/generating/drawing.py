"""A random solution for a grid that gets only givens, with some givens that single it out."""

from collections.abc import Callable
from random import Random

from ...board import Answer
from ...engine import Job, Session, are_assumptions
from ...engine.solving.session import NO_BUDGET
from ...puzzle import Entry, cells, entries, givens

Start = tuple[Answer, list[Entry]]


def built_up(
    job: Job, solutions: Callable[[list[Entry], int], list[Answer]], values: range, random: Random
) -> Start | None:
    """Add random givens that leave a solution, until only one is left.

    Only the solver's yes and no are used, so it may have served other attempts.
    """
    added: list[Entry] = []
    found, grid = solutions(added, 2), job.puzzle.grid
    if len(found) < 2:
        return (found[0], added) if found else None
    empty = [x for x, value in entries(found[0].grid) if value and not grid[x[0] - 1][x[1] - 1]]
    may_skip = are_assumptions(job) and not givens(grid)
    for r, c in random.sample(empty, len(empty)):
        # Looking for a second solution is wasted while the grid is far too empty for one only.
        early = may_skip and len(added) < len(empty) * 0.35
        for value in random.sample(values, len(values)):
            trial = [*added, Entry((r, c), value)]
            if early and found[0][r, c] == value:
                added = trial
                break
            if following := solutions(trial, 1 if early else 2):
                added, found = trial, following
                if len(found) == 1 and not early:
                    return found[0], added
                break
    return (found[0], added) if len(solutions(added, 2)) == 1 else None


def drawn(live: Session, random: Random) -> Start | None:
    """A solution from a solver that is new for this attempt, and so follows its seed."""
    size = live.job.puzzle.size
    # A few random digits first: the solver's own taste would favour some grids.
    spots = random.sample(cells(size), max(size) // 2)
    nudges = [Entry(cell, random.choice(live.values() or [0])) for cell in spots]
    while True:
        found, _ = live.solutions(1, nudges, 500 * max(size) if nudges else NO_BUDGET)
        live.job.clock.check()
        if found:
            return found[0], givens(found[0].grid)
        if not nudges:
            return None
        nudges = nudges[: len(nudges) // 2]


def single_addition(live: Session, random: Random, effort: int | None) -> Start | None:
    """One given that is enough by itself."""
    empty = (cell for cell, given in entries(live.job.puzzle.grid) if not given)
    options, seen = [Entry(cell, value) for cell in empty for value in live.values()], set[Entry]()
    for entry in random.sample(options, len(options)):
        if entry not in seen:
            found, exhausted = live.solutions(2, [entry], effort)
            live.job.clock.check()
            if exhausted and len(found) == 1:
                return found[0], [entry]
            if len(found) == 2:  # what two solutions share cannot single one out
                seen.update(set(entries(found[0].grid)).intersection(entries(found[1].grid)))
    return None
