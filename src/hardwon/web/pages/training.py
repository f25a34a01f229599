"""The Train tab: the present course, and what each way to learn a trait would take."""

from fastapi import APIRouter, Response

from hardwon.core.refusal import Refused
from hardwon.ledger.views import forms
from hardwon.ledger.views.quotes import training_page
from hardwon.web.forms import parsing
from hardwon.web.pages.characters import window
from hardwon.web.rendering import messages
from hardwon.web.visit import CAMPAIGN, Posted, Visiting

router = APIRouter(prefix=CAMPAIGN + "/characters/{character}")


@router.get("/training")
def training(visit: Visiting, character: str, asked: Posted) -> Response:
    with visit.snapshot():
        if not (page := training_page(visit.access)):
            return visit.go(visit.url("characters", character))
        form = forms.for_action(visit.access, page.declared.verb, {"character": character})
        fields = parsing.fields(form.specs, asked)
        given = {name: value for name, value in fields.items() if name not in ("character", "trait")}
        try:
            quotes = visit.campaign.quote(character, fields["trait"], **given) if "trait" in fields else []
            refusal = None
        except Refused as refused:
            quotes, refusal = [], messages(refused)
        context = {"page": page, "form": form, "fields": fields, "quotes": quotes, "refusal": refusal}
        return window(visit, character, "training.html", live=True, **context)
