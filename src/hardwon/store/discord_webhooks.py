"""The rows of campaigns' Discord webhooks. Each also says how far its announcements have come, and who sends them."""

from typing import Any, NamedTuple

from sqlalchemy import ColumnElement, Connection, delete, insert, or_, select, update

from hardwon.store.rows import CAMPAIGN_COLUMNS, LATEST_ENTRY, CampaignRow
from hardwon.store.schema import campaigns
from hardwon.store.schema import discord_webhooks as webhooks


class WebhookRow(NamedTuple):
    url: str
    topics: str
    posted: int
    parts: int = 0
    failures: int = 0
    fault: str | None = None


def get(connection: Connection, campaign: CampaignRow) -> WebhookRow | None:
    columns = (webhooks.c[name] for name in WebhookRow._fields)
    row = connection.execute(select(*columns).where(webhooks.c.campaign == campaign.row)).first()
    return WebhookRow(*row) if row else None


def put(connection: Connection, campaign: CampaignRow, webhook: WebhookRow) -> None:
    remove(connection, campaign)
    connection.execute(insert(webhooks).values(campaign=campaign.row, **webhook._asdict()))


def remove(connection: Connection, campaign: CampaignRow) -> None:
    connection.execute(delete(webhooks).where(webhooks.c.campaign == campaign.row))


def change(connection: Connection, campaign: CampaignRow, held_by: str | None, **values: Any) -> bool:
    """Whether the row was changed. With `held_by`, it is only while that worker still has it."""
    changing = update(webhooks).where(webhooks.c.campaign == campaign.row).values(values)
    return connection.execute(changing.where(webhooks.c.worker == held_by) if held_by else changing).rowcount == 1


def behind(connection: Connection, now: str) -> list[CampaignRow]:
    """The campaigns with entries that are yet to be announced, and may be now."""
    wanted = (
        select(*CAMPAIGN_COLUMNS).join_from(campaigns, webhooks).where(_free(now), webhooks.c.posted < LATEST_ENTRY)
    )
    return [CampaignRow(*row) for row in connection.execute(wanted)]


def claim(connection: Connection, campaign: CampaignRow, worker: str, now: str, until: str) -> bool:
    """Take the right to post for a campaign. Of several workers that try at once, one gets it."""
    free = update(webhooks).where(webhooks.c.campaign == campaign.row, _free(now))
    return connection.execute(free.values(worker=worker, not_before=until)).rowcount == 1


def resume(connection: Connection, campaign: CampaignRow) -> None:
    """End the pause after a failure. A worker that is posting keeps its claim."""
    paused = update(webhooks).where(webhooks.c.campaign == campaign.row, webhooks.c.worker.is_(None))
    connection.execute(paused.values(not_before=None, failures=0))


def _free(now: str) -> ColumnElement[bool]:
    return or_(webhooks.c.not_before.is_(None), webhooks.c.not_before <= now)
