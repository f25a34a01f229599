"""What a client at the table draws its own screens from, as the Foundry module does."""

from typing import Annotated

from fastapi import APIRouter, Query

from hardwon.ledger.results import Result
from hardwon.ledger.views import quotes, seating
from hardwon.ledger.views.seating import OpenTable, PlayersParts, RosterRow
from hardwon.web.api import CAMPAIGN
from hardwon.web.api.acting import Acting

router = APIRouter(prefix=CAMPAIGN, tags=["At the table"])

Session = Annotated[int, Query(ge=1, description="The session's number.")]


class TrainingView(Result):
    action: str
    """The action that `GET quote` prices."""
    main_fields: list[str]
    """Its fields to ask for first."""
    varied: list[str]
    """Its fields that the quotes themselves choose."""
    course_actions: list[str]
    """The actions that move a course on or stop it."""


@router.get("/roster")
def roster(access: Acting) -> list[RosterRow]:
    """The characters that have not retired, without their sheets."""
    return seating.roster(access)


@router.get("/tables")
def tables(access: Acting) -> list[OpenTable]:
    """The open sessions, and who sits at each."""
    return seating.open_tables(access)


@router.get("/ending")
def ending(access: Acting, session: Session) -> PlayersParts:
    """What an open session's end asks of each player, and what they have given with `answer`."""
    return seating.ending(access, session)


@router.post("/ending")
def ask_players(access: Acting, session: Session) -> PlayersParts:
    """As the GM, have the players' pages ask for their parts. It records nothing."""
    seating.ask_players(access, session)
    return seating.ending(access, session)


@router.get("/training")
def training(access: Acting) -> TrainingView | None:
    """How to draw the game's price list for training. Null in a game without one."""
    if not (page := quotes.training_page(access)):
        return None
    declared = page.declared
    return TrainingView(
        action=declared.verb,
        main_fields=list(declared.main_fields),
        varied=list(declared.varied),
        course_actions=list(declared.course_verbs),
    )
