"""Bringing new entries to open feeds.

Any process may write to the ledger, so each worker asks the database what is new, once for all its feeds.
A feed that waits holds no thread and no connection, and one that is slow has nothing queued for it.
"""

import asyncio
import logging
from collections.abc import AsyncIterator, Callable
from dataclasses import dataclass, field
from itertools import count

from anyio import CapacityLimiter, to_thread

from hardwon.core.refusal import Refused
from hardwon.ledger import people
from hardwon.ledger.access import Access
from hardwon.ledger.open_ledger import OpenLedger

POLL_SECONDS = 0.2
MOST_A_BATCH = 200
_POLLS_A_TOKEN_CHECK = 5  # how often the tokens of quiet feeds are checked too
_MOST_THREADS = 3  # so that a burst of entries doesn't crowd out people's actions

# Makes the events for the entries after one number and up to another.
# All players must get the same from it, as must all GMs, because each batch is made once for them all.
Encoder = Callable[[Access, int, int], bytes]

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
        self._batches: dict[tuple[object, ...], asyncio.Task[bytes]] = {}

    async def follow(self, access: Access, token: str, after: int, encode: Encoder) -> AsyncIterator[bytes]:
        """The events after an entry, for as long as the token is good."""
        while latest := await self._wait(_Listener(access, token, after, asyncio.Future())):
            while after < latest:
                last = min(latest, after + MOST_A_BATCH)
                try:
                    yield await self._batch(encode, access, after, last)
                except Refused:
                    return  # the client reconnects, and is told why or carries on
                after = last

    async def watch(self) -> None:
        """Wake the feeds that have new entries, until cancelled."""
        for poll in count():
            await asyncio.sleep(POLL_SECONDS)
            if not self._waiting:
                continue
            try:
                due = await to_thread.run_sync(self._look, list(self._waiting), poll % _POLLS_A_TOKEN_CHECK == 0)
            except Refused:
                continue  # the database is away, and the feeds catch up when it is back
            except Exception:
                _logger.exception("Looking for new entries failed.")
                continue
            for listener, latest in due.items():
                if not listener.woken.done():
                    listener.woken.set_result(latest)

    async def _wait(self, listener: _Listener) -> int | None:
        self._waiting.add(listener)
        try:
            return await listener.woken
        finally:
            self._waiting.remove(listener)

    def _look(self, listeners: list[_Listener], all_tokens: bool) -> dict[_Listener, int | None]:
        latest = self._ledger.latest_entries({listener.access.campaign for listener in listeners})
        due = {each: number for each in listeners if (number := latest.get(each.access.campaign.row, 0)) > each.after}
        # Tokens are checked after the entries are counted, so nothing written since a revocation goes out.
        checked = listeners if all_tokens else list(due)
        good = {holder.token for holder in people.holders(self._ledger, {listener.token for listener in checked})}
        return {**due, **{listener: None for listener in checked if listener.token not in good}}

    async def _batch(self, encode: Encoder, access: Access, after: int, last: int) -> bytes:
        key = encode, access.campaign.id, access.person.gm, after, last
        if key not in self._batches:
            making = to_thread.run_sync(encode, access, after, last, limiter=self._threads)
            self._batches[key] = asyncio.create_task(making)
            self._batches[key].add_done_callback(lambda _: self._batches.pop(key))
        return await asyncio.shield(self._batches[key])
