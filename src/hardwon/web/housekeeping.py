"""What a server does by itself: it makes backups, forgets deleted campaigns and removes expired samples."""

import asyncio
import logging
import random
from contextlib import suppress

from anyio import to_thread

from hardwon.core.refusal import Refused
from hardwon.ledger import samples
from hardwon.ledger.admin import backups
from hardwon.ledger.open_ledger import OpenLedger

PAUSE_SECONDS = 10
_MOST_BACKUPS_A_ROUND = 20  # so that a large ledger's first backups don't crowd out play

_logger = logging.getLogger(__name__)


async def keep_house(ledger: OpenLedger) -> None:
    """Work until cancelled, and then once more: a laptop is often shut straight after a session's end."""
    try:
        while True:
            await asyncio.sleep(PAUSE_SECONDS * random.uniform(0.5, 1.5))  # so that workers take turns
            await to_thread.run_sync(one_round, ledger)
    finally:
        await to_thread.run_sync(one_round, ledger)


def one_round(ledger: OpenLedger) -> None:
    try:
        with suppress(Refused):  # the database is away, and the next round catches up
            backups.back_up(ledger, backups.due(ledger)[:_MOST_BACKUPS_A_ROUND])
            samples.remove_untouched(ledger)
            ledger.forget_deleted()
    except Exception:
        _logger.exception("Making backups failed.")
