"""Listing, renaming and deleting a ledger's campaigns."""

from dataclasses import dataclass
from pathlib import Path

from hardwon.core.fields import checked_name
from hardwon.ledger.admin import backups
from hardwon.ledger.open_ledger import CampaignRef, OpenLedger
from hardwon.ledger.transfer import campaign_files
from hardwon.store import campaigns, rows
from hardwon.store.campaigns import Listed

PAGE_LENGTH = 30


@dataclass(frozen=True)
class CampaignPage:
    campaigns: list[Listed]
    number: int  # from 1
    total: int  # how many campaigns match, on all pages

    @property
    def count(self) -> int:
        return max(1, -(-self.total // PAGE_LENGTH))


def search(ledger: OpenLedger, text: str = "", page: int = 1) -> CampaignPage:
    """One page of the campaigns whose name holds the text, the latest played first."""
    with ledger.database.reading() as connection:
        found, total = campaigns.search(connection, text.replace("\0", ""), (page - 1) * PAGE_LENGTH, PAGE_LENGTH)
    return CampaignPage(found, page, total)


def rename(ledger: OpenLedger, campaign: CampaignRef, name: str) -> CampaignRef:
    with ledger.database.writing() as connection:
        rows.lock(connection, campaign)
        renamed = campaigns.rename(connection, campaign, checked_name(name))
    ledger.new_names[renamed.id] = renamed.name
    return renamed


def delete(ledger: OpenLedger, campaign: CampaignRef) -> Path:
    """Delete a campaign once its export is in the backups folder, and give that file's path."""
    folder = backups.folder(ledger)
    with ledger.database.writing() as connection:
        rows.lock(connection, campaign)  # so that nothing is recorded between the export and the deletion
        kept = folder.keep(campaign_files.export_of(connection, campaign), is_final=True)
        campaigns.remove(connection, campaign)
    ledger.forget_deleted()
    return kept
