"""Sparsity: how much of a Sudoku must be erased for each solver to find it hardest."""

from collections.abc import Iterator
from statistics import fmean, median

from bench.supply import erased
from bench.tables import table

import pyclingo_puzzles as pz

from . import plots
from .plan import Contender, Instance, Plan, Scale
from .rows import Row, cost, distinct, measured, where
from .runner import run
from .summary import mean_time, what_ran

_LEVELS = 30, 45, 55, 65, 75, 90
SCALES = {
    "quick": Scale({4: 2, 9: 1}, 5, (20, 35, 50)),
    "default": Scale({9: 50, 16: 15, 25: 6, 36: 2}, 4, _LEVELS),
    "published": Scale({9: 50, 16: 50, 25: 50, 36: 3}, 60, _LEVELS),
}


def _instances(plan: Plan) -> Iterator[Instance]:
    folder = plan.out / "problems"
    folder.mkdir(parents=True, exist_ok=True)
    for side, count in plan.scale.counts.items():
        for level in plan.scale.levels:
            for index in range(1, count + 1):
                puzzle = erased(side, level, f"{plan.seed}:{index}")
                path = folder / f"{side}_{level}_{index}.problem"
                path.write_text(pz.convert(puzzle, "rows"))
                answer = pz.convert(puzzle, "rows", solution=puzzle.solution)
                path.with_suffix(".solution").write_text(answer)
                yield Instance(puzzle, index, level)


def _searched(rows: list[Row]) -> list[Row]:
    """Without the runs that used up their time before the search began."""
    return [row for row in measured(rows) if row["solving_seconds"] is not None]


def _hardest(rows: list[Row]) -> list[object]:
    """The levels with the most search, the mean ms of search there, and the median effort."""
    ran = _searched(rows)
    means = {
        level: fmean(cost(row, "solving_seconds") for row in where(ran, level=level))
        for level in distinct(ran, "level")
    }
    if not means:
        return [None] * 3
    worst = max(means.values())
    levels = [level for level, mean in means.items() if mean == worst]
    there = [row for row in ran if row["level"] in levels]
    solved = where(there, outcome="solved")
    unit = "flips" if any(row["flips"] is not None for row in solved) else "conflicts"
    effort = f"{median(row[unit] or 0 for row in solved):,.0f} {unit}" if solved else None
    search = mean_time([row | {"seconds": row["solving_seconds"]} for row in there])
    return [", ".join(f"{level}%" for level in levels), search, effort]


def study(plan: Plan) -> Iterator[str]:
    contenders = [
        Contender("clingo"),
        Contender("MiniSat", {"engine": "minisat"}),
        # It restarts until the time limit stops it, like the others.
        Contender("WalkSAT", {"engine": "walksat", "seed": plan.seed, "restarts": 10**9}),
        *plan.entrants,
    ]
    rows = run(plan, "sparsity", contenders, _instances(plan))
    names, sides, levels = (distinct(rows, x) for x in ("contender", "side", "level"))
    yield from what_ran(plan, rows)
    yield (
        "Each level of erasure has that many puzzles. The job is one solution. "
        "MiniSat is the backtracking SAT solver; it and WalkSAT get the CNF compiled from the "
        "rules. Puzzles are in `problems/` as `SIZE_SPARSITY_INDEX.problem`: side, percent erased "
        "and number. Each `.solution` is the grid that was erased, and may not be the only one."
    )
    titles = [f"{side}x{side}" for side in sides]
    with plots.panels(plan.out / "sparsity.png", titles, "% erased", "mean ms of search") as axes:
        for panel, side in zip(axes, sides):
            for place, name in enumerate(names):
                own = _searched(where(rows, contender=name, side=side))
                plots.time_line(panel, own, name, place, "level", "solving_seconds")
    yield "![Search time by sparsity](sparsity.png)"

    groups = [
        (side, name, where(rows, side=side, contender=name)) for side in sides for name in names
    ]
    lines = [
        [side, name, *(mean_time(where(own, level=level)) for level in levels)]
        for side, name, own in groups
    ]
    yield table(["Side", "Mean ms in all, erased", *(f"{level}%" for level in levels)], lines)
    yield (
        "The plot and the next table leave out grounding and compiling, which grow with every "
        "erased cell, and the runs that had to be killed before they could report a search. A "
        "search that timed out counts as the whole limit."
    )
    head = "Side", "Solver", "Hardest when erased", "Mean ms of search", "Median effort when solved"
    lines = [
        [side, name, *_hardest(own), len(measured(own)) - len(_searched(own))]
        for side, name, own in groups
    ]
    yield table((*head, "Runs left out"), lines)
