"""The GM's desk: what waits to be settled, and every action."""

from typing import Literal

from fastapi import APIRouter, Response

from hardwon.ledger.discord import webhooks
from hardwon.ledger.forecasts.pace import has_pace
from hardwon.ledger.views import forms
from hardwon.ledger.views.screens import desk as desk_view
from hardwon.web import auth
from hardwon.web.forms import submission
from hardwon.web.pages import menus
from hardwon.web.visit import CAMPAIGN, Posted, Visiting, text

router = APIRouter(prefix=CAMPAIGN)


@router.get("/desk")
def desk(visit: Visiting) -> Response:
    with visit.snapshot():
        return visit.render(
            "desk.html",
            live=True,
            desk=desk_view.desk(visit.access),
            menu=menus.everything(visit),
            corrections=forms.corrections(visit.access),
            discord_fault=webhooks.fault(visit.access),
            has_pace=has_pace(visit.access),
            may_manage=auth.may_manage(visit.request),
        )


@router.post("/desk/{verb}")
def settle(visit: Visiting, verb: Literal["approve", "decline"], posted: Posted) -> Response:
    """The ticked requests, all or none."""
    reason = text(posted, "reason") or None
    steps = [forms.Step(verb, {"entry": str(entry), "reason": reason}) for entry in posted.getlist("request")]
    return submission.serve(
        visit, forms.of_steps(visit.access), posted, None if "_fields" in posted else {"steps": steps}
    )
