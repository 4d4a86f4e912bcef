"""Workers behind a Dask scheduler, which may have none, or die. For the command line only."""

import logging
import time
from concurrent.futures import Future
from contextlib import suppress
from typing import Any

from ..extras import needing
from ..puzzle import PuzzleError
from .executors import Borrowed
from .task import Task

_CONNECT, _PATIENCE, _BETWEEN_CHECKS = 10.0, 15.0, 1.0  # seconds


class Cluster(Borrowed):
    def __init__(self, task: Task[Any], address: str, jobs: int | None) -> None:
        with needing("cluster", "--cluster"):
            from distributed import Client
        logging.disable()  # Dask logs tracebacks where we give one message
        try:
            self._client = Client(address, timeout=_CONNECT, set_as_default=False)
        except (OSError, ValueError, ImportError) as error:
            raise PuzzleError(f"no Dask scheduler answers at {address}: {error}") from None
        super().__init__(task, self._client.get_executor(pure=False), jobs or 1)
        self._address, self._jobs = address, jobs
        self._checked = float("-inf")
        self._empty_since: float | None = None

    def _check(self) -> None:
        """End the run if no result can be expected."""
        try:
            if self._client.status != "running":
                raise OSError
            threads = self._client.nthreads(callback_timeout=_PATIENCE)
        except (OSError, AttributeError):  # a client that closes meanwhile drops its scheduler
            raise PuzzleError(f"the Dask scheduler at {self._address} stopped answering") from None
        self._checked = time.monotonic()
        self.room = 4 * (self._jobs or sum(threads.values()) or 1)
        self._empty_since = None if threads else self._empty_since or self._checked
        if self._empty_since and self._checked - self._empty_since > _PATIENCE:
            raise PuzzleError(
                f"the Dask scheduler at {self._address} has had no worker for {_PATIENCE:g} seconds"
            )

    def submit(self, items: list[Any]) -> Future[Any]:
        try:
            return super().submit(items)
        except Exception:  # what a closed client raises
            self._check()
            raise

    def wait(self) -> list[Future[Any]]:
        done = super().wait()
        failed = any(future.cancelled() or future.exception() for future in done)
        if failed or time.monotonic() - self._checked >= _BETWEEN_CHECKS:
            self._check()  # before a puzzle is blamed for a lost scheduler
        return done

    def close(self) -> None:
        """The scheduler cancels the work of a client that leaves."""
        with suppress(OSError):
            self._client.close(timeout=2)
