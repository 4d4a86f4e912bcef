"""Workers behind any `concurrent.futures.Executor`."""

import sys
from concurrent.futures import FIRST_COMPLETED, Executor, Future, wait
from copy import deepcopy
from functools import partial
from typing import Any

from .chunks import WorkerLost
from .task import Task


def _work(task: Task[Any], items: list[Any]) -> list[Any]:
    if "distributed" not in sys.modules:
        return [task(item) for item in items]
    from .dask_worker import supervised

    with supervised():
        return [task(item) for item in items]


class Borrowed:
    seconds = 0.8  # four chunks queue for each worker, and the way there is longer than a pipe

    def __init__(self, task: Task[Any], executor: Executor, jobs: int) -> None:
        self._task, self._executor, self.room = task, executor, 4 * jobs
        self._busy: set[Future[Any]] = set()

    def submit(self, items: list[Any]) -> Future[Any]:
        self._task.read_rules(items)
        # A copy, because the executor pickles it in another thread while we read more rules.
        call = partial(_work, deepcopy(self._task), items)
        try:
            future = self._executor.submit(call)
        except RuntimeError as error:  # it is broken or shut down
            future = Future()
            future.set_exception(error)
        self._busy.add(future)
        return future

    def wait(self) -> list[Future[Any]]:
        wait(self._busy, 1, FIRST_COMPLETED)
        return [future for future in self._busy if future.done()]

    def results(self, future: Future[list[Any]]) -> list[Any]:
        self._busy.remove(future)
        try:
            return future.result()
        except (TypeError, WorkerLost):  # a TypeError is the caller's mistake, not the worker's
            raise
        except Exception as error:
            raise WorkerLost(f"its worker failed ({type(error).__name__}: {error})") from error

    def close(self) -> None:
        for future in self._busy:
            future.cancel()
