"""Bringing new entries to open feeds.

Any process may write to the ledger, so each worker asks the database what is new, once for all its feeds.
A feed that waits holds no thread and no connection, and one that is slow has nothing queued for it.
"""

import asyncio
import logging
from collections.abc import AsyncIterator
from dataclasses import dataclass, field
from itertools import count

from anyio import CapacityLimiter, to_thread
from sse_starlette import ServerSentEvent

from hardwon.core.refusal import Refused
from hardwon.ledger import people
from hardwon.ledger.access import Access, Person
from hardwon.ledger.open_ledger import OpenLedger
from hardwon.ledger.results import FeedItem
from hardwon.ledger.views import log
from hardwon.store import rows

POLL_SECONDS = 0.2
_POLLS_A_ROLL_CALL = 5  # how often the tokens of quiet feeds are checked too
_MOST_A_BATCH = 200
_MOST_THREADS = 3  # so that a burst of news doesn't crowd out people's actions

_logger = logging.getLogger(__name__)


@dataclass(eq=False)
class _Listener:
    access: Access
    token: str = field(repr=False)
    after: int
    woken: asyncio.Future[int | None]  # with the latest entry, or None once the token is revoked


class FeedWatcher:
    def __init__(self, ledger: OpenLedger) -> None:
        self._ledger = ledger
        self._threads = CapacityLimiter(_MOST_THREADS)
        self._waiting: set[_Listener] = set()
        self._batches: dict[tuple[int, int, int], asyncio.Task[list[bytes]]] = {}

    async def follow(self, access: Access, token: str, after: int) -> AsyncIterator[bytes]:
        """The events after an entry, for as long as the token is good."""
        while latest := await self._wait(_Listener(access, token, after, asyncio.Future())):
            while after < latest:
                last = min(latest, after + _MOST_A_BATCH)
                try:
                    yield await self._batch(access, after, last)
                except Refused:
                    return  # the client reconnects, and is told why or carries on
                after = last

    async def watch(self) -> None:
        """Wake the feeds that have news, until cancelled."""
        for poll in count():
            await asyncio.sleep(POLL_SECONDS)
            if not self._waiting:
                continue
            try:
                news = await to_thread.run_sync(self._look, list(self._waiting), poll % _POLLS_A_ROLL_CALL == 0)
            except Refused:
                continue  # the database is away, and the feeds catch up when it is back
            except Exception:
                _logger.exception("Looking for new entries failed.")
                continue
            for listener, latest in news.items():
                if not listener.woken.done():
                    listener.woken.set_result(latest)

    async def _wait(self, listener: _Listener) -> int | None:
        self._waiting.add(listener)
        try:
            return await listener.woken
        finally:
            self._waiting.remove(listener)

    def _look(self, listeners: list[_Listener], roll_call: bool) -> dict[_Listener, int | None]:
        with self._ledger.database.reading() as connection:
            latest = rows.latest_entries(connection, {listener.access.campaign for listener in listeners})
        news = {each: number for each in listeners if (number := latest.get(each.access.campaign.row, 0)) > each.after}
        # Tokens are checked after the entries are counted, so nothing written since a revocation goes out.
        checked = listeners if roll_call else list(news)
        good = {holder.token for holder in people.holders(self._ledger, {listener.token for listener in checked})}
        return {**news, **{listener: None for listener in checked if listener.token not in good}}

    async def _batch(self, access: Access, after: int, last: int) -> bytes:
        """All the players of a campaign see the same chat, as do its GMs, so each batch is made once for them all."""
        key = access.campaign.row, after, last
        if key not in self._batches:
            self._batches[key] = asyncio.create_task(
                to_thread.run_sync(_events, access, after, last, limiter=self._threads)
            )
            self._batches[key].add_done_callback(lambda _: self._batches.pop(key))
        for_players, for_gms = await asyncio.shield(self._batches[key])
        return for_gms if access.person.gm else for_players


def _events(access: Access, after: int, last: int) -> list[bytes]:
    return [_encoded(items) for items in log.feeds(access, (Person(gm=False), Person(gm=True)), after, last - after)]


def _encoded(items: list[FeedItem]) -> bytes:
    return b"".join(ServerSentEvent(item.model_dump_json(), id=str(item.entry), sep="\n").encode() for item in items)
