"""Reading and writing the rows of campaigns and their logs."""

import json
import zlib
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain
from typing import Any, NamedTuple

from sqlalchemy import Connection, bindparam, func, insert, select
from sqlalchemy.exc import IntegrityError

from hardwon.core.names import fold
from hardwon.core.refusal import refusal
from hardwon.store.schema import campaigns, entries, receipts


class CampaignRow(NamedTuple):
    row: int
    id: str
    name: str
    game: str
    most_entries: int | None = None  # set where a visitor of an open host began it


class EntryRow(NamedTuple):
    number: int
    type: str
    version: int
    fact: str
    at: str
    author: str | None = None
    before: int | None = None
    key: str | None = None
    fingerprint: str | None = None  # of the action as it was asked, to tell a retry from a reused key

    def to_replay(self) -> Sequence[Any]:
        return self[:_REPLAYED]

    def checksum(self) -> int:
        """Of what a replay reads, to notice damage that still parses."""
        return zlib.crc32(f"{self.number} {self.type} {self.version} {self.before} {self.fact}".encode())


_REPLAYED = EntryRow._fields.index("key")  # a replay needs only the fields before it
CAMPAIGN_COLUMNS = [campaigns.c[name] for name in CampaignRow._fields]
_CAMPAIGNS = select(*CAMPAIGN_COLUMNS).order_by(campaigns.c.row)
_LOCK = select(campaigns.c.row).where(campaigns.c.row == bindparam("campaign")).with_for_update()
_LOG = select(*(entries.c[name] for name in EntryRow._fields)).where(entries.c.campaign == bindparam("campaign"))
_WHOLE_LOG = _LOG.order_by(entries.c.number)
_NEWS = _WHOLE_LOG.with_only_columns(*list(_LOG.selected_columns)[:_REPLAYED]).where(
    entries.c.number > bindparam("after")
)
_KEYED = _LOG.where(entries.c.key == bindparam("wanted"))
_APPEND = insert(entries)
_KEEP_RECEIPT = insert(receipts)
_NOTICES = select(receipts.c.number, receipts.c.notices).where(
    receipts.c.campaign == bindparam("campaign"), receipts.c.number.between(bindparam("first"), bindparam("last"))
)
_LATEST = select(
    campaigns.c.row, select(func.max(entries.c.number)).where(entries.c.campaign == campaigns.c.row).scalar_subquery()
).where(campaigns.c.row.in_(bindparam("campaigns", expanding=True)))


def all_campaigns(connection: Connection) -> list[CampaignRow]:
    return [CampaignRow(*row) for row in connection.execute(_CAMPAIGNS)]


def find_campaign(connection: Connection, name_or_id: str) -> CampaignRow | None:
    for wanted in (campaigns.c.id == name_or_id, campaigns.c.folded_name == fold(name_or_id)):
        if row := connection.execute(_CAMPAIGNS.where(wanted)).first():
            return CampaignRow(*row)
    return None


def add_campaign(connection: Connection, campaign_id: str, name: str, game: str) -> CampaignRow:
    adding = insert(campaigns).values(id=campaign_id, name=name, folded_name=fold(name), game=game)
    try:
        return CampaignRow(connection.execute(adding.returning(campaigns.c.row)).scalar_one(), campaign_id, name, game)
    except IntegrityError:
        raise refusal("duplicate", f"The campaign {name} is already in this ledger.") from None


def lock(connection: Connection, campaign: CampaignRow) -> None:
    """Keep other writers of this campaign waiting until the transaction ends."""
    connection.execute(_LOCK, {"campaign": campaign.row})


def entries_after(connection: Connection, campaign: CampaignRow, number: int) -> Iterable[Sequence[Any]]:
    """Each later entry, as `EntryRow.to_replay` would give it."""
    found = connection.execute(_NEWS, {"campaign": campaign.row, "after": number})
    return chain.from_iterable(found.partitions(500))


def whole_log(connection: Connection, campaign: CampaignRow) -> Iterator[EntryRow]:
    return (EntryRow(*row) for row in connection.execute(_WHOLE_LOG, {"campaign": campaign.row}))


def altered(connection: Connection, campaign: CampaignRow) -> list[int]:
    """The entries that no longer match their checksums."""
    found = connection.execute(_WHOLE_LOG.add_columns(entries.c.checksum), {"campaign": campaign.row})
    return [row[0] for row in found if EntryRow(*row[:-1]).checksum() != row[-1]]


def latest_entries(connection: Connection, of: Iterable[CampaignRow]) -> dict[int, int]:
    """Each campaign's row, and the number of its latest entry."""
    return dict(connection.execute(_LATEST, {"campaigns": [campaign.row for campaign in of]}).all())


def keyed(connection: Connection, campaign: CampaignRow, key: str) -> list[EntryRow]:
    return [EntryRow(*row) for row in connection.execute(_KEYED, {"campaign": campaign.row, "wanted": key})]


def append(connection: Connection, campaign: CampaignRow, rows: Iterable[EntryRow]) -> None:
    if values := [{"campaign": campaign.row, **row._asdict(), "checksum": row.checksum()} for row in rows]:
        connection.execute(_APPEND, values)


def keep_receipt(
    connection: Connection, campaign: CampaignRow, number: int, notices: list[str], receipt: str | None
) -> None:
    row = {"campaign": campaign.row, "number": number, "notices": json.dumps(notices), "receipt": receipt}
    connection.execute(_KEEP_RECEIPT, row)


def receipt(connection: Connection, campaign: CampaignRow, number: int) -> str | None:
    wanted = (receipts.c.campaign == campaign.row) & (receipts.c.number == number)
    return connection.scalar(select(receipts.c.receipt).where(wanted))  # type: ignore[no-any-return]


def notices(connection: Connection, campaign: CampaignRow, first: int, last: int) -> dict[int, list[str]]:
    found = connection.execute(_NOTICES, {"campaign": campaign.row, "first": first, "last": last})
    return {number: json.loads(told) for number, told in found}
