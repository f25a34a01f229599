"""Verifying a ledger: its file, each row, and a fresh replay of each campaign."""

from collections.abc import Iterator

from hardwon.core.refusal import Refused
from hardwon.ledger import transfer
from hardwon.ledger.results import Result
from hardwon.ledger.shelf import Shelf
from hardwon.store import rows
from hardwon.store.rows import CampaignRow


class Verdict(Result):
    campaign: str | None
    """Null for the database itself."""
    entries: int
    faults: list[str]


def check(shelf: Shelf) -> Iterator[Verdict]:
    """A fault in one campaign doesn't keep the others from being checked."""
    yield Verdict(campaign=None, entries=0, faults=shelf.database.faults())
    for campaign in shelf.campaigns():
        yield _check_campaign(shelf, campaign)


def _check_campaign(shelf: Shelf, campaign: CampaignRow) -> Verdict:
    log, faults = [], []
    try:
        with shelf.database.snapshot() as connection:
            log = list(rows.whole_log(connection, campaign))
            altered = rows.altered(connection, campaign)
        faults += [f"Entry {number} is not as it was written." for number in altered[:10]]
        transfer.rehearse(log)
    except Refused as refused:
        faults += [reason.message for reason in refused.reasons]
    return Verdict(campaign=campaign.name, entries=len(log), faults=faults)
