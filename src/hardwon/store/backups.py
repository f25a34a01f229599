"""The rows that say when each campaign was last backed up."""

from sqlalchemy import Connection, delete, exists, func, select, text

from hardwon.store.rows import CAMPAIGN_COLUMNS, LATEST_ENTRY, CampaignRow
from hardwon.store.schema import backups, campaigns, entries

_NOTE = text(
    "INSERT INTO backups VALUES (:campaign, :entry, :at)"
    " ON CONFLICT (campaign) DO UPDATE SET entry = excluded.entry, at = excluded.at"
)


def due(connection: Connection, stale_before: str, prompted_by: str) -> list[CampaignRow]:
    """The campaigns that have changed since a stale backup, or have a new entry of the type that prompts one.

    A campaign's first entry, and what a sample came with, are not worth a backup.
    """
    kept = func.coalesce(backups.c.entry, campaigns.c.sample_entries, 1)
    is_stale = func.coalesce(backups.c.at, "") < stale_before
    prompt = (entries.c.campaign == campaigns.c.row) & (entries.c.number > kept) & (entries.c.type == prompted_by)
    wanted = select(*CAMPAIGN_COLUMNS).outerjoin(backups).where(kept < LATEST_ENTRY, is_stale | exists().where(prompt))
    return [CampaignRow(*row) for row in connection.execute(wanted)]


def note(connection: Connection, campaign: CampaignRow, entry: int, at: str) -> None:
    connection.execute(_NOTE, {"campaign": campaign.row, "entry": entry, "at": at})


def latest(connection: Connection) -> str | None:
    return connection.scalar(select(func.max(backups.c.at)))  # type: ignore[no-any-return]


def forget_all(connection: Connection) -> None:
    connection.execute(delete(backups))
