"""A campaign's webhook, as its GM sets it up. Its address is a secret: no view or message holds it."""

import re
from collections.abc import Collection
from dataclasses import dataclass
from typing import Literal

from hardwon.core.refusal import refusal
from hardwon.ledger.access import Access
from hardwon.ledger.views.declarations import overview
from hardwon.store import discord_webhooks
from hardwon.store.discord_webhooks import WebhookRow

Topic = Literal["recaps", "rises", "requests"]

TOPICS: dict[Topic, str] = {
    "recaps": "Each session's recap",
    "rises": "Rises in rank or level",
    "requests": "Requests that wait for the GM",
}
_DOING = "set up Discord's announcements"
_ADDRESS = re.compile(
    r"https://(?:(?:canary|ptb)\.)?discord(?:app)?\.com/api(?:/v\d{1,2})?"
    r"(/webhooks/\d{1,20}/[\w-]{1,200})/?(\?thread_id=\d{1,20})?",
    re.ASCII,
)


@dataclass(frozen=True)
class Webhook:
    topics: list[str]
    fault: str | None  # why the last post failed, if it did


def webhook(access: Access) -> Webhook | None:
    access.only_gm(_DOING)
    row = _stored(access)
    return Webhook(row.topics.split(), row.fault) if row else None


def fault(access: Access) -> str | None:
    """For the desk. A player is told of none."""
    row = _stored(access) if overview(access).is_gm else None
    return row.fault if row else None


def save(access: Access, address: str, topics: Collection[str]) -> None:
    """Announce these topics from now on. With no address, the present one stays.

    A new address takes over whatever the old one had yet to post.
    """
    access.only_gm(_DOING)
    chosen = " ".join(topic for topic in TOPICS if topic in topics)
    latest = access.ledger.latest_entries([access.campaign])[access.campaign.row]
    with access.ledger.database.writing() as connection:
        old = discord_webhooks.get(connection, access.campaign)
        if old and not address:
            discord_webhooks.change(connection, access.campaign, None, topics=chosen)
        else:
            new = WebhookRow(_route(address), chosen, old.posted if old else latest)
            discord_webhooks.put(connection, access.campaign, new)


def remove(access: Access) -> None:
    access.only_gm(_DOING)
    with access.ledger.database.writing() as connection:
        discord_webhooks.remove(connection, access.campaign)


def route_to_test(access: Access) -> str:
    access.only_gm(_DOING)
    if row := _stored(access):
        return row.url
    raise refusal("invalid", "Paste a webhook address first.")


def record_test(access: Access, fault: str | None) -> None:
    """A test that got through ends the pause that a fault had brought."""
    with access.ledger.database.writing() as connection:
        discord_webhooks.change(connection, access.campaign, None, fault=fault)
        if not fault:
            discord_webhooks.resume(connection, access.campaign)


def _stored(access: Access) -> WebhookRow | None:
    with access.ledger.database.reading() as connection:
        return discord_webhooks.get(connection, access.campaign)


def _route(address: str) -> str:
    """The part of an address that follows Discord's API root. No host is kept, so no other can ever be called."""
    if found := _ADDRESS.fullmatch(address.strip()):
        return found[1] + (found[2] or "")
    raise refusal(
        "invalid",
        "That is not a Discord webhook's address, which begins with https://discord.com/api/webhooks/. "
        "In the channel's settings, open Integrations, then Webhooks, and press Copy Webhook URL.",
    )
