"""Links, and the cookies that they are exchanged for."""

from collections.abc import Mapping
from datetime import timedelta
from typing import Annotated

from fastapi import APIRouter, Form, Request, Response
from fastapi.responses import RedirectResponse
from starlette.concurrency import run_in_threadpool

from hardwon.core.refusal import refusal
from hardwon.ledger.admin import people
from hardwon.ledger.admin.people import Holder
from hardwon.ledger.open_ledger import CampaignRef
from hardwon.web.auth import Anyone, Visitor, ledger_of, settings_of
from hardwon.web.reach import origin_for_links
from hardwon.web.rendering import render

JOIN = "/join/"
TABLE = "/table/"
_COOKIE = "hardwon-"
_COOKIE_LIFE = timedelta(days=400)  # the most that browsers allow
_DEAD_LINK = "This link has been revoked, has expired or was cut short. Ask for a new one."

router = APIRouter(include_in_schema=False)


def link(origin: str, token: str) -> str:
    return f"{origin}{JOIN}{token}"


def invite_link(request: Request, token: str) -> str:
    """A token's link, by the address that other people's devices can reach."""
    return link(origin_for_links(request), token)


def our_cookies(cookies: Mapping[str, str]) -> dict[str, str]:
    return {name: token for name, token in cookies.items() if name.startswith(_COOKIE)}


def cookie_name(campaign: CampaignRef | None) -> str:
    """A cookie for each campaign, so that one browser can sit at several tables."""
    return _COOKIE + (campaign.id if campaign else "owner")


def set_cookie(request: Request, response: Response, name: str, token: str, path: str = "/") -> Response:
    response.set_cookie(
        name,
        token,
        max_age=int(_COOKIE_LIFE.total_seconds()),
        path=path,
        httponly=True,
        samesite="lax",  # a strict cookie is withheld from the page that a link in a chat leads to
        secure=request.url.scheme == "https" or settings_of(request).behind_tls,
    )
    return response


def signed_in(request: Request, campaign: CampaignRef, token: str, page: str = "") -> Response:
    """Lead to a page of the campaign, as the token's holder from now on."""
    return set_cookie(request, RedirectResponse(f"/c/{campaign.id}{page}", 303), cookie_name(campaign), token)


@router.get(JOIN + "{token}")
async def join(request: Request, token: str) -> Response:
    """A link works more than once, since chat apps fetch it for a preview before anyone taps it."""
    ledger, cookies = ledger_of(request), our_cookies(request.cookies)
    found = await run_in_threadpool(people.holders, ledger, [token])
    if not found:
        await request.app.state.sign_in_limit.refuse(request, token, _DEAD_LINK, 429)
    invited = found[0]
    if invited.campaign is None:
        response = RedirectResponse("/", 303)
        # An invitation's cookie comes before the owner's, so the owner's link must clear those.
        for name in cookies.keys() - {cookie_name(None)}:
            response.delete_cookie(name)
        lasting = await run_in_threadpool(people.owner_token, ledger, _COOKIE_LIFE)
        return set_cookie(request, response, cookie_name(None), lasting)
    visitor = Visitor(tuple(await run_in_threadpool(people.holders, ledger, list(cookies.values()))))
    current = visitor.member(invited.campaign.id) or visitor.owner
    if current and not _is_same_person(current, invited):
        request.state.holder = current
        return render(request, "switch_person.html", current=current, invited=invited)
    return signed_in(request, invited.campaign, token)


@router.post("/switch-person")
def switch_person(request: Request, visitor: Anyone, token: Annotated[str, Form()] = "") -> Response:
    """Take up a link after all, once `join` has said whose it is."""
    invited = next(iter(people.holders(ledger_of(request), [token])), None)
    if not (invited and invited.campaign):
        raise refusal("invalid", _DEAD_LINK)
    return signed_in(request, invited.campaign, token)


def _is_same_person(current: Holder, invited: Holder) -> bool:
    """Whether the link takes nothing from whoever this browser is now."""
    keeps_rights = invited.person.gm >= current.person.gm and invited.is_founder >= current.is_founder
    return keeps_rights and current.person.is_called(invited.person.name)


@router.post("/sign-out")
async def sign_out(request: Request, visitor: Anyone, campaign: str = "") -> Response:
    """Leave one campaign, or without a campaign's own cookie, everything."""
    member = visitor.member(campaign)
    response = RedirectResponse("/", 303)
    for name in [cookie_name(member.campaign)] if member else our_cookies(request.cookies):
        response.delete_cookie(name)
    return response
