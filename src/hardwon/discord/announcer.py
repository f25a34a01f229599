"""Posting each campaign's news to its webhook, in order."""

import asyncio
import logging
import threading
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress
from datetime import timedelta

from hardwon.core.refusal import Refused
from hardwon.discord import text, webhook, wording
from hardwon.discord.text import Line
from hardwon.ledger.access import Access
from hardwon.ledger.discord import news, outbox, webhooks
from hardwon.ledger.discord.outbox import ClaimLost, Outbox
from hardwon.ledger.open_ledger import CampaignRef, OpenLedger

LOOK_SECONDS = 1.0
FIRST_PAUSE = timedelta(seconds=5)  # after a failure. It doubles with each further one
LONGEST_PAUSE = timedelta(minutes=10)
_UNTIL_MENDED = timedelta(days=36_500)
_MOST_AT_ONCE = 8

_logger = logging.getLogger(__name__)


async def announce(ledger: OpenLedger) -> None:
    """Work until cancelled. The threads are its own, so a webhook that hangs holds up no page."""
    threads, stopping = ThreadPoolExecutor(_MOST_AT_ONCE, "discord-webhook"), threading.Event()
    posting: dict[CampaignRef, Future[None]] = {}
    try:
        while True:
            await asyncio.sleep(LOOK_SECONDS)
            posting = {campaign: work for campaign, work in posting.items() if not work.done()}
            with suppress(Refused):  # the database is away
                for campaign in await asyncio.to_thread(outbox.waiting, ledger):
                    if campaign not in posting:
                        posting[campaign] = threads.submit(post_news, ledger, campaign, stopping)
    finally:
        stopping.set()
        await asyncio.to_thread(threads.shutdown, cancel_futures=True)  # a post under way must be noted, or it doubles


def post_news(ledger: OpenLedger, campaign: CampaignRef, stopping: threading.Event) -> None:
    """Post what is waiting, as far as Discord allows just now."""
    with suppress(ClaimLost, Refused):
        if claimed := outbox.claim(ledger, campaign):
            try:
                _post_all(claimed, stopping)
            except Refused as refused:
                claimed.fail(f"The campaign can't be read. {refused}", LONGEST_PAUSE)
            except ClaimLost:
                raise
            except Exception:
                _logger.exception("Announcing a campaign's news failed.")
                claimed.fail("Hardwon ran into a fault of its own, and keeps trying.", LONGEST_PAUSE)


def _post_all(claimed: Outbox, stopping: threading.Event) -> None:
    row, failures = claimed.webhook, claimed.webhook.failures
    items, last = news.since(claimed.access, row.posted, row.topics.split())
    for item in items:
        entry, pages = item.logged.entry, text.pages(wording.announcement(item))
        for part in range(row.parts if entry == row.posted + 1 else 0, len(pages)):
            if stopping.is_set():
                return claimed.release()
            delivery = webhook.post(row.url, pages[part])
            if delivery.fault:
                pause = min(FIRST_PAUSE * 2 ** min(failures, 16), LONGEST_PAUSE)
                return claimed.fail(delivery.fault, _UNTIL_MENDED if delivery.lasting else pause)
            if delivery.done:
                failures = 0
                if part + 1 < len(pages):
                    claimed.advance(entry - 1, parts=part + 1)
                else:
                    claimed.advance(entry)
            if delivery.wait or not delivery.done:
                return claimed.release(timedelta(seconds=delivery.wait))
    claimed.advance(last)
    return claimed.release()


def send_test(access: Access) -> str | None:
    """Post a greeting at once. It gives the fault, if the post failed."""
    greeting = Line("will post its news here.", access.campaign.name)
    delivery = webhook.post(webhooks.route_to_test(access), greeting.markdown)
    if not (delivery.done or delivery.fault):
        return "Discord asks for a pause between posts. Try again in a moment."
    webhooks.record_test(access, delivery.fault)
    return delivery.fault
