"""The options that every tool takes, and turning a call's arguments into a job."""

import os
from collections.abc import Iterable, Mapping
from dataclasses import replace
from typing import Any, TypedDict

from .engine import Clock, Job, Workbench
from .kinds import Kind, kind_named
from .kinds.detect import detect
from .puzzle import Puzzle, PuzzleError, as_grid, cell_name, givens
from .results import Result
from .rulebook.library import Library, library_for
from .rulebook.program import Program, active_rules, program_of
from .rulebook.tags import nearest
from .rulebook.vocabulary import SIGN, clue_name
from .storage import StrPath as StrPath

PuzzleLike = Puzzle | Result | Iterable[Iterable[int]]
USUAL_TIMEOUT = 600  # seconds for one puzzle, so that nothing runs for ever unasked
WORKBENCH = Workbench()
"""The one that calls share, so that a loop over puzzles finds its solver warm."""


class Options(TypedDict, total=False):
    """The keyword arguments that all tools share."""

    kind: StrPath | None
    rules: Iterable[StrPath] | StrPath
    const: Mapping[str, int | str] | None
    encodings: StrPath | Library | None
    timeout: float | None
    threads: int
    clingo: Iterable[str] | str


_KNOWN = frozenset(Options.__annotations__)


def whole(name: str, value: Any, least: int = 0, most: int = 2**31 - 1) -> int:
    if isinstance(value, bool) or not isinstance(value, int) or not least <= value <= most:
        raise PuzzleError(f"{name} must be a whole number from {least} to {most}, not {value!r}")
    return value


def as_library(encodings: StrPath | Library | None) -> Library:
    if not isinstance(encodings, (str, os.PathLike, Library, type(None))):
        raise PuzzleError(f"encodings must be a folder or an .lp file, not {encodings!r}")
    return encodings if isinstance(encodings, Library) else Library(encodings)


def applied(puzzle: PuzzleLike, options: Options, full: str | None = None) -> Puzzle:
    if not _KNOWN.issuperset(options):
        raise TypeError(f"unexpected keyword argument {min(set(options) - _KNOWN)!r}")
    kind = options.get("kind")
    kind = os.fspath(kind) if isinstance(kind, os.PathLike) else kind
    if isinstance(puzzle, Result):
        puzzle = puzzle.source
    if not isinstance(puzzle, Puzzle):
        if isinstance(puzzle, (str, bytes, os.PathLike)):
            raise PuzzleError("expected a puzzle or rows; for text or a file, use parse or load")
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
    return puzzle


def resolved(
    puzzle: PuzzleLike, options: Options, full: str | None = None
) -> tuple[Puzzle, Kind, Library]:
    """The puzzle with the call's kind, rules, constants and encodings, and what those name."""
    puzzle, encodings = applied(puzzle, options, full), options.get("encodings")
    if encodings is None and isinstance(puzzle.kind, str):
        files = library_for(puzzle.encodings, puzzle.kind, *puzzle.rules)
    else:
        files = as_library(encodings).unless_named(puzzle.encodings)
    if files.encodings != puzzle.encodings:
        puzzle = replace(puzzle, encodings=files.encodings)
    kind = kind_named(puzzle.kind, files)
    if kind.name != puzzle.kind:
        puzzle = replace(puzzle, kind=kind.name)
    kind.validate(puzzle)
    return puzzle, kind, files


def as_puzzle(puzzle: PuzzleLike, options: Options) -> Puzzle:
    return resolved(puzzle, options)[0]


def tuning_of(options: Options) -> tuple[str, ...]:
    if not (given := options.get("clingo")):
        return ()
    from .engine.solving.tuning import checked

    try:
        words = tuple(" ".join([given] if isinstance(given, str) else given).split())
    except TypeError:
        raise PuzzleError(
            "clingo must be a list of options, such as ['--heuristic=Vsids']"
        ) from None
    checked(words)
    return words


def clock_of(options: Options) -> Clock:
    timeout = options.get("timeout", USUAL_TIMEOUT)
    if timeout is not None and not (isinstance(timeout, (int, float)) and timeout >= 0):
        raise PuzzleError(f"timeout must be a number of seconds, not {timeout!r}")
    return Clock(timeout)


def program_for(
    puzzle: Puzzle, kind: Kind, files: Library, strict: bool = True, tuning: tuple[str, ...] = ()
) -> Program:
    sources = files.sources(puzzle.kind, active_rules(puzzle, files))
    const = puzzle.const if type(puzzle.const) is tuple else tuple(map(tuple, puzzle.const))
    return program_of(sources, *kind.signatures, const, strict, tuning)


def make_job(
    puzzle: PuzzleLike, options: Options, full: str | None = None, strict: bool = True
) -> Job:
    """Without `strict`, constants stay that only solve and count can cope with."""
    job = unfinished_job(puzzle, options, full, strict)
    if job.kind.needs_regions and not job.puzzle.regions:
        raise PuzzleError(
            f"a {job.kind.title} is played on regions, but this one has no 'regions:'"
        )
    if job.kind.needs_regions and job.program.given not in job.program.reads:
        for cell, value in givens(job.puzzle.grid):
            raise PuzzleError(
                f"{cell_name(cell)} holds {value}, but a {job.kind.title} has no numbers in its "
                "cells; the 'rules' command shows how its clues are typed"
            )
    return job


def unfinished_job(
    puzzle: PuzzleLike, options: Options, full: str | None = None, strict: bool = True
) -> Job:
    """For a puzzle that is still being made, and so may lack its regions."""
    puzzle, kind, files = resolved(puzzle, options, full)
    clock, program = clock_of(options), program_for(puzzle, kind, files, strict, tuning_of(options))
    if program.stated or puzzle.assumed:
        unset = (pair for pair in program.stated.items() if pair[0] not in dict(puzzle.const))
        puzzle = replace(puzzle, assumed=tuple(sorted(unset)))
    threads = whole("threads", options["threads"], 1, 64) if "threads" in options else 1
    job = Job(puzzle, kind, files, program, WORKBENCH, clock, threads)
    for rule, clue in {clue.rule: clue for clue in puzzle.clues}.items():
        if constant := program.parsed.constants.get(clue_name(rule)):
            raise PuzzleError(
                f"'{clue}': {constant.place} makes its name a #const, so call the clue otherwise"
            )
        if not program.readers_of_clue(rule):
            why = f"no rule reads the clue '{clue}'"
            if rule not in files.names("rules"):
                near = nearest(rule, [*program.clue_names, *files.names("rules")], 0.6)
                advice = f"correct its name (to {near}?)" if near else "correct its name"
                raise PuzzleError(
                    f"{why}: {advice}, or add a rule file that uses clue(I,{clue_name(rule)})"
                )
            job.warn(f"{files.rule(rule).path}: no rule reads {rule} clues, so they have no effect")
    for clue in puzzle.clues:
        if (form := program.clue_forms.get(clue.rule)) and (fault := form.fault(clue)):
            raise PuzzleError(f"'{clue}': {fault}, as in '{form.typed}'")
    for predicate, grid in (program.given, puzzle.grid), (("region", 2), puzzle.regions):
        if predicate not in program.reads and grid and any(map(any, grid)):
            name = predicate[0]
            job.warn(
                f"{program.sources[0].path}: no rule reads {name}/2, so {name}s have no effect"
            )
    if puzzle.signs and SIGN not in program.reads:
        job.warn(f"{program.sources[0].path}: no rule reads sign/2, so signs have no effect")
    if puzzle.box and ("box", 2) not in program.reads:
        job.warn(f"{program.sources[0].path}: no rule reads box/2, so the box shape has no effect")
    return job
