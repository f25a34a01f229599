"""Forecasts on the server. They are played in other processes, so that no other request waits for them."""

import os
import threading
from collections.abc import Iterator
from concurrent.futures import BrokenExecutor, Executor
from contextlib import contextmanager

from hardwon.core.refusal import refusal
from hardwon.forecast.runner import Runner, new_pool

MOST_AT_ONCE = 6  # each holds one of the server's threads
PROCESSES = max(1, min(4, (os.cpu_count() or 1) - 1))  # one processor is left for the server


class Simulations:
    def __init__(self) -> None:
        self._places = threading.BoundedSemaphore(MOST_AT_ONCE)
        self._mutex = threading.Lock()
        self._pool: Executor | None = None

    @contextmanager
    def runner(self) -> Iterator[Runner]:
        if not self._places.acquire(blocking=False):
            raise refusal("unavailable", "The server is busy with other forecasts. Try again in a moment.")
        pool = None
        try:
            with self._mutex:
                pool = self._pool = self._pool or new_pool(PROCESSES)
            yield Runner(pool, PROCESSES)
        except BrokenExecutor:
            with self._mutex:
                self._pool = None if self._pool is pool else self._pool
            raise refusal("unavailable", "The forecast was cut short. Try again.") from None
        finally:
            self._places.release()


# One for the whole process, like the processors that it shares out.
SIMULATIONS = Simulations()
