"""Workers behind any `concurrent.futures.Executor`."""

import sys
from concurrent.futures import FIRST_COMPLETED, Executor, Future, wait
from copy import deepcopy
from typing import Any

from .scheduler import Chunk, Lost, News, Raised
from .task import Task


class _Call:
    """It is opaque, so that no scheduler looks for tasks among the puzzles."""

    def __init__(self, task: Task[Any], chunk: Chunk) -> None:
        # Copies, because the executor pickles them in another thread while we read on.
        self.task, self.items = deepcopy(task), dict(chunk.items)

    def __call__(self) -> list[tuple[int, Any]]:
        if "distributed" not in sys.modules:
            return [(index, self.task(item)) for index, item in self.items.items()]
        from .dask_worker import results

        return results(self.task, self.items)


class Borrowed:
    seconds = 0.8  # four chunks queue for each worker, and the way there is longer than a pipe

    def __init__(self, task: Task[Any], executor: Executor, jobs: int) -> None:
        self.task, self.executor, self.room = task, executor, 4 * jobs
        self.busy: dict[Future[list[tuple[int, Any]]], Chunk] = {}

    def give(self, chunk: Chunk) -> None:
        self.task.read_rules(chunk.items.values())
        try:
            future = self.executor.submit(_Call(self.task, chunk))
        except RuntimeError as error:  # it is broken or shut down
            future = Future()
            future.set_exception(error)
        self.busy[future] = chunk

    def wait(self) -> list[News]:
        wait(self.busy, 1, FIRST_COMPLETED)
        return [self._news(future) for future in list(self.busy) if future.done()]

    def _news(self, future: Future[list[tuple[int, Any]]]) -> News:
        chunk = self.busy.pop(future)
        try:
            return News(chunk, future.result(), over=True)
        except Exception as error:
            reason = f"its worker failed ({type(error).__name__}: {error})"
            mistake = isinstance(error, TypeError) and chunk.size == 1
            fate = Raised(error) if mistake else Lost(reason, blameless=True)
            return News(chunk, [(index, fate) for index in chunk.items], over=True)

    def close(self) -> None:
        for future in self.busy:
            future.cancel()
