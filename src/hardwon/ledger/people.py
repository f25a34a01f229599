"""Who may come in. A token is shown once, when it is made: the ledger keeps only its hash."""

import hashlib
import secrets
from collections.abc import Collection
from dataclasses import dataclass, field
from datetime import datetime, timedelta

from hardwon.core.fields import checked_name
from hardwon.core.names import fold, unknown
from hardwon.ledger.access import Access, Person
from hardwon.ledger.loaded import now
from hardwon.ledger.open_ledger import OpenLedger
from hardwon.ledger.results import Result
from hardwon.store import tokens
from hardwon.store.rows import CampaignRow
from hardwon.store.tokens import TokenRow

OWNER_LINK_LIFE = timedelta(days=1)
_ID_LETTERS = 12
_GUEST_LIST = "see or change who is invited"


@dataclass(frozen=True)
class Holder:
    """Whom a valid token stands for."""

    token: str = field(repr=False)
    person: Person
    campaign: CampaignRow | None  # None for the ledger's owner, who is the GM of every campaign


class Invitation(Result):
    id: str
    """What to revoke it by. It is no secret."""
    name: str
    gm: bool
    made_at: str


def holders(ledger: OpenLedger, presented: Collection[str]) -> list[Holder]:
    """Whom these tokens stand for. One that is unknown, revoked or expired is left out."""
    if not presented:
        return []
    by_hash = {_hash(token): token for token in presented}
    with ledger.database.reading() as connection:
        found = tokens.valid(connection, by_hash, now())
    return [Holder(by_hash[row.hash], Person(row.person, row.gm), row.campaign) for row in found]


def invite(access: Access, name: str, gm: bool = False) -> str:
    """A new token for a person in this campaign. Their earlier ones go on working."""
    access.only_gm(_GUEST_LIST)
    return _issue(access.ledger, Person(checked_name(name), gm), access.campaign)


def invitations(access: Access) -> list[Invitation]:
    access.only_gm(_GUEST_LIST)
    return [_invitation(row) for row in _issued(access.ledger, access.campaign)]


def revoke(access: Access, id_or_name: str) -> list[Invitation]:
    """End one invitation, or all of a person's, and with it every cookie and feed that came from it."""
    access.only_gm(_GUEST_LIST)
    wanted, issued = fold(checked_name(id_or_name)), _issued(access.ledger, access.campaign)
    ended = [row for row in issued if wanted in (row.hash[:_ID_LETTERS], fold(row.person or ""))]
    if not ended:
        raise unknown("invited person", id_or_name, dict.fromkeys(row.person or "" for row in issued))
    _remove(access.ledger, ended)
    return [_invitation(row) for row in ended]


def owner_token(ledger: OpenLedger, life: timedelta = OWNER_LINK_LIFE) -> str:
    """A new token for the whole ledger. It expires, by default soon, since a printed link lingers in terminals."""
    return _issue(ledger, Person(), None, (datetime.fromisoformat(now()) + life).isoformat())


def revoke_owner(ledger: OpenLedger) -> None:
    """End every link and every signed-in browser of the owner."""
    _remove(ledger, _issued(ledger, None))


def _issue(ledger: OpenLedger, person: Person, campaign: CampaignRow | None, expires_at: str | None = None) -> str:
    token = secrets.token_hex(20)  # letters and digits alone, which no chat app takes for markup
    with ledger.database.writing() as connection:
        tokens.remove_expired(connection, now())
        tokens.add(connection, TokenRow(_hash(token), person.name, person.gm, now(), expires_at, campaign))
    return token


def _issued(ledger: OpenLedger, campaign: CampaignRow | None) -> list[TokenRow]:
    with ledger.database.reading() as connection:
        return tokens.of_campaign(connection, campaign)


def _remove(ledger: OpenLedger, ended: list[TokenRow]) -> None:
    with ledger.database.writing() as connection:
        tokens.remove(connection, [row.hash for row in ended])


def _invitation(row: TokenRow) -> Invitation:
    return Invitation(id=row.hash[:_ID_LETTERS], name=row.person or "", gm=row.gm, made_at=row.made_at)


def _hash(token: str) -> str:
    # 160 random bits can't be guessed, so a slow or salted hash would add nothing.
    return hashlib.sha256(token.encode()).hexdigest()
