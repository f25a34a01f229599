"""The party screen, the chat, and a session's recap."""

from fastapi import APIRouter, Response

from hardwon.core.action import Action
from hardwon.ledger.views import quick_actions, recap, sheets
from hardwon.web.forms import building
from hardwon.web.pages.seats import Seat
from hardwon.web.visit import CAMPAIGN, Visiting

router = APIRouter(prefix=CAMPAIGN)

MOST_CARDS = 24


@router.get("")
def landing(visit: Visiting) -> Response:
    """A player starts at their own character."""
    with visit.access.reading() as history:
        person = visit.access.person
        own = [each for each in history.state.in_play() if not person.gm and person.is_called(each.player)]
    return visit.go(visit.url("characters", own[0].id) if own else visit.url("party"))


@router.get("/party")
def party(visit: Visiting, who: str = "") -> Response:
    with visit.access.reading() as history:
        state, person = history.state, visit.access.person
        in_play = sorted(state.in_play(), key=lambda character: not state.is_present(character.id))
        seats = [Seat(visit, state, character) for character in in_play]
        rollers = [seat for seat in seats if seat.outcomes] if person.is_gm(state) else []
        own_actions = quick_actions.own_actions(state, person).items()
        return visit.render(
            "party.html",
            live=True,
            party=sheets.party(state),
            seats=seats[:MOST_CARDS],
            others=in_play[MOST_CARDS:] + [each for each in state.characters.values() if each.status == "retired"],
            rollers=rollers,
            chosen=next((seat for seat in rollers if seat.character.id == who), None),
            tools={verb: building.title(verb) for verb, action in own_actions if _is_for_the_party(action)},
            asked=[each for each in visit.campaign.requests() if person.is_called(each.by)],
            last_end=None if state.open or not state.ended else state.ended[-1].end,
        )


def _is_for_the_party(action: type[Action]) -> bool:
    return "character" not in action.model_fields


@router.get("/chat")
def chat(visit: Visiting) -> Response:
    """The frame alone, for a page whose form must not be drawn again."""
    return visit.render("campaign.html")


@router.get("/recap/{number}")
def session_recap(visit: Visiting, number: int) -> Response:
    with visit.access.reading() as history:
        return visit.render("recap.html", recap=recap.recap(history, number), number=number)
