"""One link for a whole table. Whoever holds it may ask to join, and learns nothing until a GM lets them in."""

import secrets
from dataclasses import dataclass
from datetime import timedelta
from typing import Literal

from sqlalchemy import Connection

from hardwon.core.refusal import refusal
from hardwon.ledger.access import Access, Person
from hardwon.ledger.admin import people
from hardwon.ledger.clock import from_now
from hardwon.ledger.loaded import now
from hardwon.ledger.open_ledger import CampaignRef, OpenLedger
from hardwon.store import joining, rows, tokens
from hardwon.store.joining import LinkRow, RequestRow
from hardwon.store.tokens import TokenRow

REQUEST_LIFE = timedelta(days=1)
MOST_WAITING = 20
MOST_FROM_ONE_SOURCE = 10  # waiting or turned away. A whole table may share one address
_DOING = "let people in"


@dataclass(frozen=True)
class JoinRequest:
    id: str  # no secret
    name: str
    number: str  # the asker sees it too, so that two people of one name can be told apart
    note: str | None  # where it came from, if not by the table's link
    made_at: str
    name_use: people.NameUse | None  # what they get with the name, if it is taken


@dataclass(frozen=True)
class JoinStatus:
    """How a request stands, as far as the one who made it may know."""

    state: Literal["waiting", "admitted", "declined", "gone"]
    name: str = ""
    number: str = ""


def link_code(access: Access) -> str | None:
    """The secret part of the table's link, or None while it is off."""
    access.only_gm(_DOING)
    with access.ledger.database.reading() as connection:
        link = joining.link(connection, access.campaign)
    return link.code if link and link.is_on else None


def set_link(access: Access, on: bool, replace: bool = False) -> None:
    """Turn the table's link on or off, or replace it. Whoever has been let in stays in."""
    access.only_gm(_DOING)
    with access.ledger.database.writing() as connection:
        rows.lock(connection, access.campaign)
        link = joining.link(connection, access.campaign)
        code = link.code if link and not replace else secrets.token_hex(10)
        joining.put_link(connection, access.campaign, LinkRow(code, on))
        if replace or not on:
            by_link = [row.hash for row in _requests(connection, access.campaign) if row.note is None]
            joining.remove_requests(connection, by_link)


def campaign_of(ledger: OpenLedger, code: str) -> CampaignRef | None:
    with ledger.database.reading() as connection:
        return joining.campaign_of(connection, code) if code.isalnum() else None


def ask(ledger: OpenLedger, campaign: CampaignRef, name: str, source: str, note: str | None = None) -> str:
    """Ask to join, from an address or account. The token that this gives works once a GM lets the person in."""
    token, person = people.new_token(), people.checked_person(name, gm=False)
    asked = RequestRow(people.digest(token), person.name or "", people.digest(source), note, now())
    with ledger.database.writing() as connection:
        rows.lock(connection, campaign)
        joining.remove_expired(connection, from_now(-REQUEST_LIFE))
        earlier = _requests(connection, campaign)
        if sum(row.source == asked.source for row in earlier) >= MOST_FROM_ONE_SOURCE:
            raise refusal("forbidden", "Too many have asked to join from here today. Ask the GM for an invitation.")
        if sum(not row.declined for row in earlier) >= MOST_WAITING:
            raise refusal("forbidden", "Too many people are waiting to join. Try again once the GM has answered them.")
        joining.add_request(connection, campaign, asked)
    return token


def answer(ledger: OpenLedger, digest: str) -> JoinStatus:
    """How the request stands whose token has this `people.digest`."""
    with ledger.database.snapshot() as connection:
        if row := joining.request(connection, digest, from_now(-REQUEST_LIFE)):
            return JoinStatus("declined" if row.declined else "waiting", row.person, _number(row))
        admitted = tokens.valid(connection, [digest], now())
    return JoinStatus("admitted", admitted[0].person or "") if admitted else JoinStatus("gone")


def waiting(access: Access) -> list[JoinRequest]:
    access.only_gm(_DOING)
    with access.ledger.database.reading() as connection:
        found = [row for row in _requests(connection, access.campaign) if not row.declined]
    return [
        JoinRequest(_id(row), row.person, _number(row), row.note, row.made_at, people.name_use(access, row.person))
        for row in found
    ]


def let_in(access: Access, request_id: str, gm: bool = False, knows_name_is_taken: bool = False) -> Person:
    """Under a name that is taken, only a GM who was shown its `name_use` can let someone in."""
    request = next((each for each in waiting(access) if each.id == request_id), None)
    if request and request.name_use and not knows_name_is_taken:
        raise refusal("duplicate", request.name_use.text)
    people.check_may_give(access, gm)
    with access.ledger.database.writing() as connection:
        rows.lock(connection, access.campaign)
        row = next((row for row in _requests(connection, access.campaign) if _id(row) == request_id), None)
        if row is None or row.declined:
            raise refusal("unknown", "That person is no longer waiting.")
        joining.remove_requests(connection, [row.hash])
        tokens.add(connection, TokenRow(row.hash, row.person, gm, now(), None, False, access.campaign))
    return Person(row.person, gm)


def turn_away(access: Access, request_ids: list[str]) -> None:
    access.only_gm(_DOING)
    with access.ledger.database.writing() as connection:
        joining.decline(connection, [r.hash for r in _requests(connection, access.campaign) if _id(r) in request_ids])


def _requests(connection: Connection, campaign: CampaignRef) -> list[RequestRow]:
    return joining.requests(connection, campaign, from_now(-REQUEST_LIFE))


def _id(row: RequestRow) -> str:
    return people.public_id(row.hash)


def _number(row: RequestRow) -> str:
    return f"{int(row.hash, 16) % 10_000:04}"
