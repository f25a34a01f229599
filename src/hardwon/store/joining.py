"""The rows of tables' links, and of people who ask to join."""

from typing import NamedTuple

from sqlalchemy import Connection, delete, insert, select, update

from hardwon.store.rows import CAMPAIGN_COLUMNS, CampaignRow
from hardwon.store.schema import campaigns, join_requests, table_links


class LinkRow(NamedTuple):
    code: str
    is_on: bool


class RequestRow(NamedTuple):
    hash: str
    person: str
    source: str
    note: str | None
    made_at: str
    declined: bool = False


_REQUESTS = select(*(join_requests.c[name] for name in RequestRow._fields)).order_by(join_requests.c.made_at)


def link(connection: Connection, campaign: CampaignRow) -> LinkRow | None:
    wanted = select(table_links.c.code, table_links.c.is_on).where(table_links.c.campaign == campaign.row)
    return next((LinkRow(*row) for row in connection.execute(wanted)), None)


def put_link(connection: Connection, campaign: CampaignRow, row: LinkRow) -> None:
    connection.execute(delete(table_links).where(table_links.c.campaign == campaign.row))
    connection.execute(insert(table_links).values(campaign=campaign.row, **row._asdict()))


def campaign_of(connection: Connection, code: str) -> CampaignRow | None:
    wanted = select(*CAMPAIGN_COLUMNS).join_from(campaigns, table_links)
    found = connection.execute(wanted.where(table_links.c.code == code, table_links.c.is_on))
    return next((CampaignRow(*row) for row in found), None)


def add_request(connection: Connection, campaign: CampaignRow, row: RequestRow) -> None:
    connection.execute(insert(join_requests).values(campaign=campaign.row, **row._asdict()))


def requests(connection: Connection, campaign: CampaignRow, since: str) -> list[RequestRow]:
    wanted = _REQUESTS.where(join_requests.c.campaign == campaign.row, join_requests.c.made_at > since)
    return [RequestRow(*row) for row in connection.execute(wanted)]


def request(connection: Connection, digest: str, since: str) -> RequestRow | None:
    wanted = _REQUESTS.where(join_requests.c.hash == digest, join_requests.c.made_at > since)
    return next((RequestRow(*row) for row in connection.execute(wanted)), None)


def decline(connection: Connection, digests: list[str]) -> None:
    connection.execute(update(join_requests).where(join_requests.c.hash.in_(digests)).values(declined=True))


def remove_requests(connection: Connection, digests: list[str]) -> None:
    connection.execute(delete(join_requests).where(join_requests.c.hash.in_(digests)))


def remove_expired(connection: Connection, since: str) -> None:
    connection.execute(delete(join_requests).where(join_requests.c.made_at <= since))
