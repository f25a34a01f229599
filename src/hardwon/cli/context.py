"""The ledger and the campaign that a command line means. Nothing is opened or imported until it is asked for."""

from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING

import click

from hardwon.core.names import listing
from hardwon.core.refusal import Refused, refusal

if TYPE_CHECKING:
    from hardwon.ledger.access import Access
    from hardwon.ledger.campaign import Campaign
    from hardwon.ledger.ledger import Ledger
    from hardwon.ledger.open_ledger import CampaignRef, OpenLedger
    from hardwon.ledger.views.catalog import GameSpec


@dataclass
class Location:
    """Where a command works. The ledger closes when the command ends."""

    root: click.Context
    as_json: bool = False  # so that a refusal is JSON too

    @property
    def where(self) -> str:
        """The ledger's path or URL."""
        if given := self.root.params.get("db"):
            return str(given)
        from platformdirs import user_data_path

        return str(user_data_path("hardwon", appauthor=False) / "ledger.db")

    @property
    def named(self) -> str | None:
        """The campaign that was asked for, if one was."""
        return self.root.params.get("campaign") or None

    @property
    def exists(self) -> bool:
        try:
            return "://" in self.where or Path(self.where).expanduser().exists()
        except (OSError, RuntimeError) as error:
            raise refusal("unavailable", f"The ledger can't be reached: {error}") from None

    @cached_property
    def ledger(self) -> "OpenLedger":
        """The open ledger. It is made when missing."""
        from hardwon.ledger.open_ledger import OpenLedger

        ledger = OpenLedger(self.where)
        self.root.call_on_close(ledger.close)
        return ledger

    @property
    def api(self) -> "Ledger":
        from hardwon.ledger.ledger import Ledger

        return Ledger(self.ledger)

    @cached_property
    def access(self) -> "Access":
        """The campaign that was named, or else the only one, with the GM's rights or a player's. It makes no ledger."""
        campaign, player = self._campaign_meant(), self.root.params.get("as_player")
        from hardwon.core.fields import checked_name
        from hardwon.ledger.access import Access, Person

        return Access(self.ledger, campaign, Person() if player is None else Person(checked_name(player), gm=False))

    def _campaign_meant(self) -> "CampaignRef":
        begin = 'Begin a campaign with: hardwon new "Its name" --game GAME'
        if not self.exists:
            raise refusal("unknown", f"There is no ledger at {self.where} yet. {begin}")
        if self.named:
            return self.ledger.find(self.named)
        campaigns = self.ledger.campaigns()
        if not campaigns:
            raise refusal("unknown", f"This ledger has no campaign yet. {begin}")
        if len(campaigns) > 1:
            names = [campaign.name for campaign in campaigns]
            held = listing(names) if len(names) <= 12 else f"{len(names):,} campaigns"
            raise refusal("invalid", f"This ledger holds {held}. Say which with --campaign, or set HARDWON_CAMPAIGN.")
        return campaigns[0]

    @property
    def game(self) -> "GameSpec":
        from hardwon.ledger.views.catalog import game_of

        return game_of(self.access)

    @property
    def campaign(self) -> "Campaign":
        from hardwon.ledger.campaign import Campaign

        return Campaign(self.access)


def here(ctx: click.Context | None = None) -> Location:
    root = (ctx or click.get_current_context()).find_root()
    location: Location = root.meta.setdefault("hardwon.location", Location(root))
    return location


def campaign_if_any(ctx: click.Context) -> "Access | None":
    """The campaign, if there is one that can be read. Help and completion must work without."""
    try:
        _ = here(ctx).game
    except Refused:
        return None
    return here(ctx).access


def game_if_any(ctx: click.Context) -> "GameSpec | None":
    return here(ctx).game if campaign_if_any(ctx) else None
