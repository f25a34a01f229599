"""What needs threads, processes or sockets. The app is handed these, so its pages also run where there are none."""

from collections.abc import Callable, Coroutine, Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager, nullcontext
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from fastapi import Request

from hardwon.forecast.runner import Runner
from hardwon.ledger.access import Access
from hardwon.web import quotas

if TYPE_CHECKING:
    from hardwon.web.feed_watcher import FeedWatcher
    from hardwon.web.network import NetworkSwitch

Job = Callable[[], Coroutine[Any, Any, None]]


def _in_this_process(request: Request, access: Access) -> AbstractContextManager[Runner]:
    return nullcontext(Runner())


@dataclass(frozen=True)
class Services:
    forecasts: Callable[[Request, Access], AbstractContextManager[Runner]] = _in_this_process
    feeds: "FeedWatcher | None" = None
    network: "NetworkSwitch | None" = None  # None where the address was fixed at the start
    jobs: Sequence[Job] = ()  # each runs from the app's start until it stops


def services_of(request: Request) -> Services:
    services: Services = request.app.state.services
    return services


@contextmanager
def forecast_runner(request: Request, access: Access) -> Iterator[Runner]:
    """Where this request's forecast is played."""
    quotas.spend(request, quotas.FORECASTS, access.campaign)
    with services_of(request).forecasts(request, access) as runner:
        yield runner
