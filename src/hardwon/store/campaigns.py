"""The rows of campaigns: finding, adding, renaming and deleting them."""

from collections.abc import Collection
from typing import NamedTuple

from sqlalchemy import ColumnElement, Connection, delete, func, insert, select, union_all, update
from sqlalchemy.exc import IntegrityError

from hardwon.core.names import fold
from hardwon.core.refusal import Refused, refusal
from hardwon.store import schema
from hardwon.store.rows import CAMPAIGN_COLUMNS, LATEST_ENTRY, CampaignRow
from hardwon.store.schema import campaigns, deleted_campaigns, entries

_ALL = select(*CAMPAIGN_COLUMNS).order_by(campaigns.c.row)
_ROWS_EVER = union_all(select(func.max(campaigns.c.row).label("row")), select(func.max(deleted_campaigns.c.row)))
HIGHEST_ROW = select(func.max(_ROWS_EVER.subquery().c.row))
_CHANGED_AT = select(entries.c.at).where(entries.c.campaign == campaigns.c.row).order_by(entries.c.number.desc())
_LATEST_CHANGE = _CHANGED_AT.limit(1).correlate(campaigns).scalar_subquery()


class Listed(NamedTuple):
    campaign: CampaignRow
    entries: int
    changed_at: str
    is_sample: bool


def everything(connection: Connection) -> list[CampaignRow]:
    return _where(connection)


def named(connection: Connection, name_or_id: str) -> list[CampaignRow]:
    """The campaign with this id or name, or else those that visitors gave this name."""
    found = _where(connection, (campaigns.c.id == name_or_id) | (campaigns.c.folded_name == fold(name_or_id)))
    return (
        [campaign for campaign in found if campaign.id == name_or_id]
        or found
        or _where(connection, campaigns.c.folded_name.startswith(f"{fold(name_or_id)}\n", autoescape=True))
    )


def search(connection: Connection, text: str, skip: int, most: int) -> tuple[list[Listed], int]:
    """Some of the campaigns whose name holds the text, the latest played first, and how many there are in all."""
    wanted = campaigns.c.folded_name.contains(fold(text), autoescape=True) | (campaigns.c.id == text)
    columns = (LATEST_ENTRY, _LATEST_CHANGE, campaigns.c.sample_entries, *CAMPAIGN_COLUMNS)
    page = select(*columns).where(wanted).order_by(_LATEST_CHANGE.desc(), campaigns.c.row.desc())
    listed = [
        Listed(CampaignRow(*campaign), latest or 0, changed_at or "", sample_entries is not None)
        for latest, changed_at, sample_entries, *campaign in connection.execute(page.offset(skip).limit(most))
    ]
    return listed, connection.execute(select(func.count()).select_from(campaigns).where(wanted)).scalar_one()


def samples(connection: Connection, game: str, among: Collection[CampaignRow] | None) -> list[CampaignRow]:
    """A game's samples among these campaigns, or with None among the owner's."""
    whose = campaigns.c.most_entries.is_(None) if among is None else campaigns.c.row.in_(each.row for each in among)
    return _where(connection, campaigns.c.sample_entries.is_not(None), campaigns.c.game == game, whose)


def untouched_samples(connection: Connection, made_before: str, only: CampaignRow | None = None) -> list[CampaignRow]:
    """The visitors' samples in which nothing has been recorded."""
    untouched = (campaigns.c.sample_entries == LATEST_ENTRY) & (made_before > _LATEST_CHANGE)
    among = campaigns.c.row == only.row if only else campaigns.c.most_entries.is_not(None)
    return _where(connection, among, untouched)


def add(connection: Connection, campaign: CampaignRow) -> CampaignRow:
    """The campaign, with the row number that it was given."""
    values = {**campaign._asdict(), "folded_name": _unique_name(campaign)}
    del values["row"]
    if connection.dialect.name == "sqlite":  # which would use a deleted campaign's number again
        values["row"] = (connection.scalar(HIGHEST_ROW) or 0) + 1
    try:
        added = connection.execute(insert(campaigns).values(values).returning(campaigns.c.row))
    except IntegrityError:
        raise _duplicate(campaign.name) from None
    return campaign._replace(row=added.scalar_one())


def rename(connection: Connection, campaign: CampaignRow, name: str) -> CampaignRow:
    renamed = campaign._replace(name=name)
    try:
        change(connection, campaign, name=name, folded_name=_unique_name(renamed))
    except IntegrityError:
        raise _duplicate(name) from None
    return renamed


def change(connection: Connection, campaign: CampaignRow, **values: object) -> None:
    connection.execute(update(campaigns).where(campaigns.c.row == campaign.row).values(values))


def first_format_entries(connection: Connection, campaign: CampaignRow) -> int:
    return connection.scalar(select(campaigns.c.first_format_entries).where(campaigns.c.row == campaign.row)) or 0


def remove(connection: Connection, campaign: CampaignRow) -> None:
    """Delete a campaign, with its rows in every table."""
    for table in reversed(schema.metadata.sorted_tables):
        if "campaign" in table.c:
            connection.execute(delete(table).where(table.c.campaign == campaign.row))
    connection.execute(delete(campaigns).where(campaigns.c.row == campaign.row))
    connection.execute(insert(deleted_campaigns).values(row=campaign.row))


def deleted(connection: Connection, rows: Collection[int]) -> list[int]:
    return list(connection.scalars(select(deleted_campaigns.c.row).where(deleted_campaigns.c.row.in_(rows))))


def _where(connection: Connection, *conditions: ColumnElement[bool]) -> list[CampaignRow]:
    return [CampaignRow(*row) for row in connection.execute(_ALL.where(*conditions))]


def _unique_name(campaign: CampaignRow) -> str:
    """Visitors can't see each other's campaigns, so their names may repeat. No folded name holds a line break."""
    return f"{fold(campaign.name)}\n{campaign.id}" if campaign.is_visitors else fold(campaign.name)


def _duplicate(name: str) -> Refused:
    return refusal("duplicate", f"The campaign {name} is already in this ledger. Give this one another name.")
