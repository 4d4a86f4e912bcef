"""Classic 9x9 Sudoku by qqwing. It prints one solution and a count, so a second comes as []."""

import subprocess

from . import find_program
from .task import Flat, Task


def solve_all(tasks: list[Task], limit: int) -> list[list[Flat]]:
    """One process for the whole list, as its users run it."""
    text = "".join("".join(map(str, task.numbers)) + "\n" for task in tasks)
    command = [find_program("qqwing") or "qqwing", "--solve", "--count-solutions", "--one-line"]
    output = subprocess.run(command, input=text, capture_output=True, text=True, check=True).stdout
    answers: list[list[Flat]] = []
    for line in output.splitlines():
        if line.isdigit():
            answers.append([list(map(int, line))])
        elif line.startswith("Puzzle"):  # "has no solution", or "is not possible"
            answers.append([])
        elif line.startswith("There are") and answers[-1] and limit > 1:
            answers[-1].append([])
    return answers


def solve(task: Task, limit: int) -> list[Flat]:
    return solve_all([task], limit)[0]
