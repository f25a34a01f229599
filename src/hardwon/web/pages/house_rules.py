"""The house rules as a form. Only what was changed in it is recorded."""

from fastapi import APIRouter, Response

from hardwon.core.blanks import Blank, blanks
from hardwon.core.merge import merge
from hardwon.core.refusal import refusal
from hardwon.formats import toml
from hardwon.ledger import amending
from hardwon.web.pages import filing
from hardwon.web.pages.forms import Form
from hardwon.web.pages.typed import Fields
from hardwon.web.pages.visit import CAMPAIGN, Posted, Visiting

router = APIRouter(prefix=CAMPAIGN)

_HINT = "They hold from now on, and what was bought keeps its price. You can forecast a change before you adopt it."
_AS_TOML = Blank("as_toml", role="text")
_FIXED = ("format", "name")  # of a game file


@router.get("/rules")
@router.post("/rules")
def house_rules(visit: Visiting, posted: Posted) -> Response:
    with visit.access.reading() as history:
        state = history.state
        if visit.request.method == "GET" and not visit.access.person.is_gm(state):
            return visit.render("rules_in_force.html")
        visit.only_gm(state)
        in_force = state.book.document
        declared = (blank for blank in blanks(type(state.rules)) if blank.name not in _FIXED)
        editable = [blank for blank in declared if _fits(blank, in_force.get(blank.name))]
        shown = {blank.name: in_force[blank.name] for blank in editable if blank.name in in_force}

        def ask(fields: Fields) -> Fields:
            changed = amending.patch(shown, {name: value for name, value in fields.items() if name != _AS_TOML.name})
            if pasted := fields.get(_AS_TOML.name):
                changed = merge(changed, toml.parse(str(pasted), "The text"))
            if not changed:
                raise refusal("invalid", "No rule was changed.")
            return {"rules": changed}

        own = [*editable, _AS_TOML]
        form = Form("set-rules", "House rules", _HINT, own, state, {}, shown, ask, reviewed=True, template="rules.html")
        return filing.serve(visit, form, posted)


def _fits(blank: Blank, value: object) -> bool:
    """Whether a form can hold all of this rule, since what it left out would be deleted."""
    if value is None:
        return blank.role != "document"
    if blank.shape == "group":
        parts = {part.name: part for part in blank.parts}
        return isinstance(value, dict) and all(key in parts and _fits(parts[key], value[key]) for key in value)
    if blank.item is None:
        return not isinstance(value, dict | list)
    if blank.shape == "map":
        return isinstance(value, dict) and all(_fits(blank.item, inner) for inner in value.values())
    return isinstance(value, list) and all(_fits(blank.item, inner) for inner in value)
