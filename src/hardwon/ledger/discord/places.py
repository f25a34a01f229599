"""Which campaign, and which of its tables, a Discord server, channel or thread stands for."""

import json
import secrets
from dataclasses import dataclass
from datetime import timedelta

from hardwon.core.fields import checked_name
from hardwon.core.refusal import refusal
from hardwon.ledger.access import Access, Person
from hardwon.ledger.admin import people
from hardwon.ledger.discord import members, timestamp
from hardwon.ledger.discord.members import DiscordUser, Link
from hardwon.ledger.open_ledger import CampaignRef, OpenLedger
from hardwon.store import discord_bot
from hardwon.store.discord_bot import PlaceRow

CODE_LIFE = timedelta(hours=1)
_LETTERS = "ABCDEFGHJKMNPQRSTUVWXYZ23456789"  # none that looks like another
_DOING = "link Discord to the campaign"


@dataclass(frozen=True)
class Channel:
    id: str
    name: str
    parent: str | None  # a thread's channel
    server: str
    server_name: str


@dataclass(frozen=True)
class Place:
    id: str
    label: str
    table: str | None
    has_gm_role: bool


def new_code(access: Access, name: str) -> str:
    """A code that links one place, once. Whoever uses it is this GM there. The ledger's owner gives a `name`."""
    access.only_gm(_DOING)
    code = "".join(secrets.choice(_LETTERS) for _ in range(12))
    content = json.dumps([access.person.name or checked_name(name), access.person.gm])
    with access.ledger.database.writing() as connection:
        discord_bot.put_note(
            connection, access.campaign, people.digest(code), content, timestamp(), timestamp(CODE_LIFE)
        )
    return "-".join(code[start : start + 4] for start in (0, 4, 8))


def link(
    ledger: OpenLedger, code: str, user: DiscordUser, channel: Channel, only_here: bool, gm_role: str | None
) -> Access:
    """Tie the server, or this channel alone, to the code's campaign, in place of any earlier one."""
    if not user.manages_server:
        raise refusal("not-allowed", "Linking takes Discord's Manage Server permission.")
    if gm_role == channel.server:
        raise refusal("invalid", "That role is everyone. Choose one that only GMs have, or leave it out.")
    digest = people.digest("".join(filter(str.isalnum, code.upper())))
    with ledger.database.writing() as connection:
        note = discord_bot.get_note(connection, digest, timestamp())
        if note is None or not discord_bot.remove_note(connection, digest):
            advice = "Get a new one in Hardwon: Desk, then Discord."
            raise refusal("unknown", f"That code is wrong, used, or over an hour old. {advice}")
        campaign, person = note[0], Person(*json.loads(note[1]))
        people.check_may_give(Access(ledger, campaign, person), gm=gm_role is not None)
        place, label = (channel.id, _label(channel)) if only_here else (channel.server, channel.server_name)
        discord_bot.put_place(connection, PlaceRow(place, channel.server, label, None, gm_role, campaign))
    members.enrol(Link(ledger, campaign), user, person)
    return Access(ledger, campaign, person)


def link_of(ledger: OpenLedger, channel: Channel) -> Link:
    """The nearest link counts: a thread's, then its channel's, then the server's."""
    nearest_first = [each for each in (channel.id, channel.parent, channel.server) if each]
    with ledger.database.reading() as connection:
        rows = sorted(discord_bot.places_among(connection, nearest_first), key=lambda r: nearest_first.index(r.place))
    if not rows:
        raise refusal("unknown", "No campaign is linked to this channel. A GM links one with /link.")
    roles = frozenset(row.gm_role for row in rows if row.gm_role and row.campaign == rows[0].campaign)
    return Link(ledger, rows[0].campaign, rows[0].table_name, roles)


def set_table(access: Access, channel: Channel, table: str | None) -> None:
    """Make a linked channel or thread a table of that name, or with None no table."""
    access.only_gm("make a channel a table")
    name = None if table is None else checked_name(table)
    with access.ledger.database.writing() as connection:
        role = next((row.gm_role for row in discord_bot.places_among(connection, [channel.id])), None)
        row = PlaceRow(channel.id, channel.server, _label(channel), name, role, access.campaign)
        discord_bot.put_place(connection, row)


def campaigns_in(ledger: OpenLedger, server: str) -> list[CampaignRef]:
    with ledger.database.reading() as connection:
        return list(dict.fromkeys(row.campaign for row in discord_bot.places_in(connection, server)))


def of_other_campaigns(access: Access, server: str) -> list[str]:
    """The labels of a server's channels that are linked to another campaign, or are tables of one."""
    with access.ledger.database.reading() as connection:
        rows = discord_bot.places_in(connection, server)
    return [row.label for row in rows if row.campaign.id != access.campaign.id]


def linked(access: Access) -> list[Place]:
    access.only_gm(_DOING)
    with access.ledger.database.reading() as connection:
        rows = discord_bot.places_of(connection, access.campaign)
    return [Place(row.place, row.label, row.table_name, row.gm_role is not None) for row in rows]


def unlink(access: Access, place: str) -> None:
    """Unlinking a server unlinks its channels too."""
    access.only_gm(_DOING)
    with access.ledger.database.writing() as connection:
        discord_bot.remove_place(connection, access.campaign, checked_name(place))


def _label(channel: Channel) -> str:
    return f"{channel.server_name}, #{channel.name}"
