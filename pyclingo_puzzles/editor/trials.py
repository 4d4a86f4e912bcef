"""Which values a clue could have. Each is put into the puzzle, and the rules decide."""

import time
from collections.abc import Iterator
from dataclasses import replace
from random import Random
from typing import NamedTuple

from ..board import Answer
from ..engine import Job
from ..engine.solving.picking import describe
from ..options import make_job
from ..puzzle import Clue, Entry, Puzzle, PuzzleError, givens
from ..rulebook.clue_forms import ClueForm
from .toolbox import tools

_BUDGETS = 300, 10_000, None  # conflicts
_MOST = 300  # values to try
_HURRY = 2  # seconds


class Choices(NamedTuple):
    possible: tuple[int, ...]
    """Those with which the puzzle has a solution."""
    undecided: tuple[int, ...]
    tried_to: int | None
    """Above this, only some numbers are tried. None if there are no others."""


class Trials:
    """Remembers the last clue's answers, which do not depend on the value that it has now."""

    def __init__(self) -> None:
        self._about: object = None
        self._answers: dict[int, bool | None] = {}
        self._asked: dict[int, int] = {}
        """How many of the budgets each value has had."""
        self._tried_to: int | None = None

    def run(self, job: Job, clue: Clue, hurried: bool) -> Iterator[Choices]:
        """Yields after each answer. If `hurried`, it leaves what is slow undecided."""
        tool = tools(job.puzzle, job.library).get(clue.rule)
        if not (tool and tool.value) or (tool.several and tool.shape == "line"):  # a list in order
            return
        rest = replace(
            job.puzzle,
            clues=tuple(x for x in job.puzzle.clues if x != clue),
            marks=(),
            side_marks=(),
        )
        if (about := (job.library, rest, clue.rule, clue.cells)) != self._about:
            with job.workbench.open(_with(job, rest)):
                pass  # a fault in the rest would make every value look impossible
            values, tried_to = _worth_trying(job, rest, clue, tool)
            self._about, self._tried_to = about, tried_to
            self._answers, self._asked = dict.fromkeys(values), dict.fromkeys(values, 0)
        yield self._choices()
        late = time.monotonic() + _HURRY
        for turn, budget in enumerate(_BUDGETS[:1] if hurried else _BUDGETS):
            for value, answer in self._answers.items():
                if hurried and time.monotonic() > late:
                    return
                if answer is None and self._asked[value] <= turn:
                    with_value = _with(job, rest, replace(clue, values=(value,)))
                    self._answers[value] = _is_solvable(with_value, budget)
                    self._asked[value] = turn + 1
                    yield self._choices()

    def _choices(self) -> Choices:
        answers = self._answers.items()
        left = tuple(value for value, answer in answers if answer is None)
        return Choices(tuple(value for value, answer in answers if answer), left, self._tried_to)


def _with(job: Job, puzzle: Puzzle, *clues: Clue) -> Job:
    other = make_job(replace(puzzle, clues=(*puzzle.clues, *clues)), {"encodings": job.library})
    other.clock = job.clock
    return other


def _is_solvable(job: Job, budget: int | None) -> bool | None:
    try:
        with job.workbench.open(job) as live:
            refuted = live.refute(budget=budget)
    except PuzzleError:  # the rule calls this value malformed
        return False
    return None if refuted is None else not refuted


def _worth_trying(
    job: Job, rest: Puzzle, clue: Clue, tool: ClueForm
) -> tuple[list[int], int | None]:
    if tool.options:
        return sorted(tool.options), None
    digits, count = job.kind.digits(rest.size), len(clue.cells)
    if tool.shape == "region" and rest.regions:
        numbers = dict(givens(rest.regions))
        count = list(numbers.values()).count(numbers.get(clue.cells[0], 0))
    largest = digits[-1] if digits else max(9, *rest.size) if job.kind.has_givens else 1
    if tool.several and tool.required:  # a list of digits
        return list(range(1, largest + 1)), None
    most = min(largest * count if count > 1 else max(largest, *rest.size), _MOST)
    described = set(_described(job, rest, clue))
    if (tool.required or tool.several) and max(described, default=most + 1) > most:
        most = max(most, min(largest**count, _MOST))  # for all we know, it is a product
    return sorted({*range(most + 1), *described}), most


def _described(job: Job, rest: Puzzle, clue: Clue) -> Iterator[int]:
    """What the clue's own `#program describe` makes of some solutions of the rest."""
    without, bare = _with(job, rest), Clue(clue.rule, clue.cells)
    # Any value will do: the clue is there only to bring its rule.
    describing = replace(_with(job, rest, replace(clue, values=(1,))), puzzle=without.puzzle)
    fillings: dict[tuple[int, ...], Answer] = {}
    with job.workbench.open(without) as live:
        for entry in (
            Entry(cell, value)
            for cell in clue.cells[:3]
            for value in live.domains.get(cell, ())[-3:]
        ):
            for found in live.solutions(1, [entry], _BUDGETS[0])[0]:
                fillings[tuple(sorted(found.grid[r - 1][c - 1] for r, c in clue.cells))] = found
    for answer in fillings.values():
        for true in filter(None, (describe(describing, answer, [bare], Random(0)) or [[]])[0]):
            yield from true.values
