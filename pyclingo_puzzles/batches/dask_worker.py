"""What runs on a Dask worker. Dask forgets a cancelled call, but cannot stop it."""

import ctypes
import threading
from collections.abc import Callable
from typing import TypeVar

from distributed import get_worker

T = TypeVar("T")


class Unwanted(Exception):
    """Nobody waits for this work any more."""


def while_wanted(work: Callable[[], T]) -> T:
    """If the call is cancelled or its client is gone, break into `work` as Ctrl-C would."""
    try:
        worker = get_worker()
        state = worker.state.tasks[worker.get_current_task()]
    except (ValueError, KeyError):  # some other executor's thread
        return work()
    thread, over, lock = threading.get_ident(), threading.Event(), threading.Lock()

    def watch() -> None:
        while state.state != "cancelled" and worker.status.name not in ("closing", "closed"):
            if over.wait(0.1):
                return
        with lock:  # never after the thread has gone back to Dask
            if not over.is_set():
                raise_in = ctypes.pythonapi.PyThreadState_SetAsyncExc
                raise_in(ctypes.c_ulong(thread), ctypes.py_object(Unwanted))

    threading.Thread(target=watch, daemon=True).start()
    try:
        return work()
    finally:
        with lock:
            over.set()
