"""The rows of Discord's bot: its token, the places tied to campaigns, who each account is, and short-lived notes."""

from collections.abc import Collection
from typing import Any, NamedTuple

from sqlalchemy import ColumnElement, Connection, delete, insert, or_, select, update

from hardwon.store.rows import CAMPAIGN_COLUMNS, CampaignRow
from hardwon.store.schema import campaigns
from hardwon.store.schema import discord_bot as bot
from hardwon.store.schema import discord_members as members
from hardwon.store.schema import discord_notes as notes
from hardwon.store.schema import discord_places as places


class BotRow(NamedTuple):
    token: str | None = None
    held_until: str | None = None
    application: str | None = None
    name: str | None = None
    fault: str | None = None


class PlaceRow(NamedTuple):
    place: str
    server: str
    label: str
    table_name: str | None
    gm_role: str | None
    campaign: CampaignRow


def get_bot(connection: Connection) -> BotRow | None:
    row = connection.execute(select(*(bot.c[name] for name in BotRow._fields))).first()
    return BotRow(*row) if row else None


def change_bot(connection: Connection, **values: Any) -> None:
    if not connection.execute(update(bot).values(values)).rowcount:
        connection.execute(insert(bot).values(row=1, **values))


def hold_bot(connection: Connection, worker: str, now: str, until: str) -> bool:
    """Take or renew the right to run the bot. Of several workers that try at once, one gets it."""
    if get_bot(connection) is None:
        change_bot(connection, worker=None)
    free = or_(bot.c.worker == worker, bot.c.worker.is_(None), bot.c.held_until <= now)
    return connection.execute(update(bot).where(free).values(worker=worker, held_until=until)).rowcount == 1


def release_bot(connection: Connection, worker: str) -> None:
    connection.execute(update(bot).where(bot.c.worker == worker).values(worker=None, held_until=None))


def places_among(connection: Connection, ids: Collection[str]) -> list[PlaceRow]:
    return _places(connection, places.c.place.in_(ids))


def places_in(connection: Connection, server: str) -> list[PlaceRow]:
    return _places(connection, places.c.server == server)


def places_of(connection: Connection, campaign: CampaignRow) -> list[PlaceRow]:
    return _places(connection, places.c.campaign == campaign.row)


def _places(connection: Connection, wanted: ColumnElement[bool]) -> list[PlaceRow]:
    own = [places.c[name] for name in PlaceRow._fields[:-1]]
    found = select(*own, *CAMPAIGN_COLUMNS).join_from(places, campaigns).where(wanted).order_by(places.c.place)
    return [PlaceRow._make((*row[: len(own)], CampaignRow(*row[len(own) :]))) for row in connection.execute(found)]


def put_place(connection: Connection, place: PlaceRow) -> None:
    connection.execute(delete(places).where(places.c.place == place.place))
    connection.execute(insert(places).values({**place._asdict(), "campaign": place.campaign.row}))


def remove_place(connection: Connection, campaign: CampaignRow, place: str) -> None:
    """A server's id removes the campaign's channels there too."""
    named = or_(places.c.place == place, places.c.server == place)
    connection.execute(delete(places).where(places.c.campaign == campaign.row, named))


def member_token(connection: Connection, campaign: CampaignRow, account: str) -> str | None:
    found = select(members.c.token).where(members.c.campaign == campaign.row, members.c.account == account)
    token: str | None = connection.scalar(found)
    return token


def put_member(connection: Connection, campaign: CampaignRow, account: str, token: str) -> None:
    connection.execute(delete(members).where(members.c.campaign == campaign.row, members.c.account == account))
    connection.execute(insert(members).values(campaign=campaign.row, account=account, token=token))


def get_note(connection: Connection, note: str, now: str) -> tuple[CampaignRow, str] | None:
    found = select(notes.c.content, *CAMPAIGN_COLUMNS).join_from(notes, campaigns)
    row = connection.execute(found.where(notes.c.id == note, notes.c.expires_at > now)).first()
    return (CampaignRow(*row[1:]), row[0]) if row else None


def put_note(connection: Connection, campaign: CampaignRow, note: str, content: str, now: str, until: str) -> None:
    connection.execute(delete(notes).where(or_(notes.c.id == note, notes.c.expires_at <= now)))
    connection.execute(insert(notes).values(id=note, campaign=campaign.row, content=content, expires_at=until))


def remove_note(connection: Connection, note: str) -> bool:
    """Whether the note was there. Of several callers at once, only one is told so."""
    return connection.execute(delete(notes).where(notes.c.id == note)).rowcount == 1
