"""Standard error: messages, and a progress line once the work has taken a while."""

import os
import sys
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager

from ..batches.task import BYSTANDERS
from ..puzzle import INDENT
from ..render.notes import printable

_FIRST, _ON_TERMINAL, _IN_A_LOG = 1.0, 0.2, 15.0  # seconds


def discard(descriptor: int) -> None:
    """From now on, what is written there goes nowhere."""
    os.dup2(os.open(os.devnull, os.O_RDWR), descriptor)


def _write(text: str) -> None:
    try:
        sys.stderr.write(text)
        sys.stderr.flush()
    except OSError:  # nobody reads the messages, but the results are still wanted
        discard(2)


class Progress:
    def __init__(self) -> None:
        self.done = 0
        self.total: int | None = None
        self.about = "working"
        self._terminal = sys.stderr.isatty()
        self._lock, self._over, self._drawn = threading.RLock(), threading.Event(), False

    def tell(self, about: str, done: int, total: int) -> None:
        self.about, self.done, self.total = about, done, total

    def __enter__(self) -> "Progress":
        BYSTANDERS.add(thread := threading.Thread(target=self._tick, daemon=True))
        thread.start()
        return self

    def __exit__(self, *_: object) -> None:
        self._over.set()
        with self.cleared():
            pass

    def _tick(self) -> None:
        started, pause = time.monotonic(), _FIRST if self._terminal else 3 * _FIRST
        while not self._over.wait(pause):
            pause = _ON_TERMINAL if self._terminal else _IN_A_LOG
            count = f"{self.done:,}" + (f" of {self.total:,}" if self.total else "")
            text = f"{printable(self.about)}: {count} done, {time.monotonic() - started:.0f} s"
            with self._lock:
                if not self._over.is_set():
                    _write(f"\r{text}\x1b[K" if self._terminal else text + "\n")
                    self._drawn = self._terminal

    @contextmanager
    def cleared(self) -> Iterator[None]:
        """Take the progress line off the terminal while something else is written."""
        with self._lock:
            if self._drawn:
                _write("\r\x1b[K")
                self._drawn = False
            yield

    def say(self, message: str) -> None:
        with self.cleared():
            _write(INDENT.join(map(printable, message.split(INDENT))) + "\n")
