"""Whether a grid solves a puzzle, by the plain rules and with no search."""

from .task import NEIGHBOR_RULES, Flat, Task, houses, neighbors, pieces, twins


def solves(task: Task, grid: Flat) -> bool:
    if len(grid) != len(task.numbers):
        return False
    return _hitori(task, grid) if task.kind == "hitori" else _sudoku(task, grid)


def _hitori(task: Task, shaded: Flat) -> bool:
    beside = neighbors(task.rows, task.columns)
    return (
        all(sum(not shaded[cell] for cell in group) <= 1 for group in twins(task))
        and not any(shaded[a] and shaded[b] for a, others in enumerate(beside) for b in others)
        and len(pieces(beside, shaded)) == 1
    )


def _sudoku(task: Task, grid: Flat) -> bool:
    digits = set(range(1, task.rows + 1))
    return (
        all(given in (0, digit) for given, digit in zip(task.numbers, grid))
        and all({grid[cell] for cell in house} == digits for house in houses(task.rows))
        and all(
            any(NEIGHBOR_RULES[rule](grid[cell], grid[other]) for other in others)
            for rule in task.rules
            for cell, others in enumerate(neighbors(task.rows, task.rows))
        )
    )
