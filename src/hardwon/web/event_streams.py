"""Server-sent events for a campaign's new entries, which the API's feed and the pages' updates share."""

from collections.abc import AsyncIterator, Callable

import anyio
from fastapi import Request, Response
from sse_starlette import EventSourceResponse, ServerSentEvent
from starlette.concurrency import run_in_threadpool

from hardwon.ledger.access import Access
from hardwon.ledger.views.screens import updates
from hardwon.ledger.views.screens.updates import Position
from hardwon.web.auth import holder_of
from hardwon.web.feed_watcher import Encoder
from hardwon.web.services import services_of

_STALLED_SECONDS = 60
_LONG_POLL_SECONDS = 20  # shorter than a proxy's patience


def event(data: str | None = None, entry: int | None = None, retry: int | None = None) -> bytes:
    return ServerSentEvent(data, id=None if entry is None else str(entry), retry=retry, sep="\n").encode()


async def respond(
    request: Request,
    access: Access,
    after: int | None,
    *,
    opening: Callable[[int], bytes],
    encode: Encoder,
    once: bool,
    asked: frozenset[int] | None = None,
    heartbeat: str | None = None,
) -> Response:
    """An opening event, made from the entry that the stream starts after, and then the later entries.

    With `once` the stream ends after its first entries, which gets it through a proxy that holds back a response
    until its end.
    """
    latest = await run_in_threadpool(updates.latest_entry, access)
    start = latest if after is None else min(after, latest)  # a restored backup may have fewer entries
    holder, watcher = holder_of(request), services_of(request).feeds
    assert holder and watcher

    async def events() -> AsyncIterator[bytes]:
        yield opening(start)
        batches = watcher.follow(access, holder.token, Position(start, asked), encode)
        if once:
            yield await _first(batches)
        else:
            async for batch in batches:
                yield batch

    ping = None if heartbeat is None else lambda: ServerSentEvent(heartbeat, sep="\n")
    return EventSourceResponse(events(), sep="\n", send_timeout=_STALLED_SECONDS, ping_message_factory=ping)


async def _first(batches: AsyncIterator[bytes]) -> bytes:
    with anyio.move_on_after(_LONG_POLL_SECONDS):
        return await anext(batches, b"")
    return b""
