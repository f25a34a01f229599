"""Reading and writing the rows of campaigns' logs."""

import zlib
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import partial
from itertools import chain, pairwise
from typing import Any, NamedTuple

from sqlalchemy import Connection, LargeBinary, Select, bindparam, cast, func, insert, select

from hardwon.core.refusal import refusal
from hardwon.store.schema import campaigns, entries, receipts


class CampaignRow(NamedTuple):
    row: int
    id: str
    name: str
    game: str
    most_entries: int | None = None  # set where a visitor of an open host began it

    @property
    def is_visitors(self) -> bool:
        return self.most_entries is not None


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


class StoredReceipt(NamedTuple):
    number: int
    notices: str  # as JSON, like the receipt
    receipt: str | None  # kept for an entry with a key, to answer a retry


class StoredLog(NamedTuple):
    log: list[EntryRow]
    wrong_checksums: dict[int, int]  # the stored checksum of each entry that no longer matches it

    @property
    def damaged(self) -> list[int]:
        """The entries that were altered, and the first of each run that is missing."""
        numbers = [0, *(row.number for row in self.log)]
        return sorted({*self.wrong_checksums, *(last + 1 for last, number in pairwise(numbers) if number > last + 1)})


_REPLAYED = EntryRow._fields.index("key")  # a replay needs only the fields before it
CAMPAIGN_COLUMNS = [campaigns.c[name] for name in CampaignRow._fields]
LATEST_ENTRY = (
    select(func.max(entries.c.number))
    .where(entries.c.campaign == campaigns.c.row)
    .correlate(campaigns)
    .scalar_subquery()
)
_EXISTS = select(campaigns.c.row).where(campaigns.c.row == bindparam("campaign"))
_LOCK = _EXISTS.with_for_update()
_LOG = select(*(entries.c[name] for name in EntryRow._fields)).where(entries.c.campaign == bindparam("campaign"))
_WHOLE_LOG = _LOG.order_by(entries.c.number)
_STORED = _WHOLE_LOG.add_columns(entries.c.checksum)
_STORED_AS_BYTES = _STORED.with_only_columns(
    *(cast(column, LargeBinary) if column is entries.c.fact else column for column in _STORED.selected_columns)
)
_AFTER = _WHOLE_LOG.with_only_columns(*list(_LOG.selected_columns)[:_REPLAYED]).where(
    entries.c.number > bindparam("after")
)
_KEYED = _LOG.where(entries.c.key == bindparam("wanted"))
_APPEND = insert(entries)
_KEEP_RECEIPT = insert(receipts)
_NOTICES = select(receipts.c.number, receipts.c.notices).where(
    receipts.c.campaign == bindparam("campaign"), receipts.c.number.between(bindparam("first"), bindparam("last"))
)
_LATEST = select(campaigns.c.row, LATEST_ENTRY).where(campaigns.c.row.in_(bindparam("campaigns", expanding=True)))


def lock(connection: Connection, campaign: CampaignRow) -> None:
    """Keep other writers of this campaign waiting until the transaction ends."""
    _check_exists(connection, campaign, _LOCK)


def entries_after(connection: Connection, campaign: CampaignRow, number: int) -> Iterable[Sequence[Any]]:
    """Each later entry, as `EntryRow.to_replay` would give it."""
    if number == 0:
        _check_exists(connection, campaign)
    # The driver's own tuples, since wrapping each as a Row takes a tenth of a campaign's opening.
    cursor = connection.execute(_AFTER, {"campaign": campaign.row, "after": number}).cursor
    return chain.from_iterable(iter(partial(cursor.fetchmany, 500), []))


def whole_log(connection: Connection, campaign: CampaignRow) -> Iterator[EntryRow]:
    return (EntryRow(*row) for row in connection.execute(_WHOLE_LOG, {"campaign": campaign.row}))


def stored_log(connection: Connection, campaign: CampaignRow) -> StoredLog:
    """The whole log as it is, even where a fact's bytes are no longer text."""
    _check_exists(connection, campaign)
    is_sqlite = connection.dialect.name == "sqlite"
    stored = StoredLog([], {})
    found = connection.execute(_STORED_AS_BYTES if is_sqlite else _STORED, {"campaign": campaign.row})
    for number, verb, version, fact, *rest, checksum in found:
        row = EntryRow(number, verb, version, fact.decode(errors="replace") if is_sqlite else fact, *rest)
        stored.log.append(row)
        if row.checksum() != checksum:
            stored.wrong_checksums[number] = checksum
    return stored


def latest_entries(connection: Connection, of: Iterable[CampaignRow]) -> dict[int, int]:
    """Each campaign's row, and the number of its latest entry."""
    return dict(connection.execute(_LATEST, {"campaigns": [campaign.row for campaign in of]}).all())


def keyed(connection: Connection, campaign: CampaignRow, key: str) -> list[EntryRow]:
    return [EntryRow(*row) for row in connection.execute(_KEYED, {"campaign": campaign.row, "wanted": key})]


def keys(connection: Connection, campaign: CampaignRow, prefix: str) -> dict[str, int]:
    wanted = (entries.c.campaign == campaign.row) & entries.c.key.startswith(prefix, autoescape=True)
    return dict(connection.execute(select(entries.c.key, entries.c.number).where(wanted).order_by("number")).all())


def append(
    connection: Connection, campaign: CampaignRow, rows: Iterable[EntryRow], checksums: Mapping[int, int] = {}
) -> None:
    """Add entries. `checksums` are for those that are known to be damaged."""
    values = [
        {"campaign": campaign.row, **row._asdict(), "checksum": checksums.get(row.number, row.checksum())}
        for row in rows
    ]
    if campaign.most_entries and values and values[-1]["number"] > campaign.most_entries:
        limit = f"A campaign on this host holds at most {campaign.most_entries:,} entries"
        raise refusal("at-cap", f"{limit}. Its GM can export it, and carry on in a Hardwon of their own.")
    if values:
        connection.execute(_APPEND, values)


def keep_receipts(connection: Connection, campaign: CampaignRow, kept: Sequence[StoredReceipt]) -> None:
    if kept:
        connection.execute(_KEEP_RECEIPT, [{"campaign": campaign.row, **row._asdict()} for row in kept])


def receipt(connection: Connection, campaign: CampaignRow, number: int) -> str | None:
    wanted = (receipts.c.campaign == campaign.row) & (receipts.c.number == number)
    return connection.scalar(select(receipts.c.receipt).where(wanted))  # type: ignore[no-any-return]


def notices(connection: Connection, campaign: CampaignRow, first: int, last: int) -> dict[int, str]:
    found = connection.execute(_NOTICES, {"campaign": campaign.row, "first": first, "last": last})
    return dict(found.all())


def _check_exists(connection: Connection, campaign: CampaignRow, query: Select[int] = _EXISTS) -> None:
    if connection.scalar(query, {"campaign": campaign.row}) is None:
        raise refusal("unknown", f"The campaign {campaign.name} has been deleted.")
