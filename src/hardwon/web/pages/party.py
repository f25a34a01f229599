"""The party screen, the roster, and the chat."""

from fastapi import APIRouter, Response

from hardwon.core.refusal import Refused
from hardwon.ledger.views.screens.party_screen import party_screen
from hardwon.ledger.views.screens.roster import RosterFilters, roster
from hardwon.web.rendering import messages
from hardwon.web.visit import CAMPAIGN, Posted, Visiting, text

router = APIRouter(prefix=CAMPAIGN)


@router.get("")
def landing(visit: Visiting) -> Response:
    """A player starts at their own character."""
    frame = visit.frame()
    is_player = frame.own and (frame.solo or not visit.access.person.gm)
    return visit.go(visit.url("characters", frame.own[0].id) if is_player else visit.url("party"))


@router.get("/party")
def party(visit: Visiting, table: str = "", who: str = "") -> Response:
    with visit.snapshot():
        frame = visit.frame(table)
        screen = party_screen(visit.access, frame, who)
        return visit.render(
            "party.html",
            live=True,
            shows=[each.id for each in (*screen.cards, *(screen.roster.rows if screen.roster else ()))],
            frame=frame,
            screen=screen,
            table=table,
        )


@router.get("/roster")
def whole_roster(visit: Visiting, posted: Posted) -> Response:
    asked = {name: typed for name in RosterFilters.model_fields if (typed := text(posted, name))}
    try:
        found, refusal = roster(visit.access, asked), None
    except Refused as refused:
        found, refusal = roster(visit.access, {}), messages(refused)
    return visit.render("roster.html", roster=found, asked=asked, refusal=refusal)


@router.get("/chat")
def chat(visit: Visiting) -> Response:
    """The frame alone, for a page whose form must not be drawn again."""
    return visit.render("campaign.html")
