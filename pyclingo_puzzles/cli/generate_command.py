"""The generate command."""

from argparse import Namespace
from collections.abc import Callable
from itertools import islice
from typing import Any

from ..formats import shading
from ..formats.common import Hints
from ..kinds import kind_as_typed
from ..kinds.detect import FULL
from ..puzzle import PuzzleError
from ..results import GRADES, Failure
from ..tools.generate import new_seed, stream
from ..tools.generating.attempt import GaveUp
from ..tools.generating.symmetry import SYMMETRIES
from .calling import options, puzzles_in, workers
from .report import Report, report_all


def add_arguments(add: Callable[..., Any], number: Callable[[int], Any]) -> None:
    add(
        "made",
        type=kind_as_typed,
        metavar="KIND",
        help="sudoku, hitori, another kind that 'rules' lists, or FILE.lp",
    )
    add("--size", metavar="N|RxC", help="the side, or rows x columns (default: the kind's usual)")
    add("--count", type=number(1), default=1, metavar="K", help="how many to make (default 1)")
    add("--seed", type=int, metavar="S", help="to get the same puzzles again (default: a new one)")
    add("--grade", choices=GRADES, help="only puzzles of this grade")
    add(
        "--clue",
        action="append",
        dest="clues",
        metavar="RULE",
        help="also invent clues of this rule, such as cage, thermometer or jigsaw; repeatable",
    )
    text = f"of the givens and clues: {', '.join(SYMMETRIES)}"
    add("--symmetry", choices=SYMMETRIES, metavar="NAME", help=text)
    add("--givens", type=number(0), metavar="N", help="exactly this many givens")
    add("--from", dest="from_", metavar="FILE", help="keep this puzzle, and add to it until unique")
    text = "how hard to try to drop each given or clue, in solver conflicts"
    add("--effort", type=number(1), metavar="N", help=text)
    add("--shading", metavar="FILE", help="Hitori: number this shading, drawn with # and .")
    add("--fewest-numbers", action="store_true", help="Hitori: use the smallest range of numbers")


def run(arguments: Namespace, report: Report) -> None:
    own = "size", "seed", "grade", "symmetry", "givens", "effort", "fewest_numbers", "clues"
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
