"""The book command."""

from argparse import Namespace
from collections.abc import Callable
from contextlib import closing
from typing import Any

from ..batches import Task
from ..batches import run as run_batch
from ..publish.book import PAPERS, PER_PAGE, TITLE, Press, prove
from ..puzzle import PuzzleError
from ..results import Failure
from .calling import options, read, workers
from .report import Report


def add_arguments(add: Callable[..., Any]) -> None:
    add("--title", default=TITLE, metavar="TEXT", help=f"the book's title (default: {TITLE})")
    add("--author", default="", metavar="TEXT", help="a name for the title page")
    add("--per-page", type=int, choices=PER_PAGE, default=4, help="puzzles to a page (default 4)")
    add("--paper", type=str.lower, choices=PAPERS, default="a4", help="default a4; 6x9 is inches")
    add("--font", metavar="FILE.ttf", help="a font for the words, if ours lacks a character")


def run(arguments: Namespace, report: Report) -> None:
    if not arguments.output or report.output.folder:
        raise PuzzleError("name a file for the book, as in -o book.pdf")
    given = options(arguments)
    settings = {k: getattr(arguments, k) for k in ("title", "author", "per_page", "paper", "font")}
    press, proofs = Press(given["encodings"], **settings), []
    results = run_batch(Task(prove, given), read(arguments), **workers(arguments))
    with closing(results):  # type: ignore[type-var]
        for proof in results:
            report.progress.done += 1
            if isinstance(proof, Failure):
                report.fail(proof)
                continue
            report.warn(proof.name, proof.warnings)
            report.tally["refused" if proof.refusal else "unique"] += 1
            if proof.refusal:
                report.fall_short(f"{proof.name}: {proof.refusal}", proof.timed_out)
            else:
                proofs.append(proof)
    if len(proofs) < report.progress.done:
        report.progress.say("no book was written")
        return
    report.output.write(press.bind(proofs))
    for path, warning in press.warnings.items():
        report.progress.say(f"warning: {path}: {warning}")
