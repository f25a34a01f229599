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
from hardwon.ledger.access import Access
from hardwon.ledger.admin import people
from hardwon.ledger.open_ledger import OpenLedger
from hardwon.ledger.views.screens.updates import Position, positions

POLL_SECONDS = 0.2
_MOST_A_BATCH = 200
_POLLS_A_TOKEN_CHECK = 15  # how often the tokens of quiet feeds are checked too
_MOST_THREADS = 3  # so that a burst of entries doesn't crowd out people's actions

# Makes the events for what happened after one position and up to another.
# All players must get the same from it, as must all GMs, because each batch is made once for them all.
Encoder = Callable[[Access, Position, Position], bytes]

_logger = logging.getLogger(__name__)


@dataclass(eq=False)
class _Listener:
    access: Access
    token: str = field(repr=False)
    heard: Position
    woken: asyncio.Future[Position | None]  # with where to catch up to, or None once the token is revoked

    def behind(self, now: Position | None) -> Position | None:
        if now is None:
            return None
        wanted = Position(max(now.entry, self.heard.entry), None if self.heard.asked is None else now.asked)
        return None if wanted == self.heard else wanted


class FeedWatcher:
    def __init__(self, ledger: OpenLedger) -> None:
        self._ledger = ledger
        self._threads = CapacityLimiter(_MOST_THREADS)
        self._waiting: set[_Listener] = set()
        self._batches: dict[tuple[object, ...], asyncio.Task[bytes]] = {}

    async def follow(self, access: Access, token: str, heard: Position, encode: Encoder) -> AsyncIterator[bytes]:
        """The events after a position, for as long as the token is good."""
        while latest := await self._wait(_Listener(access, token, heard, asyncio.Future())):
            while heard != latest:
                reached = latest._replace(entry=min(latest.entry, heard.entry + _MOST_A_BATCH))
                try:
                    yield await self._batch(encode, access, heard, reached)
                except Refused:
                    return  # the client reconnects, and is told why or carries on
                heard = reached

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

    async def _wait(self, listener: _Listener) -> Position | None:
        self._waiting.add(listener)
        try:
            return await listener.woken
        finally:
            self._waiting.remove(listener)

    def _look(self, listeners: list[_Listener], all_tokens: bool) -> dict[_Listener, Position | None]:
        latest = positions(self._ledger, {listener.access.campaign for listener in listeners})
        due = {each: wanted for each in listeners if (wanted := each.behind(latest.get(each.access.campaign.row)))}
        # Tokens are checked after the entries are counted, so nothing written since a revocation goes out.
        checked = listeners if all_tokens else list(due)
        good = {holder.token for holder in people.holders(self._ledger, {listener.token for listener in checked})}
        return {**due, **{listener: None for listener in checked if listener.token not in good}}

    async def _batch(self, encode: Encoder, access: Access, heard: Position, reached: Position) -> bytes:
        key = encode, access.campaign.id, access.person.gm, heard, reached
        if key not in self._batches:
            making = to_thread.run_sync(encode, access, heard, reached, limiter=self._threads)
            self._batches[key] = asyncio.create_task(making)
            self._batches[key].add_done_callback(lambda _: self._batches.pop(key))
        return await asyncio.shield(self._batches[key])
