"""What runs in a local worker process."""

import os
import signal
import threading
import time
from collections import deque
from typing import Any

from .. import storage
from ..engine.clock import still_grounding
from .scheduler import Raised
from .task import Task

IDLE = -1
_MOMENT = 0.1  # seconds
_task: Task[Any]
_current: Any  # shared with the parent: the place of the puzzle in hand
_thread: threading.Thread
_done = deque[tuple[int, Any]]()


def start(task: Task[Any], current: Any, destination: storage.Identity | None) -> None:
    global _task, _current
    _task, _current, parent = task, current, os.getppid()
    storage.destination = destination  # a process that is spawned inherits nothing
    signal.signal(signal.SIGTERM, signal.SIG_DFL)

    def follow_parent() -> None:
        while os.getppid() == parent:
            time.sleep(_MOMENT)
        os._exit(1)

    threading.Thread(target=follow_parent, daemon=True).start()


def _work(items: dict[int, Any]) -> None:
    for _current.value, item in items.items():
        try:
            _done.append((_current.value, _task(item)))
        except BaseException as error:
            _done.append((_current.value, Raised(error)))
        if still_grounding():
            break
    _current.value = IDLE


def advance(items: dict[int, Any]) -> tuple[list[tuple[int, Any]], bool, bool]:
    """Begin on these items, if any. Answer soon, so that none waits behind a hard one.

    Returns the new results, whether the work is over, and whether a grounder is stuck.
    """
    global _thread
    if items:
        _thread = threading.Thread(target=_work, args=(items,), daemon=True)
        _thread.start()
    _thread.join(_MOMENT)
    over = not _thread.is_alive()
    return [_done.popleft() for _ in range(len(_done))], over, over and still_grounding()
