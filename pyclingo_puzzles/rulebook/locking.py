"""Let threads share clingo's syntax trees.

A node counts its references without atomic operations, and clingo lets go of Python's lock in every
call. Two threads that so much as read one tree can therefore free it while it is in use. A lock
around our own code would miss the garbage collector, so it goes around clingo's calls instead.
"""

import os
import threading
from collections.abc import Callable
from types import BuiltinFunctionType
from typing import Any

from clingo import ast


class _OneAtATime:
    def __init__(self, library: Any) -> None:
        self._library, self._lock = library, threading.RLock()
        if hasattr(os, "register_at_fork"):  # a worker must not start with it held for ever
            hold, free = self._lock.acquire, self._lock.release
            os.register_at_fork(before=hold, after_in_parent=free, after_in_child=free)

    def __getattr__(self, name: str) -> Any:
        found = getattr(self._library, name)
        setattr(self, name, self._locked(found) if type(found) is BuiltinFunctionType else found)
        return getattr(self, name)

    def _locked(self, function: Callable[..., Any]) -> Callable[..., Any]:
        lock = self._lock

        def call(*arguments: Any) -> Any:
            with lock:
                return function(*arguments)

        return call


def share_trees_between_threads() -> None:
    vars(ast)["_lib"] = _OneAtATime(vars(ast)["_lib"])
