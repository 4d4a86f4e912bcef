"""What runs on a Dask worker."""

import ctypes
import threading
from collections.abc import Iterator
from concurrent.futures import CancelledError
from contextlib import contextmanager
from typing import Any

from distributed import get_client, get_worker

from .chunks import WorkerLost


@contextmanager
def supervised() -> Iterator[None]:
    """Refuse a call that two workers have died of.

    Dask would try it on four, and the puzzle to blame on four more when it is sent alone.
    """
    try:
        worker = get_worker()
        call = worker.state.tasks[worker.get_current_task()]
    except (ValueError, KeyError):  # some other executor's thread
        call = None
    if call is None:
        yield
        return
    client, key = get_client(), ["pyclingo-puzzles", str(call.key)]
    unfinished = client.get_metadata(key, default=0)
    if unfinished >= 2:
        raise WorkerLost("its worker died")
    client.set_metadata(key, unfinished + 1)
    with _until_cancelled(worker, call):
        yield
    client.set_metadata(key, 0)


@contextmanager
def _until_cancelled(worker: Any, call: Any) -> Iterator[None]:
    """Dask forgets a cancelled call but cannot stop it, so interrupt it as Ctrl-C would."""
    thread, over, lock = threading.get_ident(), threading.Event(), threading.Lock()

    def watch() -> None:
        while call.state != "cancelled" and worker.status.name not in ("closing", "closed"):
            if over.wait(0.1):
                return
        with lock:  # never after the thread has gone back to Dask
            if not over.is_set():
                raise_in = ctypes.pythonapi.PyThreadState_SetAsyncExc
                raise_in(ctypes.c_ulong(thread), ctypes.py_object(CancelledError))

    threading.Thread(target=watch, daemon=True).start()
    try:
        yield
    finally:
        with lock:
            over.set()
