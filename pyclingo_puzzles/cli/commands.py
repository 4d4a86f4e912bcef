"""Each command: from its arguments to a call of the tool."""

import json
import os
from argparse import Namespace
from collections.abc import Callable
from dataclasses import asdict
from typing import Any

import pyclingo_puzzles as pz

from .. import decoding
from ..batches import Task, run
from ..options import as_puzzle, make_job, tuning_of
from ..puzzle import Puzzle, PuzzleError
from ..storage import read_bytes
from .calling import options, read, workers
from .report import Report, report_all

_WALKSAT = ("seed", "noise", "flips", "restarts")
# The arguments that go to each command's function under the same name.
_OWN = {
    "solve": ("limit", "connectivity", "stats", "show", "engine", "sat_model", *_WALKSAT),
    "count": ("limit", "connectivity", "stats"),
    "candidates": ("up_to",),
    "steps": ("next", "nudge", "up_to"),
}
_BY_ENDING = {".lp": "asp", ".jsonl": "json", ".json": "json"}


def _text_of(path: str) -> str:
    try:
        return decoding.decode(read_bytes(path, megabytes=16))
    except (OSError, UnicodeError) as error:
        raise PuzzleError(f"{path}: {decoding.reason(error)}") from None


def each_puzzle(arguments: Namespace, report: Report) -> None:
    given = options(arguments, "clingo", *_OWN.get(arguments.command, ()))
    tuning_of(given)  # type: ignore[arg-type]  # a bad one is one message, not one a puzzle
    if given.get("engine") != "walksat" and (stray := [name for name in _WALKSAT if name in given]):
        raise PuzzleError(f"--{stray[0]} is for --engine walksat")
    tool = getattr(pz, arguments.command)
    if path := getattr(arguments, "answer", None):
        if arguments.only_valid:
            raise PuzzleError("--only-valid filters grids, and --answer marks one: choose one")
        given["solution"] = _text_of(path)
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


def _generate(arguments: Namespace, report: Report) -> None:
    from .generate_command import run

    run(arguments, report)


def _book(arguments: Namespace, report: Report) -> None:
    from .book_command import run

    run(arguments, report)


def _compare(arguments: Namespace, report: Report) -> None:
    from .compare_command import run

    run(arguments, report)


def _edit(arguments: Namespace, report: Report) -> None:
    from .edit_command import run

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
        named = (
            ending[1:] if ending in (".svg", ".pdf", ".png", ".html", ".cnf", ".singles") else None
        )
        arguments.to = _BY_ENDING.get(ending, named)


SPECIAL: dict[str, Callable[[Namespace, Report], None]] = {
    "generate": _generate,
    "convert": convert,
    "book": _book,
    "compare": _compare,
    "edit": _edit,
    "rules": rules,
}
