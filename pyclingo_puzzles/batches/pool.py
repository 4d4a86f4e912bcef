"""Local worker processes, each with its own warm solver and its own pipe."""

import multiprocessing
import os
import signal
import sys
import threading
import time
from collections import deque
from contextlib import suppress
from multiprocessing.connection import Connection, wait
from typing import Any

from ..engine.clock import still_grounding
from . import BYSTANDERS, Task
from .scheduler import Chunk, Lost, News, Raised

_IDLE, _RETIRED = -1, -2
_MOST_ON_WINDOWS = 60  # it can wait for 63 handles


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
            for index, item in pipe.recv().items():
                current.value = index
                try:
                    done.append((index, task(item)))
                except Exception as error:
                    done.append((index, Raised(error)))
                if still_grounding():
                    current.value = _RETIRED
                    send()
                    os._exit(0)
            current.value = _IDLE
            send()


class _Worker:
    def __init__(self, task: Task[Any]) -> None:
        # Forking is far quicker, but safe only while no other thread can hold a lock we need.
        alone = sum(thread not in BYSTANDERS for thread in threading.enumerate()) == 1
        method = "fork" if sys.platform == "linux" and alone else "spawn"
        context: Any = multiprocessing.get_context(method)
        self.current, self.proven = context.RawValue("q", _IDLE), False
        self.pipe, theirs = context.Pipe()
        self.process = context.Process(target=_work, args=(task, theirs, self.current), daemon=True)
        self.process.start()
        theirs.close()  # so that the pipe ends when the worker does

    def stop(self) -> None:
        self.process.kill()
        self.process.join()
        self.pipe.close()


class Processes:
    seconds = 0.05

    def __init__(self, task: Task[Any], jobs: int) -> None:
        self.task = task
        self.room = min(jobs, _MOST_ON_WINDOWS) if sys.platform == "win32" else jobs
        self._workers: list[_Worker] = []
        self.busy: dict[_Worker, Chunk] = {}

    def give(self, chunk: Chunk) -> None:
        if len(self.busy) == len(self._workers):
            self._workers.append(_Worker(self.task))
        worker = next(worker for worker in self._workers if worker not in self.busy)
        self.busy[worker] = chunk
        with suppress(OSError):  # if it has died, the next wait shows that
            worker.pipe.send(chunk.items)

    def wait(self) -> list[News]:
        ready = wait([worker.pipe for worker in self.busy])
        return [self._news(worker) for worker in list(self.busy) if worker.pipe in ready]

    def _news(self, worker: _Worker) -> News:
        chunk = self.busy[worker]
        try:
            results, worker.proven = worker.pipe.recv(), True
            over = len(results) == len(chunk.items)
        except (EOFError, OSError):
            worker.process.join(1)  # its own exit status, rather than that of our kill
            worker.stop()
            self._workers.remove(worker)
            index = worker.current.value
            if index == _IDLE and not worker.proven:
                index = min(chunk.items)  # or we might start workers for ever
            lost = Lost(f"its worker died (exit status {worker.process.exitcode})")
            results, over = [(index, lost)] * (index in chunk.items), True
        if over:
            del self.busy[worker]
        return News(chunk, results, over)

    def close(self) -> None:
        for worker in self._workers:
            worker.stop()
