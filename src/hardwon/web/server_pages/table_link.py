"""The page behind a table's link, where a person says who they are and waits. It shows nothing of the campaign."""

from typing import Annotated, Any

from fastapi import APIRouter, Depends, Request, Response
from fastapi.responses import RedirectResponse
from starlette.concurrency import run_in_threadpool

from hardwon.core.refusal import Refused
from hardwon.ledger.admin import joining, people
from hardwon.ledger.open_ledger import CampaignRef
from hardwon.web import signin
from hardwon.web.auth import ledger_of, refuse_other_sites, visitor_of
from hardwon.web.rate_limit import SignInLimit, address_of
from hardwon.web.rendering import messages, render
from hardwon.web.visit import Posted, text

router = APIRouter(prefix=signin.TABLE + "{code}")

_COOKIE = "asked-to-join"  # holds the token that will work once the GM agrees
_REFRESH_SECONDS = 2


async def _linked(request: Request, code: str) -> CampaignRef:
    campaign = await run_in_threadpool(joining.campaign_of, ledger_of(request), code)
    if campaign is None:
        message = "This link has been turned off, replaced or cut short. Ask the GM to show it again."
        limit: SignInLimit = request.app.state.sign_in_limit
        await limit.refuse(request, code, message, 429)
    return campaign


@router.get("")
async def table_link(request: Request, code: str) -> Response:
    ledger, visitor, token = ledger_of(request), visitor_of(request), request.cookies.get(_COOKIE, "")
    # Before the link is looked at, since the GM may have turned it off as soon as everyone was let in.
    if (admitted := await run_in_threadpool(people.holders, ledger, [token])) and admitted[0].campaign:
        response = signin.signed_in(request, admitted[0].campaign, token)
        response.delete_cookie(_COOKIE, path=signin.TABLE + code)
        return response
    campaign = await _linked(request, code)
    if visitor.owner or visitor.member(campaign.id):
        return RedirectResponse(f"/c/{campaign.id}", 303)
    answer = await run_in_threadpool(joining.answer, ledger, people.digest(token))
    response = _page(request, answer=answer)
    if answer.state in ("waiting", "admitted"):
        response.headers["Refresh"] = str(_REFRESH_SECONDS)
    return response


@router.post("")
def ask(request: Request, code: str, campaign: Annotated[CampaignRef, Depends(_linked)], posted: Posted) -> Response:
    refuse_other_sites(request)
    ledger, response = ledger_of(request), RedirectResponse(signin.TABLE + code, 303)
    if joining.answer(ledger, people.digest(request.cookies.get(_COOKIE, ""))).state in ("waiting", "admitted"):
        return response
    try:
        token = joining.ask(ledger, campaign, text(posted, "name"), address_of(request))
    except Refused as refused:
        return _page(request, 422, name=text(posted, "name"), refusal=messages(refused))
    return signin.set_cookie(request, response, _COOKIE, token, path=signin.TABLE + code)


def _page(request: Request, status: int = 200, **context: Any) -> Response:
    context = {"answer": joining.JoinStatus("gone"), "name": "", "refusal": None, **context}
    return render(request, "table_link.html", status, address=request.url.path, **context)
