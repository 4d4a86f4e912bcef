"""What runs on a Dask worker. Dask forgets a cancelled call, but cannot stop it."""

import ctypes
import threading
from collections.abc import Callable
from typing import Any, TypeVar

from distributed import get_client, get_worker

T = TypeVar("T")


class Unwanted(Exception):
    """Nobody waits for this work any more."""


class Fatal(Exception):
    """Workers have died on this work, and it is not tried again."""


def guarded(work: Callable[[], T], lives: int) -> T:
    """Do the work, unless that many workers have died on it already.

    Dask would hand it to one worker after another, and then so would we for each of its puzzles.
    """
    try:
        worker = get_worker()
        key = worker.get_current_task()
        state = worker.state.tasks[key]
    except (ValueError, KeyError):  # some other executor's thread
        return work()
    client, unfinished = get_client(), ["pyclingo-puzzles", "unfinished", str(key)]
    if (deaths := client.get_metadata(unfinished, default=0)) >= lives:
        raise Fatal(f"{deaths} died on it")
    client.set_metadata(unfinished, deaths + 1)
    result = _while_wanted(work, worker, state)
    client.set_metadata(unfinished, 0)
    return result


def _while_wanted(work: Callable[[], T], worker: Any, state: Any) -> T:
    """If the call is cancelled or its client is gone, break into `work` as Ctrl-C would."""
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
