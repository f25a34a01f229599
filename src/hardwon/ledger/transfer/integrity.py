"""Verifying a ledger: its file, each row, and a fresh replay of each campaign."""

from collections.abc import Iterator

from hardwon.core.refusal import Refused
from hardwon.ledger.open_ledger import OpenLedger
from hardwon.ledger.results import Result
from hardwon.ledger.transfer import campaign_files
from hardwon.store import rows
from hardwon.store.rows import CampaignRow


class Verdict(Result):
    campaign: str | None
    """Null for the database itself."""
    entries: int
    faults: list[str]


def check(ledger: OpenLedger) -> Iterator[Verdict]:
    """A fault in one campaign doesn't keep the others from being checked."""
    yield Verdict(campaign=None, entries=0, faults=ledger.database.faults())
    for campaign in ledger.campaigns():
        yield _check_campaign(ledger, campaign)


def _check_campaign(ledger: OpenLedger, campaign: CampaignRow) -> Verdict:
    log, faults = [], []
    try:
        with ledger.database.snapshot() as connection:
            log = list(rows.whole_log(connection, campaign))
            altered = rows.altered(connection, campaign)
        faults += [f"Entry {number} is not as it was written." for number in altered[:10]]
        campaign_files.verify(log)
    except Refused as refused:
        faults += [reason.message for reason in refused.reasons]
    return Verdict(campaign=campaign.name, entries=len(log), faults=faults)
