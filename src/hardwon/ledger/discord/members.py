"""Who a Discord user is in a campaign. They join as through the table's link, and the People page lists them."""

from dataclasses import dataclass, replace
from datetime import timedelta

from hardwon.core.refusal import refusal
from hardwon.ledger.access import Access, Person
from hardwon.ledger.admin import joining, people
from hardwon.ledger.loaded import now
from hardwon.ledger.open_ledger import CampaignRef, OpenLedger
from hardwon.store import discord_bot, tokens

LINK_LIFE = timedelta(days=30)
ROLE_LINK_LIFE = timedelta(days=1)  # nothing tells Hardwon when Discord takes a role away


@dataclass(frozen=True)
class DiscordUser:
    """Whoever used a command or a button, as Discord reports them."""

    id: str
    username: str  # only ever shown. Anyone can change theirs
    roles: frozenset[str] = frozenset()
    manages_server: bool = False


@dataclass(frozen=True)
class Link:
    """What a channel is tied to."""

    ledger: OpenLedger
    campaign: CampaignRef
    table: str | None = None
    gm_roles: frozenset[str] = frozenset()

    def makes_gm(self, user: DiscordUser) -> bool:
        return bool(self.gm_roles & user.roles)


def access_of(link: Link, user: DiscordUser) -> Access:
    """The user's rights at this moment, or a refusal that says how to get in."""
    if person := _admitted(link, user):
        return Access(link.ledger, link.campaign, replace(person, gm=person.gm or link.makes_gm(user)))
    if _join_status(link, user).state == "waiting":
        raise refusal("not-allowed", "You have asked to join, and the GM has yet to let you in.")
    raise refusal("not-allowed", "You are not in this campaign yet. Use /join with your name.")


def join(link: Link, user: DiscordUser, name: str) -> str | None:
    """Ask to join, and get the request's id. Whoever has the GMs' role is let in at once, and gets None.

    A name that someone already goes by always takes a GM's yes, since its rights would outlast the role.
    """
    status = _join_status(link, user)
    if status.state == "admitted":
        raise refusal("duplicate", f"You are in this campaign already, as {status.name}.")
    if link.makes_gm(user) and not people.name_use(Access(link.ledger, link.campaign), name):
        enrol(link, user, people.checked_person(name, gm=False))
        return None
    if status.state == "waiting":
        raise refusal("duplicate", f"You have asked to join as {status.name}, and the GM has yet to answer.")
    token = joining.ask(link.ledger, link.campaign, name, f"discord {user.id}", f"Discord: @{user.username}")
    _remember(link, user, token)
    return people.public_id(people.digest(token))


def enrol(link: Link, user: DiscordUser, person: Person) -> None:
    """Let a user in as this person, with no request."""
    if _admitted(link, user) != person:
        _remember(link, user, people.issue(link.ledger, person, link.campaign))


def web_token(link: Link, user: DiscordUser) -> tuple[str, timedelta]:
    """A sign-in token with the user's present rights, and how long it lasts."""
    person = access_of(link, user).person
    life = LINK_LIFE if person == _admitted(link, user) else ROLE_LINK_LIFE
    return people.issue(link.ledger, person, link.campaign, life), life


def _remember(link: Link, user: DiscordUser, token: str) -> None:
    with link.ledger.database.writing() as connection:
        discord_bot.put_member(connection, link.campaign, user.id, people.digest(token))


def _join_status(link: Link, user: DiscordUser) -> joining.JoinStatus:
    with link.ledger.database.reading() as connection:
        digest = discord_bot.member_token(connection, link.campaign, user.id)
    return joining.answer(link.ledger, digest) if digest else joining.JoinStatus("gone")


def _admitted(link: Link, user: DiscordUser) -> Person | None:
    with link.ledger.database.reading() as connection:
        digest = discord_bot.member_token(connection, link.campaign, user.id)
        found = tokens.valid(connection, [digest], now()) if digest else []
    return Person(found[0].person, found[0].gm) if found else None
