"""The house rules as a form. Only what was changed in it is recorded."""

from fastapi import APIRouter, Response

from hardwon.core.field_specs import FieldSpec, field_specs
from hardwon.core.merge import merge
from hardwon.core.refusal import refusal
from hardwon.formats import toml
from hardwon.ledger.views import amending
from hardwon.web.forms import submission
from hardwon.web.forms.building import Form
from hardwon.web.forms.parsing import Fields
from hardwon.web.visit import CAMPAIGN, Posted, Visiting

router = APIRouter(prefix=CAMPAIGN)

_HINT = "They hold from now on, and what was bought keeps its price. You can forecast a change before you adopt it."
_AS_TOML = FieldSpec("as_toml", role="text")
_FIXED = ("format", "name")  # of a game file


@router.get("/rules")
@router.post("/rules")
def house_rules(visit: Visiting, posted: Posted) -> Response:
    with visit.access.reading() as history:
        state = history.state
        if visit.request.method == "GET" and not visit.access.person.is_gm(state):
            return visit.render("rules_in_force.html")
        visit.only_gm()
        in_force = state.rulebook.document
        declared = (spec for spec in field_specs(type(state.rules)) if spec.name not in _FIXED)
        editable = [spec for spec in declared if _fits(spec, in_force.get(spec.name))]
        shown = {spec.name: in_force[spec.name] for spec in editable if spec.name in in_force}

        def ask(fields: Fields) -> Fields:
            changed = amending.patch(shown, {name: value for name, value in fields.items() if name != _AS_TOML.name})
            if pasted := fields.get(_AS_TOML.name):
                changed = merge(changed, toml.parse(str(pasted), "The text"))
            if not changed:
                raise refusal("invalid", "No rule was changed.")
            return {"rules": changed}

        own = [*editable, _AS_TOML]
        form = Form("set-rules", "House rules", _HINT, own, state, {}, shown, ask, reviewed=True, template="rules.html")
        return submission.serve(visit, form, posted)


def _fits(spec: FieldSpec, value: object) -> bool:
    """Whether a form can hold all of this rule, since what it left out would be deleted."""
    if value is None:
        return spec.role != "document"
    if spec.shape == "group":
        parts = {part.name: part for part in spec.parts}
        return isinstance(value, dict) and all(key in parts and _fits(parts[key], value[key]) for key in value)
    if spec.item is None:
        return not isinstance(value, dict | list)
    if spec.shape == "map":
        return isinstance(value, dict) and all(_fits(spec.item, inner) for inner in value.values())
    return isinstance(value, list) and all(_fits(spec.item, inner) for inner in value)
