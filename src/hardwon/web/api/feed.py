"""The table's chat, as server-sent events."""

from collections.abc import AsyncIterator
from typing import Annotated

from fastapi import APIRouter, Header, Query, Request
from sse_starlette import EventSourceResponse, ServerSentEvent
from starlette.concurrency import run_in_threadpool

from hardwon.ledger.access import Access
from hardwon.web.api import CAMPAIGN
from hardwon.web.api.acting import Acting
from hardwon.web.auth import holder_of
from hardwon.web.feed_watcher import FeedWatcher
from hardwon.web.schemas import reference

router = APIRouter(prefix=CAMPAIGN, tags=["Listening"])

_RECONNECT_MILLISECONDS = 1000
_STALLED_SECONDS = 60
_EVENT = {
    "type": "object",
    "properties": {
        "id": {"type": "string"},
        "data": {"type": "string", "contentMediaType": "application/json", "contentSchema": reference("FeedItem")},
    },
}


@router.get(
    "/feed",
    response_class=EventSourceResponse,
    status_code=200,
    responses={200: {"content": {"text/event-stream": {"itemSchema": _EVENT}}}},
)
async def feed(
    request: Request,
    access: Acting,
    after: Annotated[int | None, Query(ge=0, description="Start after this entry. By default, from now.")] = None,
    last_event_id: Annotated[int | None, Header(ge=0, description="Like `after`, and it comes first.")] = None,
) -> EventSourceResponse:
    """An event for each entry. Its `id` is the entry's number, and its `data` a `FeedItem`."""
    latest = await run_in_threadpool(_latest, access)
    start = min(latest, next(each for each in (last_event_id, after, latest) if each is not None))
    holder, news = holder_of(request), request.app.state.feed_watcher
    assert holder and isinstance(news, FeedWatcher)

    async def events() -> AsyncIterator[ServerSentEvent | bytes]:
        # With an id from the start, a browser that reconnects before the first event misses nothing.
        yield ServerSentEvent(id=str(start), retry=_RECONNECT_MILLISECONDS, sep="\n")
        async for batch in news.follow(access, holder.token, start):
            yield batch

    return EventSourceResponse(events(), sep="\n", send_timeout=_STALLED_SECONDS)


def _latest(access: Access) -> int:
    with access.reading() as history:
        return len(history)
