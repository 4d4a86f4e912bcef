"""Send a batch to workers in chunks, and put the results back in order."""

import time
from collections import deque
from collections.abc import Iterator
from concurrent.futures import Future
from contextlib import closing
from itertools import islice
from typing import Any, Protocol, TypeVar

from ..results import Failure
from .task import Task, failure

R = TypeVar("R")
_LARGEST = 500  # puzzles in a chunk
_AHEAD = 5000  # results held back while an earlier puzzle is still being worked on


class WorkerLost(Exception):
    """A worker failed, which may or may not be the fault of a puzzle that it had."""


class Workers(Protocol):
    room: int  # how many chunks they take at once
    seconds: float  # how long a chunk should take, so that sending it costs little

    def submit(self, items: list[Any]) -> Future[Any]: ...
    def wait(self) -> list[Future[Any]]: ...
    def results(self, future: Future[Any]) -> list[Any]: ...
    def close(self) -> None: ...


def in_order(task: Task[R], items: Iterator[Any], workers: Workers) -> Iterator[R | Failure]:
    """Whatever a chunk leaves unanswered is sent again alone, so a bad puzzle costs only itself."""
    numbered, size, following = enumerate(items), 1, 0
    running: dict[Future[Any], tuple[dict[int, Any], float]] = {}
    waiting: deque[dict[int, Any]] = deque()
    lost_once: set[int] = set()
    results: dict[int, R | Failure] = {}
    errors: dict[int, Exception] = {}

    def next_chunk() -> dict[int, Any]:
        if waiting:
            return waiting.popleft()
        if running and len(results) >= _AHEAD:
            return {}
        return dict(islice(numbered, size))

    def collect(future: Future[Any], chunk: dict[int, Any]) -> None:
        try:
            results.update(zip(chunk, workers.results(future)))
        except WorkerLost as loss:
            for index in lost_once.intersection(chunk):
                why = str(loss)
                results[index] = task.if_lost(why) if task.if_lost else failure(chunk[index], why)
            lost_once.update(chunk)
        except Exception as error:
            if len(chunk) == 1:  # a mistake in the caller's tool or options, which they should see
                errors.update(dict.fromkeys(chunk, error))
                return
        waiting.extend({index: item} for index, item in chunk.items() if index not in results)

    with closing(workers):
        while True:
            while len(running) < workers.room and (chunk := next_chunk()):
                running[workers.submit(list(chunk.values()))] = chunk, time.perf_counter()
            while following in results:
                yield results.pop(following)
                lost_once.discard(following)
                following += 1
            if following in errors:
                raise errors[following]
            if not running:
                return
            if size > 1 and not waiting and (chunk := next_chunk()):
                waiting.append(chunk)  # read now, so that no worker stands idle for it
            for future in workers.wait():
                chunk, sent = running.pop(future)
                collect(future, chunk)
                fitting = int(len(chunk) * workers.seconds / (time.perf_counter() - sent))
                size = max(1, min(fitting, 2 * len(chunk), _LARGEST))
