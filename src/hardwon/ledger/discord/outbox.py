"""What a webhook has yet to post. The log is the queue, and the webhook's row keeps the place in it.

One worker at a time claims a campaign's outbox. A claim runs out by itself, in case its worker is killed.
"""

import secrets
from dataclasses import dataclass, field
from datetime import timedelta
from typing import Any

from hardwon.ledger.access import Access
from hardwon.ledger.discord import timestamp
from hardwon.ledger.open_ledger import CampaignRef, OpenLedger
from hardwon.store import discord_webhooks
from hardwon.store.discord_webhooks import WebhookRow

CLAIM = timedelta(seconds=60)  # well over the time that one post may take


class ClaimLost(Exception):
    """The GM has replaced or removed the webhook, or the claim ran out and another worker has it."""


@dataclass(frozen=True)
class Outbox:
    access: Access
    webhook: WebhookRow = field(repr=False)  # as it was when claimed
    worker: str

    def advance(self, posted: int, parts: int = 0) -> None:
        """Note that all up to entry `posted` is dealt with, and so many messages of the next one."""
        self._change(posted=posted, parts=parts, failures=0, fault=None, not_before=timestamp(CLAIM))

    def release(self, pause: timedelta = timedelta()) -> None:
        self._change(worker=None, not_before=timestamp(pause))

    def fail(self, fault: str, pause: timedelta) -> None:
        self._change(worker=None, not_before=timestamp(pause), fault=fault, failures=self.webhook.failures + 1)

    def _change(self, **values: Any) -> None:
        with self.access.ledger.database.writing() as connection:
            if not discord_webhooks.change(connection, self.access.campaign, self.worker, **values):
                raise ClaimLost


def waiting(ledger: OpenLedger) -> list[CampaignRef]:
    """The campaigns whose outbox has new entries, and is neither claimed nor paused."""
    with ledger.database.reading() as connection:
        return discord_webhooks.behind(connection, timestamp())


def claim(ledger: OpenLedger, campaign: CampaignRef) -> Outbox | None:
    worker = secrets.token_hex(8)
    with ledger.database.writing() as connection:
        claimed = discord_webhooks.claim(connection, campaign, worker, timestamp(), timestamp(CLAIM))
        webhook = discord_webhooks.get(connection, campaign)
    return Outbox(Access(ledger, campaign), webhook, worker) if claimed and webhook else None
