"""The compare command."""

from argparse import Namespace
from typing import Any

from ..formats import records
from ..puzzle import Puzzle, PuzzleError
from ..render import comparison
from ..results import Failure, RaceTotals
from ..tools.compare import comparisons
from .calling import hints_of, options, puzzles_in
from .report import BAD_INPUT, NEGATIVE, OUT_OF_TIME, Report

_CODES = {"error": BAD_INPUT, "differs": NEGATIVE, "unknown": OUT_OF_TIME}


def _puzzles(arguments: Namespace, report: Report) -> list[Puzzle]:
    found = []
    for item in puzzles_in(arguments.puzzles, hints_of(arguments)) if arguments.puzzles else ():
        if isinstance(item, Failure):
            raise PuzzleError(item.message)
        report.warn(item.name, item.warnings)
        found.append(item)
    return found


def run(arguments: Namespace, report: Report) -> None:
    first, *others = arguments.sides
    if not others:
        raise PuzzleError("name at least two sides, as in: compare sudoku my-sudoku.lp")
    given: Any = {**options(arguments, "clingo"), "kind": arguments.kind}
    report.progress.total, laps = len(others), list[RaceTotals]()
    for result in comparisons(first, others, arguments.size, _puzzles(arguments, report), given):
        report.progress.done += 1
        report.warn(result.name, result.warnings)
        if result.status in _CODES:
            report.codes.add(_CODES[result.status])
        elif result.timed_out:
            report.codes.add(OUT_OF_TIME)
        if result.status == "error":
            report.progress.say(f"error: {result.message}")
        laps += (lap for lap in result.race if not any(lap is known for known in laps))
        with report.progress.cleared():
            if arguments.json:
                report.output.write(records.write(result), result.name)
            elif result.status != "error":
                report.output.show(comparison.lines(result, report.output.room), result.name)
    if NEGATIVE in report.codes:  # a difference is an answer, whatever else ran out of time
        report.codes.discard(OUT_OF_TIME)
    if laps and not arguments.json:
        with report.progress.cleared():
            report.output.show(comparison.race_lines(laps), "race")
