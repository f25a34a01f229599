"""Bringing in a character builder's file, with its statement shown first."""

from fastapi import APIRouter, Response
from starlette.datastructures import FormData

from hardwon.core.field_specs import FieldSpec
from hardwon.core.refusal import Refused
from hardwon.ledger.transfer import sheet_files
from hardwon.web.forms import parsing, submission, uploads
from hardwon.web.forms.building import Form
from hardwon.web.rendering import messages
from hardwon.web.visit import CAMPAIGN, Posted, Visiting

router = APIRouter(prefix=CAMPAIGN)

_CHARACTER = FieldSpec("character", "Leave it empty to go by the name on the sheet.")
_PLAYER = FieldSpec("player", "Who plays it, if it is new.")


@router.get("/sheet-file")
@router.post("/sheet-file")
def sheet_file(visit: Visiting, posted: Posted) -> Response:
    with visit.access.reading() as history:
        state, person = history.state, visit.access.person
        if state.game.sheet_file is None:
            return visit.go(visit.url())
        verb, player = state.game.sheet_file.verb, None if person.is_gm(state) else person
        form = Form(verb, "", "", [_CHARACTER] if player else [_CHARACTER, _PLAYER], state, player=player)
    file, fields = uploads.received(posted), parsing.fields(form.specs, posted)
    matches = _matches(posted) if file and file.was_shown else {}
    receipt, refusal = None, None
    if file:
        try:
            asked = {**fields, "matches": matches or None}
            asked["key"] = submission.key_of(posted, file.digest, asked)
            receipt = sheet_files.import_sheet(visit.access, file.data, asked, preview=not file.is_confirmed)
            if file.is_confirmed:
                return submission.recorded(visit, verb, posted, receipt)
        except Refused as refused:
            refusal = messages(refused, rights_too=True)
    shown: parsing.Fields = {"file": file, "fields": fields, "matches": matches, "receipt": receipt, "refusal": refusal}
    return visit.render("sheet_file.html", 422 if refusal else 200, form=form, **shown)


def _matches(posted: FormData) -> dict[str, str]:
    """The ticked boxes, each of which ties a row of the sheet to a trait."""
    ticked = posted.multi_items()
    return {name.removeprefix("match."): str(trait) for name, trait in ticked if name.startswith("match.")}
