"""The house rules: a form for the GM, and a page to read for the players."""

from fastapi import APIRouter, Response

from hardwon.ledger.views import forms
from hardwon.web.forms import parsing, submission
from hardwon.web.visit import CAMPAIGN, Posted, Visiting

router = APIRouter(prefix=CAMPAIGN)


@router.get("/rules")
@router.post("/rules")
def house_rules(visit: Visiting, posted: Posted) -> Response:
    if visit.request.method == "GET" and not visit.overview.is_gm:
        return visit.render("rules_in_force.html", rules=visit.campaign.rules())
    form = forms.house_rules(visit.access)
    on_trial = parsing.carried(posted).get("rules")  # a forecast's, to be changed further
    return submission.serve(visit, form, posted, form.filled_with(on_trial) if isinstance(on_trial, dict) else None)
