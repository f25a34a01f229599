"""The GM's desk: what waits to be settled, and every action."""

from fastapi import APIRouter, Response

from hardwon.core.refusal import Refused
from hardwon.ledger import recording
from hardwon.ledger.results import LogEntry
from hardwon.web.pages import menus
from hardwon.web.rendering import messages
from hardwon.web.visit import CAMPAIGN, Visit, Visiting

router = APIRouter(prefix=CAMPAIGN)

MOST_LISTED = 50


@router.get("/desk")
def desk(visit: Visiting) -> Response:
    with visit.access.reading() as history:
        is_gm = visit.access.person.is_gm(history.state)
        requests = [each for each in visit.campaign.requests() if is_gm or visit.access.person.is_called(each.by)]
        return visit.render(
            "desk.html",
            live=True,
            requests=[(each, _obstacles(visit, each) if is_gm else []) for each in requests[:MOST_LISTED]],
            findings=visit.campaign.findings()[:MOST_LISTED],
            menu=menus.everything(visit, history.state),
        )


def _obstacles(visit: Visit, request: LogEntry) -> list[str]:
    """Why a request couldn't be approved now."""
    try:
        recording.preview(visit.access, "approve", {"entry": request.entry})
    except Refused as refused:
        return messages(refused)
    return []
