"""A form for every action of the game."""

from dataclasses import replace

from fastapi import APIRouter, Response

from hardwon.core.action import find_action
from hardwon.core.actions.session_end import EndSession
from hardwon.core.refusal import refusal
from hardwon.ledger.deciding import may_do
from hardwon.web.forms import building, parsing, submission
from hardwon.web.pages import menus
from hardwon.web.visit import CAMPAIGN, Posted, Visiting, text

router = APIRouter(prefix=CAMPAIGN)


@router.get("/do/{verb}")
@router.post("/do/{verb}")
def action_form(visit: Visiting, verb: str, posted: Posted) -> Response:
    with visit.access.reading() as history:
        state, person = history.state, visit.access.person
        action = find_action(state.game, verb)
        if not may_do(action, state, person):
            raise refusal("not-allowed", f"Only the GM may use {action.verb}.")
        if page := menus.own_page(state, action.verb):
            if visit.request.method == "GET":
                return visit.go(visit.url(page))
            # Its own page made the fields, and this is the confirmation.
            return submission.recorded(
                visit, verb, posted, submission.record(visit, verb, parsing.carried(posted), posted)
            )
        form = building.for_action(action, state, None if person.is_gm(state) else person)
        if text(posted, "_before"):
            form = replace(form, reviewed=True)
        if issubclass(action, EndSession):
            form = replace(form, start={**form.start, **action.earlier_answers(history)})
        return submission.serve(visit, form, posted)
