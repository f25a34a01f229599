"""Where runs are played: here, or in other processes. Counts are added up, so the answer is the same."""

import os
import signal
import threading
from collections import Counter, deque
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import BrokenExecutor, Executor, Future
from contextlib import contextmanager
from dataclasses import dataclass, replace
from typing import TypeVar

from hardwon.core.refusal import refusal

MOST_PROCESSES = 61  # what Windows allows
BATCH_RUNS, BATCH_ACTIONS = 50, 100_000  # the most in a batch, which can't be stopped once it has begun

K = TypeVar("K")


Job = Callable[[range], Counter[K]]
OnProgress = Callable[[float], None]  # told the share that is done


@dataclass(frozen=True)
class Runner:
    pool: Executor | None = None
    processes: int = 1
    progress: OnProgress | None = None
    stopped: Callable[[], bool] | None = None  # asked before each batch: whether the answer is no longer wanted

    def part(self, number: int, of: int) -> "Runner":
        """A runner for one of several jobs that make one answer, which reports its share of the progress."""
        told = self.progress
        return replace(self, progress=(lambda done: told((number + done) / of)) if told else None)

    def count(self, job: Job[K], runs: range, actions: float) -> Counter[K]:
        """Play the runs, each of about so many simulated actions, and add up their counts."""
        size = max(1, min(BATCH_RUNS, int(BATCH_ACTIONS / max(actions, 1))))
        batches = [runs[start : start + size] for start in range(0, len(runs), size)]
        counted: Counter[K] = Counter()
        for done, counts in enumerate(self._results(job, batches), 1):
            counted.update(counts)
            if self.progress:
                self.progress(done / len(batches))
        return counted

    def _results(self, job: Job[K], batches: Sequence[range]) -> Iterator[Counter[K]]:
        """Only a few batches wait in the pool, so that a long forecast takes turns with a short one."""
        if self.pool is None:
            yield from map(job, self._while_wanted(batches))
            return
        waiting: deque[Future[Counter[K]]] = deque()
        try:
            for batch in self._while_wanted(batches):
                waiting.append(self.pool.submit(job, batch))
                if len(waiting) > self.processes:
                    yield waiting.popleft().result()
            yield from (future.result() for future in waiting)
        finally:
            for future in waiting:
                future.cancel()

    def _while_wanted(self, batches: Sequence[range]) -> Iterator[range]:
        for batch in batches:
            if self.stopped and self.stopped():
                raise refusal("unavailable", "The forecast was stopped before it was done. Ask again.")
            yield batch


def new_pool(processes: int) -> Executor:
    """A pool of low-priority processes, which start when the first run is asked for."""
    # The pocket edition has no processes, and so never imports these.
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
def using(processes: int, progress: OnProgress | None = None) -> Iterator[Runner]:
    """A runner with a pool of its own, or with none for one process."""
    if type(processes) is not int or not 1 <= processes <= MOST_PROCESSES:
        raise refusal("invalid", f"processes must be a whole number from 1 to {MOST_PROCESSES}.")
    pool = new_pool(processes) if processes > 1 else None
    try:
        yield Runner(pool, processes, progress)
    except BrokenExecutor:
        advice = 'A script that uses several needs the guard if __name__ == "__main__".'
        raise refusal("unavailable", f"A process stopped before its runs were done. {advice}") from None
    finally:
        if pool:
            pool.shutdown(cancel_futures=True)
