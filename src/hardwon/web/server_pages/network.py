"""The owner's choice of how other devices reach the server."""

from typing import Annotated, Any

from fastapi import APIRouter, Depends, Request, Response
from fastapi.responses import RedirectResponse
from starlette.datastructures import FormData

from hardwon.core.refusal import Refused, refusal
from hardwon.ledger.admin import settings
from hardwon.web import addresses, reach
from hardwon.web.auth import Owner
from hardwon.web.network import NetworkSwitch
from hardwon.web.rendering import messages, render
from hardwon.web.services import services_of
from hardwon.web.visit import Posted, text

router = APIRouter(prefix="/network")


async def _switch(request: Request, ledger: Owner) -> NetworkSwitch:
    if not (switch := services_of(request).network):
        raise refusal("invalid", "This server's address was set when it was started, so it can't be changed here.")
    return switch


Switch = Annotated[NetworkSwitch, Depends(_switch)]


@router.get("")
def network_page(request: Request, switch: Switch) -> Response:
    return _page(request)


@router.post("/switch")
async def turn(ledger: Owner, switch: Switch, posted: Posted) -> Response:
    await switch.turn(ledger, on=text(posted, "on") == "true")
    return _back(posted)


@router.post("/address")
def prefer(ledger: Owner, switch: Switch, posted: Posted) -> Response:
    settings.put(ledger, reach.PREFERRED, addresses.origin(text(posted, "address")))
    return _back(posted)


@router.post("/tunnel")
def set_tunnel(request: Request, ledger: Owner, switch: Switch, posted: Posted) -> Response:
    typed = text(posted, "address")
    try:
        settings.put(ledger, reach.TUNNEL, addresses.origin(typed) if typed else None)
    except Refused as refused:
        return _page(request, 422, typed=typed, refusal=messages(refused))
    return _back(posted)


def _page(request: Request, status: int = 200, **context: Any) -> Response:
    context = {"typed": None, "refusal": None, **context}
    return render(request, "network.html", status, reach=reach.reach_of(request), is_owner=True, **context)


def _back(posted: FormData) -> Response:
    """To the People page that the form was on, if it was."""
    campaign = text(posted, "campaign")
    return RedirectResponse(f"/c/{campaign}/people" if campaign.isalnum() else "/network", 303)
