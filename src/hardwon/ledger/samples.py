"""Sample campaigns, played through the real rules."""

import copy
from collections.abc import Collection
from contextlib import suppress
from dataclasses import dataclass
from datetime import timedelta
from itertools import chain, count
from random import Random
from typing import Any

from hardwon import games
from hardwon.core.fields import checked_name
from hardwon.core.names import fold
from hardwon.core.refusal import Refused
from hardwon.ledger import recording
from hardwon.ledger.access import Access
from hardwon.ledger.clock import from_now
from hardwon.ledger.open_ledger import CampaignRef, OpenLedger
from hardwon.ledger.results import Receipt
from hardwon.ledger.transfer import campaign_files
from hardwon.store import campaigns, rows

SEED = 1
UNTOUCHED_LIFE = timedelta(days=1)


@dataclass(frozen=True)
class Sample:
    access: Access
    receipts: list[tuple[str, Receipt]]  # each with its action, in order

    @property
    def session_end(self) -> Receipt:
        """The one with most to tell."""
        ends = (receipt for action, receipt in reversed(self.receipts) if action == "end-session")
        return max(ends, key=lambda receipt: len(receipt.notices))

    @property
    def correction(self) -> Receipt:
        """What every sample ends with."""
        return self.receipts[-1][1]


def play(
    ledger: OpenLedger, game: str, seed: int = SEED, name: str | None = None, most_entries: int | None = None
) -> Sample:
    """Add a game's sample campaign to a ledger, under its own name or another. The same seed plays the same way."""
    rulebook = games.defaults(checked_name(game))
    script = games.part(rulebook.game, "demo")
    campaign = campaign_files.create(ledger, name or script.NAME, rulebook, None, most_entries)
    # The same ledger with loaded dice, which later play in it must not inherit.
    seeded = copy.copy(ledger)
    seeded.rng = Random(seed)
    receipts: list[tuple[str, Receipt]] = []

    def do(action: str, /, **fields: Any) -> int | None:
        receipts.append((action, recording.do(Access(seeded, campaign), action, fields)))
        return receipts[-1][1].entry

    script.play(do, seeded.rng)
    with ledger.database.writing() as connection:
        campaigns.change(connection, campaign, sample_entries=rows.latest_entries(connection, [campaign])[campaign.row])
    return Sample(Access(ledger, campaign), receipts)


def find(ledger: OpenLedger, game: str, among: Collection[CampaignRef] | None = None) -> CampaignRef | None:
    """A game's sample among these campaigns, or among the owner's. A real campaign of its name is not one."""
    with ledger.database.reading() as connection:
        return next(iter(campaigns.samples(connection, game, among)), None)


def free_name(ledger: OpenLedger, game: str) -> str:
    """The name of a game's sample, with a word added if one of the owner's campaigns has it."""
    taken = {fold(campaign.name) for campaign in ledger.campaigns() if not campaign.is_visitors}
    name: str = games.part(games.defaults(game).game, "demo").NAME
    names = chain([name, f"{name} (sample)"], (f"{name} (sample {number})" for number in count(2)))
    return next(each for each in names if fold(each) not in taken)


def remove_untouched(ledger: OpenLedger) -> None:
    """Delete the visitors' samples that have expired. They hold nothing of anyone's, so no export is kept."""
    made_before = from_now(-UNTOUCHED_LIFE)
    with ledger.database.reading() as connection:
        expired = campaigns.untouched_samples(connection, made_before)
    for campaign in expired:
        with suppress(Refused), ledger.database.writing() as connection:  # another worker may have been first
            rows.lock(connection, campaign)
            if campaigns.untouched_samples(connection, made_before, campaign):
                campaigns.remove(connection, campaign)
