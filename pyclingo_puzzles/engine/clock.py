"""Time limits, cancelling and Ctrl-C for calls that block inside clingo."""

import threading
import time
from collections.abc import Callable, Iterable, Iterator
from itertools import islice
from typing import TypeVar

T = TypeVar("T")
_SLICE, _GRACE = 0.02, 0.25  # seconds
_abandoned: list[threading.Thread] = []


class OutOfTime(Exception):
    """The clock ran out before a question was answered. Tools turn this into a status."""

    def __init__(self, abandoned: bool = False) -> None:
        self.abandoned = abandoned
        """Whether clingo is still at work, so that its Control must not be used again."""


class Clock:
    def __init__(self, timeout: float | None = None) -> None:
        self.deadline = None if timeout is None else time.monotonic() + timeout

    def cancel(self) -> None:
        """Run out now. Safe to call from any thread."""
        self.deadline = 0.0

    @property
    def expired(self) -> bool:
        return self.deadline is not None and time.monotonic() >= self.deadline

    def check(self) -> None:
        if self.expired:
            raise OutOfTime

    def watching(self, items: Iterable[T]) -> Iterator[T]:
        """These, with a look at the time now and then."""
        rest = iter(items)
        while some := list(islice(rest, 1000)):
            self.check()
            yield from some

    def watch(self, work: Callable[[], T], stop: Callable[[], None] | None = None) -> T:
        """Run `work` in a thread, so that this one can see the clock and Ctrl-C.

        A search ends when `stop` is called. Nothing stops grounding: it is left to finish
        on its own, and whatever it was working on must not be used again.
        """
        results: list[T] = []
        errors: list[BaseException] = []
        done = threading.Event()

        def run() -> None:
            try:
                results.append(work())
            except BaseException as error:
                errors.append(error)
            finally:
                done.set()

        thread = threading.Thread(target=run, name="clingo")
        try:
            thread.start()
            while not done.wait(_SLICE) and not self.expired:
                pass
        finally:
            if not done.is_set():
                if stop:
                    stop()
                if not done.wait(_GRACE if stop else 0):
                    _abandoned.append(thread)
        if errors:
            raise errors[0]
        if not results:
            raise OutOfTime(abandoned=True)
        return results[0]


def still_grounding() -> bool:
    """Whether abandoned work is still running, which only ending the process will stop."""
    _abandoned[:] = [thread for thread in _abandoned if thread.is_alive()]
    return bool(_abandoned)
