"""Who is asking, and the dependencies that turn everyone else away."""

import hmac
from dataclasses import dataclass
from typing import Annotated
from urllib.parse import unquote

from fastapi import Depends, HTTPException, Path, Request
from starlette.concurrency import run_in_threadpool

from hardwon.core.names import fold
from hardwon.core.refusal import refusal
from hardwon.ledger.access import Access
from hardwon.ledger.admin.people import Holder
from hardwon.ledger.open_ledger import CampaignRef, OpenLedger
from hardwon.web import quotas
from hardwon.web.settings import Settings

CSRF_FIELD = "csrf"
CSRF_HEADER = "X-CSRF-Token"
MOST_FORM_FIELDS = 20_000
_NOT_OUR_FORM = "This form is out of date, or is not one of ours. Reload the page and try again."


@dataclass(frozen=True)
class Visitor:
    """The valid tokens that came with a request: one bearer token, or a browser's cookies. A stranger has none."""

    holders: tuple[Holder, ...] = ()
    by_cookie: bool = False

    @property
    def owner(self) -> Holder | None:
        return next((holder for holder in self.holders if holder.campaign is None), None)

    def member(self, name_or_id: str) -> Holder | None:
        for holder in self.holders:
            if holder.campaign and (name_or_id == holder.campaign.id or fold(name_or_id) == fold(holder.campaign.name)):
                return holder
        return None

    @property
    def joined(self) -> list[CampaignRef]:
        return [holder.campaign for holder in self.holders if holder.campaign]

    def campaigns(self, ledger: OpenLedger) -> list[CampaignRef]:
        """Those that this visitor may open."""
        return ledger.campaigns() if self.owner else self.joined


def ledger_of(request: Request) -> OpenLedger:
    ledger: OpenLedger = request.app.state.ledger
    return ledger


def settings_of(request: Request) -> Settings:
    settings: Settings = request.app.state.settings
    return settings


def visitor_of(request: Request) -> Visitor:
    visitor: Visitor = getattr(request.state, "visitor", Visitor())
    return visitor


def holder_of(request: Request) -> Holder | None:
    """The token that this request acts by."""
    visitor = visitor_of(request)
    return getattr(request.state, "holder", None) or visitor.owner or next(iter(visitor.holders), None)


def may_manage(request: Request) -> bool:
    """Whether the request's campaign is this person's to rename and delete."""
    return bool(visitor_of(request).owner or ((holder := holder_of(request)) and holder.is_founder))


def csrf_token(request: Request) -> str:
    """What a page puts in its forms. Only someone who knows the cookie can work it out, so nothing is stored."""
    holder = holder_of(request)
    return csrf_of(holder.token) if holder else ""


def csrf_of(token: str) -> str:
    return hmac.new(token.encode(), b"csrf", "sha256").hexdigest()[:32]


def stranger(
    message: str = "You are not signed in. Open your invitation link, or ask the GM for one.",
) -> HTTPException:
    return HTTPException(401, message, {"WWW-Authenticate": "Bearer"})


async def _admit(request: Request, *holders: Holder) -> None:
    """Let the request act by the first of these. A write by cookie must prove that it came from one of our pages."""
    request.state.holder = holders[0]
    if not visitor_of(request).by_cookie or request.method in ("GET", "HEAD"):
        return
    given = request.headers.get(CSRF_HEADER) or (await request.form(max_fields=MOST_FORM_FIELDS)).get(CSRF_FIELD)
    if not any(
        hmac.compare_digest(str(given).encode(errors="replace"), csrf_of(each.token).encode()) for each in holders
    ):
        raise refusal("not-allowed", _NOT_OUR_FORM)


def refuse_other_sites(request: Request) -> None:
    """For a form that a stranger may send, and that so has no cookie to prove where it came from."""
    if request.method == "POST" and request.headers.get("Sec-Fetch-Site") in ("cross-site", "same-site"):
        raise refusal("not-allowed", _NOT_OUR_FORM)


def _known(request: Request) -> Visitor:
    if not (visitor := visitor_of(request)).holders:
        raise stranger()
    return visitor


async def _anyone(request: Request) -> Visitor:
    visitor = _known(request)
    await _admit(request, *sorted(visitor.holders, key=lambda holder: holder is not visitor.owner))
    return visitor


async def _owner(request: Request) -> OpenLedger:
    if not (owner := _known(request).owner):
        raise refusal("not-allowed", "Only the owner of this ledger may do that.")
    await _admit(request, owner)
    return ledger_of(request)


async def _beginner(request: Request) -> OpenLedger:
    if visitor_of(request).owner or not settings_of(request).open:
        return await _owner(request)
    refuse_other_sites(request)
    quotas.spend_on_body(request)
    return ledger_of(request)


async def _signed_in(request: Request, campaign: Annotated[str, Path(description="Its name or its id.")]) -> Access:
    visitor, ledger, campaign = _known(request), ledger_of(request), unquote(campaign)
    if not (holder := visitor.member(campaign) or visitor.owner):
        # The same answer whether or not there is such a campaign.
        raise refusal("not-allowed", "Your invitation is for another campaign.")
    quotas.spend_on_body(request, holder.campaign)
    await _admit(request, holder)
    return Access(ledger, holder.campaign or await run_in_threadpool(ledger.find, campaign), holder.person)


Anyone = Annotated[Visitor, Depends(_anyone)]  # signed in, to whatever campaign
Owner = Annotated[OpenLedger, Depends(_owner)]
Beginner = Annotated[OpenLedger, Depends(_beginner)]  # may begin a campaign: the owner, or on an open host anyone
SignedIn = Annotated[Access, Depends(_signed_in)]  # to the route's {campaign}
