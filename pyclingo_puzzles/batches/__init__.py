"""Run a tool over many puzzles: here, on local processes, or on any Executor. Order is kept."""

import os
import time
from collections.abc import Callable, Iterable, Iterator
from itertools import chain, islice
from typing import TYPE_CHECKING, Any, TypeVar

from ..options import PuzzleLike, whole
from ..results import Failure
from .task import Task as Task

if TYPE_CHECKING:
    from concurrent.futures import Executor

R = TypeVar("R")
_WORTH_PROCESSES = 0.25  # seconds of work, after which starting workers costs little


def cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def run(
    task: Task[R],
    items: Iterable[Any],
    jobs: int | None = 1,
    executor: "Executor | None" = None,
    cluster: str | None = None,
    isolated: bool = False,
) -> Iterator[R | Failure]:
    """`jobs=None` starts here and moves to all cores if the work proves long.

    `isolated` keeps all work out of this process, so that a time limit can be enforced.
    """
    items = iter(items)
    if cluster or executor:
        from .chunks import in_order
        from .cluster import Cluster
        from .executors import Borrowed

        if executor:
            yield from in_order(task, items, Borrowed(task, executor, jobs or cores()))
        elif cluster:
            yield from in_order(task, items, Cluster(task, cluster, jobs))
        return
    workers = jobs or max(1, cores() // task.options.get("threads", 1))
    if not isolated and (workers == 1 or jobs is None):
        worked = 0.0
        for item in items:
            started = time.perf_counter()
            result = task(item)
            worked += time.perf_counter() - started
            yield result
            if workers > 1 and worked > _WORTH_PROCESSES:
                break
    if first := list(islice(items, 1)):
        from .chunks import in_order
        from .processes import Processes

        yield from in_order(task, chain(first, items), Processes(task, workers))


def batch(
    tool: Callable[..., R],
    puzzles: Iterable[PuzzleLike | Failure],
    *,
    jobs: int | None = None,
    executor: "Executor | None" = None,
    **options: Any,
) -> Iterator[R | Failure]:
    """Call `tool(puzzle, **options)` for each puzzle, and yield the results in order.

    A puzzle that raises PuzzleError yields a Failure and the rest go on. `jobs` is the number of
    worker processes (default: none), or with an `executor`, how many workers to keep busy.
    """
    if jobs is not None:
        whole("jobs", jobs, 1, 4096)
    return run(Task(tool, options), puzzles, jobs if executor else jobs or 1, executor)
