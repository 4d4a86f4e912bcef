"""One background thread that keeps what is known about the newest puzzle up to date."""

import threading
import time
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from typing import Any, NamedTuple, TypeVar

from ..engine import Clock, Job, OutOfTime, Session
from ..engine.solving.switches import split
from ..options import StrPath, make_job
from ..puzzle import Clue, Puzzle, PuzzleError
from ..render.doubts import misleading, remarks
from ..render.scene import Scene
from ..results import GRADES, CandidatesResult, Step
from ..rulebook.library import Library
from ..tools.candidates import Survey, deduced, survey_result
from ..tools.explain import Domains, contradiction, redundancy
from ..tools.grade import graded
from ..tools.steps import hint, walk
from ..tools.walking.course import Course
from .findings import Findings
from .memory import Memory
from .trials import Trials
from .watching import WatchedFiles

T = TypeVar("T")
_PROGRESS = 0.25  # seconds between reports


class _KeyClock(Clock):
    """Stops searches only. Grounding would run on unseen, and take a warm solver with it."""

    def __init__(self, grounding: Clock) -> None:
        super().__init__()
        self._grounding = grounding

    def watch(self, work: Callable[[], T], stop: Callable[[], None] | None = None) -> T:
        return super().watch(work, stop) if stop else self._grounding.watch(work)


class _Request(NamedTuple):
    known: Findings
    files: WatchedFiles
    clock: Clock


class Analyst:
    """No method but `wait` and `close` blocks. `notify` is called from the background thread."""

    def __init__(
        self,
        puzzle: Puzzle,
        encodings: StrPath | None = None,
        notify: Callable[[], object] = lambda: None,
        thorough: bool = False,
    ) -> None:
        """If `thorough`, it goes on to repairs, the path, and what is spare."""
        self._thorough, self._memory, self._trials = thorough, Memory(), Trials()
        self.findings = Findings(puzzle)
        """Always about the puzzle submitted last."""
        self._files, self._notify = WatchedFiles(encodings or puzzle.encodings or None), notify
        self._clock = Clock()
        self._waiting: _Request | None = None
        self._closed = False
        self._turn = threading.Condition()
        self.submit(puzzle)
        self._thread = threading.Thread(target=self._serve, name="analyst", daemon=True)
        self._thread.start()

    @property
    def files(self) -> Library:
        """The rule files as they were last read. `reread` watches all that are read through it."""
        return self._files

    def submit(self, puzzle: Puzzle, selected: Clue | None = None) -> None:
        """Withdraw all findings, cancel the work in hand, and start on this puzzle."""
        self._start(Findings(puzzle, up_to=self.findings.up_to, selected=selected))

    def select(self, clue: Clue | None) -> None:
        with self._turn:
            if clue != self.findings.selected:
                self._start(replace(self.findings, selected=clue, choices=None, done=False))

    def show_candidates(self, up_to: str | None) -> None:
        """A player's at this grade, or with None the true ones."""
        self._start(Findings(self.findings.puzzle, up_to=up_to, selected=self.findings.selected))

    def switch_candidates(self) -> None:
        """From the true candidates to a player's at each grade in turn, and back."""
        choices = [None, *GRADES]
        self.show_candidates(choices[(choices.index(self.findings.up_to) + 1) % len(choices)])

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
                old, self._files = self._files, WatchedFiles(self._files.encodings or None)
            except PuzzleError as error:  # the folder is gone; it may come back
                self._clock.cancel()
                self.findings = Findings(self.findings.puzzle, "error", error=str(error), done=True)
            else:
                self.submit(self.findings.puzzle, self.findings.selected)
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

    def _publish_candidates(self, request: _Request, result: CandidatesResult) -> None:
        names = "candidates", "undecided", "side_candidates", "side_undecided"
        self._publish(request, **{name: getattr(result, name) for name in names})

    def _serve(self) -> None:
        while True:
            with self._turn:
                self._turn.wait_for(lambda: self._waiting or self._closed)
                request, self._waiting = self._waiting, None
                if self._closed or not request:
                    return
            with suppress(OutOfTime):
                if not self._attempt(request):
                    # A value for the selected clue may be just what is missing.
                    with suppress(PuzzleError):
                        self._try_values(request, self._job(request, request.known.selected))
                self._publish(request, done=True)

    def _attempt(self, request: _Request) -> bool:
        try:
            self._analyse(request)
        except OutOfTime:
            raise
        except Exception as error:  # whatever it is, the setter's work must stay open
            message = str(error) if isinstance(error, PuzzleError) else repr(error)
            self._publish(request, status="error", error=message, hint_wanted=False)
            return False
        return True

    def _job(self, request: _Request, left_out: Clue | None = None) -> Job:
        known = request.known
        clues = tuple(clue for clue in known.puzzle.clues if clue != left_out)
        puzzle = replace(
            known.puzzle, marks=known.hinted, side_marks=known.hinted_sides, clues=clues
        )
        job = make_job(puzzle, {"encodings": request.files})
        job.clock = request.clock
        return job

    def _analyse(self, request: _Request) -> None:
        """What `request.known` has already is not worked out again."""
        known, job = request.known, self._job(request)
        if known.hint_wanted:
            self._hint(request, job)
        # No key stops the solver from being built, or fast typing would never let it finish.
        job.clock = request.files.clock
        survey = self._memory.survey(job)
        with job.workbench.open(job, probing=True) as live:
            job.clock = request.clock
            survey.begin(live)
            scene = Scene.of(job.puzzle, job.program)
            fault = misleading(scene)
            warnings = *job.warnings, *([fault] if fault else remarks(scene))
            self._publish(request, status=survey.status, warnings=warnings, misdrawn=bool(fault))
            domains = live.domains
            if survey.solutions and not known.up_to:
                self._candidates(request, live, survey)
        if known.up_to and not known.candidates:
            self._publish_candidates(request, deduced(job, known.up_to))
        if survey.status == "none" and not (known.conflict or known.conflict_clues):
            with job.workbench.switchboard(job) as board:
                later = self._thorough and board.needs_switches  # a better one will follow
                cells, clues = split(job, [] if later else board.conflict())
            self._publish(request, conflict=cells, conflict_clues=clues)
        elif survey.status == "unique" and not known.grade:
            self._publish(request, grade=graded(job))
        if self._thorough:
            self._go_deeper(request, job, survey, domains)

    def _go_deeper(self, request: _Request, job: Job, survey: Survey, domains: Domains) -> None:
        known, found = request.known, dict[str, Any]()
        if survey.status == "none" and not known.reason:
            self._try_values(request, job, hurried=True)
            contradiction(job, domains, found)
            self._publish(request, **{k: v for k, v in found.items() if hasattr(known, k)})
        self._try_values(request, job)
        if not known.path:
            # Supposing gets nowhere in a wide open grid, and takes long about it.
            up_to = known.up_to or ("hard" if survey.status == "multiple" else None)
            course = Course()
            self._publish(request, path=walk(job, None, up_to, course), course=course)
        if survey.status == "unique" and not known.spare:
            redundancy(job, next(iter(survey.solutions)), found)
            self._publish(request, spare=(found["redundant"], found["redundant_clues"]))

    def _try_values(self, request: _Request, job: Job, hurried: bool = False) -> None:
        if clue := request.known.selected:
            # A fault in the rest of the puzzle is the verdict's to tell.
            with suppress(PuzzleError):
                for choices in self._trials.run(job, clue, hurried):
                    self._publish(request, choices=choices)

    def _candidates(self, request: _Request, live: Session, survey: Survey) -> None:
        reported = time.monotonic()

        def report(pause: float = _PROGRESS) -> None:
            nonlocal reported
            request.clock.check()
            if time.monotonic() >= reported + pause:
                self._publish_candidates(request, survey_result(live.job, survey))
                reported = time.monotonic()

        # The last candidates can take minutes, and must not hold up the selected clue's values.
        self._try_values(request, live.job, hurried=True)
        survey.finish(live, report)
        report(0)

    def _hint(self, request: _Request, job: Job) -> None:
        result = hint(job)
        reason = result.stopped or "all is settled"
        step = result.steps[0] if result.steps else Step("", f"No step: {reason}.")
        cells, sides = job.puzzle.marks + step.placed, job.puzzle.side_marks + step.placed_sides
        self._publish(request, hint=step, hinted=cells, hinted_sides=sides, hint_wanted=False)
