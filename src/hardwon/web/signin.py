"""Links, and the cookies that they are exchanged for."""

from collections.abc import Mapping
from datetime import timedelta

from fastapi import APIRouter, Request, Response
from fastapi.responses import RedirectResponse
from starlette.concurrency import run_in_threadpool

from hardwon.ledger import people
from hardwon.ledger.open_ledger import CampaignRef
from hardwon.web.auth import Anyone, ledger_of

JOIN = "/join/"
_COOKIE = "hardwon-"
_COOKIE_LIFE = timedelta(days=400)  # the most that browsers allow

router = APIRouter(include_in_schema=False)


def link(origin: str, token: str) -> str:
    return f"{origin}{JOIN}{token}"


def invite_link(request: Request, token: str) -> str:
    """A token's link, by the address that other people's devices can reach."""
    return link(request.app.state.settings.url or str(request.base_url).rstrip("/"), token)


def our_cookies(cookies: Mapping[str, str]) -> dict[str, str]:
    return {name: token for name, token in cookies.items() if name.startswith(_COOKIE)}


def cookie_name(campaign: CampaignRef | None) -> str:
    """A cookie for each campaign, so that one browser can sit at several tables."""
    return _COOKIE + (campaign.id if campaign else "owner")


@router.get(JOIN + "{token}")
async def join(request: Request, token: str) -> Response:
    """A link works more than once, since chat apps fetch it for a preview before anyone taps it."""
    ledger = ledger_of(request)
    found = await run_in_threadpool(people.holders, ledger, [token])
    if not found:
        message = "This link has been revoked, has expired or was cut short. Ask for a new one."
        await request.app.state.sign_in_limit.refuse(request, token, message, 429)
    holder = found[0]
    response = RedirectResponse(f"/c/{holder.campaign.id}" if holder.campaign else "/", 303)
    if holder.campaign is None:
        # An invitation's cookie comes before the owner's, so the owner's link must clear those.
        for name in our_cookies(request.cookies).keys() - {cookie_name(None)}:
            response.delete_cookie(name)
    response.set_cookie(
        cookie_name(holder.campaign),
        await run_in_threadpool(people.owner_token, ledger, _COOKIE_LIFE) if holder.campaign is None else token,
        max_age=int(_COOKIE_LIFE.total_seconds()),
        httponly=True,
        samesite="lax",  # a strict cookie is withheld from the page that a link in a chat leads to
        secure=request.url.scheme == "https" or request.app.state.settings.behind_tls,
    )
    return response


@router.post("/sign-out")
async def sign_out(request: Request, visitor: Anyone, campaign: str = "") -> Response:
    """Leave one campaign, or without a campaign's own cookie, everything."""
    member = visitor.member(campaign)
    response = RedirectResponse("/", 303)
    for name in [cookie_name(member.campaign)] if member else our_cookies(request.cookies):
        response.delete_cookie(name)
    return response
