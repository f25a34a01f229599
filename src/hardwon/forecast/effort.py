"""Where runs are played: here, or in other processes. Counts are added up, so the answer is the same."""

import os
import signal
import threading
from collections import Counter
from collections.abc import Callable, Iterator
from concurrent.futures import Executor
from contextlib import contextmanager
from dataclasses import dataclass
from typing import TypeVar

from hardwon.core.refusal import refusal

MOST_PROCESSES = 61  # what Windows allows
BATCH = 50  # runs

K = TypeVar("K")


@dataclass(frozen=True)
class Effort:
    pool: Executor | None = None
    progress: Callable[[int, int], None] | None = None  # told the runs done, and those begun so far

    def count(self, job: Callable[[range], Counter[K]], runs: range) -> Counter[K]:
        batches = [runs[start : start + BATCH] for start in range(0, len(runs), BATCH)]
        counted: Counter[K] = Counter()
        for batch, counts in zip(batches, (self.pool.map if self.pool else map)(job, batches), strict=True):
            counted.update(counts)
            if self.progress:
                self.progress(batch.stop, runs.stop)
        return counted


def new_pool(processes: int) -> Executor:
    """Its processes start when the first run is asked for."""
    from concurrent.futures import ProcessPoolExecutor
    from multiprocessing import get_context

    return ProcessPoolExecutor(processes, get_context("spawn"), _keep_in_the_background)


def _keep_in_the_background() -> None:
    from multiprocessing import parent_process

    def end_with_the_parent() -> None:
        if parent := parent_process():
            parent.join()
            os._exit(0)

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    if hasattr(os, "nice"):
        os.nice(5)
    threading.Thread(target=end_with_the_parent, daemon=True).start()


@contextmanager
def using(processes: int, progress: Callable[[int, int], None] | None = None) -> Iterator[Effort]:
    if type(processes) is not int or not 1 <= processes <= MOST_PROCESSES:
        raise refusal("invalid", f"processes must be a whole number from 1 to {MOST_PROCESSES}.")
    pool = new_pool(processes) if processes > 1 else None
    try:
        yield Effort(pool, progress)
    finally:
        if pool:
            pool.shutdown(cancel_futures=True)
