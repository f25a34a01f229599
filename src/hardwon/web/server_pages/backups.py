"""The owner's page of automatic backups: their folder, and restoring one."""

from datetime import timedelta
from typing import Any

from fastapi import APIRouter, Request, Response
from fastapi.responses import RedirectResponse

from hardwon.core.refusal import Refused
from hardwon.ledger.admin import backups
from hardwon.ledger.open_ledger import OpenLedger
from hardwon.web.auth import Owner
from hardwon.web.rendering import messages, render
from hardwon.web.visit import Posted, text

router = APIRouter(prefix="/backups")

MOST_CAMPAIGNS = 20
_MOST_AT_ONCE = 50  # the rest follow in the background


@router.get("")
def backups_page(request: Request, ledger: Owner, q: str = "") -> Response:
    return _page(request, ledger, q=q)


@router.post("/now")
def back_up_now(ledger: Owner) -> Response:
    return _backed_up(ledger)


@router.post("/folder")
def choose_folder(request: Request, ledger: Owner, posted: Posted) -> Response:
    try:
        backups.choose_folder(ledger, text(posted, "folder"))
    except Refused as refused:
        return _page(request, ledger, 422, typed_folder=text(posted, "folder"), folder_refusal=messages(refused))
    return _backed_up(ledger)


@router.post("/restore")
def restore(request: Request, ledger: Owner, posted: Posted) -> Response:
    try:
        restored = backups.restore(ledger, text(posted, "backup"), text(posted, "name") or None)
    except Refused as refused:
        return _page(request, ledger, 422, q=text(posted, "campaign"), posted=posted, refusal=messages(refused))
    return RedirectResponse(f"/c/{restored.id}", 303)


def _backed_up(ledger: OpenLedger) -> Response:
    backups.back_up(ledger, backups.due(ledger, stale_after=timedelta(minutes=-1))[:_MOST_AT_ONCE])
    return RedirectResponse("/backups", 303)


def _page(request: Request, ledger: OpenLedger, status: int = 200, q: str = "", **context: Any) -> Response:
    found = backups.by_campaign(ledger, q)
    return render(
        request,
        "backups.html",
        status,
        backups=backups.status(ledger),
        suggested=backups.suggested_folders(),
        shown=found[:MOST_CAMPAIGNS],
        total=len(found),
        q=q,
        **{"typed_folder": None, "folder_refusal": None, "posted": {}, "refusal": None, **context},
    )
