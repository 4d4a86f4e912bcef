"""Local worker processes, each with its own warm solver.

The standard pools will not do: one dead worker breaks them for good, and they cannot shed a
worker that is stuck in grounding.
"""

import multiprocessing
import os
import signal
import sys
import threading
import time
from collections import deque
from collections.abc import Iterator
from contextlib import suppress
from itertools import islice
from multiprocessing.connection import Connection, wait
from typing import Any, TypeVar

from ..engine.clock import still_grounding
from ..results import Failure
from . import Task, failure
from .chunks import next_size

R = TypeVar("R")
_AHEAD = 5000  # results held back while an earlier puzzle is still being worked on
_IDLE, _RETIRED = -1, -2


def _work(task: Task[Any], pipe: Connection, current: Any) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is for the parent to act on
    signal.signal(signal.SIGTERM, signal.SIG_DFL)
    parent, done, lock = os.getppid(), deque[tuple[int, Any]](), threading.Lock()

    def send() -> None:
        with lock, suppress(OSError):
            if done:
                pipe.send([done.popleft() for _ in range(len(done))])

    def keep_in_touch() -> None:
        while os.getppid() == parent:
            time.sleep(0.1)
            send()  # so that finished puzzles do not wait behind a hard one
        os._exit(1)

    threading.Thread(target=keep_in_touch, daemon=True).start()
    with suppress(EOFError):
        while True:
            for index, item in pipe.recv():
                current.value = index
                try:
                    done.append((index, task(item)))
                except Exception as error:
                    done.append((index, _Raised(error)))
                if still_grounding():
                    current.value = _RETIRED
                    send()
                    os._exit(0)
            current.value = _IDLE
            send()


class _Raised:
    """A bug in the caller's tool or arguments, to be raised where they can see it."""

    def __init__(self, error: Exception) -> None:
        self.error = error


class _Worker:
    def __init__(self, task: Task[Any]) -> None:
        # Forking is far quicker, but safe only while no other thread can hold a lock we need.
        others = [thread for thread in threading.enumerate() if thread.name != "progress"]
        method = "fork" if sys.platform == "linux" and len(others) == 1 else "spawn"
        context: Any = multiprocessing.get_context(method)
        self.current = context.RawValue("q", _IDLE)
        self.pipe, theirs = context.Pipe()
        self.process = context.Process(target=_work, args=(task, theirs, self.current), daemon=True)
        self.process.start()
        theirs.close()
        self.items: dict[int, Any] = {}
        self.size, self.started, self.proven = 1, 0.0, False

    def give(self, chunk: list[tuple[int, Any]]) -> None:
        self.items, self.size, self.started = dict(chunk), len(chunk), time.perf_counter()
        with suppress(OSError):  # if it has died, the next wait shows that
            self.pipe.send(chunk)

    def collect(self, results: dict[int, Any]) -> bool:
        """Take what it has sent, and say whether it is still there."""
        alive = self.process.is_alive()
        try:
            while self.pipe.poll():
                for index, result in self.pipe.recv():
                    results[index], self.proven = result, True
                    del self.items[index]
        except (EOFError, OSError):
            return False
        if not self.items:
            self.size = next_size(self.size, time.perf_counter() - self.started)
        return bool(alive)

    def stop(self) -> None:
        self.process.kill()
        self.process.join()
        self.pipe.close()


def on_processes(task: Task[R], items: Iterator[Any], jobs: int) -> Iterator[R | Failure]:
    numbered = enumerate(items)
    waiting: deque[tuple[int, Any]] = deque()
    results: dict[int, Any] = {}
    workers: list[_Worker] = []
    following = 0
    try:
        while True:
            while True:
                worker = next((w for w in workers if not w.items), None)
                size = worker.size if worker else int(len(workers) < jobs)
                if len(results) < _AHEAD:
                    waiting.extend(islice(numbered, max(0, size - len(waiting))))
                if not size or not waiting:
                    break
                if not worker:
                    workers.append(worker := _Worker(task))
                worker.give([waiting.popleft() for _ in range(min(size, len(waiting)))])
            while following in results:
                result = results.pop(following)
                if isinstance(result, _Raised):
                    raise result.error
                yield result
                following += 1
            busy = [worker for worker in workers if worker.items]
            if not busy:
                waiting.extend(islice(numbered, 1))
                if not waiting:
                    return
                continue
            # Read the next chunk now, while the workers are at work.
            waiting.extend(islice(numbered, max(0, min(w.size for w in busy) - 1 - len(waiting))))
            wait([x for worker in busy for x in (worker.pipe, worker.process.sentinel)])
            for worker in busy:
                if not worker.collect(results):
                    worker.stop()
                    workers.remove(worker)
                    index = worker.current.value
                    if index == _IDLE and not worker.proven:
                        index = min(worker.items)  # or we might start workers for ever
                    if index in worker.items:
                        message = f"its worker died (exit status {worker.process.exitcode})"
                        results[index] = failure(worker.items.pop(index), message)
                    waiting.extendleft(reversed(worker.items.items()))
    finally:
        for worker in workers:
            worker.stop()
