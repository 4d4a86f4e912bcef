"""A small worked example for any set of rules."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import islice
from typing import Unpack

from ...engine import Job
from ...formats import records
from ...options import Options, make_job
from ...puzzle import Puzzle, PuzzleError
from ...results import GRADES
from ...rulebook.program import active_rules
from ...tools.generate import Request, generate
from ...tools.generating.recipe import JIGSAW
from ...tools.solve import solve
from ...tools.steps import steps
from .supply import Finding, in_words

_SEEDS, _LARGEST = 2, 10
_PATIENCE = 5.0  # seconds for one puzzle
_LONGEST_START = 320  # characters


def _shape(job: Job) -> object:
    """What an example must share with the puzzles that it stands for."""
    puzzle = job.puzzle
    return {*active_rules(puzzle, job.library)}, job.kind.variation(puzzle), bool(puzzle.clues)


def _candidates(job: Job) -> Iterator[Puzzle]:
    puzzle, side = job.puzzle, min(job.puzzle.size)
    if job.kind.example:
        yield Puzzle(puzzle.kind, job.kind.example, const=puzzle.const, encodings=puzzle.encodings)
    shown = {clue.rule for clue in puzzle.clues}
    rules = active_rules(puzzle, job.library)
    clues = [rule for rule in rules if shown & {rule, *job.library.rule(rule).clues}]
    request: Request = {
        "rules": [rule for rule in rules if rule not in clues],
        "clues": [*clues, JIGSAW] if puzzle.regions and job.kind.variation(puzzle) else clues,
        "const": dict(puzzle.const),
        "encodings": job.library,
        "timeout": _PATIENCE,
        "seed": -1,  # which no author is likely to use
    }
    sides = [4, 5, 6] if job.kind.has_givens else [5, 6, 4]
    for size in dict.fromkeys([*sides, side] if side <= _LARGEST else sides):
        for grade in GRADES[0], None:
            try:
                asked = request | {"size": size, "grade": grade}
                yield from (
                    result.source for result in generate(puzzle.kind, count=_SEEDS, **asked)
                )
            except PuzzleError as error:  # these rules may allow no such puzzle
                if not grade and getattr(error, "timed_out", False):
                    return  # larger ones would take longer still


def _solved(job: Job, effort: Options) -> Iterator[tuple[Puzzle, tuple[int, ...]]]:
    own = replace(job.puzzle, title="")
    for small in _candidates(job):
        if _shape(make_job(small, effort)) == _shape(job) and small != own:
            # Solved here, since an edited encoding may have another answer or none.
            result = solve(small, **effort)
            answers = result.answers(job.kind.board(small.size))
            if result.status == "unique" and answers[0].drawn():
                yield small, answers[0].values


def examples(puzzle: Puzzle, **options: Unpack[Options]) -> Finding:
    """Other puzzles with the same rules, the best first, with their answers and first steps."""
    job = make_job(puzzle, options)
    effort: Options = {"encodings": job.library, "timeout": _PATIENCE}
    found = []
    for small, solution in islice(_solved(job, effort), _SEEDS):
        bare = replace(small, rules=(), const=())
        idle = bool(small.rules) and not small.clues and solve(bare, **effort).status == "unique"
        starts = map(in_words, steps(small, next=True, **effort).steps)
        text = next((text for text in starts if len(text) <= _LONGEST_START), "")
        answer = {"puzzle": records.write(small), "solution": solution, "start": text}
        # The best is small, needs its added rules, and has a short first step.
        found.append(
            ((small.grid != job.kind.example, small.size, idle, not text, len(text)), answer)
        )
    return {"examples": [answer for _, answer in sorted(found, key=lambda pair: pair[0])]}
