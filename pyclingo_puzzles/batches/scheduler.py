"""Deal a batch out in chunks and put the results back in order, wherever the workers are."""

import time
from collections import deque
from collections.abc import Collection, Iterable, Iterator
from contextlib import closing
from itertools import islice
from typing import Any, NamedTuple, Protocol, TypeVar

from ..results import Failure
from .task import Task, failure

R = TypeVar("R")
_LARGEST = 500  # puzzles in a chunk
_AHEAD = 5000  # results held back while an earlier puzzle is still being worked on


class Chunk:
    def __init__(self, items: dict[int, Any]) -> None:
        self.items = items
        """What is not answered yet, by its place in the batch."""
        self.size, self.started = len(items), time.perf_counter()


class Lost(NamedTuple):
    """In place of a result: the worker failed on this puzzle."""

    reason: str
    blameless: bool = False
    """Whether it may well have been another puzzle's fault."""


class Raised(NamedTuple):
    """In place of a result: a bug in the caller's tool or arguments, which they should see."""

    error: BaseException


class News(NamedTuple):
    chunk: Chunk
    results: list[tuple[int, Any]]
    over: bool
    """Whether no more will come of this chunk."""


class Workers(Protocol):
    room: int
    """How many chunks they take at once."""
    seconds: float
    """How long a chunk should be away, to make the sending cheap."""

    @property
    def busy(self) -> Collection[object]: ...
    def give(self, chunk: Chunk) -> None: ...
    def wait(self) -> Iterable[News]: ...
    def close(self) -> None: ...


def in_order(task: Task[R], items: Iterator[Any], workers: Workers) -> Iterator[R | Failure]:
    numbered, size, following = enumerate(items), 1, 0
    fresh: deque[tuple[int, Any]] = deque()
    again: deque[dict[int, Any]] = deque()
    retried: set[int] = set()
    results: dict[int, Any] = {}

    def read(number: int) -> int:
        if len(results) < _AHEAD:
            fresh.extend(islice(numbered, max(0, number - len(fresh))))
        return min(number, len(fresh))

    def settle(index: int, item: Any, result: Any) -> None:
        if not isinstance(result, Lost):
            results[index] = result
        elif index not in retried and (result.blameless or task.if_lost):
            retried.add(index)
            again.append({index: item})
        else:
            results[index] = (
                task.if_lost(result.reason) if task.if_lost else failure(item, result.reason)
            )

    with closing(workers):
        while True:
            while len(workers.busy) < workers.room and (again or (number := read(size))):
                taken = again.popleft() if again else dict(fresh.popleft() for _ in range(number))
                workers.give(Chunk(taken))
            while following in results:
                if isinstance(result := results.pop(following), Raised):
                    raise result.error
                yield result
                retried.discard(following)
                following += 1
            if not workers.busy:
                if not read(1):
                    return
                continue
            read(size - 1)  # now, while the workers are at work
            for chunk, answered, over in workers.wait():
                for index, result in answered:
                    settle(index, chunk.items.pop(index), result)
                if over and chunk.items:
                    again.append(chunk.items)
                elif over:
                    speed = chunk.size / max(time.perf_counter() - chunk.started, 1e-6)
                    size = max(1, min(2 * chunk.size, _LARGEST, int(speed * workers.seconds)))
