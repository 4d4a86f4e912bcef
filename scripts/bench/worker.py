"""Calls in a process of their own, which can be killed even while it runs native code."""

import os
import signal
import traceback
from collections.abc import Callable
from contextlib import suppress
from multiprocessing import get_context
from multiprocessing.connection import Connection
from typing import Any, Self, TypeVar

T = TypeVar("T")


class Died(RuntimeError):
    """The process ended without an answer."""


class Worker:
    """`core` picks which of the usable cores to pin it to; None leaves it free."""

    def __init__(self, core: int | None = -1) -> None:
        self._pipe, theirs = get_context("spawn").Pipe()
        self._process = get_context("spawn").Process(target=_serve, args=(theirs, core))
        self._process.start()
        theirs.close()

    def call(self, function: Callable[..., T], *args: Any, limit: float | None = None) -> T:
        """Raises TimeoutError after `limit` seconds; the worker is then of no more use."""
        try:
            self._pipe.send((function, args))
            if not self._pipe.poll(limit):
                self.kill()
                raise TimeoutError
            worked, value = self._pipe.recv()
        except (EOFError, ConnectionError):
            raise Died(f"the process for {function.__name__} died") from None
        if not worked:
            raise value
        return value

    def kill(self) -> None:
        if self._process.exitcode is None:
            with suppress(ProcessLookupError, PermissionError):
                os.killpg(self._process.pid, signal.SIGKILL)  # with any program that it started
            self._process.kill()
        self._process.join()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.kill()


def _serve(pipe: Connection, core: int | None) -> None:
    os.setpgid(0, 0)
    if core is not None and hasattr(os, "sched_setaffinity"):
        usable = sorted(os.sched_getaffinity(0))
        os.sched_setaffinity(0, {usable[core % len(usable)]})
    with suppress(EOFError, ConnectionError):
        while True:
            function, args = pipe.recv()
            try:
                reply = True, function(*args)
            except Exception as error:
                error.add_note(traceback.format_exc())
                reply = False, error
            pipe.send(reply)


def apart(function: Callable[..., T], *args: Any, limit: float | None = None) -> T:
    """One call in a new process."""
    with Worker() as worker:
        return worker.call(function, *args, limit=limit)
