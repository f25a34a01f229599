"""The way of every form: fill it in, review what it would change, and record exactly that, once."""

import hashlib
import json
from typing import Any

from fastapi import Response
from starlette.datastructures import FormData

from hardwon.core.refusal import Refused
from hardwon.ledger import recording
from hardwon.ledger.results import Receipt
from hardwon.ledger.views import forms
from hardwon.ledger.views.forms import AddForm, EndForm, Fields, Form, ReplaceForm, RulesForm, Step
from hardwon.ledger.views.screens import entries
from hardwon.web.forms import parsing
from hardwon.web.visit import Visit, text

_TEMPLATES = {AddForm: "add.html", ReplaceForm: "replace.html", EndForm: "session_end.html", RulesForm: "rules.html"}


def serve(visit: Visit, form: Form, posted: FormData, fields: Fields | None = None) -> Response:
    """Answer a form at the step that was asked for. Only a POST can record."""
    step, is_get = text(posted, "_step"), visit.request.method == "GET"
    fields = _filled(form, posted) if fields is None else fields
    if is_get and not step:
        return _edit(visit, form, posted, {**form.start, **fields})
    if step == "edit":
        return _edit(visit, form, posted, fields)
    if step == "review" or is_get:
        return _review(visit, form, posted, fields)
    try:
        steps = parsing.steps(posted, "_confirmed") or form.steps(fields)
        if _needs_review(visit, form, posted, fields, steps):
            return _review(visit, form, posted, fields)
        return recorded(visit, posted, steps, _record(visit, posted, [*steps, *parsing.steps(posted, "_also")]))
    except Refused as refused:
        if is_quick(visit) or any(reason.code == "unavailable" for reason in refused.reasons):
            raise
        return (_review if "_confirmed" in posted else _edit)(visit, form, posted, fields, refused)


def is_quick(visit: Visit) -> bool:
    """Whether a script sent the form, and stays on its page."""
    return "X-Quick" in visit.request.headers


def key_of(posted: FormData, *asked: object) -> str | None:
    """One form may have many buttons, so its key counts together with what was asked."""
    whole = json.dumps([text(posted, "key"), *asked], sort_keys=True)
    return hashlib.sha256(whole.encode()).hexdigest()[:32] if text(posted, "key") else None


def recorded(visit: Visit, posted: FormData, steps: list[Step], receipts: list[Receipt]) -> Response:
    """Where to go next."""
    if is_quick(visit):
        return Response(status_code=204)
    for step, receipt in zip(steps, receipts, strict=False):
        if step.verb == "end-session":
            return visit.go(visit.url("recap", receipt.entry))
        if step.verb != "approve" and (newcomer := entries.added_by(visit.access, receipt.entry or 0)):
            return visit.go(visit.url("characters", newcomer))
    return visit.go(text(posted, "_next"))


def _filled(form: Form, posted: FormData) -> Fields:
    """What the form holds. What others have changed since it was drawn joins this person's own changes."""
    fields = parsing.fields(form.specs, posted)
    if "_start" not in posted or not form.is_shared:
        return fields
    merged: Fields = forms.rebased(parsing.carried(posted, "_start"), fields, form.start)
    return merged


def _needs_review(visit: Visit, form: Form, posted: FormData, fields: Fields, steps: list[Step]) -> bool:
    """Whether steps that nobody has reviewed should be, such as those of a form drawn before there was a cause."""
    if is_quick(visit) or steps != forms.without_expectations(steps):
        return False
    is_whole_form = "_start" in posted  # and not one button of another page
    return bool((form.reviewed and is_whole_form) or form.unanswered(fields) or forms.needs_a_look(visit.access, steps))


def _record(visit: Visit, posted: FormData, steps: list[Step]) -> list[Receipt]:
    key = key_of(posted, forms.without_expectations(steps))
    if session := text(posted, "_session"):
        steps = [Step(verb, {"session": session, **fields}) for verb, fields in steps]
    return recording.do_all(visit.access, steps, key)


def _review(visit: Visit, form: Form, posted: FormData, fields: Fields, refused: Refused | None = None) -> Response:
    """A review that is drawn again says whether it has changed, or why it no longer stands."""
    seen, review = text(posted, "_seen"), None
    try:
        if unanswered := form.unanswered(fields):
            raise Refused(*unanswered)
        review = forms.review(visit.access, form.steps(fields))
    except Refused as latest:
        if "_seen" not in posted and _is_for_the_form(visit, form, latest):
            return _edit(visit, form, posted, fields, latest)
        refused = latest
    digest = review.digest if review else ""
    shown = {"review": review, "seen": seen or digest, "has_changed": bool(seen and digest and seen != digest)}
    return _page(visit, "review.html", form, posted, fields, refused, **shown)


def _is_for_the_form(visit: Visit, form: Form, refused: Refused) -> bool:
    """A link leads to the form behind it only if a field there is at fault."""
    is_mistake = any(reason.code in ("invalid", "unknown", "not-allowed") for reason in refused.reasons)
    return bool(form.specs) and not form.spec("entry") and (is_mistake or visit.request.method == "POST")


def _edit(visit: Visit, form: Form, posted: FormData, fields: Fields, refused: Refused | None = None) -> Response:
    shown = {
        "dice": forms.dice_due(visit.access, form, fields),
        "newcomer": forms.cost_so_far(visit.access, form, fields) if isinstance(form, AddForm) else None,
    }
    return _page(visit, _TEMPLATES.get(type(form), "form.html"), form, posted, fields, refused, **shown)


def _page(
    visit: Visit, template: str, form: Form, posted: FormData, fields: Fields, refused: Refused | None, **more: Any
) -> Response:
    reasons = refused.reasons if refused else []
    return visit.render(
        template,
        403 if any(reason.code == "not-allowed" for reason in reasons) else 422 if reasons else 200,
        form=form,
        fields=fields,
        refusal=[form.message(reason) for reason in reasons],
        faults=[reason.field for reason in reasons if reason.field],
        remedies=forms.remedies(visit.access, reasons, fields.get("character")),
        next=text(posted, "_next"),
        **more,
    )
