"""Forecasts on the server: a pool of processes, shared fairly between campaigns and between their people."""

import atexit
import os
import threading
from collections.abc import Callable, Hashable, Iterator, Sequence
from concurrent.futures import BrokenExecutor, Executor, Future
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from typing import Any, TypeVar
from weakref import WeakValueDictionary

from anyio import from_thread
from fastapi import Request

from hardwon.core.refusal import refusal
from hardwon.ledger.access import Access
from hardwon.ledger.forecasts import Runner, new_pool

MOST_AT_ONCE = 6  # each holds one of the server's threads
PROCESSES = max(1, min(4, (os.cpu_count() or 1) - 1))  # one processor is left for the server

T = TypeVar("T")


def disconnected(request: Request) -> Callable[[], bool]:
    """A check of whether the client has gone, for the thread that answers its request."""
    return lambda: from_thread.run(request.is_disconnected)


@dataclass(eq=False)
class _Running:
    """A forecast that is being answered."""

    campaign: str
    person: str | None
    displaced: bool = False


class _Quota(Executor):
    """The pool, for a forecast whose batches each hold these semaphores until they are done."""

    def __init__(self, pool: Executor, semaphores: Sequence[threading.Semaphore]) -> None:
        self._pool, self._semaphores = pool, semaphores

    def submit(self, job: Callable[..., T], /, *arguments: Any, **named: Any) -> Future[T]:
        with ExitStack() as held:
            for semaphore in self._semaphores:
                held.enter_context(semaphore)
            future = self._pool.submit(job, *arguments, **named)
            release = held.pop_all().close
        future.add_done_callback(lambda _: release())
        return future


class Simulations:
    """However many forecasts a campaign or a person asks for, they queue as many batches as one forecast does."""

    def __init__(self) -> None:
        self._mutex = threading.Lock()
        self._pool: Executor | None = None
        self._running: list[_Running] = []  # oldest first
        self._quotas: WeakValueDictionary[Hashable, threading.Semaphore] = WeakValueDictionary()

    @contextmanager
    def runner(self, access: Access | None = None, abandoned: Callable[[], bool] = bool) -> Iterator[Runner]:
        forecast = _Running(access.campaign.id, access.person.name) if access else _Running("", None)
        with self._mutex:
            pool = self._pool = self._pool or new_pool(PROCESSES)
            owners = (forecast.campaign, forecast.person), forecast.campaign
            quotas = [self._quotas.setdefault(owner, threading.Semaphore(PROCESSES + 1)) for owner in owners]
            self._admit(forecast)
        try:
            yield Runner(_Quota(pool, quotas), PROCESSES, stopped=lambda: forecast.displaced or abandoned())
        except BrokenExecutor:
            with self._mutex:
                self._pool = None if self._pool is pool else self._pool
            raise refusal("unavailable", "The forecast was cut short. Try again.") from None
        finally:
            with self._mutex:
                self._running = [each for each in self._running if each is not forecast]

    def close(self) -> None:
        with self._mutex:
            pool, self._pool = self._pool, None
        if pool:
            pool.shutdown(cancel_futures=True)

    def _admit(self, forecast: _Running) -> None:
        """When every place is taken, whoever holds more than their share gives up their oldest."""
        if len(self._running) >= MOST_AT_ONCE:
            if not (surplus := _over_share(self._running, forecast)):
                raise refusal("unavailable", "The server is busy with other forecasts. Try again in a moment.")
            surplus.displaced = True
            self._running.remove(surplus)
        self._running.append(forecast)


def _over_share(running: list[_Running], newcomer: _Running) -> _Running | None:
    """The oldest forecast of a campaign, or else of a person in the same one, with two more than the newcomer's."""

    def of_campaign(one: _Running) -> int:
        return sum(each.campaign == one.campaign for each in running)

    def of_person(one: _Running) -> int:
        return sum((each.campaign, each.person) == (one.campaign, one.person) for each in running)

    busiest = max(running, key=lambda each: (of_campaign(each), of_person(each)))
    if of_campaign(busiest) > of_campaign(newcomer) + 1:
        return busiest
    busiest = max((each for each in running if each.campaign == newcomer.campaign), key=of_person, default=newcomer)
    return busiest if of_person(busiest) > of_person(newcomer) + 1 else None


# One for the whole process, like the processors that it shares out.
SIMULATIONS = Simulations()
atexit.register(SIMULATIONS.close)
