"""What runs on a Dask worker. Dask forgets a cancelled call, but cannot stop it."""

import ctypes
import threading
from collections.abc import Callable, Mapping
from typing import Any, TypeVar

from distributed import get_client, get_worker

from .scheduler import Lost
from .task import Task

T = TypeVar("T")


class Unwanted(Exception):
    """Nobody waits for this work any more."""


def results(task: Task[Any], items: Mapping[int, Any]) -> list[tuple[int, Any]]:
    """If a worker dies, Dask gives its puzzles to another. That one tells the scheduler which
    it is at, so that a third can leave out the puzzle that is to blame.
    """
    try:
        worker = get_worker()
        key = worker.get_current_task()
        state = worker.state.tasks[key]
    except (ValueError, KeyError):  # some other executor's thread
        return [(index, task(item)) for index, item in items.items()]
    client, note = get_client(), ["pyclingo-puzzles", str(key)]
    suspects = client.get_metadata(note, default=None)  # None on the first try
    if suspects is None:
        client.set_metadata(note, [])

    def result(index: int) -> Any:
        if suspects is not None:
            if index in suspects:
                return Lost("its worker died", blameless=True)  # it may have had several threads
            client.set_metadata(note, [*suspects, index])
        return task(items[index])

    found = _while_wanted(lambda: [(index, result(index)) for index in items], worker, state)
    client.set_metadata(note, None)
    return found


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
