"""How much the visitors of an open host may do. Each worker counts for itself, in memory."""

import math
import threading
import time
from collections import OrderedDict
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass

from fastapi import HTTPException, Request

from hardwon.ledger.open_ledger import CampaignRef

MOST_ENTRIES = 50_000  # in a visitor's campaign
_MOST_COUNTS = 100_000


@dataclass(frozen=True)
class Quota:
    most: int
    what: str
    hours: int = 1


NEW_CAMPAIGNS = Quota(10, "new campaigns", hours=24)
WRITES = Quota(5_000, "forms and actions")
UPLOADS = Quota(100, "uploads")
MEGABYTES = Quota(100, "MB of uploads and actions")
FORECASTS = Quota(100, "forecasts")


@dataclass
class _Count:
    until: float
    used: float = 0


class Usage:
    """What each address and campaign has used of each quota, since its period began."""

    def __init__(self) -> None:
        self._counts: OrderedDict[tuple[Quota, str], _Count] = OrderedDict()
        self._mutex = threading.Lock()

    def add(self, quota: Quota, amount: float, address: str, campaign: CampaignRef | None) -> None:
        """Count an amount against both, or refuse and count it against neither."""
        with self._mutex:
            counts = {"one address": self._count(quota, address)}
            if campaign:
                counts["one campaign"] = self._count(quota, campaign.id)
            for whose, count in counts.items():
                if count.used + amount > quota.most:
                    raise _over(quota, whose, count.until - time.monotonic())
            for count in counts.values():
                count.used += amount

    def _count(self, quota: Quota, key: str) -> _Count:
        count = self._counts.pop((quota, key), None)
        if count is None or count.until <= time.monotonic():
            count = _Count(time.monotonic() + quota.hours * 3600)
        self._counts[quota, key] = count
        if len(self._counts) > _MOST_COUNTS:
            self._counts.popitem(last=False)
        return count


@dataclass(frozen=True)
class Metered:
    """A request that counts. The gate marks those of an open host that are not the owner's."""

    address: str
    most_bytes: int  # its length, or where it declares none, the most that it may send
    is_upload: bool


def spend(request: Request, quota: Quota, campaign: CampaignRef | None = None, amount: float = 1) -> None:
    """Count against the request's address and its campaign. The owner's campaigns have no limits."""
    if (metered := _metered(request)) and (campaign is None or campaign.is_visitors):
        request.app.state.usage.add(quota, amount, metered.address, campaign)


def spend_on_body(request: Request, campaign: CampaignRef | None = None) -> None:
    """Count what a request sends, before any of it is read."""
    if (metered := _metered(request)) and request.method == "POST":
        spend(request, UPLOADS if metered.is_upload else WRITES, campaign)
        spend(request, MEGABYTES, campaign, metered.most_bytes / 1_000_000)


@contextmanager
def spending(request: Request, quota: Quota) -> Iterator[None]:
    """Like `spend`, and what fails doesn't count."""
    spend(request, quota)
    try:
        yield
    except Exception:
        spend(request, quota, amount=-1)
        raise


def _metered(request: Request) -> Metered | None:
    return getattr(request.state, "metered", None)


def _over(quota: Quota, whose: str, seconds: float) -> HTTPException:
    minutes = math.ceil(seconds / 60)
    wait = f"{math.ceil(minutes / 60)} hours" if minutes > 90 else f"{minutes} minutes" if minutes > 1 else "a minute"
    limit = f"{quota.most:,} {quota.what} {'a day' if quota.hours == 24 else 'an hour'}"
    message = f"This host allows {whose} {limit}. Try again in {wait}."
    return HTTPException(429, message, {"Retry-After": str(math.ceil(seconds))})
