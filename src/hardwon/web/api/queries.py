"""The queries, each in the caller's view."""

from typing import Annotated, Any

from fastapi import APIRouter, Query

from hardwon.ledger import guided_end
from hardwon.ledger.campaign import Campaign
from hardwon.ledger.results import FindingView, LogEntry, Option, PartyView, SessionView, Sheet, WhyLine
from hardwon.ledger.views.log_range import log_range
from hardwon.ledger.views.screens.own_end import OwnPart
from hardwon.web.api import CAMPAIGN
from hardwon.web.api.acting import Acting

router = APIRouter(prefix=CAMPAIGN, tags=["Looking"])

Character = Annotated[str, Query(description="A character's name or id.")]


@router.get("/sheets")
def sheets(access: Acting) -> list[Sheet]:
    """Every character's sheet, the retired too."""
    return Campaign(access).sheets()


@router.get("/sheet")
def sheet(access: Acting, character: Character) -> Sheet:
    """One character's sheet."""
    return Campaign(access).sheet(character)


@router.get("/party")
def party(access: Acting) -> PartyView:
    """The session, who is at it, and what the party shares."""
    return Campaign(access).party()


@router.get("/sessions")
def sessions(
    access: Acting, character: Annotated[str | None, Query(description="Only those that it sat at.")] = None
) -> list[SessionView]:
    """The sessions of every table, in the order that they started."""
    return Campaign(access).sessions(character)


@router.get("/own-part")
def own_part(access: Acting, character: Character) -> OwnPart:
    """The questions and dice that a seated character can give beforehand, with `answer`."""
    return guided_end.own_part(access, character)


@router.get("/options")
def options(access: Acting, character: Character) -> list[Option]:
    """Each next purchase, with its price and every reason against it."""
    return Campaign(access).options(character)


@router.get("/why")
def why(
    access: Acting,
    character: Character,
    trait: Annotated[
        str | None, Query(description="A trait, an account, `earned`, `spent` or a derived number.")
    ] = None,
) -> list[WhyLine]:
    """The lines that make up a number on a sheet: by default, the balance."""
    return Campaign(access).why(character, trait)


@router.get("/log")
def log(
    access: Acting,
    character: Annotated[str | None, Query(description="Only the entries about this character.")] = None,
    after: Annotated[int | None, Query(ge=0, description="Only the entries above this number.")] = None,
    before: Annotated[int | None, Query(ge=1, description="Only the entries below this number.")] = None,
    limit: Annotated[
        int | None, Query(ge=1, description="At most this many: the earliest if `after` is given, else the latest.")
    ] = None,
) -> list[LogEntry]:
    """The log, oldest first."""
    return log_range(access, character, after, before, limit)


@router.get("/findings")
def findings(access: Acting) -> list[FindingView]:
    """What the GM should look at. A player gets those about their own characters."""
    return Campaign(access).findings()


@router.get("/requests")
def requests(access: Acting) -> list[LogEntry]:
    """The requests that wait for the GM."""
    return Campaign(access).requests()


@router.get("/rules")
def rules(access: Acting) -> dict[str, Any]:
    """The rules in force, in the form that `set-rules` takes."""
    return Campaign(access).rules()
