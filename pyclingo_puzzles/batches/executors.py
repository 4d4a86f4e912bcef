"""Batches on somebody else's scheduler: any `concurrent.futures.Executor`, Dask's included."""

import time
from collections import deque
from collections.abc import Iterator
from concurrent.futures import CancelledError, Executor, Future
from contextlib import contextmanager
from copy import deepcopy
from itertools import islice
from typing import Any, TypeVar

from ..extras import needing
from ..puzzle import PuzzleError
from ..results import Failure
from . import Task, cores, failure
from .chunks import next_size

R = TypeVar("R")


class _Chunk:
    """One call to send. It is opaque, so that no scheduler looks for tasks among the puzzles."""

    def __init__(self, task: Task[Any], items: list[Any]) -> None:
        self.task, self.items = task, items

    def __call__(self) -> tuple[list[Any], float]:
        started = time.perf_counter()
        return [self.task(item) for item in self.items], time.perf_counter() - started


def on_executor(
    task: Task[R], items: Iterator[Any], executor: Executor, jobs: int | None
) -> Iterator[R | Failure]:
    sent: deque[tuple[list[Any], Future[tuple[list[Any], float]]]] = deque()
    size = 1

    def submit(chunk: list[Any]) -> Future[tuple[list[Any], float]]:
        task.read_rules(chunk)
        try:
            # A copy, because the executor pickles it in another thread while we read on.
            return executor.submit(_Chunk(deepcopy(task), chunk))
        except RuntimeError as error:  # it is broken or shut down
            future: Future[tuple[list[Any], float]] = Future()
            future.set_exception(error)
            return future

    def alone(item: Any) -> R | Failure:
        try:
            result: R = submit([item]).result()[0][0]
        except TypeError:
            raise
        except (Exception, CancelledError) as error:
            return failure(item, f"its worker failed ({type(error).__name__}: {error})")
        return result

    try:
        while True:
            while len(sent) < 4 * (jobs or cores()) and (chunk := list(islice(items, size))):
                sent.append((chunk, submit(chunk)))
            if not sent:
                return
            chunk, future = sent.popleft()
            try:
                results, seconds = future.result()
                size = next_size(len(chunk), seconds / 4)  # the way there is longer than a pipe
            except Exception:
                results = [alone(item) for item in chunk]  # find the puzzle at fault
            yield from results
    finally:
        for _, future in sent:
            future.cancel()


@contextmanager
def cluster(address: str) -> Iterator[tuple[Executor, int]]:
    """A Dask scheduler as an Executor, and how many threads its workers have."""
    with needing("cluster", "--cluster"):
        from distributed import Client
    try:
        client = Client(address, timeout=10, set_as_default=False)
    except (OSError, ValueError, ImportError) as error:
        raise PuzzleError(f"no Dask scheduler answers at {address}: {error}") from None
    with client:
        yield client.get_executor(pure=False), max(1, sum(client.nthreads().values()))
