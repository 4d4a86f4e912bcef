"""The book command."""

from argparse import Namespace
from collections.abc import Callable
from contextlib import closing
from typing import Any

from ..publish.book import listing, press_for
from ..publish.books.description import described, is_description
from ..publish.books.plan import PAPERS, PER_PAGE, TITLE, Plan
from ..puzzle import PuzzleError
from ..results import Failure
from .calling import hints_of, options, read, workers
from .report import Report

_SETTINGS = "title", "author", "per_page", "paper", "font", "hints"


def add_arguments(add: Callable[..., Any]) -> None:
    add("--title", metavar="TEXT", help=f"the book's title (default: BOOK.toml's, or {TITLE})")
    add("--author", metavar="TEXT", help="a name for the title page")
    add("--per-page", type=int, choices=PER_PAGE, help="the most puzzles on a page (default 4)")
    add(
        "--paper", metavar="NAME|WxH", help=f"{', '.join(PAPERS)}, or as in 6x9 (inches), 148x210mm"
    )
    add("--font", metavar="FILE.ttf", help="a font for the words, if ours lacks a character")
    add("--hints", action="store_true", default=None, help="add the hardest step of each puzzle")
    add("--cache", default=True, metavar="DIR", help="the folder in which finished work is kept")
    add(
        "--no-cache",
        dest="cache",
        action="store_false",
        help="neither reuse nor keep finished work",
    )


def _plan(arguments: Namespace) -> Plan:
    if not any(map(is_description, arguments.inputs)):
        return listing(read(arguments))
    if len(arguments.inputs) > 1:
        raise PuzzleError("a .toml file describes the whole book: name the other inputs in it")
    return described(arguments.inputs[0], hints_of(arguments))


def run(arguments: Namespace, report: Report) -> None:
    if not arguments.output or report.output.is_folder:
        raise PuzzleError("name a file for the book, as in -o book.pdf")
    given: Any = options(arguments)
    settings = {name: getattr(arguments, name) for name in _SETTINGS}
    press = press_for(_plan(arguments), settings, given, workers(arguments), arguments.cache)
    press.supply.progress = report.progress.tell
    with closing(press.proofs()) as proofs:  # type: ignore[type-var]
        for proof in proofs:
            if isinstance(proof, Failure):
                report.fail(proof)
                continue
            report.warn(proof.name, proof.warnings)
            report.tally["refused" if proof.refusal else "unique"] += 1
            if proof.refusal:
                report.fall_short(f"{proof.name}: {proof.refusal}", proof.timed_out)
    for error in press.stubborn:
        report.fall_short(str(error), error.timed_out)
    if report.codes:
        report.progress.say("no book was written")
        return
    report.output.write(press.bind())
    for warning in press.warnings:
        report.progress.say(f"warning: {warning}")
