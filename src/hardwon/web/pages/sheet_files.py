"""Bringing in a character builder's file, with its statement and its questions shown first."""

from fastapi import APIRouter, Response
from starlette.datastructures import FormData

from hardwon.core.field_specs import FieldSpec
from hardwon.core.refusal import Refused
from hardwon.ledger.transfer import sheet_files
from hardwon.ledger.views import declarations, forms
from hardwon.ledger.views.screens import entries
from hardwon.web.forms import parsing, submission, uploads
from hardwon.web.visit import CAMPAIGN, Posted, Visiting, text

router = APIRouter(prefix=CAMPAIGN)

_CHARACTER = FieldSpec("character", "Leave it empty to go by the name on the sheet.")
_PLAYER = FieldSpec("player", "Who plays it, if it is new.")


@router.get("/sheet-file")
@router.post("/sheet-file")
def sheet_file(visit: Visiting, posted: Posted) -> Response:
    if (kind := entries.sheet_file(visit.access)) is None:
        return visit.go(visit.url())
    form = forms.custom(visit.access, [_CHARACTER, _PLAYER] if visit.overview.is_gm else [_CHARACTER])
    ticks = [spec for spec in declarations.action(visit.access, kind.verb).fields if spec.role == "yes-no"]
    file = uploads.received(posted)
    # Answers belong to the file that raised the questions.
    answers = posted if file and file.was_shown else FormData()
    fields = {**parsing.fields(form.specs, posted), **parsing.fields(ticks, answers)}
    suggested, matches = parsing.carried(answers, "_suggested"), _matches(answers)
    review, reasons = None, []
    if file:
        step = forms.Step(kind.verb, {**fields, "matches": matches or None})
        try:
            if file.is_confirmed:
                seen = {"key": submission.key_of(posted, file.digest, step), "expect": text(posted, "_seen") or None}
                receipt = sheet_files.import_sheet(visit.access, file.data, {**step.fields, **seen})
                return submission.recorded(visit, posted, [step], [receipt])
        except Refused as refused:
            reasons = refused.reasons
        try:
            receipt = sheet_files.import_sheet(visit.access, file.data, step.fields, preview=True)
            suggested |= {each["row"]: each["trait"] for each in receipt.details.get("suggested_matches", ())}
            review = forms.of_receipt(step, receipt)
        except Refused as refused:
            reasons = refused.reasons
    return visit.render(
        "sheet_file.html",
        422 if reasons else 200,
        form=form,
        suffix=kind.suffix,
        file=file,
        fields=fields,
        ticks=[spec for spec in ticks if spec.name in fields or spec.name in (reason.field for reason in reasons)],
        suggested=suggested,
        matches=matches,
        review=review,
        refusal=[reason.message for reason in reasons],
    )


def _matches(posted: FormData) -> dict[str, str]:
    """Each row of the sheet that was asked about, with the trait that it is, or nothing if it is its own."""
    answers = posted.multi_items()
    return {name.removeprefix("match."): str(trait) for name, trait in answers if name.startswith("match.")}
