"""The way in: someone's campaigns and, for the owner or a visitor of an open host, new ones, samples and imports."""

from collections.abc import Callable
from functools import cache
from typing import Annotated, Any

from fastapi import APIRouter, Query, Request, Response
from fastapi.responses import RedirectResponse
from starlette.datastructures import FormData

from hardwon import games
from hardwon.core import limits
from hardwon.core.refusal import Refused, refusal
from hardwon.formats import files, toml
from hardwon.ledger import samples
from hardwon.ledger.admin import backups, campaigns, people
from hardwon.ledger.open_ledger import CampaignRef, OpenLedger
from hardwon.ledger.transfer import campaign_files
from hardwon.web import quotas, signin
from hardwon.web.auth import Beginner, ledger_of, settings_of, stranger, visitor_of
from hardwon.web.forms import uploads
from hardwon.web.reach import reach_of
from hardwon.web.rendering import messages, render
from hardwon.web.visit import Posted, text

router = APIRouter()

OWN_GAME = "file"


@cache
def _titles() -> dict[str, str]:
    return {name: games.defaults(name).game.title for name in games.names()}


@router.get("/")
def home(request: Request, q: str = "", page: Annotated[int, Query(ge=1, le=1_000_000)] = 1) -> Response:
    visitor = visitor_of(request)
    if not (visitor.owner or settings_of(request).open):
        if not visitor.holders:
            raise stranger()
        if len(visitor.joined) == 1:
            return _enter(visitor.joined[0])
    response = _home(request, q=q[: limits.NAME], page=page)
    for name, token in signin.our_cookies(request.cookies).items():
        if visitor.by_cookie and all(token != holder.token for holder in visitor.holders):
            response.delete_cookie(name)  # or those of expired samples would pile up
    return response


@router.get("/new")
def new_campaign(request: Request, ledger: Beginner) -> Response:
    return render(request, "new.html", games=_titles(), typed={}, refusal=None)


@router.post("/new")
def create(request: Request, ledger: Beginner, posted: Posted) -> Response:
    try:
        return _begin(request, lambda most: _create(ledger, posted, most))
    except Refused as refused:
        return render(request, "new.html", 422, games=_titles(), typed=posted, refusal=messages(refused))


@router.post("/demo")
def sample(request: Request, ledger: Beginner, posted: Posted) -> Response:
    """Open this person's sample of a game, playing it first if they have none."""
    visitor, game = visitor_of(request), games.defaults(text(posted, "game")).game.name
    founded = [holder.campaign for holder in visitor.holders if holder.campaign and holder.is_founder]
    if found := samples.find(ledger, game, None if visitor.owner else founded):
        return _enter(found)
    name = samples.free_name(ledger, game) if visitor.owner else None
    return _begin(request, lambda most: samples.play(ledger, game, name=name, most_entries=most).access.campaign)


@router.post("/import")
def bring_in(request: Request, ledger: Beginner, posted: Posted) -> Response:
    name = text(posted, "name") or None
    try:
        if not (file := uploads.chosen(posted)):
            raise refusal("invalid", "Choose the file that was exported.")
        data, file_name = file.file, file.filename or ""
        return _begin(request, lambda most: campaign_files.read_export(ledger, data, file_name, name, most))
    except Refused as refused:
        return _home(request, 422, refusal=messages(refused), copy_name=name or "")


def _home(request: Request, status: int = 200, q: str = "", page: int = 1, **context: Any) -> Response:
    visitor, ledger, settings = visitor_of(request), ledger_of(request), settings_of(request)
    return render(
        request,
        "home.html",
        status,
        visitor=visitor,
        found=visitor.owner and campaigns.search(ledger, q, page),
        q=q,
        backups=backups.status(ledger) if visitor.owner and settings.sign_in else None,
        reach=reach_of(request),
        quotas=quotas,
        games=_titles(),
        **{"refusal": None, "copy_name": "", **context},
    )


def _begin(request: Request, make: Callable[[int | None], CampaignRef]) -> Response:
    """Make a campaign, given the most entries that it may hold. A visitor becomes its GM, and is shown their link."""
    if visitor_of(request).owner:
        return _enter(make(None))
    with quotas.spending(request, quotas.NEW_CAMPAIGNS):
        campaign = make(quotas.MOST_ENTRIES)
    return signin.signed_in(request, campaign, people.founder_token(ledger_of(request), campaign), "/settings/link")


def _enter(campaign: CampaignRef) -> Response:
    return RedirectResponse(f"/c/{campaign.id}", 303)


def _create(ledger: OpenLedger, posted: FormData, most_entries: int | None) -> CampaignRef:
    if text(posted, "game") == OWN_GAME and (file := uploads.received(posted)):
        data = files.within_limit(file.data, file.name, limits.REQUEST_BYTES)
        game = games.defined(toml.parse(files.decode(data, file.name), file.name))
    elif text(posted, "game") in ("", OWN_GAME):
        raise refusal("invalid", "Choose a game, or the file of your own.")
    else:
        game = games.defaults(text(posted, "game"))
    house_rules = {"gm_less": True} if text(posted, "gm_less") else {}
    return campaign_files.create(ledger, text(posted, "name"), game, house_rules, most_entries)
