"""The stream that keeps a page up to date. static/stream.js reads it."""

import json
from dataclasses import replace
from functools import partial
from typing import Annotated, Any

from fastapi import APIRouter, Query, Response

from hardwon.ledger.access import Access, Person
from hardwon.ledger.views import declarations
from hardwon.ledger.views.screens import updates
from hardwon.ledger.views.screens.frame import frame_of
from hardwon.ledger.views.screens.table_chat import CHAT_LINES
from hardwon.ledger.views.screens.updates import Position, Update
from hardwon.web import event_streams, rendering
from hardwon.web.visit import CAMPAIGN, Visiting, campaign_url

router = APIRouter(prefix=CAMPAIGN, include_in_schema=False)

_CHAT_LINE = rendering.templates.from_string(
    '{% import "parts/chat.html" as chat %}<li id="chat-{{ line.entry }}">{{ chat.words(line) }}</li>'
)
_CARD = rendering.templates.from_string(
    '{% import "parts/character.html" as piece with context %}{{ piece.seat(card) }}'
)
_ONLOOKER = Person(gm=False)


@router.get("/updates")
async def page_updates(
    visit: Visiting,
    after: Annotated[int, Query(ge=0)] = 0,
    asked: Annotated[str, Query(pattern=r"^([0-9]{1,10}( |$))*$")] = "",
    once: bool = False,
    cards: bool = False,
) -> Response:
    """Each event is a list of updates. An empty one only shows that the stream is alive."""

    def opening(start: int) -> bytes:
        return _event([{"entry": start, "always": True}] if start < after else [])

    return await event_streams.respond(
        visit.request,
        visit.access,
        after,
        asked=frozenset(map(int, asked.split())),
        opening=opening,
        encode=_updates_with_cards if cards else _updates,
        once=once,
        heartbeat="[]",
    )


def _updates(access: Access, heard: Position, now: Position, with_cards: bool = False) -> bytes:
    if now.asked != heard.asked:
        return _event([{"entry": now.entry, "always": True, "asked": " ".join(map(str, sorted(now.asked or ())))}])
    if now.entry - heard.entry > CHAT_LINES:  # the page is better drawn afresh
        return _event([{"entry": now.entry}])
    with access.snapshot():
        found = updates.between(access, heard.entry, now.entry)
        return _event([_as_sent(each) | (_card(access, each) if with_cards else {}) for each in found])


_updates_with_cards = partial(_updates, with_cards=True)


def _as_sent(update: Update) -> dict[str, Any]:
    """With characters and a chat line, a page that shows none of them has nothing to fetch."""
    line = update.line
    if update.characters is None:
        return {"entry": line.entry}
    html = _CHAT_LINE.render(line=line)
    return {"entry": line.entry, "characters": update.characters, "table": line.table, "html": html}


def _card(access: Access, update: Update) -> dict[str, str]:
    """The character's card on the party screen, which is the same for all who only watch it."""
    onlooker = replace(access, person=_ONLOOKER)
    if not (in_play := updates.in_play_at(onlooker, update)):
        return {}
    (card, table), overview = in_play, declarations.overview(onlooker)
    frame = frame_of(onlooker, table, chat_had=overview.latest_entry)
    url = partial(campaign_url, access.campaign.id)
    return {
        "card": rendering.fill(
            _CARD, card=card, frame=frame, overview=overview, currency=overview.currency, is_gm=False, url=url
        )
    }


def _event(sent: list[dict[str, Any]]) -> bytes:
    return event_streams.event(json.dumps(sent))
