"""Setting Discord up: a campaign's announcements and links for its GM, and the bot's token for the owner."""

from typing import Any

from fastapi import APIRouter, Request, Response
from fastapi.responses import RedirectResponse

from hardwon.core.refusal import Refused
from hardwon.discord import announcer
from hardwon.ledger.discord import bot_settings, places, webhooks
from hardwon.ledger.open_ledger import OpenLedger
from hardwon.web.auth import Owner, visitor_of
from hardwon.web.rendering import messages, render
from hardwon.web.visit import CAMPAIGN, Posted, Visit, Visiting, text

router = APIRouter()

_PAGE = CAMPAIGN + "/discord"


@router.get(_PAGE)
def discord(visit: Visiting) -> Response:
    return _page(visit)


@router.post(_PAGE + "/webhook")
def save_webhook(visit: Visiting, posted: Posted) -> Response:
    """A new address is tested at once."""
    topics = [topic for topic in webhooks.TOPICS if text(posted, topic)]
    try:
        webhooks.save(visit.access, text(posted, "address"), topics)
    except Refused as refused:
        return _page(visit, 422, topics=topics, webhook_refusal=messages(refused))
    return send_test(visit) if text(posted, "address") else visit.go(visit.url("discord"))


@router.post(_PAGE + "/test")
def send_test(visit: Visiting) -> Response:
    return _page(visit, tested=True, test_fault=announcer.send_test(visit.access))


@router.post(_PAGE + "/stop")
def remove_webhook(visit: Visiting) -> Response:
    webhooks.remove(visit.access)
    return visit.go(visit.url("discord"))


@router.post(_PAGE + "/code")
def new_code(visit: Visiting, posted: Posted) -> Response:
    try:
        return _page(visit, code=places.new_code(visit.access, text(posted, "name")))
    except Refused as refused:
        return _page(visit, 422, code_refusal=messages(refused))


@router.post(_PAGE + "/unlink")
def unlink(visit: Visiting, posted: Posted) -> Response:
    places.unlink(visit.access, text(posted, "place"))
    return visit.go(visit.url("discord"))


def _page(visit: Visit, status: int = 200, **context: Any) -> Response:
    webhook = webhooks.webhook(visit.access)
    blank = dict.fromkeys(("tested", "test_fault", "webhook_refusal", "code", "code_refusal"))
    return visit.render(
        "discord.html",
        status,
        webhook=webhook,
        all_topics=webhooks.TOPICS,
        bot=bot_settings.status(visit.access.ledger),
        places=places.linked(visit.access),
        is_owner=visitor_of(visit.request).owner is not None,
        **{**blank, "topics": webhook.topics if webhook else webhooks.TOPICS, **context},
    )


@router.get("/discord")
def discord_bot(request: Request, ledger: Owner) -> Response:
    return _bot_page(request, ledger)


@router.post("/discord")
def save_token(request: Request, ledger: Owner, posted: Posted) -> Response:
    try:
        bot_settings.set_token(ledger, None if text(posted, "stop") else text(posted, "token"))
    except Refused as refused:
        return _bot_page(request, ledger, 422, messages(refused))
    return RedirectResponse("/discord", 303)


def _bot_page(request: Request, ledger: OpenLedger, status: int = 200, refusal: list[str] | None = None) -> Response:
    bot, campaigns = bot_settings.status(ledger), ledger.campaigns()
    response = render(request, "discord_bot.html", status, bot=bot, campaigns=campaigns, refusal=refusal)
    if bot.has_token and not (bot.name or bot.fault or refusal):
        response.headers["Refresh"] = "2"  # until Discord has answered
    return response
