"""Renaming, exporting and deleting a campaign. No page here replays it for its frame, so a damaged one opens too."""

from typing import Annotated, Any

from fastapi import APIRouter, Depends, Request, Response
from fastapi.responses import RedirectResponse

from hardwon.core.refusal import Refused, refusal
from hardwon.ledger import samples
from hardwon.ledger.access import Access
from hardwon.ledger.admin import campaigns, people
from hardwon.ledger.transfer import integrity
from hardwon.web import signin
from hardwon.web.auth import SignedIn, holder_of, may_manage, settings_of, visitor_of
from hardwon.web.qr import SharedLink
from hardwon.web.rendering import messages, render
from hardwon.web.visit import CAMPAIGN, Posted, text

router = APIRouter(prefix=CAMPAIGN + "/settings")


async def _managing(request: Request, access: SignedIn) -> Access:
    if not may_manage(request):
        raise refusal("not-allowed", "Only whoever began this campaign may rename or delete it.")
    return access


Managing = Annotated[Access, Depends(_managing)]


@router.get("")
def campaign_settings(request: Request, access: Managing) -> Response:
    return _page(request, access)


@router.post("/name")
def rename(request: Request, access: Managing, posted: Posted) -> Response:
    try:
        campaigns.rename(access.ledger, access.campaign, text(posted, "name"))
    except Refused as refused:
        return _page(request, access, 422, name=text(posted, "name"), refusal=messages(refused))
    return RedirectResponse(f"/c/{access.campaign.id}/settings", 303)


@router.post("/delete")
def delete(request: Request, access: Managing) -> Response:
    kept = campaigns.delete(access.ledger, access.campaign)
    is_restorable = _is_owner(request) and settings_of(request).sign_in
    response = render(request, "deleted.html", deleted=access.campaign, kept=is_restorable and kept)
    response.delete_cookie(signin.cookie_name(access.campaign))
    return response


@router.get("/link")
def own_link(request: Request, access: Managing) -> Response:
    """The founder's link can be shown again, since it is the cookie that they came with."""
    holder = holder_of(request)
    if not (holder and holder.is_founder):
        return RedirectResponse(f"/c/{access.campaign.id}/settings", 303)
    return _link_page(request, access, holder.token)


@router.post("/link")
def new_link(request: Request, access: Managing) -> Response:
    """For a link that was lost or seen by others."""
    if not access.campaign.is_visitors:
        raise refusal("invalid", "This campaign is the owner's, so it has no link of its own. Invite a GM instead.")
    token = people.founder_token(access.ledger, access.campaign)
    if _is_owner(request):
        return _link_page(request, access, token)
    return signin.signed_in(request, access.campaign, token, "/settings/link")


def _page(request: Request, access: Access, status: int = 200, **context: Any) -> Response:
    return render(
        request,
        "campaign_settings.html",
        status,
        campaign=access.campaign,
        verdict=integrity.check_campaign(access.ledger, access.campaign),
        is_owner=_is_owner(request),
        **{"name": access.campaign.name, "refusal": None, **context},
    )


def _link_page(request: Request, access: Access, token: str) -> Response:
    return render(
        request,
        "founder_link.html",
        campaign=access.campaign,
        link=SharedLink(signin.invite_link(request, token)),
        is_owner=_is_owner(request),
        is_sample=samples.find(access.ledger, access.campaign.game, [access.campaign]) is not None,
    )


def _is_owner(request: Request) -> bool:
    return visitor_of(request).owner is not None
