"""Sample campaigns, played through the real rules."""

import copy
from dataclasses import dataclass
from random import Random
from typing import Any

from hardwon import games
from hardwon.ledger import recording, transfer
from hardwon.ledger.results import Receipt
from hardwon.ledger.shelf import Access, Shelf, checked_name

SEED = 1


@dataclass(frozen=True)
class Played:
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


def play(shelf: Shelf, game: str, seed: int = SEED, name: str | None = None) -> Played:
    """Add a game's sample campaign to a ledger, under its own name or another. The same seed plays the same way."""
    book = games.defaults(checked_name(game))
    script = games.part(book.game, "demo")
    campaign = transfer.create(shelf, name or script.NAME, book, None)
    # The same ledger with loaded dice, which later play in it must not inherit.
    seeded = copy.copy(shelf)
    seeded.luck = Random(seed)
    receipts: list[tuple[str, Receipt]] = []

    def do(action: str, /, **fields: Any) -> int | None:
        receipts.append((action, recording.do(Access(seeded, campaign), action, fields)))
        return receipts[-1][1].entry

    script.play(do, seeded.luck)
    return Played(Access(shelf, campaign), receipts)
