"""Who may come in. A token is shown once, when it is made: the ledger keeps only its hash."""

import hashlib
import secrets
from collections.abc import Collection
from dataclasses import dataclass, field
from datetime import timedelta

from hardwon.core.fields import checked_name
from hardwon.core.names import fold, listing, unknown
from hardwon.core.refusal import refusal
from hardwon.ledger.access import Access, Person
from hardwon.ledger.clock import from_now
from hardwon.ledger.loaded import now
from hardwon.ledger.open_ledger import CampaignRef, OpenLedger
from hardwon.ledger.results import OWNER, Result
from hardwon.store import tokens
from hardwon.store.tokens import TokenRow

OWNER_LINK_LIFE = timedelta(days=1)
_GUEST_LIST = "see or change who is invited"


@dataclass(frozen=True)
class Holder:
    """Whom a valid token stands for."""

    token: str = field(repr=False)
    person: Person
    campaign: CampaignRef | None  # None for the ledger's owner, who is the GM of every campaign
    is_founder: bool = False  # the visitor who began the campaign, and may rename and delete it


class Invitation(Result):
    id: str
    """What to revoke it by. It is no secret."""
    name: str
    gm: bool
    made_at: str


@dataclass(frozen=True)
class NameUse:
    """A name that is taken. Two people of one name are one person to the ledger."""

    name: str
    characters: list[str]
    is_invited: bool
    is_gm: bool

    @property
    def text(self) -> str:
        plays = f"Whoever comes in as {self.name} plays {listing(self.characters)}." if self.characters else ""
        role = "a GM" if self.is_gm else "a player"
        invited = f"There is already {role} called {self.name}, and the two will count as one person."
        return f"{invited if self.is_invited else ''} {plays}".strip()


def holders(ledger: OpenLedger, presented: Collection[str]) -> list[Holder]:
    """Whom these tokens stand for. One that is unknown, revoked or expired is left out."""
    if not presented:
        return []
    by_hash = {digest(token): token for token in presented}
    with ledger.database.reading() as connection:
        found = tokens.valid(connection, by_hash, now())
    return [Holder(by_hash[row.hash], Person(row.person, row.gm), row.campaign, row.founder) for row in found]


def invite(access: Access, name: str, gm: bool = False) -> str:
    """A new token for a person in this campaign. Their earlier ones go on working."""
    access.only_gm(_GUEST_LIST)
    check_may_give(access, gm)
    return issue(access.ledger, checked_person(name, gm), access.campaign)


def checked_person(name: str, gm: bool) -> Person:
    if not gm and fold(checked_name(name)) == fold(OWNER):
        raise refusal("invalid", f"The log says {OWNER} for whoever runs the campaign, so a player needs another name.")
    return Person(checked_name(name), gm)


def check_may_give(access: Access, gm: bool) -> None:
    """A player's rights at a table with no GM last only as long as that rule, so they can't be handed on for good."""
    if gm and not access.person.gm:
        raise refusal("forbidden", "Only a GM can make a GM. While you play without one, a player may do everything.")


def name_use(access: Access, name: str) -> NameUse | None:
    person = Person(checked_name(name))
    invited = [each for each in invitations(access) if person.is_called(each.name)]
    with access.reading() as history:
        played = [character.name for character in history.state.in_play() if person.owns(character)]
    is_gm = any(each.gm for each in invited)
    return NameUse(person.name or "", played, bool(invited), is_gm) if invited or played else None


def uninvited(access: Access) -> list[str]:
    """The players of characters who have no invitation."""
    invited = {fold(name) for name in (OWNER, *(each.name for each in invitations(access)))}
    with access.reading() as history:
        players = {fold(each.player): each.player for each in history.state.in_play() if each.player}
    return [name for folded, name in players.items() if folded not in invited]


def invitations(access: Access) -> list[Invitation]:
    access.only_gm(_GUEST_LIST)
    return [_invitation(row) for row in _invited(access)]


def revoke(access: Access, id_or_name: str) -> list[Invitation]:
    """End one invitation, or all of a person's, and with it every cookie and feed that came from it."""
    access.only_gm(_GUEST_LIST)
    wanted, issued = fold(checked_name(id_or_name)), _invited(access)
    ended = [row for row in issued if wanted in (public_id(row.hash), fold(row.person or ""))]
    if not ended:
        raise unknown("invited person", id_or_name, dict.fromkeys(row.person or "" for row in issued))
    _remove(access.ledger, ended)
    return [_invitation(row) for row in ended]


def owner_token(ledger: OpenLedger, life: timedelta = OWNER_LINK_LIFE) -> str:
    """A new token for the whole ledger. It expires, by default soon, since a printed link lingers in terminals."""
    return issue(ledger, Person(), None, life)


def revoke_owner(ledger: OpenLedger) -> None:
    """End every link and every signed-in browser of the owner."""
    _remove(ledger, _issued(ledger, None))


def founder_token(ledger: OpenLedger, campaign: CampaignRef) -> str:
    """The token of the visitor who began a campaign. It takes the place of any earlier one."""
    _remove(ledger, [row for row in _issued(ledger, campaign) if row.founder])
    return issue(ledger, Person(OWNER), campaign, founder=True)


def issue(
    ledger: OpenLedger,
    person: Person,
    campaign: CampaignRef | None,
    life: timedelta | None = None,
    founder: bool = False,
) -> str:
    """A new token, with no question of who may ask for it."""
    token, expires_at = new_token(), None if life is None else from_now(life)
    with ledger.database.writing() as connection:
        tokens.remove_expired(connection, now())
        tokens.add(connection, TokenRow(digest(token), person.name, person.gm, now(), expires_at, founder, campaign))
    return token


def new_token() -> str:
    return secrets.token_hex(20)  # letters and digits alone, which no chat app takes for markup


def digest(token: str) -> str:
    # 160 random bits can't be guessed, so a slow or salted hash would add nothing.
    return hashlib.sha256(token.encode()).hexdigest()


def public_id(digest: str) -> str:
    return digest[:12]


def _invited(access: Access) -> list[TokenRow]:
    """A founder's token is no invitation, so that nobody whom they let in can lock them out."""
    return [row for row in _issued(access.ledger, access.campaign) if not row.founder]


def _issued(ledger: OpenLedger, campaign: CampaignRef | None) -> list[TokenRow]:
    with ledger.database.reading() as connection:
        return tokens.of_campaign(connection, campaign)


def _remove(ledger: OpenLedger, ended: list[TokenRow]) -> None:
    with ledger.database.writing() as connection:
        tokens.remove(connection, [row.hash for row in ended])


def _invitation(row: TokenRow) -> Invitation:
    return Invitation(id=public_id(row.hash), name=row.person or "", gm=row.gm, made_at=row.made_at)
