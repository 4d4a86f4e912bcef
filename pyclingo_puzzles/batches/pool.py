"""Local worker processes, run by Pebble.

Each has a pool to itself. The workers of one pool share a lock, and one that is killed while it
sends a result would stop the rest for good.
"""

import multiprocessing
import sys
import threading
from collections.abc import Iterator
from concurrent.futures import BrokenExecutor, Future
from contextlib import suppress
from copy import copy
from queue import Empty, SimpleQueue
from typing import Any

from pebble import ProcessExpired, ProcessPool

from .. import storage
from .local_worker import IDLE, advance, start
from .scheduler import Chunk, Lost, News
from .task import BYSTANDERS, Task

_Mail = SimpleQueue[tuple["_Worker", Future[Any]]]


class _Worker:
    def __init__(self, task: Task[Any], mail: _Mail) -> None:
        # Forking is far quicker, but safe only while no other thread can hold a lock we need.
        before = set(threading.enumerate())
        self._forked = sys.platform == "linux" and len(before.difference(BYSTANDERS)) == 1
        context: Any = copy(multiprocessing.get_context("fork" if self._forked else "spawn"))
        self._make, context.Process = context.Process, self._only_process
        self.process: Any = None
        self.current, self._mail = context.RawValue("q", IDLE), mail
        self.pool = ProcessPool(1, 0, start, (task, self.current, storage.destination), context)
        if self.pool.active:  # asking starts it
            BYSTANDERS.update(set(threading.enumerate()) - before)

    def _only_process(self, **arguments: Any) -> Any:
        if self.process:  # Pebble would fork from a thread of its own, whatever ours are doing
            raise OSError("we replace a worker ourselves")
        self.process = self._make(**arguments)
        return self.process

    def ask(self, items: dict[int, Any]) -> None:
        with suppress(RuntimeError):  # it has died, which the next wait shows
            self.pool.schedule(advance, (items,)).add_done_callback(self._answered)

    def _answered(self, answer: Future[Any]) -> None:
        """In Pebble's thread, so that a stuck grounder ends even while our caller is away."""
        if isinstance(answer.exception(), (ProcessExpired, BrokenExecutor)):
            return
        self._mail.put((self, answer))
        if not answer.exception():
            _, over, stuck = answer.result()
            if stuck:
                self.process.kill()
            elif not over:
                self.ask({})

    def stop(self) -> None:
        self.pool.stop()
        self.process.kill()
        self.process.join()
        if not sys.is_finalizing():
            # Pebble takes a tenth of a second to tidy up. Only a spawned pool's locks outlive us.
            BYSTANDERS.add(tidying := threading.Thread(target=self.pool.join, daemon=True))
            tidying.start()
            tidying.join(0 if self._forked else 1)


class Processes:
    seconds = 0.05

    def __init__(self, task: Task[Any], jobs: int) -> None:
        self.task, self.room, self._mail = task, jobs, _Mail()
        self._idle: list[_Worker] = []
        self.busy: dict[_Worker, Chunk] = {}

    def give(self, chunk: Chunk) -> None:
        worker = self._idle.pop() if self._idle else _Worker(self.task, self._mail)
        self.busy[worker] = chunk
        worker.ask(dict(chunk.items))

    def wait(self) -> Iterator[News]:
        dead = [worker for worker in self.busy if not worker.pool.active]
        with suppress(Empty):  # what they sent before they died comes first
            yield self._news(*self._mail.get(timeout=0.1))
        while not self._mail.empty():
            yield self._news(*self._mail.get())
        yield from (self._death(worker) for worker in dead if worker in self.busy)

    def _news(self, worker: _Worker, answer: Future[Any]) -> News:
        results, over, stuck = answer.result()
        chunk = self.busy.pop(worker) if over else self.busy[worker]
        if stuck:
            worker.stop()
        elif over:
            self._idle.append(worker)
        return News(chunk, results, over)

    def _death(self, worker: _Worker) -> News:
        worker.stop()
        chunk, index = self.busy.pop(worker), worker.current.value
        reason = f"its worker died (exit status {worker.process.exitcode})"
        if index in chunk.items:
            return News(chunk, [(index, Lost(reason))], over=True)
        return News(chunk, [(x, Lost(reason, blameless=True)) for x in chunk.items], over=True)

    def close(self) -> None:
        for worker in *self.busy, *self._idle:
            worker.stop()
