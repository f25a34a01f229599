"""Sample campaigns, played through the real rules."""

import copy
from dataclasses import dataclass
from random import Random
from typing import Any

from hardwon import games
from hardwon.core.fields import checked_name
from hardwon.ledger import recording
from hardwon.ledger.access import Access
from hardwon.ledger.open_ledger import OpenLedger
from hardwon.ledger.results import Receipt
from hardwon.ledger.transfer import campaign_files

SEED = 1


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


def play(ledger: OpenLedger, game: str, seed: int = SEED, name: str | None = None) -> Sample:
    """Add a game's sample campaign to a ledger, under its own name or another. The same seed plays the same way."""
    rulebook = games.defaults(checked_name(game))
    script = games.part(rulebook.game, "demo")
    campaign = campaign_files.create(ledger, name or script.NAME, rulebook, None)
    # The same ledger with loaded dice, which later play in it must not inherit.
    seeded = copy.copy(ledger)
    seeded.rng = Random(seed)
    receipts: list[tuple[str, Receipt]] = []

    def do(action: str, /, **fields: Any) -> int | None:
        receipts.append((action, recording.do(Access(seeded, campaign), action, fields)))
        return receipts[-1][1].entry

    script.play(do, seeded.rng)
    return Sample(Access(ledger, campaign), receipts)
