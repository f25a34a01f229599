"""The Advancement window: a character's sheet, what it can buy or train, and why each number is what it is."""

from typing import Any

from fastapi import APIRouter, Response

from hardwon.core.action import actions_of
from hardwon.core.refusal import Refused
from hardwon.ledger.results import FindingView, LogEntry, Option
from hardwon.web.forms import building, parsing
from hardwon.web.pages import menus
from hardwon.web.pages.seats import Seat
from hardwon.web.rendering import messages
from hardwon.web.visit import CAMPAIGN, Posted, Visit, Visiting

router = APIRouter(prefix=CAMPAIGN + "/characters/{character}")

MOST_WHY_LINES = 100


def window(visit: Visit, character: str, template: str, **context: Any) -> Response:
    """A page that extends character.html."""
    with visit.access.reading() as history:
        return _window(visit, Seat(visit, history.state, history.state.find(character)), template, **context)


def _window(visit: Visit, seat: Seat, template: str, **context: Any) -> Response:
    return visit.render(template, seat=seat, waiting=_waiting(visit, seat.character.name), **context)


def _waiting(visit: Visit, name: str) -> list[LogEntry | FindingView]:
    """The character's requests and findings."""
    waiting: list[LogEntry | FindingView] = [*visit.campaign.requests(), *visit.campaign.findings()]
    return [each for each in waiting if each.character == name]


@router.get("")
def sheet(visit: Visiting, character: str) -> Response:
    with visit.access.reading() as history:
        menu = menus.about(visit, history.state, history.state.find(character).id)
        return window(visit, character, "sheet.html", live=True, menu=menu)


@router.get("/buy")
def buy(visit: Visiting, character: str) -> Response:
    options = visit.campaign.options(character)
    closed = [option for option in options if option.reasons]
    # What stands against every purchase is said once.
    common = (
        [reason for reason in closed[0].reasons if all(reason in each.reasons for each in options)] if closed else []
    )
    with visit.access.reading() as history:
        seat = Seat(visit, history.state, history.state.find(character))
        closed.sort(
            key=lambda option: (option.trait not in seat.sheet.traits, len(option.reasons), seat.short_of(option))
        )
        return _window(
            visit,
            seat,
            "buy.html",
            live=True,
            open=_by_kind([option for option in options if not option.reasons]),
            closed=_by_kind(closed),
            common=common if len(options) > 1 else [],
        )


def _by_kind(options: list[Option]) -> dict[str, list[Option]]:
    groups: dict[str, list[Option]] = {}
    for option in options:
        groups.setdefault(option.kind, []).append(option)
    return groups


@router.get("/training")
def training(visit: Visiting, character: str, asked: Posted) -> Response:
    with visit.access.reading() as history:
        game = history.state.game
        if game.quote_verb is None:
            return visit.go(visit.url("characters", character))
        form = building.for_action(actions_of(game)[game.quote_verb], history.state).about(character)
        fields = parsing.fields(form.specs, asked)
        given = {name: value for name, value in fields.items() if name not in ("character", "trait")}
        quotes, refusal = [], None
        try:
            quotes = visit.campaign.quote(character, fields["trait"], **given) if "trait" in fields else []
        except Refused as refused:
            refusal = messages(refused)
        return window(visit, character, "training.html", form=form, fields=fields, quotes=quotes, refusal=refusal)


@router.get("/why")
def why(visit: Visiting, character: str, of: str = "", skip: int = 0) -> Response:
    lines = visit.campaign.why(character, of or None)
    history = [line for line in reversed(lines) if line.entry is not None]
    start = max(skip, 0)
    return window(
        visit,
        character,
        "why.html",
        of=of,
        formulas=[line.text for line in lines if line.entry is None],
        lines=history[start : start + MOST_WHY_LINES],
        older=start + MOST_WHY_LINES if len(history) > start + MOST_WHY_LINES else None,
    )
