"""The table's chat, as server-sent events."""

from typing import Annotated

from fastapi import APIRouter, Header, Query, Request, Response
from sse_starlette import EventSourceResponse

from hardwon.ledger.access import Access
from hardwon.ledger.views.feed import feed as feed_items
from hardwon.ledger.views.screens.updates import Position
from hardwon.web import event_streams
from hardwon.web.api import CAMPAIGN
from hardwon.web.api.acting import Acting
from hardwon.web.schemas import reference

router = APIRouter(prefix=CAMPAIGN, tags=["Listening"])

_RECONNECT_MILLISECONDS = 1000
_ONCE = "End after the first entries, or 20 seconds. Use it behind a proxy that holds back event streams."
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
    once: Annotated[bool, Query(description=_ONCE)] = False,
) -> Response:
    """An event for each entry. Its `id` is the entry's number, and its `data` a `FeedItem`."""
    start = after if last_event_id is None else last_event_id
    return await event_streams.respond(request, access, start, opening=_opening, encode=_items, once=once)


def _opening(start: int) -> bytes:
    """With an id from the start, a browser that reconnects before the first entry misses nothing."""
    return event_streams.event(entry=start, retry=_RECONNECT_MILLISECONDS)


def _items(access: Access, heard: Position, now: Position) -> bytes:
    items = feed_items(access, heard.entry, now.entry - heard.entry)
    return b"".join(event_streams.event(item.model_dump_json(), item.entry) for item in items)
