"""The rows of sign-in tokens. Only a token's hash ever comes here."""

from collections.abc import Collection, Iterable, Sequence
from typing import Any, NamedTuple

from sqlalchemy import Connection, bindparam, delete, insert, or_, select

from hardwon.store.rows import CAMPAIGN_COLUMNS, CampaignRow
from hardwon.store.schema import campaigns, tokens


class TokenRow(NamedTuple):
    hash: str
    person: str | None
    gm: bool
    made_at: str
    expires_at: str | None
    founder: bool
    campaign: CampaignRow | None  # None for the owner


_ALL = select(*(tokens.c[name] for name in TokenRow._fields[:-1]), *CAMPAIGN_COLUMNS).select_from(
    tokens.outerjoin(campaigns)
)
_VALID = _ALL.where(
    tokens.c.hash.in_(bindparam("hashes", expanding=True)),
    or_(tokens.c.expires_at.is_(None), tokens.c.expires_at > bindparam("now")),
)


def add(connection: Connection, token: TokenRow) -> None:
    connection.execute(insert(tokens), {**token._asdict(), "campaign": token.campaign and token.campaign.row})


def valid(connection: Connection, hashes: Collection[str], now: str) -> list[TokenRow]:
    return _rows(connection.execute(_VALID, {"hashes": list(hashes), "now": now}))


def of_campaign(connection: Connection, campaign: CampaignRow | None) -> list[TokenRow]:
    wanted = tokens.c.campaign == (campaign and campaign.row)
    return _rows(connection.execute(_ALL.where(wanted).order_by(tokens.c.made_at, tokens.c.person)))


def remove(connection: Connection, hashes: Collection[str]) -> None:
    connection.execute(delete(tokens).where(tokens.c.hash.in_(hashes)))


def remove_expired(connection: Connection, now: str) -> None:
    connection.execute(delete(tokens).where(tokens.c.expires_at <= now))


def _rows(found: Iterable[Sequence[Any]]) -> list[TokenRow]:
    return [
        TokenRow(digest, person, gm, made, expires, founder, None if campaign[0] is None else CampaignRow(*campaign))
        for digest, person, gm, made, expires, founder, *campaign in found
    ]
