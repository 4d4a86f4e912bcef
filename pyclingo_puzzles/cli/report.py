"""Write each result as it arrives, and keep the tally that decides the exit status."""

import argparse
import os
from collections import Counter
from collections.abc import Iterable
from contextlib import closing
from dataclasses import replace
from typing import Any

from ..board import Answer
from ..engine import OutOfTime
from ..formats import records
from ..formats.writing import FORMATS
from ..publish import display
from ..publish.convert import converted
from ..puzzle import Puzzle, PuzzleError
from ..render.notes import board_of
from ..results import Failure, Result, Solved
from .destinations import File, Stream
from .output import Output
from .overwriting import lost_in_place, protect_inputs
from .progress import Progress

INTERRUPTED, BAD_INPUT, OUT_OF_TIME, NEGATIVE = 130, 2, 3, 1
_REMEMBERED = 1000  # distinct messages
_ENDINGS = {None: ".txt", "text": ".txt"}


def _is_placed(message: str) -> bool:
    """Whether it names a place in the rules."""
    return ".lp:" in message or message.startswith("<text ")


class Report:
    def __init__(self, arguments: argparse.Namespace, progress: Progress) -> None:
        self.arguments, self.progress = arguments, progress
        self.to: str | None = "json" if arguments.json else arguments.to
        ending = (
            FORMATS[self.to].ending if self.to in FORMATS else _ENDINGS.get(self.to, f".{self.to}")
        )
        path = None if arguments.output == "-" else arguments.output
        self._in_place = protect_inputs(arguments, path, self.to in FORMATS)
        self.output = Output(path, ending)
        self.tally: Counter[str] = Counter()
        self.codes: set[int] = set()
        self._short = False
        self._said: Counter[str] = Counter()

    def _once(self, key: str, message: str) -> None:
        if key not in self._said:
            self.progress.say(message)
        if key in self._said or len(self._said) < _REMEMBERED:
            self._said[key] += 1

    def warn(self, name: str, warnings: tuple[str, ...]) -> None:
        for text in warnings:
            self._once(text, f"warning: {text}" if _is_placed(text) else f"warning: {name}: {text}")

    def fail(self, failure: Failure) -> None:
        self.codes.add(BAD_INPUT)
        self.tally["error"] += 1
        placed = failure.message.startswith(failure.name) or _is_placed(failure.message)
        prefix = "" if placed else f"{failure.name}: "
        # A fault in the rules or options would be the same for every puzzle: say it once.
        general = _is_placed(failure.message) or any(
            word in failure.message for word in ("constant", "-o FOLDER")
        )
        self._once(
            (prefix if not general else "") + failure.message, f"error: {prefix}{failure.message}"
        )
        if self.to == "json":
            self.output.write(records.write(failure), failure.name)

    def fall_short(self, reason: str, timed_out: bool) -> None:
        """The request was sound, but could not be met in full."""
        self.progress.say(f"error: {reason}")
        self.codes.add(OUT_OF_TIME if timed_out else NEGATIVE)
        self._short = True

    def add(self, item: Puzzle | Result | Failure, **options: Any) -> None:
        self.progress.done += 1
        if isinstance(item, Failure):
            self.fail(item)
            return
        self.warn(item.name, item.warnings)
        try:
            with self.progress.cleared():
                if isinstance(item, Puzzle):
                    self.write(item, None, **options)
                else:
                    self._result(item, options)
        except PuzzleError as error:
            self.fail(Failure(item.name, str(error)))
            return
        except OutOfTime:
            self.fall_short(f"{item.name}: time ran out while writing it", timed_out=True)
            return
        self.tally[item.status if isinstance(item, Result) else "written"] += 1

    def _result(self, result: Result, options: dict[str, Any]) -> None:
        unproved = self.arguments.require_unique and result.status != "unique"
        if result.timed_out:
            self.codes.add(OUT_OF_TIME)
        elif result.status in ("none", "broken") or unproved:
            self.codes.add(NEGATIVE)
        if self.arguments.only_valid and result.status != "valid":
            return
        if self.to == "json":
            self.output.write(records.write(result), result.name)
        elif self.arguments.only_valid:
            line = result.source.line
            self.output.write(line + "\n" if line else converted(result.source, "instance"))
        elif not self.to:
            self.output.show(display.lines(result, self.output.room), result.name)
        elif self.arguments.command == "generate":
            self.write(self._held(result.source), None, **options)
        elif isinstance(result, Solved):
            if result.status != "unique":
                self.warn(result.name, (f"the status of {result.name} is {result.status}",))
            shown = result.answers(board_of(result.source))
            for solution in shown[:1] if self.arguments.limit is None else shown:
                self.write(self._held(result.source), solution, **options)

    def _held(self, puzzle: Puzzle) -> Puzzle:
        """Lists of bare grids are what people make under one rule, so that is only a warning."""
        if self.to in ("line", "rows") and puzzle.rules:
            lost = ", ".join(puzzle.rules)
            self._once(lost, f"warning: the {self.to} format does not record the rules: {lost}")
            return replace(puzzle, rules=(), const=())
        return puzzle

    def write(self, puzzle: Puzzle, solution: Answer | None, **options: Any) -> None:
        to, path = self.to or "instance", self.output.path
        folder = path if self.output.is_folder or not path else os.path.dirname(path)
        if puzzle.encodings and to in FORMATS and to not in ("instance", "json", "asp"):
            self._once(to, f"warning: the {to} format does not record the encodings")
        between = FORMATS[to].between if to in FORMATS else {"text": "\n"}.get(to)
        self.output.write(converted(puzzle, to, solution, folder, **options), puzzle.name, between)

    def _finish(self, file: File, whole: bool) -> None:
        def loss(new: str) -> str:
            return lost_in_place(self.arguments, file.path, new) if self._in_place else ""

        if not self.output.written and not (whole and self.arguments.only_valid):
            file.discard()
            return
        try:
            if whole or not (os.path.exists(file.path) or file.failed):
                file.put_in_place(loss)
            else:
                self.progress.say(file.keep_aside())
        except PuzzleError as error:
            self.progress.say(f"error: {error}")
            self.codes.add(BAD_INPUT)

    def close(self, finished: bool) -> int:
        failed = self.tally["error"]
        whole = (
            finished
            and not self._short
            and (not failed or (self.to == "json" and self.tally.total() > failed))
        )
        match self.output.destination:
            case File() as file:
                self._finish(file, whole)
            case Stream() as stream:
                stream.close()
        if self.tally.total() > 1:
            counts = ", ".join(
                f"{number:,} {status}" for status, number in self.tally.most_common()
            )
            self.progress.say(f"{self.tally.total():,} puzzles: {counts}")
        return next((code for code in (BAD_INPUT, OUT_OF_TIME, NEGATIVE) if code in self.codes), 0)


def report_all(results: Iterable[Any], report: Report, given: dict[str, Any]) -> None:
    shared = {key: given[key] for key in ("encodings", "timeout") if key in given}
    with closing(results):  # type: ignore[type-var]
        for result in results:
            report.add(result, **shared)
