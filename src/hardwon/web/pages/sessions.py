"""The sessions that have been played, and the recap of each."""

from typing import Annotated

from fastapi import APIRouter, Query, Response

from hardwon.core.refusal import Refused
from hardwon.ledger.views.screens.session_list import recap_of, session_page
from hardwon.web.rendering import messages
from hardwon.web.visit import CAMPAIGN, Visiting

router = APIRouter(prefix=CAMPAIGN)


@router.get("/sessions")
def sessions(visit: Visiting, character: str = "", gm: str = "", skip: Annotated[int, Query(ge=0)] = 0) -> Response:
    try:
        page, refusal = session_page(visit.access, character.strip(), gm, skip), None
    except Refused as refused:
        page, refusal = session_page(visit.access, gm=gm), messages(refused)
    return visit.render("sessions.html", page=page, refusal=refusal, character=character, gm=gm, skip=skip)


@router.get("/recap/{number}")
def session_recap(visit: Visiting, number: int) -> Response:
    return visit.render("recap.html", recap=recap_of(visit.access, number), number=number)
