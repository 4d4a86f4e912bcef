"""Each command: from its arguments to a call of the tool."""

import json
import os
from argparse import Namespace
from collections.abc import Callable, Iterable
from contextlib import closing
from dataclasses import asdict
from itertools import islice
from typing import Any

import pyclingo_puzzles as pz

from ..batches import Task, run
from ..formats.common import Hints
from ..kinds.detect import FULL
from ..options import as_puzzle, make_job
from ..puzzle import Puzzle, PuzzleError
from ..results import Failure
from .calling import options, puzzles_in, read, workers
from .report import Report

_WALKSAT = ("seed", "noise", "flips", "restarts")
# The arguments that go to each command's function under the same name.
_OWN = {
    "solve": ("limit", "connectivity", "stats", "engine", "sat_model", *_WALKSAT),
    "count": ("limit", "connectivity", "stats"),
    "candidates": ("up_to",),
    "steps": ("next", "up_to"),
}
_BY_ENDING = {".lp": "asp", ".jsonl": "json", ".json": "json"}


def report_all(results: Iterable[Any], report: Report, given: dict[str, Any]) -> None:
    shared = {key: given[key] for key in ("encodings", "timeout") if key in given}
    with closing(results):  # type: ignore[type-var]
        for result in results:
            report.add(result, **shared)


def each_puzzle(arguments: Namespace, report: Report) -> None:
    given = options(arguments, *_OWN.get(arguments.command, ()))
    if given.get("engine") != "walksat" and (stray := [name for name in _WALKSAT if name in given]):
        raise PuzzleError(f"--{stray[0]} is for --engine walksat")
    tool = getattr(pz, arguments.command)
    if arguments.only_valid:
        from ..tools.check import verdict as tool
    report_all(run(Task(tool, given), read(arguments), **workers(arguments)), report, given)


def _with_rules(puzzle: Puzzle, **given: Any) -> Puzzle:
    plain = not (
        puzzle.rules or puzzle.const or puzzle.clues or "rules" in given or "const" in given
    )
    return as_puzzle(puzzle, given) if plain else make_job(puzzle, given).puzzle  # type: ignore[arg-type]


def _only_solution(puzzle: Puzzle, **given: Any) -> pz.SolveResult:
    result = pz.solve(puzzle, **given)
    if result.status == "multiple":
        raise PuzzleError("it has several solutions; 'solve --to FORMAT' writes one of them")
    return result


def convert(arguments: Namespace, report: Report) -> None:
    if not report.to:
        raise PuzzleError("say which format to write with --to")
    if arguments.connectivity:
        arguments.const = [*(arguments.const or ()), ("connectivity", arguments.connectivity)]
    given = options(arguments)
    tool: Callable[..., object] = _only_solution if arguments.solution else _with_rules
    where = workers(arguments) if arguments.solution else {}
    report_all(run(Task(tool, given), read(arguments), **where), report, given)


def generate(arguments: Namespace, report: Report) -> None:
    from ..formats import shading
    from ..tools.generate import new_seed, stream
    from ..tools.generating.attempt import GaveUp

    own = "size", "seed", "grade", "symmetry", "givens", "effort", "fewest_numbers"
    given = options(arguments, *own)
    if arguments.from_:
        start, *more = islice(puzzles_in([arguments.from_], Hints(full=FULL)), 2)
        if isinstance(start, Failure) or more:
            raise PuzzleError(getattr(start, "message", f"{arguments.from_} holds several puzzles"))
        given["from_"] = start
        report.warn(start.name, start.warnings)
    if arguments.shading:
        given["shading"] = shading.load(arguments.shading)
    given.setdefault("seed", new_seed())
    report.progress.total = arguments.count
    try:
        results = stream(arguments.made, arguments.count, workers(arguments), **given)
        if arguments.seed is None:
            report.progress.say(f"seed: {given['seed']}")
        report_all(results, report, given)
    except GaveUp as error:
        report.fall_short(str(error), error.timed_out)


def _book(arguments: Namespace, report: Report) -> None:
    from .book import run

    run(arguments, report)


def _edit(arguments: Namespace, report: Report) -> None:
    from .edit import run

    run(arguments, report)


def rules(arguments: Namespace, report: Report) -> None:
    found = pz.rules(encodings=arguments.encodings, copy=arguments.copy)
    if arguments.copy:
        report.progress.say(f"copied; edit the files, then use --encodings {arguments.copy}")
    elif arguments.json:
        report.output.write("".join(json.dumps(asdict(rule)) + "\n" for rule in found))
    else:
        from ..render.listing import rule_lines

        report.output.show(rule_lines(found, report.output.room))


def format_from_ending(arguments: Namespace) -> None:
    """`-o puzzle.svg` says which format is wanted."""
    ending = os.path.splitext(arguments.output or "")[1].lower()
    if arguments.json and arguments.to not in (None, "json"):
        raise PuzzleError(f"--json and --to {arguments.to} ask for different formats")
    if arguments.command in ("solve", "convert", "generate") and not arguments.to:
        named = ending[1:] if ending in (".svg", ".pdf", ".cnf", ".singles") else None
        arguments.to = _BY_ENDING.get(ending, named)


SPECIAL: dict[str, Callable[[Namespace, Report], None]] = {
    "generate": generate,
    "convert": convert,
    "book": _book,
    "edit": _edit,
    "rules": rules,
}
