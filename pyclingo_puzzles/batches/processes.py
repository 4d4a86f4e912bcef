"""Local worker processes, run by Pebble.

Each has a pool to itself, which is discarded with it. The workers of one pool share a lock, so
one that is killed while it holds that would block the rest. And Pebble forks a replacement from
a thread of its own, so that it could inherit a lock that our thread holds.
"""

import multiprocessing
import os
import signal
import sys
import threading
import time
from concurrent.futures import FIRST_COMPLETED, BrokenExecutor, Future, wait
from contextlib import suppress
from typing import Any, NamedTuple

from pebble import ProcessExpired, ProcessPool

from .. import storage
from ..engine.clock import still_grounding
from .chunks import WorkerLost
from .task import BYSTANDERS, Task

# Seconds. A slow chunk is cut short between puzzles. If one puzzle holds it up, Pebble stops it.
_CUT_SHORT, _STOPPED = 0.25, 1.0
_task: Task[Any]  # set in each worker


class _Answer(NamedTuple):
    results: list[Any]
    stuck_process: int | None  # the worker's pid, if it is still grounding after a time-out


def _start(task: Task[Any], destination: storage.Identity | None) -> None:
    global _task
    _task, storage.destination = task, destination  # a spawned process inherits nothing
    signal.signal(signal.SIGTERM, signal.SIG_DFL)  # a Python handler would wait for clingo
    threading.Thread(target=_exit_with_parent, args=(os.getppid(),), daemon=True).start()


def _exit_with_parent(parent: int) -> None:
    while os.getppid() == parent:
        time.sleep(0.1)
    os._exit(1)


def _work(items: list[Any]) -> _Answer:
    results, deadline = [], time.monotonic() + _CUT_SHORT
    for item in items:
        results.append(_task(item))
        if still_grounding():
            return _Answer(results, os.getpid())
        if time.monotonic() > deadline:
            break
    return _Answer(results, None)


def _end_if_stuck(future: Future[_Answer]) -> None:
    """Runs in Pebble's thread, so that a grounder stops even while our caller is busy."""
    if not future.exception() and (pid := future.result().stuck_process):
        os.kill(pid, signal.SIGTERM)


class Processes:
    seconds = 0.1

    def __init__(self, task: Task[Any], jobs: int) -> None:
        self._task, self.room = task, jobs
        self._idle: list[ProcessPool] = []
        self._busy: dict[Future[_Answer], ProcessPool] = {}

    def _new_pool(self) -> ProcessPool:
        # Forking is far quicker, but safe only while no other thread can hold a lock we need.
        before = set(threading.enumerate())
        alone = sys.platform == "linux" and len(before.difference(BYSTANDERS)) == 1
        context: Any = multiprocessing.get_context("fork" if alone else "spawn")
        pool = ProcessPool(1, 0, _start, (self._task, storage.destination), context)
        if pool.active:  # asking starts its threads
            BYSTANDERS.update(set(threading.enumerate()) - before)
        return pool

    def submit(self, items: list[Any]) -> Future[Any]:
        pool = self._idle.pop() if self._idle else self._new_pool()
        future: Future[_Answer] = Future()
        with suppress(RuntimeError):  # its worker has died, which `wait` will see
            future = pool.schedule(_work, (items,), timeout=_STOPPED if len(items) > 1 else None)
        future.add_done_callback(_end_if_stuck)
        self._busy[future] = pool
        return future

    def wait(self) -> list[Future[Any]]:
        wait(self._busy, 0.1, FIRST_COMPLETED)
        return [future for future, pool in self._busy.items() if future.done() or not pool.active]

    def results(self, future: Future[Any]) -> list[Any]:
        pool = self._busy.pop(future)
        error = future.exception() if future.done() else BrokenExecutor()
        if error or future.result().stuck_process:
            _discard(pool)
        else:
            self._idle.append(pool)
        if isinstance(error, ProcessExpired):
            raise WorkerLost(f"its worker died (exit status {error.exitcode})")
        if isinstance(error, BrokenExecutor):
            raise WorkerLost("its worker died")
        return list(future.result().results)

    def close(self) -> None:
        if not sys.is_finalizing():  # by then Pebble has ended the workers itself
            for thread in [_discard(pool) for pool in (*self._idle, *self._busy.values())]:
                thread.join(1)


def _discard(pool: ProcessPool) -> threading.Thread:
    """Joining ends the worker. It gets a thread, since a half-sent message can block it."""
    pool.stop()
    BYSTANDERS.add(thread := threading.Thread(target=pool.join, daemon=True))
    thread.start()
    return thread
