"""The way of every form: fill it in, review what it would change, and record it once."""

import hashlib
import json
from collections.abc import Mapping
from contextlib import suppress
from typing import Any

from fastapi import Response
from starlette.datastructures import FormData

from hardwon.core.character import character_id
from hardwon.core.refusal import Refused
from hardwon.ledger import recording
from hardwon.ledger.results import Receipt
from hardwon.web.forms import parsing
from hardwon.web.forms.building import Form
from hardwon.web.forms.parsing import Fields
from hardwon.web.rendering import messages
from hardwon.web.visit import Visit, text


def serve(visit: Visit, form: Form, posted: FormData) -> Response:
    """Answer a form at the step that was asked for. Only a POST can record."""
    fields, step = parsing.fields(form.specs, posted), text(posted, "_step")
    if visit.request.method == "GET" and not step:
        return _edit(visit, form, posted, {**form.start, **fields})
    if step == "edit":
        return _edit(visit, form, posted, fields)
    try:
        if step == "review" or visit.request.method == "GET":
            return _review(visit, form, posted, fields)
        return recorded(visit, form.verb, posted, record(visit, form.verb, _asked(form, posted, fields), posted))
    except Refused as refused:
        if is_quick(visit):
            raise
        return _edit(visit, form, posted, fields, messages(refused))


def is_quick(visit: Visit) -> bool:
    """Whether a script sent the form, and stays on its page."""
    return "X-Quick" in visit.request.headers


def record(visit: Visit, verb: str, fields: Fields, posted: FormData) -> Receipt:
    return recording.do(visit.access, verb, {**fields, "key": key_of(posted, verb, fields)})


def key_of(posted: FormData, *asked: object) -> str | None:
    """One form may have many buttons, so its key counts together with what was asked."""
    whole = json.dumps([text(posted, "key"), *asked], sort_keys=True)
    return hashlib.sha256(whole.encode()).hexdigest()[:32] if text(posted, "key") else None


def recorded(visit: Visit, verb: str, posted: FormData, receipt: Receipt) -> Response:
    """Where to go next."""
    if is_quick(visit):
        return Response(status_code=204)
    if verb == "end-session":
        return visit.go(visit.url("recap", receipt.entry))
    with visit.access.reading() as history:
        if newcomer := history.state.characters.get(character_id(receipt.entry or 0)):
            return visit.go(visit.url("characters", newcomer.id))
    return visit.go(text(posted, "_next"))


def _asked(form: Form, posted: FormData, fields: Fields) -> Fields:
    late = text(posted, "_before")
    return {**form.ask(fields), **({"before": late} if late else {})}


def _review(visit: Visit, form: Form, posted: FormData, fields: Fields) -> Response:
    asked = _asked(form, posted, fields)
    receipt = recording.preview(visit.access, form.verb, asked)
    return visit.render("review.html", form=form, fields=fields, asked=asked, receipt=receipt, **_way_back(posted))


def _edit(visit: Visit, form: Form, posted: FormData, fields: Fields, refusal: list[str] | None = None) -> Response:
    return visit.render(
        form.template,
        422 if refusal else 200,
        form=form.about(fields.get("character")),
        fields=fields,
        refusal=refusal,
        dice=_dice(visit, form, posted, fields) if form.spec("dice") else [],
        **_way_back(posted),
    )


def _way_back(posted: FormData) -> Fields:
    return {"next": text(posted, "_next"), "before": text(posted, "_before")}


def _dice(visit: Visit, form: Form, posted: FormData, fields: Fields) -> list[dict[str, Any]]:
    """The dice that are due, each with the total typed for it or kept from before."""
    totals = fields.get("dice") if isinstance(fields.get("dice"), Mapping) else {}
    # A mistake elsewhere in the form must not make the dice vanish.
    for attempt in (fields, {**form.start, "dice": totals}, form.start):
        with suppress(Refused):
            asked = _asked(form, posted, attempt)
            if form.verb == "amend":  # which takes no empty patch
                asked["fields"] = {"dice": {}, **asked["fields"]}
            details = recording.preview(visit.access, form.verb, asked).details
            return [_die(form, die, totals or {}, details["dice"]) for die in details.get("dice_due", [])]
    return []


def _die(form: Form, die: dict[str, Any], totals: Mapping[Any, Any], kept: Mapping[str, Any]) -> dict[str, Any]:
    character = form.character_id(die["character"])
    own = totals.get(character)
    typed = own.get(die["purpose"]) if isinstance(own, Mapping) else None
    return {**die, "id": character, "typed": typed, "kept": kept.get(die["character"], {}).get(die["purpose"])}
