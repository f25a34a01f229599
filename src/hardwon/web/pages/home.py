"""The way in: someone's campaigns and, for the ledger's owner, new ones, samples and imports."""

from functools import cache
from itertools import count

from fastapi import APIRouter, Request, Response
from fastapi.responses import RedirectResponse
from starlette.datastructures import FormData

from hardwon import games
from hardwon.core import limits
from hardwon.core.names import fold
from hardwon.core.refusal import Refused, refusal
from hardwon.core.rulebook import Rulebook
from hardwon.formats import files, toml
from hardwon.ledger import samples
from hardwon.ledger.open_ledger import CampaignRef
from hardwon.ledger.transfer import campaign_files
from hardwon.web.auth import Anyone, Owner, ledger_of, visitor_of
from hardwon.web.forms import uploads
from hardwon.web.rendering import messages, render
from hardwon.web.visit import Posted, text

router = APIRouter()

OWN_GAME = "file"


@cache
def _titles() -> dict[str, str]:
    return {name: games.defaults(name).game.title for name in games.names()}


def _home(request: Request, status: int = 200, refusal: list[str] | None = None) -> Response:
    visitor = visitor_of(request)
    campaigns = visitor.campaigns(ledger_of(request))
    return render(
        request, "home.html", status, campaigns=campaigns, owner=visitor.owner, games=_titles(), refusal=refusal
    )


def _enter(campaign: CampaignRef) -> Response:
    return RedirectResponse(f"/c/{campaign.id}", 303)


@router.get("/")
def home(request: Request, visitor: Anyone) -> Response:
    if not visitor.owner and len(campaigns := visitor.campaigns(ledger_of(request))) == 1:
        return _enter(campaigns[0])
    return _home(request)


@router.get("/new")
def new_campaign(request: Request, ledger: Owner) -> Response:
    return render(request, "new.html", games=_titles(), typed={}, refusal=None)


@router.post("/new")
def create(request: Request, ledger: Owner, posted: Posted) -> Response:
    house_rules = {"gm_less": True} if text(posted, "gm_less") else {}
    try:
        return _enter(campaign_files.create(ledger, text(posted, "name"), _chosen_game(posted), house_rules))
    except Refused as refused:
        return render(request, "new.html", 422, games=_titles(), typed=posted, refusal=messages(refused))


def _chosen_game(posted: FormData) -> Rulebook:
    if text(posted, "game") == OWN_GAME and (file := uploads.received(posted)):
        data = files.within_limit(file.data, file.name, limits.REQUEST_BYTES)
        return games.defined(toml.parse(files.decode(data, file.name), file.name))
    if text(posted, "game") in ("", OWN_GAME):
        raise refusal("invalid", "Choose a game, or the file of your own.")
    return games.defaults(text(posted, "game"))


@router.post("/demo")
def sample(request: Request, ledger: Owner, posted: Posted) -> Response:
    """Open a game's sample campaign, playing it first if the ledger lacks it."""
    game = games.defaults(text(posted, "game")).game
    campaigns = {fold(campaign.name): campaign for campaign in ledger.campaigns()}
    first = games.part(game, "demo").NAME
    names = (first if number == 1 else f"{first} {number}" for number in count(1))
    name = next(name for name in names if fold(name) not in campaigns or campaigns[fold(name)].game == game.name)
    return _enter(campaigns.get(fold(name)) or samples.play(ledger, game.name, name=name).access.campaign)


@router.post("/import")
def bring_in(request: Request, ledger: Owner, posted: Posted) -> Response:
    try:
        if not (file := uploads.chosen(posted)):
            raise refusal("invalid", "Choose the file that was exported.")
        return _enter(campaign_files.read_export(ledger, file.file, file.filename or ""))
    except Refused as refused:
        return _home(request, 422, messages(refused))
