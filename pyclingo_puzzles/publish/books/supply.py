"""A book's puzzles, proofs and hints: from the cache if they are there, else worked out."""

import os
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import closing, suppress
from dataclasses import dataclass, replace
from typing import Any, NamedTuple, Unpack

from ...batches import Task, run
from ...batches.task import failure
from ...board import Answer
from ...engine import OutOfTime
from ...formats import records
from ...formats.common import Hints
from ...kinds import kind_of
from ...options import Options, PuzzleLike, as_library, make_job, resolved
from ...puzzle import Puzzle, PuzzleError
from ...render.doubts import misleading
from ...render.scene import scene_of
from ...results import Failure, GradeResult, Step
from ...rulebook.library import is_file_name
from ...tools.generate import stream
from ...tools.grade import graded
from ...tools.steps import walk
from ...tools.walking.course import Course
from .cache import Cache, key

Finding = dict[str, Any]
"""What a tool says of a puzzle, as JSON can hold it."""
_LONGEST_ARGUMENT = 500  # characters
_WORK = {"prove": "proofs and grades", "crux": "hints", "examples": "examples"}
_STAGES = "Early on", "About halfway", "Late on"


class Generated(NamedTuple):
    puzzles: list[Puzzle]
    warnings: list[str]


@dataclass(frozen=True)
class Proof(GradeResult):
    solution: Answer | None = None

    @property
    def answer(self) -> Answer:
        assert self.solution, "only a puzzle with no refusal goes in a book"
        return self.solution

    @property
    def refusal(self) -> str | None:
        """Why this puzzle cannot go in a book."""
        if self.timed_out:
            return "time ran out before it was proved unique and graded"
        reasons = {"none": "it has no solution", "multiple": "it has more than one solution"}
        if self.status != "unique":
            return reasons[self.status]
        return misleading(scene_of(self.source)) or None


def prove(puzzle: Puzzle, **options: Unpack[Options]) -> Finding:
    job = make_job(puzzle, options)
    found = {name: value for name, value in vars(graded(job)).items() if name != "source"}
    if found["status"] != "unique" or found["timed_out"]:
        return found
    with suppress(OutOfTime), job.workbench.open(job) as live:
        for solution in live.solutions(1)[0]:
            return {**found, "solution": solution.values}
    return {**found, "timed_out": True}


def in_words(step: Step) -> str:
    argument = " ".join(step.details)
    return argument if 0 < len(argument) <= _LONGEST_ARGUMENT else step.reason


def crux(puzzle: Puzzle, **options: Unpack[Options]) -> Finding:
    """The hardest step, and how far on that is."""
    path = walk(make_job(puzzle, options), course=(course := Course()))
    text = "Nothing is left to fill in."
    if weights := course.weights:
        at = weights.index(max(weights))
        stage = _STAGES[len(_STAGES) * at // len(weights)] if at else "At the start"
        text = f"{stage}: {in_words(path.steps[at])}"
    return {"text": text, "timed_out": path.timed_out}


class Supply:
    def __init__(self, options: Options, where: Mapping[str, Any], cache: Cache) -> None:
        """`where` is for `batches.run`."""
        self.files, self.where, self.cache = as_library(options.get("encodings")), where, cache
        self.options: Options = {**options, "encodings": self.files}
        self.progress: Callable[[str, int, int], object] = lambda about, done, total: None
        """Told what is being worked on, and how much of that is done."""

    def _effort(self, *names: str) -> dict[str, Any]:
        return {name: x for name, x in self.options.items() if name in ("encodings", *names)}

    def puzzle(self, item: PuzzleLike | Failure) -> Puzzle | Failure:
        """Whatever came with the puzzle is dropped: its answer, and a player's marks."""
        if isinstance(item, Failure):
            return item
        try:
            job = make_job(item, self.options)
        except PuzzleError as error:
            return failure(item, str(error))
        job.ignore_marks()
        warnings = *job.puzzle.warnings, *job.heard
        return replace(job.puzzle, marks=(), side_marks=(), solution=None, warnings=warnings)

    def _key(self, question: object, puzzle: Puzzle) -> str:
        return key(question, puzzle, self.files.unless_named(puzzle.encodings))

    def generated(self, request: Mapping[str, Any], place: str) -> Callable[[], Generated]:
        """Checks the request at once, and leaves the work to the function that it returns."""
        asked = dict(request)
        kind, count, start = asked.pop("kind"), asked.pop("count", 1), asked.get("from_")
        shared = self.options.get("rules") or ()
        shared = [shared] if isinstance(shared, (str, os.PathLike)) else shared
        asked["rules"] = [*asked.get("rules", ()), *shared]
        asked["const"] = {**asked.get("const", {}), **(self.options.get("const") or {})}
        results = stream(kind, count, dict(self.where), **asked, **self._effort("timeout"))
        ours = self.files.names("rules")
        called = [name for name in asked.get("clues", ()) if name in ours or is_file_name(name)]
        rules: Options = {"rules": [*asked["rules"], *called], "encodings": self.files}
        template = resolved(start or Puzzle(kind, ((0,),)), rules)[0]
        opening = start and (start.title, start.author, start.marks, start.solution)
        address = self._key((count, sorted({**asked, "from_": opening}.items())), template)

        def made() -> Generated:
            if (kept := self.cache.get(address)) is None:
                kept = {"lines": [], "warnings": {}}
                self.progress(place, 0, count)
                with closing(results):  # type: ignore[type-var]
                    for result in results:
                        kept["lines"].append(records.write(result.source))
                        kept["warnings"] |= dict.fromkeys(result.warnings)
                        self.progress(place, len(kept["lines"]), count)
                self.cache.put(address, kept)
            return Generated([*map(self.read, kept["lines"])], [*kept["warnings"]])

        return made

    def read(self, line: str) -> Puzzle:
        return records.read(line.strip(), Hints(encodings=self.files.encodings))

    def solution(self, puzzle: Puzzle, values: Sequence[int]) -> Answer:
        return Answer(kind_of(puzzle).board(puzzle.size), tuple(values))

    def answers(
        self, tool: Callable[..., Finding], puzzles: Sequence[Puzzle]
    ) -> Iterator[Finding | Failure]:
        """In order. Each is kept as it arrives, unless time ran out on it."""
        keys = [self._key(tool.__name__, puzzle) for puzzle in puzzles]
        known = list(map(self.cache.get, keys))
        wanted = (replace(p, warnings=()) for p, answer in zip(puzzles, known) if answer is None)
        fresh = run(Task(tool, self._effort("timeout", "threads")), wanted, **self.where)
        with closing(fresh):  # type: ignore[type-var]
            for done, (address, answer) in enumerate(zip(keys, known)):
                self.progress(_WORK[tool.__name__], done, len(puzzles))
                if answer is None:
                    answer = next(fresh)
                    if isinstance(answer, dict) and not answer.get("timed_out"):
                        self.cache.put(address, answer)
                yield answer

    def proofs(self, items: Sequence[Puzzle | Failure]) -> Iterator[Proof | Failure]:
        answers = self.answers(prove, [item for item in items if isinstance(item, Puzzle)])
        with closing(answers):  # type: ignore[type-var]
            for item in items:
                if isinstance(item, Failure):
                    yield item
                elif isinstance(found := next(answers), Failure):
                    yield found
                else:
                    warnings = tuple(dict.fromkeys([*item.warnings, *found["warnings"]]))
                    solution = (
                        self.solution(item, found["solution"]) if "solution" in found else None
                    )
                    yield Proof(item, **{**found, "warnings": warnings, "solution": solution})
