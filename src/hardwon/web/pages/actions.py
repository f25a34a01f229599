"""A form for every action of the game, and the list of them."""

from dataclasses import replace

from fastapi import APIRouter, Response

from hardwon.core.blanks import summary
from hardwon.core.refusal import refusal
from hardwon.core.state import AnyState
from hardwon.ledger import log
from hardwon.ledger.recording import may_do
from hardwon.web.pages import filing, forms, typed
from hardwon.web.pages.visit import CAMPAIGN, Posted, Visit, Visiting, text

router = APIRouter(prefix=CAMPAIGN)


def menu(visit: Visit, state: AnyState, before: int | None = None, **fields: str) -> list[tuple[str, str, str]]:
    """The title, help and address of each action that this person can fill in, given these fields.

    Those about an entry are left out, since they are offered beside it.
    """
    return [
        (
            forms.title(verb),
            summary(action),
            _page_of(visit, state, verb) or visit.form_url(verb, fields, _before=before),
        )
        for verb, action in state.game.actions.items()
        if may_do(action, state, visit.access.person) and "entry" not in action.model_fields
        if not fields or (fields.keys() <= action.model_fields.keys() and verb != "add")
        if before is None or (state.game.facts[verb].can_be_late and not _page_of(visit, state, verb))
    ]


def _page_of(visit: Visit, state: AnyState, verb: str) -> str | None:
    """The page of an action whose fields are a whole document."""
    if state.game.sheet_file and verb == state.game.sheet_file.verb:
        return visit.url("sheet-file")
    return {"set-rules": visit.url("rules"), "amend": visit.url("log")}.get(verb)


@router.get("/log/{number}/forgotten")
def forgotten(visit: Visiting, number: int) -> Response:
    with visit.access.reading() as history:
        visit.only_gm(history.state)
        entry = log.log_entry(history, history.timeline.entry(number), visit.access.person)
        return visit.render("forgotten.html", entry=entry, menu=menu(visit, history.state, before=number))


@router.get("/do/{verb}")
@router.post("/do/{verb}")
def action_form(visit: Visiting, verb: str, posted: Posted) -> Response:
    with visit.access.reading() as history:
        state, person = history.state, visit.access.person
        action = state.game.action(verb)
        if not may_do(action, state, person):
            raise refusal("not-allowed", f"Only the GM may use {action.verb}.")
        if page := _page_of(visit, state, action.verb):
            if visit.request.method == "GET":
                return visit.go(page)
            # Its own page made the fields, and this is the confirmation.
            return filing.recorded(visit, verb, posted, filing.record(visit, verb, typed.carried(posted), posted))
        form = forms.for_action(action, state, None if person.is_gm(state) else person.name)
        if text(posted, "_before"):
            form = replace(form, reviewed=True)
        return filing.serve(visit, form, posted)
