"""Verifying a ledger: its file, each row, and a fresh replay of each campaign."""

from collections.abc import Iterator

from hardwon.core.history import History
from hardwon.core.refusal import Refused, refusal
from hardwon.ledger.access import Person
from hardwon.ledger.loaded import replay
from hardwon.ledger.open_ledger import CampaignRef, OpenLedger
from hardwon.ledger.results import Result
from hardwon.ledger.views import sheets
from hardwon.store import rows
from hardwon.store.rows import EntryRow, StoredLog

_MOST_NAMED = 10


class Verdict(Result):
    campaign: str | None
    """Null for the database itself."""
    entries: int
    faults: list[str]


def check(ledger: OpenLedger) -> Iterator[Verdict]:
    """A fault in one campaign doesn't keep the others from being checked."""
    yield Verdict(campaign=None, entries=0, faults=ledger.database.faults())
    for campaign in ledger.campaigns():
        yield check_campaign(ledger, campaign)


def check_campaign(ledger: OpenLedger, campaign: CampaignRef) -> Verdict:
    try:
        with ledger.database.reading() as connection:
            stored = rows.stored_log(connection, campaign)
    except Refused as refused:
        return Verdict(campaign=campaign.name, entries=0, faults=[reason.message for reason in refused.reasons])
    return Verdict(campaign=campaign.name, entries=len(stored.log), faults=faults(stored))


def faults(stored: StoredLog) -> list[str]:
    altered = [f"Entry {number} is not as it was written." for number in list(stored.wrong_checksums)[:_MOST_NAMED]]
    try:
        verify(stored.log)
    except Refused as refused:
        return altered + [reason.message for reason in refused.reasons]
    return altered


def verify(log: list[EntryRow]) -> History:
    """Replay a log and draw all that it shows, so that an edited or damaged one is refused here and not in play."""
    history = replay(row.to_replay() for row in log)
    try:
        sheets.party(history.state)
        for character in history.state.characters.values():
            sheets.sheet(history.state, character, Person())
        for entry in history.timeline.entries:
            entry.fact.tell(history.wording())
    except Exception as error:
        raise refusal("invalid", f"Its entries don't make a campaign ({error!r}).") from error
    return history
