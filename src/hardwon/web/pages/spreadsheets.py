"""An old campaign in from its spreadsheet or from pasted cells, with a look first at how they were read."""

from io import BytesIO
from typing import Any, get_args

from fastapi import APIRouter, Response
from starlette.datastructures import FormData, UploadFile

from hardwon.core.field_specs import field_specs
from hardwon.core.refusal import Refused
from hardwon.formats.spreadsheets.hints import Answer, ColumnRole, Hints
from hardwon.ledger.transfer import spreadsheets
from hardwon.ledger.transfer.spreadsheet_reports import Unreadable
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
    cells, fields = str(posted.get("cells", "")), parsing.fields(form.specs, posted)
    if cells.strip() and not uploads.chosen(posted):
        pasted = UploadFile(BytesIO(cells.encode()), filename="Pasted cells")
        posted = FormData([*posted.multi_items(), ("file", pasted)])
    file = uploads.received(posted)
    # Answers name rows and columns, so they hold only for the very file that they were given for.
    answers = _answers(posted) if file and file.was_shown and "forget" not in posted else {}
    shown: dict[str, Any] = {"report": None, "sheets": [], "questions": [], "refusal": None, "answers": answers}
    if file:
        try:
            preview = not file.is_confirmed or "answer" in posted or "forget" in posted
            hints = Answer("", answers).added_to(fields)
            report = spreadsheets.import_spreadsheet(visit.access, file.data, file.name, hints, preview)
            shown |= {"report": report, "sheets": report.sheets}
        except Unreadable as unreadable:
            shown |= {"questions": unreadable.questions, "sheets": unreadable.sheets}
        except Refused as refused:
            shown["refusal"] = messages(refused)
    shown |= {"form": form, "fields": fields, "file": file, "cells": cells, "roles": get_args(ColumnRole)}
    return visit.render("spreadsheet.html", 422 if file and not shown["report"] else 200, **shown)


def _answers(posted: FormData) -> dict[str, Any]:
    """The earlier answers, with the roles chosen for columns and the button that was just pressed."""
    roles = {name[7:]: text(posted, name) for name in posted if name.startswith("column.") and text(posted, name)}
    columns = {letter: f"{role}:{text(posted, f'whose.{letter}')}".rstrip(":") for letter, role in roles.items()}
    earlier = parsing.carried(posted, "answers") | {"column": columns}
    typed = str((pressed := parsing.carried(posted, "answer")).pop("typed", ""))
    return Answer("", pressed, typed).added_to(earlier, text(posted, f"typed.{typed}"))
