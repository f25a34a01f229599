"""A ledger, as the public API has it."""

from collections.abc import Mapping
from os import PathLike
from pathlib import Path
from typing import Any, Self

from hardwon import games
from hardwon.core.fields import checked_name
from hardwon.formats import files, toml
from hardwon.formats.files import FilePath
from hardwon.ledger.access import Access
from hardwon.ledger.admin import campaigns
from hardwon.ledger.campaign import Campaign
from hardwon.ledger.open_ledger import CampaignRef, OpenLedger
from hardwon.ledger.transfer import campaign_files


class Ledger:
    """One database, holding any number of campaigns. Threads may share it. Get one from `hardwon.open`."""

    def __init__(self, ledger: OpenLedger) -> None:
        self._ledger = ledger

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        self._ledger.close()

    def create(self, name: str, game: FilePath, rules: Mapping[str, Any] | None = None) -> Campaign:
        """Begin a campaign of a game, with house rules merged over its defaults.

        `game` is a game's name, or the path of a .toml game file, which the campaign then no longer needs.
        """
        is_file = isinstance(game, PathLike) or (isinstance(game, str) and game.lower().endswith(".toml"))
        advice = "For a game of your own, give its .toml file."
        rulebook = games.defined(toml.read(game)) if is_file else games.defaults(checked_name(game), advice)
        return Campaign(Access(self._ledger, campaign_files.create(self._ledger, name, rulebook, rules)))

    def campaign(self, name: str) -> Campaign:
        """The campaign with this name or id, with the GM's rights."""
        return Campaign(Access(self._ledger, self._ledger.find(name)))

    def campaigns(self) -> list[Campaign]:
        return [Campaign(Access(self._ledger, campaign)) for campaign in self._ledger.campaigns()]

    def import_campaign(self, path: FilePath, name: str | None = None) -> Campaign:
        """Bring in a campaign that `Campaign.export` wrote. With a `name` it is a copy, with a new id."""
        with files.opened(path) as file:
            return Campaign(Access(self._ledger, campaign_files.read_export(self._ledger, file, str(path), name)))

    def rename_campaign(self, campaign: Campaign | str, name: str) -> Campaign:
        """The campaign under its new name. Its id, links and invitations stay."""
        return Campaign(Access(self._ledger, campaigns.rename(self._ledger, self._find(campaign), name)))

    def delete_campaign(self, campaign: Campaign | str) -> Path:
        """Write a campaign's export to the backups folder and then delete the campaign. Gives the export's path."""
        return campaigns.delete(self._ledger, self._find(campaign))

    def _find(self, campaign: Campaign | str) -> CampaignRef:
        return self._ledger.find(campaign.id if isinstance(campaign, Campaign) else campaign)


def open(where: FilePath) -> Ledger:
    """Open the ledger at a path or a database URL. It is made when missing."""
    return Ledger(OpenLedger(where))
