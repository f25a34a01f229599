"""An old campaign in from its spreadsheet, with a look first at how each column was read."""

from typing import Any, get_args

from fastapi import APIRouter, Response
from starlette.datastructures import FormData

from hardwon.core.field_specs import field_specs
from hardwon.core.refusal import Refused
from hardwon.formats.spreadsheets.hints import AMOUNTS, Hints, Role
from hardwon.ledger.transfer import spreadsheets
from hardwon.ledger.views import forms
from hardwon.web.forms import parsing, uploads
from hardwon.web.rendering import messages
from hardwon.web.visit import CAMPAIGN, Posted, Visiting, text

router = APIRouter(prefix=CAMPAIGN)


@router.get("/spreadsheet")
@router.post("/spreadsheet")
def spreadsheet(visit: Visiting, posted: Posted) -> Response:
    visit.only_gm()
    form = forms.custom(visit.access, [spec for spec in field_specs(Hints) if spec.name != "column"])
    file, hints = uploads.received(posted), parsing.fields(form.specs, posted)
    told = _columns(posted) if file and file.was_shown else {}
    shown: dict[str, Any] = {"report": None, "sheets": [], "refusal": None}
    if file:
        try:
            asked, preview = {**hints, "column": told}, not file.is_confirmed
            report = spreadsheets.import_spreadsheet(visit.access, file.data, file.name, asked, preview)
            shown |= {"report": report, "sheets": report.sheets}
        except Refused as refused:
            sheets = refused.sheets if isinstance(refused, spreadsheets.Unreadable) else []
            shown |= {"refusal": messages(refused), "sheets": sheets}
    return visit.render(
        "spreadsheet.html",
        422 if shown["refusal"] else 200,
        form=form,
        fields=hints,
        file=file,
        told=told,
        roles=get_args(Role),
        amounts=AMOUNTS,
        **shown,
    )


def _columns(posted: FormData) -> dict[str, str]:
    """The role that was chosen for each letter, and for an amount whose it is."""
    told = {}
    for name in posted:
        prefix, _, letter = name.partition(".")
        if prefix == "column" and (role := text(posted, name)):
            whose = text(posted, f"whose.{letter}") if role in AMOUNTS else ""
            told[letter] = f"{role}:{whose}" if whose else role
    return told
