"""The stream that keeps a page up to date. static/stream.js reads it."""

import json
from typing import Annotated, Any

from fastapi import APIRouter, Query, Response

from hardwon.ledger.access import Access
from hardwon.ledger.views import updates
from hardwon.ledger.views.table_chat import CHAT_LINES
from hardwon.ledger.views.updates import Update
from hardwon.web import event_streams, rendering
from hardwon.web.visit import CAMPAIGN, Visiting

router = APIRouter(prefix=CAMPAIGN, include_in_schema=False)

_CHAT_LINE = rendering.templates.from_string(
    '{% import "parts/chat.html" as chat %}<li id="chat-{{ line.entry }}">{{ chat.words(line) }}</li>'
)


@router.get("/updates")
async def page_updates(
    visit: Visiting, after: Annotated[int | None, Query(ge=0)] = None, once: bool = False
) -> Response:
    """Each event is a list of updates. An empty one only shows that the stream is alive."""

    def opening(start: int) -> bytes:
        has_gone_back = after is not None and start < after
        return _event([{"entry": start, "always": True}] if has_gone_back else [])

    return await event_streams.respond(
        visit.request, visit.access, after, opening=opening, encode=_updates, once=once, heartbeat="[]"
    )


def _updates(access: Access, after: int, last: int) -> bytes:
    if last - after > CHAT_LINES:  # the page is better drawn afresh
        return _event([{"entry": last}])
    return _event([_as_sent(update) for update in updates.between(access, after, last)])


def _as_sent(update: Update) -> dict[str, Any]:
    """With a character and a chat line, a page that doesn't show that character has nothing to fetch."""
    line = update.line
    if update.character is None:
        return {"entry": line.entry}
    return {"entry": line.entry, "characters": [update.character], "html": _CHAT_LINE.render(line=line)}


def _event(sent: list[dict[str, Any]]) -> bytes:
    return event_streams.event(json.dumps(sent))
