"""A form for every action of the game, and for those that are recorded together."""

from typing import Annotated

from fastapi import APIRouter, Query, Response

from hardwon.core import limits
from hardwon.ledger import end_signal
from hardwon.ledger.views import forms
from hardwon.web.forms import parsing, submission
from hardwon.web.pages import menus
from hardwon.web.visit import CAMPAIGN, Posted, Visiting, text

router = APIRouter(prefix=CAMPAIGN)


@router.get("/do/{verb}")
@router.post("/do/{verb}")
def action_form(visit: Visiting, verb: str, posted: Posted) -> Response:
    form = forms.for_action(visit.access, verb, parsing.subject(posted), parsing.entry_number(posted, "_before"))
    step = text(posted, "_step")
    is_opened = visit.request.method == "GET" and not step
    if is_opened and (page := menus.own_page(visit, form.verb)):
        return visit.go(visit.url(page))
    if isinstance(form, forms.EndForm) and form.session and form.asks_players and (is_opened or step == "cancel"):
        end_signal.set_asked(visit.access, form.session.start, is_opened)
    return visit.go(text(posted, "_next")) if step == "cancel" else submission.serve(visit, form, posted)


@router.get("/replace")
@router.post("/replace")
def replace(visit: Visiting, posted: Posted) -> Response:
    # In the form, `character` is the new one's name.
    fallen = text(posted, "_replaces") or text(posted, "character")
    opened: forms.Fields | None = {} if visit.request.method == "GET" else None
    return submission.serve(visit, forms.replacement(visit.access, fallen), posted, opened)


@router.get("/review")
@router.post("/review")
def several(visit: Visiting, posted: Posted) -> Response:
    """Actions that another page has made ready, reviewed and recorded together."""
    linked = {"steps": parsing.steps(posted, "_steps")} if "_steps" in posted else None
    return submission.serve(visit, forms.of_steps(visit.access), posted, linked)


@router.get("/names")
def names(visit: Visiting, typed: Annotated[str, Query(max_length=limits.NAME)] = "") -> dict[str, str]:
    """The characters that a name being typed may mean, by id."""
    return forms.matching(visit.access, typed)
