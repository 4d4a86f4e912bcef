"""The options that every tool takes, and turning a call's arguments into a job."""

import os
from collections.abc import Iterable, Mapping
from dataclasses import replace
from typing import Any, TypedDict

from ..engine import library
from ..engine.clock import Clock
from ..engine.job import Job
from ..engine.library import Library, is_file_name
from ..engine.program import parse
from ..kinds import kind_named
from ..kinds.detect import detect
from ..puzzle import Puzzle, PuzzleError, as_grid
from ..results import Result

PuzzleLike = Puzzle | Result | Iterable[Iterable[int]]
StrPath = str | os.PathLike[str]


class Options(TypedDict, total=False):
    """The keyword arguments that all tools share."""

    kind: str | None
    rules: Iterable[StrPath] | StrPath
    const: Mapping[str, int | str] | None
    encodings: StrPath | Library | None
    timeout: float | None
    threads: int


_KNOWN = frozenset(Options.__annotations__)


def whole(name: str, value: Any, least: int = 0, most: int = 2**31 - 1) -> int:
    if isinstance(value, bool) or not isinstance(value, int) or not least <= value <= most:
        raise PuzzleError(f"{name} must be a whole number from {least} to {most}, not {value!r}")
    return value


def as_puzzle(puzzle: PuzzleLike, options: Options, full: str | None = None) -> Puzzle:
    """The puzzle with the call's kind, rules and constants applied."""
    if not _KNOWN.issuperset(options):
        raise TypeError(f"unexpected keyword argument {min(set(options) - _KNOWN)!r}")
    kind = options.get("kind")
    if isinstance(puzzle, (str, bytes, os.PathLike)):
        raise PuzzleError("expected a puzzle or rows; for text or a file, use parse or load")
    if isinstance(puzzle, Result):
        puzzle = puzzle.source
    if not isinstance(puzzle, Puzzle):
        grid = as_grid(puzzle)
        puzzle = Puzzle(kind or detect(grid, full), grid)
    elif kind and kind != puzzle.kind:
        puzzle = replace(puzzle, kind=kind)
    if type(puzzle.grid) is not tuple:
        puzzle = replace(puzzle, grid=as_grid(puzzle.grid))
    if rules := options.get("rules"):
        listed = [rules] if isinstance(rules, (str, os.PathLike)) else rules
        try:
            names = tuple(dict.fromkeys([*puzzle.rules, *(os.fspath(x) for x in listed)]))
        except TypeError:
            raise PuzzleError("rules must be a list of rule names or .lp files") from None
        puzzle = replace(puzzle, rules=names)
    if const := options.get("const"):
        if not isinstance(const, Mapping):
            raise PuzzleError("const must map names to values, as in {'gap': 5}")
        merged = dict(puzzle.const) | {str(name): str(value) for name, value in const.items()}
        puzzle = replace(puzzle, const=tuple(sorted(merged.items())))
    kind_named(puzzle.kind).validate(puzzle)
    return puzzle


def library_for(puzzle: Puzzle, options: Options) -> Library:
    encodings = options.get("encodings")
    if isinstance(encodings, Library):
        return encodings
    if encodings is None and not any(map(is_file_name, puzzle.rules)):
        return library.shipped()
    return Library(encodings)  # a user's files are read at every call, so edits count at once


def active_rules(puzzle: Puzzle, files: Library) -> tuple[str, ...]:
    """The puzzle's rules, and those that its clues call for."""
    if not puzzle.clues:
        return tuple(puzzle.rules)
    called = [clue.rule for clue in puzzle.clues if clue.rule in files.names("rules")]
    return tuple(dict.fromkeys([*puzzle.rules, *called]))


def make_job(
    puzzle: PuzzleLike, options: Options, full: str | None = None, as_asked: bool = False
) -> Job:
    """`as_asked` keeps constants that only solve and count can cope with."""
    puzzle = as_puzzle(puzzle, options, full)
    timeout = options.get("timeout")
    if timeout is not None and not (isinstance(timeout, (int, float)) and timeout >= 0):
        raise PuzzleError(f"timeout must be a number of seconds, not {timeout!r}")
    clock, files = Clock(timeout), library_for(puzzle, options)
    program = parse(files.sources(puzzle.kind, active_rules(puzzle, files)))
    threads = whole("threads", options["threads"], 1, 64) if "threads" in options else 1
    const = (
        puzzle.const if as_asked or not program.constants else program.for_other_tools(puzzle.const)
    )
    for clue in puzzle.clues:
        if clue.rule not in files.names("rules") and not program.mentions(
            clue.rule.replace("-", "_")
        ):
            raise PuzzleError(
                f"no rule reads the clue '{clue}': correct its name, or add a rule file "
                f"that uses clue(I,{clue.rule.replace('-', '_')})"
            )
    return Job(puzzle, files, program, clock, const, threads)
