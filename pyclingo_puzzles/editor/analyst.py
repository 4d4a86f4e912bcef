"""One background thread that keeps what is known about the newest puzzle up to date."""

import os
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import Any, NamedTuple, TypeVar

from ..engine import Clock, Job, OutOfTime, Session
from ..engine.switches import split
from ..options import StrPath, make_job
from ..puzzle import Cell, Clue, Entry, Puzzle, PuzzleError
from ..results import GRADES, GradeResult, Marks, Status, Step
from ..rulebook.library import Library, Source
from ..tools.candidates import Survey, deduced, survey_result
from ..tools.grade import graded
from ..tools.steps import walk

T = TypeVar("T")
_PROGRESS = 0.25  # seconds between reports


@dataclass(frozen=True)
class Findings:
    """What is proved about `puzzle` so far. The status comes first, and the rest follows."""

    puzzle: Puzzle
    status: Status = "unknown"
    candidates: Marks = ()
    undecided: Marks = ()
    """The values still being tried, which `candidates` leaves out. Empty once there are none."""
    up_to: str | None = None
    """If set, the candidates are those that a player of this grade would have."""
    conflict: tuple[Cell, ...] = ()
    conflict_clues: tuple[Clue, ...] = ()
    grade: GradeResult | None = None
    hint_wanted: bool = False
    hint: Step | None = None
    hinted: tuple[Entry, ...] = ()
    """What the hints have placed so far."""
    error: str = ""
    warnings: tuple[str, ...] = ()
    done: bool = False

    def values(self, cell: Cell) -> tuple[tuple[int, ...], tuple[int, ...]]:
        """The cell's candidates, and its undecided values."""
        r, c = cell[0] - 1, cell[1] - 1
        proved = self.candidates[r][c] if self.candidates else ()
        return proved, self.undecided[r][c] if self.undecided else ()


def _stamp(path: str) -> object:
    try:
        stat = os.stat(path)
    except (OSError, ValueError):
        return None
    return stat.st_mtime_ns, stat.st_size, stat.st_ino


class _Files(Library):
    """Remembers every file asked for, as a broken or missing one leaves no program to ask."""

    def __init__(self, root: StrPath | None) -> None:
        super().__init__(root)
        self.stamps: dict[str, object] = {}
        self.clock = Clock()
        """Runs out when these files are no longer the current ones."""

    def read(self, path: str) -> Source:
        if path not in self.stamps:
            self.stamps[path] = _stamp(path)
        return super().read(path)

    @property
    def changed(self) -> bool:
        return any(_stamp(path) != stamp for path, stamp in self.stamps.copy().items())


class _KeyClock(Clock):
    """Stops searches only. Grounding would run on unseen, and take a warm solver with it."""

    def __init__(self, grounding: Clock) -> None:
        super().__init__()
        self._grounding = grounding

    def watch(self, work: Callable[[], T], stop: Callable[[], None] | None = None) -> T:
        return super().watch(work, stop) if stop else self._grounding.watch(work)


class _Request(NamedTuple):
    known: Findings
    files: _Files
    clock: Clock


class Analyst:
    """No method but `wait` and `close` blocks. `notify` is called from the background thread."""

    def __init__(
        self,
        puzzle: Puzzle,
        encodings: StrPath | None = None,
        notify: Callable[[], object] = lambda: None,
    ) -> None:
        self.findings = Findings(puzzle)
        """Always about the puzzle submitted last."""
        self._files, self._notify = _Files(encodings or puzzle.encodings or None), notify
        self._clock = Clock()
        self._waiting: _Request | None = None
        self._closed = False
        self._turn = threading.Condition()
        self.submit(puzzle)
        self._thread = threading.Thread(target=self._serve, name="analyst", daemon=True)
        self._thread.start()

    def submit(self, puzzle: Puzzle) -> None:
        """Forget all that is known, cancel the work in hand, and start on this puzzle."""
        self._start(Findings(puzzle, up_to=self.findings.up_to))

    def switch_candidates(self) -> None:
        """From the true candidates to a player's at each grade in turn, and back."""
        choices, known = [None, *GRADES], self.findings
        following = choices[(choices.index(known.up_to) + 1) % len(choices)]
        self._start(Findings(known.puzzle, up_to=following))

    def ask_hint(self) -> None:
        """Each call goes one step further, until the next `submit`."""
        with self._turn:
            if not self.findings.hint_wanted and not self.findings.error:
                self._start(replace(self.findings, hint_wanted=True, hint=None, done=False))

    def reread(self) -> bool:
        """Start again if a rule file or an encoding has changed, and say whether one has."""
        if not self._files.changed:
            return False
        with self._turn:
            try:
                old, self._files = self._files, _Files(self._files.encodings or None)
            except PuzzleError as error:  # the folder is gone; it may come back
                self._clock.cancel()
                self.findings = Findings(self.findings.puzzle, "error", error=str(error), done=True)
            else:
                self.submit(self.findings.puzzle)
                old.clock.cancel()
        return True

    def wait(
        self, until: Callable[[Findings], object] = lambda f: f.done, timeout: float | None = None
    ) -> Findings:
        """For the verdict alone, wait until `status` is not "unknown"."""
        with self._turn:
            self._turn.wait_for(lambda: self.findings.done or until(self.findings), timeout)
            return self.findings

    def close(self) -> None:
        with self._turn:
            self._closed = True
            self._clock.cancel()
            self._files.clock.cancel()
            self._turn.notify_all()
        self._thread.join(2)

    def _start(self, known: Findings) -> None:
        with self._turn:
            self._clock.cancel()
            self._clock, self.findings = _KeyClock(self._files.clock), known
            self._waiting = _Request(known, self._files, self._clock)
            self._turn.notify_all()

    def _publish(self, request: _Request, **found: Any) -> None:
        with self._turn:
            if request.clock.expired:
                raise OutOfTime
            self.findings = replace(self.findings, **found)
            self._turn.notify_all()
        self._notify()

    def _serve(self) -> None:
        while True:
            with self._turn:
                self._turn.wait_for(lambda: self._waiting or self._closed)
                request, self._waiting = self._waiting, None
                if self._closed or not request:
                    return
            with suppress(OutOfTime):
                try:
                    self._analyse(request)
                except OutOfTime:
                    raise
                except Exception as error:  # whatever it is, the setter's work must stay open
                    message = str(error) if isinstance(error, PuzzleError) else repr(error)
                    self._publish(
                        request, status="error", error=message, hint_wanted=False, done=True
                    )

    def _analyse(self, request: _Request) -> None:
        known = request.known
        job = make_job(replace(known.puzzle, marks=known.hinted), {"encodings": request.files})
        job.clock = request.clock
        if known.hint_wanted:
            self._hint(request, job)
        if not known.candidates:  # else a hint broke in, and the survey goes on
            self._survey = Survey(job)
        survey = self._survey
        # No key stops the solver from being built, or fast typing would never let it finish.
        job.clock = request.files.clock
        with job.workbench.open(job, probing=True) as live:
            job.clock = request.clock
            survey.begin(live)
            self._publish(request, status=survey.status, warnings=job.warnings)
            if survey.solutions and not known.up_to:
                self._candidates(request, live, survey)
        if known.up_to:
            self._publish(request, candidates=deduced(job, known.up_to).candidates)
        if survey.status == "none" and not known.conflict:
            with job.workbench.switchboard(job) as board:
                cells, clues = split(job, board.conflict())
            self._publish(request, conflict=cells, conflict_clues=clues)
        elif survey.status == "unique" and not known.grade:
            self._publish(request, grade=graded(job))
        self._publish(request, done=True)

    def _candidates(self, request: _Request, live: Session, survey: Survey) -> None:
        reported = time.monotonic()

        def report(pause: float = _PROGRESS) -> None:
            nonlocal reported
            request.clock.check()
            if time.monotonic() >= reported + pause:
                result = survey_result(live.job, survey)
                self._publish(request, candidates=result.candidates, undecided=result.undecided)
                reported = time.monotonic()

        survey.finish(live, report)
        report(0)

    def _hint(self, request: _Request, job: Job) -> None:
        result = walk(job, hint=True)
        reason = result.stopped or "every cell is settled"
        step = result.steps[0] if result.steps else Step("", f"No step: {reason}.")
        hinted = (*job.puzzle.marks, *step.placed)
        self._publish(request, hint=step, hinted=hinted, hint_wanted=False)
